//! Putting what a name stands for where the name is used, so that its definition can go.

use crate::outline::{Node, NodeKind as N};
use crate::script::Change;

/// Whether `node` defines something that `FROM` can name.
pub fn is_relation(node: Node) -> bool {
    node.kind().is_relation()
}

/// `text`, the SQL of `inner`, fit to stand in `place`.
pub fn fitted(text: &[u8], inner: Node, place: Node) -> Vec<u8> {
    if inner.needs_parens(place) {
        sql!["(", text, ")"]
    } else {
        text.to_vec()
    }
}

/// The change that puts the expression `text` in place of a use of a column.
pub fn inline_use(column: Node, text: &[u8]) -> Change {
    let whole = column.wrapped();
    let gives_name = |result: Node| result.is_used() && result.child(N::Alias).is_none();
    if whole.inside(N::Result).is_some_and(gives_name) {
        return whole.replace(sql![text, column.word()]);
    }
    // There a number would pick a result.
    let is_ordinal = whole.inside(N::Term).is_some() && text.iter().all(u8::is_ascii_digit);
    column.replace(if is_ordinal { b"NULL" } else { text })
}

/// The changes that put `value(column number, place)` wherever a column of `source` is read.
pub fn inline_source<'a>(
    source: Node<'a>,
    value: impl Fn(usize, Node<'a>) -> Vec<u8>,
) -> Vec<Change> {
    let inline = |user: Node<'a>| {
        if !user.is(N::Star) {
            let index = user.target().and_then(|column| source.index_of(column));
            return inline_use(user, &index.map_or(b"1".into(), |index| value(index, user)));
        }
        let named = |(index, column): (usize, Node)| {
            let is_read_outside = column.reads().any(|other| other.source() != Some(source));
            let name = column.name().filter(|_| is_read_outside).map(Node::word);
            sql![value(index, user), name.unwrap_or_default()]
        };
        let others = (source.is_joined() && user.size() == 1).then(|| b"*".to_vec());
        let values: Vec<_> = source
            .columns()
            .enumerate()
            .map(named)
            .chain(others)
            .collect();
        user.replace(values.join(&b','))
    };
    source.uses().map(inline).collect()
}

/// The changes that remove `table` and each statement that names it, but those of `readers`.
pub fn undefine(table: Node, readers: &[Node]) -> Vec<Change> {
    if table.is(N::Cte) {
        return vec![table.remove()];
    }
    let mentions = table.uses().chain([table]).map(Node::top);
    let is_doomed = |statement: &Node| readers.iter().all(|reader| reader.top() != *statement);
    mentions.filter(is_doomed).map(Node::remove).collect()
}

/// The change that adds `condition` to the `WHERE` of the select that `source` is in.
pub fn add_condition(source: Node, condition: &[u8]) -> Option<Change> {
    let select = source.enclosing(N::Select)?;
    Some(match select.child(N::Where) {
        Some(clause) => clause.append(sql!["AND", condition]),
        None => select.child(N::From)?.append(sql!["WHERE", condition]),
    })
}
