//! The command line of a database engine.

use std::path::Path;
use std::str::FromStr;
use std::{fmt, io};

use crate::oracle::sandbox::{Program, Run, Streams};
use crate::oracle::{Cancel, Sandbox};

/// A program that reads SQL on its standard input.
///
/// Parsed from `[NAME=VALUE]... PROGRAM [ARGUMENT]...`. Quotes group words as in a shell, but no
/// shell runs and nothing is expanded.
#[derive(Clone, Debug)]
pub struct Engine(pub(super) Program);

impl Engine {
    /// Whether an argument names something in the current folder, such as a database to open.
    pub fn names_local_files(&self) -> bool {
        (self.0.arguments.iter().map(Path::new)).any(|path| path.is_relative() && path.exists())
    }

    pub(super) fn run(&self, sandbox: &Sandbox, script: &[u8], cancel: &Cancel) -> io::Result<Run> {
        sandbox.run(&self.0, Streams::Filter, script, cancel)
    }
}

impl FromStr for Engine {
    type Err = io::Error;

    fn from_str(line: &str) -> io::Result<Self> {
        // A path with spaces in it needs no second layer of quotes.
        let words = match Path::new(line).is_file() {
            true => vec![line.to_owned()],
            false => shell_words::split(line).map_err(io::Error::other)?,
        };
        let environment: Vec<_> = words.iter().map_while(|word| assignment(word)).collect();
        let [name, arguments @ ..] = &words[environment.len()..] else {
            return Err(io::Error::other("it names no program"));
        };
        let path = which::which(name)
            .map_err(|_| io::Error::other(format!("{name} is missing or not executable")))?;
        Ok(Self(Program {
            path: std::path::absolute(path)?,
            arguments: arguments.iter().map(Into::into).collect(),
            environment,
        }))
    }
}

/// One line that reads back the same here and in a shell.
impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn assignment(word: &str) -> Option<(String, String)> {
    let (name, value) = word.split_once('=')?;
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name.then(|| (name.to_owned(), value.to_owned()))
}
