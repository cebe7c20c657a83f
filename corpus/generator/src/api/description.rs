//! Reads the operations of an OpenAPI description.
//!
//! oas3 knows version 3.1 only. Each parameter and body is brought to that form first, so that
//! 3.0 and Swagger 2.0 work too, and a flaw in a part that is never used does no harm.

use std::fs;

use anyhow::{Context, Result, anyhow, ensure};
use oas3::spec::{Parameter as Declared, RequestBody};
use serde_json::{Map, Value as Json, json};
use ureq::http::Method;

use super::client::Client;
use super::parameter::{Location, Operation, Parameter};
use crate::http;

/// References are followed this deep, and for so many parts in all, since they may form circles.
const DEEPEST_REFERENCE: usize = 6;
const MOST_PARTS: usize = 20_000;
const FORM: &str = "application/x-www-form-urlencoded";

/// The operations with one of `methods`, in the order of their paths.
pub fn read(location: &str, client: &Client, methods: &[Method]) -> Result<Vec<Operation>> {
    let url = http::url(location);
    let read = || {
        let bytes = match &url {
            Some(url) => client.download(url)?,
            None => fs::read(location)?,
        };
        operations(&parse(&bytes)?, methods)
    };
    let name = url.as_ref().map_or(location.into(), http::shown);
    read().map_err(|error| anyhow!("cannot read {name}: {error:#}"))
}

fn parse(bytes: &[u8]) -> Result<Json> {
    let text = str::from_utf8(bytes).ok().context("it is not in UTF-8")?;
    let text = text.trim_start_matches('\u{feff}');
    let yaml = || {
        let mut yaml: yaml_serde::Value = yaml_serde::from_str(text)?;
        yaml.apply_merge()?;
        anyhow::Ok(serde_json::to_value(yaml)?)
    };
    serde_json::from_str(text).or_else(|error| match text.trim_start().starts_with('{') {
        true => yaml().map_err(|_| error.into()),
        false => yaml(),
    })
}

fn operations(document: &Json, methods: &[Method]) -> Result<Vec<Operation>> {
    let versioned = document
        .get("openapi")
        .or(document.get("swagger"))
        .is_some();
    ensure!(
        versioned,
        "it is not an OpenAPI description: it has no `openapi` field"
    );
    let paths = document["paths"].as_object().context("it has no `paths`")?;
    let mut operations = Vec::new();
    let mut unresolved = Vec::new();
    for (path, item) in paths.iter().filter(|(path, _)| !path.starts_with("x-")) {
        let item = target(document, item).unwrap_or(item);
        for method in methods {
            if let Some(declared) = item.get(method.as_str().to_lowercase()) {
                let mut reader = Reader {
                    document,
                    parts_left: MOST_PARTS,
                    unresolved: &mut unresolved,
                };
                let operation = reader.operation(method, path, item, declared);
                operations.push(operation.with_context(|| format!("{method} {path}"))?);
            }
        }
    }
    if let Some(first) = unresolved.first() {
        eprintln!("sqlgen: references to other files, such as {first}, are not followed");
    }
    Ok(operations)
}

fn target<'a>(document: &'a Json, part: &Json) -> Option<&'a Json> {
    let pointer = part["$ref"].as_str()?.strip_prefix('#')?;
    let escaped = pointer
        .replace('+', "%2B")
        .replace('&', "%26")
        .replace('=', "%3D");
    let (pointer, _) = url::form_urlencoded::parse(escaped.as_bytes()).next()?;
    document.pointer(&pointer)
}

struct Reader<'a> {
    document: &'a Json,
    parts_left: usize,
    unresolved: &'a mut Vec<String>,
}

impl Reader<'_> {
    fn operation(
        &mut self,
        method: &Method,
        path: &str,
        item: &Json,
        declared: &Json,
    ) -> Result<Operation> {
        let mut operation = Operation {
            method: method.clone(),
            path: path.into(),
            parameters: Vec::new(),
            media_type: None,
        };
        let mut body = self.inline(&declared["requestBody"], 0)?;
        let lists = [&item["parameters"], &declared["parameters"]];
        for listed in lists.into_iter().filter_map(Json::as_array).flatten() {
            let mut listed = self.inline(listed, 0)?;
            let Some(fields) = listed.as_object_mut().filter(|fields| !fields.is_empty()) else {
                continue;
            };
            // Swagger 2.0 has the schema's keywords in the parameter itself.
            if fields.contains_key("type") && !fields.contains_key("schema") {
                let mut schema = fields.clone();
                schema.remove("required");
                let repeats = fields
                    .get("collectionFormat")
                    .is_some_and(|format| format == "multi");
                fields.extend([
                    ("schema".into(), schema.into()),
                    ("explode".into(), repeats.into()),
                ]);
            }
            match (listed["in"].as_str(), listed["name"].as_str()) {
                (Some("body"), _) => {
                    body = json!({"content": {"application/json": {"schema": listed["schema"]}}})
                }
                (Some("formData"), Some(name)) => {
                    let schema = &mut body["content"][FORM]["schema"];
                    schema["properties"][name] = listed["schema"].clone();
                    let mut required = schema["required"].as_array().cloned().unwrap_or_default();
                    required.extend((listed["required"] == true).then(|| name.into()));
                    schema["required"] = required.into();
                }
                _ => operation.add(
                    &serde_json::from_value::<Declared>(listed)
                        .context("a parameter is malformed")?,
                ),
            }
        }
        if body.get("content").is_some() && !method.is_safe() {
            let body: RequestBody =
                serde_json::from_value(body).context("the body is malformed")?;
            let usable = |media_type: &str| media_type.contains("json") || media_type == FORM;
            if let Some((media_type, content)) = body
                .content
                .iter()
                .find(|(media_type, _)| usable(media_type))
            {
                operation.media_type = Some(media_type.clone());
                content
                    .schema
                    .iter()
                    .for_each(|schema| operation.add_body(schema));
            }
        }
        for name in path
            .split('{')
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('}')?.0))
        {
            if !operation
                .parameters
                .iter()
                .any(|known| known.location == Location::Path && known.name == name)
            {
                operation.parameters.push(Parameter::undeclared(name, path));
            }
        }
        Ok(operation)
    }

    /// `part` with what its references point to in their place, in the form of version 3.1.
    fn inline(&mut self, part: &Json, depth: usize) -> Result<Json> {
        self.parts_left = self.parts_left.saturating_sub(1);
        let fields = match part {
            Json::Array(items) => {
                return items.iter().map(|item| self.inline(item, depth)).collect();
            }
            Json::Object(fields) => fields,
            _ => return Ok(part.clone()),
        };
        let mut inlined = Map::new();
        let reference = part["$ref"].as_str();
        match reference {
            Some(reference) if !reference.starts_with('#') => {
                self.unresolved.push(reference.into())
            }
            Some(reference) if depth < DEEPEST_REFERENCE && self.parts_left > 0 => {
                let target = target(self.document, part)
                    .with_context(|| format!("{reference} does not exist"))?;
                inlined = self
                    .inline(target, depth + 1)?
                    .as_object()
                    .cloned()
                    .unwrap_or_default();
            }
            _ => {}
        }
        for (key, value) in fields
            .iter()
            .filter(|(key, _)| *key != "$ref" || reference.is_none())
        {
            inlined.insert(key.clone(), self.inline(value, depth)?);
        }
        for (exclusive, bound) in [
            ("exclusiveMinimum", "minimum"),
            ("exclusiveMaximum", "maximum"),
        ] {
            if let Some(&Json::Bool(applies)) = inlined.get(exclusive) {
                inlined.remove(exclusive);
                let bound = inlined.get(bound).filter(|_| applies).cloned();
                inlined.extend(bound.map(|bound| (exclusive.into(), bound)));
            }
        }
        if inlined.get("type").is_some_and(|name| name == "file") {
            inlined.insert("type".into(), "string".into());
        }
        // Many descriptions mark a property as required in the way that a parameter is.
        if !inlined.contains_key("in")
            && !inlined.contains_key("content")
            && inlined.get("required").is_some_and(Json::is_boolean)
        {
            inlined.remove("required");
        }
        Ok(inlined.into())
    }
}
