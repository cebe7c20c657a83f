//! Reducing one script, among the first fixtures with which the oracle makes sense.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use sql_reducer::database::WalFiles;
use sql_reducer::dialect::Dialect;
use sql_reducer::oracle::{Cancel, Oracle};
use sql_reducer::search::{self, Cascade, Error, Event, Observer, Reduction, Settings};

use super::fixtures::Fixtures;
use super::guard::{Reach, Tripwire};
use super::input;
use super::oracles::OracleArgs;

/// How to reduce. Any number of threads may use one at once.
pub struct Reducer<'a> {
    pub oracle: &'a OracleArgs,
    pub skip: &'a [String],
    /// By default, each script's is inferred.
    pub dialect: Option<Dialect>,
    pub settings: Settings,
}

/// A script that is safe to run. Keep it for as long as the script, or any part of it, is run.
pub struct Admitted {
    pub dialect: Dialect,
    pub reach: Reach,
    _wal_files: Vec<WalFiles>,
}

pub struct Reduced {
    pub reduction: Reduction,
    /// It has learnt the input's failure, so it can judge further scripts.
    pub oracle: Box<dyn Oracle>,
}

impl Reducer<'_> {
    /// Refuses a script whose candidates could change the user's files.
    pub fn admit(&self, input: &[u8]) -> io::Result<Admitted> {
        let dialect = self.dialect.unwrap_or_else(|| Dialect::infer(input));
        let reach = Reach::of(input, dialect, self.oracle);
        reach.check()?;
        Ok(Admitted {
            dialect,
            _wal_files: reach.wal_files(),
            reach,
        })
    }

    /// The time limit counts from `began`.
    pub fn reduce(
        &self,
        input: &Arc<Vec<u8>>,
        admitted: &Admitted,
        began: Instant,
        observer: &mut dyn Observer,
    ) -> Result<Reduced, Error> {
        let mut complaint = Error::NotInteresting(String::new());
        for fixtures in Fixtures::choices_for(self.oracle, &admitted.reach) {
            let oracle = fixtures.oracle(self.oracle)?;
            complaint = match self.search(input, admitted, &*oracle, began, observer) {
                // Having accepted the original somewhere says more than refusing it elsewhere.
                Err(Error::NotInteresting(_)) if matches!(complaint, Error::AcceptsEmpty(_)) => {
                    continue;
                }
                Err(error @ (Error::NotInteresting(_) | Error::AcceptsEmpty(_))) => error,
                outcome => {
                    return outcome.map(|reduction| Reduced { reduction, oracle });
                }
            };
        }
        Err(self.with_advice(complaint, input, &admitted.reach))
    }

    pub fn search(
        &self,
        input: &Arc<Vec<u8>>,
        admitted: &Admitted,
        oracle: &dyn Oracle,
        began: Instant,
        observer: &mut dyn Observer,
    ) -> Result<Reduction, Error> {
        let settings = Settings {
            time_limit: self.time_left(began),
            ..self.settings.clone()
        };
        let start = |script| Cascade::in_dialect(script, admitted.dialect, self.skip);
        let mut observer = Wary {
            tripwire: admitted.reach.tripwire(),
            observer,
        };
        search::drive(input, start, oracle, &settings, &mut observer)
    }

    pub fn time_left(&self, began: Instant) -> Option<Duration> {
        (self.settings.time_limit).map(|limit| limit.saturating_sub(began.elapsed()))
    }

    /// Puts a question to an oracle outside a search. It is cancelled after `limit`, at the
    /// user's time-out, or by an interrupt.
    pub fn ask<T: Send>(
        &self,
        limit: Option<Duration>,
        question: impl FnOnce(&Cancel) -> T + Send,
    ) -> T {
        let limit = limit.into_iter().chain(self.settings.timeout).min();
        let cancel = Cancel::default();
        let (done, wait) = mpsc::channel();
        let interrupted = done.clone();
        // A child of the main thread would be taken for an orphan.
        thread::scope(|scope| {
            let asker = scope.spawn(|| {
                let answer = question(&cancel);
                _ = done.send(());
                answer
            });
            (self.settings.interrupt).guard(
                move || _ = interrupted.send(()),
                || _ = wait.recv_timeout(limit.unwrap_or(Duration::MAX)),
            );
            cancel.fire();
            asker.join().expect("an oracle does not panic")
        })
    }

    pub fn with_advice(&self, mut complaint: Error, input: &[u8], reach: &Reach) -> Error {
        match &mut complaint {
            Error::NotInteresting(account) => {
                account.extend(input::flaw(input).map(|flaw| format!("  cause:   {flaw}\n")));
                account.extend(reach.caveat());
            }
            Error::AcceptsEmpty(account) if self.oracle.test.is_some() => {
                *account +=
                    "  advice:  read $TEST_CASE_LOCATION, and exit 0 only on seeing the bug\n";
            }
            _ => {}
        }
        complaint
    }
}

/// Stops before the first candidate if the original's runs got past their private copies.
struct Wary<'a> {
    tripwire: Tripwire,
    observer: &'a mut dyn Observer,
}

impl Observer for Wary<'_> {
    fn notify(&mut self, event: Event) -> io::Result<()> {
        if matches!(event, Event::Started { .. })
            && let Some(file) = self.tripwire.tripped()
        {
            return Err(io::Error::other(format!(
                "candidates would write to {}: the oracle opened it, and not its private copy\n  \
                 advice:  have the oracle run the script in the folder that it is started in",
                file.display()
            )));
        }
        self.observer.notify(event)
    }
}
