//! Saves the runs on candidates that would not compile.
//!
//! Some bugs are compile errors, and some oracles ignore them. So only flaws that an edit adds
//! count, and a kind of flaw stops counting once the oracle has accepted a candidate that adds it.

use std::cell::OnceCell;

use crate::outline::{Flaw, Outline};
use crate::passes::HUGE;

#[derive(Clone, Default)]
pub(super) struct Screen {
    tolerated: [bool; Flaw::ALL.len()],
    /// The flaws of the current script.
    baseline: [OnceCell<usize>; Flaw::ALL.len()],
}

impl Screen {
    fn added(&self, current: &Outline, candidate: &Outline) -> impl Iterator<Item = Flaw> {
        let is_screened = move |kind: &Flaw| {
            let is_affordable = *kind == Flaw::Syntax || current.tokens().len() < HUGE;
            is_affordable && !self.tolerated[*kind as usize]
        };
        Flaw::ALL
            .into_iter()
            .filter(is_screened)
            .filter(move |&kind| {
                candidate.flaws(kind)
                    > *self.baseline[kind as usize].get_or_init(|| current.flaws(kind))
            })
    }

    pub fn passes(&self, current: &Outline, candidate: &Outline) -> bool {
        self.added(current, candidate).next().is_none()
    }

    /// Learns from an accepted candidate that was not screened.
    pub fn tolerate(&mut self, current: &Outline, accepted: &Outline) {
        for kind in self.added(current, accepted).collect::<Vec<_>>() {
            self.tolerated[kind as usize] = true;
        }
    }

    /// To be called when the current script changes.
    pub fn rebase(&mut self) {
        self.baseline = Default::default();
    }
}
