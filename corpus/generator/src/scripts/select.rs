//! Queries: joins, subqueries, aggregates, windows, compounds and CTEs.

use super::expression::Scope;
use super::{Column, Drawer, Relation};

const MOST_COLUMNS: usize = 3;
/// No join is added that could take a FROM clause past this many rows.
const MOST_JOINED_ROWS: usize = 150;

/// SQL, and the most rows that it can yield.
struct Rows {
    sql: String,
    most: usize,
}

/// What a view or CTE is made of.
pub struct Definition {
    /// `v1(c0, c1)`
    pub heading: String,
    pub query: String,
}

/// What the place of a query asks of it.
#[derive(Clone, Copy)]
struct Request<'a> {
    width: usize,
    /// The columns of enclosing queries.
    outer: &'a [Column],
    /// How much deeper subqueries may nest.
    subqueries: usize,
}

/// What a SELECT does with the rows of its FROM clause.
#[derive(Clone, Copy)]
enum Form {
    /// Each result column is drawn from this template.
    Map(&'static str),
    Distinct(&'static str),
    Aggregate,
    Grouped,
    Window,
}

impl Drawer<'_> {
    pub(super) fn top_level_query(&mut self) -> String {
        let request = self.standalone_request(2);
        match self.rng.usize(..10) {
            0 => self.with_cte(request),
            // Which of two equal rows survives is open, but not how many do.
            1 => {
                let distinct = match self.rng.bool() {
                    true => self.select(Form::Distinct("$expr"), request),
                    false => self.compound("$compound", "$expr", request),
                };
                format!("SELECT count(*) FROM ({})", distinct.sql)
            }
            _ => self.query(request).sql,
        }
    }

    pub(super) fn named_query(&mut self, prefix: char) -> (Relation, Definition) {
        let request = self.standalone_request(1);
        let query = self.query(request);
        let name = self.fresh_name(prefix);
        let columns = self.list(request.width, |_, place| format!("c{place}"));
        let definition = Definition {
            heading: format!("{name}({columns})"),
            query: query.sql,
        };
        (
            Relation::derived(name, request.width, query.most),
            definition,
        )
    }

    pub(super) fn subquery(&mut self, width: usize, scope: Scope) -> String {
        self.query(Request::within(scope, width)).sql
    }

    pub(super) fn scalar_subquery(&mut self, scope: Scope) -> String {
        let request = Request::within(scope, 1);
        match self.rng.bool() {
            true => format!("({})", self.select(Form::Aggregate, request).sql),
            false => format!("({})", self.sorted(request).sql),
        }
    }

    fn standalone_request(&mut self, most_subqueries: usize) -> Request<'static> {
        let width = self.rng.usize(1..=MOST_COLUMNS);
        Request {
            width,
            outer: &[],
            subqueries: self.rng.usize(..=most_subqueries),
        }
    }

    fn with_cte(&mut self, request: Request) -> String {
        let (relation, cte) = if self.one_in(3) {
            let name = self.fresh_name('w');
            let step = self.expand(
                "$expr",
                Scope::of(&Relation::derived(String::new(), 2, 0).columns),
            );
            let first = self.constant("$literal");
            let query = format!(
                "SELECT 1, {first} UNION ALL SELECT c0 + 1, {step} FROM {name} WHERE c0 < 3"
            );
            let heading = format!("RECURSIVE {name}(c0, c1)");
            (Relation::derived(name, 2, 3), Definition { heading, query })
        } else {
            self.named_query('w')
        };
        self.relations.push(relation);
        let body = self.query(request).sql;
        self.relations.pop();
        let hint = self.constant("$materialized");
        format!("WITH {} AS {hint} ({}) {body}", cte.heading, cte.query)
    }

    fn query(&mut self, request: Request) -> Rows {
        match self.rng.usize(..16) {
            0 => self.compound("UNION ALL", "$expr", request),
            1 => self.compound("$compound", "$exact", request),
            2 => self.sorted(request),
            3 => self.select(Form::Distinct("$exact"), request),
            4 => self.select(Form::Aggregate, request),
            5 | 6 => self.select(Form::Grouped, request),
            7 | 8 => self.select(Form::Window, request),
            9..12 => self.select(Form::Map("$column"), request),
            _ => self.select(Form::Map("$expr"), request),
        }
    }

    fn compound(&mut self, operator: &str, column: &'static str, request: Request) -> Rows {
        let [left, right] = [(); 2].map(|()| self.select(Form::Map(column), request));
        let sql = format!("{} {} {}", left.sql, self.constant(operator), right.sql);
        Rows {
            sql,
            most: left.most + right.most,
        }
    }

    /// Sorted by every column, so that LIMIT has no choice.
    fn sorted(&mut self, request: Request) -> Rows {
        let Rows { sql, most } = self.select(Form::Map("$exact"), request);
        let order = self.list(request.width, |_, place| {
            format!("{} $direction", place + 1)
        });
        Rows {
            sql: sql + &self.constant(&format!(" ORDER BY {order} $limit")),
            most,
        }
    }

    fn select(&mut self, form: Form, request: Request) -> Rows {
        let (from, columns) = self.tables(request);
        // Outer columns appear only in WHERE: an aggregate of one would belong to the outer query.
        let scope = Scope {
            subqueries: request.subqueries,
            ..Scope::of(&columns)
        };
        let visible = [&columns, request.outer].concat();
        let filter = match self.one_in(4) {
            true => String::new(),
            false => self.expand(
                " WHERE $condition",
                Scope {
                    columns: &visible,
                    depth: 3,
                    ..scope
                },
            ),
        };

        let key = matches!(form, Form::Grouped).then(|| self.expand("$exact", Scope::of(&columns)));
        let results = self.list(request.width, |drawer, place| {
            let result = match (form, &key) {
                (Form::Map(template) | Form::Distinct(template), _) => {
                    drawer.expand(template, scope)
                }
                (Form::Window, _) if place == 0 => drawer.expand("$window", Scope::of(&columns)),
                (Form::Window, _) => drawer.expand("$expr", scope),
                (_, Some(key)) if drawer.rng.bool() => key.clone(),
                _ => drawer.expand("$group_value", Scope::of(&columns)),
            };
            format!("{result} AS c{place}")
        });
        let distinct = if matches!(form, Form::Distinct(_)) {
            "DISTINCT "
        } else {
            ""
        };
        let mut sql = format!("SELECT {distinct}{results}{}{filter}", from.sql);
        if let Some(key) = key {
            sql += &format!(" GROUP BY {key}");
            if self.one_in(3) {
                let left = if self.rng.bool() {
                    key
                } else {
                    self.expand("$group_value", Scope::of(&columns))
                };
                sql += &format!(" HAVING {left} {}", self.constant("$comparison $literal"));
            }
        }
        Rows {
            sql,
            most: from.most,
        }
    }

    /// A FROM clause, or now and then none, and the columns that it brings into scope.
    fn tables(&mut self, request: Request) -> (Rows, Vec<Column>) {
        if self.one_in(12) {
            return (
                Rows {
                    sql: String::new(),
                    most: 1,
                },
                Vec::new(),
            );
        }
        let (first, mut columns) = self.table(request);
        let mut from = Rows {
            sql: format!(" FROM {}", first.sql),
            most: first.most.max(1),
        };
        for rule in ["$first_join", "$join"] {
            if self.rng.bool() {
                break;
            }
            let (next, more_columns) = self.table(request);
            let most = from.most * (next.most + 1);
            if most > MOST_JOINED_ROWS {
                break;
            }
            let known = columns.len();
            columns.extend(more_columns);
            let join = self.join(rule, &columns, known).replacen('@', &next.sql, 1);
            from = Rows {
                sql: format!("{} {join}", from.sql),
                most,
            };
        }
        (from, columns)
    }

    /// A join from `rule`, with `@` for the table whose columns start at `known`.
    fn join(&mut self, rule: &str, columns: &[Column], known: usize) -> String {
        let (left, right) = columns.split_at(known);
        let pairs = left
            .iter()
            .flat_map(|a| right.iter().filter(|b| a.joins(b)).map(move |b| (a, b)));
        let keys: Vec<_> = pairs.collect();
        if !keys.is_empty() && self.rng.bool() {
            let (a, b) = keys[self.rng.usize(..keys.len())];
            return format!(
                "{} @ ON {} = {}",
                self.constant("$join_kind"),
                a.name,
                b.name
            );
        }
        let join = self.expand(rule, Scope::of(columns));
        // A user's table need not have the column that USING names.
        let has_c0 = |side: &[Column]| side.iter().any(|column| column.name.ends_with(".c0"));
        match join.strip_suffix(" USING (c0)") {
            Some(without) if !(has_c0(left) && has_c0(right)) => without.into(),
            _ => join,
        }
    }

    fn table(&mut self, request: Request) -> (Rows, Vec<Column>) {
        let relation = if request.subqueries > 0 && self.one_in(4) {
            let inner = self.standalone_request(request.subqueries - 1);
            let query = self.query(inner);
            Relation::derived(format!("({})", query.sql), inner.width, query.most)
        } else {
            self.relations[self.rng.usize(..self.relations.len())].clone()
        };
        let alias = self.fresh_name('x');
        let qualify = |column: Column| Column {
            name: format!("{alias}.{}", column.name),
            ..column
        };
        let columns = relation.columns.into_iter().map(qualify).collect();
        (
            Rows {
                sql: format!("{} AS {alias}", relation.name),
                most: relation.rows,
            },
            columns,
        )
    }
}

impl<'a> Request<'a> {
    fn within(scope: Scope<'a>, width: usize) -> Request<'a> {
        Request {
            width,
            outer: scope.columns,
            subqueries: scope.subqueries - 1,
        }
    }
}
