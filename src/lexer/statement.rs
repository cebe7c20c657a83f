//! Splits a script into statements, as the sqlite3 shell does.

use std::iter::FusedIterator;
use std::ops::Range;

use super::complete::Progress;
use super::{TokenKind, scan};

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

    fn next(&mut self) -> Option<Statement> {
        let (source, start) = (self.source, self.position);
        if start == source.len() {
            return None;
        }
        let (kind, body_start, terminator) = split(source, start);
        self.position = terminator.end;
        Some(Statement {
            kind,
            start,
            body_start: body_start.min(terminator.start),
            body_end: terminator.start,
            end: terminator.end,
        })
    }
}

impl FusedIterator for Statements<'_> {}

/// The kind, first significant byte and terminator of the statement at `start`.
fn split(source: &[u8], start: usize) -> (StatementKind, usize, Range<usize>) {
    let mut progress = Progress::Start;
    let mut body_start = source.len();
    let mut position = start;
    let mut comment_end = usize::MAX;
    while position < source.len() {
        let (kind, end) = TokenKind::at(source, position);
        if kind == TokenKind::LineComment {
            comment_end = end;
        }
        if !kind.is_trivia() {
            if progress == Progress::Start {
                body_start = position;
                if matches!(source[position], b'.' | b'#') && starts_line(source, position) {
                    let end = position + scan::line_length(&source[position..]);
                    return (
                        StatementKind::ShellLine,
                        position,
                        end..source.len().min(end + 1),
                    );
                }
            }
            if progress.can_end()
                && let Some(line) = go_line(source, start, position..end)
                && (progress == Progress::Start || comment_end != line.start - 1)
            {
                return (StatementKind::Sql, body_start, line);
            }
            progress = progress.after(kind);
            if progress == Progress::Start {
                return (StatementKind::Sql, body_start, position..end);
            }
        }
        position = end;
    }
    (StatementKind::Sql, body_start, position..position)
}

fn starts_line(source: &[u8], position: usize) -> bool {
    position == 0 || source[position - 1] == b'\n'
}

fn go_line(source: &[u8], start: usize, token: Range<usize>) -> Option<Range<usize>> {
    if !matches!(source[token.clone()], [b'/'] | [b'g' | b'G', b'o' | b'O']) {
        return None;
    }
    let indent = source[start..token.start].iter().rev();
    let line_start = token.start
        - indent
            .take_while(|&&b| b != b'\n' && scan::is_space(b))
            .count();
    if !starts_line(source, line_start) {
        return None;
    }
    let end = token.end + scan::line_length(&source[token.end..]);
    let mut rest = &source[token.end..end];
    loop {
        rest = match rest {
            [] | [b'-', b'-', ..] => return Some(line_start..source.len().min(end + 1)),
            [b'/', b'*', ..] => &rest[scan::closed_comment_length(rest)?..],
            [byte, rest @ ..] if scan::is_space(*byte) => rest,
            _ => return None,
        }
    }
}
