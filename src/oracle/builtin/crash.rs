//! The engine dies in the same way.

use std::io;
use std::sync::OnceLock;

use super::evidence::Question;
use super::output::{Death, ErrorClass};
use super::run::{Format, Runner, Transcript};
use super::{Answer, Engine, Evidence, Failure, Presence, Replay, finding};
use crate::oracle::{Cancel, Finding, Oracle, Sandbox};

/// Accepts a script that ends the engine by the original's signal, with the original's report
/// from an assertion, a sanitizer, the allocator, a panic or valgrind.
pub struct Crash {
    runner: Runner,
    sandbox: Sandbox,
    known: OnceLock<Death>,
}

impl Crash {
    /// An oracle for crashes of `engine`.
    pub fn new(engine: Engine, sandbox: Sandbox) -> Self {
        Self {
            runner: Runner::new(engine),
            sandbox,
            known: OnceLock::new(),
        }
    }

    /// The script goes to the engine byte for byte, since a crash can depend on the heap's layout.
    fn run(&self, script: &[u8], cancel: &Cancel) -> io::Result<Transcript> {
        let mut transcript = self.runner.run_as_is(script, &self.sandbox, cancel)?;
        let is_sought = |death: &Death| self.known.get().is_none_or(|known| death.is_like(known));
        transcript.death = transcript.death.filter(is_sought);
        Ok(transcript)
    }
}

impl Oracle for Crash {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        Ok(self.run(candidate, cancel)?.death.is_some())
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        let transcript = self.run(script, cancel)?;
        let account = (self.sandbox).account(&self.runner.engine.program, &transcript.run);
        let death = transcript.death.map(|seen| self.known.get_or_init(|| seen));
        Ok(finding(
            death.map(Death::to_string).ok_or("no crash"),
            &account,
        ))
    }

    fn evidence(&self, script: &[u8], cancel: &Cancel) -> io::Result<Option<Evidence>> {
        let Some(seen) = self.run(script, cancel)?.death else {
            return Ok(None);
        };
        let death = self.known.get_or_init(|| seen);
        evidence(death, &self.runner, script, &self.sandbox, cancel).map(Some)
    }
}

/// Runs `script` once more, with marks, to find the statement that ends in `death`.
pub(super) fn evidence(
    death: &Death,
    runner: &Runner,
    script: &[u8],
    sandbox: &Sandbox,
    cancel: &Cancel,
) -> io::Result<Evidence> {
    let (steps, transcript) = runner.run_script(script, Format::EACH_STEP, sandbox, cancel)?;
    let is_located = |again: &Death| again.is_fatal() && again.is_like(death);
    let step = (transcript.last_step).filter(|_| transcript.death.as_ref().is_some_and(is_located));
    let (failure, actual) = (Failure::of_death(death), Answer::Crash(death.to_string()));
    Ok(Evidence::new(failure, &runner.engine, actual, script, Dies).at(&steps, step))
}

/// Any death counts, since signals and line numbers differ between builds.
#[derive(Debug)]
struct Dies;

impl Question for Dies {
    fn ask(
        &self,
        evidence: &Evidence,
        engine: &Engine,
        sandbox: &Sandbox,
        cancel: &Cancel,
    ) -> io::Result<Replay> {
        let runner = Runner::new(engine.clone());
        let transcript = runner.run_as_is(evidence.script(), sandbox, cancel)?;
        let lacking = (transcript.all_faults()).find(|it| it.class() == ErrorClass::MissingFeature);
        let (presence, answer) = match (&transcript.death, lacking) {
            (Some(death), _) => (Presence::Present, Some(Answer::Crash(death.to_string()))),
            (None, Some(fault)) => (Presence::Unknown, Some(fault.answer())),
            (None, None) => (Presence::Absent, transcript.answer(0)),
        };
        Ok(Replay { presence, answer })
    }
}
