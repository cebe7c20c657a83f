//! The first phase: finds the statement that shows the bug, and keeps only what it needs.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::dialect::Dialect;
use crate::passes::{self, HUGE};
use crate::script::{Needs, Power, Script, StatementIndex};
use crate::search::{Candidate, Strategy, Text};

/// Past this many tokens, a script is not held as tokens while any statement can still go.
const TOO_LARGE: usize = 8 * HUGE;
/// Otherwise, when chunks have to be this many, the bug needs volume and other edits do better.
const MOST_CHUNKS: usize = 16;

#[derive(Clone, Copy)]
enum Step {
    /// Only the last statement and what it needs.
    Slice {
        needs: Needs,
        bisected: bool,
    },
    /// The shortest prefix that passes is longer than `too_short`.
    Bisect {
        too_short: usize,
        is_first: bool,
    },
    /// Without the `size` statements before `end`.
    Chunk {
        size: usize,
        end: usize,
    },
    Done,
}

#[derive(Clone)]
pub(super) struct StatementPhase {
    index: Rc<StatementIndex>,
    kept: Rc<Vec<u32>>,
    best: Text,
    step: Step,
    cut: Option<Cut>,
    dialect: Dialect,
    /// Whether blind cuts could make the script write to the user's tables.
    is_risky: OnceCell<bool>,
}

#[derive(Clone)]
struct Cut {
    kept: Rc<Vec<u32>>,
    candidate: Candidate,
}

impl Cut {
    fn new(index: &StatementIndex, kept: Vec<u32>, bytes: Arc<Vec<u8>>, chance: f32) -> Self {
        let tokens = index.tokens(&kept);
        let candidate = Candidate {
            text: Text { bytes, tokens },
            pass: passes::CUT,
            chance,
        };
        Self {
            kept: Rc::new(kept),
            candidate,
        }
    }
}

impl StatementPhase {
    pub fn new(input: Arc<Vec<u8>>, dialect: Dialect, cuts: bool) -> Self {
        let index = Rc::new(StatementIndex::new(input.clone(), dialect));
        let kept = index.all();
        let mut phase = Self {
            best: Text {
                bytes: input,
                tokens: index.tokens(&kept),
            },
            step: if cuts { slice(false) } else { Step::Done },
            index,
            kept: Rc::new(kept),
            cut: None,
            dialect,
            is_risky: OnceCell::new(),
        };
        phase.propose();
        phase
    }

    /// What the whole input does, which bounds what edits of `script` may do.
    pub fn power_over(&self, script: &Script) -> Power {
        let all = self.index.all();
        let piece = |kept| Script::in_dialect(self.index.join(kept).into(), self.dialect);
        Power::new(all.chunks(256).map(piece), script)
    }

    fn propose(&mut self) {
        self.cut = loop {
            let all = &self.kept[..];
            let (kept, chance) = match self.step {
                _ if all.len() < 2 => break None,
                Step::Slice { needs, bisected } => {
                    let is_likely = bisected && matches!(needs, Needs::State);
                    (
                        self.index.slice(all, needs),
                        if is_likely { 0.8 } else { 0.25 },
                    )
                }
                Step::Bisect {
                    too_short,
                    is_first,
                } => {
                    let length = if is_first {
                        all.len() - 1
                    } else {
                        too_short.midpoint(all.len())
                    };
                    (all[..length].to_vec(), if is_first { 0.8 } else { 0.5 })
                }
                Step::Chunk { size, end } if self.is_worth_cutting(size) => (
                    [&all[..end.saturating_sub(size)], &all[end..]].concat(),
                    0.5,
                ),
                Step::Chunk { .. } | Step::Done => break None,
            };
            let tokens = self.index.tokens(&kept);
            if 0 < tokens && kept.len() < all.len() {
                let bytes = Arc::new(self.index.join(&kept));
                break Some(Cut::new(&self.index, kept, bytes, chance));
            }
            self.step = self.next_step(false, kept.len());
        };
    }

    fn is_worth_cutting(&self, chunk: usize) -> bool {
        let is_coarse = chunk * MOST_CHUNKS >= self.kept.len();
        // A chunk may take a temporary table away from its writes. Edits are checked for that.
        let is_risky = || {
            let nothing = Script::in_dialect(Arc::default(), self.dialect);
            self.power_over(&nothing).makes_only_temporaries()
        };
        self.best.tokens > if is_coarse { HUGE } else { TOO_LARGE }
            && !self.is_risky.get_or_init(is_risky)
    }

    fn next_step(&self, accepted: bool, tried: usize) -> Step {
        let count = self.kept.len();
        // The last statement is known to matter, so chunks end before it.
        let chunks = |size: usize| match size {
            0 => Step::Done,
            _ => Step::Chunk {
                size,
                end: count - 1,
            },
        };
        let bisect = |too_short: usize| match count - too_short {
            0 | 1 => slice(true),
            _ => Step::Bisect {
                too_short,
                is_first: false,
            },
        };
        match self.step {
            // Where the state is not enough, the definitions alone seldom are.
            Step::Slice {
                needs: Needs::State,
                bisected,
            } if tried == count => Step::Slice {
                needs: Needs::Definitions,
                bisected: bisected || accepted,
            },
            Step::Slice {
                bisected: false, ..
            } if !accepted => Step::Bisect {
                too_short: 0,
                is_first: true,
            },
            Step::Slice { .. } => chunks(count / 2),
            Step::Bisect { too_short, .. } if accepted => bisect(too_short),
            Step::Bisect { is_first: true, .. } => chunks(count / 2),
            Step::Bisect { .. } => bisect(tried),
            Step::Chunk { size, end } if end > size => Step::Chunk {
                size,
                end: end - size,
            },
            Step::Chunk { size, .. } => chunks(size / 2),
            Step::Done => Step::Done,
        }
    }
}

fn slice(bisected: bool) -> Step {
    Step::Slice {
        needs: Needs::State,
        bisected,
    }
}

impl Strategy for StatementPhase {
    fn candidate(&self) -> Option<&Candidate> {
        self.cut.as_ref().map(|cut| &cut.candidate)
    }

    fn advance(&mut self, accepted: bool) {
        let Some(Cut { kept, candidate }) = self.cut.take() else {
            return;
        };
        let tried = kept.len();
        if accepted {
            (self.kept, self.best) = (kept, candidate.text);
        } else {
            // Freed before the next one is built: each may be as large as the input.
            drop(candidate);
        }
        self.step = self.next_step(accepted, tried);
        self.propose();
    }

    fn best(&self) -> &Text {
        &self.best
    }
}
