//! Cuts queries into arms, clauses and lists.

use super::NodeKind;
use super::splitter::Splitter;
use crate::lexer::{Keyword as K, TokenKind as T};

const COMPOUND_OPERATORS: [K; 3] = [K::Union, K::Intersect, K::Except];
const JOIN_KINDS: [K; 7] = [
    K::Natural,
    K::Left,
    K::Right,
    K::Full,
    K::Outer,
    K::Inner,
    K::Cross,
];

impl Splitter<'_> {
    pub(super) fn starts_query(&self, index: usize) -> bool {
        matches!(self.keyword(index), Some(K::Select | K::Values | K::With))
    }

    /// The index after the `WITH` clause at the cursor; the cursor if there is none.
    pub(super) fn after_with(&self) -> usize {
        use K::{Delete, Insert, Replace, Select, Update, Values};
        if !self.is(self.at, K::With) {
            return self.at;
        }
        self.find_keyword(self.at, &[Select, Values, Insert, Replace, Update, Delete])
    }

    fn clause_at(&self, index: usize) -> Option<NodeKind> {
        Some(match self.keyword(index)? {
            // `a IS DISTINCT FROM b`
            K::From if !self.is(index - 1, K::Distinct) => NodeKind::From,
            K::Where => NodeKind::Where,
            K::Group => NodeKind::GroupBy,
            K::Partition if self.is(index + 1, K::By) => NodeKind::GroupBy,
            K::Having => NodeKind::Having,
            K::Window if self.is(index + 2, K::As) => NodeKind::Windows,
            K::Order => NodeKind::OrderBy,
            K::Limit => NodeKind::Limit,
            K::Returning => NodeKind::Returning,
            _ => return None,
        })
    }

    pub(super) fn next_clause(&self, start: usize) -> usize {
        self.find(start, |s, index| s.clause_at(index).is_some())
    }

    /// Takes clauses by their leading keywords.
    pub(super) fn clauses(&mut self) {
        while let Some(kind) = self.clause_at(self.at) {
            self.take(kind, self.next_clause(self.at + 1));
        }
    }

    pub(super) fn query(&mut self) {
        self.take_any(NodeKind::With, self.after_with());
        loop {
            let kind = match self.keyword(self.at) {
                Some(K::Select) => NodeKind::Select,
                Some(K::Values) => NodeKind::Values,
                _ => return self.flaw(),
            };
            let ends_arm = [K::Union, K::Intersect, K::Except, K::Order, K::Limit];
            self.take_item(kind, self.find_keyword(self.at, &ends_arm));
            if !COMPOUND_OPERATORS.iter().any(|&word| self.eat(word)) {
                return self.clauses();
            }
            self.modifier(&[K::All]);
        }
    }

    pub(super) fn subquery(&mut self) {
        if self.enter_parens() {
            self.take(NodeKind::Query, self.end);
        }
    }

    pub(super) fn with(&mut self) {
        self.skip(1);
        self.modifier(&[K::Recursive]);
        self.list_after(0, NodeKind::Cte);
    }

    pub(super) fn cte(&mut self) {
        self.new_name();
        self.take_parens(NodeKind::Names);
        self.expect(K::As);
        let _ = self.modifier(&[K::Materialized]) || self.modifier(&[K::Not, K::Materialized]);
        self.take(NodeKind::Subquery, self.end);
    }

    pub(super) fn select(&mut self) {
        self.skip(1);
        self.modifier_among(&[K::Distinct, K::All]);
        self.take(NodeKind::Results, self.next_clause(self.at));
        self.clauses();
    }

    pub(super) fn result(&mut self) {
        let end = self.expression_end(self.at);
        if self.is(self.end.saturating_sub(2), K::As) {
            self.take(NodeKind::Expression, self.end - 2);
        } else if end + 1 == self.end && self.is_name(end) {
            self.take(NodeKind::Expression, end);
        } else {
            self.take(NodeKind::Expression, self.end);
        }
        self.take_any(NodeKind::Alias, self.end);
    }

    pub(super) fn alias(&mut self) {
        self.modifier(&[K::As]);
        if self.is_name(self.at) {
            self.skip(1);
        } else {
            self.flaw();
        }
    }

    pub(super) fn joins(&mut self) {
        let _ = self.eat(K::From) || self.enter_parens();
        loop {
            let ends_source = |s: &Self, i| s.kind(i) == Some(T::Comma) || s.is(i, K::Join);
            let mut end = self.find(self.at, ends_source);
            while end > self.at && JOIN_KINDS.iter().any(|&kind| self.is(end - 1, kind)) {
                end -= 1;
            }
            self.take_item(NodeKind::Source, end);
            while self.modifier_among(&JOIN_KINDS) {}
            if !self.eat(K::Join) && !self.eat_kind(T::Comma) {
                break;
            }
        }
    }

    pub(super) fn source(&mut self) {
        let name_end = self.after_name(self.at);
        match self.after_parens(name_end) {
            Some(end) if name_end > self.at => self.take(NodeKind::Call, end),
            Some(end) if self.starts_query(self.at + 1) => self.take(NodeKind::Subquery, end),
            Some(end) => self.take(NodeKind::Join, end),
            None => self.take(NodeKind::Object, name_end),
        }
        if self.is(self.at, K::As) {
            self.take(NodeKind::Alias, self.at + 2);
        } else if self.is_name(self.at) && !self.is(self.at, K::Indexed) {
            self.take(NodeKind::Alias, self.at + 1);
        }
        if self.is(self.at, K::Indexed) {
            self.take(NodeKind::Hint, self.at + 3);
        }
        self.modifier(&[K::Not, K::Indexed]);
        match self.keyword(self.at) {
            Some(K::On) => self.take(NodeKind::On, self.end),
            Some(K::Using) => self.take(NodeKind::Using, self.end),
            _ => {}
        }
    }

    pub(super) fn terms(&mut self) {
        self.skip(1);
        self.expect(K::By);
        self.list_after(0, NodeKind::Term);
    }

    pub(super) fn term(&mut self) {
        self.take(NodeKind::Expression, self.expression_end(self.at));
        self.modifier_among(&[K::Asc, K::Desc]);
        let _ = self.modifier(&[K::Nulls, K::First]) || self.modifier(&[K::Nulls, K::Last]);
        self.modifier(&[K::Autoincrement]);
    }

    pub(super) fn limit(&mut self) {
        self.skip(1);
        self.take_item(NodeKind::Expression, self.expression_end(self.at));
        if self.eat(K::Offset) || self.eat_kind(T::Comma) {
            self.take_item(NodeKind::Expression, self.end);
        }
    }

    pub(super) fn named_window(&mut self) {
        self.new_name();
        self.expect(K::As);
        self.take(NodeKind::Window, self.end);
    }

    pub(super) fn window(&mut self) {
        if !self.enter_parens() {
            return;
        }
        let end = self.end;
        self.end = self.find_keyword(self.at, &[K::Rows, K::Range, K::Groups]);
        self.take_any(NodeKind::Object, self.next_clause(self.at));
        self.clauses();
        self.end = end;
        self.take_any(NodeKind::Frame, end);
    }

    pub(super) fn frame(&mut self) {
        self.skip(1);
        self.eat(K::Between);
        loop {
            let end = self.find_keyword(self.at, &[K::Preceding, K::Following, K::Row]);
            if !self.eat(K::Unbounded) && !self.eat(K::Current) {
                self.take(NodeKind::Expression, end);
            }
            self.skip(1);
            if !self.eat(K::And) {
                break;
            }
        }
        if self.is(self.at, K::Exclude) {
            self.take(NodeKind::Modifier, self.end);
        }
    }
}
