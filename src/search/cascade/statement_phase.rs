//! The first phase: finds the statement that shows the bug, and keeps only what it needs.

use std::rc::Rc;
use std::sync::Arc;

use crate::passes::{self, HUGE};
use crate::script::{Needs, StatementIndex};
use crate::search::{Candidate, Strategy, Text};

/// Past this many tokens, a script is not held as tokens while any statement can still go.
const TOO_LARGE: usize = 8 * HUGE;
/// Otherwise, when chunks have to be this many, the bug needs volume and other edits do better.
const MOST_CHUNKS: usize = 16;

#[derive(Clone, Copy)]
enum Step {
    /// Without the quotes that another dialect reads in its own way.
    Unquote,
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
    sheet: Rc<StatementIndex>,
    kept: Rc<Vec<u32>>,
    best: Text,
    step: Step,
    trial: Option<Trial>,
}

#[derive(Clone)]
struct Trial {
    sheet: Rc<StatementIndex>,
    kept: Rc<Vec<u32>>,
    candidate: Candidate,
}

impl Trial {
    fn new(sheet: Rc<StatementIndex>, kept: Vec<u32>, bytes: Arc<Vec<u8>>, chance: f32) -> Self {
        let tokens = sheet.tokens(&kept);
        let candidate = Candidate {
            text: Text { bytes, tokens },
            pass: passes::CUT,
            chance,
        };
        Self {
            sheet,
            kept: Rc::new(kept),
            candidate,
        }
    }
}

impl StatementPhase {
    pub fn new(input: Arc<Vec<u8>>, cuts: bool) -> Self {
        let sheet = StatementIndex::new(input.clone());
        let kept = sheet.all();
        let mut cutter = Self {
            best: Text {
                bytes: input,
                tokens: sheet.tokens(&kept),
            },
            step: if cuts { Step::Unquote } else { Step::Done },
            sheet: Rc::new(sheet),
            kept: Rc::new(kept),
            trial: None,
        };
        cutter.propose();
        cutter
    }

    fn propose(&mut self) {
        self.trial = loop {
            let all = &self.kept[..];
            let (kept, chance) = match self.step {
                Step::Unquote => {
                    if let Some(sheet) = self.sheet.without_stray_quotes() {
                        let (kept, bytes) = (sheet.all(), sheet.text().clone());
                        if sheet.tokens(&kept) > 0 {
                            break Some(Trial::new(Rc::new(sheet), kept, bytes, 0.6));
                        }
                    }
                    self.step = slice(false);
                    continue;
                }
                _ if all.len() < 2 => break None,
                Step::Slice { needs, .. } => (self.sheet.slice(all, needs), 0.45),
                Step::Bisect {
                    too_short,
                    is_first,
                } => {
                    let length = if is_first {
                        all.len() - 1
                    } else {
                        too_short.midpoint(all.len())
                    };
                    (all[..length].to_vec(), if is_first { 0.7 } else { 0.5 })
                }
                Step::Chunk { size, end } if self.is_worth_cutting(size) => (
                    [&all[..end.saturating_sub(size)], &all[end..]].concat(),
                    0.5,
                ),
                Step::Chunk { .. } | Step::Done => break None,
            };
            let tokens = self.sheet.tokens(&kept);
            if 0 < tokens && kept.len() < all.len() {
                let bytes = Arc::new(self.sheet.join(&kept));
                break Some(Trial::new(self.sheet.clone(), kept, bytes, chance));
            }
            self.step = self.next_step(false, kept.len());
        };
    }

    fn is_worth_cutting(&self, chunk: usize) -> bool {
        let is_coarse = chunk * MOST_CHUNKS >= self.kept.len();
        self.best.tokens > if is_coarse { HUGE } else { TOO_LARGE }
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
            Step::Unquote => slice(false),
            Step::Slice { .. } if accepted => chunks(count / 2),
            Step::Slice {
                needs: Needs::Definitions,
                bisected,
            } => Step::Slice {
                needs: Needs::State,
                bisected,
            },
            Step::Slice {
                bisected: false, ..
            } => Step::Bisect {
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
        needs: Needs::Definitions,
        bisected,
    }
}

impl Strategy for StatementPhase {
    fn candidate(&self) -> Option<&Candidate> {
        self.trial.as_ref().map(|trial| &trial.candidate)
    }

    fn advance(&mut self, accepted: bool) {
        let Some(Trial {
            sheet,
            kept,
            candidate,
        }) = self.trial.take()
        else {
            return;
        };
        let tried = kept.len();
        if accepted {
            (self.sheet, self.kept, self.best) = (sheet, kept, candidate.text);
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
