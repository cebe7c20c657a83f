//! The `reducer` binary, driven as a user would drive it.
//!
//! Needs `sqlite3`, `sqlite3-3.26.0` and `sqlite3-3.39.4` on PATH; `make test` provides them.

mod bounds;
mod builtin_oracles;
mod case;
mod contract;
mod database;
mod effort;
mod endings;
mod files;
mod guard;
mod inputs;
mod logic;
mod reporting;
mod same_bug;
mod triage;
mod triage_report;
mod unruly_oracles;
