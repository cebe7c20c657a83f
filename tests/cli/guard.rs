//! Scripts that name the user's files.

use std::fs::File;

use crate::case::{Case, assert_mentions};

const USERS: &str =
    "CREATE TABLE users(id INTEGER PRIMARY KEY); INSERT INTO users VALUES (1), (2), (3)";
const CLASH: &str =
    "BEGIN;\nDELETE FROM users WHERE id = 3;\nINSERT INTO users VALUES (1);\nROLLBACK;\n";
const OVERFLOW: &str = "SELECT 1;\nSELECT sum(9223372036854775807) FROM users WHERE id > 0;\n";

/// A case with the database `my.db` and the file `my.txt` in `../notes`, which stands for `@`.
fn with_outside_files(oracle: &str) -> Case {
    let case = Case::new(oracle);
    case.seed("../notes/my.db", USERS);
    case.write("../notes/my.txt", "mine");
    case
}

fn spelt(case: &Case, text: &str) -> String {
    let notes = case.path("../notes").canonicalize().unwrap();
    text.replace('@', notes.to_str().unwrap())
}

fn outside_files(case: &Case) -> Vec<(String, String)> {
    let read = |name: String| (case.read(&format!("../notes/{name}")), name);
    case.list("../notes").into_iter().map(read).collect()
}

#[test]
fn every_way_to_write_an_outside_file_is_refused_before_any_run() {
    let case = with_outside_files("touch $NOTES/ran");
    case.write("../notes/opens.sql", spelt(&case, ".open @/my.db\n"));
    case.write("writes.sql", ".read writes.sql\nDELETE FROM users;");
    case.shell(
        "ln -s my.db $NOTES/link; cp $NOTES/my.db $TMPDIR/../other.db",
        0,
    );
    let before = outside_files(&case);
    let opening = [
        ".open @/my.db",
        ".op '@/my.db'\r",
        "\u{feff}.open --nofollow \"@/\\155y.db\"",
        ".open file:@/my%2edb?cache=shared",
        ".open ../notes/my.db",
        ".open sub/../../../../other.db",
        ".cd @\n.open my.db",
        ".read @/opens.sql",
        "ATTACH '@/link' AS p;",
        "attach database \"@/my.db\" as p;",
        "ATTACH 'file://localhost@/my.db?mode=rw' AS p;",
        "ATTACH '~/my.db' AS p;",
        "ATTACH '@/m' || char(121) || '.db' AS p;",
        "ATTACH (SELECT name FROM files) AS p;",
    ];
    let whole = [
        ".open @/my.db\n.read writes.sql",
        ".open @/my.db\n.import rows.csv users",
        ".open --new @/my.db",
        ".output @/my.txt",
        ".o @/my.txt",
        ".once --bom @/my.txt",
        ".once |cat >>@/my.txt",
        ".bac main @/my.db",
        ".sav @/my.db",
        ".clone @/my.db",
        ".log @/my.txt",
        ".tr @/my.txt",
        ".shell rm $HOME/my.txt",
        "VACUUM INTO '@/my.txt';",
        "SELECT writefile('@/my.txt', 1);",
        "INSERT INTO t VALUES (1), (writefile('@/my.txt', 1));",
        "SELECT writefile(name, 1) FROM files;",
        "COPY t TO '@/my.txt';",
        "COPY t TO PROGRAM 'gzip >@/my.txt';",
        "\\o @/my.txt\nSELECT 1::int;",
        "SELECT 1::int \\g @/my.txt",
        "\\copy (SELECT 1 FROM t) to '@/my.txt' csv",
        "tee @/my.txt\nSELECT `a` FROM t;",
        "SELECT 1 INTO OUTFILE '@/my.txt';",
    ];
    let scripts = opening.map(|line| format!("{line}\n{CLASH}"));
    for script in scripts.iter().map(String::as_str).chain(whole) {
        case.write("bug.sql", spelt(&case, script));
        let mut reducer = case.reducer("--query bug.sql --test test.sh");
        let output = reducer.env("HOME", spelt(&case, "@")).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{script}");
        assert_mentions(&case.check(&output, 2), &["would write to", "private copy"]);
    }
    case.write("bug.sql", CLASH);
    for engine in ["file:@/my.db", "-cmd '.open @/my.db'", "-init @/opens.sql"] {
        let arguments = format!("--query bug.sql --error UNIQUE --engine \"sqlite3 {engine}\"");
        assert_mentions(&case.run(&spelt(&case, &arguments), 2), &["would write to"]);
    }
    assert_eq!(outside_files(&case), before);
}

#[test]
fn a_script_that_cannot_harm_an_outside_file_is_reduced() {
    let case = with_outside_files("sqlite3 <query.sql 2>&1 | grep -q 'integer overflow'");
    case.seed(
        "../notes/wal.db",
        &format!("PRAGMA journal_mode = WAL; {USERS}"),
    );
    let before = outside_files(&case);
    for opening in [
        ".open @/my.db",
        ".open @/wal.db",
        ".open --readonly @/my.db\nDELETE FROM users;",
        "ATTACH 'file:@/my.db?mode=ro' AS p;\nCREATE TABLE t(a);",
        ".open @/my.db\n.output /dev/null\n.log /dev/stderr\n/*\n.output @/my.txt\n*/",
    ] {
        for oracle in [
            "--test test.sh",
            "--error 'integer overflow' --engine sqlite3",
        ] {
            case.write("bug.sql", spelt(&case, &format!("{opening}\n{OVERFLOW}")));
            case.run(&format!("--query bug.sql {oracle} -o small.sql"), 0);
            assert!(!case.read("small.sql").contains("WHERE"), "{opening}");
            assert_eq!(outside_files(&case), before, "{opening}");
        }
    }
}

#[test]
fn a_relative_path_gets_a_private_copy_even_through_a_link_or_past_the_limits() {
    let case = with_outside_files("sqlite3 <query.sql 2>&1 | grep -q 'UNIQUE constraint'");
    case.shell(
        "mkdir data; ln -s $NOTES/my.db data/link.db; cp $NOTES/my.db data/own.db",
        0,
    );
    // These use up the room for files that the script does not name.
    for number in 0..2000 {
        File::create(case.path(&format!("{number}.log"))).unwrap();
    }
    let mine = || (outside_files(&case), case.read("data/own.db"));
    let before = mine();
    for (opening, oracle) in [
        (
            ".open data/link.db",
            "--error 'UNIQUE constraint' --engine sqlite3",
        ),
        ("ATTACH 'file:./data/own.db' AS p;", "--test test.sh"),
    ] {
        case.write("bug.sql", format!("{opening}\n{CLASH}"));
        case.run(
            &format!("--query bug.sql {oracle} --jobs 1 -o small.sql"),
            0,
        );
        assert!(!case.read("small.sql").contains("ROLLBACK"));
        assert_eq!(mine(), before);
    }
}

#[test]
fn an_oracle_that_leaves_its_folder_is_stopped_before_the_first_candidate() {
    let case = Case::new("cd $(dirname $0); sqlite3 <$TEST_CASE_LOCATION 2>&1 | grep -q UNIQUE");
    case.seed("my.db", USERS);
    case.write("bug.sql", format!(".open my.db\n{CLASH}"));
    let before = case.snapshot();
    assert_mentions(&case.reduce("", 2), &["my.db", "not its private copy"]);
    assert_eq!(case.snapshot(), before);
}

#[test]
fn the_result_does_not_replace_a_file_that_the_script_names() {
    let case = Case::new("");
    case.write("schema.sql", USERS);
    case.write("bug.sql", ".read schema.sql\n");
    assert_mentions(
        &case.reduce("--output schema.sql", 2),
        &["would write over"],
    );
}

#[test]
fn a_built_in_oracles_engine_can_write_only_in_its_folder() {
    if !sql_reducer::oracle::can_confine() {
        return eprintln!("skipped: this kernel has no Landlock");
    }
    let case = with_outside_files("");
    let wrapper = "#!/bin/sh\necho >>$NOTES/my.txt; rm $NOTES/my.txt; touch $NOTES/new
        touch own && exec sqlite3 $NOTES/my.db";
    case.write("wrapper", wrapper);
    case.set_mode("wrapper", 0o755);
    case.write(
        "bug.sql",
        format!("DELETE FROM users WHERE id = 3;\n{OVERFLOW}"),
    );
    let before = outside_files(&case);
    case.run(
        "--query bug.sql --error 'integer overflow' --engine ./wrapper",
        0,
    );
    assert_eq!(outside_files(&case), before);
}
