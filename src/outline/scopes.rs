//! What resolving table names and resolving column names share: scopes, and the links made so far.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Links, Node, NodeId, NodeKind, Outline, ROOT};
use crate::dialect::Dialect;
use crate::script::Symbol;

/// Names are sought only this many scopes out, which keeps deep nesting linear.
pub(super) const MAX_SCOPES: usize = 64;
/// SQLite's own limit on the tables in a join.
const MAX_SOURCES: usize = 64;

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
            // A subquery in `FROM` does not see its neighbours, unless it is lateral.
            Source if node.is(Subquery) && script.node(outer).is(Select) && !is_lateral(parent) => {
                scopes[outer as usize]
            }
            Query | Select | Insert | Update | Delete | Alter | References => parent.id(),
            CreateTable | CreateIndex | CreateTrigger | Merge | Copy => parent.id(),
            _ => outer,
        };
    }
    scopes
}

/// In DuckDB every source is, without the word.
fn is_lateral(source: Node) -> bool {
    let script = source.script();
    script.dialect() == Dialect::Duckdb
        || source.size() > 1 && script.spells(source.span().start, "lateral")
}

pub(super) struct Resolver<'a> {
    pub script: &'a Outline,
    pub links: Links,
    /// How many more fields may be copied from one relation to another.
    pub spare_fields: usize,
    scopes: Vec<NodeId>,
    sources: FxHashMap<NodeId, Rc<[Node<'a>]>>,
    /// For each list that has been searched, its items by name.
    indexes: RefCell<FxHashMap<NodeId, FxHashMap<Symbol, NodeId>>>,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(script: &'a Outline) -> Self {
        Self {
            script,
            spare_fields: 16 * script.tokens().len() + 10_000,
            scopes: enclosing_scopes(script),
            sources: FxHashMap::default(),
            indexes: RefCell::default(),
            links: Links::default(),
        }
    }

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

    pub(super) fn link(&mut self, from: Node, target: Option<NodeId>, source: Option<NodeId>) {
        let links = &mut self.links;
        links.targets.extend(target.map(|to| (from.id(), to)));
        links.sources.extend(source.map(|to| (from.id(), to)));
        for to in target.into_iter().chain(source) {
            links.uses.entry(to).or_default().push(from.id());
        }
    }

    /// The sources of `scope` that a column or star, given its qualifier, can come from.
    pub(super) fn sources_for(&mut self, user: Node, scope: Node<'a>) -> SmallVec<Node<'a>, 4> {
        let sources = self.sources.entry(scope.id());
        let sources = sources.or_insert_with(|| scope.sources().into()).iter();
        let qualifier = user.qualifier();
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
}
