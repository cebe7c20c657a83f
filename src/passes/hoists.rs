//! Letting something take the place of what is around it.

use super::Pass;
use super::support::{LONG_SHOT, free_columns, known_value, needs_parens, replace_use, values};
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

/// Longer queries are hoisted as they are: seeking their free columns would take quadratic time.
const MAX_MENDED: usize = 1000;

/// A depth of nesting that only generated SQL reaches.
const DEEP: usize = 24;

pub const HOIST_OPERANDS: Pass = Pass {
    name: "hoist-operands",
    stage: super::Stage::Structure,
    list: hoist_operands,
    examples: &[
        ("SELECT a + b * c", "SELECT b * c"),
        ("SELECT 2 * abs(a + b)", "SELECT 2 * (a + b)"),
        ("SELECT CAST(a AS INT)", "SELECT a"),
        ("SELECT f(a, min(b))", "SELECT a, min(b)"),
        ("SELECT CASE WHEN a THEN b END", "SELECT b"),
        ("SELECT a NOT BETWEEN b AND c", "SELECT c"),
        ("SELECT 1 + (SELECT 2)", "SELECT 1 + 2"),
    ],
};

/// The nearest expressions inside `node`: operands, arguments, branches, a subquery's results.
fn inner_values(node: Node) -> Vec<Node> {
    let mut values = Vec::new();
    let mut pending: Vec<_> = node.children().rev().collect();
    while let Some(child) = pending.pop() {
        if child.kind().is_expression() {
            values.push(child);
        } else if !child.is(NodeKind::From) && !child.is(NodeKind::With) {
            pending.extend(child.children().rev());
        }
    }
    values
}

fn hoist(inner: Node, place: Node, chance: f32) -> Edit {
    let (outer, kept) = (place.span(), inner.span());
    if needs_parens(inner, place) {
        let open = Change::replace(outer.start..kept.start, "(");
        Edit::new(chance)
            .with(open)
            .with(Change::replace(kept.end..outer.end, ")"))
    } else {
        Edit::new(chance).with_all(place.keep_only(kept))
    }
}

/// A bug is likelier to be in a larger part.
fn chance_by_share(inner: Node, outer: Node) -> f32 {
    0.1 + 0.6 * inner.size() as f32 / outer.size() as f32
}

fn hoist_operands(script: &Outline, edits: &mut Vec<Edit>) {
    for (node, parent) in values(script).filter(|(node, _)| node.size() > 1) {
        let is_outermost = !parent.kind().is_expression()
            && !matches!(
                parent.kind(),
                NodeKind::Arguments | NodeKind::When | NodeKind::Else
            );
        if is_outermost {
            hoist_deep(node, edits);
        }
        if node.is(NodeKind::Parens) && node.only_item().is_some() {
            continue;
        }
        let inner = inner_values(node);
        // Among results, the operands can stand side by side.
        if parent.is(NodeKind::Result) && node.is(NodeKind::Call) && (2..=3).contains(&inner.len())
        {
            let texts: Vec<_> = inner.iter().map(|value| value.text()).collect();
            edits.push(Edit::new(LONG_SHOT).with(node.replace(texts.join(&b','))));
        }
        // Long lists are bisected instead.
        let is_long = inner.len() > 4;
        for inner in inner {
            let chance = chance_by_share(inner, node);
            let chance = if is_long && chance < 0.3 {
                LONG_SHOT
            } else {
                chance
            };
            edits.push(hoist(inner, node, chance));
        }
    }
}

/// Follows the largest operands down, to halve a deep nest in one step.
fn hoist_deep(outermost: Node, edits: &mut Vec<Edit>) {
    let (mut node, mut limit) = (outermost, outermost.size() / 2);
    let mut depth = 0;
    // From every level of a deep nest, going all the way down would take quadratic time.
    let is_deep = outermost.ancestry().nth(DEEP).is_some();
    while let Some(largest) = inner_values(node)
        .into_iter()
        .max_by_key(|inner| inner.size())
    {
        (node, depth) = (largest, depth + 1);
        if node.size() < 8 || is_deep && depth > DEEP {
            return;
        }
        if node.size() <= limit && depth > 2 {
            edits.push(hoist(node, outermost, chance_by_share(node, outermost)));
            limit = node.size() / 2;
        }
    }
}

pub const HOIST_QUERIES: Pass = Pass {
    name: "hoist-queries",
    stage: super::Stage::Structure,
    list: hoist_queries,
    examples: &[
        (
            "SELECT * FROM (SELECT a FROM t ORDER BY a)",
            "SELECT a FROM t ORDER BY a",
        ),
        (
            "SELECT * FROM (SELECT 2 UNION SELECT 1) ORDER BY 1",
            "SELECT 2 UNION SELECT 1 ORDER BY 1",
        ),
        ("CREATE VIEW v AS SELECT 1", "SELECT 1"),
        (
            "DELETE FROM t WHERE EXISTS (SELECT t.a FROM u)",
            "SELECT NULL FROM u",
        ),
        (
            "WITH c AS (SELECT 1), d AS (SELECT * FROM c) SELECT 2 FROM d",
            "WITH c AS (SELECT 1) SELECT * FROM c",
        ),
    ],
};

fn hoist_queries(script: &Outline, edits: &mut Vec<Edit>) {
    for query in script.all(NodeKind::Query) {
        let Some(statement) = query.top().children().next_back().filter(|&s| s != query) else {
            continue;
        };
        // `SELECT * FROM (q) ORDER BY a`: the clauses after it become the inner query's.
        let from = query
            .ancestry()
            .nth(3)
            .filter(|from| from.is(NodeKind::From) && from.only_item().is_some());
        if let Some((from, select)) =
            from.and_then(|from| from.parent().map(|select| (from, select)))
        {
            let around = [
                select.span().start..query.span().start,
                query.span().end..from.span().end,
            ];
            edits.push(Edit::new(0.15).with_all(around.map(Change::delete)));
        }
        let nearest = query
            .ancestry()
            .skip(1)
            .find(|node| node.is(NodeKind::Query));
        for place in nearest
            .filter(|&n| n != statement)
            .into_iter()
            .chain([statement])
        {
            let chance = if place.is_used() {
                LONG_SHOT
            } else {
                0.5 * chance_by_share(query, place)
            };
            edits.push(Edit::new(chance.max(LONG_SHOT)).with_all(hoist_query(query, place)));
        }
    }
}

fn hoist_query(query: Node, place: Node) -> Vec<Change> {
    let mut changes = place.keep_only(query.span()).to_vec();
    if query.size() > MAX_MENDED {
        return changes;
    }
    for column in free_columns(query) {
        let value = column.target().and_then(known_value);
        changes.push(replace_use(column, value.map_or(b"NULL", Node::text)));
    }
    let Some(with) = place.child(NodeKind::With) else {
        return changes;
    };
    let mut tables = query.all(NodeKind::Object).filter_map(Node::target);
    if tables.any(|table| table.parent() == Some(with)) {
        let earlier = with.items().take_while(|cte| !cte.contains(query)).last();
        let kept_end = earlier.map_or(place.span().start, |cte| cte.span().end);
        changes[0] = Change::delete(kept_end..query.span().start);
    }
    changes
}
