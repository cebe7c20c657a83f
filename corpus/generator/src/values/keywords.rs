//! Tells how well a field's keywords name a property of the knowledge base.

use std::rc::Rc;

use anyhow::Result;

use super::knowledge::Property;
use super::words::{self, Role, Word};
use super::{Field, Format, Kind, Knowledge};

/// How like a word its abbreviation is.
const CLIPPED: f64 = 0.97;
const CONTRACTED: f64 = 0.9;
pub const NAME: [&str; 3] = ["name", "names", "label"];
pub const CODE: [&str; 7] = [
    "code",
    "codes",
    "iso",
    "alpha",
    "id",
    "abbr",
    "abbreviation",
];

/// How a field's words name a property.
#[derive(Clone, Copy)]
pub struct Naming {
    pub score: f64,
    pub convincing: bool,
    /// They name its class alone, as `country` does, so it must be one that identifies an entity.
    pub class_only: bool,
}

/// The subject of a predicate's or a class's name, as one word.
struct Term {
    text: String,
    stem: String,
    /// The stem of its last word, if it has several.
    head: Option<String>,
}

pub struct Keywords<'a> {
    pub field: &'a Field,
    pub name: Vec<Word>,
    pub description: Vec<Word>,
    context: Vec<Word>,
    /// In the user's own graph a loose match is likely meant; in the embedded one, an accident.
    lenient: bool,
    pub properties: Vec<Rc<Property>>,
}

pub fn has(words: &[Word], list: &[&str]) -> bool {
    words.iter().any(|word| word.is_any(list))
}

impl Term {
    fn of(words: &[Word]) -> Option<Term> {
        let subjects: Vec<_> = words
            .iter()
            .filter(|word| word.role == Role::Subject)
            .collect();
        let text: String = subjects.iter().map(|word| word.text.as_str()).collect();
        let last = subjects.last()?;
        Some(Term {
            stem: words::stem(&text),
            head: (subjects.len() > 1).then(|| last.stem.clone()),
            text,
        })
    }
}

impl<'a> Keywords<'a> {
    pub fn new(field: &'a Field, knowledge: &mut Knowledge) -> Result<Keywords<'a>> {
        let [name, mut description, context] =
            [&field.name, &field.description, &field.context].map(|text| words::split(text));
        // What a field is stands at the start of its description.
        description.truncate(24);
        let all: Vec<&Word> = name.iter().chain(&description).chain(&context).collect();
        Ok(Keywords {
            properties: knowledge.properties(&all)?,
            lenient: !knowledge.is_embedded,
            field,
            name,
            description,
            context,
        })
    }

    /// How surely the words that end at `place` spell `term`, from 0 to 1.
    fn likeness(&self, words: &[Word], place: usize, term: &Term) -> f64 {
        let word = &words[place];
        let joined = |length: usize| {
            let run = &words[(place + 1).saturating_sub(length)..=place];
            let text: String = run.iter().map(|word| word.text.as_str()).collect();
            text.get(..3) == term.text.get(..3) && words::stem(&text) == term.stem
        };
        let alone = || {
            words
                .iter()
                .filter(|word| word.role == Role::Subject)
                .count()
                == 1
        };
        // `lat` is short for `latitude`, which the graph knows, but not for `latency`.
        let known = || {
            let mut known = self.properties.iter().flat_map(|property| &property.words);
            self.lenient || known.any(|other| other.stem == word.stem)
        };
        match () {
            _ if word.role != Role::Subject => 0.0,
            _ if word.stem == term.stem || joined(2) || joined(3) => 1.0,
            _ if Format::named(&word.text).is_some() && !self.lenient => 0.0,
            _ if words::is_clipping(&word.text, &term.text) => CLIPPED,
            _ if words::is_clipping(&term.text, &word.text) && known() => CLIPPED,
            _ if words::is_contraction(&word.text, &term.text) => CONTRACTED,
            _ if term.head.as_ref() == Some(&word.stem) && alone() => CONTRACTED,
            _ => 0.0,
        }
    }

    /// The best likeness of any of `words` to `term`, and the place of that word.
    fn mention(&self, words: &[Word], term: Option<&Term>) -> Option<(f64, usize)> {
        let term = term?;
        let likenesses = (0..words.len()).map(|place| (self.likeness(words, place, term), place));
        likenesses
            .filter(|(likeness, _)| *likeness > 0.0)
            .min_by(|a, b| b.0.total_cmp(&a.0))
    }

    /// `convinces` says whether the word at a place can be what the field is.
    fn naming(
        &self,
        words: &[Word],
        property: &Property,
        convinces: impl Fn(usize, bool) -> bool,
    ) -> Option<Naming> {
        let (class, predicate) = (Term::of(&property.class_words), Term::of(&property.words));
        let standard = words
            .iter()
            .position(|word| property.standards.contains(&word.text));
        let in_class = self
            .mention(words, class.as_ref())
            .or(standard.map(|place| (1.0, place)));
        let in_context = self.mention(&self.context, class.as_ref());
        let weight = |place| {
            if words::head(words).is_none_or(|head| head == place) {
                1.0
            } else {
                0.8 - place as f64 / 100.0
            }
        };
        let repeats_class = class
            .as_ref()
            .zip(predicate.as_ref())
            .is_some_and(|(a, b)| a.stem == b.stem);
        if let Some((likeness, place)) = self
            .mention(words, predicate.as_ref())
            .filter(|_| !repeats_class)
        {
            let own_class = in_class.or(in_context).map_or(0.0, |_| 0.6);
            return Some(Naming {
                score: likeness * weight(place) + own_class,
                convincing: convinces(place, false)
                    && (likeness > CONTRACTED || weight(place) == 1.0),
                class_only: false,
            });
        }
        let (likeness, place) = in_class?;
        // A number is seldom a thing's code: `cnt` is a count, not a country.
        let numeric = matches!(self.field.kind, Kind::Integer | Kind::Real);
        Some(Naming {
            score: if likeness > CONTRACTED {
                1.2 * likeness
            } else {
                0.8
            } * weight(place),
            convincing: convinces(place, true) && (!numeric || likeness == 1.0),
            class_only: true,
        })
    }

    pub fn by_name(&self, property: &Property) -> Option<Naming> {
        let head = words::head(&self.name);
        let convinces =
            |place, class_only: bool| head.is_none_or(|head| head == place) || !class_only;
        self.naming(&self.name, property, convinces).or_else(|| {
            // `code` or `display_name`: it is the table or the resource that says of what.
            let names_it = self.name.last().is_some_and(|word| word.is_any(&NAME));
            let has_form = self.name.iter().any(|word| word.role == Role::Form);
            if !(head.is_none() && has_form || names_it) {
                return None;
            }
            let spelling = |words: &[Word]| {
                words
                    .iter()
                    .map(|word| word.stem.clone())
                    .collect::<Vec<_>>()
            };
            let same = spelling(&self.name) == spelling(&property.words);
            let in_context = self.mention(&self.context, Term::of(&property.class_words).as_ref());
            match in_context.filter(|&(_, place)| words::head(&self.context) == Some(place)) {
                Some(_) => Some(Naming {
                    score: if head.is_none() { 1.2 } else { 0.6 },
                    convincing: true,
                    class_only: true,
                }),
                // `iso3` is distinctive; `name` is not.
                None => same.then_some(Naming {
                    score: 0.5,
                    convincing: self.lenient && !has(&self.name, &["id"]) || self.name.len() > 1,
                    class_only: false,
                }),
            }
        })
    }

    pub fn by_description(&self, property: &Property) -> Option<Naming> {
        let says_little = words::head(&self.name)
            .is_none_or(|head| self.name[head].text.len() <= 3)
            || has(&self.description, &CODE[..4]);
        let head = words::head(&self.description);
        let numeric = matches!(self.field.kind, Kind::Integer | Kind::Real);
        self.naming(&self.description, property, |place, class_only| {
            let early = head.is_none_or(|head| place <= head);
            match class_only && numeric {
                true => early && has(&self.description, &CODE),
                false => early || says_little,
            }
        })
    }
}
