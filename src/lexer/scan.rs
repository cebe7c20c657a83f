//! Rules for the tokens that can be long.
//!
//! Each takes the input from the token's first byte on, and gives the token's kind and length.

use memchr::{memchr, memchr_iter};

use super::TokenKind;
use super::keyword::word_kind;

/// A keyword or an identifier at `start`, and its end. The bytes before it speed up the lookup.
#[inline(always)]
pub fn word(source: &[u8], start: usize) -> (TokenKind, usize) {
    let end = start + 1 + word_length(&source[start + 1..]);
    (word_kind(source, start, end), end)
}

pub fn line_comment(text: &[u8]) -> (TokenKind, usize) {
    (TokenKind::LineComment, line_length(text))
}

pub fn block_comment(text: &[u8]) -> (TokenKind, usize) {
    (
        TokenKind::BlockComment,
        closed_comment_length(text).unwrap_or(text.len()),
    )
}

/// The length of `/* .. */`. The opener's star cannot close it: `/*/` is still open.
pub fn closed_comment_length(text: &[u8]) -> Option<usize> {
    let inside = &text[2..];
    let slash = memchr_iter(b'/', inside).find(|&slash| inside[..slash].ends_with(b"*"))?;
    Some(2 + slash + 1)
}

/// `'a'`, `"a"` or `` `a` ``, in which a doubled quote stands for one.
pub fn quoted(text: &[u8]) -> (TokenKind, usize) {
    let quote = text[0];
    let kind = if quote == b'\'' {
        TokenKind::String
    } else {
        TokenKind::QuotedName
    };
    let mut length = 0;
    while let Some(inside) = memchr(quote, &text[length + 1..]) {
        length += inside + 2;
        if text.get(length) != Some(&quote) {
            return (kind, length);
        }
    }
    (TokenKind::Illegal, text.len())
}

/// `[a]`, which has no escape.
pub fn bracketed(text: &[u8]) -> (TokenKind, usize) {
    match memchr(b']', text) {
        Some(close) => (TokenKind::QuotedName, close + 1),
        None => (TokenKind::Illegal, text.len()),
    }
}

/// `x'ab'`. A malformed blob is illegal through its closing quote.
pub fn blob(text: &[u8]) -> (TokenKind, usize) {
    let Some(count) = memchr(b'\'', &text[2..]) else {
        return (TokenKind::Illegal, text.len());
    };
    // Unlike `all`, a fold has no early exit, so it is vectorised.
    let is_hex = text[2..][..count]
        .iter()
        .fold(true, |all, byte| all & byte.is_ascii_hexdigit());
    let kind = if is_hex && count % 2 == 0 {
        TokenKind::Blob
    } else {
        TokenKind::Illegal
    };
    (kind, count + 3)
}

/// `:a`, with Tcl's namespaces and array index: `$a::b(c)`.
pub fn named_variable(text: &[u8]) -> (TokenKind, usize) {
    let (mut length, mut has_name) = (1, false);
    loop {
        let word = word_length(&text[length..]);
        has_name |= word > 0;
        length += word;
        match &text[length..] {
            [b':', b':', ..] => length += 2,
            _ if !has_name => return (TokenKind::Illegal, length),
            index @ [b'(', ..] => {
                let stop = index
                    .iter()
                    .position(|&byte| byte == b')' || is_space(byte));
                return match stop {
                    Some(stop) if index[stop] == b')' => (TokenKind::Variable, length + stop + 1),
                    _ => (TokenKind::Illegal, length + stop.unwrap_or(index.len())),
                };
            }
            _ => return (TokenKind::Variable, length),
        }
    }
}

/// The length of the first line, without its newline.
pub fn line_length(text: &[u8]) -> usize {
    memchr(b'\n', text).unwrap_or(text.len())
}

/// How many leading bytes could continue an identifier.
#[inline(always)]
pub fn word_length(text: &[u8]) -> usize {
    static IS_WORD: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0;
        while byte < table.len() {
            table[byte] = matches!(byte as u8, b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' | b'$' | 0x80..);
            byte += 1;
        }
        table
    };
    text.iter()
        .take_while(|&&byte| IS_WORD[usize::from(byte)])
        .count()
}

/// Unlike `u8::is_ascii_whitespace`, this includes the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
