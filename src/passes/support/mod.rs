//! The mechanisms that the passes share.

/// Joins pieces of SQL. Spacing does not matter, since rendering spaces every token anew.
macro_rules! sql {
    ($($piece:expr),+ $(,)?) => {
        [$(AsRef::<[u8]>::as_ref(&$piece)),+].join(&b' ')
    };
}

/// The changes of one edit, from single changes, options and lists of them.
macro_rules! all {
    ($first:expr $(, $rest:expr)+ $(,)?) => {
        $first.into_iter()$(.chain($rest))+
    };
}

mod cascading_drop;
mod contents;
mod folding;
mod inline;
mod naming;
mod redirect;
mod rules;
mod runs;

pub use cascading_drop::{CascadingDrop, Filler};
pub use contents::{Contents, Row};
pub use folding::{conversions, fold, fold_operator, text_of};
pub use inline::*;
pub use naming::{free_name, name_if_read, name_results, named_query, needed_alias, union_of};
pub use redirect::{redirect_column, redirect_source, redirect_table};
pub use rules::Rule;
pub use runs::{atoms, bisect, groups, levels, pieces};

/// What every family needs to declare its passes.
pub mod prelude {
    pub use crate::lexer::{Keyword as K, TokenKind as T};
    pub use crate::passes::Tier::*;
    pub use crate::passes::{Family, Pass, Stage};
    pub(in crate::passes) use crate::passes::{edit::Edits, pass::Finder::*};
    pub use crate::script::{Change, Script, Span};
}

use bstr::ByteSlice;

/// The string literal for `text`.
pub fn quoted(text: &[u8]) -> Vec<u8> {
    [b"'", &text.replace("'", "''")[..], b"'"].concat()
}

/// The value of a decimal number.
pub fn number(text: &[u8]) -> Option<f64> {
    // Rust would also take the names `inf` and `nan`.
    let is_numeral = matches!(text.last()?, b'0'..=b'9' | b'.');
    text.to_str().ok().filter(|_| is_numeral)?.parse().ok()
}
