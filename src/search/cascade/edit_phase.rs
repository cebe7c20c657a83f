//! The second phase: walks the schedule until no edit helps.

use std::rc::Rc;

use super::Setup;
use super::agenda::{Agenda, Proposal};
use super::memory::{Memory, PassWeights};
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
    script: Rc<Outline>,
    best: Text,
    stage: usize,
    agenda: Agenda,
    memory: Memory,
    /// Whether the script has changed since refusals were last retried.
    is_stale: bool,
    weights: PassWeights,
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
    proposal: Proposal,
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
        let text = cut.best().clone();
        let script = Rc::new(Outline::from(Script::in_dialect(
            text.bytes.clone(),
            setup.dialect,
        )));
        let mut phase = Self {
            setup,
            power: Rc::new(cut.power_over(&script)),
            script,
            best: text,
            stage: 0,
            agenda: Agenda::default(),
            memory: Memory::default(),
            is_stale: false,
            weights: PassWeights::default(),
            screen: Screen::default(),
            detour: None,
            pending: None,
        };
        phase.enter(0);
        phase.propose();
        phase
    }

    fn trial(&self) -> Trial {
        SCHEDULE[self.stage].trial
    }

    fn enter(&mut self, stage: usize) {
        self.stage = stage;
        let refusals = self.memory.of(self.trial());
        self.agenda = Agenda::new(
            &SCHEDULE[stage],
            &self.script,
            &self.setup,
            refusals,
            self.detour.is_some(),
        );
    }

    fn propose(&mut self) {
        // After the stop an agenda may be incomplete, so nothing on it is offered.
        while !self.setup.stop.is_due() {
            if self
                .detour
                .as_ref()
                .is_some_and(|detour| detour.patience == 0)
            {
                self.turn_back();
            }
            let refusals = self.memory.of(self.trial());
            let Some(proposal) = self.agenda.next(refusals, &self.weights) else {
                if self.next_stage() {
                    continue;
                }
                return;
            };
            let script = self.script.apply(self.agenda.changes(&proposal));
            let fits_stage =
                script.is_smaller_than(&self.script) != (self.trial() == Trial::Detour);
            if !fits_stage && proposal.has_no_group() {
                // Not held against it: it may shrink a later script.
            } else if fits_stage && self.is_worth_a_run(&script) {
                let chance = (proposal.chance * self.weights.of(proposal.pass)).min(1.0);
                let candidate = Candidate {
                    text: text_of(&script),
                    pass: proposal.pass,
                    chance,
                };
                self.pending = Some(Pending {
                    proposal,
                    script: Rc::new(script),
                    candidate,
                });
                return;
            } else {
                self.refuse(&proposal);
            }
        }
    }

    fn is_worth_a_run(&self, script: &Outline) -> bool {
        let is = |other: &Outline| script.text() == other.text();
        !script.tokens().is_empty()
            && !is(&self.script)
            && !self
                .detour
                .as_ref()
                .is_some_and(|detour| is(&detour.start.script))
            && script.illegal_tokens() <= self.script.illegal_tokens()
            && (self.trial() == Trial::Unscreened || self.screen.passes(&self.script, script))
            && self.power.allows(&self.script, script)
    }

    /// Moves on from a stage that has nothing left. False when the reduction is over.
    fn next_stage(&mut self) -> bool {
        let next = SCHEDULE.get(self.stage + 1);
        if self.detour.is_some() && next.is_none_or(|stage| stage.trial == Trial::Detour) {
            self.turn_back();
        } else if self.is_stale && next.is_none_or(|stage| stage.after_retry) {
            self.memory.allow_retry();
            self.is_stale = false;
            self.enter(0);
        } else if next.is_some() {
            self.enter(self.stage + 1);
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
        self.agenda
            .refuse(proposal, self.memory.of(SCHEDULE[self.stage].trial));
    }

    fn accept(&mut self, proposal: &Proposal, script: Rc<Outline>) {
        match self.trial() {
            Trial::Detour => {
                self.refuse(proposal);
                self.detour = Some(Detour {
                    start: Rc::new(self.clone()),
                    patience: DETOUR_PATIENCE,
                });
                self.memory.allow_retry();
            }
            Trial::Unscreened => self.screen.tolerate(&self.script, &script),
            Trial::Likely | Trial::Screened => {}
        }
        self.detour
            .take_if(|detour| script.weight() < detour.start.script.weight());
        if self.detour.is_none() {
            self.best = text_of(&script);
        }
        self.is_stale = true;
        self.script = script;
        self.screen.rebase();
        self.enter(0);
    }
}

impl Strategy for EditPhase {
    fn candidate(&self) -> Option<&Candidate> {
        self.pending.as_ref().map(|pending| &pending.candidate)
    }

    fn advance(&mut self, accepted: bool) {
        let Some(Pending {
            proposal, script, ..
        }) = self.pending.take()
        else {
            return;
        };
        self.weights
            .record(proposal.pass, proposal.chance, accepted);
        if accepted {
            self.accept(&proposal, script);
        } else {
            self.refuse(&proposal);
            if let Some(detour) = &mut self.detour {
                detour.patience -= 1;
            }
        }
        self.propose();
    }

    fn best(&self) -> &Text {
        &self.best
    }
}
