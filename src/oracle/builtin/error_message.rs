//! The engine says the same thing.

use std::sync::OnceLock;
use std::{fmt, io};

use bstr::ByteSlice;

use super::{Engine, diagnostics, learn};
use crate::oracle::process::Exit;
use crate::oracle::{Cancel, Finding, Oracle, Sandbox};

/// Accepts a script on which the engine prints a given text as its own message.
pub struct ErrorMessage {
    text: String,
    engine: Engine,
    sandbox: Sandbox,
    known: OnceLock<Sighting>,
}

/// One line of output that holds the text.
struct Sighting {
    on_stderr: bool,
    /// The letters before the text, which tell `Error: TEXT` from `no such column: TEXT`.
    lead: Vec<u8>,
    line: String,
}

impl ErrorMessage {
    /// An oracle for messages of `engine` that contain `text`.
    pub fn new(text: &str, engine: Engine, sandbox: Sandbox) -> Self {
        Self {
            text: text.to_owned(),
            engine,
            sandbox,
            known: OnceLock::new(),
        }
    }

    fn sought(&self, script: &[u8], exit: &Exit) -> Option<Sighting> {
        let may_echo = script.contains_str(&self.text);
        let messages = diagnostics::messages(exit.stderr.bytes()).map(|line| (true, line));
        // `PRAGMA integrity_check` reports in rows; but any text of the script can become a row.
        let rows = exit.stdout.bytes().lines().take_while(|_| !may_echo);
        (messages.chain(rows.map(|line| (false, line)))).find_map(|(on_stderr, line)| {
            let before = &line[..line.find(&self.text)?];
            let lead = before.iter().copied().filter(u8::is_ascii_alphabetic);
            let sighting = Sighting {
                on_stderr,
                lead: lead.collect(),
                line: line.to_str_lossy().into_owned(),
            };
            let is_quoted = before.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
            let is_echo = may_echo && (is_quoted || script.contains_str(line.trim_ascii()));
            let is_known = self.known.get().is_none_or(|known| {
                known.on_stderr == on_stderr && (!may_echo || known.lead == sighting.lead)
            });
            (is_known && !is_echo).then_some(sighting)
        })
    }
}

impl Oracle for ErrorMessage {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        let run = self.engine.run(&self.sandbox, candidate, cancel)?;
        Ok(self.sought(candidate, &run.exit).is_some())
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        let run = self.engine.run(&self.sandbox, script, cancel)?;
        let account = self.sandbox.account(&self.engine.0, &run);
        let mut absence = format!("no message of the engine's own has {:?}", self.text);
        if script.contains_str(&self.text) && run.exit.stdout.bytes().contains_str(&self.text) {
            absence += "; its rows do not count, because the script holds that text too";
        }
        let sighting = self.sought(script, &run.exit);
        Ok(learn(&self.known, sighting, &absence, &account))
    }
}

impl fmt::Display for Sighting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.200}", self.line)
    }
}
