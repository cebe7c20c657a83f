//! The command line of `sqlgen fill`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use fastrand::Rng;

use super::{Schema, fill};
use crate::values::KnowledgeOptions;

/// Print INSERTs of realistic rows that pass a schema's constraints
#[derive(clap::Args)]
pub struct Options {
    /// A SQL script, or a SQLite database, which is left as it is
    schema: PathBuf,
    /// How many rows to print for each table
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    rows: u32,
    /// The same seed gives the same rows
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    knowledge: KnowledgeOptions,
}

impl Options {
    /// Prints the rows to `out`, and to standard error what fell short.
    pub fn run(&self, out: &mut impl Write) -> Result<()> {
        let schema = Schema::open(&self.schema)?;
        let mut knowledge = self.knowledge.open()?;
        let mut rng = Rng::with_seed(self.seed);
        let filled = fill(&schema, self.rows as usize, &mut knowledge, &mut rng)?;
        // A child may come before its parent only where two tables need each other.
        let defer = if filled.defers_keys {
            "PRAGMA defer_foreign_keys = ON;\n"
        } else {
            ""
        };
        write!(out, "BEGIN;\n{defer}{}COMMIT;\n", filled.inserts)?;
        out.flush()?;
        filled
            .notes
            .iter()
            .for_each(|note| eprintln!("sqlgen: {note}"));
        match &filled.empty_tables[..] {
            [] => Ok(()),
            [only] => bail!("{only}"),
            [first, rest @ ..] => bail!("{first}; {} more tables are empty too", rest.len()),
        }
    }
}
