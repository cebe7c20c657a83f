//! Bytes to lossless tokens, and tokens to statements.
