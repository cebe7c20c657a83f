//! Finds what each table name refers to, and the columns of every table, source and query.

use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::fields::{Field, Relation};
use super::scopes::Resolver;
use super::{Node, NodeId, NodeKind};
use crate::dialect::Dialect;
use crate::lexer::{self, Keyword};
use crate::script::Symbol;

/// SQLite's own limit. Without one, nested `SELECT *, *` would double at each level.
const MAX_COLUMNS: usize = 2000;

/// The tables, views, indexes and triggers at one point of the script.
#[derive(Default)]
struct Schema<'a> {
    /// By database and name; under no database is what the bare name finds.
    objects: FxHashMap<(Option<Symbol>, Symbol), Node<'a>>,
    /// The columns of those tables that `ALTER` has changed.
    altered: FxHashMap<NodeId, Rc<Relation>>,
}

impl<'a> Schema<'a> {
    fn add(&mut self, name: Node, definition: Node<'a>) {
        let database = definition.qualifier();
        let main = Symbol::of(b"main");
        let is_temporary = definition
            .tokens()
            .get(1)
            .is_some_and(|word| word.is(Keyword::Temp) || word.is(Keyword::Temporary));
        let own = database.unwrap_or(if is_temporary {
            Symbol::of(b"temp")
        } else {
            main
        });
        self.objects.insert((Some(own), name.symbol()), definition);
        // An attached database is searched last.
        let is_attached = own != main && own != Symbol::of(b"temp");
        let bare = self
            .objects
            .entry((None, name.symbol()))
            .or_insert(definition);
        if !is_attached {
            *bare = definition;
        }
    }

    fn get(&self, database: Option<Symbol>, name: Symbol) -> Option<Node<'a>> {
        let find = |database| self.objects.get(&(database, name)).copied();
        find(database).or_else(|| find(None))
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn find_relations(&mut self) {
        let mut schema = Schema::default();
        // A trigger, view or foreign key may name a table that comes later.
        let statements = self.script.root().children().rev();
        for definition in statements.flat_map(Node::children) {
            if let (true, Some(name)) = (definition.kind().is_relation(), definition.name()) {
                schema.add(name, definition);
                self.define(definition);
            }
        }

        use NodeKind::*;
        let mut nodes: Vec<_> = (self.script.root().subtree())
            .filter(|node| match node.kind() {
                Object | Source | Select | Values | Query | Alter => true,
                Subquery => node.is_item() && node.inside(Query).is_some(),
                kind => kind.is_relation() || matches!(kind, CreateIndex | CreateTrigger),
            })
            .collect();
        // Whatever a node's columns depend on ends before it, or lies inside it.
        nodes.sort_unstable_by_key(|node| (node.span().end, Reverse(node.id())));
        for node in nodes {
            match node.kind() {
                Object => {
                    self.resolve_object(node, &schema);
                    if node
                        .inside(Upkeep)
                        .is_some_and(|upkeep| upkeep.starts_with(Keyword::Drop))
                    {
                        schema.objects.remove(&(node.qualifier(), node.symbol()));
                    }
                }
                Source => self.supply(node, &schema),
                Select | Values => self.project(node),
                Query => self.share(node, node.items().next().and_then(|arm| self.relation(arm))),
                Subquery => self.share(node, node.query().and_then(|query| self.relation(query))),
                Alter => self.alter(node, &mut schema),
                Cte => self.define(node),
                _ => {
                    self.define(node);
                    node.name()
                        .into_iter()
                        .for_each(|name| schema.add(name, node));
                }
            }
        }
    }

    pub(super) fn relation(&self, node: Node) -> Option<Rc<Relation>> {
        self.links.relations.get(&node.id()).cloned()
    }

    /// The fields of `relation`, to be copied. Once the copies would outgrow the script, none are
    /// known, which keeps many changes to a wide table linear.
    fn afford(&mut self, relation: Option<Rc<Relation>>) -> Rc<Relation> {
        let relation = relation.unwrap_or_default();
        let spare = self.spare_fields.checked_sub(relation.fields.len());
        self.spare_fields = spare.unwrap_or(0);
        spare.map_or_else(Rc::default, |_| relation)
    }

    fn share(&mut self, node: Node, relation: Option<Rc<Relation>>) {
        let entry = relation.map(|relation| (node.id(), relation));
        self.links.relations.extend(entry);
    }

    fn define(&mut self, definition: Node) {
        let relation = if let Some(names) = definition.child(NodeKind::Names) {
            Some(Rc::new(Relation::of(names.items())))
        } else if let Some(list) = definition.child(NodeKind::Definitions) {
            let mut relation =
                Relation::of(list.items().filter(|c| c.is(NodeKind::ColumnDefinition)));
            // A virtual table has hidden columns.
            relation.is_complete = definition.is(NodeKind::CreateTable);
            Some(Rc::new(relation))
        } else {
            let first_arm = definition.query().and_then(|query| query.items().next());
            first_arm.and_then(|arm| self.relation(arm))
        };
        self.share(definition, relation);
    }

    fn resolve_object(&mut self, object: Node<'a>, schema: &Schema<'a>) {
        let name = object.symbol();

        let local = self.scopes_of(object).find_map(|scope| {
            let select = scope.is(NodeKind::Query).then(|| scope.items().next());
            let windows = select.flatten().unwrap_or(scope).child(NodeKind::Windows);
            let mut lists = [scope.child(NodeKind::With), windows].into_iter().flatten();
            lists
                .find_map(|list| self.item_named(list, name))
                .map(|id| self.script.node(id))
        });
        let spelling = lexer::unquote(object.word()).to_ascii_lowercase();
        // The data of a virtual table `t` is in tables such as `t_content`.
        let owner = || {
            let prefix = &spelling[..memchr::memrchr(b'_', &spelling)?];
            let owner = schema.get(None, Symbol::of(prefix))?;
            owner.is(NodeKind::CreateVirtual).then_some(owner)
        };
        match local
            .or_else(|| schema.get(object.qualifier(), name))
            .or_else(owner)
        {
            Some(definition) => self.link(object, Some(definition.id()), None),
            None if spelling.starts_with(b"sqlite_") || spelling.starts_with(b"pragma_") => {}
            // A word that the outline does not know may or may not be a table's name.
            None if object.parent().is_some_and(|parent| {
                use NodeKind::*;
                matches!(
                    parent.kind(),
                    Pragma
                        | Setting
                        | Stray
                        | Clause
                        | Group
                        | Constraint
                        | CreateObject
                        | CreateTrigger
                )
            }) => {}
            None => self.links.unknown_names += 1,
        }
    }

    fn table_of(&self, source: Node<'a>) -> Option<Node<'a>> {
        let target = self
            .links
            .targets
            .get(&source.child(NodeKind::Object)?.id())?;
        Some(self.script.node(*target))
    }

    fn supply(&mut self, source: Node<'a>, schema: &Schema) {
        self.links.joins_by_name |= source.merges_columns();
        let relation = match (source.query(), self.table_of(source)) {
            (Some(query), _) => self.relation(query),
            (None, Some(table)) => {
                // A recursive CTE is used before it ends, but after its first arm.
                if table.contains(source) {
                    self.define(table);
                }
                let altered = schema.altered.get(&table.id()).cloned();
                altered.or_else(|| self.relation(table))
            }
            (None, None) => None,
        };
        let relation = match source.child(NodeKind::Names) {
            Some(names) => {
                let relation = relation.map(|relation| self.afford(Some(relation)));
                let mut renamed = Relation::of(names.items());
                let rest = relation
                    .iter()
                    .flat_map(|r| r.fields.iter().skip(names.count()));
                renamed.fields.extend(rest);
                renamed.is_complete = relation.is_none_or(|relation| relation.is_complete);
                Some(Rc::new(renamed))
            }
            None => relation,
        };
        // Such a clause may be a `PIVOT`, which has columns of its own.
        let relation = relation.map(|relation| match source.child(NodeKind::Clause) {
            Some(_) => {
                let mut open = Relation::clone(&self.afford(Some(relation)));
                open.is_complete = false;
                Rc::new(open)
            }
            None => relation,
        });
        self.share(source, relation);
    }

    fn project(&mut self, arm: Node<'a>) {
        let mut relation = Relation::of(std::iter::empty());
        let list = arm
            .child(NodeKind::Results)
            .or_else(|| arm.child(NodeKind::Row));
        let Some(list) = list else {
            // `FROM t` and `TABLE t` give every column.
            if arm.starts_with(Keyword::From) || arm.starts_with(Keyword::Table) {
                self.expand(&mut relation, &arm.sources());
                self.share(arm, Some(Rc::new(relation)));
            }
            return;
        };
        for item in list.items().take(MAX_COLUMNS) {
            let is_many = |value: Node| {
                value.calls("columns unnest") && self.script.dialect() == Dialect::Duckdb
            };
            relation.is_complete &=
                item.child(NodeKind::Clause).is_none() && !item.value().is_some_and(is_many);
            let Some(star) = item.child(NodeKind::Star) else {
                relation.fields.push(Field::of(item));
                continue;
            };
            let sources = self.sources_for(star, arm);
            self.links.unknown_names += usize::from(sources.is_empty());
            self.expand(&mut relation, &sources);
            for source in sources {
                self.links
                    .uses
                    .entry(source.id())
                    .or_default()
                    .push(star.id());
            }
        }
        let relation = Some(Rc::new(relation));
        self.share(list, relation.clone());
        self.share(arm, relation);
    }

    /// Adds every column of `sources`.
    fn expand(&mut self, relation: &mut Relation, sources: &[Node]) {
        for &source in sources {
            let supplied = self.afford(self.relation(source));
            relation.fields.extend(&supplied.fields);
            relation.is_complete &= supplied.is_complete && !source.merges_columns();
            relation.is_complete &= relation.fields.len() <= MAX_COLUMNS;
            relation.fields.truncate(MAX_COLUMNS);
        }
    }

    fn alter(&mut self, alter: Node<'a>, schema: &mut Schema<'a>) {
        let Some(source) = alter.child(NodeKind::Source) else {
            return;
        };
        let Some(table) = self.table_of(source) else {
            return;
        };
        let mut relation = Relation::clone(&self.afford(self.relation(source)));
        let old_name = alter.child(NodeKind::Column).map(Node::symbol);
        match (old_name, alter.name().map(Node::symbol)) {
            (None, Some(_)) => alter
                .name()
                .into_iter()
                .for_each(|name| schema.add(name, table)),
            (None, None) if relation.fields.len() >= MAX_COLUMNS => {}
            (None, None) => {
                let added = alter.child(NodeKind::ColumnDefinition);
                relation.fields.extend(added.map(Field::of));
            }
            (Some(_), None) => relation.fields.retain(|field| field.name != old_name),
            (Some(_), new_name) => {
                let renamed = relation.fields.iter_mut().filter(|f| f.name == old_name);
                renamed.for_each(|field| field.name = new_name);
            }
        }
        schema.altered.insert(table.id(), Rc::new(relation));
    }
}
