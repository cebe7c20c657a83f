//! What the engines make of a reduced script: the evidence for its cause, its shape aside.

use std::io;
use std::ops::Range;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::switches::Switch;
use super::{Lab, Limits};
use crate::oracle::{Answer, Engine, Evidence, Failure, Presence, Sandbox, Side};

/// The sort of a failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Kind {
    Crash,
    Error,
    MissingFeature,
    WrongResult,
    /// It did not show again.
    Elusive,
    /// Only the user's own test knows.
    #[default]
    FailedTest,
}

/// Whether a release shows a bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Verdict {
    Bad,
    Good,
    /// It cannot run the script, or gives a third answer.
    Other,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Profile {
    pub kind: Kind,
    /// The signal, headline or message, the same for all findings of one bug.
    pub failure: String,
    /// Whether `failure` names a place in the engine's code.
    pub is_located: bool,
    /// For each release.
    pub verdicts: Vec<Verdict>,
    /// The release that gave `actual`.
    pub faulty: Option<usize>,
    /// The release that gave `expected`.
    pub sound: Option<usize>,
    /// The optimizations, each of which makes the bug vanish when it alone is off.
    pub switches: Vec<Switch>,
    pub statement: Option<String>,
    /// The query that gave `expected`, if it is another.
    pub partner: Option<String>,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub depends_on_order: bool,
}

impl Profile {
    /// The unbroken run of bad releases around the faulty one.
    pub fn bad_run(&self) -> Range<usize> {
        let Some(faulty) = self.faulty else {
            return 0..0;
        };
        let is_not_bad = |verdict: &Verdict| *verdict != Verdict::Bad;
        let (before, after) = (&self.verdicts[..faulty], &self.verdicts[faulty + 1..]);
        let start = before.iter().rposition(is_not_bad).map_or(0, |at| at + 1);
        start..faulty + 1 + after.iter().position(is_not_bad).unwrap_or(after.len())
    }

    /// Whether nothing here tells the two causes apart.
    pub fn agrees_with(&self, other: &Self) -> bool {
        // Which optimization hides a memory error is largely chance.
        let switches_agree = self.kind == Kind::Crash
            || (self.switches.is_empty() && other.switches.is_empty())
            || self.shares_switch(other);
        let (mine, theirs) = (self.bad_run(), other.bad_run());
        // Farther off, an answer may change back for an unrelated reason.
        let near = mine.start.max(theirs.start).saturating_sub(1)..mine.end.min(theirs.end) + 1;
        let overlap = mine.is_empty() == theirs.is_empty()
            && (mine.is_empty() || (mine.start < theirs.end && theirs.start < mine.end));
        let mut pairs = (self.verdicts.iter().zip(&other.verdicts))
            .take(near.end)
            .skip(near.start);
        (self.kind, &self.failure) == (other.kind, &other.failure)
            && switches_agree
            && overlap
            && pairs.all(|(a, b)| a == b || [a, b].contains(&&Verdict::Other))
    }

    pub fn shares_switch(&self, other: &Self) -> bool {
        self.switches.iter().any(|it| other.switches.contains(it))
    }
}

/// `evidence` with `engine` as the one of two that is wrong.
pub(super) fn blaming(evidence: Evidence, engine: &Engine) -> Evidence {
    match evidence.engine.to_string() == engine.to_string() {
        true => evidence,
        false => evidence.swapped(),
    }
}

/// A failure, ready to be put to other engines.
pub(super) struct Experiment {
    pub evidence: Evidence,
    pub sandbox: Sandbox,
    pub limits: Limits,
}

impl Experiment {
    pub fn replay(&self, engine: &Engine) -> io::Result<(Verdict, Option<Answer>)> {
        let replay =
            (self.limits).run(|cancel| self.evidence.replay(engine, &self.sandbox, cancel))?;
        let verdict = match replay.as_ref().map(|replay| replay.presence) {
            Some(Presence::Present) => Verdict::Bad,
            Some(Presence::Absent) => Verdict::Good,
            _ => Verdict::Other,
        };
        Ok((verdict, replay.and_then(|replay| replay.answer)))
    }
}

impl Lab<'_> {
    pub(super) fn profile(&self, script: &[u8], setup: usize) -> io::Result<Profile> {
        self.remember(("profile", script, setup), || {
            match self.experiment(script, setup)? {
                Some(experiment) => self.profile_of(experiment),
                None if self.harness.engines().is_empty() => self.profile_of_test(script, setup),
                None => Ok(Profile {
                    kind: Kind::Elusive,
                    verdicts: vec![Verdict::Other; self.releases.len()],
                    ..Profile::default()
                }),
            }
        })
    }

    /// `None` if the oracle is the user's own, or the script does not fail.
    pub(super) fn experiment(&self, script: &[u8], setup: usize) -> io::Result<Option<Experiment>> {
        // A failure that comes and goes still deserves its report.
        const CHANCES: usize = 12;
        if self.harness.engines().is_empty() {
            return Ok(None);
        }
        let oracle = self.harness.oracle(script, setup)?;
        for _ in 0..CHANCES {
            let began = Instant::now();
            if let Some(Some(evidence)) =
                self.limits.run(|cancel| oracle.evidence(script, cancel))?
            {
                return Ok(Some(Experiment {
                    evidence,
                    sandbox: self.harness.sandbox(script, setup)?,
                    limits: self.limits_after(began.elapsed()),
                }));
            }
        }
        Ok(None)
    }

    fn position(&self, engine: &Engine) -> Option<usize> {
        self.releases.iter().position(|release| release.is(engine))
    }

    fn profile_of(&self, mut experiment: Experiment) -> io::Result<Profile> {
        let evidence = &experiment.evidence;
        let faulty = self.position(&evidence.engine);
        let reference = (evidence.reference.as_ref()).and_then(|engine| self.position(engine));
        let (mut verdicts, mut answers) = (Vec::new(), Vec::new());
        for (index, release) in self.releases.iter().enumerate() {
            let (verdict, answer) = match Some(index) {
                index if index == faulty => (Verdict::Bad, None),
                index if index == reference => (Verdict::Good, None),
                _ => experiment.replay(&release.engine)?,
            };
            verdicts.push(verdict);
            answers.push(answer);
        }
        let mut switches = experiment.switches()?;

        // That the older engine is wrong was a guess, which later releases can outvote.
        let later = &verdicts[faulty.max(reference).map_or(0, |newest| newest + 1)..];
        let votes = |verdict| later.iter().filter(|&&it| it == verdict).count();
        if (&evidence.failure, evidence.side) == (&Failure::Rows, Some(Side::Old))
            && switches.is_empty()
            && (votes(Verdict::Bad) > votes(Verdict::Good)
                || (faulty > reference && votes(Verdict::Good) == 0))
        {
            experiment.evidence = experiment.evidence.swapped();
            switches = experiment.switches()?;
            for verdict in &mut verdicts {
                *verdict = match verdict {
                    Verdict::Bad => Verdict::Good,
                    Verdict::Good => Verdict::Bad,
                    Verdict::Other => Verdict::Other,
                };
            }
        }

        let evidence = experiment.evidence;
        let mut sound = (evidence.reference.as_ref()).and_then(|engine| self.position(engine));
        let mut expected = evidence.expected.as_ref();
        if expected.is_none() {
            sound = verdicts.iter().rposition(|&it| it == Verdict::Good);
            expected = sound.and_then(|sound| answers[sound].as_ref());
        }
        let (kind, failure) = match &evidence.failure {
            crash @ Failure::Crash { .. } => (Kind::Crash, crash.to_string()),
            Failure::MissingFeature { kind } => (Kind::MissingFeature, kind.clone()),
            Failure::Error { kind: text } | Failure::Message { text } => {
                (Kind::Error, text.clone())
            }
            // Which check notices a wrong result says nothing of its cause.
            _ => (Kind::WrongResult, String::new()),
        };
        Ok(Profile {
            kind,
            failure,
            is_located: matches!(
                &evidence.failure,
                Failure::Crash {
                    headline: Some(_),
                    ..
                }
            ),
            verdicts,
            faulty: self.position(&evidence.engine),
            sound,
            switches,
            expected: expected.map(Answer::to_string),
            actual: Some(evidence.actual.to_string()),
            statement: evidence.statement,
            partner: evidence.partner,
            depends_on_order: evidence.depends_on_order,
        })
    }

    /// The user's test knows no engine, so a release counts as bad if it differs from the newest.
    fn profile_of_test(&self, script: &[u8], setup: usize) -> io::Result<Profile> {
        let mut answers = Vec::new();
        for release in &self.releases {
            let sandbox = &self.harness.sandbox(script, setup)?;
            let run =
                (self.limits).run(|cancel| release.engine.answers(script, sandbox, cancel))?;
            answers.push(run);
        }
        let differs = |answer| Some(answer) != answers.last();
        let faulty = answers.iter().rposition(differs);
        let verdict = |answer| match faulty {
            Some(_) if differs(answer) => Verdict::Bad,
            Some(_) => Verdict::Good,
            None => Verdict::Other,
        };
        let last_answer = |release: usize| Some(answers[release].as_ref()?.last()?.1.to_string());
        let sound = faulty.map(|_| answers.len() - 1);
        Ok(Profile {
            verdicts: answers.iter().map(verdict).collect(),
            expected: sound.and_then(last_answer),
            actual: faulty.and_then(last_answer),
            faulty,
            sound,
            ..Profile::default()
        })
    }
}
