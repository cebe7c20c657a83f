//! The second phase: walks the schedule until no edit helps.

use std::mem;
use std::rc::Rc;

use super::Setup;
use super::agenda::{Agenda, Proposal, View};
use super::composer::Composer;
use super::evidence::Moves;
use super::fitting::Observation;
use super::forecast::Forecast;
use super::lessons::Lessons;
use super::listing::Listing;
use super::schedule::{SCHEDULE, Trial};
use super::screen::Screen;
use super::statement_phase::StatementPhase;
use crate::outline::Outline;
use crate::script::{Power, Script};
use crate::search::{Candidate, Strategy, Text};

/// A detour is given up after this many refusals without a gain on where it started.
const DETOUR_PATIENCE: usize = 12;

#[derive(Clone)]
pub(super) struct EditPhase {
    setup: Rc<Setup>,
    power: Rc<Power>,
    listing: Rc<Listing>,
    best: Text,
    round: usize,
    agenda: Agenda,
    lessons: Lessons,
    /// Whether the script has changed since refused edits last got another turn.
    is_stale: bool,
    /// Whether it has done so before the sweep. A retry after each token that the sweep finds would
    /// take quadratically many runs.
    is_worth_a_retry: bool,
    screen: Screen,
    detour: Option<Detour>,
    pending: Option<Pending>,
}

#[derive(Clone)]
struct Detour {
    /// The state to go back to.
    start: Rc<EditPhase>,
    patience: usize,
}

#[derive(Clone)]
struct Pending {
    proposal: Rc<Proposal>,
    script: Rc<Outline>,
    candidate: Candidate,
}

fn text_of(script: &Outline) -> Text {
    Text {
        bytes: script.text().clone(),
        tokens: script.tokens().len(),
    }
}

impl EditPhase {
    pub fn new(cut: &StatementPhase, setup: Rc<Setup>) -> Self {
        let best = cut.best().clone();
        let script = Script::in_dialect(best.bytes.clone(), setup.dialect);
        let mut phase = Self {
            power: Rc::new(cut.power_over(&script)),
            listing: Listing::new(Rc::new(script.into()), Default::default(), &setup).into(),
            setup,
            best,
            round: 0,
            agenda: Agenda::default(),
            lessons: Lessons::default(),
            is_stale: false,
            is_worth_a_retry: false,
            screen: Screen::default(),
            detour: None,
            pending: None,
        };
        phase.enter(0);
        phase.propose();
        phase
    }

    /// What the model knew about the pending candidate.
    pub fn observe(&self) -> Option<Observation> {
        let proposal = &self.pending.as_ref()?.proposal;
        Some(Observation::new(self.view(), &proposal.members))
    }

    fn script(&self) -> &Outline {
        &self.listing.script
    }

    fn trial(&self) -> Trial {
        SCHEDULE[self.round].trial
    }

    fn view(&self) -> View<'_> {
        View {
            setup: &self.setup,
            listing: &self.listing,
            round: &SCHEDULE[self.round],
            forecast: Forecast {
                model: &self.setup.model,
                lessons: &self.lessons,
                trial: self.trial(),
                on_detour: self.detour.is_some(),
                script_size: self.script().tokens().len(),
            },
        }
    }

    fn enter(&mut self, round: usize) {
        self.round = round;
        self.agenda = Agenda::new(self.view());
    }

    fn propose(&mut self) {
        // After the stop an agenda may be incomplete, so nothing on it is offered.
        while !self.setup.stop.is_due() {
            if (self.detour.as_ref()).is_some_and(|detour| detour.patience == 0) {
                self.turn_back();
            }
            let mut agenda = mem::take(&mut self.agenda);
            let proposal = agenda.next(self.view());
            self.agenda = agenda;
            let Some(mut proposal) = proposal else {
                if self.next_round() {
                    continue;
                }
                return;
            };
            let composer = Composer {
                view: self.view(),
                agenda: &self.agenda,
                screen: &self.screen,
                power: &self.power,
                detour_start: self.detour.as_ref().map(|detour| detour.start.script()),
            };
            match composer.compose(&mut proposal) {
                Ok(script) => return self.offer(proposal, script),
                Err(objection) => self.lessons.rule_out(&proposal, self.trial(), objection),
            }
        }
    }

    fn offer(&mut self, proposal: Proposal, script: Outline) {
        let candidate = Candidate {
            text: text_of(&script),
            pass: proposal.members[0].entry().pass,
            chance: match self.trial() {
                // The model gives the chance that a detour leads somewhere, not that it opens.
                Trial::Detour => 0.5,
                _ => proposal.chance,
            },
        };
        self.pending = Some(Pending {
            proposal: Rc::new(proposal),
            script: Rc::new(script),
            candidate,
        });
    }

    /// Moves on from a round that has nothing left. False when the reduction is over.
    fn next_round(&mut self) -> bool {
        let is_brittle = self.lessons.is_brittle() && self.detour.is_none();
        let mut later = self.round + 1..SCHEDULE.len();
        let index = later.find(|&index| is_brittle || !SCHEDULE[index].only_if_brittle);
        let next = index.map(|index| &SCHEDULE[index]);
        if self.detour.is_some() && next.is_none_or(|round| round.trial == Trial::Detour) {
            self.turn_back();
        } else if next.map_or(self.is_stale, |round| {
            round.after_retry && self.is_worth_a_retry
        }) {
            self.lessons.allow_retry();
            (self.is_stale, self.is_worth_a_retry) = (false, false);
            self.enter(0);
        } else if let Some(index) = index {
            self.enter(index);
        } else {
            return false;
        }
        true
    }

    fn turn_back(&mut self) {
        if let Some(detour) = self.detour.take() {
            *self = Rc::unwrap_or_clone(detour.start);
        }
    }

    fn refuse(&mut self, proposal: &Proposal) {
        let size = self.script().tokens().len();
        if self.lessons.refuse(proposal, self.trial(), size) {
            self.enter(0);
        }
        if let Some(detour) = &mut self.detour {
            detour.patience -= 1;
        }
    }

    fn start_detour(&mut self, proposal: &Proposal, script: &Outline) {
        let mut start = self.clone();
        start.refuse(proposal);
        self.lessons = start.lessons.clone();
        self.detour = Some(Detour {
            start: Rc::new(start),
            patience: DETOUR_PATIENCE,
        });
        self.lessons.allow_retry();
        if SCHEDULE[self.round].only_if_brittle {
            (self.lessons.evidence, self.lessons.histories) = Default::default();
        }
        let newest = self.script().tokens().iter().map(|token| token.id).max();
        let ids = script.tokens().iter().map(|token| token.id);
        let mut written = ids.filter(|&id| Some(id) > newest);
        self.lessons.scaffold = written.next().zip(written.next_back()).map(Into::into);
    }

    fn accept(&mut self, proposal: &Proposal, script: Rc<Outline>) {
        match self.trial() {
            Trial::Detour => self.start_detour(proposal, &script),
            Trial::Screened => {}
            _ => self.screen.tolerate(&self.listing.script, &script),
        }
        (self.detour).take_if(|detour| script.weight() < detour.start.script().weight());
        if self.detour.is_none() {
            self.best = text_of(&script);
        }
        let moves = Moves::between(self.script(), &script);
        (self.lessons).accept(proposal, self.trial(), &moves, script.tokens().len());
        let fresh = moves.difference(self.script(), &script);
        self.listing = Listing::new(script, fresh, &self.setup).into();
        self.is_stale = true;
        self.is_worth_a_retry |= self.trial() != Trial::Exhaustive;
        self.screen.rebase();
        self.enter(0);
    }
}

impl Strategy for EditPhase {
    fn candidate(&self) -> Option<&Candidate> {
        self.pending.as_ref().map(|pending| &pending.candidate)
    }

    fn advance(&mut self, accepted: bool) {
        // The candidate is freed before the next one is built: each may be large.
        match self
            .pending
            .take()
            .map(|p| (p.proposal, accepted.then_some(p.script)))
        {
            Some((proposal, Some(script))) => self.accept(&proposal, script),
            Some((proposal, None)) => self.refuse(&proposal),
            None => return,
        }
        self.propose();
    }

    fn best(&self) -> &Text {
        &self.best
    }
}
