//! A scratch folder with a script and an oracle in it.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const SCRIPT: &str = "\
CREATE TABLE hay(stalk INTEGER PRIMARY KEY, length REAL DEFAULT 1.5);
CREATE TABLE t(a NOT NULL, b TEXT);
INSERT INTO hay VALUES (1, 2.5), (2, 3.5), (3, 4.5);
SELECT stalk AS needle, length * 2 FROM hay WHERE length > 3 ORDER BY 1;
UPDATE hay SET length = length + 1 WHERE stalk IN (1, 2);
INSERT INTO t VALUES (NULL, 'straw');
CREATE INDEX by_length ON hay(length);
SELECT count(*) AS thread FROM hay, t WHERE a = stalk;
DELETE FROM hay WHERE stalk = 3;
";

/// An oracle that needs no engine, and that [`SCRIPT`] can satisfy in a few tokens.
pub const WORDS: &str = "grep -q needle query.sql && grep -q thread query.sql";

/// An oracle on a real engine.
pub const NOT_NULL: &str =
    "sqlite3 <$TEST_CASE_LOCATION 2>&1 | grep -q 'NOT NULL constraint failed'";

pub struct Case(TempDir);

impl Case {
    /// Holds [`SCRIPT`] as bug.sql and `oracle` as test.sh, which has no run bit.
    ///
    /// The oracle can keep notes between runs in the folder `$NOTES`.
    pub fn new(oracle: &str) -> Self {
        let case = Self(TempDir::new().unwrap());
        for folder in ["home", "tmp", "notes"] {
            fs::create_dir(case.0.path().join(folder)).unwrap();
        }
        case.write("bug.sql", SCRIPT);
        case.write("test.sh", format!("#!/bin/sh\n{oracle}\n"));
        case
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("home").join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Makes the database `name` by running `sql`.
    pub fn seed(&self, name: &str, sql: &str) {
        let status = self.command("sqlite3").args([name, sql]).status();
        assert!(status.unwrap().success());
    }

    pub fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), Permissions::from_mode(mode)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = (fs::read_dir(self.path(folder)).unwrap())
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `program`, set to run in the case's folder.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env("TMPDIR", self.0.path().join("tmp"))
            .env("NOTES", self.0.path().join("notes"))
            .env("REDUCER", env!("CARGO_BIN_EXE_reducer"))
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// The reducer, with `arguments` split as a shell would split them.
    pub fn reducer(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_reducer"));
        command.args(shell_words::split(arguments).unwrap());
        command
    }

    /// Runs the reducer, which must exit with `code` and leave nothing behind. Returns its messages.
    #[track_caller]
    pub fn run(&self, arguments: &str, code: i32) -> String {
        self.check(&self.reducer(arguments).output().unwrap(), code)
    }

    /// Like [`Self::run`], for a line of bash, in which the reducer is `$REDUCER`.
    #[track_caller]
    pub fn shell(&self, line: &str, code: i32) -> String {
        let output = self.command("bash").args(["-c", line]).output();
        self.check(&output.unwrap(), code)
    }

    /// The name and contents of everything in the case's folder.
    pub fn snapshot(&self) -> Vec<(String, Option<Vec<u8>>)> {
        let with_contents = |name: String| (name.clone(), fs::read(self.path(&name)).ok());
        self.list("").into_iter().map(with_contents).collect()
    }

    /// Reduces bug.sql with test.sh.
    #[track_caller]
    pub fn reduce(&self, options: &str, code: i32) -> String {
        self.run(&format!("--query bug.sql --test test.sh {options}"), code)
    }

    #[track_caller]
    pub fn check(&self, output: &Output, code: i32) -> String {
        let messages = String::from_utf8_lossy(&output.stderr).into_owned();
        assert_eq!(output.status.code(), Some(code), "{messages}");
        assert_eq!(self.list("../tmp"), [""; 0]);
        assert_eq!(self.survivors(), [""; 0]);
        messages
    }

    /// The processes that the oracle listed in `$NOTES/pids` and that are still alive.
    pub fn survivors(&self) -> Vec<String> {
        let pids = fs::read_to_string(self.path("../notes/pids")).unwrap_or_default();
        let is_alive = |pid: &&str| {
            fs::read_link(format!("/proc/{pid}/cwd"))
                .is_ok_and(|cwd| cwd.starts_with(self.0.path()))
        };
        pids.lines().filter(is_alive).map(String::from).collect()
    }

    /// Asserts that the file holds the two words of [`WORDS`] and next to nothing else.
    #[track_caller]
    pub fn assert_only_words(&self, name: &str) {
        let result = self.read(name);
        assert!(has_words(&result) && tokens(&result) <= 3, "{result}");
    }

    pub fn stats(&self) -> serde_json::Value {
        serde_json::from_str(&self.read("stats.json")).unwrap()
    }
}

pub fn has_words(script: &str) -> bool {
    script.contains("needle") && script.contains("thread")
}

/// Near enough for the plain SQL of these tests.
pub fn tokens(script: &str) -> usize {
    let words = script.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).count() + script.matches(['(', ')', ',', ';']).count()
}

#[track_caller]
pub fn assert_mentions(messages: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(messages.contains(phrase), "no {phrase:?} in:\n{messages}");
    }
}

/// Waits, for long enough on the busiest machine.
#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(
            began.elapsed() < Duration::from_secs(120),
            "it never happened"
        );
        thread::sleep(Duration::from_millis(10));
    }
}
