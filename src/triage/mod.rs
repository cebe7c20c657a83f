//! Many findings to a few bugs, each with a report.
//!
//! A [`Batch`] reduces the findings. Each result becomes a [`Sample`], which knows the releases and
//! optimizations that show its failure. [`Groups`] sorts samples by cause, and each group gets a
//! [`Report`]. All of it runs in a [`Lab`], whose [`Journal`] keeps finished work.

mod batch;
mod extract;
mod folder;
mod fragility;
mod groups;
mod index;
mod journal;
mod lab;
mod markdown;
mod output;
mod profile;
mod push;
mod readable;
mod releases;
mod report;
mod shape;
mod slippage;
mod switches;

pub use batch::{Batch, Bug, Member, Outcome};
pub use extract::Reduce;
pub use folder::{Input, findings_in};
pub use groups::{Groups, Sample};
pub use journal::Journal;
pub use lab::{Harness, Lab, Limits};
pub use output::Output;
pub use report::Report;
