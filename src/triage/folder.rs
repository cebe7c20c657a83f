//! Which files of a folder are findings.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// The script in one of the hunt's case folders.
const CASE_SCRIPT: &str = "original_test.sql";

/// A script that is said to show a bug.
pub struct Input {
    /// The file or the case folder, as the index names it.
    pub path: PathBuf,
    /// The file to read, or why a folder could not be searched.
    pub script: io::Result<PathBuf>,
}

/// The `.sql` files and case folders at any depth in `folder`, by name.
///
/// `folder` may also be one finding. Hidden entries are left out, and a link is followed only to a file or a case folder.
pub fn findings_in(folder: &Path) -> io::Result<Vec<Input>> {
    if folder.is_file() {
        let (path, script) = (folder.into(), Ok(folder.into()));
        return Ok(vec![Input { path, script }]);
    }
    let mut found = Vec::new();
    search(folder, &mut found)?;
    Ok(found)
}

fn search(folder: &Path, found: &mut Vec<Input>) -> io::Result<()> {
    if is_case(folder) {
        found.push(Input {
            path: folder.into(),
            script: Ok(folder.join(CASE_SCRIPT)),
        });
        return Ok(());
    }
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        let script = if entry.file_type()?.is_dir() || is_case(&path) {
            match search(&path, found) {
                Ok(()) => continue,
                Err(error) => Err(error),
            }
        } else if !(path.extension()).is_some_and(|end| end.eq_ignore_ascii_case("sql")) {
            continue;
        } else if path.exists() && !path.is_file() {
            // Reading a pipe could wait for ever.
            Err(io::Error::other("it is not a regular file"))
        } else {
            Ok(path.clone())
        };
        found.push(Input { path, script });
    }
    Ok(())
}

fn is_case(folder: &Path) -> bool {
    folder.join(CASE_SCRIPT).is_file() && folder.join("test.sh").is_file()
}
