//! For a bug that needs many rows but no particular ones: a loop in place of the rows.

use super::support::prelude::*;
use super::support::{Contents, Row, union_of};
use crate::dialect::Dialect;
use crate::outline::{Node, NodeKind as N};

pub const FAMILY: Family = Family {
    name: "series",
    passes: &[GENERATE_ROWS, UNROLL_LOOPS],
};

const GENERATE_ROWS: Pass = Pass {
    name: "generate-rows",
    stage: Stage::Series,
    finders: &[Each(holds_rows, |holder, edits| {
        replace_rows(holder, edits, 64, series_like)
    })],
    examples: &[
        "CREATE TABLE t(a, b); INSERT INTO t VALUES (5, 0), (9, 0), (4, 0), (7, 0), (3, 0) => CREATE TABLE t(a, b); INSERT INTO t WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 5) SELECT i, 0 FROM n",
        "SELECT 1 FROM (VALUES (7), (7), (8), (7), (8)) => SELECT 1 FROM (WITH n AS (SELECT 7 UNION ALL SELECT 8 UNION ALL SELECT * FROM n LIMIT 5) SELECT * FROM n)",
        "CREATE TABLE t(a); INSERT INTO t VALUES (1), (2) =/>",
    ],
};

/// Fewer rows are shorter than the loop.
const FEWEST_ROWS: usize = 5;
/// The most columns that get to be the only one that counts up, and the most rows to cycle through.
const FEW: usize = 4;

pub(super) fn holds_rows(node: Node) -> bool {
    node.kind().is_relation() || node.is(N::Source) && node.query().is_some()
}

/// Offers each of the `queries` for some rows and column names in place of the rows of `holder`.
///
/// With `many` rows, deleting them one by one is slow enough for that to be tried early.
pub(super) fn replace_rows(
    holder: Node,
    edits: &mut Edits,
    many: usize,
    queries: impl Fn(&[Row], &[&[u8]]) -> Vec<Vec<u8>>,
) -> Option<()> {
    // The other engines have ranges of their own.
    (holder.script().dialect() == Dialect::Sqlite).then_some(())?;
    let contents = Contents::of(holder);
    let (count, width) = (contents.rows.len(), contents.columns.len());
    // Rows that name few of many columns would take far more room than the script.
    let is_affordable = count * width <= 4 * holder.script().tokens().len();
    (count >= FEWEST_ROWS && width > 0 && is_affordable).then_some(())?;
    let filled = contents.inserts.first().copied().unwrap_or(holder);
    let names = contents
        .columns
        .iter()
        .map(|column| column.name().filter(|_| filled == holder));
    let names: Vec<_> = names.map(|name| name.map_or(&[][..], Node::word)).collect();
    let later = contents.inserts.iter().skip(1).map(|insert| insert.top());
    let removals = later.chain(filled.child(N::Columns)).map(Node::remove);
    let tier = if count < many { LongShot } else { Unlikely };
    for query in queries(&contents.stored_rows(), &names) {
        edits.add(tier, all![filled.query()?.replace(query), removals.clone()])?;
    }
    Some(())
}

/// Queries that give about as many rows as `rows`, with columns that count up or repeat.
fn series_like(rows: &[Row], names: &[&[u8]]) -> Vec<Vec<u8>> {
    let (first, count) = (&rows[0], rows.len());
    let varies = |&column: &usize| rows.iter().any(|row| row[column] != first[column]);
    let varying: Vec<_> = (0..first.len()).filter(varies).collect();
    let counting = |columns: &[usize], count: usize| {
        let mut row = first.clone();
        columns.iter().for_each(|&column| row[column] = b"i".into());
        let counter = format!("WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT {count})");
        sql![counter, union_of(&[row], names), "FROM n"]
    };
    // Rows that are shorter or more alike than the old ones may have to be more.
    let mut series = vec![counting(&varying, count), counting(&varying, 10 * count)];
    let alone = varying.chunks(1).take(FEW).filter(|_| varying.len() > 1);
    series.extend(alone.map(|only| counting(only, count)));

    let mut distinct: Vec<Row> = Vec::new();
    for row in rows {
        if distinct.len() < FEW && !distinct.contains(row) {
            distinct.push(row.clone());
        }
    }
    let tail = format!("UNION ALL SELECT * FROM n LIMIT {count}) SELECT * FROM n");
    series.extend(
        [&distinct[..1], &distinct].map(|cycle| sql!["WITH n AS (", union_of(cycle, names), tail]),
    );
    series
}

const UNROLL_LOOPS: Pass = Pass {
    name: "unroll-loops",
    stage: Stage::Rewrites,
    finders: &[Each(is_loop, unroll_loop)],
    examples: &[
        "WITH n AS (SELECT 1 i UNION SELECT i + 1 FROM n LIMIT 9) SELECT i FROM n => WITH n AS (SELECT 1 i UNION SELECT 2 UNION SELECT 3) SELECT i FROM n",
        "WITH n AS (SELECT 1 i UNION SELECT i + 1 FROM t) SELECT i FROM n =/>",
    ],
};

/// Whether it is a CTE that reads itself.
fn is_loop(node: Node) -> bool {
    node.is(N::Cte) && node.uses().any(|user| node.contains(user))
}

/// The other way round, for a bug that turns out to need only a few rows.
fn unroll_loop(cte: Node, edits: &mut Edits) -> Option<()> {
    let query = cte.query()?;
    let (first, width) = (query.item(0)?, query.projections().next()?.count());
    let row = |number: usize| sql![" UNION SELECT", vec![number.to_string(); width].join(",")];
    (3..FEWEST_ROWS).try_for_each(|count| {
        let rows: Vec<_> = (2..=count).flat_map(row).collect();
        edits.add(
            Doubtful,
            Change::replace(first.span().end..query.span().end, rows),
        )
    })
}
