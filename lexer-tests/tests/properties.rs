//! Properties that need inputs of their own.

use std::io::{self, ErrorKind, Read};

use fastrand::Rng;
use lexer_tests::{check, inputs};
use sql_reducer::lexer::{
    LineIndex, StatementReader, TokenKind, is_complete, statements, tokenize,
};

#[test]
fn any_sequence_of_tokens_lexes_back_when_spaced() {
    let mut rng = Rng::with_seed(3);
    let soups: Vec<_> = (0..2000).map(|_| inputs::soup(&mut rng, 12)).collect();
    let legal: Vec<_> = soups
        .iter()
        .flat_map(|sql| {
            tokenize(sql)
                .significant()
                .map(|token| (token.kind, &sql[token.span()]))
        })
        .filter(|(kind, _)| *kind != TokenKind::Illegal)
        .collect();
    for _ in 0..5000 {
        let (mut sql, mut sequence) = (Vec::new(), Vec::new());
        for &(kind, text) in (0..10).map(|_| rng.choice(&legal).unwrap()) {
            sequence.push((kind, text));
            sql.extend([text, b" "].concat());
        }
        let again: Vec<_> = tokenize(&sql)
            .significant()
            .map(|token| (token.kind, &sql[token.span()]))
            .collect();
        assert_eq!(again, sequence);
    }
}

#[test]
fn positions_match_a_count_of_newlines() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..500 {
        let sql = inputs::soup(&mut rng, 20);
        let index = LineIndex::new(&sql);
        for offset in 0..=sql.len() {
            let lines: Vec<_> = sql[..offset].split(|&byte| byte == b'\n').collect();
            let position = index.position(offset);
            assert_eq!(
                (position.line, position.column),
                (lines.len(), lines.last().unwrap().len() + 1)
            );
        }
    }
}

/// A quadratic scan of these would not end, and a recursive one would overflow the stack.
#[test]
fn ten_megabytes_left_open() {
    for (opener, filler) in [
        ("", "/* "),
        ("", "--"),
        ("'", "a;"),
        ("\"", "a\"\""),
        ("", "["),
        ("x'", "0"),
        ("$a", "("),
    ] {
        let sql = opener.to_owned() + &filler.repeat(10_000_000 / filler.len());
        assert_eq!(
            (tokenize(&sql).count(), statements(&sql).count()),
            (1, 1),
            "{filler}"
        );
        assert!(!is_complete(&sql), "{filler}");
    }
}

#[test]
fn statements_longer_than_a_read() {
    let sql = format!("a;\n.b\nSELECT '{}';\n.c\n", "x;\n".repeat(300_000)).repeat(3);
    for chunk in [4096, 65_537, usize::MAX] {
        check::chunked_equals_whole(sql.as_bytes(), chunk);
    }
}

/// Yields the given results, one for each read.
struct Scripted<I>(I);

impl<'a, I: Iterator<Item = Result<&'a [u8], ErrorKind>>> Read for Scripted<I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(buffer.len() < 200_000, "the buffer grows with the input");
        self.0.next().unwrap_or(Ok(b""))?.read(buffer)
    }
}

#[test]
fn the_reader_holds_only_what_it_needs() {
    let line = format!("SELECT '{}';", "a".repeat(1000));
    let mut reader = StatementReader::new(Scripted(std::iter::repeat(Ok(line.as_bytes()))));
    for _ in 0..2000 {
        assert_eq!(reader.next_statement().unwrap().unwrap().1, line.as_bytes());
    }
}

#[test]
fn a_read_error_loses_nothing() {
    let reads = [
        Ok(&b"a; b"[..]),
        Err(ErrorKind::Interrupted),
        Err(ErrorKind::TimedOut),
        Ok(b"c;"),
    ];
    let mut reader = StatementReader::new(Scripted(reads.into_iter()));
    assert_eq!(reader.next_statement().unwrap().unwrap().1, b"a;");
    assert_eq!(
        reader.next_statement().unwrap_err().kind(),
        ErrorKind::TimedOut
    );
    assert_eq!(reader.next_statement().unwrap().unwrap().1, b" bc;");
    assert_eq!(reader.next_statement().unwrap(), None);
}
