//! Which passes there are, and the order in which they get their turn.

use super::*;

/// Rewrites copy text around, so they wait until deletion has brought a script below this.
pub(super) const SMALL: usize = 3000;
/// From this many tokens up, following names costs more than the oracle runs that it saves.
pub const HUGE: usize = 20_000;

static BULK: Family = Family {
    name: "bulk",
    passes: &[bulk::HALVE_LISTS, bulk::HALVE_NESTS],
};

static LAYOUT: Family = Family {
    name: "layout",
    passes: &[cleanups::TIDY_STATEMENTS],
};

static STATEMENTS: Family = Family {
    name: "statements",
    passes: &[
        statements::DROP_STATEMENTS,
        statements::DROP_TABLES,
        statements::DROP_PAIRS,
        statements::DROP_RENAMES,
    ],
};

static SERIES: Family = Family {
    name: "series",
    passes: &[series::GENERATE_ROWS],
};

static COUPLED: Family = Family {
    name: "coupled",
    passes: &[
        columns::DROP_COLUMNS,
        sources::DROP_SOURCES,
        sources::MERGE_SOURCES,
        formats::DROP_CONVERSIONS,
    ],
};

static STRUCTURE: Family = Family {
    name: "structure",
    passes: &[
        removals::DROP_CLAUSES,
        removals::DROP_ITEMS,
        removals::DROP_FIRST_ARMS,
        removals::USE_CONSTANTS,
        hoists::HOIST_OPERANDS,
        hoists::HOIST_QUERIES,
        tokens::DROP_STRAYS,
    ],
};

static CLEANUPS: Family = Family {
    name: "cleanups",
    passes: &[cleanups::DROP_NOISE, cleanups::DROP_OPTIONS],
};

static REWRITES: Family = Family {
    name: "rewrites",
    passes: &[
        selects::SELECT_EXPRESSIONS,
        selects::SELECT_STAR,
        selects::MOVE_CONDITIONS,
        dissolving::SUBSTITUTE_ROWS,
        dissolving::FLATTEN_SOURCES,
        inlining::INLINE_TABLES,
        inlining::INLINE_WINDOWS,
        aliases::DROP_ALIASES,
        aliases::MOVE_NAMES,
        merges::MERGE_COLUMNS,
        merges::MERGE_TABLES,
        inserts::MERGE_INSERTS,
        inserts::FUSE_INSERTS,
        inserts::DROP_COLUMN_LISTS,
        updates::FOLD_UPDATES,
        triggers::INLINE_TRIGGERS,
        constraints::MOVE_CONSTRAINTS,
        constraints::FOLD_ALTERS,
        synonyms::SHORTEN_PHRASES,
        synonyms::SHORTEN_FORMS,
        values::USE_VALUES,
        values::GUESS_VALUES,
        literals::VARY_ROWS,
        stand_ins::USE_ROWIDS,
        stand_ins::REUSE_TABLES,
        verbs::USE_DELETES,
        verbs::MOVE_CONFLICTS,
        verbs::FOLLOW_CASCADES,
    ],
};

static SPELLINGS: Family = Family {
    name: "spellings",
    passes: &[
        synonyms::SELECT_VALUES,
        literals::SIMPLIFY_LITERALS,
        literals::SHORTEN_LITERALS,
        names::SHORTEN_NAMES,
        cleanups::TIDY_GAPS,
    ],
};

static TOKENS: Family = Family {
    name: "tokens",
    passes: &[tokens::DROP_WINDOWS],
};

static DETOURS: Family = Family {
    name: "detours",
    passes: &[detours::STORE_QUERIES],
};

static SWEEP: Family = Family {
    name: "sweep",
    passes: &[tokens::DROP_ANYTHING],
};

/// Every family.
pub static FAMILIES: [&Family; 12] = [
    &LAYOUT,
    &BULK,
    &STATEMENTS,
    &SERIES,
    &COUPLED,
    &STRUCTURE,
    &CLEANUPS,
    &REWRITES,
    &SPELLINGS,
    &TOKENS,
    &DETOURS,
    &SWEEP,
];
