//! The odds that the oracle accepts an edit: a logistic model over its facts.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::facts::Fact;

/// Written by `make fit`.
pub(super) const TABLE: &str = include_str!("model.tsv");
/// Stands for the pass in a weight that every pass shares.
pub const EVERY_PASS: &str = "*";

/// A fact has one weight for every pass, and may have another for one pass. So a pass that the
/// table does not know has the odds of its tier and its other facts.
pub(super) struct Model {
    by_name: FxHashMap<(&'static str, &'static str), f32>,
    /// Both weights summed, by the address of the pass's name, which is quicker to compare.
    sums: RefCell<FxHashMap<(*const u8, usize, Fact), f32>>,
}

impl Model {
    /// Reads lines of a pass, a fact and a weight, with tabs between.
    pub fn new(table: &'static str) -> Self {
        let row = |line: &'static str| {
            let (pass, rest) = line.split_once('\t')?;
            let (fact, weight) = rest.split_once('\t')?;
            Some(((pass, fact), weight.parse().ok()?))
        };
        Self {
            by_name: table.lines().filter_map(row).collect(),
            sums: RefCell::default(),
        }
    }

    /// What `fact` adds to the log of the odds.
    pub fn weight(&self, pass: &'static str, fact: Fact) -> f32 {
        *(self
            .sums
            .borrow_mut()
            .entry((pass.as_ptr(), pass.len(), fact)))
        .or_insert_with(|| {
            let fact = format!("{fact:?}");
            let weight = |pass| self.by_name.get(&(pass, &*fact)).unwrap_or(&0.0);
            weight(EVERY_PASS) + weight(pass)
        })
    }
}
