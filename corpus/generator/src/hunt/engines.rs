//! The one or two engines, asked through the reducer's built-in oracles.

use std::io;
use std::time::Duration;

use anyhow::{Result, ensure};
use sql_reducer::oracle::{
    Cancel, Crash, Diff, Engine, ErrorMessage, Evidence, Failure, Furnishings, Logic, Oracle,
    Sandbox, Side,
};
use sql_reducer::triage::{Harness, Limits};

use crate::scripts::{OPTIONAL_SYNTAX, Vocabulary};

/// A script takes milliseconds. The rare one whose joins and subqueries multiply is skipped.
const SCRIPT_TIMEOUT: Duration = Duration::from_secs(2);
/// Generous, since running out of it ends the hunt.
pub const PROBE_TIMEOUT: Duration = Duration::from_secs(20);

pub struct Engines {
    /// What the engine is compared with, unless it is compared with itself.
    old: Option<Engine>,
    new: Engine,
}

/// A failure, and the oracle that has learnt it.
pub struct Sighting {
    pub evidence: Evidence,
    pub oracle: Box<dyn Oracle>,
    /// Which of the engines' oracles that is.
    pub setup: usize,
}

impl Engines {
    pub fn new(first: &str, second: Option<&str>) -> Result<Engines> {
        let parse = |name: &str| {
            let engine = name.parse()?;
            ensure!(
                accepts(&engine, "SELECT rank() OVER ()")?,
                "{name} does not answer like a sqlite3 shell of version 3.25 or later"
            );
            Ok(engine)
        };
        let (old, new) = second.map_or((None, first), |second| (Some(first), second));
        Ok(Engines {
            old: old.map(parse).transpose()?,
            new: parse(new)?,
        })
    }

    /// Each engine, with its side if there are two.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = (Option<Side>, &Engine)> {
        let old = self.old.as_ref().map(|old| (Some(Side::Old), old));
        old.into_iter()
            .chain([(old.and(Some(Side::New)), &self.new)])
    }

    /// The syntax that every engine accepts.
    pub fn vocabulary(&self) -> Result<Vocabulary> {
        let mut lacking = Vec::new();
        for syntax in &OPTIONAL_SYNTAX {
            for (_, engine) in self.all() {
                if !accepts(engine, syntax.probe)? {
                    lacking.push(syntax);
                    break;
                }
            }
        }
        Ok(Vocabulary::without(lacking))
    }

    /// Whether `script` makes every engine print `accepted`.
    pub fn all_accept(&self, script: &str) -> Result<bool> {
        (self.all()).try_fold(true, |all, (_, engine)| {
            Ok(all && prints_accepted(engine, script)?)
        })
    }

    /// `None` if the script does not fail again, or only in a way that a correct engine could.
    pub fn examine(&self, script: &[u8], time_left: Duration) -> Result<Option<Sighting>> {
        let limit = time_left.min(4 * SCRIPT_TIMEOUT);
        for setup in 0..self.setups() {
            let oracle = self.oracle(script, setup)?;
            if let Some(Some(mut evidence)) =
                within(limit, |cancel| oracle.evidence(script, cancel))?
            {
                if let Some((side, _)) = self.all().nth_back(setup) {
                    evidence.side = side;
                }
                let is_bug = !evidence.depends_on_order;
                return Ok(is_bug.then_some(Sighting {
                    evidence,
                    oracle,
                    setup,
                }));
            }
        }
        Ok(None)
    }

    /// An oracle for wrong answers.
    pub fn comparison(&self) -> io::Result<Box<dyn Oracle>> {
        Ok(match &self.old {
            Some(old) => Box::new(Diff::new(old.clone(), self.new.clone(), sandbox()?)),
            None => Box::new(Logic::new(self.new.clone(), sandbox()?)),
        })
    }

    /// Whether a reduction ended on two query plans and no bug, by dropping an ORDER BY.
    ///
    /// The oracle has watched for that on the old engine only, to keep each candidate cheap.
    pub fn has_drifted(&self, sighting: &Sighting, reduced: &str) -> Result<bool> {
        if sighting.evidence.failure != Failure::Rows {
            return Ok(false);
        }
        let backwards = format!("{} -cmd 'PRAGMA reverse_unordered_selects = ON'", self.new);
        let reversal = Diff::new(self.new.clone(), backwards.parse()?, sandbox()?);
        let differs = within(PROBE_TIMEOUT, |cancel| {
            reversal.judge(reduced.as_bytes(), cancel)
        })?;
        Ok(differs != Some(false))
    }
}

/// Oracles that never learn a failure, and so notice any.
pub enum Scout {
    /// Engines that crash alike do not differ.
    Two(Box<(Diff, Crash)>),
    One(Box<Logic>),
}

impl Scout {
    pub fn new(Engines { old, new }: &Engines) -> Result<Scout> {
        Ok(match old {
            Some(old) => Scout::Two(Box::new((
                Diff::new(old.clone(), new.clone(), sandbox()?),
                Crash::new(new.clone(), sandbox()?),
            ))),
            None => Scout::One(Logic::new(new.clone(), sandbox()?).into()),
        })
    }

    /// The scripts that are worth a closer look: `script`, or its set-up with one of its queries.
    pub fn suspects(&self, script: &[u8], time_left: Duration) -> Result<Vec<Vec<u8>>> {
        let look = |cancel: &Cancel| match self {
            Scout::Two(oracles) => {
                let (diff, crash) = &**oracles;
                let fails = diff.judge(script, cancel)? || crash.judge(script, cancel)?;
                Ok(Vec::from_iter(fails.then(|| script.to_vec())))
            }
            Scout::One(logic) => logic.suspects(script, cancel),
        };
        Ok(within(time_left.min(SCRIPT_TIMEOUT), look)?.unwrap_or_default())
    }
}

/// Whether `query` gives a row.
pub fn accepts(engine: &Engine, query: &str) -> io::Result<bool> {
    // The word is spelt in two parts, so that an echo of the SQL does not count.
    prints_accepted(
        engine,
        &format!("SELECT 'acce' || 'pted' FROM ({query});\n"),
    )
}

fn prints_accepted(engine: &Engine, script: &str) -> io::Result<bool> {
    let oracle = ErrorMessage::new("accepted", engine.clone(), sandbox()?);
    Ok(within(PROBE_TIMEOUT, |cancel| {
        oracle.judge(script.as_bytes(), cancel)
    })? == Some(true))
}

pub fn sandbox() -> io::Result<Sandbox> {
    Sandbox::new(Furnishings::default())
}

/// `None` if `work` had to be cancelled.
pub fn within<T: Send>(
    limit: Duration,
    work: impl FnOnce(&Cancel) -> io::Result<T> + Send,
) -> io::Result<Option<T>> {
    let limits = Limits {
        timeout: Some(limit),
        ..Limits::default()
    };
    limits.run(work)
}
