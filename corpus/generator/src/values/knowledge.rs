//! A knowledge base: its predicates, their values, and the links between its entities.

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use oxigraph::io::RdfFormat;
use oxigraph::model::vocab::xsd;
use oxigraph::model::{Literal, NamedNode, Term};
use oxigraph::sparql::QuerySolution;
use rustc_hash::FxHashMap;

use super::sparql::Graph;
use super::words::{self, Role, Word};
use super::{Entity, Facts, Value};

const EMBEDDED: &[u8] = include_bytes!("../../knowledge/graph.ttl");
/// A graph that declares more properties than this is too large to scan.
const MOST_DECLARED: usize = 1_000;
const DECLARED: &str =
    "VALUES ?type { rdf:Property owl:DatatypeProperty owl:ObjectProperty } ?p a ?type";
const PREDICATES_PER_KEYWORD: usize = 50;
const MOST_PREDICATES: usize = 10_000;
/// Virtuoso, which serves DBpedia, sorts no more rows than this.
pub const MOST_VALUES: usize = 10_000;
const MOST_LINKS: usize = 100_000;
const MOST_RELATED: usize = 16;

#[derive(clap::Args)]
pub struct KnowledgeOptions {
    /// An RDF file, or the URL of a SPARQL endpoint [default: a small embedded graph]
    #[arg(long, value_name = "FILE|URL")]
    knowledge: Option<String>,
    /// How long to wait for an answer over HTTP
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = humantime::parse_duration)]
    pub timeout: Duration,
}

impl KnowledgeOptions {
    pub fn open(&self) -> Result<Knowledge> {
        match &self.knowledge {
            Some(location) => Knowledge::new(Graph::open(location, self.timeout)?, false),
            None => Knowledge::embedded(),
        }
    }
}

/// A predicate, as one class of entities uses it.
pub struct Property {
    pub predicate: NamedNode,
    pub class: Option<NamedNode>,
    pub words: Vec<Word>,
    pub class_words: Vec<Word>,
    /// The ISO standards that the comment on its class names: the 4217 of currencies.
    pub standards: Vec<String>,
}

type Question = (Option<NamedNode>, NamedNode, Option<String>);

pub struct Knowledge {
    graph: Graph,
    pub is_embedded: bool,
    /// Every property, unless the graph is too large to scan.
    catalogue: Option<Vec<Rc<Property>>>,
    by_keyword: FxHashMap<String, Vec<Rc<Property>>>,
    facts: FxHashMap<Question, Rc<Facts>>,
    entities: FxHashMap<Term, Entity>,
    links: Option<FxHashMap<Entity, Vec<Entity>>>,
    related: FxHashMap<Entity, Rc<[Entity]>>,
}

impl Knowledge {
    pub fn embedded() -> Result<Knowledge> {
        Knowledge::new(Graph::parse(RdfFormat::Turtle, EMBEDDED)?, true)
    }

    fn new(graph: Graph, is_embedded: bool) -> Result<Knowledge> {
        let declared = format!("SELECT ?p WHERE {{ {DECLARED} }}");
        let mut catalogue = None;
        if graph.page(&declared, MOST_DECLARED, 1)?.is_empty() {
            let query = r#"SELECT ?class ?p ?label ?comment WHERE {
                { SELECT DISTINCT ?class ?p WHERE { ?s ?p ?o OPTIONAL { ?s a ?class } } }
                FILTER(?p != rdf:type && ?p != rdfs:comment)
                OPTIONAL { ?p rdfs:label ?label FILTER(LANG(?label) IN ("", "en")) }
                BIND(COALESCE(?class, rdf:nil) AS ?described)
                OPTIONAL { ?described rdfs:comment ?comment }
            } ORDER BY ?class ?p ?label ?comment"#;
            catalogue = Some(properties(&graph.select(query, MOST_PREDICATES)?));
        }
        Ok(Knowledge {
            graph,
            is_embedded,
            catalogue,
            by_keyword: FxHashMap::default(),
            facts: FxHashMap::default(),
            entities: FxHashMap::default(),
            links: None,
            related: FxHashMap::default(),
        })
    }

    /// At least the properties whose names hold one of the `keywords`.
    pub(super) fn properties(&mut self, keywords: &[&Word]) -> Result<Vec<Rc<Property>>> {
        if let Some(catalogue) = &self.catalogue {
            return Ok(catalogue.clone());
        }
        let mut found: Vec<Rc<Property>> = Vec::new();
        for keyword in keywords.iter().filter(|word| word.role == Role::Subject) {
            let root = keyword.root();
            if !self.by_keyword.contains_key(&root) {
                let query = format!(
                    "SELECT DISTINCT ?p WHERE {{ {DECLARED} FILTER(CONTAINS(LCASE(STR(?p)), {})) }}
                     ORDER BY STRLEN(STR(?p)) ?p",
                    Literal::from(root.as_str())
                );
                let solutions = self.graph.select(&query, PREDICATES_PER_KEYWORD)?;
                self.by_keyword.insert(root.clone(), properties(&solutions));
            }
            found.extend(self.by_keyword[&root].iter().cloned());
        }
        found.sort_by(|a, b| a.predicate.cmp(&b.predicate));
        found.dedup_by(|a, b| a.predicate == b.predicate);
        Ok(found)
    }

    /// The property's values, or only those that match `pattern`. A resource stands for its label,
    /// or, if nothing is said of it, for its address.
    pub(super) fn facts(
        &mut self,
        property: &Property,
        pattern: Option<&str>,
    ) -> Result<Rc<Facts>> {
        let Property {
            class, predicate, ..
        } = property;
        let question = (class.clone(), predicate.clone(), pattern.map(String::from));
        if let Some(facts) = self.facts.get(&question) {
            return Ok(facts.clone());
        }
        let class = class.as_ref().map(|class| format!("?s a {class} ."));
        let filter =
            pattern.map(|regex| format!("FILTER(REGEX(STR(?v), {}))", Literal::from(regex)));
        let query = format!(
            r#"SELECT DISTINCT ?s ?v WHERE {{
                ?s {predicate} ?o . {} OPTIONAL {{ ?o rdfs:label ?label }}
                BIND(COALESCE(?label, ?o) AS ?v)
                FILTER(IF(isLiteral(?v), LANG(?v) = "" || LANGMATCHES(LANG(?v), "en"),
                          isIRI(?v) && NOT EXISTS {{ ?v ?any ?thing }}))
                {}
            }} ORDER BY ?s ?v"#,
            class.unwrap_or_default(),
            filter.unwrap_or_default(),
        );
        let solutions = self.graph.select(&query, MOST_VALUES)?;
        let fact = |row: &QuerySolution| Some((self.entity(row.get("s")?), value(row.get("v")?)?));
        let facts: Rc<Facts> = Rc::new(solutions.iter().filter_map(fact).collect());
        self.facts.insert(question, facts.clone());
        Ok(facts)
    }

    /// `entity` and those that it leads to, nearest first: a city, its country, that one's currency.
    pub(super) fn related(&mut self, entity: Entity) -> Result<Rc<[Entity]>> {
        if self.links.is_none() {
            self.links = Some(self.read_links()?);
        }
        let links = &self.links;
        let related = self.related.entry(entity).or_insert_with(|| {
            let mut related = vec![entity];
            let mut next = 0;
            while next < related.len() && related.len() < MOST_RELATED {
                let from = related[next];
                for target in links.iter().filter_map(|links| links.get(&from)).flatten() {
                    if related.len() < MOST_RELATED && !related.contains(target) {
                        related.push(*target);
                    }
                }
                next += 1;
            }
            related.into()
        });
        Ok(related.clone())
    }

    fn read_links(&mut self) -> Result<FxHashMap<Entity, Vec<Entity>>> {
        let mut links = FxHashMap::<_, Vec<_>>::default();
        if self.catalogue.is_some() {
            let query = "SELECT DISTINCT ?s ?o WHERE {
                ?s ?p ?o FILTER(!isLiteral(?o) && ?p != rdf:type) } ORDER BY ?s ?o";
            for row in self.graph.select(query, MOST_LINKS)? {
                if let (Some(from), Some(to)) = (row.get("s"), row.get("o")) {
                    links
                        .entry(self.entity(from))
                        .or_default()
                        .push(self.entity(to));
                }
            }
        }
        Ok(links)
    }

    fn entity(&mut self, term: &Term) -> Entity {
        let next = self.entities.len() as Entity;
        *self.entities.entry(term.clone()).or_insert(next)
    }
}

fn properties(solutions: &[QuerySolution]) -> Vec<Rc<Property>> {
    let local_words = |node: &NamedNode| {
        words::split(
            node.as_str()
                .rsplit(['/', '#', ':'])
                .next()
                .unwrap_or_default(),
        )
    };
    let property = |row: &QuerySolution| {
        let named = |variable| NamedNode::try_from(row.get(variable)?.clone()).ok();
        let (predicate, class) = (named("p")?, named("class"));
        let label = row.get("label").and_then(value);
        let comment = words::split(
            &row.get("comment")
                .and_then(value)
                .unwrap_or_default()
                .to_string(),
        );
        let standards = comment.windows(2).filter(|pair| pair[0].text == "iso");
        Some(Rc::new(Property {
            standards: standards.map(|pair| pair[1].text.clone()).collect(),
            words: label.map_or_else(
                || local_words(&predicate),
                |label| words::split(&label.to_string()),
            ),
            class_words: class.iter().flat_map(local_words).collect(),
            predicate,
            class,
        }))
    };
    let mut properties: Vec<_> = solutions.iter().filter_map(property).collect();
    properties.dedup_by(|a, b| (&a.class, &a.predicate) == (&b.class, &b.predicate));
    properties
}

fn value(term: &Term) -> Option<Value> {
    match term {
        Term::NamedNode(node) => Some(Value::text(node.as_str())),
        Term::Literal(literal) => {
            let text = literal.value();
            let typed = literal.datatype() != xsd::STRING && literal.language().is_none();
            let number = typed.then(|| Value::parse_number(text)).flatten();
            (!text.is_empty()).then(|| number.unwrap_or_else(|| Value::text(text)))
        }
        _ => None,
    }
}
