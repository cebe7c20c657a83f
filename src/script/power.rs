//! A candidate never has more power than the original: over a database, a file or a program.
//!
//! This is checked on each finished candidate, so no pass has to get it right.

use std::borrow::Borrow;
use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::{Access, Script, Span, Symbol, Verb, Write};
use crate::lexer::{self, TokenKind};

/// What the original of a reduction does, and so what its candidates may do.
#[derive(Default)]
pub struct Power {
    /// Whether the original surely adds to its database. If not, that may be the user's own.
    may_create: bool,
    may_create_temporary: bool,
    written: FxHashSet<(Verb, Symbol)>,
    /// If it may not create: its writes to its temporary tables, which need those to be there.
    written_to_temporaries: FxHashSet<(Verb, Symbol)>,
    /// Temporary tables that are seen to hide one of the user's, each with a hash of its `CREATE`.
    /// If an edit broke that statement, the writes would go through.
    masks: FxHashMap<Symbol, u64>,
    /// Names that may be the user's, whatever a later candidate's `CREATE` looks like.
    unproven: FxHashSet<Symbol>,
}

impl Power {
    /// For the edits of `original`.
    pub fn of(original: &Script) -> Self {
        Self::new([original], original)
    }

    /// For the edits of `script`, which is some of the statements in `original`.
    ///
    /// `original` may come in pieces, and is read only as far as needed.
    pub fn new(original: impl IntoIterator<Item = impl Borrow<Script>>, script: &Script) -> Self {
        let mut power = Self::default();
        let mut temporary = FxHashSet::default();
        let (mut creates, mut changes) = (false, false);
        for piece in original {
            let piece = piece.borrow();
            for write in piece.writes() {
                let name = piece.symbol(write.target);
                match write.verb {
                    _ if write.is_temporary => drop(temporary.insert(name)),
                    _ if temporary.contains(&name) => {}
                    Verb::Create | Verb::Overwrite => {
                        creates = true;
                        changes |= !write.is_conditional;
                    }
                    Verb::Insert | Verb::Replace | Verb::Update | Verb::Delete => changes = true,
                    _ => {}
                }
            }
            if creates && changes {
                power.may_create = true;
                break;
            }
        }
        power.may_create_temporary = power.may_create || !temporary.is_empty();

        let mut made = FxHashSet::default();
        for write in script.writes() {
            let name = script.symbol(write.target);
            if write.is_plain {
                made.insert(name);
            } else if !made.contains(&name) && write.verb != Verb::Drop && !write.is_deferred {
                power.unproven.insert(name);
            }
            // Without its `TEMP`, or its `CREATE`, that would reach the database.
            if power.may_create || !temporary.contains(&name) {
                power.written.insert((write.verb, name));
            } else if write.is_temporary {
                let statement = script.statement_at(write.target);
                let is_namesake = |index| index != write.target && script.symbol(index) == name;
                if statement.clone().any(is_namesake) {
                    power.masks.insert(name, hash(script, statement));
                }
            } else {
                power.written_to_temporaries.insert((write.verb, name));
            }
        }
        power
    }

    /// Whether all that the original makes is temporary, and so may hide a table of the user's.
    pub fn makes_only_temporaries(&self) -> bool {
        self.may_create_temporary && !self.may_create
    }

    /// Whether `candidate`, an edit of `current`, may be run.
    pub fn allows(&self, current: &Script, candidate: &Script) -> bool {
        self.allows_writes(candidate) && keeps_files_whole(current, candidate)
    }

    /// Each write is one of the original's, or goes to what the candidate itself makes.
    fn allows_writes(&self, script: &Script) -> bool {
        let writes = script.writes();
        let name = |write: &Write| script.symbol(write.target);
        let proves = |write: &&Write| {
            // A temporary table hides any other of its name.
            write.is_temporary || write.is_plain && !self.unproven.contains(&name(write))
        };
        let made = writes.iter().rev().filter(proves);
        let made: FxHashMap<_, _> = made.map(|write| (name(write), write.target)).collect();
        writes.iter().all(|write| {
            let is_made =
                |name| (made.get(&name)).is_some_and(|&at| at < write.target || write.is_deferred);
            // A virtual table `t` keeps its data in tables such as `t_data`.
            let is_shadow = || {
                let table = lexer::unquote(script.spelling(write.target));
                let owner = memchr::memrchr(b'_', &table).map(|end| Symbol::of(&table[..end]));
                let at = owner.and_then(|owner| made.get(&owner));
                at.is_some_and(|&at| script.spells(at - 2, "virtual"))
            };
            self.written.contains(&(write.verb, name(write)))
                || match write.verb {
                    _ if write.is_temporary => self.may_create_temporary,
                    Verb::Create => self.may_create,
                    Verb::Overwrite | Verb::Other => false,
                    // A `CREATE` can fail, so only a script that changes its database anyway gains writes.
                    _ if !self.may_create => {
                        let is_intact = |mask: &u64| {
                            *mask == hash(script, script.statement_at(made[&name(write)]))
                        };
                        self.written_to_temporaries
                            .contains(&(write.verb, name(write)))
                            && is_made(name(write))
                            && self.masks.get(&name(write)).is_none_or(is_intact)
                    }
                    _ => is_made(name(write)) || is_shadow(),
                }
        })
    }
}

/// Whether each shell line, and each expression that names a file, is as it was or wholly gone.
fn keeps_files_whole(current: &Script, candidate: &Script) -> bool {
    let (before, after) = (guarded(current), guarded(candidate));
    if before.is_empty() {
        return after.is_empty();
    }
    let known: FxHashSet<_> = before
        .iter()
        .map(|span| hash(current, span.clone()))
        .collect();
    if !after
        .iter()
        .all(|span| known.contains(&hash(candidate, span.clone())))
    {
        return false;
    }

    let strings = before.iter().flat_map(Span::clone);
    let strings = strings.filter(|&index| current.tokens()[index].kind == TokenKind::String);
    let paths: FxHashSet<_> = strings.map(|index| current.spelling(index)).collect();
    // A path may not stay behind without what it was given to.
    let remains = |script: &Script, guarded: &[Span]| {
        let is_remnant = |&index: &usize| paths.contains(script.spelling(index));
        let inside = guarded
            .iter()
            .flat_map(Span::clone)
            .filter(is_remnant)
            .count();
        (0..script.tokens().len())
            .filter(is_remnant)
            .count()
            .saturating_sub(inside)
    };
    remains(candidate, &after) <= remains(current, &before)
        && keeps_computed_paths(current, candidate)
}

/// Any edit could change a path that comes from rows, so only whole statements go until it has.
fn keeps_computed_paths(current: &Script, candidate: &Script) -> bool {
    let mentions = candidate.file_mentions();
    let mut active = mentions
        .iter()
        .filter(|mention| mention.access != Access::Read);
    if !active.any(|mention| candidate.is_computed(mention)) {
        return true;
    }
    let bodies = |script: &Script| -> FxHashSet<u64> {
        let body = |span: &Span| {
            let has_end = script.tokens()[span.end - 1].kind == TokenKind::Semicolon;
            hash(script, span.start..span.end - usize::from(has_end))
        };
        script.statements().iter().map(body).collect()
    };
    bodies(candidate).is_subset(&bodies(current))
}

fn guarded(script: &Script) -> Vec<Span> {
    let lines = (0..)
        .zip(script.tokens())
        .filter(|(_, token)| token.is_shell_line());
    let lines = lines.map(|(index, _)| index..index + 1);
    let mentions = script.file_mentions().into_iter();
    lines.chain(mentions.map(|mention| mention.span)).collect()
}

/// Of the tokens alone, since spacing may be tidied.
fn hash(script: &Script, span: Span) -> u64 {
    let mut hasher = FxHasher::default();
    for index in span {
        hasher.write(script.spelling(index));
        hasher.write_u8(0);
    }
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(original: &str, candidate: &str) -> bool {
        let script = Script::from(original);
        Power::new([Script::from(original)], &script).allows(&script, &candidate.into())
    }

    #[test]
    fn refuses_more_power() {
        for (original, candidate) in [
            ("SELECT 1", "CREATE TABLE t AS SELECT 1"),
            ("SELECT 1", "CREATE TEMP TABLE t AS SELECT 1"),
            ("EXPLAIN DELETE FROM t", "DELETE FROM t"),
            ("SELECT 1 AS vacuum", "vacuum"),
            (
                "PRAGMA user_version; SELECT a = 1",
                "PRAGMA user_version = 1",
            ),
            (
                "WITH t AS (SELECT 1) SELECT * FROM t",
                "WITH t AS (SELECT 1) DELETE FROM t",
            ),
            ("CREATE TABLE IF NOT EXISTS t(a)", "CREATE TABLE u(a)"),
            (
                "CREATE TABLE IF NOT EXISTS t(a); INSERT INTO t VALUES (1)",
                "CREATE TABLE t(a); DELETE FROM t",
            ),
            (
                "CREATE TABLE d.t(a); SELECT * FROM t",
                "CREATE TABLE t(a); DELETE FROM t",
            ),
            ("CREATE TABLE t(a); SELECT * FROM t", "DELETE FROM t"),
            ("CREATE TABLE t(a)", "CREATE TABLE t(a); DELETE FROM t_old"),
            ("CREATE TEMP TABLE t(a)", "CREATE TABLE t(a)"),
            ("CREATE TEMP TABLE t(a); DELETE FROM t", "DELETE FROM t"),
            (
                "CREATE TEMP TABLE t(a)",
                "CREATE TEMP TABLE t(a); DELETE FROM t",
            ),
            (
                "CREATE TEMP TABLE t AS SELECT * FROM main.t; DELETE FROM t",
                "CREATE TEMP TABLE t AS * FROM main.t; DELETE FROM t",
            ),
            (
                "CREATE TEMP TABLE t(a); DELETE FROM t",
                "CREATE TABLE t(a); DELETE FROM t",
            ),
            ("DELETE FROM t AS u", "DELETE FROM u"),
            (".open --readonly f\nSELECT 1", ".open f\nSELECT 1"),
            ("ATTACH ':memory:' AS d", "ATTACH 'a' AS d"),
            ("VACUUM INTO 'f' || '.bak'", "VACUUM INTO 'f'"),
            ("SELECT writefile('f', 1)", "SELECT 'f'"),
            (
                "SELECT writefile(a, 1) FROM (SELECT 'f.bak' a)",
                "SELECT writefile(a, 1) FROM (SELECT 'f' a)",
            ),
        ] {
            assert!(!allows(original, candidate), "{original} -> {candidate}");
        }
    }

    #[test]
    fn allows_the_same_or_less() {
        for (original, candidate) in [
            ("UPDATE t SET a = 1 WHERE b", "UPDATE t SET a = 1"),
            (
                "CREATE TABLE t(a); SELECT * FROM t",
                "CREATE TABLE t(a); DELETE FROM t",
            ),
            (
                "CREATE TABLE IF NOT EXISTS log(a); INSERT INTO log VALUES (1)",
                "CREATE TABLE t(a); INSERT INTO t VALUES (1)",
            ),
            (
                "CREATE VIRTUAL TABLE d USING fts5(a); DELETE FROM d_data",
                "CREATE VIRTUAL TABLE t USING fts5(a); DELETE FROM t_data",
            ),
            (
                "CREATE TEMP TABLE t(a, b); DELETE FROM t",
                "CREATE TEMP TABLE t(a); DELETE FROM t",
            ),
            (".mode csv\n.read f\nSELECT 1", ".read f\n"),
            ("SELECT 2, writefile( 'f',1 );", "SELECT writefile('f', 1)"),
            ("SELECT 2, writefile('f', 1)", "SELECT 2"),
        ] {
            assert!(allows(original, candidate), "{original} -> {candidate}");
        }
    }
}
