//! Ending the processes that leave their run's process group, as `timeout` and daemons do.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::{Mutex, OnceLock};

use bstr::ByteSlice;
use nix::sys::prctl::set_child_subreaper;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, getpgid, getpgrp};

use super::folder::CANDIDATE_NAME;
use super::process::pid_of;

/// Lists the children of the main thread, which is where Linux puts adopted processes.
static CHILDREN: OnceLock<File> = OnceLock::new();

static LEDGER: Mutex<Ledger> = Mutex::new(Ledger {
    runs_begun: 0,
    in_progress: BTreeSet::new(),
    spared: BTreeSet::new(),
    first_seen: BTreeMap::new(),
});

struct Ledger {
    runs_begun: u64,
    /// Runs are numbered as they begin.
    in_progress: BTreeSet<u64>,
    /// Children that no run started.
    spared: BTreeSet<Pid>,
    /// How many runs had begun when each orphan was noticed. No later one can have started it.
    first_seen: BTreeMap<Pid, u64>,
}

/// Makes this process adopt what its oracle runs leave behind, and kills them all when dropped.
///
/// Only for a program that starts no other children and runs no oracle on its main thread.
pub struct Orphanage(());

impl Orphanage {
    /// Starts adopting.
    pub fn open() -> Self {
        if let Ok(list) = File::open(format!("/proc/self/task/{}/children", Pid::this()))
            && set_child_subreaper(true).is_ok()
        {
            _ = CHILDREN.set(list);
        }
        // Children from before an `exec`, such as the `tee` in `2> >(tee log)`.
        LEDGER.lock().unwrap().spared.extend(children());
        Self(())
    }
}

impl Drop for Orphanage {
    fn drop(&mut self) {
        LEDGER.lock().unwrap().kill_orphans(|_, _| true);
    }
}

/// Starts a child that is not to be taken for an orphan until [`forget`] is called.
pub fn spawn_spared(command: &mut Command) -> io::Result<Child> {
    let mut ledger = LEDGER.lock().unwrap();
    let child = command.spawn()?;
    ledger.spared.insert(pid_of(&child));
    Ok(child)
}

pub fn forget(child: &Child) {
    LEDGER.lock().unwrap().spared.remove(&pid_of(child));
}

/// Does `run`, which works in `folder`, then kills its orphans.
///
/// One that has shed both its environment and its folder goes with the last run that it may be from.
pub fn killed_after<T>(folder: &Path, run: impl FnOnce() -> T) -> T {
    let mut ledger = LEDGER.lock().unwrap();
    let number = ledger.runs_begun;
    ledger.runs_begun += 1;
    ledger.in_progress.insert(number);
    drop(ledger);
    let outcome = run();
    let mut ledger = LEDGER.lock().unwrap();
    ledger.in_progress.remove(&number);
    let oldest = ledger.in_progress.first().copied().unwrap_or(u64::MAX);
    ledger.kill_orphans(|orphan, first_seen| first_seen <= oldest || is_from(orphan, folder));
    outcome
}

/// The orphans that are known to come from the run in `folder`.
pub fn of_run_in(folder: &Path) -> Vec<Pid> {
    let mut orphans = LEDGER.lock().unwrap().orphans();
    orphans.retain(|&orphan| is_from(orphan, folder));
    orphans
}

impl Ledger {
    fn orphans(&self) -> Vec<Pid> {
        let mut orphans = children();
        // No run is in our own process group.
        orphans
            .retain(|child| !self.spared.contains(child) && getpgid(Some(*child)) != Ok(getpgrp()));
        orphans
    }

    fn kill_orphans(&mut self, is_doomed: impl Fn(Pid, u64) -> bool) {
        // Each death hands us the next generation.
        let mut any_died = true;
        while std::mem::take(&mut any_died) {
            let mut living = BTreeMap::new();
            for orphan in self.orphans() {
                let first_seen = *self.first_seen.get(&orphan).unwrap_or(&self.runs_begun);
                let killed = is_doomed(orphan, first_seen) && kill(orphan, Signal::SIGKILL).is_ok();
                match waitpid(orphan, (!killed).then_some(WaitPidFlag::WNOHANG)) {
                    Ok(WaitStatus::StillAlive) => _ = living.insert(orphan, first_seen),
                    _ => any_died = true,
                }
            }
            self.first_seen = living;
        }
    }
}

fn is_from(process: Pid, folder: &Path) -> bool {
    let candidate = folder.join(CANDIDATE_NAME);
    fs::read_link(format!("/proc/{process}/cwd")).is_ok_and(|cwd| cwd.starts_with(folder))
        || fs::read(format!("/proc/{process}/environ"))
            .is_ok_and(|environment| environment.contains_str(candidate.as_os_str().as_bytes()))
}

fn children() -> Vec<Pid> {
    let mut list = [0; 4096];
    let length = CHILDREN
        .get()
        .and_then(|file| file.read_at(&mut list, 0).ok());
    parse_pids(&list[..length.unwrap_or(0)]).collect()
}

/// Reads a `children` file of /proc, which may be cut short.
pub fn parse_pids(list: &[u8]) -> impl Iterator<Item = Pid> {
    (list.split_inclusive(|&byte| byte == b' '))
        .filter_map(|pid| pid.strip_suffix(b" ")?.to_str().ok()?.parse().ok())
        .map(Pid::from_raw)
}
