//! The changes that can be made to a script.

use super::Span;
use crate::lexer;

/// One change to a script. Where two overlap, the outer one wins.
#[derive(Clone, Debug)]
pub enum Change {
    /// Takes out the tokens of the outline's node with this id. Applied through the outline, it
    /// takes its separator along, and a list that cannot be empty goes with its last item.
    Remove(Span, u32),
    /// Puts SQL in place of tokens. Either may be empty.
    Replace(Span, Box<[u8]>),
    /// Gives ordinary spacing to the gaps before these tokens, which drops their comments.
    Tidy(Span),
}

impl Change {
    /// Deletes tokens, and nothing around them.
    pub fn delete(span: Span) -> Self {
        Self::Replace(span, Box::default())
    }

    /// Puts `text` in place of tokens.
    pub fn replace(span: Span, text: impl AsRef<[u8]>) -> Self {
        Self::Replace(span, text.as_ref().into())
    }

    /// Puts `text` before the token at `index`.
    pub fn insert(index: usize, text: impl AsRef<[u8]>) -> Self {
        Self::replace(index..index, text)
    }

    /// The tokens that it acts on.
    pub fn span(&self) -> Span {
        match self {
            Self::Remove(span, _) | Self::Replace(span, _) | Self::Tidy(span) => span.clone(),
        }
    }

    /// The SQL that it writes.
    pub fn text(&self) -> &[u8] {
        match self {
            Self::Replace(_, text) => text,
            Self::Remove(..) | Self::Tidy(_) => &[],
        }
    }

    /// How many tokens it writes, to SQLite. In another dialect that is an estimate.
    pub fn tokens_added(&self) -> usize {
        lexer::tokenize(self.text()).significant().count()
    }
}

/// So that one change goes wherever several do.
impl IntoIterator for Change {
    type Item = Self;
    type IntoIter = std::iter::Once<Self>;

    fn into_iter(self) -> Self::IntoIter {
        std::iter::once(self)
    }
}

/// The tokens to replace and their SQL, by position; outer ones come before those inside them.
pub(super) fn splices<'a>(changes: &[&'a Change]) -> Vec<(Span, &'a [u8])> {
    let splicing = changes.iter().filter(|c| !matches!(c, Change::Tidy(_)));
    let mut splices: Vec<_> = splicing.map(|c| (c.span(), c.text())).collect();
    splices.sort_by_key(|(span, text)| {
        let is_insertion = span.is_empty();
        (span.start, !is_insertion, !span.end, text.is_empty())
    });
    splices
}
