//! Pairs the tokens that open and close balanced runs.

use super::Script;
use crate::dialect::{Dialect, Role};
use crate::lexer::{self, Keyword as K, TokenKind as T};

/// A closer looks past only so many unclosed openers, which keeps any input linear.
const REACH: usize = 16;
/// Each of these opens a block that `END` and the same word close.
const BLOCKS: &str = "if loop while repeat case";
/// What a statement in a routine can follow, other than a label or the quote of a body.
const BEFORE_STATEMENT: &str = "; : >> begin atomic then else loop do repeat row";

/// By token: the index of the token that closes the run it opens, or else its own index.
pub(super) fn closers(script: &Script) -> Vec<u32> {
    let mut closers: Vec<u32> = (0..script.tokens.len() as u32).collect();
    if script.dialect == Dialect::Sqlite {
        for run in lexer::balanced_runs(script.tokens.iter().map(|token| token.kind)) {
            closers[run.open] = run.close as u32;
        }
        return closers;
    }
    let mut open = Vec::new();
    for statement in &script.statements {
        open.clear();
        for index in statement.clone() {
            let mut nearest = open.iter().copied().enumerate().rev().take(REACH);
            let token = &script.tokens[index];
            let is_paren = |opener: usize| script.tokens[opener].kind == T::LeftParen;
            let names_block =
                index + 1 < statement.end && token.is(K::End) && script.spells(index + 1, BLOCKS);
            let run =
                match token.kind {
                    T::RightParen => nearest.find(|&(_, opener)| {
                        is_paren(opener) && script.tokens[opener].role == token.role
                    }),
                    T::Keyword(K::End) => nearest
                        .take_while(|&(_, opener)| !is_paren(opener))
                        .find(|&(_, opener)| {
                            if names_block {
                                script.symbol(opener) == script.symbol(index + 1)
                            } else {
                                script.spells(opener, "begin case")
                            }
                        }),
                    _ => None,
                };
            if let Some((depth, opener)) = run {
                open.truncate(depth);
                closers[opener] = (index + usize::from(names_block)) as u32;
            } else if opens(script, index, statement.start) {
                open.push(index);
            }
        }
    }
    closers
}

/// Whether the token at `index` may open a run. One that nothing closes is forgotten.
fn opens(script: &Script, index: usize, statement_start: usize) -> bool {
    let previous = (index > statement_start).then(|| &script.tokens[index - 1]);
    match script.tokens[index].kind {
        T::LeftParen => true,
        _ if previous.is_some_and(|previous| previous.is(K::End) || previous.kind == T::Dot) => {
            false
        }
        T::Keyword(K::Case | K::Begin) => true,
        T::Keyword(K::If) | T::Identifier if script.spells(index, BLOCKS) => {
            let starts_statement = previous.is_some_and(|previous| {
                previous.role == Role::BodyQuote || script.spells(index - 1, BEFORE_STATEMENT)
            });
            match script.dialect {
                // There `WHILE` and `FOR` only lead up to a `LOOP`.
                Dialect::Postgres if !script.spells(index, "if") => script.spells(index, "loop"),
                _ => starts_statement,
            }
        }
        _ => false,
    }
}
