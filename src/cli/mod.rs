//! Arguments, the user's file, progress and exit codes.

mod args;
mod destination;
mod input;
mod oracles;
mod screen;
mod signals;
mod stats;
mod status;
mod twofold;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::{CommandFactory, Parser};
use sql_reducer::oracle::Orphanage;
use sql_reducer::search::{self, Error, Event, Observer, Reduction, Settings};

use args::Args;
use destination::{Destination, is_same_file};
use screen::Screen;
use sql_reducer::search::Cascade;
use stats::Figures;
use status::Status;

pub fn run() -> Status {
    let args = Args::parse();
    let outcome = match &args.query {
        Some(query) => reduce_file(&args, query),
        None => print_reference(&args),
    };
    outcome.unwrap_or_else(|error| {
        screen::print_error(&error);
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
    refuse_clashes(args, query)?;
    let mut stats = (args.stats.as_deref())
        .map(|path| Destination::new(query, Some(path)))
        .transpose()?;
    stats
        .iter_mut()
        .try_for_each(|stats| stats.open(&[]).map(drop))?;
    let mut user = User {
        destination: Destination::new(query, args.output.as_deref())?,
        backup: None,
        screen: Screen::new(args),
    };
    let reduction = reduce(args, &input, &mut user);
    let on_terminal = user.screen.clear();
    let reduction = reduction?;

    let result = &reduction.result.bytes;
    user.destination.close(result)?;
    if on_terminal && user.destination.path().is_some() {
        user.screen.preview(result);
    }
    let figures = Figures::new(&input, &reduction, began.elapsed())?;
    (user.screen).conclude(&figures, user.destination.path(), user.backup.as_deref());
    if let Some(stats) = &mut stats {
        stats.close(figures.json()?.as_bytes())?;
    }
    Ok(Status::of_ending(reduction.ending, signals::received()))
}

/// Refuses to write over the oracle or the backup, or to put the figures where a script is.
fn refuse_clashes(args: &Args, query: &Path) -> Result<()> {
    let backup = query.with_added_extension("orig");
    let mut taken = vec![
        (args.test.as_deref(), "the oracle"),
        (Some(&*backup), "the backup"),
    ];
    for (flag, path) in [("--output", &args.output), ("--stats", &args.stats)] {
        for (other, role) in &taken {
            let clashes = path
                .as_ref()
                .zip(*other)
                .is_some_and(|(a, b)| is_same_file(a, b));
            ensure!(!clashes, "{flag} would write over {role}");
        }
        taken.extend([(Some(query), "the input"), (path.as_deref(), "the result")]);
    }
    Ok(())
}

/// Reduces in the first setting in which the oracle makes sense.
fn reduce(args: &Args, input: &Arc<Vec<u8>>, user: &mut User) -> Result<Reduction, Error> {
    let _orphanage = Orphanage::open();
    let began = Instant::now();
    let mut settings = Settings {
        jobs: args.jobs.unwrap_or_else(|| Settings::default().jobs),
        timeout: args.timeout,
        time_limit: None,
        interrupt: signals::interrupt()?,
    };
    let mut complaint = Error::NotInteresting(String::new());
    for home in oracles::homes(args) {
        let oracle = oracles::build(args, home.as_ref())?;
        settings.time_limit = args
            .time_limit
            .map(|limit| limit.saturating_sub(began.elapsed()));
        let start = |script| Cascade::new(script, &args.skip);
        complaint = match search::drive(input, start, &*oracle, &settings, user) {
            // Having accepted the original somewhere says more than refusing it elsewhere.
            Err(Error::NotInteresting(_)) if matches!(complaint, Error::AcceptsEmpty(_)) => {
                continue;
            }
            Err(error @ (Error::NotInteresting(_) | Error::AcceptsEmpty(_))) => error,
            outcome => return outcome,
        };
    }
    match &mut complaint {
        Error::NotInteresting(account) if input::is_utf16(input) => {
            *account += "  cause:   the script is in UTF-16; convert it to UTF-8 with iconv\n";
        }
        Error::AcceptsEmpty(account) if args.test.is_some() => {
            *account += "  advice:  read $TEST_CASE_LOCATION, and exit 0 only on seeing the bug\n";
        }
        _ => {}
    }
    Err(complaint)
}

/// The user's side of a reduction: their file and their screen.
struct User {
    destination: Destination,
    backup: Option<PathBuf>,
    screen: Screen,
}

impl Observer for User {
    fn notify(&mut self, event: Event) -> io::Result<()> {
        self.screen.show(event);
        let saved = match event {
            Event::Started { original, .. } => {
                (self.destination.open(&original.bytes)).map(|backup| self.backup = backup)
            }
            Event::Confirmed(text) => self.destination.save(&text.bytes),
            _ => Ok(()),
        };
        saved.map_err(|error| io::Error::other(format!("{error:#}")))
    }
}
