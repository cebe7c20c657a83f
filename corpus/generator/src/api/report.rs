//! Prints each operation's share of valid calls, and writes what was learnt as JSON.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value as Json, json};

use super::explorer::{Explorer, Tally};
use super::parameter::{Location, Parameter};
use crate::values::{Learner, Value};

pub struct Report<'a> {
    path: &'a Path,
    operations: Vec<Json>,
    calls: usize,
    valid: usize,
    distinct: usize,
}

impl<'a> Report<'a> {
    /// Refuses to take the place of a file that is not an earlier report.
    pub fn new(path: &'a Path) -> Result<Report<'a>> {
        let old = if path.is_file() {
            fs::read(path)?
        } else {
            Vec::new()
        };
        let is_report =
            serde_json::from_slice::<Json>(&old).is_ok_and(|old| old["operations"].is_array());
        ensure!(
            old.is_empty() || is_report,
            "{} is not a report of this command; choose another --output",
            path.display()
        );
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        ensure!(
            !path.is_dir() && folder.is_none_or(Path::is_dir),
            "cannot write {}: it is not a file in a folder that exists",
            path.display()
        );
        Ok(Report {
            path,
            operations: Vec::new(),
            calls: 0,
            valid: 0,
            distinct: 0,
        })
    }

    /// The file is written after each operation, so that an interrupt loses only the current one.
    pub fn add(&mut self, explorer: &Explorer, out: &mut impl Write) -> Result<()> {
        let Explorer {
            operation, source, ..
        } = explorer;
        let Tally {
            calls,
            valid,
            distinct,
            statuses,
        } = &explorer.tally;
        if *calls == 0 {
            return Ok(());
        }
        if self.operations.is_empty() {
            writeln!(out, " Valid  Calls  Distinct  Operation")?;
        }
        let failures = statuses
            .iter()
            .filter(|(status, _)| !(200..300).contains(*status));
        let failures: Vec<String> = failures
            .map(|(&status, count)| format!("{}: {count}", status_name(status)))
            .collect();
        let failures = if failures.is_empty() {
            String::new()
        } else {
            format!("  ({})", failures.join(", "))
        };
        let name = format!(
            "{} {}{failures}",
            operation.method,
            operation.path.escape_debug()
        );
        line(out, *valid, *calls, distinct.len(), &name)?;
        self.calls += calls;
        self.valid += valid;
        self.distinct += distinct.len();
        self.operations.push(json!({
            "method": operation.method.as_str(),
            "path": operation.path,
            "calls": calls,
            "valid": valid,
            "distinct_valid": distinct.len(),
            "statuses": statuses.iter().map(|(&status, &count)| (status_name(status), json!(count))).collect::<serde_json::Map<_, _>>(),
            "parameters": operation.parameters.iter().zip(&source.learners).map(learnt).collect::<Json>(),
        }));
        let text = format!("{:#}\n", json!({"operations": self.operations}));
        fs::write(self.path, text).with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn finish(self, out: &mut impl Write) -> Result<()> {
        line(out, self.valid, self.calls, self.distinct, "All")
    }
}

fn line(
    out: &mut impl Write,
    valid: usize,
    calls: usize,
    distinct: usize,
    name: &str,
) -> Result<()> {
    let share = 100.0 * valid as f64 / calls as f64;
    writeln!(out, "{share:5.1}% {calls:6} {distinct:9}  {name}")?;
    Ok(out.flush()?)
}

fn status_name(status: u16) -> String {
    if status == 0 {
        "no answer".into()
    } else {
        status.to_string()
    }
}

fn learnt((parameter, learner): (&Parameter, &Learner)) -> Json {
    let list = |values: &[Value]| {
        values
            .iter()
            .map(|value| parameter.json(value))
            .collect::<Json>()
    };
    let pattern = learner.infer();
    json!({
        "name": parameter.name,
        "in": match parameter.location {
            Location::Path => "path",
            Location::Query => "query",
            Location::Header => "header",
            Location::Cookie => "cookie",
            Location::Body(_) => "body",
        },
        "predicate": learner.predicate(),
        "pattern": pattern.regex.as_ref().map(|regex| regex.as_str()),
        "above": pattern.above,
        "below": pattern.below,
        "accepted": list(&learner.accepted),
        "refused": list(&learner.refused),
    })
}
