//! An expression gives way to the value that it has, or may have.

use super::Pass;
use super::literals::equal_literals;
use super::support::{
    LONG_SHOT, SAFE, fold, fold_operator, is_constant, known_value, needs_a_name, quoted,
    replace_use, text_of,
};

use crate::outline::{Level, Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

pub const USE_VALUES: Pass = Pass {
    name: "use-values",
    stage: super::Stage::Rewrites,
    list: use_values,
    examples: &[
        (
            "CREATE TABLE t AS SELECT 89 c; SELECT c IN t FROM t",
            "CREATE TABLE t AS SELECT 89 c; SELECT 89 IN t",
        ),
        ("SELECT 1.5 || 'a'", "SELECT '1.5a'"),
        ("SELECT 29 / 2.0", "SELECT 14.5"),
        ("SELECT substr('abcd', 2, 2)", "SELECT 'bc'"),
        ("SELECT a || b || 1 || 'c'", "SELECT a || b || '1c'"),
        ("SELECT printf('%s-%d', 'a', 1)", "SELECT 'a-1'"),
        ("SELECT replace('a-b', '-', '')", "SELECT 'ab'"),
        (r#"SELECT json_extract('{"a": [7]}', '$.a[0]')"#, "SELECT 7"),
        (
            "SELECT json_object('a', 'b', 'c', 1)",
            r#"SELECT '{"a":"b","c":1}'"#,
        ),
        ("SELECT '[4, 5]' ->> '$[1]'", "SELECT 5"),
        ("SELECT upper(trim(' a'))", "SELECT 'A'"),
        ("SELECT f(41 + 8)", "SELECT f(49)"),
        ("SELECT CAST(5 AS REAL)", "SELECT 5.0"),
        ("SELECT -7 < -7", "SELECT 7 < 7"),
    ],
};

fn use_values(script: &Outline, edits: &mut Vec<Edit>) {
    let by_value = |column: Node| {
        let is_free = column.is(NodeKind::Column) && !needs_a_name(column);
        Some(replace_use(
            column,
            known_value(column.target().filter(|_| is_free)?)?.text(),
        ))
    };
    for from in script.all(NodeKind::From) {
        let uses = from.only_item().into_iter().flat_map(Node::uses);
        let values: Option<Vec<_>> = uses.map(by_value).collect();
        if let Some(values) = values.filter(|values| !values.is_empty()) {
            edits.push(Edit::new(0.2).with(from.remove()).with_all(values));
        }
    }
    for node in script.root().subtree() {
        if node.is(NodeKind::Column) && node.size() > 1 {
            edits.extend(by_value(node).map(|change| Edit::new(0.15).with(change)));
        } else {
            let folds = fold(node)
                .map(|value| node.replace(value))
                .into_iter()
                .chain(fold_pairs(node));
            edits
                .extend(folds.map(|change| Edit::new(SAFE).with(change).grouped_by(script.root())));
        }
    }
    for literals in equal_literals(script).values() {
        let signs = literals
            .iter()
            .filter_map(|literal| literal.inside(NodeKind::Operation(Level::Prefix)));
        let signs: Vec<_> = signs
            .filter_map(|negation| negation.child(NodeKind::Modifier))
            .map(Node::remove)
            .collect();
        if signs.len() > 1 {
            edits.push(Edit::new(0.5).with_all(signs));
        }
    }
}

/// Folds the first two operands of an operation; of a concatenation, each two.
fn fold_pairs(node: Node) -> Vec<Change> {
    let NodeKind::Operation(level) = node.kind() else {
        return Vec::new();
    };
    let operands: Vec<_> = node.items().collect();
    let pairs = operands.chunks_exact(2).take(if level == Level::Concat {
        usize::MAX
    } else {
        1
    });
    let fold = |pair: &[Node]| {
        Some(Change::replace(
            pair[0].span().start..pair[1].span().end,
            fold_operator(pair[0], pair[1])?,
        ))
    };
    pairs.filter_map(fold).collect()
}

pub const GUESS_VALUES: Pass = Pass {
    name: "guess-values",
    stage: super::Stage::Rewrites,
    list: guess_values,
    examples: &[
        ("SELECT f(g('k', 7)) + 1", "SELECT 7 + 1"),
        ("SELECT f(1) = 'done'", "SELECT 'done' = 'done'"),
        ("SELECT trim(1e-7)", "SELECT '1e-7'"),
    ],
};

/// The most literals that a call is guessed to equal.
const GUESSES: usize = 5;

/// A call of constants often returns one of them, or what it is compared with somewhere.
fn guess_values(script: &Outline, edits: &mut Vec<Edit>) {
    let calls = script
        .all(NodeKind::Call)
        .filter(|call| call.child(NodeKind::Over).is_none());
    for call in calls.filter(|&call| call.size() < 40 && is_constant(call)) {
        let own = call
            .all(NodeKind::Literal)
            .map(|literal| literal.text().to_vec());
        let as_text = call
            .all(NodeKind::Literal)
            .take(1)
            .filter_map(text_of)
            .map(|text| quoted(&text));
        let others = script
            .all(NodeKind::Literal)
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
        let has_literals = call.all(NodeKind::Literal).next().is_some();

        // 0 and 1 are tried elsewhere, and both are special in arithmetic.
        let guesses = guesses
            .iter()
            .map(Vec::as_slice)
            .chain([&b"2"[..]])
            .filter(|_| has_literals);
        edits.extend(guesses.map(|guess| Edit::new(LONG_SHOT).with(call.replace(guess))));
    }
}
