//! Which candidates to try, and how to get their verdicts quickly.

pub mod cascade;
mod strategy;

pub use strategy::{Candidate, Strategy, Text};
