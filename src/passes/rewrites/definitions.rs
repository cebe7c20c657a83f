//! Moving what is said about a table to where it is shortest: onto the column.

use crate::outline::{Node, NodeKind as N};
use crate::passes::support::prelude::*;
use crate::passes::support::{name_if_read, named_query};

pub const MOVE_NAMES: Pass = Pass {
    name: "move-names",
    stage: Stage::Rewrites,
    finders: &[At(&[N::Names], move_names), At(&[N::Source], name_values)],
    examples: &[
        "CREATE VIEW v(a) AS SELECT 1; SELECT a FROM v => CREATE VIEW v AS SELECT 1 a; SELECT a FROM v",
        "SELECT column1 FROM (VALUES (1)) => SELECT column1 FROM (SELECT 1 column1)",
        "SELECT true FROM (VALUES (true)) => SELECT true FROM (SELECT true true)",
        "SELECT 1 FROM (VALUES (1)) =/>",
    ],
};

/// A list of column names becomes aliases.
fn move_names(list: Node, edits: &mut Edits) -> Option<()> {
    let query = list.parent()?.query()?;
    let names: Vec<_> = list.items().map(name_if_read).collect();
    edits.add(
        Likely,
        [list.remove(), query.replace(named_query(query, &names)?)],
    )
}

/// `VALUES` names its columns by number, or in some versions after their first value.
fn name_values<'a>(source: Node<'a>, edits: &mut Edits) -> Option<()> {
    let query = source
        .query()
        .filter(|query| query.child(N::Values).is_some())?;
    let name = |value: Node<'a>| {
        value
            .uses()
            .next()
            .or(Some(value).filter(|value| value.is(N::Column)))
    };
    query.columns().find_map(name)?;
    let names: Vec<_> = query
        .columns()
        .map(|value| name(value).map_or(&[][..], Node::word))
        .collect();
    edits.add(Even, query.replace(named_query(query, &names)?))
}

pub const MOVE_CONSTRAINTS: Pass = Pass {
    name: "move-constraints",
    stage: Stage::Rewrites,
    finders: &[
        At(&[N::Constraint], move_constraint),
        At(&[N::CreateIndex], move_index),
    ],
    examples: &[
        "CREATE TABLE t(a, UNIQUE(a DESC)) => CREATE TABLE t(a UNIQUE)",
        "CREATE TABLE t(a, PRIMARY KEY(a DESC)) => CREATE TABLE t(a PRIMARY KEY DESC)",
        "CREATE TABLE t(a, CHECK (a)) => CREATE TABLE t(a CHECK (a))",
        "CREATE TABLE t(a, FOREIGN KEY(a) REFERENCES u) => CREATE TABLE t(a REFERENCES u)",
        "CREATE TABLE t(a); CREATE INDEX i ON t(a) => CREATE TABLE t(a UNIQUE);",
        "CREATE TABLE t(a, b); CREATE INDEX i ON t(b, a) => CREATE TABLE t(a, b, UNIQUE(b, a));",
        "CREATE TABLE t(a); CREATE INDEX i ON t(a) WHERE a; CREATE INDEX j ON t(f(a)) =/>",
    ],
};

/// The column that is the whole of `key`, and what follows its name there.
fn keyed_column<'a>(key: Node<'a>) -> Option<(Node<'a>, &'a [u8])> {
    let term = key.only_item()?;
    let column = term
        .all(N::Column)
        .next()
        .filter(|column| column.span().start == term.span().start)?;
    let definition = column
        .target()
        .filter(|target| target.is(N::ColumnDefinition))?;
    Some((definition, term.text_behind(column)))
}

fn move_constraint(constraint: Node, edits: &mut Edits) -> Option<()> {
    let list = constraint.inside(N::Definitions)?;
    let mut put =
        |column: Node, text: &[u8]| edits.add(Likely, [constraint.remove(), column.append(text)]);
    let Some(key) = constraint.child(N::Key) else {
        return put(list.child(N::ColumnDefinition)?, constraint.text());
    };
    let ((column, order), rest) = (keyed_column(key)?, constraint.text_behind(key));
    let kind = if constraint.child(N::References).is_some() {
        &[]
    } else {
        constraint.text_before(key)
    };
    put(column, &sql![kind, rest]).filter(|_| !order.is_empty())?;
    put(column, &sql![kind, order, rest])
}

fn move_index(index: Node, edits: &mut Edits) -> Option<()> {
    let key = index
        .child(N::Key)
        .filter(|key| key.all(N::Call).next().or(index.child(N::Where)).is_none())?;
    let last = index.table()?.child(N::Definitions)?.items().next_back()?;
    let constraint = match keyed_column(key) {
        Some((column, order)) => column.append(sql![
            if key.has(K::Desc) {
                "PRIMARY KEY"
            } else {
                "UNIQUE"
            },
            order
        ]),
        None => last.append(sql![", UNIQUE", key.text()]),
    };
    edits.add(Even, [index.top().remove(), constraint])
}

pub const FOLD_ALTERS: Pass = Pass {
    name: "fold-alters",
    stage: Stage::Rewrites,
    finders: &[At(&[N::Alter], fold_alter)],
    examples: &[
        "CREATE TABLE t(a); INSERT INTO t VALUES (1); ALTER TABLE t ADD b DEFAULT 2 => CREATE TABLE t(a, b DEFAULT 2); INSERT INTO t VALUES (1, 2);",
        "ALTER TABLE t ADD b =/>",
    ],
};

/// A column that is added later is there from the start.
fn fold_alter(alter: Node, edits: &mut Edits) -> Option<()> {
    let (table, added) = (alter.table()?, alter.child(N::ColumnDefinition)?);
    let padding = sql![
        ",",
        added
            .constraint(K::Default)
            .and_then(Node::value)
            .map_or(&b"NULL"[..], Node::text)
    ];
    let last = table.columns().next_back()?;
    let column = match last.kind() {
        N::ColumnDefinition => sql![",", added.text()],
        _ => sql![padding, added.name()?.word()],
    };
    let needs_value = |insert: &Node| {
        insert.span().start < alter.span().start
            && insert.child(N::Columns).or(added.generator()).is_none()
    };
    let inserted = table
        .inserts()
        .filter(needs_value)
        .filter_map(Node::query)
        .flat_map(Node::projections);
    let rows = inserted.chain(
        table
            .query()
            .into_iter()
            .flat_map(Node::projections)
            .skip(1),
    );
    let pads = rows.filter_map(|row| Some(row.items().next_back()?.append(&padding)));
    edits.add(
        Likely,
        all![alter.top().remove(), last.append(column), pads],
    )
}
