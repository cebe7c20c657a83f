//! Literal simplification. A value may be a user's private data, so each ends short and neutral
//! unless the bug needs it. Related literals change together, since a bug often needs the relation.

use std::collections::BTreeMap;

use bstr::ByteSlice;

use super::support::prelude::*;
use super::support::{number, quoted};
use crate::lexer;

pub const FAMILY: Family = Family {
    name: "literals",
    passes: &[SIMPLIFY_LITERALS, SIMPLIFY_WORDS, SHORTEN_LITERALS],
};

/// The tokens of each distinct literal.
type Literals<'a> = BTreeMap<&'a [u8], Vec<usize>>;

fn literals(script: &Script) -> Literals<'_> {
    let mut literals = Literals::new();
    for (index, token) in script.tokens().iter().enumerate() {
        if token.is_literal() || token.kind == T::Illegal {
            literals
                .entry(script.spelling(index))
                .or_default()
                .push(index);
        }
    }
    literals
}

fn respell(tokens: &[usize], text: impl AsRef<[u8]>) -> impl Iterator<Item = Change> {
    tokens
        .iter()
        .map(move |&index| Change::replace(index..index + 1, &text))
}

const SIMPLIFY_LITERALS: Pass = Pass {
    name: "simplify-literals",
    stage: Stage::Spellings,
    finders: &[Tokens(simplify_literals)],
    examples: &[
        "SELECT 620, 85, 620 => SELECT 2, 85, 2",
        "SELECT 620, 85, 620 =/> SELECT 2, 85, 620",
        "SELECT 'pear', 'apple' => SELECT 'b', 'apple'",
        "SELECT 3, 4.25 => SELECT 1, 1.5",
        "SELECT 7301 => SELECT 1000",
        "SELECT 0x10 => SELECT 16",
        "SELECT .5 => SELECT 0.5",
        "SELECT x'4142' => SELECT 'AB'",
        "SELECT ?1 => SELECT NULL",
    ],
};

/// Long numbers become 1, 2, 3 and long strings 'a', 'b', 'c', in their old order.
fn simplify_literals(script: &Script, edits: &mut Edits) -> Option<()> {
    let literals = literals(script);
    let mut numbers: Vec<f64> = literals.keys().filter_map(|text| number(text)).collect();
    numbers.sort_by(f64::total_cmp);
    let first = usize::from(numbers.first() != Some(&0.0));
    edits.add(LongShot, renumber(&literals, &numbers, first))?;
    if numbers.len() > 1 {
        // From 0, a value can serve as a truth value. Equal values let rows and columns merge.
        edits.add(LongShot, renumber(&literals, &numbers, 0))?;
        edits.add(LongShot, all_ones(script))?;
    }
    let mut letters = (b'a'..=b'z').cycle();
    for (&text, tokens) in &literals {
        if tokens.len() > 1 && text.len() > 9 {
            tokens
                .chunks(1)
                .try_for_each(|one| edits.add(LongShot, respell(one, "1")))?;
        }
        let (tier, simpler, fallback): (_, Vec<u8>, &[u8]) =
            match (script.tokens()[tokens[0]].kind, text) {
                (T::Integer, [b'0', b'x' | b'X', digits @ ..]) => {
                    // From 2^63 up it is negative, and the sign would be a token.
                    let value = u64::from_str_radix(&digits.to_str_lossy(), 16).unwrap_or(1) as i64;
                    (Likely, value.unsigned_abs().to_string().into(), b"1")
                }
                (T::Float, [b'.', ..]) => (Safe, [b"0", text].concat(), b""),
                (T::Integer | T::Float, [_, _, ..]) => {
                    let below = numbers.partition_point(|&other| Some(other) < number(text));
                    // A large number may have to be only large.
                    let round = format!("1{}", "0".repeat(text.len() - 1));
                    if text.iter().all(u8::is_ascii_digit) && text.len() > 2 {
                        edits.add(LongShot, respell(tokens, round))?;
                    }
                    (Likely, (first + below).to_string().into(), b"1")
                }
                (T::String, [b'\'', _, _, _, ..]) => (Likely, quoted(&[letters.next()?]), b"0"),
                (T::String, [b'\'', ..]) => (Even, b"1".into(), b"0"),
                (T::Blob, [_, _, digits @ .., _]) => {
                    let byte = |pair: &[u8]| u8::from_str_radix(pair.to_str().ok()?, 16).ok();
                    let bytes = digits
                        .chunks(2)
                        .filter_map(byte)
                        .filter(u8::is_ascii_graphic);
                    (Even, quoted(&bytes.collect::<Vec<_>>()), b"1")
                }
                (T::Variable, [_, _, ..]) => (Safe, b"NULL".into(), b""),
                // Unlike other equal literals, NULLs are seldom there to match each other.
                (T::Keyword(K::Null), _) => {
                    let is_value =
                        |&&null: &&usize| null == 0 || !script.spells(null - 1, "not is");
                    for &null in tokens.iter().filter(is_value) {
                        edits.add_together(Even, respell(&[null], "1"))?;
                    }
                    continue;
                }
                _ => continue,
            };
        edits.add_together(tier, respell(tokens, simpler))?;
        edits.add(
            LongShot,
            respell(tokens, fallback).filter(|_| !fallback.is_empty()),
        )?;
    }
    Some(())
}

/// The changes that make every number 1, or 1.5 if it has a fraction.
pub(super) fn all_ones(script: &Script) -> Vec<Change> {
    renumber(&literals(script), &[], 1)
}

/// Renumbers all numbers at once, keeping their order among `sorted` and whether each has a fraction.
fn renumber(literals: &Literals, sorted: &[f64], first: usize) -> Vec<Change> {
    let mut wholes: Vec<_> = sorted.iter().map(|number| number.floor()).collect();
    wholes.dedup();
    let mut changes = Vec::new();
    for (text, tokens) in literals {
        let Some(own) = number(text) else { continue };
        let rank = first + wholes.partition_point(|&whole| whole < own.floor());
        let fraction = match text.iter().all(u8::is_ascii_digit) {
            true => "",
            false if own.fract() > 0.0 => ".5",
            false => ".0",
        };
        changes.extend(respell(tokens, format!("{rank}{fraction}")));
    }
    changes
}

const SIMPLIFY_WORDS: Pass = Pass {
    name: "simplify-words",
    stage: Stage::Spellings,
    finders: &[Tokens(simplify_words)],
    examples: &[
        "SELECT 'Spring', 'SPRING' => SELECT 'a', 'A'",
        "SELECT 'Meadow' LIKE '%ead%' => SELECT 'Maow' LIKE '%a%'",
        "SELECT '7131 k', 7131 => SELECT '1 k', 1",
        "SELECT 'Laser' = 'laser' => SELECT 'Aaaaa' = 'aaaaa'",
        "SELECT 'a%', 12 =/>",
    ],
};

/// Each word is looked for in each literal, so this waits until there are few.
const MOST_WORDS: usize = 64;

/// A word or number within strings gives way to a neutral one, wherever and in whatever case it is.
fn simplify_words(script: &Script, edits: &mut Edits) -> Option<()> {
    let mut literals = literals(script);
    literals.retain(|text, _| text.starts_with(b"'") || text.iter().all(u8::is_ascii_digit));
    let class = |byte: &u8| {
        (
            byte.is_ascii_digit(),
            byte.is_ascii_alphabetic() || !byte.is_ascii(),
        )
    };
    let strings = literals.keys().filter(|text| text.starts_with(b"'"));
    let words = strings.flat_map(|text| text.chunk_by(|a, b| class(a) == class(b)));
    let words = words.filter(|word| word.len() > 1 && class(&word[0]) != (false, false));
    let mut words: Vec<_> = words
        .take(MOST_WORDS)
        .map(<[u8]>::to_ascii_lowercase)
        .collect();
    words.sort();
    words.dedup();
    let (mut letters, mut digits) = ((b'a'..=b'z').cycle(), (b'1'..=b'9').cycle());
    for word in &words {
        let neutral = if word[0].is_ascii_digit() {
            digits.next()?
        } else {
            letters.next()?
        };
        // The bug may need its length, or some of it.
        let lengths = [
            (Even, 1),
            (LongShot, word.len().div_ceil(2)),
            (LongShot, word.len()),
        ];
        // It is the end that tells `SPRING` from `Spring`, and the start that tells `spring` from it.
        let is_shouted = literals
            .keys()
            .any(|text| text.contains_str(word.to_ascii_uppercase()));
        for (tier, length) in lengths {
            let start = if is_shouted { word.len() - length } else { 0 };
            let rewritten = literals.iter().filter_map(|(text, tokens)| {
                let simpler = replace_word(text, word, neutral, start..start + length);
                (simpler != *text).then(|| respell(tokens, simpler))
            });
            edits.add_to((tier == Even).then_some(0), tier, rewritten.flatten())?;
        }
    }
    Some(())
}

/// `text` with `neutral` for each `word`, once for each of the letters `kept` and in its case.
fn replace_word(text: &[u8], word: &[u8], neutral: u8, kept: Span) -> Vec<u8> {
    let cased = |old: &u8| {
        if old.is_ascii_uppercase() {
            neutral.to_ascii_uppercase()
        } else {
            neutral
        }
    };
    let (mut simpler, mut at) = (Vec::new(), 0);
    for start in text.to_ascii_lowercase().find_iter(word) {
        simpler.extend(&text[at..start]);
        simpler.extend(text[start..][kept.clone()].iter().map(cased));
        at = start + word.len();
    }
    [&simpler, &text[at..]].concat()
}

const SHORTEN_LITERALS: Pass = Pass {
    name: "shorten-literals",
    stage: Stage::Spellings,
    finders: &[Tokens(shorten_literals)],
    examples: &[
        "SELECT 'it''s quite long' => SELECT 'it''s qui'",
        "SELECT x'0011223344556677' => SELECT x'44556677'",
        "SELECT '$.a' => SELECT '$'",
        "SELECT 904.1747 => SELECT 904.1",
        "SELECT 'never closed => SELECT 'closed",
        "SELECT 'é', 1.5 =/>",
    ],
};

/// The halves of a text, cut between characters.
fn halves(text: &[u8]) -> Vec<&[u8]> {
    let near = |index: usize| {
        (1..=index).rfind(|&at| text.get(at).is_some_and(|byte| byte & 0xc0 != 0x80))
    };
    let Some(middle) = near(text.len().div_ceil(2)).filter(|_| text.len() > 2) else {
        return Vec::new();
    };
    // What matters may lie across the middle.
    let centre = near(text.len() / 4)
        .zip(near(text.len() / 4 * 3))
        .filter(|_| text.len() > 36);
    // Of a short path or pattern, the first sign alone may do: `$`, `%`.
    let sign = (text.len() < 9 && text[0].is_ascii_punctuation()).then(|| &text[..1]);
    let halves = [&text[..middle], &text[middle..]].into_iter().chain(sign);
    halves
        .chain(centre.map(|(start, end)| &text[start..end]))
        .collect()
}

fn shorten_literals(script: &Script, edits: &mut Edits) -> Option<()> {
    for (text, tokens) in literals(script) {
        let (tier, shorter): (_, Vec<_>) = match (script.tokens()[tokens[0]].kind, text) {
            (T::String, [b'\'', ..]) => (
                LongShot,
                halves(&lexer::unquote(text))
                    .into_iter()
                    .map(quoted)
                    .collect(),
            ),
            // An unterminated quote runs to the end.
            (T::Illegal, [quote, rest @ ..]) => (
                LongShot,
                halves(rest)
                    .iter()
                    .map(|half| [&[*quote], *half].concat())
                    .collect(),
            ),
            (T::Blob, [_, _, digits @ .., _]) if digits.len() > 2 => {
                let halves = <[_; 2]>::from(digits.split_at(digits.len() / 4 * 2));
                (
                    LongShot,
                    halves.map(|half| [b"x'", half, b"'"].concat()).into(),
                )
            }
            (T::Float, _) => {
                let end = text
                    .find_byte(b'.')
                    .map(|point| point + 2)
                    .filter(|&end| end < text.len());
                (
                    Doubtful,
                    end.map(|end| text[..end].to_vec()).into_iter().collect(),
                )
            }
            _ => continue,
        };
        shorter
            .iter()
            .try_for_each(|text| edits.add(tier, respell(&tokens, text)))?;
    }
    Some(())
}
