//! The order in which the stages get their turn.

use crate::passes::HUGE;
use crate::passes::Stage::{self, *};

/// How a round treats its edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Trial {
    /// Those that shrink and seem to compile are run.
    Screened,
    /// Those that shrink are run.
    Unscreened,
    /// Each that shrinks is run, alone and however unlikely.
    Exhaustive,
    /// Those that do not shrink are run; the search reduces on from there.
    Detour,
}

impl Trial {
    pub fn is_screened(self) -> bool {
        matches!(self, Self::Screened | Self::Detour)
    }

    pub fn has_groups(self) -> bool {
        matches!(self, Self::Screened | Self::Unscreened)
    }
}

/// Stages whose edits compete for the next oracle run.
pub(super) struct Round {
    pub stages: &'static [Stage],
    pub trial: Trial,
    /// What a run must promise: its chance times the square root of the tokens that it saves.
    pub least_gain: f32,
    /// The share of the script that it must be expected to save. So where much must stay, a coarse
    /// stage soon gives way.
    pub least_share: f32,
    /// Whether refused edits get another turn first, if the script has changed since.
    pub after_retry: bool,
    /// Whether it is left out unless the latest refusals were far less likely than the model said.
    pub only_if_brittle: bool,
    /// It is left out on a script of fewer tokens.
    pub least_size: usize,
    /// Whether only the pass of the latest acceptance takes part.
    pub only_latest_pass: bool,
}

/// The least gain for which a run is ever made, outside the sweep.
const LAST_RESORT: f32 = 0.006;
/// Less promising edits wait until the detours and the spellings are done.
const FAIR: f32 = 0.05;
/// A detour costs several runs.
const DETOUR: f32 = 0.02;

const fn round(trial: Trial, least_gain: f32, stages: &'static [Stage]) -> Round {
    Round {
        stages,
        trial,
        least_gain,
        least_share: 0.0,
        after_retry: false,
        only_if_brittle: false,
        least_size: 0,
        only_latest_pass: false,
    }
}

/// A round gets its turn when those before it have nothing left to try.
pub(super) static SCHEDULE: &[Round] = &[
    // On a huge script, listing the edits of every pass takes longer than a run.
    Round {
        least_size: 8 * HUGE,
        least_share: 1.0 / 16.0,
        ..round(Trial::Unscreened, FAIR, &[Bulk])
    },
    Round {
        least_size: HUGE,
        only_latest_pass: true,
        least_share: 1.0 / 16.0,
        ..round(Trial::Screened, FAIR, &[Structure])
    },
    round(Trial::Screened, 0.0, &[Layout]),
    Round {
        least_share: 1.0 / 64.0,
        ..round(Trial::Screened, FAIR, &[Statements, Series])
    },
    Round {
        least_share: 1.0 / 64.0,
        ..round(Trial::Unscreened, FAIR, &[Bulk])
    },
    // The bug may be sturdier in another form of the script.
    Round {
        only_if_brittle: true,
        ..round(Trial::Detour, 0.0, &[Detours])
    },
    round(
        Trial::Screened,
        FAIR,
        &[Statements, Series, Structure, Rewrites],
    ),
    round(Trial::Unscreened, FAIR, &[Bulk]),
    round(Trial::Detour, DETOUR, &[Detours]),
    // Late, because simpler literals can hide the values that a rewrite needs.
    round(Trial::Screened, FAIR, &[Spellings]),
    round(
        Trial::Screened,
        LAST_RESORT,
        &[Statements, Series, Structure, Rewrites, Spellings, Tokens],
    ),
    Round {
        after_retry: true,
        ..round(Trial::Detour, DETOUR, &[Rewrites])
    },
    round(Trial::Unscreened, LAST_RESORT, &[Rewrites]),
    round(Trial::Exhaustive, LAST_RESORT, &[Sweep]),
];
