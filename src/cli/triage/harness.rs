//! The oracle that the flags ask for, as a triage needs it.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Instant;
use std::{fs, io};

use sql_reducer::dialect::Dialect;
use sql_reducer::oracle::{Cancel, Engine, Evidence, Finding, Oracle, Sandbox};
use sql_reducer::search::{Error, Reduction};
use sql_reducer::triage::{Harness, Limits};

use crate::cli::fixtures::Fixtures;
use crate::cli::guard::{Reach, Tripwire};
use crate::cli::input;
use crate::cli::reduce::{Admitted, Reducer};

pub struct Flags<'a> {
    reducer: &'a Reducer<'a>,
    /// Kept to the end, since what is left of a finding is run again for its report.
    admitted: Mutex<Vec<Admitted>>,
}

impl<'a> Flags<'a> {
    pub fn new(reducer: &'a Reducer) -> Self {
        Self {
            reducer,
            admitted: Mutex::default(),
        }
    }

    pub fn limits(&self) -> Limits {
        Limits {
            timeout: self.reducer.settings.timeout,
            interrupt: self.reducer.settings.interrupt.clone(),
        }
    }

    /// Reads a finding, unless its candidates could change the user's files.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let script = input::read(path).map_err(|error| io::Error::other(format!("{error:#}")))?;
        let script = self.reducer.oracle.prepare(&script).unwrap_or(script);
        let admitted = self.reducer.admit(&script)?;
        self.admitted.lock().unwrap().push(admitted);
        Ok(script)
    }

    pub fn reduce(&self, script: &Arc<Vec<u8>>, oracle: &dyn Oracle) -> Result<Reduction, Error> {
        let (reducer, admitted) = (self.reducer, self.reducer.admit(script)?);
        (reducer.search(script, &admitted, oracle, Instant::now(), &mut ()))
            .map_err(|complaint| reducer.with_advice(complaint, script, &admitted.reach))
    }

    fn reach(&self, script: &[u8]) -> Reach {
        Reach::of(script, self.dialect(script), self.reducer.oracle)
    }

    fn fixtures(&self, reach: &Reach, setup: usize) -> Fixtures {
        Fixtures::choices_for(self.reducer.oracle, reach).swap_remove(setup)
    }
}

impl Harness for Flags<'_> {
    fn setups(&self) -> usize {
        Fixtures::choices(self.reducer.oracle).len()
    }

    fn oracle(&self, script: &[u8], setup: usize) -> io::Result<Box<dyn Oracle>> {
        let reach = self.reach(script);
        Ok(Box::new(Guarded {
            oracle: self.fixtures(&reach, setup).oracle(self.reducer.oracle)?,
            tripwire: reach.tripwire(),
        }))
    }

    fn sandbox(&self, script: &[u8], setup: usize) -> io::Result<Sandbox> {
        self.fixtures(&self.reach(script), setup).sandbox()
    }

    fn engines(&self) -> Vec<Engine> {
        self.reducer.oracle.engines().cloned().collect()
    }

    fn identity(&self) -> Vec<u8> {
        let Reducer {
            oracle,
            skip,
            dialect,
            settings,
        } = self.reducer;
        let choice = (&oracle.error, oracle.crash.is_some());
        let flags = format!("{:?}", (choice, skip, dialect, settings.time_limit));
        let test = oracle.test.iter().flat_map(fs::read).flatten();
        flags.bytes().chain(test).collect()
    }

    fn dialect(&self, script: &[u8]) -> Dialect {
        (self.reducer.dialect).unwrap_or_else(|| Dialect::infer(script))
    }

    fn test_command(&self) -> Option<String> {
        let test = Path::new(".").join(self.reducer.oracle.test.as_ref()?);
        let test: std::path::PathBuf = test.components().collect();
        let test = shell_words::quote(&test.to_string_lossy()).into_owned();
        Some(format!("TEST_CASE_LOCATION=$PWD/query.sql {test}"))
    }
}

/// Judges no variant once a run has got past its private copies of the user's files.
struct Guarded {
    oracle: Box<dyn Oracle>,
    tripwire: Tripwire,
}

impl Oracle for Guarded {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        if let Some(file) = self.tripwire.tripped() {
            return Err(io::Error::other(format!(
                "candidates would write to {}, which the oracle opens in place of its copy",
                file.display()
            )));
        }
        self.oracle.judge(candidate, cancel)
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        self.oracle.examine(script, cancel)
    }

    fn evidence(&self, script: &[u8], cancel: &Cancel) -> io::Result<Option<Evidence>> {
        self.oracle.evidence(script, cancel)
    }
}
