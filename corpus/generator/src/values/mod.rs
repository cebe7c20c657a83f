//! Realistic values for named fields, after ARTE (Alonso, 2021).
//!
//! A [`Field`]'s keywords are matched with the predicates of a [`Knowledge`] base. A [`Source`]
//! draws records from their values, and learns from what the target accepts and refuses.

mod entities;
mod facts;
mod field;
mod keywords;
mod knowledge;
mod learner;
mod maker;
mod matching;
mod pattern;
mod source;
mod sparql;
mod strings;
mod value;
mod way;
mod words;

pub use facts::{Entity, Facts};
pub use field::{Field, Format, Kind, Reference};
pub use knowledge::{Knowledge, KnowledgeOptions};
pub use learner::{Drawn, Learner, Patience};
pub use maker::Maker;
pub use source::Source;
pub use value::Value;
