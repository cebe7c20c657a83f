//! One field's ways to get a value, and what the target has said of them.

use std::rc::Rc;

use anyhow::Result;
use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::knowledge::MOST_VALUES;
use super::matching::Match;
use super::pattern::{self, Pattern};
use super::way::{self, Supply, Way, respell};
use super::{Entity, Facts, Field, Knowledge, Maker, Value};

/// Each of the two lists stops growing here.
const MOST_REMEMBERED: usize = 10_000;
/// A pattern from fewer accepted values would only list them.
const LEAST_FOR_A_PATTERN: usize = 4;

const TRIES: usize = 40;
/// A way is given up at `refusals`, and `per_acceptance` more for each of its accepted values.
#[derive(Clone, Copy)]
pub struct Patience {
    pub refusals: f64,
    pub per_acceptance: f64,
    /// Once one way has worked, only so many of the first get a turn, and a shorter one.
    pub rivals: usize,
}

#[derive(Clone, Default)]
pub struct Drawn {
    pub value: Value,
    /// The entity that it is a fact about.
    pub entity: Option<Entity>,
    way: usize,
}

pub struct Learner {
    pub field: Field,
    /// In order of preference.
    ways: Vec<Way>,
    patience: Patience,
    verdicts: FxHashMap<Value, bool>,
    pub accepted: Vec<Value>,
    pub refused: Vec<Value>,
    pattern: Pattern,
    /// How many verdicts, or how many refusals, it takes to infer the pattern anew.
    next_inference: (usize, usize),
    /// The knowledge base had too few values, so others were made up.
    pub ran_out: bool,
}

impl Learner {
    pub(super) fn new(field: Field, matches: Vec<Match>, patience: Patience) -> Learner {
        Learner {
            ways: way::plan(&field, &matches),
            field,

            patience,
            verdicts: FxHashMap::default(),
            accepted: Vec::new(),
            refused: Vec::new(),
            pattern: Pattern::default(),
            next_inference: (0, 0),
            ran_out: false,
        }
    }

    /// The first way that has not been given up; failing that, the better the likelier.
    pub(super) fn choose(&self, rng: &mut Rng) -> usize {
        let Patience {
            refusals,
            per_acceptance,
            rivals,
        } = self.patience;
        let first = self.ways.iter().enumerate().position(|(place, way)| {
            // Examples are safe but few, so other ways get their turn.
            let yields =
                matches!(way.supply, Supply::Examples(_)) && way.accepted > 0.0 && rng.bool();
            let limit = match way.accepted == 0.0 && self.has_working_way() {
                true if place < rivals => refusals / 3.0,
                true => 0.0,
                false => refusals + per_acceptance * way.accepted,
            };
            !way.spent && !yields && way.blame() < limit
        });
        first.unwrap_or_else(|| self.gamble(rng))
    }

    fn has_working_way(&self) -> bool {
        self.ways.iter().any(|way| way.accepted > 0.0 && !way.spent)
    }

    pub(super) fn gamble(&self, rng: &mut Rng) -> usize {
        let has_working_way = self.has_working_way();
        let weights = self.ways.iter().enumerate().map(|(place, way)| {
            let rate = |failures: f64| (way.accepted + 1.0) / (way.accepted + 1.0 + failures);
            let prior = match &way.supply {
                _ if way.spent => 1e-6,
                Supply::Made(maker) if maker.is_last_resort() => 1e-6,
                _ if way.accepted > 0.0 => (place + 1) as f64,
                _ if has_working_way => 0.03,
                Supply::Made(_) if self.ways[0].is_known() => 0.1,
                _ => 1.0,
            };
            // Suspicion weighs little, since a good way gathers it too while another field is wrong.
            prior / (place + 1) as f64 * rate(way.refused).powf(1.5) * rate(way.suspected).sqrt()
        });
        let mut rest = rng.f64() * weights.clone().sum::<f64>();
        let mut weights = weights;
        let found = weights.position(|weight| {
            rest -= weight;
            rest <= 0.0
        });
        found.unwrap_or(0)
    }

    pub(super) fn facts(&self, way: usize) -> Option<&Facts> {
        match &self.ways[way].supply {
            Supply::Known { facts, .. } => Some(facts),
            _ => None,
        }
    }

    fn is_worth_a_try(&self, way: usize, value: &Value, rng: &mut Rng) -> bool {
        self.refused.is_empty()
            || self.verdicts.get(value).copied().unwrap_or_else(|| {
                let is_flawless = self.ways[way].refused == 0.0 && self.ways[way].accepted > 0.0;
                // A pattern may be too narrow, the more likely the fewer refusals it rests on.
                is_flawless
                    || self.pattern.passes(value)
                    || rng.usize(..10 + self.refused.len().pow(2)) == 0
            })
    }

    /// One of `facts`, which belong to `way`, unless the target is likely to refuse it.
    pub(super) fn pick(
        &self,
        way: usize,
        facts: &[(Entity, Value)],
        rng: &mut Rng,
    ) -> Option<Drawn> {
        let (entity, value) = rng.choice(facts)?;
        self.is_worth_a_try(way, value, rng).then(|| Drawn {
            value: value.clone(),
            entity: Some(*entity),
            way,
        })
    }

    /// A value from `way`, or from another if that one is spent.
    pub(super) fn draw(&mut self, mut way: usize, rng: &mut Rng) -> Drawn {
        for _ in 0..self.ways.len() {
            if let Some(drawn) = self.draw_from(way, rng) {
                return drawn;
            }
            self.ways[way].spent = true;
            way = self.choose(rng);
        }
        let value = Maker::usual(&self.field, None).make(rng);
        Drawn {
            value,
            entity: None,
            way,
        }
    }

    fn draw_from(&mut self, way: usize, rng: &mut Rng) -> Option<Drawn> {
        if let Some(facts) = self.facts(way) {
            let (before, after) = facts.entries.split_at(rng.usize(..facts.entries.len()));
            return after
                .chunks(1)
                .chain(before.chunks(1))
                .find_map(|fact| self.pick(way, fact, rng));
        }
        let mut unrefused = None;
        for _ in 0..TRIES {
            let (Supply::Made(maker) | Supply::Examples(maker)) = &mut self.ways[way].supply else {
                return None;
            };
            // The limits were read from the same rules as a list, and less surely.
            let listed = matches!(
                maker,
                Maker::Listed(_) | Maker::Several(..) | Maker::Unlimited(_)
            );
            let value = maker.make(rng);
            if listed || self.field.admits(&value) {
                if self.is_worth_a_try(way, &value, rng) {
                    return Some(Drawn {
                        value,
                        entity: None,
                        way,
                    });
                }
                unrefused = unrefused.or(self.verdict(&value).is_none().then_some(value));
            }
        }
        let proven = || {
            rng.choice(&self.accepted)
                .filter(|_| self.ways[way].accepted > 0.0)
                .cloned()
        };
        unrefused.or_else(proven).map(|value| Drawn {
            value,
            entity: None,
            way,
        })
    }

    /// A value from a way that the target has not seen yet, to find out what it refuses.
    pub fn draw_untried(&mut self, rng: &mut Rng) -> Option<Drawn> {
        let usual = self
            .ways
            .iter()
            .rposition(Way::is_known)
            .map_or(1, |last| last + 2);
        (0..usual.min(self.ways.len())).find_map(|place| {
            let way = &self.ways[place];
            (way.accepted + way.blame() == 0.0 && !way.spent).then(|| self.draw_from(place, rng))?
        })
    }

    /// Whether the target accepted `value`, if it has seen it.
    pub fn verdict(&self, value: &Value) -> Option<bool> {
        self.verdicts.get(value).copied()
    }

    /// The share of this value's way that the target has refused, or 1 if it has accepted none.
    pub fn risk(&self, drawn: &Drawn) -> f64 {
        let way = &self.ways[drawn.way];
        if way.accepted > 0.0 {
            way.refused / (way.accepted + way.refused)
        } else {
            1.0
        }
    }

    pub fn accept(&mut self, drawn: &Drawn) {
        let way = &mut self.ways[drawn.way];
        way.accepted += 1.0;
        way.collisions = 0;
        if self.accepted.len() < MOST_REMEMBERED && drawn.value != Value::Null {
            match self.verdicts.insert(drawn.value.clone(), true) {
                Some(true) => return,
                Some(false) => self.refused.retain(|value| *value != drawn.value),
                None => {}
            }
            self.accepted.push(drawn.value.clone());
        }
    }

    /// The target refused this value, whatever the other fields held.
    pub fn refuse(&mut self, drawn: &Drawn) {
        self.ways[drawn.way].refused += 1.0;
        if self.refused.len() < MOST_REMEMBERED && self.verdict(&drawn.value).is_none() {
            self.verdicts.insert(drawn.value.clone(), false);
            self.refused.push(drawn.value.clone());
        }
    }

    /// The target refused a record, because of one of so many `suspects`.
    pub fn suspect(&mut self, drawn: &Drawn, suspects: usize) {
        self.ways[drawn.way].suspected += 1.0 / suspects as f64;
    }

    /// Forgets what [`Learner::suspect`] was told, once the other fields are known to be right.
    pub fn forgive(&mut self) {
        self.ways.iter_mut().for_each(|way| way.suspected = 0.0);
    }

    /// Takes back the refusals that no pattern explains.
    pub fn reopen(&mut self) {
        let pattern = self.infer();
        for value in self
            .refused
            .extract_if(.., |value| pattern.regex.is_none() || pattern.passes(value))
        {
            self.verdicts.remove(&value);
        }
        for way in self.ways.iter_mut().filter(|way| way.accepted > 0.0) {
            way.refused = 0.0;
        }
    }

    pub(super) fn collisions(&self, drawn: &Drawn) -> usize {
        self.ways[drawn.way].collisions
    }

    /// The value is good, but must be unique and is taken.
    pub(super) fn collide(&mut self, drawn: &Drawn, entities: usize) {
        let way = &mut self.ways[drawn.way];
        way.collisions += 1;
        match &way.supply {
            Supply::Made(Maker::Listed(_) | Maker::Sequence(_)) => {}
            Supply::Known { facts, .. }
                if way.collisions > TRIES + entities.max(facts.entries.len()) =>
            {
                // Codes of another kind in the same column would be worse than made-up ones.
                self.ways
                    .iter_mut()
                    .for_each(|way| way.spent |= way.is_known());
                if !std::mem::replace(&mut self.ran_out, true) {
                    self.imitate(drawn.way);
                }
            }
            Supply::Known { .. } => {}
            _ => way.spent |= way.collisions > TRIES,
        }
    }

    /// Turns `way` into one that makes up values of the shape of the accepted ones.
    fn imitate(&mut self, way: usize) {
        let texts: Vec<String> = self.accepted.iter().map(Value::to_string).collect();
        let shape = pattern::shapes(&texts, true)
            .filter(|_| matches!(self.accepted[..], [Value::Text(_), ..]));
        if let Some(maker) = shape.and_then(|shape| Maker::matching(&shape)) {
            self.ways[way] = Way::new(Supply::Made(maker));
        }
    }

    pub fn infer(&self) -> Pattern {
        Pattern::infer(&self.accepted, &self.refused)
    }

    /// The predicate that gave the most accepted values.
    pub fn predicate(&self) -> Option<&str> {
        match &self
            .ways
            .iter()
            .rev()
            .max_by(|a, b| a.accepted.total_cmp(&b.accepted))?
            .supply
        {
            Supply::Known { property, .. } => Some(property.as_ref()?.predicate.as_str()),
            _ => None,
        }
    }

    /// Infers the pattern anew if enough has been learnt since, and queries again with it.
    pub(super) fn refine(&mut self, knowledge: Option<&mut Knowledge>) -> Result<()> {
        let verdicts = self.verdicts.len();
        if self.refused.is_empty()
            || self.accepted.len() < LEAST_FOR_A_PATTERN
            || verdicts < self.next_inference.0 && self.refused.len() < self.next_inference.1
        {
            return Ok(());
        }
        self.next_inference = (verdicts + verdicts / 4 + 1, self.refused.len() * 9 / 8 + 1);
        let pattern = self.infer();
        let old = std::mem::replace(&mut self.pattern, pattern).regex;
        let regex = self.pattern.regex.as_ref().map(|regex| regex.as_str());
        let (Some(knowledge), true) =
            (knowledge, regex != old.as_ref().map(|regex| regex.as_str()))
        else {
            return Ok(());
        };
        for way in self.ways.iter_mut().filter(|_| !self.ran_out) {
            let Supply::Known {
                facts,
                property: Some(property),
                respelling: None,
            } = &mut way.supply
            else {
                continue;
            };
            // Where all values are at hand, the pattern filters them as they are drawn.
            let complete = knowledge.facts(property, None)?.entries.len() < MOST_VALUES;
            if way.accepted > 0.0 && (complete || way.refused == 0.0) {
                continue;
            }
            let matching = respell(&*knowledge.facts(property, regex)?, &self.field, None);
            way.spent = matching.entries.is_empty();
            if !way.spent && matching.entries != facts.entries {
                (*facts, way.refused) = (Rc::new(matching), 0.0);
            }
        }
        Ok(())
    }
}
