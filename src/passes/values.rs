//! An expression gives way to the value that it has, or may have.

use super::Pass;
use super::literals::{equal_literals, number};

use super::support::{
    LONG_SHOT, SAFE, is_constant, known_value, needs_a_name, quoted, replace_use,
};
use crate::lexer::{self, TokenKind as T};
use crate::script::{Edit, Level, Node, Part, Script};

pub const USE_VALUES: Pass = Pass {
    name: "use-values",
    edits: use_values,
    examples: &[
        (
            "CREATE TABLE t AS SELECT 89 c; SELECT c IN t FROM t",
            "CREATE TABLE t AS SELECT 89 c; SELECT 89 IN t",
        ),
        ("SELECT 1.5 || 'a'", "SELECT '1.5a'"),
        ("SELECT 29 / 2.0", "SELECT 14.5"),
        ("SELECT substr('abcd', 2, 2)", "SELECT 'bc'"),
        ("SELECT f(41 + 8)", "SELECT f(49)"),
        ("SELECT CAST(5 AS REAL)", "SELECT 5.0"),
        ("SELECT -7 < -7", "SELECT 7 < 7"),
    ],
};

fn use_values(script: &Script, edits: &mut Vec<Edit>) {
    let by_value = |column: Node| {
        let is_free = column.is(Part::Column) && !needs_a_name(column);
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

pub const GUESS_VALUES: Pass = Pass {
    name: "guess-values",
    edits: guess_values,
    examples: &[
        ("SELECT f(g('k', 7)) + 1", "SELECT 7 + 1"),
        ("SELECT f(1) = 'done'", "SELECT 'done' = 'done'"),
        ("SELECT trim(1e-7)", "SELECT '1e-7'"),
    ],
};

/// The most literals that a call is guessed to equal.
const GUESSES: usize = 5;

/// A call of constants often returns one of them, or what it is compared with somewhere.
fn guess_values(script: &Script, edits: &mut Vec<Edit>) {
    let calls = script
        .all(Part::Call)
        .filter(|call| call.child(Part::Over).is_none());
    for call in calls.filter(|&call| call.size() < 40 && is_constant(call)) {
        let own = call
            .all(Part::Literal)
            .map(|literal| literal.text().to_vec());
        let as_text = call
            .all(Part::Literal)
            .take(1)
            .filter_map(text_of)
            .map(|text| quoted(&text));
        let others = script
            .all(Part::Literal)
            .map(|literal| literal.text().to_vec());
        let mut guesses: Vec<Vec<u8>> = Vec::new();
        for guess in own
            .chain(as_text)
            .chain(others.filter(|text| text.len() > 1))
        {
            if guesses.len() < GUESSES && !guesses.contains(&guess) {
                guesses.push(guess);
            }
        }
        let has_literals = call.all(Part::Literal).next().is_some();
        let guesses = guesses.iter().filter(|_| has_literals);
        edits.extend(guesses.map(|guess| Edit::new(LONG_SHOT).with(call.replace(guess))));
    }
}

/// The text that a string or a number stands for.
fn text_of(literal: Node) -> Option<Vec<u8>> {
    match literal.tokens() {
        [token] if token.kind == T::String => Some(lexer::unquote(literal.text()).into_owned()),
        _ => number(literal.text()).map(|_| literal.text().to_vec()),
    }
}

fn integer(literal: Node) -> Option<i64> {
    std::str::from_utf8(literal.text()).ok()?.parse().ok()
}

/// The value of one cast, call or operator on literals. The oracle checks it, so near is enough.
fn fold(node: Node) -> Option<Vec<u8>> {
    if node.size() > 8 {
        return None;
    }
    let operands: Vec<_> = node
        .child(Part::Arguments)
        .unwrap_or(node)
        .operands()
        .collect();
    match (node.part(), &operands[..]) {
        (Part::Cast, &[value]) => match &node.child(Part::Type)?.text().to_ascii_uppercase()[..] {
            b"REAL" | b"FLOAT" | b"DOUBLE" => Some(format!("{}.0", integer(value)?).into()),
            b"TEXT" => Some(quoted(&text_of(value)?)),
            _ => None,
        },
        (Part::Call, &[text]) if node.calls("upper") => {
            Some(quoted(&text_of(text)?.to_ascii_uppercase()))
        }
        (Part::Call, &[text]) if node.calls("lower") => {
            Some(quoted(&text_of(text)?.to_ascii_lowercase()))
        }
        (Part::Call, &[text, start, ref length @ ..]) if node.calls("substr substring") => {
            let skipped = usize::try_from(integer(start)?).ok()?.checked_sub(1)?;
            let length = length
                .first()
                .map_or(Some(usize::MAX), |&n| integer(n)?.try_into().ok())?;
            let kept: Vec<_> = text_of(text)?
                .into_iter()
                .skip(skipped)
                .take(length)
                .collect();
            Some(quoted(&kept))
        }
        (Part::Operation(_), &[left, right]) => {
            fold_operator(left, node.script().tokens()[left.span().end].kind, right)
        }
        _ => None,
    }
}

fn fold_operator(left: Node, operator: T, right: Node) -> Option<Vec<u8>> {
    if operator == T::Concat {
        return Some(quoted(&[text_of(left)?, text_of(right)?].concat()));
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
