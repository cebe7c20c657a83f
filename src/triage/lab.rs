//! The oracle, the releases and the journal: what every step of a triage works with.

use std::hash::Hash;
use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::journal::{Journal, digest};
use super::releases::{self, Release};
use crate::dialect::Dialect;
use crate::oracle::{Bounded, Cancel, Engine, Oracle, Sandbox};

/// A run that takes this long hangs, unless the user allows more.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);

/// Makes the oracles of a triage.
///
/// There may be several *setups*, such as with and without the user's files. A finding is judged
/// in the first that shows its bug.
pub trait Harness: Sync {
    /// How many setups there are.
    fn setups(&self) -> usize;

    /// A new oracle for `script` and its variants. It has learnt no failure.
    fn oracle(&self, script: &[u8], setup: usize) -> io::Result<Box<dyn Oracle>>;

    /// A new scratch space like the oracle's.
    fn sandbox(&self, script: &[u8], setup: usize) -> io::Result<Sandbox>;

    /// The engines that the oracles run, the old before the new.
    fn engines(&self) -> Vec<Engine>;

    /// Bytes that change whenever a verdict or a reduction might, the engines' own aside.
    fn identity(&self) -> Vec<u8> {
        Vec::new()
    }

    /// Whose rules say where the statements of `script` end.
    fn dialect(&self, script: &[u8]) -> Dialect {
        Dialect::infer(script)
    }

    /// The command that judges query.sql, if the oracle is the user's own.
    fn test_command(&self) -> Option<String> {
        None
    }
}

/// When to give up on a run.
#[derive(Clone, Default)]
pub struct Limits {
    /// The longest that it may take.
    pub timeout: Option<Duration>,
    /// Once this fires, everything ends with [`io::ErrorKind::Interrupted`].
    pub interrupt: Cancel,
}

impl Limits {
    pub(super) fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }

    /// What `work` returns, or `None` if it had to be cancelled at the time-out.
    pub fn run<T>(
        &self,
        work: impl FnOnce(&Cancel) -> io::Result<T> + Send,
    ) -> io::Result<Option<T>>
    where
        T: Send,
    {
        let cancel = Cancel::default();
        let relay = cancel.clone();
        let (working, watch) = mpsc::channel::<()>();
        // On a thread of its own, since no oracle may run on a subreaper's main thread.
        let outcome = thread::scope(|scope| {
            let worker = scope.spawn(|| {
                let _working = working;
                self.interrupt.guard(move || relay.fire(), || work(&cancel))
            });
            if watch.recv_timeout(self.timeout()) == Err(RecvTimeoutError::Timeout) {
                cancel.fire();
            }
            worker.join().expect("an oracle panicked")
        });
        if self.interrupt.has_fired() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        Ok((!cancel.has_fired()).then_some(outcome?))
    }
}

/// Where scripts are examined. Any number of threads may use one at once.
pub struct Lab<'a> {
    pub(super) harness: &'a dyn Harness,
    /// Oldest first, with the oracle's own engines among them.
    pub(super) releases: Vec<Release>,
    pub(super) limits: Limits,
    journal: Journal,
    /// The digests of the oracle, and of the releases.
    identity: (u128, u128),
}

/// Whether a script shows the failure that an oracle has learnt.
pub(super) type Judge<'a> = dyn Fn(&[u8]) -> io::Result<bool> + 'a;

impl<'a> Lab<'a> {
    /// Asks the harness's engines and `releases` for their versions.
    pub fn new(
        harness: &'a dyn Harness,
        releases: &[Engine],
        limits: Limits,
        journal: Journal,
    ) -> io::Result<Self> {
        let engines = harness.engines();
        let releases = releases::identify(&engines, releases, &harness.sandbox(b"", 0)?, &limits)?;
        let own = |engine| releases.iter().find(|release| release.is(engine));
        let own: Vec<_> = engines.iter().map(own).collect();
        let oracle = digest((harness.identity(), own, limits.timeout));
        Ok(Self {
            identity: (oracle, digest(&releases)),
            harness,
            releases,
            limits,
            journal,
        })
    }

    /// Does `work` once for each `question`, oracle and list of releases.
    pub(super) fn remember<T: Serialize + DeserializeOwned>(
        &self,
        question: impl Hash,
        work: impl FnOnce() -> io::Result<T>,
    ) -> io::Result<T> {
        self.journal.remember((self.identity, question), work)
    }

    /// The same for work that asks only the oracle, and so holds when a release is added.
    pub(super) fn remember_for_any_releases<T: Serialize + DeserializeOwned>(
        &self,
        question: impl Hash,
        work: impl FnOnce() -> io::Result<T>,
    ) -> io::Result<T> {
        self.journal.remember((self.identity.0, question), work)
    }

    /// Gives `work` a judge for variants of `script`. `None` if `script` itself does not pass.
    pub(super) fn with_judge<T>(
        &self,
        script: &[u8],
        setup: usize,
        work: impl FnOnce(&Judge) -> io::Result<T>,
    ) -> io::Result<Option<T>> {
        let oracle = self.harness.oracle(script, setup)?;
        let oracle = Bounded::new(&*oracle);
        let began = Instant::now();
        let finding = self.limits.run(|cancel| oracle.examine(script, cancel))?;
        if !finding.is_some_and(|finding| finding.interesting) {
            return Ok(None);
        }
        let limits = self.limits_after(began.elapsed());
        let judge =
            |variant: &[u8]| Ok(limits.run(|cancel| oracle.judge(variant, cancel))? == Some(true));
        work(&judge).map(Some)
    }

    /// The limits for scripts like one that took `time`.
    pub(super) fn limits_after(&self, time: Duration) -> Limits {
        let scaled = (time * 20).max(Duration::from_secs(5));
        Limits {
            timeout: self.limits.timeout.or(Some(scaled.min(DEFAULT_TIMEOUT))),
            interrupt: self.limits.interrupt.clone(),
        }
    }
}
