//! The outline and every pass, on scripts of the corpus with tokens knocked out or swapped.

use std::fs;

use sql_reducer::dialect::Dialect;
use sql_reducer::outline::{Flaw, NodeKind, Outline};
use sql_reducer::passes::FAMILIES;
use sql_reducer::script::{Change, Script};

use crate::script;

/// A few of the statements of `whole`, with some of their tokens deleted or replaced by others.
fn damaged(whole: &Script, rng: &mut fastrand::Rng) -> Script {
    let mut text = Vec::new();
    for statement in whole.statements() {
        if rng.usize(..whole.statements().len()) < 4 {
            text.extend(whole.slice(statement.start..statement.end.min(statement.start + 150)));
            text.extend(b";\n");
        }
    }
    let part = script(whole.dialect(), text);
    let count = part.tokens().len();
    let changes: Vec<_> = (0..count.min(rng.usize(..8)))
        .map(|_| {
            let start = rng.usize(..count);
            let other = if rng.bool() {
                part.spelling(rng.usize(..count))
            } else {
                b""
            };
            Change::replace(start..count.min(start + rng.usize(..4)), other)
        })
        .collect();
    part.apply(&changes)
}

#[test]
fn any_damage_leaves_nested_ranges_and_edits_that_apply() {
    let mut applied = 0;
    let sets = ["corpus/duckdb", "corpus/servers"].map(|set| fs::read_dir(set).unwrap());
    for case in sets.into_iter().flatten().flatten() {
        let Ok(text) = fs::read(case.path().join("original_test.sql")) else {
            continue;
        };
        let whole = script(Dialect::infer(&text), text);
        for seed in 0..10 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let outline = Outline::from(damaged(&whole, &mut rng));
            for node in outline.root().subtree().skip(1) {
                let (inner, outer) = (node.span(), node.parent().unwrap().span());
                assert!(
                    outer.start <= inner.start && inner.start < inner.end && inner.end <= outer.end
                );
                assert!(!node.is(NodeKind::Expression), "{case:?} {seed}");
            }
            let flaws: usize = Flaw::ALL.map(|kind| outline.flaws(kind)).iter().sum();
            // More would mean that some range was cut for ever.
            assert!(flaws <= 2 * outline.tokens().len(), "{case:?} {seed}");
            for pass in FAMILIES.iter().flat_map(|family| family.passes) {
                if let Some(edit) = rng.choice(pass.edits(&outline, &|| false)) {
                    outline.apply(&edit.changes).flaws(Flaw::Syntax);
                    applied += 1;
                }
            }
        }
    }
    assert!(applied > 500);
}
