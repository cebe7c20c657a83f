//! Candidates that would take all the memory or disk there is.

use crate::case::{Case, WORDS, assert_mentions};

/// A gigabyte, a megabyte at a time.
const ROWS: &str = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r LIMIT 1000) \
                    SELECT n, zeroblob(1000000) AS b FROM r";

/// Reduces with an oracle that runs `hog` on one candidate. Returns whether that ran to its end.
fn finishes(hog: &str) -> bool {
    let case = Case::new(&format!(
        "{WORDS} && exit 0
        [ -s query.sql ] && mkdir $NOTES/begun || exit 1
        {hog} && touch $NOTES/ended; exit 1"
    ));
    case.reduce("--jobs 1 --timeout 10m", 0);
    case.assert_only_words("bug.sql");
    assert!(case.path("../notes/begun").exists());
    case.path("../notes/ended").exists()
}

#[test]
fn a_run_that_hogs_memory_is_killed_wherever_its_engine_is() {
    let engine = format!("sqlite3 :memory: 'CREATE TABLE t AS {ROWS}'");
    assert!(!finishes(&engine));
    assert!(!finishes(&format!("timeout 600 {engine}")));
    assert!(!finishes(&format!("(setsid {engine} &) | cat")));
    assert!(finishes(&engine.replace("LIMIT 1000", "LIMIT 50")));
}

#[test]
fn a_run_that_hogs_the_disk_is_killed_wherever_its_file_is() {
    for database in ["own.db", "''", "$NOTES/outside.db"] {
        assert!(!finishes(&format!(
            "sqlite3 {database} 'CREATE TABLE t AS {ROWS}'"
        )));
    }
}

#[test]
fn an_original_that_needs_much_memory_may_have_it() {
    let rows = ROWS.replace("LIMIT 1000", "LIMIT 160");
    let case = Case::new(&format!(
        "grep -q needle query.sql && sqlite3 :memory: 'CREATE TABLE t AS {rows}' '.shell sleep 0.1'"
    ));
    case.write("bug.sql", "SELECT 1;\nneedle");
    case.reduce("--jobs 1", 0);
    assert_eq!(case.read("bug.sql").trim(), "needle");
}

#[test]
fn an_engine_built_with_asan_works_and_is_bounded_too() {
    const ENGINE: &str = r#"
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        char sql[4096], *volatile block;
        int main(void) {
            fread(sql, 1, sizeof sql - 1, stdin);
            if (!strstr(sql, "needle")) return 0;
            if (!strstr(sql, "brake"))
                for (int i = 0; i < 1000; i++) memset(block = malloc(1 << 20), 1, 1 << 20);
            free(block = malloc(8));
            return *block;
        }"#;
    let case = Case::new("");
    case.write("engine.c", ENGINE);
    case.shell("cc -fsanitize=address -o engine engine.c", 0);
    case.write("bug.sql", "SELECT 1;\nneedle brake");
    let engine = "ASAN_OPTIONS=symbolize=0 ./engine";
    let arguments = format!("--query bug.sql --crash '{engine}' --jobs 1 --timeout 10m");
    assert_mentions(&case.run(&arguments, 0), &["heap-use-after-free"]);
    assert_eq!(case.read("bug.sql").trim(), "needle brake");
}
