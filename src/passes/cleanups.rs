//! Small removals that seldom lose a bug, so that the search tries them all at once.

use super::support::prelude::*;
use crate::outline::{Node, NodeKind as N};

pub const FAMILY: Family = Family {
    name: "cleanups",
    passes: &[DROP_NOISE, DROP_OPTIONS],
};

const DROP_NOISE: Pass = Pass {
    name: "drop-noise",
    stage: Stage::Structure,
    finders: &[
        Tokens(drop_last_semicolon),
        Each(is_noise, |noise, edits| {
            edits.add_together(Safe, noise.remove())
        }),
    ],
    examples: &[
        "SELECT 1; => SELECT 1",
        "SELECT a FROM t AS x => SELECT a FROM t",
        "SELECT x.a FROM t AS x => SELECT x.a FROM t x",
        "SELECT t.a FROM t => SELECT a FROM t",
        "CREATE TABLE IF NOT EXISTS t(a) => CREATE TABLE t(a)",
        "SELECT x.a FROM t x, t UNION ALL SELECT 1 =/>",
    ],
};

fn drop_last_semicolon(script: &Script, edits: &mut Edits) -> Option<()> {
    let (last, rest) = script.tokens().split_last()?;
    edits.add_together(
        Safe,
        (last.kind == T::Semicolon).then(|| Change::delete(rest.len()..rest.len() + 1)),
    )
}

const NOISE: &str =
    "as asc before column constraint for generated if inner outer recursive savepoint transaction";

/// Whether the script means the same without `node`.
fn is_noise(node: Node) -> bool {
    let starts_with = |words| node.script().spells(node.span().start, words);
    node.parent()
        .is_some_and(|parent| match (node.kind(), parent.kind()) {
            (N::Alias, N::Result) => !parent.is_used(),
            (N::Alias, _) => parent.uses().all(|user| user.size() == 1),
            (N::Qualifier, N::Column | N::Star) => !needs_qualifier(parent),
            (N::Qualifier, _) => starts_with("main"),
            (N::Modifier, around) => starts_with(NOISE) || starts_with("all") && around != N::Query,
            _ => false,
        })
}

/// How far out, and among how many sources, a qualifier is judged. This keeps the pass linear.
const REACH: usize = 64;

/// Whether, without its qualifier, `column` might come from another source or from none.
fn needs_qualifier(column: Node) -> bool {
    let scope = column
        .ancestry()
        .take(REACH)
        .find_map(|node| match node.kind() {
            N::Query => node.item(0),
            N::Select | N::Insert | N::Update | N::Delete | N::CreateIndex => Some(node),
            _ => None,
        });
    if scope
        .and_then(|scope| scope.child(N::From))
        .is_some_and(|from| from.count() > REACH)
    {
        return true;
    }
    let sources = scope
        .filter(|s| !s.is(N::Insert))
        .map_or_else(Vec::new, Node::sources);
    if column.is(N::Star) {
        return sources.len() != 1;
    }
    column.source().is_none_or(|own| {
        let has_name =
            |other: &Node| other.width().is_none() || other.column_named(column.symbol()).is_some();
        let is_row = own
            .inside(N::CreateTrigger)
            .or(own.inside(N::Insert))
            .is_some();
        is_row || sources.iter().any(|other| *other != own && has_name(other))
    })
}

const DROP_OPTIONS: Pass = Pass {
    name: "drop-options",
    stage: Stage::Structure,
    finders: &[At(
        &[
            N::Type,
            N::Columns,
            N::Constraint,
            N::Modifier,
            N::Qualifier,
        ],
        drop_option,
    )],
    examples: &[
        "CREATE TABLE t(a VARCHAR(9) NOT NULL) => CREATE TABLE t(a NOT NULL)",
        "CREATE TABLE t(a NOT NULL AS (1)) => CREATE TABLE t(a NOT NULL)",
        "SELECT DISTINCT a FROM t LEFT JOIN u => SELECT DISTINCT a FROM t JOIN u",
        "INSERT OR IGNORE INTO t VALUES (1) => INSERT INTO t VALUES (1)",
        "CREATE TABLE t(a REFERENCES u(b)) => CREATE TABLE t(a REFERENCES u)",
        "SELECT CAST(a AS INT) => SELECT CAST(a AS)",
        "INSERT INTO t(a) SELECT EXISTS (SELECT 1) =/>",
    ],
};

/// What changes the meaning a little: types, constraints, `DISTINCT`, `DESC`.
fn drop_option(node: Node, edits: &mut Edits) -> Option<()> {
    match (node.kind(), node.parent()?.kind()) {
        _ if is_noise(node) || node.starts_with(K::Exists) => None,
        (N::Type, N::Cast) | (N::Qualifier, _) => edits.add(Unlikely, node.remove()),
        (N::Modifier, N::Operation(_)) => edits.add(Doubtful, node.remove()),
        (N::Type, _) | (N::Columns, N::References) => edits.add_together(Safe, node.remove()),
        (N::Modifier, _) | (N::Constraint, N::ColumnDefinition) => {
            edits.add_together(Likely, node.remove())
        }
        _ => None,
    }
}
