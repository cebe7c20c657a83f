//! Reading the script to reduce.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

const LIMIT_GIB: u64 = 1;
const LIMIT: u64 = LIMIT_GIB << 30;

pub const PROGRAM: &str = "a program";

const AS_DATABASE: &str = "give it as --database, and the SQL that fails on it as --query";
const DUMP: &str = "dump it as SQL first";
const UNPACK: &str = "unpack it first";
const NO_SQL: &str = "--query takes a file of SQL";

/// A kind of file that is taken for a script by mistake.
struct Format {
    offset: usize,
    magic: &'static [u8],
    name: &'static str,
    advice: &'static str,
}

const FORMATS: [Format; 15] = {
    const fn at(
        offset: usize,
        magic: &'static [u8],
        name: &'static str,
        advice: &'static str,
    ) -> Format {
        Format {
            offset,
            magic,
            name,
            advice,
        }
    }
    [
        at(0, b"SQLite format 3\0", "a SQLite database", AS_DATABASE),
        at(0, b"\x37\x7f\x06", "a SQLite database's log", NO_SQL),
        at(
            0,
            b"\xd9\xd5\x05\xf9",
            "a SQLite database's journal",
            NO_SQL,
        ),
        at(8, b"DUCK", "a DuckDB database", DUMP),
        at(0, b"PGDMP\x01", "a PostgreSQL archive", DUMP),
        at(0, b"\x1f\x8b\x08", "a gzip-compressed file", UNPACK),
        at(0, b"\x28\xb5\x2f\xfd", "a zstd-compressed file", UNPACK),
        at(0, b"\xfd7zXZ\0", "an xz-compressed file", UNPACK),
        at(0, b"\x5d\0\0", "an lzma-compressed file", UNPACK),
        at(4, b"1AY&SY", "a bzip2-compressed file", UNPACK),
        at(0, b"\x04\x22\x4d\x18", "an lz4-compressed file", UNPACK),
        at(0, b"PK\x03\x04", "a compressed zip archive", UNPACK),
        at(0, b"7z\xbc\xaf\x27\x1c", "a compressed 7z archive", UNPACK),
        at(256, b"\0ustar", "a tar archive", UNPACK),
        at(0, b"\x7fELF", PROGRAM, NO_SQL),
    ]
};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let name = path.display();
    let unreadable = || format!("cannot read {name}");
    let too_large = || format!("{name} is larger than the limit of {LIMIT_GIB} GiB");

    let file = File::open(path).with_context(unreadable)?;
    let mut input = head(&file).with_context(unreadable)?;
    if let Some(format) = format_of(&input) {
        bail!("{name} is {}, not SQL; {}", format.name, format.advice);
    }
    let length = file.metadata().with_context(unreadable)?.len();
    ensure!(length <= LIMIT, too_large());
    input.reserve_exact((length as usize).saturating_sub(input.len()));
    // A pipe has no length to check beforehand.
    (file.take(LIMIT).read_to_end(&mut input)).with_context(unreadable)?;
    ensure!(input.len() as u64 <= LIMIT, too_large());
    ensure!(!input.is_empty(), "{name} is empty: nothing to reduce");
    Ok(input)
}

/// What the file is, if it is a database, an archive or a program.
pub fn binary_format_of(path: &Path) -> Option<&'static str> {
    // Opening a named pipe would block.
    let path = Some(path).filter(|path| path.is_file())?;
    Some(format_of(&head(&File::open(path).ok()?).ok()?)?.name)
}

/// Enough for every magic number.
fn head(file: &File) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    file.take(512).read_to_end(&mut head)?;
    Ok(head)
}

fn format_of(head: &[u8]) -> Option<&'static Format> {
    // Some magic numbers are mere letters, which text may have in that place.
    let is_text = (head.iter()).all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace());
    let has = |format: &&Format| {
        (head.get(format.offset..)).is_some_and(|at| at.starts_with(format.magic))
    };
    FORMATS.iter().find(has).filter(|_| !is_text)
}

/// The likely reason that an oracle refuses `input`, if it is saved in a way that engines misread.
pub fn flaw(input: &[u8]) -> Option<&'static str> {
    if matches!(input, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        return Some("the script is in UTF-16; convert it to UTF-8 with iconv");
    }
    (!input.contains(&b'\n') && input.contains(&b'\r')).then_some(
        "the script's lines end in CR alone, so an engine sees one line; convert it with mac2unix",
    )
}
