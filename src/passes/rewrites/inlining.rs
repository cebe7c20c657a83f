//! A source, table, window or alias gives way to what it stands for.

use crate::outline::{Node, NodeKind as N};
use crate::passes::support::prelude::*;
use crate::passes::support::*;

/// What defines the rows of a source that is read: itself if it is a subquery.
fn holder_of(source: Node) -> Option<Node> {
    source
        .query()
        .map(|_| source)
        .or(source.table())
        .filter(|_| source.is_item())
}

/// The changes that remove `table` and all that is done to it, if only `reader` reads it.
fn undefine_if_unread(table: Node, reader: Node) -> Vec<Change> {
    let reads =
        |user: Node| !reader.contains(user) && user.inside(N::Source).is_none_or(Node::is_item);
    if table == reader || table.uses().any(reads) {
        Vec::new()
    } else {
        undefine(table, &[reader])
    }
}

pub const SUBSTITUTE_ROWS: Pass = Pass {
    name: "substitute-rows",
    stage: Stage::Rewrites,
    finders: &[At(&[N::Source], substitute_rows)],
    examples: &[
        "CREATE TABLE t(a); INSERT INTO t VALUES (5); SELECT a / 2 FROM t => SELECT 5 / 2",
        "CREATE TABLE t(a REAL, b); INSERT INTO t(a) VALUES (5); SELECT * FROM t => SELECT 5.0, NULL",
        "SELECT -a FROM (SELECT 1 a UNION SELECT 2) => SELECT -1 UNION SELECT -2",
        "CREATE TABLE t(a COLLATE RTRIM); INSERT INTO t SELECT 'x'; SELECT a > 'y' FROM t => SELECT 'x' COLLATE RTRIM > 'y'",
        "SELECT a * 3 FROM (SELECT 1 + 2 a) => SELECT (1 + 2) * 3",
        "WITH c(a) AS (VALUES (1), (2)) SELECT b FROM u JOIN c ON a = b => SELECT b FROM u WHERE 2 = b",
        "SELECT a FROM (SELECT a FROM t) =/>",
    ],
};

/// More rows than this are first thinned out by deletion.
const MOST_SUBSTITUTED: usize = 4;

fn substitute_rows(source: Node, edits: &mut Edits) -> Option<()> {
    let holder = holder_of(source)?;
    let contents = Contents::of(holder);
    let count = contents.rows.len();
    (count <= MOST_SUBSTITUTED && contents.columns.len() == source.fields().len()).then_some(())?;
    // The condition that joined it, or that joins the next to it, lives on in `WHERE`.
    let next = source.parent()?.item(1).filter(|_| source.position() == 0);
    let condition = all![[source], next].find_map(|source| source.child(N::On)?.value());
    let with_row = |row: usize, casts: bool| {
        let mut changes = inline_source(source, |index, place| match contents.value(row, index) {
            _ if casts => contents.cast(row, index),
            Some(value) => fitted(&contents.stored(row, index), value, place),
            None => contents.stored(row, index),
        });
        changes
            .extend(condition.and_then(|test| add_condition(source, &test.text_after(&changes))));
        all![source.remove(), changes].collect::<Vec<_>>()
    };
    let definition = undefine_if_unread(holder, source);
    for row in 0..count {
        edits.add(
            if count == 1 { Even } else { Unlikely },
            all![with_row(row, false), definition.clone()],
        )?;
    }
    if count == 1 && contents.is_typed() {
        return edits.add(LongShot, all![with_row(0, true), definition]);
    }
    let select = source.enclosing(N::Select).filter(|_| count > 1)?;
    let selects: Vec<_> = (0..count)
        .map(|row| select.text_after(&with_row(row, false)))
        .collect();
    let mut add = |union: &[u8]| {
        edits.add(
            Doubtful,
            all![select.replace(selects.join(union)), definition.clone()],
        )
    };
    add(b" UNION ALL ")?;
    // Without `ALL`, the rows were sorted.
    holder
        .query()
        .filter(|query| query.count() == count && query.child(N::Modifier).is_none())?;
    add(b" UNION ")
}

#[rustfmt::skip]
pub const FLATTEN_SOURCES: Pass = Pass {
    name: "flatten-sources",
    stage: Stage::Rewrites,
    finders: &[At(&[N::Source], flatten_source), Rules(&[
        Rule(N::Source, Even, "( $t $j.. ) ON|USING $c => $t $j",
            "SELECT 1 FROM u JOIN (t JOIN v ON a) ON b => SELECT 1 FROM u JOIN t JOIN v ON a"),
    ])],
    examples: &[
        "SELECT b FROM (SELECT a + 1 b FROM t WHERE c) => SELECT a + 1 FROM t WHERE c",
        "CREATE VIEW v AS SELECT * FROM t; SELECT v.a FROM v => SELECT v.a FROM t v",
        "DELETE FROM t WHERE (SELECT a FROM (SELECT * FROM t) WHERE a < t.a) => DELETE FROM t WHERE (SELECT a FROM t x WHERE a < t.a)",
        "SELECT f(a) FROM (SELECT 2 a WHERE 0) => SELECT f(2) WHERE 0",
        "WITH c AS (SELECT a FROM c) VALUES (1) =/>",
    ],
};

/// The sources of a subquery, view or CTE take its place.
fn flatten_source(source: Node, edits: &mut Edits) -> Option<()> {
    let holder =
        holder_of(source).filter(|&holder| holder == source || !holder.contains(source))?;
    let (script, inner) = (source.script(), holder.query()?.only_item()?);
    let (from, results, filter) = (
        inner.child(N::From),
        inner.child(N::Results)?,
        inner.child(N::Where),
    );
    // With neither, it is a constant row, which another pass substitutes.
    from.or(filter)?;
    let tables =
        from.and_then(|from| Some(script.slice(from.item(0)?.span().start..from.span().end)));
    let place = source.span().start
        ..source
            .join_condition()
            .map_or(source.span().end, |c| c.span().start);
    let is_bare = |item: Node| item.child(N::Alias).is_none();
    let passes_columns_on = holder.child(N::Names).is_none()
        && from.and_then(Node::only_item).is_some_and(is_bare)
        && results.items().all(|result| {
            is_bare(result) && result.child(N::Star).or(result.child(N::Column)).is_some()
        });
    let mut changes = Vec::new();
    if let Some(table) = tables.filter(|_| passes_columns_on) {
        // Without an alias, the table would capture what is meant for its namesake further out.
        let outer = source
            .enclosing(N::Select)
            .into_iter()
            .flat_map(Node::free_columns);
        let captures = outer
            .filter_map(|column| column.source()?.name())
            .any(|name| name.word() == table);
        let alias = match needed_alias(source) {
            [] if captures => free_name(script, b"xyz")?,
            alias => alias,
        };
        changes.push(Change::replace(place, sql![table, alias]));
    } else {
        changes.push(tables.map_or(source.remove(), |tables| Change::replace(place, tables)));
        changes.extend(inline_source(source, |index, place| {
            let column = results.column(index);
            let value = column
                .filter(|own| own.parent() == Some(results))
                .and_then(Node::value);
            let name = column.and_then(Node::name).map_or(&b"1"[..], Node::word);
            value.map_or(name.into(), |value| fitted(value.text(), value, place))
        }));
    }
    let condition = filter.and_then(|filter| add_condition(source, filter.value()?.text()));
    edits.add(
        Doubtful,
        all![changes, condition, undefine_if_unread(holder, source)],
    )
}

pub const INLINE_TABLES: Pass = Pass {
    name: "inline-tables",
    stage: Stage::Rewrites,
    finders: &[Each(is_relation, inline_table)],
    examples: &[
        "CREATE TABLE t(a); INSERT INTO t VALUES (2), (1); SELECT a FROM t => SELECT a FROM (SELECT 2 a UNION ALL SELECT 1)",
        "CREATE TABLE t(a); SELECT t.a FROM t => SELECT t.a FROM (SELECT NULL a) t",
        "CREATE VIEW v(b) AS SELECT f(); SELECT b FROM v x => SELECT b FROM (SELECT f() b) x",
        "WITH c AS (SELECT 1) SELECT 2 IN c => SELECT 2 IN (SELECT 1)",
        "CREATE TABLE t(a); INSERT INTO t SELECT b FROM u; SELECT a FROM t => SELECT a FROM (SELECT b a FROM u)",
        "WITH c AS (SELECT 1 UNION SELECT * FROM c) SELECT * FROM c =/>",
    ],
};

/// More rows than this are first thinned out by deletion.
const MOST_INLINED: usize = 16;

/// Queries that give the rows of `table`, or enough of its shape.
fn queries_for(table: Node) -> Vec<Vec<u8>> {
    let contents = Contents::of(table);
    let names: Vec<_> = table.columns().map(name_if_read).collect();
    match (
        table.query().or_else(|| contents.inserts.last()?.query()),
        contents.rows.len(),
    ) {
        (Some(query), _) if contents.inserts.is_empty() && table.child(N::Names).is_none() => {
            vec![query.text().into()]
        }
        (Some(query), 0) => named_query(query, &names).into_iter().collect(),
        (_, count) if names.is_empty() || count > MOST_INLINED => Vec::new(),
        (_, 0) => {
            let nulls = union_of(&[vec![b"NULL".to_vec(); names.len()]], &names);
            vec![sql![nulls, "WHERE 0"], nulls]
        }
        _ => contents.queries(&names),
    }
}

fn inline_table(table: Node, edits: &mut Edits) -> Option<()> {
    let after_in = table.uses().filter(|user| user.is_item());
    let objects: Vec<_> = table
        .readers()
        .filter_map(|source| source.child(N::Object))
        .chain(after_in)
        .collect();
    (!objects.is_empty() && objects.iter().all(|&object| !table.contains(object))).then_some(())?;
    for query in queries_for(table) {
        let inline = |object: &Node| {
            let unaliased = object
                .inside(N::Source)
                .filter(|source| source.child(N::Alias).is_none());
            object.replace(sql![
                "(",
                query,
                ")",
                unaliased.map_or(&[][..], needed_alias)
            ])
        };
        let tier = if table.is(N::CreateVirtual) {
            LongShot
        } else {
            Doubtful
        };
        edits.add(
            tier,
            all![objects.iter().map(inline), undefine(table, &objects)],
        )?;
    }
    Some(())
}

pub const INLINE_WINDOWS: Pass = Pass {
    name: "inline-windows",
    stage: Stage::Rewrites,
    finders: &[At(&[N::NamedWindow], inline_window)],
    examples: &[
        "SELECT f() OVER w FROM t WINDOW w AS (ORDER BY a) => SELECT f() OVER (ORDER BY a) FROM t",
        "SELECT 1 WINDOW w AS () =/>",
    ],
};

fn inline_window(named: Node, edits: &mut Edits) -> Option<()> {
    let window = named
        .child(N::Window)
        .filter(|window| window.size() > 1 && named.is_used())?;
    let inline = |user: Node| {
        let span = if user.inside(N::Over).is_some() {
            window.span()
        } else {
            window.interior()
        };
        user.replace(named.script().slice(span))
    };
    edits.add(Likely, all![named.remove(), named.uses().map(inline)])
}

pub const DROP_ALIASES: Pass = Pass {
    name: "drop-aliases",
    stage: Stage::Rewrites,
    finders: &[At(&[N::Alias], drop_alias)],
    examples: &[
        "SELECT 2 FROM (SELECT 1 a) WHERE a => SELECT 2 FROM (SELECT 1) WHERE 1",
        "SELECT a FROM (SELECT f() a) ORDER BY a => SELECT * FROM (SELECT f()) ORDER BY 1",
        "SELECT b FROM (SELECT a b FROM t) => SELECT a FROM (SELECT a FROM t)",
        "SELECT x.a FROM t x, u => SELECT t.a FROM t, u",
        "SELECT 1 a FROM t x =/>",
    ],
};

fn drop_alias(alias: Node, edits: &mut Edits) -> Option<()> {
    let owner = alias.parent().filter(|owner| owner.is_used())?;
    if let Some(table) = owner.child(N::Object) {
        let requalify =
            |user: Node| Some(user.child(N::Qualifier)?.replace(sql![table.word(), "."]));
        return edits.add_together(
            Safe,
            all![alias.remove(), owner.uses().filter_map(requalify)],
        );
    }
    let value = owner.value().filter(|_| owner.is(N::Result))?.bare();
    if value.is(N::Column) {
        edits.add(
            Likely,
            all![alias.remove(), redirect_column(owner, value.word())],
        )?;
    }
    let by_value = |user: Node| match value.is_constant() || user.source().is_none() {
        true => inline_use(user, &fitted(value.text(), value, user)),
        false => inline_use(user, b"1"),
    };
    let positional = owner
        .uses()
        .map(|user| by_position(user).unwrap_or_else(|| by_value(user)));
    edits.add(Doubtful, all![alias.remove(), positional])?;
    edits.add(Doubtful, all![alias.remove(), owner.uses().map(by_value)])
}

/// Refers to a column without its name: as `*` among results, or as a number in `ORDER BY`.
fn by_position(user: Node) -> Option<Change> {
    if let Some(result) = user.inside(N::Result) {
        return Some(result.replace("*"));
    }
    let shows = |column: Node| {
        [Some(column), column.child(N::Column).and_then(Node::target)].contains(&user.target())
    };
    let index = user.parent()?.ordered()?.columns().position(shows)?;
    Some(user.replace((index + 1).to_string()))
}
