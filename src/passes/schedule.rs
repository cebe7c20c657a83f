//! Which passes there are, and the order in which they get their turn.

use super::*;

/// Rewrites copy text around, so they wait until deletion has brought a script below this.
const SMALL: usize = 3000;
/// From this many tokens up, following names costs more than the oracle runs that it saves.
pub const HUGE: usize = 20_000;
const ANY: Range<usize> = 0..usize::MAX;

static BULK: Family = Family {
    name: "bulk",
    sizes: SMALL..usize::MAX,
    passes: &[bulk::HALVE_LISTS, bulk::HALVE_NESTS],
};

static LAYOUT: Family = Family {
    name: "layout",
    sizes: ANY,
    passes: &[cleanups::TIDY_STATEMENTS],
};

static STATEMENTS: Family = Family {
    name: "statements",
    sizes: ANY,
    passes: &[
        statements::DROP_STATEMENTS,
        statements::DROP_TABLES,
        statements::DROP_PAIRS,
        statements::DROP_RENAMES,
    ],
};

static SERIES: Family = Family {
    name: "series",
    sizes: 0..8 * HUGE,
    passes: &[series::GENERATE_ROWS],
};

static COUPLED: Family = Family {
    name: "coupled",
    sizes: ANY,
    passes: &[
        columns::DROP_COLUMNS,
        sources::DROP_SOURCES,
        sources::MERGE_SOURCES,
        formats::DROP_CONVERSIONS,
    ],
};

static STRUCTURE: Family = Family {
    name: "structure",
    sizes: ANY,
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
    sizes: ANY,
    passes: &[cleanups::DROP_NOISE, cleanups::DROP_OPTIONS],
};

static REWRITES: Family = Family {
    name: "rewrites",
    sizes: 0..SMALL,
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
    sizes: ANY,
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
    sizes: ANY,
    passes: &[tokens::DROP_WINDOWS],
};

static DETOURS: Family = Family {
    name: "detours",
    sizes: 0..SMALL,
    passes: &[detours::STORE_QUERIES],
};

static SWEEP: Family = Family {
    name: "sweep",
    sizes: ANY,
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

/// Which of a stage's edits are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trial {
    /// Those that shrink, seem to compile and have a fair chance.
    Likely,
    /// Those that shrink and seem to compile.
    Screened,
    /// Those that shrink and have a fair chance.
    Unscreened,
    /// Those that do not shrink; the search reduces on from there.
    Detour,
}

/// Families whose edits compete for the next oracle run.
pub struct Stage {
    /// The competitors.
    pub families: &'static [&'static Family],
    /// Which of their edits take part.
    pub trial: Trial,
    /// Whether refused edits get another turn first, if the script has changed since.
    pub after_retry: bool,
}

const fn stage(trial: Trial, families: &'static [&'static Family]) -> Stage {
    Stage {
        families,
        trial,
        after_retry: false,
    }
}

const fn after_retry(trial: Trial, families: &'static [&'static Family]) -> Stage {
    Stage {
        after_retry: true,
        ..stage(trial, families)
    }
}

/// A stage gets its turn when those before it have nothing left to try.
pub static SCHEDULE: &[Stage] = &[
    stage(Trial::Likely, &[&LAYOUT]),
    stage(Trial::Likely, &[&STATEMENTS, &SERIES]),
    stage(Trial::Unscreened, &[&BULK]),
    stage(Trial::Likely, &[&COUPLED, &STRUCTURE, &CLEANUPS, &REWRITES]),
    stage(Trial::Detour, &[&DETOURS]),
    stage(Trial::Likely, &[&SPELLINGS]),
    stage(
        Trial::Screened,
        &[
            &STATEMENTS,
            &SERIES,
            &COUPLED,
            &STRUCTURE,
            &CLEANUPS,
            &REWRITES,
            &SPELLINGS,
            &TOKENS,
        ],
    ),
    after_retry(Trial::Detour, &[&REWRITES]),
    stage(Trial::Unscreened, &[&REWRITES, &SWEEP]),
];
