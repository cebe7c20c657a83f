//! The input as byte ranges, one a statement, so that a large dump is never held as tokens.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::token::{self, Symbol, Token};
use crate::dialect::{Dialect, Event, Role, is_among};
use crate::lexer::{Keyword as K, TokenKind};

/// The statements of the input.
pub struct StatementIndex {
    dialect: Dialect,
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
    /// It says how the statements after it end.
    Delimits,
}

impl StatementIndex {
    /// Splits `text`, which must be shorter than 4 GiB.
    pub fn new(text: Arc<Vec<u8>>, dialect: Dialect) -> Self {
        let mut statements: Vec<Statement> = Vec::new();
        let (mut start, mut tokens, mut first) = (0, 0, None);
        dialect.read(&text, |event| match event {
            Event::Token(token) => {
                tokens += 1;
                first.get_or_insert((token.kind, token.role));
            }
            Event::End(end) => {
                let (kind, role) = first.take().unwrap_or((TokenKind::Semicolon, Role::Plain));
                match statements.last_mut() {
                    Some(last) if kind == TokenKind::Semicolon => {
                        last.bytes.end = end as u32;
                        last.tokens += tokens;
                    }
                    _ => statements.push(Statement {
                        bytes: start..end as u32,
                        tokens,
                        is_shell_line: role == Role::ShellLine,
                    }),
                }
                (start, tokens) = (end as u32, 0);
            }
        });
        Self {
            dialect,
            text,
            statements,
        }
    }

    /// The dialect that it was split in.
    pub fn dialect(&self) -> Dialect {
        self.dialect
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
        let mut next = 0;
        for &index in kept {
            let bytes = self.bytes(index);
            let follows_cut = std::mem::replace(&mut next, index + 1) != index;
            let needs_line = follows_cut
                && self.statements[index as usize].is_shell_line
                && bytes.first().is_some_and(u8::is_ascii_graphic);
            if needs_line && !matches!(text[..], [] | [.., b'\n']) {
                text.push(b'\n');
            }
            text.extend(bytes);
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
                    Effect::Delimits => true,
                };
            if needed {
                let text = self.bytes(index);
                let names = token::lex(text, self.dialect).filter(|token| token.is_name());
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
        let text = self.bytes(index);
        let mut tokens = token::lex(text, self.dialect).peekable();
        let spells = |token: &Token, words| is_among(&text[token.bytes()], words);
        if self.statements[index as usize].is_shell_line {
            let delimits = tokens
                .next()
                .is_some_and(|first| spells(&first, "delimiter"));
            return if delimits {
                Effect::Delimits
            } else {
                Effect::Sets
            };
        }
        let is_sqlite = self.dialect == Dialect::Sqlite;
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
                _ if is_sqlite || depth > 0 => {}
                Some(K::Set) => return Effect::Sets,
                _ if spells(
                    &token,
                    "copy domain function macro procedure schema sequence type",
                ) =>
                {
                    break;
                }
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
