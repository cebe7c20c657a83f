//! The kinds of token, each with the rule that matches it.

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
#[logos(subpattern word = br"[0-9A-Za-z_$\x80-\xFF]")]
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
    #[regex(br"[A-Za-z_\x80-\xEE\xF0-\xFF](?&word)*")]
    // A word that starts like a byte order mark, but is none.
    #[regex(br"\xEF([0-9A-Za-z_$\x80-\xBA\xBC-\xFF](?&word)*|\xBB([0-9A-Za-z_$\x80-\xBE\xC0-\xFF](?&word)*)?)?")]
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
    LeftParen,
    /// `)`
    RightParen,
    /// `,`
    Comma,
    /// `;`
    Semicolon,
    /// `.`
    #[token(b".")]
    Dot,
    /// `+`
    Plus,
    /// `-`
    #[token(b"-")]
    Minus,
    /// `*`
    Star,
    /// `/`
    #[token(b"/")]
    Slash,
    /// `%`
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
    BitAnd,
    /// `|`
    #[token(b"|")]
    BitOr,
    /// `~`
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
    #[inline(always)]
    pub(super) fn at(source: &[u8], start: usize) -> (TokenKind, usize) {
        if let Some(kind) = PUNCTUATION[usize::from(source[start])] {
            return (kind, start + 1);
        }
        let mut lexer = Self::lexer(&source[start..]);
        let Some(Ok(kind)) = lexer.next() else {
            return (Self::Illegal, start + 1);
        };
        let end = start + lexer.span().end;
        match kind {
            Self::Identifier => (Self::of_word(source, start, end), end),
            _ => (kind, end),
        }
    }

    /// The kind of the word `source[start..end]`.
    #[inline(always)]
    pub(super) fn of_word(source: &[u8], start: usize, end: usize) -> TokenKind {
        Keyword::at(source, start, end).map_or(Self::Identifier, Self::Keyword)
    }
}

/// Bytes that are a token whatever follows. A third of all tokens skip the automaton this way.
static PUNCTUATION: [Option<TokenKind>; 256] = {
    let mut table = [None; 256];
    table[b'(' as usize] = Some(TokenKind::LeftParen);
    table[b')' as usize] = Some(TokenKind::RightParen);
    table[b',' as usize] = Some(TokenKind::Comma);
    table[b';' as usize] = Some(TokenKind::Semicolon);
    table[b'+' as usize] = Some(TokenKind::Plus);
    table[b'*' as usize] = Some(TokenKind::Star);
    table[b'%' as usize] = Some(TokenKind::Percent);
    table[b'&' as usize] = Some(TokenKind::BitAnd);
    table[b'~' as usize] = Some(TokenKind::BitNot);
    table
};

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
