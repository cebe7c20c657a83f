//! The engines that results are replayed on, in the order of their versions.

use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io;
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use super::Limits;
use crate::oracle::{Answer, Engine, Sandbox};

/// An engine, and what it says of itself.
pub(super) struct Release {
    pub engine: Engine,
    /// Its command line, as short as still runs it.
    pub command: String,
    /// All of its answer when asked for its version.
    pub banner: Option<String>,
    /// What a report calls it: the version's number if no other release has that, else the command.
    pub name: String,
    /// The digest of its files, which tells a new build and is the same on every machine.
    build: u128,
}

impl Release {
    pub fn is(&self, engine: &Engine) -> bool {
        self.engine.to_string() == engine.to_string()
    }

    fn number(&self) -> Option<&str> {
        let words = (self.banner.as_ref()?).split(|c: char| !c.is_ascii_digit() && c != '.');
        words
            .map(|word| word.trim_matches('.'))
            .find(|word| word.contains('.'))
    }

    fn version(&self) -> Option<Vec<u64>> {
        self.number()?.split('.').map(|n| n.parse().ok()).collect()
    }
}

impl Hash for Release {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.command, &self.banner, self.build).hash(state);
    }
}

/// `others` and the oracle's `own` engines, each once. They go by version if all tell theirs;
/// otherwise `others` stay as given, between the old engine and the new.
pub(super) fn identify(
    own: &[Engine],
    others: &[Engine],
    sandbox: &Sandbox,
    limits: &Limits,
) -> io::Result<Vec<Release>> {
    let (old, new) = own.split_at(own.len() / 2);
    let unlisted =
        |own: &&Engine| !(others.iter()).any(|other| other.to_string() == own.to_string());
    let engines = (old.iter().filter(unlisted))
        .chain(others)
        .chain(new.iter().filter(unlisted));
    let mut releases: Vec<Release> = Vec::new();
    for engine in engines {
        if releases.iter().any(|release| release.is(engine)) {
            continue;
        }
        releases.push(Release {
            engine: engine.clone(),
            command: short_command(engine),
            banner: banner(engine, sandbox, limits)?,
            name: String::new(),
            build: build(engine),
        });
    }
    if releases.iter().all(|release| release.version().is_some()) {
        releases.sort_by_key(Release::version);
    }
    for index in 0..releases.len() {
        let release = &releases[index];
        let namesakes = releases.iter().filter(|r| r.number() == release.number());
        let number = release.number().filter(|_| namesakes.count() == 1);
        releases[index].name = number.unwrap_or(&release.command).to_owned();
    }
    Ok(releases)
}

fn build(engine: &Engine) -> u128 {
    let mut digest = Xxh3::new();
    let paths = engine.arguments().iter().map(Path::new);
    for path in paths
        .chain([engine.program()])
        .filter(|path| path.is_file())
    {
        // A program that can be run need not be readable.
        _ = File::open(path).and_then(|mut file| io::copy(&mut file, &mut digest));
    }
    digest.digest128()
}

fn banner(engine: &Engine, sandbox: &Sandbox, limits: &Limits) -> io::Result<Option<String>> {
    for query in [
        "SELECT 'SQLite ' || sqlite_version() || ' ' || sqlite_source_id();\n",
        "SELECT version();\n",
    ] {
        let answers = limits.run(|cancel| engine.answers(query.as_bytes(), sandbox, cancel))?;
        if let Some([(_, Answer::Rows(rows))]) = answers.as_deref() {
            // A client may draw a header and a frame around the value.
            let line = rows.lines().find(|line| line.contains('.'));
            let unframed = |line: String| line.trim_matches([' ', '|', '│', '\'', '"']).into();
            return Ok(line.map(unframed));
        }
    }
    Ok(None)
}

/// A program on the PATH goes by its name, since the reader's machine has it elsewhere.
fn short_command(engine: &Engine) -> String {
    let (line, program) = (engine.to_string(), engine.program());
    let name = program.file_name().unwrap_or_default();
    let short = match (which::which(name), std::env::current_dir()) {
        (Ok(found), _) if found == program => name.into(),
        (_, Ok(here)) => {
            (program.strip_prefix(here)).map_or(program.into(), |below| Path::new(".").join(below))
        }
        _ => program.to_owned(),
    };
    let quoted = |path: &Path| shell_words::quote(&path.to_string_lossy()).into_owned();
    line.replacen(&quoted(program), &quoted(&short), 1)
}
