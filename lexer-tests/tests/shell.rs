//! The splitter and the keyword table against what the real `sqlite3` shell does.

use std::io::{Seek, Write};
use std::process::Command;

use fastrand::Rng;
use sql_reducer::lexer::{Keyword, StatementKind, statements};

/// The standard output of the shell, reading `script` from standard input.
fn shell(script: &str) -> String {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(script.as_bytes()).unwrap();
    input.rewind().unwrap();
    let output = Command::new("sqlite3")
        .args(["-init", "/dev/null"])
        .stdin(input)
        .output()
        .expect("sqlite3 is on PATH; `make test` installs it");
    String::from_utf8(output.stdout).unwrap()
}

/// Each query prints the number that replaces `§`, and holds something that looks like an end.
const QUERIES: &[&str] = &[
    "SELECT §",
    "SELECT § WHERE 'a;\ngo\n.print 0\n''' <> ''",
    "SELECT § AS \"a;\n/\n\"",
    "SELECT § AS [;'\n#]",
    "SELECT /* ;\ngo\n.print 0\n*/ §",
    "SELECT -- ;'\n§",
    "SELECT § WHERE\n.5",
    "SELECT §\n/ 1",
    "SELECT § -- the next line is an alias\ngo\n",
    "SELECT § WHERE $a(;) ISNULL",
    "SELECT § WHERE\n#a ISNULL",
    "CREATE TEMP TRIGGER r§ DELETE ON t BEGIN\nSELECT CASE 1 WHEN 1 THEN 1 END;\nSELECT 1\ngo\n;\nEND",
];
const TERMINATORS: &[&str] = &[
    ";",
    "; ",
    ";\n",
    ";;\r\n",
    "; -- c\n",
    "\nGO\n",
    "\r\n  go -- c\r\n",
    "\n/\n",
    "\n/ /* c */\n",
    " -- c\n\ngo\n",
];
const LINES: &[&str] = &[
    ".print §\n",
    ".print §\r\n",
    "# it's;\n",
    "-- c\n",
    "/* a\n.print 0\n*/\n",
    "\n",
    "go\n",
];

#[test]
fn statements_are_what_the_shell_runs() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        let mut script = "CREATE TABLE t(a);\n".to_owned();
        let (mut printed, mut bodies) = (String::new(), vec!["CREATE TABLE t(a)".to_owned()]);
        for number in 1..50 {
            let is_line = script.ends_with('\n') && rng.bool();
            let template = *rng.choice(if is_line { LINES } else { QUERIES }).unwrap();
            let text = template.replace('§', &number.to_string());
            script += &text;
            if !is_line {
                script += rng.choice(TERMINATORS).unwrap();
            }
            if template.starts_with(['S', '.']) {
                printed += &format!("{number}\n");
            }
            if template.starts_with(['S', 'C', '.', '#']) {
                bodies.push(text.trim_end().to_owned());
            }
        }
        assert_eq!(shell(&script), printed, "{script}");
        let found: Vec<_> = statements(&script)
            .map(|statement| (statement.kind, &script[statement.body()]))
            .filter(|(_, body)| !body.is_empty())
            .inspect(|(kind, body)| {
                assert_eq!(
                    *kind == StatementKind::ShellLine,
                    body.starts_with(['.', '#'])
                )
            })
            .map(|(_, body)| body.trim_end().trim_end_matches("-- c").trim_end())
            .collect();
        assert_eq!(found, bodies, "{script}");
    }
}

#[test]
fn keywords_that_can_be_names_are_those_the_shell_takes() {
    let script: String = Keyword::ALL
        .iter()
        .map(|keyword| keyword.as_str())
        .map(|word| format!("WITH q({word}) AS (SELECT 1) SELECT '{word}' FROM q AS {word};\n"))
        .collect();
    let names = Keyword::ALL.iter().filter(|keyword| keyword.can_be_name());
    let names: Vec<_> = names.map(|keyword| keyword.as_str()).collect();
    assert_eq!(shell(&script).lines().collect::<Vec<_>>(), names);
}
