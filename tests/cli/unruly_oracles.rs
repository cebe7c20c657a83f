//! Oracles as people really write them.

use crate::case::{Case, SCRIPT, WORDS, assert_mentions, has_words};

/// Sets `$run` to the number of this run, from 1.
const COUNT: &str = "echo >>$NOTES/runs; run=$(wc -l <$NOTES/runs)";

#[test]
fn a_steady_oracle_pays_few_extra_runs() {
    let case = Case::new(&format!(
        "{COUNT}; {WORDS} && grep -q 'stalk = 3' query.sql"
    ));
    let messages = case.reduce("--jobs 1 --stats stats.json", 0);
    assert!(!messages.contains("warning"), "{messages}");
    let stats = case.stats();
    assert_eq!(stats["runs"], case.read("../notes/runs").len());
    // Progress is saved at most once a second.
    assert!(stats["check_runs"].as_f64().unwrap() <= 4.0 + stats["seconds"].as_f64().unwrap());
}

#[test]
fn one_that_is_not_safe_in_parallel_gets_one_job() {
    let fixed_file = "cp query.sql $NOTES/query.sql; sleep 0.03; cd $NOTES";
    let lock = "exec 9>$NOTES/lock; flock -n 9 || exit 1; sleep 0.03";
    for flaw in [fixed_file, lock] {
        let case = Case::new(&format!("{flaw}; {WORDS}"));
        let messages = case.reduce("--jobs 4 --stats stats.json", 0);
        assert_mentions(&messages, &["not safe in parallel", "one job"]);
        assert_eq!(case.stats()["jobs"], 1);
        case.assert_only_words("bug.sql");
    }
}

#[test]
fn lucky_passes_are_undone() {
    let case = Case::new(&format!("{COUNT}; [ $((run % 4)) = 0 ] || {{ {WORDS}; }}"));
    assert_mentions(&case.reduce("--jobs 1", 0), &["flaky"]);
    case.assert_only_words("bug.sql");
}

#[test]
fn unlucky_failures_are_outvoted() {
    let case = Case::new(&format!("{COUNT}; [ $((run % 3)) != 1 ] && {WORDS}"));
    assert_mentions(&case.reduce("--jobs 1", 0), &["flaky"]);
    case.assert_only_words("bug.sql");
}

#[test]
fn one_that_stops_working_costs_nothing() {
    let case = Case::new(&format!("{COUNT}; [ $run -lt 6 ] && {WORDS}"));
    assert_mentions(&case.reduce("--jobs 1", 3), &["unreliable"]);
    assert!(has_words(&case.read("bug.sql")));
}

#[test]
fn files_beside_it_are_there_for_every_run_and_come_to_no_harm() {
    let case = Case::new(&format!(
        "[ $(./bin/sqlite3 seed.db 'INSERT INTO s VALUES(2); SELECT sum(a) FROM s') = 3 ] || exit 1
        rm data/once || exit 1
        echo spoiled >>test.sh
        {WORDS}"
    ));
    case.write("data/once", "mine");
    let setup = "sqlite3 seed.db 'CREATE TABLE s(a); INSERT INTO s VALUES(1)'
        mkdir bin; ln -s $(command -v sqlite3) bin";
    assert!(
        case.command("sh")
            .args(["-c", setup])
            .status()
            .unwrap()
            .success()
    );
    let mine = || ["seed.db", "data/once", "test.sh"].map(|name| case.read(name));
    let before = mine();
    let messages = case.reduce("", 0);
    assert!(!messages.contains("warning"), "{messages}");
    case.assert_only_words("bug.sql");
    assert_eq!(mine(), before);
}

#[test]
fn a_database_that_it_would_also_make_counts_both_ways() {
    let case = Case::new("sqlite3 seed.db <query.sql 2>&1 | grep -q 'UNIQUE constraint'");
    // The name that the reducer would like to give the table is taken.
    case.seed("seed.db", "CREATE TABLE t(x)");
    case.write(
        "bug.sql",
        "CREATE TABLE users(a UNIQUE); INSERT INTO users VALUES (1), (1);",
    );
    case.reduce("--output query.sql", 0);
    for _with_the_seed_then_without in 0..2 {
        assert!(
            case.command("sh")
                .arg("test.sh")
                .status()
                .unwrap()
                .success()
        );
        std::fs::remove_file(case.path("seed.db")).unwrap();
    }
}

#[test]
fn a_database_above_the_folder_is_refused() {
    let case = Case::new(&format!("sqlite3 ../seed.db <query.sql; {WORDS}"));
    case.seed("../seed.db", "CREATE TABLE s(x)");
    assert_mentions(&case.reduce("", 2), &["opens ../seed.db"]);
    let built_in = |engine: &str, code| {
        case.run(
            &format!("--query bug.sql --error readonly --engine '{engine}'"),
            code,
        )
    };
    assert_mentions(&built_in("sqlite3 ../seed.db", 2), &["would write to"]);
    built_in("sqlite3 -readonly ../seed.db", 0);
}

#[test]
fn files_may_be_in_the_folder_of_the_script() {
    let case = Case::new("");
    case.write("../notes/oracle.sh", ". ./library.sh");
    case.write("../notes/library.sh", WORDS);
    case.run("--query bug.sql --test ../notes/oracle.sh", 0);
    case.assert_only_words("bug.sql");
}

#[test]
fn whatever_it_does_to_its_folder_is_undone() {
    for mess in [
        "mkdir -p a/b; touch a/b/c .hidden; mktemp; chmod 0 a/b a",
        "rm query.sql",
        "echo needle thread >>query.sql",
        "mv query.sql old; ln -s old query.sql",
        "chmod 0 query.sql",
        "rm -r $PWD",
    ] {
        let fresh = r#"[ "$(ls -A)" = query.sql ]"#;
        let case = Case::new(&format!(
            "{fresh} && {WORDS}; status=$?; {mess}; exit $status"
        ));
        let messages = case.reduce("", 0);
        assert!(!messages.contains("warning"), "{mess}: {messages}");
        case.assert_only_words("bug.sql");
    }
}

#[test]
fn a_hanging_candidate_is_killed() {
    let endless =
        "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r";
    let case = Case::new(&format!(
        "{WORDS} && exit 0
        [ -s query.sql ] && mkdir $NOTES/once || exit 1
        sqlite3 :memory: '{endless}' & echo $! >>$NOTES/pids; wait"
    ));
    case.reduce("--jobs 1 --stats stats.json", 0);
    assert_ne!(case.stats()["timeouts"], 0);
    case.assert_only_words("bug.sql");
}

#[test]
fn the_time_out_can_be_set() {
    let case = Case::new("echo waiting; sleep 600");
    assert_mentions(&case.reduce("--timeout 200ms", 1), &["time-out"]);
}

#[test]
fn no_child_survives_even_outside_the_process_group() {
    let case = Case::new(&format!(
        "sleep 600 & echo $! >>$NOTES/pids
        timeout 600 sleep 600 & echo $! >>$NOTES/pids
        setsid env -i sleep 600 & echo $! >>$NOTES/pids
        {WORDS}"
    ));
    case.reduce("", 0);
    case.assert_only_words("bug.sql");
}

#[test]
fn a_child_that_hides_does_not_live_to_see_the_next_run() {
    let case = Case::new(&format!(
        "for pid in $(cat $NOTES/hidden); do kill -0 $pid && touch $NOTES/survived; done
        {{ env -i setsid sh -c 'cd /; echo $$; exec sleep 600' & }} | head -n 1 >$NOTES/hidden
        {WORDS}"
    ));
    case.reduce("--jobs 1", 0);
    assert_eq!(case.list("../notes"), ["hidden"]);
}

#[test]
fn it_has_no_terminal_to_wait_on() {
    let case = Case::new(&format!("read -r password </dev/tty; {WORDS}"));
    for code in [0, 1] {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut reducer = case.command("setsid");
        reducer.args(["--ctty", "--wait", env!("CARGO_BIN_EXE_reducer")]);
        reducer.args(["--query", "bug.sql", "--test", "test.sh"]);
        let messages = case.check(&reducer.stdin(terminal.slave).output().unwrap(), code);
        assert_mentions(&messages, &[["Reduced", "no terminal"][code as usize]]);
        case.write("test.sh", "read -r password </dev/tty");
    }
}

#[test]
fn a_parent_may_ignore_sigchld() {
    let case = Case::new(WORDS);
    case.shell(
        "trap '' CHLD; exec $REDUCER --query bug.sql --test test.sh",
        0,
    );
    case.assert_only_words("bug.sql");
}

#[test]
#[ignore = "needs the right to make a mount namespace"]
fn a_script_beside_it_runs_even_if_tmpdir_forbids_that() {
    let case = Case::new("./words.sh");
    case.write("words.sh", format!("#!/bin/sh\n{WORDS}"));
    case.set_mode("words.sh", 0o755);
    let line = "mount -t tmpfs -o noexec none $TMPDIR && $REDUCER --query bug.sql --test test.sh";
    case.shell(&format!("unshare -rm sh -c '{line}'"), 0);
    case.assert_only_words("bug.sql");
}

#[test]
fn it_may_flood_its_output_and_read_its_input() {
    let case = Case::new(&format!(
        "cat; head -c 20000000 /dev/zero; yes >&2 & echo $! >>$NOTES/pids; {WORDS}"
    ));
    let mut reducer = case.reducer("--query bug.sql --test test.sh");
    let (never_closed, _writer) = std::io::pipe().unwrap();
    case.check(&reducer.stdin(never_closed).output().unwrap(), 0);
    case.assert_only_words("bug.sql");
}

#[test]
fn one_that_accepts_an_empty_file_is_too_weak() {
    let case = Case::new("! grep -q absent query.sql");
    assert_mentions(&case.reduce("", 3), &["too weak", "empty file"]);
    assert_eq!(case.list(""), ["bug.sql", "test.sh"]);
    assert_eq!(case.read("bug.sql"), SCRIPT);
}

#[test]
fn a_broken_one_has_its_fault_named() {
    for (oracle, code, cause) in [
        ("#!/bin/sh\r\ntrue\r\n", 2, "CRLF"),
        ("#!/usr/bin/env bash\r\ntrue\r\n", 2, "CRLF"),
        ("grep -q needle query.sql\r\n", 2, "CRLF"),
        ("#!/no/such/shell\n", 2, "/no/such/shell is missing"),
        ("no-such-engine <query.sql\n", 1, "program that is missing"),
        ("no-such-engine | grep x\n", 1, "program that is missing"),
        (
            "no-such-engine 2>&1 | grep -q 1x\n",
            1,
            "no-such-engine: command not found",
        ),
        (
            "no-such-engine &>/dev/null; (($? == 139))\n",
            1,
            "no-such-engine: command not found",
        ),
        ("! no-such-engine\n", 3, "program that is missing"),
    ] {
        let case = Case::new("");
        case.write("test.sh", oracle);
        assert_mentions(&case.reduce("", code), &[cause]);
    }
}
