//! Short, unquoted names, and keywords in capitals.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Pass;
use super::support::SAFE;
use crate::lexer::{self, TokenKind};
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::{Change, Symbol};

pub const SHORTEN_NAMES: Pass = Pass {
    name: "shorten-names",
    stage: super::Stage::Spellings,
    list: shorten_names,
    examples: &[
        (
            "CREATE TABLE [Users](id); SELECT users.id FROM \"USERS\"",
            "CREATE TABLE t(id); SELECT t.id FROM t",
        ),
        (
            "SELECT 1 AS total ORDER BY total",
            "SELECT 1 AS a ORDER BY a",
        ),
        (
            "CREATE VIRTUAL TABLE docs USING fts5(a); DELETE FROM docs_data",
            "CREATE VIRTUAL TABLE t USING fts5(a); DELETE FROM t_data",
        ),
        ("SELECT [missing]", "SELECT missing"),
        ("select 1", "SELECT 1"),
    ],
};

/// Letters by what is named, in the order in which a person would pick them.
const FOR_COLUMNS: &str = "abcdefghijklmnopqrstuvwxyz";
const FOR_TABLES: &str = "tuvwxyzsrqponmlkjihgfedcba";
const FOR_OTHERS: &str = "ijklmnopqrstuvwxyzhgfedcba";

/// The indices of the tokens that are names, by name.
fn mentions(script: &Outline) -> FxHashMap<Symbol, Vec<usize>> {
    let mut mentions: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for node in script.root().subtree() {
        let last = node.span().end.saturating_sub(1);
        let index = match node.kind() {
            NodeKind::Name | NodeKind::Alias | NodeKind::Object | NodeKind::Column => last,
            NodeKind::Qualifier => last.saturating_sub(1),
            _ => continue,
        };
        mentions
            .entry(script.symbol(index))
            .or_default()
            .push(index);
    }
    mentions
}

fn shorten_names(script: &Outline, edits: &mut Vec<Edit>) {
    let mut add = |changes: Vec<Change>, chance| {
        if !changes.is_empty() {
            edits.push(
                Edit::new(chance)
                    .with_all(changes)
                    .grouped_by(script.root()),
            );
        }
    };
    let mut mentions = mentions(script);
    let mut taken: FxHashSet<_> = mentions.keys().copied().collect();
    let definitions = script
        .root()
        .subtree()
        .filter(|n| matches!(n.kind(), NodeKind::Name | NodeKind::Alias));
    for name in definitions.filter(|name| name.word().len() > 1) {
        let Some(owner) = name.parent() else { continue };
        let letters = match owner.kind() {
            NodeKind::CreateIndex
            | NodeKind::CreateTrigger
            | NodeKind::NamedWindow
            | NodeKind::Transaction => FOR_OTHERS,
            part if part.is_relation() || part == NodeKind::Source => FOR_TABLES,
            _ => FOR_COLUMNS,
        };
        let Some(indices) = mentions.remove(&name.symbol()) else {
            continue;
        };
        let mut letters = letters.as_bytes().chunks(1);
        let Some(letter) = letters.find(|letter| taken.insert(Symbol::of(letter))) else {
            add(unquoted(script, &indices), SAFE);
            continue;
        };
        let rename = |&index: &usize| match script.tokens()[index].kind {
            TokenKind::String => Change::replace(index..index + 1, [b"'", letter, b"'"].concat()),
            _ => Change::replace(index..index + 1, letter),
        };
        let mut changes: Vec<_> = indices.iter().map(rename).collect();
        changes.extend(
            owner
                .uses()
                .filter_map(|user| rename_shadow(user, name, letter)),
        );
        add(changes, SAFE);
    }
    let mut undefined: Vec<_> = mentions.into_values().collect();
    undefined.sort();
    for indices in undefined {
        add(unquoted(script, &indices), 0.7);
    }

    let keywords = script
        .tokens()
        .iter()
        .enumerate()
        .filter(|(_, t)| t.keyword().is_some());
    let lower =
        keywords.filter(|&(index, _)| script.spelling(index).iter().any(u8::is_ascii_lowercase));
    let capitalize = |(i, _)| Change::replace(i..i + 1, script.spelling(i).to_ascii_uppercase());
    add(lower.map(capitalize).collect(), SAFE);
}

/// A virtual table `t` keeps its data in tables such as `t_data`.
fn rename_shadow(user: Node, name: Node, letter: &[u8]) -> Option<Change> {
    let (word, old) = (lexer::unquote(user.word()), lexer::unquote(name.word()));
    let suffix = word
        .get(old.len()..)
        .filter(|suffix| suffix.starts_with(b"_"))?;
    let is_virtual = name.inside(NodeKind::CreateVirtual).is_some();
    is_virtual.then(|| user.replace([letter, suffix].concat()))
}

/// The changes that drop the quotes from those of the tokens that are names without them.
fn unquoted(script: &Outline, indices: &[usize]) -> Vec<Change> {
    let unquote = |&index: &usize| {
        let name = lexer::unquote(script.spelling(index));
        let first = lexer::tokenize(&name[..]).next()?;
        let is_plain = first.kind == TokenKind::Identifier && first.span().len() == name.len();
        let is_quoted = script.tokens()[index].kind == TokenKind::QuotedName;
        (is_plain && is_quoted).then(|| Change::replace(index..index + 1, &name))
    };
    indices.iter().filter_map(unquote).collect()
}
