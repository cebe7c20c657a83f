//! What a built-in oracle holds on to, as values.

use std::fmt;

use super::output::{Death, Rows};

/// A failure apart from any one script: two findings of one bug have equal ones.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Failure {
    /// The engine dies, or a sanitizer or valgrind reports on it.
    Crash {
        /// Such as `SIGSEGV`.
        signal: Option<String>,
        /// The line of the report that names the fault and its place.
        headline: Option<String>,
    },
    /// One engine gives an error that the other does not.
    Error {
        /// The message, with `_` for names and numbers.
        kind: String,
    },
    /// One engine lacks syntax or a function that the other has.
    MissingFeature {
        /// The message, in lower case.
        kind: String,
    },
    /// The engine prints a text that the user named.
    Message {
        /// That text.
        text: String,
    },
    /// Two engines return different rows.
    Rows,
    /// One engine contradicts itself.
    Logic(Check),
}

/// Two ways to ask one engine the same question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Check {
    /// A WHERE clause keeps as many rows as its condition is true for, as a result column.
    NoRec,
    /// The rows for which a condition is true, false and NULL are all of the rows.
    Tlp,
    /// SQLite's optimizations change no rows.
    Optimizer,
}

/// One of the engines of a [`Diff`](super::Diff).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The first.
    Old,
    /// The second.
    New,
}

/// What an engine made of one statement.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Answer {
    /// It ran, and returned these.
    Rows(Rows),
    /// It was refused. Two errors are equal if their kinds are.
    Error {
        /// The first line, with `_` for names and numbers.
        kind: String,
        /// All of the message, less the client's prefix.
        message: String,
    },
    /// The engine died, by this signal or with this report.
    Crash(String),
}

impl Failure {
    pub(super) fn of_death(death: &Death) -> Self {
        Self::Crash {
            signal: death.signal().map(Into::into),
            headline: death.headline().map(Into::into),
        }
    }
}

impl Side {
    /// The engine that this one is compared with.
    pub fn other(self) -> Self {
        match self {
            Self::Old => Self::New,
            Self::New => Self::Old,
        }
    }
}

impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Rows(one), Self::Rows(other)) => one == other,
            (Self::Error { kind: one, .. }, Self::Error { kind: other, .. })
            | (Self::Crash(one), Self::Crash(other)) => one == other,
            _ => false,
        }
    }
}

impl Eq for Answer {}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Crash { signal, headline } => {
                let parts: Vec<&str> = signal.iter().chain(headline).map(|it| &**it).collect();
                f.write_str(&parts.join(", "))
            }
            Self::Error { kind } | Self::MissingFeature { kind } => f.write_str(kind),
            Self::Message { text } => f.write_str(text),
            Self::Rows => f.write_str("the rows differ"),
            Self::Logic(check) => write!(f, "the query fails the {check} check"),
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["NoREC", "TLP", "optimizer"][*self as usize])
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["old", "new"][*self as usize])
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Rows(rows) => rows.fmt(f),
            Self::Error { message, .. } => write!(f, "error: {message}"),
            Self::Crash(how) => write!(f, "crash: {how}"),
        }
    }
}
