//! A stream of bytes as lines.

use bstr::ByteSlice;

/// A longer line is handed on in pieces.
const LONGEST_PIECE: usize = 1 << 20;

/// Holds the line that has yet to end.
#[derive(Default)]
pub struct Lines {
    open: Vec<u8>,
    /// So many bytes at the end of a piece also start the next.
    pub overlap: usize,
}

impl Lines {
    /// Gives `take` each piece of a line, without the newline, and whether the line ends there.
    pub fn push(&mut self, mut bytes: &[u8], mut take: impl FnMut(&[u8], bool)) {
        while let Some((line, rest)) = bytes.split_once_str("\n") {
            if self.open.is_empty() {
                take(line, true);
            } else {
                self.open.extend_from_slice(line);
                take(&self.open, true);
                self.open.clear();
            }
            bytes = rest;
        }
        self.open.extend_from_slice(bytes);
        if self.open.len() > LONGEST_PIECE {
            // Cut between values, so that no number is split.
            let gap = (self.open.rfind_byteset("|, \t")).filter(|&at| at > LONGEST_PIECE / 2);
            let cut = gap.map_or(self.open.len(), |at| at + 1);
            take(&self.open[..cut], false);
            self.open.drain(..cut.saturating_sub(self.overlap));
        }
    }

    /// Gives `take` a last line that has no newline.
    pub fn finish(self, take: impl FnOnce(&[u8], bool)) {
        if !self.open.is_empty() {
            take(&self.open, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_chunks_give_the_same_lines_in_bounded_pieces() {
        let text = format!("a\n\n{}\nb|c\nlast", "1.5|".repeat(LONGEST_PIECE));
        for size in [7, 4096, 65_536] {
            let (mut lines, mut joined) = (Lines::default(), Vec::new());
            let mut take = |piece: &[u8], ends: bool| {
                assert!(piece.len() <= LONGEST_PIECE + size);
                assert!(ends || piece.ends_with(b"|"));
                joined.extend(piece.iter().chain(ends.then_some(&b'\n')));
            };
            (text.as_bytes().chunks(size)).for_each(|chunk| lines.push(chunk, &mut take));
            lines.finish(&mut take);
            assert!(joined.strip_suffix(b"\n") == Some(text.as_bytes()));
        }
    }
}
