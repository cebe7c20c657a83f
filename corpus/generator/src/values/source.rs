//! Draws records: a value for each field, with related fields from one entity.

use std::rc::Rc;

use anyhow::Result;
use fastrand::Rng;

use super::entities::{self, Group};
use super::{Drawn, Entity, Field, Knowledge, Learner, Patience, matching};

/// After so many entities with a refused value, a group's fields are drawn one by one.
const ENTITIES_TRIED: usize = 200;
/// Fewer in a row may be chance, where a unique key has other columns too.
const LEAST_COLLISIONS: usize = 20;

pub struct Source {
    pub learners: Vec<Learner>,
    groups: Vec<Group>,
    group_of: Vec<Option<usize>>,
    /// For each group, how many of its entities have come up since they were shuffled.
    dealt: Vec<usize>,
    ways: Vec<usize>,
}

impl Source {
    /// Without `knowledge`, every field gets values of its type.
    pub fn new(
        fields: Vec<Field>,
        knowledge: Option<&mut Knowledge>,
        patience: Patience,
    ) -> Result<Source> {
        let mut matches: Vec<_> = fields.iter().map(|_| Vec::new()).collect();
        let mut groups = Vec::new();
        if let Some(knowledge) = knowledge {
            for (field, found) in fields.iter().zip(&mut matches) {
                *found = matching::matches(field, knowledge)?;
            }
            groups = entities::group(&fields, &mut matches, knowledge)?;
        }
        let group_of = |field| {
            groups
                .iter()
                .position(|group| group.fields.contains(&field))
        };
        Ok(Source {
            group_of: (0..fields.len()).map(group_of).collect(),
            dealt: vec![0; groups.len()],
            ways: vec![0; fields.len()],
            groups,
            learners: fields
                .into_iter()
                .zip(matches)
                .map(|(field, found)| Learner::new(field, found, patience))
                .collect(),
        })
    }

    /// Whether the knowledge base has values for any field.
    pub fn has_matches(&self) -> bool {
        !self.groups.is_empty()
    }

    /// The fields that are drawn from one entity with `field`, if it has a match.
    pub fn related(&self, field: usize) -> &[usize] {
        self.group_of[field].map_or(&[], |group| &self.groups[group].fields)
    }

    /// The fields among `gambles` may take any of their ways.
    pub fn draw(&mut self, gambles: &[usize], record: &mut Vec<Drawn>, rng: &mut Rng) {
        record.resize_with(self.learners.len(), Drawn::default);
        for field in 0..record.len() {
            if self
                .related(field)
                .first()
                .is_none_or(|&first| first == field)
            {
                self.redraw(field, gambles, record, rng);
            }
        }
    }

    /// Draws `field` and those related to it again.
    pub fn redraw(&mut self, field: usize, gambles: &[usize], record: &mut [Drawn], rng: &mut Rng) {
        let way = |field: usize, rng: &mut Rng| match gambles.contains(&field) {
            true => self.learners[field].gamble(rng),
            false => self.learners[field].choose(rng),
        };
        let Some(group) = self.group_of[field] else {
            let way = way(field, rng);
            record[field] = self.learners[field].draw(way, rng);
            return;
        };
        let (
            Group {
                fields, entities, ..
            },
            dealt,
        ) = (&mut self.groups[group], &mut self.dealt[group]);
        for &other in fields.iter() {
            self.ways[other] = way(other, rng);
            record[other].entity = None;
        }
        // Entities are dealt like cards, so that a unique field uses them all before it repeats one.
        for _ in 0..ENTITIES_TRIED {
            if *dealt == 0 {
                rng.shuffle(entities);
            }
            let related = &entities[*dealt];
            *dealt = (*dealt + 1) % entities.len();
            let served = fields.iter().all(|&field| {
                let (learner, way) = (&self.learners[field], self.ways[field]);
                let Some(facts) = learner.facts(way).and_then(|facts| facts.of_first(related))
                else {
                    return true;
                };
                learner
                    .pick(way, facts, rng)
                    .map(|drawn| record[field] = drawn)
                    .is_some()
            });
            if served {
                break;
            }
            fields.iter().for_each(|&field| record[field].entity = None);
        }
        for &field in fields.iter() {
            if record[field].entity.is_none() {
                record[field] = self.learners[field].draw(self.ways[field], rng);
            }
        }
    }

    /// The value is good, but must be unique and is taken.
    pub fn collide(&mut self, field: usize, drawn: &Drawn) {
        let learner = &mut self.learners[field];
        let Some(group) = self.group_of[field].map(|group| &mut self.groups[group]) else {
            return learner.collide(drawn, 0);
        };
        // A real value that disagrees with its neighbours is better than a made-up one.
        if learner.collisions(drawn) >= 2 * group.entities.len() + LEAST_COLLISIONS {
            let spare = std::mem::take(&mut group.spare).into_iter();
            let serves = |related: &Rc<[Entity]>| {
                learner
                    .facts(0)
                    .is_some_and(|facts| facts.of_first(related).is_some())
            };
            group.entities.extend(spare.filter(serves));
        }
        learner.collide(drawn, 4 * group.entities.len());
    }

    /// Brings each field's pattern, and the values fetched with it, up to date.
    pub fn refine(&mut self, mut knowledge: Option<&mut Knowledge>) -> Result<()> {
        self.learners
            .iter_mut()
            .try_for_each(|learner| learner.refine(knowledge.as_deref_mut()))
    }
}
