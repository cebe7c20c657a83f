//! The constructs that a reduced script could not lose, weighted by how much they say of a cause.

use std::collections::BTreeMap;

use bstr::ByteSlice;

use crate::dialect::is_among;
use crate::lexer::{Keyword as K, TokenKind as T};
use crate::outline::{Level, Node, NodeKind as N, Outline};

/// Any script needs some of these to hold a value and to show it.
const SCAFFOLD: f32 = 0.25;
/// These often only carry a wrong value to where it shows.
const OPERATOR: f32 = 1.0;
const CLAUSE: f32 = 1.5;
/// These have code of their own in an engine, and so bugs of their own.
pub(super) const FEATURE: f32 = 3.0;

const COMPARISON: (&str, f32) = ("comparison", 2.0 * SCAFFOLD);

/// Words, the construct that each stands for, and its weight. Any other word is a clause.
const WORDS: [(&str, &str, f32); 16] = [
    ("left", "LEFT JOIN", FEATURE),
    ("right", "RIGHT JOIN", FEATURE),
    ("full", "FULL JOIN", FEATURE),
    ("check", "CHECK", FEATURE),
    ("trigger", "trigger", FEATURE),
    ("collate", "COLLATE", FEATURE),
    ("union except intersect", "compound", OPERATOR),
    ("unique primary index", "index", CLAUSE),
    ("natural using", COMPARISON.0, COMPARISON.1),
    ("cross", "join", OPERATOR),
    ("ignore replace", "conflict clause", 2.0 * SCAFFOLD),
    ("delete update", "write", 2.0 * SCAFFOLD),
    ("null", "NOT NULL", SCAFFOLD),
    ("order", "ORDER BY", OPERATOR),
    ("group", "GROUP BY", OPERATOR),
    ("without", "WITHOUT ROWID", CLAUSE),
];
/// Words that say nothing that their neighbours do not.
const GLUE: &str = "select from join inner outer into values insert key all create table when then \
                    else end with set and default rowid pragma not current";

/// Names, order and repetition are left out: they vary with the path that a reduction took.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Shape(BTreeMap<String, f32>);

impl Shape {
    pub fn of(script: &Outline) -> Self {
        let mut shape = Self::default();
        (script.root().subtree()).for_each(|node| shape.add_node(node));
        shape
    }

    /// From 0 to 1: the weight that both have, with `credit` added, as a share of all of it.
    ///
    /// What the representative needs and this lacks tells against one cause. What only this has
    /// may be a leftover of its reduction, so short of a feature it counts half.
    pub fn likeness(&self, representative: &Self, credit: f32) -> f32 {
        let (mut shared, mut apart) = (credit, 0.0);
        for (name, &weight) in &self.0 {
            match representative.has(name) {
                true => shared += weight,
                false if weight < FEATURE => apart += weight / 2.0,
                false => apart += weight,
            }
        }
        let lacking = representative.0.iter().filter(|(name, _)| !self.has(name));
        apart += lacking.map(|(_, weight)| weight).sum::<f32>();
        if apart == 0.0 {
            1.0
        } else {
            shared / (shared + apart)
        }
    }

    /// What both have, if that includes a feature.
    pub fn in_common(&self, other: &Self) -> Option<Self> {
        let mut common = self.clone();
        common.0.retain(|name, _| other.has(name));
        let has_feature = common.0.values().any(|&weight| weight >= FEATURE);
        has_feature.then_some(common)
    }

    /// Whether it holds `construct`.
    pub fn has(&self, construct: &str) -> bool {
        self.0.contains_key(construct)
    }

    /// The few constructs of the first shape that say most, of those that over a third of `group` has.
    pub fn highlights(group: &[&Self]) -> Vec<String> {
        let is_common = |name| 3 * group.iter().filter(|it| it.has(name)).count() > group.len();
        let mut all: Vec<_> = group[0]
            .0
            .iter()
            .filter(|(name, _)| is_common(name))
            .collect();
        all.sort_by(|a, b| b.1.total_cmp(a.1));
        let least = all.first().map_or(0.0, |(_, weight)| weight.min(OPERATOR));
        let telling = all.into_iter().filter(|(_, weight)| **weight >= least);
        telling.map(|(name, _)| name.clone()).take(3).collect()
    }

    fn add(&mut self, construct: &str, weight: f32) {
        self.0.insert(construct.into(), weight);
    }

    fn add_node(&mut self, node: Node) {
        let parent = node.parent().map(Node::kind);
        let (construct, weight) = match node.kind() {
            N::Call => return self.add(&function(node), FEATURE),
            N::Operation(level) => return self.add_operators(node, level),
            N::Literal => (literal(node), SCAFFOLD),
            N::Column if is_among(node.word(), "rowid oid _rowid_") => ("rowid", OPERATOR),
            N::Column if is_among(node.word(), "true false") => return,
            N::Parens if node.only_item().is_none() => ("row value", CLAUSE),
            N::Subquery if parent == Some(N::Source) => ("subquery in FROM", SCAFFOLD),
            N::CreateView | N::Cte => ("subquery in FROM", SCAFFOLD),
            N::Subquery => ("subquery", CLAUSE),
            N::Cast => ("CAST", 2.0 * SCAFFOLD),
            N::Case => ("CASE", OPERATOR),
            // The engine copies and moves these, which is another hazard than computing them.
            N::Over if node.ancestry().any(is_nested) => ("OVER in a subquery", FEATURE),
            N::Over => ("OVER", FEATURE),
            N::CreateTable => ("table", SCAFFOLD),
            N::CreateIndex if node.child(N::Where).is_some() => ("partial index", 2.0 * FEATURE),
            N::Key if node.subtree().any(is_computed) => ("index on an expression", FEATURE),
            N::From if node.only_item().is_none() => ("join", OPERATOR),
            N::Where | N::On => ("WHERE", SCAFFOLD),
            N::Type if is_among(node.word(), "real float double") => ("REAL", OPERATOR),
            N::Type => ("type", SCAFFOLD),
            N::Modifier if matches!(parent, Some(N::Operation(_))) => return,
            N::Name | N::Alias | N::Object | N::Qualifier | N::Column | N::Star => return,
            _ => return self.add_words(node),
        };
        self.add(construct, weight);
    }

    /// Whatever else a statement or a clause spells out itself, in any dialect.
    fn add_words(&mut self, node: Node) {
        for index in own_tokens(node) {
            let spelling = node.script().spelling(index);
            let is_word = spelling.len() > 2 && spelling[0].is_ascii_alphabetic();
            match WORDS.iter().find(|(words, ..)| is_among(spelling, words)) {
                Some(&(_, construct, weight)) => self.add(construct, weight),
                None if !is_word || is_among(spelling, GLUE) => {}
                None => self.add(&word(node, index).to_uppercase(), CLAUSE),
            }
        }
    }

    fn add_operators(&mut self, operation: Node, level: Level) {
        let tokens = operation.script().tokens();
        let modifiers = operation.children().filter(|child| child.is(N::Modifier));
        for index in modifiers.flat_map(Node::span).chain(own_tokens(operation)) {
            let (construct, weight) = match (tokens[index].kind, level) {
                (T::Keyword(K::Collate), _) => ("COLLATE", FEATURE),
                (T::Keyword(K::In), _) => ("IN", CLAUSE + 2.0 * SCAFFOLD),
                (T::Keyword(K::Between), _) => ("BETWEEN", OPERATOR),
                (T::Keyword(K::Like | K::Glob), _) => ("LIKE", OPERATOR),
                (T::Keyword(K::Is), _) if !operation.operands().any(is_truth) => COMPARISON,
                (T::Keyword(K::Is | K::Isnull | K::Notnull), _) => ("IS", OPERATOR),
                (T::Keyword(K::Match | K::Regexp | K::Exists), _) | (T::Concat | T::Arrow, _) => {
                    self.add(&word(operation, index).to_uppercase(), OPERATOR);
                    continue;
                }
                (T::Keyword(_), Level::Equality) | (_, Level::Collate) => continue,
                (T::Minus, Level::Prefix) if !operation.operands().any(is_not_literal) => continue,
                (_, Level::Equality | Level::Order) => COMPARISON,
                (_, Level::Or | Level::And | Level::Not) => ("AND, OR or NOT", OPERATOR),
                (T::Percent, _) => ("%", CLAUSE),
                (_, Level::Bits) | (T::BitNot, _) => ("bit operator", OPERATOR),
                _ => ("arithmetic", CLAUSE),
            };
            self.add(construct, weight);
        }
    }
}

/// The construct that a call is.
pub(super) fn function(call: Node) -> String {
    word(call, call.span().start).to_lowercase() + "()"
}

fn word(node: Node, index: usize) -> String {
    node.script().spelling(index).to_str_lossy().into_owned()
}

/// The indices of the tokens that belong to no child.
fn own_tokens(node: Node) -> Vec<usize> {
    let (mut own, mut at) = (Vec::new(), node.span().start);
    for child in node.children() {
        own.extend(at..child.span().start);
        at = child.span().end;
    }
    own.extend(at..node.span().end);
    own
}

fn literal(node: Node) -> &'static str {
    /// From here on, not every whole number is a double.
    const EXACT: f64 = (1u64 << 53) as f64;
    let text = node.word().trim_with(|c| c == '\'').to_str_lossy();
    match node.tokens()[0].kind {
        _ if text.parse().is_ok_and(|number: f64| number.abs() >= EXACT) => "huge number",
        T::String => "text",
        T::Blob => "blob",
        T::Keyword(K::Null) => "NULL",
        _ => "number",
    }
}

fn is_truth(node: Node) -> bool {
    is_among(node.text(), "null true false")
}

fn is_nested(node: Node) -> bool {
    matches!(node.kind(), N::Subquery | N::CreateView | N::Cte)
}

fn is_not_literal(node: Node) -> bool {
    !node.is(N::Literal)
}

fn is_computed(node: Node) -> bool {
    matches!(node.kind(), N::Call | N::Cast | N::Case)
        || matches!(node.kind(), N::Operation(level) if level != Level::Collate)
}
