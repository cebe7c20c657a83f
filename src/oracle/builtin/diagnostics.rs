//! Reading an engine's standard error: its own words, apart from the SQL that it quotes.

use std::sync::LazyLock;

use bstr::ByteSlice;
use regex_lite::Regex;

macro_rules! regex {
    ($pattern:literal) => {{
        static REGEX: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).unwrap());
        &*REGEX
    }};
}

/// The lines of `stderr`, less each excerpt of SQL and the line that points into it.
pub fn messages(stderr: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_pointer = |line: &[u8]| {
        matches!(
            line.trim_ascii(),
            b"^" | b"^--- error here" | b"error here ---^"
        )
    };
    let following = stderr.lines().skip(1).chain([&b""[..]]);
    (stderr.lines().zip(following))
        .filter(move |&(line, next)| !line.is_empty() && !is_pointer(line) && !is_pointer(next))
        .map(|(line, _)| line)
}

/// The line that names a failed assertion, a sanitizer's finding or a panic, less its addresses.
pub fn crash_headline(stderr: &[u8]) -> Option<String> {
    const MARKS: [&[&str]; 6] = [
        &["SUMMARY: ", "Sanitizer: "],
        &[": Assertion ", " failed"],
        &["Assertion failed: "],
        &["TRAP: "],
        &["thread '", " panicked at "],
        &["INTERNAL Error: "],
    ];
    let is_headline =
        |line: &&[u8]| (MARKS.iter()).any(|marks| marks.iter().all(|mark| line.contains_str(mark)));
    let line = messages(stderr).find(is_headline)?.to_str_lossy();
    // An offset such as `sqlite3+0x4f2a` is the same in every run, and tells places apart.
    let varying = regex!(r"(^|[^+])0x[0-9a-f]+|PID: \d+| \(\d+\)|\d+ (?:byte|allocation)\(s\)");
    Some(varying.replace_all(&line, "$1").into_owned())
}

/// A message less what a reduction or another version may change: places, names and numbers.
pub fn error_kind(message: &[u8]) -> String {
    let message = message.to_str_lossy();
    let mut message = message.as_ref();
    let labels = [
        "Parse error",
        "Runtime error",
        "Error",
        "ERROR",
        "near line",
        "in prepare,",
        "stepping,",
    ];
    while let Some(rest) = labels.iter().find_map(|label| message.strip_prefix(label)) {
        message = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':' || c == ' ');
    }
    let message = regex!(r" \(\d+\)$").replace(message, "");
    // Here the name is the whole point: it is the feature that one version lacks.
    if is_missing_feature(&message) {
        return message.to_lowercase();
    }
    let unquoted = regex!(r#""[^"]*"|'[^']*'|\d+"#).replace_all(&message, "_");
    let head = unquoted.split(": ").next().unwrap_or_default();
    head.to_owned()
}

pub fn is_missing_feature(kind: &str) -> bool {
    ["syntax error", "no such function", "no such module"]
        .iter()
        .any(|mark| kind.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_agree_on_the_kind_of_an_error() {
        for message in [
            "Error: near line 3: NOT NULL constraint failed: t.a",
            "Runtime error near line 12: NOT NULL constraint failed: u.b (19)",
        ] {
            assert_eq!(error_kind(message.as_bytes()), "NOT NULL constraint failed");
        }
        let syntax = b"Parse error near line 1: near \"RETURNING\": syntax error";
        assert_eq!(error_kind(syntax), "near \"returning\": syntax error");
    }

    #[test]
    fn a_headline_keeps_the_place_and_loses_the_address() {
        let report = b"==7==ERROR: AddressSanitizer: SEGV on unknown address 0x10\n\
            SUMMARY: AddressSanitizer: SEGV (sqlite3+0x4f2a) at 0x7ffe12\n";
        assert_eq!(
            crash_headline(report).unwrap(),
            "SUMMARY: AddressSanitizer: SEGV (sqlite3+0x4f2a) at "
        );
    }

    #[test]
    fn quoted_sql_is_no_headline() {
        let echo = b"Parse error: x\n  SELECT 'Assertion failed: ' x y\n     error here ---^\n";
        assert_eq!(crash_headline(echo), None);
    }
}
