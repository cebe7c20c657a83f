//! Oracles that need no script. Each learns the failure from the original and accepts no other.

mod crash;
mod diagnostics;
mod diff;
mod engine;
mod error_message;

use std::sync::OnceLock;

pub use crash::Crash;
pub use diff::Diff;
pub use engine::Engine;
pub use error_message::ErrorMessage;

use super::Finding;

/// Learns `seen` unless a failure is known already, and adds the known one to `account`.
fn learn<F: ToString>(
    known: &OnceLock<F>,
    seen: Option<F>,
    absence: &str,
    account: &str,
) -> Finding {
    let failure = seen.map(|seen| known.get_or_init(|| seen).to_string());
    Finding {
        interesting: failure.is_some(),
        account: format!(
            "{account}  verdict: {}\n",
            failure.as_deref().unwrap_or(absence)
        ),
        failure: failure.unwrap_or_default(),
        files_made: Vec::new(),
    }
}
