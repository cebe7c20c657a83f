//! Where two engines' answers to one script differ, and how likely each difference is to be a bug.

use bstr::ByteSlice;

use crate::oracle::builtin::output::ErrorClass;
use crate::oracle::builtin::run::{Fault, Steps, Transcript};
use crate::oracle::builtin::{Failure, Side};

/// From the surest sign of a bug to the least sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Crash,
    Error,
    Rows,
    /// An error that may be a bug or the lack of a feature, such as an unknown table.
    DoubtfulError,
    /// Rows that describe the engine: a plan, a version or a setting.
    Description,
    /// Both engines refuse a statement, for different reasons.
    OtherError,
    MissingFeature,
}

/// A difference apart from its place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    pub rank: Rank,
    /// The engine with the crash or the error. For rows, the old one.
    pub side: Side,
    pub failure: Failure,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub kind: Kind,
    /// `None` for a crash, and for an error that belongs to no statement.
    pub step: Option<usize>,
}

pub struct Comparison {
    sides: [Transcript; 2],
    /// In the order of their steps.
    pub differences: Vec<Difference>,
}

impl Comparison {
    pub fn new(steps: &Steps, sides: [Transcript; 2]) -> Self {
        let mut comparison = Self {
            sides,
            differences: Vec::new(),
        };
        let at_steps = (0..steps.all.len()).filter_map(|step| {
            let kind = comparison.at(steps, step)?;
            let step = Some(step);
            Some(Difference { kind, step })
        });
        let elsewhere = [Side::Old, Side::New].into_iter().flat_map(|side| {
            let kinds = comparison.crash(side).into_iter();
            (kinds.chain(comparison.loose_errors(side))).map(|kind| Difference { kind, step: None })
        });
        comparison.differences = at_steps.chain(elsewhere).collect();
        comparison
    }

    pub fn side(&self, side: Side) -> &Transcript {
        &self.sides[side as usize]
    }

    fn at(&self, steps: &Steps, step: usize) -> Option<Kind> {
        let [old, new] = &self.sides;
        if !old.has_run(step) || !new.has_run(step) {
            return None;
        }
        match (old.faults.get(&step), new.faults.get(&step)) {
            (Some(fault), None) => Some(error(Side::Old, fault)),
            (None, Some(fault)) => Some(error(Side::New, fault)),
            (Some(old), Some(new)) => two_errors([old, new]),
            // Without marks, any error may have taken rows with it.
            _ if steps.is_whole && !old.loose_faults.keys().eq(new.loose_faults.keys()) => None,
            _ => (old.rows(step) != new.rows(step)).then(|| Kind {
                rank: match !steps.is_whole && describes_engine(steps.text(step)) {
                    true => Rank::Description,
                    false => Rank::Rows,
                },
                side: Side::Old,
                failure: Failure::Rows,
            }),
        }
    }

    fn crash(&self, side: Side) -> Option<Kind> {
        let death = self.side(side).death.as_ref()?;
        let other = self.side(side.other()).death.as_ref();
        (!other.is_some_and(|other| other.is_like(death))).then(|| Kind {
            rank: Rank::Crash,
            side,
            failure: Failure::of_death(death),
        })
    }

    fn loose_errors(&self, side: Side) -> impl Iterator<Item = Kind> {
        let other = self.side(side.other());
        let is_lone = move |fault: &&Fault| {
            other.death.is_none() && !other.loose_faults.contains_key(&fault.kind)
        };
        (self.side(side).loose_faults.values().filter(is_lone)).map(move |fault| error(side, fault))
    }
}

fn error(side: Side, fault: &Fault) -> Kind {
    let kind = fault.kind.clone();
    let (rank, failure) = match fault.class() {
        ErrorClass::MissingFeature => (Rank::MissingFeature, Failure::MissingFeature { kind }),
        ErrorClass::UnknownName => (Rank::DoubtfulError, Failure::Error { kind }),
        // There are more ways to say that a feature is missing than any list can hold.
        ErrorClass::Other if side == Side::Old => (Rank::DoubtfulError, Failure::Error { kind }),
        _ => (Rank::Error, Failure::Error { kind }),
    };
    Kind {
        rank,
        side,
        failure,
    }
}

/// Versions reword their errors, so two refusals mostly agree.
fn two_errors(faults: [&Fault; 2]) -> Option<Kind> {
    if faults[0].kind == faults[1].kind {
        return None;
    }
    let lone = |class| match faults.map(|fault| fault.class() == class) {
        [true, false] => Some(error(Side::Old, faults[0])),
        [false, true] => Some(error(Side::New, faults[1])),
        _ => None,
    };
    let other = || Kind {
        rank: Rank::OtherError,
        side: Side::Old,
        failure: Failure::Error {
            kind: faults[0].kind.clone(),
        },
    };
    let telling = lone(ErrorClass::Corruption).or_else(|| lone(ErrorClass::MissingFeature));
    let both_lack = faults[0].class() == ErrorClass::MissingFeature;
    telling.or_else(|| (!both_lack).then(other))
}

fn describes_engine(statement: &[u8]) -> bool {
    let statement = statement.to_ascii_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| statement.contains_str(word));
    statement.starts_with(b"explain")
        || statement.starts_with(b"show")
        || statement.starts_with(b"pragma") && !mentions(&["_check"])
        || mentions(&[
            "version(",
            "@@version",
            "sqlite_source_id",
            "compile_options",
        ])
}
