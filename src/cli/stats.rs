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

    /// Runs that sleep or wait for a server leave the cores free, so more can overlap.
    pub fn advice(&self) -> Option<String> {
        const ENOUGH_JOBS: usize = 16;
        const WORTH_SAVING_SECONDS: f64 = 10.0;
        let running: f64 = self.stats.passes.iter().map(|pass| pass.seconds).sum();
        let mostly_waits = self.oracle_cpu_seconds < running / 10.0;
        // After a rollback, overlapping runs may be what upset the oracle.
        let has_room = self.stats.jobs < ENOUGH_JOBS && self.stats.rollbacks == 0;
        (mostly_waits && has_room && self.seconds > WORTH_SAVING_SECONDS).then(|| {
            format!(
                "The oracle mostly waits: if its runs can overlap, --jobs {ENOUGH_JOBS} gives the \
                 same result sooner"
            )
        })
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

#[cfg(test)]
mod tests {
    use sql_reducer::search::PassStats;

    use super::*;

    fn figures(stats: &Stats) -> Figures<'_> {
        Figures {
            outcome: Ending::Finished,
            dialect: String::new(),
            bytes_before: 9000,
            bytes_after: 8000,
            tokens_after: 4999,
            seconds: 30.0,
            reducer_cpu_seconds: 0.1,
            oracle_cpu_seconds: 1.0,
            is_unchanged: false,
            stats,
        }
    }

    #[test]
    fn a_tiny_gain_gets_no_percentage() {
        for (tokens_before, start) in [
            (5000, "Reduced 5000 tokens to 4999 in"),
            (9998, "Reduced 9998 tokens to 4999 (-50.0%) in"),
        ] {
            let stats = Stats {
                tokens_before,
                ..Stats::default()
            };
            let summary = figures(&stats).summary();
            assert!(summary.starts_with(start), "{summary}");
        }
    }

    #[test]
    fn more_jobs_are_advised_only_for_a_steady_oracle_that_waits() {
        for (seconds, jobs, rollbacks, is_advised) in [
            (60.0, 2, 0, true),
            (2.0, 2, 0, false),
            (60.0, 16, 0, false),
            (60.0, 1, 1, false),
        ] {
            let passes = vec![PassStats {
                seconds,
                ..PassStats::default()
            }];
            let stats = Stats {
                jobs,
                rollbacks,
                passes,
                ..Stats::default()
            };
            assert_eq!(figures(&stats).advice().is_some(), is_advised);
        }
    }
}
