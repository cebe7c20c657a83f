//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser};
use clap::{ArgGroup, Parser, ValueHint};
use clap_complete::Shell;
use sql_reducer::oracle::Engine;
use sql_reducer::passes;

const ORACLE: &str = "Oracle (choose one)";
const SEARCH: &str = "Search";
const REPORTING: &str = "Reporting";

const USAGE: &str = "\
reducer --query <FILE> --test <SCRIPT> [OPTIONS]
       reducer --query <FILE> --crash <ENGINE> [OPTIONS]
       reducer --query <FILE> --error <TEXT> --engine <ENGINE> [OPTIONS]
       reducer --query <FILE> --diff <OLD> <NEW> [OPTIONS]";

const EXAMPLES: &str = "\
Examples:
  reducer --query bug.sql --test ./still-fails.sh
  reducer --query bug.sql --crash './sqlite3-debug -bail'
  reducer --query bug.sql --error 'image is malformed' --engine sqlite3
  reducer --query bug.sql --diff sqlite3-3.26.0 sqlite3-3.39.4 --output -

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
#[command(group(ArgGroup::new("oracle").args(["test", "crash", "error", "diff"])))]
pub struct Args {
    /// The script to reduce. The result replaces it; the original is kept as FILE.orig
    #[arg(long, value_name = "FILE", requires = "oracle")]
    #[arg(required_unless_present_any = ["completions", "man"])]
    pub query: Option<PathBuf>,

    /// Write the result here ('-' for standard output) and leave the input alone
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,

    /// Exits 0 while the SQL in $TEST_CASE_LOCATION, or ./query.sql, shows the bug
    #[arg(long, value_name = "SCRIPT", help_heading = ORACLE)]
    pub test: Option<PathBuf>,

    /// ENGINE, a command that reads SQL on standard input, crashes as it does on the original
    #[arg(long, value_name = "ENGINE", value_hint = ValueHint::CommandString, help_heading = ORACLE)]
    pub crash: Option<Engine>,

    /// A message of --engine contains TEXT
    #[arg(long, value_name = "TEXT", requires = "engine", help_heading = ORACLE)]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    pub error: Option<String>,

    /// The engine for --error
    #[arg(long, value_hint = ValueHint::CommandString, help_heading = ORACLE)]
    #[arg(conflicts_with_all = ["test", "crash", "diff"])]
    pub engine: Option<Engine>,

    /// Two engines disagree as they do on the original
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], help_heading = ORACLE)]
    #[arg(action = clap::ArgAction::Set, value_hint = ValueHint::CommandString)]
    pub diff: Vec<Engine>,

    /// Oracle runs at once; any number gives the same result [default: the cores available]
    #[arg(short, long, value_name = "N", value_parser = count, help_heading = SEARCH)]
    pub jobs: Option<NonZeroUsize>,

    /// Kill an oracle run after this long [default: scaled from the runs that passed]
    #[arg(long, value_name = "SECONDS", value_parser = duration, help_heading = SEARCH)]
    pub timeout: Option<Duration>,

    /// Stop after this long with the best result so far
    #[arg(long, value_name = "SECONDS", value_parser = duration, help_heading = SEARCH)]
    pub time_limit: Option<Duration>,

    /// Leave out passes, named as in --verbose, or families of them; separate names with commas
    #[arg(long, value_name = "PASS", value_delimiter = ',', help_heading = SEARCH)]
    #[arg(value_parser = PossibleValuesParser::new(passes::names()), hide_possible_values = true)]
    pub skip: Vec<String>,

    /// Print only warnings and errors
    #[arg(short, long, conflicts_with = "verbose", help_heading = REPORTING)]
    pub quiet: bool,

    /// Print each accepted edit, and figures for each pass at the end
    #[arg(short, long, help_heading = REPORTING)]
    pub verbose: bool,

    /// Write the figures of the reduction to FILE ('-' for standard output) as JSON
    #[arg(long, value_name = "FILE", help_heading = REPORTING)]
    pub stats: Option<PathBuf>,

    /// Print a completion script for SHELL
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<Shell>,

    /// Print the manual page, in roff
    #[arg(long, exclusive = true)]
    pub man: bool,
}

fn count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().or(Err("expected a whole number from 1 up"))
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok();
    (seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
        .or_else(|| humantime::parse_duration(text).ok())
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a positive time, such as 30, 0.5, 200ms or 10m")
}
