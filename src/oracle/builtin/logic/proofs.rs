//! Queries that show that the data leaves an engine no choice where SQL would allow one.

use super::hazards::{Refusal, is_aggregate, is_extreme};
use crate::dialect::Dialect;
use crate::lexer::Keyword as K;
use crate::oracle::builtin::Check;
use crate::outline::{Node, NodeKind as N};

/// Ends a proof about an endless recursion.
const MOST_ROWS: &str = "1000000";

/// It holds if one of its queries runs and gives no rows.
///
/// A correlated subquery cannot run alone, but mostly can without its WHERE, and what holds for
/// all of its rows holds for some.
pub struct Proof {
    pub queries: Vec<Vec<u8>>,
    pub refusal: Refusal,
}

const EQUALS: Refusal =
    "it keeps one of several values that are equal but not the same, as 1 and 1.0 are";
const BARE: Refusal = "it takes a column from any one row of a group";
const FIRST: Refusal = "which rows a LIMIT or a subquery takes depends on their order";

pub fn needed_by(node: Node, check: Check) -> Result<Vec<Proof>, Refusal> {
    let mut proofs = Vec::new();
    let select = || node.ancestry().find(|it| it.is(N::Select));
    match node.kind() {
        N::Select => proofs.extend(one_value_a_group(node)?),
        N::Call => {
            let arguments = node.child(N::Arguments);
            let is_distinct = arguments.is_some_and(|it| it.child(N::Modifier).is_some());
            if is_extreme(node) || is_distinct && !node.calls("count") {
                let values: Vec<_> = arguments.into_iter().flat_map(Node::items).collect();
                proofs.extend(select().map(|it| over_input(it, &values, &values, EQUALS)));
            }
        }
        N::GroupBy if node.inside(N::Window).is_some() => {
            let keys: Vec<_> = node.items().filter_map(Node::value).collect();
            proofs.extend(select().map(|it| over_input(it, &keys, &keys, EQUALS)));
        }
        // The rows of a recursion come in the order of its queue.
        N::Query if !is_recursive(node) => {
            // NoREC and TLP leave the plan of a subquery in an expression as it is.
            let takes_first = check == Check::Optimizer && is_scalar(node) && !has_one_row(node);
            let picks = takes_first || node.child(N::Limit).is_some();
            let is_sorted = is_sorted_by_all(node);
            if merges_rows(node) || picks && is_sorted {
                proofs.push(over_output(node, true, EQUALS));
            }
            if picks && !is_sorted {
                let mut proof = over_output(node, false, FIRST);
                proof
                    .queries
                    .extend((!takes_first).then(|| limit_is_idle(node)));
                proofs.push(proof);
            }
        }
        _ => {}
    }
    Ok(proofs)
}

/// In a select that aggregates, all that is outside the aggregates has one value in each group.
fn one_value_a_group(select: Node) -> Result<Option<Proof>, Refusal> {
    let mut pending: Vec<_> = [N::Results, N::Having]
        .iter()
        .filter_map(|&it| select.child(it))
        .collect();
    let aggregates = |node: Node| node.subtree().any(|it| is_aggregate(it, select));
    let groups = select.child(N::GroupBy);
    if groups.is_none() && !pending.iter().any(|&part| aggregates(part)) {
        return Ok(None);
    }
    let mut values = Vec::new();
    while let Some(node) = pending.pop() {
        let has_window = || node.all(N::Over).next().is_some();
        if node.is(N::Star) && node.inside(N::Arguments).is_none() {
            return Err(BARE);
        } else if node.kind().is_expression() && !aggregates(node) && !has_window() {
            values.extend(node.all(N::Column).next().map(|_| node));
        } else if !is_aggregate(node, select) {
            pending.extend(node.children());
        }
    }
    let terms = groups.into_iter().flat_map(Node::items);
    let keys: Vec<_> = terms.filter_map(|term| meaning(term, select)).collect();
    Ok((!values.is_empty()).then(|| over_input(select, &keys, &values, BARE)))
}

/// The expression of a term of GROUP BY or ORDER BY, which may be a result's number or name.
fn meaning<'a>(term: Node<'a>, select: Node<'a>) -> Option<Node<'a>> {
    let (value, results) = (term.value()?.bare(), select.child(N::Results)?);
    let named = value.target().filter(|it| it.parent() == Some(results));
    match term.ordinal() {
        Some(number) => results.value_at(number.checked_sub(1)?),
        None => named.and_then(Node::value).or(Some(value)),
    }
}

/// Among the rows that `select` reads, equal `keys` come with identical `values`.
fn over_input(select: Node, keys: &[Node], values: &[Node], refusal: Refusal) -> Proof {
    let list = bstr::join(", ", keys.iter().chain(values).map(|node| node.text()));
    let [from, filter] = [N::From, N::Where].map(|it| select.child(it).map_or(&[][..], Node::text));
    let rows = |filter| [b"SELECT ", &list[..], b" ", from, b" ", filter].concat();
    let width = keys.len() + values.len();
    let proof = |filter| ambiguities(select, &rows(filter), 0..keys.len(), keys.len()..width);
    let mut queries = vec![proof(filter), proof(b"")];
    queries.dedup();
    Proof { queries, refusal }
}

/// Among the rows of `query`'s arms, those that are equal are identical; or else all are.
fn over_output(query: Node, equal_ones: bool, refusal: Refusal) -> Proof {
    let width = query.fields().len().max(1);
    let proof = |is_filtered: bool| {
        let arms = query.items().map(|arm| {
            let parts = arm.children().filter(|_| arm.is(N::Select));
            let parts = parts.filter(|it| it.is(N::Modifier) || it.is(N::Where) && !is_filtered);
            arm.text_after(&parts.map(|part| part.replace("")).collect::<Vec<_>>())
        });
        let keys = 0..if equal_ones { width } else { 0 };
        ambiguities(query, &bstr::join(" UNION ALL ", arms), keys, 0..width)
    };
    let mut queries = vec![proof(true), proof(false)];
    queries.dedup();
    Proof { queries, refusal }
}

/// The groups of `rows`, by the columns `keys`, in which one of the columns `values` varies.
fn ambiguities(
    place: Node,
    rows: &[u8],
    keys: std::ops::Range<usize>,
    values: std::ops::Range<usize>,
) -> Vec<u8> {
    let name = |number| format!("proof_{number}");
    let varies = |number| match place.script().dialect() {
        Dialect::Sqlite => format!("count(DISTINCT quote({}) COLLATE BINARY) > 1", name(number)),
        _ => format!("count(DISTINCT {}) > 1", name(number)),
    };
    let names: Vec<_> = (0..values.end).map(name).collect();
    let keys: String = keys.map(|number| format!(", {}", name(number))).collect();
    let varying: Vec<_> = values.map(varies).collect();
    let head = format!("WITH proof_rows({}) AS (", names.join(", "));
    let tail = format!(
        " LIMIT {MOST_ROWS}) SELECT 1 FROM (SELECT *, 0 AS proof_all FROM proof_rows) AS proof \
         GROUP BY proof_all{keys} HAVING {}",
        varying.join(" OR ")
    );
    in_scope(place, [head.as_bytes(), rows, tail.as_bytes()].concat())
}

/// A row if the LIMIT of `query` leaves any out.
fn limit_is_idle(query: Node) -> Vec<u8> {
    let limit = query
        .child(N::Limit)
        .map(|it| it.replace(format!("LIMIT {MOST_ROWS}")));
    let count = |rows: &[u8]| [b"(SELECT count(*) FROM (", rows, b") AS proof)"].concat();
    let [some, all] = [
        count(query.text()),
        count(&query.text_after(limit.as_slice())),
    ];
    in_scope(
        query,
        [b"SELECT 1 WHERE ", &some[..], b" <> ", &all].concat(),
    )
}

/// `sql` under every WITH that is in force at `place`.
fn in_scope(place: Node, sql: Vec<u8>) -> Vec<u8> {
    (place.ancestry().filter_map(|it| it.child(N::With))).fold(sql, |sql, with| {
        [with.text(), b" SELECT * FROM (", &sql, b") AS proof"].concat()
    })
}

fn is_recursive(query: Node) -> bool {
    let cte = query.ancestry().nth(2).filter(|it| it.is(N::Cte));
    let name = cte.and_then(Node::name).map(Node::symbol);
    name.is_some()
        && query
            .all(N::Object)
            .any(|object| Some(object.symbol()) == name)
}

fn is_scalar(query: Node) -> bool {
    query.inside(N::Subquery).is_some_and(|subquery| {
        let before = query.script().tokens()[..subquery.span().start].last();
        let is_table = subquery
            .inside(N::Source)
            .or(subquery.inside(N::Cte))
            .is_some();
        !is_table && !before.is_some_and(|it| it.is(K::In) || it.is(K::Exists) || it.is(K::As))
    })
}

fn has_one_row(query: Node) -> bool {
    query.only_item().is_some_and(|select| {
        let aggregates = |results: Node| results.subtree().any(|it| is_aggregate(it, select));
        select.child(N::From).is_none()
            || select.child(N::GroupBy).is_none()
                && select.child(N::Results).is_some_and(aggregates)
    })
}

fn merges_rows(query: Node) -> bool {
    let tokens = query.script().tokens();
    let is_distinct = |arm: Node| {
        tokens[arm.span()]
            .get(1)
            .is_some_and(|it| it.is(K::Distinct))
    };
    query.items().any(is_distinct)
        || query
            .items()
            .skip(1)
            .any(|arm| !tokens[arm.span().start - 1].is(K::All))
}

fn is_sorted_by_all(query: Node) -> bool {
    let (Some(order), Some(select)) = (query.child(N::OrderBy), query.items().next()) else {
        return false;
    };
    let terms: Vec<_> = (order.items().filter_map(|term| meaning(term, select)))
        .map(|value| value.bare().text())
        .collect();
    select.child(N::Results).is_some_and(|results| {
        (results.items()).all(|it| {
            it.value()
                .is_some_and(|it| terms.contains(&it.bare().text()))
        })
    })
}
