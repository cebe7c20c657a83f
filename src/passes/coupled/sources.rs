//! A joined table goes, and each use of its columns is mended.

use crate::outline::{Node, NodeKind as N};
use crate::passes::support::prelude::*;
use crate::passes::support::{CascadingDrop, Filler};

pub const DROP_SOURCES: Pass = Pass {
    name: "drop-sources",
    stage: Stage::Structure,
    finders: &[At(&[N::From], drop_from), At(&[N::Source], drop_source)],
    examples: &[
        "SELECT x.a, y.b FROM t x JOIN u y ON x.a = y.a WHERE x.c > y.c => SELECT y.b FROM u y WHERE 1 > y.c",
        "SELECT a + 2 FROM t => SELECT 1 + 2",
        "SELECT * FROM t WHERE f(a) => SELECT 1 WHERE f(NULL)",
        "SELECT * FROM t, u => SELECT * FROM u",
        "SELECT f(a) FROM (SELECT a FROM t) => SELECT f(1) FROM (SELECT 1)",
        "DELETE FROM t WHERE a =/>",
    ],
};

fn drop_from(from: Node, edits: &mut Edits) -> Option<()> {
    let without = |filler| all![from.remove(), CascadingDrop::uses_of(from, filler)];
    edits.add(
        if from.count() == 1 {
            Doubtful
        } else {
            Unlikely
        },
        without(Filler::ONE),
    )?;
    edits.add(LongShot, without(Filler::Null))
}

fn drop_source(source: Node, edits: &mut Edits) -> Option<()> {
    let list = source.parent().filter(|_| source.is_item())?;
    let uses = |filler| CascadingDrop::uses_of(source, filler);
    if source.is_joined() {
        edits.add_to(list.id(), Even, all![source.remove(), uses(Filler::ONE)])?;
        edits.add(LongShot, all![source.remove(), uses(Filler::Null)])?;
    }
    // One row of nothing in particular; a table then needs no definition.
    let table = source
        .children()
        .next()
        .filter(|table| !table.is(N::Join))?;
    edits.add(
        Unlikely,
        all![table.replace("(SELECT 1)"), uses(Filler::ONE)],
    )
}
