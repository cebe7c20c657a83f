//! A database's tables, indexes, views and triggers, and which of them a query needs.

use rusqlite::{Connection, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::literal;
use crate::lexer::{self, TokenKind};

/// Names in lower case.
pub type Names = FxHashSet<Vec<u8>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Table,
    Virtual,
    /// A table that a virtual one makes and fills.
    Shadow,
    Index,
    View,
    Trigger,
}

pub struct Object {
    pub kind: Kind,
    pub name: String,
    /// The table that it belongs to, or else its own name.
    pub owner: String,
    pub sql: Vec<u8>,
    pub has_rowid: bool,
}

pub struct Column {
    /// Quoted if need be.
    pub name: String,
    pub is_key: bool,
    pub is_required: bool,
    /// Generated, or one of a virtual table's controls.
    pub is_hidden: bool,
    pub declared_type: String,
}

/// The user's objects, in the order of their making, which breaks the planner's ties.
pub fn objects(connection: &Connection) -> Result<Vec<Object>> {
    let mut list = connection.prepare("SELECT name, type, wr FROM pragma_table_list")?;
    let tables: FxHashMap<String, (String, bool)> = list
        .query_map([], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?))))?
        .collect::<Result<_>>()?;
    let mut schema = connection.prepare(
        "SELECT type, name, tbl_name, sql FROM sqlite_schema
         WHERE sql NOTNULL AND name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY rowid",
    )?;
    let objects = schema.query_map([], |row| {
        let name: String = row.get(1)?;
        let table = tables.get(&name);
        let kind = match (
            row.get_ref(0)?.as_str()?,
            table.map(|(kind, _)| kind.as_str()),
        ) {
            ("index", _) => Kind::Index,
            ("view", _) => Kind::View,
            ("trigger", _) => Kind::Trigger,
            (_, Some("virtual")) => Kind::Virtual,
            (_, Some("shadow")) => Kind::Shadow,
            _ => Kind::Table,
        };
        Ok(Object {
            owner: match name.rsplit_once('_').filter(|_| kind == Kind::Shadow) {
                Some((owner, _)) => owner.to_owned(),
                None => row.get(2)?,
            },
            sql: row.get_ref(3)?.as_bytes()?.to_vec(),
            has_rowid: table.is_some_and(|&(_, without_rowid)| !without_rowid),
            kind,
            name,
        })
    })?;
    objects.collect()
}

pub fn columns(connection: &Connection, table: &str) -> Result<Vec<Column>> {
    let mut list = connection
        .prepare(r#"SELECT name, pk, "notnull", hidden, type FROM pragma_table_xinfo(?)"#)?;
    let columns = list.query_map([table], |row| {
        Ok(Column {
            name: literal::name(row.get_ref(0)?.as_str()?),
            is_key: row.get(1)?,
            is_required: row.get(2)?,
            is_hidden: row.get(3)?,
            declared_type: row.get(4)?,
        })
    })?;
    columns.collect()
}

/// The columns of `table` that an index holds.
pub fn indexed_columns(connection: &Connection, table: &str) -> Result<Names> {
    let mut list = connection.prepare(
        "SELECT c.name FROM pragma_index_list(?) AS i, pragma_index_info(i.name) AS c
         WHERE c.name NOTNULL",
    )?;
    let names = list.query_map([table], |row| {
        Ok(row.get_ref(0)?.as_bytes()?.to_ascii_lowercase())
    })?;
    names.collect()
}

/// Every word of `sql` that may be a name, as often as it occurs.
pub fn names_in(sql: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    use TokenKind::{Identifier, Keyword, QuotedName, String};
    (lexer::tokenize(sql))
        .filter(|token| matches!(token.kind, Identifier | Keyword(_) | QuotedName | String))
        .map(|token| lexer::unquote(&sql[token.span()]).to_ascii_lowercase())
}

/// Which of `objects` a query with these names needs. Triggers matter only if it `writes`.
///
/// Adds the names that those objects bring in.
pub fn needed(objects: &[Object], names: &mut Names, writes: bool) -> Vec<bool> {
    let key = |name: &str| name.to_ascii_lowercase().into_bytes();
    let mut by_name: FxHashMap<Vec<u8>, Vec<usize>> = FxHashMap::default();
    for (index, object) in objects.iter().enumerate() {
        by_name.entry(key(&object.name)).or_default().push(index);
        if writes || object.kind != Kind::Trigger {
            by_name.entry(key(&object.owner)).or_default().push(index);
        }
    }
    let mut needed = vec![false; objects.len()];
    let mut pending: Vec<_> = names.iter().cloned().collect();
    while let Some(name) = pending.pop() {
        for index in by_name.remove(&name).unwrap_or_default() {
            needed[index] = true;
            let object = &objects[index];
            // A table works without those that its foreign keys name.
            let body = match object.kind {
                Kind::Table | Kind::Shadow => &[][..],
                _ => &object.sql,
            };
            let found = names_in(body).chain([key(&object.owner)]);
            pending.extend(found.filter(|name| names.insert(name.clone())));
        }
    }
    needed
}
