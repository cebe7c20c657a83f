//! Cuts statements, other than those that define something, into their clauses.

use super::NodeKind;
use super::splitter::Splitter;
use crate::dialect::Role;
use crate::lexer::{Keyword as K, TokenKind as T};
use crate::script::Token;

impl Splitter<'_> {
    pub(super) fn statement(&mut self) {
        if self.role(self.end - 1) == Some(Role::DataLine) {
            return self.take(NodeKind::Copy, self.end);
        }
        if self.role(self.at) == Some(Role::ShellLine) {
            return self.take(NodeKind::Opaque, self.end);
        }
        // psql's `\g` stands for a semicolon.
        let is_terminator = |t: &Token| t.kind == T::Semicolon || t.is_shell_line();
        self.end -= usize::from(self.token(self.end - 1).is_some_and(is_terminator));
        if self.after_run(self.at, Role::LiveComment) == Some(self.end) {
            (self.at, self.end) = (self.at + 1, self.end - 1);
        }
        // Under another delimiter, MySQL is sent several statements at once.
        if self.is_foreign() && self.find_kind(self.at, T::Semicolon) < self.end
            || self.opens_block(self.at) && self.after(self.at) == self.end && self.is_foreign()
        {
            return self.take(NodeKind::Block, self.end);
        }
        let _ = self.modifier(&[K::Explain, K::Query, K::Plan]) || self.modifier(&[K::Explain]);
        if self.spells(self.at.wrapping_sub(1), "explain") {
            self.modifier_words("analyze verbose");
        }
        let verb = self.after_with();
        let kind = match self.keyword(verb) {
            _ if self.is_foreign() && self.starts_arm(verb) => NodeKind::Query,
            _ if self.spells(verb, "merge") => NodeKind::Merge,
            Some(K::Select | K::Values) => NodeKind::Query,
            Some(K::Insert | K::Replace) => NodeKind::Insert,
            Some(K::Update) => NodeKind::Update,
            Some(K::Delete) => NodeKind::Delete,
            Some(K::Create) => self.kind_of_create(),
            Some(K::Alter) if self.is_foreign() && !self.spells(verb + 1, "table view") => {
                NodeKind::Stray
            }
            Some(K::Alter) => NodeKind::Alter,
            Some(K::Drop | K::Analyze | K::Reindex) => NodeKind::Upkeep,
            Some(K::Pragma) => NodeKind::Pragma,
            Some(K::Begin | K::Commit | K::End | K::Rollback | K::Savepoint | K::Release) => {
                NodeKind::Transaction
            }
            Some(K::Attach | K::Detach | K::Vacuum) => NodeKind::Opaque,
            _ => NodeKind::Stray,
        };
        if kind == NodeKind::Stray && self.at < self.end {
            self.flaw();
        }
        self.take_any(kind, self.end);
    }

    /// The verb of a write, from its `WITH` to its `OR IGNORE`.
    fn verb(&mut self) {
        self.take_any(NodeKind::With, self.after_with());
        self.skip(1);
        if self.is(self.at, K::Or) {
            self.take(NodeKind::Modifier, self.at + 2);
        }
        self.modifier_words("ignore low_priority only");
    }

    pub(super) fn insert(&mut self) {
        self.verb();
        self.expect(K::Into);
        let name_end = self.after_name(self.at);
        let alias = if self.is(name_end, K::As) { 2 } else { 0 };
        self.take(NodeKind::Source, name_end + alias);
        if !(self.is_foreign() && self.starts_query(self.at + 1)) {
            self.take_parens(NodeKind::Columns);
        }
        if self.spells(self.at, "by overriding") {
            self.take(NodeKind::Modifier, self.find(self.at, Self::starts_query));
        }
        let ends_part = |s: &Self, i| s.is(i, K::Returning) || s.starts_upsert(i);
        if self.eat(K::Default) {
            self.expect(K::Values);
        } else {
            self.take(NodeKind::Query, self.find(self.at, ends_part));
        }
        while self.starts_upsert(self.at) {
            self.take(NodeKind::Upsert, self.find(self.at + 1, ends_part));
        }
        self.clauses();
    }

    fn starts_upsert(&self, index: usize) -> bool {
        self.is(index, K::On)
            && (self.is(index + 1, K::Conflict) || self.spells(index + 1, "duplicate"))
    }

    pub(super) fn upsert(&mut self) {
        self.skip(2);
        // `ON DUPLICATE KEY UPDATE a = 1`
        if self.eat_word("key") {
            return self.set();
        }
        self.take_parens(NodeKind::Key);
        self.take_any(NodeKind::Where, self.find_keyword(self.at, &[K::Do]));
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
            self.take(NodeKind::Source, self.next_clause(self.at));
            self.clauses();
        } else {
            self.take(NodeKind::Source, self.find_keyword(self.at, &[K::Set]));
            self.set();
        }
    }

    fn set(&mut self) {
        self.take(NodeKind::Set, self.next_clause(self.at));
        self.clauses();
    }

    pub(super) fn assignment(&mut self) {
        if !self.take_parens(NodeKind::Columns) {
            self.take(NodeKind::Column, self.after_name(self.at));
        }
        if !self.eat_kind(T::Equal) {
            self.flaw();
        }
        self.take(NodeKind::Expression, self.end);
    }

    pub(super) fn upkeep(&mut self) {
        let is_drop = self.is(self.at, K::Drop);
        self.skip(if is_drop { 2 } else { 1 });
        self.modifier(&[K::If, K::Exists]);
        if is_drop || self.at < self.end {
            self.take(NodeKind::Object, self.after_name(self.at));
        }
    }

    pub(super) fn pragma(&mut self) {
        self.skip(1);
        if self.kind(self.at + 1) == Some(T::Dot) {
            self.take(NodeKind::Qualifier, self.at + 2);
        }
        self.skip(1);
        if self.enter_parens() || self.eat_kind(T::Equal) {
            let names_something = self.after_name(self.at) == self.end;
            let kind = if names_something {
                NodeKind::Object
            } else {
                NodeKind::Setting
            };
            self.take(kind, self.end);
        }
    }

    pub(super) fn transaction(&mut self) {
        use K::{Deferred, Exclusive, Immediate, Savepoint, Transaction};
        self.skip(1);
        while self.modifier_among(&[Deferred, Immediate, Exclusive, Transaction, Savepoint])
            || self.eat(K::To)
        {}
        self.take_any(NodeKind::Name, self.after_name(self.at));
    }
}
