//! Shorter ways of saying things that only these dialects have.

use super::dialect_of;
use crate::dialect::Dialect;
use crate::outline::{Level, Node, NodeKind as N};
use crate::passes::series::holds_rows;
use crate::passes::support::prelude::*;
use crate::passes::support::{Contents, Rule, name_if_read, number, union_of};

pub const USE_RANGES: Pass = Pass {
    name: "use-ranges",
    stage: Stage::Structure,
    finders: &[Each(holds_rows, use_range)],
    examples: &[
        "CREATE TABLE t(a UTINYINT); INSERT INTO t VALUES (5), (9) => CREATE TABLE t(a UTINYINT); INSERT INTO t SELECT range FROM range(2)",
        "CREATE TABLE t(a bytea, b int); INSERT INTO t VALUES ('x', 5), ('x', 9), ('x', 7), ('x', 1) => CREATE TABLE t(a bytea, b int); INSERT INTO t SELECT 'x', i FROM generate_series(1, 4) i",
        "CREATE TABLE t(a DATE); INSERT INTO t VALUES (DATE '1'), (DATE '2') => CREATE TABLE t(a int); INSERT INTO t SELECT range FROM range(2)",
        "PIVOT (SELECT 'x' a UNION SELECT 'y') ON a => PIVOT (SELECT range a FROM range(2)) ON a",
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
    let with = format!("WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT {count})");
    let with = if dialect == Dialect::Mysql { &with } else { "" };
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
    let varies = |index: usize| rows.iter().any(|row| row[index] != rows[0][index]);
    let is_number = |index: usize| number(&rows[0][index]).is_some();
    // Other values than numbers stay as in the first row, or their columns become numeric.
    for retypes in [false, true] {
        let counts = |index: usize| varies(index) && (retypes || is_number(index));
        let value = |&index: &usize| {
            if counts(index) {
                counter.into()
            } else {
                rows[0][index].clone()
            }
        };
        let row: Vec<_> = places.iter().map(value).collect();
        let retyped = (0..width).filter(|&index| counts(index) && !is_number(index));
        let types = retyped
            .filter_map(|index| Some(contents.columns[index].child(N::Type)?.replace("int")));
        let query = filled
            .query()?
            .replace(sql![with, union_of(&[row], &names), source]);
        let tier = if count < MANY_ROWS || width > FEW_COLUMNS {
            LongShot
        } else {
            Unlikely
        };
        edits.add(tier, all![query, later.clone(), types])?;
    }
    Some(())
}

/// So many rows of so few columns have outlasted deletion, so a range is worth trying early.
const MANY_ROWS: usize = 8;
const FEW_COLUMNS: usize = 2;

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
