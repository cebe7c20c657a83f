//! Grows a query one condition at a time, so that it is meaningful at every step.

use anyhow::{Result, bail};
use fastrand::Rng;

use crate::queries::criterion::Criterion;
use crate::queries::grammar::{Grammar, Query};

const SOURCE_ATTEMPTS: usize = 10_000;
/// Bounds the work on a query that few further conditions fit; it then ends up shorter.
const ATTEMPTS_PER_CONDITION: usize = 32;

pub fn draw<'a>(
    grammar: &'a Grammar<'a>,
    criterion: &dyn Criterion,
    rng: &mut Rng,
) -> Result<Query<'a>> {
    for _ in 0..SOURCE_ATTEMPTS {
        let (source, length) = grammar.draw_outline(rng);
        let mut query = Query {
            source,
            conditions: Vec::with_capacity(length),
        };
        if !criterion.is_meaningful(&query)? {
            continue;
        }
        for _ in 0..length * ATTEMPTS_PER_CONDITION {
            query.conditions.push(source.draw_condition(rng));
            if !criterion.is_meaningful(&query)? {
                query.conditions.pop();
            } else if query.conditions.len() == length {
                break;
            }
        }
        return Ok(query);
    }
    bail!("found no table or join that meets the criterion; does the database hold any rows?")
}
