//! The order of attack: cut statements as byte ranges, then edit what is left as tokens.

mod agenda;
mod composer;
mod copies;
mod edit_phase;
mod evidence;
mod facts;
pub mod fitting;
mod forecast;
mod lessons;
mod listing;
mod memory;
mod model;
mod schedule;
mod screen;
mod statement_phase;

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use super::{Candidate, Stop, Strategy, Text};
use crate::dialect::Dialect;
use crate::passes::{self, FAMILIES, Pass};
use edit_phase::EditPhase;
use model::Model;
use statement_phase::StatementPhase;

/// The reducer's [`Strategy`].
#[derive(Clone)]
pub struct Cascade {
    setup: Rc<Setup>,
    /// Begun on first use, when the setup is complete.
    phase: OnceCell<Phase>,
}

/// What stays the same throughout a reduction.
#[derive(Clone)]
struct Setup {
    input: Arc<Vec<u8>>,
    dialect: Dialect,
    cuts: bool,
    passes: Vec<&'static Pass>,
    model: Rc<Model>,
    /// The factor on the least gain that is worth a run.
    thrift: f32,
    stop: Stop,
}

#[derive(Clone)]
enum Phase {
    Cutting(StatementPhase),
    Editing(Box<EditPhase>),
}

impl Phase {
    fn edit_once_cut(&mut self, setup: &Rc<Setup>) {
        if let Self::Cutting(phase) = self
            && phase.candidate().is_none()
            && !setup.stop.is_due()
        {
            let phase = EditPhase::new(phase, setup.clone());
            *self = Self::Editing(Box::new(phase));
        }
    }
}

impl Cascade {
    /// Starts on `input`, leaving out the passes and families named in `skipped`.
    pub fn new(input: Arc<Vec<u8>>, skipped: &[String]) -> Self {
        let dialect = Dialect::infer(&input);
        Self::in_dialect(input, dialect, skipped)
    }

    /// The same, with `input` read in `dialect` whatever it looks like.
    pub fn in_dialect(input: Arc<Vec<u8>>, dialect: Dialect, skipped: &[String]) -> Self {
        let is_wanted = |name: &str| !skipped.iter().any(|skip| skip == name);
        let families = FAMILIES.iter().filter(|family| is_wanted(family.name));
        let passes = families.flat_map(|family| family.passes);
        Self {
            setup: Rc::new(Setup {
                input,
                dialect,
                cuts: is_wanted(passes::CUT),
                passes: passes.filter(|pass| is_wanted(pass.name)).collect(),
                model: Rc::new(Model::new(model::TABLE)),
                thrift: 1.0,
                stop: Stop::default(),
            }),
            phase: OnceCell::new(),
        }
    }

    fn phase(&self) -> &Phase {
        self.phase.get_or_init(|| {
            let (input, cuts) = (self.setup.input.clone(), self.setup.cuts);
            let mut phase = Phase::Cutting(StatementPhase::new(input, self.setup.dialect, cuts));
            phase.edit_once_cut(&self.setup);
            phase
        })
    }
}

impl Strategy for Cascade {
    fn candidate(&self) -> Option<&Candidate> {
        match self.phase() {
            Phase::Cutting(phase) => phase.candidate(),
            Phase::Editing(phase) => phase.candidate(),
        }
    }

    fn advance(&mut self, accepted: bool) {
        self.phase();
        let phase = self.phase.get_mut().expect("it has just begun");
        match phase {
            Phase::Cutting(phase) => phase.advance(accepted),
            Phase::Editing(phase) => phase.advance(accepted),
        }
        phase.edit_once_cut(&self.setup);
    }

    fn best(&self) -> &Text {
        match self.phase() {
            Phase::Cutting(phase) => phase.best(),
            Phase::Editing(phase) => phase.best(),
        }
    }

    fn watch(&mut self, stop: Stop) {
        Rc::make_mut(&mut self.setup).stop = stop;
    }
}
