//! A failure as one script shows it, and the same question put to another engine.

use std::ops::Range;
use std::sync::Arc;
use std::{fmt, io, mem};

use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use super::run::Steps;
use super::{Answer, Engine, Failure, Side};
use crate::oracle::capture::printable;
use crate::oracle::{Cancel, Sandbox};

/// A failure, the statement that shows it, and the answers. It displays as text for a terminal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evidence {
    /// What goes wrong.
    pub failure: Failure,
    /// The engine that is taken to be wrong.
    pub engine: Engine,
    /// Which of two engines that is. Of two that return different rows it is the old one, unless
    /// the new one agrees with it once its optimizer is off.
    pub side: Option<Side>,
    /// The other of two engines, which gave `expected`.
    pub reference: Option<Engine>,
    /// The statement that gave `actual`, if the engine's output tells.
    pub statement: Option<String>,
    /// Where in the script the statement is, or the query that it was derived from.
    pub span: Option<Range<usize>>,
    /// For a failure of logic, the query that gave `expected`.
    pub partner: Option<String>,
    /// What the other engine or the partner answered.
    pub expected: Option<Answer>,
    /// What the wrong engine answered.
    pub actual: Answer,
    /// Whether the rows change when SQLite scans its tables backwards, so that both may be right.
    pub depends_on_order: bool,
    script: Arc<[u8]>,
    question: Arc<dyn Question>,
}

/// Whether an engine shows a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Presence {
    /// It fails in the same way.
    Present,
    /// It runs the script and does not fail.
    Absent,
    /// It cannot run the script, or gives a third answer.
    Unknown,
}

/// What another engine made of a failure's script.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// Whether it shows the failure.
    pub presence: Presence,
    /// What it answered in the place of [`Evidence::actual`], if that is known.
    pub answer: Option<Answer>,
}

/// How each oracle asks any engine about one of its failures.
pub(super) trait Question: fmt::Debug + Send + Sync {
    fn ask(
        &self,
        evidence: &Evidence,
        engine: &Engine,
        sandbox: &Sandbox,
        cancel: &Cancel,
    ) -> io::Result<Replay>;
}

impl Evidence {
    pub(super) fn new(
        failure: Failure,
        engine: &Engine,
        actual: Answer,
        script: &[u8],
        question: impl Question + 'static,
    ) -> Self {
        Self {
            failure,
            engine: engine.clone(),
            side: None,
            reference: None,
            statement: None,
            span: None,
            partner: None,
            expected: None,
            actual,
            depends_on_order: false,
            script: script.into(),
            question: Arc::new(question),
        }
    }

    pub(super) fn at(mut self, steps: &Steps, step: Option<usize>) -> Self {
        if let Some(step) = step.filter(|_| !steps.is_whole) {
            self.statement = Some(steps.text(step).trim_ascii().to_str_lossy().into_owned());
            self.span = Some(steps.all[step].body.clone());
        }
        self
    }

    /// The script that shows the failure.
    pub fn script(&self) -> &[u8] {
        &self.script
    }

    /// Runs the script on `engine`, which may be another release or have optimizations off.
    pub fn replay(
        &self,
        engine: &Engine,
        sandbox: &Sandbox,
        cancel: &Cancel,
    ) -> io::Result<Replay> {
        let mut replay = self.question.ask(self, engine, sandbox, cancel)?;
        if cancel.has_fired() {
            replay.presence = Presence::Unknown;
        }
        Ok(replay)
    }

    /// The same difference in rows, with the other engine taken to be wrong.
    #[must_use]
    pub fn swapped(mut self) -> Self {
        if let (Failure::Rows, Some(reference), Some(expected)) =
            (&self.failure, &mut self.reference, &mut self.expected)
        {
            mem::swap(&mut self.engine, reference);
            mem::swap(&mut self.actual, expected);
            self.side = self.side.map(Side::other);
        }
        self
    }

    /// The failure in one line, with the side that has it.
    pub fn headline(&self) -> String {
        match (&self.failure, self.side) {
            (Failure::Rows, _) | (_, None) => self.failure.to_string(),
            (crash @ Failure::Crash { .. }, Some(side)) => {
                format!("only on the {side} engine: crash: {crash}")
            }
            (error, Some(side)) => format!("only on the {side} engine: {error}"),
        }
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sql = |sql: &Option<String>| {
            sql.iter()
                .flat_map(|it| it.lines())
                .map(Into::into)
                .collect()
        };
        let actual = excerpt(&self.actual, self.expected.as_ref());
        let expected = (self.expected.as_ref())
            .map_or_else(Vec::new, |expected| excerpt(expected, Some(&self.actual)));
        let statement = ("statement:", sql(&self.statement));
        let fields = match self.side {
            Some(Side::Old) => vec![statement, ("old:", actual), ("new:", expected)],
            Some(Side::New) => vec![statement, ("old:", expected), ("new:", actual)],
            None => {
                let partner = ("partner:", sql(&self.partner));
                vec![statement, ("gives:", actual), partner, ("gives:", expected)]
            }
        };
        write!(
            f,
            "Failure: {}",
            printable(self.headline().as_bytes(), SHOWN_COLUMNS)
        )?;
        for (mut label, mut lines) in fields {
            if lines.len() > SHOWN_LINES + 1 {
                lines.splice(SHOWN_LINES.., ["...".into()]);
            }
            for line in lines {
                let line = printable(line.as_bytes(), SHOWN_COLUMNS);
                write!(f, "\n  {:10} {line}", mem::take(&mut label))?;
            }
        }
        Ok(())
    }
}

const SHOWN_LINES: usize = 8;
/// Enough for any reduced query, three times over.
const SHOWN_COLUMNS: usize = 2000;

/// The lines of `answer`. Of many rows, those that `other` lacks.
fn excerpt(answer: &Answer, other: Option<&Answer>) -> Vec<String> {
    let (Answer::Rows(rows), Some(Answer::Rows(other))) = (answer, other) else {
        return answer.to_string().split('\n').map(Into::into).collect();
    };
    if rows.count().max(other.count()) <= SHOWN_LINES as u64 {
        return excerpt(answer, None);
    }
    let mut unmatched = FxHashMap::<String, isize>::default();
    (other.lines()).for_each(|line| *unmatched.entry(line).or_default() += 1);
    let own = rows.lines().filter(|line| {
        let left = unmatched.entry(line.clone()).or_default();
        *left -= 1;
        *left < 0
    });
    let mut lines: Vec<String> = own.take(SHOWN_LINES + 1).collect();
    let among = if lines.is_empty() { "" } else { ", among them" };
    lines.insert(0, format!("({} rows{among})", rows.count()));
    lines
}
