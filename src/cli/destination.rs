//! Where the result goes. A file there is at all times whole: the original, or a confirmed result.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileExt, MetadataExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use nix::unistd::{AccessFlags, access};
use tempfile::NamedTempFile;

use super::paths::{hops, is_descriptor, is_same_inode, resolve};

pub struct Destination {
    /// As the user wrote it.
    path: PathBuf,
    kind: Kind,
    /// The wait for the backup to reach the disk, which the search need not share.
    backup_sync: Option<JoinHandle<io::Result<()>>>,
    /// Whether it holds neither the original nor any progress yet.
    unwritten: bool,
    /// When the input was last written, as far as we know.
    modified: Option<SystemTime>,
}

#[derive(PartialEq, Eq)]
enum Kind {
    /// The input itself.
    InPlace,
    OtherFile,
    /// Added to once, at the end.
    Stream(Stream),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
    /// A pipe, a device, or whatever another descriptor is open on.
    Other,
}

impl Destination {
    pub fn new(query: &Path, output: Option<&Path>) -> Result<Self> {
        let path = output.unwrap_or(query);
        let name = path.display();
        let kind = match (output, stream_at(path)) {
            (Some(path), _) if path == "-" => Kind::Stream(Stream::Stdout),
            _ if path.is_dir() => bail!("cannot write {name}: it is a folder"),
            (None, None) => Kind::InPlace,
            (None, Some(_)) => bail!("cannot replace {name}: give --output"),
            (Some(_), None) => Kind::OtherFile,
            (Some(_), Some(stream)) => Kind::Stream(stream),
        };
        Ok(Self {
            path: path.to_owned(),
            backup_sync: None,
            modified: modified(path),
            unwritten: kind != Kind::InPlace,
            kind,
        })
    }

    /// Makes the destination ready once the original has passed. Returns the backup, if one is due.
    pub fn open(&mut self, original: &[u8]) -> Result<Option<PathBuf>> {
        if matches!(self.kind, Kind::InPlace | Kind::OtherFile) {
            // Better to learn that it cannot be written now than after the work.
            let writable = access(&self.path, AccessFlags::W_OK);
            self.explain(writable.or_else(|_| stage(&self.path, b"", None).map(drop)))?;
        }
        if self.kind != Kind::InPlace {
            return Ok(None);
        }
        let backup = self.back_up(original)?;
        let file = File::open(&backup)?;
        self.backup_sync = Some(thread::spawn(move || file.sync_data()));
        Ok(Some(backup))
    }

    fn back_up(&self, original: &[u8]) -> Result<PathBuf> {
        let like = fs::metadata(&self.path)?;
        let backup = back_up(&self.path, original, &like).or_else(|error| {
            // A file mounted alone into a container may be all that can be written in its folder.
            let name = self.path.file_name().filter(|_| is_forbidden(&error));
            back_up(
                &std::env::temp_dir().join(name.ok_or(error)?),
                original,
                &like,
            )
        });
        backup.with_context(|| format!("cannot back up {}", self.path.display()))
    }

    /// Notes that the result will differ from the input even if the search saves no progress.
    pub fn expect_change(&mut self) {
        self.unwritten = true;
    }

    /// Saves progress, if this is a file.
    pub fn save(&mut self, script: &[u8]) -> Result<()> {
        if matches!(self.kind, Kind::Stream(_)) {
            return Ok(());
        }
        if let Some(sync) = self.backup_sync.take() {
            let synced = sync.join().expect("a sync does not panic");
            synced.with_context(|| format!("cannot back up {}", self.path.display()))?;
        }
        // The user may have edited the input meanwhile.
        if self.kind == Kind::InPlace
            && modified(&self.path) != self.modified
            && let Ok(edited) = fs::read(&self.path)
        {
            self.back_up(&edited)?;
        }
        self.unwritten = false;
        self.explain(replace(&self.path, script))?;
        self.modified = modified(&self.path);
        Ok(())
    }

    /// Writes the result, unless it was saved as progress.
    pub fn close(&mut self, result: &[u8]) -> Result<()> {
        let stream = match self.kind {
            _ if !self.unwritten => return Ok(()),
            Kind::InPlace | Kind::OtherFile => return self.save(result),
            Kind::Stream(Stream::Stdout) => duplicate(io::stdout()),
            Kind::Stream(Stream::Stderr) => duplicate(io::stderr()),
            Kind::Stream(Stream::Other) => File::options().append(true).open(&self.path),
        };
        self.explain(stream.and_then(|mut stream| stream.write_all(result)))
    }

    /// Its name, unless it is standard output.
    pub fn path(&self) -> Option<&Path> {
        (self.kind != Kind::Stream(Stream::Stdout)).then_some(&self.path)
    }

    fn explain(&self, written: io::Result<()>) -> Result<()> {
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// The stream that `path` stands for, unless it is an ordinary file.
pub fn stream_at(path: &Path) -> Option<Stream> {
    let found = fs::metadata(path).ok()?;
    let is_on = |stream: io::Result<File>| {
        (stream.and_then(|stream| stream.metadata())).is_ok_and(|own| is_same_inode(&own, &found))
    };
    if is_on(duplicate(io::stdout())) {
        Some(Stream::Stdout)
    } else if is_on(duplicate(io::stderr())) {
        Some(Stream::Stderr)
    } else {
        (is_descriptor(path) || !found.is_file()).then_some(Stream::Other)
    }
}

fn duplicate(stream: impl AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

/// The backups of `query` that exist.
pub fn backups_of(query: &Path) -> impl Iterator<Item = PathBuf> {
    backup_names(query).take_while(|backup| backup.symlink_metadata().is_ok())
}

/// Whether `path` is where a backup of `query` is, or may come to be.
pub fn is_backup_of(path: &Path, query: &Path) -> bool {
    let is_number = |text: &OsStr| {
        text.to_str()
            .is_some_and(|text| text.parse::<u64>().is_ok())
    };
    let mut path = resolve(path);
    if path.extension().is_some_and(is_number) {
        path.set_extension("");
    }
    hops(query).any(|name| name.with_added_extension("orig") == path)
}

/// `PATH.orig`, `PATH.orig.1` and so on.
fn backup_names(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let first = path.with_added_extension("orig");
    (0_u64..).map(move |number| match number {
        0 => first.clone(),
        _ => first.with_added_extension(number.to_string()),
    })
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|found| found.modified()).ok()
}

/// Saves `original` under the first name for a backup that is free or holds it already.
fn back_up(path: &Path, original: &[u8], like: &Metadata) -> io::Result<PathBuf> {
    for backup in backup_names(path) {
        let Ok(found) = fs::symlink_metadata(&backup) else {
            stage(&backup, original, Some(like))?.persist_noclobber(&backup)?;
            return Ok(backup);
        };
        // A hard link to the input would change with it, if that has to be overwritten.
        if found.is_file()
            && found.len() == like.len()
            && !is_same_inode(&found, like)
            && fs::read(&backup).is_ok_and(|held| held == original)
        {
            return Ok(backup);
        }
    }
    unreachable!("the names never end")
}

fn replace(path: &Path, script: &[u8]) -> io::Result<()> {
    let target = resolve(path);
    let like = fs::metadata(&target).ok();
    let renamed = stage(&target, script, like.as_ref()).and_then(|file| {
        file.as_file().sync_data()?;
        Ok(file.persist(&target)?)
    });
    match renamed {
        Err(error) if like.is_some() && is_forbidden(&error) => overwrite(&target, script),
        renamed => renamed.map(drop),
    }
}

/// Whether the folder cannot be written, or the file is a mount point.
fn is_forbidden(error: &io::Error) -> bool {
    use ErrorKind::{CrossesDevices, PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(
        error.kind(),
        CrossesDevices | PermissionDenied | ReadOnlyFilesystem | ResourceBusy
    )
}

/// A complete copy of `script` beside `path`, with the mode and owner of `like`.
fn stage(path: &Path, script: &[u8], like: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let mut file = tempfile::Builder::new()
        .prefix(".reducer-")
        .permissions(like.map_or(Permissions::from_mode(0o666), Metadata::permissions))
        .tempfile_in(path.parent().unwrap_or(path))?;
    if let Some(like) = like {
        // Only root may give a file away, and some file systems have no modes.
        _ = fchown(&file, Some(like.uid()), Some(like.gid()));
        _ = file.as_file().set_permissions(like.permissions());
    }
    file.as_file_mut().write_all(script)?;
    Ok(file)
}

/// For a file that cannot be renamed over. One write covers all of the old text, so a kill before
/// the cut leaves the new script and blank lines.
fn overwrite(path: &Path, script: &[u8]) -> io::Result<()> {
    let file = File::options().write(true).open(path)?;
    let mut padded = script.to_vec();
    padded.resize(script.len().max(file.metadata()?.len() as usize), b'\n');
    file.write_all_at(&padded, 0)?;
    file.set_len(script.len() as u64)?;
    file.sync_data()
}
