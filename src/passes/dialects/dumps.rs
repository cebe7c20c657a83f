//! What dump tools write for their own clients: `COPY` rows, `DELIMITER`, version comments.

use bstr::ByteSlice;

use crate::dialect::Role;
use crate::outline::{Node, NodeKind as N};
use crate::passes::support::prelude::*;
use crate::passes::support::{number, quoted};

pub const USE_PLAIN_SQL: Pass = Pass {
    name: "use-plain-sql",
    stage: Stage::Statements,
    finders: &[
        At(&[N::Copy], use_insert),
        Tokens(open_comments),
        Tokens(drop_delimiters),
    ],
    examples: &[
        "CREATE TABLE t(a int, b text); COPY t (a, b) FROM stdin;\n1\tit's\\t\n\\N\t2\n\\.\n => CREATE TABLE t(a int, b text); INSERT INTO t (a, b) VALUES (1, 'it''s\t'), (NULL, '2');",
        "COPY t FROM stdin (FORMAT csv);\n1,2\n\\.\n =/>",
        "/*!50003 CREATE*/ /*!50003 VIEW v AS SELECT 1*/ => CREATE VIEW v AS SELECT 1",
        "DELIMITER //\nSELECT 1//\nDELIMITER ;\nSELECT 2 => SELECT 1; SELECT 2",
    ],
};

/// The fields of a row. With commas between them, quotes hide a comma.
fn fields(row: Node<'_>, separator: u8) -> Vec<&[u8]> {
    let mut is_quoted = false;
    let separates = |&byte: &u8| {
        is_quoted ^= byte == b'"' && separator == b',';
        byte == separator && !is_quoted
    };
    let line = row.text().lines().next().unwrap_or_default();
    line.split(separates).collect()
}

/// Whether `copy` has no options, so that tabs separate its fields and backslashes escape.
fn is_in_text_format(copy: Node) -> bool {
    let first_row = copy.item(0).map(|row| row.span().start);
    first_row.is_some_and(|row| {
        copy.child(N::Source).is_some() && copy.script().spells(row - 2, "stdin")
    })
}

/// More rows are first thinned out as they are, at one token each.
const MOST_ROWS: usize = 1000;

/// As `VALUES`, the rows are open to every other pass.
fn use_insert(copy: Node, edits: &mut Edits) -> Option<()> {
    (is_in_text_format(copy) && copy.count() <= MOST_ROWS).then_some(())?;
    let is_numeric = |column: Node| {
        let declared = column.child(N::Type)?.span().start;
        Some(copy.script().spells(
            declared,
            "bigint decimal double float int integer numeric real serial smallint",
        ))
    };
    let columns = copy.filled_columns().into_iter();
    let numeric: Vec<_> = columns.map(|column| column.and_then(is_numeric)).collect();
    let value = |(index, field): (usize, &[u8])| match field {
        br"\N" => b"NULL".to_vec(),
        _ if numeric.get(index) == Some(&Some(true)) && number(field).is_some() => field.to_vec(),
        _ => quoted(&unescaped(field)),
    };
    let row = |row| {
        let values: Vec<_> = fields(row, b'\t')
            .into_iter()
            .enumerate()
            .map(value)
            .collect();
        sql!["(", values.join(&b','), ")"]
    };
    let rows: Vec<_> = copy.items().map(row).collect();
    let (span, target) = (
        copy.span(),
        copy.child(N::Columns).or(copy.child(N::Source))?,
    );
    edits.add_together(
        Safe,
        [
            Change::replace(span.start..span.start + 1, "INSERT INTO"),
            Change::replace(
                target.span().end..span.end,
                sql!["VALUES", rows.join(&b','), ";"],
            ),
        ],
    )
}

/// Undoes the escapes that `COPY .. TO` writes.
fn unescaped(field: &[u8]) -> Vec<u8> {
    let mut bytes = field.iter().copied();
    let next = || match bytes.next()? {
        b'\\' => bytes.next().map(|letter| {
            b"btnvfr"
                .find_byte(letter)
                .map_or(letter, |offset| 8 + offset as u8)
        }),
        byte => Some(byte),
    };
    std::iter::from_fn(next).collect()
}

/// The server reads what is in `/*!50003 .. */` as if there were no comment.
fn open_comments(script: &Script, edits: &mut Edits) -> Option<()> {
    script.statements().iter().try_for_each(|statement| {
        let opens = |&index: &usize| {
            script.tokens()[index].role == Role::LiveComment
                && script.spelling(index).contains(&b'!')
        };
        let ends = |open| Some([open, script.closer(open)?]);
        let marks = statement.clone().filter(opens).filter_map(ends).flatten();
        edits.add_together(Safe, marks.map(|mark| Change::delete(mark..mark + 1)))
    })
}

/// Once no statement holds a semicolon, no other delimiter is needed.
fn drop_delimiters(script: &Script, edits: &mut Edits) -> Option<()> {
    let is_command = |&index: &usize| {
        let word = script.spelling(index).get(..9);
        script.tokens()[index].is_shell_line()
            && word.is_some_and(|word| word.eq_ignore_ascii_case(b"delimiter"))
    };
    let lasts = script
        .statements()
        .iter()
        .map(|statement| statement.end - 1);
    lasts.clone().find(is_command)?;
    let plain = |last: usize| match script.tokens()[last].kind {
        _ if is_command(&last) => Some(Change::delete(last..last + 1)),
        T::Semicolon => Some(Change::replace(last..last + 1, ";")),
        _ => None,
    };
    edits.add(Doubtful, lasts.filter_map(plain))
}

pub const DROP_COPY_COLUMNS: Pass = Pass {
    name: "drop-copy-columns",
    stage: Stage::Structure,
    finders: &[At(&[N::Copy], drop_copy_columns)],
    examples: &[
        "COPY t (a, b) FROM stdin;\n1\t2\n3\t4\n\\.\n => COPY t (b) FROM stdin; 2 4 \\.",
        "CREATE TABLE t(a int, b int); COPY t FROM stdin;\n1\t2\n\\.\n => CREATE TABLE t(a int); COPY t FROM stdin; 1 \\.",
        "COPY t (a, b) FROM stdin csv;\n1,\"2,3\"\n\\.\n => COPY t (a) FROM stdin csv; 1 \\.",
        "COPY t (a) FROM stdin;\n1\n\\.\n =/> COPY t FROM stdin;  \\.",
    ],
};

/// For a bug that needs the `COPY` itself.
fn drop_copy_columns(copy: Node, edits: &mut Edits) -> Option<()> {
    let columns: Vec<_> = match copy.child(N::Columns) {
        Some(list) => list.items().collect(),
        None => copy.table()?.columns().collect(),
    };
    let is_csv =
        (copy.span().start..copy.item(0)?.span().start).any(|i| copy.script().spells(i, "csv"));
    let separator = if is_csv { b',' } else { b'\t' };
    (columns.len() > 1).then_some(())?;
    columns.iter().enumerate().try_for_each(|(index, column)| {
        let narrow = |row: Node| {
            let mut fields = fields(row, separator);
            fields.drain(index.min(fields.len())..fields.len().min(index + 1));
            row.replace([fields.join(&separator), b"\n".into()].concat())
        };
        edits.add(Even, all![column.remove(), copy.items().map(narrow)])
    })
}
