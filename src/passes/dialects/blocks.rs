//! The statements and variables inside a routine.

use super::dialect_of;
use super::objects::parameter_name;
use crate::dialect::{Dialect, Role};
use crate::outline::{Node, NodeKind as N};
use crate::passes::support::free_name;
use crate::passes::support::prelude::*;

pub const HOIST_STATEMENTS: Pass = Pass {
    name: "hoist-statements",
    stage: Stage::Structure,
    finders: &[
        At(&[N::Block, N::Body, N::Branch], hoist_statements),
        At(&[N::Cte], hoist_write),
        At(&[N::Statement], do_nothing),
    ],
    examples: &[
        "DO $$ BEGIN IF a THEN f(); ELSE g(); h(); END IF; END $$ => DO $$ BEGIN g(); h(); END $$",
        "DO $$ BEGIN FOR i IN 1..2 LOOP f(); END LOOP; END $$ => DO $$ BEGIN f(); END $$",
        "DO $$ BEGIN DELETE FROM t; END $$; SELECT 1 => DELETE FROM t; SELECT 1",
        "DELIMITER //\nCREATE PROCEDURE p() BEGIN DELETE FROM t; END//\nSELECT 1//\nCALL p// => DELIMITER // SELECT 1// DELETE FROM t //",
        "DELIMITER //\nCREATE PROCEDURE p() BEGIN DO 1; END// => DELIMITER // CREATE PROCEDURE p() DO 1 //",
        "CREATE FUNCTION f() RETURNS void AS $$ BEGIN g(); END $$; DO $$ BEGIN f(); END $$ => DO $$ BEGIN g(); END $$",
        "WITH c AS (SELECT 1::int), w AS (DELETE FROM t) SELECT 2 => WITH c AS (SELECT 1::int) DELETE FROM t",
        "DELIMITER //\nBEGIN SET a = 2; END => DELIMITER // BEGIN SELECT 1; END",
        "CREATE TRIGGER r INSERT ON t BEGIN SELECT 1; END =/>",
    ],
};

/// A write in a `WITH` becomes the statement, after the queries before it.
fn hoist_write(cte: Node, edits: &mut Edits) -> Option<()> {
    let (write, whole) = (
        cte.child(N::Subquery)?.child(N::Statement)?.span(),
        cte.top().body()?.span(),
    );
    let before = cte
        .position()
        .checked_sub(1)
        .and_then(|index| cte.parent()?.item(index));
    let start = before.map_or(whole.start, |query| query.span().end);
    edits.add(
        Even,
        [start..write.start, write.end..whole.end].map(Change::delete),
    )
}

/// A branch of MySQL's cannot be empty.
fn do_nothing(statement: Node, edits: &mut Edits) -> Option<()> {
    let block = statement
        .parent()
        .filter(|block| !block.is(N::Script) && block.count() < 2)?;
    (dialect_of(block)? == Dialect::Mysql).then_some(())?;
    edits.add(Doubtful, statement.body()?.replace("SELECT 1"))
}

/// How many ranges up statements can move in one step. The bound keeps a deep nest linear.
const FARTHEST: usize = 256;

/// The statements of a block take the place of the statement around it, or of their routine's call.
fn hoist_statements(block: Node, edits: &mut Edits) -> Option<()> {
    let (script, dialect) = (block.script(), dialect_of(block)?);
    let inside = block.item(0)?.span().start..block.items().next_back()?.span().end;
    let (outer, top) = (block.enclosing(N::Statement)?, block.top());
    let has_end = script.tokens()[inside.end - 1].kind == T::Semicolon;
    let bare = inside.start..inside.end - usize::from(has_end);
    if outer != top {
        edits.add(Even, outer.keep_only(inside.clone()))?;
        let around = outer.ancestry().take(FARTHEST).skip(1);
        let farthest = around
            .filter(|&node| node.is(N::Statement) && node != top)
            .last();
        edits.add(
            Doubtful,
            farthest
                .into_iter()
                .flat_map(|place| place.keep_only(inside.clone())),
        )?;
    } else if dialect == Dialect::Mysql && block.count() == 1 {
        edits.add(Likely, block.keep_only(bare.clone()))?;
    }

    let body = top.body()?;
    let is_plain = |statement: Node| {
        statement
            .body()
            .is_some_and(|own| !matches!(own.kind(), N::Stray | N::Block))
    };
    let text = match block.parent() {
        _ if block.items().all(is_plain) => script.slice(bare).to_vec(),
        Some(routine) if routine.is(N::CreateObject) && dialect == Dialect::Postgres => {
            sql!["DO", block.text()]
        }
        _ => return None,
    };
    if body.is(N::Stray) {
        return edits.add(Doubtful, body.replace(text));
    }
    let callers = body
        .name()?
        .mentions()
        .filter_map(|index| script.root().around(index)?.top().body());
    edits.add(Doubtful, [top.remove(), callers.last()?.replace(text)])
}

pub const SHORTEN_VARIABLES: Pass = Pass {
    name: "shorten-variables",
    stage: Stage::Spellings,
    finders: &[
        At(&[N::Stray], shorten_variable),
        At(&[N::Block], shorten_tags),
    ],
    examples: &[
        "DO $$ DECLARE total int; BEGIN total := 1; END $$ => DO $$ DECLARE a int; BEGIN a := 1; END $$",
        "CREATE MACRO m(total) AS -total => CREATE MACRO m(a) AS -a",
        "DO $body$ BEGIN END $body$ => DO $$ BEGIN END $$",
        "DO $$ BEGIN PERFORM total; END $$ =/>",
    ],
};

/// Renames the parameter or variable that `words` declare, throughout its routine.
fn shorten_variable(words: Node, edits: &mut Edits) -> Option<()> {
    let (script, start) = (words.script(), words.span().start);
    let is_parameter = words
        .inside(N::Group)
        .and_then(|list| list.inside(N::CreateObject))
        .is_some();
    let block = words.inside(N::Statement).and_then(Node::parent);
    let is_variable = block.is_some_and(|block| {
        block.is(N::Block)
            && script.spells(block.span().start + 1, "declare")
            && (script.dialect() == Dialect::Postgres
                || script.spells(start - 1, "declare")
                || script.spells(start, "declare"))
    });
    (is_parameter || is_variable).then_some(())?;
    let (name, letter) = (
        parameter_name(words)?,
        free_name(script, b"abcdefghijklmnopqrs")?,
    );
    let uses = words
        .top()
        .span()
        .filter(|&index| script.symbol(index) == name);
    edits.add(
        Likely,
        uses.map(|index| Change::replace(index..index + 1, letter)),
    )
}

fn shorten_tags(block: Node, edits: &mut Edits) -> Option<()> {
    (block.tokens()[0].role == Role::BodyQuote && block.word().len() > 2).then_some(())?;
    let tags = [block.span().start, block.span().end - 1];
    edits.add_together(Safe, tags.map(|tag| Change::replace(tag..tag + 1, "$$")))
}
