//! One bug as Markdown that can be pasted into a forum.

use std::io;
use std::sync::Arc;

use super::Lab;
use super::fragility::Fragility;
use super::groups::Sample;
use super::markdown::{block, code, table, visible};
use super::profile::{Kind, Verdict};
use super::readable::readable;
use super::releases::Release;
use super::shape::Shape;
use crate::script::Script;

/// More rows than this help no reader.
const MOST_LINES: usize = 40;

/// All that is known of one bug.
pub struct Report<'a> {
    /// With the script as people would write it.
    pub(super) sample: Sample,
    pub(super) fragilities: Vec<Fragility>,
    /// The constructs that name the bug.
    highlights: Vec<String>,
    releases: &'a [Release],
    test_command: Option<String>,
}

impl<'a> Report<'a> {
    /// The report on a reduced script, in the first setup in which it fails.
    pub fn on(script: &[u8], lab: &'a Lab) -> io::Result<Self> {
        let mut setups = 0..lab.harness.setups();
        let setup = loop {
            // With none left, the report will say that the failure comes and goes.
            let Some(setup) = setups.next() else { break 0 };
            if lab.with_judge(script, setup, |judge| judge(b""))? == Some(false) {
                break setup;
            }
        };
        Self::new(&[&Sample::new(script.into(), setup, lab)?], lab)
    }

    /// Makes the script of the group's first member readable, and looks at how sturdy its failure is.
    pub(super) fn new(group: &[&Sample], lab: &'a Lab) -> io::Result<Self> {
        let sample = group[0];
        let Sample { script, setup, .. } = sample;
        let mended = lab.remember(("readable", script, setup), || {
            lab.with_judge(script, *setup, |judge| {
                let quick = readable(script, judge)?;
                let is_same_bug = |script: &[u8]| {
                    io::Result::Ok(lab.profile(script, *setup)?.agrees_with(&sample.profile))
                };
                match is_same_bug(&quick)? {
                    true => Ok(quick),
                    false => readable(script, |step| Ok(judge(step)? && is_same_bug(step)?)),
                }
            })
        })?;
        let shapes: Vec<_> = group.iter().map(|member| &member.shape).collect();
        let highlights = Shape::highlights(&shapes);
        let sample = Sample::new(mended.unwrap_or_else(|| script.to_vec()), *setup, lab)?;
        let question = ("fragilities", &sample.script, setup);
        Ok(Self {
            fragilities: lab.remember(question, || lab.fragilities(&sample))?,
            sample,
            highlights,
            releases: &lab.releases,
            test_command: lab.harness.test_command(),
        })
    }

    /// One line, with `quote` applied to whatever comes from the script or the engine.
    pub fn title(&self, quote: impl Fn(&str) -> String) -> String {
        let profile = &self.sample.profile;
        let mut title = String::from(match profile.kind {
            Kind::Crash => "Crash",
            Kind::Error => "Error",
            Kind::MissingFeature => "Missing feature",
            Kind::WrongResult => "Wrong result",
            Kind::Elusive => "Failure that did not show again",
            Kind::FailedTest => "Failure",
        });
        if !profile.failure.is_empty() {
            title += &format!(" ({})", quote(&format!("{:.100}", profile.failure)));
        }
        let highlights: Vec<_> = self.highlights.iter().map(|it| quote(it)).collect();
        if !highlights.is_empty() {
            title += &format!(" with {}", highlights.join(", "));
        }
        title
    }

    /// The first and the last release that show the bug.
    pub fn bad_releases(&self) -> Option<[&str; 2]> {
        let run = &self.releases[self.sample.profile.bad_run()];
        Some([&run.first()?.name, &run.last()?.name])
    }

    /// The whole report.
    pub fn markdown(&self) -> String {
        let script = &self.sample.script;
        let mut parts = vec![
            format!("# {}\n", self.title(|text| code(text))),
            block("sql", script),
        ];
        if visible(script, &['\n', '\t']).as_bytes() != &script[..] {
            parts.push("Backslash escapes above stand for bytes that cannot be shown.\n".into());
        }
        parts.extend(self.command());
        if self.sample.profile.kind != Kind::Elusive {
            parts.extend(self.answers());
        }
        parts.extend(self.versions());
        parts.extend(self.optimizations());
        if !self.fragilities.is_empty() {
            let reasons: Vec<_> = self.fragilities.iter().map(|it| it.explanation()).collect();
            parts.push(format!(
                "**This result is fragile.** {}\n",
                reasons.join(" ")
            ));
        }
        parts.join("\n")
    }

    fn command(&self) -> Option<String> {
        let faulty = self.sample.profile.faulty.map(|it| &self.releases[it]);
        let on_engine = faulty.map(|release| format!("{} < query.sql", release.command));
        let command = self.test_command.clone().or(on_engine)?;
        Some(format!("Save it as query.sql and run {}.\n", code(command)))
    }

    fn answers(&self) -> Vec<String> {
        let profile = &self.sample.profile;
        let on = |release: Option<usize>| {
            release.map_or(String::new(), |it| {
                format!(", on {}", code(&self.releases[it].name))
            })
        };
        let mut parts = Vec::new();
        let script = Script::new(Arc::clone(&self.sample.script));
        let last = script
            .statements()
            .last()
            .map(|last| script.slice(last.clone()));
        let is_last =
            |statement: &&String| last.is_some_and(|last| last.starts_with(statement.as_bytes()));
        if let Some(statement) = profile.statement.as_ref().filter(|it| !is_last(it)) {
            parts.push(format!(
                "The output is that of:\n\n{}",
                block("sql", statement.as_bytes())
            ));
        }
        parts.push(match (&profile.expected, &profile.partner) {
            (Some(expected), Some(partner)) => format!(
                "This query must agree with it:\n\n{}\n**Expected**, as that query gives:\n\n{}",
                block("sql", partner.as_bytes()),
                output(expected)
            ),
            (Some(expected), None) if profile.sound.is_none() => {
                format!(
                    "**Expected**, as with the optimizations off:\n\n{}",
                    output(expected)
                )
            }
            (Some(expected), None) => {
                format!("**Expected**{}:\n\n{}", on(profile.sound), output(expected))
            }
            (None, _) => match profile.kind {
                Kind::Crash => "**Expected:** no crash.\n".into(),
                Kind::FailedTest => "**Expected:** the test sees no bug.\n".into(),
                _ => "**Expected:** no such message.\n".into(),
            },
        });
        parts.push(match &profile.actual {
            Some(actual) => format!("**Actual**{}:\n\n{}", on(profile.faulty), output(actual)),
            None => "**Actual:** it sees the bug, and exits with 0.\n".into(),
        });
        parts
    }

    fn versions(&self) -> Vec<String> {
        if self.releases.is_empty() {
            return Vec::new();
        }
        let verdicts = &self.sample.profile.verdicts;
        let mut rows = vec![vec!["Release".into(), "Result".into(), "Version".into()]];
        for (release, verdict) in self.releases.iter().zip(verdicts) {
            // The rest is the tail of a hash, or the compiler.
            let banner = release.banner.as_ref().map(|it| code(format!("{it:.45}")));
            rows.push(vec![
                code(&release.name),
                verdict.cell().into(),
                banner.unwrap_or_default(),
            ]);
        }
        let mut parts = vec![table(&rows)];
        if let Some([first, last]) = self.bad_releases().filter(|_| self.releases.len() > 1) {
            let run = self.sample.profile.bad_run();
            let oldest = if run.start == 0 {
                ", the oldest tried"
            } else {
                ""
            };
            let newest = if run.end == verdicts.len() {
                ", the newest tried"
            } else {
                ""
            };
            let (first, last) = (code(first), code(last));
            parts.push(format!(
                "First bad release: {first}{oldest}. Last bad release: {last}{newest}.\n"
            ));
        }
        if verdicts.contains(&Verdict::Other) {
            parts.push(format!("{OTHER}\n"));
        }
        parts
    }

    fn optimizations(&self) -> Option<String> {
        let ways: Vec<_> = (self.sample.profile.switches.iter())
            .map(|switch| match switch.name() {
                Some(name) => format!("{} (no {name})", code(switch.command())),
                None => code(switch.command()),
            })
            .collect();
        (!ways.is_empty()).then(|| format!("It vanishes after {}.\n", ways.join(" or ")))
    }
}

pub(super) const OTHER: &str =
    "A release marked ? cannot run the script, or gives an answer that tells nothing.";

impl Verdict {
    pub(super) fn cell(self) -> &'static str {
        match self {
            Self::Bad => "**bad**",
            Self::Good => "good",
            Self::Other => "?",
        }
    }
}

fn output(answer: &str) -> String {
    let mut lines: Vec<_> = answer
        .split('\n')
        .map(|line| format!("{line:.500}\n"))
        .collect();
    if lines.len() > MOST_LINES {
        let rest = format!("({} more lines)", lines.len() - MOST_LINES);
        lines.splice(MOST_LINES.., [rest]);
    }
    block("", lines.concat().as_bytes())
}
