//! Text that occurs several times, and the same edit in all its copies.
//!
//! Two queries that must agree share a predicate, and an index shares its expression with a query.
//! An oracle may then refuse every edit that touches only one of the copies.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::outline::{Node, NodeId, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::{Change, Span};

/// Text with more copies is data. The limit also keeps the mirrored edits linear in size.
const MOST_COPIES: usize = 16;

/// The outermost ranges of a script that have a copy, in order.
pub(super) struct Copies {
    repeats: Vec<Repeat>,
    /// The nodes that can be removed, within any copy.
    removable: FxHashMap<(Span, NodeKind), NodeId>,
}

struct Repeat {
    span: Span,
    /// Where each copy starts, this one included.
    starts: SmallVec<usize, 4>,
    tie: Tie,
}

/// Names the copies that an oracle may want alike, in a way that outlasts edits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Tie {
    /// The ids of the tokens that open the first and the last statement with a copy.
    statements: [u32; 2],
}

/// An edit, carried out in every copy.
pub(super) struct Mirrored {
    pub edit: Edit,
    pub tie: Tie,
    /// The tokens in one copy.
    pub length: usize,
}

/// Hashes any span of tokens in constant time.
struct SpanHasher {
    prefixes: Vec<u64>,
    powers: Vec<u64>,
}

impl SpanHasher {
    fn new(script: &Outline) -> Self {
        const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
        let (mut prefixes, mut powers) = (vec![0_u64], vec![1_u64]);
        for (index, token) in script.tokens().iter().enumerate() {
            let word = FxBuildHasher.hash_one((token.kind, script.symbol(index)));
            prefixes.push(prefixes[index].wrapping_mul(BASE).wrapping_add(word));
            powers.push(powers[index].wrapping_mul(BASE));
        }
        Self { prefixes, powers }
    }

    fn hash(&self, span: Span) -> (u64, usize) {
        let before = self.prefixes[span.start].wrapping_mul(self.powers[span.len()]);
        (self.prefixes[span.end].wrapping_sub(before), span.len())
    }
}

impl Copies {
    pub fn new(script: &Outline) -> Self {
        let hasher = SpanHasher::new(script);
        // A lone name that is no value is kept alike by the passes that follow names.
        let can_repeat = |node: &Node| node.size() > 1 || node.kind().is_expression();
        let mut starts: FxHashMap<_, SmallVec<usize, 4>> = FxHashMap::default();
        for node in script.root().subtree().filter(can_repeat) {
            let starts = starts.entry(hasher.hash(node.span())).or_default();
            if starts.len() <= MOST_COPIES && !starts.contains(&node.span().start) {
                starts.push(node.span().start);
            }
        }

        let (mut repeats, mut removable) = (Vec::new(), FxHashMap::default());
        let mut pending = vec![script.root()];
        while let Some(node) = pending.pop() {
            let copies = (starts.get(&hasher.hash(node.span())))
                .filter(|starts| can_repeat(&node) && (2..=MOST_COPIES).contains(&starts.len()));
            let Some(mut starts) = copies.cloned() else {
                pending.extend(node.children().rev());
                continue;
            };
            starts.sort_unstable();
            let statements = [starts[0], starts[starts.len() - 1]]
                .map(|start| script.tokens()[script.statement_at(start).start].id);
            repeats.push(Repeat {
                span: node.span(),
                starts,
                tie: Tie { statements },
            });
            let inside = node.subtree().filter(|node| node.is_removable());
            removable.extend(inside.map(|node| ((node.span(), node.kind()), node.id())));
        }
        Self { repeats, removable }
    }

    fn around(&self, span: &Span) -> Option<&Repeat> {
        let index = (self.repeats).partition_point(|repeat| repeat.span.end < span.end);
        (self.repeats.get(index)).filter(|repeat| repeat.span.start <= span.start)
    }

    /// `edit` with each of its changes repeated in the other copies, unless that adds none.
    pub fn mirror(&self, edit: &Edit, script: &Outline) -> Option<Mirrored> {
        let mut taken = FxHashSet::default();
        let mut mirrored: Option<Mirrored> = None;
        for change in &edit.changes {
            let span = change.span();
            let is_idle = span.is_empty() && change.text().is_empty();
            let Some(repeat) = self.around(&span).filter(|_| !is_idle) else {
                continue;
            };
            if taken.is_empty() {
                taken.extend(edit.changes.iter().map(Change::span));
            }
            for start in &repeat.starts {
                let start = start + (span.start - repeat.span.start);
                let span = start..start + span.len();
                if !taken.insert(span.clone()) {
                    continue;
                }
                let Some(copy) = self.moved(change, span, script) else {
                    continue;
                };
                let (tie, length) = (repeat.tie, repeat.span.len());
                let mirrored = mirrored.get_or_insert_with(|| Mirrored {
                    edit: edit.clone(),
                    tie,
                    length,
                });
                mirrored.edit.changes.push(copy);
                if length > mirrored.length {
                    (mirrored.tie, mirrored.length) = (tie, length);
                }
            }
        }
        mirrored
    }

    fn moved(&self, change: &Change, to: Span, script: &Outline) -> Option<Change> {
        match change {
            Change::Remove(_, id) => {
                let copy = self.removable.get(&(to, script.node(*id).kind()))?;
                Some(script.node(*copy).remove())
            }
            Change::Replace(_, text) => Some(Change::replace(to, text)),
            Change::Tidy(_) => None,
        }
    }
}

/// For each tie, how much likelier the verdicts so far are if the oracle wants its copies alike.
#[derive(Clone, Default)]
pub(super) struct Ties(FxHashMap<Tie, f32>);

impl Ties {
    /// Each token of a copy adds this to the odds that it is no coincidence, up to even odds.
    const ODDS_PER_TOKEN: f32 = 0.015;
    /// No belief gets so firm that a few verdicts cannot turn it.
    const FIRMEST: f32 = 5000.0;

    /// The chance that the oracle wants these copies of `length` tokens alike.
    pub fn belief(&self, tie: Tie, length: usize) -> f32 {
        let prior = (Self::ODDS_PER_TOKEN * length as f32).min(1.0);
        let odds = prior * self.0.get(&tie).unwrap_or(&1.0);
        odds / (1.0 + odds)
    }

    /// Takes in a verdict that is `ratio` times as likely if it does.
    pub fn record(&mut self, tie: Tie, ratio: f32) {
        let total = self.0.entry(tie).or_insert(1.0);
        *total = (*total * ratio).clamp(100.0 / Self::FIRMEST, Self::FIRMEST);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `sql` after the mirrored form of the edit that `make` gives for it.
    fn in_step(sql: &str, make: impl Fn(&Outline) -> Vec<Change>) -> Option<String> {
        let script = Outline::from(sql);
        let edit = Edit {
            changes: make(&script).into(),
            tier: crate::passes::Tier::Even,
            group: None,
            subject: None,
        };
        let mirrored = Copies::new(&script).mirror(&edit, &script)?;
        let text = script.apply(&mirrored.edit.changes).text().clone();
        Some(String::from_utf8_lossy(&text).trim().replace('\n', " "))
    }

    fn first<'a>(script: &'a Outline, text: &str) -> Node<'a> {
        let nodes = script.root().subtree();
        let spelt = nodes.filter(|node| node.text() == text.as_bytes());
        spelt.min_by_key(|node| node.span().start).unwrap()
    }

    #[test]
    fn a_change_goes_to_the_same_place_in_each_copy_and_to_no_other() {
        let sql = "SELECT a WHERE f(a, b, a); SELECT NOT F(a, b, a), b";
        assert_eq!(
            in_step(sql, |script| vec![first(script, "b").remove()]).unwrap(),
            "SELECT a WHERE f(a, a); SELECT NOT F(a, a), b"
        );
    }

    #[test]
    fn each_change_of_a_coupled_edit_finds_its_own_copies() {
        let sql = "SELECT 1 FROM t, u WHERE x > 2 + 3; SELECT x > 2 + 3 FROM t, u LIMIT 9";
        let make = |script: &Outline| {
            let [source, sum, limit] = ["u", "2 + 3", "9"].map(|text| first(script, text));
            vec![sum.replace("5"), limit.replace("8"), source.remove()]
        };
        assert_eq!(
            in_step(sql, make).unwrap(),
            "SELECT 1 FROM t WHERE x > 5; SELECT x > 5 FROM t LIMIT 8"
        );
    }

    #[test]
    fn unique_text_and_data_have_no_mirror() {
        let make = |script: &Outline| vec![first(script, "7").replace("0")];
        assert_eq!(in_step("SELECT 7, 8", make), None);
        assert!(in_step("SELECT 7, 7", make).is_some());
        assert_eq!(
            in_step(&format!("SELECT 7{}", ", 7".repeat(20)), make),
            None
        );
    }
}
