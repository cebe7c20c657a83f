//! SQLite's exact tokens and statements, without a parser.
//!
//! Any bytes are accepted, in linear time and with no copy. Every byte belongs to one token, and
//! what SQLite would refuse is a [`TokenKind::Illegal`] token, never an error. Nothing here checks
//! grammar or resolves names.
//!
//! ```
//! use sql_reducer::lexer::{statements, tokenize};
//!
//! let sql = "SELECT 'a;b'; -- two\nSELECT x'ff'";
//! let words: Vec<_> = tokenize(sql).significant().map(|token| &sql[token.span()]).collect();
//! assert_eq!(words, ["SELECT", "'a;b'", ";", "SELECT", "x'ff'"]);
//!
//! let bodies: Vec<_> = statements(sql).map(|statement| &sql[statement.body()]).collect();
//! assert_eq!(bodies, ["SELECT 'a;b'", "SELECT x'ff'"]);
//! ```

#![deny(missing_docs)]
#![forbid(unsafe_code)]

mod balance;
mod complete;
mod keyword;
mod kind;
mod lines;
mod reader;
mod scan;
mod split;
mod statement;
mod token;
mod unquote;

pub use balance::{BalancedRun, RunKind, balanced_runs};
#[cfg(feature = "reducer")]
pub(crate) use complete::Progress;
pub use complete::is_complete;
pub use keyword::Keyword;
pub use kind::TokenKind;
pub use lines::{LineIndex, Position};
pub use reader::StatementReader;
pub use statement::{Statement, StatementKind, Statements, statements};
pub use token::{Token, Tokens, tokenize};
pub use unquote::unquote;
