//! Cuts `CREATE` and `ALTER` statements into names, columns and constraints.

use super::NodeKind;
use super::splitter::Splitter;
use crate::lexer::{Keyword as K, TokenKind as T};

impl Splitter<'_> {
    pub(super) fn kind_of_create(&self) -> NodeKind {
        let has_modifier = matches!(
            self.keyword(self.at + 1),
            Some(K::Temp | K::Temporary | K::Unique)
        );
        match self.keyword(self.at + 1 + usize::from(has_modifier)) {
            Some(K::Table) => NodeKind::CreateTable,
            Some(K::Virtual) => NodeKind::CreateVirtual,
            Some(K::View) => NodeKind::CreateView,
            Some(K::Index) => NodeKind::CreateIndex,
            Some(K::Trigger) => NodeKind::CreateTrigger,
            _ => NodeKind::Stray,
        }
    }

    /// From `CREATE` to the new name.
    fn heading(&mut self) {
        self.skip(1);
        self.modifier_among(&[K::Temp, K::Temporary, K::Unique]);
        self.eat(K::Virtual);
        self.skip(1);
        self.modifier(&[K::If, K::Not, K::Exists]);
        self.new_name();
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
        } else if !is_view && self.take_parens(NodeKind::Definitions) {
            // `WITHOUT ROWID, STRICT`
            while self.is_name(self.at) {
                self.take_item(NodeKind::Setting, self.find_kind(self.at, T::Comma));
                self.eat_kind(T::Comma);
            }
        } else {
            self.take_parens(NodeKind::Names);
            self.expect(K::As);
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
            Some(K::Null) => !matches!(previous, Some(K::Not | K::Default | K::Set)),
            Some(K::Default) => previous != Some(K::Set),
            Some(K::As) => previous != Some(K::Always),
            Some(K::Constraint | K::Primary | K::Unique | K::Check) => true,
            Some(K::Collate | K::References | K::Generated) => true,
            _ => false,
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
            Some(K::Unique) => {
                self.skip(1);
                self.take_parens(NodeKind::Key);
            }
            Some(K::Check | K::As | K::Default) => {
                self.skip(1);
                self.take(NodeKind::Expression, self.operand_end(self.at).unwrap_or(0));
            }
            Some(K::Not | K::Collate) => self.skip(2),
            Some(K::Null) => self.skip(1),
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
        self.take(NodeKind::Source, self.after_name(self.at));
        if !self.take_parens(NodeKind::Key) {
            self.flaw();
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
        self.take_any(NodeKind::Where, self.find_keyword(self.at, &[K::Begin]));
        self.take(NodeKind::Body, self.end);
    }

    pub(super) fn event(&mut self) {
        self.skip(1);
        if self.eat(K::Of) {
            self.list_after(0, NodeKind::Column);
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
        self.expect(K::Table);
        self.take(NodeKind::Source, self.after_name(self.at));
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
