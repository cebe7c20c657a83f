//! Reduces cases, and notes what the model knew about each candidate and how it fared.

use std::cell::RefCell;
use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, io, thread};

use anyhow::Result;
use sql_reducer::oracle::{Cancel, Furnishings, Oracle, Sandbox, Script};
use sql_reducer::search::fitting::{self, ObservedEdit};
use sql_reducer::search::{Candidate, Cascade, Error, Reduction, Settings, Strategy, Text, drive};
use xxhash_rust::xxh3::xxh3_64;

/// Fixed, since remembered verdicts say nothing about how long a run takes.
const TIMEOUT: Duration = Duration::from_secs(4);

pub struct Outcome {
    pub name: String,
    pub reduction: Reduction,
    pub rows: Vec<Row>,
}

/// One candidate.
pub struct Row {
    pub edits: Vec<ObservedEdit>,
    /// Whether it was accepted and, if it started a detour, led to a gain.
    pub succeeded: bool,
}

/// Reduces each case that its oracle reproduces, one a core.
pub fn reduce_all(
    corpora: &[PathBuf],
    table: &'static str,
    thrift: f32,
    verdicts: &Path,
) -> Result<Vec<Outcome>> {
    fs::create_dir_all(verdicts)?;
    let mut cases = Vec::new();
    for corpus in corpora {
        let folders = fs::read_dir(corpus)?.flatten().map(|entry| entry.path());
        cases.extend(folders.filter(|folder| folder.join("test.sh").exists()));
    }
    let cases = Mutex::new(cases);
    let work = || {
        let next = std::iter::from_fn(|| cases.lock().unwrap().pop());
        let outcomes = next.filter_map(|case| reduce(&case, table, thrift, verdicts).transpose());
        outcomes.collect::<Result<Vec<_>>>()
    };
    let cores = thread::available_parallelism()?.get();
    let shares: Result<Vec<_>> = thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|w| w.join().unwrap()).collect()
    });
    let mut outcomes: Vec<_> = shares?.into_iter().flatten().collect();
    outcomes.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(outcomes)
}

fn reduce(case: &Path, table: &'static str, thrift: f32, kept: &Path) -> Result<Option<Outcome>> {
    let name = case.file_name().unwrap_or_default().display().to_string();
    let (input, test) = (
        fs::read(case.join("original_test.sql"))?,
        case.join("test.sh"),
    );
    let identity = xxh3_64(&[&input[..], &fs::read(&test)?].concat());
    let file = kept.join(format!("{identity:016x}.json"));
    let known = fs::read(&file).map(|json| serde_json::from_slice(&json).unwrap_or_default());
    let oracle = Remembering {
        oracle: Script::new(&test, Sandbox::new(Furnishings::from_folder(case))?)?,
        verdicts: Mutex::new(known.unwrap_or_default()),
    };
    let settings = Settings {
        jobs: NonZeroUsize::MIN,
        timeout: Some(TIMEOUT),
        ..Settings::default()
    };
    let rows = RefCell::default();
    let start = |script| Recording {
        cascade: fitting::retune(Cascade::new(script, &[]), table, thrift),
        rows: &rows,
        open_detour: None,
    };
    let reduction = match drive(&input.into(), start, &oracle, &settings, &mut ()) {
        Err(Error::NotInteresting(_) | Error::AcceptsEmpty(_)) => {
            eprintln!("{name} is left out: it cannot be reproduced");
            return Ok(None);
        }
        reduction => reduction?,
    };
    fs::write(file, serde_json::to_vec(&oracle.verdicts)?)?;
    Ok(Some(Outcome {
        name,
        reduction,
        rows: rows.take(),
    }))
}

struct Remembering {
    oracle: Script,
    verdicts: Mutex<HashMap<u64, bool>>,
}

impl Oracle for Remembering {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        let hash = xxh3_64(candidate);
        if let Some(&verdict) = self.verdicts.lock().unwrap().get(&hash) {
            return Ok(verdict);
        }
        let verdict = self.oracle.judge(candidate, cancel)?;
        self.verdicts.lock().unwrap().insert(hash, verdict);
        Ok(verdict)
    }
}

#[derive(Clone)]
struct Recording<'a> {
    cascade: Cascade,
    rows: &'a RefCell<Vec<Row>>,
    /// The row that started the latest detour.
    open_detour: Option<usize>,
}

impl Strategy for Recording<'_> {
    fn candidate(&self) -> Option<&Candidate> {
        self.cascade.candidate()
    }

    fn advance(&mut self, accepted: bool) {
        let (seen, before) = (fitting::observe(&self.cascade), self.best().bytes.clone());
        self.cascade.advance(accepted);
        let Some(seen) = seen else { return };
        let rows = &mut *self.rows.borrow_mut();
        let has_gained = !Arc::ptr_eq(&before, &self.best().bytes);
        if seen.starts_detour {
            self.open_detour = (!seen.is_tied).then_some(rows.len());
        } else if let Some(start) = self.open_detour.filter(|_| seen.on_detour && has_gained) {
            rows[start].succeeded = true;
        }
        if !seen.is_tied {
            rows.push(Row {
                edits: seen.edits,
                succeeded: accepted && !seen.starts_detour,
            });
        }
    }

    fn best(&self) -> &Text {
        self.cascade.best()
    }
}
