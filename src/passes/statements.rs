//! Whole statements: alone, with all that depends on them, or in pairs that cancel out.

use super::Pass;
use super::support::{FAIR, LONG_SHOT, dependents};
use crate::lexer::Keyword as K;
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

pub const DROP_STATEMENTS: Pass = Pass {
    name: "drop-statements",
    stage: super::Stage::Statements,
    list: drop_statements,
    examples: &[
        ("SELECT 1; SELECT 2", "SELECT 2"),
        (".mode quote\nSELECT 2", "SELECT 2"),
        (
            "CREATE TRIGGER r INSERT ON t BEGIN SELECT 1; SELECT 2; END",
            "CREATE TRIGGER r INSERT ON t BEGIN SELECT 2; END",
        ),
    ],
};

fn drop_statements(script: &Outline, edits: &mut Vec<Edit>) {
    let last = script.root().children().next_back();
    for statement in script.all(NodeKind::Statement) {
        if statement.children().any(Node::is_used) {
            continue;
        }
        // The input was cut off after the statement that shows the bug.
        edits.push(if Some(statement) == last {
            Edit::new(LONG_SHOT).with(statement.remove())
        } else {
            (Edit::new(0.5).with(statement.remove())).grouped_by(script.root())
        });
    }
}

pub const DROP_TABLES: Pass = Pass {
    name: "drop-tables",
    stage: super::Stage::Statements,
    list: drop_tables,
    examples: &[(
        "CREATE TABLE t(a); CREATE VIEW v AS SELECT a FROM \"T\"; SELECT * FROM v; SELECT 1",
        "SELECT 1",
    )],
};

fn drop_tables(script: &Outline, edits: &mut Vec<Edit>) {
    let last = script.root().children().next_back();
    let definitions = script.root().children().flat_map(Node::children);
    for definition in definitions.filter(|definition| definition.is_used()) {
        let doomed = dependents(definition);
        let removals = doomed.iter().map(|statement| statement.remove());
        edits.push(if last.is_some_and(|last| doomed.contains(&last)) {
            Edit::new(LONG_SHOT).with_all(removals)
        } else {
            Edit::new(0.7).with_all(removals).grouped_by(script.root())
        });
    }
}

pub const DROP_PAIRS: Pass = Pass {
    name: "drop-pairs",
    stage: super::Stage::Statements,
    list: drop_pairs,
    examples: &[
        ("BEGIN; SELECT 1; COMMIT", "SELECT 1;"),
        (
            "SAVEPOINT s; SELECT 1; ROLLBACK TO s; RELEASE s",
            "SELECT 1;",
        ),
        ("BEGIN; DELETE FROM t; ROLLBACK; SELECT 1", "SELECT 1"),
        (
            "CREATE TABLE t(a); CREATE VIEW v AS SELECT * FROM t; DROP TABLE t; CREATE TABLE t(b)",
            "CREATE VIEW v AS SELECT * FROM t; CREATE TABLE t(b)",
        ),
        (
            "ATTACH '' AS d; CREATE TABLE d.t(a); DETACH d",
            "CREATE TABLE t(a);",
        ),
    ],
};

fn drop_pairs(script: &Outline, edits: &mut Vec<Edit>) {
    let marks: Vec<_> = script.all(NodeKind::Transaction).collect();
    for (index, opener) in marks.iter().enumerate() {
        let name = opener.name().map(Node::symbol);
        if !opener.starts_with(K::Begin) && !opener.starts_with(K::Savepoint) {
            continue;
        }
        let mut edit = Edit::new(0.7).with(opener.top().remove());
        for closer in marks[index + 1..]
            .iter()
            .filter(|m| m.name().map(Node::symbol) == name)
        {
            edit = edit.with(closer.top().remove());
            if closer.starts_with(K::Rollback) {
                let undone = opener.top().span().start..closer.top().span().end;
                edits.push(Edit::new(0.5).with(Change::delete(undone)));
            }
            if name.is_none() || !closer.starts_with(K::Rollback) {
                break;
            }
        }
        if edit.changes.len() > 1 {
            edits.push(edit.grouped_by(script.root()));
        }
    }
    // Whatever names the first of two definitions then finds the second.
    for drop in script
        .all(NodeKind::Upkeep)
        .filter(|s| s.starts_with(K::Drop))
    {
        if let Some(dropped) = drop.child(NodeKind::Object).and_then(Node::target) {
            edits.push(
                Edit::new(FAIR)
                    .with(dropped.top().remove())
                    .with(drop.top().remove()),
            );
        }
    }
    for attach in script
        .all(NodeKind::Opaque)
        .filter(|s| s.starts_with(K::Attach))
    {
        let schema = attach.symbol();
        let mentions = (script
            .all(NodeKind::Opaque)
            .filter(|other| other.symbol() == schema))
        .map(|statement| statement.top().remove());
        let qualifiers = script.all(NodeKind::Qualifier).map(|q| q.span().start);
        let qualifiers: Vec<_> = qualifiers
            .filter(|&start| script.symbol(start) == schema)
            .collect();
        let detached = Edit::new(0.5).with_all(mentions);
        // The temporary database is a second one that needs no attaching.
        for prefix in ["", "temp."] {
            let requalify = |&start: &usize| Change::replace(start..start + 2, prefix);
            edits.push(detached.clone().with_all(qualifiers.iter().map(requalify)));
        }
    }
}

pub const DROP_RENAMES: Pass = Pass {
    name: "drop-renames",
    stage: super::Stage::Statements,
    list: drop_renames,
    examples: &[
        (
            "CREATE TABLE t(a); ALTER TABLE t RENAME TO u; SELECT u.a FROM u",
            "CREATE TABLE t(a); SELECT t.a FROM t",
        ),
        (
            "CREATE TABLE t(a); ALTER TABLE t RENAME a TO b; SELECT b FROM t",
            "CREATE TABLE t(a); SELECT a FROM t",
        ),
    ],
};

fn drop_renames(script: &Outline, edits: &mut Vec<Edit>) {
    for alter in script.all(NodeKind::Alter) {
        let old = alter
            .child(NodeKind::Column)
            .or_else(|| alter.child(NodeKind::Source));
        let (Some(old), Some(new)) = (old, alter.name()) else {
            continue;
        };
        let (new, later) = (new.symbol(), alter.span().end..script.tokens().len());
        let uses = later.filter(|&i| script.tokens()[i].is_name() && script.symbol(i) == new);
        let undo = uses.map(|index| Change::replace(index..index + 1, old.word()));
        let edit = Edit::new(0.6).with(alter.top().remove()).with_all(undo);
        if edit.changes.len() > 1 {
            edits.push(edit);
        }
    }
}
