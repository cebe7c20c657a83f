//! Two engines disagree in the same way, on the same statement.

mod comparison;
mod target;

use std::io;
use std::sync::OnceLock;

use super::evidence::Question;
use super::output::{ErrorClass, Precision};
use super::run::{Client, Fault, Format, Runner, Split, Steps, Transcript};
use super::{Answer, Engine, Evidence, Failure, Presence, Replay, Side, crash, finding};
use crate::oracle::capture::{COLUMNS, printable};
use crate::oracle::{Cancel, Finding, Oracle, Sandbox};
use comparison::{Comparison, Rank};
use target::{Manner, Sighting, Target};

/// Accepts a script on which two engines differ as they do on the original: in the rows of the
/// same statement, order aside, or by the same error or crash on the same side.
pub struct Diff {
    runners: [Runner; 2],
    sandbox: Sandbox,
    known: OnceLock<Target>,
}

/// The two engines for the length of one call.
#[derive(Clone, Copy)]
struct Pair<'a> {
    diff: &'a Diff,
    cancel: &'a Cancel,
    /// The old engine's, or `Opaque` if either is.
    client: Client,
}

impl Diff {
    /// An oracle for differences between `old` and `new`.
    pub fn new(old: Engine, new: Engine, sandbox: Sandbox) -> Self {
        Self {
            runners: [old, new].map(Runner::new),
            sandbox,
            known: OnceLock::new(),
        }
    }

    fn pair<'a>(&'a self, cancel: &'a Cancel) -> io::Result<Pair<'a>> {
        let [old, new] = &self.runners;
        let client = match new.shell(&self.sandbox, cancel)?.client {
            Client::Opaque => Client::Opaque,
            _ => old.shell(&self.sandbox, cancel)?.client,
        };
        Ok(Pair {
            diff: self,
            cancel,
            client,
        })
    }

    /// Where `script` shows the known failure, which it teaches if none is known. Otherwise why not.
    fn sight<'a>(
        &self,
        script: &'a [u8],
        cancel: &Cancel,
    ) -> io::Result<Result<(&Target, Sighting<'a>), &'static str>> {
        let pair = self.pair(cancel)?;
        if let Some(known) = self.known.get() {
            let sighting = known.find(pair, script)?.map(|sighting| (known, sighting));
            return Ok(sighting.ok_or("the engines do not differ as they do on the original"));
        }
        let mut absence = "the engines agree";
        for manner in [Manner::EXACT, Manner::VALUES, pair.as_written()?] {
            match Target::learn(pair, script, manner)? {
                Ok(_) if cancel.has_fired() => break,
                Ok((target, sighting)) => {
                    return Ok(Ok((self.known.get_or_init(|| target), sighting)));
                }
                Err(reason) => absence = reason.unwrap_or(absence),
            }
        }
        Ok(Err(absence))
    }

    fn engine(&self, side: Side) -> &Engine {
        &self.runners[side as usize].engine
    }

    /// `sighting` with both answers, and the side with the crash or the error as the wrong one.
    fn describe(&self, target: &Target, sighting: &Sighting) -> Evidence {
        let (kind, Sighting { steps, step, .. }) = (&target.kind, sighting);
        let [actual, expected] = [kind.side, kind.side.other()].map(|side| {
            let transcript = sighting.comparison.side(side);
            let death = (transcript.death.as_ref()).map(|death| Answer::Crash(death.to_string()));
            let loose = error_kind(&kind.failure).and_then(|it| transcript.loose_faults.get(it));
            match step {
                Some(step) => transcript.answer(*step),
                None => death.or(loose.map(Fault::answer)),
            }
        });
        let question = Answers {
            manner: target.manner,
            client: steps.client,
            step: *step,
        };
        let actual = actual.expect("the side that fails has an answer");
        let (failure, engine) = (kind.failure.clone(), self.engine(kind.side));
        let mut evidence = Evidence::new(failure, engine, actual, steps.script, question);
        evidence.side = Some(kind.side);
        evidence.reference = Some(self.engine(kind.side.other()).clone());
        evidence.expected = expected;
        evidence.depends_on_order = target.depends_on_order;
        evidence.at(steps, *step)
    }

    /// Whether the new engine gives the old one's rows once its optimizer is off.
    fn is_regression(&self, evidence: &Evidence, cancel: &Cancel) -> io::Result<bool> {
        let engine = self.engine(Side::New);
        let Some(plain) = engine.without_optimizations(u32::MAX, &self.sandbox, cancel)? else {
            return Ok(false);
        };
        Ok(evidence.replay(&plain, &self.sandbox, cancel)?.presence == Presence::Present)
    }
}

impl Oracle for Diff {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        let pair = self.pair(cancel)?;
        if let Some(known) = self.known.get() {
            return Ok(known.find(pair, candidate)?.is_some());
        }
        let steps = pair.steps(candidate, Manner::VALUES);
        Ok(!pair.compare(&steps, Format::VALUES)?.differences.is_empty())
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        let mut account = String::new();
        let failure = match self.sight(script, cancel)? {
            Ok((target, sighting)) => {
                let evidence = self.describe(target, &sighting);
                for runner in &self.runners {
                    account += &format!("  command: {}\n", runner.engine);
                }
                Ok(match (&evidence.failure, &evidence.statement) {
                    (Failure::Rows, Some(statement)) => {
                        format!(
                            "the rows differ for {}",
                            printable(statement.as_bytes(), COLUMNS)
                        )
                    }
                    _ => evidence.headline(),
                })
            }
            Err(absence) => {
                // As the user would see it, with none of our own lines.
                for Runner { engine, .. } in &self.runners {
                    let run = engine.run(&self.sandbox, script, cancel)?;
                    account += &self.sandbox.account(&engine.program, &run);
                }
                Err(absence)
            }
        };
        Ok(finding(failure, &account))
    }

    fn evidence(&self, script: &[u8], cancel: &Cancel) -> io::Result<Option<Evidence>> {
        let Ok((target, sighting)) = self.sight(script, cancel)? else {
            return Ok(None);
        };
        let (side, evidence) = (target.kind.side, self.describe(target, &sighting));
        if let Some(death) = &target.death {
            let (runner, sandbox) = (&self.runners[side as usize], &self.sandbox);
            let mut crash = crash::evidence(death, runner, script, sandbox, cancel)?;
            let other = &self.runners[side.other() as usize];
            let (steps, transcript) =
                other.run_script(script, Format::EACH_STEP, sandbox, cancel)?;
            let step = (steps.all.iter()).position(|it| Some(&it.body) == crash.span.as_ref());
            crash.expected = step.and_then(|step| transcript.answer(step));
            (crash.side, crash.reference) = (evidence.side, evidence.reference);
            return Ok(Some(crash));
        }
        let is_regression =
            target.kind.rank == Rank::Rows && self.is_regression(&evidence, cancel)?;
        Ok(Some(if is_regression {
            evidence.swapped()
        } else {
            evidence
        }))
    }
}

impl Pair<'_> {
    /// The manner for a script whose values agree: the user may mean a finer difference.
    fn as_written(self) -> io::Result<Manner> {
        let [old, new] = (self.diff.runners.each_ref())
            .map(|runner| runner.shell(&self.diff.sandbox, self.cancel));
        let precision = match old?.float_sample == new?.float_sample {
            true => Precision::AsPrinted,
            false => Precision::Rounded,
        };
        Ok(Manner {
            split: Split::Lines,
            is_exact: false,
            format: Format {
                precision,
                shows_null: true,
                shows_headers: true,
                keeps_float_digits: true,
                ..Format::VALUES
            },
        })
    }

    fn steps(self, script: &[u8], manner: Manner) -> Steps<'_> {
        let client = if manner.is_exact {
            Client::Opaque
        } else {
            self.client
        };
        Steps::of(script, manner.split, client)
    }

    fn run(self, side: Side, steps: &Steps, format: Format) -> io::Result<Transcript> {
        self.diff.runners[side as usize].run(steps, format, &self.diff.sandbox, self.cancel)
    }

    fn compare(self, steps: &Steps, format: Format) -> io::Result<Comparison> {
        let [old, new] = [Side::Old, Side::New].map(|side| self.run(side, steps, format));
        Ok(Comparison::new(steps, [old?, new?]))
    }
}

fn error_kind(failure: &Failure) -> Option<&str> {
    match failure {
        Failure::Error { kind } | Failure::MissingFeature { kind } => Some(kind),
        _ => None,
    }
}

/// Which of the two answers does an engine give at a step?
#[derive(Debug)]
struct Answers {
    manner: Manner,
    client: Client,
    step: Option<usize>,
}

impl Question for Answers {
    fn ask(
        &self,
        evidence: &Evidence,
        engine: &Engine,
        sandbox: &Sandbox,
        cancel: &Cancel,
    ) -> io::Result<Replay> {
        let runner = Runner::new(engine.clone());
        let client = match runner.shell(sandbox, cancel)?.client {
            Client::Opaque => Client::Opaque,
            _ => self.client,
        };
        let steps = Steps::of(evidence.script(), self.manner.split, client);
        let transcript = runner.run(&steps, self.manner.format, sandbox, cancel)?;
        let answer = match self.step {
            Some(step) => transcript.answer(step).filter(|_| client == self.client),
            None => (transcript.all_faults().map(Fault::answer)).find(|it| *it == evidence.actual),
        };
        // A release that lacks some of the set-up answers another question.
        let lacks_set_up = (transcript.faults.range(..self.step.unwrap_or_default()))
            .any(|(_, fault)| fault.class() == ErrorClass::MissingFeature);
        let presence = match (&answer, &evidence.actual) {
            _ if lacks_set_up => Presence::Unknown,
            (Some(answer), actual) if answer == actual => Presence::Present,
            _ if answer == evidence.expected => Presence::Absent,
            (Some(Answer::Rows(_)), Answer::Error { .. }) => Presence::Absent,
            _ => Presence::Unknown,
        };
        Ok(Replay { presence, answer })
    }
}
