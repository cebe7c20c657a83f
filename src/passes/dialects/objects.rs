//! Schemas, types and routines give way to what they stand for.

use super::dialect_of;
use crate::dialect::Dialect;
use crate::outline::{Node, NodeKind as N};
use crate::passes::support::fitted;
use crate::passes::support::prelude::*;

/// The name that `create` gives to one of these `kinds` of object.
fn name_of<'a>(create: Node<'a>, kinds: &str) -> Option<Node<'a>> {
    let name = create.name()?;
    let mut heading = create.span().start..name.span().start;
    heading
        .any(|index| create.script().spells(index, kinds))
        .then_some(name)
}

pub const DROP_SCHEMAS: Pass = Pass {
    name: "drop-schemas",
    stage: Stage::Statements,
    finders: &[At(&[N::CreateObject], drop_schema)],
    examples: &[
        "CREATE SCHEMA s; CREATE TABLE d.s.t(a s.y); SELECT s FROM \"S\".t => CREATE TABLE t(a y); SELECT s FROM t",
        "CREATE SCHEMA s; SELECT s =/>",
    ],
};

fn drop_schema(create: Node, edits: &mut Edits) -> Option<()> {
    let (script, name) = (create.script(), name_of(create, "schema database")?);
    let is_dot = |index: usize| script.tokens().get(index).is_some_and(|t| t.kind == T::Dot);
    let qualifier = |index: usize| {
        let catalog = if is_dot(index - 1) { 2 } else { 0 };
        is_dot(index + 1).then(|| Change::delete(index - catalog..index + 2))
    };
    let qualifiers: Vec<_> = name.mentions().filter_map(qualifier).collect();
    (!qualifiers.is_empty()).then_some(())?;
    edits.add_together(Safe, all![create.top().remove(), qualifiers])
}

pub const INLINE_TYPES: Pass = Pass {
    name: "inline-types",
    stage: Stage::Rewrites,
    finders: &[At(&[N::CreateObject], inline_type)],
    examples: &[
        "CREATE DOMAIN d AS numeric(3) CHECK (VALUE > 0); SELECT 1::d => SELECT 1::numeric(3)",
        "CREATE TYPE y AS STRUCT(a INT); CREATE TABLE t(b y[]) => CREATE TABLE t(b STRUCT(a INT)[])",
        "CREATE TYPE y AS ENUM ('a'); SELECT 'a'::y => SELECT 'a'::text",
        "CREATE TYPE y AS ENUM ('a'); SELECT 1 =/>",
    ],
};

fn inline_type(create: Node, edits: &mut Edits) -> Option<()> {
    let (script, name) = (create.script(), name_of(create, "type domain")?);
    name.mentions().next()?;
    let mut rest = (name.span().end..create.span().end)
        .skip_while(|&i| script.spells(i, "as"))
        .peekable();
    let start = *rest.peek()?;
    let end = rest.find(|&i| script.spells(i, "check collate constraint default not null"));
    let base = script.slice(start..end.unwrap_or(create.span().end));
    // Only DuckDB takes an enumeration or a record without a name.
    let is_anonymous = script.dialect() == Dialect::Duckdb || name_of(create, "domain").is_some();
    let choices = all![is_anonymous.then_some((Safe, base)), [(Even, &b"text"[..])]];
    choices.into_iter().try_for_each(|(tier, text)| {
        let uses = name
            .mentions()
            .map(|index| Change::replace(index..index + 1, text));
        edits.add(tier, all![create.top().remove(), uses])
    })
}

pub const INLINE_ROUTINES: Pass = Pass {
    name: "inline-routines",
    stage: Stage::Rewrites,
    finders: &[At(&[N::CreateObject], inline_routine)],
    examples: &[
        "CREATE MACRO m(x, y := 2) AS x * y; SELECT m(1 + 1), m(3, y := 4) => SELECT (1 + 1) * 2, 3 * 4",
        "CREATE MACRO m(x) AS TABLE SELECT x; FROM m(5) => FROM (SELECT 5)",
        "CREATE FUNCTION f(a int, int) RETURNS int AS $$ SELECT a / $2 $$ LANGUAGE sql; SELECT f(1, 0) => SELECT (SELECT 1 / 0)",
        "CREATE FUNCTION f(a int) RETURNS int AS $$ BEGIN RETURN -a; END $$ LANGUAGE plpgsql; SELECT f(1) => SELECT -1",
        "CREATE MACRO m(x) AS x; SELECT 1 =/>",
    ],
};

/// The last expression or query of a routine, which likely is what it returns.
fn result_of(create: Node<'_>) -> Option<Node<'_>> {
    let mut node = create;
    while !node.kind().is_expression() && !node.is(N::Query) {
        node = node
            .children()
            .rfind(|child| !matches!(child.kind(), N::Object | N::Branch))?;
    }
    Some(node)
}

fn inline_routine(create: Node, edits: &mut Edits) -> Option<()> {
    let (script, name) = (create.script(), name_of(create, "macro function")?);
    let result = result_of(create)?;
    let parameters: Vec<_> = create.child(N::Group)?.items().collect();
    let parameter_name = |parameter: Node| {
        let mut words = parameter
            .span()
            .skip_while(|&i| script.spells(i, "in inout out variadic"));
        words.next().map(|word| script.symbol(word))
    };
    let inline = |call: Node| {
        let argument = |index: usize| {
            let name = parameter_name(*parameters.get(index)?);
            let given: Vec<_> = call.child(N::Arguments)?.items().collect();
            let by_name = given
                .iter()
                .find(|a| a.is(N::Binding) && Some(script.symbol(a.span().start)) == name);
            let in_place = given
                .get(index)
                .copied()
                .filter(|a| a.kind().is_expression());
            let default = || parameters[index].operands().next_back();
            by_name
                .and_then(|a| a.value())
                .or(in_place)
                .or_else(default)
        };
        let pass = |place: Node| {
            let index = match place.text() {
                [b'$', digit @ b'1'..=b'9'] => usize::from(digit - b'1'),
                _ if place.is(N::Column) => {
                    let first = Some(script.symbol(place.span().start));
                    parameters
                        .iter()
                        .position(|&p| parameter_name(p) == first)?
                }
                _ => return None,
            };
            let (value, first) = (argument(index)?, place.span().start);
            let text = if place.size() > 1 {
                sql!["(", value.text(), ")"]
            } else {
                fitted(value.text(), value, place)
            };
            Some(Change::replace(first..first + 1, text))
        };
        let text = result.text_after(&result.subtree().filter_map(pass).collect::<Vec<_>>());
        call.replace(if result.is(N::Query) {
            sql!["(", text, ")"]
        } else {
            fitted(&text, result, call)
        })
    };
    let call_at = |index| script.root().around(index).filter(|node| node.is(N::Call));
    let calls: Vec<_> = name.mentions().filter_map(call_at).collect();
    (!calls.is_empty()).then_some(())?;
    edits.add(
        Likely,
        all![create.top().remove(), calls.into_iter().map(inline)],
    )
}

pub const HOIST_STATEMENTS: Pass = Pass {
    name: "hoist-statements",
    stage: Stage::Structure,
    finders: &[At(&[N::Block, N::Body, N::Branch], hoist_statements)],
    examples: &[
        "DO $$ BEGIN IF a THEN f(); ELSE g(); h(); END IF; END $$ => DO $$ BEGIN g(); h(); END $$",
        "DO $$ BEGIN FOR i IN 1..2 LOOP f(); END LOOP; END $$ => DO $$ BEGIN f(); END $$",
        "DO $$ BEGIN DELETE FROM t; END $$; SELECT 1 => DELETE FROM t; SELECT 1",
        "DELIMITER //\nCREATE PROCEDURE p() BEGIN DELETE FROM t; END//\nSELECT 1//\nCALL p// => DELIMITER // SELECT 1// DELETE FROM t //",
        "DELIMITER //\nCREATE PROCEDURE p() BEGIN DO 1; END// => DELIMITER // CREATE PROCEDURE p() DO 1 //",
        "CREATE FUNCTION f() RETURNS void AS $$ BEGIN g(); END $$; DO $$ BEGIN f(); END $$ => DO $$ BEGIN g(); END $$",
        "CREATE TRIGGER r INSERT ON t BEGIN SELECT 1; END =/>",
    ],
};

/// The statements of a block take the place of the statement around it, or of their routine's call.
fn hoist_statements(block: Node, edits: &mut Edits) -> Option<()> {
    let (script, dialect) = (block.script(), dialect_of(block)?);
    let inside = block.item(0)?.span().start..block.items().next_back()?.span().end;
    let (outer, top) = (block.enclosing(N::Statement)?, block.top());
    let has_end = script.tokens()[inside.end - 1].kind == T::Semicolon;
    let bare = inside.start..inside.end - usize::from(has_end);
    if outer != top {
        edits.add(Even, outer.keep_only(inside))?;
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
