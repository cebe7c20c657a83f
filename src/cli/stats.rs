//! The figures of a reduction, as JSON and as a table.

use std::fmt::Write;

use std::time::Duration;

use anyhow::Result;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use serde::Serialize;
use sql_reducer::dialect::Dialect;
use sql_reducer::search::{Ending, Reduction, Stats};

#[derive(Serialize)]
pub struct Figures<'a> {
    outcome: Ending,
    dialect: String,
    bytes_before: usize,
    bytes_after: usize,
    tokens_after: usize,
    seconds: f64,
    reducer_cpu_seconds: f64,
    oracle_cpu_seconds: f64,
    #[serde(skip)]
    is_unchanged: bool,
    #[serde(flatten)]
    stats: &'a Stats,
}

impl<'a> Figures<'a> {
    pub fn new(
        input: &[u8],
        dialect: Dialect,
        reduction: &'a Reduction,
        elapsed: Duration,
    ) -> Result<Self> {
        Ok(Self {
            outcome: reduction.ending,
            dialect: dialect.to_string(),
            bytes_before: input.len(),
            bytes_after: reduction.result.bytes.len(),
            tokens_after: reduction.result.tokens,
            seconds: elapsed.as_secs_f64(),
            reducer_cpu_seconds: cpu_seconds(UsageWho::RUSAGE_SELF)?,
            oracle_cpu_seconds: cpu_seconds(UsageWho::RUSAGE_CHILDREN)?,
            is_unchanged: **reduction.result.bytes == *input,
            stats: &reduction.stats,
        })
    }

    pub fn json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    pub fn table(&self) -> String {
        let stats = self.stats;
        let names = stats.passes.iter().map(|pass| pass.name.len());
        let width = names.max().unwrap_or(0).max("pass".len());
        let mut table = format!(
            "{:width$}    runs  accepted  tokens saved  seconds\n",
            "pass"
        );
        for pass in &stats.passes {
            _ = writeln!(
                table,
                "{:width$}{:8}{:10}{:14}{:9.3}",
                pass.name, pass.runs, pass.accepted, pass.tokens_saved, pass.seconds
            );
        }
        _ = write!(
            table,
            "runs: {} checks, {} cancelled, {} timed out; {} more verdicts from the cache\n\
             CPU: {:.3} s in the reducer, {:.3} s in the oracle",
            stats.check_runs,
            stats.cancelled_runs,
            stats.timeouts,
            stats.cache_hits,
            self.reducer_cpu_seconds,
            self.oracle_cpu_seconds
        );
        table
    }

    pub fn summary(&self) -> String {
        let (before, after) = (self.stats.tokens_before, self.tokens_after);
        let lead = match self.outcome {
            Ending::Finished => "Reduced",
            Ending::TimeLimit => "Time is up: reduced",
            Ending::Interrupted => "Interrupted: reduced",
            Ending::Unreliable => "Gave up on an unreliable oracle: reduced",
        };
        // Rounded down, so that 100% is never claimed.
        let permille = 1000 * before.saturating_sub(after) / before.max(1);
        let change = match self.outcome {
            Ending::Finished if self.is_unchanged => {
                format!("None of the {before} tokens could go")
            }
            _ if self.is_unchanged => format!("{lead} none of the {before} tokens"),
            _ if after >= before => format!(
                "{lead} {} bytes to {} ({before} tokens to {after})",
                self.bytes_before, self.bytes_after
            ),
            _ if permille == 0 => format!("{lead} {before} tokens to {after}"),
            _ => format!(
                "{lead} {before} tokens to {after} (-{:.1}%)",
                permille as f64 / 10.0
            ),
        };
        format!(
            "{change} in {:.2} s and {} oracle runs, read as {}",
            self.seconds, self.stats.runs, self.dialect
        )
    }
}

fn cpu_seconds(who: UsageWho) -> Result<f64> {
    let usage = getrusage(who)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
