//! Cleaning up after a reducer that was killed outright.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use nix::unistd::Pid;

use super::process::pid_of;

/// `read` returns only when the other end of its pipe closes, that is, when we die. A process that
/// left its group, as `timeout` does, is known by the candidate's path in its environment.
const CLEAN_UP: &str = r#"read -r _
for note in "$1"/*.group; do read -r group <"$note" && [ "$group" ] && kill -9 "-$group"; done
for found in $(grep -lsaF "TEST_CASE_LOCATION=$1/" /proc/[0-9]*/environ); do
    pid=${found#/proc/}; kill -9 "${pid%/*}"
done
chmod -R u+rwx "$1"
rm -rf "$1""#;

/// A sleeping shell that outlives us to kill the runs and remove the scratch folder.
pub struct Janitor(Child);

impl Janitor {
    pub fn watch(scratch: &Path) -> io::Result<Self> {
        Command::new("/bin/sh")
            .args(["-c", CLEAN_UP, "reducer-janitor"])
            .arg(scratch)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map(Self)
    }

    pub fn pid(&self) -> Pid {
        pid_of(&self.0)
    }
}

impl Drop for Janitor {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Tells the janitor which process group is at work in one folder.
pub struct GroupNote(File);

impl GroupNote {
    pub fn beside(folder: &Path) -> io::Result<Self> {
        File::create(folder.with_extension("group")).map(Self)
    }

    pub fn set(&self, group: Option<Pid>) {
        let line = group.map_or("\n".to_owned(), |group| format!("{group}\n"));
        // A run is worth finishing even if its note cannot be written.
        _ = self.0.write_all_at(line.as_bytes(), 0);
    }
}
