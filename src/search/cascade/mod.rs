//! The order in which the passes run.
