//! Cuts `CREATE` and `ALTER` statements into names, columns and constraints.

use super::NodeKind;
use super::splitter::Splitter;
use crate::dialect::Dialect;
use crate::lexer::{Keyword as K, TokenKind as T};

/// What `CREATE` makes in the other dialects.
const OBJECTS: &str = "aggregate collation database domain event extension function index macro \
    policy procedure role rule schema sequence statistics table trigger type view";
/// The most tokens before that word: `OR REPLACE ALGORITHM = x DEFINER = u @h SQL SECURITY y`.
const LONGEST_HEADING: usize = 14;

impl Splitter<'_> {
    /// The index of the word that says what the `CREATE` at the cursor makes.
    fn object_word(&self) -> usize {
        let next = self.at + 1;
        let mut heading =
            (next..self.end.min(next + LONGEST_HEADING)).filter(|_| self.is_foreign());
        let has_modifier = matches!(self.keyword(next), Some(K::Temp | K::Temporary | K::Unique));
        heading
            .find(|&index| self.spells(index, OBJECTS))
            .unwrap_or(next + usize::from(has_modifier))
    }

    pub(super) fn kind_of_create(&self) -> NodeKind {
        let word = self.object_word();
        match self.keyword(word) {
            Some(K::Table) => NodeKind::CreateTable,
            Some(K::Virtual) => NodeKind::CreateVirtual,
            Some(K::View) => NodeKind::CreateView,
            Some(K::Index) => NodeKind::CreateIndex,
            Some(K::Trigger) => NodeKind::CreateTrigger,
            _ if self.spells(word, OBJECTS) => NodeKind::CreateObject,
            _ => NodeKind::Stray,
        }
    }

    /// From `CREATE` to the new name.
    pub(super) fn heading(&mut self) {
        let word = self.object_word();
        self.skip(1);
        self.modifier(&[K::Or, K::Replace]);
        self.take_any(NodeKind::Modifier, word);
        self.eat(K::Virtual);
        self.skip(1);
        self.modifier_words("concurrently");
        self.modifier(&[K::If, K::Not, K::Exists]);
        // PostgreSQL makes up a name for an index.
        if !self.spells(self.at, "on") {
            self.new_name();
        }
    }

    pub(super) fn new_name(&mut self) {
        let end = self.after_name(self.at);
        self.take_any(NodeKind::Qualifier, end.saturating_sub(1));
        self.take(NodeKind::Name, end);
    }

    pub(super) fn create_relation(&mut self) {
        let is_view = self.kind_of_create() == NodeKind::CreateView;
        self.heading();
        if self.eat(K::Using) {
            self.skip(1);
            self.take_parens(NodeKind::Definitions);
        } else if self.is_foreign() && self.find_keyword(self.at, &[K::As]) == self.end && !is_view
        {
            if !self.take_parens(NodeKind::Definitions)
                && !self.spells(self.at, "like of partition select")
            {
                self.flaw();
            }
            self.take_any(NodeKind::Clause, self.end);
        } else if !is_view && !self.is_foreign() && self.take_parens(NodeKind::Definitions) {
            // `WITHOUT ROWID, STRICT`
            while self.is_name(self.at) {
                self.take_item(NodeKind::Setting, self.find_kind(self.at, T::Comma));
                self.eat_kind(T::Comma);
            }
        } else {
            self.take_parens(NodeKind::Names);
            if self.is_foreign() {
                self.take_any(NodeKind::Clause, self.find_keyword(self.at, &[K::As]));
            }
            self.expect(K::As);
            if self.is_foreign() {
                self.enter_parens();
            }
            self.take(NodeKind::Query, self.end);
        }
    }

    pub(super) fn definitions(&mut self) {
        let is_virtual = self.parent_kind() == NodeKind::CreateVirtual;
        self.enter_parens();
        self.list(|s, item| match s.keyword(item.start) {
            Some(K::Constraint | K::Primary | K::Unique | K::Check | K::Foreign) => {
                NodeKind::Constraint
            }
            _ if s.dialect() == Dialect::Mysql
                && s.spells(item.start, "key index fulltext spatial") =>
            {
                NodeKind::Constraint
            }
            _ if s.spells(item.start, "exclude like") => NodeKind::Constraint,
            _ if is_virtual && s.kind(item.start + 1) == Some(T::Equal) => NodeKind::Setting,
            _ => NodeKind::ColumnDefinition,
        });
    }

    /// The value of a setting may name a table.
    pub(super) fn setting(&mut self) {
        if self.end - self.at == 3 && self.is_name(self.at + 2) {
            self.rest_after(2, NodeKind::Object);
        }
        self.at = self.end;
    }

    pub(super) fn column_definition(&mut self) {
        // R-Tree marks an auxiliary column with a plus.
        if self.kind(self.at) == Some(T::Plus) {
            self.take(NodeKind::Modifier, self.at + 1);
        }
        self.take(NodeKind::Name, self.after_name(self.at));
        self.take_any(NodeKind::Type, self.find(self.at, Self::starts_constraint));
        while self.at < self.end {
            let name = if self.is(self.at, K::Constraint) {
                2
            } else {
                0
            };
            let end = self.find(self.at + name + 1, Self::starts_constraint);
            self.take(NodeKind::Constraint, end);
        }
    }

    fn starts_constraint(&self, index: usize) -> bool {
        let previous = self.keyword(index - 1);
        match self.keyword(index) {
            Some(K::Not) => self.is(index + 1, K::Null),
            Some(K::Default | K::As)
                if self.spells(index - 1, "by") || self.spells(index - 2, "by") =>
            {
                false
            }
            Some(K::Null) => !matches!(previous, Some(K::Not | K::Default | K::Set)),
            Some(K::Default) => previous != Some(K::Set),
            Some(K::As) => previous != Some(K::Always),
            Some(K::Constraint | K::Primary | K::Unique | K::Check) => true,
            Some(K::Collate | K::References | K::Generated) => true,
            _ => {
                self.dialect() == Dialect::Mysql
                    && (self.spells(index, "auto_increment comment charset invisible")
                        || self.spells(index, "character") && self.is(index + 1, K::Set))
            }
        }
    }

    pub(super) fn constraint(&mut self) {
        if self.is(self.at, K::Constraint) {
            self.take(NodeKind::Modifier, self.at + 2);
        }
        self.modifier(&[K::Generated, K::Always]);
        match self.keyword(self.at) {
            Some(K::Primary | K::Foreign) => {
                self.skip(1);
                self.expect(K::Key);
                self.take_parens(NodeKind::Key);
            }
            Some(K::Unique | K::Key | K::Index) => {
                self.skip(1);
                if self.is_foreign() {
                    self.take_any(NodeKind::Modifier, self.find_kind(self.at, T::LeftParen));
                }
                self.take_parens(NodeKind::Key);
            }
            Some(K::As) if self.spells(self.at + 1, "identity") => self.at = self.end,
            Some(K::Default) if self.is_foreign() => {
                self.skip(1);
                self.take(NodeKind::Expression, self.expression_end(self.at));
            }
            Some(K::Check | K::As | K::Default) => {
                self.skip(1);
                self.take(NodeKind::Expression, self.operand_end(self.at).unwrap_or(0));
            }
            Some(K::Not | K::Collate) => self.skip(2),
            Some(K::Null) => self.skip(1),
            Some(K::Exclude | K::Like) if self.is_foreign() => self.loose(self.at + 1),
            _ => {}
        }
        if self.is(self.at, K::References) {
            self.take(NodeKind::References, self.end);
        }
        self.options();
    }

    pub(super) fn references(&mut self) {
        self.skip(1);
        self.take(NodeKind::Source, self.after_name(self.at));
        self.take_parens(NodeKind::Columns);
        self.options();
    }

    /// What trails a constraint: `DESC`, `ON CONFLICT IGNORE`, `DEFERRABLE INITIALLY DEFERRED`.
    fn options(&mut self) {
        use K::{Autoincrement, Deferrable, Match, Not, On};
        while self.at < self.end {
            let start = self.at + 1 + usize::from(self.is(self.at, Not));
            let end = self.find_keyword(start, &[On, Autoincrement, Match, Not, Deferrable]);
            self.take(NodeKind::Modifier, end);
        }
    }

    pub(super) fn create_index(&mut self) {
        self.heading();
        self.expect(K::On);
        self.modifier_words("only");
        self.take(NodeKind::Source, self.after_name(self.at));
        if self.spells(self.at, "using") {
            self.take(NodeKind::Modifier, self.at + 2);
        }
        if !self.take_parens(NodeKind::Key) {
            self.flaw();
        }
        if self.is_foreign() {
            self.take_any(NodeKind::Clause, self.next_clause(self.at));
        }
        self.clauses();
    }

    pub(super) fn create_trigger(&mut self) {
        self.heading();
        let _ = self.modifier_among(&[K::Before, K::After]) || self.modifier(&[K::Instead, K::Of]);
        self.take(NodeKind::Event, self.find_keyword(self.at, &[K::On]));
        self.expect(K::On);
        self.take(NodeKind::Source, self.after_name(self.at));
        self.modifier(&[K::For, K::Each, K::Row]);
        if self.is_foreign() && !self.is(self.at, K::Begin) {
            let is_mysql = self.dialect() == Dialect::Mysql;
            return if is_mysql {
                self.take(NodeKind::Statement, self.end)
            } else {
                self.loose(self.at)
            };
        }
        self.take_any(NodeKind::Where, self.find_keyword(self.at, &[K::Begin]));
        self.take(NodeKind::Body, self.end);
    }

    pub(super) fn event(&mut self) {
        self.skip(1);
        if self.eat(K::Of) {
            self.list_after(0, NodeKind::Column);
        }
        while self.spells(self.at, "or") {
            self.take(NodeKind::Modifier, self.find_keyword(self.at + 1, &[K::Or]));
        }
    }

    pub(super) fn body(&mut self) {
        self.skip(1);
        loop {
            let semicolon = self.find_kind(self.at, T::Semicolon);
            if semicolon == self.end {
                break self.expect(K::End);
            }
            self.take_item(NodeKind::Statement, semicolon + 1);
        }
    }

    pub(super) fn alter(&mut self) {
        self.skip(1);
        if !self.eat_word("view") {
            self.expect(K::Table);
        }
        self.modifier_words("if exists only");
        self.take(NodeKind::Source, self.after_name(self.at));
        let constrains = self.spells(
            self.at + 1,
            "check constraint exclude foreign index key primary unique",
        );
        if constrains && self.is(self.at, K::Add) {
            return self.rest_after(1, NodeKind::Constraint);
        }
        if constrains || self.is_foreign() && !self.spells(self.at, "add drop rename") {
            return self.take(NodeKind::Stray, self.end);
        }
        let adds = self.is(self.at, K::Add);
        self.skip(1);
        self.modifier(&[K::Column]);
        if adds {
            return self.take(NodeKind::ColumnDefinition, self.end);
        }
        if !self.is(self.at, K::To) {
            self.take(NodeKind::Column, self.after_name(self.at));
        }
        if self.eat(K::To) {
            self.new_name();
        }
    }
}
