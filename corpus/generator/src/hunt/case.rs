//! Case folders, in the format that `make bench` reads.

use std::fs::{self, Permissions};
use std::io::ErrorKind;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;
use sql_reducer::oracle::{Oracle, Script};

use super::engines::{Engines, PROBE_TIMEOUT, sandbox, within};
use super::failure::Failure;
use super::shape::Shape;

const ORIGINAL: &str = "original_test.sql";
const TEST: &str = "test.sh";
const DESCRIPTION: &str = "oracle.txt";
const REDUCED: &str = "reduced.sql";

/// A folder that this hunt made.
pub struct Case {
    pub folder: PathBuf,
}

impl Case {
    /// `None` if an earlier hunt left a case from the same seed.
    pub fn create(
        output: &Path,
        seed: u64,
        script: &str,
        failure: &Failure,
        engines: &Engines,
    ) -> Result<Option<Case>> {
        let folder = output.join(format!("{}-{seed:016x}", failure.kind()));
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(None),
            made => made.with_context(|| format!("cannot create {}", folder.display()))?,
        }
        let case = Case { folder };
        case.write(ORIGINAL, script)?;
        case.write(DESCRIPTION, &format!("{failure}\n"))?;
        case.write(TEST, &failure.test_script(&engines.0))?;
        fs::set_permissions(case.folder.join(TEST), Permissions::from_mode(0o755))?;
        Ok(Some(case))
    }

    pub fn test_accepts(&self, script: &str) -> Result<bool> {
        let test = Script::new(&self.folder.join(TEST), sandbox()?)?;
        Ok(within(PROBE_TIMEOUT, |cancel| {
            test.judge(script.as_bytes(), cancel)
        })? == Some(true))
    }

    pub fn keep(&self, reduced: &str) -> Result<()> {
        self.write(REDUCED, reduced)
    }

    pub fn discard(self) -> Result<()> {
        Ok(fs::remove_dir_all(self.folder)?)
    }

    fn write(&self, name: &str, contents: &str) -> Result<()> {
        let path = self.folder.join(name);
        fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))
    }
}

/// The shapes of the reduced cases that `output` already holds.
pub fn shapes_in(output: &Path) -> Result<FxHashSet<Shape>> {
    let shapes = fs::read_dir(output)?.flatten().filter_map(|entry| {
        let read = |name| fs::read_to_string(entry.path().join(name)).ok();
        Some(Shape::new(&read(DESCRIPTION)?, &read(REDUCED)?))
    });
    Ok(shapes.collect())
}
