//! The futures of a strategy: a tree that forks at each verdict still to come.

use std::mem;
use std::sync::Arc;

use super::cache::{Cache, Digest, Verdict};
use crate::search::{Candidate, Strategy};

/// A future less likely than this is not worth a process.
const LEAST_LIKELIHOOD: f32 = 0.02;

/// One verdict that a strategy took.
pub struct Step<S> {
    pub digest: Digest,
    pub pass: &'static str,
    pub accepted: bool,
    /// The size of the candidate, in tokens and in bytes.
    pub size: (usize, usize),
    /// By how many tokens the best script shrank, if it changed.
    pub improvement: Option<usize>,
    /// After a time-out, the strategy as it was, to put the question again.
    pub timed_out: Option<S>,
}

/// A strategy that waits for a verdict, and the clones of it that guessed one.
pub struct Fork<S> {
    pub strategy: S,
    /// Stands for its candidate.
    digest: Option<Digest>,
    /// The steps that led here from the parent; in the root, those not yet reported.
    pub trail: Vec<Step<S>>,
    /// After a refusal, and after an acceptance.
    futures: [Option<Box<Fork<S>>>; 2],
}

impl<S: Strategy> Fork<S> {
    pub fn new(strategy: S) -> Self {
        Self {
            digest: digest_of(&strategy),
            strategy,
            trail: Vec::new(),
            futures: [None, None],
        }
    }

    pub fn question(&self) -> Option<(Digest, &Candidate)> {
        self.digest.zip(self.strategy.candidate())
    }

    /// Takes every verdict that is known, all through the tree, and drops the futures it rules out.
    pub fn settle(&mut self, cache: &Cache) {
        while let Some((digest, candidate)) = self.question()
            && let Some(&verdict) = cache.get(&digest)
        {
            let accepted = verdict == Verdict::Accepted;
            let mut step = Step {
                digest,
                pass: candidate.pass,
                accepted,
                size: (candidate.text.tokens, candidate.text.bytes.len()),
                improvement: None,
                timed_out: (verdict == Verdict::TimedOut).then(|| self.strategy.clone()),
            };
            let best = self.strategy.best();
            // A weak reference lets a large script go before the next candidate is built.
            let (tokens_before, before) = (best.tokens, Arc::downgrade(&best.bytes));
            let future = mem::take(&mut self.futures)[usize::from(accepted)].take();
            let mut later_steps = Vec::new();
            if let Some(future) = future {
                let trail = mem::take(&mut self.trail);
                *self = *future;
                later_steps = mem::replace(&mut self.trail, trail);
            } else {
                self.strategy.advance(accepted);
                self.digest = digest_of(&self.strategy);
            }
            let after = self.strategy.best();
            if accepted && Arc::as_ptr(&after.bytes) != before.as_ptr() {
                let saved_later: usize = later_steps.iter().flat_map(|step| step.improvement).sum();
                step.improvement = Some(tokens_before.saturating_sub(after.tokens + saved_later));
            }
            self.trail.push(step);
            self.trail.append(&mut later_steps);
        }
        for future in self.futures.iter_mut().flatten() {
            future.settle(cache);
        }
    }

    /// Whether any future waits for the verdict on `digest`.
    pub fn awaits(&self, digest: Digest) -> bool {
        self.digest == Some(digest)
            || self
                .futures
                .iter()
                .flatten()
                .any(|future| future.awaits(digest))
    }

    /// The likeliest candidate to be needed that is not `running`. The tree grows to reach it.
    pub fn next_to_run(
        &mut self,
        running: &[Digest],
        cache: &Cache,
    ) -> Option<(Digest, Candidate)> {
        loop {
            let (_, guesses) = self.likeliest_opening(running, 1.0)?;
            let node = guesses
                .into_iter()
                .rev()
                .fold(&mut *self, |node, accepted| {
                    let strategy = &node.strategy;
                    node.futures[usize::from(accepted)].get_or_insert_with(|| {
                        let mut strategy = strategy.clone();
                        strategy.advance(accepted);
                        let mut future = Self::new(strategy);
                        future.settle(cache);
                        Box::new(future)
                    })
                });
            if let Some((digest, candidate)) = node.question()
                && !running.contains(&digest)
            {
                return Some((digest, candidate.clone()));
            }
        }
    }

    /// The likelihood of the best place to start a run, and the guesses to it, last first.
    fn likeliest_opening(&self, running: &[Digest], likelihood: f32) -> Option<(f32, Vec<bool>)> {
        let (digest, candidate) = self.question()?;
        if !running.contains(&digest) {
            return Some((likelihood, Vec::new()));
        }
        let chance = candidate
            .chance
            .clamp(LEAST_LIKELIHOOD, 1.0 - LEAST_LIKELIHOOD);
        let openings = [(true, chance), (false, 1.0 - chance)].map(|(accepted, odds)| {
            let likelihood = likelihood * odds;
            let (likelihood, mut guesses) = match &self.futures[usize::from(accepted)] {
                Some(future) => future.likeliest_opening(running, likelihood)?,
                None if likelihood >= LEAST_LIKELIHOOD => (likelihood, Vec::new()),
                None => return None,
            };
            guesses.push(accepted);
            Some((likelihood, guesses))
        });
        (openings.into_iter().flatten()).max_by(|a, b| a.0.total_cmp(&b.0))
    }
}

fn digest_of(strategy: &impl Strategy) -> Option<Digest> {
    (strategy.candidate()).map(|candidate| Digest::of(&candidate.text.bytes))
}
