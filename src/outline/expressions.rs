//! Cuts expressions into operands by operator precedence.

use super::NodeKind;
use super::splitter::Splitter;
use crate::dialect::Role;
use crate::lexer::{Keyword as K, TokenKind as T};

/// SQLite's precedence levels, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// `OR`
    Or,
    /// `AND`
    And,
    /// A leading `NOT`
    Not,
    /// `=`, `IS`, `IN`, `LIKE`, `BETWEEN`, `ISNULL`
    Equality,
    /// `<`, `>=`
    Order,
    /// `&`, `<<`
    Bits,
    /// `+`, `-`
    Sum,
    /// `*`, `%`
    Product,
    /// `||`, `->`
    Concat,
    /// `COLLATE`
    Collate,
    /// `::int`, `[1]`
    Suffix,
    /// A leading `-`, `~` or `EXISTS`
    Prefix,
}

#[derive(Clone, Copy)]
struct Operator {
    level: Level,
    /// The index after its last word.
    end: usize,
    is_postfix: bool,
}

/// The other dialects' operators that are words: the first word, how many there are, the level.
const WORD_OPERATORS: [(&str, usize, Level); 4] = [
    ("ilike rlike overlaps ~", 1, Level::Equality),
    ("similar member sounds", 2, Level::Equality),
    ("div mod", 1, Level::Product),
    ("xor", 1, Level::Or),
];
/// What a type's name may go on with: `double precision`, `time with time zone`.
const TYPE_WORDS: &str = "precision varying with without time zone";
const UNITS: &str = "year years quarter month months week weeks day days hour hours minute minutes \
    second seconds millisecond milliseconds microsecond microseconds";

impl Splitter<'_> {
    /// An operator at `index` that SQLite lacks.
    fn other_operator_at(&self, index: usize) -> Option<Operator> {
        let suffix = |end| {
            Some(Operator {
                level: Level::Suffix,
                end,
                is_postfix: true,
            })
        };
        let infix = |level, end| {
            Some(Operator {
                level,
                end,
                is_postfix: false,
            })
        };
        let word = index + usize::from(self.is(index, K::Not));
        match self.token(index)?.role {
            Role::Cast if self.is_name(index + 1) => suffix(self.after_type(index + 1)),
            Role::Bracket => suffix(self.after_run(index, Role::Bracket)?),
            Role::Operator => infix(Level::Bits, index + 1),
            _ if self.spells(index, ".") && self.is_name(index + 1) => {
                suffix(self.after_parens(index + 2).unwrap_or(index + 2))
            }
            _ if self.spells(index, "at") && self.spells(index + 2, "zone") => {
                infix(Level::Concat, index + 3)
            }
            _ => {
                let (_, words, level) = WORD_OPERATORS
                    .iter()
                    .find(|(first, ..)| self.spells(word, first))?;
                infix(*level, word + words)
            }
        }
    }

    fn after_type(&self, index: usize) -> usize {
        let is_part = |s: &Self, i| {
            s.spells(i, TYPE_WORDS) && !s.spells(i + 1, "ordinality no data")
                || s.spells(i, "( [") && s.after(i) > i + 1
        };
        self.find(self.after_name(index), |s, i| !is_part(s, i))
    }

    /// A primary at `index` that SQLite lacks.
    fn other_primary(&self, index: usize) -> Option<(NodeKind, usize)> {
        let token = self.token(index)?;
        let next = index + 1;
        let open = if self.spells(index, "array map") {
            next
        } else {
            index
        };
        if let Some(end) = self
            .after_run(open, Role::Bracket)
            .or_else(|| self.after_run(open, Role::Brace))
        {
            return Some((NodeKind::Collection, end));
        }
        let has_string = self.kind(next) == Some(T::String);
        if self.spells(index, "interval") && !(next..next + 2).any(|i| self.spells(i, "interval")) {
            let end = self.primary(next + usize::from(self.spells(next, "-")))?.1;
            let is_constant = self.token(next)?.is_literal();
            let kind = if is_constant {
                NodeKind::Literal
            } else {
                NodeKind::Form
            };
            return Some((kind, end + usize::from(self.spells(end, UNITS))));
        }
        match self.after_parens(next) {
            Some(end) if self.spells(index, "try_cast") => Some((NodeKind::Cast, end)),
            Some(end) if self.spells(index, "all any some array values") => {
                Some((NodeKind::Form, end))
            }
            _ if self.spells(index, "grouping") && self.spells(next, "sets") => {
                Some((NodeKind::Clause, self.after_parens(next + 1)?))
            }
            _ if token.is(K::All) || token.is(K::Default) => Some((NodeKind::Literal, next)),
            // `DATE '2030-01-01'`
            _ if has_string && token.kind == T::Identifier && !self.spells(index, "separator") => {
                Some((NodeKind::Literal, next + 1))
            }
            _ => None,
        }
    }

    fn operator_at(&self, index: usize) -> Option<Operator> {
        if self.is_foreign() {
            let other = self.other_operator_at(index);
            if other.is_some() || self.role(index) != Some(Role::Plain) {
                return other;
            }
        }
        let negated = usize::from(self.is(index, K::Not));
        let (level, words, is_postfix) = match self.kind(index + negated)? {
            T::Keyword(K::In | K::Like | K::Glob | K::Regexp | K::Match | K::Between) => {
                (Level::Equality, 1 + negated, false)
            }
            T::Keyword(K::Null) if negated == 1 => (Level::Equality, 2, true),
            _ if negated == 1 => return None,
            T::Keyword(K::Is) => {
                let words = 1 + usize::from(self.is(index + 1, K::Not));
                let distinct_from = 2 * usize::from(self.is(index + words, K::Distinct));
                (Level::Equality, words + distinct_from, false)
            }
            T::Keyword(K::Isnull | K::Notnull) => (Level::Equality, 1, true),
            T::Keyword(K::Collate) if self.is_name(index + 1) => (Level::Collate, 2, true),
            T::Keyword(K::Or) => (Level::Or, 1, false),
            T::Keyword(K::And) => (Level::And, 1, false),
            T::Equal | T::NotEqual | T::Keyword(K::Escape) => (Level::Equality, 1, false),
            T::Less | T::LessEqual | T::Greater | T::GreaterEqual => (Level::Order, 1, false),
            T::BitAnd | T::BitOr | T::ShiftLeft | T::ShiftRight => (Level::Bits, 1, false),
            T::Plus | T::Minus => (Level::Sum, 1, false),
            T::Star | T::Slash | T::Percent => (Level::Product, 1, false),
            T::Concat | T::Arrow => (Level::Concat, 1, false),
            _ => return None,
        };
        Some(Operator {
            level,
            end: index + words,
            is_postfix,
        })
    }

    fn is_prefix(&self, index: usize) -> bool {
        matches!(
            self.kind(index),
            Some(T::Plus | T::Minus | T::BitNot | T::Keyword(K::Not | K::Exists))
        )
    }

    /// What the operator-free expression at `index` is, and where it ends.
    fn primary(&self, index: usize) -> Option<(NodeKind, usize)> {
        let token = self.token(index)?;
        if self.is_foreign()
            && let Some(other) = self.other_primary(index)
        {
            return Some(other);
        }
        if let Some(end) = self.after_parens(index) {
            let holds_query = self.starts_query(index + 1);
            let kind = if holds_query {
                NodeKind::Subquery
            } else {
                NodeKind::Parens
            };
            return Some((kind, end));
        }
        if token.is(K::Case) {
            return Some((NodeKind::Case, self.after(index))).filter(|&(_, end)| end > index + 1);
        }
        if token.is_literal() && self.kind(index + 1) != Some(T::Dot) {
            return Some((NodeKind::Literal, index + 1));
        }
        let name_end = self.after_name(index);
        let ends_in_name = name_end > index && self.kind(name_end - 1) != Some(T::Dot);
        if !ends_in_name {
            return (self.kind(name_end) == Some(T::Star))
                .then_some((NodeKind::Star, name_end + 1));
        }
        let Some(end) = self.after_parens(name_end) else {
            return Some((NodeKind::Column, name_end));
        };
        Some(match token.keyword() {
            Some(K::Cast) => (NodeKind::Cast, end),
            Some(K::Raise) => (NodeKind::Literal, end),
            _ => (
                NodeKind::Call,
                self.after_over(self.after_filter(self.after_within(end))),
            ),
        })
    }

    fn after_within(&self, index: usize) -> usize {
        let end = self
            .spells(index, "within")
            .then(|| self.after_parens(index + 2));
        end.flatten().unwrap_or(index)
    }

    fn after_filter(&self, index: usize) -> usize {
        let end = self
            .is(index, K::Filter)
            .then(|| self.after_parens(index + 1));
        end.flatten().unwrap_or(index)
    }

    fn after_over(&self, index: usize) -> usize {
        let has_window = self.is_name(index + 1) || self.kind(index + 1) == Some(T::LeftParen);
        if self.is(index, K::Over) && has_window {
            self.after(index + 1)
        } else {
            index
        }
    }

    pub(super) fn operand_end(&self, start: usize) -> Option<usize> {
        let primary = self.find(start, |s, index| !s.is_prefix(index));
        Some(self.primary(primary)?.1)
    }

    /// Walks the expression at `start`, and returns its end. `visit` sees each operator and its
    /// index, except what stands between `BETWEEN` and its `AND`, which belongs to one operand.
    fn walk(&self, start: usize, mut visit: impl FnMut(usize, Operator)) -> usize {
        let Some(mut at) = self.operand_end(start) else {
            return start;
        };
        let (mut end, mut open_betweens) = (at, 0);
        while let Some(mut operator) = self.operator_at(at) {
            let next = if operator.is_postfix {
                Some(operator.end)
            } else {
                self.operand_end(operator.end)
            };
            let Some(next) = next else { break };
            if operator.level == Level::And && open_betweens > 0 {
                open_betweens -= 1;
                operator.level = Level::Equality;
            }
            if open_betweens == 0 {
                visit(at, operator);
            }
            open_betweens += usize::from(self.is(operator.end - 1, K::Between));
            at = next;
            if open_betweens == 0 {
                end = at;
            }
        }
        end
    }

    pub(super) fn expression_end(&self, start: usize) -> usize {
        self.walk(start, |_, _| {})
    }

    pub(super) fn expression(&mut self) {
        let mut loosest = Level::Prefix;
        if self.walk(self.at, |_, operator| loosest = loosest.min(operator.level)) < self.end {
            self.flaw();
            return self.cut_as(NodeKind::Stray);
        }
        if self.is(self.at, K::Not) {
            loosest = loosest.min(Level::Not);
        }
        match self.primary(self.at) {
            Some((kind, end)) if end == self.end => self.cut_as(kind),
            _ => self.cut_as(NodeKind::Operation(loosest)),
        }
    }

    pub(super) fn operation(&mut self, level: Level) {
        if matches!(level, Level::Not | Level::Prefix) {
            while self.is(self.at, K::Not) || level == Level::Prefix && self.is_prefix(self.at) {
                self.take(NodeKind::Modifier, self.at + 1);
            }
            return self.take(NodeKind::Expression, self.end);
        }
        let mut operators = Vec::new();
        self.walk(self.at, |index, operator| {
            if operator.level == level {
                operators.push((index, operator));
            }
        });
        let mut follows_in = false;
        for (index, operator) in operators {
            self.operand(index, follows_in);
            if operator.is_postfix {
                let kind = if level == Level::Suffix {
                    NodeKind::Clause
                } else {
                    NodeKind::Modifier
                };
                self.take(kind, operator.end);
            } else {
                self.eat(K::Is);
                self.modifier(&[K::Not]);
            }
            self.at = operator.end;
            follows_in = self.is(operator.end - 1, K::In);
        }
        self.operand(self.end, follows_in);
    }

    fn operand(&mut self, end: usize, follows_in: bool) {
        if self.at == end {
            return;
        }
        let kind = match self.primary(self.at) {
            Some((NodeKind::Parens, after)) if follows_in && after == end => NodeKind::Arguments,
            // In DuckDB, any list can follow `IN`.
            _ if self.is_foreign() => NodeKind::Expression,
            Some((NodeKind::Column, after)) if follows_in && after == end => NodeKind::Object,
            Some((NodeKind::Subquery | NodeKind::Call, _)) => NodeKind::Expression,
            _ => {
                if follows_in {
                    self.flaw();
                }
                NodeKind::Expression
            }
        };
        self.take_item(kind, end);
    }

    pub(super) fn qualified(&mut self) {
        let is_name = self.after_name(self.at) == self.end;
        if is_name || self.kind(self.end - 1) == Some(T::Star) {
            self.take_any(NodeKind::Qualifier, self.end - 1);
            self.skip(1);
        }
    }

    pub(super) fn call(&mut self) {
        self.at = self.after_name(self.at);
        self.take_parens(NodeKind::Arguments);
        self.take_any(NodeKind::Clause, self.after_within(self.at));
        self.take_any(NodeKind::Filter, self.after_filter(self.at));
        self.take_any(NodeKind::Over, self.end);
    }

    pub(super) fn arguments(&mut self) {
        self.enter_parens();
        self.modifier_among(&[K::Distinct, K::All]);
        let end = self.end;
        self.end = self.find(self.at, |s, i| {
            s.spells(i, "order separator") || s.spells(i, "ignore respect") && s.is(i + 1, K::Nulls)
        });
        if self.at < self.end {
            self.list(Self::argument);
        }
        self.end = end;
        if self.is(self.at, K::Order) {
            self.take(
                NodeKind::OrderBy,
                self.find(self.at, |s, i| s.spells(i, "separator")),
            );
        }
        self.take_any(NodeKind::Clause, end);
    }

    pub(super) fn filter(&mut self) {
        self.skip(1);
        self.enter_parens();
        self.expect(K::Where);
        self.take(NodeKind::Expression, self.end);
    }

    pub(super) fn over(&mut self) {
        self.skip(1);
        if !self.take_parens(NodeKind::Window) {
            self.take(NodeKind::Object, self.end);
        }
    }

    pub(super) fn case(&mut self) {
        (self.at, self.end) = (self.at + 1, self.end - 1);
        self.take_any(NodeKind::Expression, self.find_keyword(self.at, &[K::When]));
        if !self.is(self.at, K::When) {
            self.flaw();
        }
        while self.is(self.at, K::When) {
            let end = self.find_keyword(self.at + 1, &[K::When, K::Else]);
            self.take_item(NodeKind::When, end);
        }
        self.take_any(NodeKind::Else, self.end);
    }

    pub(super) fn when(&mut self) {
        self.skip(1);
        self.take(NodeKind::Expression, self.find_keyword(self.at, &[K::Then]));
        self.rest_after(1, NodeKind::Expression);
    }

    pub(super) fn cast(&mut self) {
        self.skip(1);
        self.enter_parens();
        self.take(NodeKind::Expression, self.find_keyword(self.at, &[K::As]));
        self.expect(K::As);
        self.take_any(NodeKind::Type, self.end);
    }
}
