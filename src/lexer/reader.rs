//! Statements from a stream.

use std::io::{self, ErrorKind, Read};

use super::Statement;

/// The size of one read. A statement within it is handed over as soon as its end arrives.
const CHUNK: usize = 64 * 1024;

/// Reads the statements that [`statements`](super::statements) finds, from any reader, in memory
/// proportional to the longest one. The reader needs no buffer of its own.
///
/// ```
/// let mut reader = sql_reducer::lexer::StatementReader::new("SELECT 1;\nSELECT 2".as_bytes());
/// let mut bodies = Vec::new();
/// while let Some((statement, text)) = reader.next_statement()? {
///     bodies.push(text[statement.body()].to_vec());
/// }
/// assert_eq!(bodies, [b"SELECT 1", b"SELECT 2"]);
/// # std::io::Result::Ok(())
/// ```
#[derive(Debug)]
pub struct StatementReader<R> {
    reader: R,
    /// Holds `start..filled`, which is yet to be handed over, and the byte before it, which tells
    /// whether `start` is in the first column.
    buffer: Vec<u8>,
    start: usize,
    filled: usize,
    at_end: bool,
}

impl<R: Read> StatementReader<R> {
    /// Wraps a file, standard input or any other reader.
    ///
    /// ```
    /// let mut reader = sql_reducer::lexer::StatementReader::new(std::io::empty());
    /// assert!(reader.next_statement()?.is_none());
    /// # std::io::Result::Ok(())
    /// ```
    pub fn new(reader: R) -> Self {
        StatementReader {
            reader,
            buffer: vec![0; CHUNK],
            start: 0,
            filled: 0,
            at_end: false,
        }
    }

    /// The next statement and its whole text, which the statement's ranges index. The texts
    /// concatenate to the input.
    ///
    /// # Errors
    ///
    /// Those of the reader. No input is lost by one, so the call may be repeated.
    ///
    /// ```
    /// let mut reader = sql_reducer::lexer::StatementReader::new(" a; b;".as_bytes());
    /// reader.next_statement()?;
    /// let (statement, text) = reader.next_statement()?.unwrap();
    /// assert_eq!((text, statement.body()), (&b" b;"[..], 1..2));
    /// # std::io::Result::Ok(())
    /// ```
    pub fn next_statement(&mut self) -> io::Result<Option<(Statement, &[u8])>> {
        loop {
            let source = &self.buffer[..self.filled];
            let statement = Statement::at(source, self.start);
            let span = statement.span();
            // More input could extend an empty terminator, or a `GO` line without its newline.
            let terminator = &source[statement.body().end..span.end];
            if self.at_end || matches!(terminator, [b';'] | [.., b'\n']) {
                self.start = span.end;
                return Ok((!span.is_empty()).then(|| (statement.rebased(), &self.buffer[span])));
            }
            self.fill()?;
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        let spent = self.start.saturating_sub(1);
        self.buffer.copy_within(spent..self.filled, 0);
        self.start -= spent;
        self.filled -= spent;
        // A long statement must double before it is scanned again, or time would be quadratic.
        let wanted = if self.filled < CHUNK {
            self.filled + 1
        } else {
            2 * self.filled
        };
        if self.buffer.len() < wanted {
            self.buffer.resize(wanted + CHUNK, 0);
        }
        while self.filled < wanted && !self.at_end {
            match self.reader.read(&mut self.buffer[self.filled..]) {
                Ok(0) => self.at_end = true,
                Ok(count) => self.filled += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
