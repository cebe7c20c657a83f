//! The user's own test as an oracle.

use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{self, Path};

use bstr::ByteSlice;

use super::furnishings::{head, is_binary_program};
use super::sandbox::{Program, Streams, explain};
use super::{Cancel, Finding, Oracle, Sandbox};

/// Oracles pipe or discard their engine's errors, and with them the shell's word that it is missing.
/// With this in its environment, bash also says so on the oracle's own standard error.
const REPORT_MISSING_PROGRAMS: (&str, &str) = (
    "BASH_FUNC_command_not_found_handle%%",
    r#"() { echo "$1: command not found" >&2
        [[ /dev/stderr -ef /proc/$$/fd/2 ]] || echo "$1: command not found" >>/proc/$$/fd/2
        return 127; }"#,
);

/// A program that exits 0 if the script in `$TEST_CASE_LOCATION`, or `./query.sql`, shows the bug.
pub struct Script {
    program: Program,
    sandbox: Sandbox,
}

impl Script {
    /// Prepares to run the test at `path`, which needs neither a run bit nor a `#!` line.
    pub fn new(path: &Path, sandbox: Sandbox) -> io::Result<Self> {
        let program = launcher(path).map_err(|error| explain(error, "run", path))?;
        Ok(Self { program, sandbox })
    }
}

impl Oracle for Script {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        let run = (self.sandbox).run(&self.program, Streams::Silent, candidate, cancel)?;
        Ok(run.exit.status.success())
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        let mut program = self.program.clone();
        let (name, value) = REPORT_MISSING_PROGRAMS;
        program.environment.push((name.into(), value.into()));
        let run = (self.sandbox).run(&program, Streams::Captured, script, cancel)?;
        let mut account = self.sandbox.account(&self.program, &run);
        let says_not_found = |line: &[u8]| line.ends_with(b" not found");
        let printed = [&run.exit.stdout, &run.exit.stderr];
        if run.exit.status.code() == Some(127)
            || (printed.iter()).any(|stream| stream.bytes().lines().any(says_not_found))
        {
            account += "  cause:   it calls a program that is missing or not on PATH\n";
        }
        Ok(Finding {
            interesting: run.exit.status.success(),
            account,
            failure: String::new(),
            files_made: run.files_made,
        })
    }
}

/// Does the kernel's work on the `#!` line, so that the file need only be readable.
fn launcher(path: &Path) -> io::Result<Program> {
    const LONGEST_FIRST_LINE: usize = 4096;

    let path = path::absolute(path)?;
    if is_binary_program(&path)? {
        return Ok(Program {
            path,
            ..Program::default()
        });
    }
    let head = head(&path, LONGEST_FIRST_LINE)?;
    let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&head);
    let line = head.lines_with_terminator().next().unwrap_or_default();
    let words: Vec<&[u8]> = match line.strip_prefix(b"#!").map(<[u8]>::trim_ascii) {
        Some(shebang) if !shebang.is_empty() => (shebang.splitn(2, u8::is_ascii_whitespace))
            .map(<[u8]>::trim_ascii)
            .collect(),
        // Typed at a prompt, such a file is run by the user's shell, and bash also runs plain sh.
        _ if which::which("bash").is_ok() => vec![b"bash"],
        _ => vec![b"sh"],
    };
    if line.ends_with(b"\r\n") && words.iter().any(|word| word.ends_with(b"sh")) {
        return Err(io::Error::other(
            "it has Windows (CRLF) line ends, which a shell misreads; convert it with dos2unix",
        ));
    }
    let mut words = words.into_iter().map(OsStr::from_bytes);
    let interpreter = words.next().unwrap_or_default();
    Ok(Program {
        path: which::which(interpreter).map_err(|_| {
            let name = interpreter.display();
            io::Error::other(format!("its interpreter {name} is missing"))
        })?,
        arguments: words.chain([path.as_os_str()]).map(Into::into).collect(),
        environment: Vec::new(),
    })
}
