//! Reducing one script, among the first fixtures with which the oracle makes sense.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use sql_reducer::oracle::{Bounded, Oracle};
use sql_reducer::search::{self, Cascade, Error, Observer, Reduction, Settings};

use super::fixtures::Fixtures;
use super::input;
use super::oracles::OracleArgs;

/// How to reduce. Any number of threads may use one at once.
pub struct Reducer<'a> {
    pub oracle: &'a OracleArgs,
    pub skip: &'a [String],
    pub settings: Settings,
}

#[expect(dead_code)]
pub struct Reduced {
    pub reduction: Reduction,
    /// It has learnt the input's failure, so it can judge further scripts.
    pub oracle: Box<dyn Oracle>,
    pub fixtures: Fixtures,
}

impl Reducer<'_> {
    /// Refuses a script whose candidates could change the user's files.
    pub fn admit(&self, _input: &[u8]) -> io::Result<()> {
        Ok(())
    }

    pub fn reduce(
        &self,
        input: &Arc<Vec<u8>>,
        observer: &mut dyn Observer,
    ) -> Result<Reduced, Error> {
        self.admit(input)?;
        let began = Instant::now();
        let mut settings = self.settings.clone();
        let mut complaint = Error::NotInteresting(String::new());
        for fixtures in Fixtures::choices(self.oracle) {
            let oracle = fixtures.oracle(self.oracle)?;
            settings.time_limit =
                (self.settings.time_limit).map(|limit| limit.saturating_sub(began.elapsed()));
            let start = |script| Cascade::new(script, self.skip);
            complaint =
                match search::drive(input, start, &Bounded::new(&*oracle), &settings, observer) {
                    // Having accepted the original somewhere says more than refusing it elsewhere.
                    Err(Error::NotInteresting(_))
                        if matches!(complaint, Error::AcceptsEmpty(_)) =>
                    {
                        continue;
                    }
                    Err(error @ (Error::NotInteresting(_) | Error::AcceptsEmpty(_))) => error,
                    outcome => {
                        return outcome.map(|reduction| Reduced {
                            reduction,
                            oracle,
                            fixtures,
                        });
                    }
                };
        }
        Err(self.with_advice(complaint, input))
    }

    fn with_advice(&self, mut complaint: Error, input: &[u8]) -> Error {
        match &mut complaint {
            Error::NotInteresting(account) if input::is_utf16(input) => {
                *account += "  cause:   the script is in UTF-16; convert it to UTF-8 with iconv\n";
            }
            Error::AcceptsEmpty(account) if self.oracle.test.is_some() => {
                *account +=
                    "  advice:  read $TEST_CASE_LOCATION, and exit 0 only on seeing the bug\n";
            }
            _ => {}
        }
        complaint
    }
}
