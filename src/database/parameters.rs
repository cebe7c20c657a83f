//! Putting the values of `.parameter set` where they are used.

use rusqlite::Connection;
use rustc_hash::FxHashMap;

use super::arguments;
use super::literal::{Encoding, push_value};
use crate::lexer::{self, Keyword, StatementKind, TokenKind};

/// `script` without its `.parameter` lines, and with a literal for each parameter that they set.
pub fn inline(connection: &Connection, encoding: Encoding, script: &[u8]) -> Vec<u8> {
    let mut values = FxHashMap::default();
    let mut inlined = Vec::new();
    for statement in lexer::statements(script) {
        let text = &script[statement.span()];
        if statement.kind == StatementKind::Sql {
            substitute(&mut inlined, text, &values);
            continue;
        }
        let words = arguments(&script[statement.body()]);
        let words: Vec<_> = words.iter().map(Vec::as_slice).collect();
        let is_parameter = |word: &[u8]| word.len() >= 4 && b".parameter".starts_with(word);
        match words[..] {
            [command, ..] if !is_parameter(command) => inlined.extend(text),
            [_, b"set", name, value] => {
                _ = values.insert(name.to_vec(), literal(connection, encoding, value))
            }
            [_, b"unset", name] => _ = values.remove(name),
            [_, b"clear"] => values.clear(),
            [_, b"init"] => {}
            _ => inlined.extend(text),
        }
        if !inlined.is_empty() && !inlined.ends_with(b"\n") {
            inlined.push(b'\n');
        }
    }
    inlined
}

/// The shell takes a value as an expression if it can, and otherwise as text.
fn literal(connection: &Connection, encoding: Encoding, value: &[u8]) -> Vec<u8> {
    let expression = [b"(", value, b")"].concat();
    let select = format!("VALUES{}", String::from_utf8_lossy(&expression));
    let mut sql = Vec::new();
    let Ok(mut select) = connection.prepare(&select) else {
        push_value(&mut sql, rusqlite::types::ValueRef::Text(value), encoding);
        return sql;
    };
    // A query may never end, so it is left to the engine, whose runs have limits.
    let is_query =
        lexer::tokenize(value).any(|token| token.kind == TokenKind::Keyword(Keyword::Select));
    if is_query
        || select
            .query_row([], |row| {
                row.get_ref(0).map(|it| push_value(&mut sql, it, encoding))
            })
            .is_err()
    {
        return expression;
    }
    // `1-?` must not become a comment.
    if sql.starts_with(b"-") {
        [b"(", &sql[..], b")"].concat()
    } else {
        sql
    }
}

fn substitute(inlined: &mut Vec<u8>, statement: &[u8], values: &FxHashMap<Vec<u8>, Vec<u8>>) {
    // A bare `?` takes the number after the highest so far, and so does each new name.
    let (mut highest, mut named) = (0_usize, rustc_hash::FxHashSet::default());
    let mut follows_value = false;
    for token in lexer::tokenize(statement) {
        let text = &statement[token.span()];
        let value = match text {
            _ if token.kind != TokenKind::Variable => None,
            b"?" => {
                highest = highest.saturating_add(1);
                values.get(format!("?{highest}").as_bytes())
            }
            [b'?', digits @ ..] => {
                highest = highest.max(String::from_utf8_lossy(digits).parse().unwrap_or(0));
                values.get(text)
            }
            _ => {
                highest = highest.saturating_add(usize::from(named.insert(text)));
                values.get(text)
            }
        };
        // `LIMIT?` and `?AND` need a space once the parameter is a word.
        let is_wordy = |byte: &u8| byte.is_ascii_alphanumeric() || b"_'.".contains(byte);
        let piece = value.map_or(text, Vec::as_slice);
        if (value.is_some() || follows_value)
            && inlined.last().is_some_and(is_wordy)
            && is_wordy(&piece[0])
        {
            inlined.push(b' ');
        }
        inlined.extend(piece);
        follows_value = value.is_some();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_parameter_gets_the_value_that_the_shell_would_bind() {
        let connection = Connection::open_in_memory().unwrap();
        for (script, expected) in [
            (
                ".parameter init\n.param set :a 1+2\nSELECT :a, ':a', :b;",
                "SELECT 3, ':a', :b;",
            ),
            (
                ".parameter set @a \"it's\"\r\nSELECT @a;",
                "SELECT 'it''s';",
            ),
            (
                ".parameter set $a '007'\n.parameter set $b \"'007'\"\nSELECT $a, $b;",
                "SELECT 7, '007';",
            ),
            (
                ".parameter set ?2 -1\nSELECT ?, 1-?;\nSELECT :a, ?;",
                "SELECT ?, 1-(-1);\nSELECT :a, (-1);",
            ),
            (".parameter set ?1 5\nSELECT?AND?1;", "SELECT 5 AND 5;"),
            (
                ".parameter set :a 1\nSELECT :a;\n.parameter unset :a\nSELECT :a;",
                "SELECT 1;\nSELECT :a;",
            ),
            (
                ".parameter set :a '(SELECT 1)'\n.print :a\nSELECT :a;",
                ".print :a\nSELECT ((SELECT 1));",
            ),
        ] {
            let inlined = inline(&connection, Encoding::Utf8, script.as_bytes());
            assert_eq!(String::from_utf8_lossy(&inlined), expected);
        }
    }
}
