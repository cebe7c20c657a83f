//! Two engines disagree in the same way.

use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::{fmt, io};

use super::crash::Death;
use super::{Engine, diagnostics, learn};
use crate::oracle::sandbox::Run;
use crate::oracle::{Cancel, Finding, Oracle, Sandbox};

/// Accepts a script on which two engines differ as they do on the original: in their rows, order
/// aside, or by the same error or crash on the same side.
pub struct Diff {
    engines: [Engine; 2],
    sandbox: Sandbox,
    known: OnceLock<Disagreement>,
}

/// What one engine made of a script.
#[derive(PartialEq, Eq)]
struct Behaviour {
    rows: u64,
    /// The kinds of error that it reported, and how it died if it did.
    faults: BTreeSet<String>,
}

struct Disagreement {
    /// The side that has a fault to itself, and that fault. Without one, the rows differ.
    lone_fault: Option<(usize, String)>,
    /// The original's faults on each side. A fuzzer's log has many that do not matter.
    tolerated: [BTreeSet<String>; 2],
}

impl Diff {
    /// An oracle for differences between `old` and `new`.
    pub fn new(old: Engine, new: Engine, sandbox: Sandbox) -> Self {
        Self {
            engines: [old, new],
            sandbox,
            known: OnceLock::new(),
        }
    }

    fn observe(&self, side: usize, script: &[u8], cancel: &Cancel) -> io::Result<Behaviour> {
        let run = self.engines[side].run(&self.sandbox, script, cancel)?;
        Ok(Behaviour::of(&run, cancel))
    }

    /// `random()` and the clock make any two runs differ, even of one engine.
    fn repeats(&self, old: &Behaviour, script: &[u8], cancel: &Cancel) -> io::Result<bool> {
        Ok(self.observe(0, script, cancel)? == *old)
    }
}

impl Oracle for Diff {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        let Some(known) = self.known.get() else {
            let [old, new] = [0, 1].map(|side| self.observe(side, candidate, cancel));
            return Ok(old? != new?);
        };
        // Most candidates fail on the first engine, which spares the second.
        if let Some((side, fault)) = &known.lone_fault {
            let other = 1 - side;
            let faults = self.observe(*side, candidate, cancel)?.faults;
            let mut new_faults = faults.difference(&known.tolerated[*side]);
            return Ok(faults.contains(fault)
                && !new_faults.any(|fault| diagnostics::is_missing_feature(fault))
                && (self.observe(other, candidate, cancel)?.faults)
                    .is_subset(&known.tolerated[other]));
        }
        let old = self.observe(0, candidate, cancel)?;
        if !old.faults.is_subset(&known.tolerated[0]) {
            return Ok(false);
        }
        let new = self.observe(1, candidate, cancel)?;
        Ok(old.faults == new.faults
            && old.rows != new.rows
            && self.repeats(&old, candidate, cancel)?)
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        let mut account = String::new();
        let [old, new] = self.engines.each_ref().map(|engine| {
            let run = engine.run(&self.sandbox, script, cancel)?;
            account += &self.sandbox.account(&engine.0, &run);
            io::Result::Ok(Behaviour::of(&run, cancel))
        });
        let (old, new) = (old?, new?);
        let (seen, absence) = if old == new || cancel.has_fired() {
            (None, "the engines agree")
        } else if old.faults == new.faults && !self.repeats(&old, script, cancel)? {
            let absence = "the rows change from run to run, as with random() or the time";
            (None, absence)
        } else {
            (Some(Disagreement::between([old, new])), "")
        };
        Ok(learn(&self.known, seen, absence, &account))
    }
}

const CRASH: &str = "crash: ";

impl Behaviour {
    fn of(run: &Run, cancel: &Cancel) -> Self {
        let exit = &run.exit;
        let mut faults = BTreeSet::new();
        if let Some(death) = Death::of(exit, cancel) {
            faults.insert(format!("{CRASH}{death}"));
        } else {
            faults.extend(diagnostics::messages(exit.stderr.bytes()).map(diagnostics::error_kind));
            if faults.is_empty() && !exit.status.success() {
                faults.insert(exit.status.to_string());
            }
        }
        Self {
            rows: exit.stdout.unordered_digest(),
            faults,
        }
    }
}

impl Disagreement {
    fn between(sides: [Behaviour; 2]) -> Self {
        let tolerated = sides.map(|side| side.faults);
        let lone_faults = [0, 1].into_iter().flat_map(|side| {
            let lone = tolerated[side].difference(&tolerated[1 - side]);
            lone.map(move |fault| (side, fault.clone()))
        });
        // A crash is surely a bug; a feature that one version lacks is surely not.
        let lone_fault = lone_faults.min_by_key(|(_, fault)| {
            (
                !fault.starts_with(CRASH),
                diagnostics::is_missing_feature(fault),
            )
        });
        Self {
            lone_fault,
            tolerated,
        }
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.lone_fault {
            Some((side, fault)) => {
                write!(f, "only on the {} engine: {fault}", ["old", "new"][*side])
            }
            None => f.write_str("the rows differ"),
        }
    }
}
