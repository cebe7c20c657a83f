//! Four ways to draw meaningful queries from a grammar.

mod classifier;
mod constructive;
mod exclusion;

use anyhow::Result;
use clap::ValueEnum;
use fastrand::Rng;

use super::criterion::Criterion;
use super::grammar::{Grammar, Query};
use classifier::Classifier;
use exclusion::ExclusionList;

/// The length of n-grams that the study found best.
pub const DEFAULT_NGRAM: usize = 9;
/// A filter may have learnt to reject everything; after this many draws it is overruled.
const FILTER_PATIENCE: usize = 1_000;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Strategy {
    /// Draw from the grammar, unchecked
    Grammar,
    /// Reject queries that share an n-gram with a meaningless one seen in training
    Exclusion,
    /// Reject queries that a trained logistic regression takes for meaningless
    Classifier,
    /// Keep each condition only if the query stays meaningful
    Constructive,
}

pub struct Training {
    pub queries: usize,
    pub ngram: usize,
}

/// A query, and whether it is meaningful.
type Example<'a> = (Query<'a>, bool);

pub type Generator<'a> = Box<dyn Fn(&mut Rng) -> Result<Query<'a>> + 'a>;

impl Strategy {
    /// Trains the strategy, if it learns. Only the constructive one keeps the criterion.
    pub fn generator<'a>(
        self,
        grammar: &'a Grammar<'a>,
        criterion: &'a dyn Criterion,
        training: &Training,
        rng: &mut Rng,
    ) -> Result<Generator<'a>> {
        let mut examples = || -> Result<Vec<Example>> {
            let label = |query| criterion.is_meaningful(&query).map(|label| (query, label));
            (0..training.queries)
                .map(|_| label(grammar.draw(rng)))
                .collect()
        };
        Ok(match self {
            Strategy::Grammar => filtered(grammar, |_| true),
            Strategy::Exclusion => {
                let list = ExclusionList::train(&examples()?, training.ngram);
                filtered(grammar, move |query| list.admits(query))
            }
            Strategy::Classifier => match Classifier::train(&examples()?)? {
                Some(classifier) => filtered(grammar, move |query| classifier.admits(query)),
                None => filtered(grammar, |_| true),
            },
            Strategy::Constructive => {
                Box::new(move |rng| constructive::draw(grammar, criterion, rng))
            }
        })
    }
}

fn filtered<'a>(grammar: &'a Grammar<'a>, admits: impl Fn(&Query) -> bool + 'a) -> Generator<'a> {
    Box::new(move |rng| {
        let admitted = (0..FILTER_PATIENCE)
            .map(|_| grammar.draw(rng))
            .find(&admits);
        Ok(admitted.unwrap_or_else(|| grammar.draw(rng)))
    })
}
