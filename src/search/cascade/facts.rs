//! What the model knows about an edit. A fact's `Debug` form is its name in the table.

use rustc_hash::FxHashMap;

use super::evidence::Footprint;
use super::schedule::Trial;
use crate::lexer::{self, Keyword, TokenKind};
use crate::outline::{NodeKind, Outline};
use crate::passes::{Edit, Tier};
use crate::script::{Script, Span};

/// Amounts are given as a [`scale`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    Always,
    Tier(Tier),
    Subject(NodeKind),
    /// The first token of its widest change.
    First(TokenKind),
    /// The token before that.
    After(TokenKind),
    /// The token after that change.
    Before(TokenKind),
    /// The first token of that statement, and whether the statement is the script's last.
    In(TokenKind, bool),
    /// It writes this token and no other, with its digit if it has only one.
    Writes(TokenKind, Option<char>),
    /// It writes about this many tokens.
    WritesMany(u8),
    /// It overwrites every occurrence of this keyword.
    Ends(Keyword),
    /// It does so for about this many keywords.
    EndsMany(u8),
    Changes(u8),
    Saves(u8),
    /// The tokens of the script, for each that it overwrites.
    Share(u8),
    ScriptSize(u8),
    /// The outline found fault with the script's syntax.
    FlawedScript,
    GroupSize(u8),
    /// It is carried out in every copy of some text of this length.
    InStep(u8),
    /// It leaves the other copies of some text of this length as they are.
    OneCopy(u8),
    /// It is next to the latest change, or on it.
    Fresh,
    Trial(Trial),
    OnDetour,
    /// Its pass's recent acceptances against their forecasts.
    Outcomes(i8),
    /// The latest verdict on its pass.
    Latest(bool),
    /// It was refused this often, and the script has lost this much since.
    Refused(u8, u8),
    /// Its doubt from refusals together with other edits, in quarters.
    Suspected(u8),
    /// The blame on its tokens.
    Blame(u8),
    /// It overwrites all the tokens of this many refused edits.
    Covers(u8),
    /// It overwrites much the same tokens as this many.
    Resembles(u8),
}

/// 0 for 0, 1 for 1, 2 for 2 and 3, 3 for 4 to 7, and so on up to `most`.
pub(super) fn scale(amount: usize, most: u8) -> u8 {
    (amount.bit_width() as u8).min(most)
}

/// Each keyword of a script, with the span from its first occurrence to its last.
pub(super) struct Vocabulary(Vec<(Keyword, Span)>);

impl Vocabulary {
    pub fn of(script: &Script) -> Self {
        let mut spans = FxHashMap::<Keyword, Span>::default();
        for (index, token) in script.tokens().iter().enumerate() {
            if let TokenKind::Keyword(keyword) = token.kind {
                spans.entry(keyword).or_insert(index..index).end = index + 1;
            }
        }
        let mut keywords: Vec<_> = spans.into_iter().collect();
        keywords.sort_unstable_by_key(|(_, span)| span.start);
        Self(keywords)
    }

    /// A bug is likelier to need the last use of a feature than one of several.
    pub fn describe(&self, footprint: &Footprint, mut note: impl FnMut(Fact)) {
        let ended = self.0.iter().filter(|(_, span)| footprint.contains(span));
        let count = ended.clone().count();
        // Among many, no single one tells.
        if count <= 4 {
            ended.for_each(|&(keyword, _)| note(Fact::Ends(keyword)));
        }
        if count > 0 {
            note(Fact::EndsMany(scale(count, 5)));
        }
    }
}

/// Gives `note` the facts that need only the edit and its script.
pub(super) fn describe(
    edit: &Edit,
    footprint: &Footprint,
    script: &Outline,
    mut note: impl FnMut(Fact),
) {
    let (tokens, statements) = (script.tokens(), script.statements());
    note(Fact::Always);
    note(Fact::Tier(edit.tier));
    edit.subject.map(Fact::Subject).map(&mut note);
    note(Fact::Changes(scale(edit.changes.len(), 4)));
    note(Fact::ScriptSize(scale(tokens.len() / 12, 6)));
    if let Some(span) = footprint.widest() {
        note(Fact::Share(scale(tokens.len() / footprint.size(), 7)));
        note(Fact::First(tokens[span.start].kind));
        if let Some(before) = tokens[..span.start].last() {
            note(Fact::After(before.kind));
        }
        if let Some(after) = tokens.get(span.end) {
            note(Fact::Before(after.kind));
        }
        let index = script.statement_number(span.start);
        let is_last = index + 1 == statements.len();
        note(Fact::In(tokens[statements[index].start].kind, is_last));
    }
    let texts = edit.changes.iter().map(|change| change.text());
    let text = texts.max_by_key(|text| text.len()).unwrap_or_default();
    let mut written = lexer::tokenize(text).significant().take(8);
    note(match (written.next(), written.count()) {
        (Some(only), 0) => {
            let is_digit = matches!(text, [b'0' | b'1']);
            Fact::Writes(only.kind, is_digit.then(|| char::from(text[0])))
        }
        (first, others) => Fact::WritesMany(scale(others + usize::from(first.is_some()), 4)),
    });
}
