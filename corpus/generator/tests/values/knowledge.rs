//! `--knowledge`, with Oxigraph's server as the endpoint.

use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::common::{assert_refused, sqlgen, stdout};
use crate::server::{Server, free_address, reply};
use crate::{count, folder_with, load};

const SCHEMA: &str = r#"CREATE TABLE stock(title TEXT, isbn TEXT, author TEXT, web_site TEXT,
                                           "x"") } DROP ALL #" TEXT -- "\ } <a> ?s
                                           );"#;
const AGREES: &str =
    "sum(title = 'Book ' || substr(isbn, 5) AND author = 'Writer ' || substr(isbn, 5)
                      AND web_site = 'https://example.org/' || substr(isbn, 5)) FROM stock";

fn books(books: usize) -> String {
    let book = |n| {
        format!(
            r#":b{n} a :Book; :title "Book {n}"@en, "Buch {n}"@de; :hasISBN "978-{n}"; :author :w{n};
               :website <https://example.org/{n}> . :w{n} rdfs:label "Writer {n}" ."#
        )
    };
    let prefixes =
        "@prefix : <urn:books:> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .";
    prefixes.to_owned() + &(0..books).map(book).collect::<String>()
}

struct Endpoint {
    url: String,
    process: Child,
}

impl Endpoint {
    fn start(turtle: &str) -> Endpoint {
        let installed = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/bin/oxigraph");
        let address = free_address();
        let mut command = Command::new(if installed.exists() {
            &installed
        } else {
            Path::new("oxigraph")
        });
        let process = command
            .args(["serve", "--bind", &address])
            .stderr(Stdio::null())
            .spawn();
        let mut endpoint = Endpoint {
            url: format!("http://{address}/query"),
            process: process.expect("`make target/bin/oxigraph` installs the server"),
        };
        while TcpStream::connect(&address).is_err() {
            assert!(endpoint.process.try_wait().unwrap().is_none());
            thread::sleep(Duration::from_millis(20));
        }
        let store = ureq::put(format!("http://{address}/store?default"));
        store.content_type("text/turtle").send(turtle).unwrap();
        endpoint
    }

    /// A server in front of it that, as public endpoints do, cuts every answer short.
    fn with_pages_of(&self, rows: usize) -> Server {
        let url = self.url.clone();
        Server::start(move |request| {
            let query = ureq::get(&url).query("query", request.query("query").unwrap());
            let mut answer = query
                .header("Accept", "text/tab-separated-values")
                .call()
                .unwrap();
            let answer = answer.body_mut().read_to_string().unwrap();
            let page: String = answer.split_inclusive('\n').take(1 + rows).collect();
            reply(200, &page, &["Content-Type: text/tab-separated-values"])
        })
    }
}

impl Drop for Endpoint {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn an_endpoint_gives_what_its_file_gives_however_it_pages() {
    let folder = folder_with(&[
        ("schema.sql", SCHEMA),
        ("books.TTL", &format!("\u{feff}{}", books(30))),
    ]);
    let fill = |knowledge| {
        stdout(
            folder.path(),
            &["fill", "schema.sql", "-n", "30", "--knowledge", knowledge],
        )
    };
    let from_file = fill("books.TTL");
    let connection = load(SCHEMA, &from_file);
    assert_eq!(count(&connection, AGREES), 30);
    assert_eq!(count(&connection, "count(DISTINCT isbn) FROM stock"), 30);

    let endpoint = Endpoint::start(&books(30));
    let paging = endpoint.with_pages_of(13);
    assert_eq!(fill(&endpoint.url), from_file);
    assert_eq!(fill(&paging.url), from_file);
    assert!(
        paging
            .requests()
            .iter()
            .any(|request| request.query("query").unwrap().ends_with("OFFSET 26"))
    );
}

#[test]
fn a_large_graph_is_searched_by_keyword_and_asked_again_with_the_learnt_pattern() {
    let names = ["title", "hasISBN", "author", "website", "oldISBN"].map(String::from);
    let names = names
        .into_iter()
        .chain((0..1000).map(|n| format!("unused{n}")));
    let declared: String = names
        .map(|name| format!(":{name} a <http://www.w3.org/2002/07/owl#DatatypeProperty> ."))
        .collect();
    let old: String = (0..20)
        .map(|n| format!(r#":o{n} :oldISBN "{}-{n}" ."#, ["X", "0"][n % 2]))
        .collect();
    let endpoint = Endpoint::start(&(books(20) + &declared + &old));
    let recorder = endpoint.with_pages_of(1000);
    let schema = format!("{SCHEMA} CREATE TABLE old(isbn TEXT CHECK (substr(isbn, 1, 1) > '9'));");
    let folder = folder_with(&[("schema.sql", &schema)]);
    let inserts = stdout(
        folder.path(),
        &[
            "fill",
            "schema.sql",
            "-n",
            "40",
            "--knowledge",
            &recorder.url,
        ],
    );
    let connection = load(&schema, &inserts);
    assert_eq!(count(&connection, AGREES), 40);
    assert_eq!(count(&connection, "sum(isbn GLOB 'X-[0-9]*') FROM old"), 40);
    let queries: Vec<String> = recorder
        .requests()
        .iter()
        .map(|request| request.query("query").unwrap())
        .collect();
    assert!(
        queries
            .iter()
            .any(|query| query.contains("hasISBN") && query.contains("REGEX"))
    );
    assert!(
        !queries
            .iter()
            .any(|query| query.contains("?s ?p ?o") || query.contains("DROP"))
    );
}

#[test]
fn a_knowledge_base_that_fails_gets_one_line() {
    let folder = folder_with(&[
        ("schema.sql", SCHEMA),
        ("bad.ttl", "<a> <b>"),
        ("graph.csv", ""),
    ]);
    let (_hold, held) = mpsc::channel::<()>();
    let silent = Server::start(move |_| reply(200, &format!("{:?}", held.recv()), &[]));
    let failing = Server::start(|_| reply(503, "busy\nnow", &[]));
    let page = Server::start(|_| reply(200, "<html>", &["Content-Type: text/html"]));
    let cut = Server::start(|_| {
        reply(
            200,
            "{\"head\":",
            &["Content-Type: application/sparql-results+json"],
        )
    });
    for (knowledge, timeout, cause) in [
        (&*silent.url, "200ms", "timeout"),
        (&failing.url, "1m", "503"),
        (&page.url, "1m", "not a SPARQL result"),
        (&cut.url, "1m", "cannot query"),
        (&format!("http://{}", free_address()), "1m", "refused"),
        ("bad.ttl", "1m", "cannot read bad.ttl"),
        ("graph.csv", "1m", "must end in .ttl"),
    ] {
        assert_refused(
            folder.path(),
            &[
                "fill",
                "schema.sql",
                "--knowledge",
                knowledge,
                "--timeout",
                timeout,
            ],
            cause,
        );
    }
}

#[test]
fn a_knowledge_base_without_a_match_gets_one_line() {
    let folder = folder_with(&[
        ("schema.sql", "CREATE TABLE t(country)"),
        ("books.ttl", &books(5)),
    ]);
    let output = sqlgen(
        folder.path(),
        &["fill", "schema.sql", "--knowledge", "books.ttl"],
    );
    let note = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && note.lines().count() == 1 && note.contains("no column matches")
    );
}
