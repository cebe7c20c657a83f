//! Edits that make a script no smaller, but may let other edits through.

use super::support::free_name;
use super::support::prelude::*;
use crate::outline::{Flaw, Node, NodeKind as N};

pub const FAMILY: Family = Family {
    name: "detours",
    passes: &[Pass {
        name: "store-queries",
        stage: Stage::Detours,
        finders: &[At(&[N::Script], store_query)],
        examples: &[
            "SELECT 1 => CREATE TABLE t AS SELECT 1",
            "SELECT 1 t => CREATE TABLE u AS SELECT 1 t",
            "SELECT a FROM orders =/>",
        ],
    }],
};

/// An engine allocates differently for a query that it stores, so a memory fault that needed a
/// long query to show may need little of it.
fn store_query(root: Node, edits: &mut Edits) -> Option<()> {
    // Names that the script does not define are in a database of the user's: no writing there.
    let last = root
        .children()
        .next_back()
        .filter(|_| root.script().flaws(Flaw::Name) == 0)?;
    let head = sql!["CREATE TABLE", free_name(root.script(), b"tuvwxyz")?, "AS"];
    edits.add(
        Even,
        Change::insert(last.child(N::Query)?.span().start, head),
    )
}
