//! Worker threads that run the oracle, and the clock that they run against.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use super::cache::{Digest, Verdict};
use super::timeouts::Timeouts;
use super::{Error, Settings, Stats};
use crate::oracle::{Cancel, Finding, Oracle};
use crate::search::Stop;

/// Why a script is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The named pass proposed it.
    Candidate(&'static str),
    /// To confirm a verdict.
    Check,
    /// To get an account of it.
    Examine,
}

#[derive(Clone)]
pub struct Job {
    pub script: Arc<Vec<u8>>,
    pub digest: Digest,
    pub purpose: Purpose,
    /// The factor on a scaled time-out.
    pub stretch: u32,
}

/// The outcome of a job that was not cancelled.
pub struct Judged {
    pub digest: Digest,
    pub verdict: Verdict,
    pub finding: Finding,
}

/// A job that is still wanted.
struct Assignment {
    id: u64,
    digest: Digest,
    stretch: u32,
    started: Instant,
    cancel: Cancel,
    timed_out: bool,
}

struct Order {
    id: u64,
    job: Job,
    cancel: Cancel,
}

struct Done {
    id: u64,
    purpose: Purpose,
    /// `None` if it was cancelled before it began.
    run: Option<(thread::Result<io::Result<Finding>>, Duration)>,
}

struct Worker {
    orders: Sender<Order>,
    assignment: Option<Assignment>,
}

pub struct Pool<'a> {
    hire: &'a dyn Fn() -> io::Result<Sender<Order>>,
    workers: Vec<Worker>,
    /// `None` only wakes the waiting thread.
    done: Receiver<Option<Done>>,
    next_id: u64,
    /// Orders not yet reported on, cancelled ones included.
    outstanding: usize,
    pub stop: Stop,
    pub timeouts: Timeouts,
    pub stats: Stats,
}

/// Calls `work` with a pool, and returns once every run has ended.
pub fn with_pool<T>(oracle: &dyn Oracle, settings: &Settings, work: impl FnOnce(Pool) -> T) -> T {
    let (report, done) = mpsc::channel();
    let waker = report.clone();
    thread::scope(|scope| {
        let pool = Pool {
            hire: &|| hire(scope, oracle, report.clone()),
            workers: Vec::new(),
            done,
            next_id: 0,
            outstanding: 0,
            stop: Stop {
                interrupt: settings.interrupt.clone(),
                deadline: (settings.time_limit).and_then(|limit| Instant::now().checked_add(limit)),
            },
            timeouts: Timeouts::new(settings.timeout),
            stats: Stats::default(),
        };
        (settings.interrupt).guard(move || _ = waker.send(None), || work(pool))
    })
}

fn hire<'scope>(
    scope: &'scope Scope<'scope, '_>,
    oracle: &'scope dyn Oracle,
    report: Sender<Option<Done>>,
) -> io::Result<Sender<Order>> {
    let (orders, inbox) = mpsc::channel();
    thread::Builder::new().spawn_scoped(scope, move || {
        for Order { id, job, cancel } in inbox {
            let run = (!cancel.has_fired()).then(|| {
                let started = Instant::now();
                let finding = panic::catch_unwind(AssertUnwindSafe(|| ask(oracle, &job, &cancel)));
                (finding, started.elapsed())
            });
            let purpose = job.purpose;
            // A large script must be gone before the next one is built.
            drop(job);
            _ = report.send(Some(Done { id, purpose, run }));
        }
    })?;
    Ok(orders)
}

fn ask(oracle: &dyn Oracle, job: &Job, cancel: &Cancel) -> io::Result<Finding> {
    if job.purpose == Purpose::Examine {
        return oracle.examine(&job.script, cancel);
    }
    Ok(Finding {
        interesting: oracle.judge(&job.script, cancel)?,
        ..Finding::default()
    })
}

impl Pool<'_> {
    pub fn start(&mut self, job: Job) -> io::Result<()> {
        let free = (self.workers.iter()).position(|worker| worker.assignment.is_none());
        let index = free.unwrap_or(self.workers.len());
        if free.is_none() {
            self.workers.push(Worker {
                orders: (self.hire)()?,
                assignment: None,
            });
        }
        let (id, cancel) = (self.next_id, Cancel::default());
        self.next_id += 1;
        self.outstanding += 1;
        let worker = &mut self.workers[index];
        worker.assignment = Some(Assignment {
            id,
            digest: job.digest,
            stretch: job.stretch,
            started: Instant::now(),
            cancel: cancel.clone(),
            timed_out: false,
        });
        _ = worker.orders.send(Order { id, job, cancel });
        Ok(())
    }

    /// The scripts being judged.
    pub fn running(&self) -> impl Iterator<Item = Digest> {
        (self.workers.iter()).filter_map(|worker| Some(worker.assignment.as_ref()?.digest))
    }

    /// Kills the runs that are not `wanted`. Their workers take new jobs at once.
    pub fn retain(&mut self, wanted: impl Fn(Digest) -> bool) {
        for worker in &mut self.workers {
            if let Some(unwanted) = worker.assignment.take_if(|run| !wanted(run.digest)) {
                unwanted.cancel.fire();
            }
        }
    }

    /// Ignores the interrupt and the time limit from now on, and stops at `deadline` instead.
    pub fn wind_up(&mut self, deadline: Option<Instant>) {
        if deadline.is_some() {
            self.stop.interrupt = Cancel::default();
        }
        self.stop.deadline = deadline;
    }

    /// Fails once the interrupt has fired or the time is up.
    pub fn check_stop(&self) -> Result<(), Error> {
        (self.stop.ending()).map_or(Ok(()), |ending| Err(Error::Stopped(ending)))
    }

    /// The next verdict, or `None` once nothing at all is running.
    pub fn wait(&mut self) -> Result<Option<Judged>, Error> {
        loop {
            self.check_stop()?;
            if self.outstanding == 0 {
                return Ok(None);
            }
            let expiries = self.workers.iter().filter_map(|worker| {
                (worker.assignment.as_ref()).and_then(|run| run.expiry(&self.timeouts))
            });
            let alarm = expiries.chain(self.stop.deadline).min();
            let pause = alarm.map_or(Duration::MAX, |alarm| alarm - Instant::now());
            match self.done.recv_timeout(pause) {
                Ok(Some(done)) => {
                    if let Some(judged) = self.book(done)? {
                        return Ok(Some(judged));
                    }
                }
                Ok(None) => {}
                Err(_) => self.kill_overdue(),
            }
        }
    }

    fn kill_overdue(&mut self) {
        let now = Instant::now();
        for run in (self.workers.iter_mut()).filter_map(|worker| worker.assignment.as_mut()) {
            if run
                .expiry(&self.timeouts)
                .is_some_and(|expiry| expiry <= now)
            {
                run.timed_out = true;
                run.cancel.fire();
            }
        }
    }

    fn book(&mut self, done: Done) -> io::Result<Option<Judged>> {
        self.outstanding -= 1;
        let assignment = (self.workers.iter_mut())
            .find_map(|worker| worker.assignment.take_if(|run| run.id == done.id));
        let mut finding = Finding::default();
        if let Some((found, took)) = done.run {
            finding = found.unwrap_or_else(|payload| panic::resume_unwind(payload))?;
            self.stats.runs += 1;
            self.stats.cancelled_runs += usize::from(assignment.is_none());
            if let Purpose::Candidate(name) = done.purpose {
                let pass = self.stats.pass(name);
                pass.runs += 1;
                pass.seconds += took.as_secs_f64();
            } else {
                self.stats.check_runs += 1;
            }
            // An empty file that passes says nothing about how long a script takes.
            let is_typical = |run: &Assignment| !run.timed_out && run.digest != Digest::of(&[]);
            if finding.interesting && assignment.as_ref().is_some_and(is_typical) {
                self.timeouts.record(took);
            }
        }
        Ok(assignment.map(|run| {
            let verdict = match (run.timed_out, finding.interesting) {
                (true, _) => Verdict::TimedOut,
                (false, true) => Verdict::Accepted,
                (false, false) => Verdict::Refused,
            };
            self.stats.timeouts += usize::from(run.timed_out);
            Judged {
                digest: run.digest,
                verdict,
                finding,
            }
        }))
    }

    /// Runs `jobs` side by side with nothing else, and returns their verdicts as they came.
    pub fn run_together(&mut self, jobs: &[&Job]) -> Result<Vec<Judged>, Error> {
        self.retain(|_| false);
        while self.wait()?.is_some() {}
        for &job in jobs {
            self.start(job.clone())?;
        }
        std::iter::from_fn(|| self.wait().transpose()).collect()
    }

    pub fn run_alone(&mut self, job: &Job) -> Result<Judged, Error> {
        Ok(self.run_together(&[job])?.remove(0))
    }
}

impl Drop for Pool<'_> {
    fn drop(&mut self) {
        self.retain(|_| false);
    }
}

impl Assignment {
    fn expiry(&self, timeouts: &Timeouts) -> Option<Instant> {
        let limit = timeouts.limit(self.stretch).filter(|_| !self.timed_out)?;
        self.started.checked_add(limit)
    }
}
