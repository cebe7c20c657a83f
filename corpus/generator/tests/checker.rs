//! The consistency checker against brute force, with SQLite as the judge of every comparison.

use fastrand::Rng;
use sqlgen::queries::criterion::{Consistent, Criterion, ReturnsRows};
use sqlgen::queries::database::Database;
use sqlgen::queries::grammar::Grammar;

const QUERIES: usize = 1_500;

/// Draws constants from `stored`. A twin database also holds `between`: a value from each gap
/// among those constants and from beyond each end, wherever the type has one. A query is then
/// consistent exactly when it returns a row from the twin.
fn check(parent_type: &str, child_type: &str, stored: &str, between: &str) {
    let database = |values: &str| {
        let values = values.replace(", ", "), (");
        let script = format!(
            "CREATE TABLE parent(id {parent_type});
             CREATE TABLE child(id {child_type} REFERENCES parent(id), other {child_type});
             INSERT INTO parent VALUES ({values});
             INSERT INTO child SELECT id, column1 FROM parent, (VALUES ({values}));"
        );
        Database::from_script(script.as_bytes()).unwrap()
    };
    agree(
        &database(stored),
        &database(&format!("{stored}, {between}")),
    );
}

fn agree(small: &Database, twin: &Database) {
    let grammar = Grammar::derive(small, 5);
    let mut rng = Rng::with_seed(1);
    let mut consistent = 0;
    for _ in 0..QUERIES {
        let query = grammar.draw(&mut rng);
        let expected = ReturnsRows(twin).is_meaningful(&query).unwrap();
        assert_eq!(
            Consistent.is_meaningful(&query).unwrap(),
            expected,
            "{query}"
        );
        consistent += usize::from(expected);
    }
    assert!((QUERIES / 10..QUERIES * 9 / 10).contains(&consistent));
}

#[test]
fn text() {
    check("TEXT", "TEXT", "'', '10', '2', 'a'", "'1', '11', '3', 'b'");
}

#[test]
fn numbers_text_and_blobs_in_one_column() {
    let between = "0, 1.5, 2.25, 3, 'b', x'0001'";
    check(
        "",
        "BLOB",
        "-9e999, 1, 2.0, 2.5, 'a', x'', x'00', x'0000'",
        between,
    );
}

#[test]
fn neighbouring_numbers_beyond_a_floats_precision() {
    let stored = "9007199254740992.0, 9007199254740993, 9007199254740996.0, 9e999, ''";
    check(
        "",
        "",
        stored,
        "0, 9007199254740994, 9007199254740995, 1e100, 'a'",
    );
}

#[test]
fn reals() {
    check(
        "REAL",
        "DOUBLE",
        "1.0, 1.0000000000000002, 2.0",
        "0, 1.5, 3",
    );
}

#[test]
fn collations() {
    for collation in ["NOCASE", "RTRIM"] {
        let declared = format!("TEXT COLLATE {collation}");
        let between = "'', 'AA', 'C', 'a'||char(1), 'aa', 'b'||char(1), 'c'";
        check(&declared, &declared, "'a', 'A', 'B', 'b '", between);
    }
}

#[test]
fn a_rowid_has_nothing_between_neighbours_even_through_a_join() {
    let database = |more: &str| {
        let script = format!(
            "CREATE TABLE parent(id INTEGER PRIMARY KEY);
             CREATE TABLE child(id INT REFERENCES parent);
             INSERT INTO parent VALUES (1), (2), (4), (9223372036854775807);
             INSERT INTO child VALUES (1), (2), (2.5), ('a');
             {more}"
        );
        Database::from_script(script.as_bytes()).unwrap()
    };
    let small = database("");
    let twin = database(
        "INSERT INTO parent VALUES (0), (3), (5);
         INSERT INTO child VALUES (1.5), (2.25), ('b') UNION SELECT id FROM parent;",
    );
    agree(&small, &twin);
}

/// The child is not STRICT, so its constants of other classes reach the parent through the join.
#[test]
fn a_strict_column_holds_one_class_only() {
    for (declared, stored, between, others, more_others) in [
        (
            "BLOB",
            "x'', x'00', x'02'",
            "x'01', x'03'",
            "1, 'a'",
            "0, 2, 'b'",
        ),
        (
            "TEXT",
            "'', 'a', 'c'",
            "'A', 'b', 'd'",
            "x'', x'01'",
            "x'00', x'02'",
        ),
        ("REAL", "-9e999, 1.0, 9e999", "0, 2", "'', 'b'", "'a', 'c'"),
        ("INT", "1, 2, 4", "0, 3, 5", "2.5, 'a'", "1.5, 2.25, 'b'"),
    ] {
        let database = |own: &str, others: &str| {
            let [own, others] = [own, others].map(|values| values.replace(", ", "), ("));
            let script = format!(
                "CREATE TABLE parent(id {declared} UNIQUE) STRICT;
                 CREATE TABLE child(id {declared} REFERENCES parent(id));
                 INSERT INTO parent VALUES ({own});
                 INSERT INTO child VALUES ({own}), ({others});"
            );
            Database::from_script(script.as_bytes()).unwrap()
        };
        agree(
            &database(stored, others),
            &database(
                &format!("{stored}, {between}"),
                &format!("{others}, {more_others}"),
            ),
        );
    }
}
