//! Signals, time limits and full disks.

use std::process::{Child, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::case::{Case, SCRIPT, WORDS, assert_mentions, has_words, wait_until};

/// After it has accepted a candidate, it hangs on the next one that it would refuse.
fn stalling_case() -> Case {
    Case::new(&format!(
        "if {WORDS}; then [ $(wc -c <query.sql) = {} ] || touch $NOTES/progress; exit 0; fi
        [ -e $NOTES/progress ] && [ ! -e $NOTES/resumed ] || exit 1
        timeout 600 sleep 600 & echo $! >>$NOTES/pids; wait; exit 1",
        SCRIPT.len()
    ))
}

fn start(case: &Case, options: &str) -> Child {
    let mut reducer = case.reducer(&format!(
        "--query bug.sql --test test.sh --jobs 1 {options}"
    ));
    reducer.stderr(Stdio::piped()).spawn().unwrap()
}

fn send(reducer: &Child, signal: Signal) {
    kill(Pid::from_raw(reducer.id().cast_signed()), signal).unwrap();
}

#[track_caller]
fn assert_partly_reduced(case: &Case) {
    let result = case.read("bug.sql");
    assert!(
        has_words(&result) && result.len() < SCRIPT.len(),
        "{result}"
    );
    assert_eq!(case.read("bug.sql.orig"), SCRIPT);
}

#[test]
fn a_signal_stops_it_with_the_best_result_in_place() {
    for (signal, code) in [(Signal::SIGINT, 130), (Signal::SIGTERM, 143)] {
        let case = stalling_case();
        let reducer = start(&case, "--timeout 600");
        wait_until(|| !case.survivors().is_empty());
        send(&reducer, signal);
        let messages = case.check(&reducer.wait_with_output().unwrap(), code);
        assert_mentions(&messages, &["Interrupted"]);
        assert_partly_reduced(&case);
    }
}

#[test]
fn a_signal_during_the_first_run_touches_nothing() {
    let case = Case::new("echo $$ >>$NOTES/pids; exec sleep 600");
    let reducer = start(&case, "");
    wait_until(|| !case.survivors().is_empty());
    send(&reducer, Signal::SIGINT);
    case.check(&reducer.wait_with_output().unwrap(), 130);
    assert_eq!(case.list(""), ["bug.sql", "test.sh"]);
}

#[test]
fn after_sigkill_nothing_is_left_and_a_new_run_resumes() {
    let case = stalling_case();
    let mut reducer = start(&case, "--timeout 1");
    wait_until(|| case.read("bug.sql") != SCRIPT && !case.survivors().is_empty());
    send(&reducer, Signal::SIGKILL);
    reducer.wait().unwrap();
    wait_until(|| case.survivors().is_empty() && case.list("../tmp").is_empty());
    assert_partly_reduced(&case);

    case.write("../notes/resumed", "");
    case.reduce("", 0);
    case.assert_only_words("bug.sql");
    assert_eq!(case.read("bug.sql.orig"), SCRIPT);
}

#[test]
fn the_time_limit_stops_it_with_the_best_so_far() {
    let case = stalling_case();
    case.reduce(
        "--jobs 1 --timeout 600 --time-limit 4 --stats stats.json",
        0,
    );
    assert_eq!(case.stats()["outcome"], "time-limit");
    assert_partly_reduced(&case);
}

#[test]
fn a_failed_write_leaves_the_file_whole() {
    let case = Case::new(WORDS);
    let large = SCRIPT.repeat(20);
    case.write("bug.sql", &large);
    // A limit on file size fails a write half-way, as a full disk does.
    let limited = r#"trap '' XFSZ; ulimit -f 2; "$REDUCER" --query bug.sql --test test.sh"#;
    let output = case.command("sh").args(["-c", limited]).output().unwrap();
    assert_mentions(&case.check(&output, 2), &["cannot write"]);
    assert_eq!(case.list(""), ["bug.sql", "test.sh"]);
    assert_eq!(case.read("bug.sql"), large);
}

#[test]
fn a_process_that_it_did_not_start_is_spared() {
    let case = Case::new(WORDS);
    let line = r#"exec "$REDUCER" --query bug.sql --test test.sh 2> >(cat >&2)"#;
    let output = case.command("bash").args(["-c", line]).output().unwrap();
    assert_mentions(&case.check(&output, 0), &["Reduced"]);
}
