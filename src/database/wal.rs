//! Letting an engine that cannot write beside a database read it in WAL mode.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use super::beside;

/// Keeps a database's `-wal` and `-shm` files in being, which even a reader would have to make.
///
/// It changes no page. Dropping it removes the two files, unless another program is using them.
pub struct WalFiles {
    _connection: Connection,
}

impl WalFiles {
    /// `None` unless the file is a database in WAL mode that lacks them.
    pub fn provide(database: &Path) -> Option<Self> {
        const VERSIONS_OFFSET: u64 = 18;
        let database = database.canonicalize().ok().filter(|path| path.is_file())?;
        let mut versions = [0; 2];
        (File::open(&database)
            .ok()?
            .read_exact_at(&mut versions, VERSIONS_OFFSET))
        .ok()?;
        let flags = match ["-wal", "-shm"].map(|suffix| beside(&database, suffix).exists()) {
            _ if versions != [2, 2] => return None,
            [true, true] => return None,
            // A writer would move that log into the database on closing.
            [true, false] => OpenFlags::SQLITE_OPEN_READ_ONLY,
            [false, _] => OpenFlags::SQLITE_OPEN_READ_WRITE,
        };
        let connection = Connection::open_with_flags(database, flags).ok()?;
        connection
            .query_row("PRAGMA schema_version", [], |_| Ok(()))
            .ok()?;
        Some(Self {
            _connection: connection,
        })
    }
}
