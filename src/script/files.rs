//! The SQL that names a file or a program. Read from tokens alone, in any dialect.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Script, Span, Symbol};
use crate::dialect::Dialect;
use crate::lexer::{self, Keyword as K, TokenKind as T};

/// What is done with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// `readfile('f')`, `COPY t FROM 'f'`
    Read,
    /// `ATTACH 'f'`: it changes if the script writes to its tables.
    Open,
    /// `VACUUM INTO 'f'`, `writefile('f', a)`, `COPY t TO 'f'`
    Write,
    /// `load_extension('f')`, `COPY t TO PROGRAM 'p'`
    Run,
}

/// An expression or clause that names a file or a program. Shell lines are not among them.
#[derive(Clone, Debug)]
pub struct FileMention {
    /// All that must stay as it is.
    pub span: Span,
    /// The expression that gives the path or the command.
    pub path: Span,
    /// What happens to it.
    pub access: Access,
}

/// Functions and virtual tables whose first argument is a path.
const FUNCTIONS: [(Access, &str); 4] = [
    (
        Access::Read,
        "readfile fsdir csv vsv load_file lo_import pg_read_file pg_read_binary_file pg_ls_dir \
         pg_stat_file read_blob read_csv read_csv_auto read_json read_json_auto read_ndjson \
         read_parquet read_text read_xlsx parquet_scan sniff_csv",
    ),
    (Access::Open, "zipfile sqlite_scan sqlite_attach"),
    (Access::Write, "writefile lo_export pg_file_write"),
    (Access::Run, "load_extension edit sys_exec sys_eval"),
];

/// Every call in every candidate is looked up here.
static ACCESS_BY_NAME: LazyLock<FxHashMap<Symbol, Access>> = LazyLock::new(|| {
    let entries = |(access, names): (Access, &'static str)| {
        names
            .split(' ')
            .map(move |name| (Symbol::of(name.as_bytes()), access))
    };
    FUNCTIONS.into_iter().flat_map(entries).collect()
});

impl Script {
    /// Every mention, in order. None lies inside another.
    pub fn file_mentions(&self) -> Vec<FileMention> {
        let mut mentions = Vec::new();
        for statement in self.statements() {
            let has_end = self.tokens()[statement.end - 1].kind == T::Semicolon;
            let statement = statement.start..statement.end - usize::from(has_end);
            let mut index = statement.start;
            while index < statement.end {
                let mention = self.mention_at(index, statement.clone());
                index = mention.as_ref().map_or(index + 1, |found| found.span.end);
                mentions.extend(mention);
            }
        }
        mentions
    }

    /// Whether the path of `mention` depends on rows, or on a bound value.
    pub fn is_computed(&self, mention: &FileMention) -> bool {
        mention.path.clone().any(|index| {
            let next = self.tokens().get(index + 1).map(|token| token.kind);
            let token = self.tokens()[index];
            let is_column = token.is_name() && !matches!(next, Some(T::LeftParen | T::Equal));
            // In `ATTACH "f"`, the name is the path.
            is_column && mention.access != Access::Open
                || token.kind == T::Variable
                || token.is(K::Select)
        })
    }

    fn mention_at(&self, index: usize, statement: Span) -> Option<FileMention> {
        let kind = |index: usize| {
            statement
                .contains(&index)
                .then(|| self.tokens()[index].kind)
        };
        let mention = |span, path, access| Some(FileMention { span, path, access });
        let (next, rest) = (index + 1, index..statement.end);
        let starts = |words| self.spells(statement.start, words);

        let is_foreign = self.dialect() != Dialect::Sqlite;
        // It may stand in a block.
        let is_in = |words| {
            !self.spells(index.saturating_sub(1), "similar distinct")
                && (statement.start..index).any(|i| self.spells(i, words))
        };

        // psql runs what such a query returns.
        if index == statement.start && self.spelling(statement.end - 1).starts_with(br"\gexec") {
            return mention(rest, index..index, Access::Run);
        }
        match (kind(index)?, kind(next)?) {
            (T::Keyword(K::To), T::QuotedName | T::Identifier)
                if starts("copy") && !self.spells(next, "stdout program") =>
            {
                mention(rest, next..next + 1, Access::Write)
            }
            (T::Keyword(K::Attach), _) if index == statement.start || starts("explain") => {
                let mut path = rest.clone().skip(1);
                let start = path.find(|&i| !self.spells(i, "database if not exists"))?;
                let end = path.rfind(|&i| self.tokens()[i].is(K::As));
                let path = start..end.unwrap_or(start + 1);
                let is_file = !matches!(
                    &*lexer::unquote(self.slice(path.clone())),
                    b"" | b":memory:"
                );
                mention(rest, path, Access::Open).filter(|_| is_file)
            }
            (T::Keyword(K::Into), _) if starts("vacuum") => {
                mention(rest, next..statement.end, Access::Write)
            }
            (T::Identifier, T::LeftParen) if !starts("pragma") => {
                let access = ACCESS_BY_NAME.get(&self.symbol(index))?;
                // `CREATE TABLE edit(a)` and `INSERT INTO csv(a)` call nothing.
                if index > 0 && self.spells(index - 1, "table exists into on references view") {
                    return None;
                }
                let (first_end, end) = self.arguments(next, statement.end);
                let is_second = self.spells(index, "lo_export edit") && first_end < end;
                let path = if is_second {
                    first_end + 1..end
                } else {
                    next + 1..first_end
                };
                mention(index..statement.end.min(end + 1), path, *access)
            }
            (T::Identifier, T::Equal | T::LeftParen | T::Keyword(K::To))
                if starts("pragma set") =>
            {
                let is_path = self
                    .spelling(index)
                    .to_ascii_lowercase()
                    .ends_with(b"_directory");
                mention(rest, next + 1..statement.end, Access::Write).filter(|_| is_path)
            }
            (T::Identifier | T::Keyword(_), T::String) => {
                let access = match () {
                    () if self.spells(index, "program load install soname") => Access::Run,
                    () if self.spells(index, "outfile dumpfile") => Access::Write,
                    () if self.spells(index, "to database") && is_in("copy export") => {
                        Access::Write
                    }
                    () if self.spells(index, "from database") && is_in("copy import") => {
                        Access::Read
                    }
                    () if self.spells(index, "infile") => Access::Read,
                    () if is_foreign && self.spells(index, "location") => Access::Write,
                    () if is_foreign && self.spells(index, "filename") => Access::Read,
                    // DuckDB's `FROM 'rows.csv'`
                    () if self.spells(index, "from join")
                        && self.spelling(next).contains(&b'.') =>
                    {
                        let compares = index > 0 && self.tokens()[index - 1].is(K::Distinct);
                        (!compares).then_some(Access::Read)?
                    }
                    () => return None,
                };
                // With `PROGRAM`, the `TO` or `FROM` before it stays too.
                let start = index - usize::from(self.spells(index, "program") && index > 0);
                mention(start..next + 1, next..next + 1, access)
            }
            _ => None,
        }
    }

    /// Where the first argument after the parenthesis at `open` ends, and where all do.
    fn arguments(&self, open: usize, limit: usize) -> (usize, usize) {
        let (mut depth, mut comma) = (0, None);
        let close = (open..limit).find(|&index| {
            match self.tokens()[index].kind {
                T::LeftParen => depth += 1,
                T::RightParen => depth -= 1,
                T::Comma if depth == 1 => comma = comma.or(Some(index)),
                _ => {}
            }
            depth == 0
        });
        let close = close.unwrap_or(limit);
        (comma.unwrap_or(close), close)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_path_and_what_is_done_to_it() {
        for (sql, expected) in [
            ("ATTACH ':memory:' AS d; ATTACH '' AS e", ""),
            ("CREATE TABLE edit(a); SELECT a IS DISTINCT FROM 'x.y'", ""),
            ("ATTACH DATABASE 'a' || 'b' AS d;", "Open 'a' || 'b'"),
            ("VACUUM main INTO 'f'", "Write 'f'"),
            (
                "SELECT writefile(f('a', 1), readfile('b'))",
                "Write f('a', 1)",
            ),
            (
                "SELECT edit(a, 'vi'), load_extension('x')",
                "Run 'vi', Run 'x'",
            ),
            (
                "COPY t TO PROGRAM 'gzip'; COPY t FROM 'f'",
                "Run 'gzip', Read 'f'",
            ),
            (
                "SELECT 1 INTO OUTFILE 'f'; FROM 'g.csv'",
                "Write 'f', Read 'g.csv'",
            ),
            ("DO $$ BEGIN COPY t TO E'f'; END $$", "Write E'f'"),
            ("COPY t TO \"f.csv\"; COPY t TO stdout", "Write \"f.csv\""),
            ("SELECT 'DROP TABLE t' \\gexec", "Run "),
            ("PRAGMA temp_store_directory = 'd'", "Write 'd'"),
        ] {
            let script = Script::from(sql);
            let describe = |mention: &FileMention| {
                let path = String::from_utf8_lossy(script.slice(mention.path.clone()));
                format!("{:?} {path}", mention.access)
            };
            let found: Vec<_> = script.file_mentions().iter().map(describe).collect();
            assert_eq!(found.join(", "), expected, "{sql}");
        }
    }
}
