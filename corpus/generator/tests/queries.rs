//! `sqlgen queries`, through the binary.

mod common;

use std::fs;

use common::{assert_refused, stdout};
use fastrand::Rng;
use rusqlite::Connection;
use sql_reducer::lexer::statements;
use sqlgen::queries::criterion::Consistent;
use sqlgen::queries::database::Database;
use sqlgen::queries::grammar::Grammar;
use sqlgen::queries::strategy::Strategy;
use sqlgen::study::measure;
use tempfile::{TempDir, tempdir};

const SHOP: &str = include_str!("../shop.sql");
const AWKWARD: &str = r#"
    CREATE TABLE "order"("a""b" TEXT, "select" REAL, "", "x y", "true", PRIMARY KEY("x y", "a""b"));
    CREATE TABLE "x0; --"(k1, "é" TEXT COLLATE NOCASE, [line
    break] AS (k1 || 'x'), lost REFERENCES nowhere, up REFERENCES "x0; --"(k1),
        FOREIGN KEY(k1, "é") REFERENCES "ORDER");
    CREATE TABLE empty(a REFERENCES empty);
    INSERT INTO "order" VALUES
        ('it''s; --', 9e999, x'00ff', 1, -9223372036854775808),
        ('two' || char(13, 10) || 'lines', -1e-300, NULL, 2, 'a' || char(0) || 'b'),
        (CAST(x'ff' AS TEXT), 0.1, zeroblob(9999), 3, '');
    INSERT INTO "x0; --" VALUES (1, 'it''s; --', 5, 1), (2, 'É', 6, 1);"#;

fn folder_with(script: impl AsRef<[u8]>) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("db.sql"), script).unwrap();
    folder
}

/// For each query drawn, whether it returns a row. All must prepare.
fn returns_rows(script: &str, options: &[&str]) -> Vec<bool> {
    let arguments = [&["queries", "db.sql", "-n", "300"], options].concat();
    let sql = stdout(folder_with(script).path(), &arguments);
    let connection = Database::from_script(script.as_bytes()).unwrap().connection;
    let queries = statements(&sql)
        .map(|statement| &sql[statement.body()])
        .filter(|query| !query.is_empty());
    queries
        .map(|query| connection.prepare(query).unwrap().exists([]).unwrap())
        .collect()
}

#[test]
fn every_strategy_draws_queries_that_prepare_whatever_the_names_and_values() {
    for strategy in ["grammar", "exclusion", "classifier", "constructive"] {
        let results = returns_rows(
            AWKWARD,
            &["--strategy", strategy, "--train", "100", "--depth", "3"],
        );
        assert_eq!(results.len(), 300);
    }
}

#[test]
fn the_rows_criterion_gives_only_queries_that_return_rows() {
    for script in [SHOP, AWKWARD] {
        assert_eq!(returns_rows(script, &["--criterion", "rows"]), [true; 300]);
    }
}

#[test]
fn the_seed_decides_the_queries_and_the_depth_bounds_them() {
    let folder = folder_with(SHOP);
    let draw = |seed| {
        stdout(
            folder.path(),
            &[
                "queries", "db.sql", "-n", "99", "--depth", "2", "--seed", seed,
            ],
        )
    };
    assert_eq!(draw("1"), draw("1"));
    assert_ne!(draw("1"), draw("2"));
    assert_eq!(
        draw("1")
            .lines()
            .map(|query| query.matches(" AND ").count())
            .max(),
        Some(1)
    );
    assert!(draw("1").contains(" JOIN "));
}

#[test]
fn the_study_shows_that_filters_beat_the_grammar_and_construction_is_perfect() {
    let database = Database::from_script(SHOP.as_bytes()).unwrap();
    let grammar = Grammar::derive(&database, 9);
    let expectations = [
        (Strategy::Grammar, 1_000, 45.0..=62.0, 90.0),
        (Strategy::Exclusion, 30, 65.0..=100.0, 30.0),
        (Strategy::Classifier, 500, 90.0..=100.0, 90.0),
        (Strategy::Constructive, 1_000, 100.0..=100.0, 90.0),
    ];
    for (strategy, queries, meaningful, least_distinct) in expectations {
        let point = measure(
            strategy,
            queries,
            &grammar,
            &Consistent,
            &mut Rng::with_seed(0),
        )
        .unwrap();
        assert!(
            meaningful.contains(&point.meaningful_percent),
            "{strategy:?}: {point:?}"
        );
        assert!(
            point.distinct_percent >= least_distinct,
            "{strategy:?}: {point:?}"
        );
    }
}

#[test]
fn a_database_file_gives_the_same_queries_as_its_script_and_is_left_alone() {
    let folder = folder_with(format!(
        "\u{feff}.mode csv\r\n{}",
        SHOP.replace('\n', "\r\n")
    ));
    let path = folder.path().join("file:shop.db");
    Connection::open(&path)
        .unwrap()
        .execute_batch(SHOP)
        .unwrap();
    let before = fs::read(&path).unwrap();
    let [from_file, from_script] =
        ["file:shop.db", "db.sql"].map(|name| stdout(folder.path(), &["queries", name]));
    assert_eq!(from_file, from_script);
    assert_eq!(fs::read(&path).unwrap(), before);
    assert!(
        Database::open(&path)
            .unwrap()
            .connection
            .is_readonly("main")
            .unwrap()
    );
}

#[test]
fn a_bad_database_gets_one_line() {
    let cases: [(&[u8], &str); 5] = [
        (b"", "no tables"),
        (b"\x89PNG\0", "neither a SQLite database nor SQL"),
        (b"SQLite format 3\0 but no more", "not a database"),
        (
            b"CREATE TABLE t(a);\nCREATE\nTABEL u(a);",
            "line 2: near \"TABEL\"",
        ),
        (b"CREATE TABLE t(a); VACUUM INTO 'copy.db';", "attached"),
    ];
    for (contents, cause) in cases {
        let folder = folder_with(contents);
        assert_refused(folder.path(), &["queries", "db.sql"], cause);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
    let folder = folder_with("CREATE TABLE t(a);");
    assert_refused(
        folder.path(),
        &["queries", "absent.db"],
        "absent.db: No such file",
    );
    assert_refused(
        folder.path(),
        &["queries", "db.sql", "--criterion", "rows"],
        "any rows",
    );
}
