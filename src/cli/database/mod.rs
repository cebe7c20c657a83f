//! `--database`: from a database and a query to one script.

mod on_copy;
mod trial;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use sql_reducer::database::{Database, Snapshot, arguments};
use sql_reducer::lexer::{self, StatementKind};
use sql_reducer::oracle::{Oracle, is_database};
use sql_reducer::search::{Error, Observer};

use super::paths::{FileName, is_same_file};
use super::reduce::{Admitted, Reduced, Reducer};
use super::reporter::Reporter;
use on_copy::opening;
use trial::{Outcome, Trial};

/// A script that shows the bug, and the oracle that saw it.
pub struct Start {
    script: Arc<Vec<u8>>,
    admitted: Admitted,
    oracle: Box<dyn Oracle>,
}

impl Start {
    pub fn reduce(
        self,
        reducer: &Reducer,
        began: Instant,
        observer: &mut dyn Observer,
    ) -> Result<Reduced, Error> {
        let reduction =
            reducer.search(&self.script, &self.admitted, &*self.oracle, began, observer);
        Ok(Reduced {
            reduction: reduction
                .map_err(|error| reducer.with_advice(error, &self.script, &self.admitted.reach))?,
            oracle: self.oracle,
        })
    }
}

/// The user's database, by way of a private copy.
pub struct Source {
    path: PathBuf,
    /// Or why it cannot be read. A damaged database may be the very bug.
    database: Result<Database>,
    snapshot: Snapshot,
    /// Whether no dump showed the bug.
    is_still_needed: bool,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display();
        std::fs::File::open(path).with_context(|| format!("cannot read {name}"))?;
        ensure!(
            is_database(path),
            "{name} is not a SQLite database, or is encrypted"
        );
        let snapshot =
            Snapshot::of(path).with_context(|| format!("cannot copy {name} to TMPDIR"))?;
        Ok(Self {
            path: path.to_owned(),
            database: Database::open(&snapshot),
            snapshot,
            is_still_needed: false,
        })
    }

    /// The least of the database that shows the bug with `query`, or else the query on copies.
    pub fn start(
        &mut self,
        query: &[u8],
        reducer: &Reducer,
        began: Instant,
        reporter: &Reporter,
    ) -> Result<Start> {
        // A literal can get another plan than a parameter, so the query as written has its turn.
        let mut queries: Vec<_> =
            (self.database.iter().map(|it| it.inline_parameters(query))).collect();
        queries.push(query.to_vec());
        queries.dedup();
        let mut trial = Trial {
            source: self,
            reducer,
            began,
            account: String::new(),
            obstacle: None,
            patience: None,
        };
        let start = match reducer.oracle.test {
            Some(_) => trial.with_test(&queries)?,
            None => trial.with_built_in(&queries)?,
        };
        match start {
            Some(Outcome::Dumped(start)) => Ok(start),
            Some(Outcome::OnCopies(start)) => {
                let reason = trial
                    .obstacle
                    .map_or(String::new(), |error| format!(" ({error:#})"));
                reporter.warn(&format!(
                    "the bug does not survive dumping {0}{reason}; reducing the query against \
                     copies of it, so the result needs {0} too",
                    self.path.display()
                ));
                self.is_still_needed = true;
                Ok(start)
            }
            None => {
                let reach = reducer.admit(&queries[0])?.reach;
                let complaint = Error::NotInteresting(trial.account);
                Err(reducer.with_advice(complaint, query, &reach).into())
            }
        }
    }

    /// `result` as a script that runs by itself.
    pub fn runnable(&self, result: &[u8]) -> Vec<u8> {
        let opening = self.is_still_needed.then(|| opening(&self.path));
        [&opening.unwrap_or_default(), result].concat()
    }

    /// What the user would publish with `result`.
    pub fn disclosure(&self, result: &[u8]) -> String {
        const MOST_LINES: usize = 100;
        let name = self.path.display();
        let found =
            (self.database.as_ref().map_err(|error| error.to_string())).and_then(|database| {
                database
                    .remnants_in(result)
                    .map_err(|error| error.to_string())
            });
        match found {
            Err(error) => format!("The result could not be checked for text from {name}: {error}"),
            Ok(found) if found.is_empty() => {
                format!("No text value of {name} remains in the result")
            }
            Ok(found) => {
                let mut text = format!("Text from {name} that remains in the result:");
                text.extend(found.iter().take(MOST_LINES).map(|it| format!("\n  {it}")));
                if found.len() > MOST_LINES {
                    text += &format!("\n  and {} more", found.len() - MOST_LINES);
                }
                text
            }
        }
    }
}

/// `query` as it can follow a dump: with no BOM, and no line that opens `database`.
pub fn without_opening(query: &[u8], database: &Path) -> Vec<u8> {
    let query = query.strip_prefix("\u{feff}".as_bytes()).unwrap_or(query);
    let opens_it = |line: &[u8]| {
        let words = arguments(line);
        let is_ours = |word: &Vec<u8>| is_same_file(&FileName::parse(word).path, database);
        words[0].len() > 2 && b".open".starts_with(&words[0]) && words.iter().any(is_ours)
    };
    let piece = |it: lexer::Statement| match it.kind == StatementKind::ShellLine
        && opens_it(&query[it.body()])
    {
        true => &query[it.span().start..it.body().start],
        false => &query[it.span()],
    };
    lexer::statements(query).flat_map(piece).copied().collect()
}
