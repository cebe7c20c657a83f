//! Fits the search's table of odds to reductions of real cases. `make fit` runs this.

mod gather;
mod regression;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;

use gather::{Outcome, Row};
use regression::Weights;

/// The factor on the least gain while gathering, so that the edits just below it are seen too.
const CURIOSITY: f32 = 0.5;
/// One case in this many is left out of a trial fit, to judge the model by.
const HELD_OUT: u64 = 5;

#[derive(Parser)]
struct Arguments {
    /// Folders of cases
    #[arg(required = true)]
    corpora: Vec<PathBuf>,
    /// The table to reduce with, and then to rewrite
    #[arg(long, default_value = "src/search/cascade/model.tsv")]
    table: PathBuf,
    /// Where verdicts are kept, so that no script is run twice
    #[arg(long, default_value = "target/fit/verdicts")]
    verdicts: PathBuf,
    /// Fit nothing; print what the table makes of the cases
    #[arg(long)]
    check: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let table = fs::read_to_string(&arguments.table)?.leak();
    let thrift = if arguments.check { 1.0 } else { CURIOSITY };
    let outcomes = gather::reduce_all(&arguments.corpora, table, thrift, &arguments.verdicts)?;
    if arguments.check {
        print_totals(&outcomes);
        return Ok(());
    }

    let is_held_out =
        |case: &&Outcome| xxhash_rust::xxh3::xxh3_64(case.name.as_bytes()).is_multiple_of(HELD_OUT);
    let (held_out, fitted): (Vec<_>, Vec<_>) = outcomes.iter().partition(is_held_out);
    ensure!(!held_out.is_empty(), "too few cases to leave some out");
    let weights = Weights::fit(&fitted, |_, _| true);
    let table = Weights::fit(&Vec::from_iter(&outcomes), |_, _| true).table();
    fs::write(&arguments.table, &table)?;

    let tiers = Weights::fit(&fitted, |is_shared, fact| {
        is_shared && fact.starts_with("Tier")
    });
    let rows: Vec<_> = held_out.iter().flat_map(|case| &case.rows).collect();
    println!(
        "Fitted {} weights to {} cases. A fit without {} of them has a log loss of {:.3} on their \
         {} verdicts; with tiers alone, {:.3}.\n",
        table.lines().count(),
        outcomes.len(),
        held_out.len(),
        weights.loss(&rows),
        rows.len(),
        tiers.loss(&rows),
    );
    print_calibration(&weights, &rows);
    Ok(())
}

fn print_calibration(weights: &Weights, rows: &[&Row]) {
    println!("| Forecast | Verdicts | Accepted |\n|---|--:|--:|");
    for &[low, high] in [0.0, 0.01, 0.03, 0.1, 0.3, 0.7, 1.0].array_windows() {
        let is_in_band = |row: &&&Row| (low..high).contains(&weights.chance(row));
        let rows: Vec<_> = rows.iter().filter(is_in_band).collect();
        let accepted = rows.iter().filter(|row| row.succeeded).count();
        println!(
            "| {:.0}% to {:.0}% | {} | {:.1}% |",
            100.0 * low,
            100.0 * high,
            rows.len(),
            100.0 * accepted as f32 / rows.len().max(1) as f32,
        );
    }
}

fn print_totals(outcomes: &[Outcome]) {
    let mut passes = BTreeMap::new();
    let (mut tokens, mut candidates) = (0, 0);
    for Outcome {
        name, reduction, ..
    } in outcomes
    {
        let runs = reduction.stats.runs - reduction.stats.check_runs;
        println!(
            "{name}: {} tokens, {runs} candidates",
            reduction.result.tokens
        );
        tokens += reduction.result.tokens;
        candidates += runs;
        for pass in &reduction.stats.passes {
            let (runs, accepted, saved) = passes.entry(pass.name).or_insert((0, 0, 0));
            *runs += pass.runs;
            *accepted += pass.accepted;
            *saved += pass.tokens_saved;
        }
    }
    for (name, (runs, accepted, saved)) in passes {
        println!("--skip {name}: {runs} candidates, {accepted} accepted, {saved} tokens saved");
    }
    println!("In all: {tokens} tokens, {candidates} candidates");
}
