//! Shorter ways to write the same tokens: names, capitals and gaps.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::support::name_results;
use super::support::prelude::*;
use crate::lexer;
use crate::outline::{Node, NodeKind as N};
use crate::script::Symbol;

pub const FAMILY: Family = Family {
    name: "spellings",
    passes: &[SELECT_VALUES, SHORTEN_NAMES, TIDY_GAPS],
};

const SELECT_VALUES: Pass = Pass {
    name: "select-values",
    stage: Stage::Spellings,
    finders: &[At(&[N::Values], |values, edits| {
        edits.add_together(Safe, name_results(values, &[]))
    })],
    examples: &[
        "INSERT INTO t VALUES (1, 2) => INSERT INTO t SELECT 1, 2",
        "VALUES (1), (2) => SELECT 1 UNION ALL SELECT 2",
        "INSERT INTO t DEFAULT VALUES =/>",
    ],
};

const SHORTEN_NAMES: Pass = Pass {
    name: "shorten-names",
    stage: Stage::Spellings,
    finders: &[At(&[N::Script], shorten_names), Tokens(capitalize_keywords)],
    examples: &[
        "CREATE TABLE [Users](id); SELECT users.id FROM \"USERS\" => CREATE TABLE t(id); SELECT t.id FROM t",
        "SELECT 1 AS total ORDER BY total => SELECT 1 AS a ORDER BY a",
        "CREATE VIRTUAL TABLE docs USING m(a); DELETE FROM docs_data; SELECT 1 FROM docs(2) => CREATE VIRTUAL TABLE t USING m(a); DELETE FROM t_data; SELECT 1 FROM t(2)",
        "SELECT [missing] => SELECT missing",
        "select 1 => SELECT 1",
        "SELECT date(missing) FROM [a b] =/>",
    ],
};

/// Letters by what is named, in the order in which a person would pick them.
fn letters_for(definition: N) -> &'static [u8] {
    match definition {
        N::CreateIndex | N::CreateTrigger | N::NamedWindow | N::Transaction => {
            b"ijklmnopqrstuvwxyzhgfedcba"
        }
        kind if kind.is_relation() || kind == N::Source => b"tuvwxyzsrqponmlkjihgfedcba",
        _ => b"abcdefghijklmnopqrstuvwxyz",
    }
}

fn shorten_names(root: Node, edits: &mut Edits) -> Option<()> {
    let script = root.script();
    let mut mentions: FxHashMap<Symbol, Vec<usize>> = FxHashMap::default();
    for node in root.subtree() {
        let index = match node.kind() {
            N::Name | N::Alias | N::Object | N::Column => node.span().end - 1,
            N::Qualifier => node.span().end.saturating_sub(2),
            N::Call if node.inside(N::Source).is_some() => node.span().start,
            _ => continue,
        };
        mentions
            .entry(script.symbol(index))
            .or_default()
            .push(index);
    }
    for name in script.all(N::CreateObject).filter_map(Node::name) {
        mentions
            .entry(name.symbol())
            .or_default()
            .extend(name.mentions());
    }
    let mut taken: FxHashSet<_> = mentions.keys().copied().collect();
    let names = root
        .subtree()
        .filter(|node| matches!(node.kind(), N::Name | N::Alias));
    for name in names.filter(|name| name.word().len() > 1) {
        let (definition, old) = (name.parent()?, lexer::unquote(name.word()));
        let mut letters = letters_for(definition.kind()).chunks(1);
        if mentions.contains_key(&name.symbol())
            && let Some(letter) = letters.find(|letter| taken.insert(Symbol::of(letter)))
        {
            let rename = |index: usize| {
                let quote = &b"'"[..usize::from(script.tokens()[index].kind == T::String)];
                Change::replace(index..index + 1, [quote, letter, quote].concat())
            };
            // A use may add a suffix to the name, as `t_data` does.
            let rename_longer = |user: Node| {
                let word = lexer::unquote(user.word());
                let suffix = word
                    .get(old.len()..)
                    .filter(|suffix| suffix.starts_with(b"_"))?;
                Some(user.rename([letter, suffix].concat()))
            };
            let same = mentions.remove(&name.symbol())?.into_iter().map(rename);
            edits.add_together(
                Safe,
                all![same, definition.uses().filter_map(rename_longer)],
            )?;
        }
    }
    // What is left has no definition, or found no letter.
    let rest: BTreeMap<_, _> = mentions
        .into_values()
        .map(|tokens| (tokens[0], tokens))
        .collect();
    let unquote = |index: usize| {
        let name = lexer::unquote(script.spelling(index));
        let first = lexer::tokenize(&name[..]).next()?;
        let is_plain = first.kind == T::Identifier && first.span().len() == name.len();
        (is_plain && script.tokens()[index].kind == T::QuotedName)
            .then(|| Change::replace(index..index + 1, &name))
    };
    (rest.into_values())
        .try_for_each(|tokens| edits.add_together(Likely, tokens.into_iter().filter_map(unquote)))
}

fn capitalize_keywords(script: &Script, edits: &mut Edits) -> Option<()> {
    let capitalize = |index: usize| {
        let (word, keyword) = (
            script.spelling(index),
            script.tokens()[index].keyword()?.as_str(),
        );
        (word != keyword.as_bytes()).then(|| Change::replace(index..index + 1, keyword))
    };
    edits.add_together(Safe, (0..script.tokens().len()).filter_map(capitalize))
}

const TIDY_GAPS: Pass = Pass {
    name: "tidy-gaps",
    stage: Stage::Spellings,
    finders: &[Tokens(tidy_gaps)],
    examples: &[
        "SELECT /* a */ 1 /* b */ + 2 => SELECT 1 /* b */ + 2",
        "SELECT 1 + 2\n =/>",
    ],
};

fn tidy_gaps(script: &Script, edits: &mut Edits) -> Option<()> {
    let mut untidy = (0..=script.tokens().len()).filter(|&gap| !script.is_tidy(gap));
    untidy.try_for_each(|gap| edits.add_together(Even, Change::Tidy(gap..gap + 1)))
}
