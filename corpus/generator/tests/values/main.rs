//! `sqlgen fill` and `sqlgen api`, through the binary.
#![cfg(feature = "values")]

mod api;
#[path = "../common/mod.rs"]
mod common;
mod fill;
mod knowledge;
mod scripts;
mod server;

use std::fs;

use rusqlite::Connection;
use tempfile::{TempDir, tempdir};

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, content) in files {
        fs::write(folder.path().join(name), content).unwrap();
    }
    folder
}

/// The schema with the `inserts` loaded, under enforced foreign keys.
fn load(schema: &str, inserts: &str) -> Connection {
    let connection = Connection::open_in_memory().unwrap();
    connection
        .pragma_update(None, "foreign_keys", true)
        .unwrap();
    connection.execute_batch(schema).unwrap();
    connection.execute_batch(inserts).unwrap();
    connection
}

fn count(connection: &Connection, query: &str) -> i64 {
    connection
        .query_row(&format!("SELECT {query}"), [], |row| row.get(0))
        .unwrap()
}
