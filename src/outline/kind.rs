//! The kinds of range in an outline.

/// What a range of tokens is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NodeKind {
    /// Every token.
    Script,
    /// One statement with its semicolon, at the top or in a trigger.
    Statement,

    /// `CREATE TABLE t(a)`, `CREATE TABLE t AS SELECT 1`
    CreateTable,
    /// `CREATE VIRTUAL TABLE t USING fts5(a)`
    CreateVirtual,
    /// `CREATE VIEW v AS SELECT 1`
    CreateView,
    /// `CREATE INDEX i ON t(a)`
    CreateIndex,
    /// `CREATE TRIGGER r INSERT ON t BEGIN SELECT 1; END`
    CreateTrigger,
    /// `INSERT INTO t VALUES (1)`, `REPLACE INTO t SELECT 1`
    Insert,
    /// `UPDATE t SET a = 1`
    Update,
    /// `DELETE FROM t`
    Delete,
    /// `ALTER TABLE t ADD b`
    Alter,
    /// `DROP TABLE t`, `ANALYZE t`, `REINDEX t`
    Upkeep,
    /// `PRAGMA table_info(t)`
    Pragma,
    /// `BEGIN`, `COMMIT`, `SAVEPOINT s`
    Transaction,
    /// `.mode quote`, `ATTACH 'f' AS d`, `VACUUM`: these may name files, so they are not cut up.
    Opaque,

    /// `(a, b, UNIQUE(a))` in `CREATE TABLE`
    Definitions,
    /// `a INT NOT NULL`
    ColumnDefinition,
    /// `VARCHAR(9)`
    Type,
    /// `NOT NULL`, `DEFAULT 1`, `UNIQUE(a, b)`
    Constraint,
    /// `REFERENCES t(a) ON DELETE CASCADE`
    References,
    /// `content = t` among a virtual table's arguments
    Setting,
    /// `INSERT`, `UPDATE OF a` in a trigger
    Event,
    /// `BEGIN SELECT 1; END`
    Body,
    /// `(a, b)` after a view or CTE, which it defines
    Names,
    /// `(a, b)` after `INSERT INTO t` or `USING`, which it uses
    Columns,
    /// `(a DESC, b)` in an index or key
    Key,
    /// `SET a = 1, b = 2`
    Set,
    /// `a = 1`
    Assignment,
    /// `ON CONFLICT DO NOTHING`
    Upsert,
    /// `RETURNING a`
    Returning,

    /// Selects joined by `UNION` and the like, with their `WITH`, `ORDER BY` and `LIMIT`
    Query,
    /// `WITH c AS (SELECT 1)`
    With,
    /// `c AS (SELECT 1)`
    Cte,
    /// `SELECT a FROM t WHERE b`
    Select,
    /// `VALUES (1), (2)`
    Values,
    /// `(1, 2)` in `VALUES`
    Row,
    /// `a, b AS c` after `SELECT`
    Results,
    /// `b AS c`
    Result,
    /// `FROM t JOIN u`
    From,
    /// `(t JOIN u)`
    Join,
    /// `t AS x ON x.a`, and the table that a statement acts on
    Source,
    /// `INDEXED BY i`
    Hint,
    /// `ON a = b`
    On,
    /// `USING (a)`
    Using,
    /// `WHERE a`, and a trigger's `WHEN a`
    Where,
    /// `GROUP BY a`, `PARTITION BY a`
    GroupBy,
    /// `HAVING a`
    Having,
    /// `WINDOW w AS ()`
    Windows,
    /// `w AS ()`
    NamedWindow,
    /// `(ORDER BY a)` after `OVER`
    Window,
    /// `ROWS BETWEEN 1 PRECEDING AND CURRENT ROW`
    Frame,
    /// `ORDER BY a DESC`
    OrderBy,
    /// `a DESC`
    Term,
    /// `LIMIT 1 OFFSET 2`
    Limit,

    /// `1`, `'a'`, `NULL`
    Literal,
    /// `a`, `t.a`
    Column,
    /// `*`, `t.*`
    Star,
    /// Operands and operators of one precedence: `a + b - c`, `NOT a`, `a ISNULL`
    Operation(super::Level),
    /// `f(a) OVER w`
    Call,
    /// `(a, b)` after a function or `IN`
    Arguments,
    /// `FILTER (WHERE a)`
    Filter,
    /// `OVER w`
    Over,
    /// `(a)`, `(a, b)`
    Parens,
    /// `(SELECT 1)`
    Subquery,
    /// `CASE a WHEN 1 THEN 2 END`
    Case,
    /// `WHEN 1 THEN 2`
    When,
    /// `ELSE 3`
    Else,
    /// `CAST(a AS INT)`
    Cast,

    /// `CREATE TYPE y AS ENUM ('a')`, and whatever else `CREATE` names outside SQLite
    CreateObject,
    /// `MERGE INTO t USING u ON a WHEN MATCHED THEN DELETE`
    Merge,
    /// `WHEN MATCHED THEN DELETE`
    Action,
    /// `COPY t(a) FROM stdin;` and its rows
    Copy,
    /// `$$ SELECT 1 $$`, `BEGIN f(); END`, `IF a THEN f(); END IF` in a routine
    Block,
    /// `ELSE f();` in a block
    Branch,
    /// An optional part that SQLite lacks: `TABLESAMPLE (1)`, `ENGINE = x`, `::int`, `[1]`
    Clause,
    /// `(a int, b int)`: a run whose items need not be expressions
    Group,
    /// `[1, 2]`, `ARRAY[1]`, `{'a': 1}`
    Collection,
    /// `'a': 1`, `a := 1`, `x -> x + 1`
    Binding,
    /// A word and its operand: `INTERVAL a DAY`, `ANY (SELECT 1)`
    Form,

    /// The name that its parent defines.
    Name,
    /// `AS x`, `x`
    Alias,
    /// A use of a table, view, CTE, index, trigger or window.
    Object,
    /// `t.` before a name
    Qualifier,
    /// Words that can be left out: `DISTINCT`, `IF NOT EXISTS`, `LEFT`, `DESC`.
    Modifier,
    /// Tokens that fit nowhere.
    Stray,
    /// An expression that is yet to be cut up; none is left in a finished outline.
    Expression,
}

impl NodeKind {
    /// Whether it has a value.
    pub fn is_expression(self) -> bool {
        use NodeKind::*;
        matches!(
            self,
            Literal
                | Column
                | Operation(_)
                | Call
                | Parens
                | Subquery
                | Case
                | Cast
                | Collection
                | Form
        )
    }

    /// Whether it is a clause that its parent can do without.
    pub fn is_clause(self) -> bool {
        use NodeKind::*;
        matches!(
            self,
            With | From
                | Hint
                | On
                | Using
                | Where
                | GroupBy
                | Having
                | Windows
                | Frame
                | OrderBy
                | Limit
                | Upsert
                | Returning
                | Filter
                | Over
                | Else
                | Branch
                | Clause
        )
    }

    /// Whether it writes rows.
    pub fn is_write(self) -> bool {
        matches!(self, NodeKind::Insert | NodeKind::Update | NodeKind::Delete)
    }

    /// Whether it defines something that `FROM` can name.
    pub fn is_relation(self) -> bool {
        use NodeKind::*;
        matches!(self, CreateTable | CreateVirtual | CreateView | Cte)
    }
}
