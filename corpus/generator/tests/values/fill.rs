use std::fs;

use rusqlite::Connection;

use crate::common::{assert_refused, sqlgen, stdout};
use crate::{count, folder_with, load};

fn inserts(schema: &str, options: &[&str]) -> String {
    let folder = folder_with(&[("schema.sql", schema)]);
    stdout(folder.path(), &[&["fill", "schema.sql"], options].concat())
}

/// Every table must get all its rows.
fn filled(schema: &str, rows: i64) -> Connection {
    let connection = load(schema, &inserts(schema, &["--rows", &rows.to_string()]));
    let query =
        r#"SELECT '"' || replace(name, '"', '""') || '"' FROM sqlite_schema WHERE type = 'table'"#;
    for table in connection
        .prepare(query)
        .unwrap()
        .query_map([], |row| row.get::<_, String>(0))
        .unwrap()
    {
        let table = table.unwrap();
        assert_eq!(
            count(&connection, &format!("count(*) FROM {table}")),
            rows,
            "{table}"
        );
    }
    connection
}

#[test]
fn related_columns_describe_one_entity_even_through_a_key() {
    let connection = filled(
        "CREATE TABLE countries(id INTEGER PRIMARY KEY, code CHAR(2) UNIQUE, iso3, name TEXT,
             currency TEXT, currency_name TEXT);
         CREATE TABLE cities(name TEXT, country_id INT NOT NULL REFERENCES countries,
             lat REAL, lng REAL, timeZone TEXT);
         CREATE TABLE trips(from_city TEXT, from_country TEXT, to_city TEXT, to_country TEXT);
         CREATE TABLE parcels(src_country_iso3 TEXT, dst_ctry TEXT);",
        240,
    );
    let germany = "count(*) FROM countries WHERE (code, iso3, name, currency, currency_name)
                   = ('DE', 'DEU', 'Germany', 'EUR', 'Euro')";
    assert_eq!(count(&connection, germany), 1);
    let chinese = "FROM cities JOIN countries ON country_id = id WHERE code = 'CN'";
    assert!(count(&connection, &format!("count(*) {chinese}")) > 5);
    let in_china = "lat BETWEEN 18 AND 54 AND lng BETWEEN 73 AND 135 AND timeZone LIKE 'Asia/%'";
    assert_eq!(count(&connection, &format!("min({in_china}) {chinese}")), 1);
    let known = "FROM trips JOIN cities ON to_city = cities.name JOIN countries ON country_id = id";
    assert_eq!(
        count(&connection, &format!("min(to_country = code) {known}")),
        1
    );
    assert!(count(&connection, "sum(from_city <> to_city) FROM trips") > 230);
    let same = "sum(dst_ctry = code) FROM parcels JOIN countries ON iso3 = src_country_iso3";
    assert!(count(&connection, same) < 10);
}

#[test]
fn a_unique_column_keeps_to_real_values_when_its_parents_agree_with_too_few() {
    let connection = filled(
        "CREATE TABLE currencies(code TEXT PRIMARY KEY);
         CREATE TABLE countries(code TEXT PRIMARY KEY, currency TEXT NOT NULL REFERENCES currencies);
         CREATE TABLE codes(country TEXT PRIMARY KEY);
         CREATE TABLE languages(code TEXT PRIMARY KEY, iso639_3 TEXT, english_name TEXT, name TEXT);",
        249,
    );
    assert_eq!(
        count(
            &connection,
            "count(*) FROM countries JOIN codes ON code = country"
        ),
        249
    );
    let german = "(iso639_3, english_name, name) = ('deu', 'German', 'German') FROM languages WHERE code = 'de'";
    assert_eq!(count(&connection, german), 1);
}

#[test]
fn a_comment_describes_a_column_whose_name_says_little() {
    let connection = filled(
        "CREATE TABLE t(\r
             z TEXT, -- IANA time zone\r
             -- ISO 4217\r
             c TEXT UNIQUE,\r
             /* Name of the language */ l TEXT UNIQUE,\r
             count INT, latency REAL, name TEXT)",
        165,
    );
    let expected = "min(z LIKE '%/%') AND max(c = 'JPY') AND max(l IN ('Thai', 'Zulu', 'Welsh'))
                    AND min(latency >= 1) AND min(name = lower(name)) FROM t";
    assert_eq!(count(&connection, expected), 1);
}

#[test]
fn refusals_lead_to_another_predicate_or_spelling() {
    let connection = filled(
        "CREATE TABLE a(country TEXT UNIQUE);
         CREATE TRIGGER three BEFORE INSERT ON a WHEN NEW.country NOT LIKE '___'
         BEGIN SELECT RAISE(ROLLBACK, 'no'); END;
         CREATE TABLE b(country TEXT UNIQUE CHECK (country GLOB '[a-z][a-z]'));
         CREATE TABLE c(tz TEXT CHECK (tz LIKE 'Europe/%'));",
        249,
    );
    assert_eq!(
        count(&connection, "sum(country IN ('DEU', 'JPN', 'BRA')) FROM a"),
        3
    );
    assert_eq!(
        count(&connection, "sum(country IN ('de', 'jp', 'br')) FROM b"),
        3
    );
    assert_eq!(
        count(
            &connection,
            "max(tz = 'Europe/Berlin') AND count(DISTINCT tz) < 70 FROM c"
        ),
        1
    );
}

#[test]
fn columns_without_a_match_pass_their_checks() {
    let checks = [
        "INT CHECK (x BETWEEN -20 AND -10)",
        "INT CHECK (x > 100000 AND x % 250 = 0)",
        "INT CHECK (0 > x)",
        "REAL CHECK (x > 0 AND x < 0.001)",
        "TEXT CHECK (x IN ('new', 'it''s done'))",
        "TEXT CHECK (x = 'yes' OR x = 'no')",
        "TEXT CHECK (length(trim(x)) >= 40)",
        "TEXT CHECK (length(x) = 64 AND x NOT GLOB '*[^0-9a-f]*')",
        "TEXT CHECK (x GLOB 'AB-[0-9][0-9]*' AND length(x) = 9)",
        "TEXT CHECK (x LIKE '%_@_%.__%')",
        "TEXT CHECK (substr(x, 1, 4) = 'INV-')",
        "TEXT CHECK (x IS date(x) AND x BETWEEN '1950-01-01' AND '1950-02-01')",
        "TEXT CHECK (x IS strftime('%Y-%m', x || '-01'))",
        "TEXT CHECK (x IS strftime('%Y-%m-%dT%H:%M:%fZ', x))",
        "TEXT CHECK (time(x) IS x)",
        "DATETIME CHECK (x > '2030-06-01')",
        "TEXT CHECK (json_valid(x) AND json_type(x) = 'array')",
        "TEXT CHECK (x = upper(x))",
        "BLOB CHECK (typeof(x) = 'blob' AND length(x) = 16)",
        "BOOLEAN CONSTRAINT named CHECK (\"x\" <> 0)",
        "CHECK (typeof(x) = 'integer')",
    ];
    let tables = checks
        .iter()
        .enumerate()
        .map(|(n, check)| format!("CREATE TABLE t{n}(x {check} NOT NULL);"));
    filled(&tables.collect::<String>(), 50);
}

#[test]
fn checks_across_columns_hold_without_a_retreat_to_null() {
    let connection = filled(
        "CREATE TABLE t(opens DATE, closes DATE, price REAL, amount INT, total REAL,
             state TEXT CHECK (state IN ('open', 'paid')), paid_at TEXT, half AS (amount / 2),
             CHECK (closes > opens), CHECK (total = price * amount), CHECK (half < 100),
             CHECK ((state = 'paid') = (paid_at IS NOT NULL)))",
        300,
    );
    assert_eq!(
        count(
            &connection,
            "count(date(opens) + date(closes) + total + half) FROM t"
        ),
        300
    );
    assert_eq!(count(&connection, "count(DISTINCT state) FROM t"), 2);
}

#[test]
fn keys_of_every_kind_hold() {
    filled(
        r#"CREATE TABLE "a ""b"""("order" TEXT PRIMARY KEY ON CONFLICT IGNORE, up NOT NULL REFERENCES "a ""b""");
           CREATE TABLE team(id INTEGER PRIMARY KEY, lead TEXT NOT NULL REFERENCES member(badge));
           CREATE TABLE member(badge TEXT PRIMARY KEY, team INT NOT NULL REFERENCES team) STRICT;
           CREATE TABLE profile(badge TEXT PRIMARY KEY REFERENCES member) WITHOUT ROWID;
           CREATE TABLE pair(a NOT NULL REFERENCES team, b NOT NULL REFERENCES team, UNIQUE (a, b), CHECK (a < b));
           CREATE TABLE shelf(team INT REFERENCES team, n INT, PRIMARY KEY (team, n));
           CREATE TABLE box(team INT, n INT, PRIMARY KEY (team, n), FOREIGN KEY (team, n) REFERENCES shelf);
           CREATE TABLE move(team INT NOT NULL, shelf INT NOT NULL, box INT NOT NULL,
               FOREIGN KEY (team, shelf) REFERENCES shelf, FOREIGN KEY (team, box) REFERENCES box);
           CREATE TABLE arc(a REFERENCES team, b REFERENCES member, CHECK ((a IS NULL) <> (b IS NULL)));
           CREATE TABLE by_trigger(owner TEXT NOT NULL, tag VARCHAR(1));
           CREATE UNIQUE INDEX tags ON by_trigger(lower(tag));
           CREATE TRIGGER owned AFTER INSERT ON by_trigger BEGIN SELECT RAISE(FAIL, 'no owner')
               WHERE NOT EXISTS (SELECT 1 FROM member WHERE badge = NEW.owner); END;"#,
        100,
    );
}

#[test]
fn a_seed_repeats_its_rows_and_queries_work_on_them() {
    let schema = "CREATE TABLE t(id INTEGER PRIMARY KEY, city TEXT, born DATE);";
    let [first, again, other] = ["1", "1", "2"].map(|seed| inserts(schema, &["--seed", seed]));
    assert!(first == again && first != other);
    let folder = folder_with(&[("full.sql", &format!("{schema}{first}"))]);
    let queries = stdout(
        folder.path(),
        &["queries", "full.sql", "--criterion", "rows"],
    );
    let connection = load(schema, &first);
    assert_eq!(
        queries
            .lines()
            .filter(|query| connection.prepare(query).unwrap().exists([]).unwrap())
            .count(),
        10
    );
}

#[test]
fn a_database_is_left_as_it_is_and_its_rows_are_respected() {
    let schema =
        "PRAGMA page_size = 1024; CREATE TABLE t(id INTEGER PRIMARY KEY AUTOINCREMENT, n UNIQUE);
                  INSERT INTO t VALUES (1, 1), (7, 2);";
    let folder = folder_with(&[(
        "dump.sql",
        &format!("{schema} CREATE TABLE sqlite_sequence(name,seq);"),
    )]);
    let path = folder.path().join("my.db");
    Connection::open(&path)
        .unwrap()
        .execute_batch(schema)
        .unwrap();
    let before = fs::read(&path).unwrap();
    let inserts = stdout(folder.path(), &["fill", "my.db"]);
    assert_eq!(count(&load(schema, &inserts), "count(*) FROM t"), 12);
    assert_eq!(fs::read(&path).unwrap(), before);
    assert_eq!(stdout(folder.path(), &["fill", "dump.sql"]), inserts);
}

#[test]
fn what_falls_short_is_told() {
    let schema = "CREATE TABLE one(id INTEGER PRIMARY KEY CHECK (id = 1));
                  CREATE TABLE many(country CHAR(2) PRIMARY KEY);";
    let never = "CREATE TABLE never(country NOT NULL CHECK (0))";
    let folder = folder_with(&[
        ("a.sql", schema),
        ("never.sql", never),
        ("bad.sql", "\nCREATE"),
    ]);
    let output = sqlgen(folder.path(), &["fill", "a.sql", "--rows", "300"]);
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && notes.contains("one takes only 1 of 300 rows"),
        "{notes}"
    );
    assert!(
        notes.contains("many needs more unique values than are known"),
        "{notes}"
    );
    let connection = load(schema, str::from_utf8(&output.stdout).unwrap());
    assert_eq!(
        count(&connection, "sum(country GLOB '[A-Z][A-Z]') FROM many"),
        300
    );
    assert_refused(
        folder.path(),
        &["fill", "never.sql"],
        "never takes no row: CHECK",
    );
    assert_refused(folder.path(), &["fill", "bad.sql"], "line 2");
}
