//! Against the real duckdb, psql and mysql, which `make test` installs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use sql_reducer::dialect::Dialect::{self, Duckdb, Mysql, Postgres};
use sql_reducer::script::{Change, StatementIndex};

use crate::{lossy, script};

/// Both servers, and the variables that lead to them. They end when this process closes their input.
static SERVERS: LazyLock<(Child, Vec<String>)> = LazyLock::new(|| {
    let mut servers = Command::new("corpus/servers/with-servers")
        .args([
            "sh",
            "-c",
            "echo PGHOST=$PGHOST PGUSER=$PGUSER MYSQL_UNIX_PORT=$MYSQL_UNIX_PORT; cat",
        ])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut line = String::new();
    BufReader::new(servers.stdout.take().unwrap())
        .read_line(&mut line)
        .unwrap();
    assert!(!line.is_empty(), "the servers did not start");
    (servers, line.split_whitespace().map(String::from).collect())
});

/// A command that can reach these servers and no others.
fn command(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    let variables = SERVERS.1.iter().filter_map(|pair| pair.split_once('='));
    command
        .env_clear()
        .envs(variables)
        .env("PATH", std::env::var_os("PATH").unwrap());
    command
}

/// What the client prints for `sql`, which must run without an error.
fn run(dialect: Dialect, sql: &[u8]) -> String {
    let line = match dialect {
        Duckdb => "duckdb-1.5.1 -init /dev/null -bail -list -noheader",
        Postgres => "psql -XqAt -v ON_ERROR_STOP=1",
        _ => "mysql --no-defaults -u root -N --commands",
    };
    let (program, flags) = line.split_once(' ').unwrap();
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, sql).unwrap();
    let output = command(program)
        .args(flags.split(' '))
        .stdin(input.reopen().unwrap())
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}\n{}",
        lossy(sql),
        lossy(&output.stderr)
    );
    lossy(&output.stdout)
}

/// We find just these statements; the client agrees with each end, and with each token.
fn assert_read_as_the_client_does(dialect: Dialect, statements: &[&str]) {
    let sql = statements.concat();
    let index = StatementIndex::new(sql.clone().into_bytes().into(), dialect);
    let found: Vec<_> = index
        .all()
        .iter()
        .map(|&one| lossy(&index.join(&[one])))
        .collect();
    assert!(
        found
            .iter()
            .map(|s| s.trim())
            .eq(statements.iter().map(|s| s.trim())),
        "{found:#?}"
    );

    // A mark at a false end would be swallowed, or be an error.
    let mark = if dialect == Mysql {
        "\nSELECT 'mark'\\g\n"
    } else {
        "\nSELECT 'mark';\n"
    };
    let (plain, marked) = (
        run(dialect, sql.as_bytes()),
        run(dialect, found.join(mark).as_bytes()),
    );
    assert_eq!(marked.matches("mark\n").count(), found.len() - 1);
    assert_eq!(marked.replace("mark\n", ""), plain);

    let script = script(dialect, &sql);
    let tidy = script.apply(&[Change::Tidy(0..script.tokens().len() + 1)]);
    assert_ne!(tidy.text(), script.text());
    assert_eq!(run(dialect, tidy.text()), plain);
}

#[test]
fn duckdb_reads_the_same_statements() {
    assert_read_as_the_client_does(
        Duckdb,
        &[
            ".nullvalue it's\n",
            "# isn't SQL\n",
            r"SELECT 'a\', e'b\';', $$c';$$, $t$$$;$t$, NULL;",
            "SELECT /* /* a */ ; */ [1,2,3][2:],{'a':[';']}.a[1],7//2,2**-1,1::decimal(3,1);\n",
            "SELECT list_transform([1],lambda x:x+1),round(x:=1.5),'a'^@'a',1<-1,1_0,\"a;\" FROM(SELECT 1\"a;\");",
            "CREATE MACRO begin(a) AS CASE WHEN a THEN 1 END;",
            "FROM range(2) -- it's;\n;",
        ],
    );
}

#[test]
fn psql_reads_the_same_statements() {
    assert_read_as_the_client_does(
        Postgres,
        &[
            "\\set v 'a;b'\n",
            r"SELECT 'a\', E'b\';', $$c';$$, $t$$$;$t$, U&'\0061', B'1', x'f', :'v';",
            "SELECT /* /* ; */ ' */ (ARRAY[1,2])[1:2],'{}'::jsonb?|'{a}'::text[],|/4,@ -1,1<-1,5#3;",
            "SELECT 1 AS n \\gset\n",
            "CREATE TEMP TABLE t(a text, b$c$ int);",
            "CREATE RULE r AS ON DELETE TO t DO (SELECT 1; SELECT 2);",
            "CREATE FUNCTION pg_temp.f() RETURNS int LANGUAGE sql BEGIN ATOMIC SELECT CASE WHEN true THEN 1 END; END;",
            "BEGIN;",
            "DO $a$DECLARE n int:=0;BEGIN FOR i IN 1..2 LOOP INSERT INTO t VALUES($$';$$,i);END LOOP;END$a$;",
            "COPY t FROM stdin;\nO'Neil; --\t1\n\t\\N\n\\.\n",
            "\\copy t (a) from stdin\n/* $$\n\n\\.\n",
            "END;",
            "SELECT *, :n FROM t",
        ],
    );
}

#[test]
fn mysql_reads_the_same_statements() {
    assert_read_as_the_client_does(
        Mysql,
        &[
            "CREATE DATABASE IF NOT EXISTS reading;\n",
            "use reading\n",
            r#"SELECT 'a\';', "b\";", '\\', _utf8mb4'c', b'1'+0, 1 AS `d\`;"#,
            "SELECT 1--1, 1<=>1, !1, @a:=2 # it's;\n, @@session.autocommit -- isn't;\n;",
            "/*!40101 SET @b='0'*/;",
            "SELECT /* /* ; */ @b\\g",
            "DROP PROCEDURE IF EXISTS p;\n",
            "DELIMITER $$\n",
            "CREATE PROCEDURE p() x:BEGIN SELECT '$$'; LEAVE x; END$$\n",
            "delimiter ;;\n",
            "/*!50003 CALL*/ /*!50003 p*/;;\n",
            "DELIMITER ;\n",
            "SELECT COUNT(*) 1st",
        ],
    );
}

fn assert_reduces(case: &str, most_bytes: usize) {
    let case = fs::canonicalize(case).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let output = command(env!("CARGO_BIN_EXE_reducer"))
        .current_dir(&folder)
        .args([
            "--jobs",
            "1",
            "--timeout",
            "60s",
            "--output",
            "query.sql",
            "--query",
        ])
        .args([
            &case.join("original_test.sql"),
            Path::new("--test"),
            &case.join("test.sh"),
        ])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", lossy(&output.stderr));
    let result = fs::read(folder.path().join("query.sql")).unwrap();
    assert!(result.len() <= most_bytes, "{}", lossy(&result));
    let mut oracle = command(case.join("test.sh"));
    assert!(oracle.current_dir(&folder).status().unwrap().success());
}

#[test]
fn a_duckdb_case_reduces() {
    assert_reduces("corpus/duckdb/survey-macro-date", 60);
}

#[test]
fn a_postgres_case_reduces() {
    assert_reduces("corpus/servers/postgres-dump-rooms-exclusion", 250);
}

#[test]
fn a_mysql_case_reduces() {
    assert_reduces("corpus/servers/mysql-dump-loans-trigger", 200);
}

/// Polls `count` until it gives `wanted`.
fn await_count(dialect: Dialect, count: &str, wanted: &str) {
    let began = Instant::now();
    while run(dialect, count.as_bytes()).trim() != wanted {
        assert!(
            began.elapsed() < Duration::from_secs(60),
            "{count} is never {wanted}"
        );
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[test]
fn the_recipes_end_the_loop_of_a_killed_run() {
    for (dialect, case, endless, count) in [
        (
            Postgres,
            "postgres-ledger-strict-into",
            "SET statement_timeout = 0; DO $$ BEGIN LOOP PERFORM pg_sleep(0.05) AS endless; END LOOP; END $$",
            "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'DO%endless%'",
        ),
        (
            Mysql,
            "mysql-payroll-cursor-case",
            "DELIMITER //\nCREATE PROCEDURE p() BEGIN DO GET_LOCK('endless', 0); LOOP DO SLEEP(0.05); END LOOP; END//\nCALL p",
            "SELECT IS_USED_LOCK('endless') IS NOT NULL",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("query.sql"), endless).unwrap();
        let recipe = fs::canonicalize(format!("corpus/servers/{case}/test.sh")).unwrap();
        let mut oracle = command(recipe)
            .current_dir(&folder)
            .process_group(0)
            .spawn()
            .unwrap();
        await_count(dialect, count, "1");
        let group = format!("kill -KILL -- -{}", oracle.id());
        Command::new("bash").args(["-c", &group]).status().unwrap();
        oracle.wait().unwrap();
        await_count(dialect, count, "0");
    }
}
