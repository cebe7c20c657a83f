//! Repeats the experiment of Marouki, "Automated SQL Query Generation: RDBMS Testing" (2019):
//! each strategy trains on as many queries as it then generates.

mod plot;

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;
use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::queries::criterion::Criterion;
use crate::queries::grammar::Grammar;
use crate::queries::strategy::{DEFAULT_NGRAM, Strategy, Training};

const REPEATS: u32 = 4;
const LARGEST: usize = 1_000;

/// Means over the repeats, for one strategy and one number of queries.
#[derive(Debug)]
pub struct Point {
    queries: usize,
    pub meaningful_percent: f64,
    pub distinct_percent: f64,
    conditions: f64,
    /// Drawing and rendering, without training.
    queries_a_second: f64,
}

struct Series {
    strategy: String,
    points: Vec<Point>,
}

/// Writes a Markdown table to `out`, and an SVG to `plot` if given.
pub fn run(
    grammar: &Grammar,
    criterion: &dyn Criterion,
    rng: &mut Rng,
    plot: Option<&Path>,
    out: &mut impl Write,
) -> Result<()> {
    let mut results = Vec::new();
    for &strategy in Strategy::value_variants() {
        let sizes = (10..100).step_by(10).chain((100..=LARGEST).step_by(100));
        let points = sizes.map(|size| measure(strategy, size, grammar, criterion, rng));
        results.push(Series {
            strategy: format!("{strategy:?}"),
            points: points.collect::<Result<_>>()?,
        });
    }
    write_table(&results, out)?;
    plot.map_or(Ok(()), |path| plot::write(&results, path))
}

pub fn measure(
    strategy: Strategy,
    queries: usize,
    grammar: &Grammar,
    criterion: &dyn Criterion,
    rng: &mut Rng,
) -> Result<Point> {
    let training = Training {
        queries,
        ngram: DEFAULT_NGRAM,
    };
    let total = queries as f64 * f64::from(REPEATS);
    let (mut meaningful, mut distinct, mut conditions, mut seconds) = (0, 0, 0, 0.0);
    for _ in 0..REPEATS {
        let generate = strategy.generator(grammar, criterion, &training, rng)?;
        let start = Instant::now();
        let drawn = (0..queries)
            .map(|_| generate(rng))
            .collect::<Result<Vec<_>>>()?;
        let texts: Vec<String> = drawn.iter().map(ToString::to_string).collect();
        seconds += start.elapsed().as_secs_f64();
        distinct += FxHashSet::from_iter(texts).len();
        for query in &drawn {
            meaningful += usize::from(criterion.is_meaningful(query)?);
            conditions += query.conditions.len();
        }
    }
    Ok(Point {
        queries,
        meaningful_percent: 100.0 * meaningful as f64 / total,
        distinct_percent: 100.0 * distinct as f64 / total,
        conditions: conditions as f64 / total,
        queries_a_second: total / seconds,
    })
}

fn write_table(results: &[Series], out: &mut impl Write) -> Result<()> {
    writeln!(
        out,
        "| Strategy | Queries | Meaningful | Distinct | Conditions a query | Queries a second |"
    )?;
    writeln!(out, "|---|--:|--:|--:|--:|--:|")?;
    for Series { strategy, points } in results {
        for point in points
            .iter()
            .filter(|point| [10, 100, LARGEST].contains(&point.queries))
        {
            writeln!(
                out,
                "| {strategy} | {} | {:.1}% | {:.1}% | {:.1} | {:.0} |",
                point.queries,
                point.meaningful_percent,
                point.distinct_percent,
                point.conditions,
                point.queries_a_second,
            )?;
        }
    }
    Ok(())
}
