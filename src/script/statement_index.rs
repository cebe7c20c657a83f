//! The input as byte ranges, one a statement, so that a large dump is never held as tokens.

use std::ops::Range;
use std::sync::Arc;

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::token::{self, Symbol};
use crate::lexer::{self, Keyword as K, StatementKind, TokenKind};

/// The statements of the input.
pub struct StatementIndex {
    text: Arc<Vec<u8>>,
    statements: Vec<Statement>,
}

struct Statement {
    bytes: Range<u32>,
    tokens: u32,
    is_shell_line: bool,
}

/// How much of what precedes a statement to keep for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    /// The definitions of the names in it.
    Definitions,
    /// Also whatever writes to those, and settings such as pragmas.
    State,
}

enum Effect {
    Defines(Symbol),
    Changes(Symbol),
    Reads,
    Sets,
}

impl StatementIndex {
    /// Splits `text`, which must be shorter than 4 GiB.
    pub fn new(text: Arc<Vec<u8>>) -> Self {
        let mut statements: Vec<Statement> = Vec::new();
        for statement in lexer::statements(text.as_slice()) {
            let span = statement.span();
            let tokens = token::lex(&text[span.clone()], 0).count() as u32;
            match statements.last_mut() {
                Some(last) if statement.body().is_empty() => {
                    last.bytes.end = span.end as u32;
                    last.tokens += tokens;
                }
                _ => statements.push(Statement {
                    bytes: span.start as u32..span.end as u32,
                    tokens,
                    is_shell_line: statement.kind == StatementKind::ShellLine,
                }),
            }
        }
        Self { text, statements }
    }

    /// The same without the quotes that in another dialect neither open nor close a string: `\'`,
    /// or the apostrophe of `O'Brien` in a line of `COPY` data.
    ///
    /// To SQLite, strings and SQL would be swapped from there on.
    pub fn without_stray_quotes(&self) -> Option<Self> {
        let last = self.statements.len().checked_sub(1)?;
        let has_data = self.text.contains_str("\n\\.") || ends_in_quote(self.bytes(last as u32));
        if !has_data && !self.text.contains_str(br"\'") {
            return None;
        }
        let mut text = self.text.replace(br"\'", "");
        for quote in ["'", "\""].into_iter().filter(|_| has_data) {
            let paired = |line: &[u8]| match line.find_iter(quote).count() % 2 {
                0 => line.to_vec(),
                _ => line.replace(quote, ""),
            };
            text = text.lines_with_terminator().flat_map(paired).collect();
        }
        (text != *self.text && !ends_in_quote(&text)).then(|| Self::new(Arc::new(text)))
    }

    /// The whole input.
    pub fn text(&self) -> &Arc<Vec<u8>> {
        &self.text
    }

    /// The index of every statement.
    pub fn all(&self) -> Vec<u32> {
        (0..self.statements.len() as u32).collect()
    }

    /// How many tokens the `kept` statements hold.
    pub fn tokens(&self, kept: &[u32]) -> usize {
        let tokens = |&index: &u32| self.statements[index as usize].tokens as usize;
        kept.iter().map(tokens).sum()
    }

    /// The `kept` statements, each as it was written.
    pub fn join(&self, kept: &[u32]) -> Vec<u8> {
        let bytes: usize = kept.iter().map(|&index| self.bytes(index).len()).sum();
        let mut text = Vec::with_capacity(bytes + 1);
        for &index in kept {
            text.extend(self.bytes(index));
        }
        text
    }

    /// The last of the `kept` statements, and those before it that it needs.
    pub fn slice(&self, kept: &[u32], needs: Needs) -> Vec<u32> {
        let mut wanted = FxHashSet::default();
        let mut slice = Vec::new();
        for &index in kept.iter().rev() {
            let needed = slice.is_empty()
                || match self.effect(index) {
                    Effect::Defines(name) => wanted.contains(&name),
                    Effect::Changes(name) => needs == Needs::State && wanted.contains(&name),
                    Effect::Sets => needs == Needs::State,
                    Effect::Reads => false,
                };
            if needed {
                let text = self.bytes(index);
                let names = token::lex(text, 0).filter(|token| token.is_name());
                wanted.extend(names.map(|name| Symbol::of(&text[name.bytes()])));
                slice.push(index);
            }
        }
        slice.reverse();
        slice
    }

    fn bytes(&self, index: u32) -> &[u8] {
        let bytes = &self.statements[index as usize].bytes;
        &self.text[bytes.start as usize..bytes.end as usize]
    }

    /// What a statement does, judged from its first words: an outline of each would be too slow.
    fn effect(&self, index: u32) -> Effect {
        if self.statements[index as usize].is_shell_line {
            return Effect::Sets;
        }
        let text = self.bytes(index);
        let mut tokens = token::lex(text, 0).peekable();
        let mut effect: fn(Symbol) -> Effect = Effect::Changes;
        let mut depth = 0;
        loop {
            let Some(token) = tokens.next() else {
                return Effect::Sets;
            };
            depth += i64::from(token.kind == TokenKind::LeftParen);
            depth -= i64::from(token.kind == TokenKind::RightParen);
            match token.keyword().filter(|_| depth == 0) {
                Some(K::Select | K::Values | K::Explain) => return Effect::Reads,
                Some(K::Pragma | K::Attach | K::Alter | K::Vacuum) => return Effect::Sets,
                Some(K::Create) => effect = Effect::Defines,
                Some(K::Index | K::Trigger) => {
                    effect = Effect::Changes;
                    tokens.find(|token| token.is(K::On));
                    break;
                }
                Some(K::Table | K::View | K::Into | K::From | K::Update) => break,
                _ => {}
            }
        }
        // Past `IF NOT EXISTS`, `OR IGNORE` and a schema.
        let mut previous_is_or = false;
        while let Some(token) = tokens.next() {
            let skipped = matches!(token.keyword(), Some(K::If | K::Not | K::Exists | K::Or))
                | std::mem::replace(&mut previous_is_or, token.is(K::Or));
            if !skipped && tokens.next_if(|next| next.kind == TokenKind::Dot).is_none() {
                return effect(Symbol::of(&text[token.bytes()]));
            }
        }
        Effect::Sets
    }
}

fn ends_in_quote(text: &[u8]) -> bool {
    let last = token::lex(text, 0).last();
    last.is_some_and(|last| {
        last.kind == TokenKind::Illegal && text[last.bytes()].find_byteset("'\"").is_some()
    })
}
