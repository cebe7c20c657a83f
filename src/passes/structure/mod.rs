//! One range of the outline goes, or takes the place of what is around it.

mod hoists;
mod removals;

pub const FAMILY: super::Family = super::Family {
    name: "structure",
    passes: &[
        removals::DROP_CLAUSES,
        removals::DROP_ITEMS,
        removals::DROP_FIRST_ARMS,
        removals::USE_CONSTANTS,
        hoists::HOIST_OPERANDS,
        hoists::HOIST_QUERIES,
        removals::DROP_STRAYS,
    ],
};
