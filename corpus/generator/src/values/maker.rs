//! Makes values of a type, without knowledge.

use std::time::{Duration, UNIX_EPOCH};

use fastrand::Rng;

use super::strings::Template;
use super::{Field, Format, Kind, Value};

/// 2000 to 2024, in seconds since 1970. It is fixed, so that a seed gives the same dates every day.
const PAST: (f64, f64) = (946_684_800.0, 1_735_689_599.0);
/// 2070 to 2079.
const FUTURE: (f64, f64) = (3_155_760_000.0, 3_471_292_799.0);
const LAST_SECOND_OF_9999: f64 = 253_402_300_799.0;
const WORD: &str = "([bdfgklmnprstvz][aeiou]){3,5}";

#[derive(Clone, Debug)]
pub enum Maker {
    /// One of these, of which there is at least one.
    Listed(Vec<Value>),
    /// Counts up from here.
    Sequence(i64),
    /// Multiples of `step`, from `step * least` to `step * most`.
    Integers {
        least: i64,
        most: i64,
        step: i64,
    },
    Reals(f64, f64),
    /// Between two times, in seconds since 1970.
    Moments(Format, f64, f64),
    /// Text that can be pronounced, between two lengths.
    Words(usize, usize),
    Matching(Template),
    Bytes(usize, usize),
    /// So many values in rising order, with commas between them.
    Several(Box<Maker>, usize),
    /// Ignores the field's limits, which the target may not enforce.
    Unlimited(Box<Maker>),
}

impl Maker {
    pub fn matching(pattern: &str) -> Option<Maker> {
        Template::parse(pattern).map(Maker::Matching)
    }

    pub fn null() -> Maker {
        Maker::Listed(vec![Value::Null])
    }

    pub fn listed(values: Vec<Value>) -> Option<Maker> {
        (!values.is_empty()).then_some(Maker::Listed(values))
    }

    pub fn numbers(kind: Kind, (least, most): (f64, f64)) -> Maker {
        match kind {
            Kind::Real => Maker::Reals(least, most),
            _ => Maker::multiples(1, (least, most)),
        }
    }

    pub fn multiples(step: i64, (least, most): (f64, f64)) -> Maker {
        let step = step.max(1);
        let least = (least / step as f64).ceil() as i64;
        let most = least.max((most / step as f64).floor() as i64);
        Maker::Integers { least, most, step }
    }

    /// Any value of the field's type and format, within its limits.
    pub fn usual(field: &Field, format: Option<Format>) -> Maker {
        let pattern = field.pattern.as_ref();
        let (shortest, longest) = field.lengths((6, 14));
        let special = match (field.kind, format) {
            (Kind::Boolean, _) => Some(Maker::Listed(vec![Value::Integer(0), Value::Integer(1)])),
            (Kind::Blob, _) => Some(Maker::Bytes(shortest, longest)),
            (Kind::Text, _) if pattern.is_some() => {
                pattern.and_then(|pattern| Maker::matching(pattern.as_str()))
            }
            (_, Some(format)) => Maker::formatted(field, format),
            _ => None,
        };
        special.unwrap_or_else(|| match field.kind {
            Kind::Integer | Kind::Real => Maker::numbers(field.kind, field.range((1.0, 1000.0))),
            Kind::Any if field.minimum.or(field.maximum).is_some() => {
                Maker::numbers(field.kind, field.range((1.0, 1000.0)))
            }
            _ => Maker::Words(shortest, longest),
        })
    }

    pub fn unlimited(kind: Kind) -> Maker {
        let field = Field {
            kind,
            maximum: (kind != Kind::Any).then_some(1e9),
            ..Field::default()
        };
        Maker::Unlimited(Box::new(Maker::usual(&field, None)))
    }

    /// It passes most checks, and so would hide a maker of better values.
    pub fn is_last_resort(&self) -> bool {
        match self {
            Maker::Listed(values) => values[..] == [Value::Null],
            other => matches!(other, Maker::Unlimited(_)),
        }
    }

    /// Other values of the field's type, for a target that asks for more than it says.
    pub fn unusual(field: &Field) -> Vec<Maker> {
        let ranges = [(1.0, 10.0), (0.0, 1.0), (1.0, 1e9), (-90.0, 0.0)];
        let numbers = ranges.map(|range| Maker::numbers(field.kind, field.range(range)));
        let future = |format| Maker::Moments(format, FUTURE.0, FUTURE.1);
        match field.kind {
            Kind::Boolean | Kind::Blob => Vec::new(),
            Kind::Integer | Kind::Real => {
                let times = [PAST, FUTURE].map(|range| Maker::numbers(Kind::Integer, range));
                numbers.into_iter().chain(times).collect()
            }
            Kind::Text | Kind::Any => {
                use Format::*;
                let (shortest, longest) = field.lengths((2, 12));
                let alphabets = ["A-Z", "0-9", "a-f0-9", "A-Za-z0-9"].map(|letters| {
                    Maker::matching(&format!("[{letters}]{{{shortest},{longest}}}"))
                });
                let times = [Rfc3339, Date, DateTime, Time];
                let formats = [Email, Url, Uuid, Phone, Host, Ip, Json];
                let temporal = field.likely_format().is_some_and(Format::is_temporal);
                let mut makers: Vec<_> = times.map(|time| Maker::formatted(field, time)).into();
                makers.extend([Date, DateTime, Rfc3339].map(|time| Some(future(time))));
                makers.extend([Some(numbers[0].clone())]);
                makers.extend(formats.map(|format| Maker::formatted(field, format)));
                makers.extend(alphabets);
                if !temporal {
                    // A number and the two commonest kinds of date come first, then the rest.
                    makers[2..].rotate_left(times.len() + 1);
                    makers[..3].rotate_right(1);
                }
                makers.into_iter().flatten().collect()
            }
        }
    }

    fn formatted(field: &Field, format: Format) -> Option<Maker> {
        let numeric = matches!(field.kind, Kind::Integer | Kind::Real);
        let (start, end) = field.range(PAST);
        // Addresses are under names and numbers that are reserved for examples.
        let pattern = match format {
            Format::Year => {
                return Some(Maker::numbers(Kind::Integer, field.range((1980.0, 2024.0))));
            }
            Format::Date | Format::DateTime | Format::Rfc3339 if numeric => {
                return Some(Maker::numbers(Kind::Integer, (start, end)));
            }
            _ if numeric => return None,
            Format::Date | Format::DateTime | Format::Rfc3339 | Format::Time => {
                return Some(Maker::Moments(format, start, end));
            }
            Format::Uuid if field.max_length.is_some_and(|length| length < 36) => "[0-9a-f]{32}",
            Format::Uuid => "[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}",
            Format::Email => r"WORD@example\.(com|org|net)",
            Format::Url => r"https://example\.(com|org|net)/WORD",
            Format::Host => r"WORD\.example\.(com|org|net)",
            Format::Ip => r"(192\.0\.2|198\.51\.100|203\.0\.113)\.(1[0-9]|[1-9])[0-9]",
            Format::Phone => r"\+1(202|212|312|415|617)55501[0-9]{2}",
            Format::Json => r#"\{"WORD": [1-9][0-9]\}"#,
        };
        Maker::matching(&pattern.replace("WORD", WORD))
    }

    pub fn make(&mut self, rng: &mut Rng) -> Value {
        match self {
            Maker::Listed(values) => values[rng.usize(..values.len())].clone(),
            Maker::Sequence(next) => Value::Integer(std::mem::replace(next, next.wrapping_add(1))),
            Maker::Integers { least, most, step } => {
                Value::Integer(rng.i64(*least..=*most).saturating_mul(*step))
            }
            Maker::Reals(least, most) => {
                let share = rng.f64();
                let real = *least * (1.0 - share) + *most * share;
                let cents = (real * 100.0).round() / 100.0;
                Value::Real(if *least < cents && cents < *most {
                    cents
                } else {
                    real
                })
            }
            Maker::Moments(format, start, end) => {
                let second = (*start + rng.f64() * (*end - *start)).clamp(0.0, LAST_SECOND_OF_9999);
                let moment = UNIX_EPOCH + Duration::from_secs(second as u64);
                let text = humantime::format_rfc3339_seconds(moment).to_string();
                match format {
                    Format::Date => Value::text(&text[..10]),
                    Format::Time => Value::text(&text[11..19]),
                    Format::DateTime => Value::text(&text[..19].replace('T', " ")),
                    _ => Value::text(&text),
                }
            }
            Maker::Words(shortest, longest) => {
                let letters: [&[u8]; 2] = [b"bdfgklmnprstvz", b"aeiou"];
                let letters = letters.iter().cycle().take(rng.usize(*shortest..=*longest));
                let word = letters.map(|kind| char::from(kind[rng.usize(..kind.len())]));
                Value::text(&word.collect::<String>())
            }
            Maker::Matching(template) => {
                let mut text = String::with_capacity(64);
                template.draw(rng, &mut text);
                Value::text(&text)
            }
            Maker::Bytes(shortest, longest) => {
                let length = rng.usize(*shortest..=*longest);
                Value::Blob((0..length).map(|_| rng.u8(..)).collect())
            }
            Maker::Unlimited(maker) => maker.make(rng),
            Maker::Several(maker, count) => {
                let mut items: Vec<Value> = (0..*count).map(|_| maker.make(rng)).collect();
                let size = |item: &Value| item.number().unwrap_or(0.0);
                items.sort_by(|a, b| size(a).total_cmp(&size(b)));
                let items: Vec<String> = items.iter().map(Value::to_string).collect();
                Value::text(&items.join(","))
            }
        }
    }
}
