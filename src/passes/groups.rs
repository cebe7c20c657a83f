//! Paren-group removal: a balanced run loses its brackets, its items, or all that is around it.

use super::support::prelude::*;
use super::support::{atoms, groups, levels, pieces};

pub const FAMILY: Family = Family {
    name: "groups",
    passes: &[UNWRAP_GROUPS, DROP_GROUPS, HOIST_GROUPS],
};

const UNWRAP_GROUPS: Pass = Pass {
    name: "unwrap-groups",
    stage: Stage::Structure,
    finders: &[Tokens(unwrap_groups)],
    examples: &[
        "SELECT (a * b) + c => SELECT a * b + c",
        "SELECT 2 * (a + b) => SELECT 2 * a + b",
        "SELECT 1 FROM ((t)) => SELECT 1 FROM (t)",
        "SELECT f(), CASE WHEN a THEN b END =/>",
    ],
};

/// An expression can start after these, so parentheses there only group.
const BEFORE_EXPRESSIONS: &str = "and between by case distinct else escape from glob having is \
    join like limit match not offset on or regexp returning select then when where";

/// How tightly a token binds as an operator, from 1 up. The words of a clause bind nothing.
fn binding(kind: T) -> Option<u8> {
    Some(match kind {
        T::Keyword(K::Or) => 1,
        T::Keyword(K::And) => 2,
        T::Keyword(K::Not) => 3,
        T::Keyword(
            K::Is | K::In | K::Like | K::Glob | K::Match | K::Regexp | K::Between | K::Escape,
        )
        | T::Keyword(K::Isnull | K::Notnull)
        | T::Equal
        | T::NotEqual => 4,
        T::Less | T::LessEqual | T::Greater | T::GreaterEqual => 5,
        T::BitAnd | T::BitOr | T::ShiftLeft | T::ShiftRight => 6,
        T::Plus | T::Minus => 7,
        T::Star | T::Slash | T::Percent => 8,
        T::Concat | T::Arrow | T::BitNot | T::Keyword(K::Collate) => 9,
        _ => return None,
    })
}

fn unwrap_groups(script: &Script, edits: &mut Edits) -> Option<()> {
    let kind = |index: usize| {
        script
            .tokens()
            .get(index)
            .map_or(T::Semicolon, |token| token.kind)
    };
    for level in levels(script) {
        let mut in_rows = false;
        for group in atoms(script, level) {
            in_rows |= kind(group.start) == T::Keyword(K::Values);
            if kind(group.start) != T::LeftParen || group.len() < 3 {
                continue;
            }
            let (before, inside) = (
                kind(group.start.wrapping_sub(1)),
                group.start + 1..group.end - 1,
            );
            let is_owned = match before {
                T::Keyword(_) => !script.spells(group.start - 1, BEFORE_EXPRESSIONS),
                T::Comma => in_rows,
                _ => matches!(before, T::Identifier | T::QuotedName | T::RightParen),
            };
            let own = atoms(script, inside.clone()).map(|atom| kind(atom.start));
            let loosest = own.filter_map(|kind| match kind {
                T::Comma | T::Keyword(K::Select | K::Values | K::With) => Some(0),
                _ => binding(kind),
            });
            let loosest = loosest.min().unwrap_or(u8::MAX);
            // Operators of one strength group to the left, and `AND` and `OR` group either way.
            let follows_operand = script.tokens()[..group.start.saturating_sub(1)]
                .last()
                .is_some_and(|token| {
                    token.is_name() || token.is_literal() || token.kind == T::RightParen
                });
            let is_signed = before == T::BitNot || before == T::Minus && !follows_operand;
            let is_compared = before == T::Keyword(K::Not)
                && group.start > 1
                && kind(group.start - 2) == T::Keyword(K::Is);
            let before = if is_compared { T::NotEqual } else { before };
            let holds = (!is_signed || loosest == u8::MAX)
                && loosest >= binding(kind(group.end)).unwrap_or(1)
                && (binding(before))
                    .is_none_or(|around| loosest > around || loosest == around && around < 4);
            let brackets = [group.start..inside.start, inside.end..group.end].map(Change::delete);
            if holds && !is_owned && script.spelling(group.start) == b"(" {
                edits.add_together(Safe, brackets)?;
            } else {
                edits.add(LongShot, brackets)?;
            }
        }
    }
    Some(())
}

const DROP_GROUPS: Pass = Pass {
    name: "drop-groups",
    stage: Stage::Tokens,
    finders: &[Tokens(drop_groups), Tokens(drop_group_items)],
    examples: &[
        "INSERT INTO t(a) SELECT 1 => INSERT INTO t SELECT 1",
        "SELECT 2 + f(a + b) => SELECT 2 + 1",
        "SELECT f(a + b, g(c, d), e) => SELECT f(a + b, e)",
        "SELECT f(a, g(c, d)) => SELECT f(a)",
        "SELECT (a, b =/> SELECT 1",
    ],
};

/// A run with the name of the function before it, if it has one.
fn with_name(script: &Script, group: &Span) -> Span {
    let before = script.tokens()[..group.start].last();
    let is_call = before.is_some_and(|name| name.kind == T::Identifier || name.is(K::Cast));
    group.start - usize::from(is_call)..group.end
}

fn drop_groups(script: &Script, edits: &mut Edits) -> Option<()> {
    groups(script).try_for_each(|group| {
        edits.add(LongShot, Change::replace(with_name(script, &group), "1"))?;
        edits.add(LongShot, Change::delete(group))
    })
}

fn drop_group_items(script: &Script, edits: &mut Edits) -> Option<()> {
    for level in levels(script) {
        if let [items @ .., before_last, last] = &pieces(script, level.clone(), T::Comma)[..] {
            for item in items.iter().chain([before_last]) {
                edits.add_to(level.start as u32, LongShot, Change::delete(item.clone()))?;
            }
            edits.add(LongShot, Change::delete(before_last.end - 1..last.end))?;
        }
    }
    Some(())
}

const HOIST_GROUPS: Pass = Pass {
    name: "hoist-groups",
    stage: Stage::Tokens,
    finders: &[Tokens(hoist_groups)],
    examples: &[
        "SELECT f(1, g(a)) => SELECT g(a)",
        "SELECT 2 * f(a + b, 1) => SELECT 2 * a + b",
        "DELETE FROM t WHERE a IN (SELECT 1) => SELECT 1",
        "SELECT a, b =/>",
    ],
};

/// An item of a run takes the run's place, and a query in one takes its statement's.
fn hoist_groups(script: &Script, edits: &mut Edits) -> Option<()> {
    let keep = |kept: Span, whole: Span| {
        [whole.start..kept.start, kept.end..whole.end].map(Change::delete)
    };
    let mut statements = levels(script).take(script.statements().len());
    let mut statement = 0..0;
    for group in groups(script) {
        while statement.end <= group.start {
            statement = statements.next()?;
        }
        let inside = group.start + 1..group.end - 1;
        if script.spells(inside.start, "select values with") {
            edits.add(LongShot, keep(inside, statement.clone()))?;
            continue;
        }
        for item in pieces(script, inside.clone(), T::Comma) {
            let item = item.start..item.end - usize::from(item.end < inside.end);
            edits.add(LongShot, keep(item, with_name(script, &group)))?;
        }
    }
    Some(())
}
