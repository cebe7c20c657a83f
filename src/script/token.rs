//! The tokens of a script, and names compared as SQLite compares them.

use std::hash::Hasher;
use std::ops::Range;

use rustc_hash::FxHasher;

use crate::dialect::{Dialect, Lexeme, Role};
use crate::lexer::{self, Keyword, TokenKind};

/// One token of a [`Script`](super::Script).
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// Its class.
    pub kind: TokenKind,
    /// Stays with the token while edits change the script around it.
    pub id: u32,
    /// What its kind does not say.
    pub role: Role,
    /// Whether the gap before it is ordinary spacing.
    pub(super) tidy: bool,
    start: u32,
    end: u32,
}

impl From<Lexeme> for Token {
    fn from(Lexeme { kind, role, bytes }: Lexeme) -> Self {
        Self {
            kind,
            id: 0,
            role,
            tidy: true,
            start: bytes.start as u32,
            end: bytes.end as u32,
        }
    }
}

impl Token {
    pub(super) fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether it is a whole line that the shell reads itself, such as `.mode quote`.
    pub fn is_shell_line(&self) -> bool {
        self.role == Role::ShellLine
    }

    /// Whether it is a shell line or a line of data, and so is no SQL.
    pub fn is_line(&self) -> bool {
        matches!(self.role, Role::ShellLine | Role::DataLine)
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

/// The tokens of a piece of SQL.
pub(super) fn lex(text: &[u8], dialect: Dialect) -> impl Iterator<Item = Token> {
    dialect.tokens(text).map(Token::from)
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
