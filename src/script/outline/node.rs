//! A handle on one range of an outline: how passes read structure.

use super::{Entry, Field, NodeId, Part, ROOT};
use crate::lexer::Keyword;
use crate::script::{Change, Script, Span, Symbol, Token};

/// A range of tokens with its place among the others.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    script: &'a Script,
    entries: &'a [Entry],
    id: NodeId,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// Its own tokens.
impl<'a> Node<'a> {
    pub(super) fn new(script: &'a Script, id: NodeId) -> Self {
        let entries = &script.outline().entries;
        Self {
            script,
            entries,
            id,
        }
    }

    fn entry(self) -> &'a Entry {
        &self.entries[self.id as usize]
    }

    fn at(self, id: NodeId) -> Self {
        Self { id, ..self }
    }

    /// The script that it is in.
    pub fn script(self) -> &'a Script {
        self.script
    }

    /// Its id in that script.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// What it is.
    pub fn part(self) -> Part {
        self.entry().part
    }

    /// Whether it is a `part`.
    pub fn is(self, part: Part) -> bool {
        self.part() == part
    }

    /// Its tokens' indices. Only the root of an empty script has none.
    pub fn span(self) -> Span {
        let tokens = &self.entry().tokens;
        tokens.start as usize..tokens.end as usize
    }

    /// How many tokens it has.
    pub fn size(self) -> usize {
        self.span().len()
    }

    /// Its tokens.
    pub fn tokens(self) -> &'a [Token] {
        &self.script.tokens[self.span()]
    }

    /// Its SQL.
    pub fn text(self) -> &'a [u8] {
        self.script.slice(self.span())
    }

    /// Its SQL after those of `changes` that lie inside it.
    pub fn text_after(self, changes: &[Change]) -> Vec<u8> {
        self.script.spell(self.span(), changes)
    }

    /// Whether its first token is `keyword`.
    pub fn starts_with(self, keyword: Keyword) -> bool {
        self.tokens().first().is_some_and(|token| token.is(keyword))
    }

    /// Its last token: for `t.a` or `AS a`, the name.
    pub fn word(self) -> &'a [u8] {
        self.script.spelling(self.span().end - 1)
    }

    /// [`Self::word`] without quoting and case.
    pub fn symbol(self) -> Symbol {
        Symbol::of(self.word())
    }

    /// The change that takes it out.
    pub fn remove(self) -> Change {
        Change::Remove(self.id)
    }

    /// The change that puts `text` in its place.
    pub fn replace(self, text: impl AsRef<[u8]>) -> Change {
        Change::replace(self.span(), text)
    }

    /// The change that puts `text` after it.
    pub fn append(self, text: impl AsRef<[u8]>) -> Change {
        Change::insert(self.span().end, text)
    }

    /// The changes that leave only the tokens `inner` of it.
    pub fn keep_only(self, inner: Span) -> [Change; 2] {
        let outer = self.span();
        [outer.start..inner.start, inner.end..outer.end].map(Change::delete)
    }
}

/// The ranges around and inside it.
impl<'a> Node<'a> {
    /// The smallest range around it.
    pub fn parent(self) -> Option<Self> {
        (self.id != ROOT).then(|| self.at(self.entry().parent))
    }

    /// Its parent, if that is a `part`.
    pub fn inside(self, part: Part) -> Option<Self> {
        self.parent().filter(|parent| parent.is(part))
    }

    /// Itself, its parent and so on.
    pub fn ancestry(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// The top-level statement that it is in.
    pub fn top(self) -> Self {
        let statements = &self.script.statements;
        let index = statements.partition_point(|span| span.end <= self.span().start);
        self.at(self.at(ROOT).entry().children.start + index as NodeId)
    }

    /// Whether `other` is itself or lies inside it.
    pub fn contains(self, other: Self) -> bool {
        let entry = self.entry();
        self == other || (entry.children.start..entry.descendants_end).contains(&other.id)
    }

    /// The ranges directly inside it, in order.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.entry().children.clone().map(move |id| self.at(id))
    }

    /// Its first child that is a `part`. The middle of a long list holds only more of the same.
    pub fn child(self, part: Part) -> Option<Self> {
        const EDGE: NodeId = 8;
        let ids = &self.entry().children;
        let head_end = ids.end.min(ids.start + EDGE);
        let edges =
            (ids.start..head_end).chain(head_end.max(ids.end.saturating_sub(EDGE))..ids.end);
        edges.map(|id| self.at(id)).find(|child| child.is(part))
    }

    /// The children that form a list: with commas, joins or operators between them.
    pub fn items(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.children().filter(|child| child.is_item())
    }

    /// Its item, if it has exactly one.
    pub fn only_item(self) -> Option<Self> {
        let mut items = self.items();
        items.next().filter(|_| items.next().is_none())
    }

    /// Whether it is among its parent's [`Self::items`].
    pub fn is_item(self) -> bool {
        self.entry().is_item
    }

    /// Where it stands among its parent's items.
    pub fn position(self) -> usize {
        let mut siblings = self.parent().into_iter().flat_map(Self::items);
        siblings.position(|item| item == self).unwrap_or(0)
    }

    /// Whether what is around it stays well formed without it.
    pub fn is_removable(self) -> bool {
        use Part::{Columns, Constraint, Names, Statement};
        let optional = matches!(self.part(), Columns | Constraint | Names | Statement);
        self.is_item() || self.part().is_clause() || optional
    }

    /// Itself and everything inside it, parents first.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        let entry = self.entry();
        let inside = entry.children.start..entry.descendants_end;
        std::iter::once(self).chain(inside.map(move |id| self.at(id)))
    }

    /// Every `part` in its [`Self::subtree`].
    pub fn all(self, part: Part) -> impl Iterator<Item = Self> {
        self.subtree().filter(move |node| node.is(part))
    }

    /// Its children that have a value.
    pub fn operands(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.children().filter(|child| child.part().is_expression())
    }

    /// Its first child that has a value.
    pub fn value(self) -> Option<Self> {
        self.operands().next()
    }

    /// The expression at `index` in a row or a list of results.
    pub fn value_at(self, index: usize) -> Option<Self> {
        self.items().nth(index)?.as_value()
    }

    /// The expression that an item of a row or a list of results is, without its alias.
    pub fn as_value(self) -> Option<Self> {
        if self.is(Part::Result) {
            self.value()
        } else {
            Some(self)
        }
    }

    /// What is left of an expression without the parentheses around it.
    pub fn bare(mut self) -> Self {
        while let Some(inner) = self.is(Part::Parens).then(|| self.only_item()).flatten() {
            self = inner;
        }
        self
    }

    /// The query directly in it or in its parentheses.
    pub fn query(self) -> Option<Self> {
        let holder = self.child(Part::Subquery).unwrap_or(self);
        holder.child(Part::Query)
    }

    /// The constraint of a column that starts with `keyword`, or has a name and then that.
    pub fn constraint(self, keyword: Keyword) -> Option<Self> {
        let mut constraints = self.children().filter(|child| child.is(Part::Constraint));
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
        match self.child(Part::Columns) {
            Some(list) => list.items().map(Self::target).collect(),
            None => {
                let all = self.child(Part::Source).unwrap_or(self).columns();
                all.filter(|c| c.generator().is_none()).map(Some).collect()
            }
        }
    }

    /// The `ON` or `USING` of a source.
    pub fn join_condition(self) -> Option<Self> {
        self.child(Part::On).or_else(|| self.child(Part::Using))
    }

    /// The `NATURAL` that joins a source to those before it.
    pub fn natural(self) -> Option<Self> {
        let siblings = self.parent()?.entry().children.start..self.id;
        let before = siblings.rev().map(|id| self.at(id));
        before
            .take_while(|word| word.is(Part::Modifier))
            .find(|word| word.starts_with(Keyword::Natural))
    }

    /// The tables that a select or a statement reads or acts on, with nested joins flattened.
    pub fn sources(self) -> Vec<Self> {
        let holds_sources =
            |node: &Self| matches!(node.part(), Part::From | Part::Join | Part::Source);
        let mut pending: Vec<_> = self.children().rev().filter(holds_sources).collect();
        let mut sources = Vec::new();
        while let Some(node) = pending.pop() {
            if node.is(Part::Source) && node.child(Part::Join).is_none() {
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
        lists.filter(|list| matches!(list.part(), Part::Results | Part::Row))
    }
}

/// Where names are defined and used.
impl<'a> Node<'a> {
    /// The node whose last token is the name that it defines, or goes by in its query.
    pub fn name(self) -> Option<Self> {
        match self.part() {
            Part::Name => Some(self),
            Part::Source => self.child(Part::Alias).or_else(|| self.child(Part::Object)),
            Part::Result => self
                .child(Part::Alias)
                .or_else(|| Some(self.value()?.bare()).filter(|value| value.is(Part::Column))),
            _ => self.child(Part::Name),
        }
    }

    /// The definition that a column or an object refers to.
    pub fn target(self) -> Option<Self> {
        let target = self.script.links().targets.get(&self.id)?;
        Some(self.at(*target))
    }

    /// The source that supplies a column.
    pub fn source(self) -> Option<Self> {
        let source = self.script.links().sources.get(&self.id)?;
        Some(self.at(*source))
    }

    /// The definition of the table that a source names, or that a statement acts on.
    pub fn table(self) -> Option<Self> {
        let source = self.child(Part::Source).unwrap_or(self);
        source.child(Part::Object)?.target()
    }

    /// Whatever has it as [`Self::target`] or [`Self::source`].
    pub fn uses(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        let uses = self.script.links().uses.get(&self.id);
        uses.into_iter().flatten().map(move |&id| self.at(id))
    }

    /// The [`Self::uses`] of a column, other than in the column lists of `INSERT`s.
    pub fn reads(self) -> impl Iterator<Item = Self> {
        let list = |user: &Self| user.inside(Part::Columns)?.inside(Part::Insert);
        self.uses().filter(move |user| list(user).is_none())
    }

    /// The `INSERT`s into a table.
    pub fn inserts(self) -> impl Iterator<Item = Self> {
        self.uses()
            .filter_map(|user| user.parent()?.inside(Part::Insert))
    }

    /// Whether it has any [`Self::uses`].
    pub fn is_used(self) -> bool {
        self.uses().next().is_some()
    }

    /// The known columns of a table, source, query or list of results, with `*` expanded.
    pub fn fields(self) -> &'a [Field] {
        let relation = self.script.links().relations.get(&self.id);
        relation.map_or(&[], |relation| &relation.fields)
    }

    /// The definitions of its [`Self::fields`].
    pub fn columns(self) -> impl Iterator<Item = Self> + Clone {
        let fields = self.fields().iter();
        fields.map(move |field| self.at(field.definition))
    }
}
