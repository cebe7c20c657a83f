//! The runs that test the oracle rather than a candidate.

use std::sync::Arc;

use super::Error;
use super::cache::{Digest, Verdict};
use super::pool::{Job, Judged, Pool, Purpose};
use super::vote::{Flakiness, Vote};
use crate::search::Text;

/// A time-out in a check undoes real work, so checks get longer than candidates.
const STRETCH: u32 = 10;
/// How often the original may fail on its own before it counts as not interesting.
const CHANCES: usize = 4;

pub fn job(script: &Arc<Vec<u8>>, purpose: Purpose) -> Job {
    Job {
        digest: Digest::of(script),
        script: Arc::clone(script),
        purpose,
        stretch: STRETCH,
    }
}

/// What the opening checks found.
pub struct Opening {
    pub failure: String,
    /// Whether the oracle gave no verdict that it later took back.
    pub steady: bool,
}

/// Makes sure that the oracle accepts `input` and refuses an empty file.
///
/// With `overlap` the two run side by side. That saves a run's time, and an oracle that keeps the
/// candidate in one fixed place gives both the same verdict.
pub fn open(pool: &mut Pool, input: &Arc<Vec<u8>>, overlap: bool) -> Result<Opening, Error> {
    let original = job(input, Purpose::Examine);
    let empty = Job {
        stretch: 1,
        ..job(&Arc::default(), Purpose::Check)
    };
    let passed = |run: &Judged| run.verdict == Verdict::Accepted;

    let jobs = [&original, &empty];
    let mut first = pool.run_together(&jobs[..1 + usize::from(overlap)])?;
    first.sort_by_key(|run| run.digest != original.digest);
    let mut on_original = first.remove(0);
    let mut steady = passed(&on_original);
    for _ in 1..CHANCES {
        if on_original.verdict == Verdict::Refused {
            on_original = pool.run_alone(&original)?;
        }
    }
    if !passed(&on_original) {
        if on_original.verdict == Verdict::TimedOut {
            on_original.finding.account += "  cause:   it was killed at the time-out\n";
        }
        return Err(Error::NotInteresting(on_original.finding.account));
    }

    let on_empty = match first.pop().filter(|_| steady) {
        Some(run) => run,
        None => pool.run_alone(&empty)?,
    };
    if passed(&on_empty) {
        let again = Job {
            purpose: Purpose::Examine,
            ..empty
        };
        let mut account = String::new();
        for _ in 1..CHANCES {
            let run = pool.run_alone(&again)?;
            if !passed(&run) {
                steady = false;
                return Ok(Opening {
                    failure: on_original.finding.failure,
                    steady,
                });
            }
            account = run.finding.account;
        }
        return Err(Error::AcceptsEmpty(account));
    }
    Ok(Opening {
        failure: on_original.finding.failure,
        steady,
    })
}

/// Runs `job` on its own until `vote` is settled. A time-out settles it at once.
pub fn poll(pool: &mut Pool, job: &Job, mut vote: Vote) -> Result<Verdict, Error> {
    loop {
        let verdict = pool.run_alone(job)?.verdict;
        if verdict == Verdict::TimedOut || vote.count(verdict == Verdict::Accepted).is_some() {
            return Ok(verdict);
        }
    }
}

/// Measures how often the oracle refuses `input`, which is known to show the bug.
pub fn calibrate(
    pool: &mut Pool,
    input: &Arc<Vec<u8>>,
    flakiness: &mut Flakiness,
) -> Result<(), Error> {
    const TRIALS: u32 = 10;
    let job = job(input, Purpose::Check);
    for _ in 0..TRIALS {
        flakiness.misses += u32::from(pool.run_alone(&job)?.verdict != Verdict::Accepted);
        flakiness.trials += 1;
    }
    Ok(())
}

/// Looks for the lapses that one more pass of `result` would not show. Returns whether all is well.
///
/// With `overlap` it runs beside itself. An oracle that fails whenever another holds its lock or
/// port accepts nothing wrongly, but has been refusing good candidates.
pub fn close(
    pool: &mut Pool,
    result: &Text,
    overlap: bool,
    rounds_done: usize,
) -> Result<bool, Error> {
    // An oracle that accepts at random leads to a script of next to nothing, and few bugs do.
    let rounds = if result.tokens <= 2 { 12 } else { 1 };
    let job = job(&result.bytes, Purpose::Check);
    for _ in rounds_done..rounds {
        let runs = pool.run_together(&[&job; 2][..1 + usize::from(overlap)])?;
        if runs.iter().any(|run| run.verdict != Verdict::Accepted) {
            return Ok(false);
        }
    }
    Ok(true)
}
