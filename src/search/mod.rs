//! Which candidates to try, and how to get their verdicts quickly.

mod strategy;

pub use strategy::{Candidate, Strategy, Text};
