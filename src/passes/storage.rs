//! All that the passes know of how SQLite stores data: FTS5, R-Tree, and the size of a page.

use super::literals::all_ones;
use super::series::{holds_rows, replace_rows};
use super::support::prelude::*;
use super::support::{CascadingDrop, Filler, Row, Rule, number, quoted, union_of};
use crate::outline::{Node, NodeKind as N};

pub const FAMILY: Family = Family {
    name: "storage",
    passes: &[SHRINK_MODULES, FILL_PAGES],
};

#[rustfmt::skip]
const SHRINK_MODULES: Pass = Pass {
    name: "shrink-modules",
    stage: Stage::Rewrites,
    finders: &[
        At(&[N::CreateVirtual], drop_module_columns),
        At(&[N::CreateVirtual], use_default_rows),
        At(&[N::Setting], be_own_content),
        Rules(&[Rule(N::Select, Even, "SELECT $r.. FROM $t WHERE $c MATCH $p $z.. => SELECT $r FROM $t ( $p ) $z",
            "SELECT a FROM t WHERE t MATCH 'x' => SELECT a FROM t('x')")]),
    ],
    examples: &[
        "CREATE VIRTUAL TABLE r USING rtree(i, a, b, c, d); INSERT INTO r VALUES (1, 2, 3, 4, 5) => CREATE VIRTUAL TABLE r USING rtree(i, a, b); INSERT INTO r VALUES (1, 2, 3)",
        "CREATE VIRTUAL TABLE t USING fts5(a, b); SELECT highlight(t, 1, 2, 3) FROM t => CREATE VIRTUAL TABLE t USING fts5(b); SELECT highlight(t, 0, 2, 3) FROM t",
        "CREATE VIRTUAL TABLE r USING rtree(i, a, b); INSERT INTO r VALUES (7, 0, 0); SELECT 7 => CREATE VIRTUAL TABLE r USING rtree(i, a, b); INSERT INTO r DEFAULT VALUES; SELECT 1",
        "CREATE TABLE t(a); CREATE VIRTUAL TABLE u USING fts5(a, content = t) => CREATE VIRTUAL TABLE u USING fts5(a, content = u)",
        "CREATE TABLE t(a); INSERT INTO t SELECT 1; CREATE VIRTUAL TABLE u USING fts5(a, content = t) => CREATE VIRTUAL TABLE u USING fts5(a, content =); INSERT INTO u SELECT 1;",
        "CREATE TABLE r(i, a, b, c, d) =/>",
    ],
};

fn drop_module_columns(table: Node, edits: &mut Edits) -> Option<()> {
    let columns: Vec<_> = table.columns().collect();
    let drop = |&column| CascadingDrop::column(column, Filler::ONE);
    // R-Tree's coordinates go only in pairs.
    for pair in columns.get(1..)?.as_chunks::<2>().0 {
        edits.add(Doubtful, pair.iter().flat_map(drop))?;
    }
    // FTS5's functions take a column by its number.
    let calls = table
        .script()
        .all(N::Call)
        .filter(|call| call.calls("highlight snippet"));
    let numbers: Vec<_> = calls.filter_map(|call| call.arguments().nth(1)).collect();
    for (index, column) in columns.iter().enumerate() {
        let renumber = |old: &Node| {
            let later = number(old.text()).filter(|&old| old > index as f64)?;
            Some(old.replace((later - 1.0).to_string()))
        };
        let renumbered: Vec<_> = numbers.iter().filter_map(renumber).collect();
        if !renumbered.is_empty() {
            edits.add(Likely, all![drop(column), renumbered])?;
        }
    }
    Some(())
}

/// An R-Tree then numbers the row 1, which the query has to follow.
fn use_default_rows(table: Node, edits: &mut Edits) -> Option<()> {
    table.inserts().try_for_each(|insert| {
        let rows = insert.child(N::Source)?.span().end..insert.query()?.span().end;
        edits.add(
            LongShot,
            all![
                Change::replace(rows, "DEFAULT VALUES"),
                all_ones(table.script())
            ],
        )
    })
}

/// A full-text table does without the table that holds its content: it names none, or itself.
fn be_own_content(setting: Node, edits: &mut Edits) -> Option<()> {
    let (object, table) = (
        setting.child(N::Object)?,
        setting.enclosing(N::CreateVirtual)?,
    );
    let content = object.target().filter(|&content| content != table)?;
    let name = table.name()?.word();
    let rows = content
        .query()
        .map(|query| sql!["; INSERT INTO", name, query.text()]);
    for gone in [object, setting] {
        let definition = sql![
            table.text_after(&[gone.remove()]),
            rows.as_deref().unwrap_or_default()
        ];
        let moved = content
            .inserts()
            .filter_map(|insert| Some(insert.child(N::Source)?.replace(name)));
        edits.add(
            Unlikely,
            all![content.replace(definition), table.top().remove(), moved],
        )?;
    }
    let others = table
        .all(N::Setting)
        .filter(|&other| other != setting)
        .map(Node::remove);
    edits.add(
        LongShot,
        all![object.replace(name), content.top().remove(), others],
    )
}

const FILL_PAGES: Pass = Pass {
    name: "fill-pages",
    stage: Stage::Series,
    finders: &[Each(holds_rows, |holder, edits| {
        replace_rows(holder, edits, 16, long_rows)
    })],
    examples: &[
        "SELECT 1 FROM (VALUES (1), (2), (3), (4), (5)) => SELECT 1 FROM (SELECT 'a..' UNION ALL SELECT 'b..')",
        "SELECT 1 FROM (VALUES (1), (2)) =/>",
    ],
};

/// Two rows that take as much room as many: about a quarter of a page a value, or a whole one.
fn long_rows(rows: &[Row], names: &[&[u8]]) -> Vec<Vec<u8>> {
    let row = |letter, bytes| vec![quoted(&vec![letter; bytes]); rows[0].len()];
    let query = |bytes| union_of(&[row(b'a', bytes), row(b'b', bytes)], names);
    [1000, 4000].map(query).into()
}
