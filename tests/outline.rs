//! The shape of the outline, what its names refer to, and what it counts as flaws.

use std::sync::Arc;

use sql_reducer::dialect::Dialect::{self, Duckdb, Mysql, Postgres, Sqlite};
use sql_reducer::outline::{Flaw, Node, NodeKind, Outline};
use sql_reducer::script::Script;

fn outline(dialect: Dialect, sql: &str) -> Outline {
    Script::in_dialect(Arc::new(sql.into()), dialect).into()
}

fn text(node: Node) -> String {
    String::from_utf8_lossy(node.text()).into_owned()
}

/// `Kind(children)`, or `Kind<text>` for a node without any.
fn shape(node: Node) -> String {
    let children: Vec<_> = node.children().map(shape).collect();
    match children[..] {
        [] => format!("{:?}<{}>", node.kind(), text(node)),
        _ => format!("{:?}({})", node.kind(), children.join(" ")),
    }
}

fn assert_shapes(dialect: Dialect, cases: &[(&str, &str)]) {
    for (sql, part) in cases {
        let whole = shape(outline(dialect, sql).root());
        assert!(whole.contains(part), "{sql}\n is {whole}\n without {part}");
    }
}

#[test]
fn sqlite_is_cut_into_clauses_lists_and_operands() {
    assert_shapes(
        Sqlite,
        &[
            (
                "SELECT a + b * 2 c",
                "Result(Operation(Sum)(Column<a> Operation(Product)(Column<b> Literal<2>)) Alias<c>)",
            ),
            (
                "SELECT a BETWEEN 1 AND 2 AND b",
                "Operation(And)(Operation(Equality)(Column<a> Literal<1> Literal<2>) Column<b>)",
            ),
            (
                "SELECT 1 FROM t LEFT JOIN u ON x",
                "From(Source(Object<t>) Modifier<LEFT> Source(Object<u> On(Column<x>)))",
            ),
            (
                "VALUES (1) UNION ALL SELECT 2 LIMIT 3",
                "Query(Values(Row(Literal<1>)) Modifier<ALL> Select(Results(Result(Literal<2>))) Limit(Literal<3>))",
            ),
            (
                "CREATE TABLE t(a INT NOT NULL)",
                "CreateTable(Name<t> Definitions(ColumnDefinition(Name<a> Type<INT> Constraint<NOT NULL>)))",
            ),
            (
                "CREATE TRIGGER r INSERT ON t BEGIN DELETE FROM u; END",
                "Source(Object<t>) Body(Statement(Delete(Source(Object<u>))))",
            ),
            (
                "INSERT INTO t(a) VALUES (1) ON CONFLICT DO NOTHING",
                "Columns(Column<a>) Query(Values(Row(Literal<1>))) Upsert<ON CONFLICT DO NOTHING>",
            ),
            (
                ".mode list\nSELECT a b c, 1",
                "Opaque<.mode list>) Statement(Query(Select(Results(Result(Stray<a b c>) Result(Literal<1>)",
            ),
            (
                "SELECT a FROM t qualify",
                "Source(Object<t> Alias<qualify>)",
            ),
        ],
    );
}

#[test]
fn what_sqlite_lacks_hides_no_name_list_or_query() {
    assert_shapes(
        Duckdb,
        &[
            (
                "FROM t SELECT a QUALIFY b",
                "Select(From(Source(Object<t>)) Results(Result(Column<a>)) Having(Column<b>))",
            ),
            (
                "SELECT (a)[1]::decimal(3, 1)",
                "Operation(Suffix)(Parens(Column<a>) Clause(Literal<1>) Clause(Type<decimal(3, 1)>))",
            ),
            (
                "SELECT f([1], {'k': 2}, x -> x)",
                "Arguments(Collection(Literal<1>) Collection(Binding(Literal<2>)) Binding(Column<x>))",
            ),
            (
                "SELECT DATE '1', INTERVAL (a) DAY",
                "Result(Literal<DATE '1'>) Result(Form(Parens(Column<a>)))",
            ),
            (
                "PIVOT t ON a USING sum(b), 1",
                "From(Source(Object<t>)) Clause(Column<a>) Clause(Call(Arguments(Column<b>)) Literal<1>)",
            ),
            (
                "MERGE INTO t USING u ON a WHEN MATCHED AND b THEN UPDATE SET c = 1",
                "On(Column<a>)) Action(Where(Column<b>) Set(Assignment(Column<c> Literal<1>)))",
            ),
            (
                "CREATE MACRO m(x) AS -x",
                "CreateObject(Name<m> Group(Stray(Object<x>)) Operation(Prefix)(Modifier<-> Column<x>))",
            ),
            (
                "SELECT 1 FROM t NEWFANGLED (SELECT b) WHERE c",
                "Subquery(Query(Select(Results(Result(Column<b>)))))))) Where(Column<c>)",
            ),
        ],
    );
    assert_shapes(
        Postgres,
        &[
            (
                "DO $$ BEGIN IF a THEN RETURN 1; ELSE x := 2; END IF; END $$",
                "Block(Column<a> Statement(Stray(Literal<1>)) Branch(Statement(Stray(Literal<2>))))",
            ),
            (
                "COPY t (a) FROM stdin;\n1\n\\.\n",
                "Copy(Source(Object<t>) Columns(Column<a>) Opaque<1\n>)",
            ),
            (
                "WITH c AS (DELETE FROM t) TABLE c",
                "Subquery(Statement(Delete(Source(Object<t>)))))) Select(From(Source(Object<c>)))",
            ),
        ],
    );
    assert_shapes(
        Mysql,
        &[
            (
                "CREATE TABLE t(a int, KEY k(a)) ENGINE = x",
                "Constraint(Modifier<k> Key(Term(Column<a>)))) Clause(",
            ),
            (
                "DELIMITER //\nCASE WHEN a THEN DO 1; END CASE",
                "Block(Branch(Column<a> Statement(Stray(Literal<1>))))",
            ),
            (
                "/*!40000 DELETE FROM t */",
                "Statement(Delete(Source(Object<t>)))",
            ),
        ],
    );
}

#[test]
fn the_last_column_refers_to_its_definition() {
    for (dialect, sql, expected) in [
        (
            Sqlite,
            "CREATE TABLE t(a INT); SELECT 1 FROM t x WHERE x.\"A\"",
            "a INT",
        ),
        (
            Sqlite,
            "CREATE TABLE t(a INT); SELECT 1 a FROM t ORDER BY a",
            "1 a",
        ),
        (
            Sqlite,
            "CREATE TABLE t(a INT); SELECT 1 a FROM t WHERE a",
            "a INT",
        ),
        (
            Sqlite,
            "CREATE TABLE t(a INT); WITH t AS (SELECT 2 a) SELECT a FROM t",
            "2 a",
        ),
        (
            Sqlite,
            "CREATE TABLE t(a INT); SELECT (SELECT a) FROM (SELECT * FROM t)",
            "a INT",
        ),
        (
            Sqlite,
            "CREATE TABLE t(a INT); ALTER TABLE t RENAME a TO b; SELECT b FROM t",
            "a INT",
        ),
        (
            Sqlite,
            "CREATE TABLE t(a INT); DROP TABLE t; CREATE TABLE t(a); SELECT a FROM t",
            "a",
        ),
        (
            Sqlite,
            "CREATE TABLE t(a INT); CREATE TRIGGER r INSERT ON t BEGIN SELECT new.a; END",
            "a INT",
        ),
        (
            Sqlite,
            "CREATE TABLE t(a INT); SELECT 1 FROM t, (SELECT a)",
            "",
        ),
        (
            Duckdb,
            "CREATE TABLE t(a INT); SELECT 1 FROM t, (SELECT a)",
            "a INT",
        ),
        (
            Duckdb,
            "CREATE TABLE t(a INT); FROM (FROM t) QUALIFY a",
            "a INT",
        ),
        (
            Duckdb,
            "CREATE TABLE t(a INT); MERGE INTO t USING range(1) ON t.a WHEN MATCHED THEN DELETE",
            "a INT",
        ),
        (
            Postgres,
            "SELECT 1 FROM (VALUES (2)) v(n) WHERE n::int",
            "n",
        ),
        (
            Postgres,
            "CREATE TABLE s.t(a INT); ALTER TABLE ONLY s.t ADD CONSTRAINT k UNIQUE (a)",
            "a INT",
        ),
    ] {
        let outline = outline(dialect, sql);
        let last = outline.all(NodeKind::Column).max_by_key(|c| c.span().start);
        let target = last.unwrap().target().map(text);
        assert_eq!(target.unwrap_or_default(), expected, "{sql}");
    }
}

#[test]
fn flaws_are_what_the_engine_would_refuse() {
    use Flaw::{Count, Name, Syntax};
    for (dialect, sql, expected) in [
        (Sqlite, "SELECT 1 +", Some(Syntax)),
        (Sqlite, "SELECT a FROM (SELECT 1 b)", Some(Name)),
        (Sqlite, "SELECT 1 UNION SELECT 1, 2", Some(Count)),
        (Sqlite, "CREATE TABLE t(a); SELECT 1 FROM t JOIN t u", None),
        (Duckdb, "CREATE TABLE t(a)", Some(Syntax)),
        (Duckdb, "SELECT {1}", Some(Syntax)),
        (
            Duckdb,
            "SELECT 1 a, a + 1, list_transform([1], lambda x: x)",
            None,
        ),
        (
            Duckdb,
            "SELECT list_transform([1], lambda x: y)",
            Some(Name),
        ),
        (
            Duckdb,
            "CREATE TABLE t(s STRUCT(a INT)); SELECT s.a, t FROM t GROUP BY ALL",
            None,
        ),
        (
            Duckdb,
            "CREATE MACRO m(x) AS x; SELECT 1 a UNION BY NAME SELECT 1 a, 2 b",
            None,
        ),
        (
            Postgres,
            "CREATE TABLE t(a int, b int); INSERT INTO t VALUES (1); SELECT FROM t",
            None,
        ),
        (Mysql, "SELECT * FROM (SELECT 1)", Some(Syntax)),
    ] {
        let outline = outline(dialect, sql);
        let first = Flaw::ALL.into_iter().find(|&kind| outline.flaws(kind) > 0);
        assert_eq!(first, expected, "{sql}");
    }
}
