//! What tells one crash from another: the signal, and the report that came with it.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use bstr::ByteSlice;
use nix::sys::signal::Signal;

use super::Message;

/// How many different reports of one run are kept.
const MOST_REPORTS: usize = 256;

/// One finding of an assertion, a sanitizer, an allocator, a runtime or valgrind.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Report {
    /// What went wrong and where, less what varies between runs and between scripts.
    headline: String,
    /// UBSan and valgrind carry on after a report.
    is_fatal: bool,
}

/// Picks the reports out of standard error.
#[derive(Default)]
pub struct CrashReports {
    reports: Vec<Report>,
    /// A report whose place is the first frame of a stack that is still to come.
    unplaced: Option<Report>,
    /// The first frame of the engine's own in a sanitizer's stack.
    sanitizer_frame: Option<String>,
}

impl CrashReports {
    pub fn read(&mut self, message: &Message) {
        for (number, line) in message.text.lines().enumerate() {
            let line = line[..line.len().min(1000)].to_str_lossy();
            // An ordinary error can quote any text of the script.
            let is_ordinary = number == 0 && message.is_labelled;
            if !is_ordinary || line.contains("INTERNAL Error: ") && !line.contains("near line") {
                self.read_line(&line);
            }
        }
    }

    fn read_line(&mut self, line: &str) {
        let report = |headline, is_fatal| Report { headline, is_fatal };
        if let Some(frame) = own_frame(line) {
            if let Some(mut report) = self.unplaced.take() {
                report.headline += &format!(" in {frame}");
                self.add(report);
            } else if line.trim_start().starts_with('#') {
                self.sanitizer_frame.get_or_insert(frame);
            }
        } else if line.contains("==ERROR: ") {
            self.sanitizer_frame = None;
        } else if let Some(mut headline) = fatal_headline(line) {
            // Every overflow by way of `memcpy` has the same summary.
            if line.starts_with("SUMMARY: ")
                && is_library_frame(line)
                && let Some(frame) = self.sanitizer_frame.take()
            {
                headline += &format!(", from {frame}");
            }
            self.add(report(headline, true));
        } else if let Some((place, what)) = line.split_once(": runtime error: ")
            && regex!(r"^\S+:\d+(:\d+)?$|^<unknown>$|\+0x[0-9a-f]+\)?$").is_match(place)
        {
            // The rest has the values, which a reduction changes.
            let what = without_values(what.split(": ").next().unwrap_or_default());
            self.add(report(format!("{place}: runtime error: {what}"), false));
        } else if line.starts_with("panic: ") || line.starts_with("fatal error: ") {
            let line = line.split(" [recovered").next().unwrap_or_default();
            self.await_place(report(without_values(line), true));
        } else if let Some(what) = valgrind_error(line) {
            self.await_place(report(without_values(what), false));
        }
    }

    fn await_place(&mut self, report: Report) {
        if let Some(earlier) = self.unplaced.replace(report) {
            self.add(earlier);
        }
    }

    fn add(&mut self, report: Report) {
        let has_room = self.reports.len() < MOST_REPORTS * (1 + usize::from(report.is_fatal));
        if has_room && !self.reports.contains(&report) {
            self.reports.push(report);
        }
    }

    /// How the engine died, if it did.
    pub fn death(mut self, status: ExitStatus) -> Option<Death> {
        use Signal::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};

        if let Some(report) = self.unplaced.take() {
            self.add(report);
        }
        // A wrapper script reports its child's signal as 128 plus the number.
        let relayed = || {
            let signal = Signal::try_from(status.code()? - 128).ok()?;
            matches!(signal, SIGABRT | SIGBUS | SIGFPE | SIGILL | SIGSEGV).then_some(signal)
        };
        let signal = (status.signal())
            .and_then(|number| Signal::try_from(number).ok())
            .or_else(relayed);
        let reports = self.reports;
        (signal.is_some() || !reports.is_empty()).then_some(Death { signal, reports })
    }
}

/// How one run died.
#[derive(Clone, Debug)]
pub struct Death {
    signal: Option<Signal>,
    reports: Vec<Report>,
}

impl Death {
    pub fn signal(&self) -> Option<&'static str> {
        self.signal.map(Signal::as_str)
    }

    /// False if the engine carried on after its reports.
    pub fn is_fatal(&self) -> bool {
        self.signal.is_some() || self.reports.iter().any(|report| report.is_fatal)
    }

    /// The report that ended the run. Failing that the one nearest to the signal, or the first.
    pub fn headline(&self) -> Option<&str> {
        let other = match self.signal {
            Some(_) => self.reports.last(),
            None => self.reports.first(),
        };
        let fatal = self.reports.iter().find(|report| report.is_fatal);
        fatal.or(other).map(|report| &*report.headline)
    }

    /// Whether this is the crash `known`, whatever else was reported on the way.
    pub fn is_like(&self, known: &Self) -> bool {
        let is_known = |report: &Report| Some(&*report.headline) == known.headline();
        self.signal == known.signal
            && (self.headline() == known.headline()
                || (self.reports.iter()).any(|report| !report.is_fatal && is_known(report)))
    }
}

impl fmt::Display for Death {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts = [self.signal(), self.headline()];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

/// A line that names a failed assertion, a sanitizer's finding, a heap abort or a Rust panic.
fn fatal_headline(line: &str) -> Option<String> {
    const MARKS: [&[&str]; 8] = [
        &["SUMMARY: ", "Sanitizer: "],
        &[": Assertion ", " failed"],
        &["Assertion failed: "],
        &["TRAP: "],
        &["thread '", " panicked at "],
        &["malloc: *** error"],
        &["*** ", " ***"],
        &["terminate called "],
    ];
    if let Some(at) = line.find("INTERNAL Error: ") {
        return Some(without_values(&line[at..]));
    }
    let is_glibc = regex!(concat!(
        r"^(?:(?:free|malloc|realloc|calloc|munmap_chunk|mremap_chunk|malloc_consolidate|",
        r"int_mallinfo|_int_\w+|tcache_\w+)(?:\(\))?: |double free or corruption|corrupted [a-z]|",
        r"invalid fastbin entry|break adjusted to free|Fatal glibc error: )"
    ))
    .is_match(line);
    let has_marks = (MARKS.iter()).any(|marks| marks.iter().all(|mark| line.contains(mark)));
    // This summary only repeats a `runtime error` line.
    let is_repeat = line.contains("SUMMARY: UndefinedBehaviorSanitizer: ")
        && !regex!(r"Sanitizer: (?:[A-Z]{3,}|stack-overflow)").is_match(line);
    // An offset such as `sqlite3+0x4f2a` is the same in every run, and tells places apart.
    let varying = regex!(
        r"(^|[^+])0x[0-9a-f]+|PID: \d+| ?\(\d+(?:,0x[0-9a-f]+)?\)|\d+ (?:byte|allocation)\(s\)"
    );
    (is_glibc || has_marks && !is_repeat).then(|| varying.replace_all(line, "$1").into_owned())
}

/// What valgrind says is wrong, if `line` opens one of its errors.
fn valgrind_error(line: &str) -> Option<&str> {
    let error = regex!(concat!(
        r"^==\d+== ((?:Invalid (?:read|write|free)|Mismatched free|Conditional jump|Jump to the ",
        r"invalid|Use of uninitialised|Syscall param|Source and destination overlap|Argument '|",
        r"Process terminating with).*)|^==\d+== \d.* (definitely lost) in loss record"
    ))
    .captures(line)?;
    Some(error.get(1).or(error.get(2))?.as_str())
}

/// The function in a line of a stack, unless it is a tool's, a runtime's or the C library's.
fn own_frame(line: &str) -> Option<String> {
    let frame = regex!(concat!(
        r"^==\d+== +(?:at|by) 0x[0-9A-F]+: (.+?) \([^()]*\)$", // valgrind
        r"|^ +#\d+ 0x[0-9a-f]+ in ([^ (]+)",                   // sanitizers
        r"|^([\w./-]+\.[\w.()*\[\]-]+)\([^()]*\)$"             // Go
    ))
    .captures(line)?;
    let function = frame.iter().skip(1).flatten().next()?.as_str();
    (!is_library_frame(line)).then(|| function.to_owned())
}

fn is_library_frame(line: &str) -> bool {
    let marks = [
        "vg_replace_",
        "vgpreload",
        "libc.so",
        "libasan",
        "libsanitizer",
        "compiler-rt",
        "__interceptor_",
        "__asan_",
    ];
    line.starts_with("runtime.") || marks.iter().any(|mark| line.contains(mark))
}

/// `text` with `_` for each number and each text in double quotes.
fn without_values(text: &str) -> String {
    let values = regex!(r#""[^"]*"|-?\b(?:0x[0-9a-fA-F]+|\d[\d.]*(?:e[-+]?\d+)?|inf|nan)\b"#);
    values.replace_all(text, "_").into_owned()
}

#[cfg(test)]
mod tests {
    use super::super::Messages;
    use super::*;

    fn death(stderr: &str) -> Option<Death> {
        let (mut messages, mut reports) = (Messages::default(), CrashReports::default());
        let mut take = |message| reports.read(&message);
        (stderr.lines()).for_each(|line| messages.push(line.as_bytes(), &mut take));
        messages.flush(&mut take);
        reports.death(ExitStatus::from_raw(1 << 8))
    }

    #[test]
    fn a_headline_keeps_the_place_and_loses_the_values() {
        for (stderr, headline) in [
            (
                "==7==ERROR: AddressSanitizer: SEGV on unknown address 0x10\n\
                 SUMMARY: AddressSanitizer: SEGV (sqlite3+0x4f2a) at 0x7ffe12",
                "SUMMARY: AddressSanitizer: SEGV (sqlite3+0x4f2a) at ",
            ),
            (
                "==7==ERROR: AddressSanitizer: heap-buffer-overflow\n    \
                 #0 0x7f1 in __interceptor_memcpy a.inc:8\n    #1 0x55 in concat db.c:9\n\
                 SUMMARY: AddressSanitizer: overflow a.inc:8 in __interceptor_memcpy",
                "SUMMARY: AddressSanitizer: overflow a.inc:8 in __interceptor_memcpy, from concat",
            ),
            (
                "Error: near line 1: no such table: t\n\
                 db.c:8:62: runtime error: signed integer overflow: 2147483647 + 27 cannot be\n\
                 SUMMARY: UndefinedBehaviorSanitizer: undefined-behavior db.c:8:62 in",
                "db.c:8:62: runtime error: signed integer overflow",
            ),
            (
                "db.c:3:1: runtime error: -1e+30 is outside the range of type 'int'\n\
                 free(): double free detected in tcache 2",
                "free(): double free detected in tcache 2",
            ),
            (
                "panic: runtime error: index out of range [5] with length 3\n\n\
                 goroutine 17 [running]:\npanic({0x4a, 0xc0})\n\t/go/panic.go:8 +0x1\n\
                 runtime.goPanicIndex(0x5, 0x3)\nexample.org/db.(*Plan).Next(0xc000, {0x1, 0x2})",
                "panic: runtime error: index out of range [_] with length _ in example.org/db.(*Plan).Next",
            ),
            (
                "==9== Memcheck, a memory error detector\n==9== Invalid read of size 8\n\
                 ==9==    at 0x484A: memmove (vg_replace_strmem.c:1382)\n\
                 ==9==    by 0x10F2: concat (db.c:9)\n==9==    by 0x10F9: main (db.c:20)",
                "Invalid read of size _ in concat",
            ),
            (
                "INTERNAL Error: Attempted to access index 3 within vector of size 3",
                "INTERNAL Error: Attempted to access index _ within vector of size _",
            ),
        ] {
            assert_eq!(death(stderr).unwrap().headline(), Some(headline));
        }
    }

    #[test]
    fn ordinary_messages_are_no_crash() {
        for stderr in [
            "Runtime error near line 1: integer overflow",
            "Parse error near line 1: no such column: a.c:1:1: runtime error: Assertion failed: x",
            "Parse error: x\n  SELECT 'Assertion failed: ' x y\n     error here ---^",
            "==9== Memcheck, a memory error detector\n==9== ERROR SUMMARY: 0 errors from 0 contexts",
        ] {
            assert!(death(stderr).is_none(), "{stderr}");
        }
    }
}
