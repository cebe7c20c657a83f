//! Which candidates to try, and how to get their verdicts quickly.

mod cascade;
mod driver;
mod strategy;

pub use cascade::Cascade;
pub use driver::{Ending, Error, Event, Observer, PassStats, Reduction, Settings, Stats, drive};
pub use strategy::{Candidate, Strategy, Text};
