//! Ranks a knowledge base's properties for a field, by their names and by the form of their values.

use std::rc::Rc;

use anyhow::Result;

use super::keywords::{CODE, Keywords, NAME, Naming, has};
use super::knowledge::Property;
use super::words::{self, Role, Word};
use super::{Facts, Field, Format, Kind, Knowledge, Value};

/// A property with fewer distinct values comes after all that have enough.
const ENOUGH_VALUES: usize = 5;
/// Each property whose values are looked at costs a query.
const MOST_FETCHED: usize = 16;
const MOST_MATCHES: usize = 6;
const NUMBER: [&str; 4] = ["numeric", "number", "num", "digit"];

pub struct Match {
    /// `None` for a [`Reference`](super::Reference).
    pub property: Option<Rc<Property>>,
    /// Only the values that fit the field, in its type.
    pub facts: Rc<Facts>,
    pub score: f64,
    /// Otherwise it is tried only after the target has refused values of the field's type.
    pub convincing: bool,
    /// The field stands for a whole entity, as `country` does and `latitude` does not.
    pub identifies: bool,
}

/// The best first.
pub fn matches(field: &Field, knowledge: &mut Knowledge) -> Result<Vec<Match>> {
    if let Some(reference) = &field.reference {
        let facts = reference.facts.clone();
        return Ok(vec![Match {
            property: None,
            facts,
            score: 2.0,
            convincing: true,
            identifies: true,
        }]);
    }
    if matches!(field.kind, Kind::Boolean | Kind::Blob)
        || field.format.is_some_and(Format::is_temporal)
    {
        return Ok(Vec::new());
    }
    let keywords = Keywords::new(field, knowledge)?;
    let mut found = keywords.rank(knowledge, |property| keywords.by_name(property))?;
    let convinced = |found: &[Match]| found.first().is_some_and(|best| best.convincing);
    if !convinced(&found) {
        let described = keywords.rank(knowledge, |property| keywords.by_description(property))?;
        let place = if convinced(&described) {
            0
        } else {
            found.len()
        };
        found.splice(place..place, described);
    }
    found.truncate(MOST_MATCHES);
    Ok(found)
}

impl Match {
    pub fn gives_names(&self) -> bool {
        self.property
            .iter()
            .any(|property| has(&property.words, &NAME))
    }

    /// The words of the field's name that this match leaves unexplained: the `origin` of
    /// `origin_city`.
    pub fn qualifier(&self, field: &Field) -> String {
        let mut explained: Vec<Word> = field
            .reference
            .iter()
            .flat_map(|to| words::split(&to.target))
            .collect();
        explained.extend(
            self.property
                .iter()
                .flat_map(|p| [&p.words, &p.class_words])
                .flatten()
                .cloned(),
        );
        let known = |word: &Word| {
            explained.iter().any(|other| {
                other.stem == word.stem
                    || word.text.contains(&other.text) && other.text.len() > 2
                    || words::is_clipping(&word.text, &other.text)
                    || words::is_contraction(&word.text, &other.text)
            })
        };
        let name = words::split(&field.name);
        // In `native_name` it is the table that names the entity, and there is only that one.
        let names_entity = name
            .iter()
            .any(|word| word.role == Role::Subject && known(word));
        let qualifies = |&place: &usize| match name[place].role {
            Role::Form => false,
            // As in `city2`, but not `iso3`.
            Role::Digits => place > 0 && name[place - 1].role == Role::Subject,
            _ => !known(&name[place]),
        };
        let places = (0..name.len())
            .filter(|_| names_entity || self.property.is_none() || !field.description.is_empty());
        places
            .filter(qualifies)
            .map(|place| name[place].text.as_str())
            .collect()
    }
}

/// Whether the field's name says in which form it wants a thing, as `country_code` does.
pub fn asks_for_a_form(field: &Field) -> bool {
    let words = words::split(&format!("{} {}", field.name, field.description));
    words.iter().any(|word| word.role == Role::Form)
}

impl Keywords<'_> {
    fn rank(
        &self,
        knowledge: &mut Knowledge,
        name: impl Fn(&Property) -> Option<Naming>,
    ) -> Result<Vec<Match>> {
        let mut named: Vec<_> = self
            .properties
            .iter()
            .filter_map(|p| Some((name(p)?, p)))
            .collect();
        // Among equals the shortest name wins, being the least qualified; but a class may have
        // more properties than are fetched, and then its names and codes must be among them.
        named.sort_by_key(|(_, property)| {
            property
                .words
                .iter()
                .map(|word| word.text.len())
                .sum::<usize>()
        });
        let promise = |(naming, property): &(Naming, &Rc<Property>)| {
            naming.score
                + 0.01 * f64::from(property.words.iter().any(|word| word.role == Role::Form))
        };
        named.sort_by(|a, b| promise(b).total_cmp(&promise(a)));
        let mut found = Vec::new();
        for (naming, property) in named.into_iter().take(MOST_FETCHED) {
            let all = knowledge.facts(property, None)?;
            let facts = all.filter_map(|value| self.field.convert(value));
            let Some(fit) = self
                .fit(naming, property, &all)
                .filter(|_| !facts.entries.is_empty())
            else {
                continue;
            };
            // If most values are too long, those that are left are not what the field is for.
            let typical = facts.entries.len() * 2 >= all.entries.len()
                || self.field.minimum.or(self.field.maximum).is_some();
            let scarce = facts.distinct_values() < ENOUGH_VALUES;
            found.push(Match {
                property: Some(property.clone()),
                facts: Rc::new(facts),
                score: naming.score + fit - 0.5 * f64::from(!typical) - 0.7 * f64::from(scarce),
                convincing: naming.convincing,
                identifies: naming.class_only,
            });
        }
        found.sort_by(|a, b| {
            b.convincing
                .cmp(&a.convincing)
                .then(b.score.total_cmp(&a.score))
        });
        Ok(found)
    }

    /// How well the form of the values suits what the field asks for; `None` if not at all.
    fn fit(&self, naming: Naming, property: &Property, facts: &Facts) -> Option<f64> {
        let texts: Vec<String> = facts.values().map(Value::to_string).collect();
        let mostly = |test: &dyn Fn(&str) -> bool| {
            texts.iter().filter(|text| test(text)).count() * 10 >= texts.len() * 9
        };
        let numbers = mostly(&|text| Value::parse_number(text).is_some());
        let codes =
            !numbers && mostly(&|text| text.len() <= 4 && text.chars().all(char::is_alphanumeric));
        let names = has(&property.words, &NAME);
        let identifies = names || facts.distinct_values() * 10 >= texts.len() * 9;
        let is_measure = numbers && !has(&property.words, &NUMBER) && !has(&property.words, &CODE);
        if naming.class_only && (!identifies || is_measure) {
            return None;
        }
        // What the name asks for counts for more than what the description does.
        let asks = |list: &[&str]| match () {
            _ if has(&self.name, list) => 0.3,
            _ if has(&self.description, list) => 0.2,
            _ => 0.0,
        };
        let length = self
            .wanted_length()
            .is_some_and(|length| mostly(&|text| text.len() == length));
        let same_digits = property.words.iter().any(|word| {
            let mut asked = self.name.iter().chain(&self.description);
            word.role == Role::Digits && asked.any(|other| other.text == word.text)
        });
        let merits = [
            (names, asks(&NAME) + 0.02),
            (
                codes,
                asks(&CODE) + if naming.class_only { 0.04 } else { 0.0 },
            ),
            (numbers && naming.class_only, 2.0 * asks(&NUMBER)),
            (length, 0.25),
            (same_digits, 0.1),
        ];
        Some(
            merits
                .iter()
                .filter(|(holds, _)| *holds)
                .map(|(_, merit)| merit)
                .sum(),
        )
    }

    /// From `CHAR(2)`, `alpha-2` or `two-letter`.
    fn wanted_length(&self) -> Option<usize> {
        let stated = |words: &[Word]| {
            (0..words.len()).find_map(|place| {
                let is_form =
                    |place: usize| words.get(place).is_some_and(|word| word.role == Role::Form);
                let before_unit = words
                    .get(place + 1)
                    .is_some_and(|word| word.is_any(&["letter", "letters", "char", "character"]));
                let numerals = [["2", "two"], ["3", "three"], ["4", "four"]];
                let length = 2 + numerals
                    .iter()
                    .position(|numeral| words[place].is_any(numeral))?;
                (is_form(place.wrapping_sub(1)) || before_unit).then_some(length)
            })
        };
        let declared = self.field.max_length.filter(|&length| length <= 4);
        stated(&self.name)
            .or_else(|| stated(&self.description))
            .or(declared)
    }
}
