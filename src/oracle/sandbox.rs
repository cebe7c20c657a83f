//! Running a program on a candidate, in a private folder, so that it leaves nothing behind.

use std::ffi::OsString;
use std::fmt::{self, Write};
use std::fs::File;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use bstr::ByteSlice;
use nix::sys::statvfs::{FsFlags, statvfs};

use super::capture::Watch;
use super::folder::Folder;
use super::process::{self, Exit};
use super::usage::Probe;
use super::{Cancel, Furnishings, ScratchFolder, orphans};

/// A command line, and what to add to its environment.
#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(String, String)>,
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, value) in &self.environment {
            write!(f, "{name}={} ", shell_words::quote(value))?;
        }
        let arguments = self.arguments.iter().map(|word| word.to_string_lossy());
        let words = [self.path.to_string_lossy()].into_iter().chain(arguments);
        f.write_str(&shell_words::join(words))
    }
}

/// How a program's standard streams are connected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Streams {
    /// No input; the output is discarded.
    Silent,
    /// No input; the output is captured.
    Captured,
    /// The candidate is the input; the output is captured. It can write only in its folder.
    Filter,
}

/// A finished run.
pub(super) struct Run {
    pub exit: Exit,
    /// Listed only with [`Streams::Captured`].
    pub files_made: Vec<PathBuf>,
    folder: PathBuf,
}

/// The scratch space of an oracle: one folder for each run in progress. Dropping it removes them.
///
/// It keeps runs out of each other's way and out of the user's files. It is no security boundary.
pub struct Sandbox {
    furnishings: Furnishings,
    idle: Mutex<Vec<Folder>>,
    folders_made: AtomicUsize,
    root: ScratchFolder,
    has_terminal: bool,
    /// Kept open, since each run needs it up to three times.
    null: File,
}

impl Sandbox {
    /// Makes a scratch space in the temporary folder.
    pub fn new(furnishings: Furnishings) -> io::Result<Self> {
        process::keep_exit_statuses()?;
        Ok(Self {
            root: ScratchFolder::new(&scratch_parent(&furnishings))?,
            has_terminal: File::open("/dev/tty").is_ok(),
            null: File::options().read(true).write(true).open("/dev/null")?,
            furnishings,
            idle: Mutex::default(),
            folders_made: AtomicUsize::new(0),
        })
    }

    pub(super) fn run(
        &self,
        program: &Program,
        streams: Streams,
        candidate: &[u8],
        cancel: &Cancel,
    ) -> io::Result<Run> {
        self.run_watched(program, streams, candidate, &mut |_, _| {}, cancel)
    }

    /// Like [`Self::run`], and shows `watch` all of the output as it arrives.
    pub(super) fn run_watched(
        &self,
        program: &Program,
        streams: Streams,
        candidate: &[u8],
        watch: Watch,
        cancel: &Cancel,
    ) -> io::Result<Run> {
        let mut folder = (self.folder_with(candidate))
            .map_err(|error| explain(error, "write to", self.root.path()))?;
        let mut command = command(program, streams, &folder, &self.null)?;
        process::detach(&mut command, self.has_terminal);
        let exit = orphans::killed_after(&folder.path.clone(), || {
            let child = match streams {
                Streams::Filter => folder.spawn_confined(command),
                Streams::Silent | Streams::Captured => command.spawn(),
            };
            let child = child.map_err(|error| explain(error, "run", &program.path))?;
            let leader = process::pid_of(&child);
            folder.note.set(Some(leader));
            let finish = || process::finish(child, watch, cancel);
            let exit = match cancel.meter() {
                Some(meter) => meter.follow(Probe::new(leader, &folder.path), finish),
                None => finish(),
            };
            folder.note.set(None);
            exit
        });
        let run = Run {
            exit: exit?,
            files_made: match streams {
                Streams::Captured => folder.list(),
                _ => Vec::new(),
            },
            folder: folder.path.clone(),
        };
        self.idle.lock().unwrap().push(folder);
        Ok(run)
    }

    fn folder_with(&self, candidate: &[u8]) -> io::Result<Folder> {
        let idle = self.idle.lock().unwrap().pop();
        let mut folder = match idle {
            Some(folder) => folder,
            None => {
                let number = self.folders_made.fetch_add(1, Ordering::Relaxed);
                Folder::new(self.root.path().join(number.to_string()))?
            }
        };
        folder.prepare(candidate, &self.furnishings)?;
        Ok(folder)
    }

    /// What ran, where, how it ended and the last of what it printed.
    pub(super) fn account(&self, program: &Program, run: &Run) -> String {
        let status = run.exit.status.to_string().replace(": ", " ");
        let (folder, contents) = (run.folder.display(), self.furnishings.describe());
        let mut account =
            format!("  command: {program}\n  folder:  {folder}, {contents}\n  ended:   {status}\n");
        let streams = [("stdout:", &run.exit.stdout), ("stderr:", &run.exit.stderr)];
        for (mut label, stream) in streams {
            for line in stream.tail() {
                _ = writeln!(account, "  {:8} {line}", std::mem::take(&mut label));
            }
        }
        if streams.iter().all(|(_, stream)| stream.bytes().is_empty()) {
            account += "  output:  none\n";
        }
        let has_printed = |text| {
            streams
                .iter()
                .any(|(_, stream)| stream.bytes().contains_str(text))
        };
        if has_printed("/dev/tty") {
            account += "  cause:   a run has no terminal, so it cannot ask for a password\n";
        }
        if forbids_programs(self.root.path()) {
            account += "  note:    the folder is mounted noexec, so nothing in it can be run; \
                        set TMPDIR to another place\n";
        }
        account
    }
}

/// `$TMPDIR`, unless oracles would trip over it.
fn scratch_parent(furnishings: &Furnishings) -> PathBuf {
    // Oracles leave `$TEST_CASE_LOCATION` unquoted.
    let is_one_word = |path: &PathBuf| {
        path.as_os_str()
            .as_bytes()
            .find_byteset(b" \t\n*?[\\")
            .is_none()
    };
    let wanted = path::absolute(std::env::temp_dir())
        .ok()
        .filter(is_one_word);
    let wanted = wanted.unwrap_or_else(|| "/tmp".into());
    if !(forbids_programs(&wanted) && furnishings.has_scripts()) {
        return wanted;
    }
    let others = ["/tmp", "/var/tmp"].map(PathBuf::from);
    (others
        .into_iter()
        .find(|other| other.is_dir() && !forbids_programs(other)))
    .unwrap_or(wanted)
}

fn forbids_programs(folder: &Path) -> bool {
    statvfs(folder).is_ok_and(|mount| mount.flags().contains(FsFlags::ST_NOEXEC))
}

fn command(
    program: &Program,
    streams: Streams,
    folder: &Folder,
    null: &File,
) -> io::Result<Command> {
    let output = || match streams {
        Streams::Silent => null.try_clone().map(Stdio::from),
        Streams::Captured | Streams::Filter => Ok(Stdio::piped()),
    };
    let input = match streams {
        Streams::Silent | Streams::Captured => null.try_clone()?,
        Streams::Filter => File::open(&folder.candidate_path)?,
    };
    let mut command = Command::new(&program.path);
    command
        .args(&program.arguments)
        .current_dir(&folder.path)
        .env("PWD", &folder.path)
        .env("TEST_CASE_LOCATION", &folder.candidate_path)
        // A killed run cannot remove what it got from `mktemp`.
        .env("TMPDIR", &folder.path)
        .envs(program.environment.iter().cloned())
        .stdin(input)
        .stdout(output()?)
        .stderr(output()?);
    Ok(command)
}

pub(super) fn explain(error: io::Error, verb: &str, path: &Path) -> io::Error {
    let message = format!("cannot {verb} {}: {error}", path.display());
    io::Error::new(error.kind(), message)
}
