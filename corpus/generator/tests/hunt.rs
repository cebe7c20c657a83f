//! Drawn scripts and `sqlgen hunt`, on real engines.

mod common;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use common::{assert_refused, stdout};
use sqlgen::scripts::{self, Fatigue, OPTIONAL_SYNTAX, Vocabulary};
use tempfile::tempdir;

const OLD: &str = "sqlite3-3.26.0";
const NEW: &str = "sqlite3-3.39.4";

fn run(engine: &str, script: &str) -> Output {
    let folder = tempdir().unwrap();
    let path = folder.path().join("script.sql");
    fs::write(&path, script).unwrap();
    Command::new(engine)
        .stdin(File::open(path).unwrap())
        .output()
        .unwrap()
}

fn drawn(vocabulary: &Vocabulary) -> impl Iterator<Item = Vec<String>> {
    (0..60).map(|seed| scripts::draw(seed, vocabulary, &Fatigue::default()))
}

/// Hunts with one job, and returns the new cases.
fn hunt(folder: &Path, engines: &[&str], scripts: &str) -> Vec<PathBuf> {
    hunt_from("1", folder, engines, scripts)
}

fn hunt_from(seed: &str, folder: &Path, engines: &[&str], scripts: &str) -> Vec<PathBuf> {
    let options = ["--scripts", scripts, "--jobs", "1", "--seed", seed];
    let lines = stdout(folder, &[&["hunt"], engines, &options].concat());
    lines
        .lines()
        .map(|line| folder.join(line.split_once(": ").unwrap().0))
        .collect()
}

fn read(case: &Path, name: &str) -> String {
    fs::read_to_string(case.join(name)).unwrap()
}

fn test_accepts(case: &Path, candidate: &Path) -> bool {
    let mut test = Command::new(case.join("test.sh"));
    test.env("TEST_CASE_LOCATION", candidate)
        .output()
        .unwrap()
        .status
        .success()
}

fn assert_sound(case: &Path) {
    assert!(test_accepts(case, &case.join("original_test.sql")));
    assert!(test_accepts(case, &case.join("reduced.sql")));
    assert!(!test_accepts(case, Path::new("/dev/null")));
    assert!(read(case, "reduced.sql").len() * 2 < read(case, "original_test.sql").len());
}

/// The new engine, with a planted fault: it does `action` after any script that holds GROUP.
fn faulty_engine(folder: &Path, action: &str) -> String {
    let path = folder.join("faulty engine.sh");
    let script = format!(
        "sql=$(cat)\n{NEW} \"$@\" <<<\"$sql\" || exit\n[[ $sql != *GROUP* ]] || {{ {action}; }}\n"
    );
    fs::write(&path, script).unwrap();
    format!("bash '{}'", path.display())
}

#[test]
fn nearly_all_statements_run_without_error() {
    for (engine, lacking) in [(OLD, &OPTIONAL_SYNTAX[..]), (NEW, &[])] {
        let (mut statements, mut errors) = (0, 0);
        for script in drawn(&Vocabulary::without(lacking)) {
            let stderr = run(engine, &script.join("\n")).stderr;
            errors += String::from_utf8_lossy(&stderr)
                .matches("near line")
                .count();
            statements += script.len();
        }
        assert!(
            errors * 100 < statements,
            "{engine}: {errors} of {statements}"
        );
    }
}

#[test]
fn rows_do_not_depend_on_the_order_of_scans() {
    for script in drawn(&Vocabulary::without(&OPTIONAL_SYNTAX)) {
        let script = script.join("\n");
        let [forwards, backwards] = ["OFF", "ON"].map(|setting| {
            let output = run(
                NEW,
                &format!("PRAGMA reverse_unordered_selects = {setting};\n{script}"),
            );
            let mut rows: Vec<_> = output
                .stdout
                .split(|&byte| byte == b'\n')
                .map(Vec::from)
                .collect();
            rows.sort();
            rows
        });
        assert!(forwards == backwards, "{script}");
    }
}

#[test]
fn real_versions_disagree_and_a_second_hunt_finds_nothing_new() {
    let folder = tempdir().unwrap();
    let cases = hunt(folder.path(), &[OLD, NEW], "15");
    assert!(!cases.is_empty());
    cases.iter().for_each(|case| assert_sound(case));
    // Under another name, only its shape gives a case away.
    for case in &cases {
        fs::rename(case, case.with_extension("renamed")).unwrap();
    }
    assert_eq!(hunt(folder.path(), &[OLD, NEW], "15"), [] as [PathBuf; 0]);
    assert_eq!(
        fs::read_dir(folder.path().join("findings"))
            .unwrap()
            .count(),
        cases.len()
    );
}

#[test]
fn a_bug_gets_one_case_however_its_scripts_differ() {
    let folder = tempdir().unwrap();
    let crash = "echo \"x.c:1: f: Assertion \\`p' failed.\" >&2; exit 134";
    let engine = faulty_engine(folder.path(), crash);
    let earlier = folder.path().join("findings/crash-1");
    fs::create_dir_all(&earlier).unwrap();
    fs::write(earlier.join("reduced.sql"), "SELECT abs(1) GROUP BY 1").unwrap();
    assert_eq!(
        hunt(folder.path(), &[&engine, NEW], "1"),
        [] as [PathBuf; 0]
    );
    fs::remove_dir_all(earlier).unwrap();
    assert_eq!(hunt(folder.path(), &[&engine, NEW], "1").len(), 1);
}

#[test]
fn a_case_left_unreduced_is_finished_by_the_next_hunt() {
    let folder = tempdir().unwrap();
    let cases = hunt(folder.path(), &[OLD, NEW], "15");
    let reduced = read(&cases[0], "reduced.sql");
    fs::remove_file(cases[0].join("reduced.sql")).unwrap();
    assert_eq!(hunt(folder.path(), &[NEW, NEW], "0"), [] as [PathBuf; 0]);
    assert_eq!(hunt(folder.path(), &[OLD, NEW], "0"), cases[..1]);
    assert_eq!(read(&cases[0], "reduced.sql"), reduced);
}

#[test]
fn one_engine_is_checked_against_itself() {
    let folder = tempdir().unwrap();
    // One script in a hundred fails a check, and this seed starts with one.
    let cases = hunt_from("15469684771860225039", folder.path(), &[OLD], "3");
    let is_logic = |case: &&PathBuf| read(case, "oracle.txt").starts_with("the query fails the");
    let reduced = cases.iter().find(is_logic).unwrap().join("reduced.sql");
    cases.iter().for_each(|case| assert_sound(case));
    let verify = |engine| ["hunt", engine, "--verify", reduced.to_str().unwrap()];
    assert!(stdout(folder.path(), &verify(OLD)).contains("partner:"));
    assert_refused(folder.path(), &verify("sqlite3-3.53.4"), "shows no failure");
}

#[test]
fn a_crash_that_both_engines_share_is_a_case() {
    let folder = tempdir().unwrap();
    let engine = faulty_engine(folder.path(), "ulimit -c 0; kill -SEGV $$");
    let cases = hunt(folder.path(), &[&engine, &engine], "2");
    assert_eq!(
        read(&cases[0], "oracle.txt"),
        "the new engine crashes: SIGSEGV\n"
    );
    assert_sound(&cases[0]);
}

#[test]
fn an_error_on_one_side_is_a_case() {
    let folder = tempdir().unwrap();
    let engine = faulty_engine(folder.path(), "echo \"Error: can't \\$plan\" >&2; exit 1");
    let cases = hunt(folder.path(), &[&engine, NEW], "2");
    assert_eq!(
        read(&cases[0], "oracle.txt"),
        "only the old engine says: can't $plan\n"
    );
    assert_sound(&cases[0]);
}

#[test]
fn an_engine_agrees_with_itself_until_the_time_limit() {
    let folder = tempdir().unwrap();
    assert_eq!(
        stdout(folder.path(), &["hunt", NEW, NEW, "--time-limit", "300ms"]),
        ""
    );
}

#[test]
fn a_bad_engine_gets_one_line_and_no_folder() {
    let folder = tempdir().unwrap();
    assert_refused(
        folder.path(),
        &["hunt", OLD, "sqlite3-absent"],
        "sqlite3-absent is missing",
    );
    assert_refused(
        folder.path(),
        &["hunt", "cat", NEW],
        "cat does not answer like a sqlite3 shell",
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
