//! Every file that a script names, and whether the script can write.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, mem};

use bstr::ByteSlice;
use sql_reducer::database::constant_text;
use sql_reducer::dialect::{Dialect, Event};
use sql_reducer::lexer::{Keyword, TokenKind, unquote};
use sql_reducer::oracle::Engine;
use sql_reducer::script::{Access, FileMention, Script};

use super::commands::{self, Uses};
use crate::cli::input;
use crate::cli::paths::FileName;

/// A large script is held as tokens only this much at a time.
const CHUNK_BYTES: usize = 1 << 18;
/// Each `.cd` may be kept or dropped, which doubles the folders that a name may be in.
const MOST_FOLDERS: usize = 256;

/// What is done with a file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Read,
    /// Read into a table.
    Import,
    /// Read as more of the script.
    Include,
    /// Made the current folder.
    Enter,
    /// Opened as a database, which the script's writes may then reach.
    Open,
    Write,
    /// Given to a program.
    Run,
}

pub struct Mention {
    pub used: Use,
    /// `None` if only a run can tell.
    pub path: Option<PathBuf>,
    /// The words that name it.
    pub quote: String,
}

pub struct Survey {
    pub mentions: Vec<Mention>,
    /// Whether it can write to a database that it has open.
    pub can_write: bool,
    /// Whether every engine opens and attaches databases only for reading.
    is_read_only: bool,
    dialect: Dialect,
    /// Where an included file may be.
    homes: Vec<PathBuf>,
    /// Where a run may be by now, as seen from where it starts.
    folders: BTreeSet<PathBuf>,
    included: BTreeSet<PathBuf>,
    seen: BTreeSet<(Use, Option<PathBuf>)>,
}

impl Survey {
    pub fn new(script: &[u8], dialect: Dialect, engines: &[&Engine], homes: &[PathBuf]) -> Self {
        let mut survey = Self {
            mentions: Vec::new(),
            can_write: false,
            is_read_only: !engines.is_empty() && engines.iter().copied().all(is_read_only),
            dialect,
            homes: homes.to_vec(),
            folders: BTreeSet::from([PathBuf::new()]),
            included: BTreeSet::new(),
            seen: BTreeSet::new(),
        };
        engines.iter().for_each(|engine| survey.read_engine(engine));
        survey.read(script);
        survey
    }

    fn read_engine(&mut self, engine: &Engine) {
        let quote = engine.to_string();
        let mut previous = &[][..];
        for argument in engine
            .arguments()
            .iter()
            .map(|word| word.as_encoded_bytes())
        {
            let option = mem::replace(&mut previous, argument);
            let path = FileName::parse(argument).path;
            let is_database =
                input::binary_format_of(&path).is_some_and(|format| format.ends_with("database"));
            let used = match () {
                () if option.ends_with(b"-init") || option == b"-f" => Use::Include,
                () if is_database && !is_read_only(engine) => Use::Open,
                () if path.exists() => Use::Read,
                // The value of `-cmd`.
                () => {
                    self.read(argument);
                    continue;
                }
            };
            self.add(vec![(used, Some(argument.to_vec()))], quote.as_bytes());
        }
    }

    fn read(&mut self, text: &[u8]) {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let (mut chunk, mut start) = (Vec::new(), 0);
        let mut rows = PlainRows::Start;
        self.dialect.read(text, |event| match event {
            Event::Token(token) => rows = rows.after(token.kind),
            Event::End(end) => {
                let statement = &text[mem::replace(&mut start, end)..end];
                match mem::replace(&mut rows, PlainRows::Start) {
                    PlainRows::Values => self.can_write = true,
                    _ => chunk.extend(statement),
                }
                if chunk.len() > CHUNK_BYTES {
                    self.read_chunk(mem::take(&mut chunk));
                }
            }
        });
        self.read_chunk(chunk);
    }

    fn read_chunk(&mut self, text: Vec<u8>) {
        let script = Script::in_dialect(Arc::new(text), self.dialect);
        self.can_write = self.can_write || !script.writes().is_empty();
        for statement in script.statements() {
            for index in statement.clone() {
                // Some shells also take a command that is indented, or is in another dialect.
                if index == statement.start || script.tokens()[index].is_shell_line() {
                    let rest = match script.tokens()[index].is_shell_line() {
                        true => script.spelling(index),
                        false => script.slice(statement.clone()),
                    };
                    let line = rest.lines().next().unwrap_or_default();
                    let uses = commands::uses(line);
                    // To the splitter it is SQL, which hides the statement after it.
                    if !uses.is_empty() && line.len() < rest.len() {
                        self.can_write = true;
                    }
                    self.add(uses, line);
                }
            }
        }
        for mention in script.file_mentions() {
            self.add(self.uses(&script, &mention), script.slice(mention.span));
        }
    }

    fn uses(&self, script: &Script, mention: &FileMention) -> Uses {
        let expression = script.slice(mention.path.clone());
        let name = match () {
            () if script.is_computed(mention) => None,
            () if mention.path.len() <= 1 => Some(unquote(expression).into_owned()),
            () => constant_text(expression),
        };
        let starts = |words| script.spells(mention.span.start, words);
        let used = match mention.access {
            Access::Run => return name.map_or(Vec::new(), |name| commands::shell_command(&name)),
            Access::Read => Use::Read,
            Access::Open if self.is_read_only && starts("attach") => Use::Read,
            Access::Open => Use::Open,
            // `VACUUM INTO` never replaces data, and a folder for temporary files only gains some.
            Access::Write if name.is_none() && starts("into") => return Vec::new(),
            Access::Write if starts("temp_store_directory temp_directory") => return Vec::new(),
            Access::Write => Use::Write,
        };
        vec![(used, name)]
    }

    fn add(&mut self, uses: Uses, quote: &[u8]) {
        for (mut used, name) in uses {
            self.can_write |= used == Use::Import;
            let Some(name) = name else {
                self.can_write |= used == Use::Include;
                self.record(used, None, quote);
                continue;
            };
            let name = FileName::parse(&name);
            if name.path.as_os_str().is_empty() {
                continue;
            }
            if used == Use::Open && name.is_read_only {
                used = Use::Read;
            }
            let paths: BTreeSet<_> = self.folders.iter().map(|at| at.join(&name.path)).collect();
            for path in paths {
                match used {
                    Use::Enter if self.folders.len() == MOST_FOLDERS => {
                        self.record(used, None, quote)
                    }
                    Use::Enter => _ = self.folders.insert(path.clone()),
                    Use::Include => self.include(&path),
                    _ => {}
                }
                self.record(used, Some(path), quote);
            }
        }
    }

    fn include(&mut self, path: &Path) {
        let files = self
            .homes
            .iter()
            .filter_map(|home| home.join(path).canonicalize().ok());
        for file in files.collect::<Vec<_>>() {
            if file.is_file() && self.included.insert(file.clone()) {
                self.read(&fs::read(file).unwrap_or_default());
            }
        }
    }

    fn record(&mut self, used: Use, path: Option<PathBuf>, quote: &[u8]) {
        if self.seen.insert((used, path.clone())) {
            let printable = quote.chars().map(|c| if c.is_control() { ' ' } else { c });
            let quote = printable.take(200).collect();
            self.mentions.push(Mention { used, path, quote });
        }
    }
}

fn is_read_only(engine: &Engine) -> bool {
    (engine.arguments().iter()).any(|word| word == "-readonly" || word == "--readonly")
}

/// Spots `INSERT .. VALUES` of bare literals, which is most of a dump and names no file.
#[derive(Clone, Copy)]
enum PlainRows {
    Start,
    Head,
    Values,
    Other,
}

impl PlainRows {
    fn after(self, kind: TokenKind) -> Self {
        match (self, kind) {
            (Self::Start, TokenKind::Keyword(Keyword::Insert)) => Self::Head,
            (Self::Head, TokenKind::Keyword(Keyword::Values)) => Self::Values,
            (Self::Start, _)
            | (_, TokenKind::Keyword(Keyword::Select) | TokenKind::LineComment)
            | (Self::Values, TokenKind::Identifier | TokenKind::QuotedName) => Self::Other,
            _ => self,
        }
    }
}
