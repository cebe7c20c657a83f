//! Edits that move or copy text, so that the script says nearly the same in fewer tokens.

mod definitions;
mod forms;
mod inlining;
mod redirects;
mod rows;
mod selects;
mod values;
mod writes;

pub const FAMILY: super::Family = super::Family {
    name: "rewrites",
    passes: &[
        selects::SELECT_EXPRESSIONS,
        selects::SELECT_STAR,
        selects::MOVE_CONDITIONS,
        inlining::SUBSTITUTE_ROWS,
        inlining::FLATTEN_SOURCES,
        inlining::INLINE_TABLES,
        inlining::INLINE_WINDOWS,
        inlining::DROP_ALIASES,
        redirects::MERGE_COLUMNS,
        redirects::MERGE_TABLES,
        redirects::REUSE_TABLES,
        redirects::USE_ROWIDS,
        redirects::SPLIT_NAMES,
        rows::MERGE_INSERTS,
        rows::FUSE_INSERTS,
        rows::DROP_COLUMN_LISTS,
        rows::FOLD_UPDATES,
        definitions::MOVE_NAMES,
        definitions::MOVE_CONSTRAINTS,
        definitions::FOLD_ALTERS,
        forms::SHORTEN_PHRASES,
        forms::SHORTEN_FORMS,
        values::USE_VALUES,
        values::GUESS_VALUES,
        values::VARY_ROWS,
        writes::INLINE_TRIGGERS,
        writes::USE_DELETES,
        writes::MOVE_CONFLICTS,
        writes::FOLLOW_CASCADES,
    ],
};
