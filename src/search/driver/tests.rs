//! The driver against oracles that live in memory.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use std::{io, thread};

use super::{Ending, Error, Event, Observer, Reduction, Settings, drive};
use crate::oracle::{Cancel, Oracle};
use crate::search::{Candidate, Strategy, Text};

/// Deletes ever shorter runs of bytes, until no single byte can go.
#[derive(Clone)]
struct Chunks {
    best: Text,
    candidate: Option<Candidate>,
    at: usize,
    width: usize,
    shrank: bool,
}

fn text(bytes: Arc<Vec<u8>>) -> Text {
    let tokens = bytes.len();
    Text { bytes, tokens }
}

impl Chunks {
    fn new(input: Arc<Vec<u8>>) -> Self {
        let mut chunks = Self {
            width: input.len().div_ceil(2),
            best: text(input),
            candidate: None,
            at: 0,
            shrank: false,
        };
        chunks.propose();
        chunks
    }

    fn propose(&mut self) {
        let length = self.best.tokens;
        if self.at >= length && (self.width > 1 || self.shrank) {
            (self.at, self.width, self.shrank) = (0, self.width.div_ceil(2), false);
        }
        self.candidate = (self.at < length).then(|| {
            let mut bytes = self.best.bytes.to_vec();
            bytes.drain(self.at..length.min(self.at + self.width));
            Candidate {
                text: text(bytes.into()),
                pass: "chunks",
                chance: (self.at * 7 % 11) as f32 / 10.0,
            }
        });
    }
}

impl Strategy for Chunks {
    fn candidate(&self) -> Option<&Candidate> {
        self.candidate.as_ref()
    }

    fn advance(&mut self, accepted: bool) {
        match self.candidate.take().filter(|_| accepted) {
            Some(candidate) => (self.best, self.shrank) = (candidate.text, true),
            None => self.at += self.width,
        }
        self.propose();
    }

    fn best(&self) -> &Text {
        &self.best
    }
}

/// The sizes that were accepted, and the scripts that were confirmed.
#[derive(Default)]
struct Log(Vec<usize>, Vec<Text>);

impl Observer for Log {
    fn notify(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Accepted { tokens, .. } => self.0.push(tokens),
            Event::Confirmed(text) => self.1.push(text.clone()),
            _ => {}
        }
        Ok(())
    }
}

const INPUT: &[u8] = b"a long line with one B, then a U, and far to the right of both a G, at last";

fn has_bug(script: &[u8]) -> bool {
    b"BUG".iter().all(|byte| script.contains(byte))
}

fn jobs(count: usize) -> Settings {
    Settings {
        jobs: NonZeroUsize::new(count).unwrap(),
        ..Settings::default()
    }
}

fn reduce(oracle: &dyn Oracle, settings: &Settings) -> Result<(Reduction, Log), Error> {
    let mut log = Log::default();
    let input = Arc::new(INPUT.to_vec());
    Ok((drive(&input, Chunks::new, oracle, settings, &mut log)?, log))
}

#[test]
fn any_number_of_jobs_takes_the_steps_of_a_plain_loop() {
    for seed in 0..12 {
        let whimsical = |script: &[u8]| {
            let hash = xxhash_rust::xxh3::xxh3_64_with_seed(script, seed);
            thread::sleep(Duration::from_micros(hash % 100));
            script == INPUT || has_bug(script) && hash >> 62 > 0
        };
        let mut plain = Chunks::new(Arc::new(INPUT.to_vec()));
        let mut steps = Vec::new();
        while let Some(candidate) = plain.candidate() {
            let accepted = whimsical(&candidate.text.bytes);
            steps.extend(accepted.then_some(candidate.text.tokens));
            plain.advance(accepted);
        }
        for count in [1, 2, 3, 16] {
            let (reduction, log) = reduce(&whimsical, &jobs(count)).unwrap();
            assert_eq!((&reduction.result, &log.0), (plain.best(), &steps));
            let saved = reduction.stats.passes[0].tokens_saved;
            assert_eq!(saved, INPUT.len() - plain.best().tokens);
        }
    }
}

#[test]
fn every_run_is_counted_and_no_candidate_is_run_twice() {
    let seen = Mutex::new(Vec::new());
    let oracle = |script: &[u8]| {
        seen.lock().unwrap().push(script.to_vec());
        has_bug(script)
    };
    let stats = reduce(&oracle, &jobs(1)).unwrap().0.stats;
    let mut seen = seen.into_inner().unwrap();
    assert_eq!(stats.runs, seen.len());
    seen.sort();
    seen.dedup();
    assert_eq!(stats.runs - seen.len(), stats.check_runs - 2);
}

/// An oracle that errs at random: it misses the bug, or sees one that is not there.
fn flaky(seed: u64, misses: f64, false_alarms: f64) -> impl Oracle {
    let random = Mutex::new(fastrand::Rng::with_seed(seed));
    move |script: &[u8]| {
        let draw = random.lock().unwrap().f64();
        if has_bug(script) {
            draw >= misses
        } else {
            draw < false_alarms
        }
    }
}

const TRIES: usize = 20;

/// Of [`TRIES`] reductions, how many end with the bug, and how many with nothing else.
fn outcomes(misses: f64, false_alarms: f64) -> (usize, usize) {
    let results: Vec<_> = (0..TRIES as u64)
        .filter_map(|seed| reduce(&flaky(seed, misses, false_alarms), &jobs(1)).ok())
        .map(|(reduction, _)| reduction.result.bytes)
        .collect();
    let valid = results.iter().filter(|result| has_bug(result)).count();
    (
        valid,
        results
            .iter()
            .filter(|result| result[..] == *b"BUG")
            .count(),
    )
}

#[test]
fn lucky_acceptances_do_not_reach_the_result() {
    for false_alarms in [0.05, 0.1, 0.2] {
        assert_eq!(outcomes(0.0, false_alarms), (TRIES, TRIES));
    }
}

#[test]
fn a_bug_that_shows_only_at_times_is_kept_and_mostly_minimal() {
    for (misses, false_alarms) in [(0.1, 0.0), (0.3, 0.0), (0.1, 0.1)] {
        let (valid, minimal) = outcomes(misses, false_alarms);
        assert_eq!(valid, TRIES);
        assert!(minimal >= TRIES * 3 / 4, "{minimal} at {misses}");
    }
}

/// Hangs until it is killed, the first `times` that it is given a script for which `when` holds.
struct Hanging {
    when: fn(&[u8]) -> bool,
    times: AtomicUsize,
}

impl Oracle for Hanging {
    fn judge(&self, script: &[u8], cancel: &Cancel) -> io::Result<bool> {
        let spend = |times: usize| times.checked_sub(1);
        if (self.when)(script) && self.times.try_update(SeqCst, SeqCst, spend).is_ok() {
            let (wake, woken) = mpsc::channel();
            cancel.guard(move || wake.send(()).unwrap(), || woken.recv().unwrap());
        }
        Ok(has_bug(script))
    }
}

#[test]
fn a_candidate_that_timed_out_gets_a_second_chance() {
    let oracle = Hanging {
        when: |script| script == b"BUG",
        times: 1.into(),
    };
    let (reduction, _) = reduce(&oracle, &jobs(1)).unwrap();
    assert_eq!(**reduction.result.bytes, *b"BUG");
    assert_eq!(reduction.stats.timeouts, 1);
}

#[test]
fn an_interrupt_keeps_the_work_so_far() {
    let settings = jobs(1);
    let oracle = |script: &[u8]| {
        if (1..20).contains(&script.len()) {
            settings.interrupt.fire();
        }
        has_bug(script)
    };
    let (reduction, log) = reduce(&oracle, &settings).unwrap();
    assert_eq!(reduction.ending, Ending::Interrupted);
    assert!(reduction.result.tokens < INPUT.len() && has_bug(&reduction.result.bytes));
    assert_eq!(log.1.last(), Some(&reduction.result));
}

#[test]
#[should_panic = "broken oracle"]
fn a_panic_in_a_worker_reaches_the_caller() {
    _ = reduce(&|_: &[u8]| -> bool { panic!("broken oracle") }, &jobs(2));
}
