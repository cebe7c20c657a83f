//! Calls a web API's operations with realistic values, and learns from its answers.

mod client;
mod command;
mod description;
mod explorer;
mod parameter;
mod report;
mod schema;

pub use command::Options;
