//! Deleting one range of the outline, or putting a constant in its place.

use super::Pass;
use super::support::{LONG_SHOT, SAFE, name_if_read, name_results, needs_a_name, values};
use crate::outline::{Level, Node, NodeKind, Outline};
use crate::passes::Edit;

pub const DROP_CLAUSES: Pass = Pass {
    name: "drop-clauses",
    stage: super::Stage::Structure,
    list: drop_clauses,
    examples: &[
        (
            "SELECT a FROM t WHERE b ORDER BY c",
            "SELECT a FROM t ORDER BY c",
        ),
        (
            "SELECT sum(a) FILTER (WHERE b) OVER ()",
            "SELECT sum(a) OVER ()",
        ),
        (
            "SELECT f() OVER (ORDER BY a ROWS 1 PRECEDING)",
            "SELECT f() OVER (ORDER BY a)",
        ),
        (
            "INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING RETURNING a",
            "INSERT INTO t VALUES (1) RETURNING a",
        ),
        (
            "SELECT CASE WHEN a THEN b ELSE c END",
            "SELECT CASE WHEN a THEN b END",
        ),
    ],
};

fn drop_clauses(script: &Outline, edits: &mut Vec<Edit>) {
    for clause in script
        .root()
        .subtree()
        .filter(|node| node.kind().is_clause())
    {
        let chance = match clause.kind() {
            // These define names, so other passes drop them.
            NodeKind::From | NodeKind::With | NodeKind::Windows => continue,
            NodeKind::Over => 0.2,
            _ => 0.5,
        };
        edits.push(Edit::new(chance).with(clause.remove()));
    }
}

pub const DROP_ITEMS: Pass = Pass {
    name: "drop-items",
    stage: super::Stage::Structure,
    list: drop_items,
    examples: &[
        ("VALUES (1), (2), (3)", "VALUES (1), (3)"),
        (
            "SELECT 1 UNION ALL SELECT 2 EXCEPT SELECT 3",
            "SELECT 2 EXCEPT SELECT 3",
        ),
        ("SELECT a AND b BETWEEN 1 AND 2 AND c", "SELECT a AND c"),
        ("SELECT f(1, 2, 3, 4)", "SELECT f(3, 4)"),
        ("SELECT a IN (1)", "SELECT a IN ()"),
        ("WITH c AS (SELECT 1) SELECT 2", "SELECT 2"),
        ("CREATE TABLE t(a, CHECK (a))", "CREATE TABLE t(a)"),
        (
            "SELECT CASE a WHEN 1 THEN 2 WHEN 3 THEN 4 END",
            "SELECT CASE a WHEN 3 THEN 4 END",
        ),
    ],
};

fn drop_items(script: &Outline, edits: &mut Vec<Edit>) {
    for list in script.root().subtree() {
        let count = list.items().count();
        let chance = match list.kind() {
            NodeKind::With | NodeKind::Windows => SAFE,
            NodeKind::Arguments if list.inside(NodeKind::Call).is_some() && count < 3 => 0.15,
            NodeKind::Definitions | NodeKind::CreateTable => 0.7,
            NodeKind::Arguments => 0.5,
            // With two operands, dropping one is hoisting the other.
            NodeKind::Operation(_) if count < 3 => continue,
            NodeKind::Results
            | NodeKind::Row
            | NodeKind::Names
            | NodeKind::From
            | NodeKind::Join
            | NodeKind::Body => {
                continue;
            }
            NodeKind::Columns if list.inside(NodeKind::Insert).is_some() => continue,
            _ if count < 2 => continue,
            _ => 0.5,
        };
        // Such as a key and its value in `json_object`.
        if list.inside(NodeKind::Call).is_some() && count >= 4 && count % 2 == 0 {
            let items: Vec<_> = list.items().map(Node::remove).collect();
            edits.extend(
                items
                    .chunks(2)
                    .map(|pair| Edit::new(0.3).with_all(pair.to_vec())),
            );
        }
        for item in list
            .items()
            .filter(|item| !item.is(NodeKind::ColumnDefinition))
        {
            if item.uses().all(|user| item.contains(user)) {
                edits.push(Edit::new(chance).with(item.remove()).grouped_by(list));
            }
        }
    }
}

pub const DROP_FIRST_ARMS: Pass = Pass {
    name: "drop-first-arms",
    stage: super::Stage::Structure,
    list: drop_first_arms,
    examples: &[(
        "SELECT a FROM (SELECT 1 a, 2 b UNION SELECT 3, 4)",
        "SELECT a FROM (SELECT 3 a, 4)",
    )],
};

/// The first arm of a compound names its columns, so the second takes the names over.
fn drop_first_arms(script: &Outline, edits: &mut Vec<Edit>) {
    for query in script.all(NodeKind::Query) {
        let mut arms = query.items();
        let (Some(first), Some(second)) = (arms.next(), arms.next()) else {
            continue;
        };
        let names: Vec<_> = first.columns().map(name_if_read).collect();
        if names.iter().any(|name| !name.is_empty()) {
            edits.push(
                Edit::new(0.4)
                    .with(first.remove())
                    .with_all(name_results(second, &names)),
            );
        }
    }
}

pub const USE_CONSTANTS: Pass = Pass {
    name: "use-constants",
    stage: super::Stage::Structure,
    list: use_constants,
    examples: &[
        ("SELECT a + (b * c)", "SELECT a + 1"),
        ("SELECT f(a), 2", "SELECT NULL, 2"),
        ("SELECT a FROM t WHERE b > c", "SELECT a FROM t WHERE 0"),
        ("SELECT a IN (SELECT 2)", "SELECT a IN ()"),
    ],
};

fn use_constants(script: &Outline, edits: &mut Vec<Edit>) {
    for (node, parent) in values(script) {
        if node.is(NodeKind::Literal) || node.is(NodeKind::Column) && needs_a_name(node) {
            continue;
        }
        if node.is(NodeKind::Subquery) && parent.is(NodeKind::Operation(Level::Equality)) {
            edits.push(Edit::new(0.1).with(node.replace("()")));
        }
        // Parentheses go with what is in them, except those that `CHECK` needs.
        let is_wrapped = parent.is(NodeKind::Parens) && parent.only_item().is_some();
        if is_wrapped && parent.inside(NodeKind::Constraint).is_none() {
            continue;
        }
        let chances = match parent.kind() {
            // A defined column becomes a constant when its definition is dropped.
            _ if node.size() == 1 && node.target().is_some() => continue,
            _ if node.size() == 1 => [LONG_SHOT, 0.0, 0.0],
            // There, true is the same as no condition.
            NodeKind::Where | NodeKind::On | NodeKind::Having => [LONG_SHOT, 0.15, 0.0],
            NodeKind::Operation(Level::And | Level::Or) => [LONG_SHOT, LONG_SHOT, 0.0],
            NodeKind::Term => [0.15, 0.0, LONG_SHOT],
            _ => [0.3, 0.1, 0.1],
        };
        for (constant, chance) in ["1", "0", "NULL"].into_iter().zip(chances) {
            if chance > 0.0 {
                edits.push(Edit::new(chance).with(node.replace(constant)));
            }
        }
    }
}
