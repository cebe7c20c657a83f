//! What a table, view or subquery holds, as far as the script spells it out.

use super::{is_constant, quoted};
use crate::lexer::{Keyword, TokenKind};
use crate::outline::{Node, NodeKind};

/// The sources that read `table`, as opposed to writing or indexing it.
pub fn readers<'a>(table: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    let sources = table
        .uses()
        .filter_map(|user| user.inside(NodeKind::Source));
    sources.filter(|source| source.is_item())
}

/// The statements that write to `table`, also inside triggers.
pub fn writes<'a>(table: Node<'a>) -> impl DoubleEndedIterator<Item = Node<'a>> {
    let owners = table.uses().filter_map(|user| user.parent()?.parent());
    owners.filter(|owner| owner.kind().is_write())
}

/// The values of each row of a query that is only `VALUES` and selects without clauses.
pub fn constant_rows(query: Node) -> Option<Vec<Vec<Node>>> {
    let is_plain = |arm: Node| arm.children().all(|child| !child.kind().is_clause());

    if !query.items().all(is_plain) || query.child(NodeKind::With).is_some() {
        return None;
    }
    query
        .projections()
        .map(|list| list.items().map(Node::as_value).collect())
        .collect()
}

/// A table's columns and the rows that are put into it.
pub struct Contents<'a> {
    pub columns: Vec<Node<'a>>,
    /// By row and column; `None` is NULL.
    pub rows: Vec<Vec<Option<Node<'a>>>>,
    /// The top-level `INSERT`s, also those whose rows are not constant.
    pub inserts: Vec<Node<'a>>,
}

impl<'a> Contents<'a> {
    /// Of a table, view, CTE, or subquery in `FROM`.
    pub fn of(holder: Node<'a>) -> Self {
        let columns: Vec<_> = holder.columns().collect();
        let own_rows = holder.query().and_then(constant_rows).unwrap_or_default();
        let mut rows: Vec<Vec<_>> = (own_rows.into_iter())
            .map(|row| (0..columns.len()).map(|i| row.get(i).copied()).collect())
            .collect();
        let inserts: Vec<_> = holder
            .inserts()
            .filter(|i| i.parent() == Some(i.top()))
            .collect();
        for insert in &inserts {
            let filled = insert.filled_columns();
            let given = match insert.query() {
                Some(query) => constant_rows(query).unwrap_or_default(),
                None => vec![Vec::new()],
            };
            for row in given {
                let value = |column: &Node<'a>| {
                    let index = filled.iter().position(|own| own.as_ref() == Some(column));
                    let given = index.and_then(|index| row.get(index).copied());
                    given.or_else(|| column.constraint(Keyword::Default)?.value())
                };
                rows.push(columns.iter().map(value).collect());
            }
        }
        Self {
            columns,
            rows,
            inserts,
        }
    }

    /// The SQL of what row number `row` stores in column number `index`.
    pub fn stored(&self, row: usize, index: usize) -> Vec<u8> {
        let column = self.columns[index];
        let Some(value) = self.rows[row][index] else {
            let is_rowid = column.constraint(Keyword::Primary).is_some();
            return if is_rowid {
                (row + 1).to_string().into()
            } else {
                b"NULL".into()
            };
        };
        let declared = column
            .child(NodeKind::Type)
            .map(|t| t.text().to_ascii_uppercase());
        let has = |words: &[&str]| {
            let within =
                |name: &Vec<u8>, word: &str| memchr::memmem::find(name, word.as_bytes()).is_some();
            declared
                .as_ref()
                .is_some_and(|name| words.iter().any(|word| within(name, word)))
        };
        let kinds: Vec<_> = value.tokens().iter().map(|token| token.kind).collect();
        // A declared type converts what is stored.
        match kinds.strip_prefix(&[TokenKind::Minus]).unwrap_or(&kinds) {
            _ if has(&["INT"]) || value.word().starts_with(b"0x") => value.text().to_vec(),
            [TokenKind::Integer] if has(&["CHAR", "CLOB", "TEXT"]) => quoted(value.text()),
            [TokenKind::Integer] if has(&["REAL", "FLOA", "DOUB"]) => {
                [value.text(), b".0"].concat()
            }
            _ => value.text().to_vec(),
        }
    }

    /// The same with the column's type and collation, so that it compares as the column does.
    pub fn cast(&self, row: usize, index: usize) -> Vec<u8> {
        let (column, value) = (self.columns[index], self.stored(row, index));
        let value = match column.child(NodeKind::Type) {
            Some(declared) => sql!["CAST(", value, "AS", declared.text(), ")"],
            None => value,
        };
        sql![
            value,
            column
                .constraint(Keyword::Collate)
                .map_or(&[][..], Node::text)
        ]
    }

    /// Whether it has rows, and a column with a type or a collation.
    pub fn is_typed(&self) -> bool {
        let is_typed = |column: &Node| {
            column
                .child(NodeKind::Type)
                .or(column.constraint(Keyword::Collate))
                .is_some()
        };
        !self.rows.is_empty() && self.columns.iter().any(is_typed)
    }

    /// Each row as the SQL of its values.
    pub fn stored_rows(&self) -> Vec<Vec<Vec<u8>>> {
        let row = |row| {
            (0..self.columns.len())
                .map(|index| self.stored(row, index))
                .collect()
        };
        (0..self.rows.len()).map(row).collect()
    }
}

/// A literal that `column` is seen to hold, in its first `INSERT` or in its own query.
pub fn known_value(column: Node) -> Option<Node> {
    let value = match column.kind() {
        NodeKind::Result => column.value()?,
        NodeKind::ColumnDefinition => {
            let table = column.parent()?.parent()?;
            let insert = table.inserts().next()?;
            let index = insert
                .filled_columns()
                .iter()
                .position(|&c| c == Some(column))?;
            insert.query()?.projections().next()?.value_at(index)?
        }
        _ => column,
    };
    Some(value.bare()).filter(|v| v.size() <= 2 && v.kind().is_expression() && is_constant(*v))
}
