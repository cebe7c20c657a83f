//! Reading a SQLite database, with a SQLite of the reducer's own. No candidate is run here.

mod constants;
mod dump;
mod literal;
mod parameters;
mod remnants;
mod schema;
mod shell;
mod snapshot;
mod wal;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use rusqlite::Connection;

pub use constants::constant_text;
pub use dump::Scope;
pub use remnants::Remnant;
pub use shell::arguments;
pub use snapshot::Snapshot;
pub use wal::WalFiles;

use crate::script::Script;
use literal::Encoding;

/// The files in which a database keeps changes that are not yet in it, or not yet final.
pub const JOURNALS: [&str; 3] = ["-wal", "-journal", ".wal"];

/// The path of `database` with `suffix` added.
pub fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// What is in a [`Snapshot`].
pub struct Database {
    connection: Connection,
    encoding: Encoding,
}

impl Database {
    /// Fails if the file is too damaged to have a schema.
    pub fn open(snapshot: &Snapshot) -> Result<Self> {
        let connection = snapshot.connect()?;
        let name: String = connection.pragma_query_value(None, "encoding", |row| row.get(0))?;
        Ok(Self {
            encoding: Encoding::named(&name),
            connection,
        })
    }

    /// `query` with the values that it binds by `.parameter set` in place of their parameters.
    pub fn inline_parameters(&self, query: &[u8]) -> Vec<u8> {
        parameters::inline(&self.connection, self.encoding, query)
    }

    /// A script that makes `scope` of the database and then runs `query`; `None` if the database
    /// has nothing that this scope adds to the one before.
    pub fn script(&self, query: &[u8], scope: Scope) -> Result<Option<Vec<u8>>> {
        let tokens = Script::new(Arc::new(query.to_vec()));
        let mut script = dump::dump(&self.connection, self.encoding, &tokens, scope)?;
        script.iter_mut().for_each(|script| script.extend(query));
        Ok(script)
    }

    /// The database's text values, and pieces of them, that `script` holds.
    pub fn remnants_in(&self, script: &[u8]) -> Result<Vec<Remnant>> {
        remnants::find(&self.connection, self.encoding, script)
    }
}
