//! SQLite's values, in SQLite's order, and the sets of them that a column can hold.

use std::cmp::Ordering;

/// A value other than NULL. Text is held as its collation's sort key.
#[derive(Clone, Debug)]
pub enum Value {
    Integer(i64),
    Real(f64),
    Text(Vec<u8>),
    Blob(Vec<u8>),
}

impl Value {
    /// Numbers come before text, and text before blobs.
    pub fn compare(&self, other: &Value) -> Ordering {
        use Value::*;
        match (self, other) {
            (Integer(a), Integer(b)) => a.cmp(b),
            (Real(a), Real(b)) => compare_reals(*a, *b),
            // Rounding to a float can make different numbers equal, but never swaps them.
            (Integer(a), Real(b)) => {
                compare_reals(*a as f64, *b).then(i128::from(*a).cmp(&(*b as i128)))
            }
            (Text(a), Text(b)) | (Blob(a), Blob(b)) => a.cmp(b),
            (Integer(_) | Real(_), Text(_) | Blob(_)) | (Text(_), Blob(_)) => Ordering::Less,
            _ => other.compare(self).reverse(),
        }
    }

    fn next_integer(&self) -> Option<Value> {
        let floor = match *self {
            Value::Integer(integer) => integer.into(),
            Value::Real(real) => real.floor() as i128,
            _ => return None,
        };
        let next = floor.saturating_add(1).max(i64::MIN.into());
        next.try_into().ok().map(Value::Integer)
    }

    fn next_real(&self) -> Option<Value> {
        let nearest = match *self {
            Value::Integer(integer) => integer as f64,
            Value::Real(real) => real,
            _ => return None,
        };
        [nearest, nearest.next_up()]
            .map(Value::Real)
            .into_iter()
            .find(|real| real.compare(self).is_gt())
    }
}

fn compare_reals(a: f64, b: f64) -> Ordering {
    a.partial_cmp(&b).expect("SQLite stores NaN as NULL")
}

/// What a column can hold, which follows from its affinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// A rowid, or an integer column of a STRICT table: nothing lies between 1 and 2.
    Integer,
    Numeric,
    Real,
    Text,
    Untyped,
    /// In a STRICT table, these three hold values of their own class only.
    StrictReal,
    StrictText,
    StrictBlob,
}

impl Domain {
    /// The affinity that SQLite gives to a declared type.
    pub fn of_type(declared: &str, strict: bool) -> Domain {
        let declared = declared.to_ascii_uppercase();
        let has = |parts: &[&str]| parts.iter().any(|part| declared.contains(part));
        match declared.as_str() {
            "INT" | "INTEGER" if strict => Domain::Integer,
            "REAL" if strict => Domain::StrictReal,
            "TEXT" if strict => Domain::StrictText,
            "BLOB" if strict => Domain::StrictBlob,
            "ANY" if strict => Domain::Untyped,
            _ if has(&["INT"]) => Domain::Numeric,
            _ if has(&["CHAR", "CLOB", "TEXT"]) => Domain::Text,
            _ if has(&["BLOB"]) || declared.is_empty() => Domain::Untyped,
            _ if has(&["REAL", "FLOA", "DOUB"]) => Domain::Real,
            _ => Domain::Numeric,
        }
    }

    /// What two equal columns can hold, unless comparing them converts one of them.
    pub fn shared_with(self, other: Domain) -> Option<Domain> {
        let narrower = if self == self.affinity() { other } else { self };
        (self.affinity() == other.affinity()).then_some(narrower)
    }

    /// The widest domain whose comparisons convert values as this one's do.
    fn affinity(self) -> Domain {
        match self {
            Domain::Integer => Domain::Numeric,
            Domain::StrictReal => Domain::Real,
            Domain::StrictText => Domain::Text,
            Domain::StrictBlob => Domain::Untyped,
            _ => self,
        }
    }

    /// Whether every member comes before the values of this one's class.
    fn ends_before(self, value: &Value) -> bool {
        match self {
            Domain::Integer | Domain::StrictReal => {
                matches!(value, Value::Text(_) | Value::Blob(_))
            }
            Domain::StrictText => matches!(value, Value::Blob(_)),
            _ => false,
        }
    }

    pub fn least(self) -> Value {
        match self {
            Domain::Integer => Value::Integer(i64::MIN),
            Domain::Text | Domain::StrictText => Value::Text(Vec::new()),
            Domain::StrictBlob => Value::Blob(Vec::new()),
            _ => Value::Real(f64::NEG_INFINITY),
        }
    }

    /// The least member that is not below `value`, a constant stored in this domain or in one
    /// that shares it.
    pub fn at_least(self, value: &Value) -> Option<Value> {
        match (self, value) {
            (Domain::Integer, Value::Real(real)) => {
                Some(Value::Integer(real.ceil() as i64)).filter(|up| up.compare(value).is_ge())
            }
            _ if self.ends_before(value) => None,
            _ => Some(value.clone()),
        }
    }

    /// The least member above `value`.
    pub fn above(self, value: &Value) -> Option<Value> {
        let extended = |bytes: &[u8]| [bytes, &[0]].concat();
        let next = match (self, value) {
            (Domain::Integer, _) => value.next_integer(),
            (_, Value::Text(text)) => Some(Value::Text(extended(text))),
            (_, Value::Blob(blob)) => Some(Value::Blob(extended(blob))),
            _ => {
                let integer = value
                    .next_integer()
                    .filter(|_| self.affinity() != Domain::Real);
                let number = integer.into_iter().chain(value.next_real());
                number.min_by(Value::compare).or(Some(Domain::Text.least()))
            }
        };
        next.filter(|next| !self.ends_before(next))
    }
}
