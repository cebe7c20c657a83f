//! What each pass offers, and what it must not.

#![cfg(feature = "reducer")]

use std::collections::HashSet;

use sql_reducer::outline::Outline;
use sql_reducer::passes::{self, FAMILIES, Pass};

fn all_passes() -> impl Iterator<Item = &'static Pass> {
    FAMILIES.iter().flat_map(|family| family.passes)
}

fn outcomes(pass: &Pass, sql: &str) -> Vec<String> {
    let script = Outline::from(sql);
    let edits = pass.edits_at_any_size(&script, &|| false);
    let flat = |script: Outline| {
        String::from_utf8_lossy(script.text())
            .trim_end()
            .replace('\n', " ")
    };
    edits
        .iter()
        .map(|edit| flat(script.apply(&edit.changes)))
        .collect()
}

/// In an example, `'a..'` stands for a long run of one letter.
fn abridged(sql: &str) -> String {
    let runs = sql.as_bytes().chunk_by(|a, b| a == b);
    let abridge = |run: &[u8]| {
        if run.len() < 100 {
            run.to_vec()
        } else {
            vec![run[0], b'.', b'.']
        }
    };
    String::from_utf8(runs.flat_map(abridge).collect()).unwrap()
}

#[test]
fn every_pass_keeps_to_its_examples() {
    let mut failures = String::new();
    for pass in all_passes() {
        let kinds: HashSet<_> = pass
            .examples()
            .map(|(_, is_offered, _)| is_offered)
            .collect();
        assert_eq!(
            kinds.len(),
            2,
            "{} needs a positive and a negative example",
            pass.name
        );
        for (before, is_offered, after) in pass.examples() {
            let outcomes = outcomes(pass, before);
            let is_meant = |outcome: &String| after.is_empty() || abridged(outcome) == after;
            if outcomes.iter().any(is_meant) != is_offered {
                failures += &format!(
                    "{}: {before:?} to {after:?} is not {is_offered}: {outcomes:#?}\n",
                    pass.name
                );
            }
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn names_are_distinct_and_documented() {
    let distinct: HashSet<_> = passes::names().collect();
    assert_eq!(distinct.len(), passes::names().count());
    let page = include_str!("../docs/passes.md");
    for name in distinct {
        assert!(page.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn folding_builds_no_long_value() {
    let nest = (0..9).fold("'a'".to_owned(), |text, _| {
        format!("replace({text},'a','aaaaaaaaaa')")
    });
    let pass = all_passes().find(|pass| pass.name == "use-values").unwrap();
    let lengths: Vec<_> = outcomes(pass, &format!("SELECT length({nest})"))
        .iter()
        .map(String::len)
        .collect();
    assert!(
        !lengths.is_empty() && lengths.iter().all(|&length| length < 5000),
        "{lengths:?}"
    );
}

#[test]
fn edits_take_room_in_proportion_to_the_script() {
    let views = |count: usize| {
        let view = |n| format!("CREATE VIEW v{} AS SELECT a FROM v{n};", n + 1);
        Outline::from(&*format!(
            "CREATE TABLE v0(a); {} SELECT 1",
            (0..count).map(view).collect::<String>()
        ))
    };
    let script = views(2000);
    for pass in all_passes() {
        let changes: usize = pass
            .edits(&script, &|| false)
            .iter()
            .map(|edit| edit.changes.len())
            .sum();
        assert!(
            changes < 10 * script.tokens().len(),
            "{}: {changes}",
            pass.name
        );
    }
}

#[test]
fn a_stopped_pass_returns_early() {
    let script = Outline::from(&*"SELECT f(a, 'xyz') + 12 FROM t WHERE (b);".repeat(2000));
    for pass in all_passes() {
        assert!(pass.edits(&script, &|| true).len() <= 64, "{}", pass.name);
    }
}
