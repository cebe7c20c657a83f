//! An engine's standard error as whole messages, apart from the SQL that it quotes.

use std::mem;

use bstr::ByteSlice;

use super::MARK;

/// A longer message is handed on in parts.
const LONGEST_MESSAGE: usize = 64 << 10;

/// One message, of any number of lines.
#[derive(Clone, Debug, Default)]
pub struct Message {
    pub text: Vec<u8>,
    /// The length of the client's prefix, such as `Parse error near line 3: `.
    prefix: usize,
    /// The line of the input that the prefix names.
    pub line: Option<usize>,
    /// Whether it starts as the errors of a known client do.
    pub is_labelled: bool,
    /// False for notices, warnings and the later parts of a long message.
    pub is_error: bool,
}

impl Message {
    fn starting_with(line: &[u8]) -> Self {
        let head = line[..line.len().min(200)].to_str_lossy();
        let prefix = regex!(concat!(
            r"^(?:psql:\S*?(\d+): )?(?:",
            r"(?:ERROR|FATAL|PANIC):  ",
            r"|ERROR(?: \d+(?: \(\w+\))?)?(?: at line (\d+)(?: in file: '[^']*')?)?: ",
            r"|(?:Parse error|Runtime error|Error)(?::? near line (\d+)[^:]*)?: ",
            r"(?:in prepare, |stepping, )?",
            // DuckDB's class of error is part of the message.
            r"|(?:[A-Z][A-Za-z]*(?: [A-Za-z]+){0,3} Error: )()",
            r"|(?:NOTICE:|WARNING:|INFO:|LOG:|DEBUG:|\S+: \[Warning\]|(?:==|--)\d+(?:==|--))())"
        ))
        .captures(&head);
        let group = |number| prefix.as_ref()?.get(number);
        let is_notice = group(5).is_some();
        Self {
            text: line.to_vec(),
            prefix: (group(0).filter(|_| group(4).is_none())).map_or(0, |all| all.end()),
            line: (1..=3).find_map(|number| group(number)?.as_str().parse().ok()),
            is_labelled: prefix.is_some() && !is_notice,
            is_error: !is_notice,
        }
    }

    /// The message less the client's prefix, whose line numbers are not the user's.
    pub fn words(&self) -> String {
        let mut words = self.text.to_str_lossy().into_owned();
        words.drain(..self.prefix);
        words
    }

    /// The first line less what a reduction or another version may change: names and numbers.
    pub fn kind(&self) -> String {
        let words = self.words();
        let mut line = words.lines().next().unwrap_or_default();
        if let Some((text, code)) = line.rsplit_once(" (")
            && (code.strip_suffix(')')).is_some_and(|code| code.parse::<u16>().is_ok())
        {
            line = text;
        }
        if line.contains("error in your SQL syntax") {
            return "syntax error".into();
        }
        // Here the name is the whole point: it is the feature that one version lacks.
        if ErrorClass::of(line) == ErrorClass::MissingFeature {
            return regex!(r"(\w)\(.*\)").replace(line, "$1").to_lowercase();
        }
        let class = line.find(" Error: ").map_or(0, |at| at + " Error: ".len());
        let details = regex!(r#""[^"]*"|(^|\W)'[^']*'|\d+"#);
        let line = details.replace_all(&line[..line.floor_char_boundary(300)], "${1}_");
        let class = line.floor_char_boundary(class);
        let end = line[class..].find(": ").map_or(line.len(), |at| class + at);
        let names = regex!(r"(^table |^index |^view |^trigger |with name |named )\S+");
        names.replace_all(&line[..end], "${1}_").into()
    }
}

/// What an error says about the engine that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorClass {
    /// It lacks some syntax, function, type or command.
    MissingFeature,
    /// It knows no table or column of some name, which may be a feature or a bug.
    UnknownName,
    /// Its data or its own state is damaged.
    Corruption,
    /// It took the statement, and then met data that it could not handle.
    Execution,
    Other,
}

impl ErrorClass {
    /// The class of a message's first line, or of its kind.
    pub fn of(message: &str) -> Self {
        const FEATURES: &[&str] = &[
            "syntax error",
            "parser error",
            "unrecognized token",
            "unrecognized command",
            "unrecognized configuration",
            "unknown command",
            "invalid command",
            "unknown table option",
            "unknown system variable",
            "unknown join type",
            "unknown or unsupported",
            "no such function",
            "no such module",
            "no such tokenizer",
            "no such collation",
            "no such table: sqlite_",
            "no such table: pragma_",
            "no such table: json",
            "no such table: generate_series",
            "no such table: dbstat",
            "wrong number of arguments to function",
            "no function matches",
            "function with name",
            "type with name",
            "not supported",
            "only supported",
            "not currently supported",
            "not yet support",
            "n't yet support",
            "not implemented",
            "unsupported",
            "is required before having",
        ];
        const EXECUTION: &[&str] = &[
            "constraint",
            "duplicate",
            "overflow",
            "out of range",
            "mismatch",
            "malformed json",
            "by zero",
            "conversion error",
            "too big",
            "memory",
            "locked",
            "logic error",
            "i/o",
        ];
        let message = message.to_lowercase();
        let has = |marks: &[&str]| marks.iter().any(|mark| message.contains(mark));
        let is_absent = has(&["does not exist", "doesn't exist"]);
        let is_built_in = ["function ", "type ", "operator "].map(|it| message.starts_with(it));
        if has(FEATURES) || is_absent && is_built_in.contains(&true) {
            Self::MissingFeature
        } else if is_absent || has(&["no such ", "not found", "unknown column", "has no column"]) {
            Self::UnknownName
        } else if has(&[
            "image is malformed",
            "malformed database",
            "corrupt",
            "internal",
        ]) {
            Self::Corruption
        } else if has(EXECUTION) {
            Self::Execution
        } else {
            Self::Other
        }
    }
}

/// The number in one of our own lines.
pub fn mark_number(line: &[u8]) -> Option<usize> {
    let (_, number) = line[..line.len().min(100)].split_once_str(MARK)?;
    let digits = number.iter().take_while(|byte| byte.is_ascii_digit());
    number[..digits.count()].to_str().ok()?.parse().ok()
}

/// Gathers lines into messages.
#[derive(Default)]
pub struct Messages {
    /// The latest line, which the next may show to be an excerpt of SQL.
    held: Vec<u8>,
    open: Option<Message>,
}

impl Messages {
    pub fn push(&mut self, line: &[u8], take: &mut impl FnMut(Message)) {
        let is_pointer = match line.trim_ascii() {
            b"^--- error here" | b"error here ---^" => true,
            text => !text.is_empty() && text.iter().all(|&byte| byte == b'^'),
        };
        if is_pointer {
            self.held.clear();
        } else {
            let held = mem::replace(&mut self.held, line.to_vec());
            self.add(held.trim_ascii_end(), take);
        }
    }

    /// Ends the message that is open.
    pub fn flush(&mut self, take: &mut impl FnMut(Message)) {
        self.push(b"", take);
        self.open.take().map(take);
    }

    fn add(&mut self, line: &[u8], take: &mut impl FnMut(Message)) {
        if line.is_empty() {
            return;
        }
        let mut new = Message::starting_with(line);
        if let Some(open) = &mut self.open
            && (new.is_error && !new.is_labelled)
            && (open.is_labelled || !open.is_error || line[0].is_ascii_whitespace())
        {
            if open.text.len() < LONGEST_MESSAGE {
                return open.text.extend(b"\n".iter().chain(line));
            }
            new.is_error = false;
        }
        self.open.replace(new).map(take);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn errors(stderr: &str) -> Vec<Message> {
        let (mut messages, mut all) = (Messages::default(), Vec::new());
        let mut take = |message| all.push(message);
        (stderr.lines()).for_each(|line| messages.push(line.as_bytes(), &mut take));
        messages.flush(&mut take);
        all.retain(|message| message.is_error);
        all
    }

    #[test]
    fn a_kind_survives_prefixes_names_and_further_lines() {
        #[rustfmt::skip]
        let table = [
            ("Error: near line 3: CHECK constraint failed: p", "CHECK constraint failed", Some(3)),
            ("Runtime error near line 12: CHECK constraint failed: a > 0\n  AND a < 9\nOR b (19)",
             "CHECK constraint failed", Some(12)),
            ("Error near line 5: integer overflow", "integer overflow", Some(5)),
            ("Error: near line 2: stepping, integer overflow (1)", "integer overflow", Some(2)),
            ("Parse error near line 1: near \"RETURNING\": syntax error\n  x RETURNING\n  ^--- error here",
             "near \"returning\": syntax error", Some(1)),
            ("Error: near line 1: table t has 2 columns but 3 values were supplied",
             "table _ has _ columns but _ values were supplied", Some(1)),
            ("psql:<stdin>:7: ERROR:  division by zero\nCONTEXT:  SQL function", "division by zero", Some(7)),
            ("NOTICE:  skipping\nHINT:  x\nERROR:  relation \"t\" does not exist\nLINE 1: TABLE t\n      ^",
             "relation _ does not exist", None),
            ("ERROR:  function f(integer) does not exist", "function f does not exist", None),
            ("ERROR 1062 (23000) at line 4: Duplicate entry '1' for key 't.a'",
             "Duplicate entry _ for key _", Some(4)),
            ("ERROR 1050 (42S01) at line 2: Can't drop 't'", "Can't drop _", Some(2)),
            ("Catalog Error: Table with name p does not exist!\nDid you mean \"pg_am\"?",
             "Catalog Error: Table with name _ does not exist!", None),
            ("Out of Range Error: Overflow in addition of INT32 (1 + 2)!",
             "Out of Range Error: Overflow in addition of INT_ (_ + _)!", None),
        ];
        for (stderr, kind, line) in table {
            let found: Vec<_> = (errors(stderr).iter())
                .map(|error| (error.kind(), error.line))
                .collect();
            assert_eq!(found, [(kind.to_owned(), line)]);
        }
    }

    #[test]
    fn quoted_sql_is_no_part_of_a_message() {
        let echo = "Parse error: x\n  SELECT 'Assertion failed: ' x y\n     error here ---^\n";
        assert_eq!(errors(echo)[0].text, b"Parse error: x");
    }
}
