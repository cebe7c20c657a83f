//! Simpler constants.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Pass;

use super::support::{LONG_SHOT, SAFE, number, quoted};
use crate::lexer::{self, Keyword, TokenKind as T};
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

/// Equal literals change together, because a bug often needs them to stay equal.
pub fn equal_literals(script: &Outline) -> BTreeMap<&[u8], Vec<Node<'_>>> {
    let mut sets: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for literal in script
        .all(NodeKind::Literal)
        .filter(|literal| literal.size() == 1)
    {
        sets.entry(literal.text()).or_default().push(literal);
    }
    sets
}

fn respell(literals: &[Node], text: impl AsRef<[u8]>, chance: f32) -> Edit {
    Edit::new(chance).with_all(literals.iter().map(|literal| literal.replace(&text)))
}

pub const SIMPLIFY_LITERALS: Pass = Pass {
    name: "simplify-literals",
    stage: super::Stage::Spellings,
    list: simplify_literals,
    examples: &[
        ("SELECT 620, 85, 620", "SELECT 2, 85, 2"),
        ("SELECT 'pear', 'apple'", "SELECT 'b', 'apple'"),
        ("SELECT 3, 4.25", "SELECT 1, 1.5"),
        ("SELECT 0x10", "SELECT 16"),
        ("SELECT .5", "SELECT 0.5"),
        ("SELECT x'4142'", "SELECT 'AB'"),
        ("SELECT ?1", "SELECT NULL"),
    ],
};

/// Long numbers become 1, 2, 3 and long strings 'a', 'b', 'c', in their old order.
fn simplify_literals(script: &Outline, edits: &mut Vec<Edit>) {
    let sets = equal_literals(script);
    let mut numbers: Vec<f64> = sets.keys().filter_map(|text| number(text)).collect();
    numbers.sort_by(f64::total_cmp);
    // From 0, a value can serve as a truth value.
    edits.extend((numbers.len() > 1).then(|| renumber(&sets, &numbers, 0)));
    edits.push(renumber(
        &sets,
        &numbers,
        usize::from(numbers.first() != Some(&0.0)),
    ));
    // Equal values let rows and columns merge.
    edits.extend((numbers.len() > 1).then(|| all_ones(script)));
    let mut letters = (b'a'..=b'z').cycle();
    for (text, literals) in &sets {
        if literals.len() > 1 && text.len() > LONG {
            edits.extend(literals.chunks(1).map(|one| respell(one, "1", LONG_SHOT)));
        }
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
                let letter = |pair| byte(pair).filter(u8::is_ascii_graphic);
                let letters: Vec<_> = digits.chunks(2).filter_map(letter).collect();
                add(&quoted(&letters), 0.4);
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

/// Makes every number 1, or 1.5 if it has a fraction.
pub fn all_ones(script: &Outline) -> Edit {
    renumber(&equal_literals(script), &[], 1)
}

/// Renumbers all numbers at once, keeping their order among `sorted` and whether each has a fraction.
fn renumber(sets: &BTreeMap<&[u8], Vec<Node>>, sorted: &[f64], first: usize) -> Edit {
    let mut wholes: Vec<_> = sorted.iter().map(|number| number.floor()).collect();
    wholes.dedup();
    let mut edit = Edit::new(LONG_SHOT);
    for (text, literals) in sets {
        let Some(own) = number(text) else { continue };
        let rank = first + wholes.partition_point(|&whole| whole < own.floor());
        let fraction = match literals[0].tokens()[0].kind {
            T::Float if own.fract() > 0.0 => ".5",
            T::Float => ".0",
            _ => "",
        };
        edit = edit.with_all(
            literals
                .iter()
                .map(|literal| literal.replace(format!("{rank}{fraction}"))),
        );
    }
    edit
}

pub const VARY_ROWS: Pass = Pass {
    name: "vary-rows",
    stage: super::Stage::Rewrites,
    list: vary_rows,
    examples: &[("SELECT 2 UNION ALL SELECT 2", "SELECT 2 UNION SELECT 3")],
};

/// Rows that differ need no `ALL`.
fn vary_rows(script: &Outline, edits: &mut Vec<Edit>) {
    for query in script.all(NodeKind::Query) {
        let alls = query.children().filter(|word| word.is(NodeKind::Modifier));
        let firsts = query
            .projections()
            .map(|row| row.value_at(0).filter(|value| value.is(NodeKind::Literal)));
        let Some(firsts) = firsts
            .collect::<Option<Vec<_>>>()
            .filter(|_| alls.clone().next().is_some())
        else {
            continue;
        };
        let mut unused = (3..)
            .map(|n: u32| n.to_string())
            .filter(|n| firsts.iter().all(|own| own.text() != n.as_bytes()));
        let mut seen = FxHashSet::default();
        let repeats = firsts.iter().filter(|value| !seen.insert(value.text()));
        let edit = Edit::new(LONG_SHOT).with_all(
            repeats
                .zip(&mut unused)
                .map(|(value, other)| value.replace(other)),
        );
        if !edit.changes.is_empty() {
            edits.push(edit.with_all(alls.map(Node::remove)));
        }
    }
}

pub const SHORTEN_LITERALS: Pass = Pass {
    name: "shorten-literals",
    stage: super::Stage::Spellings,
    list: shorten_literals,
    examples: &[
        ("SELECT 'it''s quite long'", "SELECT 'it''s qu'"),
        ("SELECT x'0011223344556677'", "SELECT x'44556677'"),
        ("SELECT 904.1747", "SELECT 904.1"),
        ("SELECT 'never closed", "SELECT 'closed"),
    ],
};

/// Shorter strings are left alone: a few bytes are not worth the runs.
const LONG: usize = 9;

/// The halves of a text.
fn parts(text: &[u8]) -> Vec<&[u8]> {
    // Not in the middle of a UTF-8 character.
    let is_boundary = |&index: &usize| text[index] & 0xc0 != 0x80;
    let near = |index: usize| (1..=index).rfind(is_boundary).unwrap_or(index);
    let (middle, quarter) = (near(text.len() / 2), text.len() / 4);
    let mut parts = vec![&text[..middle], &text[middle..]];
    // What matters may lie across the middle.
    parts.extend((quarter > LONG).then(|| &text[near(quarter)..near(3 * quarter)]));
    parts
}

fn shorten_literals(script: &Outline, edits: &mut Vec<Edit>) {
    // An unterminated quote runs to the end.
    let last = script.tokens().len().saturating_sub(1);
    if script
        .tokens()
        .last()
        .is_some_and(|token| token.kind == T::Illegal)
        && let (quote, rest) = script.spelling(last).split_at(1)
        && rest.len() > LONG
    {
        let halve = |half| Change::replace(last..last + 1, [quote, half].concat());
        edits.extend(
            parts(rest)
                .into_iter()
                .map(|half| Edit::new(LONG_SHOT).with(halve(half))),
        );
    }
    for (text, literals) in equal_literals(script) {
        match literals[0].tokens()[0].kind {
            T::String if text.len() > LONG => {
                let value = lexer::unquote(text);
                edits.extend(
                    parts(&value)
                        .iter()
                        .map(|part| respell(&literals, quoted(part), LONG_SHOT)),
                );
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
