//! `--crash`, `--error` and `--diff`.

use std::fs::File;

use crate::case::{Case, SCRIPT, assert_mentions, tokens};

const VERSIONS: &str = "--query bug.sql --diff sqlite3-3.26.0 sqlite3-3.39.4";

/// A case whose test.sh acts as an engine, with the SQL in query.sql.
fn fake_engine(body: &str) -> Case {
    let case = Case::new(&format!(
        "cat >query.sql.in; mv query.sql.in query.sql\n{body}"
    ));
    case.set_mode("test.sh", 0o755);
    case
}

/// What `engine` prints for bug.sql: its rows, and its errors.
fn run(case: &Case, engine: &str) -> [String; 2] {
    let input = File::open(case.path("bug.sql")).unwrap();
    let output = case.command(engine).stdin(input).output().unwrap();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn a_crash_keeps_its_signal_and_its_headline() {
    let asserts = |text| {
        format!("{{ echo \"db: a.c:1: f: Assertion '{text}' failed.\" >&2; kill -ABRT $$; }}")
    };
    let reports =
        |text| format!("{{ echo \"SUMMARY: AddressSanitizer: {text} 0x$$\" >&2; exit 1; }}");
    for (ours, other, headline) in [
        ("kill -SEGV $$".into(), "kill -ABRT $$".into(), "SIGSEGV"),
        ("exit 139".into(), "exit 1".into(), "SIGSEGV"),
        (asserts("n>0"), asserts("p!=0"), "'n>0'"),
        (
            reports("use-after-free"),
            reports("overflow"),
            "use-after-free",
        ),
    ] {
        let case = fake_engine(&format!(
            "grep -q needle query.sql && grep -q thread query.sql && {ours}; [ -s query.sql ] && {other}"
        ));
        assert_mentions(
            &case.run("--query bug.sql --crash ./test.sh", 0),
            &[headline],
        );
        case.assert_only_words("bug.sql");
    }
}

#[test]
fn an_error_is_no_crash() {
    let messages = Case::new("").run("--query bug.sql --crash sqlite3", 1);
    assert_mentions(&messages, &["no crash", "NOT NULL constraint failed"]);
}

#[test]
fn an_engine_takes_arguments_and_variables_but_no_shell() {
    let case = fake_engine(
        r#"[ "$MODE $# $1 $2" = 'a=b 2 $(true); x *' ] || exit 1
        grep -q needle query.sql && grep -q thread query.sql && kill -SEGV $$"#,
    );
    let mut reducer = case.reducer("--query bug.sql --crash");
    reducer.arg("MODE=a=b ./test.sh '$(true); x' *");
    case.check(&reducer.output().unwrap(), 0);
    case.assert_only_words("bug.sql");
}

#[test]
fn an_echo_of_the_sql_is_no_message() {
    let echoes = "SELECT 'constraint failed';\nSELECT 1 2, 'constraint failed';\n\
        SELECT 1 a 'constraint failed';\n";
    let arguments = "--query bug.sql --error 'constraint failed' --engine sqlite3-3.39.4";
    let case = Case::new("");
    case.write("bug.sql", echoes);
    case.run(arguments, 1);

    case.write(
        "bug.sql",
        format!("{echoes}{SCRIPT}SELECT [constraint failed];\n"),
    );
    case.run(arguments, 0);
    assert_mentions(&run(&case, "sqlite3")[1], &["NOT NULL constraint failed"]);
    assert!(tokens(&case.read("bug.sql")) <= 20);
}

#[test]
fn a_database_named_in_the_arguments_is_copied_for_each_run() {
    let case = Case::new("");
    case.seed(
        "seed.db",
        "CREATE TABLE t(a NOT NULL, b); CREATE TABLE u(a)",
    );
    let before = case.read("seed.db");
    case.run(
        "--query bug.sql --error 'NOT NULL' --engine 'sqlite3 seed.db'",
        0,
    );
    assert!(!case.read("bug.sql").contains("CREATE"));
    assert_eq!(case.read("seed.db"), before);
}

#[test]
fn different_rows_do_not_slip_to_an_error_or_to_chance() {
    let difference = "SELECT 1, sqlite_version() AS v, 2 WHERE 3;\n";
    let case = Case::new("");
    case.write(
        "bug.sql",
        format!("{SCRIPT}SELECT random() IS NULL;\n{difference}"),
    );
    assert_mentions(&case.run(VERSIONS, 0), &["the rows differ"]);
    let [old, new] = ["sqlite3-3.26.0", "sqlite3-3.39.4"].map(|engine| run(&case, engine));
    assert_eq!([old, new], [["3.26.0\n", ""], ["3.39.4\n", ""]]);
}

#[test]
fn an_error_on_one_side_stays_that_error() {
    let case = Case::new("");
    let only_new = "SELECT iif(1, 2, 3) + 4;\n";
    case.write(
        "bug.sql",
        format!("{only_new}{SCRIPT}DELETE FROM t RETURNING a;\n"),
    );
    let messages = case.run(VERSIONS, 0);
    let [[_, old], [_, new]] =
        ["sqlite3-3.26.0", "sqlite3-3.39.4"].map(|engine| run(&case, engine));
    assert_mentions(&messages, &["only on the old engine", "returning"]);
    assert_mentions(&old, &["near \"RETURNING\""]);
    assert!(!new.contains("syntax error"), "{new}");
}

#[test]
fn order_and_chance_are_no_disagreement() {
    let case = fake_engine("sqlite3 <query.sql | sort -r");
    let arguments = "--query bug.sql --diff sqlite3 ./test.sh";
    case.write("bug.sql", "VALUES (1), (2), (3);");
    assert_mentions(&case.run(arguments, 1), &["the engines agree"]);
    case.write("bug.sql", "SELECT random();");
    assert_mentions(&case.run(arguments, 1), &["change from run to run"]);
}
