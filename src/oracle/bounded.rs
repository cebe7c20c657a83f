//! Killing the runs that take far more memory or disk than the original did.

use std::io;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread;
use std::time::Duration;

use super::usage::{self, Probe, Usage};
use super::{Cancel, Evidence, Finding, Oracle};

/// A candidate is smaller than the original, so one that takes this many times more is looping.
const FACTOR: u64 = 4;
/// On top of that, for a small original whose use is mostly noise.
const SLACK: Usage = Usage {
    memory: 128 << 20,
    disk: 64 << 20,
};
/// An engine fills a few tens of megabytes in this time.
const TICK: Duration = Duration::from_millis(20);
/// The disk is slower to fill, and slower to measure.
const TICKS_PER_DISK_SAMPLE: u32 = 2;

/// An oracle whose runs are killed, and refused, once they take several times the memory or disk of
/// the first script that passed. It bounds whatever runs in a [`Sandbox`](super::Sandbox).
pub struct Bounded<'a> {
    oracle: &'a dyn Oracle,
    watch: Arc<Watch>,
}

#[derive(Default)]
struct Watch {
    limit: OnceLock<Usage>,
    /// The judgements in progress, each with the switch that ends it.
    judgements: Mutex<Vec<(Arc<Meter>, Cancel)>>,
}

impl<'a> Bounded<'a> {
    /// Bounds the runs of `oracle`, from the first one after a script has passed.
    pub fn new(oracle: &'a dyn Oracle) -> Self {
        let watch = Arc::new(Watch::default());
        let weak = Arc::downgrade(&watch);
        thread::spawn(move || patrol(&weak));
        Self { oracle, watch }
    }

    fn measure(
        &self,
        script: &[u8],
        cancel: &Cancel,
        judge: impl FnOnce(&Cancel) -> io::Result<Finding>,
    ) -> io::Result<Finding> {
        let meter = Arc::new(Meter {
            limit: self.watch.limit.get().copied(),
            readings: Mutex::default(),
        });
        let switch = Cancel::with_meter(Arc::clone(&meter));
        let judgements = || self.watch.judgements.lock().unwrap();
        judgements().push((Arc::clone(&meter), switch.clone()));
        let relay = switch.clone();
        let finding = cancel.guard(move || relay.fire(), || judge(&switch));
        judgements().retain(|(other, _)| !Arc::ptr_eq(other, &meter));

        let mut finding = finding?;
        let peak = meter.readings.lock().unwrap().peak;
        if let Some(excess) = meter.excess(peak) {
            finding.interesting = false;
            finding.account += &format!("  cause:   it was killed for taking too much {excess}\n");
        } else if finding.interesting && !script.is_empty() {
            self.watch.limit.get_or_init(|| Usage {
                memory: peak.memory * FACTOR + SLACK.memory,
                disk: peak.disk * FACTOR + SLACK.disk,
            });
        }
        Ok(finding)
    }
}

impl Oracle for Bounded<'_> {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        let finding = self.measure(candidate, cancel, |cancel| {
            Ok(Finding {
                interesting: self.oracle.judge(candidate, cancel)?,
                ..Finding::default()
            })
        });
        Ok(finding?.interesting)
    }

    fn evidence(&self, script: &[u8], cancel: &Cancel) -> io::Result<Option<Evidence>> {
        self.oracle.evidence(script, cancel)
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        self.measure(script, cancel, |cancel| self.oracle.examine(script, cancel))
    }
}

fn patrol(watch: &Weak<Watch>) {
    while let Some(watch) = watch.upgrade() {
        let judgements = watch.judgements.lock().unwrap().clone();
        for (meter, switch) in judgements {
            if meter.excess(meter.sample()).is_some() {
                switch.fire();
            }
        }
        thread::sleep(TICK);
    }
}

/// What the runs of one judgement have taken. The sandbox finds it on their [`Cancel`].
pub(super) struct Meter {
    limit: Option<Usage>,
    readings: Mutex<Readings>,
}

#[derive(Default)]
struct Readings {
    /// The runs in progress, by their number, with the ticks that each has lasted.
    runs: Vec<(usize, Probe, u32)>,
    runs_begun: usize,
    peak: Usage,
}

impl Meter {
    /// Measures with `probe` during `run`.
    pub(super) fn follow<T>(&self, probe: Probe, run: impl FnOnce() -> T) -> T {
        let mut readings = self.readings.lock().unwrap();
        let number = readings.runs_begun;
        readings.runs_begun += 1;
        readings.runs.push((number, probe, 0));
        drop(readings);
        let outcome = run();
        let Readings { runs, peak, .. } = &mut *self.readings.lock().unwrap();
        for (_, mut probe, _) in runs.extract_if(.., |run| run.0 == number) {
            // A run too short to be sampled may still have large fixtures.
            if self.limit.is_none() {
                peak.disk = peak.disk.max(probe.disk(&[]));
            }
        }
        outcome
    }

    /// Returns the peak so far.
    fn sample(&self) -> Usage {
        let Readings { runs, peak, .. } = &mut *self.readings.lock().unwrap();
        for (_, probe, ticks) in runs {
            *ticks += 1;
            // Most runs are over before their second tick, and so cost nothing.
            if *ticks == 1 {
                continue;
            }
            let processes = probe.processes();
            peak.memory = peak.memory.max(usage::memory(&processes));
            if ticks.is_multiple_of(TICKS_PER_DISK_SAMPLE) {
                peak.disk = peak.disk.max(probe.disk(&processes));
            }
        }
        *peak
    }

    /// What `usage` has too much of.
    fn excess(&self, usage: Usage) -> Option<&'static str> {
        let limit = self.limit?;
        let memory = (usage.memory > limit.memory).then_some("memory");
        memory.or((usage.disk > limit.disk).then_some("disk"))
    }
}
