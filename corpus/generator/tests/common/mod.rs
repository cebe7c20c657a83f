use std::path::Path;
use std::process::{Command, Output};

pub fn sqlgen(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sqlgen"));
    command
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap()
}

/// The standard output of a run that must succeed.
pub fn stdout(folder: &Path, arguments: &[&str]) -> String {
    let output = sqlgen(folder, arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn assert_refused(folder: &Path, arguments: &[&str], cause: &str) {
    let output = sqlgen(folder, arguments);
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), message.lines().count()),
        (Some(1), 1),
        "{message}"
    );
    assert!(message.contains(cause), "{message}");
}
