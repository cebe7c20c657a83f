//! Private copies of the user's files, for an oracle that expects to find them beside it.

use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::{Path, PathBuf};

use super::folder::CANDIDATE_NAME;

/// Every run checks each entry for damage, and every job holds its own copy of the bytes.
const MOST_ENTRIES: usize = 2_000;
const MOST_BYTES: u64 = 256 << 20;

/// What a run finds in its folder besides the candidate. By default, nothing.
#[derive(Default)]
pub struct Furnishings {
    source: PathBuf,
    /// By relative path, so a folder comes before its contents.
    items: BTreeMap<PathBuf, Item>,
    incomplete: bool,
}

enum Item {
    Folder,
    /// Linked: programs are large, and are run rather than written.
    Program,
    /// Copied from there, with its time of modification, so that any write shows.
    File(PathBuf, Metadata),
}

impl Furnishings {
    /// The contents of `source`: the shallowest and smallest first, as far as the limits allow.
    pub fn from_folder(source: &Path) -> Self {
        let mut found = Self {
            source: source.to_owned(),
            ..Self::default()
        };
        let device = fs::metadata(source).map(|found| found.dev()).ok();
        let mut bytes_left = MOST_BYTES;
        let mut folders = VecDeque::from([PathBuf::new()]);
        while let Some(folder) = folders.pop_front() {
            for (path, metadata) in found.list(&folder) {
                if found.items.len() == MOST_ENTRIES {
                    found.incomplete = true;
                    return found;
                }
                let item = if metadata.is_dir() {
                    // Reading a file in a mounted folder such as /proc can block for ever.
                    if Some(metadata.dev()) == device {
                        folders.push_back(path.clone());
                    }
                    Item::Folder
                } else {
                    match is_binary_program(&source.join(&path)) {
                        Ok(true) => Item::Program,
                        Ok(false) if metadata.len() <= bytes_left => {
                            bytes_left -= metadata.len();
                            Item::File(source.join(&path), metadata)
                        }
                        _ => {
                            found.incomplete = true;
                            continue;
                        }
                    }
                };
                found.items.insert(path, item);
            }
        }
        found
    }

    /// Adds a copy of the file `from` at the relative `path`, whatever its size or kind. For a
    /// folder, it adds an empty one.
    pub fn add(&mut self, path: &Path, from: &Path) {
        let item = match fs::metadata(from) {
            _ if path.starts_with(CANDIDATE_NAME) || path.file_name().is_none() => return,
            Ok(found) if found.is_dir() => Item::Folder,
            Ok(found) if found.is_file() => Item::File(from.to_owned(), found),
            _ => return,
        };
        let folders = path
            .ancestors()
            .skip(1)
            .filter(|folder| folder.file_name().is_some());
        (self.items).extend(folders.map(|folder| (folder.to_owned(), Item::Folder)));
        self.items.insert(path.to_owned(), item);
    }

    /// Leaves out every copy of `file`.
    pub fn remove(&mut self, file: &Path) {
        let identity = |of: &Metadata| (of.dev(), of.ino());
        let unwanted = fs::metadata(file).ok().as_ref().map(identity);
        (self.items).retain(
            |_, item| !matches!(item, Item::File(_, found) if Some(identity(found)) == unwanted),
        );
    }

    fn list(&self, folder: &Path) -> Vec<(PathBuf, Metadata)> {
        let entries = fs::read_dir(self.source.join(folder)).into_iter().flatten();
        let mut listed: Vec<_> = (entries.flatten())
            .filter(|entry| {
                let name = entry.file_name();
                name != ".git" && !name.to_string_lossy().starts_with(super::scratch::PREFIX)
            })
            .filter_map(|entry| {
                let metadata = fs::metadata(entry.path()).ok()?;
                Some((folder.join(entry.file_name()), metadata))
            })
            .filter(|(path, metadata)| {
                path != Path::new(CANDIDATE_NAME) && (metadata.is_dir() || metadata.is_file())
            })
            .collect();
        listed.sort_by_cached_key(|(path, metadata)| (metadata.len(), path.clone()));
        listed
    }

    /// Whether `path`, under `folder`, is one of the furnishings and still as it was put there.
    pub(super) fn is_intact(&self, folder: &Path, path: &Path) -> bool {
        let state = |of: &Metadata| (of.len(), of.mode(), of.modified().ok());
        let Some(item) = self.items.get(path) else {
            return false;
        };
        fs::symlink_metadata(folder.join(path)).is_ok_and(|now| match item {
            Item::Folder => now.is_dir(),
            Item::Program => now.is_symlink(),
            Item::File(_, then) => state(&now) == state(then),
        })
    }

    /// Whether a copy among them is meant to be run, which some file systems forbid.
    pub(super) fn has_scripts(&self) -> bool {
        (self.items.values())
            .any(|item| matches!(item, Item::File(_, file) if file.mode() & 0o111 != 0))
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    /// Puts whatever `folder` lacks into it.
    pub(super) fn replenish(&self, folder: &Path) -> io::Result<()> {
        for (path, item) in &self.items {
            let to = folder.join(path);
            if to.symlink_metadata().is_ok() {
                continue;
            }
            match item {
                Item::Folder => fs::create_dir(to)?,
                Item::Program => symlink(self.source.join(path), to)?,
                Item::File(from, metadata) => match fs::copy(from, &to) {
                    Ok(_) => File::open(to)?.set_modified(metadata.modified()?)?,
                    // The user's folder lives on, and may lose a file.
                    Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                    Err(error) => return Err(error),
                },
            }
        }
        Ok(())
    }

    pub(super) fn describe(&self) -> String {
        let mut description = format!("holding {CANDIDATE_NAME}");
        if self.source != Path::new("") {
            description += &format!(" and a copy of {}", self.source.display());
        }
        if self.incomplete {
            let megabytes = MOST_BYTES >> 20;
            description += &format!(", cut short at {MOST_ENTRIES} files or {megabytes} MiB");
        }
        description
    }
}

/// Whether the file is in the ELF or Mach-O format.
pub(super) fn is_binary_program(path: &Path) -> io::Result<bool> {
    Ok(matches!(
        &head(path, 4)?[..],
        b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe"
    ))
}

/// Whether `path` is a SQLite database.
pub fn is_database(path: &Path) -> bool {
    const MAGIC: &[u8] = b"SQLite format 3\0";
    path.is_file() && head(path, MAGIC.len()).is_ok_and(|head| head == MAGIC)
}

/// At most the first `length` bytes of a file.
pub(super) fn head(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path)?
        .take(length as u64)
        .read_to_end(&mut head)?;
    Ok(head)
}
