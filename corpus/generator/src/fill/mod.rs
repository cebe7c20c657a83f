//! Fills a schema with rows. A copy in memory is the target that accepts or refuses each one.

mod blame;
mod command;
mod hints;
mod keys;
mod literals;
mod plan;
mod rules;
mod samples;
mod schema;
mod table;

use anyhow::{Result, ensure};
use fastrand::Rng;
use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, ToSql};

use crate::queries::database::quote_text;
use crate::values::{Knowledge, Value};
pub use command::Options;
use keys::Subjects;
pub use samples::samples;
use schema::Schema;
use table::TableFiller;

#[derive(Default)]
struct Filled {
    /// One statement a line.
    inserts: String,
    /// Some rows refer to rows that come later.
    defers_keys: bool,
    notes: Vec<String>,
    /// For each table that took no row, why.
    empty_tables: Vec<String>,
}

/// What the tables share while they are filled.
struct Filling<'a> {
    schema: &'a Schema,
    connection: &'a Connection,
    knowledge: &'a mut Knowledge,
    rng: &'a mut Rng,
    /// For each table that is done, what its rows are about.
    subjects: Vec<Option<Subjects>>,
    matched: bool,
    filled: Filled,
}

fn fill(schema: &Schema, rows: usize, knowledge: &mut Knowledge, rng: &mut Rng) -> Result<Filled> {
    let connection = schema.copy()?;
    let broken_before = broken_keys(&connection, schema);
    let mut filling = Filling {
        schema,
        connection: &connection,
        knowledge,
        rng,
        subjects: schema.tables.iter().map(|_| None).collect(),
        matched: false,
        filled: Filled::default(),
    };
    for table in schema.order() {
        let subjects = TableFiller::new(&mut filling, table)?.fill(&mut filling, rows)?;
        filling.subjects[table] = Some(subjects);
    }
    let Filling {
        mut filled,
        matched,
        ..
    } = filling;
    for ((table, before), after) in schema
        .tables
        .iter()
        .zip(broken_before)
        .zip(broken_keys(&connection, schema))
    {
        ensure!(
            after <= before,
            "cannot fill {} so that its foreign keys hold",
            table.name
        );
    }
    if !matched {
        let note = "no column matches the knowledge base, so each has values of its type";
        filled.notes.push(note.into());
    }
    Ok(filled)
}

/// For each table, how many rows lack their parent. A trigger can leave such rows.
fn broken_keys(connection: &Connection, schema: &Schema) -> Vec<i64> {
    let query = "SELECT count(*) FROM pragma_foreign_key_check(?)
                 WHERE lower(parent) IN (SELECT lower(name) FROM sqlite_schema)";
    // SQLite cannot check a key whose parent columns are not unique.
    let count = |name| {
        connection
            .query_row(query, [name], |row| row.get(0))
            .unwrap_or(0)
    };
    schema
        .tables
        .iter()
        .map(|table| count(&table.name))
        .collect()
}

impl ToSql for Value {
    fn to_sql(&self, assign: Assign) -> rusqlite::Result<()> {
        let stored = match self {
            Value::Null => ValueRef::Null,
            Value::Integer(integer) => ValueRef::Integer(*integer),
            Value::Real(real) => ValueRef::Real(*real),
            Value::Text(text) => ValueRef::Text(text.as_bytes()),
            Value::Blob(bytes) => ValueRef::Blob(bytes),
        };
        stored.to_sql(assign)
    }
}

impl From<ValueRef<'_>> for Value {
    fn from(stored: ValueRef) -> Value {
        match stored {
            ValueRef::Null => Value::Null,
            ValueRef::Integer(integer) => Value::Integer(integer),
            ValueRef::Real(real) => Value::Real(real),
            ValueRef::Text(bytes) => Value::text(&String::from_utf8_lossy(bytes)),
            ValueRef::Blob(bytes) => Value::Blob(bytes.into()),
        }
    }
}

fn write_literal(value: &Value, out: &mut String) -> std::fmt::Result {
    use std::fmt::Write;
    match value {
        Value::Null => out.write_str("NULL"),
        Value::Integer(integer) => write!(out, "{integer}"),
        Value::Real(real) if real.is_infinite() => write!(out, "{}e999", real.signum()),
        Value::Real(real) => write!(out, "{real:?}"),
        Value::Text(text) => out.write_str(&quote_text(text)),
        Value::Blob(_) => write!(out, "x'{value}'"),
    }
}
