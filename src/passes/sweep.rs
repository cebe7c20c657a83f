//! Each statement and each token. Tried last and unscreened, this makes the result 1-minimal.

use super::support::prelude::*;

pub const FAMILY: Family = Family {
    name: "sweep",
    passes: &[Pass {
        name: "drop-anything",
        stage: Stage::Sweep,
        finders: &[Tokens(drop_anything)],
        examples: &[
            "SELECT a b => SELECT b",
            "CREATE TABLE t(a); SELECT b FROM t => SELECT b FROM t",
            ".dump t u =/> .dump u",
        ],
    }],
};

fn drop_anything(script: &Script, edits: &mut Edits) -> Option<()> {
    let tokens = (0..script.tokens().len()).map(|index| index..index + 1);
    let mut spans = script.statements().iter().cloned().chain(tokens);
    spans.try_for_each(|span| edits.add(Unlikely, Change::delete(span)))
}
