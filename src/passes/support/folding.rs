//! The value of a cast, call or operator on literals. The oracle checks it, so near is enough.

use bstr::ByteSlice;
use serde_json::Value;

use super::{number, quoted};
use crate::lexer::{self, TokenKind as T};
use crate::outline::{Node, NodeKind as N};

/// In tokens; it bounds the recursion.
const LARGEST_CALL: usize = 64;
/// In bytes. Nested calls can multiply a length at each level, and a long value helps nobody.
const LONGEST_VALUE: usize = 4096;

/// The text that a string or a number stands for.
pub fn text_of(literal: Node) -> Option<Vec<u8>> {
    match literal.tokens() {
        _ if literal.text().len() > LONGEST_VALUE => None,
        [token] if token.kind == T::String => Some(lexer::unquote(literal.text()).into_owned()),
        [_] | [_, _] => number(literal.text()).map(|_| literal.text().to_vec()),
        _ => None,
    }
}

fn integer(literal: Node) -> Option<i64> {
    literal.text().to_str().ok()?.parse().ok()
}

/// The literal for a cast or call of literals.
pub fn fold(node: Node) -> Option<Vec<u8>> {
    match node.kind() {
        N::Cast => match &node.child(N::Type)?.text().to_ascii_uppercase()[..] {
            b"REAL" | b"FLOAT" | b"DOUBLE" => Some(format!("{}.0", integer(node.value()?)?).into()),
            b"TEXT" => Some(quoted(&text_of(node.value()?)?)),
            _ => None,
        },
        N::Call if node.size() <= LARGEST_CALL => {
            // Inner calls go in the same step, since JSON that is written out becomes a mere string.
            let text =
                |value| text_of(value).or_else(|| Some(lexer::unquote(&fold(value)?).into_owned()));
            let texts: Vec<_> = node.arguments().map(text).collect::<Option<_>>()?;
            fold_call(&node.function().to_ascii_lowercase(), &texts)
                .filter(|value| value.len() <= LONGEST_VALUE)
        }
        _ => None,
    }
}

fn fold_call(function: &[u8], arguments: &[Vec<u8>]) -> Option<Vec<u8>> {
    let count = |text: &[u8]| text.to_str().ok()?.parse::<usize>().ok();
    let text = match (function, arguments) {
        (b"upper", [text]) => text.to_ascii_uppercase(),
        (b"lower", [text]) => text.to_ascii_lowercase(),
        (b"trim", [text]) => text.trim_ascii().to_vec(),
        (b"ltrim", [text]) => text.trim_ascii_start().to_vec(),
        (b"rtrim", [text]) => text.trim_ascii_end().to_vec(),
        (b"replace", [text, old, new]) if !old.is_empty() => {
            let added = text.find_iter(old).count() * new.len();
            (added <= LONGEST_VALUE).then(|| text.replace(old, new))?
        }
        (b"substr" | b"substring", [text, start, length @ ..]) => {
            let length = length.first().map_or(Some(usize::MAX), |n| count(n))?;
            let kept = text
                .chars()
                .skip(count(start)?.checked_sub(1)?)
                .take(length);
            kept.collect::<String>().into()
        }
        (b"printf" | b"format", [format, values @ ..]) => {
            let mut values = values.iter();
            conversions(format)
                .into_iter()
                .fold(format.clone(), |text, conversion| {
                    text.replacen(conversion, values.next().map_or(&[][..], Vec::as_slice), 1)
                })
        }
        (b"length", [text]) => return Some(text.chars().count().to_string().into()),
        (b"json_extract", [text, path]) => return json_extract(text, path),
        (b"json_array", items) => Value::from_iter(items.iter().map(|item| json(item)))
            .to_string()
            .into(),
        (b"json_object", items) => {
            let member =
                |[key, value]: &[Vec<u8>; 2]| (key.to_str_lossy().into_owned(), json(value));
            Value::from_iter(items.as_chunks().0.iter().map(member))
                .to_string()
                .into()
        }
        _ => return None,
    };
    Some(quoted(&text))
}

/// `text` as JSON: a string, unless it reads as something else.
fn json(text: &[u8]) -> Value {
    serde_json::from_slice(text).unwrap_or_else(|_| text.to_str_lossy().into())
}

/// The literal for what a path such as `$.a[0]` finds in a JSON text.
fn json_extract(text: &[u8], path: &[u8]) -> Option<Vec<u8>> {
    let path = path.strip_prefix(b"$")?.to_str().ok()?;
    let pointer = path.replace(['.', '['], "/").replace(']', "");
    Some(match json(text).pointer(&pointer)? {
        Value::String(text) => quoted(text.as_bytes()),
        Value::Number(number) => number.to_string().into(),
        other => quoted(other.to_string().as_bytes()),
    })
}

/// The literal for two neighbours in an operation, and the operator between them.
pub fn fold_operator(left: Node, right: Node) -> Option<Vec<u8>> {
    let operator = right.preceded_by()?;
    if operator == T::Concat {
        return Some(quoted(&[text_of(left)?, text_of(right)?].concat()));
    }
    if operator == T::Arrow {
        return json_extract(&text_of(left)?, &text_of(right)?);
    }
    if let Some((left, right)) = integer(left).zip(integer(right)) {
        let value = match operator {
            T::Plus => left.checked_add(right),
            T::Minus => left.checked_sub(right),
            T::Star => left.checked_mul(right),
            T::Slash => left.checked_div(right),
            T::Percent => left.checked_rem(right),
            _ => None,
        };
        return Some(value?.to_string().into());
    }
    let (left, right) = (number(left.text())?, number(right.text())?);
    let value = match operator {
        T::Plus => left + right,
        T::Minus => left - right,
        T::Star => left * right,
        T::Slash => left / right,
        _ => return None,
    };
    value.is_finite().then(|| format!("{value:?}").into())
}

/// Each `%..x` of a `printf` format, from its percent sign to its letter.
pub fn conversions(mut format: &[u8]) -> Vec<&[u8]> {
    let mut found = Vec::new();
    while let Some(start) = memchr::memchr(b'%', format) {
        let ends = |byte: &u8| *byte == b'%' || byte.is_ascii_alphabetic() && *byte != b'l';
        let Some(length) = format[start + 1..].iter().position(ends) else {
            break;
        };
        let (conversion, rest) = format[start..].split_at(length + 2);
        found.extend((!conversion.ends_with(b"%")).then_some(conversion));
        format = rest;
    }
    found
}
