//! What a range means in SQL: its operands, sources and constraints, and what its names refer to.

use super::{Level, Node, NodeKind};
use crate::lexer::Keyword;
use crate::script::Symbol;

/// The parts that it has as SQL.
impl<'a> Node<'a> {
    /// Its children that have a value.
    pub fn operands(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.children().filter(|child| child.kind().is_expression())
    }

    /// Whether it stands where only true or false makes sense.
    pub fn is_condition(self) -> bool {
        use NodeKind::{Block, Having, On, Operation, Where};
        let around = self.wrapped().parent().map(Self::kind);
        matches!(
            around,
            Some(Where | On | Having | Block | Operation(Level::And | Level::Or | Level::Not))
        )
    }

    /// Its first child that has a value.
    pub fn value(self) -> Option<Self> {
        self.operands().next()
    }

    /// The expression at `index` in a row or a list of results.
    pub fn value_at(self, index: usize) -> Option<Self> {
        self.item(index)?.as_value()
    }

    /// The expression that an item of a row or a list of results is, without its alias.
    pub fn as_value(self) -> Option<Self> {
        if self.is(NodeKind::Result) {
            self.value()
        } else {
            Some(self)
        }
    }

    /// What is left of an expression without the parentheses around it.
    pub fn bare(mut self) -> Self {
        while let Some(inner) = self
            .is(NodeKind::Parens)
            .then(|| self.only_item())
            .flatten()
        {
            self = inner;
        }
        self
    }

    /// An expression with all the parentheses around it.
    pub fn wrapped(self) -> Self {
        let wraps = |outer: &Self| outer.is(NodeKind::Parens) && outer.count() == 1;
        self.ancestry()
            .skip(1)
            .take_while(wraps)
            .last()
            .unwrap_or(self)
    }

    /// What a statement is, without its `EXPLAIN` and its semicolon.
    pub fn body(self) -> Option<Self> {
        self.children().next_back()
    }

    /// What a query gives its rows to: a statement, an `INSERT`, a view, a source, an operation.
    pub fn receiver(self) -> Option<Self> {
        self.inside(NodeKind::Subquery).unwrap_or(self).parent()
    }

    /// The query that has a list among its [`Self::projections`].
    pub fn projected_query(self) -> Option<Self> {
        self.parent()?.inside(NodeKind::Query)
    }

    /// The select or query whose results a term of `GROUP BY` or `ORDER BY` can pick.
    pub fn ordered(self) -> Option<Self> {
        let owner = self.parent()?.parent().filter(|_| self.is(NodeKind::Term));
        owner.filter(|owner| matches!(owner.kind(), NodeKind::Query | NodeKind::Select))
    }

    /// The name of the function that a call calls.
    pub fn function(self) -> &'a [u8] {
        self.script().spelling(self.span().start)
    }

    /// The arguments of a call.
    pub fn arguments(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.child(NodeKind::Arguments)
            .into_iter()
            .flat_map(Self::items)
    }

    /// The word before the dot in `t.a`, `t.*` or `main.t`.
    pub fn qualifier(self) -> Option<Symbol> {
        let qualifier = self.child(NodeKind::Qualifier)?;
        Some(self.script().symbol(qualifier.span().end - 2))
    }

    /// The query directly in it or in its parentheses.
    pub fn query(self) -> Option<Self> {
        let holder = self.child(NodeKind::Subquery).unwrap_or(self);
        holder.child(NodeKind::Query)
    }

    /// The constraint of a column that starts with `keyword`, or has a name and then that.
    pub fn constraint(self, keyword: Keyword) -> Option<Self> {
        let mut constraints = self
            .children()
            .filter(|child| child.is(NodeKind::Constraint));
        constraints.find(|constraint| {
            let name = 2 * usize::from(constraint.starts_with(Keyword::Constraint));
            (constraint.tokens().get(name)).is_some_and(|token| token.is(keyword))
        })
    }

    /// The expression of a generated column.
    pub fn generator(self) -> Option<Self> {
        let constraint = self.constraint(Keyword::As);
        constraint
            .or_else(|| self.constraint(Keyword::Generated))?
            .value()
    }

    /// The columns that an `INSERT` or `CREATE TABLE AS` fills, in the order of its values.
    pub fn filled_columns(self) -> Vec<Option<Self>> {
        match self.child(NodeKind::Columns) {
            Some(list) => list.items().map(Self::target).collect(),
            None => {
                let all = self.child(NodeKind::Source).unwrap_or(self).columns();
                all.filter(|c| c.generator().is_none()).map(Some).collect()
            }
        }
    }

    /// The `ON` or `USING` of a source.
    pub fn join_condition(self) -> Option<Self> {
        self.child(NodeKind::On)
            .or_else(|| self.child(NodeKind::Using))
    }

    /// The `NATURAL` that joins a source to those before it.
    pub fn natural(self) -> Option<Self> {
        let siblings = self.parent()?.entry().children.start..self.id();
        let before = siblings.rev().map(|id| self.at(id));
        before
            .take_while(|word| word.is(NodeKind::Modifier))
            .find(|word| word.starts_with(Keyword::Natural))
    }

    /// Whether a source is joined so that it shares columns with the sources before it.
    pub fn merges_columns(self) -> bool {
        self.natural().or(self.child(NodeKind::Using)).is_some()
    }

    /// Whether a source has another beside it.
    pub fn is_joined(self) -> bool {
        self.is_item() && self.parent().is_some_and(|list| list.count() > 1)
    }

    /// The tables that a select or a statement reads or acts on, with nested joins flattened.
    pub fn sources(self) -> Vec<Self> {
        let holds_sources = |node: &Self| {
            matches!(
                node.kind(),
                NodeKind::From | NodeKind::Join | NodeKind::Source
            )
        };
        let mut pending: Vec<_> = self.children().rev().filter(holds_sources).collect();
        let mut sources = Vec::new();
        while let Some(node) = pending.pop() {
            if node.is(NodeKind::Source) && node.child(NodeKind::Join).is_none() {
                sources.push(node);
            } else {
                pending.extend(node.children().rev().filter(holds_sources));
            }
        }
        sources
    }

    /// The lists that give a query its columns: the results of each select, and each row.
    pub fn projections(self) -> impl Iterator<Item = Self> {
        let lists = self.items().flat_map(Self::children);
        lists.filter(|list| matches!(list.kind(), NodeKind::Results | NodeKind::Row))
    }
}

/// Where names are defined and used.
impl<'a> Node<'a> {
    /// The node whose last token is the name that it defines, or goes by in its query.
    pub fn name(self) -> Option<Self> {
        match self.kind() {
            NodeKind::Name => Some(self),
            NodeKind::Source => self
                .child(NodeKind::Alias)
                .or_else(|| self.child(NodeKind::Object)),
            NodeKind::Result => self
                .child(NodeKind::Alias)
                .or_else(|| Some(self.value()?.bare()).filter(|value| value.is(NodeKind::Column))),
            _ => self.child(NodeKind::Name),
        }
    }

    /// The definition that a column or an object refers to.
    pub fn target(self) -> Option<Self> {
        let target = self.script().links().targets.get(&self.id())?;
        Some(self.at(*target))
    }

    /// The source that supplies a column.
    pub fn source(self) -> Option<Self> {
        let source = self.script().links().sources.get(&self.id())?;
        Some(self.at(*source))
    }

    /// The definition of the table that a source names, or that a statement acts on.
    pub fn table(self) -> Option<Self> {
        let source = self.child(NodeKind::Source).unwrap_or(self);
        source.child(NodeKind::Object)?.target()
    }

    /// Whatever has it as [`Self::target`] or [`Self::source`].
    pub fn uses(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        let uses = self.script().links().uses.get(&self.id());
        uses.into_iter().flatten().map(move |&id| self.at(id))
    }

    /// The [`Self::uses`] of a column, other than in the column lists of `INSERT`s.
    pub fn reads(self) -> impl Iterator<Item = Self> {
        let list = |user: &Self| user.inside(NodeKind::Columns)?.inside(NodeKind::Insert);
        self.uses().filter(move |user| list(user).is_none())
    }

    /// The sources that read a table, as opposed to writing or indexing it.
    pub fn readers(self) -> impl Iterator<Item = Self> {
        let sources = self.uses().filter_map(|user| user.inside(NodeKind::Source));
        sources.filter(|source| source.is_item())
    }

    /// Whatever acts on a table: writes, indexes, triggers, `ALTER`s and foreign keys.
    pub fn actions(self) -> impl DoubleEndedIterator<Item = Self> {
        let sources = self.uses().filter_map(|user| user.inside(NodeKind::Source));
        sources
            .filter(|source| !source.is_item())
            .filter_map(Self::parent)
    }

    /// The statements that write rows to a table, also inside triggers.
    pub fn writers(self) -> impl DoubleEndedIterator<Item = Self> {
        self.actions().filter(|action| action.kind().is_write())
    }

    /// The `INSERT`s into a table.
    pub fn inserts(self) -> impl Iterator<Item = Self> {
        self.actions().filter(|action| action.is(NodeKind::Insert))
    }

    /// The columns that are taken from a source; for a trigger, those of `new` and `old`.
    pub fn columns_read(self) -> impl Iterator<Item = Self> + Clone {
        let source = self.child(NodeKind::Source).unwrap_or(self);
        source.uses().filter(|user| user.is(NodeKind::Column))
    }

    /// The tokens in other statements that spell its name. For a schema, a type or a routine,
    /// whose uses are not resolved, these stand for them.
    pub fn mentions(self) -> impl Iterator<Item = usize> {
        let (own, all) = (
            self.top().span(),
            self.script().spellings().get(&self.symbol()),
        );
        all.into_iter()
            .flatten()
            .copied()
            .filter(move |index| !own.contains(index))
    }

    /// Whether it has any [`Self::uses`].
    pub fn is_used(self) -> bool {
        self.uses().next().is_some()
    }
}
