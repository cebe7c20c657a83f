//! The command line of a database engine.

use std::ffi::OsString;
use std::ops::Range;
use std::path::{self, Path};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};
use std::{fmt, io};

use super::Answer;
use super::run::{Client, Format, Runner, Shell};
use crate::oracle::capture::Watch;
use crate::oracle::sandbox::{Program, Run, Streams};
use crate::oracle::{Cancel, Sandbox};

/// A program that reads SQL on its standard input.
///
/// Parsed from `[NAME=VALUE]... PROGRAM [ARGUMENT]...`. Quotes group words as in a shell, but no
/// shell runs and nothing is expanded.
#[derive(Clone, Debug)]
pub struct Engine {
    pub(super) program: Program,
    /// Shared with clones, so that one trial run serves them all.
    pub(super) shell: Arc<OnceLock<Shell>>,
}

impl Engine {
    /// The program's absolute path.
    pub fn program(&self) -> &Path {
        &self.program.path
    }

    /// What the program is given on its command line.
    pub fn arguments(&self) -> &[OsString] {
        &self.program.arguments
    }

    /// Whether an argument names something in the current folder, such as a database to open.
    pub fn names_local_files(&self) -> bool {
        (self.program.arguments.iter().map(Path::new))
            .any(|path| path.is_relative() && path.exists())
    }

    /// Each statement's place in `script` and its answer, as far as the engine got.
    ///
    /// If the engine's output does not tell statements apart, the whole script is one.
    pub fn answers(
        &self,
        script: &[u8],
        sandbox: &Sandbox,
        cancel: &Cancel,
    ) -> io::Result<Vec<(Range<usize>, Answer)>> {
        let runner = Runner::new(self.clone());
        let (steps, transcript) = runner.run_script(script, Format::EACH_STEP, sandbox, cancel)?;
        let answers = (steps.all.into_iter().enumerate())
            .map_while(|(number, step)| Some((step.body, transcript.answer(number)?)));
        Ok(answers.collect())
    }

    /// This engine with the optimizations in `mask` off, or `None` if it is no sqlite3 shell.
    ///
    /// The bits are those of `.testctrl optimizations`, and differ between releases.
    pub fn without_optimizations(
        &self,
        mask: u32,
        sandbox: &Sandbox,
        cancel: &Cancel,
    ) -> io::Result<Option<Self>> {
        let runner = Runner::new(self.clone());
        let shell = runner.shell(sandbox, cancel)?;
        Ok((shell.client == Client::Sqlite).then(|| {
            let mut engine = self.testable(shell);
            let command = format!(".testctrl optimizations {mask:#x}");
            engine
                .program
                .arguments
                .extend(["-cmd".into(), command.into()]);
            engine
        }))
    }

    /// This engine, which is a `shell`, with the flag that `.testctrl` may need.
    pub(super) fn testable(&self, shell: &Shell) -> Self {
        let mut engine = self.clone();
        if shell.guards_test_controls && !self.has_option("unsafe-testing") {
            engine.program.arguments.push("-unsafe-testing".into());
        }
        engine
    }

    /// Whether an argument is `-name` or `--name`.
    pub(super) fn has_option(&self, name: &str) -> bool {
        let mut options = (self.arguments().iter()).filter_map(|it| it.to_str()?.strip_prefix('-'));
        options.any(|option| option.trim_start_matches('-') == name)
    }

    pub(super) fn run_watched(
        &self,
        sandbox: &Sandbox,
        script: &[u8],
        watch: Watch,
        cancel: &Cancel,
    ) -> io::Result<Run> {
        sandbox.run_watched(&self.program, Streams::Filter, script, watch, cancel)
    }

    pub(super) fn run(&self, sandbox: &Sandbox, script: &[u8], cancel: &Cancel) -> io::Result<Run> {
        sandbox.run(&self.program, Streams::Filter, script, cancel)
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
        let program = Program {
            path: path::absolute(path)?,
            arguments: (arguments.iter().map(|word| argument(word))).collect::<io::Result<_>>()?,
            environment,
        };
        Ok(Self {
            program,
            shell: Arc::default(),
        })
    }
}

/// One line that reads back the same here and in a shell.
impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.program.fmt(f)
    }
}

/// `word` as it has to be written in a run's folder, which has copies only of what is below ours.
fn argument(word: &str) -> io::Result<OsString> {
    let path = Path::new(word);
    let is_outside = path.is_absolute() || path.iter().any(|part| part == "..");
    Ok(match is_outside && path.exists() {
        true => path::absolute(path)?.into(),
        false => word.into(),
    })
}

fn assignment(word: &str) -> Option<(String, String)> {
    let (name, value) = word.split_once('=')?;
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name.then(|| (name.to_owned(), value.to_owned()))
}
