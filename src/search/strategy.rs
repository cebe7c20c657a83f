//! The seam between choosing candidates and running the oracle on them.

use std::sync::Arc;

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
}
