//! Cleaning up after a reducer that was killed outright.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use nix::unistd::Pid;

use super::orphans;

/// `read` returns only when the other end of its pipe closes, that is, when we die. A process that
/// left its group is known by the candidate's path in its environment, or else by its folder; one
/// that has a terminal there is the user, looking around.
const CLEAN_UP: &str = r#"read -r _
for note in "$1"/*.group; do read -r group <"$note" && [ "$group" ] && kill -9 "-$group"; done
for found in $(grep -lsaF "TEST_CASE_LOCATION=$1/" /proc/[0-9]*/environ); do
    pid=${found#/proc/}; kill -9 "${pid%/*}"
done
has_no_terminal() { read -r stat <"$1/stat" && set -- ${stat##*) } && [ "$5" = 0 ]; }
for process in /proc/[0-9]*; do for folder in "$1"/*/; do
    [ "$process/cwd" -ef "$folder" ] && has_no_terminal "$process" && kill -9 "${process#/proc/}"
done; done
chmod -R u+rwx "$1"
rm -rf "$1""#;

/// A sleeping shell that outlives us to kill the runs and remove the scratch folder.
pub struct CleanupWatchdog(Child);

impl CleanupWatchdog {
    pub fn watch(scratch: &Path) -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", CLEAN_UP, "reducer-watchdog"])
            .arg(scratch)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        orphans::spawn_spared(&mut shell).map(Self)
    }
}

impl Drop for CleanupWatchdog {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
        orphans::forget(&self.0);
    }
}

/// Tells the watchdog which process group is at work in one folder.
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
