//! Counts what would probably keep a script from compiling. A guess: nothing may rely on it.

use super::Outline;
use super::strictness::is_only_for_sqlite;
use super::{Level, Node, NodeKind};
use crate::dialect::Dialect;
use crate::lexer::Keyword;

/// A kind of compile error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Something is missing or left over.
    Syntax,
    /// A name is used but not defined, or is ambiguous.
    Name,
    /// A list has the wrong number of columns or arguments.
    Count,
}

/// Core functions by the fewest arguments that they take, where that is not one.
const FEWEST_ARGUMENTS: [(usize, &str); 3] = [
    (0, WINDOW_FUNCTIONS_WITHOUT_ARGUMENTS),
    (
        0,
        "count char printf format date time datetime julianday json_array json_object",
    ),
    (
        2,
        "coalesce ifnull nullif instr substr like glob likelihood nth_value iif replace",
    ),
];
const WINDOW_FUNCTIONS_WITHOUT_ARGUMENTS: &str =
    "row_number rank dense_rank percent_rank cume_dist";
const OTHER_WINDOW_FUNCTIONS: &str = "lag lead ntile first_value last_value nth_value";

impl Flaw {
    /// Every kind, the cheapest to count first.
    pub const ALL: [Self; 3] = [Self::Syntax, Self::Name, Self::Count];
}

impl Outline {
    /// How many flaws of one kind it seems to have.
    pub fn flaws(&self, kind: Flaw) -> usize {
        let count = |flawed: fn(Node) -> bool| self.root().subtree().filter(|&n| flawed(n)).count();
        match kind {
            Flaw::Syntax if self.dialect() == Dialect::Sqlite => {
                self.tree().syntax_flaws + count(is_misplaced)
            }
            Flaw::Syntax => {
                self.tree().syntax_flaws + count(is_misplaced) + count(is_only_for_sqlite)
            }
            Flaw::Name => self.links().unknown_names,
            Flaw::Count => count(is_miscounted),
        }
    }
}

impl Node<'_> {
    /// Whether it is a call of one of the space-separated `functions`.
    pub fn calls(self, functions: &str) -> bool {
        let name = self.script().spelling(self.span().start);
        let mut functions = functions.split(' ').map(str::as_bytes);
        self.is(NodeKind::Call) && functions.any(|function| function.eq_ignore_ascii_case(name))
    }

    /// How many columns a list of results, a row, a query or a source surely has.
    pub fn width(self) -> Option<usize> {
        if self.is(NodeKind::Row) {
            return Some(self.items().count());
        }
        let relation = self.script().links().relations.get(&self.id())?;
        relation.is_complete.then_some(relation.fields.len())
    }

    /// The result that an `ORDER BY` or `GROUP BY` term picks by number, counting from one.
    pub fn ordinal(self) -> Option<usize> {
        let owner = self.parent()?.parent()?;
        let counts =
            self.is(NodeKind::Term) && matches!(owner.kind(), NodeKind::Query | NodeKind::Select);
        let value = self.value().filter(|_| counts)?.bare();
        std::str::from_utf8(value.text()).ok()?.parse().ok()
    }
}

fn is_misplaced(node: Node) -> bool {
    let parent = node.parent().map(Node::kind);
    match node.kind() {
        NodeKind::Star => match parent {
            Some(NodeKind::Result) => node
                .parent()
                .is_some_and(|r| r.child(NodeKind::Alias).is_some()),
            _ => parent != Some(NodeKind::Arguments),
        },
        NodeKind::Call if node.child(NodeKind::Over).is_none() => {
            node.calls(WINDOW_FUNCTIONS_WITHOUT_ARGUMENTS) || node.calls(OTHER_WINDOW_FUNCTIONS)
        }
        NodeKind::Operation(Level::Prefix) => {
            let mut backwards = node.children().rev();
            let is_subquery = backwards.next().is_some_and(|n| n.is(NodeKind::Subquery));
            !is_subquery && backwards.any(|prefix| prefix.starts_with(Keyword::Exists))
        }
        // `CHECK` and `AS` need their parentheses.
        NodeKind::Constraint => node.value().is_some_and(|value| {
            let keyword = &node.script().tokens()[value.span().start - 1];
            !keyword.is(Keyword::Default) && !value.is(NodeKind::Parens)
        }),
        NodeKind::From | NodeKind::Join => {
            let first = node.items().next();
            first.is_some_and(|source| source.join_condition().is_some())
        }
        NodeKind::Definitions => node
            .items()
            .next()
            .is_some_and(|d| d.is(NodeKind::Constraint)),
        _ => false,
    }
}

fn is_miscounted(node: Node) -> bool {
    let differ = |a: Option<usize>, b: Option<usize>| a.zip(b).is_some_and(|(a, b)| a != b);
    let given = || node.query().and_then(Node::width);
    match node.kind() {
        NodeKind::Query => {
            let by_name = node.child(NodeKind::Modifier).is_some()
                && node.children().any(|child| child.starts_with(Keyword::By));
            let width = node.width().filter(|_| !by_name);
            node.projections().any(|list| differ(list.width(), width))
        }
        NodeKind::Insert => {
            let table_is_known = node.child(NodeKind::Source).and_then(Node::width).is_some();
            let is_known = table_is_known || node.child(NodeKind::Columns).is_some();
            let wanted = is_known.then(|| node.filled_columns().len());
            // PostgreSQL fills the rest with defaults, and DuckDB can match columns by name.
            let is_short = node.script().dialect() == Dialect::Postgres
                && node.child(NodeKind::Columns).is_none()
                && given() < wanted;
            let is_by_name = node
                .children()
                .any(|child| child.is(NodeKind::Modifier) && child.starts_with(Keyword::By));
            differ(wanted, given()) && !is_short && !is_by_name
        }
        NodeKind::Cte | NodeKind::CreateView => differ(node.width(), given()),
        NodeKind::Term => node.ordinal().is_some_and(|ordinal| {
            let owner = node.parent().and_then(Node::parent);
            ordinal == 0 || owner.and_then(Node::width).is_some_and(|w| ordinal > w)
        }),
        NodeKind::Subquery => differ(given(), width_wanted_of(node)),
        NodeKind::Call => {
            let known = FEWEST_ARGUMENTS.iter().find(|(_, names)| node.calls(names));
            let given = node
                .child(NodeKind::Arguments)
                .map_or(0, |a| a.items().count());
            let fewest = known.map_or(1, |(fewest, _)| *fewest);
            given
                < if node.script().dialect() == Dialect::Sqlite {
                    fewest
                } else {
                    fewest.min(1)
                }
        }
        _ => false,
    }
}

fn width_wanted_of(subquery: Node) -> Option<usize> {
    let parent = subquery.parent()?;
    match parent.kind() {
        NodeKind::Source | NodeKind::Cte | NodeKind::Assignment | NodeKind::Stray => None,
        NodeKind::Query | NodeKind::Form | NodeKind::Clause | NodeKind::CreateObject => None,
        NodeKind::Operation(Level::Prefix) => None,
        NodeKind::Operation(Level::Equality | Level::Order) => {
            let other = parent.operands().find(|&other| other != subquery)?;
            match other.kind() {
                NodeKind::Subquery => other.query()?.width(),
                NodeKind::Parens => Some(other.items().count()),
                _ => Some(1),
            }
        }
        _ => Some(1),
    }
}
