//! What a case's folder says about its failure, and the stand-alone test for it.

use std::io;

use sql_reducer::oracle::{Evidence, Failure, Side};

use super::engines::{Engines, accepts};

/// The word that the folder's name starts with.
pub fn kind(evidence: &Evidence) -> &'static str {
    match evidence.failure {
        Failure::Crash { .. } => "crash",
        Failure::Rows => "rows",
        Failure::Logic(_) => "logic",
        _ => "error",
    }
}

/// The line in oracle.txt.
pub fn describe(evidence: &Evidence) -> String {
    let engine = (evidence.side).map_or("the engine".into(), |side| format!("the {side} engine"));
    match &evidence.failure {
        crash @ Failure::Crash { .. } => format!("{engine} crashes: {crash}"),
        other @ (Failure::Rows | Failure::Logic(_)) => other.to_string(),
        error => format!("only {engine} says: {error}"),
    }
}

/// A test for `reducer --test`. It needs only bash and the engines, and for logic sqlgen.
pub fn test_script(evidence: &Evidence, engines: &Engines) -> io::Result<String> {
    let name = |side: Option<Side>| side.map_or("engine".into(), |side| side.to_string());
    let (wrong, right) = (name(evidence.side), name(evidence.side.map(Side::other)));
    let verdict = match &evidence.failure {
        Failure::Crash {
            signal: Some(signal),
            ..
        } => format!("{wrong} &>/dev/null\n(($? == 128 + $(kill -l {signal})))"),
        crash @ Failure::Crash { .. } => reports(&wrong, &crash.to_string()),
        // Some shells print control characters as `cat -v` does.
        Failure::Rows => "set -o pipefail\n\
            rows() { \"$1\" | cat -v | sort | cksum; }\n\
            old_rows=$(rows old) && new_rows=$(rows new) || exit 1\n\
            [[ $old_rows != \"$new_rows\" ]]"
            .into(),
        logic @ Failure::Logic(_) => {
            let words = [
                std::env::current_exe()?.display().to_string(),
                evidence.engine.to_string(),
                format!("Failure: {logic}"),
            ];
            let [sqlgen, engine, line] = words.each_ref().map(|word| shell_words::quote(word));
            format!(
                "sqlgen={sqlgen}\n\
                 [[ -x $sqlgen ]] || sqlgen=sqlgen\n\
                 \"$sqlgen\" hunt {engine} --verify \"$candidate\" 2>/dev/null | grep -qxF {line}"
            )
        }
        error => format!(
            "{} && {right} &>/dev/null",
            reports(&wrong, &error.to_string())
        ),
    };
    let mut script = "#!/bin/bash\n\
        # Interesting while the failure in oracle.txt shows.\n\
        export LC_ALL=C\n\
        candidate=${TEST_CASE_LOCATION:-query.sql}\n"
        .to_owned();
    for (side, engine) in (engines.all()).filter(|_| !matches!(evidence.failure, Failure::Logic(_)))
    {
        let prints_more_digits = evidence.failure == Failure::Rows
            && accepts(engine, "SELECT 1 WHERE length(1.0 / 3) > 17")?;
        let options = match prints_more_digits {
            true => " -cmd '.once /dev/null' -cmd '.dbconfig fp_digits 15' -cmd .output",
            false => "",
        };
        script += &format!(
            "{}() {{ {engine}{options} <\"$candidate\"; }}\n",
            name(side)
        );
    }
    Ok(format!("{script}\n{verdict}\n"))
}

/// A command that looks for the longest part of `message` that is the same in every run.
fn reports(engine: &str, message: &str) -> String {
    let parts = message
        .split(['_', '('])
        .flat_map(|part| part.split(" in "));
    let steady = parts.max_by_key(|part| part.len()).unwrap_or_default();
    let steady = shell_words::quote(steady.trim());
    format!("{engine} 2>&1 >/dev/null | grep -aqiF -- {steady}")
}
