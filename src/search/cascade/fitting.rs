//! What `make fit` needs of the search. It is no part of the supported interface.

use std::rc::Rc;

pub use super::model::EVERY_PASS;

use super::agenda::{Member, View};
use super::model::Model;
use super::schedule::Trial;
use super::{Cascade, Phase};

/// What the model knew about a candidate.
pub struct Observation {
    /// Its edits, which must all keep the bug.
    pub edits: Vec<ObservedEdit>,
    /// Then the model is to foretell a gain, not a verdict.
    pub starts_detour: bool,
    /// Whether a detour has yet to show a gain.
    pub on_detour: bool,
    /// Whether the oracle seems to want copies alike, which the model takes it not to.
    pub is_tied: bool,
}

/// One edit of a candidate.
pub struct ObservedEdit {
    /// The name of its pass.
    pub pass: &'static str,
    /// The names of its facts.
    pub facts: Vec<String>,
    /// The factor on the model's odds against it.
    pub dilution: f32,
}

impl Observation {
    pub(super) fn new(view: View, members: &[Member]) -> Self {
        let observe = |member: &Member| {
            let entry = member.entry();
            let mut facts = Vec::new();
            let mut note = |fact| facts.push(format!("{fact:?}"));
            view.listing.facts(entry, &mut note);
            ObservedEdit {
                pass: entry.pass,
                dilution: view.forecast.facts(entry, note),
                facts,
            }
        };
        Self {
            edits: members.iter().map(observe).collect(),
            starts_detour: view.round.trial == Trial::Detour,
            on_detour: view.forecast.on_detour,
            is_tied: members.iter().any(|member| member.doubt.seems_tied()),
        }
    }
}

/// A new `cascade` with another table, and with `thrift` as a factor on the least gain of a run.
pub fn retune(mut cascade: Cascade, table: &'static str, thrift: f32) -> Cascade {
    let setup = Rc::make_mut(&mut cascade.setup);
    (setup.model, setup.thrift) = (Rc::new(Model::new(table)), thrift);
    cascade
}

/// What the model knew about the candidate of `cascade`, unless it had no say.
pub fn observe(cascade: &Cascade) -> Option<Observation> {
    match cascade.phase() {
        Phase::Cutting(_) => None,
        Phase::Editing(phase) => phase.observe(),
    }
}
