//! Saying the same, or nearly, in fewer tokens.

use super::Pass;
use super::support::{LONG_SHOT, SAFE, constant_rows, name_results};
use crate::lexer::{Keyword as K, TokenKind};
use crate::outline::{Level, Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

pub const SHORTEN_PHRASES: Pass = Pass {
    name: "shorten-phrases",
    stage: super::Stage::Rewrites,
    list: shorten_phrases,
    examples: &[
        ("SELECT a is not null", "SELECT a NOTNULL"),
        (
            "INSERT OR REPLACE INTO t SELECT 1",
            "REPLACE INTO t SELECT 1",
        ),
        ("SELECT 1\nGO\nSELECT 2", "SELECT 1; SELECT 2"),
    ],
};

const COMPARISON: NodeKind = NodeKind::Operation(Level::Equality);

/// Where a phrase may stand, the phrase, and a shorter one.
const PHRASES: [(NodeKind, &str, &str); 11] = [
    (COMPARISON, "IS NOT NULL", "NOTNULL"),
    (COMPARISON, "NOT NULL", "NOTNULL"),
    (COMPARISON, "IS NULL", "ISNULL"),
    (COMPARISON, "IS NOT DISTINCT FROM", "IS"),
    (COMPARISON, "IS DISTINCT FROM", "IS NOT"),
    (COMPARISON, "IS NOT", "<>"),
    (NodeKind::Insert, "INSERT OR REPLACE", "REPLACE"),
    (NodeKind::ColumnDefinition, "INTEGER PRIMARY KEY", "UNIQUE"),
    (NodeKind::Term, "NULLS LAST", "DESC"),
    (NodeKind::Statement, "GO", ";"),
    (NodeKind::Statement, "/", ";"),
];

fn shorten_phrases(script: &Outline, edits: &mut Vec<Edit>) {
    for node in script.root().subtree() {
        for (_, phrase, shorter) in PHRASES.iter().filter(|(part, ..)| node.is(*part)) {
            let words = phrase.split(' ');
            // A phrase starts among the node's own words, not inside an operand or a query.
            let is_own = |&start: &usize| {
                let nested =
                    |child: &Node| !matches!(child.kind(), NodeKind::Modifier | NodeKind::Type);
                !node
                    .children()
                    .filter(nested)
                    .any(|child| child.span().contains(&start))
            };
            let spells = |&start: &usize| {
                let matches = |(index, word): (usize, &str)| {
                    index < node.span().end
                        && script.spelling(index).eq_ignore_ascii_case(word.as_bytes())
                };
                (start..).zip(words.clone()).all(matches)
            };
            for start in node.span().filter(spells).filter(is_own) {
                let span = start..start + words.clone().count();
                edits.push(Edit::new(0.7).with(Change::replace(span, shorter)));
            }
        }
    }
}

pub const SELECT_VALUES: Pass = Pass {
    name: "select-values",
    stage: super::Stage::Spellings,
    list: select_values,
    examples: &[
        ("INSERT INTO t VALUES (1, 2)", "INSERT INTO t SELECT 1, 2"),
        ("VALUES (1), (2)", "SELECT 1 UNION ALL SELECT 2"),
    ],
};

fn select_values(script: &Outline, edits: &mut Vec<Edit>) {
    for values in script.all(NodeKind::Values) {
        edits.push(
            Edit::new(SAFE)
                .with_all(name_results(values, &[]))
                .grouped_by(script.root()),
        );
    }
}

pub const SHORTEN_FORMS: Pass = Pass {
    name: "shorten-forms",
    stage: super::Stage::Rewrites,
    list: shorten_forms,
    examples: &[
        ("SELECT 1 UNION ALL SELECT 2", "VALUES (1), (2)"),
        ("SELECT 1 IN (SELECT a FROM t)", "SELECT 1 IN t"),
        ("SELECT a IN (1)", "SELECT a = 1"),
        ("SELECT EXISTS (SELECT a FROM t)", "SELECT 1 IN t"),
        ("SELECT a FROM t WHERE t MATCH 'x'", "SELECT a FROM t('x')"),
        ("SELECT a = 0", "SELECT NOT a"),
        ("SELECT a BETWEEN 1 AND 2", "SELECT a <= 2"),
        ("SELECT CASE WHEN a THEN b END", "SELECT a AND b"),
        ("SELECT sum(a)", "SELECT count()"),
        ("SELECT lag(a) OVER ()", "SELECT rank() OVER ()"),
        (
            "SELECT f() OVER (ROWS BETWEEN 1 PRECEDING AND CURRENT ROW)",
            "SELECT f() OVER (ROWS 1 PRECEDING)",
        ),
        ("PRAGMA table_info(t)", "PRAGMA table_info = t"),
        (
            "INSERT INTO t SELECT 1 ON CONFLICT DO NOTHING",
            "REPLACE INTO t SELECT 1",
        ),
    ],
};

const AGGREGATES: &str =
    "sum total avg min max count group_concat json_group_array json_group_object";

fn shorten_forms(script: &Outline, edits: &mut Vec<Edit>) {
    for node in script.root().subtree() {
        let mut add = |chance: f32, change: Change| edits.push(Edit::new(chance).with(change));
        let (start, end) = (node.span().start, node.span().end);
        match node.kind() {
            NodeKind::Query
                if node.items().nth(1).is_some()
                    && node.children().all(|c| !c.kind().is_clause()) =>
            {
                let row = |list: Node| sql!["(", list.text(), ")"];
                let rows: Vec<_> = node
                    .projections()
                    .filter(|l| l.is(NodeKind::Results))
                    .map(row)
                    .collect();
                if rows.len() == node.items().count() && constant_rows(node).is_some() {
                    add(0.02, node.replace(sql!["VALUES", rows.join(&b',')]));
                }
            }
            COMPARISON => shorten_comparison(node, &mut add),
            NodeKind::Subquery
                if node.parent().is_some_and(|parent| {
                    !matches!(parent.kind(), NodeKind::Source | NodeKind::Cte)
                }) =>
            {
                let exists = node.parent().filter(|parent| parent.starts_with(K::Exists));
                if let Some(table) = only_table(node) {
                    add(
                        LONG_SHOT,
                        exists.unwrap_or(node).replace(sql!["1 IN", table.text()]),
                    );
                }
            }
            NodeKind::Where => {
                // FTS5 takes the pattern as an argument of the table.
                let table = node.parent().and_then(|select| {
                    select
                        .child(NodeKind::From)?
                        .only_item()?
                        .child(NodeKind::Object)
                });
                let pattern = node
                    .value()
                    .and_then(|test| test.items().nth(1))
                    .filter(|&right| follows(right, K::Match));
                if let Some((table, pattern)) = table.zip(pattern) {
                    edits.push(Edit::new(0.4).with(node.remove()).with(table.append(sql![
                        "(",
                        pattern.text(),
                        ")"
                    ])));
                }
            }
            NodeKind::Case => {
                let mut values = node.operands().chain(node.items().flat_map(Node::operands));
                if let (Some(first), Some(second), Some(_)) =
                    (values.next(), values.next(), node.only_item())
                {
                    let operator = if node.value().is_some() { "=" } else { "AND" };
                    add(
                        0.1,
                        node.replace(sql![first.text(), operator, second.text()]),
                    );
                }
            }
            NodeKind::Call => {
                let Some(arguments) = node.child(NodeKind::Arguments).filter(|a| a.size() > 2)
                else {
                    continue;
                };
                let head = start..arguments.span().end;
                if node.calls(AGGREGATES) {
                    add(0.2, Change::replace(head, "count()"));
                } else if node.child(NodeKind::Over).is_some() {
                    add(0.1, Change::replace(head.clone(), "rank()"));
                    add(LONG_SHOT, Change::replace(head, "count()"));
                }
            }
            NodeKind::Frame
                if node
                    .tokens()
                    .get(1)
                    .is_some_and(|token| token.is(K::Between)) =>
            {
                let and = node.tokens().iter().position(|token| token.is(K::And));
                let bound = and.map(|and| script.slice(start + 2..start + and));
                bound
                    .into_iter()
                    .for_each(|bound| add(0.3, Change::replace(start + 1..end, bound)));
            }
            NodeKind::Pragma if script.tokens()[end - 1].kind == TokenKind::RightParen => {
                if let Some(value) = node
                    .children()
                    .next_back()
                    .filter(|v| v.span().end == end - 1)
                {
                    add(
                        0.8,
                        Change::replace(value.span().start - 1..end, sql!["=", value.text()]),
                    );
                }
            }
            NodeKind::Upsert => {
                if let Some(set) = node.child(NodeKind::Set) {
                    add(0.3, Change::replace(set.span().start - 1..end, "NOTHING"));
                }
                if let Some(insert) = node.parent().filter(|insert| insert.starts_with(K::Insert)) {
                    let verb = insert.span().start..insert.span().start + 1;
                    for shorter in ["REPLACE", "INSERT OR IGNORE"] {
                        edits.push(
                            Edit::new(0.1)
                                .with(Change::replace(verb.clone(), shorter))
                                .with(node.remove()),
                        );
                    }
                }
            }
            _ => {}
        }
    }
}

fn follows(operand: Node, keyword: K) -> bool {
    operand.script().tokens()[operand.span().start - 1].is(keyword)
}

/// The name of the one table that a subquery reads.
fn only_table(subquery: Node) -> Option<Node> {
    let from = subquery.query()?.only_item()?.child(NodeKind::From)?;
    from.only_item()?.child(NodeKind::Object)
}

fn shorten_comparison(comparison: Node, add: &mut impl FnMut(f32, Change)) {
    let operands: Vec<_> = comparison.items().collect();
    let after = |operand: Node| operand.span().end..comparison.span().end;

    match operands[..] {
        [left, low, high] if follows(low, K::Between) => {
            add(0.2, Change::replace(after(left), sql![">=", low.text()]));
            add(0.2, Change::replace(after(left), sql!["<=", high.text()]));
        }
        [left, right] if right.is(NodeKind::Literal) && after(left).len() == 2 => {
            add(
                LONG_SHOT,
                match (
                    comparison.script().tokens()[left.span().end].kind,
                    right.text(),
                ) {
                    (TokenKind::Equal, b"0") | (TokenKind::NotEqual, b"1") => {
                        comparison.replace(sql!["NOT", left.text()])
                    }
                    _ => Change::replace(after(left), "NOTNULL"),
                },
            );
        }
        [left, right] if follows(right, K::In) => {
            if let Some(only) = right.only_item() {
                let is_negated = comparison.child(NodeKind::Modifier).is_some();
                add(
                    0.4,
                    Change::replace(
                        after(left),
                        sql![if is_negated { "<>" } else { "=" }, only.text()],
                    ),
                );
            }
            if let Some(table) = only_table(right) {
                add(0.4, right.replace(table.text()));
            }
        }
        _ => {}
    }
}
