//! Two columns or two tables become one.

use super::Pass;
use super::support::{LONG_SHOT, Mender, name_if_read, readers, rename};
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

/// How many other names each name is tried against; all pairs would be too many.
const MAX_PARTNERS: usize = 3;

fn partners<'a>(
    node: Node<'a>,
    among: impl Iterator<Item = Node<'a>>,
) -> impl Iterator<Item = Node<'a>> {
    among.filter(move |&other| other != node).take(MAX_PARTNERS)
}

pub const MERGE_COLUMNS: Pass = Pass {
    name: "merge-columns",
    stage: super::Stage::Rewrites,
    list: merge_columns,
    examples: &[
        (
            "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2); SELECT a FROM t ORDER BY b",
            "CREATE TABLE t(a); INSERT INTO t VALUES (1); SELECT a FROM t ORDER BY a",
        ),
        (
            "CREATE TABLE t(a UNIQUE, b REAL); SELECT b FROM t",
            "CREATE TABLE t(a REAL UNIQUE); SELECT a FROM t",
        ),
        (
            "CREATE TABLE t(a); ALTER TABLE t ADD b; SELECT b FROM t",
            "CREATE TABLE t(a); SELECT a FROM t",
        ),
        (
            "SELECT b FROM (SELECT 1, 2 b)",
            "SELECT b FROM (SELECT 1 b)",
        ),
    ],
};

fn merge_columns(script: &Outline, edits: &mut Vec<Edit>) {
    for holder in script.root().subtree() {
        let columns: Vec<_> = match holder.kind() {
            NodeKind::Definitions | NodeKind::Results | NodeKind::Names => holder.items().collect(),
            NodeKind::Alter if holder.child(NodeKind::ColumnDefinition).is_some() => {
                let earlier = holder
                    .child(NodeKind::Source)
                    .into_iter()
                    .flat_map(Node::columns);
                earlier
                    .chain(holder.child(NodeKind::ColumnDefinition))
                    .collect()
            }
            _ => continue,
        };
        for &column in columns
            .iter()
            .filter(|c| c.is_used() && c.parent() == Some(holder))
        {
            // A result with no name can take this one's.
            let unnamed = columns
                .iter()
                .copied()
                .filter(|other| other.name().is_none() && other.value().is_some());
            for kept in partners(column, unnamed).filter(|kept| kept.is(NodeKind::Result)) {
                edits.push(
                    Edit::new(0.15)
                        .with(kept.append(name_if_read(column)))
                        .with_all(Mender::undefine(column)),
                );
            }
            let named = columns
                .iter()
                .copied()
                .filter(|other| other.name().is_some());
            for kept in partners(column, named) {
                let name = kept.name().map_or(&[][..], Node::word);
                let rename = |user| rename(user, name);
                let edit = Edit::new(0.2)
                    .with_all(column.reads().map(rename))
                    .with_all(Mender::undefine(column));
                // The column that stays may need the type and constraints of both.
                if column.is(NodeKind::ColumnDefinition) && column.size() > 1 {
                    let traits = script.slice(column.span().start + 1..column.span().end);
                    let at = if column.child(NodeKind::Type).is_some() {
                        kept.span().start + 1
                    } else {
                        kept.span().end
                    };
                    edits.push(edit.clone().with(Change::insert(at, traits)));
                }
                edits.push(edit);
            }
        }
    }
}

pub const MERGE_TABLES: Pass = Pass {
    name: "merge-tables",
    stage: super::Stage::Rewrites,
    list: merge_tables,
    examples: &[
        (
            "CREATE TABLE t(a); CREATE TABLE u(b); INSERT INTO u SELECT 1; SELECT b FROM t, u",
            "CREATE TABLE t(a); SELECT u.a FROM t, t u",
        ),
        (
            "CREATE TABLE t(a); INSERT INTO t SELECT 1; CREATE VIRTUAL TABLE u USING fts5(a, content = t); DELETE FROM u",
            "CREATE VIRTUAL TABLE u USING fts5(a); INSERT INTO u SELECT 1; DELETE FROM u",
        ),
        (
            "CREATE TABLE t(a); CREATE TABLE u(b); SELECT a FROM t, u",
            "CREATE TABLE t(a); SELECT t.a FROM t, t u",
        ),
        (
            "CREATE TABLE t(a); CREATE TABLE u(a); INSERT INTO u SELECT 1; SELECT 1 FROM t, u",
            "CREATE TABLE t(a); INSERT INTO t SELECT 1; SELECT 1 FROM t, t",
        ),
    ],
};

fn merge_tables(script: &Outline, edits: &mut Vec<Edit>) {
    let tables = || {
        script
            .root()
            .subtree()
            .filter(|n| n.kind().is_relation() && n.is_used())
    };
    for table in tables() {
        let is_visible = |kept: &Node| !kept.is(NodeKind::Cte) || kept.parent() == table.parent();
        for kept in partners(table, tables().filter(is_visible)) {
            let Some(changes) = redirect(table, kept) else {
                continue;
            };
            let definition = if table.is(NodeKind::Cte) {
                table
            } else {
                table.top()
            };
            // What was done to `table` needs `kept` to exist by then.
            let is_later =
                !kept.is(NodeKind::Cte) && kept.top().span().start > definition.span().start;
            let removals = match is_later && !table.is(NodeKind::Cte) {
                true => vec![
                    table.replace(kept.text_after(&changes)),
                    kept.top().remove(),
                ],
                false => vec![definition.remove()],
            };
            let edit = |chance| {
                Edit::new(chance)
                    .with_all(changes.clone())
                    .with_all(removals.clone())
            };
            // A table may be its own content.
            for setting in table
                .uses()
                .filter(|user| user.inside(NodeKind::Setting).is_some() && kept.contains(*user))
            {
                let own = kept.name().map(|name| setting.replace(name.word()));
                let others = kept
                    .all(NodeKind::Setting)
                    .filter(|other| !other.contains(setting));
                edits.push(
                    Edit::new(LONG_SHOT)
                        .with_all(own)
                        .with(definition.remove())
                        .with_all(others.map(Node::remove)),
                );
            }
            let upkeep = table
                .uses()
                .filter_map(|user| user.inside(NodeKind::Source))
                .filter(|s| !s.is_item());
            let upkeep: Vec<_> = upkeep.map(|source| source.top().remove()).collect();
            if readers(table).next().is_some() {
                edits.push(edit(0.15).with_all(upkeep.clone()));
            }
            if !upkeep.is_empty() {
                edits.push(edit(if table.width() == kept.width() {
                    0.15
                } else {
                    LONG_SHOT
                }));
            }
        }
    }
}

/// The changes that turn each use of `table`, and of its columns, into one of `kept`.
fn redirect(table: Node, kept: Node) -> Option<Vec<Change>> {
    let kept_name = kept.name()?.word();
    let names: Vec<_> = kept.columns().filter_map(Node::name).collect();
    let mut changes = Vec::new();
    for object in table.uses() {
        if let Some(setting) = object.inside(NodeKind::Setting) {
            changes.push(setting.remove());
            continue;
        }
        let source = object.inside(NodeKind::Source);
        let is_joined =
            source.is_some_and(|s| s.is_item() && s.parent().and_then(Node::only_item).is_none());
        let columns = source
            .into_iter()
            .flat_map(Node::uses)
            .filter(|user| user.is(NodeKind::Column));
        // Joined to itself, the table needs an alias, and its columns a qualifier.
        let neighbours = source
            .filter(|_| is_joined)
            .and_then(Node::parent)
            .into_iter()
            .flat_map(Node::items);
        let mut needs_alias = false;
        for twin in neighbours.filter(|twin| twin.table() == Some(kept)) {
            let (name, bare) = (
                twin.name()?.word(),
                twin.uses()
                    .filter(|user| user.is(NodeKind::Column) && user.size() == 1),
            );
            changes.extend(bare.map(|user| user.replace(sql![name, ".", user.word()])));
            needs_alias |= twin.uses().any(|user| user.is(NodeKind::Column));
        }
        for column in columns {
            let same = names.iter().find(|name| name.symbol() == column.symbol());
            let position = table.columns().position(|own| Some(own) == column.target());
            let name = position.and_then(|index| same.or(names.get(index)).or(names.last()));
            let name = name.map_or(column.word(), |name| name.word());
            needs_alias |= is_joined || column.size() > 1;
            changes.push(
                match (
                    column.child(NodeKind::Qualifier),
                    source.and_then(Node::name),
                ) {
                    (Some(qualifier), _) => column.replace(sql![qualifier.text(), name]),
                    (None, Some(alias)) if is_joined => {
                        column.replace(sql![alias.word(), ".", name])
                    }
                    _ => column.replace(name),
                },
            );
        }
        let lacks_alias = source.is_some_and(|s| s.is_item() && s.child(NodeKind::Alias).is_none());
        let alias = if needs_alias && lacks_alias {
            object.word()
        } else {
            &[]
        };
        changes.insert(0, object.replace(sql![kept_name, alias]));
    }
    Some(changes)
}
