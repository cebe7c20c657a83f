//! Counts what would probably keep a script from compiling. A guess: nothing may rely on it.

use super::{Level, Node, Part};
use crate::lexer::Keyword;
use crate::script::Script;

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

impl Script {
    /// How many flaws of one kind it seems to have.
    pub fn flaws(&self, kind: Flaw) -> usize {
        let count = |flawed: fn(Node) -> bool| self.root().subtree().filter(|&n| flawed(n)).count();
        match kind {
            Flaw::Syntax => self.outline().syntax_flaws + count(is_misplaced),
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
        self.is(Part::Call) && functions.any(|function| function.eq_ignore_ascii_case(name))
    }

    /// How many columns a list of results, a row, a query or a source surely has.
    pub fn width(self) -> Option<usize> {
        if self.is(Part::Row) {
            return Some(self.items().count());
        }
        let relation = self.script().links().relations.get(&self.id())?;
        relation.is_complete.then_some(relation.fields.len())
    }

    /// The result that an `ORDER BY` or `GROUP BY` term picks by number, counting from one.
    pub fn ordinal(self) -> Option<usize> {
        let owner = self.parent()?.parent()?;
        let counts = self.is(Part::Term) && matches!(owner.part(), Part::Query | Part::Select);
        let value = self.value().filter(|_| counts)?.bare();
        std::str::from_utf8(value.text()).ok()?.parse().ok()
    }
}

fn is_misplaced(node: Node) -> bool {
    let parent = node.parent().map(Node::part);
    match node.part() {
        Part::Star => match parent {
            Some(Part::Result) => node
                .parent()
                .is_some_and(|r| r.child(Part::Alias).is_some()),
            _ => parent != Some(Part::Arguments),
        },
        Part::Call if node.child(Part::Over).is_none() => {
            node.calls(WINDOW_FUNCTIONS_WITHOUT_ARGUMENTS) || node.calls(OTHER_WINDOW_FUNCTIONS)
        }
        Part::Operation(Level::Prefix) => {
            let mut backwards = node.children().rev();
            let is_subquery = backwards.next().is_some_and(|n| n.is(Part::Subquery));
            !is_subquery && backwards.any(|prefix| prefix.starts_with(Keyword::Exists))
        }
        // `CHECK` and `AS` need their parentheses.
        Part::Constraint => node.value().is_some_and(|value| {
            let keyword = &node.script().tokens[value.span().start - 1];
            !keyword.is(Keyword::Default) && !value.is(Part::Parens)
        }),
        Part::From | Part::Join => {
            let first = node.items().next();
            first.is_some_and(|source| source.join_condition().is_some())
        }
        Part::Definitions => node.items().next().is_some_and(|d| d.is(Part::Constraint)),
        _ => false,
    }
}

fn is_miscounted(node: Node) -> bool {
    let differ = |a: Option<usize>, b: Option<usize>| a.zip(b).is_some_and(|(a, b)| a != b);
    let given = || node.query().and_then(Node::width);
    match node.part() {
        Part::Query => {
            let width = node.width();
            node.projections().any(|list| differ(list.width(), width))
        }
        Part::Insert => {
            let table_is_known = node.child(Part::Source).and_then(Node::width).is_some();
            let is_known = table_is_known || node.child(Part::Columns).is_some();
            let wanted = is_known.then(|| node.filled_columns().len());
            differ(wanted, given())
        }
        Part::Cte | Part::CreateView => differ(node.width(), given()),
        Part::Term => node.ordinal().is_some_and(|ordinal| {
            let owner = node.parent().and_then(Node::parent);
            ordinal == 0 || owner.and_then(Node::width).is_some_and(|w| ordinal > w)
        }),
        Part::Subquery => differ(given(), width_wanted_of(node)),
        Part::Call => {
            let known = FEWEST_ARGUMENTS.iter().find(|(_, names)| node.calls(names));
            let given = node.child(Part::Arguments).map_or(0, |a| a.items().count());
            given < known.map_or(1, |(fewest, _)| *fewest)
        }
        _ => false,
    }
}

fn width_wanted_of(subquery: Node) -> Option<usize> {
    let parent = subquery.parent()?;
    match parent.part() {
        Part::Source | Part::Cte | Part::Assignment | Part::Stray => None,
        Part::Operation(Level::Prefix) => None,
        Part::Operation(Level::Equality | Level::Order) => {
            let other = parent.operands().find(|&other| other != subquery)?;
            match other.part() {
                Part::Subquery => other.query()?.width(),
                Part::Parens => Some(other.items().count()),
                _ => Some(1),
            }
        }
        _ => Some(1),
    }
}
