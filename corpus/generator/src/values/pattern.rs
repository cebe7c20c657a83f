//! Infers what tells accepted values from refused ones.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use super::Value;

/// More shapes than this list the values, and say nothing of their form.
const MOST_SHAPES: usize = 4;

/// Every accepted value passes it, and as few refused ones as can be.
#[derive(Default)]
pub struct Pattern {
    pub regex: Option<Regex>,
    /// The nearest refused numbers below and above all the accepted ones.
    pub above: Option<f64>,
    pub below: Option<f64>,
}

impl Pattern {
    pub fn infer(accepted: &[Value], refused: &[Value]) -> Pattern {
        let numbers =
            |values: &[Value]| values.iter().filter_map(Value::number).collect::<Vec<_>>();
        let (good, bad) = (numbers(accepted), numbers(refused));
        if good.len() < accepted.len() || good.is_empty() {
            let texts = |values: &[Value]| values.iter().map(Value::to_string).collect::<Vec<_>>();
            let regex = separate(&texts(accepted), &texts(refused));
            return Pattern {
                regex,
                ..Pattern::default()
            };
        }
        let least = good.iter().copied().fold(f64::INFINITY, f64::min);
        let most = good.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        Pattern {
            regex: None,
            above: bad
                .iter()
                .copied()
                .filter(|&number| number < least)
                .reduce(f64::max),
            below: bad
                .iter()
                .copied()
                .filter(|&number| number > most)
                .reduce(f64::min),
        }
    }

    pub fn passes(&self, value: &Value) -> bool {
        let inside = |number: f64| {
            self.above.is_none_or(|bound| number > bound)
                && self.below.is_none_or(|bound| number < bound)
        };
        value.number().is_none_or(inside)
            && self
                .regex
                .iter()
                .all(|regex| regex.is_match(&value.to_string()))
    }
}

/// The most general of the expressions that shut out the most refused texts.
fn separate(accepted: &[String], refused: &[String]) -> Option<Regex> {
    let lengths = || accepted.iter().map(|text| text.chars().count());
    let (shortest, longest) = (lengths().min()?, lengths().max()?);
    let classes: BTreeSet<char> = accepted
        .iter()
        .flat_map(|text| text.chars().map(class))
        .collect();
    let alphabet: String = classes.into_iter().map(members).collect();
    let repeats = [
        (shortest == longest).then(|| count(shortest, longest)),
        Some(if shortest > 0 { "+" } else { "*" }.into()),
        Some(format!("{{{shortest},}}")),
        Some(count(shortest, longest)),
    ];
    let by_alphabet = repeats.map(|repeat| Some(format!("[{alphabet}]{}", repeat?)));
    let by_form = [
        affixes(accepted),
        shapes(accepted, false),
        shapes(accepted, true),
    ];
    let candidates = by_alphabet.into_iter().chain(by_form).flatten();
    candidates
        .filter_map(|candidate| Regex::new(&format!("^{candidate}$")).ok())
        .filter(|regex| accepted.iter().all(|text| regex.is_match(text)))
        .map(|regex| {
            (
                refused.iter().filter(|text| regex.is_match(text)).count(),
                regex,
            )
        })
        // One that lets most through has found an accident, not the rule.
        .filter(|(passed, _)| passed * 2 <= refused.len() && !refused.is_empty())
        .min_by_key(|(passed, _)| *passed)
        .map(|(_, regex)| regex)
}

/// The runs of letters and digits that the texts consist of, such as `[a-z]{2}_[A-Z]{2}`.
pub fn shapes(texts: &[String], counted: bool) -> Option<String> {
    let mut shapes = BTreeMap::<Vec<char>, Vec<(usize, usize)>>::new();
    for text in texts {
        let classes: Vec<char> = text.chars().map(class).collect();
        let runs = || classes.chunk_by(|a, b| a == b);
        let counts = shapes.entry(runs().map(|run| run[0]).collect());
        let counts = counts.or_insert_with(|| vec![(usize::MAX, 0); runs().count()]);
        for ((least, most), run) in counts.iter_mut().zip(runs()) {
            (*least, *most) = (run.len().min(*least), run.len().max(*most));
        }
        if shapes.len() > MOST_SHAPES.min(1 + texts.len() / 4) {
            return None;
        }
    }
    let run = |(&class, &(least, most)): (&char, &(usize, usize))| {
        let repeat = if counted || least == most {
            count(least, most)
        } else {
            "+".into()
        };
        match class.is_alphanumeric() {
            true => format!("[{}]{repeat}", members(class)),
            false => members(class) + &repeat,
        }
    };
    let spell =
        |(classes, counts): (&Vec<char>, &Vec<_>)| classes.iter().zip(counts).map(run).collect();
    let shapes: Vec<String> = shapes.iter().map(spell).collect();
    Some(match &shapes[..] {
        [only] => only.clone(),
        _ => format!("({})", shapes.join("|")),
    })
}

/// What all the texts start and end with, up to a mark: `Europe/.*` or `.*\.org`.
fn affixes(texts: &[String]) -> Option<String> {
    let first = texts.first()?;
    let marks = || {
        first
            .match_indices(|c: char| c.is_ascii_punctuation())
            .map(|(place, _)| place)
    };
    let mut starts = marks().map(|place| &first[..=place]);
    let start = starts
        .rfind(|start| texts.iter().all(|text| text.starts_with(start)))
        .unwrap_or("");
    let mut ends = marks()
        .filter(|&place| place >= start.len())
        .map(|place| &first[place..]);
    let end = ends
        .find(|end| texts.iter().all(|text| text.ends_with(end)))
        .unwrap_or("");
    let literal = |text: &str| text.chars().map(escape).collect::<String>();
    Some(format!("{}.*{}", literal(start), literal(end)))
}

/// A character that stands for all of its kind.
fn class(c: char) -> char {
    match c {
        'A'..='Z' => 'A',
        'a'..='z' => 'a',
        '0'..='9' => '0',
        '\u{a1}'.. => 'é',
        _ => c,
    }
}

fn members(class: char) -> String {
    match class {
        'A' => "A-Z".into(),
        'a' => "a-z".into(),
        '0' => "0-9".into(),
        'é' => "\u{a1}-\u{10ffff}".into(),
        _ => escape(class),
    }
}

/// SPARQL's dialect refuses some of the escapes that `regex::escape` writes.
fn escape(c: char) -> String {
    match r"\.+*?()|[]{}^$-".contains(c) {
        true => format!("\\{c}"),
        false => c.into(),
    }
}

fn count(least: usize, most: usize) -> String {
    match (least, most) {
        (1, 1) => String::new(),
        _ if least == most => format!("{{{least}}}"),
        _ => format!("{{{least},{most}}}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn infer(accepted: &str, refused: &str) -> Option<String> {
        let values = |list: &str| list.split(' ').map(Value::text).collect::<Vec<_>>();
        Some(
            Pattern::infer(&values(accepted), &values(refused))
                .regex?
                .to_string(),
        )
    }

    #[test]
    fn separates_by_length_case_shape_and_affix() {
        for (accepted, refused, expected) in [
            ("DEU FRA", "DE Spain", Some("^[A-Z]{3}$")),
            ("de fr", "DE FR", Some("^[a-z]{2}$")),
            ("de_AT en_GB", "AT_de GB_en", Some("^[a-z]{2}_[A-Z]{2}$")),
            (
                "Asia/Baku Asia/Ho_Chi_Minh",
                "Africa/Lome",
                Some("^Asia/.*$"),
            ),
            ("DE FR", "XX YY", None),
        ] {
            assert_eq!(infer(accepted, refused).as_deref(), expected);
        }
    }

    #[test]
    fn never_shuts_out_an_accepted_value() {
        let mut rng = fastrand::Rng::with_seed(1);
        let letters: Vec<char> = "aZ09é-]^\\&~[. \n".chars().collect();
        let mut learnt = 0;
        for _ in 0..100 {
            let mut text = || {
                (0..rng.usize(..5))
                    .filter_map(|_| rng.choice(&letters))
                    .collect::<String>()
            };
            let values: Vec<Value> = (0..6).map(|_| Value::text(&text())).collect();
            let pattern = Pattern::infer(&values[..3], &values[3..]);
            assert!(values[..3].iter().all(|value| pattern.passes(value)));
            learnt += usize::from(pattern.regex.is_some());
        }
        assert!(learnt > 50);
    }
}
