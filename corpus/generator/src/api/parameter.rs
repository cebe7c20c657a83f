//! An operation's parameters as fields, and the call that a value for each of them makes.

use oas3::spec::{
    ObjectSchema, Parameter as Declared, ParameterIn, ParameterStyle, Schema, SchemaType as Type,
};
use serde_json::{Value as Json, json};
use ureq::http::Method;

use super::client::Call;
use super::schema::{field, flatten, from_json, inlined, is};
use crate::values::{Field, Kind, Maker, Value};

const MOST_ITEMS: u64 = 100;
/// The client and the user set these; OpenAPI itself says to ignore the first three.
const RESERVED_HEADERS: [&str; 6] = [
    "accept",
    "content-type",
    "authorization",
    "host",
    "content-length",
    "transfer-encoding",
];

pub struct Operation {
    pub method: Method,
    pub path: String,
    pub parameters: Vec<Parameter>,
    /// That of its body, if it has one.
    pub media_type: Option<String>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Location {
    Path,
    Query,
    Header,
    Cookie,
    /// The way to it from the top of the body; `None` steps into an array.
    Body(Vec<Option<String>>),
}

pub struct Parameter {
    pub name: String,
    pub location: Location,
    pub required: bool,
    pub field: Field,
    /// An array's value has commas between its items.
    is_array: bool,
    /// What stands between those items in a call; `None` repeats the parameter.
    separator: Option<&'static str>,
}

impl Operation {
    /// Takes the place of a parameter of the same name, as an operation's does of its path's.
    pub fn add(&mut self, declared: &Declared) {
        let location = match declared.location {
            ParameterIn::Header
                if RESERVED_HEADERS.contains(&declared.name.to_lowercase().as_str()) =>
            {
                return;
            }
            ParameterIn::Path => Location::Path,
            ParameterIn::Query => Location::Query,
            ParameterIn::Header => Location::Header,
            ParameterIn::Cookie => Location::Cookie,
        };
        let schema = declared.schema.as_ref().map(flatten).unwrap_or_default();
        let required = declared.required == Some(true) || location == Location::Path;
        if location == Location::Query
            && (is(&schema, Type::Object) || !schema.properties.is_empty())
        {
            // An object in a query is a parameter for each of its properties.
            for (key, property) in schema.properties.iter() {
                let is_deep = declared.style == Some(ParameterStyle::DeepObject);
                let name = if is_deep {
                    format!("{}[{key}]", declared.name)
                } else {
                    key.clone()
                };
                let required = required && schema.required.contains(key);
                self.parameters.push(Parameter::new(
                    &name,
                    Location::Query,
                    required,
                    &flatten(property),
                    declared.name.clone(),
                ));
            }
            return;
        }
        let mut parameter = Parameter::new(
            &declared.name,
            location,
            required,
            &schema,
            resource(&self.path, &declared.name),
        );
        let field = &mut parameter.field;
        if let Some(description) = &declared.description {
            field.description = description.clone();
        }
        let examples = declared
            .examples
            .values()
            .filter_map(|example| inlined(example)?.value.as_ref());
        field
            .examples
            .extend(examples.chain(&declared.example).filter_map(from_json));
        parameter.separator = match (declared.style, declared.explode) {
            _ if parameter.location != Location::Query => Some(","),
            (Some(ParameterStyle::SpaceDelimited), None | Some(false)) => Some(" "),
            (Some(ParameterStyle::PipeDelimited), None | Some(false)) => Some("|"),
            (_, Some(false)) => Some(","),
            _ => None,
        };
        self.parameters
            .retain(|other| other.name != parameter.name || other.location != parameter.location);
        self.parameters.push(parameter);
    }

    /// Each plain value in the body becomes a parameter.
    pub fn add_body(&mut self, schema: &Schema) {
        let context = resource(&self.path, "");
        self.add_part(&flatten(schema), Vec::new(), true, &context);
    }

    fn add_part(
        &mut self,
        schema: &ObjectSchema,
        way: Vec<Option<String>>,
        required: bool,
        context: &str,
    ) {
        let name = way.iter().flatten().last().cloned();
        let step = |step: Option<&String>| [&way[..], &[step.cloned()]].concat();
        let items = schema.items.as_deref().map(flatten);
        if let Some(items) = items.filter(|items| !items.properties.is_empty()) {
            self.add_part(&items, step(None), required, context);
        } else if !schema.properties.is_empty() {
            for (key, property) in schema.properties.iter() {
                let property = flatten(property);
                // An optional object is left out whole, since a part of it may not be valid.
                let is_object = !property.properties.is_empty()
                    || property
                        .items
                        .iter()
                        .any(|items| !flatten(items).properties.is_empty());
                let required = required && schema.required.contains(key);
                if property.read_only != Some(true) && (required || !is_object) {
                    self.add_part(
                        &property,
                        step(Some(key)),
                        required,
                        name.as_deref().unwrap_or(context),
                    );
                }
            }
        } else if !is(schema, Type::Object) {
            let name = name.unwrap_or("body".into());
            self.parameters.push(Parameter::new(
                &name,
                Location::Body(way),
                required,
                schema,
                context.into(),
            ));
        }
    }

    /// `values` has one for each parameter, or `None` to leave it out.
    pub fn call<'a>(&self, values: impl Iterator<Item = Option<&'a Value>>) -> Call {
        let mut call = Call {
            method: self.method.clone(),
            segments: self
                .path
                .trim_start_matches('/')
                .split('/')
                .map(String::from)
                .collect(),
            query: Vec::new(),
            headers: Vec::new(),
            body: String::new(),
        };
        let (mut body, mut form, mut cookies) = (json!({}), Vec::new(), Vec::new());
        for (parameter, value) in self.parameters.iter().zip(values) {
            let Some(value) = value else { continue };
            let (name, texts) = (&parameter.name, parameter.texts(value));
            let pairs = texts.iter().map(|text| (name.clone(), text.clone()));
            match &parameter.location {
                Location::Path => {
                    let placeholder = format!("{{{name}}}");
                    call.segments
                        .iter_mut()
                        .for_each(|segment| *segment = segment.replace(&placeholder, &texts[0]));
                }
                Location::Query => call.query.extend(pairs),
                Location::Header => call.headers.extend(pairs),
                Location::Cookie => cookies.push(format!("{name}={}", texts[0])),
                Location::Body(way) => {
                    form.extend(pairs);
                    *way.iter().fold(&mut body, enter) = parameter.json(value);
                }
            }
        }
        if !cookies.is_empty() {
            call.headers.push(("Cookie".into(), cookies.join("; ")));
        }
        if let Some(media_type) = &self.media_type {
            call.headers
                .push(("Content-Type".into(), media_type.clone()));
            call.body = match media_type.contains("json") {
                true => body.to_string(),
                false => url::form_urlencoded::Serializer::new(String::new())
                    .extend_pairs(form)
                    .finish(),
            };
        }
        call
    }
}

fn enter<'a>(part: &'a mut Json, step: &Option<String>) -> &'a mut Json {
    match step {
        Some(key) => &mut part[key],
        None if part.is_array() => &mut part[0],
        None => {
            *part = json!([null]);
            &mut part[0]
        }
    }
}

impl Parameter {
    /// For a `{name}` in a path that the description says no more of.
    pub fn undeclared(name: &str, path: &str) -> Parameter {
        Parameter::new(
            name,
            Location::Path,
            true,
            &ObjectSchema::default(),
            resource(path, name),
        )
    }

    fn new(
        name: &str,
        location: Location,
        required: bool,
        schema: &ObjectSchema,
        context: String,
    ) -> Parameter {
        let items = schema.items.as_deref().map(flatten);
        let mut field = Field {
            name: name.into(),
            context,
            ..field(items.as_ref().unwrap_or(schema))
        };
        field.description = schema.description.clone().unwrap_or(field.description);
        let count = schema.min_items.unwrap_or(1).min(MOST_ITEMS) as usize;
        if count > 1 {
            let small = Maker::numbers(field.kind, field.range((-90.0, 90.0)));
            let items = field
                .preferred
                .pop()
                .into_iter()
                .chain([Maker::usual(&field, field.format), small]);
            field.preferred = items
                .map(|item| Maker::Several(Box::new(item), count))
                .collect();
        }
        Parameter {
            name: name.into(),
            location,
            required,
            field,
            is_array: items.is_some() || is(schema, Type::Array),
            separator: None,
        }
    }

    /// `value` as the description's type has it.
    pub fn json(&self, value: &Value) -> Json {
        let item = |value: &Value| match (self.field.kind, value) {
            (Kind::Boolean, _) if ["0", "1"].contains(&value.to_string().as_str()) => {
                json!(value.to_string() == "1")
            }
            (Kind::Text, _) | (_, Value::Text(_) | Value::Blob(_) | Value::Null) => {
                json!(value.to_string())
            }
            (_, Value::Integer(integer)) => json!(integer),
            (_, Value::Real(real)) => json!(real),
        };
        let typed = |text: &str| {
            Value::parse_number(text)
                .filter(|_| self.field.kind != Kind::Text)
                .unwrap_or_else(|| Value::text(text))
        };
        match self.is_array {
            true => value
                .to_string()
                .split(',')
                .map(|text| item(&typed(text)))
                .collect(),
            false => item(value),
        }
    }

    /// At least one.
    fn texts(&self, value: &Value) -> Vec<String> {
        let text = |item: &Json| item.as_str().map_or_else(|| item.to_string(), String::from);
        let texts: Vec<String> = match self.json(value) {
            Json::Array(items) => items.iter().map(text).collect(),
            item => vec![text(&item)],
        };
        self.separator
            .map_or(texts.clone(), |separator| vec![texts.join(separator)])
    }
}

/// What the parameter belongs to: the last fixed part of the path before it.
fn resource(path: &str, parameter: &str) -> String {
    let before = path
        .split(&format!("{{{parameter}}}"))
        .next()
        .unwrap_or(path);
    before
        .rsplit('/')
        .find(|part| !part.is_empty() && !part.contains('{'))
        .unwrap_or_default()
        .into()
}
