//! One reduction: search, confirm, and go back when the oracle was wrong.

use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::cache::{Cache, Digest, Verdict};
use super::pool::{Job, Pool, Purpose};
use super::speculation::Fork;
use super::vote::Flakiness;
use super::{Ending, Error, Event, Observer, Reduction, Settings, checks};
use crate::search::{Strategy, Text};

/// Every job holds a candidate, so a large script gets fewer jobs until it has shrunk.
const SPECULATION_BYTES: usize = 32 << 20;
/// What is left of a second after an interrupt, for confirming the latest work.
const INTERRUPT_GRACE: Duration = Duration::from_millis(500);
/// The factor on the time-out when a candidate that ran into it gets its second chance.
const SECOND_CHANCE_STRETCH: u32 = 3;
/// The level of doubt at which more runs are no longer worth their time.
const HOPELESS: u32 = 6;

struct Session<'a, 'p, S> {
    start: &'a dyn Fn(Arc<Vec<u8>>) -> S,
    observer: &'a mut dyn Observer,
    pool: Pool<'p>,
    jobs: usize,
    flakiness: Flakiness,
    cache: Cache,
    /// The verdicts that the search has taken, to count those it takes again.
    taken: FxHashSet<Digest>,
    root: Fork<S>,
    original: Text,
    confirmed: Text,
    began: Instant,
    last_confirmation: Instant,
    /// The strategy at the first time-out since the best script last changed.
    timed_out: Option<S>,
    /// Whether those time-outs are getting their second chance.
    retrying: bool,
    /// The runs of the best script beside itself, if they began before the search had ended.
    twins: Option<[Digest; 2]>,
}

pub fn reduce<S: Strategy>(
    input: &Arc<Vec<u8>>,
    start: &dyn Fn(Arc<Vec<u8>>) -> S,
    mut pool: Pool,
    settings: &Settings,
    observer: &mut dyn Observer,
) -> Result<Reduction, Error> {
    let began = Instant::now();
    let jobs = settings.jobs.get();
    let opening = checks::open(&mut pool, input, jobs > 1)?;
    let stop = pool.stop.clone();
    let start = &|script| {
        let mut strategy = start(script);
        strategy.watch(stop.clone());
        strategy
    };
    let root = Fork::new(start(Arc::clone(input)));
    let original = root.strategy.best().clone();
    observer.notify(Event::Started {
        original: &original,
        failure: &opening.failure,
    })?;
    let mut session = Session {
        start,
        observer,
        pool,
        jobs,
        flakiness: Flakiness::default(),
        cache: Cache::default(),
        taken: FxHashSet::default(),
        root,
        confirmed: original.clone(),
        original,
        began,
        last_confirmation: began,
        timed_out: None,
        retrying: false,
        twins: None,
    };
    let ending = match session.run(opening.steady) {
        Err(Error::Stopped(ending)) => session.stop_early(ending)?,
        ending => ending?,
    };
    let mut stats = mem::take(&mut session.pool.stats);
    stats.tokens_before = session.original.tokens;
    stats.jobs = session.jobs;
    Ok(Reduction {
        result: session.confirmed,
        ending,
        stats,
    })
}

impl<S: Strategy> Session<'_, '_, S> {
    fn run(&mut self, mut steady: bool) -> Result<Ending, Error> {
        loop {
            if !steady && !self.go_back()? {
                return Ok(Ending::Unreliable);
            }
            self.search()?;
            if self.root.question().is_some() {
                steady = self.confirm()?;
            } else if let Some(strategy) = self.timed_out.take().filter(|_| !self.retrying) {
                self.cache
                    .retain(|_, verdict| *verdict != Verdict::TimedOut);
                self.root = Fork::new(strategy);
                self.retrying = true;
                steady = true;
            } else if self.passes_last_check()? && self.confirm()? {
                return Ok(Ending::Finished);
            } else {
                steady = false;
            }
        }
    }

    /// Feeds the strategy until it is done, or it is time to save its progress.
    fn search(&mut self) -> Result<(), Error> {
        loop {
            self.root.settle(&self.cache);
            self.report_steps()?;
            let is_twin = |digest| self.twins.is_some_and(|twins| twins.contains(&digest));
            (self.pool).retain(|digest| self.root.awaits(digest) || is_twin(digest));
            // A strategy that broke off looks like one that has finished.
            self.pool.check_stop()?;
            let Some((digest, candidate)) = self.root.question() else {
                return Ok(());
            };
            // Runs under way are let finish: most are nearly done.
            let drains = self.is_time_to_confirm();
            if drains && self.pool.running().next().is_none() {
                return Ok(());
            }
            self.observer.notify(Event::Trying {
                pass: candidate.pass,
                tokens: self.root.strategy.best().tokens,
                runs: self.pool.stats.runs,
            })?;
            if self.flakiness.level > 0 {
                let job = self.job(digest, candidate.pass, &candidate.text);
                let verdict =
                    checks::poll(&mut self.pool, &job, self.flakiness.vote_on_candidate())?;
                self.cache.insert(digest, verdict);
            } else {
                if !drains {
                    self.fill_workers()?;
                }
                let judged = self.pool.wait()?;
                (self.cache).extend(judged.map(|judged| (judged.digest, judged.verdict)));
            }
        }
    }

    fn fill_workers(&mut self) -> Result<(), Error> {
        let affordable = SPECULATION_BYTES / self.root.strategy.best().bytes.len().max(1);
        let mut running: Vec<Digest> = self.pool.running().collect();
        let jobs = affordable.clamp(1, self.jobs);
        while running.len() < jobs
            && let Some((digest, candidate)) = self.root.next_to_run(&running, &self.cache)
        {
            self.pool
                .start(self.job(digest, candidate.pass, &candidate.text))?;
            running.push(digest);
        }
        // Jobs are left over only when the end is in sight, so the last check may as well begin.
        if running.len() + 2 <= jobs && self.twins.is_none() {
            let job = checks::job(&self.root.strategy.best().bytes, Purpose::Check);
            for digest in *self.twins.insert(job.digest.twins()) {
                self.pool.start(Job {
                    digest,
                    ..job.clone()
                })?;
            }
        }
        Ok(())
    }

    fn job(&self, digest: Digest, pass: &'static str, text: &Text) -> Job {
        Job {
            script: Arc::clone(&text.bytes),
            digest,
            purpose: Purpose::Candidate(pass),
            stretch: if self.retrying {
                SECOND_CHANCE_STRETCH
            } else {
                1
            },
        }
    }

    fn report_steps(&mut self) -> Result<(), Error> {
        for step in self.root.trail.drain(..) {
            self.pool.stats.cache_hits += usize::from(!self.taken.insert(step.digest));
            self.timed_out = self.timed_out.take().or(step.timed_out);
            if step.improvement.is_some() {
                (self.timed_out, self.retrying, self.twins) = (None, false, None);
            }
            if step.accepted {
                let pass = self.pool.stats.pass(step.pass);
                pass.accepted += 1;
                pass.tokens_saved += step.improvement.unwrap_or(0);
                self.observer.notify(Event::Accepted {
                    pass: step.pass,
                    tokens: step.size.0,
                    bytes: step.size.1,
                })?;
            }
        }
        Ok(())
    }

    /// A confirmation idles the other jobs, so they are spaced out: a kill loses at most a second,
    /// twenty runs or a fifth of the work.
    fn is_time_to_confirm(&self) -> bool {
        let runs = self.pool.timeouts.usual().unwrap_or_default() * 20;
        let share = (self.last_confirmation - self.began) / 4;
        self.last_confirmation.elapsed() > Duration::from_secs(1).max(runs).max(share)
            && *self.root.strategy.best() != self.confirmed
    }

    fn passes_last_check(&mut self) -> Result<bool, Error> {
        if self.flakiness.level > 0 {
            return Ok(true);
        }
        while let Some(judged) = self.pool.wait()? {
            self.cache.insert(judged.digest, judged.verdict);
        }
        let twins = self.twins.take().into_iter().flatten();
        let early: Vec<_> = twins.filter_map(|twin| self.cache.remove(&twin)).collect();
        let best = self.root.strategy.best();
        Ok(early.iter().all(|&verdict| verdict == Verdict::Accepted)
            && checks::close(
                &mut self.pool,
                best,
                self.jobs > 1,
                usize::from(early.len() == 2),
            )?)
    }

    /// Keeps the best script if it passes again on its own.
    fn confirm(&mut self) -> Result<bool, Error> {
        let best = self.root.strategy.best().clone();
        if best == self.confirmed {
            return Ok(true);
        }
        let holds = self.holds(&best)?;
        if holds {
            self.keep(best)?;
        }
        Ok(holds)
    }

    fn holds(&mut self, text: &Text) -> Result<bool, Error> {
        let job = checks::job(&text.bytes, Purpose::Check);
        Ok(
            checks::poll(&mut self.pool, &job, self.flakiness.vote_on_result())?
                == Verdict::Accepted,
        )
    }

    fn keep(&mut self, text: Text) -> Result<(), Error> {
        self.observer.notify(Event::Confirmed(&text))?;
        self.confirmed = text;
        self.last_confirmation = Instant::now();
        Ok(())
    }

    /// Forgets all that the oracle said, and starts again, warily, from a script that still passes.
    /// Returns whether there is any point in going on.
    fn go_back(&mut self) -> Result<bool, Error> {
        let in_parallel = mem::replace(&mut self.jobs, 1) > 1;
        self.observer.notify(Event::Contradicted { in_parallel })?;
        self.pool.stats.rollbacks += 1;
        // Running alone may be the whole cure, so the first step from parallel is a small one.
        self.flakiness.level += if self.flakiness.level == 0 && !in_parallel {
            2
        } else {
            1
        };
        self.cache.clear();
        self.taken.clear();
        (self.timed_out, self.retrying) = (None, false);
        self.restart();

        checks::calibrate(&mut self.pool, &self.original.bytes, &mut self.flakiness)?;
        // The last confirmation may itself have been luck.
        if self.confirmed != self.original && !self.holds(&self.confirmed.clone())? {
            self.keep(self.original.clone())?;
            self.restart();
        }
        Ok(self.flakiness.level < HOPELESS && self.flakiness.misses < self.flakiness.trials)
    }

    fn restart(&mut self) {
        self.root = Fork::new((self.start)(Arc::clone(&self.confirmed.bytes)));
    }

    /// Tries to save the work since the last confirmation.
    fn stop_early(&mut self, ending: Ending) -> Result<Ending, Error> {
        let interrupted = ending == Ending::Interrupted;
        self.pool.retain(|_| false);
        (self.pool).wind_up(interrupted.then(|| Instant::now() + INTERRUPT_GRACE));
        match self.confirm() {
            Err(Error::Stopped(_)) => Ok(Ending::Interrupted),
            confirmed => confirmed.map(|_| ending),
        }
    }
}
