//! Edits that make a script no smaller, but may let other edits through.

use super::Pass;
use crate::script::{Change, Edit, Part, Script};

pub const STORE_QUERIES: Pass = Pass {
    name: "store-queries",
    edits: store_queries,
    examples: &[("SELECT 1", "CREATE TABLE z AS SELECT 1")],
};

/// The wrapper is four tokens, which a shorter query is unlikely to win back.
const WORTH_STORING: usize = 2;

/// An engine allocates differently for a query that it stores, so a memory fault that needed a
/// long query to show may need little of it.
fn store_queries(script: &Script, edits: &mut Vec<Edit>) {
    let last = script.root().children().next_back();
    if let Some(query) = last
        .and_then(|s| s.child(Part::Query))
        .filter(|q| q.size() >= WORTH_STORING)
    {
        edits.push(Edit::new(0.5).with(Change::insert(query.span().start, "CREATE TABLE z AS")));
    }
}
