//! `--logic`.

use crate::case::{Case, assert_mentions, tokens};

const FAULTY: &str = "sqlite3-3.26.0";
const CORRECT: &str = "sqlite3-3.53.4";

/// 3.26.0 takes `IS NOT` to imply `NOT NULL`, and so uses the partial index.
const SET_UP: &str = "\
CREATE TABLE t0(c0, c1 TEXT DEFAULT 'x');
CREATE INDEX i0 ON t0(1) WHERE c0 NOT NULL;
INSERT INTO t0(c0) VALUES (0), (NULL), (2);
CREATE VIEW unused AS SELECT random() FROM t0 LIMIT 1;
";
const CONDITION: &str = "((t0.c0 IS NOT 1) AND (length(t0.c1) < 9))";

/// Reduces `script`, and returns the result and the messages.
#[track_caller]
fn reduce(script: &str, engine: &str, code: i32) -> (String, String) {
    let case = Case::new("");
    case.write("bug.sql", script);
    let messages = case.run(&format!("--query bug.sql --jobs 1 --logic {engine}"), code);
    (case.read("bug.sql"), messages)
}

#[test]
fn a_query_or_a_pair_reduces_to_the_set_up_and_one_query() {
    let (all, p) = ("SELECT t0.c1 FROM t0", CONDITION);
    let count = format!("SELECT COUNT(*) FROM t0 WHERE {p};");
    let sum = format!("SELECT SUM(count) FROM (SELECT ALL ({p} IS TRUE) as count FROM t0);");
    let parts = |all: &str, union| {
        format!("{all} WHERE {p} {union} {all} WHERE NOT {p} {union} {all} WHERE {p} ISNULL;")
    };
    let distinct = "SELECT DISTINCT t0.c0 FROM t0";
    for (ending, check) in [
        (
            format!("{all} WHERE {p} ORDER BY 1;\nDROP TABLE t0;\n.quit"),
            "NoREC",
        ),
        (format!("{count}\n{sum}"), "NoREC"),
        (format!("{all};\r\n{}\r\n", parts(all, "UNION ALL")), "TLP"),
        (format!("{distinct}; {}", parts(distinct, "UNION")), "TLP"),
    ] {
        let (result, messages) = reduce(&format!("{SET_UP}{ending}"), FAULTY, 0);
        assert_mentions(
            &messages,
            &[check, "statement: SELECT", "partner:   SELECT"],
        );
        let last = result.lines().last().unwrap();
        assert!(
            last.matches("SELECT").count() == 1 && last.contains("IS NOT"),
            "{result}"
        );
        assert!(
            result.contains("INDEX") && tokens(&result) <= 32,
            "{result}"
        );
        assert_mentions(&reduce(&result, CORRECT, 1).1, &["passes its checks"]);
    }
}

#[test]
fn a_pair_that_is_logged_as_comments_is_read_and_the_log_is_kept() {
    let log = format!(
        "-- Time: 2020/01/01\n{SET_UP}\
         -- SELECT * FROM t0 WHERE {CONDITION};\n-- count: 2\n\
         -- SELECT SUM(count) FROM (SELECT {CONDITION} IS TRUE as count FROM t0);\n-- count: 3\n"
    );
    let case = Case::new("");
    case.write("bug.sql", &log);
    case.run(&format!("--query bug.sql --logic {FAULTY}"), 0);
    assert_mentions(&case.read("bug.sql"), &["CREATE INDEX", "IS NOT"]);
    assert!(!case.read("bug.sql").contains("--"));
    assert_eq!(case.read("bug.sql.orig"), log);
}

#[test]
fn without_a_where_the_optimizer_is_switched_off() {
    let script = "CREATE TABLE t(a, b);\nINSERT INTO t VALUES (1, 2);\nCREATE TABLE u(c);\n\
        SELECT count(*), max(b) FROM (SELECT b FROM t LEFT JOIN u ON 0 WHERE c IS NOT FALSE);\n";
    let (result, messages) = reduce(script, FAULTY, 0);
    assert_mentions(&messages, &["optimizer check", ".testctrl optimizations"]);
    assert_mentions(&result, &["LEFT JOIN"]);
}

#[test]
fn a_correct_engine_has_no_bug() {
    let set_up = "CREATE TABLE t(a, b, c COLLATE NOCASE);\nCREATE TABLE empty(a);\n\
        INSERT INTO t VALUES (1, 3, 'x'), (1.0, 2, 'X'), (1, 1, 'x'), (2, 0, 'y' || char(10));\n\
        CREATE INDEX i ON t(b, a);\nCREATE TABLE words(w TEXT);\nINSERT INTO words VALUES ('1');\n\
        CREATE VIEW kinds AS SELECT DISTINCT a FROM t;\nCREATE VIEW v AS SELECT * FROM kinds;\n";
    for query in [
        "SELECT a FROM empty WHERE a",
        "SELECT sum(a) FROM empty WHERE a",
        "SELECT sum(a), max(b) FROM t WHERE b > 1",
        "SELECT count(NULL) FROM t WHERE b",
        "SELECT count(DISTINCT 1) FROM t WHERE b",
        "SELECT a FROM t WHERE b LIMIT 1",
        "SELECT a, rank() OVER (ORDER BY b) FROM t WHERE b",
        "SELECT c FROM t WHERE a = 2",
        "SELECT DISTINCT c FROM t WHERE b = 2",
        "SELECT c FROM t WHERE b = 2 GROUP BY c",
        "SELECT a FROM t WHERE b = 2 GROUP BY a HAVING count(*) > 1",
        "SELECT * FROM v WHERE typeof(a) = 'real'",
        "SELECT * FROM (SELECT a FROM t GROUP BY a) WHERE typeof(a) = 'real'",
        "SELECT 0 AS z FROM t WHERE NOT \"z\"",
        "SELECT 1 FROM (SELECT 7 AS \"true\") WHERE 1",
        "SELECT random() FROM t WHERE random() % 2",
        "SELECT value FROM json_each WHERE json = '[1]'",
        "SELECT * FROM (SELECT w FROM words UNION ALL SELECT 1) WHERE w = 1",
        "SELECT abs(-9223372036854775807 - a) FROM t WHERE a < 1",
        "SELECT a FROM t WHERE missing",
    ] {
        for engine in [FAULTY, CORRECT] {
            let script = format!("{set_up}{query};\n");
            assert_eq!(reduce(&script, engine, 1).0, script);
        }
    }
}

#[test]
fn a_refusal_says_why() {
    for (query, reason) in [
        ("", "has no query"),
        ("SELECT missing FROM t0 WHERE 1;", "no such column: missing"),
        ("SELECT 1 FROM t0, unused WHERE c0 IS NOT 1;", "random()"),
    ] {
        assert_mentions(&reduce(&format!("{SET_UP}{query}"), FAULTY, 1).1, &[reason]);
    }
}
