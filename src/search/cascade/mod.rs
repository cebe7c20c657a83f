//! The order of attack: cut statements as byte ranges, then edit what is left as tokens.

mod agenda;
mod edit_phase;
mod memory;
mod schedule;
mod screen;
mod statement_phase;

use std::rc::Rc;
use std::sync::Arc;

use super::{Candidate, Strategy, Text};
use crate::passes;
use edit_phase::EditPhase;
use statement_phase::StatementPhase;

/// The reducer's [`Strategy`].
#[derive(Clone)]
pub struct Cascade {
    skipped: Rc<[String]>,
    phase: Phase,
}

#[derive(Clone)]
enum Phase {
    Cutting(StatementPhase),
    Editing(Box<EditPhase>),
}

impl Cascade {
    /// Starts on `input`, leaving out the passes and families named in `skipped`.
    pub fn new(input: Arc<Vec<u8>>, skipped: &[String]) -> Self {
        let cuts = !skipped.iter().any(|name| name == passes::CUT);
        let mut cascade = Self {
            skipped: skipped.into(),
            phase: Phase::Cutting(StatementPhase::new(input, cuts)),
        };
        cascade.edit_once_cut();
        cascade
    }

    fn edit_once_cut(&mut self) {
        if let Phase::Cutting(cutter) = &self.phase
            && cutter.candidate().is_none()
        {
            let descent = EditPhase::new(cutter.best().clone(), self.skipped.clone());
            self.phase = Phase::Editing(Box::new(descent));
        }
    }
}

impl Strategy for Cascade {
    fn candidate(&self) -> Option<&Candidate> {
        match &self.phase {
            Phase::Cutting(cutter) => cutter.candidate(),
            Phase::Editing(descent) => descent.candidate(),
        }
    }

    fn advance(&mut self, accepted: bool) {
        match &mut self.phase {
            Phase::Cutting(cutter) => cutter.advance(accepted),
            Phase::Editing(descent) => descent.advance(accepted),
        }
        self.edit_once_cut();
    }

    fn best(&self) -> &Text {
        match &self.phase {
            Phase::Cutting(cutter) => cutter.best(),
            Phase::Editing(descent) => descent.best(),
        }
    }
}
