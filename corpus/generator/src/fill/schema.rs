//! A schema's tables with their columns, rules and keys, and an order in which to fill them.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use rusqlite::Connection;
use rusqlite::backup::Backup;

use super::rules::{self, Lexeme, Rule};
use crate::queries::database::{Database, ForeignKey};

pub struct Schema {
    pub database: Database,
    /// In the order of the database's own.
    pub tables: Vec<Table>,
    /// Some statement can fail and yet leave a row behind, or undo the rows before it.
    pub needs_transactions: bool,
}

pub struct Table {
    pub name: String,
    pub columns: Vec<Column>,
    pub rules: Vec<Rule>,
    /// Each unique index's name and the columns that it depends on.
    pub unique: Vec<(String, Vec<usize>)>,
    /// It would ignore or replace a row where another table refuses it.
    pub resolves_conflicts: bool,
    /// The other tables that its triggers look at.
    pub consults: Vec<usize>,
}

pub struct Column {
    pub name: String,
    pub declared: String,
    pub comment: String,
    pub nullable: bool,
    /// For a generated column, the columns that it is computed from.
    pub inputs: Option<Vec<usize>>,
    /// It refers to a table that does not exist.
    pub dangling: bool,
    pub default: Option<String>,
}

impl Schema {
    pub fn open(path: &Path) -> Result<Schema> {
        let database = Database::open(path)?;
        Schema::new(database).map_err(|error| anyhow!("cannot read {}: {error}", path.display()))
    }

    pub fn new(database: Database) -> Result<Schema> {
        if !database.connection.is_autocommit() {
            database.connection.execute_batch("COMMIT")?;
        }
        let tables = (0..database.tables.len()).map(|table| Table::read(&database, table));
        let tables = tables.collect::<Result<_>>()?;
        let statements: Vec<(String,)> = rows(
            &database.connection,
            "SELECT sql FROM sqlite_schema WHERE sql NOT NULL",
            [],
        )?;
        let mut lexemes = statements.iter().flat_map(|(sql,)| rules::lex(sql));
        let needs_transactions = lexemes.any(|lexeme| lexeme.is("FAIL") || lexeme.is("ROLLBACK"));
        Ok(Schema {
            database,
            tables,
            needs_transactions,
        })
    }

    /// The database, in memory. Its foreign keys are not enforced, since rows are drawn to fit them.
    pub fn copy(&self) -> Result<Connection> {
        let source = &self.database.connection;
        let mut copy = Connection::open_in_memory()?;
        let page_size: i64 = source.pragma_query_value(None, "page_size", |row| row.get(0))?;
        copy.pragma_update(None, "page_size", page_size)?;
        Backup::new(source, &mut copy)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
        copy.pragma_update(None, "foreign_keys", false)?;
        Ok(copy)
    }

    pub fn keys_of(&self, table: usize) -> impl Iterator<Item = &ForeignKey> {
        self.database
            .foreign_keys
            .iter()
            .filter(move |key| key.child == table)
    }

    pub fn is_optional(&self, key: &ForeignKey) -> bool {
        key.columns
            .iter()
            .any(|&(column, _)| self.tables[key.child].columns[column].nullable)
    }

    /// Parents first. A circle of keys is broken at those that may be NULL, if it has any.
    pub fn order(&self) -> Vec<usize> {
        let mut needs = vec![Vec::new(); self.tables.len()];
        for key in &self.database.foreign_keys {
            needs[key.child].push((key.parent, !self.is_optional(key)));
        }
        for (table, needs) in self.tables.iter().zip(&mut needs) {
            needs.extend(table.consults.iter().map(|&other| (other, false)));
        }
        let mut done = vec![false; self.tables.len()];
        let mut order = Vec::new();
        loop {
            let waits = |table: usize| {
                needs[table]
                    .iter()
                    .filter(|need| need.0 != table && !done[need.0])
                    .copied()
                    .collect::<Vec<_>>()
            };
            let in_circle = |table: usize| {
                let mut reached: Vec<usize> = waits(table).iter().map(|need| need.0).collect();
                let mut next = 0;
                while let Some(&other) = reached.get(next) {
                    for (parent, _) in waits(other) {
                        if !reached.contains(&parent) {
                            reached.push(parent);
                        }
                    }
                    next += 1;
                }
                reached.contains(&table)
            };
            let pending = (0..done.len()).filter(|&table| !done[table]);
            let ready = pending.clone().find(|&table| waits(table).is_empty());
            let required = |&table: &usize| waits(table).iter().filter(|need| need.1).count();
            let Some(next) = ready.or_else(|| {
                pending
                    .filter(|&table| in_circle(table))
                    .min_by_key(required)
            }) else {
                return order;
            };
            done[next] = true;
            order.push(next);
        }
    }
}

fn rows<T>(
    connection: &Connection,
    query: &str,
    parameters: impl rusqlite::Params,
) -> Result<Vec<T>>
where
    T: for<'a> TryFrom<&'a rusqlite::Row<'a>, Error = rusqlite::Error>,
{
    let mut statement = connection.prepare_cached(query)?;
    let rows = statement.query_map(parameters, |row| row.try_into())?;
    Ok(rows.collect::<Result<_, _>>()?)
}

impl Table {
    fn read(database: &Database, place: usize) -> Result<Table> {
        let (connection, listed) = (&database.connection, &database.tables[place]);
        let name = &listed.name;
        let named_in = |lexemes: &[Lexeme]| -> Vec<usize> {
            let named = |&column: &usize| {
                lexemes
                    .iter()
                    .any(|lexeme| lexeme.names(&listed.columns[column].name))
            };
            (0..listed.columns.len()).filter(named).collect()
        };
        let objects: Vec<(String, String, String)> = rows(
            connection,
            "SELECT type, name, sql FROM sqlite_schema WHERE tbl_name = ? COLLATE NOCASE AND sql NOT NULL",
            [name],
        )?;
        let of_type =
            |wanted: &'static str| objects.iter().filter(move |object| object.0 == wanted);
        let sql = of_type("table").next().map_or("", |object| &object.2);
        let definitions = rules::definitions(sql);

        let declared: Vec<(String, String, bool, bool, Option<String>)> = rows(
            connection,
            r#"SELECT name, type, NOT "notnull" AND NOT pk, hidden > 1, dflt_value FROM pragma_table_xinfo(?)"#,
            [name],
        )?;
        let dangling: Vec<(String,)> = rows(
            connection,
            r#"SELECT "from" FROM pragma_foreign_key_list(?)
               WHERE lower("table") NOT IN (SELECT lower(name) FROM sqlite_schema)"#,
            [name],
        )?;
        let columns = declared.into_iter().zip(&definitions).map(
            |((name, declared, nullable, generated, default), definition)| Column {
                dangling: dangling
                    .iter()
                    .any(|(from,)| from.eq_ignore_ascii_case(&name)),
                inputs: generated.then(|| named_in(&definition.lexemes[1..])),
                comment: definition.comment.clone(),
                name,
                declared,
                nullable,
                default,
            },
        );

        let mut unique = vec![(String::new(), listed.primary_key.clone())];
        for (index,) in rows::<(String,)>(
            connection,
            r#"SELECT name FROM pragma_index_list(?) WHERE "unique""#,
            [name],
        )? {
            let terms: Vec<(i64,)> =
                rows(connection, "SELECT cid FROM pragma_index_info(?)", [&index])?;
            let plain: Option<Vec<usize>> = terms
                .iter()
                .map(|&(column,)| column.try_into().ok())
                .collect();
            let sql = of_type("index")
                .find(|object| object.1 == index)
                .map_or("", |object| &object.2);
            unique.push((index, plain.unwrap_or_else(|| named_in(&rules::lex(sql)))));
        }
        unique.retain(|(_, columns)| !columns.is_empty());

        let mut rules: Vec<Rule> = definitions
            .iter()
            .flat_map(|part| part.checks(sql))
            .collect();
        let mut consults = Vec::new();
        for (_, _, sql) in of_type("trigger") {
            let trigger = rules::lex(sql);
            if trigger
                .iter()
                .take_while(|lexeme| !lexeme.is("ON"))
                .any(|lexeme| lexeme.is("INSERT"))
            {
                rules.extend(rules::raises(&trigger));
                for pair in trigger
                    .windows(2)
                    .filter(|pair| pair[0].is("FROM") || pair[0].is("JOIN"))
                {
                    consults.extend(
                        database
                            .tables
                            .iter()
                            .position(|table| pair[1].names(&table.name)),
                    );
                }
            }
        }
        consults.sort_unstable();
        consults.dedup();
        Ok(Table {
            name: name.clone(),
            columns: columns.collect(),
            resolves_conflicts: definitions
                .iter()
                .flat_map(|part| &part.lexemes)
                .any(|lexeme| lexeme.is("CONFLICT")),
            rules,
            unique,
            consults,
        })
    }

    /// The columns that get values, among `columns` or behind the generated ones of them.
    pub fn behind(&self, columns: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut found: Vec<usize> = columns.into_iter().collect();
        let mut next = 0;
        while let Some(&column) = found.get(next) {
            for input in self.columns[column].inputs.iter().flatten() {
                if !found.contains(input) {
                    found.push(*input);
                }
            }
            next += 1;
        }
        found.retain(|&column| self.columns[column].inputs.is_none());
        found.sort_unstable();
        found.dedup();
        found
    }

    pub fn columns_of(&self, rule: &Rule) -> Vec<usize> {
        let mentioned =
            |&column: &usize| rule.mentions(&self.columns[column].name).next().is_some();
        self.behind((0..self.columns.len()).filter(mentioned))
    }
}
