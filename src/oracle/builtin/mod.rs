//! Oracles that need no script. Each learns the failure from the original and accepts no other.

mod crash;
mod diff;
mod engine;
mod error_message;
mod evidence;
mod failure;
mod logic;
mod output;
mod run;

pub use crash::Crash;
pub use diff::Diff;
pub use engine::Engine;
pub use error_message::ErrorMessage;
pub use evidence::{Evidence, Presence, Replay};
pub use failure::{Answer, Check, Failure, Side};
pub use logic::Logic;
pub use output::Rows;

use super::Finding;

/// The finding for a failure in a few words, or for the reason that there is none.
fn finding(failure: Result<String, &str>, account: &str) -> Finding {
    let verdict = failure.as_deref().unwrap_or_else(|absence| absence);
    Finding {
        interesting: failure.is_ok(),
        account: format!("{account}  verdict: {verdict}\n"),
        failure: failure.unwrap_or_default(),
        files_made: Vec::new(),
    }
}
