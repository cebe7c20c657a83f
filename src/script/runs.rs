//! Pairs the tokens that open and close balanced runs.

use super::Script;
use crate::lexer;

/// By token: the index of the token that closes the run it opens, or else its own index.
pub(super) fn closers(script: &Script) -> Vec<u32> {
    let mut closers: Vec<u32> = (0..script.tokens.len() as u32).collect();
    for run in lexer::balanced_runs(script.tokens.iter().map(|token| token.kind)) {
        closers[run.open] = run.close as u32;
    }
    closers
}
