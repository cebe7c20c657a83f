//! Doing without a trigger: its body stands where it would fire.

use super::Pass;
use super::support::{Contents, constant_rows, fitted, writes};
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
            "CREATE TABLE t(a); CREATE TRIGGER r INSERT ON t BEGIN SELECT new.a; END; INSERT INTO t VALUES (5), (6)",
            "CREATE TABLE t(a); SELECT 5; SELECT 6;",
        ),
        (
            "CREATE TABLE t(a); INSERT INTO t VALUES (5); CREATE TRIGGER r UPDATE ON t BEGIN SELECT old.a, new.a; END; UPDATE t SET a = 6",
            "CREATE TABLE t(a); INSERT INTO t VALUES (5); UPDATE t SET a = 6; SELECT 5, 6;",
        ),
    ],
};

/// The most rows for each of which the body is written out.
const MAX_FIRINGS: usize = 3;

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
        let values_of = |row: usize| {
            let substitute = |user: Node| {
                let value = row_value(user, write, &contents, row);
                user.replace(value.map_or(b"NULL".into(), |v| fitted(v.text(), v, user)))
            };
            row_uses.clone().map(substitute).collect::<Vec<_>>()
        };
        let body_for = |row| {
            let values = values_of(row);
            let statements: Vec<_> = body.items().map(|s| s.text_after(&values)).collect();
            statements.join(&b' ')
        };
        let (rows, usual) = match write.query() {
            Some(query) => (
                query.projections().count(),
                query.projections().count().saturating_sub(1),
            ),
            None => (contents.rows.len(), 0),
        };
        let (values, statements) = (values_of(usual), body_for(usual));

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
        if (2..=MAX_FIRINGS).contains(&rows) {
            edits.push(inline((0..rows).flat_map(body_for).collect()));
        }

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
    writes(table).rfind(|&write| write.is(part) && !trigger.contains(write))
}

/// What `new.a` or `old.a` is when `write` fires the trigger for `row`.
fn row_value<'a>(
    user: Node<'a>,
    write: Node<'a>,
    contents: &Contents<'a>,
    row: usize,
) -> Option<Node<'a>> {
    let column = user.target()?;
    if write.is(Part::Insert) {
        let index = write
            .filled_columns()
            .iter()
            .position(|&own| own == Some(column))?;
        return constant_rows(write.query()?)?.get(row)?.get(index).copied();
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
        None => contents.rows.get(row)?[contents.columns.iter().position(|&own| own == column)?],
    }
}
