//! The one order in which scripts get smaller. It is well founded, so every reduction ends.

use std::cmp::Ordering;

use bstr::ByteSlice;

use super::token::Token;
use super::{Script, Span};
use crate::dialect::Role;
use crate::lexer::TokenKind;

impl Script {
    /// The token count, with extra for spellings that other tools split: `0x10`, `.5`, `[a]`.
    pub fn weight(&self) -> usize {
        let weigh = |token: &Token| weight(token, &self.text[token.bytes()]);
        self.tokens.iter().map(weigh).sum()
    }

    /// How many tokens `span` has, with rows of data counted as their fields.
    pub fn breadth(&self, span: Span) -> usize {
        match &self.tokens[span.clone()] {
            tokens @ [.., last] if last.role == Role::DataLine => tokens
                .iter()
                .map(|token| weight(token, &self.text[token.bytes()]))
                .sum(),
            _ => span.len(),
        }
    }

    /// Compares by weight, then names, bytes, content and lastly untidy gaps.
    ///
    /// Names come before bytes because `NULL` needs no definition and `a` does.
    pub fn is_smaller_than(&self, other: &Self) -> bool {
        let order = (self.weight().cmp(&other.weight()))
            .then_with(|| self.names().cmp(&other.names()))
            .then_with(|| self.token_bytes().cmp(&other.token_bytes()))
            .then_with(|| self.spellings().cmp(other.spellings()))
            .then_with(|| self.untidy_gaps().cmp(&other.untidy_gaps()));
        order == Ordering::Less
    }

    /// How many tokens SQLite's tokenizer rejects.
    pub fn illegal_tokens(&self) -> usize {
        self.count(|kind| kind == TokenKind::Illegal)
    }

    fn names(&self) -> usize {
        use TokenKind::{Identifier, QuotedName, Star};
        self.count(|kind| matches!(kind, Identifier | QuotedName | Star))
    }

    fn count(&self, wanted: impl Fn(TokenKind) -> bool) -> usize {
        self.tokens.iter().filter(|t| wanted(t.kind)).count()
    }

    fn token_bytes(&self) -> usize {
        self.spellings().map(<[u8]>::len).sum()
    }

    fn spellings(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.tokens.len()).map(|index| self.spelling(index))
    }

    fn untidy_gaps(&self) -> usize {
        let gaps = 0..=self.tokens.len();
        gaps.filter(|&index| !self.is_tidy(index)).count()
    }
}

fn weight(token: &Token, spelling: &[u8]) -> usize {
    match (token.kind, spelling) {
        _ if token.is_shell_line() => 1 + spelling.fields_with(char::is_whitespace).count(),
        // As much as the same row in `VALUES`, with its comma.
        _ if token.is_line() => 4 + 2 * spelling.find_iter("\t").count(),
        (TokenKind::QuotedName, [b'[' | b'`', ..]) => 3,
        (TokenKind::Integer, [b'0', b'x' | b'X', ..]) | (TokenKind::Float, [b'.', ..]) => 2,
        (TokenKind::Blob | TokenKind::ShiftLeft | TokenKind::ShiftRight, _) => 2,
        (TokenKind::Variable, [_, _, ..]) => 2,
        // An unterminated quote may hide any number of tokens.
        (TokenKind::Illegal, _) => spelling.len(),
        (TokenKind::Semicolon, _) if spelling != b";" => 2,
        _ => 1,
    }
}
