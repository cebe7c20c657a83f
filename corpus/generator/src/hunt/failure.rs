//! The kinds of failure, and the stand-alone test for each.

use std::fmt;

use sql_reducer::oracle::Engine;

const SIDES: [&str; 2] = ["old", "new"];

/// `side` is 0 for the old engine and 1 for the new.
pub enum Failure {
    /// `how` is the signal, the headline of an assertion or sanitizer, or both.
    Crash {
        side: usize,
        how: String,
    },
    /// `message` has `_` in place of names and numbers.
    Error {
        side: usize,
        message: String,
    },
    Rows,
}

impl Failure {
    /// From the failure that a `Diff` oracle has learnt.
    pub fn of_diff(description: &str) -> Failure {
        let error = SIDES.iter().enumerate().find_map(|(side, name)| {
            let message = description.strip_prefix(&format!("only on the {name} engine: "))?;
            Some(Failure::Error {
                side,
                message: message.into(),
            })
        });
        error.unwrap_or(Failure::Rows)
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Failure::Crash { .. } => "crash",
            Failure::Error { .. } => "error",
            Failure::Rows => "rows",
        }
    }

    /// A test for `reducer --test`, which needs only bash and the engines.
    pub fn test_script(&self, engines: &[Engine; 2]) -> String {
        let [old, new] = engines;
        let verdict = match self {
            Failure::Crash { side, how } if how.starts_with("SIG") => {
                let signal = how.split(',').next().unwrap_or_default();
                let signal = shell_words::quote(signal);
                format!(
                    "{} &>/dev/null\n(($? == 128 + $(kill -l {signal})))",
                    SIDES[*side]
                )
            }
            Failure::Crash { side, how } => reports(*side, how),
            Failure::Error { side, message } => {
                format!(
                    "{} && {} &>/dev/null",
                    reports(*side, message),
                    SIDES[1 - side]
                )
            }
            Failure::Rows => "set -o pipefail\n\
                old_rows=$(old | sort | cksum) && new_rows=$(new | sort | cksum) || exit 1\n\
                [[ $old_rows != \"$new_rows\" ]]"
                .into(),
        };
        format!(
            "#!/bin/bash\n\
             # Interesting while the failure in oracle.txt shows.\n\
             export LC_ALL=C\n\
             candidate=${{TEST_CASE_LOCATION:-query.sql}}\n\
             old() {{ {old} <\"$candidate\"; }}\n\
             new() {{ {new} <\"$candidate\"; }}\n\n\
             {verdict}\n"
        )
    }
}

/// A command that looks for the longest part of `message` that is the same in every run.
fn reports(side: usize, message: &str) -> String {
    let steady = message
        .split(['_', '('])
        .max_by_key(|part| part.len())
        .unwrap_or_default();
    format!(
        "{} 2>&1 >/dev/null | grep -aqiF -- {}",
        SIDES[side],
        shell_words::quote(steady.trim())
    )
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Failure::Crash { side, how } => write!(f, "the {} engine crashes: {how}", SIDES[*side]),
            Failure::Error { side, message } => {
                write!(f, "only the {} engine says: {message}", SIDES[*side])
            }
            Failure::Rows => f.write_str("the rows differ"),
        }
    }
}
