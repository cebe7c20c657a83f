//! A private copy of a database that may be in use.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, thread};

use rusqlite::Connection;
use rusqlite::config::DbConfig;

use super::{JOURNALS, beside};
use crate::oracle::ScratchFolder;

const ATTEMPTS: usize = 8;
const PAUSE: Duration = Duration::from_millis(100);

/// The bytes of a database and its journals at one moment. The originals are only ever read as
/// plain files: SQLite's readers take locks, make files and may move the log into the database.
pub struct Snapshot {
    path: PathBuf,
    _folder: ScratchFolder,
}

impl Snapshot {
    /// Copies `database` to the temporary folder.
    pub fn of(database: &Path) -> io::Result<Self> {
        // A link's journals are beside its target.
        let database = database.canonicalize()?;
        let folder = ScratchFolder::new(&env::temp_dir())?;
        let path = folder.path().join("database");
        for _ in 0..ATTEMPTS {
            let before = version(&database)?;
            for suffix in [""].into_iter().chain(JOURNALS) {
                let copy = beside(&path, suffix);
                match fs::copy(beside(&database, suffix), &copy) {
                    Ok(_) => fs::set_permissions(copy, Permissions::from_mode(0o600))?,
                    Err(error) if error.kind() == ErrorKind::NotFound => _ = fs::remove_file(copy),
                    Err(error) => return Err(error),
                }
            }
            if version(&database)? == before {
                return Ok(Self {
                    path,
                    _folder: folder,
                });
            }
            thread::sleep(PAUSE);
        }
        Err(io::Error::other(
            "it keeps changing while it is copied; give a copy made with sqlite3's .backup",
        ))
    }

    /// Where the copy is. Its journals are beside it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn connect(&self) -> rusqlite::Result<Connection> {
        // Not read-only, since an unfinished transaction has to be rolled back.
        let connection = Connection::open(&self.path)?;
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        connection.pragma_update(None, "trusted_schema", false)?;
        Ok(connection)
    }
}

/// What must not change during a copy. The log may grow, since any start of it is a past state,
/// but must not begin again, which rewrites its header.
fn version(database: &Path) -> io::Result<(u64, SystemTime, Vec<u8>)> {
    const LOG_HEADER_BYTES: u64 = 32;
    let file = fs::metadata(database)?;
    let mut header = Vec::new();
    if let Ok(log) = File::open(beside(database, "-wal")) {
        log.take(LOG_HEADER_BYTES).read_to_end(&mut header)?;
    }
    Ok((file.len(), file.modified()?, header))
}
