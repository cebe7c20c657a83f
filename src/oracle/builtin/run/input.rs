//! What an engine is given to read.

use bstr::ByteSlice;

use super::{Client, Role, Shell, Steps};
use crate::dialect::is_among;

/// Marks what our own commands print.
const NO_STEP: usize = u32::MAX as usize;

/// A script with our own lines between its steps.
pub struct Input {
    pub text: Vec<u8>,
    /// The line on which each step starts, from 1.
    pub first_lines: Vec<usize>,
}

impl Input {
    pub fn new(shell: &Shell, steps: &Steps, setup: &str, marks_all: bool) -> Self {
        let (mut text, mut first_lines) = (Vec::new(), Vec::new());
        if shell.client == Client::Opaque {
            text.extend(steps.script);
            return Self { text, first_lines };
        }
        let (mut counted, mut lines) = (0, 1);
        // The script's own commands, and a start-up file's, may have changed the format.
        let mut follows_command = true;
        let mut follows_output = true;
        let mut delimiter = &b";"[..];
        for (number, step) in steps.all.iter().enumerate() {
            if follows_command && (step.role != Role::Command || number == 0) {
                shell.mark(NO_STEP, delimiter, &mut text);
                shell.mark_errors(NO_STEP, &mut text);
                text.extend(setup.as_bytes());
            }
            // A mark costs as much as an INSERT, so a run of those shares one.
            let prints = step.role != Role::Write || marks_all || !shell.names_lines();
            if prints || follows_output || number + 1 == steps.all.len() {
                shell.mark(number, delimiter, &mut text);
            }
            if step.has_command || follows_command || !shell.names_lines() {
                shell.mark_errors(number, &mut text);
            }
            (follows_command, follows_output) = (step.has_command, prints);

            lines += memchr::memchr_iter(b'\n', &text[counted..]).count();
            counted = text.len();
            first_lines.push(lines);
            if !step.is_left_out {
                if step.has_command {
                    delimiter = new_delimiter(steps.text(number)).unwrap_or(delimiter);
                }
                // What was in the middle of a line must not become a line for the shell.
                let starts_line = matches!(steps.script[..step.span.start], [] | [.., b'\n']);
                text.extend((!starts_line).then_some(b' '));
                text.extend(&steps.script[step.span.clone()]);
                text.extend((!text.ends_with(b"\n")).then_some(b'\n'));
            }
        }
        Self { text, first_lines }
    }
}

/// What ends statements after `command`, if that is mysql's `DELIMITER`.
fn new_delimiter(command: &[u8]) -> Option<&[u8]> {
    let mut words = command.fields_with(|c| c.is_ascii_whitespace());
    words
        .next()
        .filter(|word| is_among(word, r"delimiter \d"))?;
    Some(words.next()?.trim_with(|c| "'\"`".contains(c)))
}
