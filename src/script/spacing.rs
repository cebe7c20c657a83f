//! Ordinary spacing: one statement a line, and never two tokens that lex as one.

use super::token::Token;
use crate::dialect::{Dialect, Role};
use crate::lexer::{Keyword as K, Progress, TokenKind as T};

/// Fed the tokens of a script in order, says what belongs between them.
#[derive(Default)]
pub(super) struct Spacer {
    dialect: Dialect,
    previous: Option<Token>,
    previous_is_sign: bool,
    previous_is_go: bool,
    progress: Progress,
}

impl Spacer {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            ..Self::default()
        }
    }

    /// The gap to put before `token`.
    pub fn before(&mut self, token: &Token, spelling: &[u8]) -> &'static [u8] {
        let is_go = token.kind == T::Semicolon && spelling != b";";
        let gap: &[u8] = match self.previous {
            None => b"",
            Some(previous) if previous.role == Role::DataLine => b"",
            Some(_) if is_go || token.is_line() || self.ends_line() => b"\n",
            Some(_) if self.progress == Progress::Start => b"\n",
            Some(previous) if self.touches(&previous, token, spelling) => b"",
            Some(_) => b" ",
        };
        self.progress = match self.dialect {
            _ if token.is_shell_line() => self.progress,
            // A trigger has one line, but a routine of another dialect may have many statements.
            Dialect::Sqlite => self.progress.after(token.kind),
            _ => Progress::Plain.after(token.kind),
        };
        self.previous_is_sign = matches!(token.kind, T::Plus | T::Minus | T::BitNot)
            && !self.previous.as_ref().is_some_and(ends_operand);
        self.previous_is_go = is_go;
        self.previous = Some(*token);
        gap
    }

    /// The gap to put after the last token.
    pub fn at_end(&self) -> &'static [u8] {
        match self.previous {
            // An unterminated quote would swallow a newline.
            Some(last) if last.kind != T::Illegal && last.role != Role::DataLine => b"\n",
            _ => b"",
        }
    }

    /// Whether the token fed last has its line to itself.
    pub fn ends_line(&self) -> bool {
        self.previous_is_go || self.previous.is_some_and(|last| last.is_line())
    }

    fn touches(&self, previous: &Token, token: &Token, spelling: &[u8]) -> bool {
        let stands_apart =
            |token: &Token| matches!(token.role, Role::BodyQuote | Role::LiveComment);
        match (previous.kind, token.kind) {
            (T::Illegal, _) => false,
            (T::LeftParen, _) if stands_apart(previous) => false,
            _ if stands_apart(token) => false,
            (_, T::Arrow) if matches!(spelling, b":" | b"::") => {
                ends_operand(previous) || previous.is_name()
            }
            (T::Arrow, _) if previous.role == Role::Cast => token.is_name(),
            (T::RightParen, T::LeftParen) => token.role == Role::Bracket,
            (T::LeftParen, _) | (_, T::Comma | T::RightParen | T::Semicolon) => true,
            (T::Dot, _) => token.is_name() || token.kind == T::Star,
            (T::RightParen, T::Dot) => self.dialect != Dialect::Sqlite,
            (_, T::Dot) => previous.is_name(),
            (T::Identifier | T::QuotedName, T::LeftParen) => true,
            (
                T::Keyword(K::Cast | K::Raise | K::Replace | K::Unique | K::Key | K::Range),
                T::LeftParen,
            ) => true,
            _ => {
                self.previous_is_sign
                    && (token.is_name() || token.is_literal() || token.kind == T::LeftParen)
            }
        }
    }
}

fn ends_operand(token: &Token) -> bool {
    token.is_literal()
        || token.is(K::End)
        || matches!(token.kind, T::Identifier | T::QuotedName | T::RightParen)
}
