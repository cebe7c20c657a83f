//! Small filled copies of a user's schema, for the hunt to draw queries on.

use std::path::Path;

use anyhow::{Result, anyhow};
use fastrand::Rng;
use sql_reducer::lexer::{statements, tokenize};

use super::{Schema, fill};
use crate::queries::database::{Collation, Database, quote_name};
use crate::queries::value::Domain;
use crate::scripts::{Column, Subject, SubjectTable};
use crate::values::KnowledgeOptions;

/// How many rows a table has in each filling. The hunt's queries stay quick on so few.
const ROWS: [usize; 8] = [2, 3, 4, 4, 5, 5, 6, 6];

/// The tables and indexes at `path`, with several sets of rows. Its data is not used; nor are its
/// views and triggers, whose results may depend on the clock or on the query plan.
pub fn samples(path: &Path, knowledge: &KnowledgeOptions, seed: u64) -> Result<Subject> {
    let original = Database::open(path)?;
    let mut definitions = Vec::new();
    for table in &original.tables {
        let query = "SELECT sql || char(10) || ';' FROM sqlite_schema
                     WHERE tbl_name = ? COLLATE NOCASE AND type IN ('table', 'index') AND sql NOT NULL
                     ORDER BY type DESC, name";
        let mut query = original.connection.prepare_cached(query)?;
        let rows = query.query_map([&table.name], |row| row.get(0))?;
        definitions.push(rows.collect::<Result<Vec<String>, _>>()?);
    }
    let bare = Database::from_script(definitions.concat().concat().as_bytes());
    let schema = bare
        .and_then(Schema::new)
        .map_err(|error| anyhow!("cannot read {}: {error}", path.display()))?;
    let database = &schema.database;
    let mut tables: Vec<_> = (0..definitions.len())
        .map(|place| SubjectTable {
            name: quote_name(&database.tables[place].name),
            definitions: definitions[place].iter().map(|sql| one_line(sql)).collect(),
            columns: columns(database, place),
            fillings: Vec::new(),
        })
        .collect();

    let (mut knowledge, mut rng) = (knowledge.open()?, Rng::with_seed(seed));
    for rows in ROWS {
        let inserts = fill(&schema, rows, &mut knowledge, &mut rng)?.inserts;
        let inserts: Vec<&str> = statements(&inserts)
            .map(|statement| &inserts[statement.body()])
            .collect();
        for table in &mut tables {
            let heading = format!("INSERT INTO {} (", table.name);
            let own = inserts.iter().filter(|insert| insert.starts_with(&heading));
            table
                .fillings
                .push(own.map(|insert| one_line(insert)).collect());
        }
    }
    Ok(Subject { tables })
}

/// Without comments, and without its semicolon.
fn one_line(sql: &str) -> String {
    let tokens: Vec<_> = tokenize(sql).collect();
    let runs = tokens.chunk_by(|a, b| a.kind.is_trivia() && b.kind.is_trivia());
    let line: String = runs
        .map(|run| {
            if run[0].kind.is_trivia() {
                " "
            } else {
                &sql[run[0].span()]
            }
        })
        .collect();
    line.trim_end_matches([' ', ';']).into()
}

fn columns(database: &Database, table: usize) -> Vec<Column> {
    let pairs = || {
        database.foreign_keys.iter().flat_map(|key| {
            key.columns
                .iter()
                .map(|&(from, to)| ((key.child, from), (key.parent, to)))
        })
    };
    let columns = database.tables[table].columns.iter().enumerate();
    let described = columns.map(|(place, column)| Column {
        name: quote_name(&column.name),
        exact: column.collation == Some(Collation::Binary)
            && matches!(
                column.domain,
                Domain::Integer | Domain::Numeric | Domain::Text | Domain::StrictText
            ),
        key: pairs()
            .find(|&(from, to)| from == (table, place) || to == (table, place))
            .map(|(_, to)| to),
    });
    described.collect()
}
