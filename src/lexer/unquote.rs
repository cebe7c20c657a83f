//! The value that a string or a name spells.

use std::borrow::Cow;

/// The value of a string or name token. Text without a pair of quotes comes back unchanged.
///
/// ```
/// use sql_reducer::lexer::unquote;
/// assert_eq!(*unquote(b"'it''s'"), *b"it's");
/// assert_eq!(*unquote(b"[my table]"), *b"my table");
/// assert_eq!(*unquote(b"plain"), *b"plain");
/// ```
pub fn unquote(text: &[u8]) -> Cow<'_, [u8]> {
    match text {
        [b'[', inside @ .., b']'] => Cow::Borrowed(inside),
        [quote @ (b'\'' | b'"' | b'`'), inside @ .., last] if last == quote => {
            if !inside.contains(quote) {
                return Cow::Borrowed(inside);
            }
            let pieces = inside.split_inclusive(|byte| byte == quote);
            Cow::Owned(pieces.step_by(2).flatten().copied().collect())
        }
        _ => Cow::Borrowed(text),
    }
}
