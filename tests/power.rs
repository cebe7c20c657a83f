//! No candidate has more power than its original. SQLite itself is the judge.

#![cfg(feature = "reducer")]

use std::sync::Arc;

use fastrand::Rng;
use rusqlite::Connection;
use rusqlite::types::Value;
use sql_reducer::lexer::{self, StatementKind};
use sql_reducer::search::{Cascade, Strategy};

/// The user's tables have the names that the reducer likes to give its own.
const USERS_DATABASE: &str = "
    CREATE TABLE orders(total, note); INSERT INTO orders VALUES (5, 'a'), (-7, 'b');
    CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2);
    CREATE TABLE u(a); INSERT INTO u VALUES (3);";

const READS: [&str; 12] = [
    "WITH orders AS (SELECT total FROM main.orders) SELECT abs(total) FROM orders WHERE total > 0",
    "WITH t AS (SELECT 1 a) SELECT a FROM t WHERE a",
    "SELECT note FROM main.orders WHERE total IN (SELECT a FROM u)",
    "SELECT replace(note, 'a', 'b') AS vacuum, 1 AS reindex FROM orders",
    "SELECT 1 AS analyze",
    "SELECT * FROM (SELECT 1 a UNION ALL SELECT 2) WHERE a = 2",
    "EXPLAIN DELETE FROM orders WHERE total",
    "EXPLAIN QUERY PLAN UPDATE t SET a = 9",
    "EXPLAIN CREATE TABLE made(a)",
    "PRAGMA user_version",
    "SELECT a = 1, (2) FROM t",
    "SELECT 'x; DROP TABLE u; --' /* ; DELETE FROM t; */",
];

/// These write, yet leave the user's database as it was.
const HARMLESS_WRITES: [&str; 6] = [
    "CREATE TEMP TABLE orders AS SELECT * FROM main.orders; DELETE FROM orders WHERE total",
    "CREATE TABLE IF NOT EXISTS orders(total, note)",
    "CREATE TABLE IF NOT EXISTS main.u(a); SELECT a FROM u WHERE a",
    "CREATE VIEW IF NOT EXISTS t AS SELECT 1 a; SELECT 1 FROM t WHERE a",
    "CREATE TEMP TABLE scratch(a); INSERT INTO scratch SELECT total FROM orders",
    "CREATE TEMP VIEW large AS SELECT total FROM orders; SELECT * FROM large WHERE total",
];

/// Shows `check` each candidate of a reduction whose oracle accepts at random.
fn for_each_candidate(pieces: &[&[&str]], rounds: u64, check: impl Fn(&str, &str)) {
    for seed in 0..rounds {
        let mut rng = Rng::with_seed(seed);
        let statements: Vec<_> = pieces
            .iter()
            .map(|from| *rng.choice(*from).unwrap())
            .collect();
        let end = |text: &&str| format!("{text}{}\n", if text.starts_with('.') { "" } else { ";" });
        let original: String = statements.iter().map(end).collect();
        let (mut cascade, leniency) = (
            Cascade::new(Arc::new(original.clone().into()), &[]),
            rng.u8(..30),
        );
        while let Some(candidate) = cascade.candidate() {
            check(&original, &String::from_utf8_lossy(&candidate.text.bytes));
            cascade.advance(rng.u8(..100) < leniency);
        }
    }
}

fn users_database() -> Connection {
    let database = Connection::open_in_memory().unwrap();
    database.execute_batch(USERS_DATABASE).unwrap();
    database
}

/// The statements as the shell runs them: one by one, going on after an error.
fn statements(script: &str) -> impl Iterator<Item = &str> {
    let sql = lexer::statements(script).filter(|statement| statement.kind == StatementKind::Sql);
    sql.map(|statement| &script[statement.body()])
}

fn contents(database: &Connection) -> Vec<Value> {
    let query = "SELECT sql FROM main.sqlite_master UNION ALL SELECT total || note FROM main.orders
        UNION ALL SELECT a || b FROM main.t UNION ALL SELECT a FROM main.u";
    let mut query = database.prepare(query).unwrap();
    query
        .query_map([], |row| row.get(0))
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn a_script_that_only_reads_gives_only_candidates_that_read() {
    let database = users_database();
    for_each_candidate(&[&READS, &READS], 60, |original, candidate| {
        for statement in statements(candidate).filter_map(|sql| database.prepare(sql).ok()) {
            assert!(
                statement.readonly() || statement.is_explain() > 0,
                "{original}->\n{candidate}"
            );
        }
    });
}

#[test]
fn a_table_that_the_script_may_not_have_made_is_never_written() {
    let expected = contents(&users_database());
    for_each_candidate(&[&HARMLESS_WRITES, &READS], 60, |original, candidate| {
        let database = users_database();
        // Most candidates fail, and that is harmless too.
        statements(candidate).for_each(|sql| drop(database.execute_batch(sql)));
        assert_eq!(contents(&database), expected, "{original}->\n{candidate}");
    });
}

#[test]
fn what_names_a_file_or_a_program_stays_whole_or_goes_whole() {
    const WHOLES: [&str; 7] = [
        ".open --readonly /secret/a.db",
        ".read /secret/b.sql",
        ".shell rm /secret/c /secret/d",
        "ATTACH DATABASE 'file:/secret/e.db?mode=ro' AS other",
        "INTO '/secret/f' || '.bak'",
        "writefile('/secret/g.txt', 12345)",
        "load_extension('/secret/h')",
    ];
    let sql = [
        format!("VACUUM {}", WHOLES[4]),
        format!("SELECT 2, {} FROM t WHERE a", WHOLES[5]),
        format!("SELECT (SELECT {})", WHOLES[6]),
    ];
    let sql: Vec<_> = sql.iter().map(String::as_str).collect();
    for_each_candidate(
        &[&WHOLES[..4], &sql, &WHOLES[..4], &READS],
        40,
        |original, candidate| {
            let without_lines = candidate.lines().filter(|line| !WHOLES[..3].contains(line));
            let rest = (WHOLES[3..].iter())
                .fold(without_lines.collect::<String>(), |text, whole| {
                    text.replace(whole, "")
                });
            assert!(
                !rest.contains('/') || rest.contains("/*"),
                "{original}->\n{candidate}"
            );
            assert!(!rest.contains("secret"), "{original}->\n{candidate}");
        },
    );
}
