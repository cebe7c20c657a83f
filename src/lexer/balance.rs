//! Pairs openers with closers.

use super::complete::Progress;
use super::{Keyword, TokenKind};

/// Finds every `( )`, `CASE END` and trigger's `BEGIN END` among tokens, in order of opening.
///
/// Runs nest and never cross. An opener or closer without a partner in its statement is left out.
///
/// ```
/// use sql_reducer::lexer::{balanced_runs, tokenize};
/// let sql = "f(CASE WHEN a THEN (b) END))";
/// let tokens: Vec<_> = tokenize(sql).collect();
/// let texts: Vec<_> = balanced_runs(tokens.iter().map(|token| token.kind))
///     .iter()
///     .map(|run| &sql[tokens[run.open].span().start..tokens[run.close].span().end])
///     .collect();
/// assert_eq!(texts, ["(CASE WHEN a THEN (b) END)", "CASE WHEN a THEN (b) END", "(b)"]);
/// ```
pub fn balanced_runs(kinds: impl IntoIterator<Item = TokenKind>) -> Vec<BalancedRun> {
    use Keyword as K;
    use TokenKind::Keyword as Word;

    let mut runs = Vec::new();
    let mut add = |kind, open, close| runs.push(BalancedRun { kind, open, close });
    let (mut parens, mut cases) = (Vec::new(), Vec::new());
    let mut trigger_body = None;
    let mut body_is_due = false;
    let mut progress = Progress::Start;
    let mut previous = TokenKind::Semicolon;
    let mut previous_index = 0;
    for (index, kind) in kinds
        .into_iter()
        .enumerate()
        .filter(|(_, kind)| !kind.is_trivia())
    {
        progress = progress.after(kind);
        match kind {
            TokenKind::LeftParen => parens.push(index),
            TokenKind::RightParen => {
                if let Some(open) = parens.pop() {
                    cases.truncate(cases.partition_point(|&case| case < open));
                    add(RunKind::Parentheses, open, index);
                }
            }
            TokenKind::Semicolon => {
                body_is_due = false;
                parens.clear();
                cases.clear();
            }
            Word(K::Case) => cases.push(index),
            Word(K::End) if progress == Progress::TriggerEnd => {
                if let Some(open) = trigger_body.take() {
                    add(RunKind::TriggerBody, open, index);
                }
            }
            // Where an operand is due, `end` is a name: `CASE WHEN a THEN end END`.
            Word(K::End) if ends_operand(previous) => {
                if let Some(open) = cases.pop_if(|case| parens.last() < Some(&*case)) {
                    add(RunKind::Case, open, index);
                }
            }
            // `begin` can be a name too, but after a trigger's `ON` no statement follows a name.
            Word(K::On) => body_is_due = progress == Progress::Trigger && trigger_body.is_none(),
            Word(
                K::Select | K::Values | K::With | K::Insert | K::Replace | K::Update | K::Delete,
            ) if body_is_due && previous == Word(K::Begin) => {
                body_is_due = false;
                trigger_body = Some(previous_index);
                parens.clear();
                cases.clear();
            }
            _ => {}
        }
        (previous, previous_index) = (kind, index);
    }
    runs.sort_unstable_by_key(|run| run.open);
    runs
}

/// An opener and its closer, as indices into the tokens given to [`balanced_runs`].
///
/// ```
/// use sql_reducer::lexer::{BalancedRun, RunKind, balanced_runs, tokenize};
/// let runs = balanced_runs(tokenize("f( 1 )").significant().map(|token| token.kind));
/// assert_eq!(runs, [BalancedRun { kind: RunKind::Parentheses, open: 1, close: 3 }]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BalancedRun {
    /// Which pair this is.
    pub kind: RunKind,
    /// The index of `(`, `CASE` or `BEGIN`.
    pub open: usize,
    /// The index of `)` or `END`.
    pub close: usize,
}

/// The pairs that SQLite's grammar has.
///
/// ```
/// use sql_reducer::lexer::{RunKind, balanced_runs, tokenize};
/// let sql = "BEGIN; CREATE TRIGGER r DELETE ON t BEGIN SELECT 1; END; END;";
/// let runs = balanced_runs(tokenize(sql).map(|token| token.kind));
/// assert!(matches!(runs[..], [run] if run.kind == RunKind::TriggerBody));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RunKind {
    /// `( .. )`
    Parentheses,
    /// `CASE .. END`
    Case,
    /// A trigger's `BEGIN .. END`, but not a transaction's.
    TriggerBody,
}

fn ends_operand(kind: TokenKind) -> bool {
    use TokenKind as T;
    match kind {
        T::Keyword(Keyword::Null | Keyword::Isnull | Keyword::Notnull) => true,
        T::Keyword(Keyword::Like | Keyword::Glob | Keyword::Regexp | Keyword::Match) => false,
        T::Keyword(keyword) => keyword.can_be_name(),
        T::Identifier | T::QuotedName | T::Variable | T::RightParen => true,
        _ => kind.is_literal(),
    }
}
