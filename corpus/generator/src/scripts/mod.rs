//! Draws whole scripts: a schema, edge-case data, indexes, views, changes and queries.
//!
//! A script's output, taken as a set of rows, does not depend on the query plan, so two correct
//! engines agree on it.

mod expression;
mod schema;
mod select;
mod subject;
mod swarm;
mod vocabulary;

use fastrand::Rng;

pub use subject::{Subject, SubjectOptions, SubjectTable};
pub use swarm::Fatigue;
use swarm::Swarm;
pub use vocabulary::{OPTIONAL_SYNTAX, Vocabulary};

const QUERIES: usize = 40;
/// Data and conditions share a few literals, so that comparisons are often between equals.
const SHARED_LITERALS: usize = 6;

/// A table, view or CTE. A drawn one names its columns c0, c1 and so on.
#[derive(Clone)]
struct Relation {
    name: String,
    columns: Vec<Column>,
    /// An upper bound, which keeps joins small.
    rows: usize,
}

#[derive(Clone)]
pub struct Column {
    /// As SQL spells it.
    pub name: String,
    /// Values of this column that compare equal are identical.
    pub exact: bool,
    /// The table and column that it is, or refers to, in a foreign key.
    pub key: Option<(usize, usize)>,
}

struct Drawer<'a> {
    rng: Rng,
    swarm: Swarm<'a>,
    literals: Vec<String>,
    relations: Vec<Relation>,
    names: usize,
    /// The SQL of the user's tables and indexes, in lower case.
    definitions: String,
    statements: Vec<String>,
}

/// The statements of one script, each on one line and with its semicolon.
pub fn draw(seed: u64, vocabulary: &Vocabulary, fatigue: &Fatigue) -> Vec<String> {
    draw_on(None, seed, vocabulary, fatigue)
}

/// As [`draw`], but on the tables of `subject` if there is one.
pub fn draw_on(
    subject: Option<&Subject>,
    seed: u64,
    vocabulary: &Vocabulary,
    fatigue: &Fatigue,
) -> Vec<String> {
    let mut rng = Rng::with_seed(seed);
    let mut drawer = Drawer {
        swarm: Swarm::new(rng.u64(..), vocabulary, fatigue),
        rng,
        literals: Vec::new(),
        relations: Vec::new(),
        names: 0,
        definitions: String::new(),
        statements: Vec::new(),
    };
    drawer.literals = (0..SHARED_LITERALS)
        .map(|_| drawer.constant("$value"))
        .collect();
    match subject {
        Some(subject) => drawer.subject_tables(subject),
        None => drawer.drawn_tables(),
    }
    drawer.views_and_maintenance();
    for _ in 0..QUERIES {
        let query = drawer.top_level_query();
        drawer.emit(query);
    }
    drawer.statements
}

impl Drawer<'_> {
    fn emit(&mut self, statement: String) {
        self.statements.push(statement + ";");
    }

    fn fresh_name(&mut self, prefix: char) -> String {
        loop {
            self.names += 1;
            let name = format!("{prefix}{}", self.names);
            // A user's table or index may have such a name too.
            if !self.definitions.contains(&name) {
                return name;
            }
        }
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.rng.usize(..odds) == 0
    }

    fn list(&mut self, length: usize, mut item: impl FnMut(&mut Self, usize) -> String) -> String {
        (0..length)
            .map(|place| item(self, place))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl Column {
    fn joins(&self, other: &Column) -> bool {
        self.key.is_some() && self.key == other.key
    }
}

impl Relation {
    /// The result of a query, whose columns may hold anything.
    fn derived(name: String, width: usize, rows: usize) -> Relation {
        let columns = (0..width).map(|place| Column {
            name: format!("c{place}"),
            exact: false,
            key: None,
        });
        Relation {
            name,
            columns: columns.collect(),
            rows,
        }
    }
}
