//! What one engine made of each step of a script.

use std::collections::BTreeMap;
use std::io;

use bstr::ByteSlice;

use super::input::Input;
use super::{Client, Format, Role, Shell, Steps};
use crate::oracle::builtin::output::{
    CrashReports, Death, ErrorClass, Lines, Message, Messages, RowReader, Rows, mark_number,
};
use crate::oracle::builtin::{Answer, Engine};
use crate::oracle::capture::Stream;
use crate::oracle::sandbox::Run;
use crate::oracle::{Cancel, Sandbox};

/// How many kinds of error are kept that belong to no step.
const MOST_LOOSE_FAULTS: usize = 1000;

/// An error.
#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: String,
    pub message: String,
}

impl Fault {
    pub fn class(&self) -> ErrorClass {
        ErrorClass::of(&self.kind)
    }

    pub fn answer(&self) -> Answer {
        Answer::Error {
            kind: self.kind.clone(),
            message: self.message.clone(),
        }
    }
}

pub struct Transcript {
    /// Only of the steps that printed something.
    rows: BTreeMap<usize, Rows>,
    /// The first error of each step that had one.
    pub faults: BTreeMap<usize, Fault>,
    /// The errors that belong to no step, by kind.
    pub loose_faults: BTreeMap<String, Fault>,
    /// The last step that is known to have started.
    pub last_step: Option<usize>,
    pub death: Option<Death>,
    pub run: Run,
}

impl Transcript {
    /// Runs `steps` on `engine`, which is a `shell`.
    pub fn of(
        engine: &Engine,
        shell: &Shell,
        steps: &Steps,
        format: Format,
        sandbox: &Sandbox,
        cancel: &Cancel,
    ) -> io::Result<Self> {
        let setup = shell.setup(format, engine, steps);
        let input = Input::new(shell, steps, &setup.commands, format.marks_all);
        let is_opaque = shell.client == Client::Opaque;
        let mut reader = Reader {
            steps,
            first_lines: &input.first_lines,
            names_lines: shell.names_lines(),
            printing: is_opaque.then_some(0),
            complaining: None,
            skips_headers: setup.skips_headers,
            is_at_header: false,
            has_started: !shell.marks_errors(),
            row_reader: RowReader::new(setup.rules),
            reports: CrashReports::default(),
            rows: BTreeMap::new(),
            faults: BTreeMap::new(),
            loose_faults: BTreeMap::new(),
            last_step: is_opaque.then_some(0),
        };
        let (mut stdout, mut stderr, mut messages) = <(Lines, Lines, Messages)>::default();
        let mut watch = |stream, bytes: &[u8]| match stream {
            Stream::Out => stdout.push(bytes, |piece, ends| reader.output(piece, ends)),
            Stream::Err => stderr.push(bytes, |piece, _| reader.complaint(piece, &mut messages)),
        };
        let run = engine.run_watched(sandbox, &input.text, &mut watch, cancel)?;
        stdout.finish(|piece, ends| reader.output(piece, ends));
        stderr.finish(|piece, _| reader.complaint(piece, &mut messages));
        messages.flush(&mut |message| reader.message(&message));

        let status = run.exit.status;
        let mut transcript = Self {
            rows: reader.rows,
            faults: reader.faults,
            loose_faults: reader.loose_faults,
            last_step: reader.last_step,
            // Our own SIGKILL is no crash.
            death: (reader.reports.death(status)).filter(|_| !cancel.has_fired()),
            run,
        };
        let has_commands = steps.all.iter().any(|step| step.has_command);
        if transcript.death.is_some() {
            transcript.loose_faults.clear();
        } else if !status.success() && !has_commands && transcript.all_faults().next().is_none() {
            let (kind, message) = (status.to_string(), status.to_string());
            (transcript.loose_faults).insert(kind.clone(), Fault { kind, message });
        }
        if setup.has_headers {
            // Only some shells print a header over no rows.
            transcript.rows.retain(|_, rows| rows.count() > 1);
        }
        Ok(transcript)
    }

    pub fn rows(&self, step: usize) -> &Rows {
        self.rows.get(&step).unwrap_or(Rows::NONE)
    }

    pub fn all_faults(&self) -> impl Iterator<Item = &Fault> {
        self.faults.values().chain(self.loose_faults.values())
    }

    /// Whether `step` ran to its end, with or without an error.
    pub fn has_run(&self, step: usize) -> bool {
        let is_cut_short = self.death.as_ref().is_some_and(Death::is_fatal);
        (self.last_step).is_some_and(|last| step < last || step == last && !is_cut_short)
    }

    /// `None` if the run ended before `step`.
    pub fn answer(&self, step: usize) -> Option<Answer> {
        if self.has_run(step) {
            let fault = self.faults.get(&step);
            return Some(
                fault.map_or_else(|| Answer::Rows(self.rows(step).clone()), Fault::answer),
            );
        }
        let death = self.death.as_ref().filter(|_| self.last_step == Some(step));
        death.map(|death| Answer::Crash(death.to_string()))
    }
}

/// Sorts an engine's output by step.
struct Reader<'a> {
    steps: &'a Steps<'a>,
    first_lines: &'a [usize],
    names_lines: bool,
    /// The step of the latest mark on each stream.
    printing: Option<usize>,
    complaining: Option<usize>,
    skips_headers: bool,
    is_at_header: bool,
    /// Whether the start-up file and our own commands are over.
    has_started: bool,
    row_reader: RowReader,
    reports: CrashReports,
    rows: BTreeMap<usize, Rows>,
    faults: BTreeMap<usize, Fault>,
    loose_faults: BTreeMap<String, Fault>,
    last_step: Option<usize>,
}

impl Reader<'_> {
    fn output(&mut self, piece: &[u8], ends_line: bool) {
        if let Some(number) = mark_number(piece) {
            self.printing = (number < self.steps.all.len()).then_some(number);
            self.last_step = self.last_step.max(self.printing);
            self.is_at_header = self.skips_headers;
        } else if self.is_at_header {
            self.is_at_header = !ends_line;
        } else if let Some(step) = self.printing
            && self.steps.all[step].role != Role::Command
        {
            let rows = self.rows.entry(step).or_default();
            self.row_reader.read(rows, piece, ends_line);
        }
    }

    fn complaint(&mut self, line: &[u8], messages: &mut Messages) {
        match mark_number(line).filter(|_| line.starts_with(b"~")) {
            Some(number) => {
                messages.flush(&mut |message| self.message(&message));
                self.complaining = (number < self.steps.all.len()).then_some(number);
                self.has_started = self.complaining.is_some();
            }
            None => messages.push(line, &mut |message| self.message(&message)),
        }
    }

    fn message(&mut self, message: &Message) {
        self.reports.read(message);
        if !message.is_error || !self.has_started {
            return;
        }
        let marked = (self.complaining)
            .filter(|&step| !self.names_lines || self.steps.all[step].has_command);
        let named = || {
            let line = message.line?;
            (self.first_lines.partition_point(|&first| first <= line)).checked_sub(1)
        };
        let fault = || {
            let words = message.words();
            Fault {
                kind: message.kind(),
                message: words[..words.floor_char_boundary(1000)].to_owned(),
            }
        };
        match marked.or_else(named) {
            Some(step) if self.faults.contains_key(&step) => {}
            Some(step) => {
                self.last_step = self.last_step.max(Some(step));
                let fault = fault();
                // A shell's other complaints are about its own commands, and no answer.
                let is_sql = self.steps.all[step].role != Role::Command;
                if is_sql || fault.kind.as_bytes().contains_str("command") {
                    self.faults.insert(step, fault);
                }
            }
            None if self.loose_faults.len() < MOST_LOOSE_FAULTS => {
                let fault = fault();
                (self.loose_faults.entry(fault.kind.clone())).or_insert(fault);
            }
            None => {}
        }
    }
}
