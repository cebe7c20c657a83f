//! Prints each token of standard input with its line, column and kind.
//!
//! ```sh
//! echo "SELECT x'ff', 1e" | cargo run -q --no-default-features --example tokens
//! ```

use std::io::{self, BufWriter, Read, Write};

use sql_reducer::lexer::{LineIndex, tokenize};

fn main() -> io::Result<()> {
    let mut sql = Vec::new();
    io::stdin().read_to_end(&mut sql)?;
    let lines = LineIndex::new(&sql);
    let mut output = BufWriter::new(io::stdout().lock());
    for token in tokenize(&sql) {
        let position = lines.position(token.span().start);
        let text = String::from_utf8_lossy(&sql[token.span()]);
        writeln!(output, "{position}\t{:?}\t{text:?}", token.kind)?;
    }
    output.flush()
}
