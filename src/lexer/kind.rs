//! The kinds of token, each with the rule that matches it.

use std::array;
use std::sync::LazyLock;

use logos::{Lexer, Logos};

use super::{Keyword, scan};

/// What a token is.
///
/// ```
/// use sql_reducer::lexer::{TokenKind::*, tokenize};
/// let kinds: Vec<_> = tokenize("a<>.5 1e").map(|token| token.kind).collect();
/// assert_eq!(kinds, [Identifier, NotEqual, Float, Space, Illegal]);
/// ```
// Quotes and comments end in callbacks: as patterns they recurse in debug builds, and an
// unterminated one is scanned again from each later opener.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[logos(utf8 = false)]
#[logos(subpattern digits = b"[0-9][0-9_]*")]
#[logos(subpattern exponent = b"[eE][+-]?(?&digits)")]
pub enum TokenKind {
    /// White space, or one UTF-8 byte order mark.
    #[regex(br"[ \t\n\x0C\r][ \t\n\x0B\x0C\r]*")]
    #[token(b"\xEF\xBB\xBF")]
    Space,
    /// `-- text`, without the newline.
    #[token(b"--", |lexer| finish(lexer, scan::line_comment))]
    LineComment,
    /// `/* text */`, or `/* text` to the end of the input.
    #[regex(br"/\*[\x00-\xFF]", |lexer| finish(lexer, scan::block_comment))]
    BlockComment,
    /// `t1`, `café`, `a$b`
    #[regex(br"[A-Za-z_\x80-\xFF]", |lexer| finish(lexer, |text| scan::word(text, 0)))]
    Identifier,
    /// `"a"`, `[a]`, `` `a` ``
    #[regex(b"[\"`]", |lexer| finish(lexer, scan::quoted))]
    #[token(b"[", |lexer| finish(lexer, scan::bracketed))]
    QuotedName,
    /// `SELECT`. `WINDOW`, `OVER` and `FILTER` are keywords wherever they stand.
    Keyword(Keyword),
    /// `'it''s'`
    #[token(b"'", |lexer| finish(lexer, scan::quoted))]
    String,
    /// `x'00ff'`
    #[regex(b"[xX]'", |lexer| finish(lexer, scan::blob))]
    Blob,
    /// `12`, `0x1F`, `1_000`
    #[regex(b"(?&digits)|0[xX][0-9A-Fa-f][0-9A-Fa-f_]*", |lexer| number(lexer, TokenKind::Integer))]
    Integer,
    /// `1.`, `.5`, `1e+5`
    #[regex(
        br"((?&digits)\.[0-9_]*|\.(?&digits))(?&exponent)?|(?&digits)(?&exponent)",
        |lexer| number(lexer, TokenKind::Float)
    )]
    Float,
    /// `?`, `?1`, `:a`, `@a`, `#a`, `$a::b(c)`
    #[regex(br"\?[0-9]*")]
    #[regex(b"[$@:#]", |lexer| finish(lexer, scan::named_variable))]
    Variable,
    /// `(`
    #[token(b"(")]
    LeftParen,
    /// `)`
    #[token(b")")]
    RightParen,
    /// `,`
    #[token(b",")]
    Comma,
    /// `;`
    #[token(b";")]
    Semicolon,
    /// `.`
    #[token(b".")]
    Dot,
    /// `+`
    #[token(b"+")]
    Plus,
    /// `-`
    #[token(b"-")]
    Minus,
    /// `*`
    #[token(b"*")]
    Star,
    /// `/`
    #[token(b"/")]
    Slash,
    /// `%`
    #[token(b"%")]
    Percent,
    /// `||`
    #[token(b"||")]
    Concat,
    /// `->`, `->>`
    #[regex(b"->>?")]
    Arrow,
    /// `=`, `==`
    #[regex(b"==?")]
    Equal,
    /// `!=`, `<>`
    #[regex(b"!=|<>")]
    NotEqual,
    /// `<`
    #[token(b"<")]
    Less,
    /// `<=`
    #[token(b"<=")]
    LessEqual,
    /// `>`
    #[token(b">")]
    Greater,
    /// `>=`
    #[token(b">=")]
    GreaterEqual,
    /// `<<`
    #[token(b"<<")]
    ShiftLeft,
    /// `>>`
    #[token(b">>")]
    ShiftRight,
    /// `&`
    #[token(b"&")]
    BitAnd,
    /// `|`
    #[token(b"|")]
    BitOr,
    /// `~`
    #[token(b"~")]
    BitNot,
    /// What SQLite calls an unrecognized token: `1e`, `x'f'`, `!`, `'unterminated`. Also a NUL.
    Illegal,
}

impl TokenKind {
    /// Whether this is white space or a comment, which the parser never sees.
    ///
    /// ```
    /// use sql_reducer::lexer::TokenKind;
    /// assert!(TokenKind::LineComment.is_trivia());
    /// assert!(!TokenKind::Illegal.is_trivia());
    /// ```
    #[inline]
    pub const fn is_trivia(self) -> bool {
        matches!(self, Self::Space | Self::LineComment | Self::BlockComment)
    }

    /// Whether this is a string, a blob or a number.
    ///
    /// ```
    /// use sql_reducer::lexer::{Keyword, TokenKind};
    /// assert!(TokenKind::Blob.is_literal());
    /// assert!(!TokenKind::Keyword(Keyword::Null).is_literal());
    /// ```
    #[inline]
    pub const fn is_literal(self) -> bool {
        matches!(
            self,
            Self::String | Self::Blob | Self::Integer | Self::Float
        )
    }

    /// The kind and the end of the token that starts at `source[start]`.
    ///
    /// The automaton's first jump is hard to predict and costs as much as a short token, so the two
    /// commonest cases go round it. Both give just what it would give.
    #[inline(always)]
    pub(super) fn at(source: &[u8], start: usize) -> (TokenKind, usize) {
        if matches!(source[start] | 0x20, b'a'..b'x') {
            // A letter of either case before `x`, which may open a blob.
            scan::word(source, start)
        } else if let [first @ ..0x80, next @ ..0x80, ..] = source[start..]
            && let Some(kind) = ONE_BYTE_TOKENS[usize::from(first)][usize::from(next)]
        {
            (kind, start + 1)
        } else {
            Self::by_automaton(source, start)
        }
    }

    #[inline(never)]
    fn by_automaton(source: &[u8], start: usize) -> (TokenKind, usize) {
        let mut lexer = Self::lexer(&source[start..]);
        match lexer.next() {
            Some(Ok(kind)) => (kind, start + lexer.span().end),
            _ => (Self::Illegal, start + 1),
        }
    }
}

/// For two ASCII bytes, the kind of the first if it is a token by itself, as most tokens are.
static ONE_BYTE_TOKENS: LazyLock<[[Option<TokenKind>; 0x80]; 0x80]> = LazyLock::new(|| {
    array::from_fn(|first| {
        array::from_fn(|next| {
            // Only `/*` and `$::` need a third byte to be one token, and a colon serves both.
            let (kind, end) = TokenKind::by_automaton(&[first as u8, next as u8, b':'], 0);
            (end == 1).then_some(kind)
        })
    })
});

/// Lets `rule` read the token whose opener has just matched.
#[inline(always)]
fn finish(lexer: &mut Lexer<TokenKind>, rule: fn(&[u8]) -> (TokenKind, usize)) -> TokenKind {
    let opener = lexer.span();
    let (kind, length) = rule(&lexer.source()[opener.start..]);
    lexer.bump(length - opener.len());
    kind
}

/// A word stuck to a number spoils it: `1a` is one illegal token.
#[inline(always)]
fn number(lexer: &mut Lexer<TokenKind>, kind: TokenKind) -> TokenKind {
    match scan::word_length(lexer.remainder()) {
        0 => kind,
        stuck => {
            lexer.bump(stuck);
            TokenKind::Illegal
        }
    }
}
