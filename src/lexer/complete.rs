//! Which semicolon ends a statement.

use super::{Keyword, TokenKind, scan};

/// Whether the text ends with a whole statement and its semicolon, as `sqlite3_complete` judges.
///
/// An open quote, comment or trigger makes it incomplete; so does a last `--` comment that lacks
/// its newline. Grammar is not checked.
///
/// ```
/// use sql_reducer::lexer::is_complete;
/// assert!(is_complete("SELECT 1; /* done */"));
/// assert!(!is_complete("SELECT ';"));
/// assert!(!is_complete("CREATE TRIGGER r DELETE ON t BEGIN SELECT 1;"));
/// ```
pub fn is_complete<S: AsRef<[u8]> + ?Sized>(source: &S) -> bool {
    let mut rest = source.as_ref();
    let mut progress = None;
    while !rest.is_empty() {
        let Some((kind, length)) = coarse_token(rest) else {
            return false;
        };
        if !kind.is_trivia() {
            progress = Some(progress.unwrap_or(Progress::Start).after(kind));
        }
        rest = &rest[length..];
    }
    progress == Some(Progress::Start)
}

/// `sqlite3_complete` sees less than the tokenizer: no variables, numbers, vertical tabs or byte
/// order marks. `None` is an open comment.
fn coarse_token(text: &[u8]) -> Option<(TokenKind, usize)> {
    Some(match text {
        [b';', ..] => (TokenKind::Semicolon, 1),
        [byte, ..] if byte.is_ascii_whitespace() => (TokenKind::Space, 1),
        [b'-', b'-', ..] => Some(scan::line_comment(text)).filter(|&(_, end)| end < text.len())?,
        [b'/', b'*', ..] => (TokenKind::BlockComment, scan::closed_comment_length(text)?),
        [b'\'' | b'"' | b'`', ..] => scan::quoted(text),
        [b'[', ..] => scan::bracketed(text),
        _ if scan::word_length(&text[..1]) == 1 => scan::word(text, 0),
        _ => (TokenKind::Illegal, 1),
    })
}

/// How far a statement has come. Only a trigger holds semicolons, and it ends at `; END ;`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    /// No token yet, or none since the semicolon that ended a statement.
    #[default]
    Start,
    /// After a leading `EXPLAIN`, where a `CREATE` may still come.
    Explain,
    /// After `CREATE` or `CREATE TEMP`.
    Create,
    /// In a statement that is no trigger.
    Plain,
    /// In a trigger.
    Trigger,
    /// In a trigger, just after a semicolon.
    TriggerSemicolon,
    /// In a trigger, just after `; END`.
    TriggerEnd,
}

impl Progress {
    /// The state after one more significant token.
    #[inline]
    pub fn after(self, kind: TokenKind) -> Progress {
        use Keyword as K;
        use TokenKind::{Keyword as Word, Semicolon};
        match (self, kind) {
            (Self::Trigger | Self::TriggerSemicolon, Semicolon) => Self::TriggerSemicolon,
            (_, Semicolon) => Self::Start,
            (Self::TriggerSemicolon, Word(K::End)) => Self::TriggerEnd,
            (Self::Trigger | Self::TriggerSemicolon | Self::TriggerEnd, _) => Self::Trigger,
            (Self::Start, Word(K::Explain)) => Self::Explain,
            (Self::Start | Self::Explain, Word(K::Create)) => Self::Create,
            (Self::Create, Word(K::Temp | K::Temporary)) => Self::Create,
            (Self::Create, Word(K::Trigger)) => Self::Trigger,
            (Self::Explain, Word(K::Explain | K::Temp | K::Temporary | K::Trigger | K::End)) => {
                Self::Plain
            }
            (Self::Explain, _) => Self::Explain,
            _ => Self::Plain,
        }
    }

    /// Whether a semicolon here would end the statement.
    #[inline]
    pub fn can_end(self) -> bool {
        self.after(TokenKind::Semicolon) == Self::Start
    }
}
