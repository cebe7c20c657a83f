//! What else goes when a node is removed: its separator, or the clause that it leaves empty.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Node, NodeId, NodeKind, Outline};
use crate::script::{Change, Span};

impl Outline {
    /// The script after `changes`.
    pub fn apply<'a>(&self, changes: impl IntoIterator<Item = &'a Change>) -> Self {
        let (others, cuts) = self.cuts(changes);
        self.script.apply(others.into_iter().chain(&cuts)).into()
    }

    /// The SQL of `span` after those of `changes` that lie inside it.
    pub fn spell(&self, span: Span, changes: &[Change]) -> Vec<u8> {
        let (others, cuts) = self.cuts(changes);
        self.script.spell(span, others.into_iter().chain(&cuts))
    }

    /// The changes that remove no node, and plain ones that carry out the others.
    fn cuts<'a>(
        &self,
        changes: impl IntoIterator<Item = &'a Change>,
    ) -> (Vec<&'a Change>, Vec<Change>) {
        let (mut others, mut cuts, mut doomed) = (Vec::new(), Vec::new(), Vec::new());
        for change in changes {
            match change {
                Change::Remove(_, id) => doomed.push(self.node(*id)),
                _ => others.push(change),
            }
        }

        let mut removed = FxHashSet::default();
        let mut items_left: FxHashMap<NodeId, usize> = FxHashMap::default();
        while let Some(node) = doomed.pop() {
            if !removed.insert(node.id()) {
                continue;
            }
            let Some(list) = node.parent().filter(|_| node.is_item()) else {
                cuts.push(Change::delete(node.span()));
                continue;
            };
            let left = (items_left.entry(list.id())).or_insert_with(|| list.items().count());
            *left -= 1;
            match list.kind() {
                _ if *left > 0 => {}
                NodeKind::Results => cuts.push(list.replace("1")),
                NodeKind::Arguments
                | NodeKind::Block
                | NodeKind::Collection
                | NodeKind::Copy
                | NodeKind::Group => {}
                _ => doomed.extend(list.ancestry().find(|node| node.is_removable())),
            }
        }
        for list in items_left.into_keys() {
            cut_items(self.node(list), &removed, &mut cuts);
        }
        (others, cuts)
    }
}

/// Deletes the removed items of `list`, leaving one separator between each two that stay.
fn cut_items(list: Node, removed: &FxHashSet<NodeId>, cuts: &mut Vec<Change>) {
    let mut previous_end = None;
    let mut kept_any = false;
    for item in list.items() {
        let span = item.span();
        let separator_start = previous_end.replace(span.end).unwrap_or(span.start);
        if removed.contains(&item.id()) {
            cuts.push(Change::delete(separator_start..span.end));
        } else if !std::mem::replace(&mut kept_any, true) && separator_start < span.start {
            cuts.push(Change::delete(separator_start..span.start));
            // The first table of a join has no condition.
            cuts.extend(item.join_condition().map(|on| Change::delete(on.span())));
        }
    }
}
