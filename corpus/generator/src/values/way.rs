//! The ways to get a value for a field, in order of preference.

use std::rc::Rc;

use super::knowledge::Property;
use super::matching::Match;
use super::{Facts, Field, Maker, Value};

type Respelling = fn(&str) -> String;

/// A target may want a code in another case, or `de_AT` for `de-AT`.
const RESPELLINGS: [Respelling; 3] = [str::to_lowercase, str::to_uppercase, |text| {
    text.replace('-', "_")
}];

pub enum Supply {
    Known {
        facts: Rc<Facts>,
        property: Option<Rc<Property>>,
        respelling: Option<Respelling>,
    },
    Made(Maker),
    Examples(Maker),
}

pub struct Way {
    pub supply: Supply,
    pub accepted: f64,
    pub refused: f64,
    /// Its share of refusals that other fields may have caused.
    pub suspected: f64,
    /// How often in a row its value was already taken.
    pub collisions: usize,
    /// It has no value left that is worth a try.
    pub spent: bool,
}

impl Way {
    pub fn new(supply: Supply) -> Way {
        Way {
            supply,
            accepted: 0.0,
            refused: 0.0,
            suspected: 0.0,
            collisions: 0,
            spent: false,
        }
    }

    pub fn blame(&self) -> f64 {
        self.refused + self.suspected
    }

    pub fn is_known(&self) -> bool {
        matches!(self.supply, Supply::Known { .. })
    }
}

pub fn plan(field: &Field, matches: &[Match]) -> Vec<Way> {
    let known = |found: &Match, respelling: Option<Respelling>| {
        let facts = match respelling {
            Some(_) => Rc::new(respell(&found.facts, field, respelling)),
            None => found.facts.clone(),
        };
        let new = respelling.is_none()
            || facts
                .values()
                .zip(found.facts.values())
                .any(|(a, b)| a != b);
        new.then(|| Supply::Known {
            facts,
            property: found.property.clone(),
            respelling,
        })
    };
    let made = |makers: &[Maker]| makers.iter().cloned().map(Supply::Made).collect::<Vec<_>>();
    let (convincing, loose): (Vec<_>, Vec<_>) = matches.iter().partition(|found| found.convincing);

    let mut supplies = made(&field.preferred);
    supplies.extend(convincing.iter().filter_map(|found| known(found, None)));
    let second = supplies.len().min(1);
    supplies.splice(
        second..second,
        Maker::listed(field.examples.clone()).map(Supply::Examples),
    );
    for found in convincing.iter().take(2) {
        supplies.extend(
            RESPELLINGS
                .iter()
                .filter_map(|&change| known(found, Some(change))),
        );
    }
    supplies.extend(made(&field.likely));
    supplies.push(Supply::Made(Maker::usual(field, field.likely_format())));
    supplies.extend(loose.iter().filter_map(|found| known(found, None)));
    let (null, fallbacks): (Vec<_>, Vec<_>) = field
        .fallbacks
        .iter()
        .cloned()
        .partition(Maker::is_last_resort);
    supplies.extend(made(
        &[
            fallbacks,
            Maker::unusual(field),
            null,
            vec![Maker::unlimited(field.kind)],
        ]
        .concat(),
    ));
    supplies.into_iter().map(Way::new).collect()
}

/// Only the values that then fit the field.
pub fn respell(facts: &Facts, field: &Field, respelling: Option<Respelling>) -> Facts {
    facts.filter_map(|value| match (value, respelling) {
        (Value::Text(text), Some(respell)) => field.convert(&Value::text(&respell(text))),
        _ => field.convert(value),
    })
}
