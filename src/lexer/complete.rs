//! Which semicolon ends a statement.

use super::{Keyword, TokenKind};

/// How far a statement has come. Only a trigger holds semicolons, and it ends at `; END ;`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// No token yet, or none since the semicolon that ended a statement.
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
