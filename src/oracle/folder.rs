//! One job's working folder, which every run finds as if it were new.

use std::fs::{self, File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use super::Furnishings;
use super::confinement::ConfinedSpawner;
use super::watchdog::GroupNote;

pub const CANDIDATE_NAME: &str = "query.sql";

pub struct Folder {
    pub path: PathBuf,
    pub candidate_path: PathBuf,
    pub note: GroupNote,
    /// Kept open: writing over a file costs a fraction of making one.
    candidate: Option<(File, Metadata)>,
    spawner: Option<ConfinedSpawner>,
}

impl Folder {
    pub fn new(path: PathBuf) -> io::Result<Self> {
        Ok(Self {
            candidate_path: path.join(CANDIDATE_NAME),
            note: GroupNote::beside(&path)?,
            candidate: None,
            spawner: None,
            path,
        })
    }

    /// Undoes what the last run did to the folder, and puts `candidate` in it.
    pub fn prepare(&mut self, candidate: &[u8], furnishings: &Furnishings) -> io::Result<()> {
        let identity = |of: &Metadata| (of.ino(), of.mode(), of.nlink());
        let now = fs::symlink_metadata(&self.candidate_path);
        let reusable = (self.candidate.take()).filter(|(_, then)| {
            now.as_ref()
                .is_ok_and(|now| identity(now) == identity(then))
        });
        let intact = reusable
            .as_ref()
            .map(|_| self.sweep(Path::new(""), furnishings));
        let (file, metadata) = match (reusable, intact) {
            (Some(reusable), Some(Ok(intact))) => {
                if intact < furnishings.len() {
                    furnishings.replenish(&self.path)?;
                }
                reusable
            }
            _ => self.rebuild(furnishings)?,
        };
        file.write_all_at(candidate, 0)?;
        if now.is_ok_and(|now| now.len() > candidate.len() as u64) {
            file.set_len(candidate.len() as u64)?;
        }
        self.candidate = Some((file, metadata));
        Ok(())
    }

    /// Starts `command` so that it can write only in this folder.
    pub fn spawn_confined(&mut self, command: Command) -> io::Result<Child> {
        match &mut self.spawner {
            Some(spawner) => spawner,
            none => none.insert(ConfinedSpawner::new(&self.path)?),
        }
        .spawn(command)
    }

    /// What is in the folder and in the one above, relative to the folder.
    pub fn list(&self) -> Vec<PathBuf> {
        let list = |within: &'static str| {
            let entries = fs::read_dir(self.path.join(within)).into_iter().flatten();
            entries
                .flatten()
                .map(move |entry| Path::new(within).join(entry.file_name()))
        };
        list("").chain(list("..")).collect()
    }

    fn rebuild(&mut self, furnishings: &Furnishings) -> io::Result<(File, Metadata)> {
        // Its rights are tied to the folder that goes.
        self.spawner = None;
        remove(&self.path)?;
        fs::create_dir(&self.path)?;
        furnishings.replenish(&self.path)?;
        let file = File::create(&self.candidate_path)?;
        let metadata = file.metadata()?;
        Ok((file, metadata))
    }

    /// Removes what was added or changed under `within`, and counts the furnishings that remain.
    fn sweep(&self, within: &Path, furnishings: &Furnishings) -> io::Result<usize> {
        let mut intact = 0;
        for entry in fs::read_dir(self.path.join(within))? {
            let entry = entry?;
            let path = within.join(entry.file_name());
            if furnishings.is_intact(&self.path, &path) {
                intact += 1;
                if entry.file_type()?.is_dir() {
                    intact += self.sweep(&path, furnishings)?;
                }
            } else if path != Path::new(CANDIDATE_NAME) {
                remove(&entry.path())?;
            }
        }
        Ok(intact)
    }
}

/// Removes whatever is at `path`, even folders that a run made read-only.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path).or_else(|_| {
            fs::set_permissions(path, Permissions::from_mode(0o700))?;
            fs::read_dir(path)?.try_for_each(|entry| remove(&entry?.path()))?;
            fs::remove_dir(path)
        }),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}
