//! Noticing that a reduction slipped from one bug to another, and redoing it.
//!
//! To an oracle, any two wrong answers of one statement are the same failure. But if the finding
//! and its result were fixed in different releases, they are not the same bug. Both are kept.

use std::io;
use std::sync::Arc;

use super::Lab;
use super::extract::{Extract, Reduce};
use super::profile::{Kind, Verdict, blaming};
use super::releases::Release;
use crate::oracle::{Cancel, Engine, Finding, Oracle, Presence, Sandbox};
use crate::search::Error;

impl Lab<'_> {
    /// If `head` and its `extract` differ on a release, a reduction that is held to that release.
    pub(super) fn reduce_held(
        &self,
        head: &[u8],
        extract: &Extract,
        reduce: &Reduce,
    ) -> io::Result<Option<Extract>> {
        let setup = extract.setup;
        let profile = self.profile(&extract.script, setup)?;
        // A message or a crash names its bug; releases differ only in what leads to it.
        if profile.kind != Kind::WrongResult {
            return Ok(None);
        }
        let (run, own) = (profile.bad_run(), self.harness.engines());
        let mut edges = vec![
            run.start.wrapping_sub(1),
            run.start,
            run.end.wrapping_sub(1),
            run.end,
        ];
        edges.dedup();
        edges.retain(|&edge| {
            let is_other = |release: &Release| !own.iter().any(|it| release.is(it));
            self.releases.get(edge).is_some_and(is_other)
                && profile.verdicts[edge] != Verdict::Other
        });
        let Some(faulty) = profile
            .faulty
            .filter(|_| !edges.is_empty() && !own.is_empty())
        else {
            return Ok(None);
        };
        let faulty = &self.releases[faulty].engine;

        self.remember(("slippage", head, &extract.script, setup), || {
            let Some(mut experiment) = self.experiment(head, setup)? else {
                return Ok(None);
            };
            experiment.evidence = blaming(experiment.evidence, faulty);
            for edge in edges {
                let release = &self.releases[edge].engine;
                let presence = match (experiment.replay(release)?.0, profile.verdicts[edge]) {
                    (Verdict::Bad, Verdict::Good) => Presence::Present,
                    (Verdict::Good, Verdict::Bad) => Presence::Absent,
                    _ => continue,
                };
                let held = Held {
                    oracle: self.harness.oracle(head, setup)?,
                    faulty,
                    release,
                    presence,
                    sandbox: &experiment.sandbox,
                };
                return match self.reduce(&Arc::new(head.into()), setup, &held, reduce) {
                    Err(Error::Io(error)) => Err(error),
                    outcome => Ok(outcome.ok()),
                };
            }
            Ok(None)
        })
    }
}

/// Accepts a failure only if `release` has it or lacks it, as with the finding.
struct Held<'a> {
    oracle: Box<dyn Oracle>,
    faulty: &'a Engine,
    release: &'a Engine,
    presence: Presence,
    sandbox: &'a Sandbox,
}

impl Oracle for Held<'_> {
    fn judge(&self, candidate: &[u8], cancel: &Cancel) -> io::Result<bool> {
        if !self.oracle.judge(candidate, cancel)? {
            return Ok(false);
        }
        let Some(evidence) = self.oracle.evidence(candidate, cancel)? else {
            return Ok(false);
        };
        let evidence = blaming(evidence, self.faulty);
        Ok(evidence
            .replay(self.release, self.sandbox, cancel)?
            .presence
            == self.presence)
    }

    fn examine(&self, script: &[u8], cancel: &Cancel) -> io::Result<Finding> {
        self.oracle.examine(script, cancel)
    }
}
