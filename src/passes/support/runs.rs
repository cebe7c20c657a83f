//! Walking a script by its balanced runs, for the passes that have no outline.

use super::prelude::*;

/// The tokens of `span`, with each balanced run as one.
pub fn atoms(script: &Script, span: Span) -> impl Iterator<Item = Span> {
    let atom = move |start: usize| {
        let last = || script.closer(start).filter(|&closer| closer < span.end);
        (start < span.end).then(|| start..last().unwrap_or(start) + 1)
    };
    std::iter::successors(atom(span.start), move |previous| atom(previous.end))
}

/// Every balanced run, outer ones first.
pub fn groups(script: &Script) -> impl Iterator<Item = Span> {
    (0..script.tokens().len()).filter_map(|open| Some(open..script.closer(open)? + 1))
}

/// Each statement without its semicolon, then the inside of each run.
pub fn levels(script: &Script) -> impl Iterator<Item = Span> {
    let statements = script.statements().iter().map(|statement| {
        let has_end = script.tokens()[statement.end - 1].kind == T::Semicolon;
        statement.start..statement.end - usize::from(has_end)
    });
    statements.chain(groups(script).map(|run| run.start + 1..run.end - 1))
}

/// `span` cut behind each `separator` that is in no run.
pub fn pieces(script: &Script, span: Span, separator: T) -> Vec<Span> {
    let is_last =
        |atom: &Span| atom.end == span.end || script.tokens()[atom.start].kind == separator;
    let mut start = span.start;
    let ends = atoms(script, span.clone())
        .filter(is_last)
        .map(|atom| atom.end);
    ends.map(|end| std::mem::replace(&mut start, end)..end)
        .collect()
}

/// The halves of `span`, their halves and so on down to its atoms: the chunks that ddmin tries.
pub fn bisect(script: &Script, span: Span) -> Vec<Span> {
    let atoms: Vec<_> = atoms(script, span).collect();
    let (mut chunks, mut pending) = (Vec::new(), vec![&atoms[..]]);
    while let Some(whole) = pending.pop() {
        match whole {
            [] => {}
            [only] => chunks.push(only.clone()),
            [first, .., last] => {
                chunks.extend((whole.len() < atoms.len()).then_some(first.start..last.end));
                pending.extend(<[_; 2]>::from(whole.split_at(whole.len() / 2)));
            }
        }
    }
    chunks
}
