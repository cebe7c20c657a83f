//! The `sqlgen` command.

use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser, ValueEnum};
use fastrand::Rng;
use sqlgen::queries::criterion::{Consistent, Criterion, ReturnsRows};
use sqlgen::queries::database::Database;
use sqlgen::queries::grammar::Grammar;
use sqlgen::queries::strategy::{DEFAULT_NGRAM, Strategy, Training};
use sqlgen::scripts::{self, Fatigue, OPTIONAL_SYNTAX, Vocabulary};
use sqlgen::{hunt, study};

/// Generates SQL for testing SQLite.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Print meaningful queries for a database, one a line
    Queries {
        #[command(flatten)]
        subject: Subject,
        /// How many queries to print
        #[arg(short = 'n', long, default_value_t = 10)]
        count: usize,
        /// How to keep meaningless queries out
        #[arg(long, value_enum, default_value_t = Strategy::Constructive)]
        strategy: Strategy,
        /// How many labelled queries the exclusion list or the classifier learns from
        #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u32).range(..=100_000))]
        train: u32,
        /// The length of the exclusion list's substrings, in bytes
        #[arg(long, default_value_t = NonZero::new(DEFAULT_NGRAM).unwrap())]
        ngram: NonZero<usize>,
    },
    /// Compare the four strategies on a database
    Study {
        #[command(flatten)]
        subject: Subject,
        /// Also plot the results to this SVG file
        #[arg(long, value_name = "FILE")]
        plot: Option<PathBuf>,
    },
    #[cfg(feature = "values")]
    Fill(sqlgen::fill::Options),
    #[cfg(feature = "values")]
    Api(sqlgen::api::Options),
    Hunt(hunt::Options),
    /// Print one script of the kind that the hunt draws, in the syntax of SQLite 3.25
    Script {
        /// The same seed gives the same script
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
}

#[derive(Args)]
struct Subject {
    /// A SQLite database, which is opened read-only, or a SQL script that builds one
    database: PathBuf,
    /// What makes a query meaningful
    #[arg(long, value_enum, default_value_t = CriterionName::Consistent)]
    criterion: CriterionName,
    /// The most conditions in a query
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u16).range(1..=100))]
    depth: u16,
    /// The same seed gives the same queries
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum CriterionName {
    /// Its conditions hold no contradiction
    Consistent,
    /// It returns at least one row
    Rows,
}

impl Subject {
    fn open(
        &self,
        then: impl FnOnce(&Grammar, &dyn Criterion, &mut Rng) -> Result<()>,
    ) -> Result<()> {
        let database = Database::open(&self.database)?;
        let criterion: &dyn Criterion = match self.criterion {
            CriterionName::Consistent => &Consistent,
            CriterionName::Rows => &ReturnsRows(&database),
        };
        let grammar = Grammar::derive(&database, self.depth.into());
        then(&grammar, criterion, &mut Rng::with_seed(self.seed))
    }
}

fn run(command: Command) -> Result<()> {
    let mut out = BufWriter::new(io::stdout());
    match command {
        Command::Queries {
            subject,
            count,
            strategy,
            train,
            ngram,
        } => {
            let training = Training {
                queries: train as usize,
                ngram: ngram.get(),
            };
            subject.open(|grammar, criterion, rng| {
                let generate = strategy.generator(grammar, criterion, &training, rng)?;
                (0..count).try_for_each(|_| Ok(writeln!(out, "{};", generate(rng)?)?))
            })?
        }
        Command::Study { subject, plot } => subject.open(|grammar, criterion, rng| {
            study::run(grammar, criterion, rng, plot.as_deref(), &mut out)
        })?,
        #[cfg(feature = "values")]
        Command::Fill(options) => options.run(&mut out)?,
        #[cfg(feature = "values")]
        Command::Api(options) => options.run(&mut out)?,
        Command::Hunt(options) => options.run()?,
        Command::Script { seed } => {
            let statements = scripts::draw(
                seed,
                &Vocabulary::without(&OPTIONAL_SYNTAX),
                &Fatigue::default(),
            );
            writeln!(out, "{}", statements.join("\n"))?
        }
    }
    Ok(out.flush()?)
}

fn main() -> ExitCode {
    let reader_left = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match run(Command::parse()) {
        Err(error) if !error.downcast_ref().is_some_and(reader_left) => {
            eprintln!(
                "sqlgen: {}",
                format!("{error:#}").replace(['\r', '\n'], " ")
            );
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
