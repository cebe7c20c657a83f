//! Why a reader may fail to see what the report shows.

use std::io;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Lab;
use super::groups::Sample;
use super::profile::{Verdict, blaming};
use crate::lexer::TokenKind;
use crate::script::Script;

const REPEATS: usize = 4;

/// Something other than the script that a result depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Fragility {
    Flaky,
    HeapLayout,
    Time,
    Chance,
    RowOrder,
}

impl Fragility {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Flaky => "It does not fail in the same way on every run.",
            Self::HeapLayout => {
                "It depends on the heap layout: the outcome changes with the allocator's settings. \
                 A build with AddressSanitizer should show it reliably."
            }
            Self::Time => "It reads the clock or the time zone, so it may depend on the time.",
            Self::Chance => "It uses random values.",
            Self::RowOrder => {
                "It depends on the order in which rows are scanned, so both answers may be right."
            }
        }
    }
}

impl Lab<'_> {
    pub(super) fn fragilities(&self, sample: &Sample) -> io::Result<Vec<Fragility>> {
        let mut found = Vec::new();
        if !self.is_steady(sample)? {
            found.push(Fragility::Flaky);
        } else if self.depends_on_heap(sample)? {
            found.push(Fragility::HeapLayout);
        }
        found.extend(impure_calls(&Script::new(Arc::clone(&sample.script))));
        found.extend(
            sample
                .profile
                .depends_on_order
                .then_some(Fragility::RowOrder),
        );
        Ok(found)
    }

    fn is_steady(&self, Sample { script, setup, .. }: &Sample) -> io::Result<bool> {
        let steady = self.with_judge(script, *setup, |judge| {
            (1..REPEATS).try_fold(true, |steady, _| Ok(steady && judge(script)?))
        });
        Ok(steady? == Some(true))
    }

    /// Replays with freed memory overwritten, and with SQLite's own small allocator off.
    fn depends_on_heap(&self, sample: &Sample) -> io::Result<bool> {
        let Some(mut experiment) = self.experiment(&sample.script, sample.setup)? else {
            return Ok(false);
        };
        let Some(release) = sample.profile.faulty.map(|faulty| &self.releases[faulty]) else {
            return Ok(false);
        };
        experiment.evidence = blaming(experiment.evidence, &release.engine);
        let is_sqlite = (release.banner.as_ref()).is_some_and(|it| it.starts_with("SQLite"));
        let perturbed = format!(
            "MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 {}",
            release.engine
        );
        let unpooled = is_sqlite.then(|| format!("{perturbed} -lookaside 0 0"));
        for engine in unpooled.iter().chain([&perturbed]) {
            if experiment.replay(&engine.parse()?)?.0 != Verdict::Bad {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn impure_calls(script: &Script) -> impl Iterator<Item = Fragility> {
    const CLOCK: &str = "current_date current_time current_timestamp 'now' 'localtime' 'utc'";
    const NOW_WITHOUT_ARGUMENTS: &str = "now today date time datetime julianday unixepoch";
    const DICE: &str = "random randomblob rand uuid gen_random_uuid";
    let kind = |index: usize| script.tokens().get(index).map(|token| token.kind);
    let calls =
        |index, names| script.spells(index, names) && kind(index + 1) == Some(TokenKind::LeftParen);
    let reads_clock = |index| {
        script.spells(index, CLOCK)
            || (calls(index, NOW_WITHOUT_ARGUMENTS)
                && kind(index + 2) == Some(TokenKind::RightParen))
    };
    let all = || 0..script.tokens().len();
    let time = all().any(reads_clock).then_some(Fragility::Time);
    let chance = all()
        .any(|index| calls(index, DICE))
        .then_some(Fragility::Chance);
    time.into_iter().chain(chance)
}
