//! A handle on one range of an outline: how passes read structure.

use super::Outline;
use super::{Entry, NodeId, NodeKind, ROOT};
use crate::lexer::{Keyword, TokenKind};
use crate::script::{Change, Span, Symbol, Token};

/// A range of tokens with its place among the others.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    script: &'a Outline,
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
    pub(super) fn new(script: &'a Outline, id: NodeId) -> Self {
        let entries = &script.tree().entries;
        Self {
            script,
            entries,
            id,
        }
    }

    pub(super) fn entry(self) -> &'a Entry {
        &self.entries[self.id as usize]
    }

    pub(super) fn at(self, id: NodeId) -> Self {
        Self { id, ..self }
    }

    /// The script that it is in.
    pub fn script(self) -> &'a Outline {
        self.script
    }

    /// Its id in that script.
    pub fn id(self) -> NodeId {
        self.id
    }

    /// What it is.
    pub fn kind(self) -> NodeKind {
        self.entry().kind
    }

    /// Whether it is a `kind`.
    pub fn is(self, kind: NodeKind) -> bool {
        self.kind() == kind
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
        &self.script.tokens()[self.span()]
    }

    /// Its SQL.
    pub fn text(self) -> &'a [u8] {
        self.script.slice(self.span())
    }

    /// Its SQL after those of `changes` that lie inside it.
    pub fn text_after(self, changes: &[Change]) -> Vec<u8> {
        self.script.spell(self.span(), changes)
    }

    /// Its tokens' indices, without the first and the last: what its parentheses hold.
    pub fn interior(self) -> Span {
        self.span().start + 1..self.span().end - 1
    }

    /// Its SQL before `inner`.
    pub fn text_before(self, inner: Self) -> &'a [u8] {
        self.script.slice(self.span().start..inner.span().start)
    }

    /// Its SQL behind `inner`.
    pub fn text_behind(self, inner: Self) -> &'a [u8] {
        self.script.slice(inner.span().end..self.span().end)
    }

    /// The token before it, such as the operator before an operand.
    pub fn preceded_by(self) -> Option<TokenKind> {
        Some(self.script.tokens()[self.span().start.checked_sub(1)?].kind)
    }

    /// Whether one of its tokens is `keyword`.
    pub fn has(self, keyword: Keyword) -> bool {
        self.tokens().iter().any(|token| token.is(keyword))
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
        Change::Remove(self.span(), self.id)
    }

    /// The change that puts `text` in its place.
    pub fn replace(self, text: impl AsRef<[u8]>) -> Change {
        Change::replace(self.span(), text)
    }

    /// The change that puts `text` in place of its last token: a new name under the same qualifier.
    pub fn rename(self, text: impl AsRef<[u8]>) -> Change {
        Change::replace(self.span().end - 1..self.span().end, text)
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

    /// Its parent, if that is a `kind`.
    pub fn inside(self, kind: NodeKind) -> Option<Self> {
        self.parent().filter(|parent| parent.is(kind))
    }

    /// Itself, its parent and so on.
    pub fn ancestry(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// The nearest `kind` around it.
    pub fn enclosing(self, kind: NodeKind) -> Option<Self> {
        self.ancestry().skip(1).find(|node| node.is(kind))
    }

    /// The top-level statement that it is in.
    pub fn top(self) -> Self {
        let index = self.script.statement_number(self.span().start);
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

    /// Its first child that is a `kind`. The middle of a long list holds only more of the same.
    pub fn child(self, kind: NodeKind) -> Option<Self> {
        const EDGE: NodeId = 8;
        let ids = &self.entry().children;
        let head_end = ids.end.min(ids.start + EDGE);
        let edges =
            (ids.start..head_end).chain(head_end.max(ids.end.saturating_sub(EDGE))..ids.end);
        edges.map(|id| self.at(id)).find(|child| child.is(kind))
    }

    /// The children that form a list: with commas, joins or operators between them.
    pub fn items(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.children().filter(|child| child.is_item())
    }

    /// Whether it is among its parent's [`Self::items`].
    pub fn is_item(self) -> bool {
        self.entry().is_item
    }

    /// Where it stands among its parent's items.
    pub fn position(self) -> usize {
        self.script.tree().positions[self.id as usize] as usize
    }

    /// How many items it has.
    pub fn count(self) -> usize {
        let last = self.children().next_back();
        last.map_or(0, |last| last.position() + usize::from(last.is_item()))
    }

    /// Its item at `index`.
    pub fn item(self, index: usize) -> Option<Self> {
        let ids = &self.entry().children;
        let positions = &self.script.tree().positions[ids.start as usize..ids.end as usize];
        let end = positions.partition_point(|&position| position as usize <= index);
        (index < self.count()).then(|| self.at(ids.start + end as NodeId - 1))
    }

    /// Its item, if it has exactly one.
    pub fn only_item(self) -> Option<Self> {
        self.item(0).filter(|_| self.count() == 1)
    }

    /// Its child that holds the token at `index`.
    pub fn child_at(self, index: usize) -> Option<Self> {
        let ids = &self.entry().children;
        let children = &self.entries[ids.start as usize..ids.end as usize];
        let before = children.partition_point(|child| child.tokens.end as usize <= index);
        let child = self.at(ids.start + before as NodeId);
        (before < children.len() && child.span().contains(&index)).then_some(child)
    }

    /// The smallest range inside it that holds the token at `index`.
    pub fn around(self, index: usize) -> Option<Self> {
        std::iter::successors(self.child_at(index), |outer| outer.child_at(index)).last()
    }

    /// Whether what is around it stays well formed without it.
    pub fn is_removable(self) -> bool {
        use NodeKind::{Columns, Constraint, Names, Statement};
        let optional = matches!(self.kind(), Columns | Constraint | Names | Statement);
        self.is_item() || self.kind().is_clause() || optional
    }

    /// Itself and everything inside it, parents first.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        let entry = self.entry();
        let inside = entry.children.start..entry.descendants_end;
        std::iter::once(self).chain(inside.map(move |id| self.at(id)))
    }

    /// Every `kind` in its [`Self::subtree`].
    pub fn all(self, kind: NodeKind) -> impl Iterator<Item = Self> {
        self.subtree().filter(move |node| node.is(kind))
    }
}
