use std::fs;
use std::time::Duration;

use serde_json::{Value as Json, json};

use crate::common::{assert_refused, sqlgen};
use crate::folder_with;
use crate::server::{Request, Server, free_address, reply};

fn description(parameters: Json) -> String {
    json!({"openapi": "3.1.0", "paths": {"/things": {"get": {"parameters": parameters}}}})
        .to_string()
}

fn query(name: &str, kind: &str, required: bool) -> Json {
    json!({"name": name, "in": "query", "required": required, "schema": {"type": kind}})
}

/// All that it prints, and the operations in its report.
fn explore(description: &str, url: &str, options: &str) -> (String, Json) {
    let folder = folder_with(&[("api", description)]);
    let mut arguments = vec!["api", "api", "--url", url];
    arguments.extend(options.split(' '));
    if !options.contains("--rate") {
        arguments.extend(["--rate", "1e6"]);
    }
    let output = sqlgen(folder.path(), &arguments);
    assert!(output.status.success(), "{output:?}");
    let report: Json =
        serde_json::from_slice(&fs::read(folder.path().join("api-values.json")).unwrap()).unwrap();
    (
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        report["operations"].clone(),
    )
}

/// It says nothing of why it refuses.
fn judge(accepts: impl Fn(&Request) -> bool + Send + 'static) -> Server {
    Server::start(move |request| reply(if accepts(request) { 200 } else { 400 }, "", &[]))
}

fn is_code(text: &str, length: usize) -> bool {
    text.len() == length && text.chars().all(|c| c.is_ascii_uppercase())
}

#[test]
fn it_finds_the_parameter_to_blame_and_learns_its_pattern() {
    let accepts = |request: &Request| {
        is_code(&request.query("country").unwrap(), 3)
            && request.query("tz").unwrap().starts_with("America/")
            && request
                .query("limit")
                .is_none_or(|limit| (1..=50).contains(&limit.parse().unwrap()))
    };
    let server = judge(accepts);
    let parameters = [
        query("country", "string", true),
        query("tz", "string", true),
        query("limit", "integer", false),
        query("note", "string", false),
    ];
    let description = description(json!(parameters));
    let (printed, operations) = explore(&description, &server.url, "-n 1000");
    let operation = &operations[0];
    let valid = operation["valid"].as_u64().unwrap();
    assert!(
        operation["distinct_valid"].as_u64().unwrap() > 300,
        "{printed}"
    );
    assert!(
        printed.contains(&format!("{:.1}%   1000", valid as f64 / 10.0)),
        "{printed}"
    );
    let verdicts: Vec<bool> = server.requests().iter().map(accepts).collect();
    let accepted = |verdicts: &[bool]| verdicts.iter().filter(|&&valid| valid).count();
    assert_eq!(
        (verdicts.len(), accepted(&verdicts)),
        (1000, valid as usize)
    );
    // How long the blind search for a first valid call takes is luck; what follows it is not.
    assert!(accepted(&verdicts[500..]) >= 460, "{printed}");

    let [country, tz, limit, note] = [0, 1, 2, 3].map(|place| &operation["parameters"][place]);
    let refused = |parameter: &Json| parameter["refused"].as_array().unwrap().clone();
    assert_eq!(country["pattern"], "^[A-Z]{3}$");
    assert!(
        country["accepted"]
            .as_array()
            .unwrap()
            .contains(&json!("USA"))
    );
    assert!(
        refused(country)
            .iter()
            .all(|code| !is_code(code.as_str().unwrap(), 3))
    );
    assert_eq!(tz["pattern"], "^America/.*$");
    assert!(
        refused(limit)
            .iter()
            .all(|limit| !(1..=50).contains(&limit.as_i64().unwrap()))
    );
    assert!(refused(note).is_empty());

    for strategy in ["random", "knowledge"] {
        let (_, operations) = explore(
            &description,
            &server.url,
            &format!("-n 50 --strategy {strategy}"),
        );
        assert_eq!(operations[0]["valid"], 0);
    }
}

#[test]
fn a_refused_combination_blames_no_value() {
    let server = judge(|request| request.query("start_date") < request.query("end_date"));
    let parameters = [
        query("city", "string", true),
        query("start_date", "string", true),
        query("end_date", "string", true),
    ];
    let (printed, operations) = explore(&description(json!(parameters)), &server.url, "-n 400");
    assert!(operations[0]["valid"].as_u64().unwrap() >= 350, "{printed}");
    assert!(
        operations[0]["distinct_valid"].as_u64().unwrap() > 100,
        "{printed}"
    );
    assert_eq!(operations[0]["parameters"][0]["refused"], json!([]));
}

#[test]
fn it_calls_only_the_base_and_only_with_get_and_keeps_credentials_secret() {
    let other = judge(|_| true);
    let away = format!("Location: {}/things", other.url);
    let server = Server::start(move |request| match request.target.as_str() {
        "/v1/away" => reply(302, "", &[&away]),
        "/v1/up" => reply(302, "", &["Location: /v10"]),
        "/v1/moved" => reply(301, "", &["Location: /v1/here"]),
        _ => reply(200, &request.headers.join(" "), &[]),
    });
    let awkward = json!({"name": "id", "in": "path", "schema": {"enum": ["..", "../x?y#z"]}});
    let key = json!({"name": "x-key", "in": "header", "required": true});
    let description = json!({"openapi": "3.0.3", "servers": [{"url": other.url}], "paths": {
        "/away": {"get": {}, "delete": {}, "post": {}},
        "/up": {"get": {}},
        "/moved": {"get": {}},
        "/../{id}": {"get": {"parameters": [awkward, key, {"$ref": format!("{}/p.json", other.url)}]}},
    }});
    let (printed, operations) = explore(
        &description.to_string(),
        &format!("{}/v1/", server.url),
        "-n 10 --header X-Key:s3cret",
    );
    assert!(other.requests().is_empty());
    for request in server.requests() {
        assert!(
            request.method == "GET" && request.target.starts_with("/v1"),
            "{}",
            request.target
        );
        assert!(
            !request.target.contains("/../")
                && !request.target.contains('?')
                && request.target != "/v10"
        );
        assert_eq!(
            request
                .headers
                .iter()
                .filter(|header| header.starts_with("x-key"))
                .collect::<Vec<_>>(),
            ["x-key: s3cret"]
        );
    }
    assert!(
        printed.contains("100.0%      1         1  GET /moved")
            && printed.contains("GET /away  (302: 1)"),
        "{printed}"
    );
    assert!(!format!("{printed}{operations}").contains("s3cret"));
}

#[test]
fn it_keeps_to_the_rate_and_waits_as_a_429_asks() {
    let mut calls = 0;
    let server = Server::start(move |_| {
        calls += 1;
        reply(if calls == 1 { 429 } else { 200 }, "", &["Retry-After: 1"])
    });
    let (_, operations) = explore(
        &description(json!([query("n", "integer", true)])),
        &server.url,
        "-n 6 --rate 20 --strategy random",
    );
    let requests = server.requests();
    assert_eq!((&operations[0]["valid"], requests.len()), (&json!(6), 7));
    assert_eq!(requests[0].target, requests[1].target);
    assert!(requests[1].time - requests[0].time >= Duration::from_secs(1));
    assert!(requests[6].time - requests[0].time >= Duration::from_millis(1250));
}

#[test]
fn it_reads_yaml_swagger_references_and_bodies() {
    let openapi = "\u{feff}openapi: 3.0.0\r
paths:\r
  /orders:\r
    parameters: [{$ref: '#/components/parameters/a%20box'}]\r
    post:\r
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}}\r
      responses: {200: {}}\r
components:\r
  parameters:\r
    a box: {name: box, in: query, required: true, explode: false,\r
            schema: {type: array, minItems: 2, items: {type: integer, minimum: 5, maximum: 6, exclusiveMinimum: true}}}\r
  schemas:\r
    Order:\r
      required: [gift, lines]\r
      properties:\r
        gift: {type: boolean}\r
        next: {$ref: '#/components/schemas/Order'}\r
        lines: {type: array, items: {required: [sku], properties: {sku: {type: string, pattern: '^\\d{4}$'}}}}\r
";
    let swagger = "swagger: '2.0'
paths:
  /orders:
    post:
      parameters:
      - {name: box, in: query, required: true, type: array, minItems: 2, items: {type: integer, enum: [6]}}
      - {name: order, in: body, schema: {required: [gift, lines], properties: {gift: {type: boolean},
          lines: {type: array, items: {required: [sku], properties: {sku: {type: string, pattern: '^1234$'}}}}}}}
";
    let server = judge(|request| {
        let order: Json = serde_json::from_str(&request.body).unwrap();
        request.query("box").unwrap() == "6,6"
            && order["gift"].is_boolean()
            && order["lines"][0]["sku"]
                .as_str()
                .is_some_and(|sku| sku.parse::<u16>().is_ok())
    });
    for description in [openapi, swagger] {
        let (printed, operations) = explore(
            description,
            &server.url,
            "-n 20 --methods get,post --strategy random",
        );
        assert_eq!(operations[0]["valid"], 20, "{printed}");
    }
}

#[test]
fn what_cannot_work_gets_one_line() {
    let server = judge(|_| true);
    let dangling = description(json!([{"$ref": "#/nowhere"}]));
    let files = [
        ("good", &*description(json!([]))),
        ("cut", "{\"openapi\": "),
        ("other", "a: 1"),
        ("dangling", &dangling),
        ("nameless", &description(json!([{"in": "query"}]))),
    ];
    let folder = folder_with(&files);
    let closed = format!("http://user:s3cret@{}", free_address());
    for (arguments, url, cause) in [
        ("missing", &*server.url, "cannot read missing"),
        ("cut", &server.url, "line 1"),
        ("other", &server.url, "not an OpenAPI description"),
        (
            "dangling",
            &server.url,
            "GET /things: #/nowhere does not exist",
        ),
        ("nameless", &server.url, "missing field `name`"),
        ("good --methods PUT", &server.url, "no operation"),
        ("good --header s3cret", &server.url, "'Name: value'"),
        ("good --output good", &server.url, "is not a report"),
        ("good", "localhost:80", "must start with http"),
        (
            "good --strategy random",
            &closed,
            "cannot reach http://127.0.0.1",
        ),
    ] {
        let arguments: Vec<&str> = ["api", "--url", url]
            .into_iter()
            .chain(arguments.split(' '))
            .collect();
        assert_refused(folder.path(), &arguments, cause);
        assert!(
            !String::from_utf8(sqlgen(folder.path(), &arguments).stderr)
                .unwrap()
                .contains("s3cret")
        );
    }
    assert!(server.requests().is_empty());
}
