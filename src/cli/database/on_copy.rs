//! Judging a query against a copy of the database.

use std::io;
use std::path::Path;

use sql_reducer::oracle::{Cancel, Evidence, Finding, Oracle};

/// The line that has the shell open `database`.
pub fn opening(database: &Path) -> Vec<u8> {
    let spell = |&byte: &u8| match byte.is_ascii_alphanumeric() || b"./_-".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("\\{byte:03o}"),
    };
    // So that no name is taken for an option or a URI.
    let path = Path::new(".").join(database);
    let escaped: String = path
        .as_os_str()
        .as_encoded_bytes()
        .iter()
        .map(spell)
        .collect();
    format!(".open \"{escaped}\"\n").into()
}

/// An oracle whose scripts first open their run's copy of the database.
pub struct OnCopy {
    pub oracle: Box<dyn Oracle>,
    opening: Vec<u8>,
}

impl OnCopy {
    pub fn new(oracle: Box<dyn Oracle>, name: &Path) -> Self {
        let opening = opening(name);
        Self { oracle, opening }
    }

    fn opened(&self, script: &[u8]) -> Vec<u8> {
        [&self.opening, script].concat()
    }
}

impl Oracle for OnCopy {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        self.oracle.judge(&self.opened(candidate), cancel)
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        self.oracle.examine(&self.opened(script), cancel)
    }

    fn evidence(&self, script: &[u8], cancel: &Cancel) -> io::Result<Option<Evidence>> {
        self.oracle.evidence(&self.opened(script), cancel)
    }
}
