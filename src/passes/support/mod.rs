//! What several passes need: writing SQL, mending uses of a name, reading a table's rows,
//! and folding constants.

/// Joins pieces of SQL. Spacing does not matter, since rendering spaces every token anew.
macro_rules! sql {
    ($($piece:expr),+ $(,)?) => {
        [$(AsRef::<[u8]>::as_ref(&$piece)),+].join(&b' ')
    };
}

mod contents;
mod folding;
mod mend;
mod naming;

pub use contents::{Contents, constant_rows, known_value, readers, writes};
pub use folding::{conversions, fold, fold_operator, number, text_of};
pub use mend::{Filler, Mender, dependents, drop_table, rename, replace_use};
pub use naming::{free_name, name_if_read, name_results, named_query, needed_alias, union_of};

use bstr::ByteSlice;

use crate::outline::{Level, Node, NodeKind, Outline};
use crate::script::Change;

/// The chance of an edit that keeps the meaning.
pub const SAFE: f32 = 0.9;
/// The least chance at which an edit is tried in the early stages.
pub const FAIR: f32 = 0.1;
/// The chance of an edit that is worth a run only when all others have failed.
pub const LONG_SHOT: f32 = 0.05;

/// Whether the expression `inner` would fall apart without parentheses where `place` stands.
pub fn needs_parens(inner: Node, place: Node) -> bool {
    let Some(parent) = place.parent() else {
        return false;
    };
    match (inner.kind(), parent.kind()) {
        (NodeKind::Operation(own), NodeKind::Operation(around)) => {
            let chains = matches!(own, Level::And | Level::Or) || parent.value() == Some(place);
            own < around || own == around && !chains
        }
        (NodeKind::Literal, _) => false,
        (_, around) => around == NodeKind::Constraint,
    }
}

/// `text`, the SQL of `inner`, fit to stand in `place`.
pub fn fitted(text: &[u8], inner: Node, place: Node) -> Vec<u8> {
    if needs_parens(inner, place) {
        sql!["(", text, ")"]
    } else {
        text.to_vec()
    }
}

/// The string literal for `text`.
pub fn quoted(text: &[u8]) -> Vec<u8> {
    [b"'", &text.replace("'", "''")[..], b"'"].concat()
}

/// Whether an expression has the same value anywhere: it uses no column of a table.
pub fn is_constant(expression: Node) -> bool {
    let mut columns = expression.all(NodeKind::Column);
    columns.all(|column| column.target().is_none() && column.source().is_none())
}

/// The columns in `node` that are supplied from outside it.
pub fn free_columns<'a>(node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    node.all(NodeKind::Column).filter(move |column| {
        let supplier = column.source().or_else(|| column.target());
        supplier.is_some_and(|supplier| !node.contains(supplier))
    })
}

/// The change that adds `condition` to the `WHERE` of `select`, which has a `FROM`.
pub fn add_condition(select: Node, condition: &[u8]) -> Option<Change> {
    Some(match select.child(NodeKind::Where) {
        Some(clause) => clause.append(sql!["AND", condition]),
        None => select
            .child(NodeKind::From)?
            .append(sql!["WHERE", condition]),
    })
}

/// Whether only a column's name can stand where `column` does.
pub fn needs_a_name(column: Node) -> bool {
    let Some(parent) = column.parent() else {
        return false;
    };
    match parent.kind() {
        NodeKind::Columns | NodeKind::Event | NodeKind::Alter => true,
        NodeKind::Assignment => parent.children().next() == Some(column),
        NodeKind::Term => (parent.inside(NodeKind::Key))
            .is_some_and(|key| key.inside(NodeKind::CreateIndex).is_none()),
        _ => false,
    }
}

/// Each expression that stands for a value, unlike a subquery in `FROM`, with its parent.
pub fn values(script: &Outline) -> impl Iterator<Item = (Node<'_>, Node<'_>)> {
    let expressions = script
        .root()
        .subtree()
        .filter(|node| node.kind().is_expression());
    let placed = expressions.filter_map(|node| Some((node, node.parent()?)));
    placed.filter(|(_, parent)| !matches!(parent.kind(), NodeKind::Source | NodeKind::Cte))
}
