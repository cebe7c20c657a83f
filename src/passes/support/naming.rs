//! Writing queries whose columns have given names. An empty name leaves its column as it is.

use super::Row;
use crate::outline::{Node, NodeKind as N};
use crate::script::{Change, Script, Symbol};

/// The name by which `column` is read; empty if nothing reads it.
pub fn name_if_read<'a>(column: Node<'a>) -> &'a [u8] {
    let first_read = column.reads().next();
    let name = column
        .name()
        .filter(|_| first_read.is_some() || column.script().joins_by_name());
    name.or(first_read).map_or(&[], Node::word)
}

/// `rows` as selects joined by `UNION ALL`, with `names` as the aliases in the first.
pub fn union_of(rows: &[Row], names: &[&[u8]]) -> Vec<u8> {
    let select = |(number, row): (usize, &Row)| {
        let name = |index| names.get(index).filter(|_| number == 0).copied();
        let named =
            |(index, value): (usize, &Vec<u8>)| sql![value, name(index).unwrap_or_default()];
        let results: Vec<_> = row.iter().enumerate().map(named).collect();
        sql!["SELECT", results.join(&b',')]
    };
    let selects: Vec<_> = rows.iter().enumerate().map(select).collect();
    selects.join(&b" UNION ALL "[..])
}

/// The changes that give `names` to the columns of a select or of `VALUES`.
pub fn name_results(arm: Node, names: &[&[u8]]) -> Vec<Change> {
    let Some(results) = arm.child(N::Results) else {
        let row = |row: Node| row.items().map(|value| value.text().to_vec()).collect();
        let rows: Vec<_> = arm.items().map(row).collect();
        return vec![arm.replace(union_of(&rows, names))];
    };
    let rename = |(result, name): (Node, &&[u8])| match result.name() {
        _ if name.is_empty() || result.child(N::Star).is_some() => None,
        Some(own) if own.word() == *name => None,
        Some(own) if own.is(N::Alias) => Some(own.replace(name)),
        _ => Some(result.append(name)),
    };
    results.items().zip(names).filter_map(rename).collect()
}

/// The SQL of `query` with its columns named `names`.
pub fn named_query(query: Node, names: &[&[u8]]) -> Option<Vec<u8>> {
    Some(query.text_after(&name_results(query.items().next()?, names)))
}

/// The name of `source` if columns are qualified with it; else nothing.
pub fn needed_alias<'a>(source: Node<'a>) -> &'a [u8] {
    let is_qualified = source.uses().any(|user| user.size() > 1);
    source
        .name()
        .filter(|_| is_qualified)
        .map_or(&[], Node::word)
}

/// The first of the one-letter `names` that the script does not use.
pub fn free_name<'n>(script: &Script, names: &'n [u8]) -> Option<&'n [u8]> {
    let is_free =
        |name: &&[u8]| (0..script.tokens().len()).all(|i| script.symbol(i) != Symbol::of(name));
    names.chunks(1).find(is_free)
}
