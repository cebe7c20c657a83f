//! Nested index ranges over a script's tokens: runs, lists, clauses, operands and names.
//!
//! There is no grammar here. Each range is cut into smaller ones by one scan for commas, leading
//! keywords or operators, and whatever fits nowhere is a [`Part::Stray`]. So any input has an
//! outline, and nonsense merely has fewer ranges.

mod definitions;
mod expressions;
mod flaws;
mod lookups;
mod names;
mod node;
mod part;
mod queries;
mod relations;

mod splitter;
mod statements;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use expressions::Level;
pub use flaws::Flaw;
pub use node::Node;
pub use part::Part;
pub use relations::Field;

use super::Script;
use relations::Relation;

/// Identifies a [`Node`] within one script.
pub type NodeId = u32;

const ROOT: NodeId = 0;

struct Entry {
    part: Part,
    is_item: bool,
    tokens: Range<u32>,
    parent: NodeId,
    /// Children have consecutive ids, and all other descendants follow them.
    children: Range<NodeId>,
    descendants_end: NodeId,
}

/// What the names of a script refer to.
#[derive(Default)]
struct Links {
    /// From a use to its definition.
    targets: FxHashMap<NodeId, NodeId>,
    /// From a column to the source that supplies it.
    sources: FxHashMap<NodeId, NodeId>,
    /// Both of the above, reversed.
    uses: FxHashMap<NodeId, Vec<NodeId>>,
    relations: FxHashMap<NodeId, Rc<Relation>>,
    unknown_names: usize,
    joins_by_name: bool,
}

pub(super) struct Outline {
    entries: Vec<Entry>,
    syntax_flaws: usize,
    /// Empty while the names are being resolved, which itself reads the entries.
    links: std::cell::OnceCell<Links>,
}

impl Outline {
    pub(super) fn of(script: &Script) -> Self {
        let (entries, syntax_flaws) = splitter::split(script);
        Self {
            entries,
            syntax_flaws,
            links: Default::default(),
        }
    }
}

impl Script {
    /// The node that spans the script. Its children are the statements.
    pub fn root(&self) -> Node<'_> {
        self.node(ROOT)
    }

    /// The node with this id.
    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node::new(self, id)
    }

    /// Every node that is a `part`, parents first.
    pub fn all(&self, part: Part) -> impl Iterator<Item = Node<'_>> {
        self.root().all(part)
    }

    /// Whether a `NATURAL` or `USING` join reads columns without a use that shows it.
    pub fn joins_by_name(&self) -> bool {
        self.links().joins_by_name
    }

    fn links(&self) -> &Links {
        self.outline().links.get_or_init(|| names::resolve(self))
    }
}
