//! Arguments, the user's file, progress and exit codes.

mod args;
mod clashes;
mod database;
mod destination;
mod fixtures;
mod guard;
mod input;
mod oracles;
mod paths;
mod reduce;
mod reporter;
mod signals;
mod stats;
mod status;
mod triage;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use sql_reducer::dialect::Dialect;
use sql_reducer::oracle::Orphanage;
use sql_reducer::search::{Ending, Event, Observer};

use args::{Args, Command};
use database::Source;
use destination::Destination;
use reduce::{Reduced, Reducer};
use reporter::Reporter;
use stats::Figures;
use status::Status;

pub fn run() -> Status {
    let args = Args::parse();
    let outcome = match (&args.command, &args.query) {
        (Some(Command::Triage(triage)), _) => triage::run(triage),
        (None, Some(query)) => reduce_file(&args, query),
        (None, None) => print_reference(&args),
    };
    outcome.unwrap_or_else(|error| {
        reporter::print_error(&error);
        Status::of_error(&error, signals::received())
    })
}

/// Prints the completions or the manual page.
fn print_reference(args: &Args) -> Result<Status> {
    let mut text = Vec::new();
    match args.completions {
        Some(shell) => clap_complete::generate(shell, &mut Args::command(), "reducer", &mut text),
        None => clap_mangen::Man::new(Args::command()).render(&mut text)?,
    }
    io::stdout().write_all(&text)?;
    Ok(Status::Done)
}

fn reduce_file(args: &Args, query: &Path) -> Result<Status> {
    let began = Instant::now();
    let input = Arc::new(input::read(query)?);
    let reducer = Reducer {
        oracle: &args.oracle,
        skip: &args.search.skip,
        dialect: (args.search.dialect).or(args.database.as_ref().map(|_| Dialect::Sqlite)),
        settings: args.search.settings(signals::interrupt()?),
    };
    let script = starting_script(args, &input);
    let admitted = reducer.admit(&script)?;
    clashes::refuse(args, query, &admitted.reach.files())?;
    let open = |path: &PathBuf| {
        let mut destination = Destination::new(query, Some(path))?;
        destination.open(&[]).map(|_| destination)
    };
    let mut stats = args.stats.as_ref().map(open).transpose()?;
    let mut report = args.report.report.as_ref().map(open).transpose()?;
    let mut user = User {
        destination: Destination::new(query, args.output.as_deref())?,
        input: &input,
        original: Arc::clone(&input),
        backup: None,
        reporter: Reporter::new(args),
    };
    let _subreaper = Orphanage::open();
    let mut source = args.database.as_deref().map(Source::open).transpose()?;
    let reduced = match &mut source {
        Some(source) => (source.start(&script, &reducer, began, &user.reporter))?
            .reduce(&reducer, began, &mut user),
        None => reducer.reduce(&script, &admitted, began, &mut user),
    };
    let on_terminal = user.reporter.clear();
    let Reduced { reduction, oracle } = reduced?;

    let result = &reduction.result.bytes;
    user.destination.close(result)?;
    if on_terminal && user.destination.path().is_some() {
        user.reporter.preview(result);
    }
    // An interrupt leaves no time for these.
    if !args.quiet && reduction.ending != Ending::Interrupted {
        let ask = |cancel: &_| oracle.evidence(result, cancel);
        if reduction.ending == Ending::Finished
            && let Ok(Some(evidence)) = reducer.ask(reducer.time_left(began), ask)
        {
            user.reporter.note(evidence.to_string().trim_end());
        }
        if let Some(source) = &source {
            user.reporter.note(source.disclosure(result));
        }
    }
    let figures = Figures::new(
        &user.original,
        admitted.dialect,
        &reduction,
        began.elapsed(),
    )?;
    (user.reporter).conclude(&figures, user.destination.path(), user.backup.as_deref());
    if let Some(stats) = &mut stats {
        stats.close(figures.json()?.as_bytes())?;
    }
    if let Some(report) = &mut report {
        let runnable = source.map(|source| source.runnable(result));
        match args
            .report
            .markdown(&reducer, runnable.as_ref().unwrap_or(result))
        {
            Err(_) if signals::received() != 0 => return Ok(Status::Signal(signals::received())),
            markdown => report.close(markdown?.as_bytes())?,
        }
    }
    Ok(Status::of_ending(reduction.ending, signals::received()))
}

/// What the oracle is to see of the user's file.
fn starting_script(args: &Args, input: &Arc<Vec<u8>>) -> Arc<Vec<u8>> {
    let script = (args.oracle.prepare(input)).map_or_else(|| Arc::clone(input), Arc::new);
    match &args.database {
        Some(path) => database::without_opening(&script, path).into(),
        None => script,
    }
}

/// The user's side of a reduction: their file and their screen.
struct User<'a> {
    input: &'a [u8],
    /// What the search began with, which may be more than the input.
    original: Arc<Vec<u8>>,
    destination: Destination,
    backup: Option<PathBuf>,
    reporter: Reporter,
}

impl Observer for User<'_> {
    fn notify(&mut self, event: Event) -> io::Result<()> {
        self.reporter.show(event);
        let saved = match event {
            Event::Started { original, .. } => {
                self.original = Arc::clone(&original.bytes);
                if *self.original != self.input {
                    self.destination.expect_change();
                }
                (self.destination.open(self.input)).map(|backup| self.backup = backup)
            }
            Event::Confirmed(text) => self.destination.save(&text.bytes),
            _ => Ok(()),
        };
        saved.map_err(|error| io::Error::other(format!("{error:#}")))
    }
}
