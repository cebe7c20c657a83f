//! Decides whether one value can meet a set of comparisons with constants.

use std::cmp::Ordering;

use super::grammar::Operator;
use super::value::{Domain, Value};

/// Walks a witness up from the domain's least value. Each step skips only values that break a
/// comparison, so the answer is exact; each comparison moves the witness at most twice.
pub fn satisfiable<'a>(
    domain: Domain,
    comparisons: impl Iterator<Item = (Operator, &'a Value)> + Clone,
) -> bool {
    let mut witness = domain.least();
    loop {
        let broken = comparisons
            .clone()
            .map(|(operator, constant)| (operator, constant, witness.compare(constant)))
            .find(|(operator, _, order)| !operator.accepts(*order));
        let next = match broken {
            None => return true,
            Some((_, constant, Ordering::Less)) => domain.at_least(constant),
            Some((operator, constant, Ordering::Equal)) if operator.accepts(Ordering::Greater) => {
                domain.above(constant)
            }
            Some(_) => None,
        };
        match next {
            Some(next) => witness = next,
            None => return false,
        }
    }
}
