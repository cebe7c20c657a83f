//! Constants and types that a typed engine accepts.

use super::dialect_of;
use crate::dialect::Dialect;
use crate::outline::{Level, Node, NodeKind as N};
use crate::passes::support::fitted;
use crate::passes::support::prelude::*;

pub const USE_TYPED_CONSTANTS: Pass = Pass {
    name: "use-typed-constants",
    stage: Stage::Structure,
    finders: &[Each(|node| node.is_value(), use_typed_constants)],
    examples: &[
        "DO $$ BEGIN IF f(a) THEN END IF; END $$ => DO $$ BEGIN IF true THEN END IF; END $$",
        "SELECT f([g(1), 2]), 1::int => SELECT f([]), 1::int",
        "SELECT upper(f(a::text)) => SELECT upper('1')",
        "SELECT [DATE '2030-01-01'] => SELECT ['2030-01-01']",
        "SELECT [{'k': 'x'}][1].k::DATE => SELECT 'x'::DATE",
        "SELECT upper(f(a)) =/>",
    ],
};

fn use_typed_constants(value: Node, edits: &mut Edits) -> Option<()> {
    let dialect = dialect_of(value).filter(|_| value.size() > 1 && value.bare() == value)?;
    match value.kind() {
        // A string takes on the type that its place asks for.
        N::Literal if value.tokens()[1].kind == T::String => edits.add_together(
            Even,
            value.replace(value.script().spelling(value.span().start + 1)),
        ),
        N::Literal => edits.add(Unlikely, value.replace("NULL")),
        N::Collection if value.text().starts_with(b"[") => edits.add(Unlikely, value.replace("[]")),
        N::Operation(Level::Suffix) => pick_member(value, edits),
        _ if dialect == Dialect::Mysql => None,
        _ if dialect == Dialect::Postgres && value.is_condition() => ["true", "false"]
            .iter()
            .try_for_each(|truth| edits.add(Unlikely, value.replace(truth))),
        _ => edits.add(
            LongShot,
            value
                .parent()
                .filter(|p| p.is(N::Arguments) || p.kind().is_expression())
                .map(|_| value.replace("'1'")),
        ),
    }
}

/// `{'k': [5]}.k[1]::t`: what the subscripts and fields pick is likely one of the last values.
fn pick_member(chain: Node, edits: &mut Edits) -> Option<()> {
    let is_cast = |suffix: &Node| suffix.child(N::Type).is_some();
    let last_pick = chain
        .children()
        .skip(1)
        .take_while(|suffix| !is_cast(suffix))
        .last()?;
    let members = chain.value()?.all(N::Literal).collect::<Vec<_>>();
    let picked = chain.span().start..last_pick.span().end;
    let mut last = members.iter().rev().take(MOST_CONSTANTS);
    last.try_for_each(|member| edits.add(Doubtful, Change::replace(picked.clone(), member.text())))
}

pub const SIMPLIFY_TYPES: Pass = Pass {
    name: "simplify-types",
    stage: Stage::Structure,
    finders: &[At(&[N::Type], simplify_type)],
    examples: &[
        "SELECT 1::numeric(10, 2) => SELECT 1::int",
        "CREATE TABLE t(a character varying(80)); SELECT 1::int => CREATE TABLE t(a text); SELECT 1::int",
        "CREATE TABLE t(a STRUCT(b INT)[]) => CREATE TABLE t(a int)",
        "CREATE TABLE t(a VARCHAR(9)) =/>",
    ],
};

/// A column cannot do without its type, but a plainer one may serve.
fn simplify_type(declared: Node, edits: &mut Edits) -> Option<()> {
    dialect_of(declared)?;
    let is_text = declared
        .script()
        .spells(declared.span().start, "char character enum set varchar");
    let (plain, tier) = if is_text {
        ("text", Likely)
    } else {
        ("int", Doubtful)
    };
    if declared.size() > 1 {
        edits.add_together(tier, declared.replace(plain))?;
    }
    edits.add_together(
        LongShot,
        (declared.text().len() > 4).then(|| declared.replace("int")),
    )
}

pub const SELECT_WITH_VALUES: Pass = Pass {
    name: "select-with-values",
    stage: Stage::Rewrites,
    finders: &[At(&[N::Script], select_with_values)],
    examples: &[
        "INSERT INTO t VALUES ([70000]); SELECT list_transform(a, lambda x: x * x) FROM t => SELECT 70000 * 70000",
        "DO $$ BEGIN p := '{}'::json; q := (p -> 1)::int; END $$ => SELECT ('{}'::json -> 1)::int",
        "SELECT a * a, 70000 =/>",
    ],
};

/// The runs that this takes are the product of expressions and constants.
const MOST_TOKENS: usize = 150;
const MOST_CONSTANTS: usize = 3;

/// An expression over one name becomes the whole script, with a constant of the script for the name.
///
/// This follows a value through what the outline cannot: lambdas, variables, fields and calls.
fn select_with_values(root: Node, edits: &mut Edits) -> Option<()> {
    dialect_of(root).filter(|_| root.size() <= MOST_TOKENS)?;
    let is_given = |node: &Node| match node.kind() {
        N::Literal => !node.starts_with(K::Null) && node.text().len() > 1,
        N::Collection | N::Cast => node.all(N::Column).next().is_none(),
        N::Operation(Level::Suffix) => node.all(N::Column).next().is_none(),
        _ => false,
    };
    let mut constants: Vec<_> = root.subtree().filter(is_given).collect();
    // What deletion has left long is likely what the bug needs.
    constants.sort_by_key(|constant| std::cmp::Reverse(constant.text().len()));
    constants.dedup_by_key(|constant| constant.text());

    let computes =
        |node: &Node| matches!(node.kind(), N::Operation(_) | N::Call | N::Cast) && node.is_value();
    for expression in root.subtree().filter(computes) {
        let names: Vec<_> = expression.all(N::Column).collect();
        let is_plain = expression
            .subtree()
            .all(|node| !matches!(node.kind(), N::Query | N::Over | N::Binding));
        if names.is_empty()
            || !is_plain
            || names.iter().any(|name| name.symbol() != names[0].symbol())
        {
            continue;
        }
        for &constant in constants
            .iter()
            .filter(|&&c| !expression.contains(c))
            .take(MOST_CONSTANTS)
        {
            let values: Vec<_> = names
                .iter()
                .map(|&name| name.replace(fitted(constant.text(), constant, name)))
                .collect();
            edits.add(
                Unlikely,
                root.replace(sql!["SELECT", expression.text_after(&values)]),
            )?;
        }
    }
    Some(())
}
