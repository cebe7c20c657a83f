//! Taking a finding apart into its bugs: reduce one, cut its statement out, and look again.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Lab;
use super::shape::Shape;
use crate::dialect::Event;
use crate::oracle::{Bounded, Failure, Oracle};
use crate::outline::Outline;
use crate::search::{Ending, Error, Reduction};

/// Bounds the cost of a finding in which nearly every statement fails.
const MOST_ROUNDS: usize = 8;

/// Reduces a script against an oracle.
pub type Reduce<'a> = dyn Fn(&Arc<Vec<u8>>, &dyn Oracle) -> Result<Reduction, Error> + Sync + 'a;

/// One failure of a finding.
#[derive(Serialize, Deserialize)]
pub(super) struct Extract {
    pub script: Vec<u8>,
    pub setup: usize,
    /// Whether the reduction ran to its end.
    pub is_finished: bool,
}

/// What came of one look at a script.
#[derive(Serialize, Deserialize)]
enum Round {
    /// The statement that fails, if that is known, and what it reduces to unless it is no bug.
    Failed(Option<Range<usize>>, Option<Extract>),
    Passed,
    Hung,
}

impl Lab<'_> {
    /// The failures of `finding`. Having none is an error, which says why.
    pub(super) fn extract(&self, finding: Vec<u8>, reduce: &Reduce) -> io::Result<Vec<Extract>> {
        let mut script = Arc::new(finding);
        let mut extracts: Vec<Extract> = Vec::new();
        let mut shapes = Vec::new();
        for _ in 0..MOST_ROUNDS {
            let setup = extracts.first().map(|first| first.setup);
            let question = ("round", &script, setup);
            let round =
                self.remember_for_any_releases(question, || self.round(&script, setup, reduce))?;
            let (culprit, extract) = match round {
                Round::Failed(culprit, extract) => (culprit, extract),
                Round::Hung if extracts.is_empty() => {
                    let limit = humantime::format_duration(self.limits.timeout());
                    let reason =
                        format!("it hangs: a run took over {limit}; --timeout allows more");
                    return Err(io::Error::other(reason));
                }
                Round::Passed | Round::Hung => break,
            };
            let mut cuts = Vec::from_iter(culprit.clone());
            if let Some(extract) = extract {
                let head = &script[..culprit.as_ref().map_or(script.len(), |it| it.end)];
                extracts.extend(self.reduce_held(head, &extract, reduce)?);
                let shape = Shape::of(&Outline::new(Arc::new(extract.script.clone())));
                if let Some(culprit) = culprit.filter(|_| shapes.contains(&shape)) {
                    // The same bug again, so it lies in a view, an index or a row that both use.
                    cuts.extend(self.last_needed(&script, culprit, extract.setup)?);
                }
                shapes.push(shape);
                extracts.push(extract);
            }
            if cuts.is_empty() {
                break;
            }
            for cut in cuts {
                Arc::make_mut(&mut script).drain(cut);
            }
        }
        Ok(extracts)
    }

    /// `known` is the setup in which the finding's first failure showed, once there is one.
    fn round(
        &self,
        script: &Arc<Vec<u8>>,
        known: Option<usize>,
        reduce: &Reduce,
    ) -> io::Result<Round> {
        let setups = known.map_or(0..self.harness.setups(), |setup| setup..setup + 1);
        for setup in setups.clone() {
            let oracle = self.harness.oracle(script, setup)?;
            let bounded = Bounded::new(&*oracle);
            match self.limits.run(|cancel| bounded.examine(script, cancel))? {
                None => return Ok(Round::Hung),
                Some(finding) if !finding.interesting => continue,
                Some(_) => {}
            }
            let evidence = self
                .limits
                .run(|cancel| oracle.evidence(script, cancel))?
                .flatten();
            let named = evidence.as_ref().and_then(|evidence| evidence.span.clone());
            let Some(culprit) = self.culprit(script, named, &bounded)? else {
                continue;
            };
            // Cutting a statement out can itself cause such a difference.
            let is_no_bug = evidence.is_some_and(|evidence| {
                evidence.depends_on_order
                    || matches!(evidence.failure, Failure::MissingFeature { .. })
            });
            if known.is_some() && is_no_bug {
                return Ok(Round::Failed(Some(culprit), None));
            }
            // Without what follows the culprit, the reduction cannot end on a later bug.
            let head = Arc::new(script[..culprit.end].to_vec());
            match self.reduce(&head, setup, &*self.harness.oracle(&head, setup)?, reduce) {
                Err(Error::Io(error)) => return Err(error),
                Err(_) => break,
                Ok(extract) => return Ok(Round::Failed(Some(culprit), Some(extract))),
            }
        }
        if known.is_some() {
            return Ok(Round::Passed);
        }

        // A reduction gives a flaky finding more chances, or else explains.
        let mut complaints = Vec::new();
        for setup in setups {
            match self.reduce(script, setup, &*self.harness.oracle(script, setup)?, reduce) {
                Err(Error::Io(error)) => return Err(error),
                Err(error) => complaints.push(error),
                Ok(extract) => return Ok(Round::Failed(None, Some(extract))),
            }
        }
        let telling =
            (complaints.iter()).max_by_key(|error| matches!(error, Error::AcceptsEmpty(_)));
        Err(io::Error::other(telling.map(reason).unwrap_or_default()))
    }

    pub(super) fn reduce(
        &self,
        script: &Arc<Vec<u8>>,
        setup: usize,
        oracle: &dyn Oracle,
        reduce: &Reduce,
    ) -> Result<Extract, Error> {
        let reduction = reduce(script, oracle);
        if self.limits.interrupt.has_fired() {
            return Err(Error::Io(io::ErrorKind::Interrupted.into()));
        }
        reduction.map(|reduction| Extract {
            script: reduction.result.bytes.to_vec(),
            setup,
            is_finished: reduction.ending == Ending::Finished,
        })
    }

    /// The statement that holds `named`, or else the one that ends the shortest failing start of
    /// `script`. `None` if the oracle accepts an empty file too.
    fn culprit(
        &self,
        script: &Arc<Vec<u8>>,
        named: Option<Range<usize>>,
        oracle: &dyn Oracle,
    ) -> io::Result<Option<Range<usize>>> {
        let ends = self.statement_ends(script);
        if let Some(named) = named {
            let index = ends.partition_point(|&end| end < named.end);
            let index = index.clamp(1, ends.len() - 1);
            return Ok(Some(ends[index - 1]..ends[index]));
        }
        turning_point(&ends, |end| {
            let verdict = (self.limits).run(|cancel| oracle.judge(&script[..end], cancel));
            Ok(verdict? == Some(true))
        })
    }

    /// The last of the statements before `culprit` that its failure needs.
    fn last_needed(
        &self,
        script: &[u8],
        culprit: Range<usize>,
        setup: usize,
    ) -> io::Result<Option<Range<usize>>> {
        let head = &script[..culprit.end];
        self.remember_for_any_releases(("needed", head, setup), || {
            let mut ends = self.statement_ends(script);
            ends.retain(|&end| end <= culprit.start);
            let needed = self.with_judge(head, setup, |judge| {
                turning_point(&ends, |end| {
                    judge(&[&script[..end], &script[culprit.clone()]].concat())
                })
            });
            Ok(needed?.flatten())
        })
    }

    /// 0, and where each statement ends.
    fn statement_ends(&self, script: &[u8]) -> Vec<usize> {
        let mut ends = vec![0];
        self.harness.dialect(script).read(script, |event| {
            if let Event::End(end) = event {
                ends.push(end);
            }
        });
        ends
    }
}

/// Two neighbours in `ends` at which `fails` turns true, as it is for the last. `None` if it is
/// true for the first.
fn turning_point(
    ends: &[usize],
    fails: impl Fn(usize) -> io::Result<bool>,
) -> io::Result<Option<Range<usize>>> {
    if ends.len() == 1 || fails(0)? {
        return Ok(None);
    }
    let (mut passing, mut failing) = (0, ends.len() - 1);
    // A fuzzer stops at the failure, so the last statement is the first guess.
    let mut guess = failing - 1;
    while passing < guess {
        match fails(ends[guess])? {
            true => failing = guess,
            false => passing = guess,
        }
        guess = passing.midpoint(failing);
    }
    Ok(Some(ends[failing - 1]..ends[failing]))
}

/// One line, without the account's scratch folders.
fn reason(error: &Error) -> String {
    let (summary, account) = match error {
        Error::NotInteresting(account) => ("it does not reproduce", account),
        Error::AcceptsEmpty(account) => ("the oracle accepts an empty file too", account),
        other => return other.to_string(),
    };
    let field = |label| (account.lines()).find_map(|line| line.trim_start().strip_prefix(label));
    match ["cause:", "verdict:", "ended:"].into_iter().find_map(field) {
        Some(detail) => format!("{summary}: {}", detail.trim()),
        None => summary.into(),
    }
}
