//! The rules of vocabulary.txt, less the syntax that an engine lacks.

use rustc_hash::FxHashMap;

/// Syntax that SQLite 3.25 or some builds lack.
pub struct Syntax {
    /// The text by which an alternative is known to use it.
    mark: &'static str,
    /// A query that returns a row only where it is supported.
    pub probe: &'static str,
}

#[rustfmt::skip]
pub const OPTIONAL_SYNTAX: [Syntax; 10] = [
    Syntax { mark: "$json_call", probe: "SELECT json_patch('1', '2')" },
    Syntax { mark: "->>", probe: "SELECT '1' ->> '$'" },
    Syntax { mark: "iif(", probe: "SELECT iif(1, 2, 3)" },
    Syntax { mark: "count(*) FILTER", probe: "SELECT count(*) FILTER (WHERE 1)" },
    Syntax { mark: "NULLS LAST", probe: "SELECT 1 ORDER BY 1 NULLS LAST" },
    Syntax { mark: "GROUPS", probe: "SELECT count(*) OVER (ORDER BY 1 GROUPS CURRENT ROW)" },
    Syntax { mark: "EXCLUDE", probe: "SELECT count(*) OVER (ROWS CURRENT ROW EXCLUDE TIES)" },
    Syntax { mark: "RIGHT JOIN", probe: "SELECT * FROM (SELECT 1) RIGHT JOIN (SELECT 2)" },
    Syntax { mark: "FULL JOIN", probe: "SELECT * FROM (SELECT 1) FULL JOIN (SELECT 2)" },
    Syntax { mark: "MATERIALIZED", probe: "WITH w AS MATERIALIZED (SELECT 1) SELECT * FROM w" },
];

pub struct Vocabulary {
    rules: FxHashMap<&'static str, Vec<&'static str>>,
}

impl Vocabulary {
    pub fn without<'a>(lacking: impl IntoIterator<Item = &'a Syntax>) -> Vocabulary {
        let marks: Vec<_> = lacking.into_iter().map(|syntax| syntax.mark).collect();
        let mut rules = FxHashMap::<_, Vec<_>>::default();
        let mut name = "";
        let lines = include_str!("vocabulary.txt").lines();
        for mut line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if !line.starts_with(' ') {
                (name, line) = line.split_once(':').expect("a rule starts with its name");
            }
            let alternatives = line
                .split('¦')
                .map(|alternative| alternative.trim_matches([' ', '∅']))
                .filter(|alternative| !marks.iter().any(|mark| alternative.contains(mark)));
            rules.entry(name).or_default().extend(alternatives);
        }
        Vocabulary { rules }
    }

    pub fn rule(&self, name: &str) -> &[&'static str] {
        &self.rules[name]
    }

    pub fn alternatives(&self) -> impl Iterator<Item = &'static str> {
        self.rules.values().flatten().copied()
    }
}
