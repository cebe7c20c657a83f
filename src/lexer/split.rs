//! Where one statement ends, by the rules of the sqlite3 shell.

use std::array;
use std::ops::Range;

use memchr::memchr;

use super::complete::Progress;
use super::{StatementKind, TokenKind, scan};

/// How many bytes `find_landmark` looks at in one step.
const LANES: usize = size_of::<u128>();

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
            Progress::Plain | Progress::Trigger => {
                position = skip_inert(source, position);
                // The usual landmark, which needs no trip through the lexer.
                if progress.can_end() && source.get(position) == Some(&b';') {
                    return (StatementKind::Sql, body_start, position..position + 1);
                }
            }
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

/// The offset of the first landmark outside strings, or else the end of `text`.
///
/// Strings are many and mostly short, so a block is searched without a branch for each: a byte is
/// inside one if the quotes up to it are odd in number.
#[inline]
fn find_landmark(text: &[u8]) -> usize {
    const ONE_PER_LANE: u128 = u128::from_le_bytes([1; LANES]);
    let mut offset = 0;
    let mut in_string = 0;
    while let Some(rest @ [_, ..]) = text.get(offset..) {
        let (quotes, landmarks) = match rest.first_chunk() {
            Some(block) => classify(block),
            None => classify_last(rest),
        };
        let quotes_so_far = (quotes + in_string).wrapping_mul(ONE_PER_LANE);
        let found = landmarks & !quotes_so_far;
        if found != 0 {
            return offset + found.trailing_zeros() as usize / 8;
        }
        offset += LANES;
        in_string = quotes_so_far >> (8 * (LANES - 1)) & 1;
        if quotes == 0 && in_string == 1 {
            let rest = rest.get(LANES..).unwrap_or_default();
            offset += memchr(b'\'', rest).unwrap_or(rest.len());
        }
    }
    text.len()
}

/// One byte for each lane: 1 at each `'`, and 1 where a semicolon, newline, quoted name, comment
/// or named variable starts. It has no branches, so that it compiles to vector comparisons.
#[inline(always)]
fn classify(block: &[u8; LANES + 1]) -> (u128, u128) {
    let (mut quotes, mut landmarks) = ([0; LANES], [0; LANES]);
    // Read as numbers, these are two whole loads; indexing builds one from the other by shifts.
    let ([bytes @ .., _], [_, nexts @ ..]) = (*block, *block);
    let [bytes, nexts] = [bytes, nexts].map(|lanes| u128::from_le_bytes(lanes).to_le_bytes());
    for lane in 0..LANES {
        let (byte, next) = (bytes[lane], nexts[lane]);
        // Similar codes share a comparison: `"#$`, `:;`, and `@` with the backtick.
        let shared = (byte.wrapping_sub(b'"') < 3) | (byte | 1 == b';') | (byte | 0x20 == b'`');
        let comment = (byte == b'-') & (next == b'-') | (byte == b'/') & (next == b'*');
        quotes[lane] = u8::from(byte == b'\'');
        landmarks[lane] = u8::from(shared | (byte == b'[') | (byte == b'\n') | comment);
    }
    (u128::from_le_bytes(quotes), u128::from_le_bytes(landmarks))
}

/// The end of the input, padded to a block.
#[cold]
#[inline(never)]
fn classify_last(rest: &[u8]) -> (u128, u128) {
    classify(&array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0)))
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
