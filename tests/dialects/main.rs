//! DuckDB, PostgreSQL and MySQL scripts: how they are read, and how they reduce.

mod damage;
mod engines;
mod reading;

use std::sync::Arc;

use sql_reducer::dialect::Dialect;
use sql_reducer::script::Script;

fn script(dialect: Dialect, sql: impl AsRef<[u8]>) -> Script {
    Script::in_dialect(Arc::new(sql.as_ref().to_vec()), dialect)
}

fn lossy(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
