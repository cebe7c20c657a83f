//! Getting a [`Strategy`] its verdicts: quickly, in order, and without ever losing the bug.

mod cache;
mod checks;
mod pool;
mod report;
mod session;
mod speculation;
#[cfg(test)]
mod tests;
mod timeouts;
mod vote;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

pub use report::{Ending, Error, Event, Observer, PassStats, Reduction, Stats};

use super::Strategy;
use crate::oracle::{Bounded, Cancel, Oracle};

/// How to run a reduction.
#[derive(Clone)]
pub struct Settings {
    /// How many oracle runs may be in progress at once. The result does not depend on it.
    pub jobs: NonZeroUsize,
    /// The longest that one run may take. By default it is scaled from the runs that passed.
    pub timeout: Option<Duration>,
    /// When to stop with the best so far.
    pub time_limit: Option<Duration>,
    /// Fire it to stop within a second with the best confirmed result.
    pub interrupt: Cancel,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            jobs: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            timeout: None,
            time_limit: None,
            interrupt: Cancel::default(),
        }
    }
}

/// Reduces `input` with the strategy that `start` makes for it.
///
/// If the oracle contradicts itself, `start` is called again on the last script that still passes.
pub fn drive<S: Strategy>(
    input: &Arc<Vec<u8>>,
    start: impl Fn(Arc<Vec<u8>>) -> S,
    oracle: &dyn Oracle,
    settings: &Settings,
    observer: &mut dyn Observer,
) -> Result<Reduction, Error> {
    pool::with_pool(&Bounded::new(oracle), settings, |pool| {
        session::reduce(input, &start, pool, settings, observer)
    })
}
