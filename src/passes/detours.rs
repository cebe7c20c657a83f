//! Edits that make a script no smaller, but may let other edits through.

use super::Pass;
use super::support::free_name;
use crate::outline::{Flaw, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

pub const STORE_QUERIES: Pass = Pass {
    name: "store-queries",
    stage: super::Stage::Detours,
    list: store_queries,
    examples: &[
        ("SELECT 1", "CREATE TABLE t AS SELECT 1"),
        ("SELECT 1 t", "CREATE TABLE u AS SELECT 1 t"),
    ],
};

/// An engine allocates differently for a query that it stores, so a memory fault that needed a
/// long query to show may need little of it.
fn store_queries(script: &Outline, edits: &mut Vec<Edit>) {
    let last = script.root().children().next_back();
    // Names that the script does not define are in a database of the user's: no writing there.
    let query = last
        .and_then(|last| last.child(NodeKind::Query))
        .filter(|_| script.flaws(Flaw::Name) == 0);

    if let Some((query, name)) = query.zip(free_name(script, b"tuvwxyz")) {
        edits.push(Edit::new(0.5).with(Change::insert(
            query.span().start,
            sql!["CREATE TABLE", name, "AS"],
        )));
    }
}
