//! Doing without an `UPDATE`, or without the `INSERT` around one.

use super::Pass;
use super::support::FAIR;
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

pub const FOLD_UPDATES: Pass = Pass {
    name: "fold-updates",
    stage: super::Stage::Rewrites,
    list: fold_updates,
    examples: &[
        (
            "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2); UPDATE t SET b = a + 5",
            "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 1 + 5);",
        ),
        (
            "CREATE TABLE t(a); INSERT INTO t SELECT 1; INSERT INTO t SELECT 2 ON CONFLICT DO UPDATE SET a = 3",
            "CREATE TABLE t(a); INSERT INTO t SELECT 1; UPDATE t SET a = 3",
        ),
    ],
};

/// For each row of `insert`, the changes that make it what `set` would leave.
fn as_updated(insert: Node, set: Node) -> Vec<Vec<Change>> {
    let filled = insert.filled_columns();
    let mut rows = Vec::new();
    for list in insert.query().into_iter().flat_map(Node::projections) {
        let mut changes = Vec::new();
        let given =
            |column: Node| list.value_at(filled.iter().position(|&own| own == column.target())?);
        let old = |column: Node| column.replace(given(column).map_or(&b"NULL"[..], Node::text));
        for assignment in set.items() {
            let stored = assignment.child(NodeKind::Column).and_then(given);
            if let Some((stored, new)) = stored.zip(assignment.operands().next_back()) {
                let olds: Vec<_> = new.all(NodeKind::Column).map(old).collect();
                changes.push(stored.replace(new.text_after(&olds)));
            }
        }
        rows.push(changes);
    }
    rows
}

/// The rows are inserted as an `UPDATE` would leave them, and an upsert is only its update.
fn fold_updates(script: &Outline, edits: &mut Vec<Edit>) {
    for update in script
        .all(NodeKind::Update)
        .filter(|update| update.parent() == Some(update.top()))
    {
        let (Some(table), Some(set)) = (update.table(), update.child(NodeKind::Set)) else {
            continue;
        };
        let earlier = table
            .inserts()
            .filter(|insert| insert.span().start < update.span().start);
        let earlier: Vec<_> = [table].into_iter().chain(earlier).collect();
        let rows: Vec<_> = earlier
            .iter()
            .flat_map(|&insert| as_updated(insert, set))
            .collect();
        let returning = earlier.last().zip(update.child(NodeKind::Returning));
        let mut fold = |chance, is_updated: &dyn Fn(usize) -> bool| {
            let updated = (0..rows.len()).filter(|&row| is_updated(row));
            let edit = Edit::new(chance).with_all(updated.flat_map(|row| rows[row].clone()));
            if !edit.changes.is_empty() {
                let moved = returning.map(|(insert, clause)| insert.append(clause.text()));
                edits.push(edit.with_all(moved).with(update.top().remove()));
            }
        };
        fold(0.25, &|_| true);
        // Which rows a condition picks is left to the oracle to say.
        for odd in
            (0..rows.len()).filter(|_| update.child(NodeKind::Where).is_some() && rows.len() <= 4)
        {
            fold(FAIR, &|row| row == odd);
            fold(FAIR, &|row| row != odd);
        }
    }
    for set in script.all(NodeKind::Set) {
        let Some(insert) = set.inside(NodeKind::Upsert).and_then(Node::parent) else {
            continue;
        };
        let Some(table) = insert.child(NodeKind::Source) else {
            continue;
        };
        let head = Change::replace(
            insert.span().start..set.span().start,
            sql!["UPDATE", table.text()],
        );
        edits.push(Edit::new(0.15).with(head));
    }
}
