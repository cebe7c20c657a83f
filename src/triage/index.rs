//! The list of bugs, for people and for programs.

use serde_json::{Value, json};

use super::markdown::{code, table};
use super::profile::Verdict;
use super::releases::Release;
use super::report::OTHER;
use super::{Bug, Outcome};

/// The path, within the output, of a bug's file. The most frequent is number 1.
pub(super) fn bug_file(index: usize, extension: &str) -> String {
    format!("bugs/{}.{extension}", index + 1)
}

impl Outcome<'_> {
    /// Such as `3 bugs in 20 findings; 1 skipped`.
    pub fn summary(&self) -> String {
        let members = self.bugs.iter().flat_map(|bug| &bug.members);
        let findings: rustc_hash::FxHashSet<_> = members.map(|member| member.path).collect();
        let count = |n, noun| format!("{n} {noun}{}", if n == 1 { "" } else { "s" });
        let found = format!(
            "{} in {}",
            count(self.bugs.len(), "bug"),
            count(findings.len(), "finding")
        );
        match self.skipped.len() {
            0 => found,
            skipped => format!("{found}; {skipped} skipped"),
        }
    }

    pub(super) fn markdown(&self, releases: &[Release]) -> String {
        let mut header = ["Bug", "Findings", "Failure"].map(String::from).to_vec();
        header.extend(releases.iter().map(|release| code(&release.name)));
        let (mut rows, mut lists) = (vec![header], Vec::new());
        for (index, Bug { report, members }) in self.bugs.iter().enumerate() {
            let fragile = if report.fragilities.is_empty() {
                ""
            } else {
                " (fragile)"
            };
            let mut row = vec![
                format!("[{}]({})", index + 1, bug_file(index, "md")),
                members.len().to_string(),
                report.title(|text| code(text)) + fragile,
            ];
            row.extend(
                report
                    .sample
                    .profile
                    .verdicts
                    .iter()
                    .map(|it| it.cell().into()),
            );
            rows.push(row);
            let mut list = format!("## Findings of bug {}\n\n", index + 1);
            for member in members {
                let note = if member.is_finished {
                    ""
                } else {
                    " (its reduction was cut short)"
                };
                list += &format!(
                    "- {}{note}\n",
                    code(member.path.as_os_str().as_encoded_bytes())
                );
            }
            lists.push(list);
        }

        let mut parts = vec![format!("# {}\n", self.summary()), table(&rows)];
        let mut verdicts = self
            .bugs
            .iter()
            .flat_map(|bug| &bug.report.sample.profile.verdicts);
        if verdicts.any(|&verdict| verdict == Verdict::Other) {
            parts.push(format!("{OTHER}\n"));
        }
        if !self.skipped.is_empty() {
            let mut list = String::from("## Skipped\n\n");
            for (path, reason) in &self.skipped {
                list += &format!(
                    "- {}: {}\n",
                    code(path.as_os_str().as_encoded_bytes()),
                    code(reason)
                );
            }
            parts.push(list);
        }
        parts.extend(lists);
        parts.join("\n")
    }

    pub(super) fn json(&self, releases: &[Release]) -> Value {
        let bug = |(index, Bug { report, members }): (usize, &Bug)| {
            let profile = &report.sample.profile;
            let names = releases.iter().map(|release| release.name.clone());
            let verdicts = names.zip(profile.verdicts.iter().map(|verdict| json!(verdict)));
            let bad = report.bad_releases();
            json!({
                "number": index + 1,
                "title": report.title(str::to_owned),
                "kind": profile.kind,
                "failure": profile.failure,
                "report": bug_file(index, "md"),
                "script": bug_file(index, "sql"),
                "findings": Value::from_iter(members.iter().map(|it| it.path.to_string_lossy())),
                "reduced": Value::from_iter(members.iter().map(|it| String::from_utf8_lossy(&it.sample.script))),
                "releases": Value::Object(verdicts.collect()),
                "first_bad": bad.map(|[first, _]| first),
                "last_bad": bad.map(|[_, last]| last),
                "optimizations": Value::from_iter(profile.switches.iter().map(|it| it.command())),
                "fragile": report.fragilities,
            })
        };
        let release =
            |it: &Release| json!({"name": it.name, "command": it.command, "version": it.banner});
        let skipped = (self.skipped.iter())
            .map(|(path, reason)| json!({"finding": path.to_string_lossy(), "reason": reason}));
        json!({
            "bugs": Value::from_iter(self.bugs.iter().enumerate().map(bug)),
            "releases": Value::from_iter(releases.iter().map(release)),
            "skipped": Value::from_iter(skipped),
        })
    }
}
