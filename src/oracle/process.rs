//! Seeing one process group through to its end.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, killpg, sigaction};
use nix::sys::wait::waitpid;
use nix::unistd::{Pid, setsid};

use super::Cancel;
use super::capture::{Capture, Stream, Watch};

/// How a run ended, and what it wrote to the streams that were piped.
pub struct Exit {
    pub status: ExitStatus,
    pub stdout: Capture,
    pub stderr: Capture,
}

pub fn pid_of(child: &Child) -> Pid {
    Pid::from_raw(child.id().cast_signed())
}

/// Stops ignoring SIGCHLD, if our parent left it so. The kernel would discard every exit status.
pub fn keep_exit_statuses() -> io::Result<()> {
    let default = SigAction::new(SigHandler::SigDfl, SaFlags::empty(), SigSet::empty());
    // SAFETY: this sets the default, or puts back the very handler that was there.
    unsafe {
        let before = sigaction(Signal::SIGCHLD, &default)?;
        if !matches!(before.handler(), SigHandler::SigIgn) {
            sigaction(Signal::SIGCHLD, &before)?;
        }
    }
    Ok(())
}

/// Makes `command` lead a process group, out of reach of our terminal.
///
/// A background group that touched the terminal would be stopped for ever. A session of its own has
/// none to touch, but takes a `fork`, which is slower than a plain spawn.
pub fn detach(command: &mut Command, has_terminal: bool) {
    if has_terminal {
        // SAFETY: `setsid` is async-signal-safe, and nothing is allocated.
        unsafe { command.pre_exec(|| Ok(setsid().map(drop)?)) };
    } else {
        command.process_group(0);
    }
}

/// Waits for `leader`, then ends whatever is left of the process group that it leads.
pub fn finish(mut leader: Child, watch: Watch, cancel: &Cancel) -> io::Result<Exit> {
    let group = pid_of(&leader);
    let kill_group = move || _ = killpg(group, Signal::SIGKILL);
    let exit = cancel.guard(kill_group, || {
        let [stdout, stderr] = read_output(&mut leader, watch)?;
        Ok(Exit {
            status: leader.wait()?,
            stdout,
            stderr,
        })
    });
    kill_group();
    let members = Pid::from_raw(-group.as_raw());
    while matches!(waitpid(members, None), Ok(_) | Err(Errno::EINTR)) {}
    exit
}

fn read_output(child: &mut Child, watch: Watch) -> io::Result<[Capture; 2]> {
    /// A background process can hold a pipe open for ever, so silence prompts a look at the child.
    const SILENCE_MILLIS: u8 = 20;
    /// A pipe holds no more, so anything further was written after the child's end.
    const PIPE_BYTES: usize = 1 << 20;

    let mut captures = [Capture::default(), Capture::default()];
    let pipes = [
        child.stdout.take().map(OwnedFd::from),
        child.stderr.take().map(OwnedFd::from),
    ];
    let mut open: Vec<(File, Stream)> = (pipes.into_iter().zip([Stream::Out, Stream::Err]))
        .filter_map(|(pipe, stream)| Some((pipe?.into(), stream)))
        .collect();
    let mut bytes_since_end = 0;
    while !open.is_empty() && bytes_since_end <= 2 * PIPE_BYTES {
        let ended = child.try_wait()?.is_some();
        let mut polled: Vec<PollFd> = (open.iter())
            .map(|(pipe, _)| PollFd::new(pipe.as_fd(), PollFlags::POLLIN))
            .collect();
        match poll(&mut polled, if ended { 0 } else { SILENCE_MILLIS }) {
            Ok(0) if ended => break,
            Ok(_) | Err(Errno::EINTR) => {}
            Err(error) => return Err(error.into()),
        }
        let Some(ready) = polled.iter().position(|pipe| pipe.any() == Some(true)) else {
            continue;
        };
        let mut buffer = [0; 16 << 10];
        let (pipe, stream) = &mut open[ready];
        let length = pipe.read(&mut buffer)?;
        captures[*stream as usize].push(&buffer[..length]);
        watch(*stream, &buffer[..length]);
        if ended {
            bytes_since_end += length;
        }
        if length == 0 {
            open.remove(ready);
        }
    }
    Ok(captures)
}
