//! Ending the processes that leave their run's process group, as `timeout` and daemons do.

use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::OnceLock;

use bstr::ByteSlice;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, waitpid};
use nix::unistd::Pid;

/// Lists the children of the main thread, which is where Linux puts adopted processes.
static CHILDREN: OnceLock<File> = OnceLock::new();

/// Makes this process adopt what its oracle runs leave behind, and kills them all when dropped.
///
/// Only for a program that starts no other children and runs no oracle on its main thread.
/// It needs Linux; elsewhere only the process group of each run is killed.
pub struct Orphanage {
    /// Children from before an `exec`, such as the `tee` in `2> >(tee log)`.
    inherited: Vec<Pid>,
}

impl Orphanage {
    /// Starts adopting.
    pub fn open() -> Self {
        #[cfg(target_os = "linux")]
        if let Ok(list) = File::open(format!("/proc/self/task/{}/children", Pid::this()))
            && nix::sys::prctl::set_child_subreaper(true).is_ok()
        {
            _ = CHILDREN.set(list);
        }
        Self {
            inherited: children(),
        }
    }
}

impl Drop for Orphanage {
    fn drop(&mut self) {
        kill_adopted(|child| !self.inherited.contains(&child));
    }
}

/// Kills the orphans of the run that read `candidate`, known by that path in their environment.
pub fn kill_those_of(candidate: &Path, spared: Pid) {
    kill_adopted(|orphan| {
        if orphan == spared {
            return false;
        }
        let environment = fs::read(format!("/proc/{orphan}/environ")).unwrap_or_default();
        if environment.is_empty() {
            // It has ended by itself.
            _ = waitpid(orphan, Some(WaitPidFlag::WNOHANG));
        }
        environment.contains_str(candidate.as_os_str().as_bytes())
    });
}

fn kill_adopted(is_doomed: impl Fn(Pid) -> bool) {
    // Each death hands us the next generation.
    while children()
        .into_iter()
        .filter(|&orphan| is_doomed(orphan) && kill(orphan, Signal::SIGKILL).is_ok())
        .inspect(|&orphan| _ = waitpid(orphan, None))
        .count()
        > 0
    {}
}

fn children() -> Vec<Pid> {
    let mut list = [0; 4096];
    let length = CHILDREN
        .get()
        .and_then(|file| file.read_at(&mut list, 0).ok());
    (list[..length.unwrap_or(0)].split_inclusive(|&byte| byte == b' '))
        .filter_map(|pid| pid.strip_suffix(b" ")?.to_str().ok()?.parse().ok())
        .map(Pid::from_raw)
        .collect()
}
