//! What a table, view or subquery holds, as far as the script spells it out.

use bstr::ByteSlice;

use super::prelude::*;
use super::{quoted, union_of};
use crate::dialect::Dialect;
use crate::outline::{Node, NodeKind as N};

/// The SQL of each value in a row.
pub type Row = Vec<Vec<u8>>;

/// The SQL that converts `value` to a column's `declared` type.
fn cast(value: &[u8], declared: Node) -> Vec<u8> {
    let script = declared.script();
    let has = |words| declared.span().any(|index| script.spells(index, words));
    // MySQL's `CAST` has names of its own for types.
    let target: &[u8] = match script.dialect() {
        Dialect::Mysql if has("unsigned") => b"UNSIGNED",
        Dialect::Mysql if has("bigint int integer mediumint smallint tinyint") => b"SIGNED",
        Dialect::Mysql if has("enum longtext mediumtext text tinytext varchar") => b"CHAR",
        Dialect::Mysql if has("blob varbinary") => b"BINARY",
        _ => declared.text(),
    };
    sql!["CAST(", value, "AS", target, ")"]
}

/// A table's columns and the rows that are put into it.
pub struct Contents<'a> {
    pub columns: Vec<Node<'a>>,
    /// The top-level `INSERT`s, also those whose rows are not constant.
    pub inserts: Vec<Node<'a>>,
    /// Each row as it is written, if it is, with its `INSERT`, if it has one.
    pub rows: Vec<(Option<Node<'a>>, Option<Node<'a>>)>,
}

impl<'a> Contents<'a> {
    /// Of a table, view, CTE, or subquery in `FROM`.
    pub fn of(holder: Node<'a>) -> Self {
        let own = holder
            .query()
            .and_then(Node::constant_rows)
            .unwrap_or_default();
        let mut rows: Vec<_> = own.into_iter().map(|row| (Some(row), None)).collect();
        let inserts: Vec<_> = holder
            .inserts()
            .filter(|&i| i.top().body() == Some(i))
            .collect();
        for &insert in &inserts {
            let given = insert
                .query()
                .map(|query| query.constant_rows().unwrap_or_default());
            rows.extend(given.is_none().then_some((None, Some(insert))));
            rows.extend(
                given
                    .into_iter()
                    .flatten()
                    .map(|row| (Some(row), Some(insert))),
            );
        }
        let columns = holder.columns().collect();
        Self {
            columns,
            inserts,
            rows,
        }
    }

    /// What row number `row` is given for column number `index`; `None` is NULL.
    pub fn value(&self, row: usize, index: usize) -> Option<Node<'a>> {
        let (&(list, insert), &column) = (self.rows.get(row)?, self.columns.get(index)?);
        let index = insert.map_or(Some(index), |insert| insert.value_index(column));
        let given = list
            .zip(index)
            .and_then(|(list, index)| list.value_at(index));
        given.or_else(|| column.constraint(K::Default)?.value())
    }

    /// The SQL of what the column then stores.
    pub fn stored(&self, row: usize, index: usize) -> Vec<u8> {
        let column = self.columns[index];
        let Some(value) = self.value(row, index) else {
            let rowid = column.constraint(K::Primary).map(|_| (row + 1).to_string());
            return rowid.unwrap_or("NULL".into()).into();
        };
        let declared = column
            .child(N::Type)
            .map_or(&[][..], Node::text)
            .to_ascii_uppercase();
        let has = |words: &str| words.split(' ').any(|word| declared.contains_str(word));
        let is_digit = |byte: &u8| byte.is_ascii_digit();
        let text = value.text();
        // A declared type converts what is stored.
        match text.strip_prefix(b"-").unwrap_or(text).iter().all(is_digit) && !has("INT") {
            true if has("CHAR CLOB TEXT") => quoted(text),
            true if has("REAL FLOA DOUB") => [text, b".0"].concat(),
            _ => text.to_vec(),
        }
    }

    /// The same with the column's type and collation, so that it compares as the column does.
    pub fn cast(&self, row: usize, index: usize) -> Vec<u8> {
        let (column, mut value) = (self.columns[index], self.stored(row, index));
        if let Some(declared) = column.child(N::Type) {
            value = cast(&value, declared);
        }
        sql![
            value,
            column.constraint(K::Collate).map_or(&[][..], Node::text)
        ]
    }

    /// Whether it has rows, and a column with a type or a collation.
    pub fn is_typed(&self) -> bool {
        let is_typed = |column: &Node| {
            column
                .child(N::Type)
                .or(column.constraint(K::Collate))
                .is_some()
        };
        !self.rows.is_empty() && self.columns.iter().any(is_typed)
    }

    /// Queries for its rows: as they are, and where that is short, with their types too.
    pub fn queries(&self, names: &[&[u8]]) -> Vec<Vec<u8>> {
        let mut rows = self.stored_rows();
        let mut queries = vec![union_of(&rows, names)];
        // The first arm of a compound decides how its columns compare.
        if self.is_typed() && rows.len() <= 2 {
            rows[0] = (0..names.len()).map(|index| self.cast(0, index)).collect();
            queries.push(union_of(&rows, names));
        }
        queries
    }

    /// Each row as the SQL of its values.
    pub fn stored_rows(&self) -> Vec<Row> {
        let row = |row| (0..self.columns.len()).map(move |index| self.stored(row, index));
        (0..self.rows.len())
            .map(|number| row(number).collect())
            .collect()
    }
}
