//! Reads a JSON schema as a field.

use oas3::spec::{ObjectOrReference, ObjectSchema, Schema, SchemaType as Type, SchemaTypeSet};
use regex::Regex;
use serde_json::Value as Json;

use crate::values::{Field, Format, Kind, Maker, Value};

pub fn inlined<T>(part: &ObjectOrReference<T>) -> Option<&T> {
    match part {
        ObjectOrReference::Object(object) => Some(object),
        ObjectOrReference::Ref { .. } => None,
    }
}

pub fn is(schema: &ObjectSchema, wanted: Type) -> bool {
    schema
        .schema_type
        .iter()
        .any(|types| types.contains(wanted))
}

/// One schema with the keywords of all its `allOf`, and of the first alternative that is not null.
pub fn flatten(schema: &Schema) -> ObjectSchema {
    let Schema::Object(schema) = schema else {
        return ObjectSchema::default();
    };
    let mut whole = inlined(schema).cloned().unwrap_or_default();
    let alternatives = whole.any_of.iter().chain(&whole.one_of).map(flatten);
    let is_null = |schema: &ObjectSchema| {
        matches!(schema.schema_type, Some(SchemaTypeSet::Single(Type::Null)))
    };
    let first = alternatives.filter(|schema| !is_null(schema)).take(1);
    let parts: Vec<ObjectSchema> = whole.all_of.iter().map(flatten).chain(first).collect();
    for part in parts {
        macro_rules! inherit {
            ($($keyword:ident)*) => { $(whole.$keyword = whole.$keyword.or(part.$keyword);)* };
        }
        inherit!(schema_type format pattern items description const_value default example min_items);
        inherit!(minimum maximum exclusive_minimum exclusive_maximum multiple_of min_length max_length);
        for (key, property) in part.properties.iter() {
            whole.properties.insert(key.clone(), property.clone());
        }
        whole.required.extend(part.required);
        whole.enum_values.extend(part.enum_values);
        whole.examples.extend(part.examples);
    }
    whole
}

pub fn field(schema: &ObjectSchema) -> Field {
    let kinds = [
        (Type::String, Kind::Text),
        (Type::Number, Kind::Real),
        (Type::Integer, Kind::Integer),
        (Type::Boolean, Kind::Boolean),
    ];
    let kind = kinds
        .iter()
        .find(|(name, _)| is(schema, *name))
        .map_or(Kind::Any, |(_, kind)| *kind);
    let number = |number: &Option<serde_json::Number>| number.as_ref()?.as_f64();
    let step = f64::from(kind == Kind::Integer);
    let allowed = schema
        .enum_values
        .iter()
        .chain(&schema.const_value)
        .filter_map(from_json);
    let mut field = Field {
        kind,
        description: schema.description.clone().unwrap_or_default(),
        format: schema.format.as_deref().and_then(Format::named),
        min_length: schema.min_length.map(|length| length as usize),
        max_length: schema.max_length.map(|length| length as usize),
        minimum: number(&schema.exclusive_minimum)
            .map(|bound| bound + step)
            .or(number(&schema.minimum)),
        maximum: number(&schema.exclusive_maximum)
            .map(|bound| bound - step)
            .or(number(&schema.maximum)),
        // A pattern that looks around is beyond the regex crate; then the answers must teach it.
        pattern: schema
            .pattern
            .as_deref()
            .and_then(|pattern| Regex::new(pattern).ok()),
        preferred: Maker::listed(allowed.collect()).into_iter().collect(),
        examples: schema
            .examples
            .iter()
            .chain(&schema.example)
            .chain(&schema.default)
            .filter_map(from_json)
            .collect(),
        ..Field::default()
    };
    if let Some(step) = number(&schema.multiple_of).filter(|step| step.fract() == 0.0) {
        field.preferred.push(Maker::multiples(
            step as i64,
            field.range((step, 100.0 * step)),
        ));
    }
    field
}

pub fn from_json(json: &Json) -> Option<Value> {
    match json {
        Json::Bool(truth) => Some(Value::Integer((*truth).into())),
        Json::Number(number) => Value::parse_number(&number.to_string()),
        Json::String(text) => Some(Value::text(text)),
        Json::Array(items) if !items.is_empty() => {
            let items: Option<Vec<String>> = items
                .iter()
                .map(|item| Some(from_json(item)?.to_string()))
                .collect();
            Some(Value::text(&items?.join(",")))
        }
        _ => None,
    }
}
