//! What the user sees.

use crate::case::{Case, SCRIPT, WORDS, assert_mentions, has_words};

#[test]
fn a_pipe_gets_one_plain_line_and_quiet_gets_none() {
    let case = Case::new(WORDS);
    assert_eq!(case.reduce("--quiet --output small.sql", 0), "");
    let messages = case.reduce("", 0);
    assert_mentions(&messages, &["Reduced", "bug.sql.orig"]);
    let lines = messages.lines().filter(|line| !line.starts_with("after "));
    assert!(lines.count() == 1 && !messages.contains('\x1b'));
}

#[test]
fn a_pipe_gets_a_sign_of_life_even_during_one_long_run() {
    let case = Case::new(&format!(
        "until [ -s $NOTES/log ]; do sleep 0.2; done; {WORDS}"
    ));
    case.shell("$REDUCER --query bug.sql --test test.sh 2>$NOTES/log", 0);
    assert_mentions(&case.read("../notes/log"), &[" s: checking the original\n"]);
}

#[test]
fn the_summary_says_that_nothing_went_only_if_the_file_is_as_it_was() {
    let case = Case::new("grep -q 'needle.*thread' query.sql");
    case.write("bug.sql", "'a b c needle d e f thread g h i'");
    assert_mentions(&case.reduce("", 0), &["Reduced 33 bytes to"]);
    case.write("test.sh", "cmp -s query.sql $NOTES/../home/bug.sql");
    assert_mentions(&case.reduce("", 0), &["None of the"]);
}

#[test]
fn a_terminal_gets_progress_and_the_result_in_colour_unless_told_not_to() {
    let case = Case::new(&format!("sleep 0.02; {WORDS}"));
    for no_color in [false, true] {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut reducer = case.reducer("--query bug.sql --test test.sh -o small.sql");
        reducer
            .env("TERM", "xterm")
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR");
        reducer.envs(no_color.then_some(("NO_COLOR", "1")));
        let mut child = reducer.stderr(terminal.slave).spawn().unwrap();
        drop(reducer);
        let mut screen = Vec::new();
        // A closed terminal reads as an error.
        _ = std::io::copy(&mut std::fs::File::from(terminal.master), &mut screen);
        assert!(child.wait().unwrap().success());
        let screen = String::from_utf8(screen).unwrap();
        assert_mentions(&screen, &[" runs  ", "/s ", "Reduced"]);
        assert!(has_words(&screen));
        assert_eq!(screen.contains("\x1b[1m"), !no_color);
    }
}

#[test]
fn the_figures_add_up_and_verbose_shows_them() {
    let case = Case::new(WORDS);
    let messages = case.reduce("--verbose --stats stats.json", 0);
    let stats = case.stats();
    let number = |name: &str| stats[name].as_u64().unwrap();
    let passes = stats["passes"].as_array().unwrap();
    let sum = |name: &str| -> u64 { passes.iter().map(|pass| pass[name].as_u64().unwrap()).sum() };
    assert_eq!(stats["outcome"], "finished");
    assert_eq!(stats["bytes_before"], SCRIPT.len());
    assert_eq!(stats["bytes_after"], case.read("bug.sql").len());
    assert_eq!(sum("runs") + number("check_runs"), number("runs"));
    assert_eq!(
        sum("tokens_saved"),
        number("tokens_before") - number("tokens_after")
    );
    assert_eq!(messages.matches(" bytes  ").count() as u64, sum("accepted"));
    assert_mentions(
        &messages,
        &["tokens saved", passes[0]["name"].as_str().unwrap()],
    );
}

#[test]
fn a_skipped_pass_never_runs() {
    let case = Case::new(WORDS);
    case.reduce("--stats stats.json --output small.sql", 0);
    let first = case.stats()["passes"][0]["name"].clone();
    case.reduce(&format!("--stats stats.json --skip {first}"), 0);
    let passes = case.stats()["passes"].as_array().unwrap().clone();
    assert!(passes.iter().all(|pass| pass["name"] != first));
}

#[test]
fn help_completions_and_the_manual_cover_the_options() {
    let case = Case::new("");
    for (arguments, phrase) in [
        ("--help", "Examples:"),
        ("--completions bash", "--time-limit"),
        ("--completions fish", "time-limit"),
        ("--man", ".TH reducer 1"),
    ] {
        let output = case.reducer(arguments).output().unwrap();
        case.check(&output, 0);
        assert_mentions(&String::from_utf8_lossy(&output.stdout), &[phrase]);
    }
}
