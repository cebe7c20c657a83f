//! A script with the edits of each pass, listed once however many rounds ask for them.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::Setup;
use super::copies::{Copies, Tie};
use super::evidence::Footprint;
use super::facts::{self, Fact, Vocabulary, scale};
use super::memory::EditKey;
use crate::outline::{Flaw, Outline};
use crate::passes::{Edit, HUGE, Pass, Stage};

/// An edit's saving is estimated, and may be this much too low.
pub(super) const SAVING_ERROR: isize = 2;
/// A script of more tokens is mostly data, and its copies are not looked for.
const LARGEST_MIRRORED: usize = 8 * HUGE;
/// A detour may add this many tokens.
const LONGEST_DETOUR: isize = 8;
/// In a larger group, the number of edits that lose the bug is assumed not to grow with its size.
const TYPICAL_GROUP: f32 = 4.0;

pub(super) struct Listing {
    pub script: Rc<Outline>,
    /// Where it differs from the script before.
    fresh: Footprint,
    is_flawed: OnceCell<bool>,
    copies: OnceCell<Copies>,
    vocabulary: OnceCell<Vocabulary>,
    /// For each of the setup's passes.
    entries: Vec<OnceCell<Rc<Vec<Entry>>>>,
}

pub(super) struct Entry {
    pub edit: Edit,
    pub pass: &'static str,
    pub key: EditKey,
    pub saving: isize,
    pub footprint: Footprint,
    pub repeated: Option<Repeated>,
    group_size: usize,
    /// The weight of its [`Listing::facts`].
    pub log_odds: f32,
}

/// How an edit stands to the copies of the text that it changes.
#[derive(Clone, Copy)]
pub(super) struct Repeated {
    pub tie: Tie,
    /// The tokens in one copy.
    pub length: usize,
    pub is_in_step: bool,
}

impl Entry {
    fn new(edit: Edit, pass: &Pass, repeated: Option<Repeated>, script: &Outline) -> Self {
        Self {
            pass: pass.name,
            key: EditKey::of(&edit, script),
            saving: edit.saving(script),
            footprint: Footprint::of(&edit.changes),
            repeated,
            group_size: 1,
            log_odds: 0.0,
            edit,
        }
    }

    pub fn is_in_step(&self) -> bool {
        self.repeated.is_some_and(|repeated| repeated.is_in_step)
    }

    pub fn shares_group_with(&self, other: &Self) -> bool {
        self.edit.group.is_some()
            && (self.edit.group, self.is_in_step()) == (other.edit.group, other.is_in_step())
    }

    /// The factor on the model's odds against it.
    pub fn dilution(&self) -> f32 {
        (TYPICAL_GROUP / self.group_size as f32).min(1.0)
    }
}

impl Listing {
    pub fn new(script: Rc<Outline>, fresh: Footprint, setup: &Setup) -> Self {
        Self {
            script,
            fresh,
            is_flawed: OnceCell::new(),
            copies: OnceCell::new(),
            vocabulary: OnceCell::new(),
            entries: setup.passes.iter().map(|_| OnceCell::new()).collect(),
        }
    }

    /// The edits of the setup's pass at `index`, group by group.
    pub fn entries(&self, index: usize, setup: &Setup) -> &Rc<Vec<Entry>> {
        self.entries[index].get_or_init(|| self.list(setup.passes[index], setup).into())
    }

    fn list(&self, pass: &Pass, setup: &Setup) -> Vec<Entry> {
        let script = &self.script;
        let edits = pass.edits(script, &|| setup.stop.is_due());
        // These stages get large scripts, and a statement's copy is no reason to keep it.
        let mirrors = !matches!(
            pass.stage,
            Stage::Layout | Stage::Statements | Stage::Series
        ) && script.tokens().len() < LARGEST_MIRRORED;
        let mut entries = Vec::with_capacity(edits.len());
        let mut in_step = FxHashSet::default();
        for edit in edits {
            let copies = mirrors.then(|| self.copies.get_or_init(|| Copies::new(script)));
            let mut repeated = None;
            if let Some(mirrored) = copies.and_then(|copies| copies.mirror(&edit, script)) {
                let form = |is_in_step| {
                    Some(Repeated {
                        tie: mirrored.tie,
                        length: mirrored.length,
                        is_in_step,
                    })
                };
                repeated = form(false);
                let entry = Entry::new(mirrored.edit, pass, form(true), script);
                // Each copy's edit has the same mirror.
                entries.extend(in_step.insert(entry.key).then_some(entry));
            }
            entries.push(Entry::new(edit, pass, repeated, script));
        }
        entries.retain(|entry| entry.saving >= -LONGEST_DETOUR);
        entries.sort_by_cached_key(|entry| (entry.is_in_step(), entry.edit.group));
        for group in entries.chunk_by_mut(Entry::shares_group_with) {
            let size = group.len();
            for entry in group {
                entry.group_size = size;
                let mut log_odds = 0.0;
                self.facts(entry, |fact| {
                    log_odds += setup.model.weight(pass.name, fact)
                });
                entry.log_odds = log_odds;
            }
        }
        entries
    }

    /// Gives `note` the facts about `entry` that no verdict changes.
    pub fn facts(&self, entry: &Entry, mut note: impl FnMut(Fact)) {
        facts::describe(&entry.edit, &entry.footprint, &self.script, &mut note);
        let vocabulary = self.vocabulary.get_or_init(|| Vocabulary::of(&self.script));
        vocabulary.describe(&entry.footprint, &mut note);
        note(Fact::Saves(scale(entry.saving.max(0) as usize, 6)));
        note(Fact::GroupSize(scale(entry.group_size, 6)));
        if entry.footprint.touches(&self.fresh) {
            note(Fact::Fresh);
        }
        if *(self.is_flawed).get_or_init(|| self.script.flaws(Flaw::Syntax) > 0) {
            note(Fact::FlawedScript);
        }
    }
}
