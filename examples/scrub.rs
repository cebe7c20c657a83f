//! Copies standard input to standard output without its literals and comments, one statement at a
//! time, so a log of any size can be shared without its data.
//!
//! ```sh
//! echo "UPDATE users SET pin = 1234 WHERE name = 'O''Hara'" | cargo run -q --no-default-features --example scrub
//! ```

use std::io::{self, BufWriter, Write};

use sql_reducer::lexer::{StatementKind, StatementReader, TokenKind, tokenize};

fn main() -> io::Result<()> {
    let mut input = StatementReader::new(io::stdin().lock());
    let mut output = BufWriter::new(io::stdout().lock());
    while let Some((statement, text)) = input.next_statement()? {
        match statement.kind {
            StatementKind::Sql => scrub(text, &mut output)?,
            // Its arguments are not SQL, so nothing tells data from names: leave the line blank.
            StatementKind::ShellLine => {
                scrub(&text[..statement.body().start], &mut output)?;
                output.write_all(&text[statement.body().end..])?;
            }
        }
    }
    output.flush()
}

fn scrub(sql: &[u8], output: &mut impl Write) -> io::Result<()> {
    tokenize(sql).try_for_each(|token| {
        output.write_all(match token.kind {
            TokenKind::LineComment | TokenKind::BlockComment => b" ",
            // A string that a log cut short is an illegal token, and still data.
            kind if kind.is_literal() || kind == TokenKind::Illegal => b"?",
            _ => &sql[token.span()],
        })
    })
}
