//! `reducer triage`.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::case::{Case, assert_mentions, wait_until};

const DIFF: &str = "--diff sqlite3-3.26.0 sqlite3-3.39.4";
const NOISE: &str = "CREATE TABLE hay(a, b);\nINSERT INTO hay VALUES (1, 2);\nSELECT b FROM hay;\n";

// Each of these gives another answer on SQLite 3.26.0 than on 3.39.4.
const LIMIT: &str = "SELECT (SELECT 5 LIMIT 0);\n";
const LIKELY: &str = "SELECT 1 > likely(CAST(0 AS TEXT));\n";
const UNLIKELY: &str = "SELECT unlikely(CAST(256 AS NUMERIC)) >= '1e2';\n";
const LEFT_JOIN: &str =
    "SELECT 1 FROM (SELECT 1) LEFT JOIN (SELECT 1 AS a) ON 0 WHERE a IS NOT TRUE;\n";

/// Counts its runs, and sees a bug in either of two words.
const TWO_WORDS: &str = "echo >>$NOTES/runs; grep -qw -e upper -e lower query.sql";

fn with_findings(oracle: &str, findings: &[(&str, &str)]) -> Case {
    let case = Case::new(oracle);
    for (name, bug) in findings {
        case.write(&format!("in/{name}"), [NOISE, bug, "SELECT 7;\n"].concat());
    }
    case
}

fn index(case: &Case) -> Value {
    serde_json::from_str(&case.read("out/index.json")).unwrap()
}

/// The findings of each bug.
fn groups(case: &Case) -> Value {
    let bugs = index(case)["bugs"].as_array().unwrap().clone();
    bugs.iter().map(|bug| bug["findings"].clone()).collect()
}

fn runs(case: &Case) -> usize {
    fs::read(case.path("../notes/runs")).map_or(0, |marks| marks.len())
}

#[test]
fn findings_are_grouped_by_cause_and_a_second_bug_is_not_lost() {
    let both = [LEFT_JOIN, LIKELY].concat();
    let findings = [
        ("a.sql", LIKELY),
        ("b.SQL", LIMIT),
        ("case/original_test.sql", UNLIKELY),
        ("case/reduced.sql", LIMIT),
        ("case/test.sh", ""),
        ("deep/er/c.sql", &both),
        ("notes.txt", LIMIT),
    ];
    let case = with_findings("", &findings);
    let before = case.snapshot();
    let flags = format!("{DIFF} --release sqlite3-3.53.4 --release sqlite3-3.28.0");
    let messages = case.run(&format!("triage in {flags} --output out"), 0);
    assert_mentions(&messages, &["3 bugs in 4 findings", "in 3.26.0 to 3.28.0"]);
    assert_eq!(
        groups(&case),
        json!([
            ["in/a.sql", "in/case", "in/deep/er/c.sql"],
            ["in/b.SQL"],
            ["in/deep/er/c.sql"]
        ])
    );
    assert_mentions(
        &case.read("out/index.md"),
        &[
            "| `3.26.0` | `3.28.0` | `3.39.4` | `3.53.4` |",
            "| **bad** | **bad** | good | good |",
        ],
    );
    assert_mentions(
        &case.read("out/bugs/3.md"),
        &[
            &case.read("out/bugs/3.sql"),
            "`sqlite3-3.26.0 < query.sql`",
            "**Actual**, on `3.26.0`:\n\n```\n(no rows)\n",
            "Last bad release: `3.28.0`",
            "`.testctrl optimizations 0x2000`",
        ],
    );
    fs::remove_dir_all(case.path("out")).unwrap();
    assert_eq!(case.snapshot(), before);
}

#[test]
fn releases_tell_apart_scripts_that_look_alike() {
    let join = "SELECT 1 FROM (SELECT 1) LEFT JOIN (SELECT 1 AS a) ON 0 WHERE 1 > (a IS NOT NULL);";
    let case = with_findings("", &[("a.sql", LEFT_JOIN), ("b.sql", join)]);
    case.run(
        &format!("triage in {DIFF} --release sqlite3-3.28.0 -o out"),
        0,
    );
    let last_bad = [0, 1].map(|bug| index(&case)["bugs"][bug]["last_bad"].to_string());
    assert_eq!(last_bad.iter().min().unwrap(), "\"3.26.0\"");
    assert_eq!(last_bad.iter().max().unwrap(), "\"3.28.0\"");
}

#[test]
fn a_reduction_that_slips_to_a_bug_of_other_releases_is_redone() {
    // Each release prints a wrong row for the words that it has yet to be mended for.
    let engine = "sql=$(cat); sqlite3 <<<\"$sql\"; [[ $sql =~ $1 ]] && echo wrong; exit 0";
    let case = Case::new("");
    case.write("engine", engine);
    case.write("in/a.sql", "SELECT upper(lower(1)), 2;\n");
    let engine = |bugs| format!("\"bash {} '{bugs}'\"", case.path("engine").display());
    let [old, between, new] = ["upper|lower", "upper.lower", "nothing"].map(engine);
    case.run(
        &format!("triage in --diff {old} {new} --release {between} -o out"),
        0,
    );
    assert_eq!(groups(&case), json!([["in/a.sql"], ["in/a.sql"]]));
    assert_mentions(&case.read("out/bugs/2.sql"), &["upper(lower"]);
}

#[test]
fn a_crash_does_not_hide_the_next() {
    let engine = "sql=$(cat); for word in upper lower; do case $sql in *$word*)\n\
                  echo \"x.c:1: $word: Assertion \\`p' failed.\" >&2; exit 134; esac; done";
    let findings = [
        ("a.sql", "SELECT upper(1);\nSELECT lower(1);\n"),
        ("b.sql", "SELECT lower(2);"),
    ];
    let case = with_findings(engine, &findings);
    case.set_mode("test.sh", 0o755);
    case.run("triage in --crash ./test.sh -o out", 0);
    assert_eq!(
        groups(&case),
        json!([["in/a.sql", "in/b.sql"], ["in/a.sql"]])
    );
    assert_mentions(
        &case.read("out/bugs/2.md"),
        &["upper: Assertion", "no crash"],
    );
}

#[test]
fn a_bug_that_many_statements_show_does_not_use_up_the_search_for_a_second() {
    let view = "CREATE VIEW v AS SELECT (SELECT 5 LIMIT 0) AS a;\n";
    let uses: String = (0..12)
        .map(|n| format!("SELECT a, {n} FROM v;\n"))
        .collect();
    let case = with_findings("", &[("a.sql", &[view, &uses, LIKELY].concat())]);
    case.run(&format!("triage in {DIFF} -o out"), 0);
    assert_eq!(groups(&case), json!([["in/a.sql"], ["in/a.sql"]]));
}

#[test]
fn a_finding_that_gives_nothing_is_listed_and_stops_nothing() {
    let endless =
        "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT max(n) FROM c;";
    let case = with_findings(
        "",
        &[
            ("fine.sql", ""),
            ("hangs.sql", endless),
            ("real.sql", LIMIT),
        ],
    );
    case.seed("own.db", "CREATE TABLE t(a)");
    let own = case.path("own.db");
    case.write(
        "in/writes.sql",
        format!(".open {}\nDROP TABLE t;\n{LIMIT}", own.display()),
    );
    case.write("in/database.sql", fs::read(&own).unwrap());
    case.write("in/empty.sql", "");
    std::os::unix::fs::symlink("nowhere", case.path("in/link.sql")).unwrap();
    case.run(&format!("triage in {DIFF} --timeout 5 -o out"), 0);

    assert_eq!(groups(&case), json!([["in/real.sql"]]));
    let reasons = [
        "a SQLite database",
        "empty",
        "not reproduce",
        "hangs",
        "cannot read",
        "own.db",
    ];
    let skipped = index(&case)["skipped"].as_array().unwrap().clone();
    assert_eq!(skipped.len(), reasons.len());
    for (entry, reason) in skipped.iter().zip(reasons) {
        assert_mentions(entry["reason"].as_str().unwrap(), &[reason]);
        assert_mentions(
            &case.read("out/index.md"),
            &[entry["finding"].as_str().unwrap()],
        );
    }
    assert_eq!(
        fs::read(own).unwrap(),
        fs::read(case.path("in/database.sql")).unwrap()
    );
}

#[test]
fn with_no_bug_at_all_the_status_says_so() {
    let case = with_findings("", &[("fine.sql", "")]);
    let messages = case.run(&format!("triage in {DIFF} -o out"), 1);
    assert_mentions(&messages, &["in/fine.sql", "does not reproduce"]);
}

#[test]
fn a_second_run_does_only_what_is_new() {
    let case = with_findings(
        TWO_WORDS,
        &[("b.sql", "SELECT upper(1);"), ("c.sql", "SELECT lower(1);")],
    );
    let triage = || case.run("triage in --test test.sh -o out", 0);
    triage();
    let (first, written) = (runs(&case), case.read("out/index.md"));
    triage();
    assert_eq!((runs(&case), case.read("out/index.md")), (first, written));

    case.write("in/a.sql", "SELECT 2, upper(3);");
    fs::remove_file(case.path("in/c.sql")).unwrap();
    triage();
    assert!((first + 1..first + first / 2).contains(&runs(&case)));
    assert_eq!(groups(&case), json!([["in/a.sql", "in/b.sql"]]));
    assert_eq!(case.list("out/bugs"), ["1.md", "1.sql"]);

    case.write("test.sh", "#!/bin/sh\ngrep -q hay query.sql\n");
    triage();
    assert_eq!(groups(&case), json!([["in/b.sql"]]));
}

#[test]
fn a_kill_loses_no_finished_reduction() {
    let oracle = "grep -q lower query.sql && [ ! -e $NOTES/go ] && { touch $NOTES/stuck; sleep 100; }\n\
                  grep -q upper query.sql && echo >>$NOTES/runs; grep -qw -e upper -e lower query.sql";
    let case = with_findings(
        oracle,
        &[("a.sql", "SELECT upper(1);"), ("b.sql", "SELECT lower(1);")],
    );
    let arguments = "triage in --test test.sh -o out --jobs 1 --timeout 100";
    let mut child = case
        .reducer(arguments)
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| case.path("../notes/stuck").exists());
    let rival = case.reducer(arguments).output().unwrap();
    assert_mentions(&String::from_utf8_lossy(&rival.stderr), &["another triage"]);
    child.kill().unwrap();
    child.wait().unwrap();
    wait_until(|| case.list("../tmp").is_empty());

    fs::write(case.path("../notes/go"), "").unwrap();
    fs::remove_file(case.path("../notes/runs")).unwrap();
    case.run(arguments, 0);
    assert_eq!(index(&case)["bugs"].as_array().unwrap().len(), 2);
    let resumed = runs(&case);
    case.run("triage in --test test.sh -o afresh", 0);
    assert!(resumed < runs(&case) - resumed);
}

#[test]
fn any_number_of_jobs_writes_the_same_files() {
    let case = with_findings(
        "",
        &[("a.sql", UNLIKELY), ("b.sql", LIKELY), ("c.sql", LIMIT)],
    );
    for jobs in [1, 3] {
        case.run(&format!("triage in {DIFF} --jobs {jobs} -o out{jobs}"), 0);
    }
    for name in ["index.md", "index.json", "bugs/1.md", "bugs/2.md"] {
        assert_eq!(
            case.read(&format!("out1/{name}")),
            case.read(&format!("out3/{name}"))
        );
    }
}

#[test]
fn neither_the_findings_nor_anothers_files_are_written() {
    let case = with_findings(TWO_WORDS, &[("a.sql", "SELECT upper(1);")]);
    std::os::unix::fs::symlink("in", case.path("link")).unwrap();
    case.write("site/index.md", "mine");
    let before = case.snapshot();
    for out in ["in", "in/out", "link/new/out", "new/../in/out"] {
        let messages = case.run(&format!("triage in --test test.sh -o {out}"), 2);
        assert_mentions(&messages, &["only read"]);
    }
    assert_mentions(
        &case.run("triage in --test test.sh -o site", 2),
        &["index.md"],
    );
    assert_mentions(
        &case.run("triage in --test absent.sh -o out", 2),
        &["absent.sh"],
    );
    assert_mentions(
        &case.run("triage site --test test.sh -o out", 2),
        &["no .sql"],
    );
    assert_eq!(case.snapshot(), before);
}

#[test]
fn a_files_name_stays_text() {
    let name = "`a` | <b>\n# c.sql";
    let case = with_findings(TWO_WORDS, &[(name, "SELECT upper(1);")]);
    case.run("triage in --test test.sh -o out", 0);
    assert_eq!(groups(&case), json!([[format!("in/{name}")]]));
    assert_mentions(
        &case.read("out/index.md"),
        &["\n- `` in/`a` | <b>\\n# c.sql ``\n"],
    );
}

/// In the list of hosts, `:` is this machine without ssh.
#[test]
fn the_recipe_for_many_machines_takes_up_a_finding_that_sorts_first() {
    let page = include_str!("../../docs/batch.md");
    let recipe = page.split_once("```sh\n").unwrap().1;
    let recipe = recipe.split("```").next().unwrap();
    let recipe = recipe.replace("--crash sqlite3", "--test test.sh");
    let case = Case::new(TWO_WORDS);
    case.write("hosts.txt", "2/:\n");
    case.write(
        "findings/b 'x'.sql",
        [NOISE, "SELECT upper(1);\nSELECT lower(1);"].concat(),
    );
    let run = |script: &str| {
        let home = "PATH=${REDUCER%/*}:$PATH HOME=$NOTES; set -e";
        case.shell(&format!("{home}\n{script}"), 0);
    };
    run(&recipe);
    case.write("findings/a.sql", [NOISE, "SELECT lower(2);"].concat());
    let (spread, gather) = recipe.split_once("\ncat ").unwrap();
    run(spread);
    assert_eq!(case.list("parts"), ["a.sql", "b 'x'.sql"]);
    let spent = runs(&case);
    run(&format!("flags='--test test.sh'; cat {gather}"));
    assert_eq!(runs(&case), spent, "the parts held all the work");
    assert_eq!(
        groups(&case),
        json!([
            ["findings/a.sql", "findings/b 'x'.sql"],
            ["findings/b 'x'.sql"]
        ])
    );
}
