//! Reading the script to reduce.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const LIMIT_GIB: u64 = 1;
const LIMIT: u64 = LIMIT_GIB << 30;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let name = path.display();
    let unreadable = || format!("cannot read {name}");
    let too_large = || format!("{name} is larger than the limit of {LIMIT_GIB} GiB");

    let file = File::open(path).with_context(unreadable)?;
    let length = file.metadata().with_context(unreadable)?.len();
    ensure!(length <= LIMIT, too_large());
    let mut input = Vec::with_capacity(length as usize);
    // A pipe has no length to check beforehand.
    (file.take(LIMIT + 1).read_to_end(&mut input)).with_context(unreadable)?;
    ensure!(input.len() as u64 <= LIMIT, too_large());
    ensure!(!input.is_empty(), "{name} is empty: nothing to reduce");
    Ok(input)
}

/// Engines read UTF-8, so this is the likely reason when the oracle refuses such a file.
pub fn is_utf16(input: &[u8]) -> bool {
    matches!(input, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}
