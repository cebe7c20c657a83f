//! What the refusals of every pass say about the tokens that the bug needs.

use std::cell::OnceCell;
use std::rc::Rc;

use smallvec::SmallVec;

use crate::script::{Change, Script, Span, Token};

/// Tokens, as spans that are in order and apart.
#[derive(Clone, Default)]
pub(super) struct Footprint(SmallVec<Span, 1>);

impl Footprint {
    /// The tokens that `changes` take away or overwrite.
    pub fn of<'a>(changes: impl IntoIterator<Item = &'a Change>) -> Self {
        let splices = (changes.into_iter()).filter(|change| !matches!(change, Change::Tidy(_)));
        let spans = splices.map(Change::span).filter(|span| !span.is_empty());
        let mut spans: SmallVec<Span, 1> = spans.collect();
        spans.sort_unstable_by_key(|span| span.start);
        spans.dedup_by(|next, kept| {
            let joins = next.start <= kept.end;
            if joins {
                kept.end = kept.end.max(next.end);
            }
            joins
        });
        Self(spans)
    }

    pub fn size(&self) -> usize {
        self.0.iter().map(Span::len).sum()
    }

    pub fn widest(&self) -> Option<&Span> {
        self.0.iter().max_by_key(|span| span.len())
    }

    /// Whether it has a token of `script` with each of these `ids`.
    pub fn has_all(&self, ids: [u32; 2], script: &Script) -> bool {
        let tokens = || {
            self.0
                .iter()
                .flat_map(|span| &script.tokens()[span.clone()])
        };
        ids.iter().all(|&id| tokens().any(|token| token.id == id))
    }

    pub fn contains(&self, inner: &Span) -> bool {
        let index = self.0.partition_point(|span| span.end < inner.end);
        (self.0.get(index)).is_some_and(|span| span.start <= inner.start)
    }

    /// Whether the two overlap or are neighbours.
    pub fn touches(&self, other: &Self) -> bool {
        self.0.iter().any(|own| {
            let index = other.0.partition_point(|span| span.end < own.start);
            (other.0.get(index)).is_some_and(|span| span.start <= own.end)
        })
    }
}

/// For each token of a script, its index in the one that an edit has made of it.
pub(super) struct Moves(Vec<Option<u32>>);

impl Moves {
    pub fn between(before: &Script, after: &Script) -> Self {
        let ids = || after.tokens().iter().map(|token| token.id as usize);
        let mut indices = vec![None; ids().max().map_or(0, |id| id + 1)];
        for (id, index) in ids().zip(0..) {
            indices[id] = Some(index);
        }
        let index = |token: &Token| *indices.get(token.id as usize)?;
        Self(before.tokens().iter().map(index).collect())
    }

    /// Where `after` is new. A deletion is an empty span.
    pub fn difference(&self, before: &Script, after: &Script) -> Footprint {
        let mut spans = SmallVec::<Span, 1>::new();
        let mut expected = 0;
        for (old, new) in self.0.iter().enumerate() {
            let is_same = |&new: &usize| before.spelling(old) == after.spelling(new);
            match new.map(|new| new as usize).filter(is_same) {
                Some(new) if new == expected => expected += 1,
                Some(new) if new > expected => {
                    spans.push(expected..new);
                    expected = new + 1;
                }
                _ if spans.last().is_some_and(|last| last.end == expected) => {}
                _ => spans.push(expected..expected),
            }
        }
        Footprint(spans)
    }

    /// From the first token of `span` that is left to the last.
    fn follow(&self, span: &Span) -> Option<Span> {
        let mut left = self.0[span.clone()].iter().flatten();
        let first = *left.next()?;
        let last = left.next_back().map_or(first, |&last| last.max(first));
        Some(first as usize..last as usize + 1)
    }
}

/// The footprints of refused edits, followed from script to script.
#[derive(Clone, Default)]
pub(super) struct Evidence {
    /// In the order of their first tokens.
    refused: Vec<Rc<Footprint>>,
    /// Each refusal spreads one unit of blame over its tokens. This is the sum before each token.
    blame: OnceCell<Rc<[f32]>>,
}

impl Evidence {
    /// More refusals than this say no more.
    const ENOUGH: usize = 4;

    pub fn add(&mut self, footprint: Footprint) {
        if let Some(first) = footprint.0.first() {
            self.refused
                .insert(self.index_from(first.start), Rc::new(footprint));
            self.blame.take();
        }
    }

    fn index_from(&self, token: usize) -> usize {
        (self.refused).partition_point(|refused| refused.0[0].start < token)
    }

    /// Moves on to the next script. Tokens that could go were not to blame, so the others are.
    pub fn rebase(&mut self, moves: &Moves) {
        self.blame.take();
        let follow = |span: &Span| moves.follow(span);
        let follow_all = |old: &Rc<Footprint>| Footprint(old.0.iter().filter_map(follow).collect());
        let left = self.refused.iter().map(follow_all);
        self.refused = left.filter(|new| !new.0.is_empty()).map(Rc::new).collect();
        self.refused.sort_by_key(|refused| refused.0[0].start);
    }

    /// The blame on the tokens of `footprint`.
    pub fn blame(&self, footprint: &Footprint) -> f32 {
        let sums = self.blame.get_or_init(|| self.sum_blame());
        let before = |token: usize| sums[token.min(sums.len() - 1)];
        let within = |span: &Span| before(span.end) - before(span.start);
        footprint.0.iter().map(within).sum()
    }

    fn sum_blame(&self) -> Rc<[f32]> {
        let spans = self.refused.iter().flat_map(|refused| &refused.0);
        let mut steps = vec![0.0; spans.map(|span| span.end).max().unwrap_or(0) + 1];
        for refused in &self.refused {
            let share = 1.0 / refused.size() as f64;
            for span in &refused.0 {
                steps[span.start] += share;
                steps[span.end] -= share;
            }
        }
        let (mut on_token, mut sum) = (0.0, 0.0);
        let before = |step: f64| {
            sum += on_token;
            on_token += step;
            sum as f32
        };
        steps.into_iter().map(before).collect()
    }

    /// How many refused footprints lie within `footprint`, and how many of those fill most of it.
    pub fn covered(&self, footprint: &Footprint) -> (u8, u8) {
        let starting_in =
            |span: &Span| &self.refused[self.index_from(span.start)..self.index_from(span.end)];
        let covered = (footprint.0.iter().flat_map(starting_in))
            .take(Self::ENOUGH * Self::ENOUGH)
            .filter(|refused| refused.0.iter().all(|span| footprint.contains(span)));
        let (mut all, mut alike) = (0, 0);
        for refused in covered {
            all += 1;
            alike += usize::from(refused.size() * 4 >= footprint.size() * 3);
        }
        (all.min(Self::ENOUGH) as u8, alike.min(Self::ENOUGH) as u8)
    }
}
