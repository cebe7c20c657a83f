//! What tells one reduced case from another.

use std::collections::BTreeSet;

use sql_reducer::lexer::{self, TokenKind, tokenize};

/// The failure, and the set of keywords, operators, functions, types and collations that the case
/// could not lose. Names, literals, order and repetition are left out: they vary with the path
/// that a reduction took.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    failure: String,
    words: BTreeSet<String>,
}

impl Shape {
    pub fn new(failure: &str, reduced: &str) -> Shape {
        use TokenKind::*;
        let tokens = tokenize(reduced)
            .significant()
            .map(|token| (token.kind, &reduced[token.span()]));
        let words = tokens.filter_map(|(kind, text)| match kind {
            LeftParen | RightParen | Comma | Semicolon | Dot | Star | QuotedName => None,
            Keyword(lexer::Keyword::As) => None,
            Identifier if is_made_up(text) => None,
            _ if kind.is_literal() => None,
            Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => Some("=".into()),
            _ => Some(text.to_ascii_uppercase()),
        });
        Shape {
            failure: failure.trim().into(),
            words: words.collect(),
        }
    }
}

/// The generator and the reducer both name things by one letter and perhaps a number.
fn is_made_up(name: &str) -> bool {
    name.bytes().skip(1).all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::Shape;

    #[test]
    fn names_and_literals_do_not_count_but_functions_and_failures_do() {
        let shape = Shape::new("rows", "SELECT round(c0) < 1 FROM t12 AS x3;");
        assert_eq!(
            shape,
            Shape::new("rows\n", "select 'a' >= ROUND(b.a) from b")
        );
        assert_ne!(shape, Shape::new("rows", "SELECT abs(c0) < 1 FROM t12"));
        assert_ne!(shape, Shape::new("crash", "SELECT round(c0) < 1 FROM t12"));
    }
}
