//! Cuts what SQLite has no statement for: routines and their blocks, `MERGE` and `COPY`.

use super::NodeKind;
use super::splitter::Splitter;
use crate::dialect::Role;
use crate::lexer::{Keyword as K, TokenKind as T};

/// Each of these starts another branch of a block.
const BRANCHES: &str = "else elseif elsif exception until when";

impl Splitter<'_> {
    /// `CREATE` of anything but a table, view, index or trigger.
    pub(super) fn create_object(&mut self) {
        self.heading();
        self.take_parens(NodeKind::Group);
        let is_macro = self.is(self.at, K::As) && self.parameters_precede();
        if is_macro && self.is(self.at + 1, K::Table) {
            self.rest_after(2, NodeKind::Query);
        } else if is_macro && self.expression_end(self.at + 1) == self.end {
            self.rest_after(1, NodeKind::Expression);
        } else {
            self.loose(self.at);
        }
    }

    fn parameters_precede(&self) -> bool {
        self.kind(self.at - 1) == Some(T::RightParen)
    }

    /// Whether a run of statements opens at `index`.
    pub(super) fn opens_block(&self, index: usize) -> bool {
        let closer = self.after(index).saturating_sub(1);
        closer > index
            && match self.kind(index) {
                Some(T::LeftParen) => self.role(index) == Some(Role::BodyQuote),
                Some(T::Keyword(K::Case)) => self.is(closer, K::Case),
                _ => true,
            }
    }

    pub(super) fn block(&mut self) {
        if self.opens_block(self.at) && self.after(self.at) == self.end {
            // `END IF` is two words.
            self.end -= 1 + usize::from(self.spells(self.end - 1, "case if loop repeat while"));
            self.branch();
        } else {
            self.statements();
        }
    }

    /// A leading word, its condition, and statements.
    pub(super) fn branch(&mut self) {
        let has_condition = self.spells(self.at, "if elseif elsif until when while case");
        self.skip(1);
        let ends_condition = |s: &Self, i| s.spells(i, "then do when ;");
        if has_condition {
            self.take_any(NodeKind::Expression, self.find(self.at, ends_condition));
        }
        self.eat_word(if has_condition {
            "then do"
        } else {
            "declare atomic"
        });
        self.statements();
    }

    fn statements(&mut self) {
        let starts_branch =
            |s: &Self, i: usize| s.spells(i, BRANCHES) && s.kind(i - 1) == Some(T::Semicolon);
        while self.at < self.end {
            if self.spells(self.at, BRANCHES) {
                self.take(NodeKind::Branch, self.find(self.at + 1, starts_branch));
            } else {
                self.take_item(
                    NodeKind::Statement,
                    self.find_kind(self.at, T::Semicolon) + 1,
                );
            }
        }
    }

    pub(super) fn merge(&mut self) {
        self.take_any(NodeKind::With, self.after_with());
        self.skip(1);
        self.expect(K::Into);
        self.take(NodeKind::Source, self.find_keyword(self.at, &[K::Using]));
        self.expect(K::Using);
        let ends_part = [K::When, K::Returning];
        self.take(NodeKind::Source, self.find_keyword(self.at, &ends_part));
        loop {
            self.take_item(NodeKind::Action, self.find_keyword(self.at + 1, &ends_part));
            if !self.is(self.at, K::When) {
                break self.clauses();
            }
        }
    }

    pub(super) fn action(&mut self) {
        self.expect(K::When);
        self.modifier(&[K::Not]);
        if !self.eat_word("matched") {
            self.flaw();
        }
        if self.is(self.at, K::By) {
            self.take(NodeKind::Modifier, self.at + 2);
        }
        self.take_any(NodeKind::Where, self.find_keyword(self.at, &[K::Then]));
        self.expect(K::Then);
        if !self.eat_word("update insert delete do error") {
            self.flaw();
        }
        match self.keyword(self.at) {
            Some(K::Set) => self.take(NodeKind::Set, self.end),
            _ => self.take_any(NodeKind::Clause, self.end),
        }
    }

    /// `COPY .. FROM stdin` or `\copy`, with its rows.
    pub(super) fn copy(&mut self) {
        let is_row = |s: &Self, index| s.role(index) == Some(Role::DataLine);
        if self.eat_word("copy") {
            self.take(NodeKind::Source, self.after_name(self.at));
            self.take_parens(NodeKind::Columns);
        }
        self.at = self.find(self.at, is_row);
        while self.at < self.end && !self.spells(self.at, "\\.\n \\.\r\n \\.") {
            self.take_item(NodeKind::Opaque, self.at + 1);
        }
        self.at = self.end;
    }
}
