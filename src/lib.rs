//! A test-case reducer for SQL, and the SQLite tokenizer it is built on.
//!
//! With `default-features = false` the crate is [`lexer`] alone. Otherwise `search::reduce` shrinks
//! a script against any `oracle::Oracle`. The other modules are the reducer's own
//! workings and may change between releases.

#[cfg(feature = "reducer")]
pub mod database;
#[cfg(feature = "reducer")]
pub mod dialect;
pub mod lexer;
#[cfg(feature = "reducer")]
pub mod oracle;
#[cfg(feature = "reducer")]
pub mod outline;
#[cfg(feature = "reducer")]
pub mod passes;
#[cfg(feature = "reducer")]
pub mod script;
#[cfg(feature = "reducer")]
pub mod search;
#[cfg(feature = "reducer")]
pub mod triage;
