//! Reads from a table's SQL what SQLite's pragmas do not tell: comments, CHECKs and triggers.

use sql_reducer::lexer::{TokenKind, tokenize, unquote};

/// A token other than space or a comment.
#[derive(Clone)]
pub struct Lexeme {
    pub kind: TokenKind,
    pub sql: String,
    /// Without its quotes.
    pub text: String,
    /// Where it starts in its statement.
    start: usize,
}

/// A condition under which the database refuses a row.
pub struct Rule {
    /// The texts by which SQLite's message may name it.
    pub labels: Vec<String>,
    pub lexemes: Vec<Lexeme>,
    /// A CHECK says what must hold; a trigger, more often, what must not.
    pub is_check: bool,
}

/// A column's definition, or a constraint on the table.
#[derive(Default)]
pub struct Definition {
    pub lexemes: Vec<Lexeme>,
    pub comment: String,
}

impl Lexeme {
    /// Whether it is this keyword or bare name.
    pub fn is(&self, word: &str) -> bool {
        self.sql.eq_ignore_ascii_case(word)
    }

    pub fn names(&self, name: &str) -> bool {
        self.kind != TokenKind::String && self.text.eq_ignore_ascii_case(name)
    }

    pub fn depth_change(&self) -> i32 {
        i32::from(self.kind == TokenKind::LeftParen) - i32::from(self.kind == TokenKind::RightParen)
    }
}

fn every_token(sql: &str) -> impl Iterator<Item = Lexeme> {
    tokenize(sql).map(|token| {
        let text = &sql[token.span()];
        Lexeme {
            kind: token.kind,
            sql: text.into(),
            text: String::from_utf8_lossy(&unquote(text.as_bytes())).into(),
            start: token.span().start,
        }
    })
}

pub fn lex(sql: &str) -> Vec<Lexeme> {
    every_token(sql)
        .filter(|lexeme| !lexeme.kind.is_trivia())
        .collect()
}

/// What lies between the parenthesis that `lexemes` start with and its partner.
pub fn enclosed(lexemes: &[Lexeme]) -> &[Lexeme] {
    let mut depth = 0;
    let end = lexemes.iter().position(|lexeme| {
        depth += lexeme.depth_change();
        depth == 0
    });
    end.and_then(|end| lexemes.get(1..end)).unwrap_or_default()
}

/// Splits at the separators that are outside all parentheses.
pub fn split(lexemes: &[Lexeme], separates: impl Fn(&Lexeme) -> bool) -> Vec<&[Lexeme]> {
    let mut depth = 0;
    let parts = lexemes.split(|lexeme| {
        depth += lexeme.depth_change();
        depth == 0 && separates(lexeme)
    });
    parts.collect()
}

/// The parts of a CREATE TABLE. A comment belongs to the part on its line, or else to the next.
pub fn definitions(sql: &str) -> Vec<Definition> {
    let mut parts = vec![Definition::default()];
    let (mut depth, mut same_line) = (0, false);
    for lexeme in every_token(sql) {
        let last = parts.len() - 1;
        let inside = depth > 0;
        depth += lexeme.depth_change();
        match lexeme.kind {
            _ if !inside || depth == 0 => {}
            TokenKind::Space => same_line &= !lexeme.sql.contains('\n'),
            TokenKind::LineComment | TokenKind::BlockComment => {
                let after = &sql[lexeme.start + lexeme.sql.len()..];
                let ends_line = after
                    .trim_start_matches([' ', '\t', '\r'])
                    .starts_with('\n');
                let trails = same_line && ends_line && parts[last].lexemes.is_empty();
                let comment = lexeme.sql.trim_matches(['-', '/', '*']);
                parts[last - usize::from(trails)].comment += &format!("{comment} ");
            }
            TokenKind::Comma if depth == 1 => parts.push(Definition::default()),
            _ => {
                same_line = true;
                parts[last].lexemes.push(lexeme);
            }
        }
    }
    parts
}

impl Definition {
    pub fn checks(&self, sql: &str) -> Vec<Rule> {
        let mut name = None;
        let mut checks = Vec::new();
        for (place, lexeme) in self.lexemes.iter().enumerate() {
            let rest = &self.lexemes[place + 1..];
            if lexeme.is("CONSTRAINT") {
                name = rest.first().map(|name| name.text.clone());
            } else if let (true, condition @ [first, ..]) = (lexeme.is("CHECK"), enclosed(rest)) {
                let text = sql[rest[0].start + 1..rest[condition.len() + 1].start].trim();
                // Of a condition that starts with a quoted name, SQLite reports only that name.
                let labels = [Some(text.into()), Some(first.text.clone()), name.clone()];
                checks.push(Rule {
                    labels: labels.into_iter().flatten().collect(),
                    lexemes: condition.to_vec(),
                    is_check: true,
                });
            }
        }
        checks
    }
}

/// A rule for each RAISE in a trigger: its WHEN clause, and the WHEN or the statement around it.
pub fn raises(trigger: &[Lexeme]) -> Vec<Rule> {
    let begin = trigger
        .iter()
        .position(|lexeme| lexeme.is("BEGIN"))
        .unwrap_or(0);
    let (head, body) = trigger.split_at(begin);
    let when = head
        .iter()
        .position(|lexeme| lexeme.is("WHEN"))
        .map_or(&[][..], |when| &head[when..]);
    let is_raise = |lexeme: &Lexeme| lexeme.is("RAISE");
    let mut rules = Vec::new();
    for statement in split(body, |lexeme| lexeme.kind == TokenKind::Semicolon) {
        let several = statement.iter().filter(|lexeme| is_raise(lexeme)).count() > 1;
        let mut start = 0;
        for place in (0..statement.len()).filter(|&place| is_raise(&statement[place])) {
            let message = enclosed(&statement[place + 1..]).get(2);
            let condition = if several {
                &statement[start..place]
            } else {
                statement
            };
            rules.push(Rule {
                labels: vec![
                    message
                        .map(|message| message.text.clone())
                        .unwrap_or_default(),
                ],
                lexemes: [when, condition].concat(),
                is_check: false,
            });
            start = place;
        }
    }
    rules
}

impl Rule {
    /// The places where it names the new row's `column`.
    pub fn mentions(&self, column: &str) -> impl Iterator<Item = usize> {
        let lexemes = &self.lexemes;
        (0..lexemes.len()).filter(move |&place| {
            let is_call = lexemes
                .get(place + 1)
                .is_some_and(|next| next.kind == TokenKind::LeftParen);
            let is_new = place >= 2
                && lexemes[place - 2].names("new")
                && lexemes[place - 1].kind == TokenKind::Dot;
            lexemes[place].names(column) && !is_call && (self.is_check || is_new)
        })
    }
}

/// Each `name = expression` among the terms of `condition`, either way round.
pub fn equations(condition: &[Lexeme]) -> Vec<(&Lexeme, &[Lexeme])> {
    let mut found = Vec::new();
    for term in split(condition, |lexeme| lexeme.is("AND") || lexeme.is("OR")) {
        let inner = enclosed(term);
        match split(term, |lexeme| {
            lexeme.kind == TokenKind::Equal || lexeme.is("IS")
        })[..]
        {
            _ if !inner.is_empty() && inner.len() + 2 == term.len() => {
                found.extend(equations(inner))
            }
            [[name], expression] | [expression, [name]]
                if !expression.iter().any(|lexeme| lexeme.is("NOT")) =>
            {
                found.push((name, expression));
            }
            _ => {}
        }
    }
    found
}
