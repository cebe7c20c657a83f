//! Starting programs that can write only in one folder.

use std::io;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use landlock::{
    ABI, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, RulesetStatus,
    path_beneath_rules,
};

/// Writing to these changes nothing.
const SINKS: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/full"];

/// A thread that Landlock confines, as it does every child of that thread.
///
/// Confining the child itself would take a `fork`, which costs more than a trip to this thread.
pub struct ConfinedSpawner {
    commands: Sender<Command>,
    children: Receiver<io::Result<Child>>,
}

impl ConfinedSpawner {
    pub fn new(folder: &Path) -> io::Result<Self> {
        let (commands, inbox) = mpsc::channel::<Command>();
        let (outbox, children) = mpsc::channel();
        let folder = folder.to_owned();
        thread::Builder::new().spawn(move || {
            let confined = confine_this_thread(&[&folder]);
            for mut command in inbox {
                _ = outbox.send(match &confined {
                    Ok(_) => command.spawn(),
                    Err(error) => Err(io::Error::other(error.to_string())),
                });
            }
        })?;
        Ok(Self { commands, children })
    }

    pub fn spawn(&self, command: Command) -> io::Result<Child> {
        _ = self.commands.send(command);
        self.children.recv().map_err(io::Error::other)?
    }
}

/// Whether the kernel keeps a built-in oracle's engine from changing files outside its folder.
pub fn can_confine() -> bool {
    let status = thread::spawn(|| confine_this_thread(&[])).join();
    matches!(status, Ok(Ok(RulesetStatus::FullyEnforced)))
}

fn confine_this_thread(folders: &[&Path]) -> Result<RulesetStatus, RulesetError> {
    // Later versions add devices and sockets, which a client needs to reach its server.
    let writes = AccessFs::from_write(ABI::V3);
    let status = (Ruleset::default().handle_access(writes)?.create()?)
        .add_rules(path_beneath_rules(folders, writes))?
        .add_rules(path_beneath_rules(SINKS, writes))?
        .restrict_self()?;
    Ok(status.ruleset)
}
