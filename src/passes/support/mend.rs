//! Takes a definition out together with whatever would dangle without it.

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::readers;
use crate::outline::{Node, NodeId, NodeKind};
use crate::script::Change;

/// The top-level statements that stop making sense without `definition`, its own first.
pub fn dependents(definition: Node) -> Vec<Node> {
    let mut statements = vec![definition.top()];
    let mut seen = FxHashSet::from_iter([definition.top().id()]);
    let mut next = 0;
    while let Some(statement) = statements.get(next) {
        for user in statement.children().flat_map(Node::uses) {
            // A foreign key may name a table that does not exist.
            let is_foreign_key = user
                .ancestry()
                .nth(2)
                .is_some_and(|n| n.is(NodeKind::References));
            if !is_foreign_key && seen.insert(user.top().id()) {
                statements.push(user.top());
            }
        }
        next += 1;
    }
    statements
}

/// The changes that remove `table` and each statement that names it, but those of `readers`.
pub fn drop_table(table: Node, readers: &[Node]) -> Vec<Change> {
    if table.is(NodeKind::Cte) {
        return vec![table.remove()];
    }
    let mentions = table.uses().map(Node::top).chain([table.top()]);
    let is_spared = |statement: &Node| readers.iter().any(|reader| reader.top() == *statement);
    mentions
        .filter(|statement| !is_spared(statement))
        .map(Node::remove)
        .collect()
}

/// The outermost parentheses around `node`, or itself.
fn with_parens(node: Node) -> Node {
    let wraps = |outer: &Node| outer.is(NodeKind::Parens) && outer.only_item().is_some();
    let outer = node.ancestry().skip(1).take_while(wraps).last();
    outer.unwrap_or(node)
}

/// The change that puts the expression `text` in place of a use of a column.
pub fn replace_use(column: Node, text: &[u8]) -> Change {
    let whole = with_parens(column);
    let unnamed = |result: &Node| result.is_used() && result.child(NodeKind::Alias).is_none();
    if whole.inside(NodeKind::Result).as_ref().is_some_and(unnamed) {
        return whole.replace(sql![text, column.word()]);
    }
    // There a number would pick a result.
    if whole.inside(NodeKind::Term).is_some() && text.iter().all(u8::is_ascii_digit) {
        return column.replace("NULL");
    }
    column.replace(text)
}

/// The change that makes `user` refer to `name`, under the same qualifier.
pub fn rename(user: Node, name: &[u8]) -> Change {
    Change::replace(user.span().end - 1..user.span().end, name)
}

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
pub struct Mender<'a> {
    filler: Filler<'a>,
    changes: Vec<Change>,
    /// Queries that lose the column at an index.
    pending: Vec<(Node<'a>, usize)>,
    narrowed: FxHashSet<(NodeId, usize)>,
    dropped: FxHashSet<NodeId>,
    orphans: Vec<Node<'a>>,
}

impl<'a> Mender<'a> {
    /// The changes that drop the column, source or clause `node` and all uses of what it defines.
    pub fn drop(node: Node<'a>, filler: Filler<'a>) -> Vec<Change> {
        let mut mender = Self::new(filler);
        match node.kind() {
            NodeKind::From | NodeKind::Source => {
                mender.changes.push(node.remove());
                let whole = if node.is(NodeKind::From) {
                    node.parent()
                } else {
                    node.child(NodeKind::Join)
                };
                for source in whole.map_or_else(|| vec![node], Node::sources) {
                    mender.orphans.extend(source.uses());
                }
            }
            _ => mender.drop_column(node),
        }
        mender.finish()
    }

    /// The changes that drop `column` from where it is defined and filled, but leave its readers.
    pub fn undefine(column: Node<'a>) -> Vec<Change> {
        let mut mender = Self::new(Filler::Value(b"NULL"));
        mender.drop_column(column);
        mender.orphans.retain(|user| {
            let list = user.inside(NodeKind::Columns);
            list.is_some_and(|list| list.inside(NodeKind::Insert).is_some())
        });
        mender.finish()
    }

    /// The changes that drop one name from an `INSERT`'s column list, with its values.
    pub fn drop_value(name: Node<'a>) -> Vec<Change> {
        let mut mender = Self::new(Filler::Null);
        mender.changes.push(name.remove());
        mender.orphans.push(name);
        mender.finish()
    }

    fn new(filler: Filler<'a>) -> Self {
        Self {
            filler,
            changes: Vec::new(),
            pending: Vec::new(),
            narrowed: FxHashSet::default(),
            dropped: FxHashSet::default(),
            orphans: Vec::new(),
        }
    }

    fn finish(mut self) -> Vec<Change> {
        loop {
            if let Some((query, index)) = self.pending.pop() {
                self.narrow(query, index);
            } else if let Some(user) = self.orphans.pop() {
                self.drop_use(user);
            } else {
                return self.changes;
            }
        }
    }

    fn drop_column(&mut self, column: Node<'a>) {
        let (Some(list), true) = (column.parent(), self.dropped.insert(column.id())) else {
            return;
        };
        if list.is(NodeKind::Alter) {
            self.changes.push(list.top().remove());
        } else {
            self.changes.push(column.remove());
        }
        self.orphans.extend(column.uses());
        let Some(owner) = list.parent() else { return };
        let table = match list.kind() {
            NodeKind::Results | NodeKind::Row => {
                let index = list.columns().position(|own| own == column);
                let index = index.unwrap_or_else(|| column.position());
                return self
                    .pending
                    .extend(owner.inside(NodeKind::Query).map(|q| (q, index)));
            }
            NodeKind::Names => {
                self.pending
                    .extend(owner.query().map(|q| (q, column.position())));
                Some(owner)
            }
            NodeKind::Alter => list.table(),
            _ => Some(owner),
        };
        if let Some(table) = table {
            self.narrow_users(table, column);
            if table.is(NodeKind::CreateVirtual) {
                self.renumber_highlights(column);
            }
        }
    }

    /// FTS5's functions take a column by its number.
    fn renumber_highlights(&mut self, column: Node<'a>) {
        let calls = column
            .script()
            .all(NodeKind::Call)
            .filter(|call| call.calls("highlight snippet"));
        for index in calls.filter_map(|call| call.child(NodeKind::Arguments)?.value_at(1)) {
            if let Some(number @ 1..) = index
                .text()
                .to_str()
                .ok()
                .and_then(|text| text.parse::<usize>().ok())
                && number > column.position()
            {
                self.changes.push(index.replace((number - 1).to_string()));
            }
        }
    }

    /// Follows `column` into whatever takes all columns of `holder`: a star, or a plain `INSERT`.
    fn narrow_users(&mut self, holder: Node<'a>, column: Node<'a>) {
        let is_source = holder.is(NodeKind::Source);
        for source in readers(holder).chain(is_source.then_some(holder)) {
            for star in source.uses().filter(|user| user.is(NodeKind::Star)) {
                let Some(query) = star.ancestry().find(|node| node.is(NodeKind::Query)) else {
                    continue;
                };
                let list = star.ancestry().find(|node| node.is(NodeKind::Results));
                let index = list.and_then(|list| list.columns().position(|own| own == column));
                self.pending.extend(index.map(|index| (query, index)));
            }
        }
        for insert in holder
            .inserts()
            .filter(|insert| insert.child(NodeKind::Columns).is_none())
        {
            let index = insert
                .filled_columns()
                .iter()
                .position(|&c| c == Some(column));
            self.pending.extend(insert.query().zip(index));
        }
    }

    /// Takes one column from each arm and row of `query`, and from whatever receives them.
    fn narrow(&mut self, query: Node<'a>, index: usize) {
        if !self.narrowed.insert((query.id(), index)) {
            return;
        }
        for (number, list) in query.projections().enumerate() {
            match (list.kind(), list.items().nth(index)) {
                (NodeKind::Row, Some(value)) if number > 0 => self.changes.push(value.remove()),
                (NodeKind::Row, Some(value)) => self.drop_column(value),
                _ => list
                    .columns()
                    .skip(index)
                    .take(1)
                    .for_each(|c| self.drop_column(c)),
            }
        }
        let groups = query.items().filter_map(|arm| arm.child(NodeKind::GroupBy));
        for term in groups
            .chain(query.child(NodeKind::OrderBy))
            .flat_map(Node::items)
        {
            match (term.ordinal(), term.value()) {
                (Some(ordinal), _) if ordinal == index + 1 => {
                    self.changes.push(self.drop_term(term))
                }
                (Some(ordinal), Some(value)) if ordinal > index + 1 => {
                    self.changes.push(value.replace((ordinal - 1).to_string()));
                }
                _ => {}
            }
        }
        let Some(owner) = query.ancestry().skip(1).find(|n| !n.is(NodeKind::Subquery)) else {
            return;
        };
        if let Some(list) = owner
            .child(NodeKind::Columns)
            .filter(|_| owner.is(NodeKind::Insert))
        {
            self.changes
                .extend(list.items().nth(index).map(Node::remove));
        } else if owner.is(NodeKind::Insert) {
            let column = owner.filled_columns().get(index).copied().flatten();
            column
                .into_iter()
                .for_each(|column| self.drop_column(column));
        } else if let Some(name) = owner
            .child(NodeKind::Names)
            .and_then(|n| n.items().nth(index))
        {
            self.drop_column(name);
        } else if let Some(column) = query.columns().nth(index) {
            self.narrow_users(owner, column);
        }
    }

    fn drop_term(&self, term: Node) -> Change {
        match (self.filler, term.parent().map(Node::kind), term.value()) {
            (Filler::Null, Some(NodeKind::GroupBy), Some(value)) => value.replace("NULL"),
            (Filler::Null, Some(NodeKind::OrderBy), Some(value)) => value.replace("1"),
            _ => term.remove(),
        }
    }

    fn drop_use(&mut self, user: Node<'a>) {
        let whole = with_parens(user);
        let Some(parent) = whole.parent() else { return };
        let is_first = parent.children().next() == Some(whole);
        let change = match parent.kind() {
            // A bare star still has the other sources, unless none is left.
            NodeKind::Result if user.is(NodeKind::Star) && user.size() == 1 => {
                let from = user.ancestry().find_map(|node| node.child(NodeKind::From));
                let goes = |from: Node| matches!(self.changes[0], Change::Remove(_, id) if id == from.id());
                if !from.is_some_and(goes) {
                    return;
                }
                parent.remove()
            }
            NodeKind::Result if user.is(NodeKind::Star) => parent.remove(),
            NodeKind::Result if parent.parent().and_then(Node::only_item).is_none() => {
                return self.drop_column(parent);
            }
            NodeKind::Columns => {
                let insert = parent.inside(NodeKind::Insert);
                match insert.and_then(Node::query) {
                    Some(query) => return self.pending.push((query, user.position())),
                    None => user.remove(),
                }
            }
            NodeKind::Term => self.drop_term(parent),
            NodeKind::Assignment if is_first => parent.remove(),
            NodeKind::Event => user.remove(),
            NodeKind::Alter => parent.top().remove(),
            _ => match self.filler {
                Filler::Value(value) => replace_use(user, value),
                Filler::Null => replace_use(user, b"NULL"),
            },
        };
        self.changes.push(change);
    }
}
