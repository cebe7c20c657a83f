//! Statement ddmin: statements go alone, with all that mentions them, or in pairs that cancel out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::support::prelude::*;
use super::support::{groups, pieces};
use crate::script::{Symbol, Verb};

pub const FAMILY: Family = Family {
    name: "statements",
    passes: &[DROP_STATEMENTS, DROP_TABLES, DROP_PAIRS, DROP_RENAMES],
};

/// Where each name is mentioned, and which statement makes it.
struct Mentions<'a> {
    script: &'a Script,
    tokens: FxHashMap<Symbol, Vec<usize>>,
    /// By statement: the tokens from the name that it creates up to where that is created again.
    created: FxHashMap<usize, Span>,
}

impl<'a> Mentions<'a> {
    fn of(script: &'a Script) -> Self {
        let mut mentions = Self {
            script,
            tokens: FxHashMap::default(),
            created: FxHashMap::default(),
        };
        for (index, _) in script
            .tokens()
            .iter()
            .enumerate()
            .filter(|(_, t)| t.is_name())
        {
            mentions
                .tokens
                .entry(script.symbol(index))
                .or_default()
                .push(index);
        }
        let mut next = FxHashMap::default();
        for write in script.writes().into_iter().rev() {
            if matches!(write.verb, Verb::Create | Verb::Overwrite) && !write.is_deferred {
                let end = next.insert(script.symbol(write.target), write.target);
                let life = write.target..end.unwrap_or(usize::MAX);
                mentions
                    .created
                    .insert(script.statement_number(write.target), life);
            }
        }
        mentions
    }

    /// The tokens in later statements that repeat the name at `index`.
    fn after(&self, index: usize) -> &[usize] {
        let all = self
            .tokens
            .get(&self.script.symbol(index))
            .map_or(&[][..], Vec::as_slice);
        let end = self.script.statement_at(index).end;
        &all[all.partition_point(|&other| other < end)..]
    }

    /// The statements that seem to use what `statement` creates.
    fn users(&self, statement: usize) -> impl Iterator<Item = usize> {
        let mentions = self.created.get(&statement).into_iter().flat_map(|life| {
            self.after(life.start)
                .iter()
                .take_while(|&index| life.contains(index))
        });
        // A foreign key may name a table that does not exist.
        let needs = |index: &&usize| !self.script.tokens()[**index - 1].is(K::References);
        mentions
            .filter(needs)
            .map(|&index| self.script.statement_number(index))
    }

    fn delete(&self, statement: usize) -> Change {
        Change::delete(self.script.statements()[statement].clone())
    }
}

const DROP_STATEMENTS: Pass = Pass {
    name: "drop-statements",
    stage: Stage::Statements,
    finders: &[Tokens(drop_statements)],
    examples: &[
        "SELECT 1; SELECT 2 => SELECT 2",
        ".mode quote\nSELECT 2 => SELECT 2",
        "CREATE TRIGGER r INSERT ON t BEGIN SELECT 1; SELECT 2; END => CREATE TRIGGER r INSERT ON t BEGIN SELECT 2; END",
        "SELECT ';', f(1) =/> SELECT f(1)",
    ],
};

fn drop_statements(script: &Script, edits: &mut Edits) -> Option<()> {
    let (mentions, count) = (Mentions::of(script), script.statements().len());
    for statement in 0..count {
        // The input was cut off after the statement that shows the bug.
        if statement + 1 == count || mentions.users(statement).next().is_some() {
            edits.add(LongShot, mentions.delete(statement))?;
        } else {
            edits.add_together(Even, mentions.delete(statement))?;
        }
    }
    for body in groups(script) {
        let statements = pieces(script, body.start + 1..body.end - 1, T::Semicolon);
        for statement in statements
            .iter()
            .filter(|s| script.tokens()[s.end - 1].kind == T::Semicolon)
        {
            edits.add_to(body.start as u32, Even, Change::delete(statement.clone()))?;
        }
    }
    Some(())
}

const DROP_TABLES: Pass = Pass {
    name: "drop-tables",
    stage: Stage::Statements,
    finders: &[Tokens(drop_tables)],
    examples: &[
        "CREATE TABLE t(a); CREATE VIEW v AS SELECT a FROM \"T\"; SELECT * FROM v; SELECT 1 => SELECT 1",
        "CREATE TABLE t(a); CREATE VIEW v AS SELECT a FROM t; SELECT * FROM v =/>",
    ],
};

/// A definition goes with all that depends on it, unless the last statement does.
fn drop_tables(script: &Script, edits: &mut Edits) -> Option<()> {
    let (mentions, count) = (Mentions::of(script), script.statements().len());
    let mut is_needed = vec![true; count];
    for definition in (0..count.saturating_sub(1)).rev() {
        is_needed[definition] = mentions.users(definition).any(|user| is_needed[user]);
        let (mut doomed, mut pending) = (FxHashSet::default(), vec![definition]);
        while let Some(statement) = pending.pop().filter(|_| !is_needed[definition]) {
            pending.extend(
                mentions
                    .users(statement)
                    .filter(|&user| doomed.insert(user)),
            );
        }
        if !doomed.is_empty() {
            let mut doomed: Vec<_> = doomed.into_iter().chain([definition]).collect();
            doomed.sort_unstable();
            edits.add_together(Likely, doomed.into_iter().map(|s| mentions.delete(s)))?;
        }
    }
    Some(())
}

const DROP_PAIRS: Pass = Pass {
    name: "drop-pairs",
    stage: Stage::Statements,
    finders: &[Tokens(drop_transactions), Tokens(drop_undone)],
    examples: &[
        "BEGIN; SELECT 1; COMMIT => SELECT 1;",
        "SAVEPOINT s; SELECT 1; COMMIT => SELECT 1;",
        "SAVEPOINT s; SELECT 1; ROLLBACK TO s; RELEASE s => SELECT 1;",
        "BEGIN; DELETE FROM t; ROLLBACK; SELECT 1 => SELECT 1",
        "BEGIN; DELETE FROM t; COMMIT; SELECT 1 =/> SELECT 1",
        "CREATE TABLE t(a); SELECT * FROM t; DROP TABLE t; CREATE TABLE t(b) => SELECT * FROM t; CREATE TABLE t(b)",
        "ATTACH '' AS d; CREATE TABLE d.t(a); DETACH d => CREATE TABLE t(a);",
    ],
};

fn drop_transactions(script: &Script, edits: &mut Edits) -> Option<()> {
    // Each open transaction or savepoint: its last word, and its statements so far.
    let mut open: Vec<(Symbol, Vec<Span>)> = Vec::new();
    for statement in script.statements() {
        let mut words = statement
            .clone()
            .filter(|&i| script.tokens()[i].kind != T::Semicolon);
        let has = |word| statement.clone().any(|index| script.spells(index, word));
        let name = script.symbol(words.next_back().unwrap_or(statement.start));
        if script.spells(statement.start, "begin savepoint start") {
            open.push((name, vec![statement.clone()]));
        } else if script.spells(statement.start, "commit end release rollback") {
            let named = has("release to").then(|| open.iter().rposition(|open| open.0 == name));
            let Some(depth) = named.unwrap_or(Some(0)).filter(|&depth| depth < open.len()) else {
                continue;
            };
            open[depth].1.push(statement.clone());
            if has("rollback") {
                edits.add(Even, Change::delete(open[depth].1[0].start..statement.end))?;
            }
            // `ROLLBACK TO` leaves its savepoint open.
            let closed = open.drain(depth + usize::from(has("to"))..);
            edits.add_together(Likely, closed.flat_map(|open| open.1).map(Change::delete))?;
        }
    }
    let mut unclosed = open.into_iter().filter(|open| open.1.len() > 1);
    unclosed.try_for_each(|open| edits.add_together(Likely, open.1.into_iter().map(Change::delete)))
}

/// `CREATE` goes with its `DROP`, and `ATTACH` with its `DETACH` and its qualifiers.
fn drop_undone(script: &Script, edits: &mut Edits) -> Option<()> {
    let mentions = Mentions::of(script);
    let mut creators = FxHashMap::default();
    for write in script.writes() {
        let (name, statement) = (
            script.symbol(write.target),
            script.statement_number(write.target),
        );
        if write.verb == Verb::Create {
            creators.insert(name, statement);
        } else if write.verb == Verb::Drop
            && let Some(creator) = creators.remove(&name)
        {
            edits.add(Unlikely, [creator, statement].map(|s| mentions.delete(s)))?;
        }
    }
    for attach in script
        .statements()
        .iter()
        .filter(|s| script.spells(s.start, "attach"))
    {
        let Some(name) = attach
            .clone()
            .rfind(|&index| script.tokens()[index - usize::from(index > 0)].is(K::As))
        else {
            continue;
        };
        // The temporary database is a second one that needs no attaching.
        for prefix in ["", "temp."] {
            let detach = |&index: &usize| match script.tokens().get(index + 1).map(|t| t.kind) {
                Some(T::Dot) => Some(Change::replace(index..index + 2, prefix)),
                _ => (script.spells(index - 1, "detach database vacuum"))
                    .then(|| mentions.delete(script.statement_number(index))),
            };
            let uses = mentions.after(name).iter().filter_map(detach);
            edits.add(Even, all![Change::delete(attach.clone()), uses])?;
        }
    }
    Some(())
}

const DROP_RENAMES: Pass = Pass {
    name: "drop-renames",
    stage: Stage::Statements,
    finders: &[Tokens(drop_renames)],
    examples: &[
        "CREATE TABLE t(a); ALTER TABLE t RENAME TO u; SELECT u.a FROM u => CREATE TABLE t(a); SELECT t.a FROM t",
        "ALTER TABLE t RENAME a TO b; SELECT b FROM t => SELECT a FROM t",
        "ALTER TABLE t RENAME TO u; ALTER TABLE u RENAME TO v; DELETE FROM v => DELETE FROM t",
        "SELECT u; ALTER TABLE t RENAME TO u =/>",
    ],
};

fn drop_renames(script: &Script, edits: &mut Edits) -> Option<()> {
    let mentions = Mentions::of(script);
    // By the newest name of something: its first name, and the changes that undo each rename.
    let mut chains: FxHashMap<Symbol, (usize, Vec<Change>)> = FxHashMap::default();
    for alter in script
        .statements()
        .iter()
        .filter(|s| script.spells(s.start, "alter"))
    {
        let is_to = |&index: &usize| script.tokens()[index].is(K::To);
        let Some(to) = (alter.start + 2..alter.end - 1).find(is_to) else {
            continue;
        };
        let old = if script.tokens()[to - 1].is(K::Rename) {
            to - 2
        } else {
            to - 1
        };
        let uses = mentions.after(to + 1);
        let undo = |name: usize| {
            let restore =
                move |&index: &usize| Change::replace(index..index + 1, script.spelling(name));
            all![Change::delete(alter.clone()), uses.iter().map(restore)]
        };
        if !uses.is_empty() {
            edits.add(Likely, undo(old))?;
            let (first, mut changes) = chains
                .remove(&script.symbol(old))
                .unwrap_or((old, Vec::new()));
            changes.extend(undo(first));
            chains.insert(script.symbol(to + 1), (first, changes));
        }
    }
    let mut chains: Vec<_> = chains.into_values().collect();
    chains.sort_by_key(|chain| chain.0);
    let is_long =
        |changes: &Vec<Change>| changes.iter().filter(|c| c.text().is_empty()).count() > 1;
    let mut long = chains.into_iter().map(|chain| chain.1).filter(is_long);
    long.try_for_each(|changes| edits.add(Likely, changes))
}
