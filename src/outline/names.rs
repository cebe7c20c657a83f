//! Links each column to its definition, by SQLite's rules of scope.

use rustc_hash::FxHashSet;

use super::scopes::{MAX_SCOPES, Resolver};
use super::{Links, Node, NodeId, NodeKind, Outline};
use crate::dialect::Dialect;
use crate::script::Symbol;

/// What SQLite resolves although nothing defines it.
const BUILT_IN: [&[u8]; 5] = [b"true", b"false", b"rowid", b"oid", b"_rowid_"];

/// The same for the other dialects.
const OTHER_BUILT_IN: &str = "new old excluded value found tg_op unknown current_user current_schema \
    session_user localtime localtimestamp merge_action ctid xmin xmax";

pub(super) fn resolve(script: &Outline) -> Links {
    let mut resolver = Resolver::new(script);
    resolver.find_relations();
    let columns = script.all(NodeKind::Column);
    let unknown: Vec<_> = columns
        .filter(|&column| !resolver.resolve_column(column))
        .collect();
    resolver.links.unknown_names += match script.dialect() {
        Dialect::Sqlite => unknown.len(),
        _ => count_unexplained(script, &unknown),
    };
    resolver.links
}

/// Outside SQLite, a name may also be a variable, a parameter, a whole row, an earlier alias or a
/// struct. Each of those is spelt out somewhere, as something other than a column.
fn count_unexplained(script: &Outline, unknown: &[Node]) -> usize {
    let mut is_use = vec![false; script.tokens().len()];
    for column in script.all(NodeKind::Column) {
        // Among unknown words it may be the definition itself: `FOR x IN a`.
        let mut around = column.ancestry().skip(1).take(MAX_SCOPES).map(Node::kind);
        let around = around.find(|kind| !matches!(kind, NodeKind::Operation(_)));
        let is_loose = matches!(
            around,
            Some(NodeKind::Stray | NodeKind::Group | NodeKind::Clause | NodeKind::Branch)
        );
        is_use[column.span()].fill(!is_loose);
    }
    // With `t` a table, `t.a` is no field of a struct.
    let tables: FxHashSet<_> = script
        .all(NodeKind::Source)
        .filter_map(Node::name)
        .map(Node::symbol)
        .collect();
    let statement_of = |index| script.statement_number(index);
    let others =
        (0..is_use.len()).filter(|&index| !is_use[index] && script.tokens()[index].is_name());
    let nearby: FxHashSet<_> = others
        .map(|index| (statement_of(index), script.symbol(index)))
        .collect();
    let anywhere: FxHashSet<Symbol> = script
        .all(NodeKind::Name)
        .chain(script.all(NodeKind::Alias))
        .map(Node::symbol)
        .collect();
    let is_explained = |column: &&Node| {
        let first = column.span().start;
        let is_field = column
            .qualifier()
            .is_some_and(|owner| anywhere.contains(&owner));
        let is_in_table = column
            .qualifier()
            .is_some_and(|owner| tables.contains(&owner));
        script.spells(first, OTHER_BUILT_IN)
            || !is_in_table
                && (is_field || nearby.contains(&(statement_of(first), script.symbol(first))))
    };
    unknown
        .iter()
        .filter(|column| !is_explained(column))
        .count()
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

    /// False if nothing defines it.
    fn resolve_column(&mut self, column: Node<'a>) -> bool {
        let mut scope = column;
        let mut maybe = None;
        for _ in 0..MAX_SCOPES {
            let Some(outer) = self.scopes_of(scope).next() else {
                break;
            };
            scope = outer;
            match self.search(column, scope) {
                Found::Surely(target, source) => {
                    self.link(column, Some(target), source);
                    return true;
                }
                Found::Maybe(source) => maybe = maybe.or(Some(source)),
                Found::Nothing => {}
            }
        }
        match maybe {
            Some(source) => self.link(column, None, source),
            // A name in double quotes falls back to being a string.
            None if column.size() == 1
                && column.word().starts_with(b"\"")
                && self.script.dialect() == Dialect::Sqlite => {}
            None if column.size() == 1 && is_among(column, &BUILT_IN[..2]) => {}
            None => return false,
        }
        true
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
            // A lateral source sees only those before it.
            if self.script.dialect() != Dialect::Sqlite
                && source.contains(column)
                && source
                    .join_condition()
                    .is_none_or(|on| !on.contains(column))
            {
                break;
            }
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
                    let has_rowids =
                        matches!(self.script.dialect(), Dialect::Sqlite | Dialect::Duckdb);
                    let may_be_rowid = has_rowids && is_among(column, &BUILT_IN[2..]);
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
