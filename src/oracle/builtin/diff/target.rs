//! The one difference that a reduction keeps, and the ways in which it could slip to another.

use std::collections::BTreeSet;
use std::io;

use rustc_hash::FxHashSet;

use super::comparison::{Comparison, Difference, Kind, Rank};
use super::{Pair, error_kind};
use crate::oracle::builtin::output::{Death, ErrorClass};
use crate::oracle::builtin::run::{Format, Role, Split, Steps, Transcript};
use crate::oracle::builtin::{Failure, Side};

/// Each kind of difference in the original takes a few runs to rule out.
const MOST_KINDS_TRIED: usize = 12;
/// Leaving statements out can uncover more that one engine refuses, but seldom twice.
const MOST_ROUNDS: usize = 4;

/// How scripts are run and read.
#[derive(Clone, Copy, Debug)]
pub struct Manner {
    pub split: Split,
    pub format: Format,
    /// Byte for byte and for a crash alone, which can depend on the layout of the heap.
    pub is_exact: bool,
}

impl Manner {
    pub const VALUES: Self = Self {
        split: Split::Statements,
        format: Format::VALUES,
        is_exact: false,
    };
    pub const EXACT: Self = Self {
        is_exact: true,
        ..Self::VALUES
    };
}

pub struct Target {
    pub kind: Kind,
    pub manner: Manner,
    pub death: Option<Death>,
    pub depends_on_order: bool,
    /// The kinds of the original's errors, on either side. A fuzzer's log has many.
    tolerated: BTreeSet<String>,
    /// Whether the other engine also dies on the original.
    both_die: bool,
    /// The original's other statements. A difference in one of them is another failure.
    bystanders: FxHashSet<u64>,
}

/// Where a script shows the target.
pub struct Sighting<'a> {
    pub steps: Steps<'a>,
    pub step: Option<usize>,
    pub comparison: Comparison,
}

impl Target {
    /// The likeliest bug among the differences in `script`, or why none counts if there are some.
    pub fn learn<'a>(
        pair: Pair,
        script: &'a [u8],
        manner: Manner,
    ) -> io::Result<Result<(Self, Sighting<'a>), Option<&'static str>>> {
        let steps = pair.steps(script, manner);
        let comparison = pair.compare(&steps, manner.format)?;
        let sides = [Side::Old, Side::New].map(|side| comparison.side(side));
        let faults = sides.iter().flat_map(|side| side.all_faults());
        let tolerated: BTreeSet<_> = faults.map(|fault| fault.kind.clone()).collect();

        let mut reason = None;
        let mut kinds = kinds_to_try(&comparison.differences);
        kinds.retain(|kind| (kind.rank == Rank::Crash) == manner.is_exact);
        for kind in kinds {
            let mut target = Self {
                manner,
                death: (sides[kind.side as usize].death.clone())
                    .filter(|_| kind.rank == Rank::Crash),
                depends_on_order: false,
                tolerated: tolerated.clone(),
                both_die: sides.iter().all(|side| side.death.is_some()),
                bystanders: FxHashSet::default(),
                kind,
            };
            let places = target.own_places(pair, &steps, &comparison)?;
            let mut steady = target.steady(pair, &steps, &comparison, &places)?;
            if steady.is_empty() && !places.is_empty() {
                target.depends_on_order = true;
                steady = target.steady(pair, &steps, &comparison, &places)?;
                reason = Some("the rows change from run to run, as with random() or the time");
            }
            if let Some(&step) = steady.first() {
                if let Some(step) = step.filter(|_| !steps.is_whole) {
                    let others = (0..steps.all.len()).filter(|&it| target.may_show(&steps, it));
                    target.bystanders = others.map(|it| steps.fingerprint(it)).collect();
                    target.bystanders.remove(&steps.fingerprint(step));
                }
                let sighting = Sighting {
                    steps,
                    step,
                    comparison,
                };
                return Ok(Ok((target, sighting)));
            }
        }
        Ok(Err(reason))
    }

    /// Most candidates are refused after one engine's run, or with none.
    pub fn find<'a>(&self, pair: Pair, script: &'a [u8]) -> io::Result<Option<Sighting<'a>>> {
        let steps = pair.steps(script, self.manner);
        let is_rows = self.kind.failure == Failure::Rows;
        if is_rows && !(0..steps.all.len()).any(|step| self.may_show(&steps, step)) {
            return Ok(None);
        }
        let first = pair.run(self.kind.side, &steps, self.manner.format)?;
        if !self.is_promising(&first) {
            return Ok(None);
        }
        let second = pair.run(self.kind.side.other(), &steps, self.manner.format)?;
        let is_dead = (second.death.as_ref()).is_some_and(|death| {
            !self.both_die || self.death.as_ref().is_some_and(|it| death.is_like(it))
        });
        if !self.has_no_new_error(&second) || self.death.is_some() && is_dead {
            return Ok(None);
        }
        let sides = match self.kind.side {
            Side::Old => [first, second],
            Side::New => [second, first],
        };
        let comparison = Comparison::new(&steps, sides);
        let step = match self.death {
            Some(_) => Some(None),
            None => {
                let places = self.own_places(pair, &steps, &comparison)?;
                self.steady(pair, &steps, &comparison, &places)?
                    .first()
                    .copied()
            }
        };
        Ok(step
            .filter(|_| !pair.cancel.has_fired())
            .map(|step| Sighting {
                steps,
                step,
                comparison,
            }))
    }

    fn may_show(&self, steps: &Steps, step: usize) -> bool {
        (steps.all[step].role.prints() || self.kind.failure != Failure::Rows)
            && (self.bystanders.is_empty() || !self.bystanders.contains(&steps.fingerprint(step)))
    }

    /// Whether the run on the target's own side leaves the target possible.
    fn is_promising(&self, run: &Transcript) -> bool {
        let lacks_more = (run.all_faults()).any(|fault| {
            !self.tolerated.contains(&fault.kind) && fault.class() == ErrorClass::MissingFeature
        });
        match (&self.death, error_kind(&self.kind.failure)) {
            (Some(known), _) => run.death.as_ref().is_some_and(|death| death.is_like(known)),
            (_, Some(kind)) => run.all_faults().any(|fault| fault.kind == kind) && !lacks_more,
            _ => self.has_no_new_error(run),
        }
    }

    fn has_no_new_error(&self, run: &Transcript) -> bool {
        (run.all_faults()).all(|fault| self.tolerated.contains(&fault.kind))
    }

    /// The places of the target's kind of difference, less those that only follow from a statement
    /// that one engine alone refused: they go once both engines skip it.
    fn own_places(
        &self,
        pair: Pair,
        steps: &Steps,
        comparison: &Comparison,
    ) -> io::Result<Vec<Option<usize>>> {
        let places_in = |differences: &[Difference]| -> BTreeSet<Option<usize>> {
            let alike = differences.iter().filter(|it| it.kind == self.kind);
            alike.map(|difference| difference.step).collect()
        };
        let mut places = places_in(&comparison.differences);
        places.retain(|place| place.is_none_or(|step| self.may_show(steps, step)));
        if self.kind.rank == Rank::MissingFeature {
            return Ok(places.into_iter().collect());
        }
        let mut fewer = steps.clone();
        let mut latest = None;
        for _ in 0..MOST_ROUNDS {
            let differences = &latest.as_ref().unwrap_or(comparison).differences;
            let last = places.last().copied().flatten();
            let causes: Vec<usize> = (differences.iter())
                .filter(|it| it.kind != self.kind && error_kind(&it.kind.failure).is_some())
                .filter_map(|it| it.step.filter(|&step| Some(step) < last))
                .filter(|&step| steps.all[step].role != Role::Query)
                .collect();
            if causes.is_empty() {
                return Ok(places.into_iter().collect());
            }
            (causes.into_iter()).for_each(|step| fewer.all[step].is_left_out = true);
            let again = latest.insert(pair.compare(&fewer, self.manner.format)?);
            places = &places & &places_in(&again.differences);
        }
        Ok(Vec::new())
    }

    /// Those of `places` where the old engine repeats its rows. `random()` and the clock make any
    /// two runs differ; and a `LIMIT` that lost its `ORDER BY` shows two plans and no bug, so
    /// this run scans backwards unless the original could not bear that.
    fn steady(
        &self,
        pair: Pair,
        steps: &Steps,
        comparison: &Comparison,
        places: &[Option<usize>],
    ) -> io::Result<Vec<Option<usize>>> {
        if self.kind.failure != Failure::Rows || places.is_empty() {
            return Ok(places.to_vec());
        }
        let format = Format {
            scans_backwards: !self.depends_on_order,
            ..self.manner.format
        };
        let again = pair.run(Side::Old, steps, format)?;
        let repeats = |step| again.answer(step) == comparison.side(Side::Old).answer(step);
        Ok((places.iter().copied().filter(|it| it.is_some_and(repeats))).collect())
    }
}

/// By rank, and within a rank the first in the script. Of missing features it is the last, since
/// the statement that a script was written for is at its end.
fn kinds_to_try(differences: &[Difference]) -> Vec<Kind> {
    let mut seen = BTreeSet::new();
    let all = differences.iter().map(|difference| &difference.kind);
    let (mut features, mut kinds): (Vec<&Kind>, Vec<&Kind>) =
        (all.filter(|kind| seen.insert(*kind))).partition(|it| it.rank == Rank::MissingFeature);
    kinds.sort_by_key(|kind| kind.rank);
    kinds.truncate(MOST_KINDS_TRIED);
    kinds.into_iter().chain(features.pop()).cloned().collect()
}
