//! Logistic regression in which a candidate succeeds only if each of its edits does.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use sql_reducer::search::fitting::{EVERY_PASS, ObservedEdit};

use crate::gather::{Outcome, Row};

/// A weight must rest on this many cases, so that none learns one case by heart.
const FEWEST_CASES: usize = 5;
/// The pull towards zero on a weight that all passes share, and on one pass's own.
const SHARED_PULL: f32 = 5.0;
const OWN_PULL: f32 = 9.0;
/// Smaller weights are left out, and the rest fitted again.
const LEAST_WEIGHT: f32 = 0.08;
const STEPS: u16 = 150;

/// A pass, or every pass, and a fact.
type Name<'a> = (&'a str, &'a str);

pub struct Weights<'a>(BTreeMap<Name<'a>, f32>);

fn names(edit: &ObservedEdit) -> impl Iterator<Item = Name<'_>> {
    (edit.facts.iter()).flat_map(|fact| [(EVERY_PASS, &**fact), (edit.pass, fact)])
}

/// The chance that an edit loses the bug.
fn doubt(edit: &ObservedEdit, log_odds: f32) -> f32 {
    edit.dilution / (edit.dilution + log_odds.exp())
}

impl<'a> Weights<'a> {
    /// `is_wanted` is told whether a weight is shared, and its fact.
    pub fn fit(cases: &[&'a Outcome], is_wanted: impl Fn(bool, &str) -> bool) -> Self {
        let mut counts = BTreeMap::<Name, usize>::new();
        for case in cases {
            let edits = case.rows.iter().flat_map(|row| &row.edits);
            for name in edits.flat_map(names).collect::<BTreeSet<_>>() {
                *counts.entry(name).or_default() += 1;
            }
        }
        counts.retain(|name, count| {
            *count >= FEWEST_CASES && is_wanted(name.0 == EVERY_PASS, name.1)
        });
        let mut weights = Self(counts.into_keys().map(|name| (name, 0.0)).collect());
        let rows: Vec<_> = cases.iter().flat_map(|case| &case.rows).collect();
        weights.descend(&rows);
        weights.0.retain(|_, weight| weight.abs() >= LEAST_WEIGHT);
        weights.descend(&rows);
        weights
    }

    /// Maximises the penalised likelihood with Adam, on all the rows at each step.
    fn descend(&mut self, rows: &[&Row]) {
        let indices: HashMap<Name, usize> = self.0.keys().copied().zip(0..).collect();
        let known = |edit| -> Vec<usize> {
            (names(edit).filter_map(|name| indices.get(&name).copied())).collect()
        };
        let indexed: Vec<Vec<_>> = (rows.iter())
            .map(|row| row.edits.iter().map(known).collect())
            .collect();
        let pull = |name: &Name| {
            if name.0 == EVERY_PASS {
                SHARED_PULL
            } else {
                OWN_PULL
            }
        };
        let pulls: Vec<_> = self.0.keys().map(pull).collect();
        let mut weights: Vec<_> = self.0.values().copied().collect();
        let mut moments = vec![(0.0, 0.0); weights.len()];
        for step in 1..=STEPS {
            let mut slopes: Vec<_> = weights.iter().zip(&pulls).map(|(w, p)| -w * p).collect();
            for (row, edits) in rows.iter().zip(&indexed) {
                add_slopes(row, edits, &weights, &mut slopes);
            }
            let rate = 0.1 * (1.02 - f32::from(step) / f32::from(STEPS));
            let warmth = 1.0 - 0.99_f32.powi(step.into());
            for ((weight, slope), (mean, square)) in
                weights.iter_mut().zip(slopes).zip(&mut moments)
            {
                *mean = 0.9 * *mean + 0.1 * slope;
                *square = 0.99 * *square + 0.01 * slope * slope;
                *weight += rate * *mean / ((*square / warmth).sqrt() + 1e-6);
            }
        }
        for (weight, fitted) in self.0.values_mut().zip(weights) {
            *weight = fitted;
        }
    }

    pub fn chance(&self, row: &Row) -> f32 {
        let log_odds = |edit| names(edit).filter_map(|name| self.0.get(&name)).sum();
        let chances = (row.edits.iter()).map(|edit| 1.0 - doubt(edit, log_odds(edit)));
        chances.product()
    }

    /// The mean surprise at the verdicts, in nats.
    pub fn loss(&self, rows: &[&Row]) -> f32 {
        let surprise = |row: &&Row| {
            let chance = self.chance(row);
            -(if row.succeeded { chance } else { 1.0 - chance })
                .max(1e-6)
                .ln()
        };
        rows.iter().map(surprise).sum::<f32>() / rows.len() as f32
    }

    pub fn table(&self) -> String {
        let line = |((pass, fact), weight): (&Name, &f32)| format!("{pass}\t{fact}\t{weight:.2}\n");
        self.0.iter().map(line).collect()
    }
}

/// Adds the slope of the row's log likelihood to each weight that its `edits` use.
fn add_slopes(row: &Row, edits: &[Vec<usize>], weights: &[f32], slopes: &mut [f32]) {
    let log_odds = |at: usize| edits[at].iter().map(|&index| weights[index]).sum();
    let doubt_about = |at: usize| doubt(&row.edits[at], log_odds(at));
    let doubts: Vec<_> = (0..edits.len()).map(doubt_about).collect();
    let chance: f32 = doubts.iter().map(|doubt| 1.0 - doubt).product();
    let outer = match row.succeeded {
        true => 1.0,
        false => -chance / (1.0 - chance).max(1e-6),
    };
    for (edit, doubt) in edits.iter().zip(doubts) {
        edit.iter()
            .for_each(|&index| slopes[index] += outer * doubt);
    }
}
