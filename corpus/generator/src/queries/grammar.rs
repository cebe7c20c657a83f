//! The context-free grammar that a database gives rise to.
//!
//! ```text
//! Query         -> "SELECT x0.* FROM" Source(s) "WHERE" Conditions(s)   for each source s
//! Source(s)     -> table | table "JOIN" table "ON" foreign key
//! Conditions(s) -> Condition(s) | Condition(s) "AND" Conditions(s)
//! Condition(s)  -> f Operator Constant(f)                               for each field f of s
//! Constant(f)   -> a value stored in f
//! ```

use std::cmp::Ordering;
use std::fmt;

use fastrand::Rng;

use super::database::{Constant, Database, ForeignKey, Table, quote_name};
use super::value::Domain;

pub struct Grammar<'a> {
    sources: Vec<Source<'a>>,
    /// How deep `Conditions` may nest, which is the most conditions in a query.
    depth: usize,
}

/// A FROM clause.
pub struct Source<'a> {
    sql: String,
    fields: Vec<Field<'a>>,
}

/// A column of a source that a condition can test.
pub struct Field<'a> {
    pub sql: String,
    /// Fields that the join makes equal share a class and a domain.
    pub class: usize,
    pub domain: Domain,
    constants: &'a [Constant],
}

#[derive(Clone, Copy)]
pub struct Condition<'a> {
    pub field: &'a Field<'a>,
    pub operator: Operator,
    pub constant: &'a Constant,
}

pub struct Query<'a> {
    pub source: &'a Source<'a>,
    pub conditions: Vec<Condition<'a>>,
}

#[derive(Clone, Copy, Hash)]
pub enum Operator {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Operator {
    pub const ALL: [Operator; 6] = {
        use Operator::*;
        [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual]
    };

    /// Whether a left operand that stands in `order` to the right one passes.
    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Operator::Equal => order.is_eq(),
            Operator::NotEqual => order.is_ne(),
            Operator::Less => order.is_lt(),
            Operator::LessOrEqual => order.is_le(),
            Operator::Greater => order.is_gt(),
            Operator::GreaterOrEqual => order.is_ge(),
        }
    }

    fn sql(self) -> &'static str {
        ["=", "<>", "<", "<=", ">", ">="][self as usize]
    }
}

impl<'a> Grammar<'a> {
    pub fn derive(database: &'a Database, depth: usize) -> Grammar<'a> {
        let tables = database.tables.iter().map(Source::table);
        let joins = database.foreign_keys.iter().flat_map(|key| {
            [true, false].map(|child_first| Source::join(&database.tables, key, child_first))
        });
        Grammar {
            sources: tables.chain(joins.flatten()).collect(),
            depth,
        }
    }

    pub fn draw(&'a self, rng: &mut Rng) -> Query<'a> {
        let (source, length) = self.draw_outline(rng);
        let conditions = (0..length).map(|_| source.draw_condition(rng)).collect();
        Query { source, conditions }
    }

    /// A source and a number of conditions. Every depth is equally likely: a coin toss at each
    /// level would give mostly queries too short to contradict themselves.
    pub fn draw_outline(&'a self, rng: &mut Rng) -> (&'a Source<'a>, usize) {
        let source = &self.sources[rng.usize(..self.sources.len())];
        let length = if source.fields.is_empty() {
            0
        } else {
            rng.usize(1..=self.depth)
        };
        (source, length)
    }
}

impl<'a> Source<'a> {
    fn table(table: &'a Table) -> Source<'a> {
        let sql = format!("{} AS x0", quote_name(&table.name));
        Source::new(sql, fields(table, "x0", 0).collect())
    }

    /// `None` if SQLite cannot compare the key's columns, for want of a collation.
    fn join(tables: &'a [Table], key: &ForeignKey, child_first: bool) -> Option<Source<'a>> {
        let orient = |(child, parent)| {
            if child_first {
                (child, parent)
            } else {
                (parent, child)
            }
        };
        let (left, right) = orient((key.child, key.parent));
        let (left, right) = (&tables[left], &tables[right]);
        let offset = left.columns.len();
        let mut fields: Vec<_> = fields(left, "x0", 0)
            .chain(fields(right, "x1", offset))
            .collect();

        let mut equalities = Vec::new();
        for (a, b) in key.columns.iter().copied().map(orient) {
            let collate_alike = left.columns[a].collation? == right.columns[b].collation?;
            let (a, b) = (&fields[a], &fields[offset + b]);
            equalities.push(format!("{} = {}", a.sql, b.sql));
            let classes = [a.class, b.class];
            let shared = a.domain.shared_with(b.domain).filter(|_| collate_alike);
            for field in fields
                .iter_mut()
                .filter(|field| classes.contains(&field.class))
            {
                field.class = classes[0];
                match shared {
                    Some(domain) => field.domain = domain,
                    // The two sides order their values differently, so neither is tested.
                    None => field.constants = &[],
                }
            }
        }
        let (left, right) = (quote_name(&left.name), quote_name(&right.name));
        let on = equalities.join(" AND ");
        Some(Source::new(
            format!("{left} AS x0 JOIN {right} AS x1 ON {on}"),
            fields,
        ))
    }

    fn new(sql: String, mut fields: Vec<Field<'a>>) -> Source<'a> {
        fields.retain(|field| !field.constants.is_empty());
        Source { sql, fields }
    }

    pub fn draw_condition(&'a self, rng: &mut Rng) -> Condition<'a> {
        let field = &self.fields[rng.usize(..self.fields.len())];
        Condition {
            field,
            operator: Operator::ALL[rng.usize(..Operator::ALL.len())],
            constant: &field.constants[rng.usize(..field.constants.len())],
        }
    }
}

fn fields<'a>(
    table: &'a Table,
    alias: &str,
    first_class: usize,
) -> impl Iterator<Item = Field<'a>> {
    table
        .columns
        .iter()
        .zip(first_class..)
        .map(move |(column, class)| Field {
            sql: format!("{alias}.{}", quote_name(&column.name)),
            class,
            domain: column.domain,
            constants: &column.constants,
        })
}

impl fmt::Display for Query<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "SELECT x0.* FROM {}", self.source.sql)?;
        let mut keyword = "WHERE";
        for Condition {
            field,
            operator,
            constant,
        } in &self.conditions
        {
            write!(
                f,
                " {keyword} {} {} {}",
                field.sql,
                operator.sql(),
                constant.sql
            )?;
            keyword = "AND";
        }
        Ok(())
    }
}
