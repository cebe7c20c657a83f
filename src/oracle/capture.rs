//! A program's output, in bounded memory.

use bstr::ByteSlice;
use xxhash_rust::xxh3::xxh3_64;

/// At least this much of the end of a stream is kept, and at most twice as much.
const KEPT_BYTES: usize = 4 << 20;

/// Standard output or standard error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

/// Is shown each piece of a program's output as it arrives.
pub type Watch<'a> = &'a mut dyn FnMut(Stream, &[u8]);

/// The end of a stream, and a digest of all of it.
#[derive(Default)]
pub struct Capture {
    kept: Vec<u8>,
    dropped_digest: u64,
}

impl Capture {
    pub fn push(&mut self, bytes: &[u8]) {
        self.kept.extend_from_slice(bytes);
        if self.kept.len() >= 2 * KEPT_BYTES {
            let older = &self.kept[..KEPT_BYTES];
            let cut = older.rfind_byte(b'\n').map_or(KEPT_BYTES, |at| at + 1);
            self.dropped_digest = add_lines(self.dropped_digest, &older[..cut]);
            self.kept.drain(..cut);
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.kept
    }

    /// Equal for streams that hold the same lines in any order.
    pub fn unordered_digest(&self) -> u64 {
        add_lines(self.dropped_digest, &self.kept)
    }

    /// The last lines, clipped and safe to print on a terminal.
    pub fn tail(&self) -> Vec<String> {
        const LINES: usize = 12;
        const COLUMNS: usize = 200;
        let printable = |line: &[u8]| {
            let chars = line.chars().take(COLUMNS);
            chars
                .map(|c| if c.is_control() { ' ' } else { c })
                .collect()
        };
        let mut tail: Vec<String> = self.kept.lines().rev().take(LINES).map(printable).collect();
        tail.reverse();
        tail
    }
}

fn add_lines(digest: u64, text: &[u8]) -> u64 {
    text.lines().map(xxh3_64).fold(digest, u64::wrapping_add)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn capture(rows: impl Iterator<Item = u32>) -> Capture {
        let mut capture = Capture::default();
        rows.for_each(|row| capture.push(format!("{row:099}\n").as_bytes()));
        capture
    }

    #[test]
    fn a_flood_is_bounded_and_still_compared_in_full() {
        let flood = capture(0..100_000);
        assert!(flood.bytes().len() < 2 * KEPT_BYTES);
        let digest = flood.unordered_digest();
        assert_eq!(digest, capture((0..100_000).rev()).unordered_digest());
        assert_ne!(digest, capture(1..100_000).unordered_digest());
    }
}
