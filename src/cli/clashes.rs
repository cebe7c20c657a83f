//! Refusing to write a result over anything that the user would miss.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::args::Args;
use super::destination::{backups_of, is_backup_of, stream_at};
use super::input;
use super::paths::{FileName, is_same_file, with_journals};

/// `named` are the files that the script and the engines name.
pub fn refuse(args: &Args, query: &Path, named: &[PathBuf]) -> Result<()> {
    let mut taken: Vec<(PathBuf, &str)> = Vec::new();
    taken.extend(args.oracle.test.clone().map(|test| (test, "the oracle")));
    if args.output.is_none() {
        let is_oracle = taken.iter().any(|(test, _)| is_same_file(test, query));
        ensure!(!is_oracle, "--query and --test name the same file");
    }
    taken.push((query.to_owned(), "the input"));
    taken.extend(backups_of(query).map(|backup| (backup, "the backup")));
    let database = args.database.iter().flat_map(|path| with_journals(path));
    taken.extend(database.map(|file| (file, "the database")));
    for engine in args.oracle.engines() {
        taken.push((engine.program().to_owned(), "the engine"));
        for argument in engine.arguments() {
            // A path may also be the value in `--init=FILE`.
            let words = argument.as_encoded_bytes().splitn(2, |&byte| byte == b'=');
            let paths = (words.chain([argument.as_encoded_bytes()]))
                .map(|word| FileName::parse(word).path)
                .filter(|path| path.is_file());
            let files = paths.flat_map(|path| with_journals(&path));
            taken.extend(files.map(|file| (file, "a file that the engine names")));
        }
    }
    let files = named.iter().flat_map(|path| with_journals(path));
    taken.extend(files.map(|file| (file, "a file that the runs use")));

    let outputs = [
        ("--output", &args.output, "the result"),
        ("--stats", &args.stats, "the figures"),
        ("--report", &args.report.report, "the report"),
    ];
    let mut on_stdout = None;
    for (flag, path, role) in outputs {
        let Some(path) = path else { continue };
        if path == "-" {
            if let Some(other) = on_stdout.replace(role) {
                bail!("{flag} would write over {other}");
            }
            continue;
        }
        // A device or a pipe holds nothing to lose.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            continue;
        }
        let victim = (taken.iter().find(|(other, _)| is_same_file(path, other)))
            .map(|&(_, role)| role)
            .or_else(|| is_backup_of(path, query).then_some("the backup"))
            .or_else(|| input::binary_format_of(path));
        if let Some(victim) = victim {
            bail!("{flag} would write over {victim}: {}", path.display());
        }
        if stream_at(path).is_none() {
            taken.push((path.clone(), role));
        }
    }
    Ok(())
}
