//! Halving a huge statement by its shape alone, until following its names is affordable.

use super::support::prelude::*;
use crate::outline::{Node, NodeKind as N};

pub const FAMILY: Family = Family {
    name: "bulk",
    passes: &[HALVE_LISTS, HALVE_NESTS],
};

const HALVE_LISTS: Pass = Pass {
    name: "halve-lists",
    stage: Stage::Bulk,
    finders: &[Each(is_long_list, halve_list)],
    examples: &[
        "SELECT a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x => SELECT a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w",
        "SELECT a, b, c =/>",
    ],
};

/// Only lists that hold at least this share of the script are worth the runs.
const LEAST_SHARE: usize = 8;
const FEWEST_ITEMS: usize = 24;
/// A list with more items is cut in this many stretches: an edit for each item would take longer
/// to list than to try.
const MOST_ITEMS: usize = 1024;

fn is_long_list(list: Node) -> bool {
    let is_large = list.size() * LEAST_SHARE >= list.script().tokens().len();
    // Rows define no names, so the ordinary pass halves a few of them as well.
    let fewest = if list.is(N::Values) {
        MOST_ITEMS
    } else {
        FEWEST_ITEMS
    };
    is_large && list.count() >= fewest
}

fn halve_list(list: Node, edits: &mut Edits) -> Option<()> {
    let mut add = |change| edits.add_to(list.id(), Even, change);
    if list.count() <= MOST_ITEMS {
        return list.items().map(Node::remove).try_for_each(add);
    }
    let firsts = list.items().step_by(list.count().div_ceil(MOST_ITEMS));
    let starts: Vec<_> = firsts.map(|item| item.span().start).collect();
    starts
        .array_windows()
        .try_for_each(|&[start, end]| add(Change::delete(start..end)))
}

const HALVE_NESTS: Pass = Pass {
    name: "halve-nests",
    stage: Stage::Bulk,
    finders: &[At(&[N::Script], halve_nests)],
    examples: &[
        "SELECT f(g(h(i(j(k(1)))))) => SELECT i(j(k(1)))",
        "SELECT * FROM (SELECT * FROM (SELECT 1, 2)) => SELECT 1, 2",
        "SELECT a, b, c =/>",
    ],
};

/// Follows the largest ranges down, and cuts out the outer or the inner half of the nest.
fn halve_nests(root: Node, edits: &mut Edits) -> Option<()> {
    let path = std::iter::successors(Some(root), |node| {
        node.children().max_by_key(|child| child.size())
    });
    let is_query: fn(N) -> bool = |kind| kind == N::Query;
    for (is_alike, stub) in [(is_query, "SELECT 1"), (N::is_expression, "1")] {
        let mut alike = path.clone().filter(|node| is_alike(node.kind()));
        if let Some(outer) = alike.next()
            && let Some(inner) = alike.find(|inner| inner.size() * 5 <= outer.size() * 3)
        {
            edits.add(Even, outer.keep_only(inner.span()))?;
            edits.add(Even, inner.replace(stub))?;
        }
    }
    Some(())
}
