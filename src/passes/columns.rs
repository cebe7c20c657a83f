//! Coupled edits: a column goes from every place that mentions it.

use super::Pass;
use super::support::{Filler, LONG_SHOT, Mender, known_value};
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;

pub const DROP_COLUMNS: Pass = Pass {
    name: "drop-columns",
    stage: super::Stage::Structure,
    list: drop_columns,
    examples: &[
        (
            "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2), (3, 4); SELECT a + b, b FROM t",
            "CREATE TABLE t(a); INSERT INTO t VALUES (1), (3); SELECT a + 2 FROM t",
        ),
        (
            "CREATE TABLE t(a, b, UNIQUE(b)); INSERT INTO t(b, a) SELECT 1, 2; UPDATE t SET a = 1, b = 2",
            "CREATE TABLE t(a); INSERT INTO t(a) SELECT 2; UPDATE t SET a = 1",
        ),
        (
            "CREATE TABLE t(a, b); INSERT INTO t SELECT * FROM (VALUES (1, 2))",
            "CREATE TABLE t(b); INSERT INTO t SELECT * FROM (VALUES (2))",
        ),
        (
            "WITH c(x, y) AS (SELECT 1, 2 UNION SELECT 3, 4 ORDER BY 2) SELECT y FROM c",
            "WITH c(y) AS (SELECT 2 UNION SELECT 4 ORDER BY 1) SELECT y FROM c",
        ),
        (
            "CREATE VIRTUAL TABLE r USING rtree(i, a, b, c, d); INSERT INTO r VALUES (1, 2, 3, 4, 5)",
            "CREATE VIRTUAL TABLE r USING rtree(i, a, b); INSERT INTO r VALUES (1, 2, 3)",
        ),
        (
            "CREATE VIRTUAL TABLE t USING fts5(a, b); SELECT highlight(t, 1, 2, 3) FROM t",
            "CREATE VIRTUAL TABLE t USING fts5(b); SELECT highlight(t, 0, 2, 3) FROM t",
        ),
        ("SELECT (1, 2) < (3, 4)", "SELECT (2) < (4)"),
    ],
};

fn drop_columns(script: &Outline, edits: &mut Vec<Edit>) {
    let is_sorted_by_number = script
        .all(NodeKind::Term)
        .any(|term| term.ordinal().is_some());
    for node in script.root().subtree() {
        let list = match node.kind() {
            NodeKind::Definitions | NodeKind::Names | NodeKind::Results | NodeKind::Columns => node,
            NodeKind::Alter => {
                let added = node
                    .child(NodeKind::ColumnDefinition)
                    .filter(|c| c.is_used());
                edits.extend(added.map(|c| Edit::new(0.4).with_all(Mender::drop(c, Filler::Null))));
                continue;
            }
            NodeKind::Values => match node.items().next() {
                Some(row) => row,
                None => continue,
            },
            NodeKind::Operation(_) | NodeKind::Assignment => {
                narrow_row_values(node, edits);
                continue;
            }
            _ => continue,
        };
        if is_filled_elsewhere(list) || list.only_item().is_some() {
            continue;
        }
        let columns = list
            .items()
            .filter(|item| !matches!(item.kind(), NodeKind::Constraint | NodeKind::Setting));
        for column in columns {
            drop_column(column, list, is_sorted_by_number, edits);
        }
        if list.inside(NodeKind::CreateVirtual).is_some() {
            drop_last_two(list, edits);
        }
    }
}

/// Whether the columns of `list` are dropped along with those of another list.
fn is_filled_elsewhere(list: Node) -> bool {
    if list.is(NodeKind::Columns) {
        return list.inside(NodeKind::Insert).is_none();
    }
    let Some(query) = list.parent().and_then(|arm| arm.inside(NodeKind::Query)) else {
        return false;
    };
    let owner = query
        .ancestry()
        .skip(1)
        .find(|node| !node.is(NodeKind::Subquery));
    let has_own_list = owner.is_some_and(|owner| {
        let fills_table = owner.is(NodeKind::Insert) && owner.table().is_some();
        fills_table
            || owner
                .child(NodeKind::Names)
                .or(owner.child(NodeKind::Columns))
                .is_some()
    });
    let has_star = || {
        list.items()
            .any(|result| result.child(NodeKind::Star).is_some())
    };
    (has_own_list || query.projections().next() != Some(list)) && !has_star()
}

fn drop_column(column: Node, list: Node, is_sorted_by_number: bool, edits: &mut Vec<Edit>) {
    if list.is(NodeKind::Columns) {
        // The table's own column is dropped from all inserts at once, so this seldom adds anything.
        let chance = if column.target().is_some() { 0.15 } else { 0.5 };
        let edit = Edit::new(chance).with_all(Mender::drop_value(column));
        return edits.push(edit.grouped_by(list));
    }
    let is_read = column.reads().next().is_some();
    if !is_read {
        let is_shown = list
            .ancestry()
            .nth(3)
            .is_some_and(|node| node.is(NodeKind::Statement));
        let chance = if is_shown && list.is(NodeKind::Results) {
            0.5
        } else {
            0.8
        };
        let edit = Edit::new(chance).with_all(Mender::drop(column, Filler::ONE));
        edits.push(edit.grouped_by(list));
        if is_sorted_by_number {
            edits.push(Edit::new(LONG_SHOT).with_all(Mender::drop(column, Filler::Null)));
        }
        return;
    }
    let filler = known_value(column).map_or(&b"1"[..], Node::text);
    edits.push(Edit::new(0.3).with_all(Mender::drop(column, Filler::Value(filler))));
    edits.push(Edit::new(LONG_SHOT).with_all(Mender::drop(column, Filler::Null)));
}

/// R-Tree's coordinates go only in pairs.
fn drop_last_two(list: Node, edits: &mut Vec<Edit>) {
    let columns: Vec<_> = list
        .items()
        .filter(|c| c.is(NodeKind::ColumnDefinition))
        .collect();
    for pair in columns[columns.len().min(1)..].chunks_exact(2) {
        let changes = pair
            .iter()
            .flat_map(|&column| Mender::drop(column, Filler::ONE));
        edits.push(Edit::new(0.3).with_all(changes));
    }
}

/// `(a, b) = (c, d)`: the same position goes from both sides.
fn narrow_row_values(comparison: Node, edits: &mut Vec<Edit>) {
    let is_row = |side: &Node| matches!(side.kind(), NodeKind::Parens | NodeKind::Columns);
    let Some(row) = comparison
        .children()
        .find(|s| is_row(s) && s.items().nth(1).is_some())
    else {
        return;
    };
    let mut lists = Vec::new();
    for side in comparison.children() {
        match side.kind() {
            NodeKind::Subquery => {
                lists.extend(side.query().into_iter().flat_map(Node::projections))
            }
            NodeKind::Arguments => lists.extend(side.items()),
            _ => lists.push(side),
        }
    }
    for index in 0..row.items().count() {
        let items = lists.iter().filter_map(|list| list.items().nth(index));
        edits.push(Edit::new(0.4).with_all(items.map(Node::remove)));
    }
}
