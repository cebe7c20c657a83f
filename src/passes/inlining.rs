//! Putting what a name stands for where the name is used, so that its definition can go.

use super::Pass;
use super::support::{
    Contents, LONG_SHOT, drop_table, name_if_read, named_query, needed_alias, readers, union_of,
};
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;

/// More rows than this are first thinned out by deletion.
const MAX_ROWS: usize = 16;

pub const INLINE_TABLES: Pass = Pass {
    name: "inline-tables",
    stage: super::Stage::Rewrites,
    list: inline_tables,
    examples: &[
        (
            "CREATE TABLE t(a); INSERT INTO t VALUES (2), (1); SELECT a FROM t",
            "SELECT a FROM (SELECT 2 a UNION ALL SELECT 1)",
        ),
        (
            "CREATE TABLE t(a); SELECT t.a FROM t",
            "SELECT t.a FROM (SELECT NULL a) t",
        ),
        (
            "CREATE VIEW v(b) AS SELECT f(); SELECT b FROM v x",
            "SELECT b FROM (SELECT f() b) x",
        ),
        (
            "WITH c AS (SELECT 1) SELECT 2 IN c",
            "SELECT 2 IN (SELECT 1)",
        ),
        (
            "CREATE TABLE t(a); INSERT INTO t SELECT b FROM u; SELECT a FROM t",
            "SELECT a FROM (SELECT b a FROM u)",
        ),
    ],
};

/// Queries that give the rows of `table`, or enough of its shape.
fn stand_ins(table: Node) -> Vec<Vec<u8>> {
    let contents = Contents::of(table);
    let names: Vec<_> = contents.columns.iter().copied().map(name_if_read).collect();
    let filling = table.query().or_else(|| contents.inserts.last()?.query());
    match filling {
        Some(query) if contents.inserts.is_empty() && table.child(NodeKind::Names).is_none() => {
            vec![query.text().to_vec()]
        }
        Some(query) if contents.rows.is_empty() => named_query(query, &names).into_iter().collect(),
        _ if names.is_empty() || contents.rows.len() > MAX_ROWS => Vec::new(),
        _ if contents.rows.is_empty() => {
            let nulls = union_of(&[vec![b"NULL".to_vec(); names.len()]], &names);
            vec![sql![nulls, "WHERE 0"], nulls]
        }
        _ => {
            let mut rows = contents.stored_rows();
            let mut queries = vec![union_of(&rows, &names)];
            // The first arm of a compound decides how its columns compare.
            if contents.is_typed() && rows.len() <= 2 {
                rows[0] = (0..names.len())
                    .map(|index| contents.cast(0, index))
                    .collect();
                queries.push(union_of(&rows, &names));
            }
            queries
        }
    }
}

fn inline_tables(script: &Outline, edits: &mut Vec<Edit>) {
    for table in script
        .root()
        .subtree()
        .filter(|node| node.kind().is_relation())
    {
        let after_in = table.uses().filter(|user| user.is_item());
        let objects: Vec<_> = readers(table)
            .filter_map(|s| s.child(NodeKind::Object))
            .chain(after_in)
            .collect();
        if objects.is_empty() || objects.iter().any(|&object| table.contains(object)) {
            continue;
        }
        for query in stand_ins(table) {
            let inline = |object: &Node| {
                let unaliased = object
                    .inside(NodeKind::Source)
                    .filter(|s| s.child(NodeKind::Alias).is_none());
                object.replace(sql![
                    "(",
                    query,
                    ")",
                    unaliased.map_or(&[][..], needed_alias)
                ])
            };
            let removals = drop_table(table, &objects);
            let chance = if table.is(NodeKind::CreateVirtual) {
                LONG_SHOT
            } else {
                0.35
            };
            edits.push(
                Edit::new(chance)
                    .with_all(objects.iter().map(inline))
                    .with_all(removals),
            );
        }
    }
}

pub const INLINE_WINDOWS: Pass = Pass {
    name: "inline-windows",
    stage: super::Stage::Rewrites,
    list: inline_windows,
    examples: &[(
        "SELECT f() OVER w FROM t WINDOW w AS (ORDER BY a)",
        "SELECT f() OVER (ORDER BY a) FROM t",
    )],
};

fn inline_windows(script: &Outline, edits: &mut Vec<Edit>) {
    for named in script
        .all(NodeKind::NamedWindow)
        .filter(|named| named.is_used())
    {
        let Some(window) = named.child(NodeKind::Window).filter(|w| w.size() > 1) else {
            continue;
        };
        let inside = script.slice(window.span().start + 1..window.span().end - 1);
        let inline = |user: Node| {
            user.replace(if user.inside(NodeKind::Over).is_some() {
                window.text()
            } else {
                inside
            })
        };
        edits.push(
            Edit::new(0.7)
                .with(named.remove())
                .with_all(named.uses().map(inline)),
        );
    }
}
