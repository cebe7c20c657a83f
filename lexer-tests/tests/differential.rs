//! The tokenizer against SQLite's C code, and the properties of `check`, over many inputs.

use std::collections::BTreeSet;

use fastrand::Rng;
use lexer_tests::inputs::{self, ALPHABET};
use lexer_tests::{check, sqlite};
use sql_reducer::lexer::Keyword;

#[test]
fn the_keywords_are_sqlites() {
    let ours: BTreeSet<_> = Keyword::ALL
        .iter()
        .map(|keyword| keyword.as_str())
        .collect();
    assert_eq!(ours, sqlite::keywords().collect());
}

#[test]
fn keywords_and_their_near_misses() {
    for keyword in sqlite::keywords().map(str::as_bytes) {
        // The lookup takes another path for a word that ends within the first eight bytes.
        for indent in [&b""[..], b"        "] {
            check::agrees_with_sqlite(&[indent, &keyword.to_ascii_lowercase()].concat());
            for cut in 0..=keyword.len() {
                let (head, tail) = keyword.split_at(cut);
                check::agrees_with_sqlite(&[indent, head, b" ", tail, b" a", keyword].concat());
                for bit in (0..8).filter(|_| cut < keyword.len()) {
                    let flipped = [tail[0] ^ 1 << bit];
                    check::agrees_with_sqlite(&[indent, head, &flipped, &tail[1..]].concat());
                }
            }
        }
    }
}

#[test]
fn every_string_of_up_to_two_bytes() {
    let bytes: Vec<_> = (0..=u8::MAX).collect();
    each_string(&bytes, 2, &mut Vec::new(), check::everything);
}

#[test]
fn every_string_of_up_to_four_significant_bytes() {
    each_string(ALPHABET, 4, &mut Vec::new(), |sql| {
        check::agrees_with_sqlite(sql);
        check::tokens_tile(sql);
    });
}

#[test]
fn every_short_number_and_variable() {
    each_string(b"0x.e+_g", 6, &mut Vec::new(), check::agrees_with_sqlite);
    each_string(b"$:a() ;", 6, &mut Vec::new(), check::everything);
}

#[test]
fn every_short_order_of_the_words_that_matter_to_completeness() {
    const WORDS: [&str; 7] = [
        ";", "a ", "explain ", "create ", "temp ", "trigger ", "end ",
    ];
    each_string(&[0, 1, 2, 3, 4, 5, 6], 6, &mut Vec::new(), |indices| {
        let sql: String = indices
            .iter()
            .map(|&index| WORDS[usize::from(index)])
            .collect();
        check::agrees_with_sqlite(sql.as_bytes());
    });
}

#[test]
fn the_corpus() {
    for script in inputs::cases(&inputs::corpus_folder(), "") {
        check::agrees_with_sqlite(&script);
        check::statements_follow_tokens(&script);
        check::chunked_equals_whole(&script, 1000);
    }
}

#[test]
fn token_soup() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20_000 {
        check::everything(&inputs::soup(&mut rng, 24));
    }
}

#[test]
fn random_bytes() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..10_000 {
        let sql: Vec<_> = (0..rng.usize(..64)).map(|_| rng.u8(..)).collect();
        check::everything(&sql);
    }
}

fn each_string(alphabet: &[u8], room: usize, prefix: &mut Vec<u8>, check: fn(&[u8])) {
    check(prefix);
    for &byte in alphabet.iter().filter(|_| room > 0) {
        prefix.push(byte);
        each_string(alphabet, room - 1, prefix, check);
        prefix.pop();
    }
}
