//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{Parser, Subcommand};
use clap_complete::Shell;
use sql_reducer::dialect::Dialect;
use sql_reducer::oracle::Cancel;
use sql_reducer::passes;
use sql_reducer::search::Settings;

use super::oracles::OracleArgs;
use super::triage::{ReportArgs, TriageArgs};

const SEARCH: &str = "Search";
const REPORTING: &str = "Reporting";

const USAGE: &str = "\
reducer --query <FILE> --test <SCRIPT> [OPTIONS]
       reducer --query <FILE> --crash <ENGINE> [OPTIONS]
       reducer --query <FILE> --error <TEXT> --engine <ENGINE> [OPTIONS]
       reducer --query <FILE> --diff <OLD> <NEW> [OPTIONS]
       reducer --query <FILE> --logic <ENGINE> [OPTIONS]
       reducer triage <FOLDER> <ORACLE> --output <OUT> [OPTIONS]";

const EXAMPLES: &str = "\
Examples:
  reducer --query bug.sql --test ./still-fails.sh
  reducer --query bug.sql --crash './sqlite3-debug -bail'
  reducer --query bug.sql --error 'image is malformed' --engine sqlite3
  reducer --query bug.sql --diff sqlite3-3.26.0 sqlite3-3.39.4 --output -
  reducer --query bug.sql --database app.db --crash sqlite3

Exit status:
  0         reduced as far as possible, or as far as --time-limit allowed
  1         the oracle does not accept the original
  2         bad arguments, or a file or program that cannot be used
  3         the oracle accepts an empty file, or keeps contradicting itself
  130, 143  stopped by SIGINT or SIGTERM, with the best confirmed result saved";

/// Shrink a SQL script that triggers a bug to the few lines that a bug report needs
#[derive(Parser)]
#[command(name = "reducer", version, override_usage = USAGE, after_help = EXAMPLES)]
#[command(arg_required_else_help = true, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// The script to reduce. The result replaces it; the original is kept as FILE.orig
    #[arg(long, value_name = "FILE", requires = "oracle")]
    #[arg(required_unless_present_any = ["completions", "man"])]
    pub query: Option<PathBuf>,

    /// A SQLite database that the script runs on. It is only read; the result needs no database
    #[arg(
        long,
        value_name = "FILE",
        requires = "query",
        conflicts_with = "dialect"
    )]
    pub database: Option<PathBuf>,

    /// Write the result here ('-' for standard output) and leave the input alone
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    pub oracle: OracleArgs,

    #[command(flatten)]
    pub search: SearchArgs,

    /// Print only warnings and errors
    #[arg(short, long, conflicts_with = "verbose", help_heading = REPORTING)]
    pub quiet: bool,

    /// Print each accepted edit, and figures for each pass at the end
    #[arg(short, long, help_heading = REPORTING)]
    pub verbose: bool,

    /// Write the figures of the reduction to FILE ('-' for standard output) as JSON
    #[arg(long, value_name = "FILE", help_heading = REPORTING)]
    pub stats: Option<PathBuf>,

    #[command(flatten)]
    pub report: ReportArgs,

    /// Print a completion script for SHELL
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<Shell>,

    /// Print the manual page, in roff
    #[arg(long, exclusive = true)]
    pub man: bool,
}

#[derive(Subcommand)]
pub enum Command {
    Triage(TriageArgs),
}

#[derive(Clone, clap::Args)]
pub struct SearchArgs {
    /// Oracle runs at once; any number gives the same result [default: the cores available]
    #[arg(short, long, value_name = "N", value_parser = count, help_heading = SEARCH)]
    pub jobs: Option<NonZeroUsize>,

    /// Kill an oracle run after this long [default: scaled from the runs that passed]
    #[arg(long, value_name = "SECONDS", value_parser = duration, help_heading = SEARCH)]
    pub timeout: Option<Duration>,

    /// Stop after this long with the best result so far
    #[arg(long, value_name = "SECONDS", value_parser = duration, help_heading = SEARCH)]
    pub time_limit: Option<Duration>,

    /// Read the script by this engine's rules [default: inferred from the script]
    #[arg(long, value_enum, value_name = "NAME", help_heading = SEARCH, ignore_case = true)]
    pub dialect: Option<Dialect>,

    /// Leave out passes, named as in --verbose, or families of them; separate names with commas
    #[arg(long, value_name = "PASS", value_delimiter = ',', help_heading = SEARCH)]
    #[arg(value_parser = PossibleValuesParser::new(passes::names()), hide_possible_values = true)]
    pub skip: Vec<String>,
}

impl SearchArgs {
    pub fn settings(&self, interrupt: Cancel) -> Settings {
        Settings {
            jobs: self.jobs.unwrap_or_else(|| Settings::default().jobs),
            timeout: self.timeout,
            time_limit: self.time_limit,
            interrupt,
        }
    }
}

pub fn count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().or(Err("expected a whole number from 1 up"))
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok();
    (seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
        .or_else(|| humantime::parse_duration(text).ok())
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a positive time, such as 30, 0.5, 200ms or 10m")
}
