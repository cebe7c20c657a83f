//! Links each column to its definition, by SQLite's rules of scope.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Outline;
use super::relations::merges_columns;
use super::{Links, Node, NodeId, NodeKind, ROOT};
use crate::script::Symbol;

/// Names are sought only this many scopes out, which keeps deep nesting linear.
const MAX_SCOPES: usize = 64;
/// SQLite's own limit on the tables in a join.
const MAX_SOURCES: usize = 64;
/// What SQLite resolves although nothing defines it.
const BUILT_IN: [&[u8]; 5] = [b"true", b"false", b"rowid", b"oid", b"_rowid_"];

pub(super) fn resolve(script: &Outline) -> Links {
    let mut resolver = Resolver {
        script,
        scopes: enclosing_scopes(script),
        sources: FxHashMap::default(),
        indexes: RefCell::default(),
        links: Links::default(),
    };
    resolver.find_relations();
    for column in script.all(NodeKind::Column) {
        resolver.resolve_column(column);
    }
    resolver.links
}

/// By node: the nearest ancestor that can supply names to it.
fn enclosing_scopes(script: &Outline) -> Vec<NodeId> {
    use NodeKind::*;
    let mut scopes = vec![ROOT; script.tree().entries.len()];
    for node in script.root().subtree() {
        let Some(parent) = node.parent() else {
            continue;
        };
        let outer = scopes[parent.id() as usize];
        scopes[node.id() as usize] = match parent.kind() {
            // A subquery in `FROM` does not see its neighbours.
            Source if node.is(Subquery) && script.node(outer).is(Select) => scopes[outer as usize],
            Query | Select | Insert | Update | Delete | Alter | References => parent.id(),
            CreateTable | CreateIndex | CreateTrigger => parent.id(),
            _ => outer,
        };
    }
    scopes
}

pub(super) struct Resolver<'a> {
    pub script: &'a Outline,
    pub links: Links,
    scopes: Vec<NodeId>,
    sources: FxHashMap<NodeId, Rc<[Node<'a>]>>,
    /// For each list that has been searched, its items by name.
    indexes: RefCell<FxHashMap<NodeId, FxHashMap<Symbol, NodeId>>>,
}

/// What one scope knows of a column.
enum Found {
    Nothing,
    /// It may be among columns that are not known.
    Maybe(Option<NodeId>),
    Surely(NodeId, Option<NodeId>),
}

impl<'a> Resolver<'a> {
    pub(super) fn scopes_of(&self, node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        let outer = |id: &NodeId| Some(self.scopes[*id as usize]).filter(|&outer| outer != ROOT);
        let ids = std::iter::successors(outer(&node.id()), outer);
        ids.take(MAX_SCOPES).map(|id| self.script.node(id))
    }

    /// The first CTE, window or aliased result in `list` that is called `name`.
    pub(super) fn item_named(&self, list: Node, name: Symbol) -> Option<NodeId> {
        let entry = |item: Node| {
            let name = item.child(NodeKind::Name).or(item.child(NodeKind::Alias))?;
            Some((name.symbol(), item.id()))
        };
        let mut indexes = self.indexes.borrow_mut();
        let index = indexes
            .entry(list.id())
            .or_insert_with(|| list.items().rev().filter_map(entry).collect());
        index.get(&name).copied()
    }

    /// The result of `select` whose alias `column` is.
    fn aliased(&self, select: Node, column: Node) -> Option<NodeId> {
        let results = select
            .child(NodeKind::Results)
            .filter(|_| column.size() == 1)?;
        self.item_named(results, column.symbol())
    }

    pub(super) fn link(&mut self, from: Node, target: Option<NodeId>, source: Option<NodeId>) {
        let links = &mut self.links;
        links.targets.extend(target.map(|to| (from.id(), to)));
        links.sources.extend(source.map(|to| (from.id(), to)));
        for to in target.into_iter().chain(source) {
            links.uses.entry(to).or_default().push(from.id());
        }
    }

    /// The sources of `scope` that a column or star, given its qualifier, can come from.
    pub(super) fn sources_for(&mut self, user: Node, scope: Node<'a>) -> SmallSources<'a> {
        let sources = self.sources.entry(scope.id());
        let sources = sources.or_insert_with(|| scope.sources().into()).iter();
        let qualifier = qualifier_of(user);
        let is_row = |names: &[&[u8]]| names.iter().any(|&n| Some(Symbol::of(n)) == qualifier);
        let matches = |source: &Node| match scope.kind() {
            NodeKind::CreateTrigger => {
                user.inside(NodeKind::Event).is_some() || is_row(&[b"new", b"old"])
            }
            NodeKind::Insert if is_row(&[b"excluded"]) => true,
            _ => qualifier.is_none() || source.name().map(Node::symbol) == qualifier,
        };
        sources.take(MAX_SOURCES).copied().filter(matches).collect()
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
                    let is_ambiguous = !merges_columns(source) && !is_assigned;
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

pub(super) type SmallSources<'a> = smallvec::SmallVec<[Node<'a>; 4]>;

pub(super) fn qualifier_of(user: Node) -> Option<Symbol> {
    let qualifier = user.child(NodeKind::Qualifier)?;
    Some(user.script().symbol(qualifier.span().end - 2))
}

fn is_among(column: Node, names: &[&[u8]]) -> bool {
    let word = column.word();
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}
