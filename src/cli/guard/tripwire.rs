//! Noticing that an oracle has reached one of the user's own files.

use std::path::PathBuf;

use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify, WatchDescriptor};

pub struct Tripwire {
    /// Made for the first file, since closing one takes milliseconds.
    watcher: Option<Inotify>,
    files: Vec<(WatchDescriptor, PathBuf)>,
}

impl Tripwire {
    /// Tripped by a program that had one of `files` open for writing, whether or not it wrote.
    pub fn on_writers(files: impl IntoIterator<Item = PathBuf>) -> Self {
        Self::new(files, AddWatchFlags::IN_CLOSE_WRITE)
    }

    /// Tripped by a program that opens one of `files` at all.
    pub fn on_any_use(files: impl IntoIterator<Item = PathBuf>) -> Self {
        Self::new(files, AddWatchFlags::IN_OPEN)
    }

    fn new(files: impl IntoIterator<Item = PathBuf>, events: AddWatchFlags) -> Self {
        let mut files = files.into_iter().peekable();
        let flags = InitFlags::IN_NONBLOCK | InitFlags::IN_CLOEXEC;
        let watcher = files.peek().and_then(|_| Inotify::init(flags).ok());
        let watch = |file| Some((watcher.as_ref()?.add_watch(&file, events).ok()?, file));
        Self {
            files: files.filter_map(watch).collect(),
            watcher,
        }
    }

    /// A file that was reached since the last call.
    pub fn tripped(&self) -> Option<&PathBuf> {
        let events = self.watcher.as_ref()?.read_events().ok()?;
        let (_, file) =
            (self.files.iter()).find(|(watch, _)| events.iter().any(|event| event.wd == *watch))?;
        Some(file)
    }
}
