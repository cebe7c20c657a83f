//! What the user sees. All of it goes to standard error, so standard output can carry the result.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use console::style;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sql_reducer::search::Event;

use super::args::Args;
use super::stats::Figures;

const REDRAW: Duration = Duration::from_millis(100);
/// A log gets its first line after this long, and later ones at ever longer pauses, up to the next.
const FIRST_PAUSE: Duration = Duration::from_secs(10);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub struct Reporter {
    quiet: bool,
    verbose: bool,
    /// Drawn only on a terminal.
    progress: Option<ProgressBar>,
    /// Anywhere else it is printed now and then, until this is dropped.
    log: Option<Sender<()>>,
    began: Instant,
    tokens_before: usize,
}

impl Reporter {
    pub fn new(args: &Args) -> Self {
        let progress = (!args.quiet).then(|| {
            let layout = ProgressStyle::with_template("{spinner:.cyan} {elapsed:>3}  {wide_msg}");
            ProgressBar::new_spinner()
                .with_style(layout.expect("the template is valid"))
                .with_message("checking the original")
                .with_finish(ProgressFinish::AndClear)
        });
        let mut log = None;
        match &progress {
            Some(progress) if io::stderr().is_terminal() => progress.enable_steady_tick(REDRAW),
            Some(progress) => log = Some(log_now_and_then(progress.clone())),
            None => {}
        }
        Self {
            quiet: args.quiet,
            verbose: args.verbose,
            progress,
            log,
            began: Instant::now(),
            tokens_before: 0,
        }
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Started { original, failure } => {
                self.tokens_before = original.tokens;
                if !failure.is_empty() {
                    self.note(format_args!("Keeping this failure: {failure}"));
                }
            }
            Event::Trying { pass, tokens, runs } => {
                if let Some(progress) = &self.progress {
                    let rate = runs as f64 / self.began.elapsed().as_secs_f64();
                    let (now, before) = (style(tokens).for_stderr().bold(), self.tokens_before);
                    progress.set_message(format!(
                        "{now} of {before} tokens  {runs} runs  {rate:.1}/s  {pass}"
                    ));
                }
            }
            Event::Accepted {
                pass,
                tokens,
                bytes,
            } if self.verbose => {
                let seconds = self.began.elapsed().as_secs_f64();
                self.note(format_args!(
                    "{seconds:8.3} s {tokens:8} tokens {bytes:9} bytes  {pass}"
                ));
            }
            Event::Contradicted { in_parallel: true } => self.warn(
                "the oracle gave two verdicts on one script, so it is flaky or not safe in \
                 parallel (does it write a fixed path?); going on with one job",
            ),
            Event::Contradicted { in_parallel: false } => self.warn(
                "the oracle is flaky: it gave two verdicts on one script; going back to the last \
                 confirmed result, and repeating runs from now on",
            ),
            Event::Accepted { .. } | Event::Confirmed(_) => {}
        }
    }

    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            self.print(message);
        }
    }

    pub fn warn(&self, message: &str) {
        let label = style("warning:").for_stderr().yellow().bold();
        self.print(format_args!("{label} {message}"));
    }

    fn print(&self, message: impl Display) {
        match &self.progress {
            Some(progress) => progress.suspend(|| print_line(message)),
            None => print_line(message),
        }
    }

    /// Takes the progress line away. Returns whether there was one.
    pub fn clear(&mut self) -> bool {
        let progress = self.progress.take().inspect(ProgressBar::finish_and_clear);
        self.log.take().is_none() && progress.is_some()
    }

    /// Shows as much of `result` as fits on a screen.
    pub fn preview(&self, result: &[u8]) {
        const LINES: usize = 40;
        const CHARACTERS: usize = 3000;
        let shown = result
            .lines_with_terminator()
            .take(LINES)
            .flat_map(<[u8]>::chars);
        let text: String = (shown.take(CHARACTERS))
            .map(|c| if c.is_control() && c != '\n' { ' ' } else { c })
            .collect();
        let is_cut = text.chars().count() < result.chars().take(CHARACTERS + 1).count();
        self.note(format_args!(
            "{}\n{}",
            text.trim_end(),
            if is_cut { "...\n" } else { "" }
        ));
    }

    pub fn conclude(&self, figures: &Figures, result: Option<&Path>, backup: Option<&Path>) {
        if self.verbose {
            self.note(figures.table());
        }
        let mut line = style(figures.summary()).for_stderr().bold().to_string();
        if let Some(result) = result {
            line += &format!(": {}", result.display());
        }
        if let Some(backup) = backup {
            line += &format!(" (original: {})", backup.display());
        }
        self.note(line);
        if let Some(advice) = figures.advice() {
            self.note(advice);
        }
    }
}

/// On a thread of its own, since one run of the oracle may take minutes.
pub fn log_now_and_then(progress: ProgressBar) -> Sender<()> {
    let (stop, stopped) = mpsc::channel();
    thread::spawn(move || {
        let mut pause = FIRST_PAUSE;
        while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
            let elapsed = progress.elapsed();
            print_line(format_args!(
                "after {} s: {}",
                elapsed.as_secs(),
                progress.message()
            ));
            pause = elapsed.min(LONGEST_PAUSE);
        }
    });
    stop
}

pub fn print_error(error: &anyhow::Error) {
    let label = style("error:").for_stderr().red().bold();
    print_line(format_args!("{label} {error:#}"));
}

/// A closed standard error is no reason to lose a reduction.
pub fn print_line(message: impl Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
