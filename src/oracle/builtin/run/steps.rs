//! A script as the steps whose answers are compared.

use std::ops::Range;

use bstr::ByteSlice;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Client;
use crate::dialect::{self, Dialect, Event};
use crate::lexer::{self, StatementKind, TokenKind};

/// Where one step ends and the next starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    Statements,
    /// Statements that share a line stay together, since an error ends their line.
    Lines,
}

/// What a step can print and change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A line for the shell. What it prints is no answer.
    Command,
    /// It returns rows and changes nothing.
    Query,
    /// It returns no rows.
    Write,
    /// It may do both.
    Other,
}

impl Role {
    /// Whether it can return rows.
    pub fn prints(self) -> bool {
        matches!(self, Self::Query | Self::Other)
    }
}

#[derive(Clone, Debug)]
pub struct Step {
    /// With the comments before it and its terminator.
    pub span: Range<usize>,
    pub body: Range<usize>,
    pub role: Role,
    /// Whether it is or holds a line for the shell.
    pub has_command: bool,
    /// Whether runs skip it.
    pub is_left_out: bool,
}

#[derive(Clone, Debug)]
pub struct Steps<'a> {
    pub script: &'a [u8],
    pub all: Vec<Step>,
    pub client: Client,
    /// The script is one step, since the engine cannot mark where an answer ends.
    pub is_whole: bool,
}

impl<'a> Steps<'a> {
    pub fn of(script: &'a [u8], split: Split, client: Client) -> Self {
        let is_whole = client == Client::Opaque;
        let mut all: Vec<Step> = Vec::new();
        if is_whole {
            all.push(Step {
                span: 0..script.len(),
                body: 0..script.len(),
                role: Role::Other,
                has_command: false,
                is_left_out: false,
            });
            return Self {
                script,
                all,
                client,
                is_whole,
            };
        }
        // Our own lines must not land in a file that the script sends its output to.
        let mut redirection = Redirection::None;
        for (span, body, has_command) in statements(script, client) {
            let text = &script[body.clone()];
            let shares_line = |last: &Step| !script[last.body.end..body.start].contains(&b'\n');
            match all.last_mut() {
                Some(last)
                    if redirection != Redirection::None
                        || split == Split::Lines && shares_line(last) =>
                {
                    (last.span.end, last.body.end, last.role) = (span.end, body.end, Role::Other);
                }
                _ => all.push(Step {
                    span,
                    body,
                    role: role(text, has_command),
                    has_command,
                    is_left_out: false,
                }),
            }
            redirection = redirection.after(text, has_command);
        }
        Self {
            script,
            all,
            client,
            is_whole,
        }
    }

    pub fn dialect(&self) -> Dialect {
        dialect_of(self.script, self.client)
    }

    pub fn text(&self, step: usize) -> &'a [u8] {
        &self.script[self.all[step].body.clone()]
    }

    /// Equal for steps that differ only in spacing, comments and case.
    pub fn fingerprint(&self, step: usize) -> u64 {
        let text = self.text(step).to_ascii_lowercase();
        (lexer::tokenize(&text).significant()).fold(0, |hash, token| {
            xxh3_64_with_seed(&text[token.span()], hash)
        })
    }

    /// The lines for the shell, each as its words.
    pub fn commands(&self) -> impl Iterator<Item = Vec<&'a [u8]>> {
        let steps = self.all.iter().filter(|step| step.has_command);
        (steps.flat_map(|step| self.script[step.body.clone()].lines()))
            .filter(|line| line.starts_with(b"."))
            .map(|line| line.fields_with(|c| c.is_ascii_whitespace()).collect())
    }
}

fn dialect_of(script: &[u8], client: Client) -> Dialect {
    match client {
        Client::Sqlite => Dialect::Sqlite,
        Client::Duckdb => Dialect::Duckdb,
        Client::Psql => Dialect::Postgres,
        Client::Mysql => Dialect::Mysql,
        Client::Plain | Client::Opaque => Dialect::infer(script),
    }
}

/// The span and the body of each statement that has one, and whether it is a line for the shell.
fn statements(script: &[u8], client: Client) -> Vec<(Range<usize>, Range<usize>, bool)> {
    if client == Client::Sqlite {
        // This needs no tokens, which makes it many times faster.
        let all = lexer::statements(script).filter(|it| !it.body().is_empty());
        return (all.map(|it| (it.span(), it.body(), it.kind == StatementKind::ShellLine)))
            .collect();
    }
    let (mut all, mut start, mut open) = (Vec::new(), 0, None);
    dialect_of(script, client).read(script, |event| match event {
        Event::Token(token) if token.kind == TokenKind::Semicolon => {}
        Event::Token(token) => {
            let is_command = token.role == dialect::Role::ShellLine;
            open.get_or_insert((token.bytes.clone(), is_command)).0.end = token.bytes.end;
        }
        Event::End(end) => {
            all.extend(
                open.take()
                    .map(|(body, is_command)| (start..end, body, is_command)),
            );
            start = end;
        }
    });
    all
}

fn role(text: &[u8], is_command: bool) -> Role {
    let length = text.iter().take_while(|c| c.is_ascii_alphabetic()).count();
    let starts = |verbs: &[&str]| {
        (verbs.iter()).any(|verb| verb.as_bytes().eq_ignore_ascii_case(&text[..length]))
    };
    let returns = || {
        (memchr::memchr2_iter(b'g', b'G', text))
            .any(|at| text[at.saturating_sub(8)..=at].eq_ignore_ascii_case(b"returning"))
    };
    if is_command {
        // These run the SQL in a file.
        match text.starts_with(b".read") || text.starts_with(b"\\i") || starts(&["SOURCE"]) {
            true => Role::Other,
            false => Role::Command,
        }
    } else if starts(&["SELECT", "VALUES", "FROM", "EXPLAIN"]) {
        Role::Query
    } else if starts(&["INSERT", "REPLACE", "UPDATE", "DELETE", "CREATE", "DROP"]) && !returns() {
        Role::Write
    } else {
        Role::Other
    }
}

/// For how long the shell's output goes elsewhere.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Redirection {
    None,
    Once,
    UntilReset,
}

impl Redirection {
    fn after(self, text: &[u8], is_command: bool) -> Self {
        let mut words = text.fields_with(|c| c.is_ascii_whitespace());
        match (words.next().filter(|_| is_command), words.next()) {
            (Some(b".once" | b".excel" | b".www"), _) => Self::Once,
            (Some(name), target)
                if b".output".starts_with(name) && name.len() > 2 || name == b"\\o" =>
            {
                match target {
                    None | Some(b"stdout") => Self::None,
                    Some(_) => Self::UntilReset,
                }
            }
            _ if self == Self::Once => Self::None,
            _ => self,
        }
    }
}
