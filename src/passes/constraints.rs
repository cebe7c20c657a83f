//! Moving what is said about a table to where it is shortest: onto the column.

use super::Pass;
use crate::lexer::Keyword as K;
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

pub const MOVE_CONSTRAINTS: Pass = Pass {
    name: "move-constraints",
    stage: super::Stage::Rewrites,
    list: move_constraints,
    examples: &[
        (
            "CREATE TABLE t(a, UNIQUE(a DESC))",
            "CREATE TABLE t(a UNIQUE)",
        ),
        (
            "CREATE TABLE t(a, PRIMARY KEY(a DESC))",
            "CREATE TABLE t(a PRIMARY KEY DESC)",
        ),
        (
            "CREATE TABLE t(a, CHECK (a))",
            "CREATE TABLE t(a CHECK (a))",
        ),
        (
            "CREATE TABLE t(a, FOREIGN KEY(a) REFERENCES u)",
            "CREATE TABLE t(a REFERENCES u)",
        ),
        (
            "CREATE TABLE t(a); CREATE INDEX i ON t(a)",
            "CREATE TABLE t(a UNIQUE);",
        ),
        (
            "CREATE TABLE t(a, b); CREATE INDEX i ON t(b, a)",
            "CREATE TABLE t(a, b, UNIQUE(b, a));",
        ),
    ],
};

/// The column that is the whole of `key`, and what follows its name there.
fn keyed_column<'a>(key: Node<'a>) -> Option<(Node<'a>, &'a [u8])> {
    let term = key.only_item()?;
    let value = term.value()?;
    let column = value
        .child(NodeKind::Column)
        .filter(|_| value.size() == 3)
        .unwrap_or(value);
    let definition = column
        .target()
        .filter(|target| target.is(NodeKind::ColumnDefinition))?;
    Some((
        definition,
        key.script().slice(column.span().end..term.span().end),
    ))
}

fn move_constraints(script: &Outline, edits: &mut Vec<Edit>) {
    for constraint in script.all(NodeKind::Constraint).filter(|c| c.is_item()) {
        let moved = |column: Node, text: Vec<u8>| {
            Edit::new(0.7)
                .with(constraint.remove())
                .with(column.append(text))
        };
        let Some(key) = constraint.child(NodeKind::Key) else {
            let first = constraint
                .parent()
                .and_then(|list| list.child(NodeKind::ColumnDefinition));
            edits.extend(first.map(|column| moved(column, constraint.text().to_vec())));
            continue;
        };
        let Some((column, order)) = keyed_column(key) else {
            continue;
        };
        let kind = script.slice(constraint.span().start..key.span().start);
        let rest = script.slice(key.span().end..constraint.span().end);
        if constraint.child(NodeKind::References).is_some() {
            edits.push(moved(column, rest.to_vec()));
        } else {
            edits.push(moved(column, sql![kind, order, rest]));
            edits.extend((!order.is_empty()).then(|| moved(column, sql![kind, rest])));
        }
    }
    for index in script
        .all(NodeKind::CreateIndex)
        .filter(|index| index.child(NodeKind::Where).is_none())
    {
        let list = index
            .table()
            .and_then(|table| table.child(NodeKind::Definitions));
        let (Some(key), Some(list)) = (index.child(NodeKind::Key), list) else {
            continue;
        };
        let moved = |change: Change| Edit::new(0.4).with(index.top().remove()).with(change);
        match keyed_column(key) {
            Some((column, order)) => {
                let is_descending = key.tokens().iter().any(|token| token.is(K::Desc));
                let kind = if is_descending {
                    "PRIMARY KEY"
                } else {
                    "UNIQUE"
                };
                edits.push(moved(column.append(sql![kind, order])));
            }
            None if key.items().all(|term| {
                term.value()
                    .is_some_and(|v| v.size() == 1 || v.word() != b")")
            }) =>
            {
                edits.push(moved(Change::insert(
                    list.span().end - 1,
                    sql![", UNIQUE", key.text()],
                )));
            }
            None => {}
        }
    }
}

pub const FOLD_ALTERS: Pass = Pass {
    name: "fold-alters",
    stage: super::Stage::Rewrites,
    list: fold_alters,
    examples: &[(
        "CREATE TABLE t(a); INSERT INTO t VALUES (1); ALTER TABLE t ADD b DEFAULT 2",
        "CREATE TABLE t(a, b DEFAULT 2); INSERT INTO t VALUES (1, 2);",
    )],
};

/// A column that is added later is there from the start.
fn fold_alters(script: &Outline, edits: &mut Vec<Edit>) {
    for alter in script.all(NodeKind::Alter) {
        let (Some(table), Some(added)) = (alter.table(), alter.child(NodeKind::ColumnDefinition))
        else {
            continue;
        };
        let Some((last, name)) = table.columns().last().zip(added.name()) else {
            continue;
        };
        let default = added.constraint(K::Default).and_then(Node::value);
        let inserts = table.inserts();
        let needs_value = |insert: &Node| {
            let is_earlier = insert.span().start < alter.span().start;
            is_earlier && insert.child(NodeKind::Columns).is_none() && added.generator().is_none()
        };
        let later_arms = table
            .query()
            .into_iter()
            .flat_map(Node::projections)
            .skip(1);
        let lists = inserts
            .filter(needs_value)
            .filter_map(Node::query)
            .flat_map(Node::projections)
            .chain(later_arms);
        let padding = sql![",", default.map_or(&b"NULL"[..], Node::text)];
        let pads = lists.filter_map(|list| Some(list.items().next_back()?.append(&padding)));
        let column = match last.kind() {
            NodeKind::ColumnDefinition => sql![",", added.text()],
            _ => sql![padding, name.word()],
        };
        let edit = Edit::new(0.6)
            .with(alter.top().remove())
            .with(last.append(column));
        edits.push(edit.with_all(pads));
    }
}
