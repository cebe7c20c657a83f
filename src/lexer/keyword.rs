//! SQLite's keywords, and a perfect hash that recognises them.

use std::hint::select_unpredictable;

use super::TokenKind;

macro_rules! keywords {
    (reserved { $($reserved:tt)* } names { $($names:tt)* }) => {
        keywords!($($reserved)* $($names)*);
        const RESERVED_COUNT: usize = keywords!(count $($reserved)*);
    };
    (count $($variant:ident $text:literal,)*) => { [$($text),*].len() };
    ($($variant:ident $text:literal,)*) => {
        /// One of SQLite's keywords, in any letter case.
        ///
        /// ```
        /// use sql_reducer::lexer::{Keyword, TokenKind, tokenize};
        /// let token = tokenize("sElEcT").next().unwrap();
        /// assert_eq!(token.kind, TokenKind::Keyword(Keyword::Select));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Keyword {
            $(#[doc = concat!("`", $text, "`")] $variant,)*
        }
        const KEYWORDS: &[Keyword] = &[$(Keyword::$variant),*];
        const TEXTS: &[&str] = &[$($text),*];
    };
}

keywords! {
    reserved {
        Add "ADD", All "ALL", Alter "ALTER", And "AND", As "AS", Autoincrement "AUTOINCREMENT",
        Between "BETWEEN", Case "CASE", Check "CHECK", Collate "COLLATE", Commit "COMMIT",
        Constraint "CONSTRAINT", Create "CREATE", Default "DEFAULT", Deferrable "DEFERRABLE",
        Delete "DELETE", Distinct "DISTINCT", Drop "DROP", Else "ELSE", Escape "ESCAPE",
        Except "EXCEPT", Exists "EXISTS", Foreign "FOREIGN", From "FROM", Group "GROUP",
        Having "HAVING", In "IN", Index "INDEX", Insert "INSERT", Intersect "INTERSECT",
        Into "INTO", Is "IS", Isnull "ISNULL", Join "JOIN", Limit "LIMIT", Not "NOT",
        Nothing "NOTHING", Notnull "NOTNULL", Null "NULL", On "ON", Or "OR", Order "ORDER",
        Primary "PRIMARY", References "REFERENCES", Returning "RETURNING", Select "SELECT",
        Set "SET", Table "TABLE", Then "THEN", To "TO", Transaction "TRANSACTION",
        Union "UNION", Unique "UNIQUE", Update "UPDATE", Using "USING", Values "VALUES",
        When "WHEN", Where "WHERE",
    }
    names {
        Abort "ABORT", Action "ACTION", After "AFTER", Always "ALWAYS", Analyze "ANALYZE",
        Asc "ASC", Attach "ATTACH", Before "BEFORE", Begin "BEGIN", By "BY", Cascade "CASCADE",
        Cast "CAST", Column "COLUMN", Conflict "CONFLICT", Cross "CROSS", Current "CURRENT",
        CurrentDate "CURRENT_DATE", CurrentTime "CURRENT_TIME",
        CurrentTimestamp "CURRENT_TIMESTAMP", Database "DATABASE", Deferred "DEFERRED",
        Desc "DESC", Detach "DETACH", Do "DO", Each "EACH", End "END", Exclude "EXCLUDE",
        Exclusive "EXCLUSIVE", Explain "EXPLAIN", Fail "FAIL", Filter "FILTER", First "FIRST",
        Following "FOLLOWING", For "FOR", Full "FULL", Generated "GENERATED", Glob "GLOB",
        Groups "GROUPS", If "IF", Ignore "IGNORE", Immediate "IMMEDIATE", Indexed "INDEXED",
        Initially "INITIALLY", Inner "INNER", Instead "INSTEAD", Key "KEY", Last "LAST",
        Left "LEFT", Like "LIKE", Match "MATCH", Materialized "MATERIALIZED", Natural "NATURAL",
        No "NO", Nulls "NULLS", Of "OF", Offset "OFFSET", Others "OTHERS", Outer "OUTER",
        Over "OVER", Partition "PARTITION", Plan "PLAN", Pragma "PRAGMA", Preceding "PRECEDING",
        Query "QUERY", Raise "RAISE", Range "RANGE", Recursive "RECURSIVE", Regexp "REGEXP",
        Reindex "REINDEX", Release "RELEASE", Rename "RENAME", Replace "REPLACE",
        Restrict "RESTRICT", Right "RIGHT", Rollback "ROLLBACK", Row "ROW", Rows "ROWS",
        Savepoint "SAVEPOINT", Temp "TEMP", Temporary "TEMPORARY", Ties "TIES",
        Trigger "TRIGGER", Unbounded "UNBOUNDED", Vacuum "VACUUM", View "VIEW",
        Virtual "VIRTUAL", Window "WINDOW", With "WITH", Without "WITHOUT",
    }
}

impl Keyword {
    /// Every keyword.
    ///
    /// ```
    /// assert_eq!(sql_reducer::lexer::Keyword::ALL.len(), 147);
    /// ```
    pub const ALL: &[Keyword] = KEYWORDS;

    /// The keyword in upper case.
    ///
    /// ```
    /// assert_eq!(sql_reducer::lexer::Keyword::CurrentDate.as_str(), "CURRENT_DATE");
    /// ```
    pub const fn as_str(self) -> &'static str {
        TEXTS[self as usize]
    }

    /// Whether SQLite takes the keyword, unquoted, as the name of a table or column.
    ///
    /// ```
    /// use sql_reducer::lexer::Keyword;
    /// assert!(Keyword::Key.can_be_name()); // CREATE TABLE t(key)
    /// assert!(!Keyword::Order.can_be_name());
    /// ```
    pub const fn can_be_name(self) -> bool {
        self as usize >= RESERVED_COUNT
    }
}

/// Whether the word `source[start..end]` is a keyword or an identifier.
#[inline(always)]
pub(super) fn word_kind(source: &[u8], start: usize, end: usize) -> TokenKind {
    let length = end - start;
    match source[..end].last_chunk() {
        // One load that ends where the word ends is much faster than a copy of varying length.
        Some(&bytes) if length < 8 => by_tail(u64::from_le_bytes(bytes) >> (64 - 8 * length)),
        _ => by_spelling(&source[start..end]),
    }
}

#[inline(always)]
fn by_tail(tail: u64) -> TokenKind {
    let tail = tail & UPPER_CASE;
    let slot = slot_of(tail);
    select_unpredictable(
        SLOTS.tails[slot] == tail,
        SLOTS.kinds[slot],
        TokenKind::Identifier,
    )
}

fn by_spelling(word: &[u8]) -> TokenKind {
    match by_tail(tail_of(word)) {
        kind @ TokenKind::Keyword(keyword)
            if word.eq_ignore_ascii_case(keyword.as_str().as_bytes()) =>
        {
            kind
        }
        _ => TokenKind::Identifier,
    }
}

/// Folds letters to upper case, and maps no other byte of a word to a letter, `_` or zero.
const UPPER_CASE: u64 = u64::from_le_bytes([!0x20; 8]);
const SLOT_BITS: u32 = 10;
/// Any odd number that gives each keyword a slot of its own; building `SLOTS` checks that.
const MULTIPLIER: u64 = 0x1564_e3c2_431c_c2ad;

struct Slots {
    tails: [u64; 1 << SLOT_BITS],
    kinds: [TokenKind; 1 << SLOT_BITS],
}

static SLOTS: Slots = {
    let mut slots = Slots {
        tails: [0; _],
        kinds: [TokenKind::Identifier; _],
    };
    let mut index = 0;
    while index < KEYWORDS.len() {
        let tail = tail_of(TEXTS[index].as_bytes());
        let slot = slot_of(tail);
        assert!(slots.tails[slot] == 0, "two keywords share a slot");
        slots.tails[slot] = tail;
        slots.kinds[slot] = TokenKind::Keyword(KEYWORDS[index]);
        index += 1;
    }
    slots
};

/// The last eight bytes of a word. Unlike the first eight, they tell all keywords apart.
const fn tail_of(mut word: &[u8]) -> u64 {
    if let Some(&bytes) = word.last_chunk() {
        return u64::from_le_bytes(bytes);
    }
    let mut tail = 0;
    while let [rest @ .., last] = word {
        tail = tail << 8 | *last as u64;
        word = rest;
    }
    tail
}

const fn slot_of(tail: u64) -> usize {
    (tail.wrapping_mul(MULTIPLIER) >> (u64::BITS - SLOT_BITS)) as usize
}
