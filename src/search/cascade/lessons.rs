//! All that the verdicts of one reduction have taught.

use super::agenda::{Member, Proposal};
use super::composer::Objection;
use super::copies::Ties;
use super::evidence::{Evidence, Moves};
use super::memory::{EditKey, Histories, Refusals};
use super::schedule::Trial;

/// After refusals with a joint chance below e to the minus this, the model is taken to be wrong.
const BRITTLE: f32 = 5.0;

#[derive(Clone, Default)]
pub(super) struct Lessons {
    /// For edits that shrink and for detours, since the same edit has another meaning as each.
    refusals: [Refusals; 2],
    pub evidence: Evidence,
    pub histories: Histories,
    pub ties: Ties,
    /// Minus the log of the chance of the refusals since the last acceptance.
    surprise: f32,
    /// The pass of the latest acceptance.
    pub latest_pass: &'static str,
    /// The ids of the first and the last token that the latest detour wrote.
    pub scaffold: Option<[u32; 2]>,
}

fn doubts(proposal: &Proposal) -> Vec<(EditKey, f32)> {
    let doubt = |member: &Member| (member.entry().key, member.doubt.overall());
    proposal.members.iter().map(doubt).collect()
}

impl Lessons {
    pub fn refusals(&self, trial: Trial) -> &Refusals {
        &self.refusals[usize::from(trial == Trial::Detour)]
    }

    fn refusals_mut(&mut self, trial: Trial) -> &mut Refusals {
        &mut self.refusals[usize::from(trial == Trial::Detour)]
    }

    /// Whether even harmless edits lose the bug, as when it depends on the layout of memory.
    pub fn is_brittle(&self) -> bool {
        self.surprise > BRITTLE
    }

    /// Gives every edit another turn. Detours cost too much for that.
    pub fn allow_retry(&mut self) {
        self.refusals_mut(Trial::Screened).allow_retry();
    }

    /// Takes in that `proposal` gets no run.
    pub fn rule_out(&mut self, proposal: &Proposal, trial: Trial, objection: Objection) {
        let refusals = self.refusals_mut(trial);
        match &doubts(proposal)[..] {
            [(key, _)] => refusals.rule_out(*key, objection == Objection::Screen),
            doubts => refusals.spread_blame(doubts),
        }
    }

    /// Takes in a refusal. Returns whether the odds have changed so much as to call for a new start.
    pub fn refuse(&mut self, proposal: &Proposal, trial: Trial, script_size: usize) -> bool {
        (self.refusals_mut(trial)).refuse(&doubts(proposal), script_size);
        // That one copy alone cannot change says nothing about its tokens.
        if let ([only], Trial::Screened) = (&proposal.members[..], trial)
            && (only.entry().is_in_step() || !only.doubt.seems_tied())
        {
            self.evidence.add(only.entry().footprint.clone());
        }
        let was_brittle = self.is_brittle();
        self.surprise -= (-proposal.chance).ln_1p();
        self.weigh(proposal, trial, false) || self.is_brittle() != was_brittle
    }

    /// Takes in an acceptance, which has made these `moves`.
    pub fn accept(&mut self, proposal: &Proposal, trial: Trial, moves: &Moves, script_size: usize) {
        let accepted = doubts(proposal).iter().map(|edit| edit.0).collect();
        self.refusals_mut(trial).acquit(&accepted, script_size);
        self.evidence.rebase(moves);
        (self.surprise, self.latest_pass) = (0.0, proposal.members[0].entry().pass);
        self.weigh(proposal, trial, true);
    }

    /// Notes the verdict for the pass and for the tie. Returns whether the tie has just become likely.
    fn weigh(&mut self, proposal: &Proposal, trial: Trial, accepted: bool) -> bool {
        if trial == Trial::Detour {
            return false;
        }
        let (first, members) = (&proposal.members[0], &proposal.members);
        (self.histories).record(first.entry().pass, proposal.chance, accepted);
        let Some(repeated) = first.entry().repeated else {
            return false;
        };
        // Several edits to single copies may happen to be in step.
        if accepted && !repeated.is_in_step && members.len() > 1 {
            return false;
        }
        let likelihood = |doubt_if: fn(&Member) -> f32| {
            let doubt = |member: &Member| match member.entry().repeated {
                Some(other) if other.tie == repeated.tie => doubt_if(member),
                _ => member.doubt.overall(),
            };
            let chance: f32 = members.iter().map(|member| 1.0 - doubt(member)).product();
            (if accepted { chance } else { 1.0 - chance }).max(1e-6)
        };
        let ratio = likelihood(|member| member.doubt.tied) / likelihood(|member| member.doubt.free);
        self.ties.record(repeated.tie, ratio);
        !first.doubt.seems_tied() && self.ties.belief(repeated.tie, repeated.length) >= 0.5
    }
}
