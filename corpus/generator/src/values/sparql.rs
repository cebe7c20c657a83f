//! Runs SELECT queries on a graph in memory or at a SPARQL endpoint.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use oxigraph::io::{RdfFormat, RdfParser};
use oxigraph::model::{BlankNode, GraphName, NamedOrBlankNode, Term};
use oxigraph::sparql::results::{
    QueryResultsFormat, QueryResultsParser, SliceQueryResultsParserOutput,
};
use oxigraph::sparql::{QueryResults, QuerySolution, SparqlEvaluator};
use oxigraph::store::Store;
use rustc_hash::FxHashMap;
use ureq::Agent;
use url::Url;

use crate::http;

/// Public endpoints cut longer answers short, often without saying so.
const PAGE: usize = 2_000;
const PREFIXES: &str = "PREFIX rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> \
                        PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#> \
                        PREFIX owl: <http://www.w3.org/2002/07/owl#>";

pub enum Graph {
    Memory(Store),
    Endpoint(Url, Agent),
}

impl Graph {
    pub fn open(location: &str, timeout: Duration) -> Result<Graph> {
        if let Some(url) = http::url(location) {
            return Ok(Graph::Endpoint(url, http::config(timeout).build().into()));
        }
        let read = || {
            let bytes = fs::read(location)?;
            let extension = Path::new(location).extension().unwrap_or_default();
            let format = RdfFormat::from_extension(&extension.to_string_lossy())
                .context("its name must end in .ttl, .nt, .nq, .trig, .n3, .rdf or .jsonld")?;
            Graph::parse(format, &bytes)
        };
        read().map_err(|error| anyhow!("cannot read {location}: {error}"))
    }

    pub fn parse(format: RdfFormat, bytes: &[u8]) -> Result<Graph> {
        // The parser names blank nodes at random, which would change the order of the answers.
        let mut numbers = FxHashMap::default();
        let mut renumber = |node: &mut BlankNode| {
            let next = numbers.len() as u128;
            *node = BlankNode::new_from_unique_id(*numbers.entry(node.clone()).or_insert(next));
        };
        let mut quads = Vec::new();
        let parser = RdfParser::from_format(format).with_base_iri("file:///")?;
        for quad in parser.for_slice(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)) {
            let mut quad = quad?;
            if let NamedOrBlankNode::BlankNode(node) = &mut quad.subject {
                renumber(node);
            }
            if let Term::BlankNode(node) = &mut quad.object {
                renumber(node);
            }
            quad.graph_name = GraphName::DefaultGraph;
            quads.push(quad);
        }
        let store = Store::new()?;
        store.extend(quads)?;
        Ok(Graph::Memory(store))
    }

    /// The first `most` solutions of `query`, which must put them in a total order.
    pub fn select(&self, query: &str, most: usize) -> Result<Vec<QuerySolution>> {
        if let Graph::Memory(_) = self {
            return self.page(query, 0, most);
        }
        let mut solutions = Vec::new();
        let mut last_start = 0;
        // A short page may be the endpoint's own limit, so only an empty one is the end.
        while solutions.len() < most {
            let page = self.page(query, solutions.len(), PAGE.min(most - solutions.len()))?;
            if page.is_empty() || page.first() == solutions.get(last_start) {
                break;
            }
            last_start = solutions.len();
            solutions.extend(page);
        }
        Ok(solutions)
    }

    pub fn page(&self, query: &str, offset: usize, limit: usize) -> Result<Vec<QuerySolution>> {
        let query = format!("{PREFIXES} {query} LIMIT {limit} OFFSET {offset}");
        match self {
            Graph::Memory(store) => {
                let prepared = SparqlEvaluator::new().parse_query(&query)?;
                match prepared.on_store(store).execute()? {
                    QueryResults::Solutions(solutions) => Ok(solutions.collect::<Result<_, _>>()?),
                    _ => unreachable!("every query is a SELECT"),
                }
            }
            Graph::Endpoint(url, agent) => ask(url, agent, &query)
                .map_err(|error| anyhow!("cannot query {}: {error}", http::shown(url))),
        }
    }
}

fn ask(url: &Url, agent: &Agent, query: &str) -> Result<Vec<QuerySolution>> {
    let request = agent.get(url.as_str()).query("query", query);
    let mut response = request
        .header("Accept", "application/sparql-results+json")
        .call()?;
    ensure!(
        response.status().is_success(),
        "it answered {}",
        response.status()
    );
    let format = response
        .body()
        .mime_type()
        .and_then(QueryResultsFormat::from_media_type);
    let format = format.context("its answer is not a SPARQL result")?;
    let body = response.body_mut().read_to_vec()?;
    match QueryResultsParser::from_format(format).for_slice(&body)? {
        SliceQueryResultsParserOutput::Solutions(solutions) => {
            Ok(solutions.collect::<Result<_, _>>()?)
        }
        SliceQueryResultsParserOutput::Boolean(_) => bail!("its answer holds no solutions"),
    }
}
