//! A statement's rows, apart from their order and from a shell's way of printing them.

use std::fmt;
use std::io::Write;

use bstr::ByteSlice;
use xxhash_rust::xxh3::xxh3_64;

use super::NULL;

/// So much of one answer is kept to be shown, and so much of all the answers of one run.
const KEPT_OF_ONE: usize = 64 << 10;
const KEPT_OF_ALL: usize = 4 << 20;

/// The rows that a statement returned. Equal if they hold the same values in any order.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    count: u64,
    digest: u64,
    /// The first lines, each with its newline.
    kept: Vec<u8>,
}

impl Rows {
    pub(in crate::oracle) const NONE: &Self = &Self {
        count: 0,
        digest: 0,
        kept: Vec::new(),
    };

    /// How many lines the rows take: one each, unless a value holds a newline.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The lines as printed, or the first 64 KiB of them.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        (self.kept.lines()).map(|line| line.to_str_lossy().replace(NULL, "NULL"))
    }
}

impl PartialEq for Rows {
    fn eq(&self, other: &Self) -> bool {
        (self.count, self.digest) == (other.count, other.digest)
    }
}

impl Eq for Rows {}

impl fmt::Display for Rows {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 50;
        let mut lines: Vec<String> = self.lines().take(SHOWN).collect();
        match self.count - lines.len() as u64 {
            0 if self.count == 0 => lines.push("(no rows)".into()),
            0 => {}
            more => lines.push(format!("({more} more)")),
        }
        f.write_str(&lines.join("\n"))
    }
}

/// How floats are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// To 14 digits. Shells print 15, 17 or 20, and do not all round the 15th alike.
    Rounded,
    AsPrinted,
}

/// Which differences in print are differences in value.
#[derive(Clone, Copy)]
pub struct RowRules {
    pub precision: Precision,
    pub null_is_empty: bool,
    /// The values are SQL literals, which can be spelt in several ways.
    pub are_literals: bool,
}

/// Adds lines of output to [`Rows`].
pub struct RowReader {
    rules: RowRules,
    room: usize,
    line: Vec<u8>,
    /// Of a line that arrives in pieces, those so far. Where it is cut must not matter.
    long_line: Option<Box<xxhash_rust::xxh3::Xxh3Default>>,
}

impl RowReader {
    pub fn new(rules: RowRules) -> Self {
        Self {
            rules,
            room: KEPT_OF_ALL,
            line: Vec::new(),
            long_line: None,
        }
    }

    pub fn read(&mut self, rows: &mut Rows, piece: &[u8], ends_line: bool) {
        if !self.rules.are_literals {
            return self.add(rows, piece, ends_line);
        }
        // An escape can stand for a newline, which another shell prints as it is.
        let text = respell_literals(&piece.to_str_lossy());
        let mut lines = text.split('\n').peekable();
        while let Some(line) = lines.next() {
            self.add(rows, line.as_bytes(), ends_line || lines.peek().is_some());
        }
    }

    fn add(&mut self, rows: &mut Rows, piece: &[u8], ends_line: bool) {
        self.line.clear();
        normalize(piece, self.rules, &mut self.line);
        let room = self.room.min(KEPT_OF_ONE.saturating_sub(rows.kept.len()));
        if room > 0 && self.long_line.is_none() {
            let kept = &piece[..piece.len().min(room)];
            rows.kept.extend(kept.iter().chain(b"\n"));
            self.room = self.room.saturating_sub(kept.len() + 1);
        }
        if !ends_line || self.long_line.is_some() {
            self.long_line.get_or_insert_default().update(&self.line);
        }
        if ends_line {
            let long_line = self.long_line.take();
            let digest = long_line.map_or_else(|| xxh3_64(&self.line), |line| line.digest());
            rows.digest = rows.digest.wrapping_add(digest);
            rows.count += 1;
        }
    }
}

fn normalize(text: &[u8], rules: RowRules, normal: &mut Vec<u8>) {
    let mut rest = text;
    while let [byte, after @ ..] = rest {
        rest = match *byte {
            b'0'..=b'9' if rules.precision == Precision::Rounded => round_number(rest, normal),
            b'~' if rules.null_is_empty && rest.starts_with(NULL.as_bytes()) => &rest[NULL.len()..],
            // As SQLite's shell prints them from 3.50 on.
            ..b' ' if *byte != b'\t' => {
                normal.extend([b'^', byte + b'@']);
                after
            }
            _ => {
                normal.push(*byte);
                after
            }
        };
    }
}

/// Moves the number that `text` starts with to `normal`, and returns the rest.
fn round_number<'a>(text: &'a [u8], normal: &mut Vec<u8>) -> &'a [u8] {
    let digits_from = |at: usize| at + text[at..].iter().take_while(|c| c.is_ascii_digit()).count();
    let whole = digits_from(0);
    let fraction = match text[whole..] {
        [b'.', b'0'..=b'9', ..] => digits_from(whole + 1),
        _ => whole,
    };
    let end = match text[fraction..] {
        [b'e', b'+' | b'-', b'0'..=b'9', ..] => digits_from(fraction + 2),
        _ => fraction,
    };
    let (number, rest) = text.split_at(end);
    let parse = |text: &str| text.parse::<f64>().unwrap_or_default();
    // Short decimals stay as they are, since `1.5` and `1.50` are values of two types.
    if end == whole || (end == fraction && end < 15) {
        normal.extend(number);
        return rest;
    }
    // By way of 15 digits, since that is all that one of two shells may have printed.
    let value = parse(&format!("{:.14e}", parse(&number.to_str_lossy())));
    match parse(&format!("{value:.13e}")) {
        value if value.is_infinite() => normal.extend(b"Inf"),
        value => _ = write!(normal, "{value:?}"),
    }
    rest
}

/// `X'ab'` as `x'ab'`, and `unistr('\u0001')` as a plain string.
fn respell_literals(row: &str) -> String {
    let row = regex!(r"(^|[,(])X'").replace_all(row, "${1}x'");
    let unescape = |escape: &regex_lite::Captures| {
        let code = escape
            .get(1)
            .map(|code| u32::from_str_radix(code.as_str(), 16));
        String::from(
            code.and_then(|code| char::from_u32(code.ok()?))
                .unwrap_or('\\'),
        )
    };
    let plain = |call: &regex_lite::Captures| {
        (regex!(r"\\u([0-9a-f]{4})|\\\\").replace_all(&call[1], unescape)).into_owned()
    };
    (regex!(r"unistr\(('(?:[^']|'')*')\)").replace_all(&row, plain)).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Rows {
        let mut reader = RowReader::new(RowRules {
            precision: Precision::Rounded,
            null_is_empty: true,
            are_literals: true,
        });
        let mut rows = Rows::default();
        (text.split('\n')).for_each(|line| reader.read(&mut rows, line.as_bytes(), true));
        rows
    }

    #[test]
    fn ways_of_printing_are_equal() {
        for (one, other) in [
            ("1\n2", "2\n1"),
            ("a|0.333333333333333", "a|0.33333333333333332"),
            ("[-0.3]", "[-0.30000000000000004]"),
            ("1.0e+15", "1000000000000000.0"),
            ("9.22337203685478e+18", "9.2233720368547758e+18"),
            ("Inf", "9.0e+999"),
            ("'a\nb'", r"unistr('a\u000ab')"),
            ("\u{1}\r", "^A^M"),
            ("1|~reducer~null~", "1|"),
            ("X'ab','\u{1}\\'''", r"x'ab',unistr('\u0001\\''')"),
        ] {
            assert_eq!(rows(one), rows(other));
        }
    }

    #[test]
    fn values_are_not() {
        for (one, other) in [
            ("1", "1.0"),
            ("1.5", "1.50"),
            ("1\n1", "1"),
            ("9223372036854775807", "9223372036854775806"),
            ("0.333333333333333", "0.33333333333343"),
            ("1.0e+15", "1000000000000000"),
        ] {
            assert_ne!(rows(one), rows(other));
        }
    }
}
