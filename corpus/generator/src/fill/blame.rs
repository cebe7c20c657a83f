//! Works out from SQLite's message which columns made it refuse a row.

use super::rules::{self, Rule};
use super::schema::Table;
use crate::queries::database::quote_name;

pub struct Blame {
    /// At least one, unless the table has none that gets a value.
    pub columns: Vec<usize>,
    /// The values are good, but another row has them.
    pub is_collision: bool,
    /// Those of the columns that the rule tests for NULL, and that may be NULL.
    pub may_be_null: Vec<usize>,
    /// For a rule such as `total = price * count`: a column, and a query that computes its value
    /// from those of `columns`.
    pub formulas: Vec<(usize, String)>,
}

impl Blame {
    pub fn read(table: &Table, message: &str) -> Blame {
        let (cause, detail) = message
            .split_once(" constraint failed: ")
            .unwrap_or(("", message));
        let labelled = |rule: &&Rule| {
            let is_it = |label: &String| match rule.is_check {
                true => cause == "CHECK" && detail == label,
                // A message may be put together from a string and values.
                false => message == label || !label.is_empty() && message.starts_with(label),
            };
            rule.labels.iter().any(is_it)
        };
        let rules: Vec<&Rule> = table.rules.iter().filter(labelled).collect();
        let all = 0..table.columns.len();
        let listed = format!("{message},");
        let mut columns = table.behind(all.clone().filter(|&column| {
            listed.contains(&format!(" {}.{},", table.name, table.columns[column].name))
        }));
        let indexes = table
            .unique
            .iter()
            .filter(|(name, _)| detail == format!("index '{name}'"));
        columns.extend(indexes.flat_map(|(_, columns)| columns));
        columns.extend(rules.iter().flat_map(|rule| table.columns_of(rule)));
        let columns = if columns.is_empty() {
            table.behind(all)
        } else {
            table.behind(columns)
        };

        let tested_for_null = |&column: &usize| {
            let mut lexemes = rules.iter().flat_map(|rule| &rule.lexemes);
            table.columns[column].nullable
                && columns.len() > 1
                && lexemes.any(|lexeme| {
                    ["NULL", "ISNULL", "NOTNULL", "coalesce", "ifnull"]
                        .iter()
                        .any(|word| lexeme.is(word))
                })
        };
        Blame {
            is_collision: cause == "UNIQUE",
            may_be_null: columns.iter().copied().filter(tested_for_null).collect(),
            formulas: rules
                .iter()
                .filter(|rule| rule.is_check)
                .flat_map(|rule| formulas(table, rule, &columns))
                .collect(),
            columns,
        }
    }
}

fn formulas(table: &Table, rule: &Rule, columns: &[usize]) -> Vec<(usize, String)> {
    let name = |column: usize| &table.columns[column].name;
    let inputs: Vec<String> = columns
        .iter()
        .map(|&column| format!("? AS {}", quote_name(name(column))))
        .collect();
    let formula = |(target, expression): (&rules::Lexeme, &[rules::Lexeme])| {
        let column = *columns.iter().find(|&&column| target.names(name(column)))?;
        columns
            .iter()
            .find(|&&input| expression.iter().any(|lexeme| lexeme.names(name(input))))?;
        let expression: Vec<&str> = expression
            .iter()
            .map(|lexeme| lexeme.sql.as_str())
            .collect();
        let (expression, inputs) = (expression.join(" "), inputs.join(", "));
        Some((
            column,
            format!(
                "SELECT {expression} FROM (SELECT {inputs}) AS {}",
                quote_name(&table.name)
            ),
        ))
    };
    rules::equations(&rule.lexemes)
        .into_iter()
        .filter_map(formula)
        .collect()
}
