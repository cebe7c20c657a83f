//! A column goes from its definition, its rows and its uses.

use crate::outline::{Level, Node, NodeKind as N};
use crate::passes::support::prelude::*;
use crate::passes::support::{CascadingDrop, Filler};

pub const DROP_COLUMNS: Pass = Pass {
    name: "drop-columns",
    stage: Stage::Structure,
    finders: &[
        Each(defines_columns, drop_columns),
        At(&[N::Columns], drop_listed_names),
        At(&[N::Alter], drop_added_column),
        At(
            &[
                N::Operation(Level::Equality),
                N::Operation(Level::Order),
                N::Assignment,
            ],
            narrow_row_values,
        ),
    ],
    examples: &[
        "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2), (3, 4); SELECT a + b, b FROM t => CREATE TABLE t(a); INSERT INTO t VALUES (1), (3); SELECT a + 2 FROM t",
        "CREATE TABLE t(a, b, UNIQUE(b)); INSERT INTO t(b, a) SELECT 1, 2; UPDATE t SET a = 1, b = 2 => CREATE TABLE t(a); INSERT INTO t(a) SELECT 2; UPDATE t SET a = 1",
        "CREATE TABLE t(a, b); INSERT INTO t SELECT * FROM (VALUES (1, 2)) => CREATE TABLE t(b); INSERT INTO t SELECT * FROM (VALUES (2))",
        "WITH c(x, y) AS (SELECT 1, 2 UNION SELECT 3, 4 ORDER BY 2) SELECT y FROM c => WITH c(y) AS (SELECT 2 UNION SELECT 4 ORDER BY 1) SELECT y FROM c",
        "SELECT 1, 5 UNION SELECT 3, 4 => SELECT 5 UNION ALL SELECT 4",
        "SELECT * FROM (SELECT 7, 8) GROUP BY 1 => SELECT * FROM (SELECT 8) GROUP BY NULL",
        "SELECT a < b FROM (SELECT CAST(0 AS TEXT) a, 1 b) => SELECT CAST(0 AS TEXT) < b FROM (SELECT 1 b)",
        "SELECT (1, 2) < (3, 4) => SELECT (2) < (4)",
        "SELECT 1, 2 UNION SELECT 3, 4 =/> SELECT 1, 2 UNION SELECT 3",
        "CREATE TABLE t(a); INSERT INTO t(a) VALUES (1) =/>",
    ],
};

/// Whether `list` has several columns, which do not just go along with those of another list.
fn defines_columns(list: Node) -> bool {
    let is_list = matches!(list.kind(), N::Definitions | N::Names | N::Results | N::Row);
    let is_led = |query: Node| {
        let has_names = query.receiver().is_some_and(|receiver| {
            let fills_table = receiver.is(N::Insert) && receiver.table().is_some();
            fills_table
                || receiver
                    .child(N::Names)
                    .or(receiver.child(N::Columns))
                    .is_some()
        });
        let has_star = list.items().any(|result| result.child(N::Star).is_some());
        (has_names || query.projections().next() != Some(list)) && !has_star
    };
    is_list && list.count() > 1 && !list.projected_query().is_some_and(is_led)
}

/// A column with more rows or uses than this is dropped in only one way, until it has fewer.
const MOST_CHANGES: usize = 256;

fn drop_columns(list: Node, edits: &mut Edits) -> Option<()> {
    let query = list.projected_query();
    let is_shown = query.is_some_and(|query| query.inside(N::Statement).is_some());
    let arms = query.into_iter().flat_map(Node::items);
    let united = arms.filter(|arm| arm.preceded_by() == Some(T::Keyword(K::Union)));
    let alls: Vec<_> = united
        .map(|arm| Change::insert(arm.span().start, "ALL"))
        .collect();
    let holder = query.map_or(list.parent(), Node::receiver);
    let table_uses = holder.map_or(0, |holder| holder.uses().count());
    for column in list
        .items()
        .filter(|item| !matches!(item.kind(), N::Constraint | N::Setting))
    {
        // Each use of the table is searched for each column.
        edits.spend(table_uses)?;
        let known = column.known_value();
        let filler = known.map_or(Filler::ONE, |value| Filler::Value(value.text()));
        let plain = CascadingDrop::column(column, filler);
        let nulled = || CascadingDrop::column(column, Filler::Null);
        // With fewer columns, a `UNION` merges and sorts its rows in another way.
        if !alls.is_empty() {
            edits.add(LongShot, all![nulled(), alls.clone()])?;
        }
        if column.reads().next().is_some() {
            edits.add(Doubtful, plain)?;
            if known.is_some_and(|value| value.is(N::Cast)) {
                edits.add(Doubtful, CascadingDrop::column(column, Filler::ONE))?;
            }
            edits.add(LongShot, nulled())?;
            continue;
        }
        // The two differ only if a sort key picks the column by its number.
        let written = |changes: &[Change]| {
            changes
                .iter()
                .map(|change| change.text().len())
                .sum::<usize>()
        };
        let nulled = (plain.len() < MOST_CHANGES)
            .then(nulled)
            .filter(|nulled| written(nulled) != written(&plain));
        edits.add_to(list.id(), if is_shown { Even } else { Safe }, plain)?;
        edits.add(Doubtful, nulled.unwrap_or_default())?;
    }
    Some(())
}

fn drop_listed_names(list: Node, edits: &mut Edits) -> Option<()> {
    list.inside(N::Insert).filter(|_| list.count() > 1)?;
    list.items().try_for_each(|name| {
        // The table's own column is dropped from all inserts at once, so this seldom adds anything.
        let tier = if name.target().is_some() {
            Unlikely
        } else {
            Even
        };
        edits.add_to(list.id(), tier, CascadingDrop::listed_name(name))
    })
}

fn drop_added_column(alter: Node, edits: &mut Edits) -> Option<()> {
    let added = alter
        .child(N::ColumnDefinition)
        .filter(|added| added.is_used())?;
    edits.spend(alter.table().map_or(0, |table| table.uses().count()))?;
    edits.add(Even, CascadingDrop::column(added, Filler::Null))
}

/// `(a, b) = (c, d)`: the same position goes from both sides.
fn narrow_row_values(comparison: Node, edits: &mut Edits) -> Option<()> {
    let is_row = |side: &Node| matches!(side.kind(), N::Parens | N::Columns) && side.count() > 1;
    let width = comparison.children().find(is_row)?.count();
    let mut lists = Vec::new();
    for side in comparison.children() {
        match side.kind() {
            N::Subquery => lists.extend(side.query()?.projections()),
            N::Arguments => lists.extend(side.items()),
            _ => lists.push(side),
        }
    }
    lists.retain(|list| list.count() == width);
    (0..width).try_for_each(|index| {
        edits.add(
            Even,
            lists
                .iter()
                .filter_map(|list| Some(list.item(index)?.remove())),
        )
    })
}
