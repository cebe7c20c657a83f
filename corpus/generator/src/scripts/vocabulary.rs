//! The rules of vocabulary.txt, less the syntax that an engine lacks.

use rustc_hash::FxHashMap;

/// Syntax that SQLite 3.26 or some builds lack: the text that marks an alternative as using it,
/// and a statement that fails without it.
const OPTIONAL_SYNTAX: [(&str, &str); 10] = [
    ("$json_call", "SELECT json_patch('1', '2');"),
    ("->>", "SELECT '1' ->> '$';"),
    ("iif(", "SELECT iif(1, 2, 3);"),
    ("count(*) FILTER", "SELECT count(*) FILTER (WHERE 1);"),
    ("NULLS LAST", "SELECT 1 ORDER BY 1 NULLS LAST;"),
    (
        "GROUPS",
        "SELECT count(*) OVER (ORDER BY 1 GROUPS CURRENT ROW);",
    ),
    (
        "EXCLUDE",
        "SELECT count(*) OVER (ROWS CURRENT ROW EXCLUDE TIES);",
    ),
    (
        "RIGHT JOIN",
        "SELECT * FROM (SELECT 1) RIGHT JOIN (SELECT 2);",
    ),
    (
        "FULL JOIN",
        "SELECT * FROM (SELECT 1) FULL JOIN (SELECT 2);",
    ),
    (
        "MATERIALIZED",
        "WITH w AS MATERIALIZED (SELECT 1) SELECT * FROM w;",
    ),
];

pub struct Vocabulary {
    rules: FxHashMap<&'static str, Vec<&'static str>>,
}

impl Vocabulary {
    /// `accepts` tells whether every engine runs a statement without error.
    pub fn new(mut accepts: impl FnMut(&str) -> bool) -> Vocabulary {
        let missing: Vec<_> = OPTIONAL_SYNTAX
            .iter()
            .filter(|(_, probe)| !accepts(probe))
            .collect();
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
                .filter(|alternative| !missing.iter().any(|(mark, _)| alternative.contains(mark)));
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
