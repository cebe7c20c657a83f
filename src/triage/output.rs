//! The folder that a triage writes.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::index::bug_file;
use super::{Journal, Lab, Outcome};

const JOURNAL: &str = "triage.journal";
const INDEX_MD: &str = "index.md";
const INDEX_JSON: &str = "index.json";
const BUGS: &str = "bugs";

/// A folder in which the index and the reports are ours to replace.
pub struct Output(PathBuf);

impl Output {
    /// Makes the folder, or takes up an earlier triage in it.
    pub fn open(folder: &Path) -> io::Result<(Self, Journal)> {
        let exists = |name: &&str| folder.join(name).symlink_metadata().is_ok();
        if !exists(&JOURNAL)
            && let Some(name) = [INDEX_MD, INDEX_JSON, BUGS].into_iter().find(exists)
        {
            return Err(io::Error::other(format!(
                "it holds {name}, which no triage wrote"
            )));
        }
        fs::create_dir_all(folder)?;
        let journal = Journal::open(&folder.join(JOURNAL))?;
        fs::create_dir_all(folder.join(BUGS))?;
        Ok((Self(folder.into()), journal))
    }

    /// The folder of the reports.
    pub fn reports_in(folder: &Path) -> PathBuf {
        folder.join(BUGS)
    }

    /// Writes the reports and then the index, and returns the index's path.
    pub fn write(&self, outcome: &Outcome, lab: &Lab) -> io::Result<PathBuf> {
        for (index, bug) in outcome.bugs.iter().enumerate() {
            self.replace(&bug_file(index, "sql"), &bug.report.sample.script)?;
            self.replace(&bug_file(index, "md"), bug.report.markdown().as_bytes())?;
        }
        let json = format!("{:#}\n", outcome.json(&lab.releases));
        self.replace(INDEX_JSON, json.as_bytes())?;
        self.replace(INDEX_MD, outcome.markdown(&lab.releases).as_bytes())?;
        // An earlier run may have had more groups.
        for index in outcome.bugs.len().. {
            let removed =
                ["md", "sql"].map(|end| fs::remove_file(self.0.join(bug_file(index, end))));
            if removed.iter().all(Result::is_err) {
                break;
            }
        }
        Ok(self.0.join(INDEX_MD))
    }

    /// In one step, so that a kill leaves the old file or the new.
    fn replace(&self, name: &str, contents: &[u8]) -> io::Result<()> {
        let path = self.0.join(name);
        if fs::read(&path).is_ok_and(|held| held == contents) {
            return Ok(());
        }
        let mut file = (tempfile::Builder::new().permissions(Permissions::from_mode(0o666)))
            .tempfile_in(&self.0)?;
        file.write_all(contents)?;
        file.persist(path)?;
        Ok(())
    }
}
