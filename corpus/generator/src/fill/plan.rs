//! Decides where each of a table's columns gets its values from.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::keys::{self, Key};
use super::schema::Table;
use super::{Filling, hints};
use crate::queries::database::quote_name;
use crate::values::{Field, Kind, Maker, Value};

pub struct Plan {
    /// One for each column.
    pub fields: Vec<Field>,
    /// In the order in which they are applied.
    pub keys: Vec<Key>,
    /// Keys that earlier tables already refer to: for each of the first rows, columns and values.
    pub owed: Vec<Vec<(usize, Value)>>,
}

impl Plan {
    pub fn new(filling: &mut Filling, place: usize) -> Result<Plan> {
        let schema = filling.schema;
        let columns = 0..schema.tables[place].columns.len();
        let mut fields = columns
            .map(|column| field(filling, place, column))
            .collect::<Result<Vec<_>>>()?;
        let mut declared: Vec<_> = schema.keys_of(place).collect();
        // A longer key settles the columns that it shares with a shorter one.
        declared.sort_by_key(|key| (key.parent == place, std::cmp::Reverse(key.columns.len())));
        let mut keys = Vec::new();
        let mut taken = Vec::new();
        for declared in declared {
            let key = Key::new(filling, declared, &taken)?;
            let subjects = &filling.subjects[declared.parent];
            let comes_later = subjects.is_none() && declared.parent != place;
            if comes_later && !key.has_parents() && !schema.is_optional(declared) {
                // The row makes up a key, and its parent will owe a row that has it.
                for &(column, parent_column) in &declared.columns {
                    fields[column] = field(filling, declared.parent, parent_column)?;
                }
                filling.filled.defers_keys = true;
                continue;
            }
            // A column that refers to itself, as a tenant's may, still needs values of its own.
            let refers = |&&(column, parent_column): &&(usize, usize)| {
                declared.parent != place || column != parent_column
            };
            for &(column, _) in declared.columns.iter().filter(refers) {
                if !taken.contains(&column) {
                    fields[column] = blank();
                    taken.push(column);
                }
            }
            let reference = subjects
                .as_ref()
                .and_then(|subjects| key.reference(&schema.tables[declared.parent], subjects));
            if reference.is_some() {
                let name = schema.tables[place].columns[key.columns[0]].name.clone();
                fields[key.columns[0]] = Field {
                    name,
                    reference,
                    kind: Kind::Integer,
                    ..Field::default()
                };
            }
            keys.push(key);
        }
        Ok(Plan {
            fields,
            keys,
            owed: owed(filling, place)?,
        })
    }
}

/// For a column whose value is not drawn.
fn blank() -> Field {
    Field {
        kind: Kind::Boolean,
        preferred: vec![Maker::null()],
        ..Field::default()
    }
}

fn field(filling: &Filling, table: usize, column: usize) -> Result<Field> {
    let is_primary = filling.schema.database.tables[table].primary_key == [column];
    let table = &filling.schema.tables[table];
    if table.columns[column].inputs.is_some() {
        return Ok(blank());
    }
    let mut field = hints::field(table, column);
    field
        .fallbacks
        .splice(..0, looked_up(filling, table, &field.name)?);
    if field.kind == Kind::Integer && table.unique.iter().any(|(_, unique)| *unique == [column]) {
        let (name, table) = (quote_name(&field.name), quote_name(&table.name));
        let query =
            format!("SELECT CAST(total(m) AS INT) FROM (SELECT max({name}) AS m FROM {table})");
        let last: i64 = filling.connection.query_row(&query, [], |row| row.get(0))?;
        let first = last
            .saturating_add(1)
            .max(field.minimum.unwrap_or(1.0) as i64);
        let makers = if is_primary {
            &mut field.preferred
        } else {
            &mut field.likely
        };
        makers.push(Maker::Sequence(first));
    }
    Ok(field)
}

/// A trigger may do a foreign key's work: `WHERE NOT EXISTS (.. FROM parent WHERE id = NEW.parent)`.
/// So the values of the columns that it names beside this one are worth a try.
fn looked_up(filling: &Filling, table: &Table, column: &str) -> Result<Vec<Maker>> {
    let mut beside = Vec::new();
    for rule in table.rules.iter().filter(|rule| !rule.is_check) {
        for place in rule.mentions(column) {
            beside.extend(rule.lexemes.iter().skip(place.saturating_sub(4)).take(11));
        }
    }
    let mut makers = Vec::new();
    for other in table
        .consults
        .iter()
        .map(|&other| &filling.schema.tables[other])
    {
        for (place, column) in other.columns.iter().enumerate() {
            if beside.iter().any(|lexeme| lexeme.names(&column.name)) {
                makers.extend(Maker::listed(
                    keys::stored(filling.connection, other, &[place])?.concat(),
                ));
            }
        }
    }
    Ok(makers)
}

fn owed(filling: &Filling, place: usize) -> Result<Vec<Vec<(usize, Value)>>> {
    let Filling {
        schema, connection, ..
    } = filling;
    let mut owed = Vec::new();
    let mut seen = FxHashSet::default();
    let keys = schema.database.foreign_keys.iter();
    for key in keys.filter(|key| key.parent == place && filling.subjects[key.child].is_some()) {
        let (columns, parent_columns): (Vec<_>, Vec<_>) = key.columns.iter().copied().unzip();
        let row = |values: Vec<Value>| {
            parent_columns
                .iter()
                .copied()
                .zip(values)
                .collect::<Vec<_>>()
        };
        seen.extend(
            keys::stored(connection, &schema.tables[place], &parent_columns)?
                .into_iter()
                .map(row),
        );
        let wanted = keys::stored(connection, &schema.tables[key.child], &columns)?
            .into_iter()
            .map(row);
        owed.extend(wanted.filter(|row| seen.insert(row.clone())));
    }
    Ok(owed)
}
