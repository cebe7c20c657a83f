//! Users' text in Markdown, such that it stays text.

use bstr::ByteSlice;

/// A fenced block, whose fence is longer than any run of backticks in `text`.
pub fn block(language: &str, text: &[u8]) -> String {
    let text = visible(text, &['\n', '\t']);
    let fence = "`".repeat(3.max(longest_backticks(&text) + 1));
    let end = if text.ends_with('\n') { "" } else { "\n" };
    format!("{fence}{language}\n{text}{end}{fence}\n")
}

/// A code span on one line.
pub fn code(text: impl AsRef<[u8]>) -> String {
    let text = visible(text.as_ref(), &[]);
    let fence = "`".repeat(longest_backticks(&text) + 1);
    let pad = if fence.len() > 1 || text.is_empty() {
        " "
    } else {
        ""
    };
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// A table whose first row is the header. Users' text in a cell must come from [`code`].
pub fn table(rows: &[Vec<String>]) -> String {
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row.iter().map(|cell| cell_of(cell)).collect();
        format!("| {} |\n", cells.join(" | "))
    };
    let mut lines: Vec<_> = rows.iter().map(line).collect();
    lines.insert(1, format!("|{}\n", "---|".repeat(rows[0].len())));
    lines.concat()
}

/// Renderers disagree on whether a backslash can escape the one before a bar, so a space parts them.
fn cell_of(text: &str) -> String {
    text.replace("\\|", "\\ |").replace('|', "\\|")
}

/// `text` with escapes for control characters other than `kept`, and for bytes that are not UTF-8.
pub fn visible(text: &[u8], kept: &[char]) -> String {
    let mut shown = String::new();
    for chunk in ByteSlice::utf8_chunks(text) {
        for c in chunk.valid().chars() {
            match c.is_control() && !kept.contains(&c) {
                true => shown.extend(c.escape_default()),
                false => shown.push(c),
            }
        }
        shown += &chunk.invalid().escape_ascii().to_string();
    }
    shown
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_gets_out_of_its_block_span_or_cell() {
        assert_eq!(block("sql", b"a\n```\n# b"), "````sql\na\n```\n# b\n````\n");
        assert_eq!(
            block("", b"\x1b[2J\xff\r\n"),
            "```\n\\u{1b}[2J\\xff\\r\n```\n"
        );
        assert_eq!(code("`<b>\n"), "`` `<b>\\n ``");
        let rows = [vec!["a".into()], vec![code("1 || 2")]];
        assert_eq!(table(&rows), "| a |\n|---|\n| `1 \\|\\| 2` |\n");
    }
}
