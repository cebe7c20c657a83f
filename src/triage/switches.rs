//! Which of SQLite's optimizations a bug needs.

use std::io;

use serde::{Deserialize, Serialize};

use super::profile::{Experiment, Verdict};
use crate::oracle::Engine;

/// One optimization that can be switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Switch {
    /// A bit of `.testctrl optimizations`.
    Mask(u32),
    AutomaticIndex,
}

impl Switch {
    /// What switches it off in the shell.
    pub fn command(self) -> String {
        match self {
            Self::Mask(mask) => format!(".testctrl optimizations {mask:#x}"),
            Self::AutomaticIndex => "PRAGMA automatic_index = OFF".into(),
        }
    }

    /// Only for the bits that mean the same in every release from 3.26 on.
    pub fn name(self) -> Option<&'static str> {
        Some(match self {
            Self::AutomaticIndex => "automatic indexes",
            Self::Mask(0x1) => "query flattening",
            Self::Mask(0x10) => "DISTINCT by index",
            Self::Mask(0x20) => "covering index scans",
            Self::Mask(0x80) => "transitive constraints",
            Self::Mask(0x1000) => "WHERE push-down",
            Self::Mask(0x2000) => "LEFT JOIN simplification",
            Self::Mask(0x4000) => "skip-scan",
            Self::Mask(0x8000) => "constant propagation",
            Self::Mask(_) => return None,
        })
    }
}

impl Experiment {
    /// Those that each make the bug vanish. Most bugs need none, which two runs show.
    pub fn switches(&self) -> io::Result<Vec<Switch>> {
        let mut switches = Vec::new();
        let Some(verdict) = self.replay_without(u32::MAX)? else {
            return Ok(switches);
        };
        if verdict != Verdict::Bad {
            // The command itself moves the heap, which is enough to hide a memory error.
            if self.replay_without(0)? != Some(Verdict::Bad) {
                return Ok(switches);
            }
            let mut pending = vec![(16, 16), (0, 16)];
            while let Some((shift, width)) = pending.pop() {
                let mask = ((1 << width) - 1) << shift;
                match (self.replay_without(mask)?, width / 2) {
                    (Some(Verdict::Good), 0) => switches.push(Switch::Mask(mask)),
                    (Some(Verdict::Bad), _) | (_, 0) => {}
                    (_, half) => pending.extend([(shift + half, half), (shift, half)]),
                }
            }
        }
        let engine = &self.evidence.engine;
        let command = Switch::AutomaticIndex.command();
        let unindexed: Engine = format!("{engine} -cmd '{command}'").parse()?;
        if self.replay(&unindexed)?.0 == Verdict::Good {
            switches.push(Switch::AutomaticIndex);
        }
        Ok(switches)
    }

    /// `None` if the engine is no sqlite3 shell.
    fn replay_without(&self, mask: u32) -> io::Result<Option<Verdict>> {
        let (engine, sandbox) = (&self.evidence.engine, &self.sandbox);
        let plain =
            (self.limits).run(|cancel| engine.without_optimizations(mask, sandbox, cancel))?;
        let verdict = |plain| Ok(self.replay(&plain)?.0);
        plain.flatten().map(verdict).transpose()
    }
}
