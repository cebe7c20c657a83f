//! The files that a client's own commands name: `.open`, `\o`, `tee` and the like.

use std::env;

use bstr::ByteSlice;
use sql_reducer::database::arguments;
use sql_reducer::dialect::is_among;

use super::mentions::Use;

/// Each use and its file; `None` if only a run can tell the name.
pub type Uses = Vec<(Use, Option<Vec<u8>>)>;

/// The dot-commands that take a file, and how many of their letters the shell needs.
const DOT_COMMANDS: [(&str, usize, Use); 19] = [
    ("archive", 2, Use::Write),
    ("backup", 3, Use::Write),
    ("cd", 2, Use::Enter),
    ("clone", 1, Use::Write),
    ("import", 1, Use::Import),
    ("iotrace", 2, Use::Write),
    ("load", 1, Use::Read),
    ("log", 3, Use::Write),
    ("output", 1, Use::Write),
    ("once", 2, Use::Write),
    ("open", 2, Use::Open),
    ("read", 3, Use::Include),
    ("restore", 3, Use::Import),
    ("save", 3, Use::Write),
    ("selftest", 4, Use::Import),
    ("session", 3, Use::Write),
    ("shell", 2, Use::Run),
    ("system", 2, Use::Run),
    ("trace", 2, Use::Write),
];

/// Programs that do not write the files that they are given.
const READERS: &str = "[ bash cat cmp diff echo file grep head ls md5sum perl printf python \
    python3 sh sha256sum stat tail test wc zcat";

/// What `line` does with files, if it is a command of sqlite3, duckdb, psql or mysql.
pub fn uses(line: &[u8]) -> Uses {
    let line = line.trim_ascii();
    if let Some(command) = line.strip_prefix(b".") {
        return dot_command(command.trim_ascii_start());
    }
    let (name, rest) = first_word(line);
    let rest = rest.strip_suffix(b";").unwrap_or(rest);
    match &name.to_ascii_lowercase()[..] {
        b"source" => file_or_pipe(Use::Include, rest),
        b"tee" => file_or_pipe(Use::Write, rest),
        b"system" | b"pager" => shell_command(rest),
        [b'\\', ..] => line.split_str("\\").flat_map(backslash_command).collect(),
        _ => Vec::new(),
    }
}

fn dot_command(line: &[u8]) -> Uses {
    let (name, rest) = first_word(line);
    let is_meant = |&&(full, shortest, _): &&(&str, usize, Use)| {
        name.len() >= shortest && full.as_bytes().starts_with(name)
    };
    let Some(&(_, _, mut used)) = DOT_COMMANDS.iter().find(is_meant) else {
        return Vec::new();
    };
    let words = arguments(rest);
    let has_option = |names| {
        (words.iter().filter(|word| word.starts_with(b"-")))
            .any(|option| is_among(option.trim_start_with(|c| c == '-'), names))
    };
    match used {
        Use::Run => return shell_command(&words.join(&b' ')),
        Use::Open if has_option("sql") => return vec![(used, None)],
        Use::Open if has_option("new") => used = Use::Write,
        Use::Open if has_option("readonly deserialize") => used = Use::Read,
        _ => {}
    }
    if let Some(pipe) = words.iter().position(|word| word.starts_with(b"|")) {
        return pipe_to(used, &words[pipe..].join(&b' ')[1..]);
    }
    // Any word may be the file: the others are seldom the name of one.
    let value = |word: Vec<u8>| match word.starts_with(b"-") {
        true => Some(word.split_once_str("=")?.1.to_vec()),
        false => Some(word),
    };
    let names = words.into_iter().filter_map(value);
    let mut uses: Uses = names.map(|name| (used, Some(name))).collect();
    // Without a file of its own, an archive is a table of the open database.
    uses.extend(b"archive".starts_with(name).then_some((Use::Import, None)));
    uses
}

/// One command of psql or mysql, without its backslash.
fn backslash_command(command: &[u8]) -> Uses {
    if let Some(command) = command.strip_prefix(b"!") {
        return shell_command(command);
    }
    let (name, rest) = first_word(command);
    match name {
        b"g" | b"gx" => file_or_pipe(Use::Write, rest.rsplit_str(") ").next().unwrap_or(rest)),
        b"o" | b"out" | b"w" | b"write" | b"s" | b"T" => file_or_pipe(Use::Write, rest),
        b"i" | b"include" | b"ir" | b"include_relative" | b"." => file_or_pipe(Use::Include, rest),
        b"cd" => file_or_pipe(Use::Enter, rest),
        b"lo_import" => file_or_pipe(Use::Import, rest),
        b"lo_export" => file_or_pipe(Use::Write, first_word(rest).1),
        b"P" => shell_command(rest),
        _ if is_among(name, "copy") => {
            let words = arguments(&rest.replace(")", ") "));
            let target = words.iter().rposition(|word| is_among(word, "to from"));
            let is_out = target.is_some_and(|at| is_among(&words[at], "to"));
            let used = if is_out { Use::Write } else { Use::Import };
            match target.map_or(&[][..], |at| &words[at + 1..]) {
                [program, command, ..] if is_among(program, "program") => pipe_to(used, command),
                [file, ..] => vec![(used, Some(file.trim_end_with(|c| c == ';').to_vec()))],
                [] => Vec::new(),
            }
        }
        _ => Vec::new(),
    }
}

fn file_or_pipe(used: Use, argument: &[u8]) -> Uses {
    let word = arguments(argument).into_iter().next().unwrap_or_default();
    match (argument, &word[..]) {
        ([b'|', command @ ..], _) | (_, [b'|', command @ ..]) => pipe_to(used, command),
        // A variable of psql, or a program's output.
        ([b':' | b'`', ..], _) => vec![(used, None)],
        ([], _) => Vec::new(),
        // mysql takes the whole line, spaces included.
        _ => vec![(used, Some(argument.to_vec())), (used, Some(word))],
    }
}

/// `command` stands where a file would, which is itself unknown if it is read.
fn pipe_to(used: Use, command: &[u8]) -> Uses {
    let mut uses = shell_command(command);
    uses.extend(matches!(used, Use::Include | Use::Import).then_some((Use::Import, None)));
    uses
}

/// A program is taken to write the files that it is given, unless it is known not to.
pub fn shell_command(command: &[u8]) -> Uses {
    let mut uses = Vec::new();
    let spaced = command.replace(">", " > ").replace("<", " < ");
    for simple in spaced.split(|byte| b"|;&\n()`".contains(byte)) {
        let text = simple.to_str_lossy();
        let words = shell_words::split(&text).unwrap_or_else(|_| {
            let bare = text.replace(['\'', '"'], "");
            bare.split_whitespace().map(String::from).collect()
        });
        let Some(program) = words.first() else {
            continue;
        };
        uses.push((Use::Read, Some(program.clone().into())));
        for (index, pair) in words.windows(2).enumerate() {
            let is_last = index + 2 == words.len();
            let used = match &*pair[0] {
                ">" => Use::Write,
                "<" => Use::Read,
                "cd" => Use::Enter,
                _ if is_among(program.as_bytes(), READERS) => Use::Read,
                _ if program == "cp" && !is_last => Use::Read,
                _ => Use::Run,
            };
            let word = pair[1].rsplit('=').next().unwrap_or_default();
            uses.push((used, Some(expand(word).into())));
        }
    }
    uses
}

/// `word` with the value of a variable that starts it.
fn expand(word: &str) -> String {
    let (first, rest) = word.split_at(word.find('/').unwrap_or(word.len()));
    let name = (first
        .strip_prefix('$')
        .map(|name| name.trim_matches(['{', '}'])))
    // A run has its own.
    .filter(|name| !["PWD", "TMPDIR"].contains(name));
    (name.and_then(|name| env::var(name).ok())).map_or(word.to_owned(), |value| value + rest)
}

fn first_word(line: &[u8]) -> (&[u8], &[u8]) {
    let end = line.find_byteset(" \t").unwrap_or(line.len());
    (
        line[..end].trim_with(|c| c == '"' || c == '\''),
        line[end..].trim_ascii(),
    )
}
