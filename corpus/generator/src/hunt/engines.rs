//! The two engines, asked through the reducer's built-in oracles.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use sql_reducer::oracle::{
    Cancel, Crash, Diff, Engine, ErrorMessage, Finding, Furnishings, Oracle, Sandbox,
};

use super::failure::Failure;
use crate::scripts::{OPTIONAL_SYNTAX, Vocabulary};

/// A script takes milliseconds. The rare one whose joins and subqueries multiply is skipped.
const SCRIPT_TIMEOUT: Duration = Duration::from_secs(2);
/// Generous, since running out of it ends the hunt.
pub const PROBE_TIMEOUT: Duration = Duration::from_secs(20);

/// The old engine and the new.
pub struct Engines(pub [Engine; 2]);

/// A failure, and the oracle that has learnt it.
pub struct Sighting {
    pub failure: Failure,
    pub oracle: Box<dyn Oracle>,
}

impl Engines {
    pub fn new(old: &str, new: &str) -> Result<Engines> {
        let engines = [old.parse()?, new.parse()?];
        for (engine, name) in engines.iter().zip([old, new]) {
            let has_windows = accepts(engine, "SELECT rank() OVER ()")?;
            ensure!(
                has_windows,
                "{name} does not answer like a sqlite3 shell of version 3.25 or later"
            );
        }
        Ok(Engines(engines))
    }

    /// The syntax that both engines accept.
    pub fn vocabulary(&self) -> Result<Vocabulary> {
        let [old, new] = &self.0;
        let mut lacking = Vec::new();
        for syntax in &OPTIONAL_SYNTAX {
            if !(accepts(old, syntax.probe)? && accepts(new, syntax.probe)?) {
                lacking.push(syntax);
            }
        }
        Ok(Vocabulary::without(lacking))
    }

    /// `None` if the script does not fail again, or only through the order of its rows.
    pub fn examine(&self, script: &str, time_left: Duration) -> Result<Option<Sighting>> {
        let examine = |oracle: &dyn Oracle| {
            let finding = within(time_left.min(4 * SCRIPT_TIMEOUT), |cancel| {
                oracle.examine(script.as_bytes(), cancel)
            })?;
            io::Result::Ok(finding.filter(|finding: &Finding| finding.interesting))
        };
        for (side, engine) in self.0.iter().enumerate().rev() {
            let oracle = Box::new(Crash::new(engine.clone(), sandbox()?));
            if let Some(finding) = examine(oracle.as_ref())? {
                let failure = Failure::Crash {
                    side,
                    how: finding.failure,
                };
                return Ok(Some(Sighting { failure, oracle }));
            }
        }
        let oracle = Box::new(OrderlessDiff::new(self)?);
        let failure = examine(oracle.as_ref())?.map(|finding| Failure::of_diff(&finding.failure));
        Ok(failure.map(|failure| Sighting { failure, oracle }))
    }
}

/// Oracles that never learn a failure, and so notice any.
pub struct Scout {
    diff: Diff,
    /// Engines that crash alike do not differ.
    crash: Crash,
}

impl Scout {
    pub fn new(Engines([old, new]): &Engines) -> Result<Scout> {
        Ok(Scout {
            diff: diff(old, new)?,
            crash: Crash::new(new.clone(), sandbox()?),
        })
    }

    pub fn suspects(&self, script: &str, time_left: Duration) -> Result<bool> {
        let script = script.as_bytes();
        let judge = |cancel: &Cancel| {
            Ok(self.diff.judge(script, cancel)? || self.crash.judge(script, cancel)?)
        };
        Ok(within(time_left.min(SCRIPT_TIMEOUT), judge)? == Some(true))
    }
}

/// A difference between engines that each agree with themselves when they scan tables backwards.
///
/// Drawn scripts never rely on row order, but a reduction could get there by dropping an ORDER BY,
/// and would then show two query plans and no bug.
struct OrderlessDiff {
    diff: Diff,
    reversals: [Diff; 2],
}

impl OrderlessDiff {
    fn new(Engines([old, new]): &Engines) -> io::Result<OrderlessDiff> {
        let reversal = |engine| {
            let backwards = format!("{engine} -cmd 'PRAGMA reverse_unordered_selects = ON'");
            diff(engine, &backwards.parse()?)
        };
        Ok(OrderlessDiff {
            diff: diff(old, new)?,
            reversals: [reversal(old)?, reversal(new)?],
        })
    }

    fn is_orderless(&self, script: &[u8], cancel: &Cancel) -> io::Result<bool> {
        let [old, new] = &self.reversals;
        Ok(!old.judge(script, cancel)? && !new.judge(script, cancel)?)
    }
}

impl Oracle for OrderlessDiff {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        Ok(self.diff.judge(candidate, cancel)? && self.is_orderless(candidate, cancel)?)
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        let mut finding = self.diff.examine(script, cancel)?;
        finding.interesting = finding.interesting && self.is_orderless(script, cancel)?;
        Ok(finding)
    }
}

fn accepts(engine: &Engine, query: &str) -> io::Result<bool> {
    // The word is spelt in two parts, so that an echo of the SQL does not count.
    let script = format!("SELECT 'acce' || 'pted' FROM ({query});\n");
    let oracle = ErrorMessage::new("accepted", engine.clone(), sandbox()?);
    Ok(within(PROBE_TIMEOUT, |cancel| {
        oracle.judge(script.as_bytes(), cancel)
    })? == Some(true))
}

fn diff(old: &Engine, new: &Engine) -> io::Result<Diff> {
    Ok(Diff::new(old.clone(), new.clone(), sandbox()?))
}

pub fn sandbox() -> io::Result<Sandbox> {
    Sandbox::new(Furnishings::default())
}

/// `None` if `work` had to be cancelled.
pub fn within<T>(
    limit: Duration,
    work: impl FnOnce(&Cancel) -> io::Result<T>,
) -> io::Result<Option<T>> {
    let cancel = &Cancel::default();
    let (working, watch) = mpsc::channel::<()>();
    let result = thread::scope(|scope| {
        scope.spawn(move || {
            if watch.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                cancel.fire();
            }
        });
        let _working = working;
        work(cancel)
    })?;
    Ok((!cancel.has_fired()).then_some(result))
}
