//! The order in which the stages get their turn.

use crate::passes::Stage;

/// Which of a round's edits are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trial {
    /// Those that shrink, seem to compile and have a fair chance.
    Likely,
    /// Those that shrink and seem to compile.
    Screened,
    /// Those that shrink and have a fair chance.
    Unscreened,
    /// Those that do not shrink; the search reduces on from there.
    Detour,
}

/// Stages whose edits compete for the next oracle run.
pub struct Round {
    /// The competitors.
    pub stages: &'static [Stage],
    /// Which of their edits take part.
    pub trial: Trial,
    /// Whether refused edits get another turn first, if the script has changed since.
    pub after_retry: bool,
}

const fn round(trial: Trial, stages: &'static [Stage]) -> Round {
    Round {
        stages,
        trial,
        after_retry: false,
    }
}

const fn after_retry(trial: Trial, stages: &'static [Stage]) -> Round {
    Round {
        after_retry: true,
        ..round(trial, stages)
    }
}

/// A round gets its turn when those before it have nothing left to try.
pub static SCHEDULE: &[Round] = &[
    round(Trial::Likely, &[Stage::Layout]),
    round(Trial::Likely, &[Stage::Statements, Stage::Series]),
    round(Trial::Unscreened, &[Stage::Bulk]),
    round(Trial::Likely, &[Stage::Structure, Stage::Rewrites]),
    round(Trial::Detour, &[Stage::Detours]),
    round(Trial::Likely, &[Stage::Spellings]),
    round(
        Trial::Screened,
        &[
            Stage::Statements,
            Stage::Series,
            Stage::Structure,
            Stage::Rewrites,
            Stage::Spellings,
            Stage::Tokens,
        ],
    ),
    after_retry(Trial::Detour, &[Stage::Rewrites]),
    round(Trial::Unscreened, &[Stage::Rewrites, Stage::Sweep]),
];
