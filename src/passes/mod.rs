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
mod formats;
mod hoists;
mod inlining;
mod inserts;
mod literals;
mod merges;
mod names;
mod removals;
mod schedule;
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

use std::ops::Range;

pub use schedule::{FAMILIES, HUGE, SCHEDULE, Stage, Trial};
pub use support::FAIR;

use crate::script::{Edit, Script};

/// The pass that cuts the input's statements as byte ranges, before there are tokens to edit.
pub const CUT: &str = "cut-statements";

/// One kind of edit.
pub struct Pass {
    /// What `--verbose` prints and `--skip` takes.
    pub name: &'static str,
    /// Lists its edits for a script.
    pub edits: fn(&Script, &mut Vec<Edit>),
    /// Scripts, each with what one of its edits makes of it. A test checks them.
    pub examples: &'static [(&'static str, &'static str)],
}

/// Passes that do the same sort of thing and can be skipped together.
pub struct Family {
    /// What `--skip` takes.
    pub name: &'static str,
    /// The sizes of script, in tokens, for which its passes are used.
    pub sizes: Range<usize>,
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

    fn flat(script: &Script) -> String {
        let text = String::from_utf8_lossy(script.text());
        text.trim_end().replace('\n', " ")
    }

    #[test]
    fn every_pass_has_examples_and_makes_them() {
        let mut failures = String::new();
        for pass in FAMILIES.iter().flat_map(|family| family.passes) {
            assert!(!pass.examples.is_empty(), "{} has no example", pass.name);
            for &(before, after) in pass.examples {
                let script = Script::from(before);
                let mut edits = Vec::new();
                (pass.edits)(&script, &mut edits);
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
