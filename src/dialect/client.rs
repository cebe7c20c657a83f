//! What the duckdb, psql and mysql clients do with a script: end statements, and keep some lines
//! for themselves.

use std::ops::Range;

use bstr::ByteSlice;

use super::scan::{self, Scanned};
use super::{Dialect, Event, Lexeme, Role, is_among, next_line, shell_line};
use crate::lexer::{Keyword as K, TokenKind as T};

/// mysql's commands that take the rest of their line, even if it holds a semicolon.
const MYSQL_LINE_COMMANDS: &str = "delimiter source system tee pager connect edit prompt";
/// Those that are the client's only on a line without a terminator.
const MYSQL_BARE_COMMANDS: &str = "use charset warnings nowarning notee nopager status quit exit";
/// psql's commands that send the statement before them.
const PSQL_SENDERS: &str = r"\g \gx \gset \gexec \gdesc \watch \crosstabview \parse \sendpipeline";

/// Reads a script from its start.
pub(super) struct Client<'a> {
    dialect: Dialect,
    text: &'a [u8],
    at: usize,
    has_commands: bool,
    delimiter: &'a [u8],
    statement: Statement<'a>,
    /// Where the last statement ended.
    end: usize,
}

/// What has been seen of the current statement.
#[derive(Default)]
struct Statement<'a> {
    first: &'a [u8],
    previous: &'a [u8],
    tokens: usize,
    is_routine: bool,
    language: Option<&'a [u8]>,
    parentheses: usize,
    /// Open `BEGIN`s of a routine, and `CASE`s within them.
    blocks: usize,
    in_live_comment: bool,
    /// The tag that closes the body being read.
    closing_tag: Option<Range<usize>>,
    reads_data: bool,
    /// Where its rows start, once that is known.
    data: Option<usize>,
    is_over: bool,
}

impl<'a> Client<'a> {
    pub fn new(dialect: Dialect, text: &'a [u8]) -> Self {
        Self {
            dialect,
            text,
            at: 0,
            has_commands: true,
            delimiter: b";",
            statement: Statement::default(),
            end: 0,
        }
    }

    pub fn for_fragment(dialect: Dialect, text: &'a [u8]) -> Self {
        Self {
            has_commands: false,
            ..Self::new(dialect, text)
        }
    }

    /// The token at the cursor, which may be white space or a comment.
    fn scan(&mut self) -> Scanned {
        let rest = &self.text[self.at..];
        if let Some(tag) = self.statement.closing_tag.clone() {
            if self.at < tag.start {
                return scan::token(self.dialect, &self.text[self.at..tag.start]);
            }
            self.statement.closing_tag = None;
            return (T::RightParen, Role::BodyQuote, tag.len());
        }
        match self.statement.data {
            Some(data) if self.at < data => {
                return scan::token(self.dialect, &rest[..data - self.at]);
            }
            Some(_) => {
                let line = &rest[..next_line(rest, 0)];
                self.statement.is_over = matches!(line, b"\\.\n" | b"\\.\r\n");
                return (T::LineComment, Role::DataLine, line.len());
            }
            None => {}
        }
        if self.has_commands && self.starts_command(rest) {
            return (
                T::LineComment,
                Role::ShellLine,
                shell_line(rest, 0).bytes.end,
            );
        }
        match self.dialect {
            Dialect::Mysql => self.scan_mysql(rest),
            Dialect::Postgres => self.scan_postgres(rest),
            _ => scan::token(self.dialect, rest),
        }
    }

    fn starts_command(&self, rest: &[u8]) -> bool {
        let is_first = self.statement.tokens == 0;
        let starts_line = || matches!(self.text[..self.at], [] | [.., b'\n']);
        match (self.dialect, rest) {
            // In every dialect, so that a wrong guess lays no dot-command open to edits.
            (_, [b'.', ..]) | (Dialect::Duckdb, [b'#', ..]) => is_first && starts_line(),
            (Dialect::Mysql, [b'\\', b'g' | b'G' | b'N', ..]) | (Dialect::Duckdb, _) => false,
            (_, [b'\\', next, ..]) => next.is_ascii_alphabetic() || b"!?.".contains(next),
            (Dialect::Mysql, [b'A'..=b'Z' | b'a'..=b'z', ..]) if is_first => {
                let word = &rest[..scan::token(self.dialect, rest).2];
                is_among(word, MYSQL_LINE_COMMANDS)
                    || is_among(word, MYSQL_BARE_COMMANDS)
                        && starts_line()
                        && !rest[..next_line(rest, 0)].contains_str(self.delimiter)
            }
            _ => false,
        }
    }

    fn scan_mysql(&mut self, rest: &[u8]) -> Scanned {
        let terminators = [self.delimiter, br"\g", br"\G"];
        if let Some(terminator) = terminators.iter().find(|end| rest.starts_with(end)) {
            self.statement.is_over = true;
            return (T::Semicolon, Role::Plain, terminator.len());
        }
        if self.statement.in_live_comment && rest.starts_with(b"*/") {
            self.statement.in_live_comment = false;
            return (T::RightParen, Role::LiveComment, 2);
        }
        let token @ (kind, role, length) = scan::token(self.dialect, rest);
        self.statement.in_live_comment |= role == Role::LiveComment;
        // The delimiter may cut a word short: `END$$`.
        let is_cut = |&at: &usize| rest[at..].starts_with(self.delimiter);
        let is_bare = !kind.is_trivia() && rest[..length].find_byteset("'\"`").is_none();
        match (1..length).take_while(|_| is_bare).find(is_cut) {
            Some(cut) => scan::token(self.dialect, &rest[..cut]),
            None => token,
        }
    }

    fn scan_postgres(&mut self, rest: &[u8]) -> Scanned {
        let token @ (kind, _, length) = scan::token(self.dialect, rest);
        match scan::dollar_tag(rest) {
            Some(tag) if kind == T::String && self.is_body(&rest[length..]) => {
                self.statement.closing_tag = Some(self.at + length - tag..self.at + length);
                (T::LeftParen, Role::BodyQuote, tag)
            }
            // The colon of a slice: `a[1:n]`.
            _ if rest[0] == b':'
                && kind == T::Variable
                && self.text[..self.at]
                    .last()
                    .is_some_and(u8::is_ascii_alphanumeric) =>
            {
                (T::Arrow, Role::Binding, 1)
            }
            _ => token,
        }
    }

    /// Whether the dollar-quoted string at the cursor holds SQL, given what comes `after` it.
    fn is_body(&self, after: &[u8]) -> bool {
        /// Enough for the options that can stand between a body and its language.
        const LOOKAHEAD: usize = 200;
        let Statement {
            first, previous, ..
        } = self.statement;
        let options = after[..after.len().min(LOOKAHEAD)].split_str(";").next();
        let words = options.unwrap_or_default().fields_with(char::is_whitespace);
        let later = words.skip_while(|word| !is_among(word, "language")).nth(1);
        let language = self.statement.language.or(later);
        (is_among(first, "do") || self.statement.is_routine && is_among(previous, "as"))
            && language.is_none_or(|name| is_among(&crate::lexer::unquote(name), "sql plpgsql"))
    }

    fn note_command(&mut self, line: &'a [u8]) {
        let mut words = line.fields_with(char::is_whitespace);
        let command = words.next().unwrap_or_default();
        let is_psql = self.dialect == Dialect::Postgres;
        if !is_psql
            && (is_among(command, "delimiter") || command == br"\d")
            && let Some(delimiter) = words.next()
        {
            self.delimiter = match delimiter {
                [b'\'' | b'"' | b'`', inside @ .., _] if !inside.is_empty() => inside,
                bare => bare,
            };
        }
        let is_stdin = |word: &[u8]| is_among(word.trim_end_with(|c| c == ';'), "stdin");
        if is_psql && is_among(command, r"\copy") && words.any(is_stdin) {
            self.statement.reads_data = true;
            self.finish();
        } else if self.statement.tokens == 0 || is_psql && is_among(command, PSQL_SENDERS) {
            self.finish();
        }
    }

    /// Follows psql, for which parentheses and a routine's `BEGIN ATOMIC` hide a semicolon.
    fn note_postgres(&mut self, kind: T, role: Role, word: &'a [u8]) {
        let statement = &mut self.statement;
        let is_outermost = statement.parentheses == 0;
        match kind {
            _ if role != Role::Plain || statement.closing_tag.is_some() => {}
            T::LeftParen => statement.parentheses += 1,
            T::RightParen => statement.parentheses = statement.parentheses.saturating_sub(1),
            _ if !is_outermost => {}
            T::Semicolon if statement.blocks == 0 => self.finish(),
            T::Keyword(K::Begin) if statement.is_routine => statement.blocks += 1,
            T::Keyword(K::Case) if statement.blocks > 0 => statement.blocks += 1,
            T::Keyword(K::End) => statement.blocks = statement.blocks.saturating_sub(1),
            _ if is_among(statement.previous, "language") => statement.language = Some(word),
            _ if is_among(statement.first, "copy") => {
                statement.reads_data |=
                    is_among(statement.previous, "from") && is_among(word, "stdin");
            }
            _ if is_among(statement.first, "create")
                && is_among(statement.previous, "create replace") =>
            {
                statement.is_routine |= is_among(word, "function procedure");
            }
            _ => {}
        }
    }

    /// Ends the statement, unless rows follow it.
    fn finish(&mut self) {
        if self.statement.reads_data {
            self.statement
                .data
                .get_or_insert(next_line(self.text, self.at));
        } else {
            self.statement.is_over = true;
        }
    }
}

impl Iterator for Client<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        while !self.statement.is_over && self.at < self.text.len() {
            let (kind, role, length) = self.scan();
            let bytes = self.at..self.at + length;
            let word = &self.text[bytes.clone()];
            self.at = bytes.end;
            match (role, self.dialect) {
                (Role::Plain, _) if kind.is_trivia() => continue,
                (Role::ShellLine, _) => {
                    self.note_command(word);
                    self.at = next_line(self.text, self.at);
                }
                (_, Dialect::Postgres) => self.note_postgres(kind, role, word),
                (_, Dialect::Duckdb) => self.statement.is_over = kind == T::Semicolon,
                _ => {}
            }
            if self.statement.tokens == 0 {
                self.statement.first = word;
            }
            self.statement.previous = word;
            self.statement.tokens += 1;
            return Some(Event::Token(Lexeme { kind, role, bytes }));
        }
        self.statement = Statement::default();
        let start = std::mem::replace(&mut self.end, self.at);
        (start < self.at).then_some(Event::End(self.at))
    }
}
