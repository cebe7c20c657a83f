//! Telling a script that shows the bug from a lucky one, when the oracle is not steady.

/// How far the oracle is trusted, and what is known of its lapses.
#[derive(Clone, Copy, Default)]
pub struct Flakiness {
    /// Each level doubles the passes that a script needs. At 0 the oracle is taken at its word.
    pub level: u32,
    /// Runs on the original, which is known to show the bug.
    pub trials: u32,
    /// How many of them failed all the same.
    pub misses: u32,
}

impl Flakiness {
    pub fn vote_on_candidate(self) -> Vote {
        self.vote(1 << self.level, 4.0)
    }

    /// Stricter both ways: a mistake here costs the user's file, or all the work since the last one.
    pub fn vote_on_result(self) -> Vote {
        match self.level {
            0 => self.vote(1, 0.0),
            level => self.vote((2 << level) + 4, 8.0),
        }
    }

    /// A sequential probability ratio test. A script with the bug passes as often as the original;
    /// a lucky one is taken to pass a quarter as often. `caution` is the log of the odds against
    /// refusing a script with the bug.
    fn vote(self, passes: u32, caution: f64) -> Vote {
        const LUCK: f64 = 0.25;
        let pass = -LUCK.ln();
        let miss_rate = f64::from(self.misses) / f64::from(self.trials + 1);
        // If the original never failed this is minus infinity, and one failure settles the vote.
        let miss = (miss_rate / (1.0 - (1.0 - miss_rate) * LUCK)).ln();
        Vote {
            lead: 0.0,
            miss_weight: miss / pass,
            to_win: f64::from(passes),
            to_lose: -caution / pass,
        }
    }
}

/// The running tally on one script, counted in passes.
pub struct Vote {
    lead: f64,
    miss_weight: f64,
    to_win: f64,
    to_lose: f64,
}

impl Vote {
    /// Counts one run, and returns the verdict once there is one.
    pub fn count(&mut self, passed: bool) -> Option<bool> {
        self.lead += if passed { 1.0 } else { self.miss_weight };
        (self.lead >= self.to_win || self.lead < self.to_lose).then_some(passed)
    }
}
