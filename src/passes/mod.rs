//! The edits. A pass is a pure function from a script to edits; it never sees a verdict.

#[macro_use]
mod support;

mod aliases;
mod bulk;
mod cleanups;
mod columns;
mod constraints;
mod detours;
mod dissolving;
mod edit;
mod families;
mod formats;
mod hoists;
mod inlining;
mod inserts;
mod literals;
mod merges;
mod names;
mod removals;
mod selects;
mod series;
mod sources;
mod stand_ins;
mod statements;
mod synonyms;
mod tokens;
mod triggers;
mod updates;
mod values;
mod verbs;

pub use edit::{Edit, Tier};
pub use families::{FAMILIES, HUGE};

use crate::outline::Outline;

/// The pass that cuts the input's statements as byte ranges, before there are tokens to edit.
pub const CUT: &str = "cut-statements";

/// One kind of edit.
pub struct Pass {
    /// What `--verbose` prints and `--skip` takes.
    pub name: &'static str,
    /// When it gets its turn.
    pub stage: Stage,
    list: fn(&Outline, &mut Vec<Edit>),
    /// Scripts, each with what one of its edits makes of it. A test checks them.
    pub examples: &'static [(&'static str, &'static str)],
}

/// The sorts of work that a reduction goes through. The search puts them in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Comments and spacing.
    Layout,
    /// Whole statements.
    Statements,
    /// A loop in place of many rows.
    Series,
    /// Halving a huge statement by its shape alone.
    Bulk,
    /// Deleting within a statement.
    Structure,
    /// Moving and copying text. Those edits that do not shrink the script can start a detour.
    Rewrites,
    /// Edits that only ever start a detour.
    Detours,
    /// Shorter names and literals, which save bytes more than tokens.
    Spellings,
    /// Deleting tokens with no regard to their meaning.
    Tokens,
    /// Each statement and each token alone, which makes the result 1-minimal.
    Sweep,
}

impl Pass {
    /// Its edits for `script`. Once `is_stopped`, it soon returns with only some of them.
    pub fn edits(&self, script: &Outline, is_stopped: &dyn Fn() -> bool) -> Vec<Edit> {
        let size = script.tokens().len();
        let is_due = match self.stage {
            Stage::Bulk => size >= families::SMALL,
            Stage::Rewrites | Stage::Detours => size < families::SMALL,
            Stage::Series => size < 8 * HUGE,
            _ => true,
        };
        let mut edits = Vec::new();
        if is_due && !is_stopped() {
            (self.list)(script, &mut edits);
        }
        edits
    }
}

/// Passes that do the same sort of thing and can be skipped together.
pub struct Family {
    /// What `--skip` takes.
    pub name: &'static str,
    /// Its members.
    pub passes: &'static [Pass],
}

/// The name of each family, then of each pass.
pub fn names() -> impl Iterator<Item = &'static str> {
    let passes = FAMILIES.iter().flat_map(|family| family.passes);
    let families = FAMILIES.iter().map(|family| family.name);
    families.chain([CUT]).chain(passes.map(|pass| pass.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flat(script: &Outline) -> String {
        let text = String::from_utf8_lossy(script.text());
        text.trim_end().replace('\n', " ")
    }

    #[test]
    fn every_pass_has_examples_and_makes_them() {
        let mut failures = String::new();
        for pass in FAMILIES.iter().flat_map(|family| family.passes) {
            assert!(!pass.examples.is_empty(), "{} has no example", pass.name);
            for &(before, after) in pass.examples {
                let script = Outline::from(before);
                let mut edits = Vec::new();
                (pass.list)(&script, &mut edits);
                let outcome = |edit: &Edit| flat(&script.apply(&edit.changes));
                let outcomes: Vec<_> = edits.iter().map(outcome).collect();
                if !outcomes.iter().any(|outcome| outcome == after) {
                    failures += &format!("{}: wanted {after:?} among {outcomes:#?}\n", pass.name);
                }
            }
        }
        assert!(failures.is_empty(), "{failures}");
    }

    #[test]
    fn names_are_distinct() {
        let distinct: std::collections::HashSet<_> = names().collect();
        assert_eq!(distinct.len(), names().count());
    }
}
