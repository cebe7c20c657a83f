//! Lines and columns for byte offsets.

use std::fmt;

/// Answers many questions of the form "where is this offset?" after one scan of the source.
///
/// ```
/// use sql_reducer::lexer::{LineIndex, TokenKind, tokenize};
/// let sql = "SELECT 1,\r\n  2x";
/// let illegal = tokenize(sql).find(|token| token.kind == TokenKind::Illegal).unwrap();
/// assert_eq!(LineIndex::new(sql).position(illegal.span().start).to_string(), "2:3");
/// ```
#[derive(Clone, Debug)]
pub struct LineIndex {
    line_starts: Vec<usize>,
}

impl LineIndex {
    /// Finds the lines of `source`. As in SQLite, only `\n` ends one.
    ///
    /// ```
    /// assert_eq!(sql_reducer::lexer::LineIndex::new("a\rb\nc").position(4).line, 2);
    /// ```
    pub fn new<S: AsRef<[u8]> + ?Sized>(source: &S) -> LineIndex {
        let after_newlines = memchr::memchr_iter(b'\n', source.as_ref()).map(|newline| newline + 1);
        LineIndex {
            line_starts: [0].into_iter().chain(after_newlines).collect(),
        }
    }

    /// The line and column of `offset`. An offset past the end lies on the last line.
    ///
    /// ```
    /// use sql_reducer::lexer::{LineIndex, Position};
    /// assert_eq!(LineIndex::new("a\nbc").position(3), Position { line: 2, column: 2 });
    /// ```
    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        Position {
            line,
            column: offset - self.line_starts[line - 1] + 1,
        }
    }
}

/// A place in a text, displayed as `line:column`.
///
/// ```
/// assert_eq!(sql_reducer::lexer::Position { line: 3, column: 1 }.to_string(), "3:1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in bytes.
    pub column: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.line, self.column)
    }
}
