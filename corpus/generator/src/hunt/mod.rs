//! Runs drawn scripts on two engines, and keeps each new failure as a reduced case.

mod case;
mod command;
mod engines;
mod failure;
mod shape;

use std::io::{self, Write};
use std::num::NonZero;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result};
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressStyle};
use rustc_hash::FxHashSet;
use sql_reducer::search::{self, Ending, Settings};

use crate::scripts::{self, Fatigue, Vocabulary};
use case::Case;
pub use command::Options;
use engines::{Engines, Scout, Sighting};
use shape::Shape;

struct Hunt<'a> {
    options: &'a Options,
    engines: Engines,
    vocabulary: Vocabulary,
    start: Instant,
    progress: ProgressBar,
    state: Mutex<State>,
}

/// What the jobs share.
struct State {
    seeds: Rng,
    fatigue: Fatigue,
    shapes: FxHashSet<Shape>,
    scripts: usize,
    cases: usize,
    duplicates: usize,
    /// Failures that depend on row order, or did not repeat.
    unreliable: usize,
    aborted: bool,
}

/// Prints a line for each new case, and a summary.
fn run(options: &Options) -> Result<()> {
    let engines = Engines::new(&options.old, &options.new)?;
    let output = &options.output;
    fs::create_dir_all(output).with_context(|| format!("cannot create {}", output.display()))?;
    let seed = options.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let hunt = Hunt {
        options,
        vocabulary: engines.vocabulary()?,
        engines,
        start: Instant::now(),
        progress: ProgressBar::new_spinner().with_style(ProgressStyle::with_template(
            "{elapsed_precise} {wide_msg}",
        )?),
        state: Mutex::new(State {
            seeds: Rng::with_seed(seed),
            fatigue: Fatigue::default(),
            shapes: case::shapes_in(output)?,
            scripts: 0,
            cases: 0,
            duplicates: 0,
            unreliable: 0,
            aborted: false,
        }),
    };
    hunt.progress.enable_steady_tick(Duration::from_millis(200));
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
        let scout = Scout::new(&self.engines)?;
        while let Some((seed, fatigue)) = self.next_script() {
            let script = scripts::draw(seed, &self.vocabulary, &fatigue).join("\n") + "\n";
            if scout.suspects(&script, self.time_left())? {
                match self.engines.examine(&script, self.time_left())? {
                    Some(sighting) => self.pursue(seed, &script, &sighting)?,
                    None => self.state().unreliable += 1,
                }
            }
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

    /// The case is written before it is reduced, so that an interrupt loses no failure.
    fn pursue(&self, seed: u64, script: &str, sighting: &Sighting) -> Result<()> {
        let Sighting { failure, oracle } = sighting;
        let Some(case) = Case::create(&self.options.output, seed, script, failure, &self.engines)?
        else {
            self.state().duplicates += 1;
            return Ok(());
        };
        let settings = Settings {
            jobs: NonZero::<usize>::MIN,
            time_limit: Some(self.time_left()),
            ..Settings::default()
        };
        let reduction = search::reduce(script.as_bytes(), oracle.as_ref(), &settings);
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
            Some(reduced) if case.test_accepts(script)? && case.test_accepts(&reduced)? => {
                self.keep_if_new(case, &failure.to_string(), &reduced)
            }
            _ => {
                self.state().unreliable += 1;
                case.discard()
            }
        }
    }

    fn keep_if_new(&self, case: Case, failure: &str, reduced: &str) -> Result<()> {
        let mut state = self.state();
        state.fatigue.record(reduced, &self.vocabulary);
        if !state.shapes.insert(Shape::new(failure, reduced)) {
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
