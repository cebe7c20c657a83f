//! A value for a column or a parameter.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// A real is never NaN.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    Integer(i64),
    Real(f64),
    Text(Rc<str>),
    Blob(Rc<[u8]>),
}

impl Value {
    pub fn text(text: &str) -> Value {
        Value::Text(text.into())
    }

    /// The finite number that `text` spells.
    pub fn parse_number(text: &str) -> Option<Value> {
        let real = || text.parse().ok().filter(|real: &f64| real.is_finite());
        let integer = text.parse().ok().map(Value::Integer);
        integer.or_else(|| real().map(Value::Real))
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Value::Integer(integer) => Some(integer as f64),
            Value::Real(real) => Some(real),
            _ => None,
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Null => {}
            Value::Integer(integer) => integer.hash(state),
            // The sum turns -0.0 into the 0.0 that it equals.
            Value::Real(real) => (real + 0.0).to_bits().hash(state),
            Value::Text(text) => text.hash(state),
            Value::Blob(bytes) => bytes.hash(state),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Null => Ok(()),
            Value::Integer(integer) => integer.fmt(out),
            Value::Real(real) => real.fmt(out),
            Value::Text(text) => text.fmt(out),
            Value::Blob(bytes) => bytes.iter().try_for_each(|byte| write!(out, "{byte:02x}")),
        }
    }
}
