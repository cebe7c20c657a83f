//! Verdicts by the hash of what was judged.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

/// Stands for a script. At 128 bits, two scripts never share one by chance.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Digest(u128);

impl Digest {
    pub fn of(script: &[u8]) -> Self {
        Self(xxh3_128(script))
    }

    /// Stands for two more runs of the same script, whose verdicts are kept apart from its own.
    pub fn twins(self) -> [Self; 2] {
        [1, 2].map(|twin| Self(self.0 ^ twin))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    Refused,
    TimedOut,
}

pub type Cache = FxHashMap<Digest, Verdict>;
