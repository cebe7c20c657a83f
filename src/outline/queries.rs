//! Cuts queries into arms, clauses and lists.

use super::NodeKind;
use super::splitter::Splitter;
use crate::dialect::{Dialect, Role};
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
const OTHER_JOIN_KINDS: &str = "anti asof positional semi";
/// The first word, and if need be the second, of the clauses that SQLite lacks.
const OTHER_CLAUSES: [(&str, &str); 6] = [
    ("offset into", ""),
    ("fetch", "first next"),
    ("for", "update share no key"),
    ("lock", "in"),
    ("using", "sample"),
    ("with", "rollup no data check"),
];
/// What may follow a table, and is not its alias.
const TABLE_OPTIONS: &str = "force ignore pivot tablesample unpivot use with";

impl Splitter<'_> {
    pub(super) fn starts_query(&self, index: usize) -> bool {
        let has_more_arms = |after| self.spells(after, "union intersect except order limit");
        match self.kind(index) {
            Some(T::Keyword(K::With)) => true,
            Some(T::LeftParen) => {
                self.is_foreign() && has_more_arms(self.after(index)) && self.starts_arm(index)
            }
            _ => self.starts_arm(index),
        }
    }

    /// Whether what starts at `index` gives rows, as a `SELECT` does.
    pub(super) fn starts_arm(&self, index: usize) -> bool {
        let index = index + usize::from(self.spells(index, "("));
        matches!(self.keyword(index), Some(K::Select | K::Values))
            || self.spells(index, "table")
            || self.spells(index.wrapping_sub(1), "(") && self.is(index, K::With)
            || self.dialect() == Dialect::Duckdb && self.spells(index, "from pivot unpivot")
    }

    /// The index after the `WITH` clause at the cursor; the cursor if there is none.
    pub(super) fn after_with(&self) -> usize {
        use K::{Delete, Insert, Replace, Select, Update, Values};
        if !self.is(self.at, K::With) {
            return self.at;
        }
        if self.is_foreign() {
            let is_verb = |s: &Self, i: usize| s.spells(i - 1, ")") && !s.spells(i, ", as using");
            let verb = self.find(self.at + 1, |s, i| {
                is_verb(s, i) && (s.starts_arm(i) || s.spells(i, "insert update delete merge"))
            });
            return verb;
        }
        self.find_keyword(self.at, &[Select, Values, Insert, Replace, Update, Delete])
    }

    fn clause_at(&self, index: usize) -> Option<NodeKind> {
        if self.is_foreign() {
            let starts = |(first, second): &(&str, &str)| {
                self.spells(index, first) && (second.is_empty() || self.spells(index + 1, second))
            };
            if self.spells(index, "qualify") && self.dialect() == Dialect::Duckdb {
                return Some(NodeKind::Having);
            } else if OTHER_CLAUSES.iter().any(starts) {
                return Some(NodeKind::Clause);
            } else if self.spells(index.wrapping_sub(1), "within") {
                return None;
            }
        }
        Some(match self.keyword(index)? {
            // `a IS DISTINCT FROM b`
            K::From if !self.is(index.wrapping_sub(1), K::Distinct) => NodeKind::From,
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
                _ if !self.starts_arm(self.at) => return self.flaw(),
                _ if self.spells(self.at, "(") => NodeKind::Subquery,
                _ => NodeKind::Select,
            };
            let ends_arm = [K::Union, K::Intersect, K::Except, K::Order, K::Limit];
            self.take_item(kind, self.find_keyword(self.at, &ends_arm));
            if !COMPOUND_OPERATORS.iter().any(|&word| self.eat(word)) {
                return self.clauses();
            }
            self.modifier(&[K::All]);
            self.modifier_words("distinct");
            if self.spells(self.at, "by") {
                self.take(NodeKind::Modifier, self.at + 2);
            }
        }
    }

    pub(super) fn subquery(&mut self) {
        if self.enter_parens() {
            let writes = self.spells(self.at, "insert update delete merge");
            self.take(
                if writes {
                    NodeKind::Statement
                } else {
                    NodeKind::Query
                },
                self.end,
            );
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
        if self.spells(self.at, "pivot unpivot") {
            let ends_part = |s: &Self, i| s.spells(i, "on using group into");
            self.take(NodeKind::From, self.find(self.at, ends_part));
            while self.spells(self.at, "on using") {
                self.take(NodeKind::Clause, self.find(self.at + 1, ends_part));
            }
        } else if !self.is(self.at, K::Select) {
            let ends_from = |s: &Self, i| s.is(i, K::Select) || s.clause_at(i).is_some();
            self.take(NodeKind::From, self.find(self.at + 1, ends_from));
        }
        if self.eat(K::Select) {
            if let Some(hint) = self.after_run(self.at, Role::LiveComment) {
                self.take(NodeKind::Modifier, hint);
            }
            self.modifier_among(&[K::Distinct, K::All]);
            if self.spells(self.at, "on") {
                self.take(NodeKind::Clause, self.after(self.at + 1));
            }
            let end = self.next_clause(self.at);
            // PostgreSQL's rows need no columns.
            if self.at < end || self.dialect() != Dialect::Postgres {
                self.take(NodeKind::Results, end);
            }
        }
        self.clauses();
    }

    pub(super) fn result(&mut self) {
        let star = self.after_name(self.at);
        if self.spells(star, "*") && self.spells(star + 1, "exclude replace rename") {
            self.take(NodeKind::Expression, star + 1);
            while self.at < self.end {
                self.take(NodeKind::Clause, self.after(self.at + 1));
            }
            return;
        }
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
        if self.is_name(self.at)
            || self.is_foreign()
                && self.at > 0
                && self.is(self.at - 1, K::As)
                && self.keyword(self.at).is_some()
        {
            self.skip(1);
        } else {
            self.flaw();
        }
    }

    pub(super) fn joins(&mut self) {
        let _ = self.eat(K::From) || self.eat_word("table pivot unpivot") || self.enter_parens();
        loop {
            let is_join_kind = |s: &Self, i| {
                JOIN_KINDS.iter().any(|&kind| s.is(i, kind)) || s.spells(i, OTHER_JOIN_KINDS)
            };
            let ends_source = |s: &Self, i| {
                s.kind(i) == Some(T::Comma) || s.is(i, K::Join) || s.spells(i, "straight_join")
            };
            let mut end = self.find(self.at, ends_source);
            while end > self.at && is_join_kind(self, end - 1) {
                end -= 1;
            }
            self.take_item(NodeKind::Source, end);
            while is_join_kind(self, self.at) {
                self.take(NodeKind::Modifier, self.at + 1);
            }
            if !self.eat(K::Join) && !self.eat_kind(T::Comma) && !self.eat_word("straight_join") {
                break;
            }
        }
    }

    pub(super) fn source(&mut self) {
        self.modifier_words("lateral only");
        let name_end = self.after_name(self.at);
        match self.after_parens(name_end) {
            Some(end) if name_end > self.at => self.take(NodeKind::Call, end),
            Some(end) if self.starts_query(self.at + 1) => self.take(NodeKind::Subquery, end),
            Some(end) => self.take(NodeKind::Join, end),
            None => self.take(NodeKind::Object, name_end),
        }
        self.table_options();
        if self.is(self.at, K::As) {
            self.take(NodeKind::Alias, self.at + 2);
        } else if self.is_name(self.at) && !self.is(self.at, K::Indexed) {
            self.take(NodeKind::Alias, self.at + 1);
        }
        if self.is_foreign() && !self.starts_query(self.at + 1) {
            self.take_parens(NodeKind::Names);
            self.table_options();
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

    fn table_options(&mut self) {
        while self.spells(self.at, TABLE_OPTIONS) {
            let is_last = |s: &Self, i| s.spells(i, "( ordinality");
            self.take(NodeKind::Clause, self.after(self.find(self.at, is_last)));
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
