//! Part or all of a database as a script that makes it again.

use std::io::Write;

use anyhow::{Result, ensure};
use bstr::ByteSlice;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, Row};

use super::literal::{self, Encoding, push_value};
use super::schema::{self, Column, Kind, Names, Object};
use crate::lexer;
use crate::script::Script;

/// The most that the reducer takes as a script.
const LIMIT_GIB: usize = 1;
/// Up to this many rows of a table get a statement each, which the search drops most easily.
const FEW_ROWS: usize = 1000;
/// Later rows share statements, which an engine loads several times faster.
const BATCH_ROWS: usize = 100;
const BATCH_BYTES: usize = 1 << 16;

/// Settings that the file holds, with the values that go without saying.
const PRAGMAS: [(&str, &str); 5] = [
    ("page_size", "4096"),
    ("encoding", "'UTF-8'"),
    ("auto_vacuum", "0"),
    ("user_version", "0"),
    ("application_id", "0"),
];

/// How much of a table to dump.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Nothing,
    FirstRows,
    /// Every row, with a blank in each column that nothing names.
    NamedColumns,
    Whole,
}

/// How much of a database to dump.
#[derive(Clone, Copy)]
pub struct Scope {
    /// Of the tables that the query needs.
    needed: Extent,
    others: Extent,
    /// Whether to include `sqlite_stat4`, which most builds of SQLite lack.
    has_samples: bool,
}

impl Scope {
    /// From the least to the most.
    pub const ALL: [Self; 7] = {
        use Extent::{FirstRows, NamedColumns, Nothing, Whole};
        const fn scope(needed: Extent, others: Extent, has_samples: bool) -> Scope {
            Scope {
                needed,
                others,
                has_samples,
            }
        }
        [
            scope(FirstRows, Nothing, false),
            scope(NamedColumns, Nothing, false),
            scope(Whole, Nothing, false),
            scope(Whole, Nothing, true),
            scope(Whole, FirstRows, false),
            scope(Whole, Whole, false),
            scope(Whole, Whole, true),
        ]
    };

    /// Whether the query finds other values than in the database, on which it might never end.
    pub fn alters_rows(self) -> bool {
        self.needed != Extent::Whole
    }
}

/// `None` if the scope asks for samples and there are none.
pub fn dump(
    connection: &Connection,
    encoding: Encoding,
    query: &Script,
    scope: Scope,
) -> Result<Option<Vec<u8>>> {
    if scope.has_samples && !connection.table_exists(None, "sqlite_stat4")? {
        return Ok(None);
    }
    let objects = schema::objects(connection)?;
    let mut names: Names = schema::names_in(query.text()).collect();
    let needed = schema::needed(&objects, &mut names, !query.writes().is_empty());
    let extent = |is_needed| {
        if is_needed {
            scope.needed
        } else {
            scope.others
        }
    };
    let chosen: Vec<_> = (objects.iter().zip(needed.into_iter().map(extent)))
        .filter(|&(_, extent)| extent != Extent::Nothing)
        .collect();
    let mut dump = Dump {
        connection,
        encoding,
        names,
        tables: chosen
            .iter()
            .map(|(object, _)| object.name.as_bytes().to_ascii_lowercase())
            .collect(),
        sql: Vec::new(),
    };

    dump.settings()?;
    dump.sql.extend(b"BEGIN;\n");
    for &(table, extent) in &chosen {
        // Only a virtual table with tables of its own holds rows; the others are views of a kind.
        let owns = |other: &Object| other.kind == Kind::Shadow && other.owner == table.name;
        match table.kind {
            Kind::Virtual if !objects.iter().any(owns) => dump.definition(table),
            Kind::Table | Kind::Virtual => {
                dump.definition(table);
                dump.rows(table, extent)?;
            }
            _ => {}
        }
    }
    // After the rows, so that no trigger fires.
    for (object, _) in &chosen {
        if matches!(object.kind, Kind::Index | Kind::View | Kind::Trigger) {
            dump.definition(object);
        }
    }
    dump.own_table("sqlite_sequence", "DELETE FROM sqlite_sequence;\n")?;
    dump.sql.extend(b"COMMIT;\n");
    // The first makes the tables of statistics, and the second loads them.
    const ANALYZE: &str = "ANALYZE sqlite_master;\n";
    if dump.own_table("sqlite_stat1", ANALYZE)? {
        if scope.has_samples {
            dump.own_table("sqlite_stat4", "")?;
        }
        dump.sql.extend(ANALYZE.as_bytes());
    }
    Ok(Some(dump.sql))
}

struct Dump<'a> {
    connection: &'a Connection,
    encoding: Encoding,
    /// What the query names, itself or through views, indexes and triggers.
    names: Names,
    /// What is dumped.
    tables: Names,
    sql: Vec<u8>,
}

impl Dump<'_> {
    fn settings(&mut self) -> Result<()> {
        for (name, default) in PRAGMAS {
            let mut value = Vec::new();
            self.connection.pragma_query(None, name, |row| {
                push_value(&mut value, row.get_ref(0)?, Encoding::Utf8);
                Ok(())
            })?;
            if value != default.as_bytes() {
                writeln!(self.sql, "PRAGMA {name} = {};", value.as_bstr())?;
            }
        }
        Ok(())
    }

    fn definition(&mut self, object: &Object) {
        // A view or an index may end in a comment, which would hide the semicolon.
        let last = lexer::tokenize(&object.sql).significant().last();
        self.sql
            .extend(&object.sql[..last.map_or(0, |token| token.span().end)]);
        self.sql.extend(b";\n");
    }

    fn rows(&mut self, table: &Object, extent: Extent) -> Result<()> {
        let name = literal::name(&table.name);
        let all = schema::columns(self.connection, &table.name)?;
        let rowid = self.rowid(table, &all)?;
        let columns: Vec<_> = all.iter().filter(|column| !column.is_hidden).collect();
        let mut targets: Vec<_> = columns.iter().map(|column| column.name.as_str()).collect();
        let mut sources = match extent {
            Extent::NamedColumns => self.named_or_blank(table, &columns)?,
            _ => targets.clone(),
        };
        let mut head = format!("INSERT INTO {name} VALUES");
        if rowid.is_some() || targets.len() < all.len() {
            targets.splice(..0, rowid);
            sources.splice(..0, rowid);
            head = format!("INSERT INTO {name}({}) VALUES", targets.join(","));
        }
        let limit = if extent == Extent::FirstRows {
            FEW_ROWS as i64
        } else {
            -1
        };
        let select = format!(
            "SELECT {} FROM {name} NOT INDEXED LIMIT {limit}",
            sources.join(",")
        );
        let mut select = self.connection.prepare(&select)?;
        let mut rows = select.raw_query();

        let (mut count, mut batch_start) = (0, 0);
        while let Some(row) = rows.next()? {
            if count < FEW_ROWS
                || count % BATCH_ROWS == 0
                || self.sql.len() - batch_start > BATCH_BYTES
            {
                batch_start = self.sql.len();
                self.sql.extend(head.as_bytes());
            } else {
                self.sql.truncate(self.sql.len() - b";\n".len());
                self.sql.extend(b",\n");
            }
            self.row(row)?;
            count += 1;
        }
        Ok(())
    }

    /// A name for the table's rowid, if loading its rows in order would not give them theirs.
    fn rowid(&self, table: &Object, columns: &[Column]) -> Result<Option<&'static str>> {
        let is_free = |alias: &&str| !columns.iter().any(|it| it.name.eq_ignore_ascii_case(alias));
        let Some(rowid) = ["rowid", "oid", "_rowid_"].into_iter().find(is_free) else {
            return Ok(None);
        };
        // Any other primary key has an index.
        let key_index = "SELECT count(*) FROM pragma_index_list(?) WHERE origin = 'pk'";
        let is_a_column = columns.iter().any(|column| column.is_key)
            && !self
                .connection
                .query_row(key_index, [&table.name], |row| row.get::<_, bool>(0))?;
        if !table.has_rowid || is_a_column {
            return Ok(None);
        }
        // A query that names it sees it change when earlier rows go.
        let is_named = self.names.contains(rowid.as_bytes());
        let name = literal::name(&table.name);
        let has_gaps = format!(
            "SELECT (SELECT min({rowid}) FROM {name}) IS NOT 1
                 OR (SELECT max({rowid}) FROM {name}) IS NOT (SELECT count(*) FROM {name} NOT INDEXED)"
        );
        let matters = is_named || self.connection.query_row(&has_gaps, [], |row| row.get(0))?;
        Ok(matters.then_some(rowid))
    }

    /// For each column, its name if anything uses it, and otherwise a constant that it takes.
    fn named_or_blank<'c>(&self, table: &Object, columns: &[&'c Column]) -> Result<Vec<&'c str>> {
        let mut used = schema::indexed_columns(self.connection, &table.name)?;
        // A name that comes twice in the definition is in a constraint or a generated column.
        let mut seen = Names::default();
        used.extend(schema::names_in(&table.sql).filter(|name| !seen.insert(name.clone())));
        let source = |column: &&'c Column| {
            let name = lexer::unquote(column.name.as_bytes()).to_ascii_lowercase();
            match () {
                () if column.is_key || used.contains(&name) || self.names.contains(&name) => {
                    column.name.as_str()
                }
                () if table.kind == Kind::Virtual => &column.name,
                () if !column.is_required => "NULL",
                // A strict table turns 0 into any other type.
                () if column.declared_type.eq_ignore_ascii_case("blob") => "x''",
                () => "0",
            }
        };
        Ok(columns.iter().map(source).collect())
    }

    /// The rows that one of SQLite's own tables has on what is dumped. Returns whether there are any.
    fn own_table(&mut self, name: &str, preface: &str) -> Result<bool> {
        if !self.connection.table_exists(None, name)? {
            return Ok(false);
        }
        let mut select = self.connection.prepare(&format!("SELECT * FROM {name}"))?;
        let mut rows = select.raw_query();
        let mut preface = Some(preface);
        while let Some(row) = rows.next()? {
            if matches!(row.get_ref(0)?, ValueRef::Text(table) if self.tables.contains(&table.to_ascii_lowercase()))
            {
                write!(
                    self.sql,
                    "{}INSERT INTO {name} VALUES",
                    preface.take().unwrap_or_default()
                )?;
                self.row(row)?;
            }
        }
        Ok(preface.is_none())
    }

    fn row(&mut self, row: &Row) -> Result<()> {
        for column in 0..row.as_ref().column_count() {
            self.sql.push(if column == 0 { b'(' } else { b',' });
            push_value(&mut self.sql, row.get_ref(column)?, self.encoding);
        }
        self.sql.extend(b");\n");
        ensure!(
            self.sql.len() <= LIMIT_GIB << 30,
            "the dump would be larger than {LIMIT_GIB} GiB"
        );
        Ok(())
    }
}
