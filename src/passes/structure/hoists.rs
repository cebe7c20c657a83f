//! Letting something take the place of what is around it.

use crate::outline::{Node, NodeKind as N};
use crate::passes::Tier;
use crate::passes::support::inline_use;
use crate::passes::support::prelude::*;

pub const HOIST_OPERANDS: Pass = Pass {
    name: "hoist-operands",
    stage: Stage::Structure,
    finders: &[
        Each(|node| node.is_value(), hoist_operands),
        Each(|node| node.is_outermost(), hoist_deep),
    ],
    examples: &[
        "SELECT a + b * c => SELECT b * c",
        "SELECT 2 * abs(a + b) => SELECT 2 * (a + b)",
        "SELECT 2 * abs(a + b) =/> SELECT 2 * a + b",
        "SELECT CAST(a AS INT) => SELECT a",
        "SELECT f(a, min(b)) => SELECT a, min(b)",
        "SELECT CASE WHEN a THEN b END => SELECT b",
        "SELECT a NOT BETWEEN b AND c => SELECT c",
        "SELECT 1 + (SELECT 2) => SELECT 1 + 2",
    ],
};

/// The nearest expressions inside `node`: operands, arguments, branches, a subquery's results.
fn inner_values(node: Node) -> Vec<Node> {
    let (mut values, mut pending) = (Vec::new(), Vec::from_iter(node.children().rev()));
    while let Some(child) = pending.pop() {
        if child.kind().is_expression() {
            values.push(child);
        } else if !child.is(N::From) && !child.is(N::With) {
            pending.extend(child.children().rev());
        }
    }
    values
}

fn hoist(inner: Node, place: Node) -> [Change; 2] {
    let [open, close] = if inner.needs_parens(place) {
        ["(", ")"]
    } else {
        ["", ""]
    };
    let (outer, kept) = (place.span(), inner.span());
    [
        Change::replace(outer.start..kept.start, open),
        Change::replace(kept.end..outer.end, close),
    ]
}

/// A bug is likelier to be in a larger part. The tiers are for up to a sixth, a half, and more.
fn by_share(inner: Node, outer: Node, tiers: [Tier; 3]) -> Tier {
    tiers[[6, 2]
        .iter()
        .filter(|&part| inner.size() * part >= outer.size())
        .count()]
}

fn hoist_operands(node: Node, edits: &mut Edits) -> Option<()> {
    let inner = (!node.is(N::Parens) || node.count() > 1).then(|| inner_values(node))?;
    // Among results, the operands can stand side by side.
    if node.inside(N::Result).is_some() && node.is(N::Call) && (2..=3).contains(&inner.len()) {
        let texts: Vec<_> = inner.iter().map(|value| value.text()).collect();
        edits.add(LongShot, node.replace(texts.join(&b',')))?;
    }
    // Long lists are bisected instead.
    let tiers = if inner.len() > 4 {
        [LongShot, LongShot, Even]
    } else {
        [Unlikely, Doubtful, Even]
    };
    inner
        .iter()
        .try_for_each(|&inner| edits.add(by_share(inner, node, tiers), hoist(inner, node)))
}

/// A depth of nesting that only generated SQL reaches.
const DEEP: usize = 24;

/// Follows the largest operands down, to halve a deep nest in one step.
fn hoist_deep(outermost: Node, edits: &mut Edits) -> Option<()> {
    // From every level of a deep nest, going all the way down would take quadratic time.
    let depth = outermost.ancestry().take(DEEP).count();
    let reach = if depth == DEEP { DEEP } else { usize::MAX };
    let largest = |&node: &_| {
        inner_values(node)
            .into_iter()
            .max_by_key(|inner| inner.size())
    };
    let path = std::iter::successors(Some(outermost), largest).take_while(|node| node.size() >= 8);
    let mut limit = outermost.size() / 2;
    for node in path.take(reach).skip(3) {
        if node.size() <= limit {
            edits.add(
                by_share(node, outermost, [Unlikely, Doubtful, Even]),
                hoist(node, outermost),
            )?;
            limit = node.size() / 2;
        }
    }
    Some(())
}

pub const HOIST_QUERIES: Pass = Pass {
    name: "hoist-queries",
    stage: Stage::Structure,
    finders: &[
        At(&[N::Query], hoist_query),
        At(&[N::From], hoist_only_source),
    ],
    examples: &[
        "SELECT * FROM (SELECT a FROM t ORDER BY a) => SELECT a FROM t ORDER BY a",
        "SELECT * FROM (SELECT 2 UNION SELECT 1) ORDER BY 1 => SELECT 2 UNION SELECT 1 ORDER BY 1",
        "CREATE VIEW v AS SELECT 1; SELECT 2 FROM v => SELECT 1;",
        "DELETE FROM t WHERE EXISTS (SELECT t.a FROM u) => SELECT NULL FROM u",
        "WITH c AS (SELECT 1), d AS (SELECT * FROM c) SELECT 2 FROM d => WITH c AS (SELECT 1) SELECT * FROM c",
        "SELECT a FROM t =/>",
    ],
};

/// `SELECT * FROM (q) ORDER BY a`: the clauses after it become the inner query's.
fn hoist_only_source(from: Node, edits: &mut Edits) -> Option<()> {
    let (select, query) = (
        from.inside(N::Select)?.span(),
        from.only_item()?.query()?.span(),
    );
    edits.add(
        Unlikely,
        [select.start..query.start, query.end..from.span().end].map(Change::delete),
    )
}

/// Longer queries are hoisted as they are: seeking their free columns would take quadratic time.
const LARGEST_MENDED: usize = 1000;

/// A query takes the place of the one around it, or of its whole statement.
fn hoist_query(query: Node, edits: &mut Edits) -> Option<()> {
    let statement = query.top().body().filter(|&body| body != query)?;
    let inside = Some(query)
        .filter(|query| query.size() <= LARGEST_MENDED)
        .into_iter();
    let constant = |column: Node| {
        inline_use(
            column,
            column
                .target()
                .and_then(Node::known_value)
                .map_or(b"NULL", Node::text),
        )
    };
    let tables = || {
        inside
            .clone()
            .flat_map(|query| query.all(N::Object))
            .filter_map(Node::target)
    };
    for place in all![
        query
            .enclosing(N::Query)
            .filter(|&outer| outer != statement),
        [statement]
    ] {
        // The CTEs before it stay, if it uses one.
        let with = place
            .child(N::With)
            .filter(|&with| tables().any(|cte| cte.parent() == Some(with)));
        let kept = |with: Node| {
            with.child_at(query.span().start)
                .map_or(with.count(), Node::position)
        };
        let last_kept = with.and_then(|with| with.item(kept(with).checked_sub(1)?));
        let start = last_kept.map_or(place.span().start, |cte| cte.span().end);
        let around = [
            start..query.span().start,
            query.span().end..place.span().end,
        ]
        .map(Change::delete);
        let users = place.uses().map(|user| user.top().remove());
        let tiers = if place.is_used() {
            [LongShot; 3]
        } else {
            [LongShot, Unlikely, Doubtful]
        };
        let constants = inside.clone().flat_map(Node::free_columns).map(constant);
        edits.add(
            by_share(query, place, tiers),
            all![around, constants, users],
        )?;
    }
    Some(())
}
