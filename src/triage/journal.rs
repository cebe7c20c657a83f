//! Finished work, kept so that a later run does only what is new.

use std::fs::{File, TryLockError};
use std::hash::Hash;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Mutex;

use bstr::ByteSlice;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::Xxh3;

/// Answers by the digest of their question. The default one keeps them in memory only.
///
/// The file has a line for each: the digest, a space and JSON. It is only appended to, so a kill
/// can at most tear the last line, which then reads as not done.
#[derive(Default)]
pub struct Journal {
    answers: Mutex<FxHashMap<u128, Vec<u8>>>,
    file: Option<Mutex<File>>,
}

impl Journal {
    /// Opens or makes the file, and keeps other processes out of it.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        let mut file = (File::options().read(true).append(true).create(true)).open(path)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another triage is using it"));
        }
        let mut text = Vec::new();
        file.read_to_end(&mut text)?;
        if text.last().is_some_and(|&byte| byte != b'\n') {
            file.write_all(b"\n")?;
        }
        let answers = text.lines().filter_map(|line| {
            let (key, answer) = line.split_once_str(" ")?;
            let key = u128::from_str_radix(key.to_str().ok()?, 16).ok()?;
            Some((key, answer.to_vec()))
        });
        Ok(Self {
            answers: Mutex::new(answers.collect()),
            file: Some(Mutex::new(file)),
        })
    }

    /// The known answer to `question`, or else that of `work`. An error is not remembered.
    pub(super) fn remember<T: Serialize + DeserializeOwned>(
        &self,
        question: impl Hash,
        work: impl FnOnce() -> io::Result<T>,
    ) -> io::Result<T> {
        let key = digest((env!("CARGO_PKG_VERSION"), question));
        let known = self.answers.lock().unwrap().get(&key).cloned();
        if let Some(answer) = known.and_then(|json| serde_json::from_slice(&json).ok()) {
            return Ok(answer);
        }
        let answer = work()?;
        let json = serde_json::to_string(&answer)?;
        if let Some(file) = &self.file {
            let line = format!("{key:032x} {json}\n");
            file.lock().unwrap().write_all(line.as_bytes())?;
        }
        self.answers.lock().unwrap().insert(key, json.into());
        Ok(answer)
    }
}

pub(super) fn digest(value: impl Hash) -> u128 {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.digest128()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_cut_at_any_byte_keeps_its_whole_lines_and_takes_more() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal");
        let ask = |question: u8, fresh: &str| {
            let journal = Journal::open(&path).unwrap();
            journal.remember(question, || Ok(fresh.to_owned())).unwrap()
        };
        ask(1, "first");
        let first_line = std::fs::read(&path).unwrap().len();
        ask(2, "second");
        let whole = std::fs::read(&path).unwrap();
        for length in first_line..whole.len() - 1 {
            std::fs::write(&path, &whole[..length]).unwrap();
            assert_eq!(ask(1, "redone"), "first");
            assert_eq!(ask(2, "redone"), "redone");
            assert_eq!(ask(2, "redone twice"), "redone");
        }
    }
}
