//! A `printf` format and its arguments, which only change together.

use bstr::ByteSlice;

use crate::outline::{Node, NodeKind as N};
use crate::passes::support::prelude::*;
use crate::passes::support::{conversions, quoted, text_of};

pub const DROP_CONVERSIONS: Pass = Pass {
    name: "drop-conversions",
    stage: Stage::Rewrites,
    finders: &[Each(
        |call| call.is(N::Call) && call.calls("printf format"),
        drop_conversions,
    )],
    examples: &[
        "SELECT printf('%-9s: %.*f%%', a, 2, b) => SELECT printf('%.*f', 2, b)",
        "SELECT format('%.*f', 2, b) => SELECT format('%.2f', b)",
        "SELECT printf(a, b) =/>",
    ],
};

/// Keeps one conversion with its arguments, or writes a `*` argument into the format.
fn drop_conversions(call: Node, edits: &mut Edits) -> Option<()> {
    let mut rest = call.arguments();
    let format = rest.next()?;
    for conversion in conversions(&text_of(format)?) {
        let own: Vec<_> = rest
            .by_ref()
            .take(1 + conversion.find_iter("*").count())
            .collect();
        let others = call
            .arguments()
            .skip(1)
            .filter(|value| !own.contains(value));
        edits.add(
            Doubtful,
            all![format.replace(quoted(conversion)), others.map(Node::remove)],
        )?;
        if let [width, _, ..] = own[..]
            && width.is(N::Literal)
        {
            let fixed = conversion.replacen("*", width.text(), 1);
            edits.add(Doubtful, [format.replace(quoted(&fixed)), width.remove()])?;
        }
    }
    Some(())
}
