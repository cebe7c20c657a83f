//! Takes a column or a source out together with whatever would dangle without it.

use rustc_hash::FxHashSet;

use super::inline_use;
use crate::outline::{Node, NodeId, NodeKind as N};
use crate::script::Change;

/// Each column that goes renumbers each sort key, which on a very wide query is quadratic.
const MOST_TERMS: usize = 64;

/// What becomes of the uses of a dropped column.
#[derive(Clone, Copy)]
pub enum Filler<'a> {
    /// Results and sort keys go; in an expression this takes the column's place.
    Value(&'a [u8]),
    /// The same with NULL, but a sort key stays, since a bug may need just any `ORDER BY`.
    Null,
}

impl Filler<'_> {
    /// True, so that a condition on the column lets rows through.
    pub const ONE: Self = Self::Value(b"1");
}

/// Gathers the changes that drop columns everywhere.
pub struct CascadingDrop<'a> {
    filler: Filler<'a>,
    changes: Vec<Change>,
    /// Queries that are yet to lose the column at an index.
    pending: Vec<(Node<'a>, usize)>,
    /// Uses of what has gone.
    orphans: Vec<Node<'a>>,
    narrowed: FxHashSet<(NodeId, usize)>,
    dropped: FxHashSet<NodeId>,
}

impl<'a> CascadingDrop<'a> {
    /// The changes that drop `column` and all its uses.
    pub fn column(column: Node<'a>, filler: Filler<'a>) -> Vec<Change> {
        Self::run(filler, |drop| drop.drop_column(column))
    }

    /// The changes that drop `column` from where it is defined and filled, but leave its readers.
    pub fn definition(column: Node<'a>) -> Vec<Change> {
        Self::run(Filler::Value(b"NULL"), |drop| {
            drop.drop_column(column);
            let is_listed = |user: &Node| user.inside(N::Columns)?.inside(N::Insert).map(Node::id);
            drop.orphans.retain(|user| is_listed(user).is_some());
        })
    }

    /// The changes that drop one name from an `INSERT`'s column list, with its values.
    pub fn listed_name(name: Node<'a>) -> Vec<Change> {
        Self::run(Filler::Null, |drop| {
            drop.changes.push(name.remove());
            drop.orphans.push(name);
        })
    }

    /// The changes that drop the uses of a source, or of all in a `FROM`, but not the source itself.
    pub fn uses_of(sources: Node<'a>, filler: Filler<'a>) -> Vec<Change> {
        let is_whole = sources.is(N::From);
        let holder = if is_whole {
            sources.parent()
        } else {
            sources.child(N::Join)
        };
        let sources = holder.map_or_else(|| vec![sources], Node::sources);
        // A bare star still has the other sources, unless none is left.
        let dangles = |user: &Node| is_whole || !user.is(N::Star) || user.size() > 1;
        Self::run(filler, |drop| {
            drop.orphans
                .extend(sources.into_iter().flat_map(Node::uses).filter(dangles));
        })
    }

    fn run(filler: Filler<'a>, start: impl FnOnce(&mut Self)) -> Vec<Change> {
        let mut drop = Self {
            filler,
            changes: Vec::new(),
            pending: Vec::new(),
            orphans: Vec::new(),
            narrowed: FxHashSet::default(),
            dropped: FxHashSet::default(),
        };
        start(&mut drop);
        loop {
            if let Some((query, index)) = drop.pending.pop() {
                drop.narrow(query, index);
            } else if let Some(user) = drop.orphans.pop() {
                drop.drop_use(user);
            } else {
                return drop.changes;
            }
        }
    }

    fn drop_column(&mut self, column: Node<'a>) {
        let (Some(list), true) = (column.parent(), self.dropped.insert(column.id())) else {
            return;
        };
        let is_added = list.is(N::Alter);
        self.changes
            .push(if is_added { list.top() } else { column }.remove());
        self.orphans.extend(column.uses());
        if matches!(list.kind(), N::Results | N::Row) {
            let index = list.index_of(column).unwrap_or(column.position());
            self.pending.extend(list.projected_query().zip(Some(index)));
        } else if let Some(table) = if is_added {
            list.table()
        } else {
            list.parent()
        } {
            self.pending.extend(
                table
                    .query()
                    .zip(Some(column.position()))
                    .filter(|_| !is_added),
            );
            self.narrow_users(table, column);
        }
    }

    /// Follows `column` into whatever takes all columns of `holder`: a star, or a plain `INSERT`.
    fn narrow_users(&mut self, holder: Node<'a>, column: Node<'a>) {
        let sources = holder
            .readers()
            .chain(holder.is(N::Source).then_some(holder));
        let stars = sources.flat_map(Node::uses).filter(|user| user.is(N::Star));
        for list in stars.filter_map(|star| star.enclosing(N::Results)) {
            self.pending
                .extend(list.projected_query().zip(list.index_of(column)));
        }
        for insert in holder
            .inserts()
            .filter(|insert| insert.child(N::Columns).is_none())
        {
            self.pending
                .extend(insert.query().zip(insert.value_index(column)));
        }
    }

    /// Takes one column from each arm and row of `query`, and from whatever receives them.
    fn narrow(&mut self, query: Node<'a>, index: usize) -> Option<()> {
        self.narrowed.insert((query.id(), index)).then_some(())?;
        for (number, list) in query.projections().enumerate() {
            match (list.kind(), list.item(index), list.column(index)) {
                (N::Row, Some(value), _) if number > 0 => self.changes.push(value.remove()),
                (N::Row, Some(column), _) | (_, _, Some(column)) => self.drop_column(column),
                _ => {}
            }
        }
        let groups = query.items().filter_map(|arm| arm.child(N::GroupBy));
        for term in groups
            .chain(query.child(N::OrderBy))
            .flat_map(Node::items)
            .take(MOST_TERMS)
        {
            match term.ordinal().zip(term.value()) {
                Some((ordinal, _)) if ordinal == index + 1 => self.drop_term(term),
                Some((ordinal, value)) if ordinal > index + 1 => {
                    self.changes.push(value.replace((ordinal - 1).to_string()));
                }
                _ => {}
            }
        }
        let receiver = query.receiver()?;
        match (
            receiver.kind(),
            receiver.child(N::Columns),
            receiver.child(N::Names),
        ) {
            (N::Insert, Some(list), _) => self.changes.push(list.item(index)?.remove()),
            (N::Insert, ..) => self.drop_column(receiver.filled_column(index)?),
            (_, _, Some(names)) => self.drop_column(names.item(index)?),
            _ => self.narrow_users(receiver, query.column(index)?),
        }
        Some(())
    }

    fn drop_term(&mut self, term: Node) {
        let change = match (self.filler, term.parent().map(Node::kind), term.value()) {
            (Filler::Null, Some(N::GroupBy), Some(value)) => value.replace("NULL"),
            (Filler::Null, Some(N::OrderBy), Some(value)) => value.replace("1"),
            _ => term.remove(),
        };
        self.changes.push(change);
    }

    fn drop_use(&mut self, user: Node<'a>) -> Option<()> {
        let parent = user.wrapped().parent()?;
        let inserted = parent.inside(N::Insert).and_then(Node::query);
        match (parent.kind(), self.filler) {
            (N::Result, _) if user.is(N::Star) => self.changes.push(parent.remove()),
            (N::Result, _) if parent.parent()?.count() > 1 => self.drop_column(parent),
            (N::Columns, _) if inserted.is_some() => {
                self.pending.push((inserted?, user.position()))
            }
            (N::Columns | N::Event, _) => self.changes.push(user.remove()),
            (N::Term, _) => self.drop_term(parent),
            (N::Assignment, _) if parent.value() == Some(user) => {
                self.changes.push(parent.remove())
            }
            (N::Alter, _) => self.changes.push(parent.top().remove()),
            (_, Filler::Value(value)) => self.changes.push(inline_use(user, value)),
            (_, Filler::Null) => self.changes.push(inline_use(user, b"NULL")),
        }
        Some(())
    }
}
