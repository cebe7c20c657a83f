//! Tables of rules that say the same, or nearly, in fewer tokens.

use crate::outline::{Level, Node, NodeKind as N};
use crate::passes::support::prelude::*;
use crate::passes::support::{Rule, name_if_read};

const COMPARISON: N = N::Operation(Level::Equality);

#[rustfmt::skip]
pub const SHORTEN_PHRASES: Pass = Pass {
    name: "shorten-phrases",
    stage: Stage::Rewrites,
    finders: &[Rules(&[
        Rule(COMPARISON, Likely, "$a.. IS NOT NULL $z.. => $a NOTNULL $z",
            "SELECT a is not null => SELECT a NOTNULL"),
        Rule(COMPARISON, Likely, "$a NOT NULL $z.. => $a NOTNULL $z",
            "SELECT a NOT NULL = b => SELECT a NOTNULL = b"),
        Rule(COMPARISON, Likely, "$a.. IS NULL $z.. => $a ISNULL $z",
            "SELECT a IS NULL => SELECT a ISNULL"),
        Rule(COMPARISON, Likely, "$a.. IS NOT DISTINCT FROM $z.. => $a IS $z",
            "SELECT a IS NOT DISTINCT FROM b => SELECT a IS b"),
        Rule(COMPARISON, Likely, "$a.. IS DISTINCT FROM $z.. => $a IS NOT $z",
            "SELECT a IS DISTINCT FROM b => SELECT a IS NOT b"),
        Rule(COMPARISON, Likely, "$a.. IS NOT $z.. => $a <> $z",
            "SELECT a IS NOT b => SELECT a <> b"),
        Rule(N::Insert, Likely, "$w.. INSERT OR REPLACE $z.. => $w REPLACE $z",
            "INSERT OR REPLACE INTO t SELECT 1 => REPLACE INTO t SELECT 1"),
        Rule(N::ColumnDefinition, Likely, "$a INTEGER PRIMARY KEY $z.. => $a UNIQUE $z",
            "CREATE TABLE t(a INTEGER PRIMARY KEY) => CREATE TABLE t(a UNIQUE)"),
        Rule(N::Term, Likely, "$a NULLS LAST => $a DESC",
            "SELECT a ORDER BY a NULLS LAST => SELECT a ORDER BY a DESC"),
        Rule(N::Statement, Likely, "$s GO|/ => $s ;",
            "SELECT 1\nGO\nSELECT 2 => SELECT 1; SELECT 2"),
        Rule(N::Pragma, Safe, "PRAGMA $p.. ( $v.. ) => PRAGMA $p = $v",
            "PRAGMA table_info(t) => PRAGMA table_info = t"),
    ])],
    examples: &["SELECT 'a IS NULL', a / b =/>"],
};

#[rustfmt::skip]
pub const SHORTEN_FORMS: Pass = Pass {
    name: "shorten-forms",
    stage: Stage::Rewrites,
    finders: &[At(&[N::Query], use_values_clause), At(&[N::CreateTable], declare_columns), Rules(&[
        Rule(COMPARISON, Doubtful, "$a BETWEEN $l AND $h => $a >= $l",
            "SELECT a BETWEEN 1 AND 2 => SELECT a >= 1"),
        Rule(COMPARISON, Doubtful, "$a BETWEEN $l AND $h => $a <= $h",
            "SELECT a BETWEEN 1 AND 2 => SELECT a <= 2"),
        Rule(COMPARISON, LongShot, "$a =|==|IS 0|FALSE => NOT $a",
            "SELECT a = 0 => SELECT NOT a"),
        Rule(COMPARISON, LongShot, "$a <>|!= 1 => NOT $a",
            "SELECT a <> 1 => SELECT NOT a"),
        Rule(COMPARISON, LongShot, "$a $o $b' => $a NOTNULL",
            "SELECT a LIKE 'x' => SELECT a NOTNULL"),
        Rule(COMPARISON, Even, "$a IN ( $b ) => $a = $b",
            "SELECT a IN (1) => SELECT a = 1"),
        Rule(COMPARISON, Even, "$a NOT IN ( $b ) => $a <> $b",
            "SELECT a NOT IN (1) => SELECT a <> 1"),
        Rule(COMPARISON, Even, "$a.. IN ( SELECT $r.. FROM $t $z.. ) => $a IN $t",
            "SELECT 1 IN (SELECT a FROM t) => SELECT 1 IN t"),
        Rule(N::Operation(Level::Prefix), LongShot, "EXISTS ( SELECT $r.. FROM $t $z.. ) => 1 IN $t",
            "SELECT EXISTS (SELECT a FROM t) => SELECT 1 IN t"),
        Rule(N::Subquery, LongShot, "( SELECT $r.. FROM $t $z.. ) => 1 IN $t",
            "SELECT (SELECT a FROM t) => SELECT 1 IN t"),
        Rule(N::Case, Unlikely, "CASE WHEN $a THEN $b $z.. => $a AND $b",
            "SELECT CASE WHEN a THEN b END => SELECT a AND b"),
        Rule(N::Case, Unlikely, "CASE $a WHEN $b THEN $z.. => $a = $b",
            "SELECT CASE a WHEN b THEN c END => SELECT a = b"),
        Rule(N::Case, LongShot, "CASE WHEN $a THEN $b END => nullif ( $a , 0 )",
            "SELECT CASE WHEN a THEN 1 END => SELECT nullif(a, 0)"),
        Rule(N::Call, Doubtful, "sum|total|avg|min|max|count|group_concat|json_group_array|json_group_object ( $a $b.. ) $z.. => count() $z",
            "SELECT sum(a) => SELECT count()"),
        Rule(N::Call, Unlikely, "$f ( $a $b.. ) OVER $w => rank() OVER $w",
            "SELECT lag(a) OVER () => SELECT rank() OVER ()"),
        Rule(N::Call, LongShot, "$f ( $a $b.. ) OVER $w => count() OVER $w",
            "SELECT lag(a) OVER w => SELECT count() OVER w"),
        Rule(N::Call, Even, "json_extract ( $a , $p ) => $a -> $p",
            "SELECT json_extract(a, '$') => SELECT a -> '$'"),
        Rule(N::Call, Doubtful, "json_object ( $k , $v ) => json_array ( $v )",
            "SELECT json_object('k', a) => SELECT json_array(a)"),
        Rule(N::Call, LongShot, "$f ( $a , $b ) => $a + $b",
            "SELECT max(a, b) => SELECT a + b"),
        Rule(N::Call, LongShot, "$f ( $a $z.. ) => + $a",
            "SELECT abs(a) => SELECT +a"),
        Rule(N::Cast, LongShot, "CAST ( $a AS $t.. ) => + $a",
            "SELECT CAST(a AS INT) => SELECT +a"),
        Rule(N::Frame, Doubtful, "$u BETWEEN $a.. AND $z.. => $u $a",
            "SELECT f() OVER (ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) => SELECT f() OVER (ROWS 1 PRECEDING)"),
        Rule(N::Upsert, Doubtful, "$a.. DO UPDATE $z.. => $a DO NOTHING",
            "INSERT INTO t SELECT 1 ON CONFLICT DO UPDATE SET a = 1 => INSERT INTO t SELECT 1 ON CONFLICT DO NOTHING"),
        Rule(N::Insert, Unlikely, "INSERT $a.. ON CONFLICT $z.. => REPLACE $a",
            "INSERT INTO t SELECT 1 ON CONFLICT DO NOTHING => REPLACE INTO t SELECT 1"),
        Rule(N::Insert, Unlikely, "INSERT $a.. ON CONFLICT $z.. => INSERT OR IGNORE $a",
            "INSERT INTO t SELECT 1 ON CONFLICT DO NOTHING => INSERT OR IGNORE INTO t SELECT 1"),
    ])],
    examples: &[
        "SELECT 1 UNION ALL SELECT 2 => VALUES (1), (2)",
        "CREATE TABLE t AS SELECT 1, 2 => CREATE TABLE t(a)",
        "CREATE TABLE t AS SELECT 1 b, 2 c; SELECT b, c FROM t => CREATE TABLE t(b, c); SELECT b, c FROM t",
        "SELECT a IN (1, 2), count() FROM t UNION SELECT 1, 2 =/>",
    ],
};

/// A table that is made from a query loses its rows.
fn declare_columns(table: Node, edits: &mut Edits) -> Option<()> {
    let definition = table.name()?.span().end..table.query()?.span().end;
    let names = table.columns().map(name_if_read);
    let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    let list = if names.is_empty() {
        b"a".into()
    } else {
        names.join(&b',')
    };
    edits.add(Unlikely, Change::replace(definition, sql!["(", list, ")"]))
}

fn use_values_clause(query: Node, edits: &mut Edits) -> Option<()> {
    let is_plain = query.count() > 1 && query.children().all(|child| !child.kind().is_clause());
    let row = |list: &Node| list.is(N::Results).then(|| sql!["(", list.text(), ")"]);
    let rows: Vec<_> = query
        .constant_rows()
        .filter(|_| is_plain)?
        .iter()
        .map(row)
        .collect::<Option<_>>()?;
    edits.add(LongShot, query.replace(sql!["VALUES", rows.join(&b',')]))
}
