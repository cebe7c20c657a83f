//! `reducer triage`.

use anyhow::{Result, bail};

use super::oracles::OracleArgs;
use super::status::Status;

/// Reduce a folder of findings, group them by cause, and write a report for each bug
#[derive(clap::Args)]
pub struct TriageArgs {
    #[command(flatten)]
    oracle: OracleArgs,
}

pub fn run(_: &TriageArgs) -> Result<Status> {
    bail!("triage is not built yet")
}
