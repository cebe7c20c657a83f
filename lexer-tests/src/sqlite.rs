//! Safe calls into `shim.c`.

use std::ffi::{CStr, c_char, c_int};
use std::{ptr, slice};

unsafe extern "C" {
    fn shim_token(sql: *const c_char, class: &mut *const c_char) -> usize;
    fn shim_count_significant(sql: *const c_char) -> usize;
    fn shim_complete(sql: *const c_char) -> c_int;
    safe fn shim_keyword(index: c_int, text: &mut *const c_char) -> usize;
}

/// The class and length of the first token, by `sqlite3GetToken`.
pub fn first_token(sql: &CStr) -> (&'static str, usize) {
    let mut class = ptr::null();
    // SAFETY: `sql` ends in a NUL, and `class` is set to a string literal.
    unsafe {
        let length = shim_token(sql.as_ptr(), &mut class);
        (CStr::from_ptr(class).to_str().unwrap(), length)
    }
}

/// How many tokens `sqlite3GetToken` finds that are no trivia.
pub fn count_significant(sql: &CStr) -> usize {
    // SAFETY: `sql` ends in a NUL.
    unsafe { shim_count_significant(sql.as_ptr()) }
}

/// `sqlite3_complete`.
pub fn is_complete(sql: &CStr) -> bool {
    // SAFETY: `sql` ends in a NUL.
    unsafe { shim_complete(sql.as_ptr()) != 0 }
}

/// SQLite's keyword table.
pub fn keywords() -> impl Iterator<Item = &'static str> {
    (0..).map_while(|index| {
        let mut text = ptr::null();
        let length = shim_keyword(index, &mut text);
        // SAFETY: with a length, `text` points at that many bytes of a static table.
        let bytes = (length > 0).then(|| unsafe { slice::from_raw_parts(text.cast(), length) })?;
        Some(str::from_utf8(bytes).unwrap())
    })
}
