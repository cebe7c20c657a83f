//! What the search achieves, and in how many runs, against oracles that refuse nearly everything.

use std::sync::Arc;

use sql_reducer::search::{Cascade, Strategy};

use crate::case::{Case, tokens};

fn candidates(case: &Case) -> u64 {
    let stats = case.stats();
    stats["runs"].as_u64().unwrap() - stats["check_runs"].as_u64().unwrap()
}

const STEADY: &str = "--jobs 1 --timeout 2m --stats stats.json";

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
    case.reduce(STEADY, 0);
    let result = case.read("bug.sql");
    assert_eq!(result.matches("needle").count(), 2, "{result}");
    assert!(tokens(&result) <= 17, "{result}");
}

#[test]
fn runs_grow_in_proportion_to_the_statements_that_must_stay() {
    let [few, many] = [6, 18].map(|count| {
        let case = Case::new(&format!(
            "[ $(grep -oF 'INSERT INTO t VALUES' query.sql | wc -l) -ge {count} ]"
        ));
        let rows = (0..count).map(|row| format!("INSERT INTO t VALUES ({row}, 'row {row}');\n"));
        let rows: String = rows.collect();
        case.write("bug.sql", format!("CREATE TABLE t(a, b);\n{rows}"));
        case.reduce(STEADY, 0);
        candidates(&case)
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
