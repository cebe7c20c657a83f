//! Edits that are only a pattern and a template.

use super::atoms;
use super::prelude::*;
use crate::outline::{Node, NodeKind};
use crate::passes::Tier;

/// The kind of node, the tier, `pattern => template`, and an example.
///
/// A pattern spans the whole node. Its words are separated by spaces:
///
/// | Word | Matches |
/// |---|---|
/// | `IS`, `sum\|avg` | That token, in any case |
/// | `$a` | One node inside, or else one token |
/// | `$a'` | One literal |
/// | `$a..` | Any tokens and whole runs, or none |
pub struct Rule(pub NodeKind, pub Tier, pub &'static str, pub &'static str);

/// The tokens that each variable, by its letter, has matched.
type Captures = [Span; 26];

fn slot(variable: &str) -> Option<usize> {
    Some(usize::from(
        variable.strip_prefix('$')?.as_bytes()[0] - b'a',
    ))
}

impl Rule {
    pub(in crate::passes) fn offer(&self, node: Node, edits: &mut Edits) -> Option<()> {
        let &Self(kind, tier, rule, _) = self;
        if node.is(kind) {
            let (pattern, template) = rule.split_once(" => ")?;
            let mut captures = Captures::default();
            if matches(node, node.span().start, pattern, &mut captures) {
                edits.add(tier, fill(node, template, &captures))?;
            }
        }
        Some(())
    }
}

fn matches(node: Node, at: usize, pattern: &str, captures: &mut Captures) -> bool {
    let (script, end) = (node.script(), node.span().end);
    let (word, rest) = pattern.split_once(' ').unwrap_or((pattern, ""));
    let Some(slot) = slot(word) else {
        let is_next = |choice: &str| script.spelling(at).eq_ignore_ascii_case(choice.as_bytes());
        return match word {
            "" => at == end,
            _ => at < end && word.split('|').any(is_next) && matches(node, at + 1, rest, captures),
        };
    };
    let mut ends_at = |next: usize| {
        captures[slot] = at..next;
        matches(node, next, rest, captures)
    };
    if word.ends_with("..") {
        ends_at(at) || atoms(script, at..end).any(|atom| ends_at(atom.end))
    } else if word.ends_with('\'') {
        at < end && script.tokens()[at].is_literal() && ends_at(at + 1)
    } else {
        let around = std::iter::successors(node.child_at(at), |outer| outer.child_at(at));
        let mut starting = around.filter(|inner| inner.span().start == at).peekable();
        match starting.peek() {
            Some(_) => starting.any(|inner| ends_at(inner.span().end)),
            None => at < end && ends_at(at + 1),
        }
    }
}

/// What stays in order stays in place, so that the search still knows its tokens.
fn fill(node: Node, template: &str, captures: &Captures) -> Vec<Change> {
    let (mut changes, mut at, mut text) = (Vec::new(), node.span().start, Vec::new());
    for word in template.split(' ') {
        match slot(word).map(|slot| captures[slot].clone()) {
            Some(kept) if kept.start >= at => {
                changes.push(Change::replace(at..kept.start, std::mem::take(&mut text)));
                at = kept.end;
            }
            Some(moved) => text = sql![text, node.script().slice(moved)],
            None => text = sql![text, word],
        }
    }
    changes.push(Change::replace(at..node.span().end, text));
    changes.retain(|change| !change.span().is_empty() || !change.text().is_empty());
    changes
}
