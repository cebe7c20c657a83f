//! An expression gives way to the value that it has, or may have.

use std::collections::BTreeMap;

use crate::outline::{Level, Node, NodeKind as N};
use crate::passes::support::prelude::*;
use crate::passes::support::*;

pub const USE_VALUES: Pass = Pass {
    name: "use-values",
    stage: Stage::Rewrites,
    finders: &[
        At(&[N::From], use_first_row),
        At(&[N::Column], |column, edits| {
            edits.add(Unlikely, held_value(column).filter(|_| column.size() > 1))
        }),
        Each(|node| node.is_value(), fold_constants),
        At(&[N::Script], drop_signs),
    ],
    examples: &[
        "CREATE TABLE t AS SELECT 89 c; SELECT c IN t FROM t => CREATE TABLE t AS SELECT 89 c; SELECT 89 IN t",
        "SELECT 1.5 || 'a' => SELECT '1.5a'",
        "SELECT 29 / 2.0 => SELECT 14.5",
        "SELECT substr('abcd', 2, 2) => SELECT 'bc'",
        "SELECT a || b || 1 || 'c' => SELECT a || b || '1c'",
        "SELECT printf('%s-%d', 'a', 1) => SELECT 'a-1'",
        "SELECT replace('a-b', '-', '') => SELECT 'ab'",
        r#"SELECT json_extract('{"a": [7]}', '$.a[0]') => SELECT 7"#,
        r#"SELECT json_object('a', 'b', 'c', 1) => SELECT '{"a":"b","c":1}'"#,
        "SELECT '[4, 5]' ->> '$[1]' => SELECT 5",
        "SELECT upper(trim(' a')) => SELECT 'A'",
        "SELECT f(41 + 8) => SELECT f(49)",
        "SELECT CAST(5 AS REAL) => SELECT 5.0",
        "SELECT -7 < -7 => SELECT 7 < 7",
        "SELECT 1 / 0, a - 1 + 2, f(1) =/>",
    ],
};

fn held_value(column: Node) -> Option<Change> {
    let definition = column
        .target()
        .filter(|_| column.is(N::Column) && !column.needs_a_name())?;
    Some(inline_use(column, definition.known_value()?.text()))
}

fn use_first_row(from: Node, edits: &mut Edits) -> Option<()> {
    let source = from.only_item().filter(|source| source.is_used())?;
    let values: Vec<_> = source.uses().map(held_value).collect::<Option<_>>()?;
    edits.add(Doubtful, all![from.remove(), values])
}

/// Folds a call or a cast, or the first two operands of an operation; of a concatenation, each two.
fn fold_constants(node: Node, edits: &mut Edits) -> Option<()> {
    let N::Operation(level) = node.kind() else {
        return edits.add_together(Safe, node.replace(fold(node)?));
    };
    let pairs = if level == Level::Concat {
        node.count() / 2
    } else {
        1
    };
    (0..pairs).try_for_each(|pair| {
        let (left, right) = (node.item(2 * pair)?, node.item(2 * pair + 1)?);
        let span = left.span().start..right.span().end;
        edits.add_together(
            Safe,
            fold_operator(left, right).map(|value| Change::replace(span, value)),
        )
    })
}

/// Equal negative numbers lose their signs together.
fn drop_signs(root: Node, edits: &mut Edits) -> Option<()> {
    let mut signs: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for negation in root
        .all(N::Operation(Level::Prefix))
        .filter(|node| node.size() == 2)
    {
        signs
            .entry(negation.word())
            .or_default()
            .extend(negation.child(N::Modifier).map(Node::remove));
    }
    signs
        .into_values()
        .filter(|signs| signs.len() > 1)
        .try_for_each(|signs| edits.add(Even, signs))
}

pub const GUESS_VALUES: Pass = Pass {
    name: "guess-values",
    stage: Stage::Rewrites,
    finders: &[At(&[N::Call], guess_values)],
    examples: &[
        "SELECT f(g('k', 7)) + 1 => SELECT 7 + 1",
        "SELECT f(1) = 'done' => SELECT 'done' = 'done'",
        "SELECT trim(1e-7) => SELECT '1e-7'",
        "SELECT f(a, 1) FROM t =/>",
    ],
};

/// The most literals that a call is guessed to equal.
const GUESSES: usize = 5;

/// A call of constants often returns one of them, or what it is compared with somewhere.
fn guess_values(call: Node, edits: &mut Edits) -> Option<()> {
    (call.child(N::Over).is_none() && call.size() < 40 && call.is_constant()).then_some(())?;
    let as_text = call
        .all(N::Literal)
        .next()
        .and_then(text_of)
        .map(|text| quoted(&text));
    let is_telling = |literal: &Node| as_text.is_some() && literal.text().len() > 1;
    let others = call.script().all(N::Literal).filter(is_telling);
    let mut guesses = Vec::new();
    for guess in all![
        call.all(N::Literal).map(Node::text),
        as_text.as_deref(),
        others.map(Node::text)
    ] {
        guesses.extend((guesses.len() < GUESSES && !guesses.contains(&guess)).then_some(guess));
    }
    // 0 and 1 are tried elsewhere, and both are special in arithmetic.
    all![guesses, [&b"2"[..]]].try_for_each(|guess| edits.add(LongShot, call.replace(guess)))
}

pub const VARY_ROWS: Pass = Pass {
    name: "vary-rows",
    stage: Stage::Rewrites,
    finders: &[At(&[N::Query], vary_rows)],
    examples: &[
        "SELECT 2 UNION ALL SELECT 2 => SELECT 2 UNION SELECT 3",
        "SELECT 2 UNION ALL SELECT 3 =/>",
    ],
};

/// Rows that differ need no `ALL`.
fn vary_rows(query: Node, edits: &mut Edits) -> Option<()> {
    query.child(N::Modifier)?;
    let firsts = query
        .projections()
        .map(|row| row.value_at(0).filter(|value| value.is(N::Literal)));
    let firsts: Vec<_> = firsts.collect::<Option<_>>()?;
    let is_among = |text: &[u8], values: &[Node]| values.iter().any(|value| value.text() == text);
    let unused = (3_u32..)
        .map(|n| n.to_string())
        .filter(|n| !is_among(n.as_bytes(), &firsts));
    let mut repeats = (0..firsts.len())
        .filter(|&row| is_among(firsts[row].text(), &firsts[..row]))
        .peekable();
    repeats.peek()?;
    let alls = query
        .children()
        .filter(|word| word.is(N::Modifier))
        .map(Node::remove);
    edits.add(
        LongShot,
        all![
            repeats
                .zip(unused)
                .map(|(row, other)| firsts[row].replace(other)),
            alls
        ],
    )
}
