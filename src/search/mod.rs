//! Which candidates to try, and how to get their verdicts quickly.

mod cascade;
mod driver;
mod strategy;

use crate::oracle::Oracle;

pub use cascade::Cascade;
#[doc(hidden)]
pub use cascade::fitting;
pub use driver::{Ending, Error, Event, Observer, PassStats, Reduction, Settings, Stats, drive};
pub use strategy::{Candidate, Stop, Strategy, Text};

/// Reduces `input` with every pass. [`drive`] also takes a choice of passes, and an observer.
///
/// ```
/// use sql_reducer::search::{Settings, reduce};
///
/// let oracle = |sql: &[u8]| sql.windows(6).any(|word| word == b"needle");
/// let reduction = reduce(b"SELECT 1; SELECT needle FROM hay;", &oracle, &Settings::default())?;
/// assert_eq!(reduction.result.bytes.trim_ascii(), b"needle");
/// # Ok::<(), sql_reducer::search::Error>(())
/// ```
pub fn reduce(input: &[u8], oracle: &dyn Oracle, settings: &Settings) -> Result<Reduction, Error> {
    let start = |script| Cascade::new(script, &[]);
    drive(&input.to_vec().into(), start, oracle, settings, &mut ())
}
