//! The values that one predicate gives to entities.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Value;

/// A subject in the knowledge base.
pub type Entity = u32;

#[derive(Default)]
pub struct Facts {
    /// Sorted by entity.
    pub entries: Vec<(Entity, Value)>,
    places: FxHashMap<Entity, Range<usize>>,
}

impl Facts {
    pub fn of(&self, entity: Entity) -> &[(Entity, Value)] {
        self.places
            .get(&entity)
            .map_or(&[], |place| &self.entries[place.clone()])
    }

    /// The facts of the first of `entities` that has any.
    pub fn of_first(&self, entities: &[Entity]) -> Option<&[(Entity, Value)]> {
        let mut facts = entities.iter().map(|&entity| self.of(entity));
        facts.find(|facts| !facts.is_empty())
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.entries
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| same[0].0)
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.entries.iter().map(|(_, value)| value)
    }

    pub fn distinct_values(&self) -> usize {
        self.values().collect::<FxHashSet<_>>().len()
    }

    pub fn filter_map(&self, change: impl Fn(&Value) -> Option<Value>) -> Facts {
        let entries = self.entries.iter();
        entries
            .filter_map(|(entity, value)| Some((*entity, change(value)?)))
            .collect()
    }
}

impl FromIterator<(Entity, Value)> for Facts {
    fn from_iter<I: IntoIterator<Item = (Entity, Value)>>(entries: I) -> Facts {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|(entity, _)| *entity);
        let mut places = FxHashMap::default();
        for (place, (entity, _)) in entries.iter().enumerate() {
            places.entry(*entity).or_insert(place..place).end = place + 1;
        }
        Facts { entries, places }
    }
}
