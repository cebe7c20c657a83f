//! The command line of `sqlgen hunt`.

use std::fs;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use sql_reducer::oracle::Engine;

use super::engines::Engines;
use crate::scripts::SubjectOptions;

/// Look for crashes and wrong answers in one sqlite3 shell or between two, and reduce them
#[derive(clap::Args)]
pub struct Options {
    /// A sqlite3 shell, perhaps with arguments. Alone, it is checked against itself
    #[arg(value_name = "ENGINE")]
    pub(super) first: String,
    /// A newer shell to compare it with
    #[arg(value_name = "NEW")]
    pub(super) second: Option<String>,
    /// Another release to try each result on, which tells bugs apart; repeat it for each
    #[arg(long, value_name = "ENGINE")]
    pub(super) release: Vec<Engine>,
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
    /// Do not hunt, but print the failure that FILE shows; exit 1 if it shows none
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["output", "time_limit", "scripts", "jobs", "seed"])]
    verify: Option<PathBuf>,
    #[command(flatten)]
    pub(super) subject: SubjectOptions,
}

impl Options {
    /// Runs the hunt that these options describe.
    pub fn run(&self) -> Result<()> {
        let engines = Engines::new(&self.first, self.second.as_deref())?;
        let Some(path) = &self.verify else {
            return super::run(self, engines);
        };
        let script = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let sighting = (engines.examine(&script, self.time_limit)?)
            .with_context(|| format!("{} shows no failure", path.display()))?;
        Ok(writeln!(io::stdout(), "{}", sighting.evidence)?)
    }
}
