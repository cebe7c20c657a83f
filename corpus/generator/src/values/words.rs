//! Splits names and descriptions into stemmed keywords.

use heck::ToSnakeCase;
use rust_stemmers::{Algorithm, Stemmer};

/// These end a noun phrase: `country_of_birth` is a country.
const PREPOSITIONS: &str = "about as at by for from in into of on per to with";
const STOP_WORDS: &str = "a an and are be e eg g has have if is it its must not or s should that \
                          the their this which whose";
/// These say how a thing is written down, not what it is.
const FORM_WORDS: &str = "abbr abbreviation alpha char character code digit four iana id identifier \
                          iso key label letter name num number numeric three two value";
/// These are often glued to the word before them, as in `countrycode`.
const SUFFIXES: [&str; 3] = ["code", "name", "numeric"];

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub stem: String,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Says what a thing is: `country`.
    Subject,
    /// Says how it is written: `code`, `iso`.
    Form,
    Digits,
    Preposition,
    Stop,
}

pub fn stem(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(word).into_owned()
}

pub fn split(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    for part in text.to_snake_case().split('_') {
        let letters: Vec<char> = part.chars().collect();
        for run in letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
            let run: String = run.iter().collect();
            let start = SUFFIXES.iter().find_map(|suffix| run.strip_suffix(suffix));
            match start.filter(|start| start.len() >= 2) {
                Some(start) => words.extend([start, &run[start.len()..]].map(Word::new)),
                None => words.push(Word::new(&run)),
            }
        }
    }
    words
}

impl Word {
    fn new(text: &str) -> Word {
        let listed = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
        let role = match text {
            _ if text.starts_with(|c: char| c.is_ascii_digit()) => Role::Digits,
            _ if listed(PREPOSITIONS, text) => Role::Preposition,
            _ if listed(STOP_WORDS, text) => Role::Stop,
            _ if listed(FORM_WORDS, text.strip_suffix('s').unwrap_or(text)) => Role::Form,
            _ => Role::Subject,
        };
        Word {
            text: text.into(),
            stem: stem(text),
            role,
        }
    }

    pub fn is_any(&self, list: &[&str]) -> bool {
        list.contains(&self.text.as_str())
    }

    /// What all forms of the word start with: `countr`.
    pub fn root(&self) -> String {
        let shared = self
            .text
            .chars()
            .zip(self.stem.trim_end_matches('i').chars());
        shared.map_while(|(a, b)| (a == b).then_some(a)).collect()
    }
}

/// The place of the word that says what the whole phrase is: the last subject before a preposition.
pub fn head(words: &[Word]) -> Option<usize> {
    let first = words.iter().position(|word| word.role == Role::Subject)?;
    (first..words.len())
        .take_while(|&place| words[place].role != Role::Preposition)
        .filter(|&place| words[place].role == Role::Subject)
        .last()
}

/// `lat` for latitude.
pub fn is_clipping(short: &str, long: &str) -> bool {
    (3..=4).contains(&short.len()) && long.len() > short.len() + 2 && long.starts_with(short)
}

/// `lng` for longitude.
pub fn is_contraction(short: &str, long: &str) -> bool {
    let mut rest = long.chars();
    short.len() >= 3
        && !short.contains(['a', 'e', 'i', 'o', 'u'])
        && short.chars().next() == long.chars().next()
        && short
            .chars()
            .all(|letter| rest.any(|other| other == letter))
}
