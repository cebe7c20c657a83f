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
fn output_onto_the_input_still_makes_a_backup() {
    let case = Case::new(WORDS);
    case.reduce("--output ./bug.sql", 0);
    assert_eq!(case.read("bug.sql.orig"), SCRIPT);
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
    for (options, role) in [
        ("--output ./test.sh", "the oracle"),
        ("--output bug.sql.orig", "the backup"),
        ("--stats bug.sql.orig", "the backup"),
        ("--stats bug.sql", "the input"),
        ("--stats out --output out", "the result"),
        ("--stats absent/stats.json", "cannot write"),
    ] {
        assert_mentions(&case.reduce(options, 2), &[role]);
        assert_eq!(case.list(""), ["bug.sql", "test.sh"]);
        assert_eq!(case.read("bug.sql"), SCRIPT);
    }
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
