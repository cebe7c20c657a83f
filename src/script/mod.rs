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

use crate::dialect::{self, Dialect, Event};
use spacing::Spacer;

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
    /// Lexes `text` in the dialect that it seems to have. It may hold any bytes, up to 4 GiB.
    pub fn new(text: Arc<Vec<u8>>) -> Self {
        let dialect = Dialect::infer(&text);
        Self::in_dialect(text, dialect)
    }

    /// The same by the rules of `dialect`.
    pub fn in_dialect(text: Arc<Vec<u8>>, dialect: Dialect) -> Self {
        let mut tokens = Vec::with_capacity(text.len().min(1 << 16) / 3);
        let mut statements = Vec::new();
        let mut first = 0;
        dialect.read(&text, |event| match event {
            Event::Token(token) => tokens.push(Token::from(token)),
            Event::End(_) if first == tokens.len() => {}
            Event::End(_) => {
                statements.push(first..tokens.len());
                first = tokens.len();
            }
        });

        let mut spacer = Spacer::new(dialect);
        let mut previous_end = 0;
        for (id, token) in (0..).zip(&mut tokens) {
            let spelling = &text[token.bytes()];
            token.id = id;
            // Byte by byte: most gaps are empty, and on those `memcmp` can be very slow.
            token.tidy = spacer
                .before(token, spelling)
                .iter()
                .eq(&text[previous_end..token.bytes().start]);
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

    /// The number of the statement that holds the token at `index`.
    pub fn statement_number(&self, index: usize) -> usize {
        self.statements.partition_point(|span| span.end <= index)
    }

    /// The tokens of that statement.
    pub fn statement_at(&self, index: usize) -> Span {
        self.statements[self.statement_number(index)].clone()
    }

    /// The index of the token that closes the balanced run opened at `index`, if one opens there.
    ///
    /// Runs are all that has a parenthesis's kind, `CASE END`, `BEGIN END` and procedural blocks
    /// such as `IF .. END IF`, whose last word closes them. They nest and never cross.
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
        dialect::is_among(self.spelling(index), words)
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
