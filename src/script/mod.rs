//! Statements as token vectors, their outline, and edits to them.
