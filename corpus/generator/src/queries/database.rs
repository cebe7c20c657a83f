//! Reads a database's tables, foreign keys and stored values.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags};
use sql_reducer::lexer::{LineIndex, StatementKind, TokenKind, statements, tokenize};

use super::value::{Domain, Value};

const FILE_HEADER: &[u8] = b"SQLite format 3\0";
/// Sampling a table's first rows keeps start-up quick on a database of any size.
const SAMPLED_ROWS: usize = 10_000;
const VALUES_PER_COLUMN: usize = 64;
/// Longer values make unreadable queries, and could pass SQLite's limit on expression depth.
const LONGEST_VALUE: usize = 200;

pub struct Database {
    pub connection: Connection,
    pub tables: Vec<Table>,
    pub foreign_keys: Vec<ForeignKey>,
}

pub struct Table {
    pub name: String,
    pub columns: Vec<Column>,
    pub primary_key: Vec<usize>,
}

pub struct Column {
    pub name: String,
    pub domain: Domain,
    /// `None` for a collation that only the database's own application defines.
    pub collation: Option<Collation>,
    pub constants: Vec<Constant>,
}

/// A stored value, and the SQL that spells it.
pub struct Constant {
    pub value: Value,
    pub sql: String,
}

/// Tables and columns are given by position.
pub struct ForeignKey {
    pub child: usize,
    pub parent: usize,
    /// Each child column with the parent column that it refers to.
    pub columns: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Collation {
    Binary,
    BinaryUtf16Le,
    BinaryUtf16Be,
    NoCase,
    RTrim,
}

impl Collation {
    fn named(name: &str, encoding: &str) -> Option<Collation> {
        match (name.to_ascii_uppercase().as_str(), encoding) {
            ("BINARY", "UTF-16le") => Some(Collation::BinaryUtf16Le),
            ("BINARY", "UTF-16be") => Some(Collation::BinaryUtf16Be),
            ("BINARY", _) => Some(Collation::Binary),
            ("NOCASE", _) => Some(Collation::NoCase),
            ("RTRIM", _) => Some(Collation::RTrim),
            _ => None,
        }
    }

    fn sort_key(self, text: &str) -> Vec<u8> {
        match self {
            Collation::Binary => text.into(),
            Collation::BinaryUtf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Collation::BinaryUtf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Collation::NoCase => text.to_ascii_lowercase().into(),
            Collation::RTrim => text.trim_end_matches(' ').into(),
        }
    }
}

impl Database {
    /// Opens a database file read-only, or runs a SQL script in memory.
    pub fn open(path: &Path) -> Result<Database> {
        let read = || {
            let mut file = File::open(path)?;
            let mut bytes = Vec::new();
            let mut header = file.by_ref().take(FILE_HEADER.len() as u64);
            header.read_to_end(&mut bytes)?;
            if bytes == FILE_HEADER {
                // An absolute path is never taken for a `file:` URI.
                let path = fs::canonicalize(path)?;
                let connection =
                    Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY);
                return Database::read(connection?);
            }
            file.read_to_end(&mut bytes)?;
            Database::from_script(&bytes)
        };
        read().map_err(|error| anyhow!("cannot read {}: {error}", path.display()))
    }

    pub fn from_script(script: &[u8]) -> Result<Database> {
        let script = str::from_utf8(script)
            .ok()
            .filter(|text| !text.contains('\0'));
        let script = script.context("it is neither a SQLite database nor SQL in UTF-8")?;
        let script = script.trim_start_matches('\u{feff}');
        let connection = Connection::open_in_memory()?;
        // Without ATTACH and VACUUM INTO, a script cannot write to any file.
        connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
        // As in the sqlite3 shell, a child row may come before its parent.
        connection.pragma_update(None, "foreign_keys", false)?;
        for statement in statements(script).filter(|statement| statement.kind == StatementKind::Sql)
        {
            let body = statement.body();
            connection
                .execute_batch(&script[body.clone()])
                // `.schema` prints SQLite's own tables, which only SQLite may create.
                .or_else(
                    |error| match error.to_string().starts_with("object name reserved") {
                        true => Ok(()),
                        false => Err(error),
                    },
                )
                .map_err(|error| {
                    let line = LineIndex::new(script).position(body.start).line;
                    match error {
                        // Its own text would quote the whole statement.
                        rusqlite::Error::SqlInputError { msg, .. } => anyhow!("line {line}: {msg}"),
                        _ => anyhow!("line {line}: {error}"),
                    }
                })?;
        }
        Database::read(connection)
    }

    pub fn read(connection: Connection) -> Result<Database> {
        let listed: Vec<(String, bool)> = connection
            .prepare(
                r"SELECT name, strict FROM pragma_table_list
                  WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite\_%' ESCAPE '\'
                  ORDER BY name",
            )?
            .query_map([], |row| row.try_into())?
            .collect::<Result<_, _>>()?;
        let mut tables = Vec::new();
        for (name, strict) in listed {
            // A generated column may call a function that only the application defines.
            let select = format!("SELECT * FROM {}", quote_name(&name));
            if connection.prepare(&select).is_ok() {
                tables.push(read_table(&connection, name, strict)?);
            }
        }
        ensure!(!tables.is_empty(), "it has no tables");
        let mut foreign_keys = Vec::new();
        for child in 0..tables.len() {
            foreign_keys.extend(read_foreign_keys(&connection, &tables, child)?);
        }
        Ok(Database {
            connection,
            tables,
            foreign_keys,
        })
    }
}

fn read_table(connection: &Connection, name: String, strict: bool) -> Result<Table> {
    let encoding: String = connection.pragma_query_value(None, "encoding", |row| row.get(0))?;
    let key_is_rowid: bool = connection.query_row(
        "SELECT NOT EXISTS (SELECT 1 FROM pragma_index_list(?) WHERE origin = 'pk')",
        [&name],
        |row| row.get(0),
    )?;
    let declared: Vec<(String, String, u32)> = connection
        .prepare("SELECT name, type, pk FROM pragma_table_xinfo(?)")?
        .query_map([&name], |row| row.try_into())?
        .collect::<Result<_, _>>()?;
    let mut primary_key: Vec<usize> = (0..declared.len()).filter(|&i| declared[i].2 > 0).collect();
    primary_key.sort_by_key(|&i| declared[i].2);

    let mut columns = Vec::new();
    for (column, declared_type, place_in_key) in declared {
        let (_, collation, ..) = connection.column_metadata(None, &*name, &*column)?;
        let collation =
            Collation::named(&collation.unwrap_or_default().to_string_lossy(), &encoding);
        let domain = match place_in_key > 0 && key_is_rowid {
            true => Domain::Integer,
            false => Domain::of_type(&declared_type, strict),
        };
        let constants = match collation {
            Some(collation) => read_constants(connection, &name, &column, collation)?,
            None => Vec::new(),
        };
        columns.push(Column {
            name: column,
            domain,
            collation,
            constants,
        });
    }
    Ok(Table {
        name,
        columns,
        primary_key,
    })
}

fn read_constants(
    connection: &Connection,
    table: &str,
    column: &str,
    collation: Collation,
) -> Result<Vec<Constant>> {
    let (table, column) = (quote_name(table), quote_name(column));
    let sample = format!("SELECT {table}.{column} FROM {table} NOT INDEXED LIMIT {SAMPLED_ROWS}");
    let constants = connection
        .prepare(&format!("SELECT DISTINCT * FROM ({sample})"))?
        .query_map([], |row| Ok(Constant::new(row.get_ref(0)?, collation)))?
        .filter_map(Result::transpose)
        .take(VALUES_PER_COLUMN)
        .collect::<Result<_, _>>()?;
    Ok(constants)
}

/// SQLite accepts a key that refers to a missing table or column; such a key is left out.
fn read_foreign_keys(
    connection: &Connection,
    tables: &[Table],
    child: usize,
) -> Result<Vec<ForeignKey>> {
    let rows: Vec<(i64, String, String, Option<String>)> = connection
        .prepare(
            r#"SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id, seq"#,
        )?
        .query_map([&tables[child].name], |row| row.try_into())?
        .collect::<Result<_, _>>()?;
    let keys = rows.chunk_by(|a, b| a.0 == b.0).filter_map(|key| {
        let parent = tables
            .iter()
            .position(|table| table.name.eq_ignore_ascii_case(&key[0].1))?;
        let columns = key.iter().enumerate().map(|(place, (_, _, from, to))| {
            let to = match to {
                Some(to) => tables[parent].position(to)?,
                None => *tables[parent].primary_key.get(place)?,
            };
            Some((tables[child].position(from)?, to))
        });
        Some(ForeignKey {
            child,
            parent,
            columns: columns.collect::<Option<_>>()?,
        })
    });
    Ok(keys.collect())
}

impl Table {
    pub fn position(&self, name: &str) -> Option<usize> {
        self.columns
            .iter()
            .position(|column| column.name.eq_ignore_ascii_case(name))
    }
}

impl Constant {
    fn new(stored: ValueRef, collation: Collation) -> Option<Constant> {
        let (value, sql) = match stored {
            ValueRef::Null => return None,
            ValueRef::Text(bytes) | ValueRef::Blob(bytes) if bytes.len() > LONGEST_VALUE => {
                return None;
            }
            ValueRef::Integer(integer) => (Value::Integer(integer), integer.to_string()),
            ValueRef::Real(real) => (
                Value::Real(real),
                format!("{real:?}").replace("inf", "9e999"),
            ),
            ValueRef::Text(bytes) => {
                // SQLite leaves the order of malformed text, and of text with a NUL, undefined.
                let text = str::from_utf8(bytes)
                    .ok()
                    .filter(|text| !text.contains('\0'))?;
                (Value::Text(collation.sort_key(text)), quote_text(text))
            }
            ValueRef::Blob(bytes) => {
                let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
                (Value::Blob(bytes.into()), format!("x'{hex}'"))
            }
        };
        Some(Constant { value, sql })
    }
}

/// Control characters are spelt out, so that a query stays on one line.
pub fn quote_text(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('\'');
    for c in text.chars() {
        match c {
            '\'' => quoted += "''",
            _ if c.is_control() => quoted += &format!("'||char({})||'", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted + "'"
}

pub fn quote_name(name: &str) -> String {
    let first = tokenize(name).next();
    match first.is_some_and(|token| {
        token.kind == TokenKind::Identifier && token.span().len() == name.len()
    }) {
        true => name.into(),
        false => format!("\"{}\"", name.replace('"', "\"\"")),
    }
}
