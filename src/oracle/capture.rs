//! A program's output, in bounded memory.

use bstr::ByteSlice;

/// At least this much of the end of a stream is kept, and at most twice as much.
const KEPT_BYTES: usize = 1 << 20;
/// How much of a line of output is worth showing.
pub const COLUMNS: usize = 200;

/// Standard output or standard error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

/// Is shown each piece of a program's output as it arrives.
pub type Watch<'a> = &'a mut dyn FnMut(Stream, &[u8]);

/// The end of a stream.
#[derive(Default)]
pub struct Capture {
    kept: Vec<u8>,
}

impl Capture {
    pub fn push(&mut self, bytes: &[u8]) {
        self.kept.extend_from_slice(bytes);
        if self.kept.len() >= 2 * KEPT_BYTES {
            self.kept.drain(..KEPT_BYTES);
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.kept
    }

    /// The last lines, clipped and safe to print on a terminal.
    pub fn tail(&self) -> Vec<String> {
        const LINES: usize = 12;
        let mut tail: Vec<String> = self
            .kept
            .lines()
            .rev()
            .take(LINES)
            .map(|line| printable(line, COLUMNS))
            .collect();
        tail.reverse();
        tail
    }
}

/// `line`, clipped and safe to print on a terminal.
pub fn printable(line: &[u8], columns: usize) -> String {
    let mut chars = line.chars().map(|c| if c.is_control() { ' ' } else { c });
    let shown: String = chars.by_ref().take(columns).collect();
    shown + chars.next().map_or("", |_| "...")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_bounded_and_keeps_its_end() {
        let mut flood = Capture::default();
        (0..100_000).for_each(|row| flood.push(format!("{row:099}\n").as_bytes()));
        assert!(flood.bytes().len() < 2 * KEPT_BYTES);
        assert!(flood.tail().last().unwrap().ends_with("099999"));
    }
}
