//! A script as a token vector, with its size and the edits that change it.

mod edit;
mod files;
mod power;
mod render;
mod runs;
mod size;
mod spacing;
mod statement_index;
mod token;
mod writes;

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

pub use edit::Change;
pub use files::{Access, FileMention};
pub use power::Power;
pub use statement_index::{Needs, StatementIndex};
pub use token::{Symbol, Token};
pub use writes::{Verb, Write};

use crate::dialect::Dialect;
use crate::lexer::{self, Keyword, StatementKind, TokenKind};
use spacing::Spacer;
use token::Role;

/// Indices into a script's tokens.
pub type Span = Range<usize>;

/// Text, and the tokens in it that are neither white space nor comments.
#[derive(Clone)]
pub struct Script {
    dialect: Dialect,
    text: Arc<Vec<u8>>,
    tokens: Vec<Token>,
    statements: Vec<Span>,
    /// By token: the index of the token that closes the run it opens, or else its own index.
    closers: OnceCell<Vec<u32>>,
    /// Whether what follows the last token is what rendering would put there.
    tidy_end: bool,
    /// Greater than every [`Token::id`].
    next_id: u32,
}

impl Script {
    /// Lexes `text`, which may hold any bytes but must be shorter than 4 GiB.
    pub fn new(text: Arc<Vec<u8>>) -> Self {
        Self::in_dialect(text, Dialect::Sqlite)
    }

    /// The same by the rules of `dialect`.
    pub fn in_dialect(text: Arc<Vec<u8>>, dialect: Dialect) -> Self {
        let mut tokens = Vec::with_capacity(text.len().min(1 << 16) / 3);
        let mut statements = Vec::new();
        for statement in lexer::statements(text.as_slice()) {
            let first = tokens.len();
            let body = statement.body();
            match statement.kind {
                StatementKind::Sql => push_sql(&mut tokens, &text, body, statement.span().end),
                StatementKind::ShellLine => {
                    let end = body.start + text[body.clone()].trim_ascii_end().len();
                    tokens.push(Token::new(
                        TokenKind::LineComment,
                        Role::ShellLine,
                        body.start..end,
                    ));
                }
            }
            push_statements(&mut statements, &tokens, first);
        }

        let mut spacer = Spacer::default();
        let mut previous_end = 0;
        for (id, token) in (0..).zip(&mut tokens) {
            let spelling = &text[token.bytes()];
            token.id = id;
            token.tidy = spacer.before(token, spelling) == &text[previous_end..token.bytes().start];
            previous_end = token.bytes().end;
        }
        Self {
            tidy_end: spacer.at_end() == &text[previous_end..],
            next_id: tokens.len() as u32,
            closers: OnceCell::new(),
            dialect,
            text,
            tokens,
            statements,
        }
    }

    /// The dialect that it was read in, which no edit changes.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The exact bytes, comments included.
    pub fn text(&self) -> &Arc<Vec<u8>> {
        &self.text
    }

    /// The tokens, without white space and comments.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The tokens of each top-level statement, its semicolon included.
    pub fn statements(&self) -> &[Span] {
        &self.statements
    }

    /// The index of the token that closes the balanced run opened at `index`, if one opens there.
    ///
    /// Runs are `( )`, `CASE END` and a trigger's `BEGIN END`. They nest and never cross.
    pub fn closer(&self, index: usize) -> Option<usize> {
        let closers = self.closers.get_or_init(|| runs::closers(self));
        Some(*closers.get(index)? as usize).filter(|&closer| closer > index)
    }

    /// The bytes from the first token of `span` to its last.
    pub fn slice(&self, span: Span) -> &[u8] {
        match &self.tokens[span] {
            [] => &[],
            [only] => &self.text[only.bytes()],
            [first, .., last] => &self.text[first.bytes().start..last.bytes().end],
        }
    }

    /// The bytes of the token at `index`.
    pub fn spelling(&self, index: usize) -> &[u8] {
        &self.text[self.tokens[index].bytes()]
    }

    /// Whether the token at `index` is one of the space-separated `words`, in any case.
    pub fn spells(&self, index: usize, words: &str) -> bool {
        let spelling = self.spelling(index);
        let mut words = words.as_bytes().split(|&byte| byte == b' ');
        words.any(|word| word.eq_ignore_ascii_case(spelling))
    }

    /// The token at `index` as a name.
    pub fn symbol(&self, index: usize) -> Symbol {
        Symbol::of(self.spelling(index))
    }

    /// Whether the gap before the token at `index` is ordinary spacing. One gap follows the last.
    pub fn is_tidy(&self, index: usize) -> bool {
        self.tokens.get(index).map_or(self.tidy_end, |t| t.tidy)
    }

    fn gap(&self, index: usize) -> &[u8] {
        let previous = index.checked_sub(1).map(|i| &self.tokens[i]);
        let start = previous.map_or(0, |token| token.bytes().end);
        let next = self.tokens.get(index);
        &self.text[start..next.map_or(self.text.len(), |token| token.bytes().start)]
    }
}

impl From<&str> for Script {
    fn from(text: &str) -> Self {
        Self::new(Arc::new(text.into()))
    }
}

fn push_sql(tokens: &mut Vec<Token>, text: &[u8], body: Range<usize>, end: usize) {
    tokens.extend(token::lex(&text[body.clone()], body.start));
    // A `GO` or `/` line stands for a semicolon.
    if let Some(mut terminator) = token::lex(&text[body.end..end], body.end).next() {
        terminator.kind = TokenKind::Semicolon;
        tokens.push(terminator);
    }
}

/// Adds the statement whose tokens start at `first`.
///
/// To SQLite, another dialect's trigger without `BEGIN` never ends; here its semicolon ends it.
fn push_statements(statements: &mut Vec<Span>, tokens: &[Token], first: usize) {
    let is_semicolon = |token: &Token| token.kind == TokenKind::Semicolon;
    let mut head = tokens[first..]
        .iter()
        .take_while(|token| !is_semicolon(token));
    let has_body = head.any(|token| token.is(Keyword::Begin));
    let mut start = first;
    for statement in tokens[first..].split_inclusive(|token| !has_body && is_semicolon(token)) {
        statements.push(start..start + statement.len());
        start += statement.len();
    }
}
