//! What could make a correct engine answer one question in two ways.
//!
//! Some hazards are plain from the text. Others depend on the data, such as which of `1` and `1.0`
//! a DISTINCT keeps, and for those the engine is asked to prove that there is no choice.

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::proofs::{self, Proof};
use crate::dialect::{Dialect, is_among};
use crate::lexer::Keyword as K;
use crate::oracle::builtin::Check;
use crate::outline::{Level, Node, NodeKind as N, Outline};

const AGGREGATES: &str = "count sum total avg group_concat string_agg json_group_array \
    json_group_object jsonb_group_array jsonb_group_object median percentile array_agg bool_and \
    bool_or bit_and bit_or bit_xor stddev variance";
/// Their values depend on the order in which rows arrive.
const ORDERED: &str = "group_concat string_agg json_group_array json_group_object \
    jsonb_group_array jsonb_group_object array_agg json_agg jsonb_agg json_arrayagg list first \
    last any_value row_number ntile lag lead first_value last_value nth_value";
const VOLATILE: &str = "random randomblob rand uuid gen_random_uuid nextval now sysdate \
    clock_timestamp timeofday sqlite_offset";
const CLOCKS: &str = "current_time current_date current_timestamp 'now'";
/// Clauses of other dialects that pick rows.
const PICKERS: &str = "fetch top sample tablesample qualify";
/// The columns through which a WHERE clause gives a built-in virtual table its arguments.
const PARAMETERS: &str = "json root start stop step arg schema aggregate rank";

pub type Refusal = &'static str;

/// The proofs that `check` needs for the last statement of `script`, whose others are the schema.
pub fn proofs_needed(script: &Outline, check: Check) -> Result<Vec<Proof>, Refusal> {
    refuse_schema(script)?;
    let mut proofs = Vec::new();
    for statement in reached_statements(script) {
        refuse_words(statement)?;
        for node in statement.subtree() {
            refuse_node(node, check)?;
            proofs.extend(proofs::needed_by(node, check)?);
        }
    }
    Ok(proofs)
}

/// Whether `node` is a call that gathers the rows of `select`.
pub fn is_aggregate(node: Node, select: Node) -> bool {
    (node.calls(AGGREGATES) || is_extreme(node))
        && node.child(N::Over).is_none()
        && node.ancestry().find(|it| it.is(N::Select)) == Some(select)
}

/// Whether `node` is the `min` or `max` of many rows.
pub fn is_extreme(node: Node) -> bool {
    node.calls("min max") && node.child(N::Arguments).and_then(Node::only_item).is_some()
}

/// The last statement, and every view that goes by a name in a statement so reached.
fn reached_statements(script: &Outline) -> Vec<Node<'_>> {
    let mut views: Vec<Node> = script.all(N::CreateView).collect();
    let mut reached: Vec<Node> = script.root().children().next_back().into_iter().collect();
    let mut done = 0;
    while let Some(&statement) = reached.get(done) {
        let names: FxHashSet<_> = statement.span().map(|index| script.symbol(index)).collect();
        let is_named = |view: &mut Node| view.name().is_none_or(|it| names.contains(&it.symbol()));
        reached.extend(views.extract_if(.., is_named));
        done += 1;
    }
    reached
}

fn refuse_schema(script: &Outline) -> Result<(), Refusal> {
    let mut stores_like = false;
    for statement in script.root().children() {
        let says = |words| statement.span().any(|index| script.spells(index, words));
        if statement.child(N::Pragma).is_none() {
            stores_like |= says("like") && says("index table") && !says("view select");
        } else if says("writable_schema") || stores_like && says("case_sensitive_like") {
            return Err("a PRAGMA can leave an index at odds with its table");
        }
    }
    let mut names = script.all(N::Name).chain(script.all(N::Alias));
    match names.any(|name| is_among(&crate::lexer::unquote(name.word()), "true false")) {
        true => Err("something is named TRUE or FALSE"),
        false => Ok(()),
    }
}

fn refuse_words(statement: Node) -> Result<(), Refusal> {
    let script = statement.script();
    let is_sqlite = script.dialect() == Dialect::Sqlite;
    for index in statement.span() {
        let follows = |word| index > 0 && script.spells(index - 1, word);
        if script.spells(index, CLOCKS) {
            return Err("it reads the clock");
        } else if !is_sqlite
            && (script.spells(index, PICKERS)
                || script.spells(index, "offset") && statement.all(N::Limit).next().is_none()
                || script.spells(index, "on") && follows("distinct"))
        {
            return Err("it picks some of its rows");
        }
    }
    Ok(())
}

fn refuse_node(node: Node, check: Check) -> Result<(), Refusal> {
    let script = node.script();
    let moves_condition = check != Check::Optimizer;
    let is_parameter = || {
        let is_virtual = |table: Node| table.name().is_some_and(|it| it.symbol() == node.symbol());
        node.target().is_none() && is_among(node.word(), PARAMETERS) && has_virtual_source(node)
            || script.all(N::CreateVirtual).any(is_virtual)
    };
    Err(match node.kind() {
        N::Call if node.calls(VOLATILE) => "it calls a function such as random()",
        N::Call if node.calls(ORDERED) => "it calls a function that depends on the order of rows",
        N::Frame if node.starts_with(K::Rows) => "a ROWS frame depends on the order of rows",
        N::Column if moves_condition && is_parameter() => {
            "its condition is a virtual table's argument"
        }
        N::Where if moves_condition && node.tokens().iter().any(|it| it.is(K::Match)) => {
            "its condition is a virtual table's argument"
        }
        N::Query if script.dialect() == Dialect::Sqlite && mixes_affinities(node) => {
            "a column of a compound subquery has several affinities, and SQLite may take any"
        }
        _ => return Ok(()),
    })
}

fn has_virtual_source(column: Node) -> bool {
    let selects = column.ancestry().filter(|it| it.is(N::Select));
    (selects.flat_map(Node::sources)).any(|source| {
        source.query().is_none() && source.table().is_none_or(|it| it.is(N::CreateVirtual))
    })
}

fn mixes_affinities(query: Node) -> bool {
    let is_outermost = query.inside(N::Statement).is_some();
    if is_outermost || query.projections().nth(1).is_none() {
        return false;
    }
    let affinities = |list: Node| -> Vec<_> {
        match list.is(N::Results)
            && list
                .all(N::Star)
                .any(|star| star.ancestry().nth(2) == Some(list))
        {
            true => list.columns().map(affinity).collect(),
            false => list.items().map(affinity).collect(),
        }
    };
    let mut all = query.projections().map(affinities);
    let first = all.next();
    all.any(|other| Some(other) != first)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Affinity {
    None,
    Blob,
    Text,
    Real,
    Numeric,
}

/// The affinity of an expression or a column, by SQLite's rules.
fn affinity(mut node: Node) -> Affinity {
    /// Enough for any chain of views, and an end to a recursive one.
    const MOST_STEPS: usize = 200;
    for _ in 0..MOST_STEPS {
        let next = match node.kind() {
            N::Cast | N::ColumnDefinition => return declared_affinity(node),
            N::Column if node.target().is_none() => return Affinity::Numeric,
            N::Column => node.target(),
            N::Result | N::Parens | N::Operation(Level::Collate) => node.value(),
            N::Subquery => node
                .query()
                .and_then(|it| it.projections().next()?.items().next()),
            // A name in the list after a view or a CTE.
            N::Name => (node.ancestry().nth(2).and_then(Node::query))
                .and_then(|query| query.projections().next()?.items().nth(node.position())),
            _ => None,
        };
        match next {
            Some(next) => node = next,
            None => break,
        }
    }
    Affinity::None
}

fn declared_affinity(node: Node) -> Affinity {
    let name = (node.child(N::Type)).map_or(Vec::new(), |it| it.text().to_ascii_lowercase());
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains_str(part));
    match () {
        () if has(&["int"]) => Affinity::Numeric,
        () if has(&["char", "clob", "text"]) => Affinity::Text,
        () if has(&["blob"]) || name.is_empty() && !node.is(N::Cast) => Affinity::Blob,
        () if has(&["real", "floa", "doub"]) => Affinity::Real,
        () => Affinity::Numeric,
    }
}
