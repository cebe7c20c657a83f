//! What a pass proposes: changes that go together, and how likely they are to keep the bug.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Node, NodeId, Part, Script, Span, token};

/// One change to a script.
#[derive(Clone, Debug)]
pub enum Change {
    /// Takes out a node with its separator. A list that cannot be empty goes with its last item.
    Remove(NodeId),
    /// Puts SQL in place of tokens. Either may be empty.
    Replace(Span, Box<[u8]>),
    /// Gives ordinary spacing to the gaps before these tokens, which drops their comments.
    Tidy(Span),
}

/// Changes that are tried together. Where two overlap, the outer one wins.
#[derive(Clone, Debug)]
pub struct Edit {
    /// The first one identifies the edit when the search remembers its refusal.
    pub changes: SmallVec<[Change; 1]>,
    /// A guess, from 0 to 1, at how often such an edit keeps a bug.
    pub chance: f32,
    /// Edits of one pass with the same group may be tried at once.
    pub group: Option<NodeId>,
}

impl Edit {
    /// An edit with no changes yet.
    pub fn new(chance: f32) -> Self {
        Self {
            changes: SmallVec::new(),
            chance,
            group: None,
        }
    }

    /// Adds a change.
    pub fn with(mut self, change: Change) -> Self {
        self.changes.push(change);
        self
    }

    /// Adds several changes.
    pub fn with_all(mut self, changes: impl IntoIterator<Item = Change>) -> Self {
        self.changes.extend(changes);
        self
    }

    /// Lets it be tried together with the pass's other edits that belong to `owner`.
    pub fn grouped_by(mut self, owner: Node) -> Self {
        self.group = Some(owner.id());
        self
    }

    /// Roughly how many tokens it saves; cheap, because nothing is rendered.
    pub fn saving(&self, script: &Script) -> isize {
        let mut saving = 0;
        let mut covered = 0..0;
        for change in &self.changes {
            let (span, added) = match change {
                Change::Remove(id) => {
                    let node = script.node(*id);
                    (node.span(), -isize::from(node.is_item()))
                }
                Change::Replace(span, text) => (span.clone(), token::lex(text, 0).count() as isize),
                Change::Tidy(_) => continue,
            };
            if span.is_empty() || span.start < covered.start || covered.end < span.end {
                saving += span.len() as isize - added;
                if span.len() > covered.len() {
                    covered = span;
                }
            }
        }
        saving
    }
}

impl Change {
    /// Deletes tokens, and nothing around them.
    pub fn delete(span: Span) -> Self {
        Self::Replace(span, Box::default())
    }

    /// Puts `text` in place of tokens.
    pub fn replace(span: Span, text: impl AsRef<[u8]>) -> Self {
        Self::Replace(span, text.as_ref().into())
    }

    /// Puts `text` before the token at `index`.
    pub fn insert(index: usize, text: impl AsRef<[u8]>) -> Self {
        Self::replace(index..index, text)
    }
}

/// Tokens to replace, and the SQL that takes their place.
pub(super) type Splice<'a> = (Span, &'a [u8]);

/// The splices that carry out `changes`, by position; outer ones come before those inside them.
pub(super) fn splices<'a>(script: &Script, changes: &[&'a Change]) -> Vec<Splice<'a>> {
    let mut splices = Vec::with_capacity(changes.len());
    let mut doomed = Vec::new();
    for change in changes {
        match change {
            Change::Remove(id) => doomed.push(script.node(*id)),
            Change::Replace(span, text) => splices.push((span.clone(), &**text)),
            Change::Tidy(_) => {}
        }
    }

    let mut removed = FxHashSet::default();
    let mut items_left: FxHashMap<NodeId, usize> = FxHashMap::default();
    while let Some(node) = doomed.pop() {
        if !removed.insert(node.id()) {
            continue;
        }
        let Some(list) = node.parent().filter(|_| node.is_item()) else {
            splices.push((node.span(), b""));
            continue;
        };
        let left = (items_left.entry(list.id())).or_insert_with(|| list.items().count());
        *left -= 1;
        match list.part() {
            _ if *left > 0 => {}
            Part::Results => splices.push((list.span(), b"1")),
            Part::Arguments => {}
            _ => doomed.extend(list.ancestry().find(|node| node.is_removable())),
        }
    }
    for list in items_left.into_keys() {
        cut_items(script.node(list), &removed, &mut splices);
    }
    splices.sort_by_key(|(span, text)| {
        let is_insertion = span.is_empty();
        (span.start, !is_insertion, !span.end, text.is_empty())
    });
    splices
}

/// Deletes the removed items of `list`, leaving one separator between each two that stay.
fn cut_items(list: Node, removed: &FxHashSet<NodeId>, splices: &mut Vec<Splice>) {
    let mut previous_end = None;
    let mut kept_any = false;
    for item in list.items() {
        let span = item.span();
        let separator_start = previous_end.replace(span.end).unwrap_or(span.start);
        if removed.contains(&item.id()) {
            splices.push((separator_start..span.end, b""));
        } else if !std::mem::replace(&mut kept_any, true) && separator_start < span.start {
            splices.push((separator_start..span.start, b""));
            // The first table of a join has no condition.
            splices.extend(item.join_condition().map(|on| (on.span(), &b""[..])));
        }
    }
}
