//! Deleting tokens with no regard to what they mean.

use super::Pass;
use super::support::{FAIR, LONG_SHOT};
use crate::lexer::TokenKind;
use crate::outline::{Flaw, NodeKind, Outline};
use crate::passes::Edit;
use crate::script::Change;

pub const DROP_STRAYS: Pass = Pass {
    name: "drop-strays",
    stage: super::Stage::Structure,
    list: drop_strays,
    examples: &[("COPY t FROM stdin", "COPY t stdin")],
};

/// A script with a syntax flaw in every few tokens has no shape to go by, and is cut in chunks.
const CHUNKS: usize = 8;

/// Token ddmin, where the outline found no structure.
fn drop_strays(script: &Outline, edits: &mut Vec<Edit>) {
    let size = script.tokens().len();
    if size > 2 * CHUNKS && script.flaws(Flaw::Syntax) * 4 > size {
        let chunk = size.div_ceil(CHUNKS);
        for start in (0..size).step_by(chunk) {
            let edit = Edit::new(0.5).with(Change::delete(start..size.min(start + chunk)));
            edits.push(edit.grouped_by(script.root()));
        }
    }
    for node in script
        .root()
        .subtree()
        .filter(|n| matches!(n.kind(), NodeKind::Stray | NodeKind::Opaque))
    {
        let chance = if node.is(NodeKind::Stray) {
            0.5
        } else {
            LONG_SHOT
        };
        let mut add = |span| {
            edits.push(
                Edit::new(chance)
                    .with(Change::delete(span))
                    .grouped_by(node),
            )
        };
        let mut at = node.span().start;
        for child in node.children() {
            (at..child.span().start).for_each(|index| add(index..index + 1));
            // In a nest of strays, that would be a run at each level for nearly the whole script.
            if child.size() <= CHUNKS * CHUNKS || child.size() * 2 < node.size() {
                add(child.span());
            }
            at = child.span().end;
        }
        (at..node.span().end).for_each(|index| add(index..index + 1));
    }
}

pub const DROP_WINDOWS: Pass = Pass {
    name: "drop-windows",
    stage: super::Stage::Tokens,
    list: drop_windows,
    examples: &[
        ("SELECT a FROM t, u WHERE b", "SELECT a FROM t WHERE b"),
        ("SELECT 2 * (a + b)", "SELECT 2 * a + b"),
    ],
};

/// Wider windows were never accepted in measurements.
const WIDEST_WINDOW: usize = 3;

/// Short balanced stretches of tokens, and pairs of parentheses.
fn drop_windows(script: &Outline, edits: &mut Vec<Edit>) {
    for width in 2..=WIDEST_WINDOW {
        for start in 0..(script.tokens().len() + 1).saturating_sub(width) {
            let count = |kind| {
                script.tokens()[start..start + width]
                    .iter()
                    .filter(|token| token.kind == kind)
                    .count()
            };
            if count(TokenKind::LeftParen) == count(TokenKind::RightParen) {
                edits.push(Edit::new(0.02).with(Change::delete(start..start + width)));
            }
        }
    }
    for run in script.root().subtree() {
        if let [first, _, .., last] = run.tokens()
            && (first.kind, last.kind) == (TokenKind::LeftParen, TokenKind::RightParen)
            && !matches!(
                run.kind(),
                NodeKind::Operation(_) | NodeKind::Result | NodeKind::Results
            )
        {
            edits.push(
                Edit::new(LONG_SHOT)
                    .with_all(run.keep_only(run.span().start + 1..run.span().end - 1)),
            );
        }
    }
}

pub const DROP_ANYTHING: Pass = Pass {
    name: "drop-anything",
    stage: super::Stage::Sweep,
    list: drop_anything,
    examples: &[
        ("SELECT a b", "SELECT b"),
        ("CREATE TABLE t(a); SELECT b FROM t", "SELECT b FROM t"),
    ],
};

/// Each statement and each token. Tried last and unscreened, this makes the result 1-minimal.
fn drop_anything(script: &Outline, edits: &mut Vec<Edit>) {
    let statements = script.root().children().map(|statement| statement.span());
    let tokens = (0..script.tokens().len()).map(|index| index..index + 1);
    edits.extend(
        statements
            .chain(tokens)
            .map(|span| Edit::new(FAIR).with(Change::delete(span))),
    );
}
