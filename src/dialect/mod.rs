//! Tokens and statement boundaries for each dialect, as its command-line client finds them.
//!
//! No dialect has a grammar here. Every token gets the nearest of SQLite's kinds, so that what
//! works on SQLite's tokens works on all, and a [`Role`] says the rest.

mod client;
mod infer;
mod scan;

use std::fmt;
use std::ops::Range;

use crate::lexer::{self, StatementKind, TokenKind};
use client::Client;

/// Whose rules say where tokens and statements end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum)]
#[non_exhaustive]
pub enum Dialect {
    /// SQLite and its shell
    #[default]
    Sqlite,
    /// DuckDB and its shell
    Duckdb,
    /// PostgreSQL and psql
    #[value(alias = "postgresql")]
    Postgres,
    /// MySQL and its client
    Mysql,
}

/// What a token is, where its kind does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// What its kind says.
    Plain,
    /// All of `.mode quote`, `\set a 1` or `DELIMITER //`. It has a comment's kind.
    ShellLine,
    /// A row after `COPY .. FROM stdin`, or the closing `\.`, with its newline. It has a comment's kind.
    DataLine,
    /// `[` or `]`, with a parenthesis's kind.
    Bracket,
    /// `{` or `}`, with a parenthesis's kind.
    Brace,
    /// A `$tag$` around statements, with a parenthesis's kind.
    BodyQuote,
    /// `/*!50003`, `/*+` or their `*/`, between which MySQL reads on, with a parenthesis's kind.
    LiveComment,
    /// `::`, with an arrow's kind.
    Cast,
    /// `:`, `:=` or `=>`, with an arrow's kind.
    Binding,
    /// An operator that SQLite lacks, such as `@>`, with an arrow's kind.
    Operator,
}

/// A token that is neither white space nor a comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lexeme {
    /// The nearest of SQLite's kinds.
    pub kind: TokenKind,
    /// What its kind does not say.
    pub role: Role,
    /// Its place in the text.
    pub bytes: Range<usize>,
}

/// What [`Dialect::read`] finds next.
pub enum Event {
    /// A token of the current statement.
    Token(Lexeme),
    /// The statement ends before this byte. It may have had no token.
    End(usize),
}

impl Dialect {
    /// Hands over the tokens and statements of a script. The statements tile it.
    #[inline]
    pub fn read(self, text: &[u8], mut sink: impl FnMut(Event)) {
        if self != Self::Sqlite {
            return Client::new(self, text).for_each(sink);
        }
        for statement in lexer::statements(text) {
            let (body, end) = (statement.body(), statement.span().end);
            if statement.kind == StatementKind::ShellLine {
                sink(Event::Token(shell_line(text, body.start)));
            } else {
                sqlite_tokens(text, body.clone()).for_each(|token| sink(Event::Token(token)));
                // A `GO` or `/` line stands for a semicolon.
                if let Some(mut terminator) = sqlite_tokens(text, body.end..end).next() {
                    terminator.kind = TokenKind::Semicolon;
                    sink(Event::Token(terminator));
                }
            }
            sink(Event::End(end));
        }
    }

    /// The tokens of a piece of SQL, in which nothing is a command for the client.
    pub fn tokens(self, text: &[u8]) -> impl Iterator<Item = Lexeme> {
        let mut sqlite = sqlite_tokens(text, 0..text.len());
        let mut other = (self != Self::Sqlite).then(|| Client::for_fragment(self, text));
        std::iter::from_fn(move || match &mut other {
            None => sqlite.next(),
            Some(client) => client.find_map(|event| match event {
                Event::Token(token) => Some(token),
                Event::End(_) => None,
            }),
        })
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Sqlite => "SQLite",
            Self::Duckdb => "DuckDB",
            Self::Postgres => "PostgreSQL",
            Self::Mysql => "MySQL",
        })
    }
}

/// Whether `word` is one of the space-separated `words`, in any letter case.
pub fn is_among(word: &[u8], words: &str) -> bool {
    let mut words = words.as_bytes().split(|&byte| byte == b' ');
    words.any(|other| other.eq_ignore_ascii_case(word))
}

#[inline]
fn sqlite_tokens(text: &[u8], bytes: Range<usize>) -> impl Iterator<Item = Lexeme> {
    let offset = bytes.start;
    let tokens = lexer::tokenize(&text[bytes]).significant();
    tokens.map(move |token| Lexeme {
        kind: token.kind,
        role: Role::Plain,
        bytes: offset + token.span().start..offset + token.span().end,
    })
}

/// The rest of the line at `start`, as one token.
fn shell_line(text: &[u8], start: usize) -> Lexeme {
    let line = &text[start..next_line(text, start)];
    Lexeme {
        kind: TokenKind::LineComment,
        role: Role::ShellLine,
        bytes: start..start + line.trim_ascii_end().len(),
    }
}

/// Where the line after the one at `offset` starts, or else the end of `text`.
fn next_line(text: &[u8], offset: usize) -> usize {
    memchr::memchr(b'\n', &text[offset..]).map_or(text.len(), |newline| offset + newline + 1)
}
