//! The edits of one stage on one script, ordered by the tokens that a run is expected to save.
//!
//! Each edit has a doubt: the chance that it loses the bug. Edits of one group are tried together
//! as long as that raises the expected saving, and a refusal raises the doubt about each. With even
//! refusals this bisects as ddmin does, but it need not start over after an acceptance. The idea is
//! that of Wang et al., "Probabilistic Delta Debugging" (2021).

use std::collections::BinaryHeap;
use std::ops::Range;
use std::rc::Rc;

use super::Setup;
use super::memory::{EditKey, PassWeights, Refusals};
use super::schedule::{Round, Trial};
use crate::outline::Outline;
use crate::passes::Edit;
use crate::passes::{FAMILIES, Tier};
use crate::script::Change;

/// In a larger group, the number of edits that lose the bug is assumed not to grow with its size.
const TYPICAL_GROUP: f32 = 4.0;
/// What is left of an edit's chance once it has been refused on an earlier script.
const SECOND_CHANCE: f32 = 0.25;
/// An edit's saving is estimated, and may be this much too low.
const SAVING_ERROR: isize = 2;

fn chance(tier: Tier) -> f32 {
    [0.05, 0.12, 0.27, 0.48, 0.66, 0.88][tier as usize]
}

struct Entry {
    edit: Edit,
    key: EditKey,
    saving: f32,
    prior_doubt: f32,
}

/// One pass's entries, and its groups with the best first.
#[derive(Clone)]
struct Queue {
    pass: &'static str,
    entries: Rc<[Entry]>,
    /// A gain as its bits, which order as it does, and a range of entries.
    groups: BinaryHeap<(u32, u32, u32)>,
}

#[derive(Clone, Default)]
pub(super) struct Agenda {
    queues: Vec<Queue>,
    script_size: f32,
    /// On a detour runs are few, so the likeliest edits come first, whatever they save.
    is_cautious: bool,
}

/// Edits to try at once.
#[derive(Clone)]
pub(super) struct Proposal {
    pub pass: &'static str,
    pub chance: f32,
    queue: usize,
    group: Range<usize>,
    /// Entries, each with the doubt about it.
    chosen: Vec<(usize, f32)>,
    gain: f32,
}

impl Agenda {
    pub fn new(
        stage: &Round,
        script: &Outline,
        setup: &Setup,
        refusals: &Refusals,
        is_cautious: bool,
    ) -> Self {
        let size = script.tokens().len();
        let mut agenda = Self {
            queues: Vec::new(),
            script_size: size as f32,
            is_cautious,
        };
        let families = FAMILIES.iter().filter(|family| setup.wants(family.name));
        for pass in families
            .flat_map(|family| family.passes)
            .filter(|pass| stage.stages.contains(&pass.stage) && setup.wants(pass.name))
        {
            let edits = pass.edits(script, &|| setup.stop.is_due());
            agenda.add(pass.name, edits, stage.trial, script, refusals);
        }
        agenda
    }

    fn add(
        &mut self,
        pass: &'static str,
        mut edits: Vec<Edit>,
        trial: Trial,
        script: &Outline,
        refusals: &Refusals,
    ) {
        edits.sort_by_key(|edit| edit.group);
        let mut entries = Vec::new();
        for mut edit in edits {
            if edit.changes.is_empty()
                || matches!(trial, Trial::Likely | Trial::Unscreened) && edit.tier == Tier::LongShot
            {
                continue;
            }
            let key = EditKey::of(&edit, pass, script);
            if refusals.about(key) >= 1.0 {
                continue;
            }
            let saving = edit.saving(script);
            let fits = match trial {
                Trial::Detour => (-4 * SAVING_ERROR..=SAVING_ERROR).contains(&saving),
                _ => saving >= -SAVING_ERROR,
            };
            edit.group = edit.group.filter(|_| trial != Trial::Detour);
            if fits {
                entries.push(Entry {
                    key,
                    // An edit that saves no token still saves bytes.
                    saving: (saving as f32)
                        .clamp(0.25, if self.is_cautious { 2.0 } else { f32::MAX }),
                    prior_doubt: 1.0 - chance(edit.tier),
                    edit,
                });
            }
        }

        let mut groups = Vec::new();
        let together =
            |a: &Entry, b: &Entry| a.edit.group.is_some() && a.edit.group == b.edit.group;
        for group in entries.chunk_by_mut(together) {
            let dilution = (TYPICAL_GROUP / group.len() as f32).min(1.0);
            for entry in &mut *group {
                entry.prior_doubt *= dilution;
                if refusals.is_retried(entry.key) {
                    entry.prior_doubt = 1.0 - SECOND_CHANCE * (1.0 - entry.prior_doubt);
                }
            }
            let start = groups.last().map_or(0, |last: &Range<usize>| last.end);
            groups.push(start..start + group.len());
        }
        if !groups.is_empty() {
            self.queues.push(Queue {
                pass,
                entries: entries.into(),
                groups: BinaryHeap::with_capacity(groups.len()),
            });
            for group in groups {
                self.enqueue(self.queues.len() - 1, group, refusals);
            }
        }
    }

    fn enqueue(&mut self, queue: usize, group: Range<usize>, refusals: &Refusals) {
        let Proposal { gain, group, .. } = self.choose(queue, group, refusals);
        if gain > 0.0 {
            let entry = (gain.to_bits(), group.start as u32, group.end as u32);
            self.queues[queue].groups.push(entry);
        }
    }

    /// The least doubted edits of a group, as many as give the best expected saving.
    fn choose(&self, queue: usize, group: Range<usize>, refusals: &Refusals) -> Proposal {
        let Queue { pass, entries, .. } = &self.queues[queue];
        let doubt = |index: usize| {
            (
                index,
                refusals
                    .about(entries[index].key)
                    .max(entries[index].prior_doubt),
            )
        };
        let mut chosen: Vec<_> = group.clone().map(doubt).collect();
        chosen.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (mut saving, mut chance) = (0.0, 1.0);
        let (mut count, mut best_gain, mut best_chance) = (0, 0.0, 0.0);
        for (taken, &(index, doubt)) in chosen.iter().enumerate() {
            // So each refusal of a group raises its refusals, until its edits stand alone.
            if taken > 0 && doubt > 0.5 {
                break;
            }
            saving += f64::from(entries[index].saving);
            chance *= 1.0 - f64::from(doubt);
            // The more of a script goes, the likelier the bug goes with it.
            let share = (saving / f64::from(self.script_size)).min(1.0);
            let gain = saving * chance * (1.0 - 0.5 * share);
            if gain > best_gain {
                (count, best_gain, best_chance) = (taken + 1, gain, chance);
            }
        }
        chosen.truncate(count);
        Proposal {
            pass,
            chance: best_chance as f32,
            queue,
            group,
            chosen,
            gain: best_gain as f32,
        }
    }

    /// Takes the most promising edits off the agenda.
    pub fn next(&mut self, refusals: &Refusals, weights: &PassWeights) -> Option<Proposal> {
        loop {
            let promise = |(index, queue): (usize, &Queue)| {
                let gain = f32::from_bits(queue.groups.peek()?.0) * weights.of(queue.pass);
                Some((gain.to_bits(), std::cmp::Reverse(index)))
            };
            let queue = self
                .queues
                .iter()
                .enumerate()
                .filter_map(promise)
                .max()?
                .1
                .0;
            let (_, start, end) = self.queues[queue].groups.pop()?;
            let proposal = self.choose(queue, start as usize..end as usize, refusals);
            if !proposal.chosen.is_empty() {
                return Some(proposal);
            }
        }
    }

    pub fn changes(&self, proposal: &Proposal) -> impl Iterator<Item = &Change> {
        let entries = &self.queues[proposal.queue].entries;
        (proposal.chosen.iter()).flat_map(|&(index, _)| &entries[index].edit.changes)
    }

    /// Spreads the blame over the proposal's edits, and puts back those that may be innocent.
    pub fn refuse(&mut self, proposal: &Proposal, refusals: &mut Refusals) {
        let entries = &self.queues[proposal.queue].entries;
        for &(index, doubt) in &proposal.chosen {
            let is_alone = proposal.chosen.len() == 1;
            let blame = if is_alone {
                1.0
            } else {
                (doubt / (1.0 - proposal.chance))
                    .max(1.05 * doubt)
                    .min(0.99)
            };
            refusals.set(entries[index].key, blame);
        }
        self.enqueue(proposal.queue, proposal.group.clone(), refusals);
    }
}

impl Proposal {
    pub fn has_no_group(&self) -> bool {
        self.group.len() == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refusals_empty_a_group_of_unlikely_edits_of_unequal_size() {
        let script = Outline::from(&*"a ".repeat(2000));
        let edit = |span| Edit {
            changes: [Change::delete(span)].into(),
            tier: Tier::LongShot,
            group: Some(0),
            subject: None,
        };
        let edits = [0..1, 1..900].map(edit);
        let mut refusals = Refusals::default();
        let mut agenda = Agenda {
            script_size: 2000.0,
            ..Agenda::default()
        };
        agenda.add("test", edits.into(), Trial::Screened, &script, &refusals);
        for _ in 0..2 {
            let proposal = agenda.next(&refusals, &PassWeights::default()).unwrap();
            agenda.refuse(&proposal, &mut refusals);
        }
        assert!(agenda.next(&refusals, &PassWeights::default()).is_none());
    }
}
