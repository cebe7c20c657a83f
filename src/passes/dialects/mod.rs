//! Edits for DuckDB, PostgreSQL and MySQL. None is offered for an SQLite script.

mod blocks;
mod dumps;
mod forms;
mod objects;
mod values;

use crate::dialect::Dialect;
use crate::outline::Node;

pub const FAMILY: super::Family = super::Family {
    name: "dialects",
    passes: &[
        dumps::USE_PLAIN_SQL,
        dumps::DROP_COPY_COLUMNS,
        objects::DROP_SCHEMAS,
        objects::INLINE_TYPES,
        objects::INLINE_ROUTINES,
        blocks::HOIST_STATEMENTS,
        blocks::SHORTEN_VARIABLES,
        values::USE_TYPED_CONSTANTS,
        values::SIMPLIFY_TYPES,
        values::SELECT_WITH_VALUES,
        forms::USE_RANGES,
        forms::USE_DIALECT_FORMS,
    ],
};

/// The dialect of the script that `node` is in, unless that is SQLite's.
fn dialect_of(node: Node) -> Option<Dialect> {
    Some(node.script().dialect()).filter(|&dialect| dialect != Dialect::Sqlite)
}
