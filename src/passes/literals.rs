//! Simpler constants.

use std::collections::BTreeMap;

use super::Pass;
use super::removals::names_a_column;
use super::support::{LONG_SHOT, SAFE, is_constant, known_value, replace_use};
use crate::lexer::{self, Keyword, TokenKind as T};
use crate::script::{Edit, Level, Node, Part, Script};

/// Equal literals change together, because a bug often needs them to stay equal.
fn equal_literals(script: &Script) -> BTreeMap<&[u8], Vec<Node<'_>>> {
    let mut sets: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for literal in script
        .all(Part::Literal)
        .filter(|literal| literal.size() == 1)
    {
        sets.entry(literal.text()).or_default().push(literal);
    }
    sets
}

fn respell(literals: &[Node], text: impl AsRef<[u8]>, chance: f32) -> Edit {
    Edit::new(chance).with_all(literals.iter().map(|literal| literal.replace(&text)))
}

fn number(text: &[u8]) -> Option<f64> {
    std::str::from_utf8(text).ok()?.parse().ok()
}

pub const SIMPLIFY_LITERALS: Pass = Pass {
    name: "simplify-literals",
    edits: simplify_literals,
    examples: &[
        ("SELECT 620, 85, 620", "SELECT 2, 85, 2"),
        ("SELECT 'pear', 'apple'", "SELECT 'b', 'apple'"),
        ("SELECT 0x10", "SELECT 16"),
        ("SELECT .5", "SELECT 0.5"),
        ("SELECT x'4142'", "SELECT 'AB'"),
        ("SELECT ?1", "SELECT NULL"),
    ],
};

/// Long numbers become 1, 2, 3 and long strings 'a', 'b', 'c', in their old order.
fn simplify_literals(script: &Script, edits: &mut Vec<Edit>) {
    let sets = equal_literals(script);
    let mut numbers: Vec<f64> = sets.keys().filter_map(|text| number(text)).collect();
    numbers.sort_by(f64::total_cmp);
    let renumber = |from: usize| {
        let numbered = sets
            .iter()
            .filter_map(|(text, literals)| Some((number(text)?, literals)));
        let changes = numbered.flat_map(|(own, literals)| {
            let rank = (from + numbers.partition_point(|&other| other < own)).to_string();
            literals.iter().map(move |literal| literal.replace(&rank))
        });
        Edit::new(LONG_SHOT).with_all(changes)
    };
    // Digits wait for this, and from 0 a value can serve as a truth value.
    edits.extend((numbers.len() > 1).then(|| renumber(0)));
    edits.push(renumber(usize::from(numbers.first() != Some(&0.0))));
    let mut letters = (b'a'..=b'z').cycle();
    for (text, literals) in &sets {
        let mut add = |simpler: &[u8], chance| {
            let edit = respell(literals, simpler, chance);
            edits.push(if chance > 0.3 {
                edit.grouped_by(script.root())
            } else {
                edit
            });
        };
        match (literals[0].tokens()[0].kind, *text) {
            (T::Integer, [b'0', b'x' | b'X', digits @ ..]) => {
                let value = std::str::from_utf8(digits)
                    .ok()
                    .and_then(|d| u64::from_str_radix(d, 16).ok());
                if let Some(value) = value {
                    // From 2^63 up it is negative, and the sign would be a token.
                    add((value as i64).unsigned_abs().to_string().as_bytes(), 0.7);
                }
                add(b"1", 0.3);
            }
            (T::Float, [b'.', ..]) => add(&[b"0", *text].concat(), SAFE),
            (T::Integer | T::Float, [_, _, ..]) => {
                let rank = number(text).map_or(1, |n| {
                    numbers.partition_point(|&other| other <= n) - usize::from(numbers[0] == 0.0)
                });
                add(rank.to_string().as_bytes(), 0.6);
            }
            (T::String, _) => {
                let letter = letters.next().unwrap_or(b'a');
                if text.len() > 3 {
                    add(&[b'\'', letter, b'\''], 0.6);
                } else {
                    add(b"1", 0.4);
                }
                add(b"0", LONG_SHOT);
            }
            (T::Blob, [_, _, digits @ .., _]) => {
                let byte = |pair| u8::from_str_radix(std::str::from_utf8(pair).ok()?, 16).ok();
                let letter =
                    |pair| byte(pair).filter(|&byte| byte.is_ascii_graphic() && byte != b'\'');
                let letters: Vec<_> = digits.chunks(2).filter_map(letter).collect();
                add(&[b"'", &letters[..], b"'"].concat(), 0.4);
                add(b"1", 0.2);
            }
            (T::Variable, [_, _, ..]) => add(b"NULL", SAFE),
            // Unlike other equal literals, NULLs are seldom there to match each other.
            (T::Keyword(Keyword::Null), _) => {
                let one = |null| respell(&[null], "1", 0.5).grouped_by(script.root());
                edits.extend(literals.iter().copied().map(one));
            }
            _ => {}
        }
    }
}

pub const SHORTEN_LITERALS: Pass = Pass {
    name: "shorten-literals",
    edits: shorten_literals,
    examples: &[
        ("SELECT 'it''s quite long'", "SELECT 'it''s qu'"),
        ("SELECT x'0011223344556677'", "SELECT x'44556677'"),
        ("SELECT 904.1747", "SELECT 904.1"),
    ],
};

/// Shorter strings are left alone: a few bytes are not worth the runs.
const LONG: usize = 9;

fn shorten_literals(script: &Script, edits: &mut Vec<Edit>) {
    for (text, literals) in equal_literals(script) {
        match literals[0].tokens()[0].kind {
            T::String if text.len() > LONG => {
                let value = lexer::unquote(text);
                // Not in the middle of a UTF-8 character.
                let is_boundary = |&index: &usize| value[index] & 0xc0 != 0x80;
                let middle = (1..=value.len() / 2)
                    .rfind(is_boundary)
                    .unwrap_or(value.len() / 2);
                for half in <[_; 2]>::from(value.split_at(middle)) {
                    let pieces: Vec<_> = half.split(|&byte| byte == b'\'').collect();
                    edits.push(respell(
                        &literals,
                        [b"'", &pieces.join(&b"''"[..])[..], b"'"].concat(),
                        LONG_SHOT,
                    ));
                }
            }
            T::Blob if text.len() > LONG => {
                let digits = &text[2..text.len() - 1];
                for half in <[_; 2]>::from(digits.split_at(digits.len() / 4 * 2)) {
                    edits.push(respell(&literals, [b"x'", half, b"'"].concat(), LONG_SHOT));
                }
            }
            T::Float => {
                let point = text.iter().position(|&byte| byte == b'.');
                if let Some(point) = point.filter(|point| point + 2 < text.len()) {
                    edits.push(respell(&literals, &text[..point + 2], 0.3));
                }
            }
            _ => {}
        }
    }
}

pub const USE_VALUES: Pass = Pass {
    name: "use-values",
    edits: use_values,
    examples: &[
        (
            "CREATE TABLE t AS SELECT 89 c; SELECT c IN t FROM t",
            "CREATE TABLE t AS SELECT 89 c; SELECT 89 IN t",
        ),
        ("SELECT 1.5 || 'a'", "SELECT '1.5a'"),
        ("SELECT f(41 + 8)", "SELECT f(49)"),
        ("SELECT CAST(5 AS REAL)", "SELECT 5.0"),
        ("SELECT -7 < -7", "SELECT 7 < 7"),
    ],
};

/// An expression gives way to the value that it has.
fn use_values(script: &Script, edits: &mut Vec<Edit>) {
    let by_value = |column: Node| {
        let is_free = column.is(Part::Column) && !names_a_column(column, column.parent()?);
        Some(replace_use(
            column,
            known_value(column.target().filter(|_| is_free)?)?.text(),
        ))
    };
    for from in script.all(Part::From) {
        let uses = from.only_item().into_iter().flat_map(Node::uses);
        let values: Option<Vec<_>> = uses.map(by_value).collect();
        if let Some(values) = values.filter(|values| !values.is_empty()) {
            edits.push(Edit::new(0.2).with(from.remove()).with_all(values));
        }
    }
    for node in script.root().subtree() {
        if node.is(Part::Column) && node.size() > 1 {
            edits.extend(by_value(node).map(|change| Edit::new(0.15).with(change)));
        } else if let Some(value) = fold(node) {
            edits.push(
                Edit::new(SAFE)
                    .with(node.replace(value))
                    .grouped_by(script.root()),
            );
        }
    }
    for literals in equal_literals(script).values() {
        let signs = literals
            .iter()
            .filter_map(|literal| literal.inside(Part::Operation(Level::Prefix)));
        let signs: Vec<_> = signs
            .filter_map(|negation| negation.child(Part::Modifier))
            .map(Node::remove)
            .collect();
        if signs.len() > 1 {
            edits.push(Edit::new(0.5).with_all(signs));
        }
    }
}

/// The value of a cast of one literal, or of one operator between two literals.
fn fold(node: Node) -> Option<Vec<u8>> {
    if node.size() > 7 || !is_constant(node) {
        return None;
    }
    let integer = |node: Node| std::str::from_utf8(node.text()).ok()?.parse::<i64>().ok();
    if node.is(Part::Cast) {
        let value = integer(node.value()?)?;
        return match &node.child(Part::Type)?.text().to_ascii_uppercase()[..] {
            b"REAL" | b"FLOAT" | b"DOUBLE" => Some(format!("{value}.0").into()),
            b"TEXT" => Some(format!("'{value}'").into()),
            _ => None,
        };
    }
    let (Part::Operation(_), [left, right]) = (node.part(), &node.items().collect::<Vec<_>>()[..])
    else {
        return None;
    };
    let operator = node.script().tokens()[left.span().end].kind;
    if operator == T::Concat {
        let text = |literal: Node<'_>| match (literal.tokens(), literal.text()) {
            (_, [b'\'', inside @ .., b'\'']) if literal.size() == 1 => Some(inside.to_vec()),
            ([_], digits) => number(digits).map(|_| digits.to_vec()),
            _ => None,
        };
        return Some([&b"'"[..], &text(*left)?, &text(*right)?, b"'"].concat());
    }
    let (left, right) = (integer(*left)?, integer(*right)?);
    let value = match operator {
        T::Plus => left.checked_add(right),
        T::Minus => left.checked_sub(right),
        T::Star => left.checked_mul(right),
        T::Slash => left.checked_div(right),
        T::Percent => left.checked_rem(right),
        _ => None,
    };
    Some(value?.to_string().into())
}
