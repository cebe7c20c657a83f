//! A test-case reducer for SQL, and the SQLite tokenizer it is built on.

pub mod lexer;
#[cfg(feature = "reducer")]
pub mod oracle;
#[cfg(feature = "reducer")]
pub mod passes;
#[cfg(feature = "reducer")]
pub mod script;
#[cfg(feature = "reducer")]
pub mod search;
