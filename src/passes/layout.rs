//! Comments and spacing.

use super::support::prelude::*;

pub const FAMILY: Family = Family {
    name: "layout",
    passes: &[Pass {
        name: "tidy-statements",
        stage: Stage::Layout,
        finders: &[Tokens(tidy_statements)],
        examples: &[
            "-- why\nSELECT  a,-1 /* c */\r\nFROM t => SELECT a, -1 FROM t",
            "SELECT a;\n =/>",
        ],
    }],
};

fn tidy_statements(script: &Script, edits: &mut Edits) -> Option<()> {
    for statement in script.statements() {
        let gaps =
            statement.start..statement.end + usize::from(statement.end == script.tokens().len());
        if gaps.clone().any(|gap| !script.is_tidy(gap)) {
            edits.add_together(Safe, Change::Tidy(gaps))?;
        }
    }
    Some(())
}
