//! Another statement in place of a write or a query: a shorter kind, or the one that it sets off.

use crate::outline::{Node, NodeKind as N};
use crate::passes::support::prelude::*;
use crate::passes::support::{Contents, Rule, fitted, is_relation};
use crate::script::Symbol;

/// The other statements that write to `table` in the way that `event` names.
fn writes_like<'a>(table: Node<'a>, event: Node<'a>) -> impl DoubleEndedIterator<Item = Node<'a>> {
    let kinds = [
        (K::Insert, N::Insert),
        (K::Update, N::Update),
        (K::Delete, N::Delete),
    ];
    let kind = kinds
        .into_iter()
        .find(|&(word, _)| event.has(word))
        .map(|(_, kind)| kind);
    let fires = move |write: &Node| match kind {
        // An upsert updates too.
        Some(N::Update) => assignments(*write).is_some(),
        _ => Some(write.kind()) == kind,
    };
    let others = table
        .writers()
        .filter(move |write| write.top() != event.top());
    others.filter(fires)
}

fn assignments(write: Node) -> Option<Node> {
    write.child(N::Upsert).unwrap_or(write).child(N::Set)
}

pub const INLINE_TRIGGERS: Pass = Pass {
    name: "inline-triggers",
    stage: Stage::Rewrites,
    finders: &[At(&[N::CreateTrigger], inline_trigger)],
    examples: &[
        "CREATE TABLE t(a); CREATE TRIGGER r INSERT ON t BEGIN SELECT new.a; END; INSERT INTO t VALUES (5) => CREATE TABLE t(a); SELECT 5;",
        "CREATE TABLE t(a); CREATE TRIGGER r INSERT ON t BEGIN SELECT new.a; END; INSERT INTO t VALUES (5), (6) => CREATE TABLE t(a); SELECT 5; SELECT 6;",
        "CREATE TABLE t(a); CREATE TRIGGER r UPDATE ON t BEGIN SELECT new.a; END; UPDATE t SET a = 7; UPDATE t SET a = 8 => CREATE TABLE t(a); SELECT 7; SELECT 8;",
        "CREATE TABLE t(a); INSERT INTO t VALUES (5); CREATE TRIGGER r UPDATE ON t BEGIN SELECT old.a, new.a; END; UPDATE t SET a = 6 => CREATE TABLE t(a); INSERT INTO t VALUES (5); UPDATE t SET a = 6; SELECT 5, 6;",
        "CREATE TABLE t(a UNIQUE); CREATE TRIGGER r UPDATE ON t BEGIN SELECT new.a; END; INSERT INTO t SELECT 6 ON CONFLICT DO UPDATE SET a = excluded.a => CREATE TABLE t(a UNIQUE); SELECT 6;",
        "CREATE TABLE t(a); CREATE TRIGGER r DELETE ON t BEGIN SELECT 1; END; INSERT INTO t VALUES (5) =/>",
    ],
};

/// The most rows or statements for each of which the body is written out.
const MOST_FIRINGS: usize = 3;

/// A trigger's body stands where it would fire.
fn inline_trigger<'a>(trigger: Node<'a>, edits: &mut Edits) -> Option<()> {
    let (table, body) = (
        trigger.table()?,
        trigger.child(N::Body).filter(|body| body.count() > 0)?,
    );
    let contents = Contents::of(table);
    let writes: Vec<_> = writes_like(table, trigger.child(N::Event)?).collect();
    let last = *writes.last()?;
    let rows = |write: Node| {
        write
            .query()
            .map_or(contents.rows.len(), |query| query.projections().count())
    };
    // The SQL of a part of the trigger, with the values of a row for `new` and `old`.
    let spell = |part: Span, write: Node<'a>, row: usize| {
        let inline = |user: Node<'a>| {
            let value = row_value(user, write, &contents, row);
            user.replace(value.map_or(b"NULL".into(), |value| fitted(value.text(), value, user)))
        };
        trigger.script().spell(
            part,
            &trigger.columns_read().map(inline).collect::<Vec<_>>(),
        )
    };
    // The last row that is inserted, or else the table's first.
    let usual = |part, write: Node<'a>| {
        spell(
            part,
            write,
            write.query().map_or(0, |_| rows(write).saturating_sub(1)),
        )
    };
    let put =
        |write: Node, sql: Vec<u8>| write.enclosing(N::Statement).unwrap_or(write).replace(sql);
    let instead = |&write: &Node<'a>| put(write, usual(body.interior(), write));
    let after = |&write: &Node<'a>| {
        put(
            write,
            sql![write.text(), ";", usual(body.interior(), write)],
        )
    };
    let mut add =
        |tier, changes: Vec<Change>| edits.add(tier, all![changes, trigger.top().remove()]);
    add(Doubtful, vec![after(&last)])?;
    add(Doubtful, vec![instead(&last)])?;
    if (2..=MOST_FIRINGS).contains(&rows(last)) {
        add(
            Doubtful,
            vec![put(
                last,
                (0..rows(last))
                    .flat_map(|row| spell(body.interior(), last, row))
                    .collect(),
            )],
        )?;
    }
    if (2..=MOST_FIRINGS).contains(&writes.len()) {
        add(Doubtful, writes.iter().map(instead).collect())?;
        add(Unlikely, writes.iter().map(after).collect())?;
    }
    let condition = trigger.child(N::Where)?.value()?;
    add(
        Unlikely,
        vec![last.replace(sql!["SELECT", usual(condition.span(), last)])],
    )
}

/// What `new.a` or `old.a` is when `write` fires a trigger for `row`.
fn row_value<'a>(
    user: Node<'a>,
    write: Node<'a>,
    contents: &Contents<'a>,
    row: usize,
) -> Option<Node<'a>> {
    let column = user.target()?;
    if let Some(value) = column.generator().filter(|value| value.is_constant()) {
        return Some(value);
    }
    let event = user.enclosing(N::CreateTrigger)?.child(N::Event)?;
    let inserted = |column| {
        let values = write.query()?.projections().nth(row)?;
        let value = values.value_at(write.value_index(column)?);
        value.filter(|&value| value.is_constant())
    };
    if event.has(K::Insert) {
        return inserted(column);
    }
    let set = assignments(write).filter(|_| user.script().spells(user.span().start, "new"));
    let assigns =
        |assignment: &Node| assignment.child(N::Column).and_then(Node::target) == Some(column);
    match set.and_then(|set| set.items().find(assigns)?.operands().next_back()) {
        Some(value) if value.qualifier() == Some(Symbol::of(b"excluded")) => {
            inserted(value.target()?)
        }
        Some(value) => Some(value),
        None => contents.value(row, contents.columns.iter().position(|&own| own == column)?),
    }
}

#[rustfmt::skip]
pub const USE_DELETES: Pass = Pass {
    name: "use-deletes",
    stage: Stage::Rewrites,
    finders: &[Each(is_relation, delete_instead), Rules(&[
        Rule(N::Statement, LongShot, "SELECT $r.. FROM $t WHERE $z.. => DELETE FROM $t WHERE $z",
            "CREATE TABLE t(a); SELECT 1 FROM t WHERE a => CREATE TABLE t(a); DELETE FROM t WHERE a"),
        Rule(N::Statement, LongShot, "SELECT $r.. FROM $t => DELETE FROM $t",
            "CREATE TABLE t(a); SELECT a FROM t => CREATE TABLE t(a); DELETE FROM t"),
    ])],
    examples: &[
        "CREATE TABLE t(a); UPDATE t SET a = 1 WHERE a => CREATE TABLE t(a); DELETE FROM t WHERE a",
        "CREATE TABLE t(a); CREATE TRIGGER r INSERT ON t BEGIN SELECT new.a; END; INSERT INTO t SELECT 1 => CREATE TABLE t(a); CREATE TRIGGER r DELETE ON t BEGIN SELECT old.a; END; DELETE FROM t",
        "CREATE TABLE t(a); UPDATE t SET a = 2 => CREATE TABLE t(a); DELETE FROM t WHERE 1",
        "UPDATE t SET a = 1 =/>",
    ],
};

/// `DELETE` is the shortest statement that names a table. The earlier writes put in the rows.
fn delete_instead(table: Node, edits: &mut Edits) -> Option<()> {
    let write = table
        .writers()
        .next_back()
        .filter(|write| !write.is(N::Delete))?;
    let kept = |kind| write.child(kind).map_or(&[][..], Node::text);
    let mut changes = vec![write.replace(sql![
        "DELETE FROM",
        kept(N::Source),
        kept(N::Where),
        kept(N::Returning)
    ])];
    for trigger in table.actions().filter(|action| action.is(N::CreateTrigger)) {
        changes.push(trigger.child(N::Event)?.replace("DELETE"));
        changes.extend(
            trigger
                .columns_read()
                .filter_map(|user| Some(user.child(N::Qualifier)?.replace("old."))),
        );
    }
    // Without a condition, an engine empties the table and visits no row.
    let condition = write.child(N::Where).or(write.child(N::Returning));
    edits
        .add(LongShot, changes.clone())
        .filter(|_| condition.is_none())?;
    edits.add(LongShot, all![changes, write.append("WHERE 1")])
}

pub const MOVE_CONFLICTS: Pass = Pass {
    name: "move-conflicts",
    stage: Stage::Rewrites,
    finders: &[Each(
        |words| words.is(N::Modifier) && words.has(K::Conflict),
        move_conflict,
    )],
    examples: &[
        "CREATE TABLE t(a UNIQUE ON CONFLICT IGNORE); INSERT INTO t SELECT 1 => CREATE TABLE t(a UNIQUE); INSERT OR IGNORE INTO t SELECT 1",
        "CREATE TABLE t(a UNIQUE ON CONFLICT REPLACE); INSERT INTO t SELECT 1 => CREATE TABLE t(a UNIQUE); REPLACE INTO t SELECT 1",
        "CREATE TABLE t(a UNIQUE ON CONFLICT IGNORE); DELETE FROM t =/>",
    ],
};

/// A constraint's `ON CONFLICT` moves to the last statement that writes to its table.
fn move_conflict(clause: Node, edits: &mut Edits) -> Option<()> {
    let write = clause
        .enclosing(N::CreateTable)?
        .writers()
        .rfind(|write| !write.is(N::Delete))?;
    let verb = write.span().start..write.span().start + 1;
    let change = match write.is(N::Insert) && clause.has(K::Replace) {
        true => Change::replace(verb, "REPLACE"),
        false => Change::insert(verb.end, sql!["OR", clause.word()]),
    };
    edits.add(Even, [clause.remove(), change])
}

pub const FOLLOW_CASCADES: Pass = Pass {
    name: "follow-cascades",
    stage: Stage::Rewrites,
    finders: &[Each(
        |words| words.starts_with(K::On) && words.inside(N::References).is_some(),
        follow_cascade,
    )],
    examples: &[
        "CREATE TABLE t(a); CREATE TABLE u(b REFERENCES t ON DELETE CASCADE); DELETE FROM t WHERE a => CREATE TABLE t(a); CREATE TABLE u(b); DELETE FROM u",
        "CREATE TABLE t(a); CREATE TABLE u(b, FOREIGN KEY(b) REFERENCES t ON UPDATE CASCADE); UPDATE t SET a = 5 => CREATE TABLE t(a); CREATE TABLE u(b); UPDATE u SET b = 5",
        "CREATE TABLE t(a); CREATE TABLE u(b REFERENCES t ON DELETE SET NULL); DELETE FROM t => CREATE TABLE t(a); CREATE TABLE u(b); UPDATE u SET b = NULL",
        "CREATE TABLE t(a); CREATE TABLE u(b REFERENCES t ON DELETE RESTRICT); DELETE FROM t =/>",
    ],
};

/// A foreign key goes, and what its `action`, such as `ON DELETE CASCADE`, did is written out.
fn follow_cascade(action: Node, edits: &mut Edits) -> Option<()> {
    let (constraint, statement) = (action.enclosing(N::Constraint)?, action.top().body()?);
    let column = constraint
        .child(N::Key)
        .map_or(constraint.parent()?.name(), |key| key.item(0)?.value())?;
    let child = statement.child(N::Source).or(statement.name())?.word();
    let write = writes_like(action.parent()?.table()?, action).next_back()?;
    let update = |value: &[u8]| sql!["UPDATE", child, "SET", column.word(), "=", value];
    let effect = match write.child(N::Set) {
        _ if action.has(K::Set) => update(b"NULL"),
        _ if !action.has(K::Cascade) => return None,
        Some(set) => update(
            set.item(0)?
                .operands()
                .next_back()
                .filter(|&v| v.is_constant())
                .map_or(b"1", Node::text),
        ),
        None => sql!["DELETE FROM", child],
    };
    edits.add(Even, [write.replace(effect), constraint.remove()])
}
