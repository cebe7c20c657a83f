//! Nested index ranges over a script's tokens: runs, lists, clauses, operands and names.
//!
//! There is no grammar here. Each range is cut into smaller ones by one scan for commas, leading
//! keywords or operators, and whatever fits nowhere is a [`NodeKind::Stray`]. So any input has an
//! outline, and nonsense merely has fewer ranges.

mod definitions;
mod expressions;
mod fields;
mod flaws;
mod kind;
mod lookups;
mod loose;
mod names;
mod node;
mod queries;
mod relations;
mod removal;
mod routines;
mod scopes;
mod splitter;
mod statements;
mod strictness;
mod values;

use std::cell::OnceCell;
use std::ops::{Deref, Range};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use expressions::Level;
pub use fields::Field;
pub use flaws::Flaw;
pub use kind::NodeKind;
pub use node::Node;

use crate::script::{Script, Symbol};
use fields::Relation;

/// Identifies a [`Node`] within one script.
pub type NodeId = u32;

const ROOT: NodeId = 0;

struct Entry {
    kind: NodeKind,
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

/// A script with its outline, which is read on first use.
pub struct Outline {
    script: Script,
    tree: OnceCell<Tree>,
    /// Empty while the names are being resolved, which itself reads the tree.
    links: OnceCell<Links>,
    /// The indices of the tokens that spell each name.
    spellings: OnceCell<FxHashMap<Symbol, Vec<usize>>>,
}

struct Tree {
    entries: Vec<Entry>,
    /// By node: how many of its siblings before it are items.
    positions: Vec<u32>,
    syntax_flaws: usize,
}

impl From<Script> for Outline {
    fn from(script: Script) -> Self {
        Self {
            script,
            tree: OnceCell::new(),
            links: OnceCell::new(),
            spellings: OnceCell::new(),
        }
    }
}

impl From<&str> for Outline {
    fn from(text: &str) -> Self {
        Script::from(text).into()
    }
}

impl Deref for Outline {
    type Target = Script;

    fn deref(&self) -> &Script {
        &self.script
    }
}

impl Outline {
    /// Lexes `text`, as [`Script::new`] does.
    pub fn new(text: Arc<Vec<u8>>) -> Self {
        Script::new(text).into()
    }

    /// The node that spans the script. Its children are the statements.
    pub fn root(&self) -> Node<'_> {
        self.node(ROOT)
    }

    /// The node with this id.
    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node::new(self, id)
    }

    /// Every node that is a `kind`, parents first.
    pub fn all(&self, kind: NodeKind) -> impl Iterator<Item = Node<'_>> {
        self.root().all(kind)
    }

    /// Whether a `NATURAL` or `USING` join reads columns without a use that shows it.
    pub fn joins_by_name(&self) -> bool {
        self.links().joins_by_name
    }

    fn spellings(&self) -> &FxHashMap<Symbol, Vec<usize>> {
        self.spellings.get_or_init(|| {
            let mut spellings: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for index in (0..self.tokens().len()).filter(|&i| self.tokens()[i].is_name()) {
                spellings.entry(self.symbol(index)).or_default().push(index);
            }
            spellings
        })
    }

    fn links(&self) -> &Links {
        self.links.get_or_init(|| names::resolve(self))
    }

    fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| {
            let (entries, syntax_flaws) = splitter::split(self);
            let mut positions = vec![0; entries.len()];
            for (id, [entry, next]) in entries.array_windows().enumerate().skip(1) {
                if entry.parent == next.parent {
                    positions[id + 1] = positions[id] + u32::from(entry.is_item);
                }
            }
            Tree {
                entries,
                positions,
                syntax_flaws,
            }
        })
    }
}
