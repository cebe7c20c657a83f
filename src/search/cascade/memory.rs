//! What refusals have taught: which edits are in doubt, and which passes pay.

use std::hash::BuildHasher;
use std::mem;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::schedule::Trial;
use crate::outline::Outline;
use crate::passes::Edit;
use crate::script::Span;

/// Recognises an edit after others have changed the script: once by the tokens at the edges of
/// what it changes, which outlast changes around it, and once by the tokens just outside, which
/// outlast changes within.
#[derive(Clone, Copy)]
pub(super) struct EditKey([u64; 2]);

impl EditKey {
    pub fn of(edit: &Edit, pass: &str, script: &Outline) -> Self {
        let id = |index: usize| script.tokens().get(index).map_or(u32::MAX, |t| t.id);
        let mut key = [FxBuildHasher.hash_one(pass); 2];
        for change in &edit.changes {
            let Span { start, end } = change.span();
            let action = (mem::discriminant(change), change.text());
            let inside = (id(start), id(end.wrapping_sub(1)));
            let outside = (id(start.wrapping_sub(1)), id(end));
            for (side, edges) in [inside, outside].into_iter().enumerate() {
                let hash = FxBuildHasher.hash_one((side, edges, action));
                // Mixed and summed, because changes come in no particular order.
                let hash = xxh3_64(&hash.to_le_bytes());
                key[side] = key[side].wrapping_add(hash);
            }
        }
        Self(key)
    }
}

/// For each edit that was part of a refused candidate, the chance that it was to blame.
#[derive(Clone, Default)]
pub(super) struct Refusals {
    current: FxHashMap<u64, f32>,
    /// Edits that were refused, and have been given another turn since.
    retried: Rc<FxHashSet<u64>>,
}

impl Refusals {
    pub fn about(&self, key: EditKey) -> f32 {
        let refusals = key
            .0
            .map(|hash| self.current.get(&hash).copied().unwrap_or(0.0));
        refusals[0].max(refusals[1])
    }

    pub fn set(&mut self, key: EditKey, doubt: f32) {
        self.current.extend(key.0.map(|hash| (hash, doubt)));
    }

    pub fn is_retried(&self, key: EditKey) -> bool {
        key.0.iter().any(|hash| self.retried.contains(hash))
    }

    fn allow_retry(&mut self) {
        let refused = self.current.drain().filter(|&(_, doubt)| doubt >= 1.0);
        Rc::make_mut(&mut self.retried).extend(refused.map(|(hash, _)| hash));
    }
}

/// Refusals, kept apart by the kind of trial, since the same edit has another meaning in each.
#[derive(Clone, Default)]
pub(super) struct Memory {
    screened: Refusals,
    unscreened: Refusals,
    detours: Refusals,
}

impl Memory {
    pub fn of(&mut self, trial: Trial) -> &mut Refusals {
        match trial {
            Trial::Likely | Trial::Screened => &mut self.screened,
            Trial::Unscreened => &mut self.unscreened,
            Trial::Detour => &mut self.detours,
        }
    }

    /// Gives every edit another turn. Detours cost too much for that.
    pub fn allow_retry(&mut self) {
        self.screened.allow_retry();
        self.unscreened.allow_retry();
    }
}

/// For each pass, how its recent acceptances compare with the chances that it claimed.
#[derive(Clone, Default)]
pub(super) struct PassWeights(FxHashMap<&'static str, (f32, f32)>);

impl PassWeights {
    /// The weight of the verdicts so far, at each new one.
    const MEMORY: f32 = 0.9;
    /// As many acceptances, expected and seen, are assumed from the start.
    const PRIOR: f32 = 1.0;

    pub fn of(&self, pass: &'static str) -> f32 {
        let (seen, expected) = self.0.get(pass).copied().unwrap_or_default();
        (seen + Self::PRIOR) / (expected + Self::PRIOR)
    }

    pub fn record(&mut self, pass: &'static str, chance: f32, accepted: bool) {
        let (seen, expected) = self.0.entry(pass).or_default();
        *seen = *seen * Self::MEMORY + f32::from(u8::from(accepted));
        *expected = *expected * Self::MEMORY + chance;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::passes::FAMILIES;

    #[test]
    fn edits_with_different_outcomes_share_no_key() {
        for pass in FAMILIES.iter().flat_map(|family| family.passes) {
            for (before, ..) in pass.examples() {
                let script = Outline::from(before);
                let mut outcomes = FxHashMap::default();
                for edit in pass.edits(&script, &|| false) {
                    let outcome = script.apply(&edit.changes).text().clone();
                    for hash in EditKey::of(&edit, pass.name, &script).0 {
                        let first = outcomes.entry(hash).or_insert_with(|| outcome.clone());
                        assert_eq!(*first, outcome, "{} on {before}", pass.name);
                    }
                }
            }
        }
    }
}
