//! Reading what an engine prints, as it arrives and in bounded memory.

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).unwrap());
        &*REGEX
    }};
}

mod death;
mod lines;
mod messages;
mod rows;

pub use death::{CrashReports, Death};
pub use lines::Lines;
pub use messages::{ErrorClass, Message, Messages, mark_number};
pub use rows::{Precision, RowReader, RowRules, Rows};

/// Starts each line that we have an engine print between statements. A number follows.
pub const MARK: &str = "~reducer~step~";
/// What we have a shell print for NULL.
pub const NULL: &str = "~reducer~null~";
