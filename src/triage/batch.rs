//! A whole triage: reduce every finding, group the results, and report on each group.

use std::io;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::extract::{Extract, Reduce};
use super::{Groups, Input, Lab, Report, Sample};
use crate::script::Script;

/// How to go through many findings.
pub struct Batch<'a> {
    /// Where their scripts are examined.
    pub lab: &'a Lab<'a>,
    /// Reads a finding, or says why it may not be run.
    pub read: &'a (dyn Fn(&Path) -> io::Result<Vec<u8>> + Sync),
    /// Reduces one script, on one job.
    pub reduce: &'a Reduce<'a>,
    /// How many findings to work on at once.
    pub jobs: NonZeroUsize,
    /// Is told the stage, how many of its steps are done, and how many it has.
    pub progress: &'a (dyn Fn(&'static str, usize, usize) + Sync),
}

/// What a triage found.
pub struct Outcome<'a> {
    /// The most frequent first.
    pub bugs: Vec<Bug<'a>>,
    /// The findings that gave no result, each with the reason.
    pub skipped: Vec<(&'a Path, String)>,
}

/// One group.
pub struct Bug<'a> {
    /// On its simplest member.
    pub report: Report<'a>,
    /// One for each finding that holds the bug, in the order of the inputs.
    pub members: Vec<Member<'a>>,
}

/// A finding's part in a bug.
pub struct Member<'a> {
    /// The finding.
    pub path: &'a Path,
    pub(super) sample: Sample,
    pub(super) is_finished: bool,
}

impl<'a> Batch<'a> {
    /// Only an interrupt, or a fault that is no finding's own, ends it early.
    pub fn run(&self, inputs: &'a [Input]) -> io::Result<Outcome<'a>> {
        let (mut members, mut skipped) = (Vec::new(), Vec::new());
        let reduced = self.each("reducing", inputs, |input| match self.members_of(input) {
            Err(error) if self.lab.limits.interrupt.has_fired() => Err(error),
            outcome => Ok(outcome),
        })?;
        for (input, outcome) in inputs.iter().zip(reduced) {
            match outcome {
                Ok(found) => members.extend(found),
                Err(error) => skipped.push((&*input.path, error.to_string())),
            }
        }

        members.sort_by_cached_key(|member| {
            let script = Script::new(member.sample.script.clone());
            (script.tokens().len(), script.text().clone())
        });
        let (mut groups, total) = (Groups::default(), members.len());
        let mut grouped: Vec<Vec<Member>> = Vec::new();
        for (done, member) in members.into_iter().enumerate() {
            (self.progress)("grouping", done, total);
            let (group, is_new) = groups.add(&member.sample, self.lab)?;
            grouped.extend(is_new.then(Vec::new));
            grouped[group].push(member);
        }

        let reports = self.each("reporting", &grouped, |members| {
            Report::new(
                &Vec::from_iter(members.iter().map(|it| &it.sample)),
                self.lab,
            )
        })?;
        let bug = |(report, mut members): (_, Vec<Member<'a>>)| {
            members.sort_by_key(|member| member.path);
            members.dedup_by_key(|member| member.path);
            Bug { report, members }
        };
        let mut bugs: Vec<_> = reports.into_iter().zip(grouped).map(bug).collect();
        bugs.sort_by_key(|bug| std::cmp::Reverse(bug.members.len()));
        Ok(Outcome { bugs, skipped })
    }

    fn members_of(&self, input: &'a Input) -> io::Result<Vec<Member<'a>>> {
        let file = (input.script.as_ref())
            .map_err(|error| io::Error::other(format!("cannot read it: {error}")))?;
        let extracts = self.lab.extract((self.read)(file)?, self.reduce)?;
        let member = |extract: Extract| {
            Ok(Member {
                path: &input.path,
                sample: Sample::new(extract.script, extract.setup, self.lab)?,
                is_finished: extract.is_finished,
            })
        };
        extracts.into_iter().map(member).collect()
    }

    /// The results of `work` on all `items`, in their order.
    fn each<'i, I: Sync, T: Send>(
        &self,
        stage: &'static str,
        items: &'i [I],
        work: impl Fn(&'i I) -> io::Result<T> + Sync,
    ) -> io::Result<Vec<T>> {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let job = || {
            let mut results = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(index) else {
                    return io::Result::Ok(results);
                };
                results.push((index, work(item)?));
                (self.progress)(stage, done.fetch_add(1, Ordering::Relaxed) + 1, items.len());
            }
        };
        (self.progress)(stage, 0, items.len());
        let by_job: io::Result<Vec<_>> = thread::scope(|scope| {
            let count = self.jobs.get().min(items.len());
            let jobs: Vec<_> = (0..count).map(|_| scope.spawn(job)).collect();
            jobs.into_iter()
                .map(|job| job.join().expect("a job panicked"))
                .collect()
        });
        let mut results: Vec<_> = by_job?.into_iter().flatten().collect();
        results.sort_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
