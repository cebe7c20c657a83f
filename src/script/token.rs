//! The tokens of a script, and names compared as SQLite compares them.

use std::hash::Hasher;
use std::ops::Range;

use rustc_hash::FxHasher;

use crate::lexer::{self, Keyword, TokenKind};

/// What a token is, where its kind does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Sql,
    /// All of `.mode quote`. Its kind is a comment's, since the engine never sees it.
    ShellLine,
}

/// One token of a [`Script`](super::Script).
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// Its class.
    pub kind: TokenKind,
    /// Stays with the token while edits change the script around it.
    pub id: u32,
    pub(super) role: Role,
    /// Whether the gap before it is ordinary spacing.
    pub(super) tidy: bool,
    start: u32,
    end: u32,
}

impl Token {
    pub(super) fn new(kind: TokenKind, role: Role, bytes: Range<usize>) -> Self {
        Self {
            kind,
            id: 0,
            role,
            tidy: true,
            start: bytes.start as u32,
            end: bytes.end as u32,
        }
    }

    pub(super) fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether it is a whole line that the shell reads itself, such as `.mode quote`.
    pub fn is_shell_line(&self) -> bool {
        self.role == Role::ShellLine
    }

    /// The keyword that it spells, if any.
    pub fn keyword(&self) -> Option<Keyword> {
        match self.kind {
            TokenKind::Keyword(keyword) => Some(keyword),
            _ => None,
        }
    }

    /// Whether it spells `keyword`.
    pub fn is(&self, keyword: Keyword) -> bool {
        self.kind == TokenKind::Keyword(keyword)
    }

    /// Whether it can name a table or a column in an expression.
    pub fn is_name(&self) -> bool {
        matches!(self.kind, TokenKind::Identifier | TokenKind::QuotedName)
            || self.keyword().is_some_and(|keyword| keyword.can_be_name())
    }

    /// Whether it is a constant: `1`, `'a'`, `NULL`, `CURRENT_DATE`, `?1`.
    pub fn is_literal(&self) -> bool {
        use Keyword::{CurrentDate, CurrentTime, CurrentTimestamp, Null};
        let is_word = matches!(
            self.keyword(),
            Some(Null | CurrentDate | CurrentTime | CurrentTimestamp)
        );
        self.kind.is_literal() || self.kind == TokenKind::Variable || is_word
    }
}

/// The SQL tokens of `text`, which starts `offset` bytes into its script.
pub(super) fn lex(text: &[u8], offset: usize) -> impl Iterator<Item = Token> {
    lexer::tokenize(text).significant().map(move |token| {
        let span = token.span();
        Token::new(
            token.kind,
            Role::Sql,
            offset + span.start..offset + span.end,
        )
    })
}

/// A name without its quoting and case: `a`, `A`, `"a"` and `[a]` are one symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(u64);

impl Symbol {
    /// The symbol of a token's bytes.
    pub fn of(spelling: &[u8]) -> Self {
        let mut hasher = FxHasher::with_seed(1);
        for byte in lexer::unquote(spelling).iter() {
            hasher.write_u8(byte.to_ascii_lowercase());
        }
        Self(hasher.finish())
    }
}
