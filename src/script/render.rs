//! Applies changes to a script, giving the text that the oracle reads.

use std::ops::Range;
use std::sync::Arc;

use super::edit::splices;
use super::spacing::Spacer;
use super::token::{self, Token};
use super::{Change, Script, Span};
use crate::dialect::Role;

impl Script {
    /// The script after `changes`. Untidy gaps stay as they are, since a bug may need them.
    ///
    /// Changes that would turn a shell line or a line of data into SQL, or the reverse, change nothing.
    pub fn apply<'a>(&self, changes: impl IntoIterator<Item = &'a Change>) -> Self {
        let changes: Vec<_> = changes.into_iter().collect();
        let end = self.tokens.len();
        let mut writer = Writer::new(self, 0..end + 1);
        for change in &changes {
            if let Change::Tidy(gaps) = change {
                writer.keep_gap[gaps.clone()].fill(false);
            }
        }
        writer.write(0..end, &changes);
        writer.gap(writer.spacer.at_end(), Some(end), true);

        // Lexing again makes the tokens those of the bytes, whatever an edit did to the statements.
        let mut script = Self::in_dialect(Arc::new(writer.text), self.dialect);
        let lines = script.tokens.iter().filter(|token| token.is_line());
        let lines = lines.map(|line| (line.role, line.bytes()));
        if !lines.eq(writer.lines) {
            return self.clone();
        }
        if script.tokens.len() == writer.ids.len() {
            for (token, id) in script.tokens.iter_mut().zip(writer.ids) {
                token.id = id;
            }
            script.next_id = writer.next_id;
        }
        script
    }

    /// The SQL of `span` after those of `changes` that lie inside it.
    pub fn spell<'a>(&self, span: Span, changes: impl IntoIterator<Item = &'a Change>) -> Vec<u8> {
        let mut writer = Writer::new(self, 0..0);
        writer.write(span, &changes.into_iter().collect::<Vec<_>>());
        writer.text
    }
}

struct Writer<'a> {
    source: &'a Script,
    /// By token of the source: whether the gap before it is copied. Absent means no.
    keep_gap: Vec<bool>,
    spacer: Spacer,
    /// Whether tokens were deleted or added since the last token was copied.
    at_joint: bool,
    /// Comments that stood between deleted tokens.
    orphans: Vec<u8>,
    text: Vec<u8>,
    /// Where in `text` shell lines and lines of data were written.
    lines: Vec<(Role, Range<usize>)>,
    ids: Vec<u32>,
    next_id: u32,
}

impl<'a> Writer<'a> {
    fn new(source: &'a Script, gaps: Span) -> Self {
        Self {
            source,
            keep_gap: gaps.map(|index| !source.is_tidy(index)).collect(),
            spacer: Spacer::new(source.dialect),
            at_joint: false,
            orphans: Vec::new(),
            text: Vec::new(),
            lines: Vec::new(),
            ids: Vec::new(),
            next_id: source.next_id,
        }
    }

    fn write(&mut self, whole: Span, changes: &[&Change]) {
        let mut at = whole.start;
        for (span, text) in splices(changes) {
            let overlaps = span.start < at;
            let is_outside = span.start < whole.start || whole.end < span.end;
            if is_outside || overlaps && (span.end <= at || !text.is_empty()) {
                continue;
            }
            if !overlaps {
                self.copy(at..span.start);
            }
            self.skip(at.max(span.start)..span.end);
            at = span.end;
            // A token that is only respelled stays the same token to the search.
            let old = (span.len() == 1).then(|| self.source.tokens[span.start]);
            if let Some(row) = old.filter(|old| old.role == Role::DataLine && text.ends_with(b"\n"))
            {
                self.push(&row, text, None);
                continue;
            }
            let mut heir = old.map(|old| old.id);
            for mut token in token::lex(text, self.source.dialect) {
                token.id = heir.take().unwrap_or(self.next_id);
                self.next_id += 1;
                self.push(&token, &text[token.bytes()], None);
            }
        }
        self.copy(at..whole.end);
    }

    fn copy(&mut self, span: Span) {
        let source = self.source;
        for index in span {
            self.push(&source.tokens[index], source.spelling(index), Some(index));
            self.at_joint = false;
        }
    }

    fn skip(&mut self, span: Span) {
        self.at_joint = true;
        for gap in span.filter_map(|index| kept_gap(self.source, &self.keep_gap, index)) {
            if !gap.trim_ascii().is_empty() {
                self.orphans.extend(gap);
            }
        }
    }

    fn push(&mut self, token: &Token, spelling: &[u8], index: Option<usize>) {
        let line_ended = self.spacer.ends_line();
        let ordinary = self.spacer.before(token, spelling);
        let needs_line = line_ended || self.spacer.ends_line();
        self.gap(ordinary, index, needs_line);
        if token.is_line() {
            let start = self.text.len();
            self.lines.push((token.role, start..start + spelling.len()));
        }
        self.text.extend(spelling);
        self.ids.push(token.id);
    }

    fn gap(&mut self, ordinary: &[u8], index: Option<usize>, needs_line: bool) {
        let kept = index.and_then(|index| kept_gap(self.source, &self.keep_gap, index));
        match kept {
            Some(kept) if !self.at_joint => self.text.extend(kept),
            Some(kept) if self.orphans.is_empty() && kept.trim_ascii().is_empty() => {
                let unsafe_here = kept.is_empty() || needs_line || self.text.is_empty();
                self.text.extend(if unsafe_here { ordinary } else { kept });
            }
            None if self.orphans.is_empty() => self.text.extend(ordinary),
            _ => {
                // Without a space, `-` and `-- c` would be one comment.
                let space = if needs_line { ordinary } else { b" " };
                self.orphans.extend(kept.unwrap_or_default());
                if !self.text.is_empty() {
                    self.text.extend(space);
                }
                self.text
                    .extend(std::mem::take(&mut self.orphans).trim_ascii_start());
                if needs_line && !self.text.ends_with(b"\n") {
                    self.text.extend(ordinary);
                }
            }
        }
    }
}

fn kept_gap<'a>(source: &'a Script, keep_gap: &[bool], index: usize) -> Option<&'a [u8]> {
    (keep_gap.get(index) == Some(&true)).then(|| source.gap(index))
}
