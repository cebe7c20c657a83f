//! One token of DuckDB, PostgreSQL or MySQL. What they spell as SQLite does goes to its lexer.
//!
//! Each rule takes the input from the token's first byte on, and gives its kind, role and length.

use bstr::ByteSlice;
use memchr::{memchr2, memmem};

use super::{Dialect, Role, next_line};
use crate::lexer::{self, TokenKind as T};

pub(super) type Scanned = (T, Role, usize);

/// The first token of `text`, which is not empty. It may be white space or a comment.
pub(super) fn token(dialect: Dialect, text: &[u8]) -> Scanned {
    let own = match dialect {
        Dialect::Mysql => mysql(text),
        _ => postgres_family(dialect, text),
    };
    own.unwrap_or_else(|| match text {
        [b'[', ..] => (T::LeftParen, Role::Bracket, 1),
        [b']', ..] => (T::RightParen, Role::Bracket, 1),
        [b'{', ..] => (T::LeftParen, Role::Brace, 1),
        [b'}', ..] => (T::RightParen, Role::Brace, 1),
        [b':', b':', ..] => (T::Arrow, Role::Cast, 2),
        [b':', b'=', ..] => (T::Arrow, Role::Binding, 2),
        [b':', ..] => (T::Arrow, Role::Binding, 1),
        [b'.', b'.', ..] => (T::Arrow, Role::Operator, 2),
        [b'0'..=b'9', ..] => number(text),
        _ => as_sqlite(text),
    })
}

/// DuckDB's tokenizer descends from PostgreSQL's.
fn postgres_family(dialect: Dialect, text: &[u8]) -> Option<Scanned> {
    let is_duckdb = dialect == Dialect::Duckdb;
    Some(match text {
        [b'/', b'*', ..] => nested_comment(text),
        [b'-', b'-', ..] => return None,
        [b'e' | b'E', b'\'', ..] => quoted(text, 1, T::String, true),
        [b'b' | b'B' | b'n' | b'N', b'\'', ..] => quoted(text, 1, T::String, false),
        [b'x' | b'X', b'\'', ..] => quoted(text, 1, T::Blob, false),
        [b'u' | b'U', b'&', b'\'', ..] => quoted(text, 2, T::String, false),
        [b'u' | b'U', b'&', b'"', ..] => quoted(text, 2, T::QuotedName, false),
        [b'$', ..] => dollar_string(text).unwrap_or_else(|| variable(text, 1)),
        [b'?' | b'#', ..] if is_duckdb => variable(text, 1),
        // psql puts its own variables in place of these.
        [b':', b'\'' | b'"', ..] if !is_duckdb => quoted(text, 1, T::Variable, false),
        [b':', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] if !is_duckdb => variable(text, 1),
        _ => return operator(text, if is_duckdb { b"~!@%^&|" } else { b"~!@%^&|#?" }),
    })
}

fn mysql(text: &[u8]) -> Option<Scanned> {
    let live_comment = |opener: usize| {
        let version = count(&text[opener..], u8::is_ascii_digit);
        (T::LeftParen, Role::LiveComment, opener + version)
    };
    Some(match text {
        [b'/', b'*', b'!' | b'+', ..] => live_comment(3),
        [b'/', b'*', b'M', b'!', ..] => live_comment(4),
        [b'#', ..] => (T::LineComment, Role::Plain, next_line(text, 0)),
        // `1--1` is a subtraction.
        [b'-', b'-', b'!'..=0xFF, ..] => (T::Minus, Role::Plain, 1),
        [b'\'' | b'"', ..] => quoted(text, 0, T::String, true),
        [b'b' | b'B' | b'n' | b'N', b'\'', ..] => quoted(text, 1, T::String, true),
        [b'@', b'\'' | b'"' | b'`', ..] => quoted(text, 1, T::Variable, false),
        [b'@', ..] => {
            let length = count(text, |byte| is_word(byte) || b"@.$".contains(byte));
            (T::Variable, Role::Plain, length)
        }
        [b'$', ..] => dollar_string(text).unwrap_or_else(|| variable(text, 1)),
        [b'<', b'=', b'>', ..] => (T::Equal, Role::Plain, 3),
        [b'&', b'&', ..] => (T::Arrow, Role::Operator, 2),
        [b'^', ..] => (T::Arrow, Role::Operator, 1),
        [b'!', b'=', ..] => return None,
        [b'!', ..] => (T::BitNot, Role::Plain, 1),
        _ => return None,
    })
}

fn as_sqlite(text: &[u8]) -> Scanned {
    let token = lexer::tokenize(text).next();
    token.map_or((T::Illegal, Role::Plain, text.len()), |token| {
        (token.kind, Role::Plain, token.span().end)
    })
}

fn number(text: &[u8]) -> Scanned {
    let digits = count(text, u8::is_ascii_digit);
    match as_sqlite(text) {
        // `FOR i IN 1..3`
        _ if text[digits..].starts_with(b"..") => (T::Integer, Role::Plain, digits),
        // `0b11`, and MySQL's `1st`
        (T::Illegal, role, length) => (T::Identifier, role, length),
        number => number,
    }
}

fn variable(text: &[u8], sigil: usize) -> Scanned {
    (
        T::Variable,
        Role::Plain,
        sigil + count(&text[sigil..], is_word),
    )
}

/// A quote after `prefix` bytes, up to its partner. A doubled quote stands for one.
fn quoted(text: &[u8], prefix: usize, kind: T, has_escapes: bool) -> Scanned {
    let quote = text[prefix];
    let escape = if has_escapes { b'\\' } else { quote };
    let mut at = prefix + 1;
    while let Some(found) = text.get(at..).and_then(|rest| memchr2(quote, escape, rest)) {
        at += found + 1;
        if text[at - 1] == quote && text.get(at) != Some(&quote) {
            return (kind, Role::Plain, at);
        }
        at += 1;
    }
    unterminated(text)
}

/// The length of the `$$` or `$tag$` that `text` starts with.
pub(super) fn dollar_tag(text: &[u8]) -> Option<usize> {
    let name = count(text.strip_prefix(b"$")?, is_word);
    let is_tag = text.get(1 + name) == Some(&b'$') && !text[1].is_ascii_digit();
    is_tag.then_some(name + 2)
}

fn dollar_string(text: &[u8]) -> Option<Scanned> {
    let (tag, rest) = text.split_at(dollar_tag(text)?);
    let string = |inside| (T::String, Role::Plain, inside + 2 * tag.len());
    Some(memmem::find(rest, tag).map_or(unterminated(text), string))
}

fn nested_comment(text: &[u8]) -> Scanned {
    let (mut at, mut depth) = (2, 1);
    while let Some(found) = memchr2(b'/', b'*', &text[at..]) {
        at += found;
        match text[at..] {
            [b'*', b'/', ..] if depth == 1 => return (T::BlockComment, Role::Plain, at + 2),
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            _ => at += 1,
        }
    }
    unterminated(text)
}

/// Any row of symbols is one operator, but only one that has a `rare` symbol may end in a sign.
fn operator(text: &[u8], rare: &[u8]) -> Option<Scanned> {
    /// PostgreSQL refuses longer names, and the bound keeps a long row of signs linear.
    const LONGEST: usize = 63;
    let is_symbol = |byte: &u8| b"+-*/<>=".contains(byte) || rare.contains(byte);
    let mut symbols = &text[..count(&text[..text.len().min(LONGEST)], is_symbol)];
    for comment in ["--", "/*"] {
        symbols = &symbols[..symbols.find(comment).unwrap_or(symbols.len())];
    }
    if symbols.find_byteset(rare).is_none() {
        while let [rest @ .., b'+' | b'-'] = symbols
            && !rest.is_empty()
        {
            symbols = rest;
        }
    }
    Some(match (symbols, as_sqlite(symbols)) {
        (b"", _) => return None,
        (b"=>", _) => (T::Arrow, Role::Binding, 2),
        (_, known @ (kind, _, length))
            if length == symbols.len() && !matches!(kind, T::Illegal | T::Variable) =>
        {
            known
        }
        _ => (T::Arrow, Role::Operator, symbols.len()),
    })
}

fn unterminated(text: &[u8]) -> Scanned {
    (T::Illegal, Role::Plain, text.len())
}

fn is_word(byte: &u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' | 0x80..)
}

fn count(text: &[u8], wanted: impl Fn(&u8) -> bool) -> usize {
    text.iter().take_while(|byte| wanted(byte)).count()
}
