//! The scripts that the hunt draws on a user's schema.

use clap::Parser;
use rusqlite::Connection;
use sqlgen::scripts::{self, Fatigue, SubjectOptions, Vocabulary};

use crate::common::sqlgen;
use crate::folder_with;

const SCHEMA: &str = r#"
    CREATE TABLE "order"(id INTEGER PRIMARY KEY AUTOINCREMENT, "$a @b" TEXT, -- a comment
                         country TEXT COLLATE NOCASE, total REAL CHECK (total > 0));
    CREATE TABLE v1(line INT NOT NULL REFERENCES "order", twice AS (line * 2), note);
    CREATE INDEX i1 ON v1(note) -- another
    ;
    CREATE TABLE newer(a INT) STRICT;
    CREATE TRIGGER clock AFTER INSERT ON v1 BEGIN UPDATE v1 SET note = random(); END;
    INSERT INTO v1 VALUES (1, 'private');"#;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    subject: SubjectOptions,
}

#[test]
fn they_run_on_the_tables_that_the_engines_can_load() {
    let folder = folder_with(&[("schema.sql", SCHEMA)]);
    let path = folder.path().join("schema.sql");
    let flags = Flags::parse_from(["hunt", "--schema", path.to_str().unwrap()]);
    let accepted = |script: &str| {
        let (setup, query) = script.split_at(script.rfind("\nSELECT").unwrap());
        let connection = Connection::open_in_memory()?;
        connection.execute_batch(&format!("PRAGMA foreign_keys = OFF; {setup}"))?;
        Ok(connection.prepare(query)?.exists([])? && !script.contains("STRICT"))
    };
    let subject = flags.subject.open(1, accepted).unwrap();
    assert_eq!(subject.as_ref().unwrap().tables.len(), 2);

    let (vocabulary, fatigue) = (Vocabulary::without([]), Fatigue::default());
    let (mut all, mut errors) = (Vec::new(), Vec::new());
    for seed in 0..30 {
        let connection = Connection::open_in_memory().unwrap();
        connection
            .pragma_update(None, "foreign_keys", false)
            .unwrap();
        for statement in scripts::draw_on(subject.as_ref(), seed, &vocabulary, &fatigue) {
            errors.extend(connection.execute_batch(&statement).err());
            all.push(statement);
        }
    }
    assert!(errors.len() * 100 < all.len(), "{errors:#?}");
    assert!(
        all.iter()
            .any(|sql| sql.contains("JOIN \"order\"") && sql.contains(".line = x"))
    );
    assert!(
        !all.iter()
            .any(|sql| sql.contains("private") || sql.contains("TRIGGER") || sql.contains('\n'))
    );
}

#[test]
fn the_hunt_finds_a_bug_on_them() {
    let schema = "CREATE TABLE countries(code TEXT PRIMARY KEY, population INT);
                  CREATE TABLE cities(name TEXT, country TEXT REFERENCES countries, lat REAL);
                  CREATE TABLE newer(a INT) STRICT;";
    let folder = folder_with(&[("schema.sql", schema)]);
    let arguments =
        "hunt sqlite3-3.26.0 sqlite3-3.39.4 --schema schema.sql --scripts 25 --seed 1 --jobs 1";
    let output = sqlgen(folder.path(), &arguments.split(' ').collect::<Vec<_>>());
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && notes.contains("cannot create or fill them: newer"),
        "{notes}"
    );
    let cases = std::fs::read_dir(folder.path().join("findings")).unwrap();
    let script = |case: std::fs::DirEntry| {
        std::fs::read_to_string(case.path().join("original_test.sql")).ok()
    };
    let scripts: Vec<String> = cases.flatten().filter_map(script).collect();
    assert!(
        !scripts.is_empty()
            && scripts
                .iter()
                .all(|script| script.starts_with("CREATE TABLE c"))
    );
}
