//! What a reduction tells its caller, along the way and at the end.

use std::{fmt, io};

use serde::Serialize;

use crate::search::Text;

/// Follows a reduction. `()` ignores everything.
pub trait Observer {
    /// Takes note of `event`. An error ends the reduction.
    fn notify(&mut self, event: Event) -> io::Result<()>;
}

impl Observer for () {
    fn notify(&mut self, _: Event) -> io::Result<()> {
        Ok(())
    }
}

/// Something that happened during a reduction.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The input passed and an empty file did not, so the search begins.
    Started {
        /// The input.
        original: &'a Text,
        /// The failure that a built-in oracle learnt from it; otherwise empty.
        failure: &'a str,
    },
    /// The search awaits a verdict.
    Trying {
        /// The pass that wants it.
        pass: &'static str,
        /// The size of the best script so far.
        tokens: usize,
        /// The oracle runs so far.
        runs: usize,
    },
    /// The oracle accepted a candidate.
    Accepted {
        /// The pass that proposed it.
        pass: &'static str,
        /// Its size.
        tokens: usize,
        /// Its length.
        bytes: usize,
    },
    /// This script passed again with nothing else running. It is the one to keep.
    Confirmed(&'a Text),
    /// The oracle gave two verdicts on one script. From now on it runs alone and is asked again.
    Contradicted {
        /// Whether runs overlapped until now, which may be the cause.
        in_parallel: bool,
    },
}

/// A finished reduction.
#[derive(Clone, Debug)]
pub struct Reduction {
    /// The smallest confirmed script.
    pub result: Text,
    /// Why it ended.
    pub ending: Ending,
    /// What it cost.
    pub stats: Stats,
}

/// Why a reduction ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// No pass helps any more.
    Finished,
    /// The time limit passed.
    TimeLimit,
    /// The interrupt fired.
    Interrupted,
    /// The oracle went on contradicting itself, however often it was asked.
    Unreliable,
}

/// The figures of a reduction.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Stats {
    /// The size of the input.
    pub tokens_before: usize,
    /// The number of jobs at the end.
    pub jobs: usize,
    /// Every oracle run, those below included.
    pub runs: usize,
    /// Runs made on a wrong guess, and killed.
    pub cancelled_runs: usize,
    /// Runs on the original, on an empty file, and to confirm results.
    pub check_runs: usize,
    /// Runs killed for taking too long.
    pub timeouts: usize,
    /// Verdicts that needed no run.
    pub cache_hits: usize,
    /// How often the oracle contradicted itself.
    pub rollbacks: usize,
    /// Each pass, in order of first use.
    pub passes: Vec<PassStats>,
}

/// The figures of one pass.
#[derive(Clone, Debug, Default, Serialize)]
pub struct PassStats {
    /// As `--skip` takes it.
    pub name: &'static str,
    /// Oracle runs on its candidates.
    pub runs: usize,
    /// How many of its candidates were accepted.
    pub accepted: usize,
    /// By how much they shrank the best script.
    pub tokens_saved: usize,
    /// The time of its runs, summed over jobs.
    pub seconds: f64,
}

impl Stats {
    pub(super) fn pass(&mut self, name: &'static str) -> &mut PassStats {
        let known = self.passes.iter().position(|pass| pass.name == name);
        let index = known.unwrap_or_else(|| {
            self.passes.push(PassStats {
                name,
                ..PassStats::default()
            });
            self.passes.len() - 1
        });
        &mut self.passes[index]
    }
}

/// Why there is no result.
#[derive(Debug)]
pub enum Error {
    /// The oracle refuses the input; with its account.
    NotInteresting(String),
    /// The oracle accepts an empty file; with its account.
    AcceptsEmpty(String),
    /// The time limit or the interrupt came before the input had passed.
    Stopped(Ending),
    /// The oracle could not run, or the observer failed.
    Io(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (summary, account) = match self {
            Self::NotInteresting(account) => {
                ("the oracle does not accept the original", &**account)
            }
            Self::AcceptsEmpty(account) => (
                "the oracle is too weak: it accepts an empty file",
                &**account,
            ),
            Self::Stopped(_) => ("stopped before the oracle had judged the original", ""),
            Self::Io(error) => return error.fmt(f),
        };
        f.write_str(format!("{summary}\n{account}").trim_end())
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
