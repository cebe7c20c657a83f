//! Expands the vocabulary's rules, and those that depend on which columns are in scope.

use super::{Column, Drawer};

/// Where an expression stands.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub columns: &'a [Column],
    /// How much deeper operations may nest.
    pub depth: usize,
    /// How much deeper subqueries may nest.
    pub subqueries: usize,
}

impl<'a> Scope<'a> {
    /// A scope without subqueries, as in an index or a CHECK.
    pub fn of(columns: &'a [Column]) -> Scope<'a> {
        Scope {
            columns,
            depth: 2,
            subqueries: 0,
        }
    }

    fn deeper(self) -> Scope<'a> {
        Scope {
            depth: self.depth.saturating_sub(1),
            ..self
        }
    }

    fn allows(self, alternative: &str) -> bool {
        self.subqueries > 0
            || !(alternative.contains("$query") || alternative.contains("$scalar_query"))
    }
}

impl Drawer<'_> {
    pub(super) fn constant(&mut self, template: &str) -> String {
        self.expand(template, Scope::of(&[]))
    }

    /// Replaces each `$name` in `template`.
    pub(super) fn expand(&mut self, template: &str, scope: Scope) -> String {
        let mut pieces = template.split('$');
        let mut sql = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let end = piece.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            let (name, rest) = piece.split_at(end.unwrap_or(piece.len()));
            sql += &self.rule(name, scope);
            sql += rest;
        }
        sql
    }

    fn rule(&mut self, name: &str, scope: Scope) -> String {
        match name {
            // The `$` of a JSON path.
            "" => "$".into(),
            "expr" if scope.depth > 0 && self.one_in(3) => self.rule("operation", scope.deeper()),
            "expr" if self.one_in(3) => self.rule("literal", scope),
            "expr" => self.rule("column", scope),
            "condition" if scope.depth > 0 && !self.one_in(6) => {
                self.rule("predicate", scope.deeper())
            }
            "condition" => self.rule("expr", scope),
            "literal" if self.literals.is_empty() || self.one_in(4) => self.rule("value", scope),
            "literal" => self.literals[self.rng.usize(..self.literals.len())].clone(),
            "column" => match self.rng.choice(scope.columns) {
                Some(column) => column.name.clone(),
                // Unlike a bare integer, this is not a column's number in ORDER BY.
                None => self.expand("coalesce($literal, NULL)", scope),
            },
            "exact" => match self.rng.choice(scope.columns) {
                Some(column) if column.exact && !self.one_in(5) => column.name.clone(),
                _ => self.rule("exact_operation", scope.deeper()),
            },
            "whole_row" if scope.columns.is_empty() => "NULL".into(),
            "whole_row" => self.list(scope.columns.len(), |_, place| {
                match &scope.columns[place] {
                    Column {
                        name, exact: true, ..
                    } => name.clone(),
                    Column { name, .. } => format!("typeof({name}), hex({name})"),
                }
            }),
            "query1" => self.subquery(1, scope),
            "query2" => self.subquery(2, scope),
            "scalar_query" => self.scalar_subquery(scope),
            _ => {
                let template = self
                    .swarm
                    .choose(name, &mut self.rng, |text| scope.allows(text));
                self.expand(template, scope)
            }
        }
    }
}
