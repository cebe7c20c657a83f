//! Fills one table: draws a row, and draws the columns to blame again until SQLite takes it.

use std::rc::Rc;

use anyhow::{Result, anyhow};
use rusqlite::{Statement, params_from_iter};
use rustc_hash::FxHashMap;

use super::blame::Blame;
use super::keys::{self, Key, Subjects};
use super::plan::Plan;
use super::schema::Table;
use super::{Filling, write_literal};
use crate::queries::database::quote_name;
use crate::values::{Drawn, Patience, Source, Value};

/// A try costs microseconds, so a way is kept even if only one in thirty of its values passes.
const PATIENCE: Patience = Patience {
    refusals: 30.0,
    per_acceptance: 30.0,
    rivals: usize::MAX,
};
/// After so many tries at one row, the table is taken to be full.
const MOST_TRIES: usize = 20_000;
/// After so many, a column may leave its usual way; after the second number, a key may be NULL.
const TRIES_BEFORE_GAMBLING: usize = 60;
const TRIES_BEFORE_NULL_KEYS: usize = 500;
/// For so many rows, columns get second chances, since their first tries were beside wrong values.
const ROWS_WITH_SECOND_CHANCES: usize = 100;
const MOST_SUBJECTS: usize = 10_000;
const NO_PARENT: &str = "no row of a parent table fits its foreign keys";

pub struct TableFiller<'a> {
    table: &'a Table,
    /// The columns that get values.
    stored: Vec<usize>,
    insert: Statement<'a>,
    /// The printed statement, up to its values.
    heading: String,
    /// It has a field for each column.
    source: Source,
    keys: Vec<Key>,
    in_key: Vec<bool>,
    owed: Vec<Vec<(usize, Value)>>,
    record: Vec<Drawn>,
    /// The record, with the values of keys and formulas in place of the drawn ones.
    row: Vec<Value>,
    blames: FxHashMap<String, Rc<Blame>>,
}

impl<'a> TableFiller<'a> {
    pub fn new(filling: &mut Filling<'a>, place: usize) -> Result<TableFiller<'a>> {
        let table = &filling.schema.tables[place];
        let Plan { fields, keys, owed } = Plan::new(filling, place)?;
        let stored = table.behind(0..table.columns.len());
        let names: Vec<String> = stored
            .iter()
            .map(|&column| quote_name(&table.columns[column].name))
            .collect();
        let target = format!(
            "INTO {} ({}) VALUES",
            quote_name(&table.name),
            names.join(", ")
        );
        let verb = if table.resolves_conflicts {
            "INSERT OR ABORT"
        } else {
            "INSERT"
        };
        let insert = format!("{verb} {target} ({})", vec!["?"; stored.len()].join(", "));
        let insert = filling.connection.prepare(&insert);
        let source = Source::new(fields, Some(filling.knowledge), PATIENCE)?;
        filling.matched |= source.has_matches();
        Ok(TableFiller {
            insert: insert.map_err(|error| {
                anyhow!("cannot insert into {}: {}", table.name, message(error))
            })?,
            heading: format!("INSERT {target} ("),
            in_key: (0..table.columns.len())
                .map(|column| keys.iter().any(|key| key.columns.contains(&column)))
                .collect(),
            row: vec![Value::Null; table.columns.len()],
            record: Vec::new(),
            blames: FxHashMap::default(),
            table,
            stored,
            source,
            keys,
            owed,
        })
    }

    pub fn fill(mut self, filling: &mut Filling, rows: usize) -> Result<Subjects> {
        let together = !filling.schema.needs_transactions;
        filling
            .connection
            .execute_batch(if together { "BEGIN" } else { "" })?;
        let mut subjects = Subjects::new();
        for number in 0..rows.max(self.owed.len()) {
            if let Err(reason) = self.place_row(filling, number)? {
                self.fall_short(filling, number, rows, &reason)?;
                break;
            }
            self.print(&mut filling.filled.inserts)?;
            self.keys.iter_mut().for_each(|key| key.observe(&self.row));
            let mut entity = None;
            for (column, drawn) in self.record.iter().enumerate() {
                let learner = &mut self.source.learners[column];
                if !self.in_key[column] && drawn.value == self.row[column] {
                    learner.accept(drawn);
                    entity = entity.or(drawn.entity);
                }
                if number < ROWS_WITH_SECOND_CHANCES && filling.rng.usize(..4) == 0 {
                    learner.forgive();
                }
            }
            subjects.extend(
                entity
                    .filter(|_| number < MOST_SUBJECTS)
                    .map(|entity| (entity, self.row.clone())),
            );
            self.source.refine(Some(filling.knowledge))?;
        }
        filling
            .connection
            .execute_batch(if together { "COMMIT" } else { "" })?;
        let ran_out = self
            .source
            .learners
            .iter()
            .filter(|learner| learner.ran_out && learner.field.reference.is_none());
        let names: Vec<&str> = ran_out.map(|learner| learner.field.name.as_str()).collect();
        if !names.is_empty() {
            let (table, names) = (&self.table.name, names.join(", "));
            filling.filled.notes.push(format!(
                "{table} needs more unique values than are known, so some are made up: {names}"
            ));
        }
        Ok(subjects)
    }

    /// The inner error is SQLite's last reason to refuse.
    fn place_row(&mut self, filling: &mut Filling, number: usize) -> Result<Result<(), String>> {
        self.source.draw(&[], &mut self.record, filling.rng);
        for column in 0..self.row.len() {
            self.row[column] = self.record[column].value.clone();
        }
        for key in &mut self.keys {
            key.choose(filling.rng);
        }
        self.follow_references();
        let mut reason = String::new();
        for tries in 0..MOST_TRIES {
            for (column, value) in self.owed.get(number).into_iter().flatten() {
                self.row[*column] = value.clone();
            }
            if !self.keys.iter().all(|key| key.apply(&mut self.row)) {
                reason = NO_PARENT.into();
                self.keys.iter_mut().for_each(|key| key.choose(filling.rng));
                continue;
            }
            match self.try_insert(filling)? {
                Ok(()) => return Ok(Ok(())),
                Err(message) => reason = message,
            }
            let read = || Rc::new(Blame::read(self.table, &reason));
            let blame = self.blames.get(&reason).cloned().unwrap_or_else(read);
            self.blames.insert(reason.clone(), blame.clone());
            if !self.compute(filling, &blame) {
                self.repair(filling, &blame, tries);
            }
        }
        Ok(Err(reason))
    }

    fn try_insert(&mut self, filling: &Filling) -> Result<Result<(), String>> {
        let (connection, alone) = (filling.connection, filling.schema.needs_transactions);
        let run = |sql| connection.prepare_cached(sql)?.execute([]);
        if alone {
            run("BEGIN")?;
        }
        let outcome = match self.insert.execute(params_from_iter(
            self.stored.iter().map(|&column| &self.row[column]),
        )) {
            Ok(0) => Err("a trigger ignores the row".into()),
            Ok(_) => Ok(()),
            Err(error) => Err(message(error)),
        };
        if alone && !connection.is_autocommit() {
            run(if outcome.is_ok() {
                "COMMIT"
            } else {
                "ROLLBACK"
            })?;
        }
        Ok(outcome)
    }

    /// Gives a column the value that the broken rule asks for, if that is a change.
    fn compute(&mut self, filling: &mut Filling, blame: &Blame) -> bool {
        let Some((column, query)) = filling.rng.choice(&blame.formulas) else {
            return false;
        };
        let inputs = params_from_iter(blame.columns.iter().map(|&input| &self.row[input]));
        let value = filling
            .connection
            .prepare_cached(query)
            .and_then(|mut query| query.query_row(inputs, |row| Ok(row.get_ref(0)?.into())));
        let value = value.unwrap_or(Value::Null);
        let changes = !self.in_key[*column] && value != Value::Null && value != self.row[*column];
        if changes {
            self.row[*column] = value;
        }
        changes
    }

    /// Tells the columns to blame, and draws one or more of them again.
    fn repair(&mut self, filling: &mut Filling, blame: &Blame, tries: usize) {
        let (rng, suspects) = (&mut *filling.rng, blame.columns.len());
        for &column in &blame.columns {
            let drawn = &self.record[column];
            match () {
                _ if self.in_key[column] || drawn.value != self.row[column] => {}
                _ if blame.is_collision => self.source.collide(column, drawn),
                _ if suspects == 1 => self.source.learners[column].refuse(drawn),
                _ => self.source.learners[column].suspect(drawn, suspects),
            }
        }
        let surely = rng.choice(&blame.columns);
        for column in &blame.columns {
            if surely != Some(column) && rng.bool() {
                continue;
            }
            let null = blame.may_be_null.contains(column) && rng.bool();
            // A value that collides is a good one, so its way must not be left on a whim.
            let gamble =
                suspects > 1 && !blame.is_collision && tries > TRIES_BEFORE_GAMBLING && rng.bool();
            let gambles = (gamble && !self.in_key[*column]).then_some(*column);
            self.source
                .redraw(*column, gambles.as_slice(), &mut self.record, rng);
            for &changed in self.source.related(*column).iter().chain([column]) {
                self.row[changed] = self.record[changed].value.clone();
            }
            if tries <= TRIES_BEFORE_GAMBLING && !self.source.related(*column).is_empty() {
                self.follow_references();
            }
            let follows = tries <= TRIES_BEFORE_GAMBLING && self.source.related(*column).len() > 1;
            for key in self
                .keys
                .iter_mut()
                .filter(|key| key.columns.contains(column))
            {
                if !follows || null {
                    key.choose(rng);
                }
                if null || tries > TRIES_BEFORE_NULL_KEYS && rng.bool() {
                    key.choose_null();
                }
            }
            if null {
                self.row[*column] = Value::Null;
            }
        }
    }

    /// Where other columns describe an entity, its key goes to the parent that agrees with them.
    fn follow_references(&mut self) {
        for key in &mut self.keys {
            let (drawn, related) = (
                &self.record[key.columns[0]],
                self.source.related(key.columns[0]),
            );
            if let (Value::Integer(place), Some(_), 2..) =
                (&drawn.value, drawn.entity, related.len())
            {
                key.choose_parent(*place as usize);
            }
        }
    }

    fn print(&self, out: &mut String) -> Result<()> {
        out.push_str(&self.heading);
        for &column in &self.stored {
            write_literal(&self.row[column], out)?;
            out.push_str(", ");
        }
        out.truncate(out.len() - ", ".len());
        out.push_str(");\n");
        Ok(())
    }

    fn fall_short(
        &self,
        filling: &mut Filling,
        placed: usize,
        rows: usize,
        reason: &str,
    ) -> Result<()> {
        let name = &self.table.name;
        let reason = reason.split_whitespace().collect::<Vec<_>>().join(" ");
        // The schema itself, or a trigger, may have filled it.
        let is_empty = keys::count(filling.connection, self.table)? == 0;
        match is_empty {
            true => filling
                .filled
                .empty_tables
                .push(format!("{name} takes no row: {reason}")),
            false => filling.filled.notes.push(format!(
                "{name} takes only {placed} of {rows} rows: {reason}"
            )),
        }
        Ok(())
    }
}

/// SQLite's own words, without the statement that rusqlite may add.
fn message(error: rusqlite::Error) -> String {
    match error {
        rusqlite::Error::SqliteFailure(_, Some(message))
        | rusqlite::Error::SqlInputError { msg: message, .. } => message,
        other => other.to_string(),
    }
}
