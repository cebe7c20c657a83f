//! Coupled edits: something goes from every place that mentions it.

mod columns;
mod formats;
mod sources;

pub const FAMILY: super::Family = super::Family {
    name: "coupled",
    passes: &[
        columns::DROP_COLUMNS,
        sources::DROP_SOURCES,
        formats::DROP_CONVERSIONS,
    ],
};
