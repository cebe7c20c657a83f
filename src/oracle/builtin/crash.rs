//! The engine dies in the same way.

use std::os::unix::process::ExitStatusExt;
use std::sync::OnceLock;
use std::{fmt, io};

use nix::sys::signal::Signal;

use super::{Engine, diagnostics, learn};
use crate::oracle::process::Exit;
use crate::oracle::{Cancel, Finding, Oracle, Sandbox};

/// Accepts a script that ends the engine by the original's signal, with the original's assertion
/// or sanitizer headline.
pub struct Crash {
    engine: Engine,
    sandbox: Sandbox,
    known: OnceLock<Death>,
}

impl Crash {
    /// An oracle for crashes of `engine`.
    pub fn new(engine: Engine, sandbox: Sandbox) -> Self {
        Self {
            engine,
            sandbox,
            known: OnceLock::new(),
        }
    }

    fn sought(&self, exit: &Exit, cancel: &Cancel) -> Option<Death> {
        Death::of(exit, cancel).filter(|death| self.known.get().is_none_or(|known| known == death))
    }
}

impl Oracle for Crash {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        let run = self.engine.run(&self.sandbox, candidate, cancel)?;
        Ok(self.sought(&run.exit, cancel).is_some())
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        let run = self.engine.run(&self.sandbox, script, cancel)?;
        let account = self.sandbox.account(&self.engine.0, &run);
        let death = self.sought(&run.exit, cancel);
        Ok(learn(&self.known, death, "no crash", &account))
    }
}

/// What tells one crash from another.
#[derive(Clone, PartialEq, Eq)]
pub struct Death {
    signal: Option<Signal>,
    headline: Option<String>,
}

impl Death {
    pub fn of(exit: &Exit, cancel: &Cancel) -> Option<Self> {
        use Signal::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};

        // A wrapper script reports its child's signal as 128 plus the number.
        let relayed = || {
            let signal = Signal::try_from(exit.status.code()? - 128).ok()?;
            matches!(signal, SIGABRT | SIGBUS | SIGFPE | SIGILL | SIGSEGV).then_some(signal)
        };
        let signal = (exit.status.signal())
            .and_then(|number| Signal::try_from(number).ok())
            .or_else(relayed);
        let headline = diagnostics::crash_headline(exit.stderr.bytes());
        // Our own SIGKILL is no crash.
        let died = (signal.is_some() || headline.is_some()) && !cancel.has_fired();
        died.then_some(Self { signal, headline })
    }
}

impl fmt::Display for Death {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts = [self.signal.map(Signal::as_str), self.headline.as_deref()];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
