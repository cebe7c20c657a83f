//! `--report`, and so the reports of a triage.

use crate::case::{Case, NOT_NULL, SCRIPT, assert_mentions};

const DIFF: &str = "--diff sqlite3-3.26.0 sqlite3-3.39.4";

fn report(script: &str, flags: &str) -> String {
    let case = Case::new("");
    case.write("bug.sql", script);
    case.run(&format!("--query bug.sql {flags} --report bug.md"), 0);
    case.read("bug.md")
}

#[test]
fn the_script_is_for_people_and_the_result_stays_small() {
    let case = Case::new("");
    case.write(
        "bug.sql",
        "CREATE TABLE t0(c0, c1); CREATE INDEX i0 ON t0(c1) WHERE c0 NOT NULL;
         INSERT INTO t0 VALUES (NULL, 5); SELECT c1 FROM t0 WHERE c0 IS NOT 1;",
    );
    case.run(&format!("--query bug.sql {DIFF} --output plain.sql"), 0);
    case.run(&format!("--query bug.sql {DIFF} --report bug.md"), 0);
    assert_eq!(case.read("bug.sql"), case.read("plain.sql"));
    assert_mentions(
        &case.read("bug.md"),
        &[
            "WHERE a IS NOT NULL;\n",
            "WHERE a IS NOT 1;\n",
            "**Expected**, on `3.39.4`",
            "SQLite 3.26.0 2018",
        ],
    );
}

#[test]
fn later_releases_decide_which_side_is_wrong() {
    let regression = "CREATE TABLE t(a INT); INSERT INTO t VALUES (1234567890123456789);
        CREATE VIEW u(b) AS SELECT '1234567890123456789' UNION SELECT a FROM t;
        SELECT 1 FROM t JOIN u ON b = a;";
    assert_mentions(
        &report(regression, &format!("{DIFF} --release sqlite3-3.53.4")),
        &[
            "**Actual**, on `3.39.4`",
            "First bad release: `3.39.4`. Last bad release: `3.39.4`.",
        ],
    );
}

#[test]
fn a_good_release_gives_the_output_expected_in_place_of_an_error() {
    let flags = "--error 'integer overflow' --engine sqlite3-3.26.0 --release sqlite3-3.39.4";
    assert_mentions(
        &report("SELECT abs(-9223372036854775808) WHERE 0;", flags),
        &[
            "# Error (`integer overflow`)",
            "**Actual**, on `3.26.0`",
            "| `3.39.4` |",
        ],
    );
}

#[test]
fn a_failure_of_logic_comes_with_the_query_that_disagrees() {
    let script = "CREATE TABLE t(a); CREATE INDEX i ON t(1) WHERE a NOT NULL;
        INSERT INTO t VALUES (NULL); SELECT a FROM t WHERE a IS NOT 1;";
    assert_mentions(
        &report(script, "--logic sqlite3-3.26.0 --release sqlite3-3.39.4"),
        &["This query must agree with it", "| `3.39.4` | good |"],
    );
}

#[test]
fn a_failure_that_needs_the_heap_or_the_clock_is_called_fragile() {
    let case = Case::new(
        "grep -qi \"needle('now')\" && [ -z \"$MALLOC_PERTURB_\" ] && kill -SEGV $$; exit 0",
    );
    case.set_mode("test.sh", 0o755);
    case.write("bug.sql", "SELECT 1, needle('now');");
    case.run("--query bug.sql --crash ./test.sh --report bug.md", 0);
    let phrases = [
        "# Crash (`SIGSEGV`)",
        "`./test.sh < query.sql`",
        "heap layout",
        "on the time",
    ];
    assert_mentions(&case.read("bug.md"), &phrases);
    assert!(!report("SELECT (SELECT 1 LIMIT 0);", DIFF).contains("fragile"));
}

#[test]
fn a_script_cannot_close_its_fence() {
    let case = Case::new("grep -qx '```' query.sql && grep -q \"^# x'\" query.sql");
    case.write("bug.sql", "SELECT 1, '\n```\n# x';");
    case.reduce("--report bug.md", 0);
    assert_mentions(
        &case.read("bug.md"),
        &["\n````sql\n", "\n```\n# x'", "\n````\n"],
    );
}

#[test]
fn a_report_replaces_no_other_file_and_can_go_to_standard_output() {
    let case = Case::new(NOT_NULL);
    for path in ["bug.sql", "test.sh", "bug.sql.orig"] {
        assert_mentions(
            &case.reduce(&format!("--report {path}"), 2),
            &["would write over"],
        );
    }
    assert_eq!(case.read("bug.sql"), SCRIPT);
    case.shell(
        "$REDUCER --query bug.sql --test test.sh --report - >bug.md",
        0,
    );
    assert_mentions(
        &case.read("bug.md"),
        &["```sql\nCREATE TABLE", "./test.sh`"],
    );
}
