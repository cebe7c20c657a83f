//! Bytes to a verdict: does this script still show the bug?
//!
//! [`Script`] asks the user's own test. [`Crash`], [`ErrorMessage`], [`Diff`] and [`Logic`] run an
//! [`Engine`] directly. Any `Fn(&[u8]) -> bool` is an oracle too.

mod bounded;
mod builtin;
mod cancel;
mod capture;
mod confinement;
mod folder;
mod furnishings;
mod orphans;
mod process;
mod sandbox;
mod scratch;
mod script;
mod usage;
mod watchdog;

use std::io;
use std::path::PathBuf;

pub use bounded::Bounded;
pub use builtin::{
    Answer, Check, Crash, Diff, Engine, ErrorMessage, Evidence, Failure, Logic, Presence, Replay,
    Rows, Side,
};
pub use cancel::Cancel;
pub use confinement::can_confine;
pub use furnishings::{Furnishings, is_database};
pub use orphans::Orphanage;
pub use sandbox::Sandbox;
pub use scratch::ScratchFolder;
pub use script::Script;

/// Judges scripts, on several threads at once.
///
/// Both methods return soon after `cancel` fires. An error ends the reduction, so it is for a run
/// that could not take place, and never for a script that lost the bug.
pub trait Oracle: Send + Sync {
    /// Whether `candidate` shows the bug.
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool>;

    /// Like [`Self::judge`], with an account for the user.
    ///
    /// An oracle that learns its failure does so from the first script that fails here.
    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        Ok(Finding {
            interesting: self.judge(script, cancel)?,
            ..Finding::default()
        })
    }

    /// The failure that `script` shows, with the statement that shows it and the answers.
    ///
    /// It is `None` if the script does not show the bug, and for an oracle that only gives verdicts.
    /// An oracle that has learnt no failure yet does so, as in [`Self::examine`].
    fn evidence(&self, script: &[u8], cancel: &Cancel) -> io::Result<Option<Evidence>> {
        let _ = (script, cancel);
        Ok(None)
    }
}

/// A verdict and how it came about.
#[derive(Clone, Debug, Default)]
pub struct Finding {
    /// Whether the script shows the bug.
    pub interesting: bool,
    /// Indented lines that tell what ran, where, how it ended and what it printed.
    pub account: String,
    /// The failure that a built-in oracle saw, in a few words; otherwise empty.
    pub failure: String,
    /// What a script oracle left in its folder or the one above, relative to its folder.
    pub files_made: Vec<PathBuf>,
}

impl<F: Fn(&[u8]) -> bool + Send + Sync> Oracle for F {
    fn judge(&self, candidate: &[u8], _: &Cancel) -> io::Result<bool> {
        Ok(self(candidate))
    }
}
