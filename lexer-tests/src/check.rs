//! What must hold for any input. Each check panics with the input that breaks it.

use std::ffi::CString;
use std::io::{self, Read};

use sql_reducer::lexer::{
    Keyword, StatementKind, StatementReader, TokenKind, balanced_runs, is_complete, statements,
    tokenize,
};

use crate::sqlite;

/// Runs every check.
pub fn everything(sql: &[u8]) {
    agrees_with_sqlite(sql);
    tokens_tile(sql);
    statements_follow_tokens(sql);
    runs_nest(sql);
    chunked_equals_whole(sql, 1 + sql.len() % 7);
}

/// The same boundaries, classes and completeness as the C code, up to the first NUL.
pub fn agrees_with_sqlite(sql: &[u8]) {
    let sql = sql.split(|&byte| byte == 0).next().unwrap();
    let c_sql = CString::new(sql).unwrap();
    for token in tokenize(sql) {
        let text = &sql[token.span()];
        let (class, length) = sqlite::first_token(&c_sql.as_c_str()[token.span().start..]);
        let same_class = match token.kind {
            TokenKind::LineComment | TokenKind::BlockComment => class == "Comment",
            TokenKind::Identifier => class == "Name" && !matches!(text[0], b'"' | b'[' | b'`'),
            TokenKind::QuotedName => class == "Name" && matches!(text[0], b'"' | b'[' | b'`'),
            TokenKind::Keyword(keyword) => {
                class == "Keyword" && text.eq_ignore_ascii_case(keyword.as_str().as_bytes())
            }
            TokenKind::Integer | TokenKind::Float if text.contains(&b'_') => class == "Separated",
            kind => class == format!("{kind:?}"),
        };
        assert!(
            same_class && length == text.len(),
            "SQLite has {length} bytes of {class} for {token:?} in {c_sql:?}"
        );
    }
    assert_eq!(is_complete(sql), sqlite::is_complete(&c_sql), "{c_sql:?}");
}

/// Tokens concatenate to the input, and never cut a character.
pub fn tokens_tile(sql: &[u8]) {
    let text = str::from_utf8(sql).ok();
    let mut end = 0;
    for span in tokenize(sql).map(|token| token.span()) {
        assert!(
            span.start == end && span.end > end,
            "{}",
            sql.escape_ascii()
        );
        assert!(
            text.is_none_or(|text| text.is_char_boundary(span.end)),
            "{text:?}"
        );
        end = span.end;
    }
    assert_eq!(end, sql.len(), "{}", sql.escape_ascii());
}

/// The splitter skips most tokens, yet ends each statement where a walk over all of them would.
pub fn statements_follow_tokens(sql: &[u8]) {
    let shown = sql.escape_ascii();
    let mut end = 0;
    for statement in statements(sql) {
        let (span, body) = (statement.span(), statement.body());
        assert!(span.start == end && span.end > end, "{shown}");
        end = span.end;
        assert_eq!(
            tokenize(&sql[span.start..body.start]).significant().next(),
            None,
            "{shown}"
        );
        if statement.kind == StatementKind::ShellLine {
            continue;
        }
        let mut is_trigger = false;
        let mut terminator = None;
        for token in tokenize(&sql[span.start..]).significant() {
            if span.start + token.span().end > body.end {
                terminator = Some(&sql[span.start..][token.span()]);
                break;
            }
            is_trigger |= token.kind == TokenKind::Keyword(Keyword::Trigger);
            assert!(is_trigger || token.kind != TokenKind::Semicolon, "{shown}");
        }
        match terminator.map(<[u8]>::to_ascii_lowercase).as_deref() {
            None => assert_eq!(body.end, sql.len(), "{shown}"),
            Some(b";") => assert_eq!(&sql[body.end..end], b";", "{shown}"),
            Some(b"go" | b"/") => assert!(end == sql.len() || sql[end - 1] == b'\n', "{shown}"),
            Some(_) => panic!("no terminator after {statement:?} in {shown}"),
        }
    }
    assert_eq!(end, sql.len(), "{shown}");
}

/// Balanced runs come in order of opening and never cross.
pub fn runs_nest(sql: &[u8]) {
    let mut enclosing = Vec::new();
    for run in balanced_runs(tokenize(sql).map(|token| token.kind)) {
        while enclosing.pop_if(|close| *close < run.open).is_some() {}
        let fits = enclosing.last().is_none_or(|&close| run.close < close);
        assert!(
            run.open < run.close && fits,
            "{run:?} in {}",
            sql.escape_ascii()
        );
        enclosing.push(run.close);
    }
}

/// A reader that gets `chunk` bytes at a time finds the same statements.
pub fn chunked_equals_whole(sql: &[u8], chunk: usize) {
    let shown = sql.escape_ascii();
    let mut reader = StatementReader::new(Chunked { rest: sql, chunk });
    for whole in statements(sql) {
        let (statement, text) = reader.next_statement().unwrap().unwrap();
        assert_eq!(
            (
                statement.kind,
                text,
                &text[statement.span()],
                &text[statement.body()]
            ),
            (
                whole.kind,
                &sql[whole.span()],
                &sql[whole.span()],
                &sql[whole.body()]
            ),
            "in chunks of {chunk}: {shown}"
        );
    }
    assert_eq!(reader.next_statement().unwrap(), None, "{shown}");
}

struct Chunked<'a> {
    rest: &'a [u8],
    chunk: usize,
}

impl Read for Chunked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.rest).take(self.chunk as u64).read(buffer)
    }
}
