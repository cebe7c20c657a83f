//! Which shell an engine is, and how to make it print plain rows and marks between them.

use std::io::{self, Write};

use bstr::ByteSlice;

use super::Steps;
use crate::oracle::builtin::Engine;
use crate::oracle::builtin::output::{MARK, NULL, Precision, RowRules, mark_number};
use crate::oracle::{Cancel, Sandbox};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    Sqlite,
    Duckdb,
    Psql,
    Mysql,
    /// Any other that prints the rows of each SELECT in turn.
    Plain,
    /// Its output can be read only as a whole.
    Opaque,
}

/// What a trial run found out about an engine.
#[derive(Clone, Debug)]
pub struct Shell {
    pub client: Client,
    /// A third, as it prints one.
    pub float_sample: Vec<u8>,
    /// Whether `.testctrl` needs the flag `-unsafe-testing`.
    pub guards_test_controls: bool,
    /// Whether it can be set to turn floats into text as older versions do.
    has_float_digits: bool,
    /// Whether it prints a header that no command can switch off.
    insists_on_headers: bool,
}

/// How a run is to print its answers, and how they are then read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub precision: Precision,
    /// Whether NULL differs from empty text even if the user's own settings print them alike.
    pub shows_null: bool,
    /// Whether the names of columns count, if the user's own settings print them.
    pub shows_headers: bool,
    /// Whether SQLite's conversions of floats to text are left as the version has them.
    pub keeps_float_digits: bool,
    /// Whether SQLite scans tables backwards, which changes only answers that SQL leaves open.
    pub scans_backwards: bool,
    /// Whether even a statement that prints nothing gets a mark, which tells where a crash was.
    pub marks_all: bool,
}

impl Format {
    /// Leaves out all that two correct shells may print differently.
    pub const VALUES: Self = Self {
        precision: Precision::Rounded,
        shows_null: false,
        shows_headers: false,
        keeps_float_digits: false,
        scans_backwards: false,
        marks_all: false,
    };
    /// For a run that may end at any step.
    pub const EACH_STEP: Self = Self {
        marks_all: true,
        ..Self::VALUES
    };
}

/// A [`Format`] as it applies to one script on one engine.
pub struct Setup {
    /// The lines that put it in force.
    pub commands: String,
    pub rules: RowRules,
    pub has_headers: bool,
    /// Whether the first line of each answer is a header that does not count.
    pub skips_headers: bool,
}

impl Shell {
    pub const OPAQUE: &Self = &Self::of(Client::Opaque);

    const fn of(client: Client) -> Self {
        Self {
            client,
            float_sample: Vec::new(),
            guards_test_controls: false,
            has_float_digits: false,
            insists_on_headers: false,
        }
    }

    /// Tries each client's marks in turn. Names say nothing, since an engine may be a wrapper.
    pub fn detect(engine: &Engine, sandbox: &Sandbox, cancel: &Cancel) -> io::Result<Self> {
        // Not in order, so that a wrapper that sorts its output is found out.
        const NUMBERS: [usize; 4] = [2, 1, 4, 3];
        for client in [Client::Sqlite, Client::Psql, Client::Plain] {
            let mut shell = Self::of(client);
            let mut script = Vec::new();
            shell.mark_errors(0, &mut script);
            (NUMBERS.iter()).for_each(|&number| shell.mark(number, b";", &mut script));
            if client == Client::Sqlite {
                script.extend(b".mode list\n.headers off\nSELECT typeof(1) || '=', 1.0 / 3;\n");
                script.extend(b".testctrl optimizations 0\n.dbconfig fp_digits 15\n");
            }
            if client == Client::Plain {
                script.extend(b"SELECT 'is' /*! 'mysql' */;\n");
            }
            let exit = engine.run(sandbox, &script, cancel)?.exit;
            let (stdout, stderr) = (exit.stdout.bytes(), exit.stderr.bytes());
            let mut numbers: Vec<_> = stdout.lines().filter_map(mark_number).collect();
            shell.insists_on_headers =
                client == Client::Plain && numbers.len() == 2 * NUMBERS.len();
            numbers.dedup();
            if !numbers.ends_with(&NUMBERS) {
                continue;
            }
            if stdout.contains_str("ismysql") {
                shell.client = Client::Mysql;
            }
            if client == Client::Sqlite {
                let Some(sample) = stdout.lines().find_map(|line| line.split_once_str("=|")) else {
                    continue;
                };
                if sample.0 != b"integer" {
                    shell.client = Client::Duckdb;
                }
                shell.float_sample = sample.1.to_vec();
                shell.guards_test_controls = stderr.contains_str("unsafe-testing");
                shell.has_float_digits = stdout.contains_str("fp_digits 15");
            }
            return Ok(shell);
        }
        Ok(Self::of(Client::Opaque))
    }

    /// Adds a line that prints `number` on standard output.
    pub(super) fn mark(&self, number: usize, delimiter: &[u8], script: &mut Vec<u8>) {
        _ = match self.client {
            Client::Sqlite | Client::Duckdb => writeln!(script, ".print {MARK}{number}"),
            Client::Psql => writeln!(script, "\\echo {MARK}{number}"),
            Client::Mysql | Client::Plain => {
                writeln!(script, "SELECT '{MARK}{number}' {}", delimiter.as_bstr())
            }
            Client::Opaque => Ok(()),
        };
    }

    /// Adds lines that print `number` on standard error, if the client can.
    pub(super) fn mark_errors(&self, number: usize, script: &mut Vec<u8>) {
        _ = match self.client {
            Client::Sqlite | Client::Duckdb => {
                writeln!(script, ".once stderr\n.print {MARK}{number}")
            }
            Client::Psql => writeln!(script, "\\warn {MARK}{number}"),
            Client::Mysql | Client::Plain | Client::Opaque => Ok(()),
        };
    }

    /// Whether its errors say which line of the input they are about.
    pub(super) fn names_lines(&self) -> bool {
        matches!(self.client, Client::Sqlite | Client::Mysql | Client::Plain)
    }

    pub(super) fn marks_errors(&self) -> bool {
        matches!(self.client, Client::Sqlite | Client::Duckdb | Client::Psql)
    }

    /// A start-up file's settings are overridden. Those of the arguments and the script are too,
    /// except where they show more of a value, since the user's bug may be just there.
    pub(super) fn setup(&self, format: Format, engine: &Engine, steps: &Steps) -> Setup {
        let commands: Vec<_> = steps.commands().collect();
        let uses = |name: &str| (commands.iter()).any(|words| words[0].starts_with_str(name));
        let sets = |name: &str, value: &str| {
            let has_value = |words: &[&[u8]]| words.contains(&value.as_bytes());
            (commands.iter()).any(|words| words[0].starts_with_str(name) && has_value(words))
        };
        let is_sqlite = self.client == Client::Sqlite;
        let asks_mode = |mode: &&str| engine.has_option(mode) || sets(".mode", mode);
        let are_literals = is_sqlite && ["quote", "qbox", "insert", "json"].iter().any(asks_mode);
        let has_headers =
            format.shows_headers && (engine.has_option("header") || sets(".head", "on"));
        let shows_null = format.shows_null || engine.has_option("nullvalue") || uses(".null");

        let mut text = String::new();
        if is_sqlite || self.client == Client::Duckdb {
            // `.import` reads its file by the mode and the separator.
            if !uses(".imp") {
                text += if are_literals {
                    ".mode quote\n"
                } else {
                    ".mode list\n"
                };
            }
            text += if has_headers {
                ".headers on\n"
            } else {
                ".headers off\n"
            };
            // Among literals, only some versions heed this.
            let null = if are_literals { "NULL" } else { NULL };
            text += &format!(".nullvalue {null}\n.echo off\n.timer off\n.changes off\n");
        }
        if is_sqlite {
            text += ".stats off\n.eqp off\n";
            if self.has_float_digits && !format.keeps_float_digits {
                text += ".dbconfig fp_digits 15\n";
            }
            if format.scans_backwards {
                text += "PRAGMA reverse_unordered_selects = ON;\n";
            }
        }
        if self.client == Client::Psql {
            text += "\\set ECHO none\n\\timing off\n\\pset format unaligned\n\\pset expanded off\n";
            text += &format!("\\pset tuples_only on\n\\pset fieldsep |\n\\pset null {NULL}\n");
        }
        Setup {
            commands: text,
            has_headers,
            skips_headers: self.insists_on_headers && !format.shows_headers,
            rules: RowRules {
                precision: if are_literals {
                    Precision::Rounded
                } else {
                    format.precision
                },
                null_is_empty: is_sqlite && !shows_null,
                are_literals,
            },
        }
    }
}
