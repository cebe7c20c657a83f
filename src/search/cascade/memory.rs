//! What verdicts have taught about single edits, and about passes.

use std::hash::BuildHasher;
use std::mem;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use crate::outline::Outline;
use crate::passes::Edit;
use crate::script::{Change, Span};

/// Recognises an edit after others have changed the script: once by the tokens at the edges of
/// what it changes, which outlast changes around it, and once by the tokens just outside, which
/// outlast changes within.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct EditKey([u64; 2]);

impl EditKey {
    pub fn of(edit: &Edit, script: &Outline) -> Self {
        let tokens = script.tokens();
        // The gap after the last token can be tidied, so two places past the end must differ.
        let beyond = |index: usize| u32::MAX - u32::from(index == tokens.len());
        let id = |index: usize| tokens.get(index).map_or(beyond(index), |token| token.id);
        let mut key = [0_u64; 2];
        for change in &edit.changes {
            let Span { start, end } = change.span();
            let node = match change {
                Change::Remove(_, id) => Some(script.node(*id).kind()),
                _ => None,
            };
            let action = FxBuildHasher.hash_one((mem::discriminant(change), node, change.text()));
            let inside = (id(start), id(end.wrapping_sub(1)));
            let outside = (id(start.wrapping_sub(1)), id(end));
            for (side, edges) in [inside, outside].into_iter().enumerate() {
                let hash = FxBuildHasher.hash_one((side, edges, action));
                // Mixed and summed, because changes come in no particular order.
                key[side] = key[side].wrapping_add(xxh3_64(&hash.to_le_bytes()));
            }
        }
        Self(key)
    }
}

/// An edit's past.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    /// The chance that it was to blame for a refusal. At 1 it is out of the running.
    pub doubt: f32,
    /// Whether it was the screen that refused it, so that the oracle never saw it.
    pub is_screened_out: bool,
    /// How often the oracle has refused it alone.
    pub refusals: u8,
    /// The tokens of the script when it last did.
    pub script_size: u32,
    /// The [`Refusals::turn`] of its doubt.
    turn: u32,
}

/// Edits that were refused together, each with the doubt about it before.
type Suspects = Rc<[(EditKey, f32)]>;

/// The past of each edit that was part of a refused candidate.
#[derive(Clone, Default)]
pub(super) struct Refusals {
    records: FxHashMap<u64, Record>,
    suspects: Vec<Suspects>,
    /// Doubts last for one turn.
    turn: u32,
}

impl Refusals {
    pub fn about(&self, key: EditKey) -> Record {
        let records = key.0.iter().filter_map(|hash| self.records.get(hash));
        let current = records.map(|&record| Record {
            doubt: f32::from(record.turn == self.turn) * record.doubt,
            ..record
        });
        let gravest = current.max_by_key(|record| (record.doubt.to_bits(), record.script_size));
        gravest.unwrap_or_default()
    }

    fn update(&mut self, key: EditKey, change: impl FnOnce(&mut Record)) {
        let mut record = self.about(key);
        (record.turn, record.is_screened_out) = (self.turn, false);
        change(&mut record);
        self.records.extend(key.0.map(|hash| (hash, record)));
    }

    /// Takes an edit out of the running without a verdict.
    pub fn rule_out(&mut self, key: EditKey, by_screen: bool) {
        self.update(key, |record| {
            (record.doubt, record.is_screened_out) = (1.0, by_screen);
        });
    }

    /// Takes in the oracle's refusal of edits, each with the doubt about it.
    pub fn refuse(&mut self, edits: &[(EditKey, f32)], script_size: usize) {
        if let [(key, _)] = edits {
            return self.update(*key, |record| {
                (record.doubt, record.script_size) = (1.0, script_size as u32);
                record.refusals = record.refusals.saturating_add(1);
            });
        }
        self.spread_blame(edits);
        self.suspects.push(edits.into());
    }

    /// Raises each doubt by Bayes' rule, given that at least one of the edits is to blame.
    pub fn spread_blame(&mut self, edits: &[(EditKey, f32)]) {
        let innocent: f64 = edits.iter().map(|edit| 1.0 - f64::from(edit.1)).product();
        for &(key, doubt) in edits {
            let blame = (doubt / (1.0 - innocent) as f32).max(1.05 * doubt);
            self.update(key, |record| {
                record.doubt = record.doubt.max(blame.min(0.99));
            });
        }
    }

    /// Moves the blame from `accepted` edits to those that were refused together with them.
    pub fn acquit(&mut self, accepted: &FxHashSet<EditKey>, script_size: usize) {
        for suspects in mem::take(&mut self.suspects) {
            let mut left = suspects.to_vec();
            left.retain(|(key, _)| !accepted.contains(key));
            if left.len() == suspects.len() {
                self.suspects.push(suspects);
            } else if !left.is_empty() {
                self.refuse(&left, script_size);
            }
        }
    }

    /// Gives every edit another turn.
    pub fn allow_retry(&mut self) {
        self.turn += 1;
        self.suspects.clear();
    }
}

/// How a pass has fared in this reduction.
#[derive(Clone, Copy, Default)]
pub(super) struct History {
    /// Recent acceptances, and the sum of the chances that the model gave.
    seen: f32,
    expected: f32,
    pub latest: Option<bool>,
}

impl History {
    /// The weight of the verdicts so far, at each new one.
    const MEMORY: f32 = 0.95;
    /// As many acceptances, expected and seen, are assumed from the start.
    const PRIOR: f32 = 1.0;

    /// From -4, for a quarter of the acceptances that were forecast, to 2, for twice as many.
    pub fn against_forecast(self) -> i8 {
        let ratio = (self.seen + Self::PRIOR) / (self.expected + Self::PRIOR);
        (2.0 * ratio.log2()).round().clamp(-4.0, 2.0) as i8
    }
}

#[derive(Clone, Default)]
pub(super) struct Histories(FxHashMap<&'static str, History>);

impl Histories {
    pub fn of(&self, pass: &'static str) -> History {
        self.0.get(pass).copied().unwrap_or_default()
    }

    pub fn record(&mut self, pass: &'static str, chance: f32, accepted: bool) {
        let history = self.0.entry(pass).or_default();
        history.seen = history.seen * History::MEMORY + f32::from(u8::from(accepted));
        history.expected = history.expected * History::MEMORY + chance;
        history.latest = Some(accepted);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::passes::FAMILIES;

    #[test]
    fn edits_with_different_outcomes_share_no_key() {
        let passes = || FAMILIES.iter().flat_map(|family| family.passes);
        for (before, ..) in passes().flat_map(|pass| pass.examples()) {
            let script = Outline::from(before);
            let mut outcomes = FxHashMap::default();
            for edit in passes().flat_map(|pass| pass.edits(&script, &|| false)) {
                let outcome = script.apply(&edit.changes).text().clone();
                for hash in EditKey::of(&edit, &script).0 {
                    let first = outcomes.entry(hash).or_insert_with(|| outcome.clone());
                    assert_eq!(*first, outcome, "{edit:?} on {before}");
                }
            }
        }
    }

    #[test]
    fn the_last_suspect_is_refused_without_a_run() {
        let [a, b, c] = [1, 2, 3].map(|n| EditKey([n, n + 10]));
        let mut refusals = Refusals::default();
        refusals.refuse(&[(a, 0.1), (b, 0.1), (c, 0.1)], 30);
        refusals.acquit(&[a].into_iter().collect(), 20);
        assert!((0.5..0.6).contains(&refusals.about(c).doubt));
        refusals.acquit(&[b].into_iter().collect(), 10);
        assert_eq!(refusals.about(c).doubt, 1.0);
        refusals.allow_retry();
        let record = refusals.about(c);
        assert_eq!((record.doubt, record.refusals), (0.0, 1));
    }
}
