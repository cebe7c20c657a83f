//! `reducer triage`.

mod harness;
mod report;

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueHint;
use console::style;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sql_reducer::oracle::{Engine, Orphanage};
use sql_reducer::search::Settings;
use sql_reducer::triage::{Batch, Harness, Lab, Outcome, Output, findings_in};

use super::args::SearchArgs;
use super::oracles::OracleArgs;
use super::reduce::Reducer;
use super::reporter::{log_now_and_then, print_line};
use super::signals;
use super::status::Status;
use harness::Flags;
pub use report::ReportArgs;

const EXAMPLES: &str = "\
Examples:
  reducer triage findings --crash ./sqlite3 --output bugs
  reducer triage findings --diff sqlite3-3.26.0 sqlite3-3.39.4 --release sqlite3-3.32.3 -o bugs

--jobs is the number of findings in work at once, and --time-limit holds for each reduction.

Exit status:
  0         at least one bug was reported
  1         no finding reproduces
  2         bad arguments, or a folder or program that cannot be used
  130, 143  stopped by SIGINT or SIGTERM; the same command goes on from there";

/// Reduce a folder of findings, group them by cause, and write a report for each bug
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct TriageArgs {
    /// Holds .sql files or the hunt's case folders, at any depth. It is only read
    #[arg(requires = "oracle", value_hint = ValueHint::DirPath)]
    folder: PathBuf,

    /// The folder for the index and the reports. Work already done in it is not repeated
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::DirPath)]
    output: PathBuf,

    /// Another release to try each result on, which tells causes apart; repeat it for each
    #[arg(long, value_name = "ENGINE", value_hint = ValueHint::CommandString)]
    release: Vec<Engine>,

    /// Print only errors
    #[arg(short, long)]
    quiet: bool,

    #[command(flatten)]
    oracle: OracleArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &TriageArgs) -> Result<Status> {
    let (folder, out) = (args.folder.display(), args.output.display());
    let inputs = findings_in(&args.folder).with_context(|| format!("cannot read {folder}"))?;
    ensure!(
        !inputs.is_empty(),
        "{folder} holds no .sql file and no case folder"
    );
    let (from, to) = (real_path(&args.folder)?, real_path(&args.output)?);
    ensure!(
        !to.starts_with(&from) && !from.starts_with(Output::reports_in(&to)),
        "--output {out} would write into {folder}, which is only read; choose a folder beside it"
    );

    let settings = args.search.settings(signals::interrupt()?);
    let (jobs, interrupt) = (settings.jobs, settings.interrupt.clone());
    let reducer = Reducer {
        oracle: &args.oracle,
        skip: &args.search.skip,
        dialect: args.search.dialect,
        settings: Settings {
            jobs: NonZeroUsize::MIN,
            ..settings
        },
    };
    let _subreaper = Orphanage::open();
    let flags = Flags::new(&reducer);
    // An oracle that cannot run is no finding's fault.
    flags.oracle(b"", 0)?;
    let unwritable = || format!("cannot write to {out}");
    let (output, journal) = Output::open(&args.output).with_context(unwritable)?;

    let bar = progress_bar(args.quiet);
    let log = (!args.quiet && bar.is_hidden()).then(|| log_now_and_then(bar.clone()));
    let triage = || {
        let lab = Lab::new(&flags, &args.release, flags.limits(), journal)?;
        let batch = Batch {
            lab: &lab,
            read: &|path| flags.read(path),
            reduce: &|script, oracle| flags.reduce(script, oracle),
            jobs,
            progress: &|stage, done, total| {
                bar.set_length(total as u64);
                bar.set_position(done as u64);
                bar.set_message(format!("{stage}: {done} of {total}"));
            },
        };
        let outcome = batch.run(&inputs)?;
        let index = output.write(&outcome, &lab).with_context(unwritable)?;
        drop(log);
        bar.finish_and_clear();
        if !args.quiet {
            summarize(&outcome, &index);
        }
        Ok(match outcome.bugs.is_empty() {
            true => Status::NotInteresting,
            false => Status::Done,
        })
    };
    let status = triage();
    if status.is_err() && interrupt.has_fired() {
        bar.finish_and_clear();
        print_line("Stopped. The same command goes on from here.");
        return Ok(Status::Signal(signals::received()));
    }
    status
}

/// Where `path` leads, or would lead once its missing folders are made.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            std::path::Component::ParentDir => _ = real.pop(),
            part => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    Ok(real)
}

fn progress_bar(quiet: bool) -> ProgressBar {
    if quiet || !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let layout = ProgressStyle::with_template("{elapsed:>3} {wide_bar:.cyan} {msg}");
    let bar = ProgressBar::new(1)
        .with_style(layout.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}

/// As much of the index as fits on a screen.
fn summarize(outcome: &Outcome, index: &Path) {
    const BUGS: usize = 10;
    const SKIPPED: usize = 5;
    let print = |line: String| print_line(line.replace(char::is_control, " "));
    let more = |count: usize, shown| {
        (count > shown).then(|| print(format!("     and {} more", count - shown)))
    };
    for (path, reason) in outcome.skipped.iter().take(SKIPPED) {
        print(format!("skipped {}: {reason}", path.display()));
    }
    more(outcome.skipped.len(), SKIPPED);
    if !outcome.bugs.is_empty() {
        print("Bug  Findings  Failure".into());
    }
    for (number, bug) in (1..=BUGS).zip(&outcome.bugs) {
        let releases = match bug.report.bad_releases() {
            Some([first, last]) if first != last => format!(" in {first} to {last}"),
            Some([only, _]) => format!(" in {only}"),
            None => String::new(),
        };
        let title = bug.report.title(str::to_owned);
        print(format!(
            "{number:3}  {:8}  {title}{releases}",
            bug.members.len()
        ));
    }
    more(outcome.bugs.len(), BUGS);
    let summary = style(outcome.summary()).for_stderr().bold();
    print_line(format_args!("{summary}: {}", index.display()));
}
