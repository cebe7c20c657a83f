//! The seam between choosing candidates and running the oracle on them.

use std::sync::Arc;
use std::time::Instant;

use super::Ending;
use crate::oracle::Cancel;

/// A whole script and its token count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    /// The script, shared because it can be as large as the input.
    pub bytes: Arc<Vec<u8>>,
    /// How many tokens it holds, white space and comments aside.
    pub tokens: usize,
}

/// A script that awaits the oracle's verdict.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// What the oracle is to read.
    pub text: Text,
    /// The pass that proposed it.
    pub pass: &'static str,
    /// The estimated chance, from 0 to 1, that the oracle accepts it.
    pub chance: f32,
}

/// When a reduction has to end early. By default, never.
#[derive(Clone, Default)]
pub struct Stop {
    pub(super) interrupt: Cancel,
    pub(super) deadline: Option<Instant>,
}

impl Stop {
    /// Whether the interrupt has fired or the time is up. Once true, it stays true.
    pub fn is_due(&self) -> bool {
        self.ending().is_some()
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        if self.interrupt.has_fired() {
            return Some(Ending::Interrupted);
        }
        (self.deadline? <= Instant::now()).then_some(Ending::TimeLimit)
    }
}

/// A reduction as a state machine, fed one verdict at a time.
///
/// The same verdicts always lead to the same candidates. So a clone can run ahead on a guessed
/// verdict, or be kept to go back to, and the result does not depend on the number of jobs.
pub trait Strategy: Clone {
    /// The candidate to judge next, or `None` once no pass helps.
    fn candidate(&self) -> Option<&Candidate>;

    /// Takes the verdict on [`Self::candidate`] and moves to the next one.
    fn advance(&mut self, accepted: bool);

    /// The smallest accepted script; at first, the input.
    ///
    /// An accepted candidate need not become the best: a detour starts with a larger script.
    fn best(&self) -> &Text;

    /// Called before any other method. Once `stop` is due, the strategy may break off its work and
    /// offer no more candidates; it must never offer a different one.
    fn watch(&mut self, _stop: Stop) {}
}
