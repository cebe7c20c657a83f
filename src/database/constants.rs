//! Working out an expression that needs no table.

use rusqlite::Connection;
use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;

/// The text that a constant expression such as `'a' || char(98)` spells, if SQLite can tell.
///
/// A subquery might never end, so the caller rules them out.
pub fn constant_text(expression: &[u8]) -> Option<Vec<u8>> {
    const LONGEST: i32 = 1 << 20;
    let connection = Connection::open_in_memory().ok()?;
    connection
        .set_limit(Limit::SQLITE_LIMIT_LENGTH, LONGEST)
        .ok()?;
    let query = format!(
        "SELECT CAST(({}\n) AS TEXT)",
        str::from_utf8(expression).ok()?
    );
    let text = |value: ValueRef| value.as_bytes().unwrap_or_default().to_vec();
    connection
        .query_row(&query, [], |row| row.get_ref(0).map(text))
        .ok()
}
