//! How long a run may take.

use std::collections::VecDeque;
use std::time::Duration;

/// A candidate is smaller than a script that passed, so one this much slower is looping.
const SLOWDOWN: u32 = 10;
/// Below this, a busy machine alone could cause a time-out.
const SHORTEST: Duration = Duration::from_millis(500);
/// Runs get faster as the script shrinks, so old ones are forgotten.
const REMEMBERED: usize = 8;

/// The user's time-out, or one scaled from the latest runs that passed.
pub struct Timeouts {
    fixed: Option<Duration>,
    passed: VecDeque<Duration>,
}

impl Timeouts {
    pub fn new(fixed: Option<Duration>) -> Self {
        Self {
            fixed,
            passed: VecDeque::new(),
        }
    }

    pub fn record(&mut self, passed: Duration) {
        self.passed.truncate(REMEMBERED - 1);
        self.passed.push_front(passed);
    }

    /// How long a run that passes can be expected to take, once one has.
    pub fn usual(&self) -> Option<Duration> {
        self.passed.iter().copied().max()
    }

    /// The time-out, `stretch` times longer if it is a scaled one.
    pub fn limit(&self, stretch: u32) -> Option<Duration> {
        let scaled = || Some((self.usual()? * SLOWDOWN).max(SHORTEST) * stretch);
        self.fixed.or_else(scaled)
    }
}
