//! Another statement in place of a write or a query: a shorter kind, or the one that it sets off.

use super::Pass;
use super::support::{LONG_SHOT, is_constant, writes};
use crate::lexer::Keyword as K;
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

pub const USE_DELETES: Pass = Pass {
    name: "use-deletes",
    stage: super::Stage::Rewrites,
    list: use_deletes,
    examples: &[
        (
            "CREATE TABLE t(a); SELECT 1 FROM t WHERE a",
            "CREATE TABLE t(a); DELETE FROM t WHERE a",
        ),
        (
            "CREATE TABLE t(a); UPDATE t SET a = 1 WHERE a",
            "CREATE TABLE t(a); DELETE FROM t WHERE a",
        ),
        (
            "CREATE TABLE t(a); CREATE TRIGGER r INSERT ON t BEGIN SELECT new.a; END; INSERT INTO t SELECT 1",
            "CREATE TABLE t(a); CREATE TRIGGER r DELETE ON t BEGIN SELECT old.a; END; DELETE FROM t",
        ),
    ],
};

/// `DELETE` is the shortest statement that names a table. Only one that the script makes is used.
fn use_deletes(script: &Outline, edits: &mut Vec<Edit>) {
    for select in script.all(NodeKind::Select) {
        let table = select
            .child(NodeKind::From)
            .and_then(Node::only_item)
            .and_then(Node::table);
        let statement = select
            .parent()
            .and_then(|query| query.inside(NodeKind::Statement));
        if let Some(results) = table.and(statement).and(select.child(NodeKind::Results)) {
            let head = select.span().start..results.span().end;
            edits.push(Edit::new(LONG_SHOT).with(Change::replace(head, "DELETE")));
        }
    }
    for table in script
        .root()
        .subtree()
        .filter(|node| node.kind().is_relation())
    {
        // The earlier ones put in the rows.
        let Some(write) = writes(table)
            .next_back()
            .filter(|write| !write.is(NodeKind::Delete))
        else {
            continue;
        };
        let kept = |part| write.child(part).map_or(&[][..], Node::text);
        let delete = sql![
            "DELETE FROM",
            kept(NodeKind::Source),
            kept(NodeKind::Where),
            kept(NodeKind::Returning)
        ];
        let triggers = table
            .uses()
            .filter_map(|user| user.parent()?.inside(NodeKind::CreateTrigger));
        edits.push(
            Edit::new(LONG_SHOT)
                .with(write.replace(delete))
                .with_all(triggers.flat_map(on_delete)),
        );
    }
}

/// The changes that make `trigger` wait for a `DELETE`.
fn on_delete(trigger: Node) -> impl Iterator<Item = Change> {
    let rows = trigger
        .child(NodeKind::Source)
        .into_iter()
        .flat_map(Node::uses);
    let old = rows.filter_map(|user| Some(user.child(NodeKind::Qualifier)?.replace("old.")));
    old.chain(
        trigger
            .child(NodeKind::Event)
            .map(|event| event.replace("DELETE")),
    )
}

pub const MOVE_CONFLICTS: Pass = Pass {
    name: "move-conflicts",
    stage: super::Stage::Rewrites,
    list: move_conflicts,
    examples: &[
        (
            "CREATE TABLE t(a UNIQUE ON CONFLICT IGNORE); INSERT INTO t SELECT 1",
            "CREATE TABLE t(a UNIQUE); INSERT OR IGNORE INTO t SELECT 1",
        ),
        (
            "CREATE TABLE t(a UNIQUE ON CONFLICT REPLACE); INSERT INTO t SELECT 1",
            "CREATE TABLE t(a UNIQUE); REPLACE INTO t SELECT 1",
        ),
    ],
};

/// A constraint's `ON CONFLICT` moves to the last statement that writes to its table.
fn move_conflicts(script: &Outline, edits: &mut Vec<Edit>) {
    for table in script.all(NodeKind::CreateTable) {
        let is_conflict =
            |words: &Node| matches!(words.tokens(), [_, word, _] if word.is(K::Conflict));
        for clause in table.all(NodeKind::Modifier).filter(is_conflict) {
            let Some(write) = writes(table).rfind(|write| !write.is(NodeKind::Delete)) else {
                continue;
            };
            let verb = write.span().start..write.span().start + 1;
            let change = match write.is(NodeKind::Insert) && clause.tokens()[2].is(K::Replace) {
                true => Change::replace(verb, "REPLACE"),
                false => Change::insert(verb.end, sql!["OR", clause.word()]),
            };
            edits.push(Edit::new(0.4).with(clause.remove()).with(change));
        }
    }
}

pub const FOLLOW_CASCADES: Pass = Pass {
    name: "follow-cascades",
    stage: super::Stage::Rewrites,
    list: follow_cascades,
    examples: &[
        (
            "CREATE TABLE t(a); CREATE TABLE u(b REFERENCES t ON DELETE CASCADE); DELETE FROM t WHERE a",
            "CREATE TABLE t(a); CREATE TABLE u(b); DELETE FROM u",
        ),
        (
            "CREATE TABLE t(a); CREATE TABLE u(b, FOREIGN KEY(b) REFERENCES t ON UPDATE CASCADE); UPDATE t SET a = 5",
            "CREATE TABLE t(a); CREATE TABLE u(b); UPDATE u SET b = 5",
        ),
        (
            "CREATE TABLE t(a); CREATE TABLE u(b REFERENCES t ON DELETE SET NULL); DELETE FROM t",
            "CREATE TABLE t(a); CREATE TABLE u(b); UPDATE u SET b = NULL",
        ),
    ],
};

/// A foreign key goes, and what its action did to the child table is written out.
fn follow_cascades(script: &Outline, edits: &mut Vec<Edit>) {
    for references in script.all(NodeKind::References) {
        let actions = references
            .children()
            .filter(|words| words.starts_with(K::On));
        edits.extend(actions.filter_map(|action| follow(references, action)));
    }
}

/// `action` is such as `ON DELETE CASCADE`.
fn follow(references: Node, action: Node) -> Option<Edit> {
    let constraint = references.parent()?;
    let column = match constraint.child(NodeKind::Key) {
        Some(key) => key.items().next()?.value()?,
        None => constraint.parent()?.name()?,
    };
    let child = constraint.ancestry().find_map(|node| match node.kind() {
        NodeKind::CreateTable => node.name(),
        NodeKind::Alter => node.child(NodeKind::Source),
        _ => None,
    })?;
    let on_delete = action.tokens().get(1)?.is(K::Delete);
    let event = if on_delete {
        NodeKind::Delete
    } else {
        NodeKind::Update
    };
    let write = writes(references.table()?).rfind(|write| write.is(event))?;
    let update = |value: &[u8]| sql!["UPDATE", child.word(), "SET", column.word(), "=", value];
    let effect = match action.tokens().last()?.keyword()? {
        K::Cascade if on_delete => sql!["DELETE FROM", child.word()],
        K::Cascade => {
            let value = write
                .child(NodeKind::Set)?
                .items()
                .next()?
                .operands()
                .next_back()?;
            update(if is_constant(value) {
                value.text()
            } else {
                b"1"
            })
        }
        K::Null | K::Default => update(b"NULL"),
        _ => return None,
    };
    Some(
        Edit::new(0.4)
            .with(write.replace(effect))
            .with(constraint.remove()),
    )
}
