//! Sorting reduced scripts by their cause. In doubt a script starts a group of its own.

use std::io;
use std::sync::Arc;

use super::Lab;
use super::profile::{Kind, Profile};
use super::push::push;
use super::shape::{FEATURE, Shape};
use crate::outline::Outline;

/// The likeness from which two scripts with the same evidence have one cause.
const ALIKE: f32 = 0.6;
/// A memory error stays large, since it needs SQL that only lays out the heap. In a crash this many
/// times as long as a group's, what the group lacks is taken for such padding.
const PADDED: usize = 4;
/// How many groups are considered for a push, and how many are tried. These keep the cost linear.
const MOST_GOALS: usize = 20;
const MOST_PUSHES: usize = 3;

/// A reduced script, with the evidence for its cause.
#[derive(Clone)]
pub struct Sample {
    pub(super) script: Arc<Vec<u8>>,
    pub(super) setup: usize,
    pub(super) profile: Profile,
    pub(super) shape: Shape,
}

impl Sample {
    /// Runs `script`, which fails in `setup`, on the lab's releases and with optimizations off.
    pub fn new(script: Vec<u8>, setup: usize, lab: &Lab) -> io::Result<Self> {
        let script = Arc::new(script);
        Ok(Self {
            profile: lab.profile(&script, setup)?,
            shape: Shape::of(&Outline::new(Arc::clone(&script))),
            script,
            setup,
        })
    }

    /// What evidence that agrees is worth, in the weights of a shape.
    fn credit(&self, other: &Self) -> f32 {
        let failure = match self.profile.kind {
            Kind::Crash if self.profile.is_located => 10.0 * FEATURE,
            Kind::MissingFeature => 10.0 * FEATURE,
            Kind::Crash | Kind::Error => FEATURE,
            Kind::WrongResult | Kind::Elusive | Kind::FailedTest => 0.0,
        };
        failure + FEATURE * f32::from(self.profile.shares_switch(&other.profile))
    }

    fn likeness(&self, shape: &Shape, representative: &Self) -> f32 {
        let is_padded = self.profile.kind == Kind::Crash
            && self.script.len() > PADDED * representative.script.len();
        let core = shape.in_common(&representative.shape).filter(|_| is_padded);
        (core.as_ref().unwrap_or(shape))
            .likeness(&representative.shape, self.credit(representative))
    }

    fn outline(&self) -> Outline {
        Outline::new(Arc::clone(&self.script))
    }

    fn is_like(&self, pushed: &Outline, goal: &Self) -> bool {
        self.likeness(&Shape::of(pushed), goal) >= ALIKE
    }

    /// Whether a push would get there if the oracle took every edit.
    fn may_reach(&self, goal: &Self) -> bool {
        let pushed = push(self.outline(), &goal.outline(), &|_| Ok(true));
        pushed.is_ok_and(|pushed| self.is_like(&pushed, goal))
    }

    /// Whether small edits make it like `goal` and leave its evidence as it is.
    fn reaches(&self, goal: &Self, lab: &Lab) -> io::Result<bool> {
        let question = ("push", &self.script, &goal.script, self.setup);
        let pushed = lab.remember_for_any_releases(question, || {
            lab.with_judge(&self.script, self.setup, |judge| {
                Ok(push(self.outline(), &goal.outline(), judge)?
                    .text()
                    .to_vec())
            })
        })?;
        let Some(pushed) = pushed.map(|text| Outline::new(Arc::new(text))) else {
            return Ok(false);
        };
        Ok(self.is_like(&pushed, goal)
            && lab
                .profile(pushed.text(), self.setup)?
                .agrees_with(&self.profile))
    }
}

/// The groups so far, each known by its first member.
#[derive(Default)]
pub struct Groups {
    representatives: Vec<Sample>,
}

impl Groups {
    /// Returns the number of the group that `sample` joins or starts, and whether it started it.
    ///
    /// The simplest script makes the best representative, so add those first if there is a choice.
    pub fn add(&mut self, sample: &Sample, lab: &Lab) -> io::Result<(usize, bool)> {
        let mut near: Vec<_> = (self.representatives.iter().enumerate())
            .filter(|(_, first)| first.profile.agrees_with(&sample.profile))
            .map(|(group, first)| (sample.likeness(&sample.shape, first), group))
            .collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        if let Some(&(_, group)) = near.first().filter(|(likeness, _)| *likeness >= ALIKE) {
            return Ok((group, false));
        }
        let near = near.into_iter().take(MOST_GOALS);
        let goals = near.map(|(_, group)| (group, &self.representatives[group]));
        for (group, goal) in goals
            .filter(|(_, goal)| sample.may_reach(goal))
            .take(MOST_PUSHES)
        {
            if sample.reaches(goal, lab)? {
                return Ok((group, false));
            }
        }
        self.representatives.push(sample.clone());
        Ok((self.representatives.len() - 1, true))
    }
}
