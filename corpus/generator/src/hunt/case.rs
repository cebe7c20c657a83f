//! Case folders, in the format that `make bench` reads.

use std::fs::{self, Permissions};
use std::io::ErrorKind;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sql_reducer::oracle::{Evidence, Oracle, Script};

use super::engines::{Engines, PROBE_TIMEOUT, sandbox, within};
use super::failure;

const ORIGINAL: &str = "original_test.sql";
const TEST: &str = "test.sh";
const DESCRIPTION: &str = "oracle.txt";
const REDUCED: &str = "reduced.sql";

/// A folder whose script is yet to be reduced.
pub struct Case {
    pub folder: PathBuf,
    /// Whether an earlier hunt made it. The user may have added to it, so it is never removed.
    is_inherited: bool,
}

impl Case {
    /// `None` if an earlier hunt left a case from the same seed.
    pub fn create(
        output: &Path,
        seed: u64,
        evidence: &Evidence,
        engines: &Engines,
    ) -> Result<Option<Case>> {
        let test = failure::test_script(evidence, engines)?;
        let folder = output.join(format!("{}-{seed:016x}", failure::kind(evidence)));
        let is_inherited = match fs::create_dir(&folder) {
            // The description is written last, so without one the folder was never whole.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => true,
            made => made
                .map(|()| false)
                .with_context(|| format!("cannot create {}", folder.display()))?,
        };
        if folder.join(DESCRIPTION).exists() {
            return Ok(None);
        }
        let case = Case {
            folder,
            is_inherited,
        };
        case.write(ORIGINAL, evidence.script())?;
        case.write(TEST, test)?;
        fs::set_permissions(case.folder.join(TEST), Permissions::from_mode(0o755))?;
        case.write(DESCRIPTION, failure::describe(evidence) + "\n")?;
        Ok(Some(case))
    }

    /// The cases in `output` whose reduction was cut short, last name first.
    pub fn unfinished_in(output: &Path) -> Result<Vec<Case>> {
        let mut folders: Vec<_> = fs::read_dir(output)?
            .flatten()
            .map(|it| it.path())
            .collect();
        folders.retain(|folder| {
            [ORIGINAL, TEST, DESCRIPTION, REDUCED].map(|name| folder.join(name).exists())
                == [true, true, true, false]
        });
        folders.sort_by(|a, b| b.cmp(a));
        let inherit = |folder| Case {
            folder,
            is_inherited: true,
        };
        Ok(folders.into_iter().map(inherit).collect())
    }

    /// Its script and its description, unless either cannot be read.
    pub fn contents(&self) -> Option<(String, String)> {
        let read = |name| fs::read_to_string(self.folder.join(name)).ok();
        Some((read(ORIGINAL)?, read(DESCRIPTION)?.trim().into()))
    }

    pub fn is_inherited(&self) -> bool {
        self.is_inherited
    }

    pub fn test_accepts(&self, script: &[u8]) -> Result<bool> {
        let test = Script::new(&self.folder.join(TEST), sandbox()?)?;
        Ok(within(PROBE_TIMEOUT, |cancel| test.judge(script, cancel))? == Some(true))
    }

    pub fn keep(&self, reduced: &str) -> Result<()> {
        self.write(REDUCED, reduced)
    }

    pub fn discard(self) -> Result<()> {
        if !self.is_inherited {
            fs::remove_dir_all(self.folder)?;
        }
        Ok(())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.folder.join(name);
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))
    }
}

/// The reduced scripts of the cases that `output` already holds, shortest first.
pub fn reduced_in(output: &Path) -> Result<Vec<Vec<u8>>> {
    let folders = fs::read_dir(output)?.flatten();
    let mut scripts: Vec<_> = folders
        .flat_map(|it| fs::read(it.path().join(REDUCED)))
        .collect();
    scripts.sort_by_cached_key(|script| (script.len(), script.clone()));
    Ok(scripts)
}
