//! Coupled edits: a column or a joined table goes from every place that mentions it.

use super::Pass;
use super::support::{Filler, LONG_SHOT, Mender, known_value};
use crate::lexer::Keyword;
use crate::script::{Edit, Node, Part, Script};

const ONE: Filler = Filler::Value(b"1");

pub const DROP_COLUMNS: Pass = Pass {
    name: "drop-columns",
    edits: drop_columns,
    examples: &[
        (
            "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2), (3, 4); SELECT a + b, b FROM t",
            "CREATE TABLE t(a); INSERT INTO t VALUES (1), (3); SELECT a + 2 FROM t",
        ),
        (
            "CREATE TABLE t(a, b, UNIQUE(b)); INSERT INTO t(b, a) SELECT 1, 2; UPDATE t SET a = 1, b = 2",
            "CREATE TABLE t(a); INSERT INTO t(a) SELECT 2; UPDATE t SET a = 1",
        ),
        (
            "CREATE TABLE t(a, b); INSERT INTO t SELECT * FROM (VALUES (1, 2))",
            "CREATE TABLE t(b); INSERT INTO t SELECT * FROM (VALUES (2))",
        ),
        (
            "WITH c(x, y) AS (SELECT 1, 2 UNION SELECT 3, 4 ORDER BY 2) SELECT y FROM c",
            "WITH c(y) AS (SELECT 2 UNION SELECT 4 ORDER BY 1) SELECT y FROM c",
        ),
        (
            "CREATE VIRTUAL TABLE r USING rtree(i, a, b, c, d); INSERT INTO r VALUES (1, 2, 3, 4, 5)",
            "CREATE VIRTUAL TABLE r USING rtree(i, a, b); INSERT INTO r VALUES (1, 2, 3)",
        ),
        ("SELECT (1, 2) < (3, 4)", "SELECT (2) < (4)"),
    ],
};

fn drop_columns(script: &Script, edits: &mut Vec<Edit>) {
    let is_sorted_by_number = script.all(Part::Term).any(|term| term.ordinal().is_some());
    for node in script.root().subtree() {
        let list = match node.part() {
            Part::Definitions | Part::Names | Part::Results | Part::Columns => node,
            Part::Alter => {
                let added = node.child(Part::ColumnDefinition).filter(|c| c.is_used());
                edits.extend(added.map(|c| Edit::new(0.4).with_all(Mender::drop(c, Filler::Null))));
                continue;
            }
            Part::Values => match node.items().next() {
                Some(row) => row,
                None => continue,
            },
            Part::Operation(_) | Part::Assignment => {
                narrow_row_values(node, edits);
                continue;
            }
            _ => continue,
        };
        if is_filled_elsewhere(list) || list.only_item().is_some() {
            continue;
        }
        let columns = list
            .items()
            .filter(|item| !matches!(item.part(), Part::Constraint | Part::Setting));
        for column in columns {
            drop_column(column, list, is_sorted_by_number, edits);
        }
        if list.inside(Part::CreateVirtual).is_some() {
            drop_last_two(list, edits);
        }
    }
}

/// Whether the columns of `list` are dropped along with those of another list.
fn is_filled_elsewhere(list: Node) -> bool {
    if list.is(Part::Columns) {
        return list.inside(Part::Insert).is_none();
    }
    let Some(query) = list.parent().and_then(|arm| arm.inside(Part::Query)) else {
        return false;
    };
    let owner = query
        .ancestry()
        .skip(1)
        .find(|node| !node.is(Part::Subquery));
    let has_own_list = owner.is_some_and(|owner| {
        let fills_table = owner.is(Part::Insert) && owner.table().is_some();
        fills_table
            || owner
                .child(Part::Names)
                .or(owner.child(Part::Columns))
                .is_some()
    });
    let has_star = || {
        list.items()
            .any(|result| result.child(Part::Star).is_some())
    };
    (has_own_list || query.projections().next() != Some(list)) && !has_star()
}

fn drop_column(column: Node, list: Node, is_sorted_by_number: bool, edits: &mut Vec<Edit>) {
    if list.is(Part::Columns) {
        // The table's own column is dropped from all inserts at once, so this seldom adds anything.
        let chance = if column.target().is_some() { 0.15 } else { 0.5 };
        let edit = Edit::new(chance).with_all(Mender::drop_value(column));
        return edits.push(edit.grouped_by(list));
    }
    let is_read = column.reads().next().is_some();
    if !is_read {
        let is_shown = list
            .ancestry()
            .nth(3)
            .is_some_and(|node| node.is(Part::Statement));
        let chance = if is_shown && list.is(Part::Results) {
            0.5
        } else {
            0.8
        };
        let edit = Edit::new(chance).with_all(Mender::drop(column, ONE));
        edits.push(edit.grouped_by(list));
        if is_sorted_by_number {
            edits.push(Edit::new(LONG_SHOT).with_all(Mender::drop(column, Filler::Null)));
        }
        return;
    }
    let filler = known_value(column).map_or(&b"1"[..], Node::text);
    edits.push(Edit::new(0.3).with_all(Mender::drop(column, Filler::Value(filler))));
    edits.push(Edit::new(LONG_SHOT).with_all(Mender::drop(column, Filler::Null)));
}

/// R-Tree's coordinates go only in pairs.
fn drop_last_two(list: Node, edits: &mut Vec<Edit>) {
    let columns: Vec<_> = list
        .items()
        .filter(|c| c.is(Part::ColumnDefinition))
        .collect();
    for pair in columns[columns.len().min(1)..].chunks_exact(2) {
        let changes = pair.iter().flat_map(|&column| Mender::drop(column, ONE));
        edits.push(Edit::new(0.3).with_all(changes));
    }
}

/// `(a, b) = (c, d)`: the same position goes from both sides.
fn narrow_row_values(comparison: Node, edits: &mut Vec<Edit>) {
    let is_row = |side: &Node| matches!(side.part(), Part::Parens | Part::Columns);
    let Some(row) = comparison
        .children()
        .find(|s| is_row(s) && s.items().nth(1).is_some())
    else {
        return;
    };
    let mut lists = Vec::new();
    for side in comparison.children() {
        match side.part() {
            Part::Subquery => lists.extend(side.query().into_iter().flat_map(Node::projections)),
            Part::Arguments => lists.extend(side.items()),
            _ => lists.push(side),
        }
    }
    for index in 0..row.items().count() {
        let items = lists.iter().filter_map(|list| list.items().nth(index));
        edits.push(Edit::new(0.4).with_all(items.map(Node::remove)));
    }
}

pub const DROP_SOURCES: Pass = Pass {
    name: "drop-sources",
    edits: drop_sources,
    examples: &[
        (
            "SELECT x.a, y.b FROM t x JOIN u y ON x.a = y.a WHERE x.c > y.c",
            "SELECT y.b FROM u y WHERE 1 > y.c",
        ),
        ("SELECT a + 2 FROM t", "SELECT 1 + 2"),
        ("SELECT * FROM t WHERE f(a)", "SELECT 1 WHERE f(NULL)"),
        (
            "SELECT f(a) FROM (SELECT a FROM t)",
            "SELECT f(1) FROM (SELECT 1)",
        ),
    ],
};

fn drop_sources(script: &Script, edits: &mut Vec<Edit>) {
    for list in script
        .root()
        .subtree()
        .filter(|n| matches!(n.part(), Part::From | Part::Join))
    {
        if list.is(Part::From) {
            let chance = if list.only_item().is_some() {
                0.25
            } else {
                0.15
            };
            edits.push(Edit::new(chance).with_all(Mender::drop(list, ONE)));
            edits.push(Edit::new(LONG_SHOT).with_all(Mender::drop(list, Filler::Null)));
        }
        for source in list.items() {
            if list.only_item().is_none() {
                let edit = Edit::new(0.5).with_all(Mender::drop(source, ONE));
                edits.push(edit.grouped_by(list));
                edits.push(Edit::new(LONG_SHOT).with_all(Mender::drop(source, Filler::Null)));
            }
            // One row of nothing in particular; a table then needs no definition.
            if let Some(body) = source.children().next().filter(|body| !body.is(Part::Join)) {
                let mut changes = Mender::drop(source, ONE);
                changes[0] = body.replace("(SELECT 1)");
                edits.push(Edit::new(0.15).with_all(changes));
            }
        }
    }
}

pub const MERGE_SOURCES: Pass = Pass {
    name: "merge-sources",
    edits: merge_sources,
    examples: &[
        (
            "CREATE TABLE t(a, b); SELECT x.a, y.b FROM t x JOIN t y",
            "CREATE TABLE t(a, b); SELECT x.a, x.b FROM t x",
        ),
        (
            "CREATE TABLE t(a); CREATE TRIGGER r DELETE ON t BEGIN SELECT a FROM t; END",
            "CREATE TABLE t(a); CREATE TRIGGER r DELETE ON t BEGIN SELECT old.a; END",
        ),
    ],
};

/// A source goes, and its columns come from a neighbour or from a statement around it.
fn merge_sources(script: &Script, edits: &mut Vec<Edit>) {
    for source in script.all(Part::Source).filter(|source| source.is_item()) {
        let is_own_condition = |user: &Node| source.contains(*user);
        let columns: Vec<_> = source
            .uses()
            .filter(|user| user.is(Part::Column) && !is_own_condition(user))
            .collect();
        let owners = source
            .ancestry()
            .take(NEARBY)
            .filter(|node| !node.is(Part::From) && !node.is(Part::Source));
        let heirs = owners
            .flat_map(Node::sources)
            .filter(|heir| *heir != source && !heir.contains(source));
        for heir in heirs.take(2).filter(|_| !columns.is_empty()) {
            let row: &[u8] = match heir
                .inside(Part::CreateTrigger)
                .and_then(|t| t.child(Part::Event))
            {
                Some(event) if event.starts_with(Keyword::Delete) => b"old",
                Some(_) => b"new",
                None => heir.name().map_or(&[], Node::word),
            };
            let inherit = |column: &Node| {
                let mut names = heir.columns().filter_map(Node::name);
                let name = names
                    .clone()
                    .find(|name| name.symbol() == column.symbol())
                    .or_else(|| names.next())?;
                Some(column.replace(sql![
                    row,
                    if row.is_empty() { "" } else { "." },
                    name.word()
                ]))
            };
            if let Some(changes) = columns.iter().map(inherit).collect::<Option<Vec<_>>>() {
                let is_twin = heir.table().is_some() && heir.table() == source.table();
                edits.push(
                    Edit::new(if is_twin { 0.25 } else { LONG_SHOT })
                        .with(source.remove())
                        .with_all(changes),
                );
            }
        }
    }
}

/// How many ranges out from a source its heir is sought.
const NEARBY: usize = 12;
