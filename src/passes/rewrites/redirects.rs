//! The uses of a column or table go to another that the script has anyway.

use crate::outline::{Node, NodeKind as N};
use crate::passes::support::prelude::*;
use crate::passes::support::*;

/// How many others each name is tried against; all pairs would be too many.
const PARTNERS: usize = 3;

pub const MERGE_COLUMNS: Pass = Pass {
    name: "merge-columns",
    stage: Stage::Rewrites,
    finders: &[At(&[N::ColumnDefinition, N::Result, N::Name], merge_column)],
    examples: &[
        "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2); SELECT a FROM t ORDER BY b => CREATE TABLE t(a); INSERT INTO t VALUES (1); SELECT a FROM t ORDER BY a",
        "CREATE TABLE t(a UNIQUE, b REAL); SELECT b FROM t => CREATE TABLE t(a REAL UNIQUE); SELECT a FROM t",
        "CREATE TABLE t(a); ALTER TABLE t ADD b; SELECT b FROM t => CREATE TABLE t(a); SELECT a FROM t",
        "SELECT b FROM (SELECT 1, 2 b) => SELECT b FROM (SELECT 1 b)",
        "CREATE TABLE t(a); CREATE TABLE u(b); SELECT a, b FROM t, u =/>",
    ],
};

fn merge_column(column: Node, edits: &mut Edits) -> Option<()> {
    let list = column.parent().filter(|_| column.is_used())?;
    let earlier = list.child(N::Source).into_iter().flat_map(Node::columns);
    let others = list.items().chain(earlier).filter(|&other| other != column);
    let definition = CascadingDrop::definition(column);
    // A result with no name can take this one's.
    let is_unnamed =
        |other: &Node| other.is(N::Result) && other.name().is_none() && other.value().is_some();
    for kept in others.clone().filter(is_unnamed).take(PARTNERS) {
        edits.add(
            Unlikely,
            all![kept.append(name_if_read(column)), definition.clone()],
        )?;
    }
    for (kept, name) in others
        .filter_map(|other| Some((other, other.name()?)))
        .take(PARTNERS)
    {
        let merged = || all![redirect_column(column, name.word()), definition.clone()];
        // The column that stays may need the type and constraints of both.
        if column.is(N::ColumnDefinition) && column.size() > 1 {
            let before = if column.child(N::Type).is_some() {
                name
            } else {
                kept
            };
            edits.add(
                Doubtful,
                all![merged(), before.append(column.text_behind(column.name()?))],
            )?;
        }
        edits.add(Doubtful, merged())?;
    }
    Some(())
}

pub const MERGE_TABLES: Pass = Pass {
    name: "merge-tables",
    stage: Stage::Rewrites,
    finders: &[Each(
        |table| is_relation(table) && table.is_used(),
        merge_table,
    )],
    examples: &[
        "CREATE TABLE t(a); CREATE TABLE u(b); INSERT INTO u SELECT 1; SELECT b FROM t, u => CREATE TABLE t(a); SELECT u.a FROM t, t u",
        "CREATE TABLE t(a); INSERT INTO t SELECT 1; CREATE VIRTUAL TABLE u USING m(a, rows = t); DELETE FROM u => CREATE VIRTUAL TABLE u USING m(a); INSERT INTO u SELECT 1; DELETE FROM u",
        "CREATE TABLE t(a); CREATE TABLE u(b); SELECT a FROM t, u => CREATE TABLE t(a); SELECT t.a FROM t, t u",
        "CREATE TABLE t(a); CREATE TABLE u(a); INSERT INTO u SELECT 1; SELECT 1 FROM t, u => CREATE TABLE t(a); INSERT INTO t SELECT 1; SELECT 1 FROM t, t",
        "CREATE TABLE t(a); CREATE TABLE unused(a); SELECT a FROM t =/>",
    ],
};

fn merge_table(table: Node, edits: &mut Edits) -> Option<()> {
    let is_visible = |kept: &Node| !kept.is(N::Cte) || kept.parent() == table.parent();
    let others = table
        .script()
        .root()
        .subtree()
        .filter(|&kept| is_relation(kept) && kept.is_used() && kept != table);
    let actions: Vec<_> = table
        .actions()
        .map(|action| action.top().remove())
        .collect();
    for kept in others.filter(is_visible).take(PARTNERS) {
        let mut changes = redirect_table(table, kept)?;
        match table.kind() {
            N::Cte => changes.push(table.remove()),
            // What was done to `table` needs `kept` to exist by then.
            _ if !kept.is(N::Cte) && kept.span().start > table.span().start => {
                changes.extend([
                    table.replace(kept.text_after(&changes)),
                    kept.top().remove(),
                ]);
            }
            _ => changes.push(table.top().remove()),
        }
        if table.readers().next().is_some() {
            edits.add(Unlikely, all![changes.clone(), actions.clone()])?;
        }
        if !actions.is_empty() {
            edits.add(
                if table.width() == kept.width() {
                    Unlikely
                } else {
                    LongShot
                },
                changes,
            )?;
        }
    }
    Some(())
}

pub const REUSE_TABLES: Pass = Pass {
    name: "reuse-tables",
    stage: Stage::Rewrites,
    finders: &[At(&[N::Subquery, N::Arguments], reuse_table)],
    examples: &[
        "CREATE TABLE t(a, b); SELECT 1 FROM t WHERE (a, b) IN (SELECT 1, 2) => CREATE TABLE t(a, b); SELECT 1 FROM t WHERE (a, b) IN t",
        "CREATE TABLE t(a); SELECT x.b FROM t, (SELECT 1 b) x => CREATE TABLE t(a); SELECT x.a FROM t, t x",
        "CREATE TABLE t(a, b); SELECT f(1), 1 IN (2) =/>",
    ],
};

/// A subquery or an `IN` list gives way to a table.
fn reuse_table(rows: Node, edits: &mut Edits) -> Option<()> {
    let (source, script) = (rows.inside(N::Source), rows.script());
    (source.is_some() || rows.preceded_by() == Some(T::Keyword(K::In))).then_some(())?;
    let tables = || script.root().subtree().filter(|&table| is_relation(table));
    // A fault may come before the engine looks the table up.
    if tables().next().is_none() && !source?.is_used() {
        return edits.add(Unlikely, rows.replace(free_name(script, b"tuv")?));
    }
    let width = rows.query().map_or(Some(1), Node::width);
    let fits = |table: &Node| {
        table.span().end <= rows.span().start && (source.is_some() || table.width() == width)
    };
    tables().filter(fits).take(PARTNERS).try_for_each(|table| {
        let reads = source
            .into_iter()
            .flat_map(|source| redirect_source(source, table));
        edits.add(LongShot, all![rows.replace(table.name()?.word()), reads])
    })
}

pub const USE_ROWIDS: Pass = Pass {
    name: "use-rowids",
    stage: Stage::Rewrites,
    finders: &[At(&[N::ColumnDefinition], use_rowid)],
    examples: &[
        "CREATE TABLE t(a, b); INSERT INTO t SELECT 1, 2; SELECT min(b), a FROM t => CREATE TABLE t(b); INSERT INTO t SELECT 2; SELECT min(b), rowid FROM t",
        "CREATE TABLE t(a INTEGER PRIMARY KEY); SELECT a FROM t => CREATE TABLE t(a); SELECT rowid FROM t",
        "CREATE TABLE t(a, b); CREATE INDEX i ON t(a) =/>",
    ],
};

fn use_rowid(column: Node, edits: &mut Edits) -> Option<()> {
    let needs_column = |read: Node| read.enclosing(N::Key).or(read.inside(N::Columns)).is_some();
    column
        .reads()
        .next()
        .filter(|_| !column.reads().any(needs_column))?;
    let definition = match column.inside(N::Definitions)?.count() {
        1 => column.keep_only(column.name()?.span()).into(),
        _ => CascadingDrop::definition(column),
    };
    let tier = if column.constraint(K::Primary).is_some() {
        Unlikely
    } else {
        LongShot
    };
    edits.add(tier, all![redirect_column(column, b"rowid"), definition])
}

pub const SPLIT_NAMES: Pass = Pass {
    name: "split-names",
    stage: Stage::Rewrites,
    finders: &[At(&[N::ColumnDefinition, N::Result, N::Name], split_name)],
    examples: &[
        "CREATE TABLE t(a); SELECT t.a FROM t, (SELECT 1 a) => CREATE TABLE t(b); SELECT b FROM t, (SELECT 1 a)",
        "CREATE TABLE t(a); SELECT a FROM t =/>",
    ],
};

/// With a name that no other has, a column needs no qualifier.
fn split_name(column: Node, edits: &mut Edits) -> Option<()> {
    let is_qualified = |read: &Node| read.size() > 1 && read.source().is_some_and(Node::is_item);
    column.reads().find(is_qualified)?;
    let own = column.name().filter(|name| !name.is(N::Column))?;
    let name = free_name(column.script(), b"abcdefghijklmnopqrs")?;
    let rename = |user: Node| {
        if is_qualified(&user) {
            user.replace(name)
        } else {
            user.rename(name)
        }
    };
    edits.add(Likely, all![own.rename(name), column.uses().map(rename)])
}
