//! Runs drawn scripts on one engine or two, and keeps each new failure as a reduced case.

mod case;
mod command;
mod engines;
mod failure;
mod known;

use std::io::{self, Write};
use std::num::NonZero;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result};
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use sql_reducer::search::{self, Ending, Settings};

use crate::scripts::{self, Fatigue, Subject, Vocabulary};
use case::Case;
pub use command::Options;
use engines::{Engines, Scout, Sighting};
use known::KnownBugs;

struct Hunt<'a> {
    options: &'a Options,
    engines: &'a Engines,
    known: KnownBugs<'a>,
    subject: Option<Subject>,
    vocabulary: Vocabulary,
    start: Instant,
    progress: ProgressBar,
    state: Mutex<State>,
}

/// What the jobs share.
struct State {
    seeds: Rng,
    fatigue: Fatigue,
    /// What earlier hunts had no time to reduce.
    unfinished: Vec<Case>,
    scripts: usize,
    cases: usize,
    duplicates: usize,
    /// Failures that a correct engine could show too, or that did not repeat.
    unreliable: usize,
    aborted: bool,
}

/// Prints a line for each new case, and a summary.
fn run(options: &Options, engines: Engines) -> Result<()> {
    let seed = options.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let subject = (options.subject).open(seed, |script| engines.all_accept(script))?;
    let output = &options.output;
    fs::create_dir_all(output).with_context(|| format!("cannot create {}", output.display()))?;
    let hunt = Hunt {
        options,
        subject,
        vocabulary: engines.vocabulary()?,
        engines: &engines,
        known: KnownBugs::new(&engines, &options.release)?,
        start: Instant::now(),
        progress: ProgressBar::new_spinner().with_style(ProgressStyle::with_template(
            "{elapsed_precise} {wide_msg}",
        )?),
        state: Mutex::new(State {
            seeds: Rng::with_seed(seed),
            fatigue: Fatigue::default(),
            unfinished: Case::unfinished_in(output)?,
            scripts: 0,
            cases: 0,
            duplicates: 0,
            unreliable: 0,
            aborted: false,
        }),
    };
    hunt.progress.enable_steady_tick(Duration::from_millis(200));
    hunt.progress.set_message("reading the earlier cases");
    let earlier = case::reduced_in(output)?.into_iter();
    for reduced in earlier.take_while(|_| !hunt.time_left().is_zero()) {
        hunt.known.record(&reduced)?;
    }
    let jobs = options.jobs.unwrap_or(Settings::default().jobs).get();
    let outcome = thread::scope(|scope| {
        let work = || hunt.work().inspect_err(|_| hunt.state().aborted = true);
        let workers: Vec<_> = (0..jobs).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().expect("a job panicked"))
    });
    hunt.progress.finish_and_clear();
    outcome?;
    eprintln!("{} (seed {seed})", hunt.state().summary());
    Ok(())
}

impl Hunt<'_> {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("a job panicked")
    }

    fn time_left(&self) -> Duration {
        self.options.time_limit.saturating_sub(self.start.elapsed())
    }

    fn work(&self) -> Result<()> {
        while let Some(case) = self.next_unfinished() {
            self.resume(case)?;
        }
        let scout = Scout::new(self.engines)?;
        while let Some((seed, fatigue)) = self.next_script() {
            let script = scripts::draw_on(self.subject.as_ref(), seed, &self.vocabulary, &fatigue)
                .join("\n")
                + "\n";
            for suspect in scout.suspects(script.as_bytes(), self.time_left())? {
                let Some(sighting) = self.engines.examine(&suspect, self.time_left())? else {
                    self.state().unreliable += 1;
                    continue;
                };
                // The case is written before it is reduced, so that an interrupt loses no failure.
                match Case::create(&self.options.output, seed, &sighting.evidence, self.engines)? {
                    Some(case) => self.reduce(case, &sighting)?,
                    None => self.state().duplicates += 1,
                }
                // A script's other failing queries mostly have the same cause.
                break;
            }
        }
        Ok(())
    }

    fn next_unfinished(&self) -> Option<Case> {
        let mut state = self.state();
        let goes_on = !state.aborted && !self.time_left().is_zero();
        state.unfinished.pop().filter(|_| goes_on)
    }

    /// A case that these engines do not show is left for a hunt with others.
    fn resume(&self, case: Case) -> Result<()> {
        if let Some((script, description)) = case.contents()
            && let Some(sighting) = self.engines.examine(script.as_bytes(), self.time_left())?
            && failure::describe(&sighting.evidence) == description
        {
            self.reduce(case, &sighting)?;
        }
        Ok(())
    }

    fn next_script(&self) -> Option<(u64, Fatigue)> {
        let mut state = self.state();
        self.progress.set_message(state.summary());
        if state.aborted
            || self.time_left().is_zero()
            || Some(state.scripts) == self.options.scripts
        {
            return None;
        }
        state.scripts += 1;
        Some((state.seeds.u64(..), state.fatigue.clone()))
    }

    fn reduce(&self, case: Case, sighting: &Sighting) -> Result<()> {
        let Sighting {
            evidence, oracle, ..
        } = sighting;
        let (script, failure) = (evidence.script(), failure::describe(evidence));
        let settings = Settings {
            jobs: NonZero::<usize>::MIN,
            time_limit: Some(self.time_left()),
            ..Settings::default()
        };
        let reduction = search::reduce(script, oracle.as_ref(), &settings);
        let reduced = match reduction.map(|reduction| (reduction.ending, reduction.result)) {
            Ok((Ending::Finished, result)) => {
                Some(String::from_utf8_lossy(&result.bytes).into_owned())
            }
            Ok((Ending::TimeLimit, _)) | Err(search::Error::Stopped(_)) => {
                return self.announce(&case, &format!("{failure} (not reduced: time ran out)"));
            }
            Err(search::Error::Io(error)) => return Err(error.into()),
            _ => None,
        };
        match reduced {
            Some(reduced)
                if case.test_accepts(script)?
                    && case.test_accepts(reduced.as_bytes())?
                    && !self.engines.has_drifted(sighting, &reduced)? =>
            {
                self.keep_if_new(case, &failure, &reduced)
            }
            _ => {
                self.state().unreliable += 1;
                case.discard()
            }
        }
    }

    fn keep_if_new(&self, case: Case, failure: &str, reduced: &str) -> Result<()> {
        let is_known = self.known.record(reduced.as_bytes())?;
        let mut state = self.state();
        state.fatigue.record(reduced, &self.vocabulary);
        if is_known && !case.is_inherited() {
            state.duplicates += 1;
            return case.discard();
        }
        state.cases += 1;
        case.keep(reduced)?;
        self.announce(&case, failure)
    }

    fn announce(&self, case: &Case, news: &str) -> Result<()> {
        let print = || writeln!(io::stdout(), "{}: {news}", case.folder.display());
        Ok(self.progress.suspend(print)?)
    }
}

impl State {
    fn summary(&self) -> String {
        let State {
            scripts,
            cases,
            duplicates,
            unreliable,
            ..
        } = self;
        format!(
            "scripts: {scripts}, new cases: {cases}, duplicates: {duplicates}, unreliable: {unreliable}"
        )
    }
}
