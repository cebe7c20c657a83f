//! How the sqlite3 shell reads a dot-command.

/// The words of a dot-command. Quotes group, and backslashes work only in double quotes.
///
/// ```
/// let words = sql_reducer::database::arguments(br#"a 'b c' "\x64\057\"""#);
/// assert_eq!(words, [&b"a"[..], b"b c", b"d/\""]);
/// ```
pub fn arguments(mut line: &[u8]) -> Vec<Vec<u8>> {
    let mut words = Vec::new();
    while let Some(&first) = line.trim_ascii_start().first() {
        let is_quoted = matches!(first, b'\'' | b'"');
        line = &line.trim_ascii_start()[usize::from(is_quoted)..];
        let mut word = Vec::new();
        while let Some(&byte) = line.split_off_first() {
            match byte {
                _ if is_quoted && byte == first => break,
                _ if !is_quoted && byte.is_ascii_whitespace() => break,
                b'\\' if first == b'"' => word.push(unescape(&mut line)),
                _ => word.push(byte),
            }
        }
        words.push(word);
    }
    words
}

/// Takes what follows a backslash.
fn unescape(line: &mut &[u8]) -> u8 {
    let (radix, most) = match line.first() {
        Some(b'0'..=b'7') => (8, 3),
        _ => match line.split_off_first().copied().unwrap_or(b'\\') {
            b'x' => (16, 2),
            b'n' => return b'\n',
            b'r' => return b'\r',
            b't' => return b'\t',
            other => return other,
        },
    };
    let digits = line
        .iter()
        .take(most)
        .map_while(|&digit| char::from(digit).to_digit(radix));
    let (length, value) = digits.fold((0, 0), |(length, value), digit| {
        (length + 1, value * radix + digit)
    });
    *line = &line[length..];
    value as u8
}
