//! The user's file, its backups and `--output`.

use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};

use crate::case::{Case, SCRIPT, WORDS, assert_mentions, has_words};

#[test]
fn an_earlier_backup_is_never_overwritten_nor_repeated() {
    let case = Case::new(WORDS);
    case.write("bug.sql.orig", "earlier");
    for _ in 0..2 {
        case.write("bug.sql", SCRIPT);
        assert_mentions(&case.reduce("", 0), &["bug.sql.orig.1"]);
    }
    assert_eq!(
        case.list(""),
        ["bug.sql", "bug.sql.orig", "bug.sql.orig.1", "test.sh"]
    );
    assert_eq!(case.read("bug.sql.orig"), "earlier");
    assert_eq!(case.read("bug.sql.orig.1"), SCRIPT);
}

#[test]
fn the_mode_is_kept_and_a_symlink_is_followed() {
    let case = Case::new(WORDS);
    case.set_mode("bug.sql", 0o460);
    symlink("bug.sql", case.path("link.sql")).unwrap();
    case.run("--query link.sql --test test.sh", 0);
    assert!(case.path("link.sql").is_symlink());
    case.assert_only_words("bug.sql");
    for name in ["bug.sql", "link.sql.orig"] {
        assert_eq!(fs::metadata(case.path(name)).unwrap().mode() & 0o777, 0o460);
    }
}

#[test]
fn output_leaves_the_input_alone() {
    let case = Case::new(WORDS);
    case.reduce("--output small.sql", 0);
    case.assert_only_words("small.sql");
    for stream in ["-", "/dev/stdout", "/dev/fd/1"] {
        let mut reducer = case.reducer("--query bug.sql --test test.sh --output");
        let output = reducer.arg(stream).output().unwrap();
        case.check(&output, 0);
        assert_eq!(output.stdout, case.read("small.sql").as_bytes());
    }
    assert_eq!(case.list(""), ["bug.sql", "small.sql", "test.sh"]);
    assert_eq!(case.read("bug.sql"), SCRIPT);
}

#[test]
fn a_stream_is_added_to_and_never_replaced() {
    for redirection in [
        "/dev/stderr 2>>log",
        "/dev/stdout >>log",
        "/dev/fd/7 7>>log",
        "/proc/self/fd/2 2>>log",
        "log 2>>log",
    ] {
        let case = Case::new(WORDS);
        for (flag, written) in [("-o small.sql --stats", "tokens_after"), ("-o", "needle")] {
            case.write("log", "earlier\n");
            let line = format!("$REDUCER --query bug.sql --test test.sh {flag} {redirection}");
            case.shell(&line, 0);
            assert!(case.read("log").starts_with("earlier\n"), "{line}");
            assert_mentions(&case.read("log"), &[written]);
        }
    }
}

#[test]
fn the_input_may_be_a_pipe() {
    let case = Case::new(WORDS);
    let line = r#"cat bug.sql | "$REDUCER" --query /dev/stdin --test test.sh "$@""#;
    let run = |more: &[&str]| {
        case.command("sh")
            .args(["-c", line, "sh"])
            .args(more)
            .output()
    };
    assert_mentions(&case.check(&run(&[]).unwrap(), 2), &["--output"]);
    let output = run(&["-o", "-"]).unwrap();
    assert!(has_words(&String::from_utf8_lossy(&output.stdout)));
}

#[test]
#[ignore = "needs the right to make a mount namespace"]
fn a_file_mounted_alone_is_written_in_place() {
    let case = Case::new(WORDS);
    case.write("mounted.sql", "");
    let line =
        r#"mount --bind bug.sql mounted.sql && "$REDUCER" --query mounted.sql --test test.sh"#;
    let output = case
        .command("unshare")
        .args(["-rm", "sh", "-c", line])
        .output();
    case.check(&output.unwrap(), 0);
    case.assert_only_words("bug.sql");
    assert_eq!(case.read("mounted.sql.orig"), SCRIPT);
}

#[test]
fn output_is_written_even_if_nothing_can_go() {
    let case = Case::new("cmp -s query.sql $NOTES/../home/bug.sql");
    case.write("bug.sql", "SELECT 1;");
    case.reduce("--output same.sql", 0);
    assert_eq!(case.read("same.sql"), "SELECT 1;");
}

#[test]
fn no_option_writes_over_another_file_of_the_reduction() {
    let case = Case::new(WORDS);
    case.seed("app.db", "CREATE TABLE t(a)");
    case.shell(
        "ln -s . here; ln -s bug.sql.orig dangling; ln -s test.sh soft; ln bug.sql hard",
        0,
    );
    let before = case.snapshot();
    for flag in ["--output", "--stats"] {
        for (path, role) in [
            ("./test.sh", "the oracle"),
            ("soft", "the oracle"),
            ("bug.sql.orig", "the backup"),
            ("bug.sql.orig.2", "the backup"),
            ("here/bug.sql.orig", "the backup"),
            ("../home/bug.sql.orig", "the backup"),
            ("dangling", "the backup"),
            ("bug.sql", "the input"),
            ("hard", "the input"),
            ("app.db", "a SQLite database"),
            ("absent/out", "cannot write"),
        ] {
            assert_mentions(&case.reduce(&format!("{flag} {path}"), 2), &[role]);
        }
    }
    for both in ["--stats out --output here/out", "--stats - --output -"] {
        assert_mentions(&case.reduce(both, 2), &["the result"]);
    }
    assert_mentions(&case.run("--query soft --test test.sh", 2), &["same file"]);
    assert_eq!(case.snapshot(), before);
}

#[test]
fn no_option_writes_over_a_file_that_the_engine_names() {
    let case = Case::new("");
    case.write("setup.sql", "CREATE TABLE s(a);");
    case.write("wrapper", "#!/bin/sh\nexec sqlite3\n");
    case.set_mode("wrapper", 0o755);
    case.seed("app.db", "CREATE TABLE s(a)");
    let before = case.snapshot();
    for (engine, output) in [
        ("sqlite3 -init setup.sql", "setup.sql"),
        ("./wrapper --init=setup.sql", "setup.sql"),
        ("./wrapper", "wrapper"),
        ("sqlite3 file:app%2Edb?mode=rw", "app.db-wal"),
    ] {
        let arguments = format!("--query bug.sql --error NULL --engine \"{engine}\" -o {output}");
        assert_mentions(&case.run(&arguments, 2), &["would write over"]);
    }
    assert_eq!(case.snapshot(), before);
}

#[test]
fn an_edit_made_meanwhile_is_backed_up() {
    let edit = "mkdir $NOTES/once && echo '-- mine' >>$NOTES/../home/bug.sql";
    let case = Case::new(&format!("sleep 0.01; {edit}; {WORDS}"));
    case.reduce("", 0);
    case.assert_only_words("bug.sql");
    assert_eq!(case.read("bug.sql.orig"), SCRIPT);
    assert_eq!(case.read("bug.sql.orig.1"), format!("{SCRIPT}-- mine\n"));
}
