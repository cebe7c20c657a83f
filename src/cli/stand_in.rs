//! A byte-level strategy that stands in until the cascade exists.

use std::sync::Arc;

use sql_reducer::search::{Candidate, Strategy, Text};

pub fn names() -> impl Iterator<Item = &'static str> {
    ["chunks"].into_iter()
}

/// Deletes ever shorter runs of bytes, until no single byte can go.
#[derive(Clone)]
pub struct Cascade {
    best: Text,
    candidate: Option<Candidate>,
    at: usize,
    width: usize,
    shrank: bool,
}

fn text(bytes: Arc<Vec<u8>>) -> Text {
    let tokens = bytes.len();
    Text { bytes, tokens }
}

impl Cascade {
    pub fn new(input: Arc<Vec<u8>>, _: &[String]) -> Self {
        let mut chunks = Self {
            width: input.len().div_ceil(2),
            best: text(input),
            candidate: None,
            at: 0,
            shrank: false,
        };
        chunks.propose();
        chunks
    }

    fn propose(&mut self) {
        let length = self.best.tokens;
        if self.at >= length && (self.width > 1 || self.shrank) {
            (self.at, self.width, self.shrank) = (0, self.width.div_ceil(2), false);
        }
        self.candidate = (self.at < length).then(|| {
            let mut bytes = self.best.bytes.to_vec();
            bytes.drain(self.at..length.min(self.at + self.width));
            Candidate {
                text: text(bytes.into()),
                pass: "chunks",
                chance: (self.at * 7 % 11) as f32 / 10.0,
            }
        });
    }
}

impl Strategy for Cascade {
    fn candidate(&self) -> Option<&Candidate> {
        self.candidate.as_ref()
    }

    fn advance(&mut self, accepted: bool) {
        match self.candidate.take().filter(|_| accepted) {
            Some(candidate) => (self.best, self.shrank) = (candidate.text, true),
            None => self.at += self.width,
        }
        self.propose();
    }

    fn best(&self) -> &Text {
        &self.best
    }
}
