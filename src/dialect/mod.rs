//! Tokens and statement boundaries for each dialect.

/// Whose rules say where tokens and statements end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// SQLite and its shell.
    #[default]
    Sqlite,
    /// DuckDB and its shell.
    Duckdb,
    /// PostgreSQL and psql.
    Postgres,
    /// MySQL or MariaDB, and the mysql client.
    Mysql,
}
