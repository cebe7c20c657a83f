//! Tokens, statements, runs and the guess at a dialect.

use std::fs;

use sql_reducer::dialect::Dialect::{self, Duckdb, Mysql, Postgres, Sqlite};
use sql_reducer::script::{Change, Needs, Script, StatementIndex};

use crate::{lossy, script};

fn spellings(script: &Script) -> Vec<String> {
    let indices = 0..script.tokens().len();
    indices.map(|i| lossy(script.spelling(i))).collect()
}

#[test]
fn tokens_end_where_the_engine_ends_them() {
    for (dialect, sql, expected) in [
        (Duckdb, "[1,a[2:]]", "[¦1¦,¦a¦[¦2¦:¦]¦]"),
        (Duckdb, "{'a':x}::t(1)", "{¦'a'¦:¦x¦}¦::¦t¦(¦1¦)"),
        (
            Duckdb,
            "f(a:=?,b=>$c)//2**-1",
            "f¦(¦a¦:=¦?¦,¦b¦=>¦$c¦)¦//¦2¦**¦-¦1",
        ),
        (Duckdb, "$$a;'$$||e'\\''", "$$a;'$$¦||¦e'\\''"),
        (
            Postgres,
            r"'a\' E'b\'c' U&'d' B'1'",
            r"'a\'¦E'b\'c'¦U&'d'¦B'1'",
        ),
        (Postgres, "a/* /* ; */ ' */b", "a¦b"),
        (
            Postgres,
            "a@>b?|c#>>d<-1 @-2+--x",
            "a¦@>¦b¦?|¦c¦#>>¦d¦<¦-¦1¦@-¦2¦+",
        ),
        (
            Postgres,
            "a[1:n], :v, :'w', $1, a$b$",
            "a¦[¦1¦:¦n¦]¦,¦:v¦,¦:'w'¦,¦$1¦,¦a$b$",
        ),
        (
            Postgres,
            "DO $a$1..2 $$;$$ END$a$",
            "DO¦$a$¦1¦..¦2¦$$;$$¦END¦$a$",
        ),
        (
            Postgres,
            "DO $$ a'b $$ LANGUAGE plperl",
            "DO¦$$ a'b $$¦LANGUAGE¦plperl",
        ),
        (
            Postgres,
            "COPY t FROM stdin;\na'\t\n\n\\.\nb",
            "COPY¦t¦FROM¦stdin¦;¦a'\t\n¦\n¦\\.\n¦b",
        ),
        (
            Mysql,
            r#"'a\'b' "c\"d" `e\` '\\'"#,
            r#"'a\'b'¦"c\"d"¦`e\`¦'\\'"#,
        ),
        (Mysql, "1--1 # it's\n-- '\n2", "1¦-¦-¦1¦2"),
        (
            Mysql,
            "/*!40101 SET @a=@@b.c*/ /* d */",
            "/*!40101¦SET¦@a¦=¦@@b.c¦*/",
        ),
        (Mysql, "`u`@`h`<=>!1st", "`u`¦@`h`¦<=>¦!¦1st"),
        (Mysql, "delimiter $$\nEND$$", "delimiter $$¦END¦$$"),
        (Sqlite, ".once  a b \r\n[a b]::c", ".once  a b¦[a b]¦:¦:c"),
    ] {
        assert_eq!(spellings(&script(dialect, sql)).join("¦"), expected);
    }
}

#[test]
fn runs_are_paired() {
    for (dialect, sql, expected) in [
        (Duckdb, "[({a]) }", "[({a]"),
        (
            Duckdb,
            "BEGIN; SELECT CASE WHEN a THEN if(b) END; END",
            "CASE WHEN a THEN if(b) END¦(b)",
        ),
        (
            Postgres,
            "DO $$BEGIN WHILE a LOOP IF b THEN DROP TABLE IF EXISTS t; END IF; END LOOP; END$$",
            "$$BEGIN WHILE a LOOP IF b THEN DROP TABLE IF EXISTS t; END IF; END LOOP; END$$¦\
             BEGIN WHILE a LOOP IF b THEN DROP TABLE IF EXISTS t; END IF; END LOOP; END¦\
             LOOP IF b THEN DROP TABLE IF EXISTS t; END IF; END LOOP¦\
             IF b THEN DROP TABLE IF EXISTS t; END IF",
        ),
        (
            Mysql,
            "DELIMITER //\nx: WHILE a DO CASE b WHEN 1 THEN c; END CASE; END WHILE x//",
            "WHILE a DO CASE b WHEN 1 THEN c; END CASE; END WHILE¦CASE b WHEN 1 THEN c; END CASE",
        ),
    ] {
        let script = script(dialect, sql);
        let run = |open| Some(lossy(script.slice(open..script.closer(open)? + 1)));
        let runs: Vec<_> = (0..script.tokens().len()).filter_map(run).collect();
        assert_eq!(runs.join("¦"), expected);
    }
}

#[test]
fn no_edit_turns_a_line_into_sql_or_sql_into_a_line() {
    for (dialect, sql, doomed) in [
        (Sqlite, "SELECT 1;\n.shell rm a\n", 2..3),
        (Sqlite, "SELECT t.shell\n", 0..2),
        (Postgres, "COPY t FROM stdin;\nDROP TABLE u;\n\\.\n", 3..4),
        (Postgres, "COPY t FROM stdin;\n\\.\nSELECT 1;\n", 5..6),
        (Mysql, "SELECT system rm;\n", 0..1),
    ] {
        let edited = script(dialect, sql).apply(&[Change::delete(doomed)]);
        assert_eq!(lossy(edited.text()), sql);
    }
}

#[test]
fn a_cut_keeps_lines_and_delimiters_in_force() {
    let index = |dialect, sql: &str| StatementIndex::new(sql.as_bytes().to_vec().into(), dialect);
    let lines = index(Sqlite, "SELECT 1;\n.a\n.b\n");
    assert_eq!(lines.join(&[0, 2]), b"SELECT 1;\n.b\n");

    let routine = "DELIMITER //\nCREATE PROCEDURE p() BEGIN SELECT 1; END//\nDELIMITER ;\n";
    let dump = index(Mysql, &format!("{routine}SELECT 2;CALL p();"));
    let slice = dump.slice(&dump.all(), Needs::Definitions);
    assert_eq!(lossy(&dump.join(&slice)), format!("{routine}CALL p();"));
}

#[test]
fn any_bytes_are_read_whole_and_tidying_keeps_their_tokens() {
    let pieces: Vec<_> =
        "a¦E¦1¦.5¦'s'¦'¦\"¦`¦\\¦\\g¦$$¦$t$¦DO ¦:¦::¦[¦]¦{¦}¦(¦)¦,¦;¦-¦+¦*¦/¦@¦#¦~¦<¦=¦\
        /*¦*/¦/*!1 ¦ ¦ ¦\n¦\nDELIMITER //\n¦;COPY t FROM stdin;\n¦\n\\.\n¦BEGIN ¦ END¦é"
            .split('¦')
            .collect();
    for seed in 0..3000 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let sql: String = (0..rng.usize(1..14))
            .map(|_| pieces[rng.usize(..pieces.len())])
            .collect();
        for dialect in [Duckdb, Postgres, Mysql] {
            let index = StatementIndex::new(sql.clone().into_bytes().into(), dialect);
            assert_eq!(
                lossy(&index.join(&index.all())).trim(),
                sql.trim(),
                "{dialect}"
            );
            let script = script(dialect, &sql);
            assert_eq!(lossy(script.apply([]).text()), sql, "{dialect}");
            if script.illegal_tokens() == 0 {
                let tidy = script.apply(&[Change::Tidy(0..script.tokens().len() + 1)]);
                assert_eq!(spellings(&tidy), spellings(&script), "{dialect}: {sql:?}");
            }
        }
    }
}

#[test]
fn the_dialect_is_inferred_from_code_and_not_from_strings_or_names() {
    for (expected, sql) in [
        (Sqlite, ""),
        (
            Sqlite,
            r"SELECT [a b], `c`, 'x::y\', engine FROM t -- GROUP BY ALL",
        ),
        (
            Sqlite,
            "CREATE TABLE t(a serial, b jsonb); PRAGMA foreign_keys = 1",
        ),
        (Duckdb, "SELECT [1, 2, 3, 70000, 5]"),
        (Duckdb, "SELECT 1::int"),
        (Duckdb, "FROM t"),
        (Postgres, "DO $$ BEGIN PERFORM 1; END $$"),
        (Postgres, "COPY t FROM stdin;\nO'Neil\n\\.\n"),
        (Postgres, "\\set a 1\nSELECT :a"),
        (Mysql, r"INSERT INTO t VALUES ('O\'Neil'), ('D\'Arcy')"),
        (Mysql, "SELECT 1 # it's a note\n;"),
        (Mysql, "CREATE TABLE `t`(a int) ENGINE=InnoDB"),
    ] {
        assert_eq!(Dialect::infer(sql.as_bytes()), expected, "{sql}");
    }
    let rows = "INSERT INTO t VALUES (1, 'a');\n".repeat(9000);
    let infer = |last| Dialect::infer(format!("{rows}{last}").as_bytes());
    assert_eq!(infer("FROM t GROUP BY ALL;"), Duckdb);
    assert_eq!(infer("SELECT greatest(1, 2);"), Sqlite);
}

#[test]
fn each_case_of_the_corpus_is_read_in_the_dialect_of_its_engine() {
    let mut checked = 0;
    for set in [
        "corpus",
        "corpus/applications",
        "corpus/duckdb",
        "corpus/servers",
    ] {
        for case in fs::read_dir(set).into_iter().flatten().flatten() {
            let Ok(text) = fs::read(case.path().join("original_test.sql")) else {
                continue;
            };
            let expected = match lossy(case.file_name().as_encoded_bytes()).split('-').next() {
                _ if set.ends_with("duckdb") => Duckdb,
                Some("postgres") => Postgres,
                Some("mysql") => Mysql,
                _ => Sqlite,
            };
            assert_eq!(Dialect::infer(&text), expected, "{case:?}");
            checked += 1;
        }
    }
    assert!(checked > 70);
}
