//! Doing without a trigger: its body stands where it would fire.

use super::Pass;
use super::support::{Contents, constant_rows, fitted};
use crate::lexer::Keyword;
use crate::script::{Change, Edit, Node, Part, Script};

pub const INLINE_TRIGGERS: Pass = Pass {
    name: "inline-triggers",
    edits: inline_triggers,
    examples: &[
        (
            "CREATE TABLE t(a); CREATE TRIGGER r INSERT ON t BEGIN SELECT new.a; END; INSERT INTO t VALUES (5)",
            "CREATE TABLE t(a); SELECT 5;",
        ),
        (
            "CREATE TABLE t(a); INSERT INTO t VALUES (5); CREATE TRIGGER r UPDATE ON t BEGIN SELECT old.a, new.a; END; UPDATE t SET a = 6",
            "CREATE TABLE t(a); INSERT INTO t VALUES (5); UPDATE t SET a = 6; SELECT 5, 6;",
        ),
    ],
};

fn inline_triggers(script: &Script, edits: &mut Vec<Edit>) {
    for trigger in script.all(Part::CreateTrigger) {
        let (Some(table), Some(body)) = (trigger.table(), trigger.child(Part::Body)) else {
            continue;
        };
        let Some(write) = last_to_fire(trigger, table) else {
            continue;
        };
        let contents = Contents::of(table);
        let row_uses = trigger.child(Part::Source).into_iter().flat_map(Node::uses);
        let substitute = |user: Node| {
            let value = row_value(user, write, &contents);
            user.replace(value.map_or(b"NULL".into(), |v| fitted(v.text(), v, user)))
        };
        let values: Vec<_> = row_uses.map(substitute).collect();
        let statements: Vec<_> = body.items().map(|s| s.text_after(&values)).collect();
        let statements = statements.join(&b' ');

        let Some(statement) = write.parent() else {
            continue;
        };
        let inline = |text: Vec<u8>| {
            Edit::new(0.3)
                .with(statement.replace(text))
                .with(trigger.top().remove())
        };
        edits.push(inline(sql![write.text(), ";", statements]));
        edits.push(inline(statements));

        if let Some(condition) = trigger.child(Part::Where).and_then(Node::value) {
            let select = sql!["SELECT", condition.text_after(&values)];
            edits.push(
                Edit::new(0.1)
                    .with(Change::replace(write.span(), select))
                    .with(trigger.top().remove()),
            );
        }
    }
}

/// The last statement outside `trigger` that does to `table` what the trigger waits for.
fn last_to_fire<'a>(trigger: Node<'a>, table: Node<'a>) -> Option<Node<'a>> {
    let part = match trigger.child(Part::Event)?.tokens()[0].keyword()? {
        Keyword::Insert => Part::Insert,
        Keyword::Update => Part::Update,
        _ => Part::Delete,
    };
    let mut writes = table.uses().filter_map(|user| user.parent()?.inside(part));
    writes.rfind(|&write| !trigger.contains(write))
}

/// What `new.a` or `old.a` is when `write` fires the trigger.
fn row_value<'a>(user: Node<'a>, write: Node<'a>, contents: &Contents<'a>) -> Option<Node<'a>> {
    let column = user.target()?;
    if write.is(Part::Insert) {
        let index = write
            .filled_columns()
            .iter()
            .position(|&own| own == Some(column))?;
        return constant_rows(write.query()?)?.last()?.get(index).copied();
    }
    let is_new = user
        .script()
        .spelling(user.span().start)
        .eq_ignore_ascii_case(b"new");
    let mut assignments = write
        .child(Part::Set)
        .filter(|_| is_new)
        .into_iter()
        .flat_map(Node::items);
    match assignments.find(|a| a.child(Part::Column).and_then(Node::target) == Some(column)) {
        Some(assignment) => assignment.operands().next_back(),
        None => contents.rows.first()?[contents.columns.iter().position(|&own| own == column)?],
    }
}
