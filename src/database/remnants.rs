//! The database's text that a script would give away.

use std::collections::BTreeMap;
use std::fmt;

use aho_corasick::AhoCorasick;
use anyhow::Result;
use bstr::ByteSlice;
use rusqlite::Connection;
use rusqlite::types::ValueRef;
use rustc_hash::FxHashSet;

use super::literal::{self, Encoding};
use super::schema::{self, Kind};
use crate::lexer::{self, TokenKind};

/// A shorter piece of a value says nothing, and is in some value by chance.
const SHORTEST_PIECE: usize = 4;
/// Bounds the memory for finding pieces. A longer literal is known by its start.
const LONGEST_PIECE: usize = 64;

/// A literal that is one of the database's text values, or a piece of one.
pub struct Remnant {
    text: Vec<u8>,
    /// `table.column`
    place: String,
    is_whole: bool,
}

impl fmt::Display for Remnant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 100;
        let shown: String = self.text.chars().take(SHOWN).collect();
        let more = if self.text.chars().nth(SHOWN).is_some() {
            ".."
        } else {
            ""
        };
        let relation = if self.is_whole {
            "from"
        } else {
            "part of a value in"
        };
        write!(
            f,
            "{shown:?}{more}, {relation} {}",
            self.place.escape_debug()
        )
    }
}

/// The remnants in `script`, in order.
pub fn find(connection: &Connection, encoding: Encoding, script: &[u8]) -> Result<Vec<Remnant>> {
    let literals = literals(script, encoding);
    if literals.is_empty() {
        return Ok(Vec::new());
    }
    let finder = AhoCorasick::new(
        literals
            .iter()
            .map(|text| &text[..text.len().min(LONGEST_PIECE)]),
    )?;
    let mut found: BTreeMap<usize, Remnant> = BTreeMap::new();
    let objects = schema::objects(connection)?;
    // A virtual table's text is in its shadows.
    for table in objects
        .iter()
        .filter(|it| matches!(it.kind, Kind::Table | Kind::Shadow))
    {
        let mut columns = schema::columns(connection, &table.name)?;
        columns.retain(|column| !column.is_hidden);
        let names: Vec<_> = columns.iter().map(|column| column.name.as_str()).collect();
        let select = format!(
            "SELECT {} FROM {} NOT INDEXED",
            names.join(","),
            literal::name(&table.name)
        );
        let mut select = connection.prepare(&select)?;
        let mut rows = select.raw_query();
        while let Some(row) = rows.next()? {
            for (index, name) in names.iter().enumerate() {
                let ValueRef::Text(value) = row.get_ref(index)? else {
                    continue;
                };
                for hit in finder.find_overlapping_iter(value) {
                    let (number, text) = (hit.pattern().as_usize(), &literals[hit.pattern()]);
                    let is_whole = value == text;
                    let is_news = |known: &Remnant| is_whole && !known.is_whole;
                    if (is_whole || text.len() >= SHORTEST_PIECE)
                        && found.get(&number).is_none_or(is_news)
                    {
                        let place = format!(
                            "{}.{}",
                            table.owner,
                            lexer::unquote(name.as_bytes()).as_bstr()
                        );
                        found.insert(
                            number,
                            Remnant {
                                text: text.clone(),
                                place,
                                is_whole,
                            },
                        );
                    }
                }
            }
        }
    }
    Ok(found.into_values().collect())
}

/// Whatever in `script` may spell text.
fn literals(script: &[u8], encoding: Encoding) -> Vec<Vec<u8>> {
    let mut literals = Vec::new();
    for token in lexer::tokenize(script) {
        let text = &script[token.span()];
        match token.kind {
            TokenKind::String | TokenKind::QuotedName => {
                let text = lexer::unquote(text);
                // The value may be inside a pattern.
                literals.push(text.trim_with(|c| c == '%' || c == '*').to_vec());
                literals.push(text.into_owned());
            }
            TokenKind::Blob => literals
                .extend(hex::decode(&text[2..text.len() - 1]).map(|it| encoding.decode(&it))),
            _ => {}
        }
    }
    let mut seen = FxHashSet::default();
    literals.retain(|text| !text.is_empty() && seen.insert(text.clone()));
    literals
}
