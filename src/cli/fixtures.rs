//! Which of the user's files a run gets copies of.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;
use std::{env, io};

use sql_reducer::database::{JOURNALS, beside};
use sql_reducer::oracle::{Cancel, Evidence, Finding, Furnishings, Oracle, Sandbox, is_database};

use super::guard::Reach;
use super::oracles::OracleArgs;
use super::paths::{is_same_file, resolve, with_journals};

/// The user's files that are copied for each run.
#[derive(Clone, Default)]
pub struct Fixtures {
    /// `None` for no files.
    folder: Option<PathBuf>,
    /// What the script names in it, which is copied even past the limits on a folder.
    named: BTreeSet<PathBuf>,
    /// Whether the script reads any of those.
    is_any_read: bool,
    /// The database of `--database`, which is left out.
    database: Option<PathBuf>,
    /// Where a snapshot of it goes instead, and where that is.
    snapshot: Option<(PathBuf, PathBuf)>,
}

/// The folders whose files the oracle may need, in the order to try them.
pub fn homes(args: &OracleArgs) -> Vec<PathBuf> {
    let test = (args.test.as_ref()).and_then(|test| path::absolute(test).ok());
    let beside_test = test.and_then(|test| test.parent()?.canonicalize().ok());
    let mut homes: Vec<_> = env::current_dir().into_iter().chain(beside_test).collect();
    homes.dedup();
    homes
}

impl Fixtures {
    /// Those that the oracle may need, in the order to try them.
    pub fn choices(args: &OracleArgs) -> Vec<Self> {
        // Without its database an engine would make an empty one, and might fail in another way.
        let may_be_bare = !args.engines().any(|engine| engine.names_local_files());
        let folders = may_be_bare.then_some(None).into_iter();
        (folders.chain(homes(args).into_iter().map(Some)))
            .map(|folder| Self {
                folder,
                ..Self::default()
            })
            .collect()
    }

    /// The same for a script that has this reach.
    pub fn choices_for(args: &OracleArgs, reach: &Reach) -> Vec<Self> {
        let (named, is_any_read) = reach.local_paths();
        let mut choices = Self::choices(args);
        for choice in &mut choices {
            (choice.named, choice.is_any_read) = (named.clone(), is_any_read);
        }
        choices
    }

    /// Leaves out `database`. With a `snapshot`, copies its second path to its first.
    pub fn replace_database(&mut self, database: &Path, snapshot: Option<(PathBuf, PathBuf)>) {
        (self.database, self.snapshot) = (Some(database.to_owned()), snapshot);
    }

    fn files(&self) -> Furnishings {
        let add = |files: &mut Furnishings, path: &Path, from: &Path| {
            for suffix in [""].into_iter().chain(JOURNALS) {
                files.add(&beside(path, suffix), &beside(from, suffix));
            }
        };
        let mut files = Furnishings::default();
        if let Some(folder) = &self.folder {
            files = Furnishings::from_folder(folder);
            for path in &self.named {
                // A link's journals are beside its target.
                add(&mut files, path, &resolve(&folder.join(path)));
            }
        }
        for file in self
            .database
            .iter()
            .flat_map(|database| with_journals(database))
        {
            files.remove(&file);
        }
        if let Some((path, from)) = &self.snapshot {
            add(&mut files, path, from);
        }
        files
    }

    /// A new scratch space with these files.
    pub fn sandbox(&self) -> io::Result<Sandbox> {
        Sandbox::new(self.files()).map_err(|error| {
            io::Error::other(format!(
                "cannot make a scratch folder; check TMPDIR: {error}"
            ))
        })
    }

    /// A new oracle among these files.
    pub fn oracle(&self, args: &OracleArgs) -> io::Result<Box<dyn Oracle>> {
        let oracle = args.build(self.sandbox()?)?;
        Ok(match self.folder {
            Some(_) => oracle,
            None => Box::new(WithAndWithoutFixtures {
                args: args.clone(),
                fixtures: self.clone(),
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
    fixtures: Fixtures,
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
        let mut finding = self.without.examine(script, cancel)?;
        let is_users = |made: &&PathBuf| {
            !self
                .fixtures
                .database
                .iter()
                .any(|it| is_same_file(it, made))
                && is_database(made)
        };
        let opened: Vec<_> = finding.files_made.iter().filter(is_users).collect();
        if let Some(above) = opened.iter().find(|path| path.starts_with("..")) {
            return Err(io::Error::other(format!(
                "the oracle opens {}, but a run gets copies only of what is in the current \
                 folder; start the reducer in a folder that holds it",
                above.display()
            )));
        }
        if finding.interesting && (self.fixtures.is_any_read || !opened.is_empty()) {
            let mut fixtures = self.fixtures.clone();
            fixtures.folder = Some(env::current_dir()?);
            fixtures.named.extend(opened.into_iter().cloned());
            let with = fixtures.oracle(&self.args)?;
            let theirs = with.examine(script, cancel)?;
            if theirs.interesting && theirs.failure == finding.failure {
                _ = self.with.set(with);
            } else if theirs.interesting {
                // The failure that the user sees is the one among their files.
                finding.interesting = false;
            }
        }
        Ok(finding)
    }
}
