//! Exit codes.

use std::process::ExitCode;

use sql_reducer::search::{Ending, Error};

#[derive(Clone, Copy)]
pub enum Status {
    Done,
    NotInteresting,
    /// The code that clap gives to bad arguments.
    Unusable,
    BadOracle,
    Signal(i32),
}

impl Status {
    pub fn of_ending(ending: Ending, signal: i32) -> Self {
        match ending {
            Ending::Finished | Ending::TimeLimit => Self::Done,
            Ending::Interrupted => Self::Signal(signal),
            Ending::Unreliable => Self::BadOracle,
        }
    }

    pub fn of_error(error: &anyhow::Error, signal: i32) -> Self {
        match error.downcast_ref() {
            Some(Error::Stopped(Ending::Interrupted)) => Self::Signal(signal),
            Some(Error::NotInteresting(_) | Error::Stopped(_)) => Self::NotInteresting,
            Some(Error::AcceptsEmpty(_)) => Self::BadOracle,
            Some(Error::Io(_)) | None => Self::Unusable,
        }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::NotInteresting => 1,
            Self::Unusable => 2,
            Self::BadOracle => 3,
            Self::Signal(number) => 128 + number as u8,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.code().into()
    }
}
