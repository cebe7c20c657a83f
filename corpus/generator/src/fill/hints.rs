//! Describes a column as a field, with what its type and its rules say of its values.
//!
//! These are guesses, from the tokens around each mention of the column. SQLite has the last word.

use sql_reducer::lexer::TokenKind;

use super::literals::{escape_class, near, translate};
use super::rules::{self, Lexeme, Rule};
use super::schema::Table;
use crate::queries::value::Domain;
use crate::values::{Field, Format, Kind, Maker, Value};

/// A place where a rule names the column.
struct Mention<'a> {
    /// The function that it is an argument of, in lower case.
    function: String,
    /// What follows it or that call, up to the end of the comparison.
    test: &'a [Lexeme],
    /// The rule is a CHECK that the column must pass whatever the others hold.
    binding: bool,
}

pub fn field(table: &Table, column: usize) -> Field {
    let column = &table.columns[column];
    let mut field = Field {
        name: column.name.clone(),
        description: column.comment.clone(),
        context: table.name.clone(),
        ..typed(&column.declared)
    };
    let flag = ["is_", "has_"]
        .iter()
        .any(|start| column.name.to_lowercase().starts_with(start));
    if flag && field.kind == Kind::Integer {
        field.kind = Kind::Boolean;
    }
    let mut mentions = Vec::new();
    let mut literals = Vec::new();
    for rule in &table.rules {
        let alone = table.columns_of(rule).len() == 1;
        let binding = rule.is_check
            && (alone
                || !rule
                    .lexemes
                    .iter()
                    .any(|lexeme| lexeme.is("OR") || lexeme.is("CASE")));
        let before = mentions.len();
        mentions.extend(
            rule.mentions(&column.name)
                .map(|place| Mention::new(rule, place, binding)),
        );
        if mentions.len() > before {
            literals.extend(constants(&rule.lexemes));
        }
    }
    mentions
        .iter()
        .for_each(|mention| mention.limit(&mut field));
    if field
        .minimum
        .zip(field.maximum)
        .is_some_and(|(least, most)| least > most)
    {
        field.maximum = None;
    }
    mentions
        .iter()
        .for_each(|mention| mention.suggest(&mut field));
    let default = rules::lex(column.default.as_deref().unwrap_or_default());
    if default.iter().any(|lexeme| lexeme.is("CURRENT_TIMESTAMP")) {
        field.format.get_or_insert(Format::DateTime);
    }
    literals.extend(constants(&default));
    field.fallbacks.extend(near(&field, &literals));
    if column.nullable {
        let makers = if column.dangling {
            &mut field.preferred
        } else {
            &mut field.fallbacks
        };
        makers.push(Maker::null());
    }
    field
}

fn typed(declared: &str) -> Field {
    let lexemes = rules::lex(declared);
    let word = lexemes
        .first()
        .map(|lexeme| lexeme.text.to_uppercase())
        .unwrap_or_default();
    let format = Format::named(&word);
    let size = constants(&lexemes)
        .first()
        .and_then(Value::number)
        .map(|size| size as usize);
    let kind = match (word.as_str(), Domain::of_type(declared, false)) {
        ("BOOL" | "BOOLEAN" | "BIT", _) => Kind::Boolean,
        ("TINYINT", _) if size == Some(1) => Kind::Boolean,
        ("" | "ANY", _) => Kind::Any,
        ("NUMERIC" | "DECIMAL" | "NUMBER" | "MONEY", _) | (_, Domain::Real) => Kind::Real,
        ("BYTEA" | "BINARY" | "VARBINARY", _) | (_, Domain::Untyped) => Kind::Blob,
        ("SERIAL" | "BIGSERIAL" | "LONG" | "YEAR", _) => Kind::Integer,
        _ if declared.to_uppercase().contains("INT") => Kind::Integer,
        _ => Kind::Text,
    };
    // In `DATETIME(6)` the size is a precision.
    let max_length = size.filter(|&size| size > 0 && format.is_none());
    Field {
        kind,
        format,
        max_length,
        ..Field::default()
    }
}

/// The numbers, with their signs, and the strings.
fn constants(lexemes: &[Lexeme]) -> Vec<Value> {
    let constant = |place: usize| match lexemes[place].kind {
        TokenKind::String => Some(Value::text(&lexemes[place].text)),
        TokenKind::Integer | TokenKind::Float => {
            let negative = place > 0 && lexemes[place - 1].kind == TokenKind::Minus;
            Value::parse_number(&format!(
                "{}{}",
                if negative { "-" } else { "" },
                lexemes[place].text
            ))
        }
        _ => None,
    };
    (0..lexemes.len()).filter_map(constant).collect()
}

/// Seconds since 1970, if `value` is a date.
fn moment(value: &Value) -> Option<f64> {
    let day = value.to_string();
    let time = humantime::parse_rfc3339_weak(&format!("{} 00:00:00", day.get(..10)?)).ok()?;
    Some(
        time.duration_since(std::time::UNIX_EPOCH)
            .ok()?
            .as_secs_f64(),
    )
}

impl<'a> Mention<'a> {
    fn new(rule: &'a Rule, place: usize, binding: bool) -> Mention<'a> {
        let lexemes = &rule.lexemes;
        let (mut function, mut end) = (String::new(), place + 1);
        // Step out of the calls around it, as in `length(trim(name))`.
        let mut depth = 0;
        for open in (1..place).rev() {
            depth += lexemes[open].depth_change();
            if depth > 0 {
                if !matches!(lexemes[open - 1].kind, TokenKind::Identifier) {
                    break;
                }
                function = lexemes[open - 1].text.to_lowercase();
                end = open + rules::enclosed(&lexemes[open..]).len() + 2;
                depth = 0;
            }
        }
        let rest = lexemes.get(end..).unwrap_or_default();
        let mut ands = rest
            .iter()
            .take(2)
            .filter(|lexeme| lexeme.is("BETWEEN"))
            .count();
        depth = 0;
        let length = rest.iter().position(|lexeme| {
            depth += lexeme.depth_change();
            let ends = ["AND", "OR", "THEN", "WHEN", "ELSE", "END", "BEGIN", ";"]
                .iter()
                .any(|word| lexeme.is(word));
            let is_own = lexeme.is("AND") && std::mem::take(&mut ands) > 0;
            depth < 0 || depth == 0 && ends && !is_own
        });
        Mention {
            function,
            test: &rest[..length.unwrap_or(rest.len())],
            binding,
        }
    }

    /// The operator, past a NOT, and whether there was one.
    fn operator(&self) -> Option<(String, bool)> {
        let negated = self.test.first()?.is("NOT");
        Some((
            self.test.get(usize::from(negated))?.sql.to_uppercase(),
            negated,
        ))
    }

    /// The constants that it is compared with, if it is compared with nothing else.
    fn operands(&self) -> Vec<Value> {
        let computed = self
            .test
            .iter()
            .any(|lexeme| matches!(lexeme.kind, TokenKind::Identifier | TokenKind::QuotedName));
        if computed {
            Vec::new()
        } else {
            constants(self.test)
        }
    }

    fn limit(&self, field: &mut Field) {
        let format = match self.function.as_str() {
            "julianday" | "unixepoch" | "strftime" => Some(Format::DateTime),
            json if json.starts_with("json") => Some(Format::Json),
            other => Format::named(other),
        };
        let operands = self.operands();
        let dates: Vec<f64> = operands.iter().filter_map(moment).collect();
        if field.kind == Kind::Text || field.kind == Kind::Any {
            let format = format.or(field.format);
            field.format = format.or_else(|| dates.first().map(|_| Format::Date));
        }
        let (true, Some((operator, false))) = (self.binding, self.operator()) else {
            return;
        };
        let numbers: Vec<f64> = operands
            .iter()
            .filter_map(Value::number)
            .chain(dates)
            .collect();
        let (least, most) = (
            numbers.iter().copied().reduce(f64::min),
            numbers.iter().copied().reduce(f64::max),
        );
        let is_length = self.function.ends_with("length");
        let step = f64::from(is_length || field.kind != Kind::Real);
        let (least, most) = match operator.as_str() {
            ">" => (least.map(|least| least + step), None),
            ">=" => (least, None),
            "<" => (None, most.map(|most| most - step)),
            "<=" => (None, most),
            "BETWEEN" => (least, most),
            "=" | "==" | "IN" if is_length => (least, most),
            _ => return,
        };
        if is_length {
            field.min_length = least.map(|least| least as usize).or(field.min_length);
            field.max_length = most.map(|most| most as usize).or(field.max_length);
        } else if self.function.is_empty() || format.is_some_and(Format::is_temporal) {
            field.minimum = least.or(field.minimum);
            field.maximum = most.or(field.maximum);
        }
    }

    fn suggest(&self, field: &mut Field) {
        let Some((operator, negated)) = self.operator() else {
            return;
        };
        if !["", "lower", "upper", "trim"].contains(&self.function.as_str()) {
            return;
        }
        let operands = self.operands();
        let pattern = operands.first().map(Value::to_string).unwrap_or_default();
        match operator.as_str() {
            // In a trigger, NOT IN lists what is allowed.
            "IN" if self.binding != negated => field.preferred.extend(Maker::listed(operands)),
            "IN" if !self.binding => field.fallbacks.extend(Maker::listed(operands)),
            "=" | "==" | "IS" if self.binding && !pattern.is_empty() => {
                match field.likely.first_mut() {
                    Some(Maker::Listed(values)) => values.extend(operands),
                    _ => field
                        .likely
                        .splice(..0, Maker::listed(operands))
                        .for_each(drop),
                }
            }
            "GLOB" | "LIKE" if !pattern.is_empty() => {
                let forbidden = pattern
                    .strip_prefix("*[^")
                    .and_then(|rest| rest.strip_suffix("]*"));
                let (shortest, longest) = field.lengths((6, 14));
                let fillers = ["a-z", "A-Z", "0-9"]
                    .map(|filler| translate(&pattern, operator == "GLOB", filler, field));
                let regexes = match forbidden {
                    Some(class) => {
                        vec![format!("[{}]{{{shortest},{longest}}}", escape_class(class))]
                    }
                    None if negated && self.binding => Vec::new(),
                    None => fillers.into(),
                };
                // A date that fits `____-__-__` is better than any digits that do.
                if let (true, Some(format)) = (field.likely.is_empty(), field.likely_format()) {
                    field.likely.push(Maker::usual(field, Some(format)));
                }
                field
                    .likely
                    .extend(regexes.iter().filter_map(|regex| Maker::matching(regex)));
            }
            _ => {}
        }
    }
}
