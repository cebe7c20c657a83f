//! Shorter ways to get the same rows into a table.

use crate::outline::{Node, NodeKind as N};
use crate::passes::support::prelude::*;
use crate::passes::support::*;

pub const MERGE_INSERTS: Pass = Pass {
    name: "merge-inserts",
    stage: Stage::Rewrites,
    finders: &[At(&[N::CreateTable, N::CreateVirtual], merge_inserts)],
    examples: &[
        "CREATE TABLE t(a); INSERT INTO t VALUES (1); INSERT INTO t SELECT 2; INSERT INTO t VALUES (3) => CREATE TABLE t(a); INSERT INTO t VALUES (1), (2), (3);",
        "CREATE TABLE t(a); INSERT INTO t DEFAULT VALUES; INSERT INTO t SELECT 2 => CREATE TABLE t(a); INSERT INTO t VALUES (NULL), (2)",
        "CREATE TABLE t(a, b); INSERT INTO t(a) VALUES (1); INSERT INTO t(b) VALUES (2) =/>",
    ],
};

fn merge_inserts(table: Node, edits: &mut Edits) -> Option<()> {
    let inserts = Contents::of(table).inserts;
    let alike =
        |a: &Node, b: &Node| a.query().is_none() || a.filled_columns() == b.filled_columns();
    for run in inserts.chunk_by(alike).filter(|run| run.len() > 1) {
        let kept = *run.iter().find(|insert| insert.query().is_some())?;
        edits.add(Likely, merge(run, kept).into_iter().flatten())?;
        for pair in run.windows(2) {
            edits.add(LongShot, merge(pair, pair[0]).into_iter().flatten())?;
            // The later one may have the conflict clause that matters.
            let tier = if run.len() == 2 { Doubtful } else { LongShot };
            edits.add(tier, merge(pair, pair[1]).into_iter().flatten())?;
        }
    }
    Some(())
}

/// The changes that move the rows of all `inserts` into `kept`.
fn merge(inserts: &[Node], kept: Node) -> Option<Vec<Change>> {
    let (mut rows, width) = (Vec::new(), kept.query()?.projections().next()?.count());
    for insert in inserts {
        let Some(query) = insert.query() else {
            rows.push(sql!["(", vec!["NULL"; width].join(","), ")"]);
            continue;
        };
        for row in query.constant_rows()? {
            let values: Vec<_> = row
                .items()
                .filter_map(Node::as_value)
                .map(Node::text)
                .collect();
            rows.push(sql!["(", values.join(&b','), ")"]);
        }
    }
    let others = inserts
        .iter()
        .filter(|&&insert| insert != kept)
        .map(|insert| insert.top().remove());
    Some(
        all![
            kept.query()?.replace(sql!["VALUES", rows.join(&b',')]),
            others
        ]
        .collect(),
    )
}

pub const FUSE_INSERTS: Pass = Pass {
    name: "fuse-inserts",
    stage: Stage::Rewrites,
    finders: &[At(&[N::CreateTable], fuse_inserts)],
    examples: &[
        "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2); DELETE FROM t WHERE a => CREATE TABLE t AS SELECT 1 a, 2; DELETE FROM t WHERE a",
        "CREATE TABLE t(a, b, UNIQUE(b, a)); INSERT INTO t VALUES (1, 2) => CREATE TABLE t AS SELECT 1 a, 2 b; CREATE INDEX i ON t(b, a);",
        "CREATE TABLE t(a); DELETE FROM t => CREATE TABLE t AS SELECT NULL; DELETE FROM t",
        "CREATE TABLE t(a INT); INSERT INTO t SELECT 1 => CREATE TABLE t AS SELECT CAST(1 AS INT);",
        "CREATE TABLE t AS SELECT 1 =/>",
    ],
};

/// Late, because other edits see less of a table that is made this way.
fn fuse_inserts(table: Node, edits: &mut Edits) -> Option<()> {
    let (contents, name) = (Contents::of(table), table.name()?);
    let names: Vec<_> = table.columns().map(name_if_read).collect();
    let mut queries = match (&contents.inserts[..], contents.rows.len()) {
        _ if names.is_empty() => return None,
        ([], 0) if table.query().is_none() => {
            vec![union_of(&[vec![b"NULL".to_vec(); names.len()]], &names)]
        }
        ([insert], 0) => vec![named_query(insert.query()?, &names)?],
        ([_, ..], 1..) => contents.queries(&names),
        _ => return None,
    };
    // A key over several columns is about as short as an index.
    let key = table.all(N::Key).next().filter(|key| key.count() > 1);
    if let Some((key, index)) = key.zip(free_name(table.script(), b"ijk")) {
        for verb in ["; CREATE INDEX", "; CREATE UNIQUE INDEX"] {
            queries.push(sql![queries[0], verb, index, "ON", name.word(), key.text()]);
        }
    }
    // A planner reads an index only if it is narrower than its table, as types or columns make it.
    if contents.rows.len() == 1 && table.actions().any(|action| action.is(N::CreateIndex)) {
        queries.push(sql![queries[0], ", 1"]);
    }
    queries.iter().try_for_each(|query| {
        let definition = Change::replace(name.span().end..table.span().end, sql!["AS", query]);
        let inserts = contents.inserts.iter().map(|insert| insert.top().remove());
        edits.add(LongShot, all![definition, inserts])
    })
}

pub const DROP_COLUMN_LISTS: Pass = Pass {
    name: "drop-column-lists",
    stage: Stage::Rewrites,
    finders: &[At(&[N::Insert], drop_column_list)],
    examples: &[
        "CREATE TABLE t(a, b, c DEFAULT 3); INSERT INTO t(b, a) VALUES (1, 2) => CREATE TABLE t(a, b, c DEFAULT 3); INSERT INTO t VALUES (2, 1, 3)",
        "INSERT INTO t(a) VALUES (1) => INSERT INTO t DEFAULT VALUES",
        "INSERT INTO t SELECT 1 =/>",
    ],
};

fn drop_column_list(insert: Node, edits: &mut Edits) -> Option<()> {
    let (source, query) = (insert.child(N::Source)?, insert.query()?);
    let rows = source.span().end..query.span().end;
    edits.add(
        LongShot,
        (rows.len() > 2).then(|| Change::replace(rows, "DEFAULT VALUES")),
    )?;
    let list = insert.child(N::Columns)?;
    let is_known = list.items().all(|name| name.target().is_some());
    let reorder = |row: Node| {
        let value = |column: Node<'_>| {
            let given = insert.value_index(column).and_then(|index| row.item(index));
            let value = given
                .map(Node::text)
                .or_else(|| Some(column.constraint(K::Default)?.value()?.text()));
            value.unwrap_or(b"NULL").to_vec()
        };
        let stored = source
            .columns()
            .filter(|column| column.generator().is_none());
        let span = if row.is(N::Row) {
            row.interior()
        } else {
            row.span()
        };
        Change::replace(span, stored.map(value).collect::<Vec<_>>().join(&b','))
    };
    let rows = query
        .projections()
        .filter(|row| is_known && row.count() == list.count());
    edits.add_together(Safe, all![list.remove(), rows.map(reorder)])
}

#[rustfmt::skip]
pub const FOLD_UPDATES: Pass = Pass {
    name: "fold-updates",
    stage: Stage::Rewrites,
    finders: &[At(&[N::Update], fold_update), Rules(&[
        Rule(N::Insert, Unlikely, "$v.. INTO $t $r.. DO UPDATE $s.. => UPDATE $t $s",
            "INSERT INTO t SELECT 2 ON CONFLICT DO UPDATE SET a = 3 => UPDATE t SET a = 3"),
    ])],
    examples: &[
        "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2); UPDATE t SET b = a + 5 => CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 1 + 5);",
        "CREATE TABLE t(a); INSERT INTO t DEFAULT VALUES; UPDATE t SET a = 2 => CREATE TABLE t(a); INSERT INTO t(a) SELECT 2;",
        "CREATE TABLE t(a); UPDATE t SET a = 2; INSERT INTO t VALUES (1) =/>",
    ],
};

/// The changes that make `row` of `insert` what `set` would leave.
fn as_updated(insert: Node, row: Node, set: Node) -> Vec<Change> {
    let given = |column: Node| row.value_at(insert.value_index(column.target()?)?);
    let old = |column: Node| column.replace(given(column).map_or(&b"NULL"[..], Node::text));
    let assign = |assignment: Node| {
        let new = assignment.operands().next_back()?;
        let olds: Vec<_> = new.all(N::Column).map(old).collect();
        Some(given(assignment.child(N::Column)?)?.replace(new.text_after(&olds)))
    };
    set.items().filter_map(assign).collect()
}

/// The change that gives a row of defaults the constants that `set` assigns.
fn with_assignments(insert: Node, set: Node) -> Option<Change> {
    let (mut names, mut values) = (Vec::new(), Vec::new());
    for assignment in set.items() {
        names.push(assignment.value()?.text());
        values.push(
            assignment
                .operands()
                .next_back()
                .filter(|value| value.is_constant())?
                .text(),
        );
    }
    let defaults = insert.child(N::Source)?.span().end..insert.span().end;
    Some(Change::replace(
        defaults,
        sql!["(", names.join(&b','), ") SELECT", values.join(&b',')],
    ))
}

/// The rows are inserted as an `UPDATE` would leave them.
fn fold_update(update: Node, edits: &mut Edits) -> Option<()> {
    let (table, set) = (
        update.table()?,
        update
            .child(N::Set)
            .filter(|_| update.top().body() == Some(update))?,
    );
    let earlier = all![
        [table],
        table
            .inserts()
            .filter(|insert| insert.span().end < update.span().start)
    ];
    let (mut rows, mut returning) = (Vec::new(), None);
    for insert in earlier {
        rows.extend(
            insert
                .query()
                .into_iter()
                .flat_map(Node::projections)
                .map(|row| as_updated(insert, row, set)),
        );
        if insert != table && insert.query().is_none() {
            rows.push(with_assignments(insert, set).into_iter().collect());
        }
        returning = update
            .child(N::Returning)
            .map(|clause| insert.append(clause.text()));
    }
    let has_returning = returning.is_some() && table.inserts().next().is_some();
    (has_returning || rows.iter().any(|row| !row.is_empty())).then_some(())?;
    let folded = |is_updated: &dyn Fn(usize) -> bool| {
        let updated = (0..rows.len())
            .filter(|&row| is_updated(row))
            .flat_map(|row| rows[row].clone());
        all![updated, returning.clone(), update.top().remove()].collect::<Vec<_>>()
    };
    edits.add(Doubtful, folded(&|_| true))?;
    // Which rows a condition picks is left to the oracle to say.
    update
        .child(N::Where)
        .filter(|_| (2..=4).contains(&rows.len()))?;
    (0..rows.len()).try_for_each(|odd| {
        edits.add(Unlikely, folded(&|row| row == odd))?;
        edits.add(Unlikely, folded(&|row| row != odd))
    })
}
