//! Scripts as people and fuzzers really save them.

use std::fs::File;

use crate::case::{Case, NOT_NULL, SCRIPT, WORDS, assert_mentions, tokens};

#[test]
fn encodings_and_line_ends_do_not_change_the_size_of_the_result() {
    let case = Case::new(NOT_NULL);
    case.reduce("--output plain.sql", 0);
    for input in [
        format!("\u{feff}{SCRIPT}").into_bytes(),
        SCRIPT.replace('\n', "\r\n").into_bytes(),
        SCRIPT.to_lowercase().into_bytes(),
        [b"-- caf\xe9\nSELECT '\xff\xfe';\n", SCRIPT.as_bytes()].concat(),
        SCRIPT.trim_end_matches([';', '\n']).into(),
    ] {
        case.write("bug.sql", input);
        case.reduce("", 0);
        let result = case.read("bug.sql");
        assert!(
            tokens(&result) <= tokens(&case.read("plain.sql")),
            "{result}"
        );
    }
}

#[test]
fn broken_sql_and_other_dialects_reduce() {
    for noise in [
        "\0",
        "SELECT ((( 1;",
        "SELECT 1 )));",
        "CREATE FUNCTION f() RETURNS int AS $body$ BEGIN RETURN 1; END $body$ LANGUAGE plpgsql;",
        "CREATE TABLE `a` (b ENUM('x')) ENGINE=InnoDB; # note\n",
        "SELECT [1, 2]::INT[], {'a': 1} FROM range(3);",
    ] {
        let case = Case::new(WORDS);
        case.write("bug.sql", format!("{noise}\n{SCRIPT}{noise} SELECT 'open"));
        case.reduce("", 0);
        case.assert_only_words("bug.sql");
    }
}

#[test]
fn utf16_or_bare_carriage_returns_are_named_as_the_cause() {
    let case = Case::new(NOT_NULL);
    let marked = format!("\u{feff}{SCRIPT}");
    let bytes: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    case.write("bug.sql", bytes);
    assert_mentions(&case.reduce("", 1), &["UTF-16"]);
    case.write(
        "bug.sql",
        format!("-- A comment\n{SCRIPT}").replace('\n', "\r"),
    );
    assert_mentions(&case.reduce("", 1), &["CR alone"]);
}

#[test]
fn a_database_or_a_compressed_file_is_refused_as_what_it_is() {
    let case = Case::new("[ -s query.sql ]");
    case.seed("app.db", "CREATE TABLE t(a)");
    case.shell("gzip -k bug.sql; tar cf bug.tar bug.sql", 0);
    let before = case.snapshot();
    for (name, kind) in [
        ("app.db", "SQLite database"),
        ("bug.sql.gz", "gzip"),
        ("bug.tar", "tar archive"),
    ] {
        assert_mentions(
            &case.run(&format!("--query {name} --test test.sh"), 2),
            &[kind],
        );
    }
    assert_eq!(case.snapshot(), before);
    case.write("bug.sql", "SELECT 'DUCK';");
    case.reduce("", 0);
}

#[test]
fn input_past_the_limit_is_refused() {
    let case = Case::new(WORDS);
    let sparse = File::create(case.path("bug.sql")).unwrap();
    sparse.set_len((1 << 30) + 1).unwrap();
    assert_mentions(&case.reduce("", 2), &["limit of 1 GiB"]);
}
