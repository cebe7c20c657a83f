//! A temporary folder that goes even if the reducer is killed.

use std::fs::Permissions;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::folder;
use super::watchdog::CleanupWatchdog;

pub(super) const PREFIX: &str = "sql-reducer-";

/// A folder that only its owner can enter. Dropping it removes it, and so does any end of the process.
pub struct ScratchFolder {
    path: PathBuf,
    _watchdog: CleanupWatchdog,
}

impl ScratchFolder {
    /// Makes one in `parent`.
    pub fn new(parent: &Path) -> io::Result<Self> {
        let folder = tempfile::Builder::new()
            .prefix(PREFIX)
            .permissions(Permissions::from_mode(0o700))
            .tempdir_in(parent)?;
        Ok(Self {
            _watchdog: CleanupWatchdog::watch(folder.path())?,
            path: folder.keep(),
        })
    }

    /// Its absolute path.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        _ = folder::remove(&self.path);
    }
}
