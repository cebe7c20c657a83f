//! Inputs for the tests and the benchmark.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use sql_reducer::lexer::Keyword;

/// One byte of each class that some rule tells apart.
pub const ALPHABET: &[u8] = b" \n\x0B'\"`[]();,.+-*/%|&~<>=!?$@:#_01aegx\\\x80\xEF\xBB\xBF";

/// Pieces that make interesting tokens and statements when glued together, between `¦`.
const FRAGMENTS: &str = ";¦;¦;¦ ¦ ¦ ¦\n¦\n¦\r\n¦\t¦\x0C¦\u{FEFF}¦é¦ſelect¦--¦-- c\n¦/*¦*/¦/* ; */¦''¦'a;b'¦\
    \"a\"¦[a]¦`a`¦x'¦X'0f'¦0x¦0X1F¦1_0¦1.¦.5¦e+¦E-7¦12¦->¦::¦$a¦$a(¦:a¦?1¦(¦)¦a_long_name¦\ngo\n¦\n GO¦\n/\n¦\
    \n.tables¦\n#¦explain ¦create ¦temp ¦trigger ¦CREATE TRIGGER ¦begin select ¦case 1 ¦end¦; END;";

/// Up to `pieces` fragments, keywords and single bytes, with nothing between them.
pub fn soup(rng: &mut Rng, pieces: usize) -> Vec<u8> {
    let fragments: Vec<_> = FRAGMENTS.split('¦').collect();
    let mut sql = Vec::new();
    for _ in 0..rng.usize(..=pieces) {
        match rng.u8(..8) {
            0 => sql.push(*rng.choice(ALPHABET).unwrap()),
            1 => sql.extend(rng.choice(Keyword::ALL).unwrap().as_str().bytes()),
            _ => sql.extend(rng.choice(&fragments).unwrap().bytes()),
        }
    }
    sql
}

/// The project's corpus folder.
pub fn corpus_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus")
}

/// The script of each case in `folder` whose name starts with `prefix`, in order of name.
pub fn cases(folder: &Path, prefix: &str) -> Vec<Vec<u8>> {
    let entries =
        fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut scripts: Vec<_> = entries
        .map(Result::unwrap)
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix))
        .map(|entry| entry.path().join("original_test.sql"))
        .filter(|script| script.is_file())
        .collect();
    assert!(!scripts.is_empty(), "no cases in {}", folder.display());
    scripts.sort();
    scripts
        .iter()
        .map(|script| fs::read(script).unwrap())
        .collect()
}
