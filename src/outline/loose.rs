//! Finds the lists, queries and expressions among words that the outline does not know.
//!
//! Such words are at most one flaw together, so the screen lets any edit among them through.

use super::NodeKind;
use super::splitter::Splitter;
use crate::dialect::{Dialect, Role};
use crate::lexer::{Keyword as K, TokenKind as T};
use crate::script::Span;

/// Within an expression or a clause, a lone name after one of these is a value.
const BEFORE_VALUE: &str = "( [ , : := => by for from if in offset on return using when";

impl Splitter<'_> {
    pub(super) fn stray(&mut self) {
        if self.is_foreign() {
            return self.loose(self.at + usize::from(self.parent_kind() == NodeKind::Statement));
        }
        let query = self.find_keyword(self.at, &[K::Select]);
        if query == self.end && self.find_kind(self.at, T::Comma) < self.end {
            return self.list_after(0, NodeKind::Expression);
        }
        while self.at < query {
            let after = self.after(self.at);
            let is_run = after > self.at + 1;
            let holds_nothing = after == self.at + 2;
            if is_run && !holds_nothing || self.token(self.at).is_some_and(|t| t.is_literal()) {
                self.take(NodeKind::Expression, after);
            }
            self.at = after;
        }
        self.take_any(NodeKind::Query, self.end);
    }

    /// Cuts the rest. What stands before `start` is a verb, unless it opens a run.
    pub(super) fn loose(&mut self, start: usize) {
        if self.after(self.at) <= start {
            self.at = start.min(self.end);
        }
        let query = self.find(self.at, |s, index| {
            s.is(index, K::Select) || s.starts_with_clause(index)
        });
        if query == self.end && self.find_kind(self.at, T::Comma) < self.end {
            return self.list(Self::loose_item);
        }
        let end = std::mem::replace(&mut self.end, query);
        while self.at < self.end {
            let at = self.at;
            let expression = self.expression_end(at);
            let is_name = self.is_name(at)
                && expression == self.after_name(at)
                && self.kind(at) != Some(T::String);
            if self.opens_block(at) {
                self.take(NodeKind::Block, self.after(at));
            } else if is_name && !self.is_value(at, expression) {
                self.take(NodeKind::Object, expression);
            } else if self.spells(at, BEFORE_VALUE) && self.is_name(at) && !self.spells(at + 1, "(")
            {
                self.skip(1);
            } else if expression > at
                && self.kind(at) != Some(T::Star)
                && !self.holds_words(at, expression)
            {
                self.take(NodeKind::Expression, expression);
            } else if self.after(at) > at + 1 {
                self.take(NodeKind::Group, self.after(at));
            } else {
                self.skip(1);
            }
        }
        self.end = end;
        // `FOR r IN SELECT 1 LOOP .. END LOOP`
        self.take_any(NodeKind::Query, self.find(self.at, Self::opens_block));
        self.take_any(NodeKind::Stray, self.end);
    }

    /// Whether the lone name `start..end` seems to be a value, and not declared or a keyword.
    fn is_value(&self, start: usize, end: usize) -> bool {
        let is_declared = self.parent_kind() == NodeKind::Group && self.spells(start - 1, "( ,");
        self.spells(start.wrapping_sub(1), BEFORE_VALUE)
            && !is_declared
            && self.kind(end) != Some(T::Identifier)
    }

    /// Whether `start..end` is one pair of parentheses that starts with no value: `(a int)`.
    fn holds_words(&self, start: usize, end: usize) -> bool {
        let first = self.expression_end(start + 1);
        self.after_parens(start) == Some(end)
            && !self.starts_query(start + 1)
            && (first == start + 1 || !matches!(self.kind(first), Some(T::Comma | T::RightParen)))
    }

    fn starts_with_clause(&self, index: usize) -> bool {
        self.is(index, K::With) && (self.is(index + 2, K::As) || self.is(index + 1, K::Recursive))
    }

    fn loose_item(&self, item: Span) -> NodeKind {
        if self.expression_end(item.start) == item.end {
            NodeKind::Expression
        } else {
            NodeKind::Stray
        }
    }

    pub(super) fn clause(&mut self) {
        if self.role(self.at) == Some(Role::Bracket) {
            self.group();
        } else if self.role(self.at) == Some(Role::Cast) {
            self.rest_after(1, NodeKind::Type);
        } else if self.kind(self.at) == Some(T::Dot) && self.end == self.at + 2 {
            self.at = self.end;
        } else {
            self.loose(self.at + 1);
        }
    }

    pub(super) fn group(&mut self) {
        (self.at, self.end) = (self.at + 1, self.end - 1);
        if self.parent_kind() == NodeKind::CreateObject && self.at < self.end {
            self.list_after(0, NodeKind::Stray);
        } else {
            self.loose(self.at);
        }
    }

    /// What an item of an argument list or of a `[ ]` or `{ }` is.
    pub(super) fn argument(&self, item: Span) -> NodeKind {
        if self.is_foreign() && self.binder(item.clone()).is_some() {
            NodeKind::Binding
        } else {
            NodeKind::Expression
        }
    }

    /// The `:`, `:=`, `=>` or `->` that follows the key or the parameters that `item` starts with.
    fn binder(&self, item: Span) -> Option<usize> {
        let is_binder = |s: &Self, i| i >= item.end || s.role(i) == Some(Role::Binding);
        let second = self.after(item.start);
        // Before a string, the arrow reads JSON.
        let is_lambda = self.dialect() == Dialect::Duckdb
            && self.spells(second, "->")
            && self.kind(second + 1) != Some(T::String);
        let binder = if is_lambda {
            second
        } else {
            self.find(item.start, is_binder)
        };
        (binder < item.end).then_some(binder)
    }

    pub(super) fn binding(&mut self) {
        let binder = self.binder(self.at..self.end).unwrap_or(self.at);
        if binder == self.at {
            self.flaw();
        }
        self.at = binder + 1;
        self.take(NodeKind::Expression, self.end);
    }

    pub(super) fn collection(&mut self) {
        self.skip(usize::from(self.is_name(self.at)));
        let has_keys = self.role(self.at) == Some(Role::Brace);
        (self.at, self.end) = (self.at + 1, self.end - 1);
        if self.at < self.end {
            self.list(|_, _| {
                if has_keys {
                    NodeKind::Binding
                } else {
                    NodeKind::Expression
                }
            });
        }
    }

    pub(super) fn form(&mut self) {
        self.skip(1);
        self.take(NodeKind::Expression, self.expression_end(self.at));
        self.at = self.end;
    }
}
