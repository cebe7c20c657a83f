//! What a pass proposes: changes that go together.

use smallvec::SmallVec;

use crate::outline::{Node, NodeKind, Outline};
use crate::script::Change;

/// How far an edit strays from what the script meant. The search knows the odds of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tier {
    /// Worth a run only when all else has failed.
    LongShot,
    /// Another computation in place of the old one.
    Unlikely,
    /// The same computation on other data, or by another route.
    Doubtful,
    /// Removes something that may well matter.
    Even,
    /// Removes or moves something that seldom matters.
    Likely,
    /// Keeps the meaning.
    Safe,
}

/// Changes that are tried together.
#[derive(Clone, Debug)]
pub struct Edit {
    /// In no particular order.
    pub changes: SmallVec<[Change; 1]>,
    /// How bold it is.
    pub tier: Tier,
    /// Edits of one pass with the same group may be tried at once.
    pub group: Option<u32>,
    /// The kind of node that it is about; none if its pass reads only tokens.
    pub subject: Option<NodeKind>,
}

impl Edit {
    /// An edit with no changes yet.
    pub fn new(chance: f32) -> Self {
        let tier = match chance {
            0.8.. => Tier::Safe,
            0.6.. => Tier::Likely,
            0.4.. => Tier::Even,
            0.2.. => Tier::Doubtful,
            0.1.. => Tier::Unlikely,
            _ => Tier::LongShot,
        };
        Self {
            changes: SmallVec::new(),
            tier,
            group: None,
            subject: None,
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
    pub fn saving(&self, script: &Outline) -> isize {
        let mut saving = 0;
        let mut covered = 0..0;
        for change in &self.changes {
            let (span, added) = match change {
                Change::Remove(span, id) => {
                    (span.clone(), -isize::from(script.node(*id).is_item()))
                }
                Change::Replace(span, _) => (span.clone(), change.tokens_added() as isize),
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
