//! Doing without a trigger: its body stands where it would fire.

use super::Pass;
use super::support::{Contents, constant_rows, fitted, writes};
use crate::lexer::Keyword;
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

pub const INLINE_TRIGGERS: Pass = Pass {
    name: "inline-triggers",
    stage: super::Stage::Rewrites,
    list: inline_triggers,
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
            "CREATE TABLE t(a); CREATE TRIGGER r UPDATE ON t BEGIN SELECT new.a; END; UPDATE t SET a = 7; UPDATE t SET a = 8",
            "CREATE TABLE t(a); SELECT 7; SELECT 8;",
        ),
        (
            "CREATE TABLE t(a); INSERT INTO t VALUES (5); CREATE TRIGGER r UPDATE ON t BEGIN SELECT old.a, new.a; END; UPDATE t SET a = 6",
            "CREATE TABLE t(a); INSERT INTO t VALUES (5); UPDATE t SET a = 6; SELECT 5, 6;",
        ),
    ],
};

/// The most rows or statements for each of which the body is written out.
const MAX_FIRINGS: usize = 3;

fn inline_triggers(script: &Outline, edits: &mut Vec<Edit>) {
    for trigger in script.all(NodeKind::CreateTrigger) {
        let (Some(table), Some(body)) = (trigger.table(), trigger.child(NodeKind::Body)) else {
            continue;
        };
        let contents = Contents::of(table);
        let firings: Vec<_> = firings(trigger, table)
            .map(|write| Firing {
                trigger,
                write,
                contents: &contents,
            })
            .collect();
        let Some(last) = firings.last() else { continue };
        let mut add = |chance, changes: Vec<Change>| {
            edits.push(
                Edit::new(chance)
                    .with_all(changes)
                    .with(trigger.top().remove()),
            );
        };
        let usual = |firing: &Firing| firing.spell(body.items(), firing.usual_row());
        let after = |firing: &Firing| firing.replace(sql![firing.write.text(), ";", usual(firing)]);
        add(0.3, vec![after(last)]);
        add(0.3, vec![last.replace(usual(last))]);
        if (2..=MAX_FIRINGS).contains(&last.rows()) {
            let each = (0..last.rows()).flat_map(|row| last.spell(body.items(), row));
            add(0.3, vec![last.replace(each.collect())]);
        }
        if (2..=MAX_FIRINGS).contains(&firings.len()) {
            add(
                0.3,
                firings
                    .iter()
                    .map(|firing| firing.replace(usual(firing)))
                    .collect(),
            );
            add(0.1, firings.iter().map(after).collect());
        }
        if let Some(condition) = trigger.child(NodeKind::Where).and_then(Node::value) {
            let value = last.spell([condition].into_iter(), last.usual_row());
            add(0.1, vec![last.write.replace(sql!["SELECT", value])]);
        }
    }
}

/// The statements outside `trigger` that do to `table` what the trigger waits for.
fn firings<'a>(trigger: Node<'a>, table: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    let part = match trigger
        .child(NodeKind::Event)
        .and_then(|event| event.tokens()[0].keyword())
    {
        Some(Keyword::Insert) => NodeKind::Insert,
        Some(Keyword::Update) => NodeKind::Update,
        _ => NodeKind::Delete,
    };
    writes(table).filter(move |&write| write.is(part) && !trigger.contains(write))
}

/// A statement that fires a trigger.
struct Firing<'a> {
    trigger: Node<'a>,
    write: Node<'a>,
    contents: &'a Contents<'a>,
}

impl<'a> Firing<'a> {
    fn rows(&self) -> usize {
        (self.write.query()).map_or(self.contents.rows.len(), |query| {
            query.projections().count()
        })
    }

    /// The last row that is inserted, or else the table's first.
    fn usual_row(&self) -> usize {
        self.write
            .query()
            .map_or(0, |_| self.rows().saturating_sub(1))
    }

    /// The SQL of `parts` of the trigger, with the values of `row` for `new` and `old`.
    fn spell<'p>(&self, parts: impl Iterator<Item = Node<'p>>, row: usize) -> Vec<u8> {
        let substitute = |user: Node<'a>| {
            let value = row_value(user, self.write, self.contents, row);
            user.replace(value.map_or(b"NULL".into(), |v| fitted(v.text(), v, user)))
        };
        let uses = self
            .trigger
            .child(NodeKind::Source)
            .into_iter()
            .flat_map(Node::uses);
        let values: Vec<_> = uses.map(substitute).collect();
        parts.flat_map(|part| part.text_after(&values)).collect()
    }

    /// The change that puts `statements` in place of the statement and its semicolon.
    fn replace(&self, statements: Vec<u8>) -> Change {
        self.write
            .parent()
            .unwrap_or(self.write)
            .replace(statements)
    }
}

/// What `new.a` or `old.a` is when `write` fires the trigger for `row`.
fn row_value<'a>(
    user: Node<'a>,
    write: Node<'a>,
    contents: &Contents<'a>,
    row: usize,
) -> Option<Node<'a>> {
    let column = user.target()?;
    if write.is(NodeKind::Insert) {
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
        .child(NodeKind::Set)
        .filter(|_| is_new)
        .into_iter()
        .flat_map(Node::items);
    match assignments.find(|a| a.child(NodeKind::Column).and_then(Node::target) == Some(column)) {
        Some(assignment) => assignment.operands().next_back(),
        None => contents.rows.get(row)?[contents.columns.iter().position(|&own| own == column)?],
    }
}
