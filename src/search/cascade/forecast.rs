//! The chance that the oracle accepts an edit: the model's, corrected by this reduction's verdicts.

use super::facts::{Fact, scale};
use super::lessons::Lessons;
use super::listing::Entry;
use super::memory::Record;
use super::model::Model;
use super::schedule::Trial;

/// What is left of the odds of an edit to one copy, if the oracle wants the copies alike.
const OUT_OF_STEP: f32 = 0.003;
/// The model counts up to this many refusals of an edit. Each further one leaves this of its odds.
const COUNTED_REFUSALS: u8 = 2;
const FADING: f32 = 0.2;
/// From this dilution down, a group is larger than the model has seen. It gets at least these odds,
/// with which a third of it goes at once.
const VAST_GROUP: f32 = 1.0 / 64.0;
const VAST_GROUP_ODDS: f32 = 2.0;

/// Gives the odds of edits at one moment of the search.
#[derive(Clone, Copy)]
pub(super) struct Forecast<'a> {
    pub model: &'a Model,
    pub lessons: &'a Lessons,
    pub trial: Trial,
    pub on_detour: bool,
    pub script_size: usize,
}

/// The chances that an edit loses the bug.
#[derive(Clone, Copy)]
pub(super) struct Doubt {
    /// If the oracle does not mind copies that differ.
    pub free: f32,
    /// If it wants them alike.
    pub tied: f32,
    /// The chance that it does.
    pub belief: f32,
}

impl Doubt {
    pub fn seems_tied(self) -> bool {
        self.belief >= 0.5
    }

    pub fn overall(self) -> f32 {
        self.free + self.belief * (self.tied - self.free)
    }
}

impl Forecast<'_> {
    fn record(&self, entry: &Entry) -> Record {
        self.lessons.refusals(self.trial).about(entry.key)
    }

    /// The doubt about `entry`, unless it is out of the running.
    pub fn doubt(&self, entry: &Entry) -> Option<Doubt> {
        let record = self.record(entry);
        let is_screened = matches!(self.trial, Trial::Screened | Trial::Detour);
        let least = match record.doubt {
            ..1.0 => record.doubt,
            _ if record.is_screened_out && !is_screened => 0.0,
            _ => return None,
        };
        let weight = |fact| self.model.weight(entry.pass, fact);
        let (mut own, mut nearby) = (entry.log_odds, 0.0);
        self.own_facts(entry, record, |fact| own += weight(fact));
        self.nearby_facts(entry, |fact| nearby += weight(fact));

        let fading = FADING.powi(record.refusals.saturating_sub(COUNTED_REFUSALS).into());
        let dilution = self.dilution(entry, record);
        let least_odds = if dilution <= VAST_GROUP {
            VAST_GROUP_ODDS
        } else {
            0.0
        };
        let doubt = |odds: f32| {
            let odds = (odds * fading).max(least_odds);
            (dilution / (dilution + odds)).clamp(least.max(1e-6), 0.9999)
        };
        let free = doubt((own + nearby).exp());
        let (tied, belief) = entry.repeated.map_or((free, 0.0), |repeated| {
            // Then the refusals of single copies say nothing against it.
            let tied = match repeated.is_in_step {
                true => doubt(own.exp()).min(free),
                false => 1.0 - OUT_OF_STEP * (1.0 - free),
            };
            let belief = self.lessons.ties.belief(repeated.tie, repeated.length);
            (tied, belief)
        });
        Some(Doubt { free, tied, belief })
    }

    fn dilution(&self, entry: &Entry, record: Record) -> f32 {
        let is_grouped = matches!(self.trial, Trial::Screened | Trial::Unscreened);
        match record.refusals {
            0 if is_grouped => entry.dilution(),
            _ => 1.0,
        }
    }

    /// Gives `note` the facts about `entry` that verdicts change, and returns its dilution.
    pub fn facts(&self, entry: &Entry, mut note: impl FnMut(Fact)) -> f32 {
        let record = self.record(entry);
        self.own_facts(entry, record, &mut note);
        self.nearby_facts(entry, note);
        self.dilution(entry, record)
    }

    fn own_facts(&self, entry: &Entry, record: Record, mut note: impl FnMut(Fact)) {
        let history = self.lessons.histories.of(entry.pass);
        note(Fact::Outcomes(history.against_forecast()));
        history.latest.map(Fact::Latest).map(&mut note);
        if self.trial != Trial::Screened {
            note(Fact::Trial(self.trial));
        }
        if self.on_detour {
            note(Fact::OnDetour);
        }
        if record.refusals > 0 {
            let lost = (record.script_size as usize).saturating_sub(self.script_size);
            let lost = scale((16 * lost).div_ceil(self.script_size), 5);
            note(Fact::Refused(record.refusals.min(COUNTED_REFUSALS), lost));
        } else if record.doubt > 0.0 && record.doubt < 1.0 {
            note(Fact::Suspected((4.0 * record.doubt) as u8));
        }
    }

    fn nearby_facts(&self, entry: &Entry, mut note: impl FnMut(Fact)) {
        if let Some(repeated) = entry.repeated {
            let length = scale(repeated.length, 4);
            note(match repeated.is_in_step {
                true => Fact::InStep(length),
                false => Fact::OneCopy(length),
            });
        }
        let evidence = &self.lessons.evidence;
        // Rounded up from a little below, since one whole refusal is 1 only up to rounding.
        let eighths = (8.0 * evidence.blame(&entry.footprint) - 0.01).ceil();
        if eighths >= 1.0 {
            note(Fact::Blame(scale(eighths as usize - 1, 7)));
            let (covered, alike) = evidence.covered(&entry.footprint);
            (covered > 0).then(|| note(Fact::Covers(covered)));
            (alike > 0).then(|| note(Fact::Resembles(alike)));
        }
    }
}
