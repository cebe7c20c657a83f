//! Coupled edits: a joined table goes, and each use of its columns is mended.

use super::Pass;
use super::support::{Filler, LONG_SHOT, Mender};
use crate::lexer::Keyword;
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;

pub const DROP_SOURCES: Pass = Pass {
    name: "drop-sources",
    stage: super::Stage::Structure,
    list: drop_sources,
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

fn drop_sources(script: &Outline, edits: &mut Vec<Edit>) {
    for list in script
        .root()
        .subtree()
        .filter(|n| matches!(n.kind(), NodeKind::From | NodeKind::Join))
    {
        if list.is(NodeKind::From) {
            let chance = if list.only_item().is_some() {
                0.25
            } else {
                0.15
            };
            edits.push(Edit::new(chance).with_all(Mender::drop(list, Filler::ONE)));
            edits.push(Edit::new(LONG_SHOT).with_all(Mender::drop(list, Filler::Null)));
        }
        for source in list.items() {
            if list.only_item().is_none() {
                let edit = Edit::new(0.5).with_all(Mender::drop(source, Filler::ONE));
                edits.push(edit.grouped_by(list));
                edits.push(Edit::new(LONG_SHOT).with_all(Mender::drop(source, Filler::Null)));
            }
            // One row of nothing in particular; a table then needs no definition.
            if let Some(body) = source
                .children()
                .next()
                .filter(|body| !body.is(NodeKind::Join))
            {
                let mut changes = Mender::drop(source, Filler::ONE);
                changes[0] = body.replace("(SELECT 1)");
                edits.push(Edit::new(0.15).with_all(changes));
            }
        }
    }
}

pub const MERGE_SOURCES: Pass = Pass {
    name: "merge-sources",
    stage: super::Stage::Structure,
    list: merge_sources,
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
fn merge_sources(script: &Outline, edits: &mut Vec<Edit>) {
    for source in script
        .all(NodeKind::Source)
        .filter(|source| source.is_item())
    {
        let is_own_condition = |user: &Node| source.contains(*user);
        let columns: Vec<_> = source
            .uses()
            .filter(|user| user.is(NodeKind::Column) && !is_own_condition(user))
            .collect();
        let owners = source
            .ancestry()
            .take(NEARBY)
            .filter(|node| !node.is(NodeKind::From) && !node.is(NodeKind::Source));
        let heirs = owners
            .flat_map(Node::sources)
            .filter(|heir| *heir != source && !heir.contains(source));
        for heir in heirs.take(2).filter(|_| !columns.is_empty()) {
            let row: &[u8] = match heir
                .inside(NodeKind::CreateTrigger)
                .and_then(|t| t.child(NodeKind::Event))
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
