//! Generates SQL: meaningful queries for a database, and whole scripts that expose engine bugs.

pub mod hunt;
pub mod queries;
pub mod scripts;
pub mod study;
