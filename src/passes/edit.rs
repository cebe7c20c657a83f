//! What a pass proposes: changes that go together.

use smallvec::SmallVec;

use crate::outline::{Node, NodeKind, Outline};
use crate::script::{Change, Script};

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
    pub changes: SmallVec<Change, 1>,
    /// How bold it is.
    pub tier: Tier,
    /// Edits of one pass with the same group may be tried at once.
    pub group: Option<u32>,
    /// The kind of node that it is about; none if its pass reads only tokens.
    pub subject: Option<NodeKind>,
}

impl Edit {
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
                saving += script.breadth(span.clone()) as isize - added;
                if span.len() > covered.len() {
                    covered = span;
                }
            }
        }
        saving
    }
}

/// Where a pass puts its edits.
///
/// It has room for a multiple of the script, so no pass can take quadratic memory, or quadratic
/// time to fill it. What does not fit gets its turn once the script is smaller.
pub(super) struct Edits<'a> {
    list: Vec<Edit>,
    /// Counted in changes; none once it has run out, or the search has stopped.
    room: Option<usize>,
    subject: Option<NodeKind>,
    is_stopped: &'a dyn Fn() -> bool,
}

/// This much text takes about the memory of one change.
const BYTES_PER_CHANGE: usize = 32;

impl<'a> Edits<'a> {
    pub fn new(script: &Script, is_stopped: &'a dyn Fn() -> bool) -> Self {
        let size = script.tokens().len() + script.text().len() / BYTES_PER_CHANGE;
        Self {
            list: Vec::new(),
            room: Some(6 * size + 20_000),
            subject: None,
            is_stopped,
        }
    }

    /// Adds an edit, unless it has no changes. `None` says that there is no room for more.
    pub fn add(&mut self, tier: Tier, changes: impl IntoIterator<Item = Change>) -> Option<()> {
        self.add_to(None, tier, changes)
    }

    /// Adds one that may be tried at once with all others that are added this way.
    pub fn add_together(
        &mut self,
        tier: Tier,
        changes: impl IntoIterator<Item = Change>,
    ) -> Option<()> {
        self.add_to(0, tier, changes)
    }

    /// Adds one that may be tried at once with the others of its `group`, such as its list.
    pub fn add_to(
        &mut self,
        group: impl Into<Option<u32>>,
        tier: Tier,
        changes: impl IntoIterator<Item = Change>,
    ) -> Option<()> {
        let spend = |change: Change| {
            self.spend(1 + change.text().len() / BYTES_PER_CHANGE)
                .and(Some(change))
        };
        let changes: SmallVec<_, _> = changes.into_iter().map(spend).collect::<Option<_>>()?;
        if !changes.is_empty() {
            self.list.push(Edit {
                changes,
                tier,
                group: group.into(),
                subject: self.subject,
            });
        }
        self.check(self.list.len())
    }

    /// Uses up the room of so many changes, for work that does not show in an edit.
    pub fn spend(&mut self, changes: usize) -> Option<()> {
        self.room = self.room?.checked_sub(changes);
        self.room.map(drop)
    }

    /// Lets `visit` add edits for each of `nodes`, while there is room.
    pub fn visit<'n>(
        &mut self,
        nodes: impl Iterator<Item = Node<'n>>,
        visit: impl Fn(Node<'n>, &mut Self) -> Option<()>,
    ) {
        for (step, node) in nodes.enumerate() {
            if self.check(step).is_none() {
                break;
            }
            self.subject = Some(node.kind());
            visit(node, self);
        }
        self.subject = None;
    }

    /// Asking whether the search has stopped reads a clock, so only some steps do.
    fn check(&mut self, step: usize) -> Option<()> {
        self.room
            .take_if(|_| step % 64 == 63 && (self.is_stopped)());
        self.room.map(drop)
    }

    pub fn finish(self) -> Vec<Edit> {
        self.list
    }
}
