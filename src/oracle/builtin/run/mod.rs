//! Running a script so that each statement's answer can be told from the next one's.

mod input;
mod shell;
mod steps;
mod transcript;

use std::io;
use std::sync::OnceLock;

pub use shell::{Client, Format, Shell};
pub use steps::{Role, Split, Steps};
pub use transcript::{Fault, Transcript};

use super::Engine;
use crate::oracle::{Cancel, Sandbox};

/// An engine, and which shell it is among one oracle's files.
pub struct Runner {
    pub engine: Engine,
    shell: OnceLock<Shell>,
}

impl Runner {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            shell: OnceLock::new(),
        }
    }

    pub fn shell(&self, sandbox: &Sandbox, cancel: &Cancel) -> io::Result<&Shell> {
        if let Some(shell) = self.engine.shell.get().or(self.shell.get()) {
            return Ok(shell);
        }
        let shell = Shell::detect(&self.engine, sandbox, cancel)?;
        Ok(match shell.client {
            _ if cancel.has_fired() => Shell::OPAQUE,
            // Among other files the engine might start.
            Client::Opaque => self.shell.get_or_init(|| shell),
            _ => self.engine.shell.get_or_init(|| shell),
        })
    }

    pub fn run(
        &self,
        steps: &Steps,
        format: Format,
        sandbox: &Sandbox,
        cancel: &Cancel,
    ) -> io::Result<Transcript> {
        let shell = match steps.is_whole {
            true => Shell::OPAQUE,
            false => self.shell(sandbox, cancel)?,
        };
        Transcript::of(&self.engine, shell, steps, format, sandbox, cancel)
    }

    /// Runs `script` a statement at a time, if this engine can.
    pub fn run_script<'a>(
        &self,
        script: &'a [u8],
        format: Format,
        sandbox: &Sandbox,
        cancel: &Cancel,
    ) -> io::Result<(Steps<'a>, Transcript)> {
        let steps = Steps::of(
            script,
            Split::Statements,
            self.shell(sandbox, cancel)?.client,
        );
        let transcript = self.run(&steps, format, sandbox, cancel)?;
        Ok((steps, transcript))
    }

    /// Runs `script` byte for byte, as one step.
    pub fn run_as_is(
        &self,
        script: &[u8],
        sandbox: &Sandbox,
        cancel: &Cancel,
    ) -> io::Result<Transcript> {
        let steps = Steps::of(script, Split::Lines, Client::Opaque);
        self.run(&steps, Format::VALUES, sandbox, cancel)
    }
}
