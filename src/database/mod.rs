//! Reading a SQLite database, with a SQLite of the reducer's own. No candidate is run here.

mod constants;
mod shell;
mod wal;

use std::path::{Path, PathBuf};

pub use constants::constant_text;
pub use shell::arguments;
pub use wal::WalFiles;

/// The files in which a database keeps changes that are not yet in it, or not yet final.
pub const JOURNALS: [&str; 3] = ["-wal", "-journal", ".wal"];

/// The path of `database` with `suffix` added.
pub fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
