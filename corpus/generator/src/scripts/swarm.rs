//! Gives each script its own part of the vocabulary (swarm testing). Features then meet in dense
//! combinations, and a bug that is easy to hit does not hide the rest in every script.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};
use sql_reducer::lexer::tokenize;

use super::Vocabulary;

/// The chance that a script may use an alternative which is in no finding.
const FRESH_CHANCE: f64 = 0.7;
const LEAST_CHANCE: f64 = 0.03;

/// How much each alternative has figured in findings. Tired ones are left out of more scripts.
#[derive(Clone, Default)]
pub struct Fatigue(FxHashMap<&'static str, f64>);

impl Fatigue {
    /// Shares one unit of blame among the alternatives whose words are all in a reduced script.
    pub fn record(&mut self, reduced: &str, vocabulary: &Vocabulary) {
        let present: FxHashSet<_> = words(reduced).collect();
        let blamed: FxHashSet<_> = vocabulary
            .alternatives()
            .filter(|text| {
                words(text).next().is_some() && words(text).all(|word| present.contains(&word))
            })
            .collect();
        for alternative in &blamed {
            *self.0.entry(alternative).or_default() += 1.0 / blamed.len() as f64;
        }
    }

    fn chance(&self, alternative: &str) -> f64 {
        let blame = self.0.get(alternative).unwrap_or(&0.0);
        (FRESH_CHANCE / (1.0 + blame * blame)).max(LEAST_CHANCE)
    }
}

/// Tokens other than punctuation and the `$name` of a rule.
fn words(sql: &str) -> impl Iterator<Item = String> {
    let tokens = tokenize(sql).significant().map(|token| &sql[token.span()]);
    tokens
        .filter(|word| !word.starts_with(['$', '@', '(', ')', ',']))
        .map(str::to_ascii_lowercase)
}

pub struct Swarm<'a> {
    salt: u64,
    vocabulary: &'a Vocabulary,
    fatigue: &'a Fatigue,
}

impl<'a> Swarm<'a> {
    pub fn new(salt: u64, vocabulary: &'a Vocabulary, fatigue: &'a Fatigue) -> Swarm<'a> {
        Swarm {
            salt,
            vocabulary,
            fatigue,
        }
    }

    /// One of the rule's alternatives that `fits`, from this script's part if it has any.
    pub fn choose(&self, rule: &str, rng: &mut Rng, fits: impl Fn(&str) -> bool) -> &'static str {
        let all = self.vocabulary.rule(rule);
        let mut alternatives: Vec<_> = all.iter().copied().filter(|text| fits(text)).collect();
        rng.shuffle(&mut alternatives);
        let included = alternatives.iter().find(|text| self.includes(text));
        included.unwrap_or(&alternatives[0])
    }

    fn includes(&self, alternative: &str) -> bool {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((self.salt, alternative));
        (hash as f64) < self.fatigue.chance(alternative) * u64::MAX as f64
    }
}
