//! A source goes, and its values or its own sources take its place in the query.

use super::Pass;
use super::support::{
    Contents, LONG_SHOT, add_condition, drop_table, fitted, free_columns, free_name, needed_alias,
    replace_use,
};
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

/// More rows than this are first thinned out by deletion.
const MAX_ROWS: usize = 4;

/// What defines the rows of a source: itself if it is a subquery.
fn holder_of(source: Node) -> Option<Node> {
    source.query().map(|_| source).or_else(|| source.table())
}

/// The changes that remove `table` and all that is done to it, if only `reader` reads it.
fn drop_if_unread(table: Node, reader: Node) -> Vec<Change> {
    let is_read = |user: Node| user.inside(NodeKind::Source).is_none_or(Node::is_item);
    let mut others = table.uses().filter(|&user| !reader.contains(user));
    if table == reader || others.any(is_read) {
        return Vec::new();
    }
    drop_table(table, &[reader])
}

/// The changes that put `value(column number, place)` wherever a column of `source` is read.
fn substitute<'a>(source: Node<'a>, value: impl Fn(usize, Node<'a>) -> Vec<u8>) -> Vec<Change> {
    let columns: Vec<_> = source.columns().collect();
    let replace = |user: Node<'a>| {
        if !user.is(NodeKind::Star) {
            let index = columns
                .iter()
                .position(|&column| Some(column) == user.target());
            return replace_use(user, &index.map_or(b"1".into(), |index| value(index, user)));
        }
        let named = |(index, column): (usize, &Node)| {
            let is_read_outside = column.reads().any(|other| other.source() != Some(source));
            let name = column.name().filter(|_| is_read_outside).map(Node::word);
            sql![value(index, user), name.unwrap_or_default()]
        };
        let mut values: Vec<_> = columns.iter().enumerate().map(named).collect();
        let is_joined = source.parent().and_then(Node::only_item).is_none();
        if is_joined && user.size() == 1 {
            values.push(b"*".into());
        }
        user.replace(values.join(&b','))
    };
    source.uses().map(replace).collect()
}

pub const SUBSTITUTE_ROWS: Pass = Pass {
    name: "substitute-rows",
    stage: super::Stage::Rewrites,
    list: substitute_rows,
    examples: &[
        (
            "CREATE TABLE t(a); INSERT INTO t VALUES (5); SELECT a / 2 FROM t",
            "SELECT 5 / 2",
        ),
        (
            "CREATE TABLE t(a REAL, b); INSERT INTO t(a) VALUES (5); SELECT * FROM t",
            "SELECT 5.0, NULL",
        ),
        (
            "SELECT -a FROM (SELECT 1 a UNION SELECT 2)",
            "SELECT -1 UNION ALL SELECT -2",
        ),
        (
            "CREATE TABLE t(a COLLATE RTRIM); INSERT INTO t SELECT 'x'; SELECT a > 'y' FROM t",
            "SELECT 'x' COLLATE RTRIM > 'y'",
        ),
        ("SELECT a * 3 FROM (SELECT 1 + 2 a)", "SELECT (1 + 2) * 3"),
        (
            "WITH c(a) AS (VALUES (1), (2)) SELECT b FROM u JOIN c ON a = b",
            "SELECT b FROM u WHERE 2 = b",
        ),
    ],
};

fn substitute_rows(script: &Outline, edits: &mut Vec<Edit>) {
    for source in script
        .all(NodeKind::Source)
        .filter(|source| source.is_item())
    {
        let Some(holder) = holder_of(source) else {
            continue;
        };
        let contents = Contents::of(holder);
        if contents.rows.len() > MAX_ROWS || contents.columns.len() != source.fields().len() {
            continue;
        }
        let mut selects = Vec::new();
        let select = source.ancestry().find(|node| node.is(NodeKind::Select));
        let rows = (0..contents.rows.len()).map(|row| (row, false));

        let is_typed_row = contents.is_typed() && contents.rows.len() == 1;
        for (row, casts) in rows.chain(is_typed_row.then_some((0, true))) {
            let value = |index: usize, place| {
                if casts {
                    return contents.cast(row, index);
                }
                let text = contents.stored(row, index);
                contents.rows[row][index].map_or(text.clone(), |value| fitted(&text, value, place))
            };
            let mut changes = substitute(source, value);
            // The condition that joined it, or that joins the next to it, lives on in `WHERE`.
            let next = source.parent().and_then(|list| list.items().nth(1));
            let condition = source
                .child(NodeKind::On)
                .or_else(|| next?.child(NodeKind::On).filter(|_| source.position() == 0));
            if let Some((select, condition)) = select.zip(condition.and_then(Node::value)) {
                changes.extend(add_condition(select, &condition.text_after(&changes)));
            }
            let chance = match contents.rows.len() {
                _ if casts => LONG_SHOT,
                1 => 0.4,
                _ => 0.1,
            };
            let edit = Edit::new(chance).with(source.remove()).with_all(changes);
            selects.extend(select.map(|select| select.text_after(&edit.changes)));
            edits.push(edit.with_all(drop_if_unread(holder, source)));
        }
        // One select for each row.
        if let Some(select) = select.filter(|_| contents.rows.len() > 1) {
            let union = select.replace(selects.join(&b" UNION ALL "[..]));
            edits.push(
                Edit::new(0.3)
                    .with(union)
                    .with_all(drop_if_unread(holder, source)),
            );
        }
    }
}

pub const FLATTEN_SOURCES: Pass = Pass {
    name: "flatten-sources",
    stage: super::Stage::Rewrites,
    list: flatten_sources,
    examples: &[
        (
            "SELECT b FROM (SELECT a + 1 b FROM t WHERE c)",
            "SELECT a + 1 FROM t WHERE c",
        ),
        (
            "CREATE VIEW v AS SELECT * FROM t; SELECT v.a FROM v",
            "SELECT v.a FROM t v",
        ),
        (
            "DELETE FROM t WHERE (SELECT a FROM (SELECT * FROM t) WHERE a < t.a)",
            "DELETE FROM t WHERE (SELECT a FROM t x WHERE a < t.a)",
        ),
        (
            "SELECT f(a) FROM (SELECT 2 a WHERE 0)",
            "SELECT f(2) WHERE 0",
        ),
        (
            "SELECT 1 FROM u, (t JOIN v ON a)",
            "SELECT 1 FROM u, t JOIN v ON a",
        ),
    ],
};

fn flatten_sources(script: &Outline, edits: &mut Vec<Edit>) {
    for join in script.all(NodeKind::Join) {
        let span = join.span();
        let condition = join.parent().and_then(Node::join_condition);
        let edit = Edit::new(0.4).with_all(join.keep_only(span.start + 1..span.end - 1));
        edits.push(edit.with_all(condition.map(Node::remove)));
    }
    for source in script
        .all(NodeKind::Source)
        .filter(|source| source.is_item())
    {
        edits.extend(flatten(source).map(|changes| Edit::new(0.3).with_all(changes)));
    }
}

fn flatten(source: Node) -> Option<Vec<Change>> {
    let holder =
        holder_of(source).filter(|holder| *holder == source || !holder.contains(source))?;
    let inner = holder.query()?.only_item()?;
    let (from, results) = (inner.child(NodeKind::From), inner.child(NodeKind::Results)?);
    let tables = from.map(|from| {
        source
            .script()
            .slice(from.span().start + 1..from.span().end)
    });
    // With neither, it is a constant row, which another pass substitutes.
    from.or(inner.child(NodeKind::Where))?;
    let name_end = source
        .join_condition()
        .map_or(source.span().end, |c| c.span().start);
    let place = source.span().start..name_end;

    let passes_columns_on = results.items().all(|result| {
        result
            .child(NodeKind::Star)
            .or(result.child(NodeKind::Column))
            .is_some()
            && result.child(NodeKind::Alias).is_none()
    });
    let is_simple = from
        .and_then(Node::only_item)
        .is_some_and(|only| only.child(NodeKind::Alias).is_none());
    let select = source.ancestry().find(|node| node.is(NodeKind::Select));
    let mut changes = Vec::new();
    if let Some(tables) =
        tables.filter(|_| passes_columns_on && is_simple && holder.child(NodeKind::Names).is_none())
    {
        // Without an alias, the table would capture what is meant for its namesake further out.
        let mut outer = select.into_iter().flat_map(free_columns);
        let alias = match needed_alias(source) {
            [] if outer.any(|column| {
                column.source().and_then(Node::name).map(Node::word) == Some(tables)
            }) =>
            {
                free_name(source.script(), b"xyz")?
            }
            alias => alias,
        };
        changes.push(Change::replace(place, sql![tables, alias]));
    } else {
        let values: Vec<_> = results.columns().collect();
        changes.push(tables.map_or(source.remove(), |tables| Change::replace(place, tables)));
        changes.extend(substitute(source, |index, place| match values.get(index) {
            Some(&result) if result.parent() == Some(results) => result
                .value()
                .map_or(b"1".into(), |value| fitted(value.text(), value, place)),
            column => column
                .and_then(|c| c.name())
                .map_or(&b"1"[..], Node::word)
                .into(),
        }));
    }
    if let Some((select, condition)) =
        select.zip(inner.child(NodeKind::Where).and_then(Node::value))
    {
        changes.extend(add_condition(select, condition.text()));
    }
    changes.extend(drop_if_unread(holder, source));
    Some(changes)
}
