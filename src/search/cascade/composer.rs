//! From a proposal to a script that is worth a run.

use super::agenda::{Agenda, Member, Proposal, View};
use super::evidence::Footprint;
use super::schedule::Trial;
use super::screen::Screen;
use crate::outline::Outline;
use crate::passes::HUGE;
use crate::script::{Change, Power};

/// Unrelated edits with this chance join a candidate: fewer runs are then expected than apart.
const LIKELY: f32 = 0.8;
/// They stop joining before its chance falls below this. It is above even, since a refusal is
/// likelier than the product says: edits that are misjudged tend to be so together.
const LEAST_JOINT: f32 = 0.6;
/// Each that asks to join is applied and screened, so only this many may.
const MOST_COMPANIONS: usize = 12;

/// Why a proposal gets no run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Objection {
    /// It would probably not compile.
    Screen,
    /// It does not shrink the script, say, or has more power than the original.
    Other,
}

pub(super) struct Composer<'a> {
    pub view: View<'a>,
    pub agenda: &'a Agenda,
    pub screen: &'a Screen,
    pub power: &'a Power,
    /// The script that the current detour left.
    pub detour_start: Option<&'a Outline>,
}

fn changes(members: &[Member]) -> impl Iterator<Item = &Change> {
    (members.iter()).flat_map(|member| &member.entry().edit.changes)
}

impl Composer<'_> {
    /// The script after `proposal`, which likely edits elsewhere in the script may join.
    pub fn compose(&self, proposal: &mut Proposal) -> Result<Outline, Objection> {
        let mut script = self.carry_out(&proposal.members)?;
        if self.view.round.trial != Trial::Screened
            || proposal.chance < LEAST_JOINT
            || self.view.listing.script.tokens().len() >= HUGE
        {
            return Ok(script);
        }
        let mut footprint = Footprint::of(changes(&proposal.members));
        let mut asked = 0;
        for other in (self.agenda).likely(self.view, LIKELY.max(LEAST_JOINT / proposal.chance)) {
            if asked == MOST_COMPANIONS
                || proposal.chance * other.chance < LEAST_JOINT
                || Footprint::of(changes(&other.members)).touches(&footprint)
            {
                continue;
            }
            asked += 1;
            let members = [&proposal.members[..], &other.members].concat();
            if let Ok(joint) = self.carry_out(&members)
                && joint.is_smaller_than(&script)
            {
                footprint = Footprint::of(changes(&members));
                (proposal.members, script) = (members, joint);
                proposal.chance *= other.chance;
            }
        }
        Ok(script)
    }

    fn carry_out(&self, members: &[Member]) -> Result<Outline, Objection> {
        let (current, trial) = (&*self.view.listing.script, self.view.round.trial);
        let script = current.apply(changes(members));
        let is = |other: &Outline| script.text() == other.text();
        let is_eligible = script.is_smaller_than(current) != (trial == Trial::Detour)
            && !script.tokens().is_empty()
            && !is(current)
            && !self.detour_start.is_some_and(is)
            && script.illegal_tokens() <= current.illegal_tokens();
        if !is_eligible {
            Err(Objection::Other)
        } else if trial.is_screened() && !self.screen.passes(current, &script) {
            Err(Objection::Screen)
        } else if !self.power.allows(current, &script) {
            Err(Objection::Other)
        } else {
            Ok(script)
        }
    }
}
