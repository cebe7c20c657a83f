//! Tables with their data and indexes, and views.

use super::expression::Scope;
use super::{Column, Drawer, Relation};

pub const MOST_TABLES: usize = 3;
const MOST_COLUMNS: usize = 3;
const MOST_ROWS: usize = 6;

struct Table {
    name: String,
    columns: Vec<Column>,
    /// For each column, the rule that draws its values.
    values: Vec<&'static str>,
    has_unique_key: bool,
}

impl Drawer<'_> {
    pub(super) fn drawn_tables(&mut self) {
        for _ in 0..self.rng.usize(1..=MOST_TABLES) {
            let mut table = self.create_table();
            // A unique index comes before the data, which it could otherwise refuse.
            if self.one_in(4) {
                self.create_index("UNIQUE INDEX", &table.name, &table.columns);
                table.has_unique_key = true;
            }
            let rows = self.rng.usize(..=MOST_ROWS);
            self.insert(&table, rows);
            for _ in 0..self.rng.usize(..3) {
                self.create_index("INDEX", &table.name, &table.columns);
            }
            if self.one_in(4) {
                self.change(&table);
            }
            self.relations.push(Relation {
                name: table.name,
                columns: table.columns,
                rows,
            });
        }
    }

    pub(super) fn views_and_maintenance(&mut self) {
        for _ in 0..self.rng.usize(..3) {
            let (view, definition) = self.named_query('v');
            self.emit(format!(
                "CREATE VIEW {} AS {}",
                definition.heading, definition.query
            ));
            self.relations.push(view);
        }
        for _ in 0..self.rng.usize(..3) {
            let statement = self.constant("$maintenance");
            self.emit(statement);
        }
    }

    fn create_table(&mut self) -> Table {
        let (mut columns, mut values, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        for place in 0..self.rng.usize(1..=MOST_COLUMNS) {
            let [declared, collation, constraint] =
                ["$column_type", "$column_collation", "$column_constraint"]
                    .map(|rule| self.constant(rule));
            parts.push(format!("c{place} {declared} {collation} {constraint}"));
            // An INTEGER key is the rowid, which refuses other values and makes one up for NULL.
            values.push(if declared == "INTEGER" {
                "$integer"
            } else {
                "$literal"
            });
            let exact = collation.is_empty() && !["", "BLOB", "REAL"].contains(&declared.as_str());
            columns.push(Column {
                name: format!("c{place}"),
                exact,
                key: None,
            });
        }
        let scope = Scope::of(&columns);
        let mut options = String::new();
        if self.one_in(2) {
            let length = self.rng.usize(1..=2);
            let key = self.list(length, |drawer, _| drawer.expand("$key_column", scope));
            parts.push(format!("PRIMARY KEY ({key})"));
            options = self.constant("$table_options");
        }
        if self.one_in(10) {
            parts.push(self.expand("CHECK ($condition)", scope));
        }
        let (name, parts) = (self.fresh_name('t'), parts.join(", "));
        self.emit(format!("CREATE TABLE {name} ({parts}) {options}"));
        let has_unique_key = parts.contains("UNIQUE") || parts.contains("PRIMARY KEY");
        Table {
            name,
            columns,
            values,
            has_unique_key,
        }
    }

    pub(super) fn create_index(&mut self, kind: &str, table: &str, columns: &[Column]) {
        let scope = Scope::of(columns);
        let length = self.rng.usize(1..=3);
        let terms = self.list(length, |drawer, _| drawer.index_term(scope));
        let (name, filter) = (self.fresh_name('i'), self.expand("$index_filter", scope));
        self.emit(format!(
            "CREATE {kind} {name} ON {table} ({terms}) {filter}"
        ));
    }

    fn index_term(&mut self, scope: Scope) -> String {
        loop {
            let term = self.expand("$index_term", scope);
            // SQLite takes a lone string here for the name of a column.
            if !term.trim_start_matches('(').starts_with('\'') {
                return term;
            }
        }
    }

    fn insert(&mut self, table: &Table, rows: usize) {
        let row = format!("({})", table.values.join(", "));
        if rows > 0 {
            let rows = self.list(rows, |drawer, _| drawer.constant(&row));
            self.emit(format!(
                "INSERT OR IGNORE INTO {} VALUES {rows}",
                table.name
            ));
        }
    }

    /// Under a unique key, the outcome of an UPDATE depends on which row it visits first.
    fn change(&mut self, table: &Table) {
        let name = &table.name;
        let template = match table.has_unique_key || self.one_in(3) {
            true => format!("DELETE FROM {name} WHERE $condition"),
            false => format!("UPDATE OR IGNORE {name} SET $column = $expr WHERE $condition"),
        };
        let statement = self.expand(&template, Scope::of(&table.columns));
        self.emit(statement);
    }
}
