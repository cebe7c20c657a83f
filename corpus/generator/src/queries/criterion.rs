//! What makes a query meaningful.

use anyhow::Result;

use super::database::Database;
use super::grammar::Query;
use super::solver::satisfiable;

/// Adding a condition never makes a query meaningful; the constructive strategy relies on that.
pub trait Criterion {
    fn is_meaningful(&self, query: &Query) -> Result<bool>;
}

/// Some values that the columns can hold, stored or not, meet all the conditions.
pub struct Consistent;

impl Criterion for Consistent {
    fn is_meaningful(&self, query: &Query) -> Result<bool> {
        let conditions = &query.conditions;
        Ok(conditions.iter().all(|condition| {
            let linked = conditions
                .iter()
                .filter(|other| other.field.class == condition.field.class);
            let comparisons = linked.map(|other| (other.operator, &other.constant.value));
            satisfiable(condition.field.domain, comparisons)
        }))
    }
}

/// The query returns at least one row from this database.
pub struct ReturnsRows<'a>(pub &'a Database);

impl Criterion for ReturnsRows<'_> {
    fn is_meaningful(&self, query: &Query) -> Result<bool> {
        Ok(self.0.connection.prepare(&query.to_string())?.exists([])?)
    }
}
