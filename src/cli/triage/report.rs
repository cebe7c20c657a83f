//! `--report`.

use std::io;
use std::path::PathBuf;

use clap::ValueHint;
use sql_reducer::oracle::Engine;
use sql_reducer::triage::{Journal, Lab, Report};

use super::harness::Flags;
use crate::cli::reduce::Reducer;

#[derive(clap::Args)]
pub struct ReportArgs {
    /// Write a bug report to FILE ('-' for standard output), in Markdown
    #[arg(long, value_name = "FILE", help_heading = "Reporting")]
    pub report: Option<PathBuf>,

    /// Another release to try the result on, for --report; repeat it for each
    #[arg(
        long,
        value_name = "ENGINE",
        requires = "report",
        help_heading = "Reporting"
    )]
    #[arg(value_hint = ValueHint::CommandString)]
    release: Vec<Engine>,
}

impl ReportArgs {
    /// The report on the result of a reduction.
    pub fn markdown(&self, reducer: &Reducer, result: &[u8]) -> io::Result<String> {
        let flags = Flags::new(reducer);
        let lab = Lab::new(&flags, &self.release, flags.limits(), Journal::default())?;
        Ok(Report::on(result, &lab)?.markdown())
    }
}
