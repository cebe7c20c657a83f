//! What can be said of a value without running anything: where it may stand, and what it reads.

use super::{Level, Node, NodeKind as N};

/// A longer value is not worth copying to each of its uses.
const LONGEST_KNOWN_VALUE: usize = 256;
/// In tokens: `CAST(-1 AS DOUBLE PRECISION)`.
const LONGEST_KNOWN_CAST: usize = 8;
/// Keeps asking about each use of a much used table linear.
const MOST_USES_SEARCHED: usize = 64;

impl Node<'_> {
    /// Whether it is an expression that stands for a value, unlike a subquery in `FROM`.
    pub fn is_value(self) -> bool {
        self.kind().is_expression() && self.inside(N::Source).or(self.inside(N::Cte)).is_none()
    }

    /// Whether it is a whole expression, and no part of another.
    pub fn is_outermost(self) -> bool {
        let is_part = |around: N| {
            around.is_expression() || matches!(around, N::Arguments | N::When | N::Else)
        };
        self.is_value() && !self.parent().is_some_and(|parent| is_part(parent.kind()))
    }

    /// Whether an expression has the same value anywhere: it uses no column of a table.
    pub fn is_constant(self) -> bool {
        self.all(N::Column)
            .all(|column| column.target().or(column.source()).is_none())
    }

    /// The columns in it that are supplied from outside it.
    pub fn free_columns(self) -> impl Iterator<Item = Self> {
        self.all(N::Column).filter(move |column| {
            let supplier = column.source().or_else(|| column.target());
            supplier.is_some_and(|supplier| !self.contains(supplier))
        })
    }

    /// Whether only a column's name can stand where it does.
    pub fn needs_a_name(self) -> bool {
        self.parent().is_some_and(|parent| match parent.kind() {
            N::Columns | N::Event | N::Alter => true,
            N::Assignment => parent.value() == Some(self),
            N::Term => {
                (parent.inside(N::Key)).is_some_and(|key| key.inside(N::CreateIndex).is_none())
            }
            _ => false,
        })
    }

    /// Whether an expression would fall apart without parentheses where `place` stands.
    pub fn needs_parens(self, place: Self) -> bool {
        place
            .parent()
            .is_some_and(|parent| match (self.kind(), parent.kind()) {
                (N::Operation(own), N::Operation(around)) => {
                    let chains =
                        matches!(own, Level::And | Level::Or) || parent.value() == Some(place);
                    own < around || own == around && !chains
                }
                (N::Literal, _) => false,
                (_, around) => around == N::Constraint,
            })
    }

    /// The rows of a query that is only `VALUES` and selects without clauses.
    pub fn constant_rows(self) -> Option<Vec<Self>> {
        let is_plain = |arm: Self| arm.children().all(|child| !child.kind().is_clause());
        let is_spelt_out = |row: &Self| row.items().all(|item| item.as_value().is_some());
        let rows: Vec<_> = self.projections().collect();
        let are_constant = self.items().all(is_plain) && self.child(N::With).is_none();
        (are_constant && rows.iter().all(is_spelt_out)).then_some(rows)
    }

    /// A literal, or a cast of one, that a column holds in its table's first `INSERT` or in its own query.
    pub fn known_value(self) -> Option<Self> {
        let value = match self.kind() {
            N::Result => self.value()?,
            N::ColumnDefinition => {
                let mut uses = self.top().body()?.uses().take(MOST_USES_SEARCHED);
                let insert = uses.find_map(|user| user.parent()?.inside(N::Insert))?;
                insert
                    .query()?
                    .projections()
                    .next()?
                    .value_at(insert.value_index(self)?)?
            }
            _ => self,
        };
        let is_short = |value: &Self| {
            let most = if value.is(N::Cast) {
                LONGEST_KNOWN_CAST
            } else {
                2
            };
            value.size() <= most && value.text().len() <= LONGEST_KNOWN_VALUE
        };
        Some(value.bare()).filter(|v| is_short(v) && v.kind().is_expression() && v.is_constant())
    }
}
