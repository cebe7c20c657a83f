//! Values and names as SQL that every release of SQLite reads back exactly.

use std::io::Write;

use bstr::ByteSlice;
use rusqlite::types::ValueRef;

use crate::lexer::{self, TokenKind};

/// How a database stores text, which is also how it reads a blob that is cast to text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    pub fn named(name: &str) -> Self {
        match name {
            "UTF-16le" => Self::Utf16Le,
            "UTF-16be" => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }

    pub fn encode(self, text: &[u8]) -> Vec<u8> {
        let unit = match self {
            Self::Utf8 => return text.to_vec(),
            Self::Utf16Le => u16::to_le_bytes,
            Self::Utf16Be => u16::to_be_bytes,
        };
        text.to_str_lossy().encode_utf16().flat_map(unit).collect()
    }

    pub fn decode(self, bytes: &[u8]) -> Vec<u8> {
        let unit = match self {
            Self::Utf8 => return bytes.to_vec(),
            Self::Utf16Le => u16::from_le_bytes,
            Self::Utf16Be => u16::from_be_bytes,
        };
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units).into()
    }
}

pub fn push_value(sql: &mut Vec<u8>, value: ValueRef, encoding: Encoding) {
    match value {
        ValueRef::Null => sql.extend(b"NULL"),
        ValueRef::Integer(number) => _ = write!(sql, "{number}"),
        ValueRef::Real(f64::INFINITY) => sql.extend(b"9e999"),
        ValueRef::Real(f64::NEG_INFINITY) => sql.extend(b"-9e999"),
        ValueRef::Real(number) => _ = write!(sql, "{number:?}"),
        ValueRef::Blob(bytes) => push_blob(sql, bytes),
        // A shell ends a line at NUL, and drops a carriage return before a line's end.
        ValueRef::Text(text) if text.find_byteset(b"\0\r").is_some() || !text.is_utf8() => {
            sql.extend(b"CAST(");
            push_blob(sql, &encoding.encode(text));
            sql.extend(b" AS TEXT)");
        }
        ValueRef::Text(text) => {
            sql.push(b'\'');
            for piece in text.split_inclusive(|&byte| byte == b'\'') {
                sql.extend(piece);
                sql.extend(piece.ends_with(b"'").then_some(b'\''));
            }
            sql.push(b'\'');
        }
    }
}

fn push_blob(sql: &mut Vec<u8>, bytes: &[u8]) {
    sql.extend(b"x'");
    sql.extend(hex::encode(bytes).as_bytes());
    sql.push(b'\'');
}

/// `name`, in quotes if it needs them.
pub fn name(name: &str) -> String {
    let first = lexer::tokenize(name).next();
    match first
        .is_some_and(|token| token.kind == TokenKind::Identifier && token.span().end == name.len())
    {
        true => name.to_owned(),
        false => format!("\"{}\"", name.replace('"', "\"\"")),
    }
}
