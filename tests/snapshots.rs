//! What the reducer makes of a dozen corpus cases, and in how many oracle runs.
//!
//! After a change to the passes or the search, `UPDATE_EXPECT=1 cargo test --test snapshots`
//! rewrites tests/snapshots/, and the diff shows what the change gained and lost.

use std::path::Path;
use std::process::Command;

use expect_test::expect_file;

fn check(name: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let case = root.join("corpus").join(name);
    let folder = tempfile::tempdir().unwrap();
    // One job and a fixed time-out, so that a busy machine changes no verdict and no count.
    let output = Command::new(env!("CARGO_BIN_EXE_reducer"))
        .current_dir(&folder)
        .args("--jobs 1 --timeout 2m --output result.sql --stats -".split(' '))
        .args([Path::new("--query"), &case.join("original_test.sql")])
        .args([Path::new("--test"), &case.join("test.sh")])
        .output()
        .unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{messages}");

    let stats: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let count = |field: &str| stats[field].as_u64().unwrap();
    // Progress is confirmed by the clock, so the checks vary in number.
    let (tokens, runs) = (count("tokens_after"), count("runs") - count("check_runs"));
    let result = std::fs::read_to_string(folder.path().join("result.sql")).unwrap();
    expect_file![root.join(format!("tests/snapshots/{name}.sql"))]
        .assert_eq(&format!("-- {tokens} tokens, {runs} candidates\n{result}"));
}

macro_rules! snapshots {
    ($($case:ident),* $(,)?) => {$(
        #[test]
        fn $case() {
            check(&stringify!($case).replace('_', "-"));
        }
    )*};
}

// Each of these oracles names its engines by version.
snapshots![
    billing_returning_is_null,
    box_office_replace_trigger,
    cadastre_rtree_not_equal,
    deep_query_window_crash,
    dump_library_reindex,
    fuzzer_nocase_without_rowid,
    fuzzer_real_key_malformed,
    helpdesk_fts5_rebuild,
    migration_trigger_window,
    migrations_rename_under_cte,
    notes_fts4_crash,
    tiny_index_in_affinity,
];
