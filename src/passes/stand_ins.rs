//! What the script has anyway stands in for what it spells out: a rowid, or a table.

use super::Pass;
use super::support::{FAIR, LONG_SHOT, Mender, free_name, rename};
use crate::lexer::Keyword;
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

pub const USE_ROWIDS: Pass = Pass {
    name: "use-rowids",
    stage: super::Stage::Rewrites,
    list: use_rowids,
    examples: &[
        (
            "CREATE TABLE t(a, b); INSERT INTO t SELECT 1, 2; SELECT min(b), a FROM t",
            "CREATE TABLE t(b); INSERT INTO t SELECT 2; SELECT min(b), rowid FROM t",
        ),
        (
            "CREATE TABLE t(a INTEGER PRIMARY KEY); SELECT a FROM t",
            "CREATE TABLE t(a); SELECT rowid FROM t",
        ),
    ],
};

fn use_rowids(script: &Outline, edits: &mut Vec<Edit>) {
    for list in script.all(NodeKind::Definitions) {
        for column in list
            .items()
            .filter(|column| column.reads().next().is_some())
        {
            let is_key = |read: Node| read.ancestry().any(|node| node.is(NodeKind::Key));
            if column
                .reads()
                .any(|read| is_key(read) || read.inside(NodeKind::Columns).is_some())
            {
                continue;
            }
            let is_primary = column.constraint(Keyword::Primary).is_some();
            let edit = Edit::new(if is_primary { FAIR } else { LONG_SHOT })
                .with_all(column.reads().map(|read| rename(read, b"rowid")));
            edits.push(match list.only_item() {
                Some(_) => edit.with(Change::delete(column.span().start + 1..column.span().end)),
                None => edit.with_all(Mender::undefine(column)),
            });
        }
    }
}

pub const REUSE_TABLES: Pass = Pass {
    name: "reuse-tables",
    stage: super::Stage::Rewrites,
    list: reuse_tables,
    examples: &[
        (
            "CREATE TABLE t(a, b); SELECT 1 FROM t WHERE (a, b) IN (SELECT 1, 2)",
            "CREATE TABLE t(a, b); SELECT 1 FROM t WHERE (a, b) IN t",
        ),
        (
            "CREATE TABLE t(a); SELECT x.b FROM t, (SELECT 1 b) x",
            "CREATE TABLE t(a); SELECT x.a FROM t, t x",
        ),
    ],
};

/// How many tables each subquery is tried against.
const TABLES: usize = 2;

/// A subquery or an `IN` list gives way to a table.
fn reuse_tables(script: &Outline, edits: &mut Vec<Edit>) {
    let tables: Vec<_> = script
        .root()
        .subtree()
        .filter(|node| node.kind().is_relation())
        .collect();
    for rows in script.root().subtree() {
        if !matches!(rows.kind(), NodeKind::Subquery | NodeKind::Arguments) {
            continue;
        }
        let source = rows.inside(NodeKind::Source);
        let before = rows
            .span()
            .start
            .checked_sub(1)
            .map(|index| script.tokens()[index]);
        if source.is_none() && !before.is_some_and(|word| word.is(Keyword::In)) {
            continue;
        }
        // A fault may come before the engine looks the table up.
        if tables.is_empty() && source.is_some_and(|source| !source.is_used()) {
            edits.extend(
                free_name(script, b"tuv").map(|name| Edit::new(FAIR).with(rows.replace(name))),
            );
        }
        let width = rows.query().map_or(Some(1), Node::width);
        let fits = |table: &&Node| {
            table.span().end <= rows.span().start && (source.is_some() || table.width() == width)
        };
        for table in tables.iter().filter(fits).take(TABLES) {
            let names: Vec<_> = table.columns().filter_map(Node::name).collect();
            let reads = source
                .into_iter()
                .flat_map(Node::uses)
                .filter(|user| user.is(NodeKind::Column));
            let counterpart = |read: Node| {
                let index = source?
                    .columns()
                    .position(|own| Some(own) == read.target())?;
                Some(rename(read, names.get(index).or(names.last())?.word()))
            };
            let name = table.name().map(|name| rows.replace(name.word()));
            edits.push(
                Edit::new(LONG_SHOT)
                    .with_all(name)
                    .with_all(reads.filter_map(counterpart)),
            );
        }
    }
}
