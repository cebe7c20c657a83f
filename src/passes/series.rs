//! For a bug that needs many rows but no particular ones: a loop in place of the rows.

use super::Pass;
use super::support::{Contents, FAIR, LONG_SHOT, union_of};
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

pub const GENERATE_ROWS: Pass = Pass {
    name: "generate-rows",
    stage: super::Stage::Series,
    list: generate_rows,
    examples: &[
        (
            "CREATE TABLE t(a, b); INSERT INTO t VALUES (5, 0), (9, 0), (4, 0), (7, 0), (3, 0)",
            "CREATE TABLE t(a, b); INSERT INTO t WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 5) SELECT i, 0 FROM n",
        ),
        (
            "SELECT 1 FROM (VALUES (7), (7), (8), (7), (8))",
            "SELECT 1 FROM (WITH n AS (SELECT 7 UNION ALL SELECT 8 UNION ALL SELECT * FROM n LIMIT 5) SELECT * FROM n)",
        ),
    ],
};

/// Fewer rows are shorter than the loop.
const FEWEST_ROWS: usize = 5;
/// With this many, deleting rows one by one is slow enough for the loop to be tried early.
const MANY_ROWS: usize = 64;
/// The most columns that get to be the only one that counts up, and the most rows to cycle through.
const FEW: usize = 4;

/// About a quarter of a database page, and a whole one.
const PACKED_BYTES: [usize; 2] = [1000, 4000];

type Row = Vec<Vec<u8>>;

fn generate_rows(script: &Outline, edits: &mut Vec<Edit>) {
    let holds_rows = |node: &Node| {
        node.kind().is_relation() || node.is(NodeKind::Source) && node.query().is_some()
    };
    for holder in script.root().subtree().filter(holds_rows) {
        let contents = Contents::of(holder);
        if contents.rows.len() < FEWEST_ROWS || contents.columns.is_empty() {
            continue;
        }
        let filled = contents.inserts.first().copied().unwrap_or(holder);
        let Some(query) = filled.query() else {
            continue;
        };
        let name = |column: &Node<'_>| match column.name().filter(|_| filled == holder) {
            Some(name) => name.word().to_vec(),
            None => Vec::new(),
        };
        let names: Vec<_> = contents.columns.iter().map(name).collect();
        let mut removals: Vec<Change> = contents
            .inserts
            .iter()
            .skip(1)
            .map(|insert| insert.top().remove())
            .collect();
        removals.extend(filled.child(NodeKind::Columns).map(Node::remove));

        let chance = if contents.rows.len() < MANY_ROWS {
            LONG_SHOT
        } else {
            FAIR
        };
        let rows = contents.stored_rows();
        let names: Vec<_> = names.iter().map(Vec::as_slice).collect();
        let packed = PACKED_BYTES.map(|bytes| {
            (
                union_of(&packed(&rows, bytes), &names),
                if rows.len() < 16 { LONG_SHOT } else { FAIR },
            )
        });
        let loops = series_like(&rows, &names)
            .into_iter()
            .map(|series| (series, chance));
        for (series, chance) in loops.chain(packed) {
            edits.push(
                Edit::new(chance)
                    .with(query.replace(series))
                    .with_all(removals.clone()),
            );
        }
    }
}

/// Two rows that take as much room as many, for a bug that needs full pages.
fn packed(rows: &[Row], bytes: usize) -> [Row; 2] {
    let width = rows[0].len();
    [b'a', b'b'].map(|letter| vec![[&b"'"[..], &vec![letter; bytes], b"'"].concat(); width])
}

/// Queries that give about as many rows as `rows`, with columns that count up or repeat.
fn series_like(rows: &[Row], names: &[&[u8]]) -> Vec<Vec<u8>> {
    let first = &rows[0];
    let varies = |&column: &usize| rows.iter().any(|row| row[column] != first[column]);
    let varying: Vec<_> = (0..first.len()).filter(varies).collect();
    let counting = |columns: &[usize], count: usize| {
        let mut row = first.clone();
        columns.iter().for_each(|&column| row[column] = b"i".into());
        let counter = format!("WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT {count})");
        sql![counter, union_of(&[row], names), "FROM n"]
    };
    // Rows that are shorter or more alike than the old ones may have to be more.
    let mut series = vec![
        counting(&varying, rows.len()),
        counting(&varying, 10 * rows.len()),
    ];
    if varying.len() > 1 {
        series.extend(
            varying
                .chunks(1)
                .take(FEW)
                .map(|only| counting(only, rows.len())),
        );
    }

    let mut distinct: Vec<Row> = Vec::new();
    for row in rows {
        if distinct.len() < FEW && !distinct.contains(row) {
            distinct.push(row.clone());
        }
    }
    let tail = format!(
        "UNION ALL SELECT * FROM n LIMIT {}) SELECT * FROM n",
        rows.len()
    );
    for cycle in [&distinct[..1], &distinct] {
        series.push(sql!["WITH n AS (", union_of(cycle, names), tail]);
    }
    series
}
