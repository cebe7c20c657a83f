//! Measuring the memory and disk that a run holds, from outside it.
//!
//! `RLIMIT_AS` would be simpler, but a sanitizer reserves terabytes that it never touches, and an
//! engine that is denied memory fails in a new way, which an oracle may take for the bug.

use std::collections::{HashMap, HashSet};
use std::fs::{self, DirEntry, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use nix::unistd::Pid;

use super::orphans;

/// In bytes.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub memory: u64,
    pub disk: u64,
}

/// Measures one run.
pub struct Probe {
    leader: Pid,
    folder: PathBuf,
    /// How large each file was when it was first seen open for writing.
    first_sizes: HashMap<FileId, u64>,
}

type FileId = (u64, u64);

impl Probe {
    pub fn new(leader: Pid, folder: &Path) -> Self {
        Self {
            leader,
            folder: folder.to_owned(),
            first_sizes: HashMap::new(),
        }
    }

    /// The leader and all that it started.
    pub fn processes(&self) -> Vec<Pid> {
        let mut processes = orphans::of_run_in(&self.folder);
        processes.push(self.leader);
        let mut next = 0;
        while let Some(parent) = processes.get(next) {
            for thread in entries(format!("/proc/{parent}/task")) {
                let children = fs::read(thread.path().join("children")).unwrap_or_default();
                processes.extend(orphans::parse_pids(&children));
            }
            next += 1;
        }
        processes
    }

    /// What the folder holds, what `processes` hold in deleted files, and what they have added to
    /// the other files that they have open.
    pub fn disk(&mut self, processes: &[Pid]) -> u64 {
        let mut seen = HashSet::new();
        let mut is_new = |file: &Metadata| seen.insert((file.dev(), file.ino()));
        let size = |file: &Metadata| file.blocks() * 512;
        let mut total = 0;
        let mut folders = vec![self.folder.clone()];
        while let Some(folder) = folders.pop() {
            for entry in entries(folder) {
                if let Some(file) = entry.metadata().ok().filter(&mut is_new) {
                    total += size(&file);
                    folders.extend(file.is_dir().then(|| entry.path()));
                }
            }
        }
        for file in processes.iter().flat_map(written_files).filter(is_new) {
            let first = (self.first_sizes.entry((file.dev(), file.ino())))
                .or_insert(if file.nlink() == 0 { 0 } else { size(&file) });
            total += size(&file).saturating_sub(*first);
        }
        total
    }
}

/// The resident memory of `processes` that no file on a disk backs.
pub fn memory(processes: &[Pid]) -> u64 {
    let of = |process| {
        let status = fs::read(format!("/proc/{process}/status")).unwrap_or_default();
        (String::from_utf8_lossy(&status).lines())
            .filter_map(|line| line.split_once(':'))
            .filter(|(name, _)| matches!(*name, "RssAnon" | "RssShmem" | "VmSwap"))
            .filter_map(|(_, value)| value.trim_end_matches("kB").trim().parse::<u64>().ok())
            .sum::<u64>()
    };
    processes.iter().map(of).sum::<u64>() << 10
}

fn written_files(process: &Pid) -> impl Iterator<Item = Metadata> + use<> {
    // The link's own mode tells how the file was opened.
    entries(format!("/proc/{process}/fd"))
        .filter(|link| link.metadata().is_ok_and(|link| link.mode() & 0o200 != 0))
        .filter_map(|link| fs::metadata(link.path()).ok())
        .filter(Metadata::is_file)
}

/// Whatever can be listed: a run may end, or remove things, at any moment.
fn entries<P: AsRef<Path>>(folder: P) -> impl Iterator<Item = DirEntry> + use<P> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}
