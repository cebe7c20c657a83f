//! What SQLite lets pass and the other engines refuse. The passes write such forms freely, and the
//! screen saves the runs on them.

use super::{Level, Node, NodeKind as N};
use crate::dialect::Dialect::{Duckdb, Mysql, Postgres};
use crate::lexer::{Keyword as K, TokenKind as T};

const AGGREGATES: &str = "avg count max min sum array_agg string_agg group_concat list";

/// For a node of a script that is not SQLite's.
pub(super) fn is_only_for_sqlite(node: Node) -> bool {
    let (script, start) = (node.script(), node.span().start);
    let lacks = |kind| node.child(kind).is_none();
    let follows = |back: usize, words| start >= back && script.spells(start - back, words);
    match (node.kind(), script.dialect()) {
        (N::ColumnDefinition, dialect) => {
            lacks(N::Type) && (dialect != Duckdb || node.generator().is_none())
        }
        (N::Cast, _) => lacks(N::Type),
        (N::Source, Mysql) => !lacks(N::Subquery) && lacks(N::Alias),
        (N::Source, _) => {
            follows(1, "join")
                && node.join_condition().or(node.natural()).is_none()
                && !follows(2, "cross positional")
        }
        (N::Insert, dialect) => {
            let has_policy = node
                .child(N::Modifier)
                .is_some_and(|word| word.starts_with(K::Or));
            has_policy && dialect != Duckdb || node.starts_with(K::Replace) && dialect != Mysql
        }
        (N::Values, Mysql) => node
            .parent()
            .and_then(Node::receiver)
            .is_some_and(|r| !r.is(N::Insert)),
        (N::Modifier, Mysql) => script.spells(start, "isnull notnull"),
        (N::Call, Postgres | Mysql) => node.calls("count") && node.size() == 3,
        (N::Select, _) => shows_ungrouped_column(node),
        (N::Literal, Postgres) if node.is_condition() => node.tokens()[0].kind == T::Integer,
        (kind, dialect)
            if node.inside(N::Operation(Level::Equality)).is_some() && kind.is_expression() =>
        {
            let is_test = script.spells(start, "null true false unknown json");
            let is_list = matches!(kind, N::Subquery | N::Parens) || dialect == Duckdb;
            (follows(1, "is") || follows(1, "not") && follows(2, "is")) && !is_test
                || follows(1, "in") && !is_list
        }
        _ => false,
    }
}

/// Whether a result is a plain column, though the rows are grouped by something else.
fn shows_ungrouped_column(select: Node) -> bool {
    let values = || {
        select
            .child(N::Results)
            .into_iter()
            .flat_map(Node::items)
            .filter_map(Node::value)
    };
    let is_own = |value: &Node| {
        value.is(N::Column) && value.source().is_some_and(|source| select.contains(source))
    };
    let Some(terms) = select.child(N::GroupBy) else {
        let aggregates = |value: Node| value.calls(AGGREGATES) && value.child(N::Over).is_none();
        return values().any(aggregates) && values().any(|value| is_own(&value));
    };
    // A key of a table, a number, an alias or `ALL` can stand for columns that it does not name.
    let is_plain = |term: Node| {
        term.value()
            .and_then(Node::target)
            .is_some_and(|column| !column.is(N::Result))
    };
    select.script().dialect() == Duckdb
        && terms.count() < 16
        && terms.items().all(is_plain)
        && values()
            .filter(is_own)
            .any(|value| terms.items().all(|term| term.symbol() != value.symbol()))
}
