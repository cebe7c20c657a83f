//! The edits. A pass is a pure function from a script to edits; it never sees a verdict.
//!
//! Four families are the floor: `statements`, `groups`, `tokens` and `literals` need only tokens,
//! statements and balanced runs, so they work in any dialect and wherever the outline guesses
//! wrong. The other families stand on the outline, and on the mechanisms in `support`.

#[macro_use]
mod support;

mod groups;
mod literals;
mod statements;
mod tokens;

mod bulk;
mod cleanups;
mod coupled;
mod detours;
mod dialects;
mod layout;
mod rewrites;
mod series;
mod spellings;
mod storage;
mod structure;
mod sweep;

mod edit;
mod pass;

pub use edit::{Edit, Tier};
pub use pass::{HUGE, Pass, Stage};

/// The pass that cuts the input's statements as byte ranges, before there are tokens to edit.
pub const CUT: &str = "cut-statements";

/// Passes that do the same sort of thing and can be skipped together.
pub struct Family {
    /// What `--skip` takes.
    pub name: &'static str,
    /// Its members.
    pub passes: &'static [Pass],
}

/// Every family.
pub static FAMILIES: &[Family] = &[
    statements::FAMILY,
    groups::FAMILY,
    tokens::FAMILY,
    literals::FAMILY,
    layout::FAMILY,
    bulk::FAMILY,
    series::FAMILY,
    coupled::FAMILY,
    structure::FAMILY,
    cleanups::FAMILY,
    rewrites::FAMILY,
    storage::FAMILY,
    dialects::FAMILY,
    spellings::FAMILY,
    detours::FAMILY,
    sweep::FAMILY,
];

/// The name of each family, then of each pass.
pub fn names() -> impl Iterator<Item = &'static str> {
    let passes = FAMILIES.iter().flat_map(|family| family.passes);
    let families = FAMILIES.iter().map(|family| family.name);
    families.chain([CUT]).chain(passes.map(|pass| pass.name))
}
