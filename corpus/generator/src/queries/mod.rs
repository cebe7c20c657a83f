//! Meaningful queries for a given database.

pub mod criterion;
pub mod database;
pub mod grammar;
mod solver;
pub mod strategy;
pub mod value;
