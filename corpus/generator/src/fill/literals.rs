//! Turns the patterns and constants in a column's rules into ways to make values.

use crate::values::{Field, Format, Kind, Maker, Value};

/// A GLOB or LIKE pattern as a regular expression, whose wildcards stand for the class `filler`.
pub fn translate(pattern: &str, is_glob: bool, filler: &str, field: &Field) -> String {
    let (any, one) = if is_glob { ('*', '?') } else { ('%', '_') };
    let repeat = match field
        .max_length
        .filter(|&longest| longest < 30 || field.min_length.is_some())
    {
        Some(longest) => format!("{{0,{longest}}}"),
        None => "{3,8}".into(),
    };
    let mut regex = String::new();
    let mut letters = pattern.chars();
    while let Some(letter) = letters.next() {
        regex += &match letter {
            _ if letter == any => format!("[{filler}]{repeat}"),
            _ if letter == one => format!("[{filler}]"),
            '[' if is_glob => {
                let class: String = letters
                    .by_ref()
                    .take_while(|&letter| letter != ']')
                    .collect();
                format!("[{}]", escape_class(&class))
            }
            _ => regex::escape(&letter.to_string()),
        };
    }
    regex
}

pub fn escape_class(class: &str) -> String {
    class.replace('\\', r"\\").replace('[', r"\[")
}

/// Dates in `format`, if it is one for `strftime`.
fn strftime(format: &str) -> Option<Maker> {
    let fields = [
        ("%Y", "20[01][0-9]"),
        ("%m", "(0[1-9]|1[0-2])"),
        ("%d", "(0[1-9]|[12][0-8])"),
        ("%H", "[01][0-9]"),
        ("%M", "[0-5][0-9]"),
        ("%S", "[0-5][0-9]"),
        ("%f", r"[0-5][0-9]\.[0-9]{3}"),
    ];
    let literal = regex::escape(format);
    let regex = fields
        .iter()
        .fold(literal.clone(), |regex, (field, values)| {
            regex.replace(field, values)
        });
    Maker::matching(&regex).filter(|_| regex != literal)
}

/// Values at, between and around the constants of a column's rules.
pub fn near(field: &Field, constants: &[Value]) -> Vec<Maker> {
    let mut numbers: Vec<f64> = constants.iter().filter_map(Value::number).collect();
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    let mut makers = Vec::new();
    if matches!(
        field.kind,
        Kind::Integer | Kind::Real | Kind::Any | Kind::Boolean
    ) {
        makers.extend(
            numbers
                .array_windows()
                .take(8)
                .map(|&[low, high]| Maker::numbers(field.kind, (low, high))),
        );
        let steps = numbers.iter().filter(|&&step| step > 1.0).take(4);
        makers.extend(
            steps.map(|&step| Maker::multiples(step as i64, field.range((step, 100.0 * step)))),
        );
        let beside = numbers
            .iter()
            .flat_map(|number| [number - 1.0, *number, number + 1.0]);
        makers.extend(Maker::listed(
            beside
                .filter_map(|number| Value::parse_number(&number.to_string()))
                .collect(),
        ));
    }
    if matches!(field.kind, Kind::Text | Kind::Any | Kind::Blob) {
        let texts: Vec<Value> = constants
            .iter()
            .filter(|value| value.number().is_none())
            .cloned()
            .collect();
        makers.extend(texts.iter().filter_map(|text| strftime(&text.to_string())));
        // A trigger's limit on the length, and any that was misread.
        for length in numbers
            .iter()
            .filter(|length| (1.0..=1000.0).contains(*length))
            .take(4)
        {
            makers.extend(
                ["A-Z", "0-9", "a-z"]
                    .iter()
                    .filter_map(|class| Maker::matching(&format!("[{class}]{{{length}}}"))),
            );
        }
        for text in texts
            .iter()
            .take(4)
            .map(|text| regex::escape(&text.to_string()))
        {
            let around = [
                format!("{text}[0-9]{{1,9}}"),
                format!("[a-z]{{3,6}}{text}([a-z]{{3}}\\.org)?"),
            ];
            makers.extend(around.iter().filter_map(|regex| Maker::matching(regex)));
        }
        makers.extend(Maker::listed(texts));
        makers.extend(
            Maker::matching(r"\[[1-9], [1-9]\]").filter(|_| field.format == Some(Format::Json)),
        );
    }
    makers
}
