//! Seeded properties of the reducer as a library, on random scripts and random oracles.

#![cfg(feature = "reducer")]

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::{env, fs};

use fastrand::Rng;
use rusqlite::Connection;
use rusqlite::types::Value;
use sql_reducer::dialect::Dialect;
use sql_reducer::lexer::{Keyword, tokenize};
use sql_reducer::outline::{Flaw, Outline};
use sql_reducer::passes::{FAMILIES, Tier};
use sql_reducer::script::{Change, Power, Script};
use sql_reducer::search::{Cascade, Settings, Strategy, drive};

/// `ROUNDS=5000 cargo test --release --test properties` searches harder.
fn seeds() -> impl Iterator<Item = (u64, Rng)> {
    let rounds = env::var("ROUNDS").map_or(60, |rounds| rounds.parse().unwrap());
    (0..rounds).map(|seed| (seed, Rng::with_seed(seed)))
}

const ODDITIES: [&[u8]; 22] = [
    b"(",
    b")",
    b",",
    b";",
    b".",
    b"*",
    b"-",
    b"=",
    b"'",
    b"\"",
    b"[x]",
    b"1",
    b".5",
    b"x'0a'",
    b"-- c\n",
    b"/* c */",
    b"\nGO\n",
    b"\n.print a\n",
    b"\xff",
    b"\0",
    b"\r\n",
    b"\xef\xbb\xbf",
];

fn words(text: &[u8]) -> Vec<&[u8]> {
    tokenize(text)
        .significant()
        .map(|token| &text[token.span()])
        .collect()
}

/// A few of the passes' own examples, which between them use most of the language, with damage.
fn random_script(rng: &mut Rng) -> Vec<u8> {
    let passes = FAMILIES.iter().flat_map(|family| family.passes);
    let examples: Vec<_> = passes.flat_map(|pass| pass.examples()).collect();
    let mut pieces: Vec<&[u8]> = Vec::new();
    for _ in 0..rng.usize(1..4) {
        pieces.extend(words(rng.choice(&examples).unwrap().0.as_bytes()));
        pieces.push(b";");
    }
    for _ in 0..rng.usize(0..5) {
        let at = rng.usize(..pieces.len());
        match rng.u8(..4) {
            0 if pieces.len() > 1 => drop(pieces.remove(at)),
            1 => pieces.insert(at, rng.choice(Keyword::ALL).unwrap().as_str().as_bytes()),
            2 => pieces.insert(at, pieces[rng.usize(..pieces.len())]),
            _ => pieces.insert(at, rng.choice(ODDITIES).unwrap()),
        }
    }
    pieces.join(&b' ')
}

/// Wants a few of the script's words, and also refuses some scripts for no reason.
fn random_oracle(script: &[u8], rng: &mut Rng) -> impl Fn(&[u8]) -> bool + Sync + use<> {
    let all = words(script);
    let wanted: Vec<_> = rng.choose_multiple(all.iter().map(|word| word.to_vec()), 3);
    let (original, fussiness) = (script.to_vec(), rng.u64(..40));
    move |candidate: &[u8]| {
        let hash = candidate
            .iter()
            .fold(7_u64, |hash, &b| hash.wrapping_mul(31) ^ u64::from(b));
        let present = words(candidate);
        candidate == original
            || hash % 101 >= fussiness && wanted.iter().all(|word| present.contains(&&word[..]))
    }
}

fn reduce_serially(input: &[u8], oracle: impl Fn(&[u8]) -> bool) -> Outline {
    let mut cascade = Cascade::new(Arc::new(input.to_vec()), &[]);
    while let Some(candidate) = cascade.candidate() {
        cascade.advance(oracle(&candidate.text.bytes));
    }
    let dialect = Script::new(Arc::new(input.to_vec())).dialect();
    Script::in_dialect(cascade.best().bytes.clone(), dialect).into()
}

fn spellings(script: &Outline) -> Vec<&[u8]> {
    (0..script.tokens().len())
        .map(|index| script.spelling(index))
        .collect()
}

#[test]
fn results_pass_are_no_larger_and_are_one_minimal() {
    for (seed, mut rng) in seeds() {
        let input = random_script(&mut rng);
        let oracle = random_oracle(&input, &mut rng);
        let result = reduce_serially(&input, &oracle);
        assert!(oracle(result.text()), "seed {seed}");
        assert!(
            !Outline::new(Arc::new(input.clone())).is_smaller_than(&result),
            "seed {seed}"
        );
        // The search's own lies between these two: it is taken once statements have been cut.
        let original = Script::new(Arc::new(input.clone()));
        let powers = [Power::of(&original), Power::new([&original], &result)];
        for index in 0..result.tokens().len() {
            let shorter = result.apply([&Change::delete(index..index + 1)]);
            let counts = shorter.is_smaller_than(&result)
                && !shorter.tokens().is_empty()
                && powers.iter().all(|power| power.allows(&result, &shorter))
                && shorter.illegal_tokens() <= result.illegal_tokens();
            assert!(
                !counts || !oracle(shorter.text()),
                "seed {seed}, token {index} of {:?} from {:?}",
                String::from_utf8_lossy(result.text()),
                String::from_utf8_lossy(&input)
            );
        }
    }
}

#[test]
fn any_number_of_jobs_gives_the_serial_result() {
    for (seed, mut rng) in seeds().step_by(3) {
        let input = Arc::new(random_script(&mut rng));
        let oracle = random_oracle(&input, &mut rng);
        let settings = Settings {
            jobs: NonZeroUsize::new(rng.usize(1..9)).unwrap(),
            ..Settings::default()
        };
        let start = |input| Cascade::new(input, &[]);
        let parallel = drive(&input, start, &oracle, &settings, &mut ()).unwrap();
        assert_eq!(
            &parallel.result.bytes,
            reduce_serially(&input, &oracle).text(),
            "seed {seed}"
        );
    }
}

/// The same bytes on any number of jobs rest on this.
#[test]
fn every_pass_gives_the_same_candidates_each_time_on_any_script() {
    for (seed, mut rng) in seeds() {
        let text = Arc::new(random_script(&mut rng));
        let candidates = || -> Vec<_> {
            let script = Outline::new(text.clone());
            assert_eq!(script.apply([]).text(), &text, "seed {seed}");
            let passes = FAMILIES.iter().flat_map(|family| family.passes);
            let edits = passes.flat_map(|pass| pass.edits_at_any_size(&script, &|| false));
            edits
                .map(|edit| script.apply(&edit.changes).text().clone())
                .collect()
        };
        assert_eq!(candidates(), candidates(), "seed {seed}");
    }
}

fn random_expression(rng: &mut Rng, depth: u8) -> String {
    const OPERATORS: [&str; 13] = [
        "+", "-", "*", "/", "%", "||", "<", "=", "&", "AND", "OR", "IS", "IS NOT",
    ];
    let (choice, operator) = (rng.u8(..6), rng.choice(OPERATORS).unwrap());
    if depth == 0 {
        return rng
            .choice(["0", "1", "2", "7", "t.a", "NULL"])
            .unwrap()
            .into();
    }
    let [left, right] = [depth - 1, rng.u8(..depth)].map(|depth| random_expression(rng, depth));
    match choice {
        0 => format!("(NOT {left})"),
        1 => format!("(- {left})"),
        2 => format!("({left} BETWEEN {right} AND 5)"),
        _ => format!("({left} {operator} {right})"),
    }
}

#[test]
fn edits_that_claim_to_keep_the_meaning_keep_the_answer_of_sqlite() {
    let database = Connection::open_in_memory().unwrap();
    let answer = |sql: &[u8]| {
        database.query_row(str::from_utf8(sql).unwrap(), [], |row| {
            row.get::<_, Value>(0)
        })
    };
    let mut checked = 0;
    for (_, mut rng) in seeds().chain(seeds().map(|(seed, _)| (seed, Rng::with_seed(!seed)))) {
        let sql = format!(
            "SELECT {} AS b FROM (SELECT 3 AS a) AS t;",
            random_expression(&mut rng, 3)
        );
        let script = Outline::from(&*sql);
        let passes = FAMILIES.iter().flat_map(|family| family.passes);
        for edit in passes.flat_map(|pass| pass.edits(&script, &|| false)) {
            if edit.tier == Tier::Safe {
                let edited = script.apply(&edit.changes);
                let shown = String::from_utf8_lossy(edited.text());
                assert_eq!(
                    answer(edited.text()),
                    answer(sql.as_bytes()),
                    "{sql} -> {shown}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 500);
}

#[test]
fn the_four_token_families_reduce_a_dialect_that_no_outline_knows() {
    let is_kept = |name: &str| ["statements", "groups", "tokens", "literals"].contains(&name);
    let others = FAMILIES.iter().filter(|family| !is_kept(family.name));
    let skipped: Vec<_> = others.map(|family| family.name.to_owned()).collect();
    let input =
        "FETCH one; MATCH (p WITH (x, y, needle('Alice Smith', 4711), z)) YIELD q r s; STOP";
    let mut cascade = Cascade::new(Arc::new(input.into()), &skipped);
    while let Some(candidate) = cascade.candidate() {
        let text = String::from_utf8_lossy(&candidate.text.bytes);
        cascade.advance(text.contains("MATCH") && text.contains("needle('") && text.contains(')'));
    }
    assert_eq!(cascade.best().bytes.trim_ascii(), b"MATCH needle('a')");
}

#[test]
fn tidying_and_deleting_never_fuse_tokens() {
    for (seed, mut rng) in seeds() {
        let script = Outline::new(Arc::new(random_script(&mut rng)));
        let mut expected = spellings(&script);
        // At the start of a statement, these would turn SQL into a line for the shell, or back.
        // A row of `COPY` data is one token only while its statement is whole.
        if script.dialect() != Dialect::Sqlite
            || expected
                .iter()
                .any(|word| word.starts_with(b".") || *word == b"GO")
        {
            continue;
        }
        let index = rng.usize(..expected.len());
        let tidy = Change::Tidy(0..expected.len() + 1);
        expected.remove(index);
        let deletion = Change::delete(index..index + 1);
        for changes in [vec![&deletion], vec![&deletion, &tidy]] {
            assert_eq!(spellings(&script.apply(changes)), expected, "seed {seed}");
        }
    }
}

#[test]
fn the_outline_finds_no_syntax_flaw_in_valid_sql() {
    let mut checked = 0;
    for case in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus")).unwrap() {
        let path = case.unwrap().path().join("original_test.sql");
        if let Ok(text) = fs::read(&path) {
            assert_eq!(
                Outline::new(Arc::new(text)).flaws(Flaw::Syntax),
                0,
                "{path:?}"
            );
            checked += 1;
        }
    }
    assert!(checked >= 12);
}

#[test]
fn a_comment_or_spacing_that_the_bug_needs_survives() {
    let has = |text: &[u8], part: &str| memchr::memmem::find(text, part.as_bytes()).is_some();
    let input = b"SELECT 1; /* x */ SELECT a,b /* key */ FROM t WHERE c  +  d; -- y\nSELECT 2;";
    let result = reduce_serially(input, |text| has(text, "/* key */") && has(text, "c  +  d"));
    assert_eq!(result.text().as_slice(), b"/* key */ c  +  d\n");
}

#[test]
fn other_dialects_do_not_hide_statements() {
    let filler = "INSERT INTO t VALUES (1, 'x');\n".repeat(40);
    for foreign in [
        r"INSERT INTO t VALUES (2, 'O\'Neil');",
        "COPY t FROM stdin;\nO'Neil\n\\.\nSELECT 1;",
        "CREATE TRIGGER r AFTER INSERT ON t EXECUTE FUNCTION f();",
        "CREATE FUNCTION f() RETURNS int AS $$ BEGIN RETURN 1; END $$;",
    ] {
        let input = format!("{foreign}\n{filler}SELECT needle;\n{filler}");
        let runs = std::cell::Cell::new(0);
        let result = reduce_serially(input.as_bytes(), |text| {
            runs.set(runs.get() + 1);
            memchr::memmem::find(text, b"SELECT needle").is_some()
        });
        assert_eq!(result.text().as_slice(), b"SELECT needle\n");
        assert!(runs.get() < 60, "{foreign}: {} runs", runs.get());
    }
}

#[test]
fn deep_nesting_is_reduced_in_few_runs_and_without_recursion() {
    let depth = 1000;
    for (open, close) in [
        ("(", ")"),
        ("f(1, ", ")"),
        ("(SELECT ", ")"),
        ("- ", ""),
        ("(", ""),
        ("(SELECT ", ""),
        ("f() OVER (ORDER BY ", ")"),
        ("* FROM (SELECT ", ")"),
        ("1 + ", ""),
        ("1 UNION SELECT ", ""),
        ("CASE WHEN 1 THEN ", " END"),
    ] {
        let input = format!("SELECT {}needle{}", open.repeat(depth), close.repeat(depth));
        let runs = std::cell::Cell::new(0);
        let result = reduce_serially(input.as_bytes(), |text| {
            runs.set(runs.get() + 1);
            words(text).contains(&&b"needle"[..])
        });
        assert_eq!(result.text().as_slice(), b"needle\n");
        assert!(runs.get() < 200, "{open}: {} runs", runs.get());
    }
}
