//! Which statements write to a database, and to what. Read from tokens alone, in any dialect.

use super::{Script, Span};
use crate::dialect::{Dialect, Role};
use crate::lexer::{Keyword as K, TokenKind as T};

/// What a write does to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verb {
    /// Makes it, also as the new name in `ALTER .. RENAME TO`.
    Create,
    /// `CREATE OR REPLACE`
    Overwrite,
    /// Puts an index or a trigger on it.
    Extend,
    /// `INSERT INTO`
    Insert,
    /// `REPLACE INTO`, `INSERT OR REPLACE`
    Replace,
    /// `UPDATE`, and an upsert's `DO UPDATE`
    Update,
    /// `DELETE FROM`, `TRUNCATE`
    Delete,
    /// `ALTER TABLE`
    Alter,
    /// `DROP TABLE`
    Drop,
    /// `VACUUM`, `CALL`, `PRAGMA user_version = 1`. The target is the word that names the action.
    Other,
}

/// One write of a script.
#[derive(Clone, Copy, Debug)]
pub struct Write {
    /// What it does.
    pub verb: Verb,
    /// The index of the token that names its target, past any schema.
    pub target: usize,
    /// Whether it is a `CREATE TEMP`.
    pub is_temporary: bool,
    /// Whether it is a `CREATE .. IF NOT EXISTS`, which may do nothing.
    pub is_conditional: bool,
    /// Whether it is a `CREATE` that fails if the bare name is taken. `IF NOT EXISTS` does not,
    /// and `CREATE TABLE aux.t` says nothing of `t`.
    pub is_plain: bool,
    /// Whether it stands in the body of a trigger or a function, and so happens later.
    pub is_deferred: bool,
}

/// Statements that write, or may, without a target that is worth finding.
const OTHER_VERBS: &str = "analyze call checkpoint cluster comment do exec execute grant import \
    load optimize refresh reindex rename repair revoke vacuum";
/// The verbs that are looked for inside a block too. The others are common names of columns.
const NESTED_VERBS: &str =
    "alter call copy create delete drop execute insert merge replace truncate";
const WRITING_PRAGMAS: &str = "incremental_vacuum optimize wal_checkpoint";
/// These are stored in the file when they are given a value.
const STORED_PRAGMAS: &str = "application_id auto_vacuum default_cache_size encoding journal_mode \
    page_size schema_version user_version";
/// What `CREATE`, `ALTER` and `DROP` act on. The name comes next.
const OBJECTS: &str = "aggregate database domain event extension function index macro policy \
    procedure role rule schema sequence table trigger type user view";
/// What may stand between a verb and the name of its table.
const FILLERS: &str = "concurrently delayed high_priority ignore into low_priority only table";

impl Script {
    /// Every write, in order. A statement too broken to name a target has none.
    pub fn writes(&self) -> Vec<Write> {
        let mut writes = Vec::new();
        for statement in self.statements() {
            let mut reader = Reader {
                script: self,
                statement: statement.clone(),
                writes: &mut writes,
                is_deferred: false,
            };
            reader.read();
        }
        writes
    }
}

struct Reader<'a> {
    script: &'a Script,
    statement: Span,
    writes: &'a mut Vec<Write>,
    is_deferred: bool,
}

impl Reader<'_> {
    fn kind(&self, index: usize) -> Option<T> {
        (self.statement.contains(&index)).then(|| self.script.tokens()[index].kind)
    }

    fn is(&self, index: usize, keyword: K) -> bool {
        self.kind(index) == Some(T::Keyword(keyword))
    }

    fn spells(&self, index: usize, words: &str) -> bool {
        self.statement.contains(&index) && self.script.spells(index, words)
    }

    fn read(&mut self) {
        let start = self.statement.start;
        // Other engines run what they `EXPLAIN ANALYZE`.
        let is_run = || (start + 1..start + 3).any(|index| self.is(index, K::Analyze));
        if self.script.tokens()[start].is_shell_line() || self.is(start, K::Explain) && !is_run() {
            return;
        }
        for index in self.statement.clone() {
            let previous = self.kind(index.wrapping_sub(1));
            if self.is_head(index) {
                self.read_head(index);
            }
            if let Some(T::Keyword(keyword)) = self.kind(index) {
                self.read_row_write(index, keyword, previous);
            }
        }
    }

    /// Whether a statement starts at `index`, at the top or in a block.
    fn is_head(&self, index: usize) -> bool {
        let Some(previous) = self.kind(index.wrapping_sub(1)) else {
            return true;
        };
        previous == T::Semicolon
            || self.script.dialect() != Dialect::Sqlite
                && self.spells(index, NESTED_VERBS)
                && (matches!(self.script.tokens()[index - 1].role, Role::BodyQuote | Role::LiveComment)
                    || self.spells(index - 1, ") atomic begin do else loop repeat row then"))
                // Not an action of `MERGE`, or `THEN truncate(a, 1)`.
                && self.kind(index + 1) != Some(T::LeftParen)
    }

    /// Rows are also written after a `WITH`, inside one, and in any block.
    fn read_row_write(&mut self, index: usize, keyword: K, previous: Option<T>) {
        let follows = |word| previous == Some(T::Keyword(word));
        let has_policy = self.is(index + 1, K::Or);
        let next = index + if has_policy { 3 } else { 1 };
        let replaces = keyword == K::Replace || has_policy && self.is(index + 2, K::Replace);
        match keyword {
            // MySQL needs no `INTO`.
            K::Insert | K::Replace
                if !follows(K::Or) && (self.is_head(index) || self.spells(next, FILLERS)) =>
            {
                self.add_next(
                    if replaces {
                        Verb::Replace
                    } else {
                        Verb::Insert
                    },
                    next,
                );
            }
            K::Delete if self.is(next, K::From) => self.add_next(Verb::Delete, next + 1),
            // MySQL's `DELETE t FROM t JOIN u`
            K::Delete if self.is_head(index) => self.add_next(Verb::Delete, next),
            K::Update if follows(K::Do) || follows(K::Key) => {
                let insert = self.writes.last().map(|insert| insert.target);
                if let Some(table) = insert.filter(|table| self.statement.contains(table)) {
                    self.add(Verb::Update, table);
                }
            }
            // Not `FOR UPDATE OF t`, `ON UPDATE CASCADE` or `UPDATE OF a ON t`.
            K::Update if follows(K::For) || follows(K::On) || self.is(next, K::Of) => {}
            K::Update => self.add_next(Verb::Update, next),
            _ => {}
        }
    }

    fn read_head(&mut self, index: usize) {
        let is_valued = |name| matches!(self.kind(name + 1), Some(T::Equal | T::LeftParen));
        if self.is(index, K::Create) || self.is(index, K::Alter) || self.is(index, K::Drop) {
            self.read_definition(index);
        } else if self.is(index, K::Pragma) {
            let name = self.name_at(index + 1).unwrap_or(index);
            if self.spells(name, WRITING_PRAGMAS)
                || self.spells(name, STORED_PRAGMAS) && is_valued(name)
            {
                self.add(Verb::Other, name);
            }
        } else if self.spells(index, "truncate") {
            self.add_next(Verb::Delete, index + 1);
        } else if self.spells(index, "merge") {
            self.add_next(Verb::Replace, index + 1);
        } else if self.spells(index, "copy") && self.find(index, K::To).is_none() {
            self.add_next(Verb::Insert, index + 1);
        } else if self.spells(index, OTHER_VERBS) {
            self.add(Verb::Other, index);
        } else if self.is(index, K::Select) && !self.is_deferred {
            let into = self.find(index, K::Into);
            if let Some(into) = into.filter(|&into| self.name_at(into + 1).is_some()) {
                self.add(Verb::Other, into);
            }
        }
    }

    fn read_definition(&mut self, verb: usize) {
        let mut heading = (verb + 1..self.statement.end).take_while(|&i| !self.ends_heading(i));
        let Some(object) = heading.find(|&index| self.spells(index, OBJECTS)) else {
            return self.add(Verb::Other, verb);
        };
        let mut first = object + 1;
        let is_conditional = self.is(first, K::If);
        while is_conditional && self.spells(first, "if not exists") {
            first += 1;
        }
        let name = self.name_at(first);
        if self.is(verb, K::Drop) {
            return self.add_next(Verb::Drop, first);
        }
        if self.is(verb, K::Alter) {
            self.add_next(Verb::Alter, first);
            let renames = |&to: &usize| self.is(to - 1, K::Rename);
            let to = self.find(verb, K::To).filter(renames);
            if let Some(name) = to.and_then(|to| self.name_at(to + 1)) {
                self.add(Verb::Create, name);
                self.amend(|write| write.is_plain = true);
            }
            return;
        }
        if let Some(name) = name {
            let overwrites = self.is(verb + 1, K::Or);
            let is_temporary = (verb..object).any(|i| self.spells(i, "temp temporary"));
            self.add(
                if overwrites {
                    Verb::Overwrite
                } else {
                    Verb::Create
                },
                name,
            );
            self.amend(|write| {
                write.is_temporary = is_temporary;
                write.is_conditional = is_conditional;
                write.is_plain = !overwrites && !is_conditional && name == first;
            });
        }
        if self.spells(object, "index trigger")
            && let Some(on) = self.find(object, K::On)
        {
            self.add_next(Verb::Extend, on + 1);
        }
        self.is_deferred |= self.spells(object, "trigger function procedure rule");
    }

    fn ends_heading(&self, index: usize) -> bool {
        self.spells(index, "(") || self.kind(index) == Some(T::Semicolon)
    }

    /// The first `keyword` from `start` to the next semicolon.
    fn find(&self, start: usize, keyword: K) -> Option<usize> {
        let mut rest =
            (start..self.statement.end).take_while(|&i| self.kind(i) != Some(T::Semicolon));
        rest.find(|&index| self.is(index, keyword))
    }

    /// The last part of the name that starts at `index`.
    fn name_at(&self, mut index: usize) -> Option<usize> {
        while self.kind(index + 1) == Some(T::Dot) {
            index += 2;
        }
        let is_name = self.kind(index)? == T::String || self.script.tokens()[index].is_name();
        is_name.then_some(index)
    }

    fn add_next(&mut self, verb: Verb, mut index: usize) {
        // In `INSERT INTO only VALUES`, that word is the name.
        while self.spells(index, FILLERS)
            && (self.name_at(index + 1).is_some() || self.spells(index + 1, FILLERS))
        {
            index += 1;
        }
        if let Some(target) = self.name_at(index) {
            self.add(verb, target);
        }
    }

    fn add(&mut self, verb: Verb, target: usize) {
        self.writes.push(Write {
            verb,
            target,
            is_temporary: false,
            is_conditional: false,
            is_plain: false,
            is_deferred: self.is_deferred,
        });
    }

    fn amend(&mut self, change: impl FnMut(&mut Write)) {
        self.writes.last_mut().into_iter().for_each(change);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_write_and_its_target() {
        for (sql, expected) in [
            ("SELECT replace(a, b, c) FROM t FOR UPDATE OF t", ""),
            ("EXPLAIN DELETE FROM t; PRAGMA user_version", ""),
            ("COPY t TO stdout; SELECT 1 INTO @a", ""),
            (
                "DO $$ BEGIN IF a THEN TRUNCATE t; END IF; END $$",
                "Other DO, Delete t",
            ),
            (
                "/*!50003 CREATE*/ /*!50003 TRIGGER r AFTER DELETE ON t FOR EACH ROW DELETE u FROM u */",
                "Create r, Extend t, Delete u",
            ),
            (
                "WITH c AS (FROM u) MERGE INTO t USING c ON a WHEN MATCHED THEN DELETE",
                "Replace t",
            ),
            (".print DELETE FROM t", ""),
            ("EXPLAIN ANALYZE DELETE FROM t", "Delete t"),
            (
                "WITH c AS (SELECT 1) UPDATE OR FAIL d.t SET a = 1",
                "Update t",
            ),
            (
                "WITH c AS (DELETE FROM ONLY t RETURNING a) SELECT 1",
                "Delete t",
            ),
            ("INSERT OR REPLACE INTO 't' SELECT 1", "Replace 't'"),
            ("INSERT IGNORE t SET a = 1", "Insert t"),
            (
                "INSERT INTO t VALUES (1) ON CONFLICT DO UPDATE SET a = 2",
                "Insert t, Update t",
            ),
            (
                "CREATE TRIGGER r UPDATE OF a ON t BEGIN DELETE FROM u; END",
                "Create r, Extend t, Delete u",
            ),
            (
                "CREATE TABLE t(a REFERENCES u ON UPDATE CASCADE)",
                "Create t",
            ),
            ("CREATE OR REPLACE VIEW v AS SELECT 1", "Overwrite v"),
            ("ALTER TABLE t RENAME TO u", "Alter t, Create u"),
            (
                "DROP TABLE IF EXISTS t; TRUNCATE TABLE u",
                "Drop t, Delete u",
            ),
            (
                "PRAGMA main.user_version = 1; vacuum",
                "Other user_version, Other vacuum",
            ),
            ("COPY t FROM 'f'; SELECT 1 INTO u", "Insert t, Other INTO"),
        ] {
            let script = Script::from(sql);
            let describe = |write: &Write| {
                let target = String::from_utf8_lossy(script.spelling(write.target));
                format!("{:?} {target}", write.verb)
            };
            let found: Vec<_> = script.writes().iter().map(describe).collect();
            assert_eq!(found.join(", "), expected, "{sql}");
        }
    }
}
