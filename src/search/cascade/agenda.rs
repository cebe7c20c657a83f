//! The edits of one round on one script, ordered by the tokens that a run is expected to save.
//!
//! Each edit has a doubt: the chance that it loses the bug. Edits of one group are tried together
//! as long as that raises the expected saving, and a refusal raises the doubt about each. With even
//! doubts this bisects as ddmin does, but it need not start over after an acceptance. The idea is
//! that of Wang et al., "Probabilistic Delta Debugging" (2021).

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use super::Setup;
use super::forecast::{Doubt, Forecast};
use super::listing::{Entry, Listing, SAVING_ERROR};
use super::schedule::{Round, Trial};

/// What an edit that saves only bytes is worth, in tokens, when edits are put in order.
const BYTES_ONLY: f32 = 0.25;
/// A group's rank may be this far out of date, which spares working it out after every verdict.
const STALE_RANK: f32 = 0.85;
/// With this power on the chance, a group is cut where a refusal is as likely as an acceptance.
const CAUTION: f64 = 1.4;
/// The factor on the rank of an edit that undoes a detour: the others get their turn first.
const UNDOING: f32 = 0.02;

/// Edits to try at once.
#[derive(Clone)]
pub(super) struct Proposal {
    pub members: Vec<Member>,
    pub chance: f32,
    gain: f32,
}

/// One edit of a proposal.
#[derive(Clone)]
pub(super) struct Member {
    entries: Rc<Vec<Entry>>,
    index: usize,
    pub doubt: Doubt,
}

impl Member {
    pub fn entry(&self) -> &Entry {
        &self.entries[self.index]
    }

    fn chance(&self) -> f32 {
        1.0 - self.doubt.overall()
    }

    fn saving(&self) -> f32 {
        (self.entry().saving as f32).max(BYTES_ONLY)
    }
}

/// A range of one pass's entries. Numbers are held as their bits, which order as they do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    gain: u32,
    pass: Reverse<u32>,
    start: u32,
    end: u32,
    chance: u32,
}

/// What an agenda is drawn from.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub setup: &'a Setup,
    pub listing: &'a Listing,
    pub round: &'a Round,
    pub forecast: Forecast<'a>,
}

#[derive(Clone, Default)]
pub(super) struct Agenda(BinaryHeap<Group>);

impl Agenda {
    pub fn new(view: View) -> Self {
        let mut groups = Vec::new();
        for (index, pass) in view.setup.passes.iter().enumerate() {
            let takes_part = view.round.stages.contains(&pass.stage)
                && view.forecast.script_size >= view.round.least_size
                && (!view.round.only_latest_pass || view.forecast.lessons.latest_pass == pass.name);
            if !takes_part {
                continue;
            }
            let is_grouped = view.round.trial.has_groups();
            let entries = view.listing.entries(index, view.setup);
            let mut end = 0;
            for entries in entries.chunk_by(|a, b| is_grouped && a.shares_group_with(b)) {
                let start = end;
                end += entries.len() as u32;
                let group = Group {
                    gain: 0,
                    pass: Reverse(index as u32),
                    start,
                    end,
                    chance: 0,
                };
                groups.extend(view.choose(group).map(|proposal| group.ranked(&proposal)));
            }
        }
        Self(groups.into())
    }

    /// The most promising edits. They stay on the agenda until the lessons rule them out.
    pub fn next(&mut self, view: View) -> Option<Proposal> {
        loop {
            let group = self.0.pop()?;
            let Some(proposal) = view.choose(group) else {
                continue;
            };
            let rival = self.0.peek().map_or(0.0, |next| f32::from_bits(next.gain));
            self.0.push(group.ranked(&proposal));
            if proposal.gain >= STALE_RANK * rival {
                return Some(proposal);
            }
        }
    }

    /// The proposals with at least this `chance`, the likeliest first.
    pub fn likely(&self, view: View, chance: f32) -> Vec<Proposal> {
        let groups = (self.0.iter()).filter(|group| f32::from_bits(group.chance) >= chance);
        let mut groups: Vec<_> = groups.collect();
        groups.sort_by_key(|&&group| Reverse((group.chance, group)));
        let proposals = groups.into_iter().filter_map(|&group| view.choose(group));
        proposals.filter(|other| other.chance >= chance).collect()
    }
}

impl Group {
    fn ranked(self, proposal: &Proposal) -> Self {
        Self {
            gain: proposal.gain.to_bits(),
            chance: proposal.chance.to_bits(),
            ..self
        }
    }
}

impl View<'_> {
    /// The edits of `group` that make the best use of a run, if they are worth one.
    fn choose(self, group: Group) -> Option<Proposal> {
        let (round, forecast) = (self.round, self.forecast);
        let entries = self.listing.entries(group.pass.0 as usize, self.setup);
        let member = |index: usize| {
            let entry = &entries[index];
            let fits = match round.trial {
                Trial::Detour => entry.saving <= SAVING_ERROR,
                _ => entry.saving >= -SAVING_ERROR,
            };
            Some(Member {
                doubt: fits.then(|| forecast.doubt(entry))??,
                entries: entries.clone(),
                index,
            })
        };
        let indices = group.start as usize..group.end as usize;
        let members = best_together(indices.filter_map(member).collect());
        let is_in_step = members.first()?.entry().is_in_step();
        let chance: f64 = members
            .iter()
            .map(|m| 1.0 - f64::from(m.doubt.overall()))
            .product();
        let (chance, saving) = (
            chance as f32,
            members.iter().map(Member::saving).sum::<f32>(),
        );

        let size = forecast.script_size as f32;
        let is_required = round.trial == Trial::Exhaustive && !is_in_step;
        // The root, because smaller edits can mostly do what a large one does.
        let is_worthwhile = chance * saving.max(1.0).sqrt() >= round.least_gain * self.setup.thrift
            && chance * saving >= round.least_share * size;
        if !is_required && !is_worthwhile {
            return None;
        }
        // On a detour runs are few, so the likeliest edits come first, whatever they save.
        let mut gain = chance * saving.min(if forecast.on_detour { 2.0 } else { size });
        let script = &self.listing.script;
        let undo = |ids| (members.iter()).any(|m| m.entry().footprint.has_all(ids, script));
        if forecast.lessons.scaffold.is_some_and(undo) {
            gain *= UNDOING;
        }
        Some(Proposal {
            members,
            chance,
            gain,
        })
    }
}

/// The best edit of a group, or as many of the least doubted as promise more.
fn best_together(mut members: Vec<Member>) -> Vec<Member> {
    if members.len() < 2 {
        return members;
    }
    let worth = |member: &&Member| (member.saving() * member.chance()).to_bits();
    let best = members.iter().max_by_key(worth).cloned();
    let merit = |saving: f32, chance: f64| f64::from(saving) * chance.powf(CAUTION);
    let alone = best
        .as_ref()
        .map(|best| merit(best.saving(), best.chance().into()));
    let (mut best_count, mut best_merit) = (0, alone.unwrap_or(0.0));

    // So each refusal of a group raises its doubts, until its edits stand alone.
    members.retain(|member| member.chance() >= 0.5);
    let risk_per_token = |member: &Member| -(-member.doubt.overall()).ln_1p() / member.saving();
    members.sort_by_cached_key(|member| risk_per_token(member).to_bits());
    let (mut saving, mut chance) = (0.0, 1.0);
    for (count, member) in (1..).zip(&members) {
        saving += member.saving();
        chance *= 1.0 - f64::from(member.doubt.overall());
        if count > 1 && merit(saving, chance) > best_merit {
            (best_count, best_merit) = (count, merit(saving, chance));
        }
    }
    members.truncate(best_count);
    members.extend(best.filter(|_| best_count == 0));
    members
}
