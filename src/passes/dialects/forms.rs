//! Shorter ways of saying things that only these dialects have.

use super::dialect_of;
use crate::dialect::Dialect;
use crate::outline::{Level, Node, NodeKind as N};
use crate::passes::support::prelude::*;
use crate::passes::support::{Contents, Rule, is_relation, name_if_read, number, union_of};

pub const USE_RANGES: Pass = Pass {
    name: "use-ranges",
    stage: Stage::Series,
    finders: &[Each(is_relation, use_range)],
    examples: &[
        "CREATE TABLE t(a UTINYINT); INSERT INTO t VALUES (5), (9) => CREATE TABLE t(a UTINYINT); INSERT INTO t SELECT range FROM range(2)",
        "CREATE TABLE t(a bytea, b int); INSERT INTO t VALUES ('x', 5), ('x', 9), ('x', 7), ('x', 1) => CREATE TABLE t(a bytea, b int); INSERT INTO t SELECT 'x', i FROM generate_series(1, 4) i",
        "CREATE TABLE t(a INT); INSERT INTO t VALUES (5), (9) =/>",
    ],
};

/// For a bug that needs many rows but no particular ones: each column that varies counts up.
fn use_range(table: Node, edits: &mut Edits) -> Option<()> {
    let dialect = dialect_of(table)?;
    let contents = Contents::of(table);
    let (count, width) = (contents.rows.len(), contents.columns.len());
    (count > 1 && count * width <= 4 * table.script().tokens().len()).then_some(())?;
    let (counter, source) = match dialect {
        Dialect::Duckdb => ("range", format!("FROM range({count})")),
        Dialect::Postgres => ("i", format!("FROM generate_series(1, {count}) i")),
        _ => ("i", "FROM n".into()),
    };
    let filled = contents.inserts.first().copied().unwrap_or(table);
    let mut places: Vec<_> = (0..width).collect();
    if filled != table {
        places.retain(|&index| filled.value_index(contents.columns[index]).is_some());
        places.sort_by_key(|&index| filled.value_index(contents.columns[index]));
    }
    let names: Vec<_> = table
        .columns()
        .filter(|_| filled == table)
        .map(name_if_read)
        .collect();
    let rows = contents.stored_rows();
    let later = contents
        .inserts
        .iter()
        .skip(1)
        .map(|insert| insert.top().remove());
    // All that vary count up; or only the numbers do, beside the first row's other values.
    for numbers_only in [false, true] {
        let value = |&index: &usize| {
            let first = &rows[0][index];
            let varies = rows.iter().any(|row| row[index] != *first);
            if varies && (!numbers_only || number(first).is_some()) {
                counter.into()
            } else {
                first.clone()
            }
        };
        let row: Vec<_> = places.iter().map(value).collect();
        let select = union_of(&[row], &names);
        let query = match dialect {
            Dialect::Mysql => sql![
                format!(
                    "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT {count})"
                ),
                select,
                source
            ],
            _ => sql![select, source],
        };
        let tier = if count < MANY_ROWS {
            LongShot
        } else {
            Unlikely
        };
        edits.add(tier, all![filled.query()?.replace(query), later.clone()])?;
    }
    Some(())
}

/// From here on, deleting rows one by one is slow enough for a range to be tried early.
const MANY_ROWS: usize = 200;

pub const USE_DIALECT_FORMS: Pass = Pass {
    name: "use-dialect-forms",
    stage: Stage::Rewrites,
    finders: &[Each(|node| dialect_of(node).is_some(), use_forms)],
    examples: &[
        "SELECT * FROM range(1) => FROM range(1)",
        "FROM t SELECT a WHERE b => FROM t WHERE b",
        "SELECT CAST(a AS UTINYINT) => SELECT a::UTINYINT",
        "SELECT '1'::date => SELECT date '1'",
        "SELECT * FROM t; DO $$ $$ => TABLE t; DO $$ $$",
        "SELECT * FROM t =/>",
    ],
};

#[rustfmt::skip]
const FORMS: &[(&[Dialect], Rule)] = {
    use Dialect::{Duckdb, Mysql, Postgres};
    &[
        (&[Duckdb], Rule(N::Select, Even, "SELECT $r.. FROM $z.. => FROM $z", "")),
        (&[Duckdb], Rule(N::Select, Even, "FROM $t.. SELECT $r $z.. => FROM $t $z", "")),
        (&[Postgres, Mysql], Rule(N::Select, Even, "SELECT $r.. FROM $t => TABLE $t", "")),
        (&[Duckdb, Postgres], Rule(N::Cast, Likely, "CAST|TRY_CAST ( $a AS $t.. ) => $a :: $t", "")),
        (&[Duckdb, Postgres], Rule(N::Operation(Level::Suffix), Likely, "$a' :: $t => $t $a", "")),
    ]
};

fn use_forms(node: Node, edits: &mut Edits) -> Option<()> {
    let own = FORMS
        .iter()
        .filter(|(dialects, _)| dialects.contains(&node.script().dialect()));
    own.into_iter()
        .try_for_each(|(_, rule)| rule.offer(node, edits))
}
