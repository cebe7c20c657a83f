//! A `printf` format and its arguments, which only change together.

use super::Pass;
use super::support::{conversions, quoted};
use crate::lexer::{self, TokenKind};
use crate::outline::{Node, NodeKind, Outline};
use crate::passes::Edit;

pub const DROP_CONVERSIONS: Pass = Pass {
    name: "drop-conversions",
    stage: super::Stage::Structure,
    list: drop_conversions,
    examples: &[
        (
            "SELECT printf('%-9s: %.*f%%', a, 2, b)",
            "SELECT printf('%.*f', 2, b)",
        ),
        ("SELECT format('%.*f', 2, b)", "SELECT format('%.2f', b)"),
    ],
};

/// Keeps one conversion with its arguments, or writes a `*` argument into the format.
fn drop_conversions(script: &Outline, edits: &mut Vec<Edit>) {
    let calls = script
        .all(NodeKind::Call)
        .filter(|call| call.calls("printf format"));
    for list in calls.filter_map(|call| call.child(NodeKind::Arguments)) {
        let arguments: Vec<_> = list.items().collect();
        let [format, values @ ..] = &arguments[..] else {
            continue;
        };
        if !matches!(format.tokens(), [token] if token.kind == TokenKind::String) {
            continue;
        }
        let text = lexer::unquote(format.text());
        let mut rest = values;
        for conversion in conversions(&text) {
            let stars = memchr::memchr_iter(b'*', conversion).count();
            let own = rest
                .split_off(..rest.len().min(stars + 1))
                .unwrap_or_default();
            let others = values.iter().copied().filter(|value| !own.contains(value));
            let alone = Edit::new(0.3).with(format.replace(quoted(conversion)));
            edits.push(alone.with_all(others.map(Node::remove)));
            if let (Some(star), Some(&width)) = (memchr::memchr(b'*', conversion), own.first())
                && width.is(NodeKind::Literal)
            {
                let fixed = [&conversion[..star], width.text(), &conversion[star + 1..]].concat();
                edits.push(
                    Edit::new(0.3)
                        .with(format.replace(quoted(&fixed)))
                        .with(width.remove()),
                );
            }
        }
    }
}
