//! Moving expressions within a statement, above all to where their value shows.

use super::Pass;
use super::support::{LONG_SHOT, add_condition, is_constant};
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

pub const SELECT_EXPRESSIONS: Pass = Pass {
    name: "select-expressions",
    stage: super::Stage::Rewrites,
    list: select_expressions,
    examples: &[
        ("SELECT * FROM t WHERE a > 1", "SELECT a > 1 FROM t"),
        (
            "SELECT * FROM t JOIN u ON a > 1",
            "SELECT a > 1 FROM t JOIN u",
        ),
        ("UPDATE t SET a = b + 1", "SELECT b + 1 FROM t"),
        (
            "CREATE INDEX i ON t(a / 2); SELECT 1",
            "SELECT a / 2 FROM t; SELECT 1",
        ),
        (
            "CREATE TABLE t(a); INSERT INTO t VALUES (5 % 2)",
            "SELECT 5 % 2",
        ),
        ("DELETE FROM t WHERE a", "SELECT * FROM t WHERE a"),
    ],
};

fn select_expressions(script: &Outline, edits: &mut Vec<Edit>) {
    for holder in script.root().subtree() {
        use NodeKind::*;
        let value = match holder.kind() {
            Where | On | Having | Term | Assignment | Result | Constraint => {
                holder.operands().next_back()
            }
            Row => holder.operands().max_by_key(|value| value.size()),
            _ => None,
        };
        let Some(value) = value.map(Node::bare) else {
            continue;
        };
        if value.size() > 2 && is_constant(value) {
            let edit = Change::replace(0..value.span().start, "SELECT");
            let rest = Change::delete(value.span().end..script.tokens().len());
            edits.push(Edit::new(0.1).with(edit).with(rest));
        }
        let is_owner = |n: &Node| {
            matches!(
                n.kind(),
                Select | Update | Delete | CreateIndex | Query | Insert
            )
        };
        let Some(owner) = holder
            .ancestry()
            .find(is_owner)
            .filter(|_| !holder.is(Result))
        else {
            continue;
        };
        let select = if owner.is(Query) {
            owner.only_item()
        } else {
            Some(owner)
        };
        if let Some(results) = select.and_then(|select| select.child(Results)) {
            let chance = if holder.is(Term) { 0.1 } else { 0.3 };
            let edit = Edit::new(chance).with(holder.remove());
            let edit = edit.with(results.replace(value.text()));
            // A subquery's results count only if the query around it shows them.
            let outer = owner.ancestry().take(4).find(|node| node.is(Source));
            let outer = outer.and_then(|source| source.parent()?.parent()?.child(Results));
            if let Some(outer) = outer.filter(|outer| outer.word() != b"*") {
                edits.push(
                    Edit {
                        tier: super::Tier::Unlikely,
                        ..edit.clone()
                    }
                    .with(outer.replace("*")),
                );
            }
            edits.push(edit);
        } else if let Some(table) = owner.child(Source).map(Node::text) {
            let select = sql!["SELECT", value.text(), "FROM", table];
            edits.push(Edit::new(0.15).with(owner.replace(select)));
            if holder.is(Where) {
                let select = sql!["SELECT * FROM", table, holder.text()];
                edits.push(Edit::new(0.15).with(owner.replace(select)));
            }
        }
    }
}

pub const SELECT_STAR: Pass = Pass {
    name: "select-star",
    stage: super::Stage::Rewrites,
    list: select_star,
    examples: &[
        ("SELECT a, b FROM t", "SELECT * FROM t"),
        (
            "SELECT * FROM (SELECT 1 a, 2 b)",
            "SELECT b FROM (SELECT 1 a, 2 b)",
        ),
    ],
};

fn select_star(script: &Outline, edits: &mut Vec<Edit>) {
    for results in script.all(NodeKind::Results) {
        let Some(owner) = results.parent() else {
            continue;
        };
        if !owner.is(NodeKind::Returning) && owner.child(NodeKind::From).is_none() {
            continue;
        }
        if results.size() > 1 {
            let are_columns = results
                .items()
                .all(|result| result.child(NodeKind::Column).is_some());
            edits.push(Edit::new(if are_columns { 0.4 } else { 0.1 }).with(results.replace("*")));
        } else if results.word() == b"*" {
            edits.push(Edit::new(LONG_SHOT).with(results.replace("1")));
            let names = results.columns().filter_map(Node::name);
            for name in names.take(3).filter(|_| results.fields().len() > 1) {
                edits.push(Edit::new(LONG_SHOT).with(results.replace(name.word())));
            }
        }
    }
}

pub const MOVE_CONDITIONS: Pass = Pass {
    name: "move-conditions",
    stage: super::Stage::Rewrites,
    list: move_conditions,
    examples: &[
        (
            "SELECT 1 FROM t JOIN u ON t.a = u.a",
            "SELECT 1 FROM t JOIN u USING (a)",
        ),
        (
            "SELECT 1 FROM t LEFT JOIN u USING (a)",
            "SELECT 1 FROM t NATURAL LEFT JOIN u",
        ),
        (
            "SELECT 1 FROM t JOIN u ON a WHERE b",
            "SELECT 1 FROM t JOIN u WHERE b AND a",
        ),
        (
            "SELECT 1 FROM t NATURAL LEFT JOIN u",
            "SELECT 1 FROM t LEFT JOIN u ON 0",
        ),
        ("SELECT a FROM t GROUP BY a", "SELECT DISTINCT a FROM t"),
    ],
};

fn move_conditions(script: &Outline, edits: &mut Vec<Edit>) {
    for source in script.all(NodeKind::Source) {
        // Matching columns by name takes names, and a bug may need only that no row matches.
        let previous = source
            .parent()
            .and_then(|list| list.items().take_while(|&item| item != source).last());
        let natural = source.natural();
        if let Some(matching) = natural.or(source.child(NodeKind::Using)) {
            edits.push(
                Edit::new(0.2)
                    .with(matching.remove())
                    .with(source.append("ON 0")),
            );
        }
        let Some(condition) = source.join_condition() else {
            continue;
        };
        let value = condition.value().map(Node::bare);
        let select = source.ancestry().find(|node| node.is(NodeKind::Select));
        if let Some(change) = select
            .zip(value)
            .and_then(|(s, v)| add_condition(s, v.text()))
        {
            edits.push(Edit::new(0.15).with(condition.remove()).with(change));
        }
        let sides: Vec<_> = value.into_iter().flat_map(Node::items).collect();
        let equates_columns =
            sides.len() == 2 && sides.iter().all(|side| side.is(NodeKind::Column));
        if equates_columns && sides[0].symbol() == sides[1].symbol() {
            edits.push(Edit::new(0.5).with(condition.replace(sql![
                "USING (",
                sides[0].word(),
                ")"
            ])));
        }

        if let Some(previous) = previous.filter(|_| value.is_none()) {
            edits.push(
                Edit::new(0.5)
                    .with(condition.remove())
                    .with(previous.append("NATURAL")),
            );
        }
    }
    for group in script.all(NodeKind::GroupBy) {
        if let Some(select) = group.inside(NodeKind::Select) {
            let distinct = Change::insert(select.span().start + 1, "DISTINCT");
            edits.push(Edit::new(LONG_SHOT).with(group.remove()).with(distinct));
        }
    }
}
