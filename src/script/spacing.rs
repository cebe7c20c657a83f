//! Ordinary spacing: one statement a line, and never two tokens that lex as one.

use super::token::{Role, Token};
use crate::lexer::{Keyword as K, TokenKind as T};

/// Fed the tokens of a script in order, says what belongs between them.
#[derive(Default)]
pub(super) struct Spacer {
    previous: Option<Token>,
    previous_is_sign: bool,
    previous_is_go: bool,
    in_trigger: bool,
    in_body: bool,
}

impl Spacer {
    /// The gap to put before `token`.
    pub fn before(&mut self, token: &Token, spelling: &[u8]) -> &'static [u8] {
        let is_go = token.kind == T::Semicolon && spelling != b";";
        let gap: &[u8] = match self.previous {
            None => b"",
            Some(_) if token.role == Role::Argument => b" ",
            Some(_) if is_go || token.role == Role::Command || self.ends_line() => b"\n",
            Some(previous) if previous.kind == T::Semicolon && !self.in_body => b"\n",
            Some(previous) if self.touches(&previous, token) => b"",
            Some(_) => b" ",
        };
        match (self.previous.map(|previous| previous.kind), token.keyword()) {
            (Some(T::Keyword(K::Create | K::Temp | K::Temporary)), Some(K::Trigger)) => {
                self.in_trigger = true;
            }
            (_, Some(K::Begin)) if self.in_trigger => self.in_body = true,
            (Some(T::Semicolon), Some(K::End)) => (self.in_trigger, self.in_body) = (false, false),
            (Some(T::Semicolon), _) => self.in_trigger &= self.in_body,
            _ => {}
        }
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
            Some(last) if last.kind != T::Illegal => b"\n",
            _ => b"",
        }
    }

    /// Whether the token fed last has its line to itself, or to its shell command.
    pub fn ends_line(&self) -> bool {
        self.previous_is_go || self.previous.is_some_and(|last| last.role != Role::Sql)
    }

    fn touches(&self, previous: &Token, token: &Token) -> bool {
        match (previous.kind, token.kind) {
            (T::Illegal, _) => false,
            (T::LeftParen, _) | (_, T::Comma | T::RightParen | T::Semicolon) => true,
            (T::Dot, _) => token.is_name() || token.kind == T::Star,
            (_, T::Dot) => previous.is_name(),
            (T::Identifier | T::QuotedName, T::LeftParen) => true,
            (T::Keyword(K::Cast | K::Raise | K::Replace | K::Unique | K::Key), T::LeftParen) => {
                true
            }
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
