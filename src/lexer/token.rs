//! The token iterator.

use std::iter::FusedIterator;
use std::ops::Range;

use super::TokenKind;

/// Splits SQL into tokens, white space and comments included.
///
/// ```
/// let sql = "a+ 1";
/// let texts: Vec<_> = sql_reducer::lexer::tokenize(sql).map(|token| &sql[token.span()]).collect();
/// assert_eq!(texts, ["a", "+", " ", "1"]);
/// ```
pub fn tokenize<S: AsRef<[u8]> + ?Sized>(source: &S) -> Tokens<'_> {
    Tokens {
        source: source.as_ref(),
        position: 0,
    }
}

/// A kind and a place in the source.
///
/// ```
/// use sql_reducer::lexer::{TokenKind, tokenize};
/// let token = tokenize(b"1 + 2.5").last().unwrap();
/// assert_eq!((token.kind, token.span()), (TokenKind::Float, 4..7));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token {
    /// What the token is.
    pub kind: TokenKind,
    start: usize,
    end: usize,
}

impl Token {
    /// The token's bytes in the source. Never empty, and in a `str` never inside a character.
    ///
    /// ```
    /// let token = sql_reducer::lexer::tokenize("café au lait").next().unwrap();
    /// assert_eq!(token.span(), 0..5);
    /// ```
    #[inline]
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }
}

/// The iterator that [`tokenize`] returns.
///
/// ```
/// let tokens: sql_reducer::lexer::Tokens = sql_reducer::lexer::tokenize("SELECT 1");
/// assert_eq!(tokens.count(), 3);
/// ```
#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    source: &'a [u8],
    position: usize,
}

impl Tokens<'_> {
    /// Leaves out white space and comments.
    ///
    /// ```
    /// assert_eq!(sql_reducer::lexer::tokenize("SELECT /* one */ 1").significant().count(), 2);
    /// ```
    #[inline]
    pub fn significant(self) -> impl FusedIterator<Item = Token> + Clone {
        self.filter(|token| !token.kind.is_trivia())
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    // A call for each token would cost a third of the speed.
    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        let start = self.position;
        if start >= self.source.len() {
            return None;
        }
        let (kind, end) = TokenKind::at(self.source, start);
        self.position = end;
        Some(Token { kind, start, end })
    }
}

impl FusedIterator for Tokens<'_> {}
