//! A user's own tables, in place of drawn ones.

use anyhow::{Result, ensure};
use sql_reducer::lexer::tokenize;

use super::schema::MOST_TABLES;
use super::{Column, Drawer, Relation};

/// A script uses this many of a table's columns, besides its keys, so that they meet often.
const COLUMNS_IN_USE: usize = 3;
const STORED_LITERALS: usize = 12;

/// A schema to hunt on. It has at least one table.
pub struct Subject {
    pub tables: Vec<SubjectTable>,
}

/// No statement here has its semicolon.
pub struct SubjectTable {
    /// As SQL spells it.
    pub name: String,
    /// Its CREATE TABLE, and those of its indexes.
    pub definitions: Vec<String>,
    pub columns: Vec<Column>,
    /// Sets of INSERTs. Those at the same place in two tables have keys that fit each other.
    pub fillings: Vec<Vec<String>>,
}

/// The hunt's flags for a user's schema.
#[derive(clap::Args)]
pub struct SubjectOptions {
    /// Hunt on the tables of this SQL script or SQLite database, with realistic rows
    #[cfg(feature = "values")]
    #[arg(long, value_name = "FILE")]
    schema: Option<std::path::PathBuf>,
    #[cfg(feature = "values")]
    #[command(flatten)]
    knowledge: crate::values::KnowledgeOptions,
}

impl SubjectOptions {
    /// The user's tables, if there is a `--schema`. `accepted` says whether a script makes every
    /// engine print that word; a table that one of them cannot load would fail every script.
    pub fn open(
        &self,
        seed: u64,
        accepted: impl Fn(&str) -> Result<bool>,
    ) -> Result<Option<Subject>> {
        let Some(subject) = self.read(seed)? else {
            return Ok(None);
        };
        let (mut tables, mut refused) = (Vec::new(), Vec::new());
        for table in subject.tables {
            match accepted(&table.probe())? {
                true => tables.push(table),
                false => refused.push(table.name),
            }
        }
        ensure!(
            !tables.is_empty(),
            "an engine can create and fill none of the schema's tables"
        );
        if !refused.is_empty() {
            eprintln!(
                "sqlgen: left out, as an engine cannot create or fill them: {}",
                refused.join(", ")
            );
        }
        Ok(Some(Subject { tables }))
    }

    #[cfg(feature = "values")]
    fn read(&self, seed: u64) -> Result<Option<Subject>> {
        self.schema
            .as_ref()
            .map(|path| crate::fill::samples(path, &self.knowledge, seed))
            .transpose()
    }

    #[cfg(not(feature = "values"))]
    fn read(&self, _seed: u64) -> Result<Option<Subject>> {
        Ok(None)
    }
}

impl SubjectTable {
    /// A script that prints `accepted` only if an engine can create and fill this table.
    fn probe(&self) -> String {
        let (definitions, rows) = (&self.definitions, &self.fillings[0]);
        format!(
            "{};\nSELECT 'acce' || 'pted' WHERE (SELECT count(*) FROM {}) = {} AND {} = \
             (SELECT count(*) FROM sqlite_master WHERE sql NOT NULL AND name <> 'sqlite_sequence');\n",
            [&definitions[..], rows].concat().join(";\n"),
            self.name,
            rows.len(),
            definitions.len(),
        )
    }

    fn joins(&self, other: &SubjectTable) -> bool {
        self.columns
            .iter()
            .any(|a| other.columns.iter().any(|b| a.joins(b)))
    }
}

impl Drawer<'_> {
    /// Creates and fills a few of the subject's tables, related ones where it can.
    pub(super) fn subject_tables(&mut self, subject: &Subject) {
        let mut tables: Vec<&SubjectTable> = subject.tables.iter().collect();
        self.rng.shuffle(&mut tables);
        let first = tables[0];
        tables[1..].sort_by_key(|table| !table.joins(first));
        tables.truncate(self.rng.usize(1..=MOST_TABLES));
        let filling = self.rng.usize(..first.fillings.len());
        self.definitions = tables
            .iter()
            .flat_map(|table| &table.definitions)
            .map(|sql| sql.to_lowercase())
            .collect();
        let mut stored = Vec::new();
        for table in tables {
            let rows = &table.fillings[filling];
            table
                .definitions
                .iter()
                .chain(rows)
                .for_each(|sql| self.emit(sql.clone()));
            for row in rows {
                let literals = tokenize(row).filter(|token| token.kind.is_literal());
                stored.extend(literals.map(|token| row[token.span()].to_owned()));
            }
            let (mut columns, others): (Vec<_>, Vec<_>) = table
                .columns
                .iter()
                .cloned()
                .partition(|column| column.key.is_some());
            columns.extend(self.rng.choose_multiple(others, COLUMNS_IN_USE));
            for _ in 0..self.rng.usize(..3) {
                self.create_index("INDEX", &table.name, &columns);
            }
            self.relations.push(Relation {
                name: table.name.clone(),
                columns,
                rows: rows.len(),
            });
        }
        self.literals
            .extend(self.rng.choose_multiple(stored, STORED_LITERALS));
    }
}
