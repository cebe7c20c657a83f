//! What a schema or an API description says of a column or a parameter.

use std::rc::Rc;

use regex::Regex;

use super::words::{self, Word};
use super::{Facts, Maker, Value};

#[derive(Clone, Default)]
pub struct Field {
    pub name: String,
    pub description: String,
    /// The name of the table or resource that it belongs to.
    pub context: String,
    pub kind: Kind,
    pub format: Option<Format>,
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
    /// For a date, in seconds since 1970.
    pub minimum: Option<f64>,
    pub maximum: Option<f64>,
    pub pattern: Option<Regex>,
    /// Ways to make a value that come before the knowledge base.
    pub preferred: Vec<Maker>,
    pub examples: Vec<Value>,
    /// Ways that come after the knowledge base, and before any value of the type.
    pub likely: Vec<Maker>,
    /// Ways for when those have failed.
    pub fallbacks: Vec<Maker>,
    pub reference: Option<Reference>,
}

/// Stands in for the knowledge base, in a field that refers to records drawn earlier.
#[derive(Clone)]
pub struct Reference {
    /// The name of what it refers to.
    pub target: String,
    pub facts: Rc<Facts>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Boolean,
    Integer,
    Real,
    #[default]
    Text,
    Blob,
    /// Text or a number.
    Any,
}

/// Values that follow from a rule, and so need no knowledge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Date,
    /// `2020-01-31 12:00:00`
    DateTime,
    /// `2020-01-31T12:00:00Z`
    Rfc3339,
    Time,
    Year,
    Uuid,
    Email,
    Url,
    Host,
    Ip,
    Phone,
    Json,
}

impl Format {
    /// The format that a type, a function or a word in a name stands for.
    pub fn named(word: &str) -> Option<Format> {
        Some(match word.to_ascii_lowercase().as_str() {
            "date" | "birthday" | "birthdate" | "dob" | "since" | "until" => Format::Date,
            "datetime" | "timestamp" | "timestamptz" => Format::DateTime,
            "date-time" => Format::Rfc3339,
            "time" => Format::Time,
            "year" => Format::Year,
            "uuid" | "guid" => Format::Uuid,
            "email" => Format::Email,
            "url" | "uri" | "website" => Format::Url,
            "host" | "hostname" | "domain" => Format::Host,
            "ip" | "ipv4" | "inet" => Format::Ip,
            "phone" | "telephone" | "fax" => Format::Phone,
            "json" | "jsonb" => Format::Json,
            _ => return None,
        })
    }

    pub fn is_temporal(self) -> bool {
        use Format::*;
        matches!(self, Date | DateTime | Rfc3339 | Time)
    }

    fn of_phrase(words: &[Word]) -> Option<Format> {
        if words.len() > 1 && words[words.len() - 1].is_any(&["at", "on"]) {
            return Some(Format::DateTime);
        }
        let head = &words[words::head(words)?];
        match Format::named(&head.text) {
            // As in `date_created` and `email_address`; but not `time_zone`.
            None => Format::named(&words[0].text).filter(|&format| format != Format::Time),
            Some(Format::Time) if words.len() > 1 => Some(Format::DateTime),
            format => format,
        }
        .or_else(|| {
            head.is_any(&["created", "updated", "modified"])
                .then_some(Format::DateTime)
        })
    }
}

impl Field {
    /// The format that is declared, or else the one that the name or the description suggests.
    pub fn likely_format(&self) -> Option<Format> {
        let suggested = |text: &str| Format::of_phrase(&words::split(text));
        self.format
            .or_else(|| suggested(&self.name))
            .or_else(|| suggested(&self.description))
    }

    /// `value` in this field's type, if it keeps to the field's limits.
    pub fn convert(&self, value: &Value) -> Option<Value> {
        let converted = match (self.kind, value) {
            (Kind::Integer | Kind::Real, Value::Text(text)) => {
                return self.convert(&Value::parse_number(text)?);
            }
            (Kind::Integer, Value::Real(_)) | (Kind::Boolean | Kind::Blob, _) => return None,
            (Kind::Text, Value::Integer(_) | Value::Real(_)) => Value::text(&value.to_string()),
            _ => value.clone(),
        };
        self.admits(&converted).then_some(converted)
    }

    pub fn admits(&self, value: &Value) -> bool {
        match value {
            Value::Text(text) => {
                let lengths = self.min_length.unwrap_or(0)..=self.max_length.unwrap_or(usize::MAX);
                lengths.contains(&text.chars().count())
                    && self.pattern.iter().all(|pattern| pattern.is_match(text))
            }
            _ => value.number().is_none_or(|number| {
                self.minimum.is_none_or(|minimum| number >= minimum)
                    && self.maximum.is_none_or(|maximum| number <= maximum)
            }),
        }
    }

    /// The lengths to draw from: the `usual` ones, as far as the field's limits allow.
    pub fn lengths(&self, usual: (usize, usize)) -> (usize, usize) {
        /// A description may ask for any length; more than this is not made.
        const LONGEST: usize = 100_000;
        let least = self.min_length.unwrap_or(0).min(LONGEST);
        let most = self.max_length.unwrap_or(usize::MAX).max(least);
        (usual.0.clamp(least, most), usual.1.clamp(least, most))
    }

    /// The numbers to draw from: the field's own limits, or else as wide a range as the `usual` one.
    pub fn range(&self, usual: (f64, f64)) -> (f64, f64) {
        let width = usual.1 - usual.0;
        match (self.minimum, self.maximum) {
            (Some(least), Some(most)) => (least, most.max(least)),
            (Some(least), None) if least < usual.1 => (least.max(usual.0.min(0.0)), usual.1),
            (Some(least), None) => (least, least + width),
            (None, Some(most)) if most > usual.0 => (usual.0, most),
            (None, Some(most)) => (most - width, most),
            (None, None) => usual,
        }
    }
}
