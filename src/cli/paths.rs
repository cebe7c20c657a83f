//! Where a path really leads.

use std::ffi::OsStr;
use std::fs::{self, Metadata};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{self, Path, PathBuf};
use std::{env, iter};

use bstr::ByteSlice;
use percent_encoding::percent_decode;
use sql_reducer::database::{JOURNALS, beside};

/// As many as the kernel follows.
const MOST_LINKS: usize = 40;

/// `path` and each place that it links to in turn, in canonical folders. The last need not exist.
pub fn hops(path: &Path) -> impl Iterator<Item = PathBuf> {
    let settle = |path: &Path| {
        let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
        (folder.zip(path.file_name())).map_or(path.clone(), |(folder, name)| folder.join(name))
    };
    let next = move |path: &PathBuf| Some(settle(&path.parent()?.join(path.read_link().ok()?)));
    iter::successors(Some(settle(path)), next).take(MOST_LINKS)
}

/// The file that writing to `path` would change or make.
pub fn resolve(path: &Path) -> PathBuf {
    hops(path).last().unwrap_or_default()
}

/// Whether two paths, which need not exist, lead to one file.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    match (fs::metadata(a), fs::metadata(b)) {
        (Ok(a), Ok(b)) => is_same_inode(&a, &b),
        _ => resolve(a) == resolve(b),
    }
}

pub fn is_same_inode(a: &Metadata, b: &Metadata) -> bool {
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

/// Whether `path` stands for an open descriptor, as /dev/stderr does.
pub fn is_descriptor(path: &Path) -> bool {
    hops(path).any(|hop| hop.starts_with("/proc"))
}

/// `path` and the files that a database there keeps beside it.
pub fn with_journals(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let path = resolve(path);
    (["", "-shm"].into_iter().chain(JOURNALS)).map(move |suffix| beside(&path, suffix))
}

/// A file's name as an engine reads it.
pub struct FileName {
    pub path: PathBuf,
    /// Whether the name itself forbids writing.
    pub is_read_only: bool,
}

impl FileName {
    /// Reads a plain path, `~/path`, a `file:` URI, or DuckDB's `sqlite:path`.
    pub fn parse(name: &[u8]) -> Self {
        let path = |bytes: &[u8]| PathBuf::from(OsStr::from_bytes(bytes));
        let Some(uri) = name.strip_prefix(b"file:") else {
            let prefixes = ["sqlite:", "duckdb:"].iter();
            let mut stripped = prefixes.filter_map(|prefix| name.strip_prefix(prefix.as_bytes()));
            let path = path(stripped.next().unwrap_or(name));
            let in_home = path.strip_prefix("~").ok().zip(env::home_dir());
            return Self {
                path: in_home.map_or(path.clone(), |(rest, home)| home.join(rest)),
                is_read_only: false,
            };
        };
        let uri = uri.split_once_str("#").map_or(uri, |(uri, _)| uri);
        let (mut place, options) = uri.split_once_str("?").unwrap_or((uri, b""));
        if let Some(host_and_path) = place.strip_prefix(b"//") {
            place = &host_and_path[host_and_path.find_byte(b'/').unwrap_or(0)..];
        }
        let decoded: Vec<u8> = percent_decode(place)
            .take_while(|&byte| byte != 0)
            .collect();
        let options = options.split_str("&");
        let mode = options
            .clone()
            .filter_map(|option| option.strip_prefix(b"mode="))
            .last();
        Self {
            path: path(&decoded),
            is_read_only: matches!(mode, Some(b"ro" | b"memory"))
                || options.into_iter().any(|option| option == b"immutable=1"),
        }
    }
}
