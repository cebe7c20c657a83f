//! Shorter ways to get the same rows into a table.

use super::Pass;
use super::literals::all_ones;
use super::support::{
    Contents, LONG_SHOT, SAFE, constant_rows, free_name, name_if_read, named_query, union_of,
};
use crate::lexer::Keyword;
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

fn tables(script: &Outline) -> impl Iterator<Item = (Node<'_>, Contents<'_>)> {
    let is_table =
        |node: &Node| matches!(node.kind(), NodeKind::CreateTable | NodeKind::CreateVirtual);
    let tables = script
        .root()
        .children()
        .flat_map(Node::children)
        .filter(is_table);
    tables.map(|table| (table, Contents::of(table)))
}

fn rows_of(insert: Node) -> Option<Vec<Vec<u8>>> {
    let row = |row: Vec<Node>| {
        let values: Vec<_> = row.into_iter().map(Node::text).collect();
        sql!["(", values.join(&b','), ")"]
    };
    Some(
        constant_rows(insert.query()?)?
            .into_iter()
            .map(row)
            .collect(),
    )
}

pub const MERGE_INSERTS: Pass = Pass {
    name: "merge-inserts",
    stage: super::Stage::Rewrites,
    list: merge_inserts,
    examples: &[(
        "CREATE TABLE t(a); INSERT INTO t VALUES (1); INSERT INTO t SELECT 2; INSERT INTO t VALUES (3)",
        "CREATE TABLE t(a); INSERT INTO t VALUES (1), (2), (3);",
    )],
};

fn merge_inserts(script: &Outline, edits: &mut Vec<Edit>) {
    for (_, contents) in tables(script) {
        let alike = |a: &Node, b: &Node| a.filled_columns() == b.filled_columns();
        for run in contents.inserts.chunk_by(alike).filter(|run| run.len() > 1) {
            edits.extend(merge(run, 0, 0.7));
            for pair in run.windows(2) {
                edits.extend(merge(pair, 0, LONG_SHOT));
                // The later one may have the conflict clause that matters.
                edits.extend(merge(pair, 1, if run.len() == 2 { 0.3 } else { LONG_SHOT }));
            }
        }
    }
}

/// Moves the rows of all `inserts` into the one at index `kept`.
fn merge(inserts: &[Node], kept: usize, chance: f32) -> Option<Edit> {
    let rows: Vec<_> = inserts
        .iter()
        .map(|&insert| rows_of(insert))
        .collect::<Option<_>>()?;
    let values = inserts[kept]
        .query()?
        .replace(sql!["VALUES", rows.concat().join(&b',')]);
    let others = inserts.iter().filter(|&&insert| insert != inserts[kept]);
    Some(
        Edit::new(chance)
            .with(values)
            .with_all(others.map(|insert| insert.top().remove())),
    )
}

pub const FUSE_INSERTS: Pass = Pass {
    name: "fuse-inserts",
    stage: super::Stage::Rewrites,
    list: fuse_inserts,
    examples: &[
        (
            "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2); DELETE FROM t WHERE a",
            "CREATE TABLE t AS SELECT 1 a, 2; DELETE FROM t WHERE a",
        ),
        (
            "CREATE TABLE t(a, b, UNIQUE(b, a)); INSERT INTO t VALUES (1, 2)",
            "CREATE TABLE t AS SELECT 1 a, 2 b; CREATE INDEX i ON t(b, a);",
        ),
        (
            "CREATE TABLE t(a); DELETE FROM t",
            "CREATE TABLE t AS SELECT NULL; DELETE FROM t",
        ),
    ],
};

fn fuse_inserts(script: &Outline, edits: &mut Vec<Edit>) {
    for (table, contents) in tables(script).filter(|(table, _)| table.is(NodeKind::CreateTable)) {
        let Some(name) = table.name().filter(|_| !contents.columns.is_empty()) else {
            continue;
        };
        let names: Vec<_> = contents.columns.iter().copied().map(name_if_read).collect();
        let query = match (&contents.inserts[..], contents.rows.is_empty()) {
            ([], _) if table.query().is_some() => None,
            ([], _) => Some(union_of(&[vec![b"NULL".to_vec(); names.len()]], &names)),
            ([insert], true) => insert.query().and_then(|query| named_query(query, &names)),
            (_, true) => None,
            (_, false) => Some(union_of(&contents.stored_rows(), &names)),
        };
        let Some(query) = query else { continue };
        let has_constraints = table.all(NodeKind::Constraint).next().is_some();
        let definition = Change::replace(name.span().end..table.span().end, sql!["AS", query]);
        let removals = contents.inserts.iter().map(|insert| insert.top().remove());
        // Late, because other edits see less of a table that is made this way.
        let chance = if has_constraints || table.child(NodeKind::Definitions).is_none() {
            0.02
        } else {
            LONG_SHOT
        };
        let edit = Edit::new(chance).with(definition).with_all(removals);
        // A key over several columns is about as short as an index.
        let key = table
            .all(NodeKind::Key)
            .next()
            .filter(|key| key.only_item().is_none());
        if let Some((key, index)) = key.and_then(|key| Some((key, free_name(script, b"ijk")?))) {
            for verb in ["CREATE INDEX", "CREATE UNIQUE INDEX"] {
                let statement = sql![";", verb, index, "ON", name.word(), key.text()];
                edits.push(edit.clone().with(table.append(statement)));
            }
        }
        edits.push(edit);
    }
}

pub const DROP_COLUMN_LISTS: Pass = Pass {
    name: "drop-column-lists",
    stage: super::Stage::Rewrites,
    list: drop_column_lists,
    examples: &[
        (
            "CREATE TABLE t(a, b, c DEFAULT 3); INSERT INTO t(b, a) VALUES (1, 2)",
            "CREATE TABLE t(a, b, c DEFAULT 3); INSERT INTO t VALUES (2, 1, 3)",
        ),
        (
            "INSERT INTO t(a) VALUES (1)",
            "INSERT INTO t DEFAULT VALUES",
        ),
    ],
};

fn drop_column_lists(script: &Outline, edits: &mut Vec<Edit>) {
    for insert in script.all(NodeKind::Insert) {
        let (Some(source), Some(query)) = (insert.child(NodeKind::Source), insert.query()) else {
            continue;
        };
        let defaults = Change::replace(source.span().end..query.span().end, "DEFAULT VALUES");
        if query.span().end - source.span().end > 2 {
            // An R-Tree then numbers the row 1, which the query has to follow.
            if insert
                .table()
                .is_some_and(|table| table.is(NodeKind::CreateVirtual))
            {
                edits.push(
                    Edit::new(LONG_SHOT)
                        .with(defaults.clone())
                        .with_all(all_ones(script).changes),
                );
            }
            edits.push(Edit::new(LONG_SHOT).with(defaults));
        }
        let Some(list) = insert.child(NodeKind::Columns) else {
            continue;
        };
        let filled = insert.filled_columns();
        let mut edit = Edit::new(SAFE).with(list.remove());
        for projection in query.projections() {
            let given: Vec<_> = projection.items().collect();
            let value = |column: Node<'_>| -> Vec<u8> {
                let index = filled
                    .iter()
                    .position(|own| own.map(Node::id) == Some(column.id()));
                let default = || column.constraint(Keyword::Default)?.value().map(Node::text);
                let value = index
                    .and_then(|index| given.get(index))
                    .map(|value| value.text());
                value.or_else(default).unwrap_or(b"NULL").to_vec()
            };
            let stored = source
                .columns()
                .filter(|column| column.generator().is_none());
            let values: Vec<_> = stored.map(value).collect();
            let is_known = filled.iter().all(Option::is_some) && given.len() == filled.len();
            if let (Some(first), Some(last), true) = (given.first(), given.last(), is_known) {
                edit = edit.with(Change::replace(
                    first.span().start..last.span().end,
                    values.join(&b','),
                ));
            }
        }
        edits.push(edit.grouped_by(script.root()));
    }
}
