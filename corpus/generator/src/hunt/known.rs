//! The bugs that have a case already, told apart as `reducer triage` does it.

use std::io;
use std::sync::Mutex;

use anyhow::Result;
use sql_reducer::oracle::{Crash, Engine, Oracle, Sandbox};
use sql_reducer::triage::{Groups, Harness, Journal, Lab, Limits, Sample};

use super::engines::{Engines, PROBE_TIMEOUT, sandbox};

pub struct KnownBugs<'a> {
    engines: &'a Engines,
    lab: Lab<'a>,
    groups: Mutex<Groups>,
}

impl<'a> KnownBugs<'a> {
    pub fn new(engines: &'a Engines, releases: &[Engine]) -> Result<Self> {
        Ok(Self {
            engines,
            lab: Lab::new(engines, releases, Limits::default(), Journal::default())?,
            groups: Mutex::default(),
        })
    }

    /// Takes note of a reduced script. Returns whether its bug was known.
    pub fn record(&self, reduced: &[u8]) -> Result<bool> {
        let Some(sighting) = self.engines.examine(reduced, PROBE_TIMEOUT)? else {
            return Ok(false);
        };
        let sample = Sample::new(reduced.into(), sighting.setup, &self.lab)?;
        let mut groups = self.groups.lock().expect("a job panicked");
        let (_, is_new) = groups.add(&sample, &self.lab)?;
        Ok(!is_new)
    }
}

/// A setup for a crash of each engine, the new one first, and then one for a wrong answer.
impl Harness for Engines {
    fn setups(&self) -> usize {
        self.all().count() + 1
    }

    fn oracle(&self, _: &[u8], setup: usize) -> io::Result<Box<dyn Oracle>> {
        match self.all().nth_back(setup) {
            Some((_, engine)) => Ok(Box::new(Crash::new(engine.clone(), sandbox()?))),
            None => self.comparison(),
        }
    }

    fn sandbox(&self, _: &[u8], _: usize) -> io::Result<Sandbox> {
        sandbox()
    }

    fn engines(&self) -> Vec<Engine> {
        self.all().map(|(_, engine)| engine.clone()).collect()
    }
}
