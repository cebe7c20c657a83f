//! Finding the least of a database that shows the bug.

use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use bstr::ByteSlice;
use sql_reducer::database::Scope;
use sql_reducer::oracle::Oracle;
use sql_reducer::search::{Ending, Error};
use xxhash_rust::xxh3::xxh3_128;

use super::on_copy::OnCopy;
use super::{Source, Start};
use crate::cli::fixtures::Fixtures;
use crate::cli::guard::{self, Tripwire};
use crate::cli::reduce::{Admitted, Reducer};

/// What a built-in oracle's engine opens. No script has a use of its own for that name.
const COPY_NAME: &str = ".reducer-database";

/// How long a partial dump gets, besides a second for each megabyte. A fuller one comes next.
const PATIENCE: Duration = Duration::from_secs(20);

pub enum Outcome {
    Dumped(Start),
    OnCopies(Start),
}

/// The runs that come before the search.
pub struct Trial<'a> {
    pub source: &'a Source,
    pub reducer: &'a Reducer<'a>,
    pub began: Instant,
    /// For the script on trial, if it is not certain to end.
    pub patience: Option<Duration>,
    /// Of the last refusal.
    pub account: String,
    /// Why the database could not be dumped.
    pub obstacle: Option<anyhow::Error>,
}

impl Trial<'_> {
    /// The oracle learns the failure on the database itself, and a dump has to show that one.
    pub fn with_built_in(&mut self, queries: &[Vec<u8>]) -> Result<Option<Outcome>> {
        for query in queries {
            let admitted = self.reducer.admit(query)?;
            for fixtures in self.fixtures(&admitted, Some(Path::new(COPY_NAME))) {
                let on_copy =
                    OnCopy::new(fixtures.oracle(self.reducer.oracle)?, Path::new(COPY_NAME));
                if !self.passes(&on_copy, query)? {
                    continue;
                }
                let dumped = self.first_dump(query, |trial, script| {
                    Ok(trial.passes(&*on_copy.oracle, script)?.then_some(()))
                })?;
                return Ok(Some(match dumped {
                    Some((script, admitted, ())) => Outcome::Dumped(Start {
                        script: script.into(),
                        admitted,
                        oracle: on_copy.oracle,
                    }),
                    None => Outcome::OnCopies(Start {
                        script: query.clone().into(),
                        admitted,
                        oracle: Box::new(on_copy),
                    }),
                }));
            }
        }
        Ok(None)
    }

    /// The test knows its own bug, and need not be able to open a database.
    pub fn with_test(&mut self, queries: &[Vec<u8>]) -> Result<Option<Outcome>> {
        let admitted = self.reducer.admit(&queries[0])?;
        let mut choices = Vec::new();
        for fixtures in self.fixtures(&admitted, None) {
            let oracle = fixtures.oracle(self.reducer.oracle)?;
            self.refuse_direct_use(&*oracle, &queries[0])?;
            choices.push(oracle);
        }
        for query in queries {
            let dumped = self.first_dump(query, |trial, script| {
                for (index, oracle) in choices.iter().enumerate() {
                    if trial.passes(&**oracle, script)? {
                        return Ok(Some(index));
                    }
                }
                Ok(None)
            })?;
            if let Some((script, admitted, index)) = dumped {
                let oracle = choices.swap_remove(index);
                return Ok(Some(Outcome::Dumped(Start {
                    script: script.into(),
                    admitted,
                    oracle,
                })));
            }
        }
        // The test may open the database by its usual name, or leave that to the script.
        let path = &self.source.path;
        let name =
            guard::below(path).unwrap_or_else(|| path.file_name().unwrap_or_default().into());
        for (query, opens) in queries
            .iter()
            .flat_map(|query| [(query, false), (query, true)])
        {
            for fixtures in self.fixtures(&admitted, Some(&name)) {
                let mut oracle = fixtures.oracle(self.reducer.oracle)?;
                if opens {
                    oracle = Box::new(OnCopy::new(oracle, &name));
                }
                let admitted = self.reducer.admit(query)?;
                if self.passes(&*oracle, query)? {
                    return Ok(Some(Outcome::OnCopies(Start {
                        script: query.clone().into(),
                        admitted,
                        oracle,
                    })));
                }
            }
        }
        Ok(None)
    }

    /// The least dump, with `query`, of which `check` has something to say.
    fn first_dump<T>(
        &mut self,
        query: &[u8],
        mut check: impl FnMut(&mut Self, &[u8]) -> Result<Option<T>>,
    ) -> Result<Option<(Vec<u8>, Admitted, T)>> {
        let mut tried = HashSet::new();
        for scope in Scope::ALL {
            let database = self
                .source
                .database
                .as_ref()
                .map_err(|error| anyhow::anyhow!("{error}"));
            let script = match database.and_then(|database| database.script(query, scope)) {
                Ok(Some(script)) if tried.insert(xxh3_128(&script)) => script,
                Ok(_) => continue,
                Err(error) => {
                    self.obstacle = Some(error);
                    break;
                }
            };
            let admitted = self.reducer.admit(&script)?;
            let loading = Duration::from_secs((script.len() >> 20) as u64);
            self.patience = scope.alters_rows().then_some(PATIENCE + loading);
            let found = check(self, &script);
            self.patience = None;
            if let Some(found) = found? {
                return Ok(Some((script, admitted, found)));
            }
        }
        Ok(None)
    }

    /// A dump must not reach a test that would run it on the user's database.
    fn refuse_direct_use(&mut self, oracle: &dyn Oracle, query: &[u8]) -> Result<()> {
        /// The application may be opening it too.
        const PROOFS: usize = 3;
        // The test may look for the query's words before it starts an engine.
        let mut harmless: Vec<u8> = query
            .lines()
            .flat_map(|line| [b"-- ", line, b"\n"].concat())
            .collect();
        harmless.extend(b"SELECT 1;\n");
        let reads = !self.reducer.admit(query)?.reach.can_write();
        for script in [Some(&harmless[..]), reads.then_some(query)]
            .into_iter()
            .flatten()
        {
            let mut proofs = 0;
            let tripwire = Tripwire::on_any_use([self.source.path.clone()]);
            while proofs < PROOFS
                && self
                    .passes(oracle, script)
                    .map(|_| tripwire.tripped().is_some())?
            {
                proofs += 1;
            }
            if proofs == PROOFS {
                bail!(
                    "the oracle opens {} itself, so candidates would write to it\n  advice:  with \
                     --database a script makes its own tables; run it on an empty database, as \
                     in: sqlite3 <query.sql",
                    self.source.path.display()
                );
            }
        }
        Ok(())
    }

    /// The choices of fixtures without the database, or with its copy at `name`.
    fn fixtures(&self, admitted: &Admitted, name: Option<&Path>) -> Vec<Fixtures> {
        let copy = name.map(|name| (name.to_owned(), self.source.snapshot.path().to_owned()));
        let mut choices = Fixtures::choices_for(self.reducer.oracle, &admitted.reach);
        for choice in &mut choices {
            choice.replace_database(&self.source.path, copy.clone());
        }
        choices
    }

    fn passes(&mut self, oracle: &dyn Oracle, script: &[u8]) -> Result<bool> {
        let time_left = || self.reducer.time_left(self.began);
        let limit = time_left().into_iter().chain(self.patience).min();
        let finding = (self.reducer).ask(limit, |cancel| oracle.examine(script, cancel))?;
        ensure!(
            !self.reducer.settings.interrupt.has_fired(),
            Error::Stopped(Ending::Interrupted)
        );
        ensure!(
            time_left().is_none_or(|left| !left.is_zero()),
            Error::Stopped(Ending::TimeLimit)
        );
        self.account = finding.account;
        Ok(finding.interesting)
    }
}
