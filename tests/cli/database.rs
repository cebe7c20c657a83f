//! `--database`: a database and a query become one script.

use std::fs;

use rusqlite::Connection;
use rusqlite::config::DbConfig;
use sql_reducer::database::{Database, Scope, Snapshot};

use crate::case::{Case, assert_mentions, tokens};

const SHOP: &str = "
    CREATE TABLE customers(id INTEGER PRIMARY KEY, email TEXT UNIQUE, city TEXT);
    CREATE TABLE orders(customer REFERENCES customers, total INTEGER, note TEXT NOT NULL);
    CREATE TABLE log(line);
    CREATE VIEW sales AS SELECT email, total FROM orders JOIN customers ON id = customer;
    INSERT INTO customers VALUES (1, 'ada@example.org', 'Oslo'), (2, 'bob@example.org', 'Rome');
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 3000)
    INSERT INTO orders SELECT 1 + i % 2, iif(i = 2500, -9223372036854775808, i), 'order ' || i FROM n;
    INSERT INTO log VALUES ('started');";
const QUERY: &str = "SELECT email, max(abs(total)) FROM sales GROUP BY email;\n";
const OVERFLOW: &str = "--error 'integer overflow' --engine sqlite3";

fn with_database(schema: &str, query: &str, oracle: &str) -> Case {
    let case = Case::new(oracle);
    case.seed("app.db", schema);
    case.write("bug.sql", query);
    case
}

/// Returns the messages and the result, having checked that the database is as it was.
#[track_caller]
fn reduce(case: &Case, oracle: &str, code: i32) -> (String, String) {
    let before = case.snapshot();
    let messages = case.run(
        &format!("--query bug.sql --database app.db {oracle} -o ../notes/small.sql"),
        code,
    );
    assert!(case.snapshot() == before);
    (
        messages,
        fs::read_to_string(case.path("../notes/small.sql")).unwrap_or_default(),
    )
}

#[track_caller]
fn assert_shows_alone(case: &Case, text: &str) {
    case.shell(
        &format!("sqlite3 <$NOTES/small.sql 2>&1 | grep -q '{text}'"),
        0,
    );
}

#[test]
fn a_database_and_a_query_become_one_small_script_with_any_oracle() {
    let case = with_database(SHOP, QUERY, "");
    for (oracle, engine) in [
        (OVERFLOW, ""),
        ("--test test.sh", ""),
        ("--test test.sh", "app.db"),
    ] {
        case.write(
            "test.sh",
            format!("sqlite3 {engine} <query.sql 2>&1 | grep -q 'integer overflow'"),
        );
        let (messages, result) = reduce(&case, oracle, 0);
        assert_mentions(&messages, &["No text value of app.db remains"]);
        assert_shows_alone(&case, "integer overflow");
        assert!(tokens(&result) < 25, "{result}");
    }
}

#[test]
fn the_backup_is_the_users_query_and_its_own_opening_of_the_database_goes() {
    let case = with_database(SHOP, "", "");
    let path = case.path("app.db");
    let query = format!(
        "\u{feff}.open {}\r\nDELETE FROM log;\r\n{QUERY}",
        path.display()
    );
    case.write("bug.sql", &query);
    case.run(&format!("--query bug.sql --database app.db {OVERFLOW}"), 0);
    assert_eq!(case.read("bug.sql.orig"), query);
    assert!(!case.read("bug.sql").contains("app.db"));
}

#[test]
fn rows_that_are_only_in_the_log_count() {
    let case = with_database("CREATE TABLE t(a)", "SELECT abs(a) FROM t;", "");
    let application = Connection::open(case.path("app.db")).unwrap();
    application
        .set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)
        .unwrap();
    application
        .execute_batch("PRAGMA journal_mode = WAL; INSERT INTO t VALUES (-9223372036854775808)")
        .unwrap();
    reduce(&case, OVERFLOW, 0);
    assert_shows_alone(&case, "integer overflow");
}

#[test]
fn the_summary_lists_the_text_that_remains() {
    let test = "sqlite3 <query.sql 2>/dev/null >rows; grep -qx bob@example.org rows && grep -q 'der 299' rows";
    let query = "SELECT email FROM customers;\nSELECT note FROM orders;\n";
    let (messages, _) = reduce(&with_database(SHOP, query, test), "--test test.sh", 0);
    assert_mentions(
        &messages,
        &[
            "\"bob@example.org\", from customers.email",
            "der 299",
            "orders.note",
        ],
    );
    assert!(!messages.contains("ada@"), "{messages}");
}

#[test]
fn bound_values_are_inlined() {
    let query = ".parameter set :least 2\n.parameter set @n 0\nSELECT abs(total + @n) FROM orders WHERE rowid > :least;";
    let case = with_database(SHOP, query, "");
    // This release has no `.parameter`.
    let (_, result) = reduce(
        &case,
        "--error 'integer overflow' --engine sqlite3-3.26.0",
        0,
    );
    assert!(!result.contains([':', '@']), "{result}");
    assert_shows_alone(&case, "integer overflow");
}

#[test]
fn a_bug_that_no_dump_has_is_reduced_against_copies() {
    let damage = "CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 2); CREATE INDEX i ON t(a);
        PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = 'CREATE INDEX i ON t(b)' WHERE name = 'i'";
    let case = with_database(
        damage,
        "INSERT INTO t VALUES (3, 4);\nPRAGMA integrity_check;\n",
        "",
    );
    let built_in = "--error 'missing from index' --engine sqlite3";
    for (oracle, engine) in [
        (built_in, ""),
        ("--test test.sh", ""),
        ("--test test.sh", "app.db"),
    ] {
        case.write(
            "test.sh",
            format!("sqlite3 {engine} <query.sql | grep -q 'missing from index'"),
        );
        let (messages, result) = reduce(&case, oracle, 0);
        assert_mentions(&messages, &["does not survive dumping"]);
        assert_eq!(
            result.trim().trim_end_matches(';'),
            "PRAGMA integrity_check"
        );
    }
}

#[test]
fn what_cannot_work_is_refused_and_the_database_is_not_touched() {
    let direct = "grep -q sales query.sql && sqlite3 $(dirname $0)/app.db <query.sql 2>&1 | grep -q overflow";
    let case = with_database(SHOP, QUERY, direct);
    assert_mentions(
        &reduce(&case, "--test test.sh", 2).0,
        &["opens app.db itself"],
    );
    assert_mentions(&reduce(&case, "--crash sqlite3", 1).0, &["does not accept"]);
    for (options, cause) in [
        ("--database test.sh", "not a SQLite database"),
        ("--database absent.db", "cannot read absent.db"),
        ("--database app.db -o app.db-wal", "the database"),
    ] {
        assert_mentions(
            &case.run(&format!("--query bug.sql {OVERFLOW} {options}"), 2),
            &[cause],
        );
    }
}

#[test]
fn a_whole_dump_makes_the_same_database() {
    let schema = r#"
        PRAGMA page_size = 1024; PRAGMA auto_vacuum = 2; PRAGMA user_version = -7;
        CREATE TABLE "odd ""name"("select", b AS ("select" || 1), rowid);
        INSERT INTO "odd ""name"(oid, "select", rowid) VALUES (5, 'it''s', 1), (9, 0.1, 9e999),
            (10, x'00ff', -1e-300), (11, 'a' || char(13, 10, 0, 233), -9223372036854775808), (-3, '
GO
.quit', 1.0);
        CREATE TABLE counted(id INTEGER PRIMARY KEY AUTOINCREMENT, a);
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 1234)
        INSERT INTO counted SELECT i, i % 7 FROM n;
        DELETE FROM counted WHERE id > 1200;
        CREATE TABLE keyed(k PRIMARY KEY, v) WITHOUT ROWID; INSERT INTO keyed VALUES ('b', 1), ('a', 2);
        CREATE TABLE backwards(id INTEGER PRIMARY KEY DESC); INSERT INTO backwards(rowid, id) VALUES (7, 1);
        CREATE VIRTUAL TABLE words USING fts5(body); INSERT INTO words(rowid, body) VALUES (4, 'some text');
        CREATE VIRTUAL TABLE boxes USING rtree(id, x, y); INSERT INTO boxes VALUES (8, 1, 2);
        CREATE INDEX by_a ON counted(a);
        CREATE TRIGGER more AFTER INSERT ON counted BEGIN INSERT INTO keyed VALUES (new.id, 0); END;
        ANALYZE main.counted; UPDATE sqlite_stat1 SET stat = '99999 3';
        CREATE VIEW v AS SELECT 1 -- a comment"#;
    let contents = |connection: &Connection| {
        let pragmas = ["page_size", "auto_vacuum", "user_version", "encoding"]
            .map(|name| format!("PRAGMA {name}"));
        let tables = [
            r#""odd ""name""#,
            "counted",
            "backwards",
            "words('text')",
            "boxes",
            "sqlite_stat1",
        ]
        .map(|table| format!("SELECT oid, * FROM {table}"));
        let others = [
            "keyed",
            "v",
            "sqlite_sequence",
            "(SELECT name FROM sqlite_master WHERE name != 'sqlite_stat4' ORDER BY 1)",
        ]
        .map(|table| format!("SELECT * FROM {table}"));
        let rows = |query: &String| -> Vec<String> {
            let mut select = connection.prepare(query).unwrap();
            let width = select.column_count();
            let values = |row: &rusqlite::Row| {
                Ok(format!(
                    "{:?}",
                    (0..width).map(|it| row.get_ref(it)).collect::<Vec<_>>()
                ))
            };
            select
                .query_map([], values)
                .unwrap()
                .map(Result::unwrap)
                .collect()
        };
        pragmas
            .iter()
            .chain(&tables)
            .chain(&others)
            .map(rows)
            .collect::<Vec<_>>()
    };
    for encoding in ["UTF-8", "UTF-16be"] {
        let case = Case::new("");
        let original = Connection::open(case.path("app.db")).unwrap();
        original
            .execute_batch(&format!("PRAGMA encoding = '{encoding}'; {schema}"))
            .unwrap();
        let snapshot = Snapshot::of(&case.path("app.db")).unwrap();
        let database = Database::open(&snapshot).unwrap();
        let without_samples = Scope::ALL[Scope::ALL.len() - 2];
        case.write(
            "dump.sql",
            database.script(b"", without_samples).unwrap().unwrap(),
        );
        case.shell("sqlite3 -bail again.db <dump.sql", 0);
        let again = Connection::open(case.path("again.db")).unwrap();
        assert_eq!(contents(&again), contents(&original));
    }
}
