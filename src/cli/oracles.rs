//! The flags that choose an oracle, and the oracle that they ask for.

use std::io;
use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use clap::{ArgGroup, ValueHint};
use sql_reducer::oracle::{Crash, Diff, Engine, ErrorMessage, Logic, Oracle, Sandbox, Script};

const ORACLE: &str = "Oracle (choose one)";

// A command that needs an oracle has one of its arguments say `requires = "oracle"`.
#[derive(Clone, clap::Args)]
#[command(group(ArgGroup::new("oracle").args(["test", "crash", "error", "diff", "logic"])))]
pub struct OracleArgs {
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
    #[arg(conflicts_with_all = ["test", "crash", "diff", "logic"])]
    pub engine: Option<Engine>,

    /// Two engines disagree as they do on the original
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], help_heading = ORACLE)]
    #[arg(action = clap::ArgAction::Set, value_hint = ValueHint::CommandString)]
    pub diff: Vec<Engine>,

    /// ENGINE contradicts itself about the last query: by NoREC, by TLP, or with its optimizer off
    #[arg(long, value_name = "ENGINE", value_hint = ValueHint::CommandString, help_heading = ORACLE)]
    pub logic: Option<Engine>,
}

impl OracleArgs {
    /// Every engine that the oracle runs.
    pub fn engines(&self) -> impl Iterator<Item = &Engine> {
        (self.crash.iter().chain(&self.engine).chain(&self.diff)).chain(&self.logic)
    }

    /// The script to reduce, if that is not `input` as it stands.
    pub fn prepare(&self, input: &[u8]) -> Option<Vec<u8>> {
        self.logic
            .as_ref()
            .and_then(|_| Logic::uncomment_pair(input))
    }

    /// A new oracle, which has learnt no failure yet.
    pub fn build(&self, sandbox: Sandbox) -> io::Result<Box<dyn Oracle>> {
        let error = self.error.as_ref().zip(self.engine.as_ref());
        Ok(match (&self.test, &self.crash, error, &self.diff[..]) {
            (Some(test), ..) => Box::new(Script::new(test, sandbox)?),
            (_, Some(engine), ..) => Box::new(Crash::new(engine.clone(), sandbox)),
            (_, _, Some((text, engine)), _) => {
                Box::new(ErrorMessage::new(text, engine.clone(), sandbox))
            }
            (.., [old, new]) => Box::new(Diff::new(old.clone(), new.clone(), sandbox)),
            _ => {
                let engine = self.logic.clone().expect("the parser requires an oracle");
                Box::new(Logic::new(engine, sandbox))
            }
        })
    }
}
