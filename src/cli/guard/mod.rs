//! Keeping candidates away from the user's files.
//!
//! Any part of a script may be dropped: a `WHERE`, a `ROLLBACK`, the table that hid another. So a
//! script that can write at all may change every database that it opens.

mod commands;
mod mentions;
mod tripwire;

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

use sql_reducer::database::WalFiles;
use sql_reducer::dialect::Dialect;
use sql_reducer::oracle::can_confine;

use super::oracles::OracleArgs;
use super::{fixtures, input, paths};
use mentions::{Mention, Survey, Use};
pub use tripwire::Tripwire;

/// The files that a script and its engines can reach.
pub struct Reach {
    survey: Survey,
    /// The folders that a relative path may be meant for.
    homes: Vec<PathBuf>,
    is_built_in: bool,
}

impl Reach {
    pub fn of(script: &[u8], dialect: Dialect, oracle: &OracleArgs) -> Self {
        let homes = fixtures::homes(oracle);
        let engines: Vec<_> = oracle.engines().collect();
        Self {
            survey: Survey::new(script, dialect, &engines, &homes),
            is_built_in: oracle.test.is_none(),
            homes,
        }
    }

    /// Fails if a candidate could change a file of which its run has no copy.
    pub fn check(&self) -> io::Result<()> {
        for mention in self.harmful() {
            let victim = match &mention.path {
                Some(path) => match self
                    .outside(path)
                    .find(|file| is_precious(file, mention.used))
                {
                    Some(file) => format!("{}, which is outside a run's folder", file.display()),
                    None => continue,
                },
                None if self.is_built_in && can_confine() => continue,
                None => "a file whose name is worked out only in a run".to_owned(),
            };
            let or_read_only = match mention.used {
                Use::Open => ", or open it read-only (--readonly, or file:PATH?mode=ro)",
                _ => "",
            };
            return Err(io::Error::other(format!(
                "candidates would write to {victim}\n  named:   {}\n  advice:  name it by a plain \
                 relative path below the current folder, so that each run gets a private \
                 copy{or_read_only}",
                mention.quote
            )));
        }
        Ok(())
    }

    pub fn can_write(&self) -> bool {
        self.survey.can_write
    }

    /// Every existing file that is named.
    pub fn files(&self) -> Vec<PathBuf> {
        let paths = (self.survey.mentions.iter()).filter_map(|mention| mention.path.as_deref());
        paths
            .flat_map(|path| self.meanings(path))
            .filter(|file| file.is_file())
            .collect()
    }

    /// The relative paths that a run needs private copies at, and whether any is read.
    pub fn local_paths(&self) -> (BTreeSet<PathBuf>, bool) {
        let (mut paths, mut is_any_read) = (BTreeSet::new(), false);
        for mention in &self.survey.mentions {
            if let Some(path) = mention.path.as_deref().and_then(below)
                && self.meanings(&path).any(|file| file.exists())
            {
                is_any_read |= mention.used != Use::Write;
                paths.insert(path);
            }
        }
        (paths, is_any_read)
    }

    /// Watches the originals of the private copies, which an oracle reaches if it changes folder.
    pub fn tripwire(&self) -> Tripwire {
        let paths = self
            .harmful()
            .filter(|mention| mention.used != Use::Run && !self.is_built_in);
        let local = paths.filter_map(|mention| below(mention.path.as_deref()?));
        let files = local.flat_map(|path| self.meanings(&path).collect::<Vec<_>>());
        Tripwire::on_writers(files.filter(|file| file.is_file()))
    }

    /// What a confined engine needs in order to read the databases outside its folder.
    pub fn wal_files(&self) -> Vec<WalFiles> {
        let paths = (self.survey.mentions.iter()).filter_map(|mention| mention.path.as_deref());
        let outside = paths.filter(|path| self.is_built_in && path.is_absolute());
        outside.filter_map(WalFiles::provide).collect()
    }

    /// Why a run may not see what the user sees, as a line of an account.
    pub fn caveat(&self) -> Option<String> {
        self.survey.mentions.iter().find_map(|mention| {
            let path = mention
                .path
                .as_deref()
                .filter(|path| below(path).is_none())?;
            let reason = match mention.used {
                _ if path.is_relative() => "is above a run's folder",
                Use::Open | Use::Write if self.is_built_in && !path.starts_with("/dev") => {
                    "cannot be written by a built-in oracle's engine"
                }
                _ => return None,
            };
            let path = path.display();
            Some(format!(
                "  note:    {path} {reason}; name it by a path below the current folder\n"
            ))
        })
    }

    fn harmful(&self) -> impl Iterator<Item = &Mention> {
        (self.survey.mentions.iter()).filter(|mention| match mention.used {
            Use::Write | Use::Run => true,
            Use::Open => self.survey.can_write,
            // Every later name depends on it.
            Use::Enter => mention.path.is_none(),
            Use::Read | Use::Import | Use::Include => false,
        })
    }

    /// What the user may mean by `path`.
    fn meanings(&self, path: &Path) -> impl Iterator<Item = PathBuf> {
        self.homes.iter().map(move |home| home.join(path))
    }

    /// What `path` may lead to, if it leaves a run's folder.
    fn outside(&self, path: &Path) -> impl Iterator<Item = PathBuf> {
        // That folder is two levels down in the temporary one.
        let from_run = normal(&env::temp_dir().join("scratch/job").join(path));
        let leaves = below(path).is_none();
        self.meanings(path)
            .chain([from_run])
            .filter(move |_| leaves)
    }
}

/// Whether there is anything at `path` to lose.
fn is_precious(path: &Path, used: Use) -> bool {
    let Ok(found) = fs::metadata(path) else {
        return false;
    };
    match used {
        // A run has descriptors of its own.
        _ if paths::is_descriptor(path) => false,
        Use::Run => found.is_file() && input::binary_format_of(path) != Some(input::PROGRAM),
        Use::Write if found.is_dir() => {
            fs::read_dir(path).is_ok_and(|mut all| all.next().is_some())
        }
        _ => found.is_file(),
    }
}

/// `path` without `.` and `..`, if it stays below the folder that it starts in.
pub fn below(path: &Path) -> Option<PathBuf> {
    Some(normal(path)).filter(|path| path.is_relative() && !path.starts_with(".."))
}

/// Right for a run's folder, where no folder is a link.
fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            _ => normal.push(part),
        }
    }
    normal
}
