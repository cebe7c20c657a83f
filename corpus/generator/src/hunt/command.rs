//! The command line of `sqlgen hunt`.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

/// Look for crashes and disagreements between two sqlite3 shells, and reduce them
#[derive(clap::Args)]
pub struct Options {
    /// A sqlite3 shell, perhaps with arguments
    pub(super) old: String,
    /// The shell to compare it with
    pub(super) new: String,
    /// The folder for the cases; those already in it are not found again
    #[arg(short, long, value_name = "FOLDER", default_value = "findings")]
    pub(super) output: PathBuf,
    /// When to stop, as in 90s or 2h
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = humantime::parse_duration)]
    pub(super) time_limit: Duration,
    /// Stop sooner, after this many scripts
    #[arg(long, value_name = "N")]
    pub(super) scripts: Option<usize>,
    /// How many scripts to work on at once [default: the number of cores]
    #[arg(short, long, value_name = "N")]
    pub(super) jobs: Option<NonZero<usize>>,
    /// With one job, the same seed repeats a hunt [default: random]
    #[arg(long)]
    pub(super) seed: Option<u64>,
}

impl Options {
    /// Runs the hunt that these options describe.
    pub fn run(&self) -> Result<()> {
        super::run(self)
    }
}
