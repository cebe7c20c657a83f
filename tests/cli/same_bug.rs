//! `--diff`, `--crash` and `--error` end on the original's failure, and on no other.

use crate::case::{Case, assert_mentions, tokens};

const OLD: &str = "sqlite3-3.26.0";
const MIDDLE: &str = "sqlite3-3.39.4";
const NEW: &str = "sqlite3-3.53.4";

/// 3.26.0 loses the row.
const LOST_ROW: &str =
    "SELECT 1 FROM (SELECT 1) LEFT JOIN (SELECT 1 a) ON 0 WHERE a IS NOT FALSE;\n";
/// 3.26.0 loses digits of the dividend.
const REMAINDER: &str = "SELECT 8099692932009211406 % 904.1;\n";

/// Statements whose answers the three versions only print differently.
const PRINTING: &str = "\
SELECT 1.0 / 3, 0.1 + 0.2, 1e15, 'x' || (2.0 / 3), length(1.0 / 7);
SELECT char(1, 27, 13);
.help mode
.headers on
.mode column
.timer on
SELECT 1.0 / 3 AS third, 'text' AS word;
.mode quote
SELECT x'ab', char(1), 2.0 / 3, NULL;
";

/// Reduces `script`, and returns the result and the messages.
#[track_caller]
fn reduce(case: &Case, script: &str, oracle: &str, code: i32) -> (String, String) {
    case.write("bug.sql", script);
    let messages = case.run(&format!("--query bug.sql --jobs 1 {oracle}"), code);
    (case.read("bug.sql"), messages)
}

#[track_caller]
fn diff(script: &str, new: &str) -> (String, String) {
    reduce(&Case::new(""), script, &format!("--diff {OLD} {new}"), 0)
}

#[test]
fn ways_of_printing_are_no_difference() {
    let (result, _) = diff(&format!("{PRINTING}{LOST_ROW}SELECT 2.0 / 3;\n"), NEW);
    assert_mentions(&result, &["LEFT JOIN"]);
    assert!(!result.contains(['.', '/']), "{result}");

    let script = PRINTING.replace(", length(1.0 / 7)", "");
    let (_, messages) = reduce(&Case::new(""), &script, &format!("--diff {OLD} {NEW}"), 1);
    assert_mentions(&messages, &["the engines agree"]);
}

#[test]
fn a_start_up_file_sets_no_format() {
    let case = Case::new("");
    case.write(
        "rc",
        ".mode line\n.headers on\n.nullvalue nil\n.timer on\n.print hello\n.nonsense\n",
    );
    let script = format!("SELECT NULL, 2;\n{LOST_ROW}");
    let (result, _) = reduce(&case, &script, &format!("--diff {OLD} '{NEW} -init rc'"), 0);
    assert_mentions(&result, &["LEFT JOIN"]);
}

#[test]
fn what_follows_from_a_missing_feature_is_the_last_resort() {
    for follower in [
        "CREATE TABLE g(a, b AS (1));\nINSERT INTO g VALUES (1);\n",
        "CREATE TABLE t(a); INSERT INTO t VALUES (iif(1, 2, 3)); SELECT count(*) FROM t; ",
        "CREATE TABLE t(a UNIQUE);\nINSERT INTO t VALUES (1) RETURNING a;\nINSERT INTO t VALUES (1);\n",
        "CREATE TABLE t AS SELECT 1 a, 2 b;\nALTER TABLE t DROP b;\nSELECT * FROM t;\nSELECT b FROM t;\n",
        "CREATE TABLE t(a);\nINSERT INTO t SELECT json_insert('[]', '$[#]', 1);\nSELECT * FROM t;\n",
        ".parameter set :a 1\nSELECT :a;\n",
    ] {
        let (result, _) = diff(&format!("{follower}{LOST_ROW}"), MIDDLE);
        assert_mentions(&result, &["LEFT JOIN"]);
    }
    let script = "CREATE TABLE g(a, b AS (1));\nSELECT * FROM g;\n";
    assert_mentions(
        &diff(script, MIDDLE).1,
        &["only on the old engine: near \"as\""],
    );
}

#[test]
fn the_first_statement_that_differs_stays_the_one() {
    let (result, _) = diff(
        &format!("SELECT sqlite_version();\n{LOST_ROW}{REMAINDER}"),
        MIDDLE,
    );
    assert!(
        result.contains("LEFT JOIN") && !result.contains('%'),
        "{result}"
    );
    let (result, _) = diff(&format!("SELECT random();\n{REMAINDER}{LOST_ROW}"), MIDDLE);
    assert!(result.contains('%') && !result.contains("JOIN"), "{result}");
}

#[test]
fn two_wordings_of_one_refusal_agree() {
    let refused = "CREATE TABLE p(a CHECK (a > 0\n  AND\na < 9));\nINSERT INTO p VALUES (50);\n";
    let (result, _) = diff(&format!("{refused}{REMAINDER}"), MIDDLE);
    assert_mentions(&result, &["%"]);
}

#[test]
fn the_summary_has_the_statement_and_both_answers() {
    let (result, messages) = diff(&format!("SELECT 5;\n{LOST_ROW}"), MIDDLE);
    let statement = format!("statement: {}", result.trim());
    assert_mentions(
        &messages,
        &[&statement, "old:       (no rows)", "new:       1"],
    );
}

#[test]
fn a_crash_is_judged_on_the_exact_bytes() {
    let case = engine(&format!(
        "grep -q needle in.sql && ! grep -q print in.sql && kill -SEGV $$; {OLD} <in.sql"
    ));
    let script = format!("{REMAINDER}SELECT 1 AS needle;\n");
    let (result, messages) = reduce(&case, &script, &format!("--diff ./test.sh {MIDDLE}"), 0);
    assert_mentions(&messages, &["only on the old engine: crash: SIGSEGV"]);
    assert!(
        result.contains("needle") && !result.contains('%'),
        "{result}"
    );
}

#[test]
fn duckdb_errors_are_tied_to_statements_without_line_numbers() {
    let script = "SELECT missing;\nSELECT 1.0 / 3 WHERE false;\nSELECT 7 / 2;\n";
    let oracle = "--diff 'duckdb-1.5.1 -csv' \"duckdb-1.5.1 -cmd 'SET integer_division = true'\"";
    let (result, _) = reduce(&Case::new(""), script, oracle, 0);
    assert!(result.contains('/') && tokens(&result) <= 3, "{result}");
}

#[test]
fn a_script_that_reads_its_own_output_still_runs() {
    let set_up = ".mode csv\n.once rows.csv\nSELECT 8099692932009211406, 2;\n\
        CREATE TABLE t(a INT, b);\n.import rows.csv t\n";
    let (result, _) = diff(&format!("{set_up}SELECT a % 904.1 FROM t;\n"), MIDDLE);
    assert_mentions(&result, &["%"]);
}

#[test]
fn much_output_hides_nothing() {
    let flood = "WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c LIMIT 3) \
        SELECT hex(zeroblob(400000 * (x % 4))) FROM c;\n";
    let damage = "CREATE TABLE t AS SELECT 'The ' a;\nCREATE INDEX i ON t(a LIKE 'the %');\n\
        PRAGMA case_sensitive_like = ON;\nPRAGMA integrity_check;\n";
    let oracle = format!("--error 'missing from index' --engine {MIDDLE}");
    let (result, _) = reduce(&Case::new(""), &format!("{damage}{flood}"), &oracle, 0);
    assert!(
        result.contains("integrity_check") && !result.contains("zeroblob"),
        "{result}"
    );

    let case = engine(
        "grep -q needle in.sql || exit 0
        echo 'db.c:1:2: runtime error: division by zero' >&2
        grep -q flood in.sql && head -c 3000000 /dev/zero | tr '\\0' x | fold -w 90000 >&2; exit 1",
    );
    for oracle in [
        "--crash ./test.sh",
        "--error 'by zero' --engine ./test.sh",
        "--diff true ./test.sh",
    ] {
        let (result, messages) = reduce(&case, "SELECT needle;\nSELECT flood;\n", oracle, 0);
        assert_mentions(&messages, &["division by zero"]);
        assert!(
            result.contains("needle") && tokens(&result) <= 2,
            "{result}"
        );
    }
}

/// A case whose test.sh acts as an engine, with the SQL in in.sql.
fn engine(body: &str) -> Case {
    let case = Case::new(&format!("cat >in.sql\n{body}"));
    case.set_mode("test.sh", 0o755);
    case
}

#[test]
fn one_report_is_not_another() {
    let go = |what, place| {
        format!("panic: {what} [$$]\\n\\ngoroutine $$ [running]:\\nmain.{place}(0x$$)")
    };
    let valgrind =
        |place| format!("==$$== Invalid read of size 8\\n==$$==  at 0x$$: {place} (db.c:1)");
    let ubsan = |line| format!("db.c:{line}:5: runtime error: index $$ out of bounds");
    for (ours, other, ending) in [
        (
            "free(): invalid pointer".into(),
            "free(): invalid size".into(),
            "kill -ABRT $$",
        ),
        (
            go("index out of range", "plan"),
            go("index out of range", "parse"),
            "exit 2",
        ),
        (valgrind("plan"), valgrind("parse"), "exit 0"),
        (ubsan(1), ubsan(2), "exit 0"),
    ] {
        let case = engine(&format!(
            "[ -s in.sql ] || exit 0
            if grep -q needle in.sql && grep -q thread in.sql
            then printf \"{ours}\\n\"; else printf \"{other}\\n\"; fi >&2; {ending}"
        ));
        case.run("--query bug.sql --crash ./test.sh", 0);
        case.assert_only_words("bug.sql");
    }
}

/// The first block of shell code under `heading` in the manual.
fn recipe(heading: &str) -> &'static str {
    let (_, section) = include_str!("../../docs/oracles.md")
        .split_once(heading)
        .unwrap();
    let (_, code) = section.split_once("```sh\n").unwrap();
    code.split_once("```").unwrap().0
}

#[test]
fn the_recipe_for_optimizations_works() {
    let command = recipe("### Optimizations on against off")
        .lines()
        .next()
        .unwrap();
    let oracle = command.strip_prefix("reducer --query bug.sql ").unwrap();
    let (result, _) = reduce(&Case::new(""), &format!("{REMAINDER}{LOST_ROW}"), oracle, 0);
    assert_mentions(&result, &["LEFT JOIN"]);
}

#[test]
fn the_recipe_for_a_slowdown_works() {
    let case = Case::new("");
    case.write("test.sh", recipe("### A slowdown between two versions"));
    // From 3.35 on, SQLite knows that no row can match.
    let script = "CREATE TABLE t(a NOT NULL, b);\nCREATE TABLE other(c);\n\
        INSERT INTO t VALUES (1, 2), (3, 4), (5, 6), (7, 8), (9, 10), (11, 12), (13, 14);\n\
        SELECT x.b + 1 FROM t x CROSS JOIN t y CROSS JOIN t z WHERE z.a IS NULL;\n";
    let (result, _) = reduce(&case, script, "--test test.sh", 0);
    assert!(
        tokens(&result) < tokens(script) && !result.contains("other"),
        "{result}"
    );
}
