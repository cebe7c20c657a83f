//! The engine says the same thing.

use std::io;
use std::sync::OnceLock;

use bstr::ByteSlice;
use memchr::memmem::Finder;

use super::evidence::Question;
use super::output::{ErrorClass, Lines, Message, Messages};
use super::run::{Format, Runner};
use super::{Answer, Engine, Evidence, Failure, Presence, Replay, finding};
use crate::oracle::capture::{COLUMNS, Stream, printable};
use crate::oracle::sandbox::Run;
use crate::oracle::{Cancel, Finding, Oracle, Sandbox};

/// Accepts a script on which the engine prints a given text as its own message.
pub struct ErrorMessage {
    text: String,
    runner: Runner,
    sandbox: Sandbox,
    known: OnceLock<Sighting>,
}

/// One line of output that holds the text.
#[derive(Clone)]
struct Sighting {
    stream: Stream,
    /// The letters before the text, which tell `Error: TEXT` from `no such column: TEXT`.
    lead: Vec<u8>,
    line: String,
}

impl ErrorMessage {
    /// An oracle for messages of `engine` that contain `text`.
    pub fn new(text: &str, engine: Engine, sandbox: Sandbox) -> Self {
        Self {
            text: text.to_owned(),
            runner: Runner::new(engine),
            sandbox,
            known: OnceLock::new(),
        }
    }

    fn search<'a>(&'a self, script: &'a [u8], cancel: &Cancel) -> io::Result<(Search<'a>, Run)> {
        let mut search = Search::new(&self.text, script, self.known.get());
        let run = search.run(&self.runner.engine, &self.sandbox, cancel)?;
        Ok((search, run))
    }
}

impl Oracle for ErrorMessage {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        Ok(self.search(candidate, cancel)?.0.found.is_some())
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        let (search, run) = self.search(script, cancel)?;
        let account = self.sandbox.account(&self.runner.engine.program, &run);
        let mut absence = format!("no message of the engine's own has {:?}", self.text);
        if search.is_in_rows {
            absence += "; its rows do not count, because the script holds that text too";
        }
        let known = search.found.map(|seen| self.known.get_or_init(|| seen));
        Ok(finding(
            known.map(|known| known.line.clone()).ok_or(&absence),
            &account,
        ))
    }

    fn evidence(&self, script: &[u8], cancel: &Cancel) -> io::Result<Option<Evidence>> {
        let Some(seen) = self.search(script, cancel)?.0.found else {
            return Ok(None);
        };
        self.known.get_or_init(|| seen.clone());
        let (steps, transcript) =
            (self.runner).run_script(script, Format::VALUES, &self.sandbox, cancel)?;
        let has_text = |answer: &Answer| match answer {
            Answer::Rows(rows) => {
                seen.stream == Stream::Out && rows.lines().any(|line| line.contains(&self.text))
            }
            other => other.to_string().contains(&self.text),
        };
        let located = (0..steps.all.len())
            .find_map(|step| Some((step, transcript.answer(step).filter(has_text)?)));
        let (step, actual) = located.unzip();
        let actual = actual.unwrap_or(Answer::Error {
            kind: self.text.clone(),
            message: seen.line,
        });
        let text = self.text.clone();
        let (failure, question) = (Failure::Message { text: text.clone() }, Says(text));
        let evidence = Evidence::new(failure, &self.runner.engine, actual, script, question);
        Ok(Some(evidence.at(&steps, step)))
    }
}

/// Looks through all of one run's output as it arrives.
struct Search<'a> {
    text: Finder<'a>,
    script: &'a [u8],
    may_echo: bool,
    known: Option<&'a Sighting>,
    found: Option<Sighting>,
    /// Whether the text was in rows that do not count.
    is_in_rows: bool,
}

impl<'a> Search<'a> {
    fn new(text: &'a str, script: &'a [u8], known: Option<&'a Sighting>) -> Self {
        Self {
            text: Finder::new(text),
            may_echo: script.contains_str(text),
            script,
            known,
            found: None,
            is_in_rows: false,
        }
    }

    fn run(&mut self, engine: &Engine, sandbox: &Sandbox, cancel: &Cancel) -> io::Result<Run> {
        let script = self.script;
        let (mut stdout, mut stderr, mut messages) = <(Lines, Lines, Messages)>::default();
        let overlap = self.text.needle().len();
        (stdout.overlap, stderr.overlap) = (overlap, overlap);
        let mut watch = |stream, bytes: &[u8]| match stream {
            Stream::Out => stdout.push(bytes, |line, _| self.read(Stream::Out, line)),
            Stream::Err => stderr.push(bytes, |line, _| {
                messages.push(line, &mut |message| self.read_message(&message));
            }),
        };
        let run = engine.run_watched(sandbox, script, &mut watch, cancel)?;
        stdout.finish(|line, _| self.read(Stream::Out, line));
        let mut take = |message| self.read_message(&message);
        stderr.finish(|line, _| messages.push(line, &mut take));
        messages.flush(&mut take);
        Ok(run)
    }

    fn read_message(&mut self, message: &Message) {
        match self.text.needle().contains(&b'\n') {
            true => self.read(Stream::Err, &message.text),
            false => (message.text.lines()).for_each(|line| self.read(Stream::Err, line)),
        }
    }

    fn read(&mut self, stream: Stream, line: &[u8]) {
        // The two streams arrive in any order, so one of them has to win.
        let is_settled = |found: &Sighting| found.stream == Stream::Err || stream == Stream::Out;
        if self.found.as_ref().is_some_and(is_settled) {
            return;
        }
        let Some(before) = self.text.find(line).map(|at| &line[..at]) else {
            return;
        };
        // `PRAGMA integrity_check` reports in rows; but any text of the script can become a row.
        if stream == Stream::Out && self.may_echo {
            self.is_in_rows = true;
            return;
        }
        let lead: Vec<u8> = (before.iter().copied().filter(u8::is_ascii_alphabetic)).collect();
        let is_quoted = before.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        let is_echo = self.may_echo && (is_quoted || self.script.contains_str(line.trim_ascii()));
        let is_known = (self.known)
            .is_none_or(|known| known.stream == stream && (!self.may_echo || known.lead == lead));
        if is_known && !is_echo {
            let line = printable(line, COLUMNS);
            self.found = Some(Sighting { stream, lead, line });
        }
    }
}

#[derive(Debug)]
struct Says(String);

impl Question for Says {
    fn ask(
        &self,
        evidence: &Evidence,
        engine: &Engine,
        sandbox: &Sandbox,
        cancel: &Cancel,
    ) -> io::Result<Replay> {
        let script = evidence.script();
        let mut search = Search::new(&self.0, script, None);
        search.run(engine, sandbox, cancel)?;
        let runner = Runner::new(engine.clone());
        let (steps, transcript) = runner.run_script(script, Format::VALUES, sandbox, cancel)?;
        let lacks = (transcript.all_faults()).any(|it| it.class() == ErrorClass::MissingFeature);
        let step = (steps.all.iter()).position(|it| Some(&it.body) == evidence.span.as_ref());
        Ok(Replay {
            presence: match search.found {
                Some(_) => Presence::Present,
                None if lacks || transcript.death.is_some() => Presence::Unknown,
                None => Presence::Absent,
            },
            answer: step.and_then(|step| transcript.answer(step)),
        })
    }
}
