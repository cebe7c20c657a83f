//! Halving a huge statement by its shape alone, until following its names is affordable.

use super::Pass;
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;

pub const HALVE_LISTS: Pass = Pass {
    name: "halve-lists",
    stage: super::Stage::Bulk,
    list: halve_lists,
    examples: &[(
        "SELECT a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x",
        "SELECT a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w",
    )],
};

/// Only lists that hold at least this share of the script are worth the runs.
const LEAST_SHARE: usize = 8;
const FEWEST_ITEMS: usize = 24;

fn halve_lists(script: &Outline, edits: &mut Vec<Edit>) {
    let is_large = |list: &Node| list.size() * LEAST_SHARE >= script.tokens().len();
    for list in script.root().subtree().filter(is_large) {
        // Rows define no names, so the ordinary pass halves them as well.
        if !list.is(NodeKind::Values) && list.items().count() >= FEWEST_ITEMS {
            let drop = |item: Node| Edit::new(0.5).with(item.remove()).grouped_by(list);
            edits.extend(list.items().map(drop));
        }
    }
}

pub const HALVE_NESTS: Pass = Pass {
    name: "halve-nests",
    stage: super::Stage::Bulk,
    list: halve_nests,
    examples: &[
        ("SELECT f(g(h(i(j(k(1))))))", "SELECT i(j(k(1)))"),
        ("SELECT * FROM (SELECT * FROM (SELECT 1, 2))", "SELECT 1, 2"),
    ],
};

/// Follows the largest ranges down, and cuts out the outer or the inner half of the nest.
fn halve_nests(script: &Outline, edits: &mut Vec<Edit>) {
    let largest = |node: &Node<'_>| {
        node.children()
            .max_by_key(|child| child.size())
            .map(Node::id)
    };
    let path = std::iter::successors(Some(script.root()), |node| {
        largest(node).map(|id| script.node(id))
    });
    let path: Vec<_> = path.collect();
    let is_query = |part: NodeKind| part == NodeKind::Query;
    for (is_alike, stub) in [
        (is_query as fn(NodeKind) -> bool, "SELECT 1"),
        (NodeKind::is_expression, "1"),
    ] {
        let mut alike = path.iter().filter(|node| is_alike(node.kind()));
        let Some(outer) = alike.next() else { continue };
        if let Some(inner) = alike.find(|inner| inner.size() * 5 <= outer.size() * 3) {
            edits.push(Edit::new(0.5).with_all(outer.keep_only(inner.span())));
            edits.push(Edit::new(0.5).with(inner.replace(stub)));
        }
    }
}
