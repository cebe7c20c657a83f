//! Chooses a parent for each of a row's foreign keys.

use std::rc::Rc;

use anyhow::Result;
use fastrand::Rng;
use rusqlite::Connection;
use rustc_hash::FxHashMap;

use super::Filling;
use super::schema::Table;
use crate::queries::database::{ForeignKey, quote_name};
use crate::values::{Entity, Reference, Value};

/// Rows of a table, each with the entity that it describes.
pub type Subjects = Vec<(Entity, Vec<Value>)>;

pub struct Key {
    pub columns: Vec<usize>,
    parent_columns: Vec<usize>,
    /// The values of the parent's columns, in each of its rows.
    parents: Vec<Vec<Value>>,
    /// The places in `columns` that an earlier key has already given a value.
    shared: Vec<usize>,
    /// The parents that have those values.
    agreeing: FxHashMap<Vec<Value>, Vec<usize>>,
    /// Those of `columns` that make the key NULL.
    nullable: Vec<usize>,
    refers_to_itself: bool,
    /// No two rows may have the same parent, so they are dealt out; this many have been.
    dealt: Option<usize>,
    /// The parent's place, or `None` for a NULL.
    chosen: Option<usize>,
}

/// The values of `columns`, in the rows where none is NULL.
pub fn stored(
    connection: &Connection,
    table: &Table,
    columns: &[usize],
) -> Result<Vec<Vec<Value>>> {
    let names: Vec<String> = columns
        .iter()
        .map(|&column| quote_name(&table.columns[column].name))
        .collect();
    let query = format!(
        "SELECT {} FROM {} WHERE {} NOT NULL",
        names.join(", "),
        quote_name(&table.name),
        names.join(" NOT NULL AND "),
    );
    let mut statement = connection.prepare(&query)?;
    let rows = statement.query_map([], |row| {
        (0..columns.len())
            .map(|place| Ok(row.get_ref(place)?.into()))
            .collect()
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}

impl Key {
    /// `taken` are the columns of the table's earlier keys.
    pub fn new(filling: &mut Filling, key: &ForeignKey, taken: &[usize]) -> Result<Key> {
        let (child, parent) = (
            &filling.schema.tables[key.child],
            &filling.schema.tables[key.parent],
        );
        let (columns, parent_columns): (Vec<_>, Vec<_>) = key.columns.iter().copied().unzip();
        let mut parents = stored(filling.connection, parent, &parent_columns)?;
        let is_unique = child
            .unique
            .iter()
            .any(|(_, unique)| unique.iter().all(|column| columns.contains(column)));
        if is_unique {
            filling.rng.shuffle(&mut parents);
        }
        let is_free = |column: &usize| child.columns[*column].nullable && !taken.contains(column);
        let mut key = Key {
            shared: (0..columns.len())
                .filter(|&place| taken.contains(&columns[place]))
                .collect(),
            nullable: columns.iter().copied().filter(is_free).collect(),
            refers_to_itself: key.child == key.parent,
            dealt: is_unique.then_some(0),
            chosen: None,
            agreeing: FxHashMap::default(),
            parents: Vec::new(),
            columns,
            parent_columns,
        };
        parents
            .into_iter()
            .for_each(|parent| key.add_parent(parent));
        Ok(key)
    }

    pub fn has_parents(&self) -> bool {
        !self.parents.is_empty()
    }

    fn add_parent(&mut self, parent: Vec<Value>) {
        if !self.shared.is_empty() {
            let shared = self
                .shared
                .iter()
                .map(|&place| parent[place].clone())
                .collect();
            self.agreeing
                .entry(shared)
                .or_default()
                .push(self.parents.len());
        }
        self.parents.push(parent);
    }

    /// Tells the key of a row that its own table has taken.
    pub fn observe(&mut self, row: &[Value]) {
        if self.refers_to_itself {
            let parent = self.referred(row);
            if !parent.contains(&Value::Null) {
                self.add_parent(parent);
            }
        }
    }

    fn referred(&self, row: &[Value]) -> Vec<Value> {
        self.parent_columns
            .iter()
            .map(|&column| row[column].clone())
            .collect()
    }

    /// The place of the parent that describes each entity, so that a city gets its own country.
    pub fn reference(&self, parent: &Table, subjects: &Subjects) -> Option<Reference> {
        if subjects.is_empty() || self.dealt.is_some() || !self.shared.is_empty() {
            return None;
        }
        let entities: FxHashMap<_, _> = subjects
            .iter()
            .map(|(entity, row)| (self.referred(row), *entity))
            .collect();
        let places = self.parents.iter().zip(0..);
        let facts: Vec<_> = places
            .filter_map(|(parent, place)| Some((*entities.get(parent)?, Value::Integer(place))))
            .collect();
        (!facts.is_empty()).then(|| Reference {
            target: parent.name.clone(),
            facts: Rc::new(facts.into_iter().collect()),
        })
    }

    pub fn choose(&mut self, rng: &mut Rng) {
        let count = self.parents.len();
        self.chosen = match &mut self.dealt {
            _ if count == 0 => None,
            Some(dealt) => Some(std::mem::replace(dealt, *dealt + 1) % count),
            None => Some(rng.usize(..count)),
        };
    }

    pub fn choose_parent(&mut self, place: usize) {
        self.chosen = Some(place);
    }

    pub fn choose_null(&mut self) {
        self.chosen = self.chosen.filter(|_| self.nullable.is_empty());
    }

    /// Writes the choice into `row`. False if no parent fits, and the key cannot be NULL.
    pub fn apply(&self, row: &mut [Value]) -> bool {
        let place = self.chosen.and_then(|chosen| {
            if self.shared.is_empty() {
                return Some(chosen);
            }
            let shared: Vec<Value> = self
                .shared
                .iter()
                .map(|&place| row[self.columns[place]].clone())
                .collect();
            self.agreeing
                .get(&shared)
                .map(|places| places[chosen % places.len()])
        });
        let own;
        let parent = match place {
            Some(place) => &self.parents[place],
            None if !self.nullable.is_empty() => {
                self.nullable
                    .iter()
                    .for_each(|&column| row[column] = Value::Null);
                return true;
            }
            None if self.refers_to_itself => {
                own = self.referred(row);
                &own
            }
            None => {
                return self
                    .shared
                    .iter()
                    .any(|&place| row[self.columns[place]] == Value::Null);
            }
        };
        for (&column, value) in self.columns.iter().zip(parent) {
            row[column] = value.clone();
        }
        true
    }
}

pub fn count(connection: &Connection, table: &Table) -> Result<i64> {
    let query = format!("SELECT count(*) FROM {}", quote_name(&table.name));
    Ok(connection.query_row(&query, [], |row| row.get(0))?)
}
