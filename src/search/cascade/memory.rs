//! What refusals have taught: which edits are in doubt, and which passes pay.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use smallvec::SmallVec;

use super::schedule::Trial;
use crate::outline::Outline;
use crate::passes::Edit;
use crate::script::Change;

/// Recognises an edit after others have changed the script: once by the tokens at the edges of
/// what it changes, which outlast changes around it, and once by the tokens just outside, which
/// outlast changes within.
#[derive(Clone, Copy)]
pub(super) struct Key([u64; 2]);

impl Key {
    pub fn of(edit: &Edit, pass: &str, script: &Outline) -> Self {
        let id = |index: usize| script.tokens().get(index).map(|token| token.id);
        let mut hashers = [0, 1].map(FxHasher::with_seed);
        // Of a coupled edit's long tail, only what it writes is steady enough to identify it.
        let identifying = if edit.changes.len() > 2 { 1 } else { 2 };
        for change in edit.changes.iter().take(identifying) {
            let (span, text) = match change {
                Change::Remove(span, _) => (span.clone(), &[][..]),
                Change::Replace(span, text) => (span.clone(), &text[..]),
                Change::Tidy(gaps) => (gaps.clone(), &[][..]),
            };
            if span.is_empty() && text.is_empty() {
                continue;
            }
            (id(span.start), id(span.end.wrapping_sub(1)), text).hash(&mut hashers[0]);
            (id(span.start.wrapping_sub(1)), id(span.end), text).hash(&mut hashers[1]);
        }
        let mut texts: SmallVec<[&[u8]; 4]> = SmallVec::new();
        for change in edit.changes.iter().skip(identifying) {
            if let Change::Replace(_, text) = change
                && texts.len() < texts.inline_size()
                && !texts.contains(&&text[..])
            {
                texts.push(text);
            }
        }
        Self(hashers.map(|mut hasher| {
            (pass, &texts).hash(&mut hasher);
            hasher.finish()
        }))
    }
}

/// For each edit that was part of a refused candidate, the chance that it was to blame.
#[derive(Clone, Default)]
pub(super) struct Doubts {
    current: FxHashMap<u64, f32>,
    /// Edits that were refused, and have been given another turn since.
    pardoned: Rc<FxHashSet<u64>>,
}

impl Doubts {
    pub fn about(&self, key: Key) -> f32 {
        let doubts = key
            .0
            .map(|hash| self.current.get(&hash).copied().unwrap_or(0.0));
        doubts[0].max(doubts[1])
    }

    pub fn set(&mut self, key: Key, doubt: f32) {
        self.current.extend(key.0.map(|hash| (hash, doubt)));
    }

    pub fn was_pardoned(&self, key: Key) -> bool {
        key.0.iter().any(|hash| self.pardoned.contains(hash))
    }

    fn pardon(&mut self) {
        let refused = self.current.drain().filter(|&(_, doubt)| doubt >= 1.0);
        Rc::make_mut(&mut self.pardoned).extend(refused.map(|(hash, _)| hash));
    }
}

/// Doubts, kept apart by the kind of trial, since the same edit has another meaning in each.
#[derive(Clone, Default)]
pub(super) struct Memory {
    screened: Doubts,
    unscreened: Doubts,
    detours: Doubts,
}

impl Memory {
    pub fn of(&mut self, trial: Trial) -> &mut Doubts {
        match trial {
            Trial::Likely | Trial::Screened => &mut self.screened,
            Trial::Unscreened => &mut self.unscreened,
            Trial::Detour => &mut self.detours,
        }
    }

    /// Gives every edit another turn. Detours cost too much for that.
    pub fn pardon(&mut self) {
        self.screened.pardon();
        self.unscreened.pardon();
    }
}

/// For each pass, how its recent acceptances compare with the chances that it claimed.
#[derive(Clone, Default)]
pub(super) struct Luck(FxHashMap<&'static str, (f32, f32)>);

impl Luck {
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
