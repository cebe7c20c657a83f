//! Where one statement ends, by the rules of the sqlite3 shell.

use std::ops::Range;

use super::complete::Progress;
use super::{StatementKind, TokenKind, scan};

/// The kind, first significant byte and terminator of the statement at `start`.
pub fn split(source: &[u8], start: usize) -> (StatementKind, usize, Range<usize>) {
    let mut progress = Progress::Start;
    let mut body_start = source.len();
    let mut line_comment_end = None;
    let mut position = start;
    while position < source.len() {
        let (kind, end) = TokenKind::at(source, position);
        let token = position..end;
        position = end;
        if kind == TokenKind::LineComment {
            line_comment_end = Some(end);
        }
        if kind.is_trivia() {
            continue;
        }
        if progress == Progress::Start {
            body_start = token.start;
            if matches!(source[body_start], b'.' | b'#') && starts_line(source, body_start) {
                return (
                    StatementKind::ShellLine,
                    body_start,
                    line_ending(source, body_start),
                );
            }
        }
        // The shell reads `GO` as a `;` put at the end of the line above, where a comment hides it.
        if let Some(line) = go_line(source, token.clone())
            && progress.can_end()
            && (progress == Progress::Start || line_comment_end != Some(line.start - 1))
        {
            return (StatementKind::Sql, body_start, line);
        }
        progress = progress.after(kind);
        match progress {
            Progress::Start => return (StatementKind::Sql, body_start, token),
            Progress::Plain | Progress::Trigger => position = skip_inert(source, position),
            _ => {}
        }
    }
    (StatementKind::Sql, body_start, position..position)
}

/// From a token boundary, passes over the tokens that can neither be nor hide a terminator.
#[inline]
fn skip_inert(source: &[u8], mut position: usize) -> usize {
    let landmark = position + find_landmark(&source[position..]);
    if source.get(landmark) != Some(&b'$') {
        return landmark;
    }
    // Only the tokens before it tell `$a(;)`, a variable, from `b$a(;)`.
    loop {
        match TokenKind::at(source, position) {
            (_, end) if end <= landmark => position = end,
            _ => return position,
        }
    }
}

/// The offset of the first semicolon, newline, quote, comment or named variable, or else the end.
#[inline]
fn find_landmark(text: &[u8]) -> usize {
    const LANES: usize = size_of::<u128>();
    let mut offset = 0;
    // Written without branches, so that a block compiles to vector comparisons.
    while let Some(block) = text[offset..].first_chunk::<{ LANES + 1 }>() {
        let mut hits = [0; LANES];
        for lane in 0..LANES {
            hits[lane] = u8::from(is_landmark(block[lane], block[lane + 1]));
        }
        match u128::from_le_bytes(hits) {
            0 => offset += LANES,
            hits => return offset + hits.trailing_zeros() as usize / 8,
        }
    }
    (offset..text.len())
        .find(|&at| is_landmark(text[at], text.get(at + 1).copied().unwrap_or(0)))
        .unwrap_or(text.len())
}

#[inline(always)]
fn is_landmark(byte: u8, next: u8) -> bool {
    let quote = (byte == b'\'') | (byte == b'"') | (byte == b'`') | (byte == b'[');
    let variable = (byte == b'$') | (byte == b'@') | (byte == b':') | (byte == b'#');
    let comment = (byte == b'-') & (next == b'-') | (byte == b'/') & (next == b'*');
    (byte == b';') | (byte == b'\n') | quote | variable | comment
}

/// The whole line, if `token` is a `GO` or `/` with only trivia around it.
#[inline]
fn go_line(source: &[u8], token: Range<usize>) -> Option<Range<usize>> {
    if !matches!(source[token.clone()], [b'/'] | [b'g' | b'G', b'o' | b'O']) {
        return None;
    }
    let before = source[..token.start].iter().rev();
    let indent = before
        .take_while(|&&byte| byte != b'\n' && scan::is_space(byte))
        .count();
    let line_start = token.start - indent;
    if !starts_line(source, line_start) {
        return None;
    }
    let ending = line_ending(source, token.end);
    let mut rest = &source[token.end..ending.start];
    loop {
        rest = match rest {
            [] | [b'-', b'-', ..] => return Some(line_start..ending.end),
            [b'/', b'*', ..] => &rest[scan::closed_comment_length(rest)?..],
            [byte, rest @ ..] if scan::is_space(*byte) => rest,
            _ => return None,
        }
    }
}

fn starts_line(source: &[u8], position: usize) -> bool {
    matches!(source[..position], [] | [.., b'\n'])
}

/// The next newline, or an empty range at the end of the input.
fn line_ending(source: &[u8], position: usize) -> Range<usize> {
    let end = position + scan::line_length(&source[position..]);
    end..source.len().min(end + 1)
}
