//! Times the tokenizer and the splitter beside SQLite's C code and two Rust crates, and fails if a
//! target is missed. `CORPUS` names a folder of cases to use as the dense input.

use std::ffi::CString;
use std::fmt::Write;
use std::hint::black_box;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use fastrand::Rng;
use lexer_tests::{inputs, sqlite};
use sql_reducer::lexer::{
    StatementKind, StatementReader, Token, is_complete, statements, tokenize,
};
use sqlite3_parser::lexer::{Scanner, sql::Tokenizer};
use sqlparser::dialect::SQLiteDialect;

const SIZE: usize = 10_000_000;
const ROUNDS: usize = 5;

fn main() -> ExitCode {
    let mut met = true;
    for (name, sql, over_c, over_peers) in [
        ("Dense fuzzer SQL", dense(), 1.2, 3.0),
        ("Dump with long values", dump(), 3.0, 10.0),
    ] {
        println!("{name}, {:.1} MB", sql.len() as f64 / 1e6);
        met &= tokenizing(&sql, over_c, over_peers);
        met &= splitting(&sql);
    }
    met &= hostile();
    if met {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

fn tokenizing(sql: &str, over_c: f64, over_peers: f64) -> bool {
    let c_sql = CString::new(sql).unwrap();
    let significant = || consume(tokenize(sql).significant());
    let c = || sqlite::count_significant(&c_sql);
    assert_eq!(significant(), c());
    let [ours, significant, c, sqlite3_parser, sqlparser] = speeds(
        sql,
        [
            &|| consume(tokenize(sql)),
            &significant,
            &c,
            &|| sqlite3_parser(sql),
            &|| sqlparser(sql),
        ],
    );
    println!(
        "  {:<18}{ours:>7.0} MB/s ({significant:.0} with .significant())",
        "tokenize"
    );
    compare("sqlite3GetToken", c, ours, over_c)
        & compare("sqlite3-parser", sqlite3_parser, ours, over_peers)
        & compare("sqlparser", sqlparser, ours, over_peers)
}

/// Hiding each kind from the optimiser keeps it from skipping the keyword lookup.
fn consume(tokens: impl Iterator<Item = Token>) -> usize {
    let mut count = 0;
    for token in tokens {
        black_box(token.kind);
        count += 1;
    }
    count
}

fn splitting(sql: &str) -> bool {
    let pieces: Vec<_> = statements(sql)
        .map(|piece| CString::new(&sql[piece.span()]).unwrap())
        .collect();
    let c = || {
        pieces
            .iter()
            .filter(|piece| sqlite::is_complete(piece))
            .count()
    };
    let [ours, c] = speeds(sql, [&|| statements(sql).count(), &c]);
    println!("  {:<18}{ours:>7.0} MB/s", "statements");
    compare("sqlite3_complete", c, ours, 2.0)
}

/// Ten times the input must take about ten times as long; a quadratic scan would take a hundred.
fn hostile() -> bool {
    println!("Unterminated openers, 1 MB then 10 MB, through every entry point");
    let mut met = true;
    for opener in [
        "/* ", "--", "'' ", "'a''", "\"a\"\"", "[", "x'0", "$a(", "(",
    ] {
        let [small, large] = [SIZE / 10, SIZE].map(|size| {
            let sql = opener.repeat(size / opener.len());
            let everything = || {
                let streamed = StatementReader::new(sql.as_bytes())
                    .next_statement()
                    .unwrap()
                    .is_some();
                black_box((streamed, is_complete(&sql), statements(&sql).count()));
                tokenize(&sql).count()
            };
            speeds(&sql, [&everything])[0]
        });
        let linear = large > small / 5.0;
        println!(
            "  {opener:<18}{small:>7.0} MB/s {large:>7.0} MB/s  {}",
            verdict(linear)
        );
        met &= linear;
    }
    met
}

/// The best MB/s of each contender. They take turns, so that a slow moment is not one's alone.
fn speeds<const N: usize>(sql: &str, contenders: [&dyn Fn() -> usize; N]) -> [f64; N] {
    let mut best = [0.0_f64; N];
    for _ in 0..ROUNDS {
        for (best, contender) in best.iter_mut().zip(contenders) {
            let start = Instant::now();
            black_box(black_box(contender)());
            *best = best.max(sql.len() as f64 / 1e6 / start.elapsed().as_secs_f64());
        }
    }
    best
}

fn compare(name: &str, theirs: f64, ours: f64, target: f64) -> bool {
    let ratio = ours / theirs;
    let met = ratio >= target;
    println!(
        "  {name:<18}{theirs:>7.0} MB/s {ratio:>6.2}x  target {target:>2}x {}",
        verdict(met)
    );
    met
}

fn verdict(met: bool) -> &'static str {
    if met { "ok" } else { "MISSED" }
}

fn sqlite3_parser(sql: &str) -> usize {
    let mut scanner = Scanner::new(Tokenizer::new());
    std::iter::from_fn(|| scanner.scan(sql.as_bytes()).unwrap().1).count()
}

fn sqlparser(sql: &str) -> usize {
    sqlparser::tokenizer::Tokenizer::new(&SQLiteDialect {}, sql)
        .tokenize()
        .unwrap()
        .len()
}

/// Statements drawn at random, because a branch predictor learns a script that merely repeats.
fn dense() -> String {
    let scripts = match std::env::var_os("CORPUS") {
        Some(folder) => inputs::cases(Path::new(&folder), ""),
        None => inputs::cases(&inputs::corpus_folder(), "fuzzer"),
    };
    let bodies: Vec<_> = scripts
        .iter()
        .flat_map(|script| {
            statements(script)
                .filter(|statement| {
                    statement.kind == StatementKind::Sql && !statement.body().is_empty()
                })
                .map(|statement| String::from_utf8_lossy(&script[statement.body()]))
        })
        .collect();
    fill(|sql, rng| writeln!(sql, "{};", rng.choice(&bodies).unwrap()).unwrap())
}

/// Rows as `.dump` writes them, with 0.2 to 4 kB of prose and a blob of 0.1 to 2 kB.
fn dump() -> String {
    fill(|sql, rng| {
        write!(sql, "INSERT INTO documents VALUES({},'", rng.u32(..)).unwrap();
        for _ in 0..rng.usize(30..600) {
            sql.extend((0..rng.usize(2..10)).map(|_| rng.lowercase()));
            sql.push_str(if rng.u8(..100) == 0 { "''s " } else { " " });
        }
        sql.push_str("',X'");
        sql.extend((0..2 * rng.usize(100..2000)).map(|_| rng.digit(16)));
        sql.push_str("');\n");
    })
}

fn fill(append: impl Fn(&mut String, &mut Rng)) -> String {
    let (mut sql, mut rng) = (String::new(), Rng::with_seed(1));
    while sql.len() < SIZE {
        append(&mut sql, &mut rng);
    }
    sql
}
