//! Cuts statements, other than those that define something, into their clauses.

use super::Part;
use super::splitter::Splitter;
use crate::lexer::{Keyword as K, TokenKind as T};
use crate::script::token::Role;

impl Splitter<'_> {
    pub(super) fn statement(&mut self) {
        if self.token(self.at).is_some_and(|t| t.role != Role::Sql) {
            return self.take(Part::Opaque, self.end);
        }
        self.end -= usize::from(self.kind(self.end - 1) == Some(T::Semicolon));
        let _ = self.modifier(&[K::Explain, K::Query, K::Plan]) || self.modifier(&[K::Explain]);
        let part = match self.keyword(self.after_with()) {
            Some(K::Select | K::Values) => Part::Query,
            Some(K::Insert | K::Replace) => Part::Insert,
            Some(K::Update) => Part::Update,
            Some(K::Delete) => Part::Delete,
            Some(K::Create) => self.kind_of_create(),
            Some(K::Alter) => Part::Alter,
            Some(K::Drop | K::Analyze | K::Reindex) => Part::Upkeep,
            Some(K::Pragma) => Part::Pragma,
            Some(K::Begin | K::Commit | K::End | K::Rollback | K::Savepoint | K::Release) => {
                Part::Transaction
            }
            Some(K::Attach | K::Detach | K::Vacuum) => Part::Opaque,
            _ => Part::Stray,
        };
        if part == Part::Stray && self.at < self.end {
            self.flaw();
        }
        self.take_any(part, self.end);
    }

    /// The verb of a write, from its `WITH` to its `OR IGNORE`.
    fn verb(&mut self) {
        self.take_any(Part::With, self.after_with());
        self.skip(1);
        if self.is(self.at, K::Or) {
            self.take(Part::Modifier, self.at + 2);
        }
    }

    pub(super) fn insert(&mut self) {
        self.verb();
        self.expect(K::Into);
        let name_end = self.after_name(self.at);
        let alias = if self.is(name_end, K::As) { 2 } else { 0 };
        self.take(Part::Source, name_end + alias);
        self.take_parens(Part::Columns);
        let ends_part = |s: &Self, i| s.is(i, K::Returning) || s.starts_upsert(i);
        if self.eat(K::Default) {
            self.expect(K::Values);
        } else {
            self.take(Part::Query, self.find(self.at, ends_part));
        }
        while self.starts_upsert(self.at) {
            self.take(Part::Upsert, self.find(self.at + 1, ends_part));
        }
        self.clauses();
    }

    fn starts_upsert(&self, index: usize) -> bool {
        self.is(index, K::On) && self.is(index + 1, K::Conflict)
    }

    pub(super) fn upsert(&mut self) {
        self.skip(2);
        self.take_parens(Part::Key);
        self.take_any(Part::Where, self.find_keyword(self.at, &[K::Do]));
        self.expect(K::Do);
        if !self.eat(K::Nothing) {
            self.expect(K::Update);
            self.set();
        }
    }

    pub(super) fn update_or_delete(&mut self) {
        let is_delete = self.is(self.after_with(), K::Delete);
        self.verb();
        if is_delete {
            self.expect(K::From);
            self.take(Part::Source, self.next_clause(self.at));
            self.clauses();
        } else {
            self.take(Part::Source, self.find_keyword(self.at, &[K::Set]));
            self.set();
        }
    }

    fn set(&mut self) {
        self.take(Part::Set, self.next_clause(self.at));
        self.clauses();
    }

    pub(super) fn assignment(&mut self) {
        if !self.take_parens(Part::Columns) {
            self.take(Part::Column, self.after_name(self.at));
        }
        if !self.eat_kind(T::Equal) {
            self.flaw();
        }
        self.take(Part::Expression, self.end);
    }

    pub(super) fn upkeep(&mut self) {
        let is_drop = self.is(self.at, K::Drop);
        self.skip(if is_drop { 2 } else { 1 });
        self.modifier(&[K::If, K::Exists]);
        if is_drop || self.at < self.end {
            self.take(Part::Object, self.after_name(self.at));
        }
    }

    pub(super) fn pragma(&mut self) {
        self.skip(1);
        if self.kind(self.at + 1) == Some(T::Dot) {
            self.take(Part::Qualifier, self.at + 2);
        }
        self.skip(1);
        if self.enter_parens() || self.eat_kind(T::Equal) {
            let names_something = self.after_name(self.at) == self.end;
            let part = if names_something {
                Part::Object
            } else {
                Part::Setting
            };
            self.take(part, self.end);
        }
    }

    pub(super) fn transaction(&mut self) {
        use K::{Deferred, Exclusive, Immediate, Savepoint, Transaction};
        self.skip(1);
        while self.modifier_among(&[Deferred, Immediate, Exclusive, Transaction, Savepoint])
            || self.eat(K::To)
        {}
        self.take_any(Part::Name, self.after_name(self.at));
    }
}
