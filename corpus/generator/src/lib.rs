//! Generates SQL: rows for a schema, meaningful queries for a database, and whole scripts that expose engine bugs.

#[cfg(feature = "values")]
pub mod api;
#[cfg(feature = "values")]
pub mod fill;
#[cfg(feature = "values")]
mod http;
pub mod hunt;
pub mod queries;
pub mod scripts;
pub mod study;
#[cfg(feature = "values")]
pub mod values;
