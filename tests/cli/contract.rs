//! `reducer --query FILE --test SCRIPT`.

use std::fs;

use crate::case::{Case, NOT_NULL, SCRIPT, WORDS, assert_mentions, tokens};

#[test]
fn the_result_replaces_the_query_and_still_shows_the_bug() {
    let case = Case::new(NOT_NULL);
    case.reduce("", 0);
    assert_eq!(case.list(""), ["bug.sql", "bug.sql.orig", "test.sh"]);
    assert_eq!(case.read("bug.sql.orig"), SCRIPT);
    assert!(tokens(&case.read("bug.sql")) <= 20);
    let mut recheck = case.command("sh");
    recheck.arg("test.sh").env("TEST_CASE_LOCATION", "bug.sql");
    assert!(recheck.status().unwrap().success());
}

#[test]
fn any_number_of_jobs_gives_the_same_bytes() {
    let case = Case::new(NOT_NULL);
    for jobs in [1, 2, 7] {
        case.reduce(
            &format!("--jobs {jobs} --output {jobs}.sql --timeout 60"),
            0,
        );
        assert_eq!(case.read(&format!("{jobs}.sql")), case.read("1.sql"));
    }
}

#[test]
fn each_run_has_no_arguments_and_a_folder_with_only_the_candidate() {
    let case = Case::new(&format!(
        r#"[ $# = 0 ] && [ "$TEST_CASE_LOCATION" -ef query.sql ] && [ "$(ls -A)" = query.sql ] ||
            touch $NOTES/broken
        {WORDS}"#
    ));
    case.reduce("--jobs 1", 0);
    assert_eq!(case.list("../notes"), [""; 0]);
    case.assert_only_words("bug.sql");
}

#[test]
fn any_first_line_will_do() {
    for first_line in [
        "#! /bin/bash",
        "#!/bin/bash -e",
        "#!/usr/bin/env bash",
        "\u{feff}#!/bin/bash",
        "",
    ] {
        let case = Case::new("");
        let bashism = "[[ $(<query.sql) == *needle*thread* ]]";
        case.write("test.sh", format!("{first_line}\n{bashism}\n"));
        case.reduce("", 0);
        case.assert_only_words("bug.sql");
    }
}

#[test]
fn an_unquoted_location_works_whatever_the_names() {
    let case = Case::new("");
    case.write("my $bugs/a b.sql", SCRIPT);
    let oracle = "grep -q needle $TEST_CASE_LOCATION && grep -q thread $TEST_CASE_LOCATION";
    case.write("my $bugs/it's.sh", oracle);
    let mut reducer = case.reducer(r#"--query 'my $bugs/a b.sql' --test "my \$bugs/it's.sh""#);
    reducer.env("TMPDIR", case.path("my $bugs"));
    case.check(&reducer.output().unwrap(), 0);
    case.assert_only_words("my $bugs/a b.sql");
}

#[test]
fn the_query_may_be_query_sql() {
    let case = Case::new(WORDS);
    fs::rename(case.path("bug.sql"), case.path("query.sql")).unwrap();
    case.run("--query ./query.sql --test test.sh", 0);
    case.assert_only_words("query.sql");
}

#[test]
fn an_unrelated_query_sql_is_left_alone() {
    let case = Case::new(&format!("test -f test.sh && {WORDS}"));
    case.write("query.sql", "mine");
    case.reduce("", 0);
    case.assert_only_words("bug.sql");
    assert_eq!(case.read("query.sql"), "mine");
}

#[test]
fn a_signal_or_any_other_status_refuses() {
    for refusal in ["kill -SEGV $$", "exit 125"] {
        let case = Case::new(&format!("{WORDS} || {refusal}"));
        case.reduce("", 0);
        case.assert_only_words("bug.sql");
    }
}

#[test]
fn a_boring_original_is_explained_and_nothing_is_touched() {
    let case = Case::new("seq 1000; echo 'no luck' >&2; exit 7");
    let messages = case.reduce("--output out.sql", 1);
    let parts = ["/test.sh", "folder:", "exit status 7", "1000", "no luck"];
    assert_mentions(&messages, &parts);
    assert!(messages.lines().count() < 30);
    case.reduce("", 1);
    assert_eq!(case.list(""), ["bug.sql", "test.sh"]);
    assert_eq!(case.read("bug.sql"), SCRIPT);
}

#[test]
fn an_unusable_file_gets_one_line() {
    let case = Case::new(WORDS);
    case.write("empty.sql", "");
    for (arguments, cause) in [
        ("--query gone.sql --test test.sh", "cannot read gone.sql"),
        ("--query bug.sql --test gone.sh", "cannot run gone.sh"),
        ("--query . --test test.sh", "directory"),
        ("--query bug.sql --test .", "directory"),
        ("--query empty.sql --test test.sh", "empty.sql is empty"),
        ("--query bug.sql --test test.sh -o no/out.sql", "no/out.sql"),
        ("--query bug.sql --test test.sh -o ..", "folder"),
    ] {
        let messages = case.run(arguments, 2);
        assert_mentions(&messages, &[cause]);
        assert_eq!(messages.lines().count(), 1, "{messages}");
    }
}

#[test]
fn bad_arguments_are_refused() {
    let case = Case::new(WORDS);
    for arguments in [
        "",
        "--test test.sh",
        "--query bug.sql",
        "--query bug.sql --test test.sh --crash sqlite3",
        "--query bug.sql --test test.sh --engine sqlite3",
        "--query bug.sql --error text",
        "--query bug.sql --error '' --engine sqlite3",
        "--query bug.sql --diff sqlite3",
        "--query bug.sql --diff sqlite3 sqlite3 --diff sqlite3 sqlite3",
        "--query bug.sql --crash ''",
        "--query bug.sql --crash no-such-engine",
        "--query bug.sql --test test.sh --jobs 0",
        "--query bug.sql --test test.sh --timeout 0",
        "--query bug.sql --test test.sh --time-limit nan",
        "--query bug.sql --test test.sh --skip no-such-pass",
    ] {
        case.run(arguments, 2);
    }
    assert_eq!(case.list(""), ["bug.sql", "test.sh"]);
}
