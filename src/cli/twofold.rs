//! An oracle that passes in a bare folder, yet turns out to open one of the user's databases.
//!
//! `sqlite3 seed.db` makes an empty database where there is none. The user's seed.db may be a
//! fixture or may be left over from a trial run, so the result has to pass with it and without.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, io};

use sql_reducer::oracle::{Cancel, Finding, Furnishings, Oracle, is_database};

/// Builds the user's oracle among the given files.
pub type Build<'a> = Box<dyn Fn(Furnishings) -> io::Result<Box<dyn Oracle>> + Send + Sync + 'a>;

pub struct Twofold<'a> {
    build: Build<'a>,
    bare: Box<dyn Oracle>,
    furnished: OnceLock<Box<dyn Oracle>>,
}

impl<'a> Twofold<'a> {
    pub fn new(build: Build<'a>) -> io::Result<Self> {
        Ok(Self {
            bare: build(Furnishings::default())?,
            furnished: OnceLock::new(),
            build,
        })
    }
}

impl Oracle for Twofold<'_> {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        let passes = self.bare.judge(candidate, cancel)?;
        match self.furnished.get().filter(|_| passes) {
            Some(furnished) => furnished.judge(candidate, cancel),
            None => Ok(passes),
        }
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        let finding = self.bare.examine(script, cancel)?;
        let is_users = |made: &&PathBuf| is_database(made);
        let opened: Vec<_> = finding.files_made.iter().filter(is_users).collect();
        if let Some(above) = opened.iter().find(|path| path.starts_with("..")) {
            return Err(io::Error::other(format!(
                "the oracle opens {}, but a run gets copies only of what is in the current \
                 folder; start the reducer in a folder that holds it",
                above.display()
            )));
        }
        if finding.interesting && !opened.is_empty() {
            let furnished = (self.build)(Furnishings::from_folder(&env::current_dir()?))?;
            if furnished.examine(script, cancel)?.interesting {
                _ = self.furnished.set(furnished);
            }
        }
        Ok(finding)
    }
}
