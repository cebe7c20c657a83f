//! Deleting one range of the outline, or putting a constant in its place.

use std::collections::BTreeSet;

use crate::outline::{Level, Node, NodeKind as N};
use crate::passes::support::prelude::*;
use crate::passes::support::{bisect, name_if_read, name_results};

pub const DROP_CLAUSES: Pass = Pass {
    name: "drop-clauses",
    stage: Stage::Structure,
    finders: &[Each(|node| node.kind().is_clause(), drop_clause)],
    examples: &[
        "SELECT a FROM t WHERE b ORDER BY c => SELECT a FROM t ORDER BY c",
        "SELECT sum(a) FILTER (WHERE b) OVER () => SELECT sum(a) OVER ()",
        "SELECT f() OVER (ORDER BY a ROWS 1 PRECEDING) => SELECT f() OVER (ORDER BY a)",
        "INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING RETURNING a => INSERT INTO t VALUES (1) RETURNING a",
        "SELECT CASE WHEN a THEN b ELSE c END => SELECT CASE WHEN a THEN b END",
        "WITH c AS (SELECT 1) SELECT a FROM c =/>",
    ],
};

fn drop_clause(clause: Node, edits: &mut Edits) -> Option<()> {
    match clause.kind() {
        // These define names, so other passes drop them.
        N::From | N::With | N::Windows => None,
        N::Over => edits.add(Doubtful, clause.remove()),
        _ => edits.add(Even, clause.remove()),
    }
}

pub const DROP_ITEMS: Pass = Pass {
    name: "drop-items",
    stage: Stage::Structure,
    finders: &[
        Each(|list| list.count() > 0, drop_items),
        At(&[N::With], drop_unread_chains),
    ],
    examples: &[
        "VALUES (1), (2), (3) => VALUES (1), (3)",
        "SELECT 1 UNION ALL SELECT 2 EXCEPT SELECT 3 => SELECT 2 EXCEPT SELECT 3",
        "SELECT a AND b BETWEEN 1 AND 2 AND c => SELECT a AND c",
        "SELECT f(1, 2, 3, 4) => SELECT f(3, 4)",
        "SELECT a IN (1) => SELECT a IN ()",
        "WITH c AS (SELECT 1) SELECT 2 => SELECT 2",
        "WITH a AS (SELECT 1), b AS (SELECT * FROM a), c AS (SELECT 2) SELECT * FROM c => WITH c AS (SELECT 2) SELECT * FROM c",
        "CREATE TABLE t(a, CHECK (a)) => CREATE TABLE t(a)",
        "SELECT CASE a WHEN 1 THEN 2 WHEN 3 THEN 4 END => SELECT CASE a WHEN 3 THEN 4 END",
        "WITH c AS (SELECT 1) SELECT a, b FROM c =/>",
    ],
};

fn drop_items(list: Node, edits: &mut Edits) -> Option<()> {
    let (count, in_call) = (list.count(), list.inside(N::Call).is_some());
    let tier = match list.kind() {
        N::With | N::Windows => Safe,
        N::Definitions | N::CreateTable => Likely,
        N::Arguments if in_call && count < 3 => Unlikely,
        N::Arguments => Even,
        // With two operands, dropping one is hoisting the other.
        N::Operation(_) if count < 3 => return None,
        // Their items go with their uses, or as statements.
        N::Results | N::Row | N::Names | N::From | N::Join | N::Body => return None,
        _ if count < 2 || list.is(N::Columns) && list.inside(N::Insert).is_some() => return None,
        _ => Even,
    };
    // Such as a key and its value in `json_object`.
    for key in (0..count)
        .step_by(2)
        .filter(|_| in_call && count >= 4 && count % 2 == 0)
    {
        edits.add(
            Doubtful,
            [list.item(key)?.remove(), list.item(key + 1)?.remove()],
        )?;
    }
    let is_free =
        |item: &Node| !item.is(N::ColumnDefinition) && item.uses().all(|user| item.contains(user));
    list.items()
        .filter(is_free)
        .try_for_each(|item| edits.add_to(list.id(), tier, item.remove()))
}

/// CTEs that only feed each other go at once. One at a time, each would free only the next.
fn drop_unread_chains(with: Node, edits: &mut Edits) -> Option<()> {
    let (mut unread, mut is_chain) = (BTreeSet::new(), false);
    for cte in with.items().rev() {
        let mut users = cte.uses().filter(|&user| !cte.contains(user)).peekable();
        let is_fed = users.peek().is_some();
        let is_idle = |user: Node| {
            let reader = with
                .contains(user)
                .then(|| with.child_at(user.span().start));
            reader
                .flatten()
                .is_some_and(|reader| unread.contains(&reader.position()))
        };
        if users.all(is_idle) {
            unread.insert(cte.position());
            is_chain |= is_fed;
        }
    }
    let removals = unread
        .into_iter()
        .filter_map(|position| with.item(position))
        .map(Node::remove);
    edits.add(Safe, removals.filter(|_| is_chain))
}

pub const DROP_FIRST_ARMS: Pass = Pass {
    name: "drop-first-arms",
    stage: Stage::Structure,
    finders: &[At(&[N::Query], drop_first_arm)],
    examples: &[
        "SELECT a FROM (SELECT 1 a, 2 b UNION SELECT 3, 4) => SELECT a FROM (SELECT 3 a, 4)",
        "SELECT 1 a UNION SELECT 2 =/>",
    ],
};

/// The first arm of a compound names its columns, so the second takes the names over.
fn drop_first_arm(query: Node, edits: &mut Edits) -> Option<()> {
    let (first, second) = (query.item(0)?, query.item(1)?);
    let names: Vec<_> = first.columns().map(name_if_read).collect();
    names.iter().find(|name| !name.is_empty())?;
    edits.add(Even, all![first.remove(), name_results(second, &names)])
}

pub const USE_CONSTANTS: Pass = Pass {
    name: "use-constants",
    stage: Stage::Structure,
    finders: &[Each(
        |node| node.is_value() && !node.is(N::Literal),
        use_constants,
    )],
    examples: &[
        "SELECT a + (b * c) => SELECT a + 1",
        "SELECT f(a), 2 => SELECT NULL, 2",
        "SELECT a FROM t WHERE b > c => SELECT a FROM t WHERE 0",
        "SELECT a IN (SELECT 2) => SELECT a IN ()",
        "UPDATE t SET a = 2 =/>",
    ],
};

fn use_constants(node: Node, edits: &mut Edits) -> Option<()> {
    let parent = node.parent()?;
    if node.is(N::Subquery) && node.preceded_by() == Some(T::Keyword(K::In)) {
        return edits.add(Unlikely, node.replace("()"));
    }
    let constants: &[_] = match parent.kind() {
        // Parentheses go with what is in them, except those that `CHECK` needs.
        N::Parens if parent.count() == 1 && parent.inside(N::Constraint).is_none() => &[],
        _ if node.is(N::Column) && node.needs_a_name() => &[],
        // A defined column becomes a constant when its definition is dropped.
        _ if node.size() == 1 && node.target().is_some() => &[],
        _ if node.size() == 1 => &[("1", LongShot)],
        // There, true is the same as no condition.
        N::Where | N::On | N::Having => &[("1", LongShot), ("0", Unlikely)],
        N::Operation(Level::And | Level::Or) => &[("1", LongShot), ("0", LongShot)],
        N::Term => &[("1", Unlikely), ("NULL", LongShot)],
        _ => &[("1", Doubtful), ("0", Unlikely), ("NULL", Unlikely)],
    };
    constants
        .iter()
        .try_for_each(|&(constant, tier)| edits.add(tier, node.replace(constant)))
}

pub const DROP_STRAYS: Pass = Pass {
    name: "drop-strays",
    stage: Stage::Structure,
    finders: &[At(&[N::Stray], drop_strays)],
    examples: &["SHOW ALL OF IT => SHOW ALL", "SELECT a FROM t =/>"],
};

/// Token ddmin comes early where the outline found no structure.
fn drop_strays(stray: Node, edits: &mut Edits) -> Option<()> {
    let chunks = bisect(stray.script(), stray.span());
    chunks
        .into_iter()
        .try_for_each(|chunk| edits.add(Doubtful, Change::delete(chunk)))
}
