//! Schemas, types and routines give way to what they stand for.

use crate::dialect::Dialect;
use crate::outline::{Node, NodeKind as N};
use crate::passes::support::fitted;
use crate::passes::support::prelude::*;
use crate::script::Symbol;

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
    finders: &[
        At(&[N::CreateObject], inline_routine),
        At(&[N::CreateObject], drop_parameters),
        At(&[N::CreateObject], call_directly),
    ],
    examples: &[
        "CREATE MACRO m(x, y := 2) AS x * y; SELECT m(1 + 1), m(3, y := 4) => SELECT (1 + 1) * 2, 3 * 4",
        "CREATE MACRO m(x) AS TABLE SELECT x; FROM m(5) => FROM (SELECT 5)",
        "CREATE FUNCTION f(a int, int) RETURNS int AS $$ SELECT a / $2 $$ LANGUAGE sql; SELECT f(1, 0) => SELECT (SELECT 1 / 0)",
        "CREATE FUNCTION f(a int) RETURNS int AS $$ BEGIN RETURN -a; END $$ LANGUAGE plpgsql; SELECT f(1) => SELECT -1",
        "CREATE MACRO m(x, y) AS x + y; SELECT m(a, 7) => CREATE MACRO m(x) AS x + 7; SELECT m(a)",
        "CREATE FUNCTION f() AS 'x'; DO $$ BEGIN a := f(); END $$; SELECT 1 => CREATE FUNCTION f() AS 'x'; SELECT f()",
        "CREATE MACRO m() AS 2; SELECT 1 =/>",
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

pub(super) fn parameter_name(parameter: Node) -> Option<Symbol> {
    let script = parameter.script();
    let name = parameter
        .span()
        .find(|&word| !script.spells(word, "declare in inout out variadic"))?;
    Some(script.symbol(name))
}

fn calls_of(name: Node<'_>) -> Vec<Node<'_>> {
    let places = name
        .mentions()
        .filter_map(|index| name.script().root().around(index));
    places.filter(|place| place.is(N::Call)).collect()
}

/// A parameter goes with its arguments, and the first of those takes its place in the body.
fn drop_parameters(create: Node, edits: &mut Edits) -> Option<()> {
    let calls = calls_of(name_of(create, "macro function procedure")?);
    create
        .child(N::Group)?
        .items()
        .enumerate()
        .try_for_each(|(index, parameter)| {
            let arguments = calls
                .iter()
                .filter_map(|call| call.child(N::Arguments)?.item(index));
            let constant = arguments.clone().find(|argument| argument.is(N::Literal));
            let reads = create
                .all(N::Column)
                .filter(|read| Some(read.symbol()) == parameter_name(parameter));
            let values = reads.map(|read| read.replace(constant.map_or(&b"1"[..], Node::text)));
            edits.add(
                Even,
                all![parameter.remove(), arguments.map(Node::remove), values],
            )
        })
}

/// A call from another routine becomes the script's last statement, so that the caller can go.
fn call_directly(create: Node, edits: &mut Edits) -> Option<()> {
    let end = create.script().tokens().len();
    let calls = calls_of(name_of(create, "macro function")?);
    let call = calls
        .iter()
        .find(|call| call.enclosing(N::Block).is_some())?;
    let rest = call.top().span().start..end;
    edits.add(Doubtful, Change::replace(rest, sql!["SELECT", call.text()]))
}

fn inline_routine(create: Node, edits: &mut Edits) -> Option<()> {
    let (script, name) = (create.script(), name_of(create, "macro function")?);
    let result = result_of(create)?;
    let parameters: Vec<_> = create.child(N::Group)?.items().collect();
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
    let calls = calls_of(name);
    (!calls.is_empty()).then_some(())?;
    edits.add(
        Likely,
        all![create.top().remove(), calls.into_iter().map(inline)],
    )
}
