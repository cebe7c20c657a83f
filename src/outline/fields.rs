//! The columns of a table, source or query.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::{Node, NodeId, NodeKind};
use crate::dialect::Dialect;
use crate::script::Symbol;

/// A column of a table, source or query.
#[derive(Clone, Copy)]
pub struct Field {
    pub(super) name: Option<Symbol>,
    /// A column definition, a result, a name in a list, or a value in the first row of `VALUES`.
    pub(super) definition: NodeId,
    is_generated: bool,
}

#[derive(Default)]
pub(super) struct Relation {
    pub fields: Vec<Field>,
    /// Whether there are surely no others.
    pub is_complete: bool,
    /// Made at the first lookup, after which `fields` does not change.
    index: OnceCell<Index>,
}

/// Keeps work on a wide table linear.
#[derive(Default)]
struct Index {
    by_name: FxHashMap<Symbol, NodeId>,
    /// Where a column stands among all, and among those that an `INSERT` fills.
    places: FxHashMap<NodeId, (usize, usize)>,
}

impl Clone for Relation {
    fn clone(&self) -> Self {
        Self {
            fields: self.fields.clone(),
            is_complete: self.is_complete,
            index: OnceCell::new(),
        }
    }
}

impl Relation {
    pub fn of<'a>(definitions: impl Iterator<Item = Node<'a>>) -> Self {
        Self {
            fields: definitions.map(Field::of).collect(),
            is_complete: true,
            index: OnceCell::new(),
        }
    }

    pub fn find(&self, name: Symbol) -> Option<NodeId> {
        self.index().by_name.get(&name).copied()
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let (mut index, mut stored) = (Index::default(), 0);
            for (place, field) in self.fields.iter().enumerate() {
                index
                    .places
                    .entry(field.definition)
                    .or_insert((place, stored));
                stored += usize::from(!field.is_generated);
                if let Some(name) = field.name {
                    index.by_name.entry(name).or_insert(field.definition);
                }
            }
            index
        })
    }
}

impl Field {
    pub(super) fn of(definition: Node) -> Self {
        let name = match definition.inside(NodeKind::Row) {
            Some(_) => {
                let name = match definition.script().dialect() {
                    Dialect::Duckdb => format!("col{}", definition.position()),
                    Dialect::Mysql => format!("column_{}", definition.position()),
                    _ => format!("column{}", definition.position() + 1),
                };
                Some(Symbol::of(name.as_bytes()))
            }
            None => definition.name().map(Node::symbol),
        };
        Self {
            name,
            definition: definition.id(),
            is_generated: definition.generator().is_some(),
        }
    }
}

/// The columns of a table, source, query or list of results, as far as they are known.
impl<'a> Node<'a> {
    fn relation(self) -> Option<&'a Relation> {
        Some(self.script().links().relations.get(&self.id())?)
    }

    /// With `*` expanded.
    pub fn fields(self) -> &'a [Field] {
        self.relation().map_or(&[], |relation| &relation.fields)
    }

    /// The definitions of its [`Self::fields`].
    pub fn columns(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        let fields = self.fields().iter();
        fields.map(move |field| self.at(field.definition))
    }

    /// Its column number `index`.
    pub fn column(self, index: usize) -> Option<Self> {
        Some(self.at(self.fields().get(index)?.definition))
    }

    /// Its first column that is called `name`.
    pub fn column_named(self, name: Symbol) -> Option<Self> {
        Some(self.at(self.relation()?.find(name)?))
    }

    /// Where `column` stands among its columns.
    pub fn index_of(self, column: Self) -> Option<usize> {
        Some(self.relation()?.index().places.get(&column.id())?.0)
    }

    /// Which of the values in a row of an `INSERT` or `CREATE TABLE AS` goes into `column`.
    pub fn value_index(self, column: Self) -> Option<usize> {
        if let Some(list) = self.child(NodeKind::Columns) {
            // Whichever is shorter: a dump has many inserts, a wide table many columns.
            let listed = match column.uses().nth(list.count()) {
                Some(_) => list.items().find(|name| name.target() == Some(column)),
                None => column.uses().find(|name| name.parent() == Some(list)),
            };
            return listed.map(Self::position);
        }
        let relation = self.child(NodeKind::Source).unwrap_or(self).relation()?;
        let &(place, stored) = relation.index().places.get(&column.id())?;
        (!relation.fields[place].is_generated).then_some(stored)
    }

    /// The column that an `INSERT` fills with the value at `index`.
    pub fn filled_column(self, index: usize) -> Option<Self> {
        if let Some(list) = self.child(NodeKind::Columns) {
            return list.item(index)?.target();
        }
        let columns = self.child(NodeKind::Source)?.fields().iter().skip(index);
        let mut columns = columns.map(|field| self.at(field.definition));
        columns.find(|&column| self.value_index(column) == Some(index))
    }
}
