//! The edits worth trying, one family a file.
