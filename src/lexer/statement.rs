//! The statement iterator.

use std::iter::FusedIterator;
use std::ops::Range;

use super::split::split;

/// Splits a script into statements and shell lines, whose spans tile the input.
///
/// ```
/// let sql = ".mode csv\nCREATE TRIGGER r DELETE ON t BEGIN SELECT 1; END;\nSELECT 2\nGO\n";
/// let bodies: Vec<_> = sql_reducer::lexer::statements(sql).map(|s| &sql[s.body()]).collect();
/// assert_eq!(bodies, [".mode csv", "CREATE TRIGGER r DELETE ON t BEGIN SELECT 1; END", "SELECT 2\n"]);
/// ```
pub fn statements<S: AsRef<[u8]> + ?Sized>(source: &S) -> Statements<'_> {
    Statements {
        source: source.as_ref(),
        position: 0,
    }
}

/// Who reads a statement: SQLite or its shell.
///
/// ```
/// use sql_reducer::lexer::{StatementKind, statements};
/// let kinds: Vec<_> = statements(".tables\nSELECT\n.5").map(|s| s.kind).collect();
/// assert_eq!(kinds, [StatementKind::ShellLine, StatementKind::Sql]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StatementKind {
    /// SQL, ended by `;`, by a `GO` or `/` line, or by the end of the input.
    Sql,
    /// A dot-command or a `#` comment: a whole line between statements, from its first column.
    ShellLine,
}

/// Leading trivia, a body and a terminator, any of which may be empty.
///
/// ```
/// let statement = sql_reducer::lexer::statements(" SELECT 1; ").next().unwrap();
/// assert_eq!((statement.span(), statement.body()), (0..10, 1..9));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Statement {
    /// Whether this is SQL or a line for the shell.
    pub kind: StatementKind,
    start: usize,
    body_start: usize,
    body_end: usize,
    end: usize,
}

impl Statement {
    /// From the end of the previous statement to just after the terminator.
    ///
    /// ```
    /// let spans: Vec<_> = sql_reducer::lexer::statements("a; b; ").map(|s| s.span()).collect();
    /// assert_eq!(spans, [0..2, 2..5, 5..6]);
    /// ```
    #[inline]
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// From the first significant byte up to the terminator. Empty for a lone `;`, and for the
    /// trivia that end the input.
    ///
    /// ```
    /// let bodies: Vec<_> = sql_reducer::lexer::statements("a; b; ").map(|s| s.body()).collect();
    /// assert_eq!(bodies, [0..1, 3..4, 6..6]);
    /// ```
    #[inline]
    pub fn body(&self) -> Range<usize> {
        self.body_start..self.body_end
    }

    pub(super) fn at(source: &[u8], start: usize) -> Statement {
        let (kind, first_significant, terminator) = split(source, start);
        Statement {
            kind,
            start,
            body_start: first_significant.min(terminator.start),
            body_end: terminator.start,
            end: terminator.end,
        }
    }

    /// The same statement, with offsets counted from its own start.
    pub(super) fn rebased(self) -> Statement {
        Statement {
            kind: self.kind,
            start: 0,
            body_start: self.body_start - self.start,
            body_end: self.body_end - self.start,
            end: self.end - self.start,
        }
    }
}

/// The iterator that [`statements`] returns.
///
/// ```
/// let all: sql_reducer::lexer::Statements = sql_reducer::lexer::statements("SELECT 1; SELECT 2;");
/// assert_eq!(all.count(), 2);
/// ```
#[derive(Clone, Debug)]
pub struct Statements<'a> {
    source: &'a [u8],
    position: usize,
}

impl Iterator for Statements<'_> {
    type Item = Statement;

    #[inline]
    fn next(&mut self) -> Option<Statement> {
        if self.position == self.source.len() {
            return None;
        }
        let statement = Statement::at(self.source, self.position);
        self.position = statement.end;
        Some(statement)
    }
}

impl FusedIterator for Statements<'_> {}
