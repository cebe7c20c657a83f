//! Token ddmin: deleting tokens with no regard to what they mean. A balanced run counts as one.

use super::support::prelude::*;
use super::support::{atoms, bisect, levels};

pub const FAMILY: Family = Family {
    name: "tokens",
    passes: &[DROP_TOKENS, DROP_WINDOWS],
};

const DROP_TOKENS: Pass = Pass {
    name: "drop-tokens",
    stage: Stage::Tokens,
    finders: &[Tokens(drop_tokens)],
    examples: &[
        "a b c d e f g h => a b c d",
        "a b c d e f g h => a b e f g h",
        "a (b c) d => a (c) d",
        "a (b c) d =/> c) d",
    ],
};

fn drop_tokens(script: &Script, edits: &mut Edits) -> Option<()> {
    let last = script.tokens().len().checked_sub(1)?;
    // The last semicolon is in no level.
    let mut chunks = all![
        levels(script).flat_map(|level| bisect(script, level)),
        Some(last..last + 1)
    ];
    chunks.try_for_each(|chunk| edits.add(LongShot, Change::delete(chunk)))
}

const DROP_WINDOWS: Pass = Pass {
    name: "drop-windows",
    stage: Stage::Tokens,
    finders: &[Tokens(drop_windows)],
    examples: &[
        "SELECT a FROM t, u WHERE b => SELECT a FROM t WHERE b",
        "SELECT a FROM t WHERE a + b > c LIMIT 1 => SELECT a FROM t LIMIT 1",
        "SELECT f(a) + 1 =/> SELECT f(a",
    ],
};

/// Wider windows were never accepted in measurements, but for whole phrases.
const WIDEST_WINDOW: usize = 3;

/// Halving misses what lies across a middle. These are the short stretches anywhere, and the
/// phrases from one keyword or comma up to the next but one or two.
fn drop_windows(script: &Script, edits: &mut Edits) -> Option<()> {
    for level in levels(script) {
        let starts: Vec<_> = atoms(script, level.clone())
            .map(|atom| atom.start)
            .chain([level.end])
            .collect();
        let starts_phrase = |&&index: &&usize| {
            index == level.end || matches!(script.tokens()[index].kind, T::Keyword(_) | T::Comma)
        };
        let phrases: Vec<_> = starts.iter().filter(starts_phrase).copied().collect();
        for (bounds, narrowest) in [(&starts, 2), (&phrases, 1)] {
            for window in (narrowest..=WIDEST_WINDOW).flat_map(|width| bounds.windows(width + 1)) {
                edits.add(
                    LongShot,
                    Change::delete(window[0]..window[window.len() - 1]),
                )?;
            }
        }
    }
    Some(())
}
