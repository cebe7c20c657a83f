//! Logistic regression over a query's conditions and pairs of conditions.

use std::hash::BuildHasher;

use anyhow::Result;
use linfa::prelude::{Dataset, Fit, Predict};
use linfa_logistic::{FittedLogisticRegression, LogisticRegression};
use ndarray::{Array1, Array2};
use rustc_hash::FxBuildHasher;

use super::Example;
use crate::queries::grammar::{Operator, Query};

const OPERATORS: usize = Operator::ALL.len();
/// One feature for each two operators and each order of their constants.
const PAIR_FEATURES: usize = OPERATORS * OPERATORS * 3;
/// Single conditions are hashed into this many features, whatever the database's size.
const CONDITION_FEATURES: usize = 128;
/// The weight of the L2 penalty.
const REGULARISATION: f64 = 0.1;

pub struct Classifier(FittedLogisticRegression<f64, bool>);

impl Classifier {
    /// `None` if all examples have the same label, which leaves nothing to learn.
    pub fn train(examples: &[Example]) -> Result<Option<Classifier>> {
        let labels: Array1<bool> = examples.iter().map(|(_, label)| *label).collect();
        if labels.iter().all(|label| *label == labels[0]) {
            return Ok(None);
        }
        let records = features(examples.iter().map(|(query, _)| query));
        let regression = LogisticRegression::new().alpha(REGULARISATION);
        Ok(Some(Classifier(
            regression.fit(&Dataset::new(records, labels))?,
        )))
    }

    pub fn admits(&self, query: &Query) -> bool {
        self.0.predict(&features([query].into_iter()))[0]
    }
}

/// A row for each query. A contradiction takes two conditions on linked columns, which a linear
/// model can only see if the pair is a feature. Which pairs clash is left for it to learn.
fn features<'a>(queries: impl ExactSizeIterator<Item = &'a Query<'a>>) -> Array2<f64> {
    let mut records = Array2::zeros((queries.len(), PAIR_FEATURES + CONDITION_FEATURES));
    for (query, mut row) in queries.zip(records.rows_mut()) {
        for (place, a) in query.conditions.iter().enumerate() {
            let hash = FxBuildHasher.hash_one((&a.field.sql, a.operator, &a.constant.sql));
            row[PAIR_FEATURES + hash as usize % CONDITION_FEATURES] = 1.0;
            for b in query.conditions[..place]
                .iter()
                .filter(|b| b.field.class == a.field.class)
            {
                let pair = |first: Operator, second: Operator, order: isize| {
                    (first as usize * OPERATORS + second as usize) * 3 + (order + 1) as usize
                };
                let order = a.constant.value.compare(&b.constant.value) as isize;
                // AND commutes, so both orders of a pair are one feature.
                row[pair(a.operator, b.operator, order)
                    .min(pair(b.operator, a.operator, -order))] = 1.0;
            }
        }
    }
    records
}
