//! Links each column to its definition, by SQLite's rules of scope.

use super::scopes::{MAX_SCOPES, Resolver};
use super::{Links, Node, NodeId, NodeKind, Outline};

/// What SQLite resolves although nothing defines it.
const BUILT_IN: [&[u8]; 5] = [b"true", b"false", b"rowid", b"oid", b"_rowid_"];

pub(super) fn resolve(script: &Outline) -> Links {
    let mut resolver = Resolver::new(script);
    resolver.find_relations();
    for column in script.all(NodeKind::Column) {
        resolver.resolve_column(column);
    }
    resolver.links
}

/// What one scope knows of a column.
enum Found {
    Nothing,
    /// It may be among columns that are not known.
    Maybe(Option<NodeId>),
    Surely(NodeId, Option<NodeId>),
}

impl<'a> Resolver<'a> {
    /// The result of `select` whose alias `column` is.
    fn aliased(&self, select: Node, column: Node) -> Option<NodeId> {
        let results = select
            .child(NodeKind::Results)
            .filter(|_| column.size() == 1)?;
        self.item_named(results, column.symbol())
    }

    fn resolve_column(&mut self, column: Node<'a>) {
        let mut scope = column;
        let mut maybe = None;
        for _ in 0..MAX_SCOPES {
            let Some(outer) = self.scopes_of(scope).next() else {
                break;
            };
            scope = outer;
            match self.search(column, scope) {
                Found::Surely(target, source) => return self.link(column, Some(target), source),
                Found::Maybe(source) => maybe = maybe.or(Some(source)),
                Found::Nothing => {}
            }
        }
        match maybe {
            Some(source) => self.link(column, None, source),
            // A name in double quotes falls back to being a string.
            None if column.size() == 1 && column.word().starts_with(b"\"") => {}
            None if column.size() == 1 && is_among(column, &BUILT_IN[..2]) => {}
            None => self.links.unknown_names += 1,
        }
    }

    fn search(&mut self, column: Node<'a>, scope: Node<'a>) -> Found {
        let within = |kind| scope.child(kind).is_some_and(|c| c.contains(column));
        match scope.kind() {
            NodeKind::Query if within(NodeKind::OrderBy) => {
                if let Some(result) = scope.items().find_map(|arm| self.aliased(arm, column)) {
                    return Found::Surely(result, None);
                }
                let mut found = scope.items().map(|arm| self.search_sources(column, arm));
                let found = found.find(|found| !matches!(found, Found::Nothing));
                found.unwrap_or(Found::Nothing)
            }
            NodeKind::Query => Found::Nothing,
            NodeKind::Insert | NodeKind::CreateTable if within(NodeKind::Query) => Found::Nothing,
            NodeKind::CreateTable => {
                match self
                    .relation(scope)
                    .and_then(|own| own.find(column.symbol()))
                {
                    Some(definition) => Found::Surely(definition, None),
                    None => Found::Nothing,
                }
            }
            _ if within(NodeKind::With) => Found::Nothing,
            _ => match self.search_sources(column, scope) {
                Found::Nothing if !within(NodeKind::Results) => self
                    .aliased(scope, column)
                    .map_or(Found::Nothing, |r| Found::Surely(r, None)),
                found => found,
            },
        }
    }

    fn search_sources(&mut self, column: Node, scope: Node<'a>) -> Found {
        let name = column.symbol();
        let mut found = Found::Nothing;
        for source in self.sources_for(column, scope) {
            let relation = self.links.relations.get(&source.id());
            match (relation.and_then(|relation| relation.find(name)), &found) {
                (Some(_), Found::Surely(..)) => {
                    let is_assigned = column.inside(NodeKind::Assignment).is_some();
                    let is_ambiguous = !source.merges_columns() && !is_assigned;
                    self.links.unknown_names += usize::from(is_ambiguous);
                }
                (Some(definition), _) => found = Found::Surely(definition, Some(source.id())),
                (None, Found::Nothing) => {
                    let is_open = relation.is_none_or(|relation| !relation.is_complete);
                    let may_be_rowid = is_among(column, &BUILT_IN[2..]);
                    if is_open && !is_among(column, &BUILT_IN[..2]) || may_be_rowid {
                        found = Found::Maybe(Some(source.id()));
                    }
                }
                (None, _) => {}
            }
        }
        found
    }
}

fn is_among(column: Node, names: &[&[u8]]) -> bool {
    let word = column.word();
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}
