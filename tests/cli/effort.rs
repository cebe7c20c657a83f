//! What the search achieves, and in how many runs, against oracles that refuse nearly everything.

use std::collections::HashSet;
use std::sync::Arc;

use sql_reducer::search::{Cascade, Strategy};

use crate::case::{Case, has_words, tokens};

#[test]
fn text_that_the_oracle_wants_alike_is_edited_in_all_its_copies() {
    let case = Case::new(
        r"tr -d ' \n' <query.sql | grep needle |
          grep -Eq 'SELECTcount\(\*\)FROM(.+)WHERE(.+);SELECTsum\(\2\)FROM\1;?$'",
    );
    let from = "t LEFT JOIN u ON t.a < u.c + 4";
    let predicate = "t.b IN (1, 2, 3) AND (abs(t.a) > 7 OR coalesce(t.b, 'needle', 5) LIKE 'x%')";
    case.write(
        "bug.sql",
        format!(
            "CREATE TABLE t(a, b);\nCREATE TABLE u(c);\n\
             SELECT count(*) FROM {from} WHERE {predicate};\n\
             SELECT sum({predicate}) FROM {from};\n"
        ),
    );
    case.reduce("--jobs 1 --timeout 2m", 0);
    let result = case.read("bug.sql");
    assert_eq!(result.matches("needle").count(), 2, "{result}");
    assert!(tokens(&result) <= 17, "{result}");
}

#[test]
fn runs_grow_in_proportion_to_the_statements_that_must_stay() {
    let [few, many] = [4, 12].map(|count| {
        let rows = (0..count).map(|row| format!("INSERT INTO t VALUES({row}, 'row {row}');\n"));
        let input = format!("CREATE TABLE t(a, b);\n{}", rows.collect::<String>());
        let mut cascade = Cascade::new(Arc::new(input.into()), &[]);
        let mut seen = HashSet::new();
        while let Some(candidate) = cascade.candidate() {
            let text = String::from_utf8_lossy(&candidate.text.bytes).into_owned();
            cascade.advance(text.matches("INSERT INTO t VALUES(").count() >= count);
            seen.insert(text);
        }
        seen.len()
    });
    assert!(many < 5 * few, "{few} and {many} runs");
}

#[test]
fn a_list_that_must_stay_does_not_hold_up_the_other_passes() {
    let columns: Vec<_> = (0..1000).map(|n| format!("c{n} INT NOT NULL")).collect();
    let input = format!("CREATE TABLE t({});", columns.join(", "));
    let mut cascade = Cascade::new(Arc::new(input.into()), &[]);
    let before = cascade.best().tokens;
    for _ in 0..150 {
        let bytes = &cascade.candidate().unwrap().text.bytes;
        let commas = bytes.iter().filter(|&&byte| byte == b',').count();
        cascade.advance(commas == columns.len() - 1);
        if cascade.best().tokens < before * 3 / 4 {
            return;
        }
    }
    panic!("{} of {before} tokens are left", cascade.best().tokens);
}

#[test]
fn a_huge_script_never_loses_a_temporary_table_and_keeps_its_writes() {
    let filler = "SELECT 1, 2, 3, 4, 5;\n".repeat(1000);
    let input = format!(
        "CREATE TEMP TABLE t(a);\n{filler}SELECT 'needle';\nDELETE FROM t;\n{filler}SELECT 'thread';"
    );
    let mut cascade = Cascade::new(Arc::new(input.into()), &[]);
    while let Some(candidate) = cascade.candidate() {
        let text = String::from_utf8_lossy(&candidate.text.bytes);
        let is_hidden = text.contains("TEMP") || text.contains("temp");
        assert!(
            is_hidden || !text.contains("DELETE FROM t"),
            "{}",
            candidate.pass
        );
        cascade.advance(has_words(&text));
    }
    assert!(cascade.best().tokens < 10);
}
