//! Turning the uses of one definition into uses of another, so that the first can go.

use crate::outline::{Node, NodeKind as N};
use crate::script::Change;

/// The changes that make whatever reads `column` read `name`.
pub fn redirect_column(column: Node, name: &[u8]) -> impl Iterator<Item = Change> {
    column.reads().map(move |read| read.rename(name))
}

/// The changes that make each column that is read from `source` one of `table`'s: the one of the
/// same name, or else in the same place. In a join, it is qualified.
pub fn redirect_source(source: Node, table: Node) -> Vec<Change> {
    let redirect = |read: Node| {
        let in_place = || table.column(source.index_of(read.target()?)?);
        let column = table.column_named(read.symbol()).or_else(in_place);
        let last = || {
            table
                .columns()
                .rfind(|column| read.target().and(column.name()).is_some())
        };
        let name = column.and_then(Node::name).or_else(|| last()?.name());
        let name = name.map_or(read.word(), Node::word);
        match source
            .name()
            .filter(|_| source.is_joined() && read.size() == 1)
        {
            Some(alias) => read.replace(sql![alias.word(), ".", name]),
            None => read.rename(name),
        }
    };
    source.columns_read().map(redirect).collect()
}

/// The changes that turn each use of `table`, and of its columns, into one of `kept`.
pub fn redirect_table(table: Node, kept: Node) -> Option<Vec<Change>> {
    let (mut changes, kept_name) = (Vec::new(), kept.name()?.word());
    for object in table.uses() {
        let Some(source) = object.inside(N::Source) else {
            changes.push(
                object
                    .inside(N::Setting)
                    .map_or(object.replace(kept_name), Node::remove),
            );
            continue;
        };
        // Joined to itself, a table needs an alias, and its columns a qualifier.
        let neighbours = source.parent().filter(|_| source.is_joined());
        let twins = neighbours.into_iter().flat_map(Node::items);
        let twins = twins.filter(|twin| twin.table() == Some(kept));
        let mut reads = twins.clone().chain([source]).flat_map(Node::columns_read);
        let needs_alias = source.is_item()
            && source.child(N::Alias).is_none()
            && reads.any(|read| source.is_joined() || read.size() > 1);
        changes.push(object.replace(sql![
            kept_name,
            if needs_alias { object.word() } else { b"" }
        ]));
        changes.extend(
            twins
                .chain([source])
                .flat_map(|source| redirect_source(source, kept)),
        );
    }
    Some(changes)
}
