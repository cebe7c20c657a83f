//! SQLite's C tokenizer, and the checks that the tests and the fuzz target share.

pub mod check;
pub mod inputs;
pub mod sqlite;
