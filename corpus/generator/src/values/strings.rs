//! Draws strings that match a regular expression.

use fastrand::Rng;
use regex_syntax::hir::{Class, Hir, HirKind};

/// How often `*` and `+` repeat, at most, beyond what they must.
const OPEN_REPEATS: u32 = 8;
/// Nested counts multiply, so a short pattern can ask for a string of any length.
const LONGEST: usize = 200_000;

#[derive(Clone, Debug)]
pub enum Template {
    Literal(String),
    Class(Vec<char>),
    Repeat(Box<Template>, u32, u32),
    All(Vec<Template>),
    Any(Vec<Template>),
}

impl Template {
    pub fn parse(pattern: &str) -> Option<Template> {
        let hir = regex_syntax::parse(pattern).ok()?;
        (hir.properties().minimum_len()? <= LONGEST).then(|| Template::from(&hir))
    }

    pub fn draw(&self, rng: &mut Rng, out: &mut String) {
        match self {
            Template::Literal(text) => out.push_str(text),
            Template::Class(letters) => out.extend(rng.choice(letters)),
            Template::Repeat(part, least, most) => {
                let most = if out.len() < LONGEST { most } else { least };
                (0..rng.u32(least..=most)).for_each(|_| part.draw(rng, out));
            }
            Template::All(parts) => parts.iter().for_each(|part| part.draw(rng, out)),
            Template::Any(parts) => parts[rng.usize(..parts.len())].draw(rng, out),
        }
    }
}

impl From<&Hir> for Template {
    fn from(hir: &Hir) -> Template {
        let each = |parts: &[Hir]| parts.iter().map(Template::from).collect();
        match hir.kind() {
            HirKind::Literal(bytes) => Template::Literal(String::from_utf8_lossy(&bytes.0).into()),
            HirKind::Class(Class::Unicode(class)) => {
                let members = || class.iter().flat_map(|range| range.start()..=range.end());
                let ascii = members().take_while(char::is_ascii);
                let printable: Vec<char> = ascii.filter(|c| !c.is_ascii_control()).collect();
                Template::Class(match printable.is_empty() {
                    true => members().take(100).collect(),
                    false => printable,
                })
            }
            HirKind::Repetition(repeat) => {
                let most = repeat
                    .max
                    .unwrap_or(repeat.min.saturating_add(OPEN_REPEATS));
                let most = most.min(repeat.min.saturating_add(100));
                Template::Repeat(Box::new((&*repeat.sub).into()), repeat.min, most)
            }
            HirKind::Capture(capture) => (&*capture.sub).into(),
            HirKind::Concat(parts) => Template::All(each(parts)),
            HirKind::Alternation(parts) => Template::Any(each(parts)),
            HirKind::Empty | HirKind::Look(_) | HirKind::Class(_) => Template::All(Vec::new()),
        }
    }
}
