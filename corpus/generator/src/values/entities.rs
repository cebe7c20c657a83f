//! Groups the fields that describe one entity, so that a city and its country agree.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::matching::{self, Match};
use super::{Entity, Field, Knowledge};

/// Agreement is not worth a match this much worse than a field's best.
const LARGEST_CONCESSION: f64 = 0.35;
/// Agreement is not worth drawing from fewer entities than this.
const ENOUGH_ENTITIES: usize = 3;

pub struct Group {
    pub fields: Vec<usize>,
    /// Each is an entity and those that it leads to, which have a value for every field.
    pub entities: Vec<Rc<[Entity]>>,
    /// Those that have a value for only some of the fields.
    pub spare: Vec<Rc<[Entity]>>,
}

/// Also moves to the front of each field's `matches` the one that its group draws from.
pub fn group(
    fields: &[Field],
    matches: &mut [Vec<Match>],
    knowledge: &mut Knowledge,
) -> Result<Vec<Group>> {
    let mut groups = Vec::new();
    for mut rest in roles(fields, matches) {
        while !rest.is_empty() {
            let group = best_group(&rest, matches, knowledge)?;
            rest.retain(|field| !group.fields.contains(field));
            groups.push(group);
        }
    }
    Ok(groups)
}

/// Keeps `origin_city` apart from `destination_city`, but not `home_city` from `country`.
fn roles(fields: &[Field], matches: &mut [Vec<Match>]) -> Vec<Vec<usize>> {
    let matched: Vec<(usize, String)> = (0..fields.len())
        .filter_map(|field| {
            let best = matches[field].first().filter(|best| best.convincing)?;
            Some((field, best.qualifier(&fields[field])))
        })
        .collect();
    let mut contested = FxHashSet::default();
    for (a, qualifier) in &matched {
        for (b, other) in matched.iter().filter(|(b, _)| b != a) {
            let same = match (&matches[*a][0].property, &matches[*b][0].property) {
                (Some(a), Some(b)) => Rc::ptr_eq(a, b),
                (None, None) => {
                    let target =
                        |field: usize| fields[field].reference.as_ref().map(|to| &to.target);
                    target(*a) == target(*b)
                }
                _ => false,
            };
            let class = |field: usize| {
                let best = &matches[field][0];
                best.property
                    .as_ref()
                    .filter(|_| best.identifies)
                    .map(|property| &property.class)
            };
            // `from_country` is not `to_country_name`, though they take different predicates.
            let rivals = class(*a).is_some()
                && class(*a) == class(*b)
                && !qualifier.is_empty()
                && !other.is_empty();
            if (same || rivals) && qualifier != other {
                contested.insert(qualifier);
            } else if same && !matching::asks_for_a_form(&fields[*a]) {
                // Beside `country_code`, `country` is the name.
                let names = matches[*a].iter().position(Match::gives_names);
                matches[*a][..=names.unwrap_or(0)].rotate_right(1);
                matches[*a][0].score += 0.1;
            }
        }
    }
    let mut roles = BTreeMap::<&str, Vec<usize>>::new();
    for (field, qualifier) in &matched {
        let role = if contested.contains(qualifier) {
            qualifier
        } else {
            ""
        };
        roles.entry(role).or_default().push(*field);
    }
    roles.into_values().collect()
}

/// Finds the entities that serve the most of `fields`, and best.
fn best_group(
    fields: &[usize],
    matches: &mut [Vec<Match>],
    knowledge: &mut Knowledge,
) -> Result<Group> {
    if let [field] = *fields {
        let entities = matches[field][0]
            .facts
            .entities()
            .map(|entity| Rc::from([entity]));
        return Ok(Group {
            fields: vec![field],
            entities: entities.collect(),
            spare: Vec::new(),
        });
    }
    let usable = |field: usize| {
        let least = matches[field][0].score - LARGEST_CONCESSION;
        matches[field]
            .iter()
            .take_while(move |found| found.convincing && found.score >= least)
    };
    // For each way to choose a match, or none, for every field: the entities that allow it.
    let mut choices = BTreeMap::<Vec<Option<usize>>, Vec<Rc<[Entity]>>>::new();
    let mut seen = FxHashSet::default();
    for found in fields.iter().flat_map(|&field| usable(field)) {
        for entity in found.facts.entities().filter(|&entity| seen.insert(entity)) {
            let related = knowledge.related(entity)?;
            let choose = |&field: &usize| {
                usable(field).position(|found| found.facts.of_first(&related).is_some())
            };
            choices
                .entry(fields.iter().map(choose).collect())
                .or_default()
                .push(related);
        }
    }
    let worth = |(choice, entities): &(&Vec<Option<usize>>, &Vec<Rc<[Entity]>>)| {
        let chosen = || {
            fields
                .iter()
                .zip(*choice)
                .filter_map(|(&field, &place)| Some(&matches[field][place?]))
        };
        let score: f64 = chosen().map(|found| 1.0 + found.score).sum();
        let enough =
            entities.len() >= ENOUGH_ENTITIES || chosen().any(|found| found.property.is_none());
        f64::from(enough) * 1e6 + score + (entities.len() as f64).ln() / 1e3
    };
    let best = choices.iter().max_by(|a, b| worth(a).total_cmp(&worth(b)));
    let choice = best.expect("a match has values").0.clone();
    let mut entities = choices.remove(&choice).unwrap_or_default();
    let mut members = Vec::new();
    for (&field, place) in fields.iter().zip(choice) {
        if let Some(place) = place {
            matches[field][..=place].rotate_right(1);
            members.push(field);
        }
    }
    // A city that only leads to the entities in use would make its country come up once more.
    let mut sources = FxHashSet::default();
    entities.retain(|related| {
        let source = |&field: &usize| {
            matches[field][0]
                .facts
                .of_first(related)
                .map(|facts| facts[0].0)
        };
        sources.insert(members.iter().map(source).collect::<Vec<_>>())
    });
    Ok(Group {
        fields: members,
        entities,
        spare: choices.into_values().flatten().collect(),
    })
}
