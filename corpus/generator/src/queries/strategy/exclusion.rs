//! A list of substrings that were last seen in a meaningless query.

use rustc_hash::FxHashSet;

use super::Example;
use crate::queries::grammar::Query;

pub struct ExclusionList {
    length: usize,
    ngrams: FxHashSet<Vec<u8>>,
}

impl ExclusionList {
    pub fn train(examples: &[Example], length: usize) -> ExclusionList {
        let mut ngrams = FxHashSet::default();
        // Ending on a meaningless query would list `SELECT x0`, and so exclude every query.
        let last = examples.iter().rposition(|(_, meaningful)| *meaningful);
        for (query, meaningful) in &examples[..last.map_or(0, |last| last + 1)] {
            for ngram in query.to_string().as_bytes().windows(length) {
                if *meaningful {
                    ngrams.remove(ngram);
                } else {
                    ngrams.insert(ngram.to_vec());
                }
            }
        }
        ExclusionList { length, ngrams }
    }

    pub fn admits(&self, query: &Query) -> bool {
        let sql = query.to_string();
        // From the end, since the start is common to many meaningful queries.
        !sql.as_bytes()
            .windows(self.length)
            .rev()
            .any(|ngram| self.ngrams.contains(ngram))
    }
}
