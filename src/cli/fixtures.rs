//! Which of the user's files a run gets copies of.

use std::path::{self, PathBuf};
use std::sync::OnceLock;
use std::{env, io};

use sql_reducer::oracle::{Cancel, Evidence, Finding, Furnishings, Oracle, Sandbox, is_database};

use super::oracles::OracleArgs;

/// The folder whose files are copied for each run; `None` for no files.
#[derive(Clone, PartialEq, Eq)]
pub struct Fixtures(Option<PathBuf>);

impl Fixtures {
    /// Those that the oracle may need, in the order to try them.
    pub fn choices(args: &OracleArgs) -> Vec<Self> {
        let mut folders = Vec::new();
        // Without its database an engine would make an empty one, and might fail in another way.
        if !args.engines().any(|engine| engine.names_local_files()) {
            folders.push(None);
        }
        let test = (args.test.as_ref()).and_then(|test| path::absolute(test).ok());
        let beside_test = test.and_then(|test| test.parent()?.canonicalize().ok());
        folders.extend(env::current_dir().into_iter().chain(beside_test).map(Some));
        folders.dedup();
        folders.into_iter().map(Self).collect()
    }

    /// A new scratch space with these files.
    pub fn sandbox(&self) -> io::Result<Sandbox> {
        let files = (self.0.as_deref()).map_or_else(Furnishings::default, Furnishings::from_folder);
        Sandbox::new(files).map_err(|error| {
            io::Error::other(format!(
                "cannot make a scratch folder; check TMPDIR: {error}"
            ))
        })
    }

    /// A new oracle among these files.
    pub fn oracle(&self, args: &OracleArgs) -> io::Result<Box<dyn Oracle>> {
        let oracle = args.build(self.sandbox()?)?;
        Ok(match self.0 {
            Some(_) => oracle,
            None => Box::new(WithAndWithoutFixtures {
                args: args.clone(),
                without: oracle,
                with: OnceLock::new(),
            }),
        })
    }
}

/// An oracle that passes in a bare folder, yet may turn out to open one of the user's databases.
///
/// `sqlite3 seed.db` makes an empty database where there is none. The user's seed.db may be a
/// fixture or may be left over from a trial run, so the result has to pass with it and without.
struct WithAndWithoutFixtures {
    args: OracleArgs,
    without: Box<dyn Oracle>,
    with: OnceLock<Box<dyn Oracle>>,
}

impl Oracle for WithAndWithoutFixtures {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        let passes = self.without.judge(candidate, cancel)?;
        match self.with.get().filter(|_| passes) {
            Some(with) => with.judge(candidate, cancel),
            None => Ok(passes),
        }
    }

    fn evidence(&self, script: &[u8], cancel: &Cancel) -> io::Result<Option<Evidence>> {
        self.without.evidence(script, cancel)
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        let finding = self.without.examine(script, cancel)?;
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
            let with = Fixtures(Some(env::current_dir()?)).oracle(&self.args)?;
            if with.examine(script, cancel)?.interesting {
                _ = self.with.set(with);
            }
        }
        Ok(finding)
    }
}
