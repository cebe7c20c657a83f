//! Undoing the tricks that save tokens and puzzle a reader. The oracle checks each step.

use std::io;
use std::sync::Arc;

use crate::lexer::Keyword;
use crate::outline::{Level, Node, NodeKind, Outline};
use crate::script::{Change, Power};

/// Enough for any script that people would read.
const MOST_RUNS: usize = 60;
const TYPES: [&str; 5] = ["NUMERIC", "INTEGER", "TEXT", "REAL", "BLOB"];

/// The ways to mend one place, best first.
type Choices = Vec<Vec<Change>>;

/// Each lists the places that it would mend. Mending one must take it off the list.
const RULES: [fn(&Outline) -> Vec<Choices>; 7] = [
    declare_tables,
    insert_values,
    name_types,
    compare_columns,
    index_columns,
    spell_out,
    end_statement,
];

/// `script` as a person would write it, as far as `keeps_bug` allows.
pub fn readable(
    script: &[u8],
    mut keeps_bug: impl FnMut(&[u8]) -> io::Result<bool>,
) -> io::Result<Vec<u8>> {
    let mut script = Outline::new(Arc::new(script.to_vec()));
    let power = Power::of(&script);
    let mut runs_left = MOST_RUNS;
    for rule in RULES {
        let mut refused = 0;
        'places: while let Some(choices) = rule(&script).into_iter().nth(refused) {
            for changes in choices {
                let Some(left) = runs_left.checked_sub(1) else {
                    break 'places;
                };
                runs_left = left;
                let candidate = script.apply(&changes);
                if power.allows(&script, &candidate) && keeps_bug(candidate.text())? {
                    script = candidate;
                    continue 'places;
                }
            }
            refused += 1;
        }
    }
    Ok(script.text().to_vec())
}

/// `CREATE TABLE t AS SELECT 1 a` to `CREATE TABLE t(a); INSERT INTO t VALUES (1)`
fn declare_tables(script: &Outline) -> Vec<Choices> {
    let declare = |table: Node| {
        let (query, name) = (table.query()?, table.name()?.text());
        let results = lone_row(query)?;
        let mut fresh = fresh_names(script);
        let column = |result: Node| match result.name() {
            Some(name) => Some(name.word().to_vec()),
            None => fresh.next(),
        };
        let columns: Vec<_> = results.items().map(column).collect::<Option<_>>()?;
        let columns = columns.join(&b',');
        let parts = [
            &b"("[..],
            &columns,
            b"); INSERT INTO ",
            name,
            &values(results)?[..],
        ];
        let from_as = query.span().start - 1..query.span().end;
        Some(vec![vec![Change::replace(from_as, parts.concat())]])
    };
    (script.all(NodeKind::CreateTable).filter_map(declare)).collect()
}

/// `INSERT INTO t SELECT 1` to `INSERT INTO t VALUES (1)`
fn insert_values(script: &Outline) -> Vec<Choices> {
    let queries = script.all(NodeKind::Insert).filter_map(Node::query);
    let mend = |query: Node| Some(vec![vec![query.replace(values(lone_row(query)?)?)]]);
    queries.filter_map(mend).collect()
}

/// The results of a query that has no other clause.
fn lone_row(query: Node) -> Option<Node> {
    let results = query.only_item()?.child(NodeKind::Results)?;
    (results.size() + 1 == query.size()).then_some(results)
}

fn values(results: Node) -> Option<Vec<u8>> {
    let texts = results.items().map(|result| Some(result.value()?.text()));
    let row = texts.collect::<Option<Vec<_>>>()?.join(&b',');
    Some([b" VALUES (", &*row, b")"].concat())
}

/// `CAST(1 AS)` to `CAST(1 AS NUMERIC)`; a type of one letter is as good as none.
fn name_types(script: &Outline) -> Vec<Choices> {
    let mend = |cast: Node| {
        let after_as = cast.value()?.span().end + 1;
        let written = after_as..after_as.max(cast.span().end - 1);
        let name = |name| vec![Change::replace(written.clone(), name)];
        let is_vague = written.end < cast.span().end && script.slice(written.clone()).len() <= 1;
        is_vague.then(|| TYPES.map(name).into())
    };
    script.all(NodeKind::Cast).filter_map(mend).collect()
}

/// `WHERE NULL IS NOT 1` to `WHERE a IS NOT 1`, with NULL stored in `a`.
fn compare_columns(script: &Outline) -> Vec<Choices> {
    let constants: Vec<_> = (script.root().subtree().filter_map(compared_constant)).collect();
    let mend = |&(constant, source): &(Node, Node)| {
        let relation = source.table().or_else(|| source.query())?;
        // A partial index and the query that uses it must go on saying the same.
        let read = |column: &[u8]| -> Vec<_> {
            let is_alike = |(other, its_source): &&(Node, Node)| {
                other.text() == constant.text()
                    && (*its_source == source || its_source.table() == Some(relation))
            };
            let alike = constants.iter().filter(is_alike);
            alike.map(|(other, _)| other.replace(column)).collect()
        };
        let mut choices = Choices::new();
        for (position, column) in source.columns().enumerate().take(3) {
            let Some(name) = column.name().map(Node::word) else {
                continue;
            };
            choices.push(read(name));
            let cells = rows(relation).filter_map(|row| row.value_at(position));
            let stores = cells.map(|cell| cell.replace(constant.text()));
            choices.push(stores.chain(read(name)).collect());
        }
        let name = fresh_names(script).next()?;
        choices.push([add_column(relation, &name, constant.text()), read(&name)].concat());
        Some(choices)
    };
    constants.iter().filter_map(mend).collect()
}

/// The telling operand of a test on constants alone in a `WHERE` or `ON`, and a source in scope.
fn compared_constant(test: Node) -> Option<(Node, Node)> {
    use NodeKind::{Literal, On, Operation, Where};
    if !matches!(test.kind(), Operation(Level::Equality | Level::Order))
        || !test.operands().all(|operand| operand.is(Literal))
    {
        return None;
    }
    let mut around = test.ancestry().skip_while(|n| n.kind().is_expression());
    around.next().filter(|n| n.is(Where) || n.is(On))?;
    let source = around.find(|n| !matches!(n.kind(), NodeKind::Source | NodeKind::From))?;
    let null = test.operands().find(|n| n.starts_with(Keyword::Null));
    Some((null.or(test.value())?, *source.sources().first()?))
}

/// The lists of values that fill a table or make up a query.
fn rows(relation: Node) -> impl Iterator<Item = Node> {
    let own = relation.query().unwrap_or(relation);
    let queries = relation.inserts().filter_map(Node::query).chain([own]);
    queries.flat_map(Node::projections)
}

fn add_column(relation: Node, name: &[u8], value: &[u8]) -> Vec<Change> {
    let extend = |list: Node, text: &[u8]| {
        let last = list.items().rfind(|item| !item.is(NodeKind::Constraint))?;
        Some(last.append([b", ", text].concat()))
    };
    let column_lists = relation.inserts().map(|i| i.child(NodeKind::Columns));
    let lists =
        column_lists.chain([NodeKind::Definitions, NodeKind::Names].map(|k| relation.child(k)));
    let named = [value, b" AS ", name].concat();
    let cells = rows(relation).map(|row| match row.is(NodeKind::Row) {
        true => extend(row, value),
        false => extend(row, &named),
    });
    let names = lists.flatten().map(|list| extend(list, name));
    names.chain(cells).flatten().collect()
}

/// `CREATE INDEX i ON t(1)` to `CREATE INDEX i ON t(a)`
fn index_columns(script: &Outline) -> Vec<Choices> {
    let mend = |index: Node| {
        let terms = index.child(NodeKind::Key)?.items();
        let mut keys = terms.map(|term| term.value().unwrap_or(term));
        let constant = keys.find(|key| key.is(NodeKind::Literal))?;
        let names = index.table()?.columns().filter_map(Node::name).take(3);
        Some(names.map(|n| vec![constant.replace(n.word())]).collect())
    };
    script.all(NodeKind::CreateIndex).filter_map(mend).collect()
}

/// `count()`, `a NOTNULL` and `1 a` to `count(*)`, `a IS NOT NULL` and `1 AS a`
fn spell_out(script: &Outline) -> Vec<Choices> {
    let mend = |node: Node| {
        let (start, end) = (node.span().start, node.span().end);
        match node.kind() {
            NodeKind::Alias if node.size() == 1 => Some(Change::insert(start, "AS")),
            NodeKind::Call if script.spelling(start).eq_ignore_ascii_case(b"count") => {
                let empty = node.child(NodeKind::Arguments).filter(|a| a.size() == 2)?;
                Some(empty.replace("(*)"))
            }
            NodeKind::Operation(Level::Equality) => match node.tokens().last()?.keyword()? {
                Keyword::Notnull => Some(Change::replace(end - 1..end, "IS NOT NULL")),
                Keyword::Isnull => Some(Change::replace(end - 1..end, "IS NULL")),
                _ => None,
            },
            _ => None,
        }
    };
    let changes = script.root().subtree().filter_map(mend);
    changes.map(|change| vec![vec![change]]).collect()
}

/// Pasted into a shell, a statement without its semicolon does not run.
fn end_statement(script: &Outline) -> Vec<Choices> {
    let last = script.root().children().next_back();
    let open = last.filter(|last| last.word() != b";" && !last.text().starts_with(b"."));
    Vec::from_iter(open.map(|last| vec![vec![last.append(";")]]))
}

/// The letters that the script does not use as names.
fn fresh_names(script: &Outline) -> impl Iterator<Item = Vec<u8>> {
    let is_free = |name: &Vec<u8>| {
        !(0..script.tokens().len()).any(|index| script.spelling(index).eq_ignore_ascii_case(name))
    };
    (b'a'..=b'z').map(|letter| vec![letter]).filter(is_free)
}

#[cfg(test)]
mod tests {
    use super::readable;

    fn mended(script: &str, needed: &str) -> String {
        let keeps = |text: &[u8]| Ok(String::from_utf8_lossy(text).contains(needed));
        String::from_utf8(readable(script.as_bytes(), keeps).unwrap()).unwrap()
    }

    #[test]
    fn shorthand_is_spelt_out_unless_the_bug_needs_it() {
        let script = "SELECT count(), CAST(1 AS) a WHERE a NOTNULL";
        assert_eq!(
            mended(script, ""),
            "SELECT count(*), CAST(1 AS NUMERIC) AS a WHERE a IS NOT NULL;\n"
        );
        assert_eq!(
            mended(script, "AS)"),
            "SELECT count(*), CAST(1 AS) AS a WHERE a IS NOT NULL;\n"
        );
    }

    #[test]
    fn what_names_a_file_stays_as_it_is() {
        let script = "SELECT writefile('f', count());\n";
        assert_eq!(mended(script, ""), script);
    }

    #[test]
    fn a_compared_constant_becomes_a_column() {
        let script = "CREATE TABLE t AS SELECT 1;\nCREATE INDEX i ON t(1) WHERE NULL NOTNULL;\n\
                      SELECT 1 FROM t WHERE NULL IS NOT 1\n";
        assert_eq!(
            mended(script, "NULL"),
            "CREATE TABLE t(a);\nINSERT INTO t VALUES (1);\n\
             CREATE INDEX i ON t(a) WHERE a IS NOT NULL;\nSELECT 1 FROM t WHERE a IS NOT 1;\n"
        );
        assert_eq!(
            mended("SELECT 1 FROM (SELECT 2 AS a) WHERE 3 > 1", "3"),
            "SELECT 1 FROM (SELECT 3 AS a) WHERE a > 1;\n"
        );
        assert_eq!(
            mended("SELECT 1 FROM (SELECT 2) WHERE 3 > 1", "2"),
            "SELECT 1 FROM (SELECT 2, 3 AS a) WHERE a > 1;\n"
        );
    }
}
