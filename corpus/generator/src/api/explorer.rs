//! Draws one operation's calls, and works out which parameter made the API refuse one.

use std::collections::BTreeMap;

use anyhow::Result;
use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::client::{Call, Client};
use super::parameter::{Operation, Parameter};
use crate::values::{Drawn, Knowledge, Patience, Source};

/// A call is dear, so a way is left once a quarter of its values fail.
const PATIENCE: Patience = Patience {
    refusals: 3.0,
    per_acceptance: 0.3,
    rivals: 8,
};
/// So many calls, and this share of all, may fail in the search for new values. Beyond that, calls
/// stay close to accepted ones.
const FREE_REFUSALS: usize = 15;
const REFUSED_SHARE: f64 = 0.05;
/// One call in so many tries another kind of value, to learn what the API refuses.
const CALLS_PER_EXPERIMENT: usize = 25;
/// Where parameters depend on each other, a value is to blame only if it spoils so many calls.
const PROBES_TO_CONVICT: usize = 4;
const MOST_REMEMBERED: usize = 10_000;

/// For each parameter its value, or `None` if it is left out.
type Arguments = Vec<Option<Drawn>>;

#[derive(Default)]
pub struct Tally {
    pub calls: usize,
    pub valid: usize,
    pub distinct: FxHashSet<Call>,
    /// Calls by their status; 0 stands for no answer.
    pub statuses: BTreeMap<u16, usize>,
}

/// A value from a refused call, to be put into an accepted one.
struct Suspect {
    place: usize,
    drawn: Drawn,
    failed_probes: usize,
}

/// Why a call is made.
enum Purpose {
    Fresh,
    Probe(Suspect),
    Experiment(Suspect),
    /// An accepted call, with a new value for the parameter at this place.
    Variation(usize),
}

pub struct Explorer<'a> {
    pub operation: &'a Operation,
    pub source: Source,
    pub tally: Tally,
    knowledge: Option<&'a mut Knowledge>,
    learns: bool,
    rng: Rng,
    accepted: Vec<Arguments>,
    /// The likeliest culprit is last.
    suspects: Vec<Suspect>,
    /// The parameters that shared the blame for the last refusal.
    doubted: Vec<usize>,
    refusals: usize,
    /// The API has refused a call whose values are each good, as with a start after the end.
    interdependent: bool,
    /// For each parameter, how many variations of it have failed.
    failed_variations: Vec<usize>,
}

impl<'a> Explorer<'a> {
    pub fn new(
        operation: &'a Operation,
        mut knowledge: Option<&'a mut Knowledge>,
        learns: bool,
        rng: Rng,
    ) -> Result<Explorer<'a>> {
        let fields = operation
            .parameters
            .iter()
            .map(|parameter| parameter.field.clone());
        Ok(Explorer {
            source: Source::new(fields.collect(), knowledge.as_deref_mut(), PATIENCE)?,
            tally: Tally::default(),
            accepted: Vec::new(),
            suspects: Vec::new(),
            doubted: Vec::new(),
            refusals: 0,
            interdependent: false,
            failed_variations: vec![0; operation.parameters.len()],
            learns: learns && !operation.parameters.is_empty(),
            operation,
            knowledge,
            rng,
        })
    }

    pub fn run(&mut self, client: &mut Client, calls: usize) -> Result<()> {
        // Without parameters, there is only one call to make.
        let calls = if self.operation.parameters.is_empty() {
            1
        } else {
            calls
        };
        for _ in 0..calls {
            let (arguments, purpose) = self.next_call();
            let call = self
                .operation
                .call(arguments.iter().map(|drawn| Some(&drawn.as_ref()?.value)));
            let answer = client.send(&call)?;
            let status = answer.as_ref().map_or(0, |answer| answer.status.as_u16());
            self.tally.calls += 1;
            *self.tally.statuses.entry(status).or_default() += 1;
            match (status, answer) {
                (200..300, _) => {
                    self.tally.valid += 1;
                    self.tally.distinct.insert(call);
                    self.accept(arguments, purpose);
                }
                _ if !self.learns => {}
                // These are about the caller or the method, not about a value.
                (401 | 405 | 407 | 408, _) => {}
                (400..500, Some(answer)) if status != 403 => {
                    self.refuse(&arguments, purpose, &answer.body)
                }
                // Such a value is neither accepted nor refused, but its way must not be kept up.
                _ => self.doubt(&arguments, self.unproven(&arguments)),
            }
            self.source.refine(self.knowledge.as_deref_mut())?;
        }
        Ok(())
    }

    fn next_call(&mut self) -> (Arguments, Purpose) {
        if !self.learns || self.accepted.is_empty() {
            return (self.draw(), Purpose::Fresh);
        }
        let allowed = FREE_REFUSALS + (REFUSED_SHARE * self.tally.calls as f64) as usize;
        let cautious = self.refusals > allowed;
        if cautious && self.interdependent {
            return self.vary();
        }
        if let Some(suspect) = self.suspects.pop() {
            return (self.accepted_but_for(&suspect), Purpose::Probe(suspect));
        }
        if !cautious && self.tally.calls.is_multiple_of(CALLS_PER_EXPERIMENT) {
            let place = self.rng.usize(..self.operation.parameters.len());
            if let Some(drawn) = self.source.learners[place].draw_untried(&mut self.rng) {
                let suspect = Suspect {
                    place,
                    drawn,
                    failed_probes: 0,
                };
                return (
                    self.accepted_but_for(&suspect),
                    Purpose::Experiment(suspect),
                );
            }
        }
        let mut arguments = self.draw();
        if cautious {
            self.replace_risky(&mut arguments);
        }
        (arguments, Purpose::Fresh)
    }

    fn draw(&mut self) -> Arguments {
        let parameters = &self.operation.parameters;
        let searching = self.learns && self.accepted.is_empty();
        // Parameters that share the blame would otherwise change their ways in step.
        let shared = searching && self.refusals >= 3 && self.doubted.len() > 1;
        let mut record = Vec::new();
        self.source.draw(
            if shared { &self.doubted } else { &[] },
            &mut record,
            &mut self.rng,
        );
        // The fewer parameters, the sooner a first call is accepted; but an API may need one of
        // several that are each optional.
        let odds = match (searching, self.refusals % 3) {
            (true, 1) => 1.5 / parameters.len().max(3) as f64,
            (true, _) => 0.0,
            (false, _) => 0.5,
        };
        let keep = |(drawn, parameter): (Drawn, &Parameter)| {
            (parameter.required || self.rng.f64() < odds).then_some(drawn)
        };
        record.into_iter().zip(parameters).map(keep).collect()
    }

    fn any_accepted(&mut self) -> Arguments {
        self.accepted[self.rng.usize(..self.accepted.len())].clone()
    }

    fn accepted_but_for(&mut self, suspect: &Suspect) -> Arguments {
        let mut arguments = self.any_accepted();
        arguments[suspect.place] = Some(suspect.drawn.clone());
        arguments
    }

    /// Copies the value at `place`, and those that describe the same entity.
    fn copy(&self, place: usize, from: &Arguments, to: &mut Arguments) {
        for &related in self.source.related(place).iter().chain([&place]) {
            to[related] = from[related].clone();
        }
    }

    fn replace_risky(&mut self, arguments: &mut Arguments) {
        for place in self.unproven(arguments) {
            let risk = |drawn| self.source.learners[place].risk(drawn);
            if arguments[place].as_ref().map_or(0.0, risk) > REFUSED_SHARE {
                let model = self.any_accepted();
                self.copy(place, &model, arguments);
            }
        }
    }

    /// An accepted call with a change in one parameter, the rarer the more its changes have failed.
    fn vary(&mut self) -> (Arguments, Purpose) {
        let (mut arguments, fresh) = (self.any_accepted(), self.draw());
        let mut places: Vec<usize> = (0..arguments.len()).collect();
        self.rng.shuffle(&mut places);
        let dares = |&place: &usize| self.rng.usize(..=self.failed_variations[place].pow(3)) == 0;
        let Some(place) = places.into_iter().find(dares) else {
            return (arguments, Purpose::Fresh);
        };
        self.copy(place, &fresh, &mut arguments);
        (arguments, Purpose::Variation(place))
    }

    fn accept(&mut self, arguments: Arguments, purpose: Purpose) {
        let is_first = self.accepted.is_empty();
        for (learner, drawn) in self.source.learners.iter_mut().zip(&arguments) {
            drawn.iter().for_each(|drawn| learner.accept(drawn));
            if is_first {
                learner.forgive();
            }
        }
        if is_first {
            // A long search for this call must not leave all later ones like it.
            self.refusals = self.refusals.min(FREE_REFUSALS / 2);
        }
        if matches!(purpose, Purpose::Probe(_)) && self.suspects.is_empty() {
            self.note_interdependence();
        }
        if self.accepted.len() < MOST_REMEMBERED {
            self.accepted.push(arguments);
        }
    }

    /// Until now, a value may have been blamed for its company.
    fn note_interdependence(&mut self) {
        if self.source.learners.len() > 1 && !std::mem::replace(&mut self.interdependent, true) {
            self.source
                .learners
                .iter_mut()
                .for_each(|learner| learner.reopen());
        }
    }

    /// The places of the values that have not been in an accepted call.
    fn unproven(&self, arguments: &Arguments) -> Vec<usize> {
        let is_unproven = |&place: &usize| {
            let verdict = |drawn: &Drawn| self.source.learners[place].verdict(&drawn.value);
            arguments[place]
                .as_ref()
                .is_some_and(|drawn| verdict(drawn) != Some(true))
        };
        (0..arguments.len()).filter(is_unproven).collect()
    }

    fn doubt(&mut self, arguments: &Arguments, places: Vec<usize>) {
        self.refusals += 1;
        for Suspect { place, drawn, .. } in suspects(arguments, &places) {
            self.source.learners[place].suspect(&drawn, places.len());
        }
        self.doubted = places;
    }

    fn refuse(&mut self, arguments: &Arguments, purpose: Purpose, body: &str) {
        let parameters = &self.operation.parameters;
        let evidence = |&place: &usize| {
            let value = arguments[place].iter().map(|drawn| drawn.value.to_string());
            let quoted = value
                .filter(|value| value.len() > 1 && mentions(body, value))
                .count();
            quoted + usize::from(mentions(body, &parameters[place].name))
        };
        let unproven = self.unproven(arguments);
        let strongest = unproven.iter().map(evidence).max().unwrap_or(0);
        let named: Vec<usize> = unproven
            .iter()
            .copied()
            .filter(|place| evidence(place) == strongest)
            .collect();
        let is_clear = named.len() == 1 && (strongest == 2 || parameters.len() == 1);
        if self.accepted.is_empty() && !is_clear {
            // There is no call to probe with, and the cause may even be a parameter left out.
            return self.doubt(arguments, named);
        }
        self.refusals += 1;
        self.doubted.clear();
        let culprit = match purpose {
            Purpose::Variation(place) => return self.failed_variations[place] += 1,
            _ if is_clear => suspects(arguments, &named).next(),
            Purpose::Fresh if unproven.is_empty() => return self.note_interdependence(),
            Purpose::Fresh if unproven.len() == 1 && !self.interdependent => {
                suspects(arguments, &unproven).next()
            }
            Purpose::Fresh => {
                let likelihood = |suspect: &Suspect| {
                    evidence(&suspect.place) as f64
                        + self.source.learners[suspect.place].risk(&suspect.drawn)
                };
                let mut suspects: Vec<_> = suspects(arguments, &unproven).collect();
                suspects.sort_by(|a, b| likelihood(a).total_cmp(&likelihood(b)));
                return self.suspects = suspects;
            }
            Purpose::Probe(suspect) | Purpose::Experiment(suspect) => {
                let failed_probes = suspect.failed_probes + 1;
                if self.interdependent && failed_probes < PROBES_TO_CONVICT {
                    return self.suspects.push(Suspect {
                        failed_probes,
                        ..suspect
                    });
                }
                Some(suspect)
            }
        };
        if let Some(Suspect { place, drawn, .. }) = culprit {
            self.source.learners[place].refuse(&drawn);
        }
        self.suspects.clear();
    }
}

fn suspects(arguments: &Arguments, places: &[usize]) -> impl Iterator<Item = Suspect> {
    places.iter().filter_map(|&place| {
        Some(Suspect {
            place,
            drawn: arguments[place].clone()?,
            failed_probes: 0,
        })
    })
}

/// Whether `text` holds `word`, and not as a part of a longer one.
fn mentions(text: &str, word: &str) -> bool {
    let joins = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(word).any(|(start, _)| {
        !text[..start].ends_with(joins) && !text[start + word.len()..].starts_with(joins)
    })
}
