//! Checks the keys of a request against their schemas, and reads them into its type.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{Error, ErrorKind, Result, refuse, requoted};

/// Room for the largest state, image or model.
const MOST_BYTES: usize = 512 << 20;

/// The keys of a request, from the JSON of its body. An empty body has none.
pub fn keys_of(body: &[u8]) -> Result<Map<String, Value>> {
    if body.len() > MOST_BYTES {
        refuse!(Limit, "the request is over the limit of {} MiB", MOST_BYTES >> 20);
    }
    match serde_json::from_slice(if body.is_empty() { b"{}" } else { body }) {
        Ok(Value::Object(keys)) => Ok(keys),
        Ok(_) => refuse!(Usage, "the body must be a JSON object"),
        Err(error) => refuse!(Usage, "the body is not JSON: {error}"),
    }
}

pub(super) fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

/// The items of a list, or a value that is not one.
fn each(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn allows(schema: &Value, kind: &str) -> bool {
    each(&schema["type"]).iter().any(|own| own == kind)
}

/// A request's schema, saying that no key is required, and that a list may be given as one item.
pub(super) fn widened(mut schema: Value) -> Value {
    schema.as_object_mut().map(|own| own.shift_remove("required"));
    let keys = schema.get_mut("properties").and_then(Value::as_object_mut);
    for list in keys.into_iter().flat_map(Map::values_mut).filter(|own| own["type"] == "array") {
        list["type"] = [each(&list["items"]["type"]), &["array".into()]].concat().into();
    }
    schema
}

/// The keys that are given, each in the form of its schema, and whether one asks for a list.
pub(super) fn checked<'a, I: Iterator<Item = (&'a String, &'a Value)>>(
    route: &str,
    given: Map<String, Value>,
    known: impl Fn() -> I,
) -> Result<(Map<String, Value>, bool)> {
    let mut keys = Map::new();
    for (key, value) in given.into_iter().filter(|(_, value)| !value.is_null()) {
        let name = key.replace('-', "_");
        let Some((_, schema)) = known().find(|(own, _)| **own == name) else {
            let names: Vec<&str> = known().map(|(name, _)| name.as_str()).collect();
            refuse!(Usage, "{route} has no option \"{key:.40}\": it has {}", names.join(", "));
        };
        let is_off = value == false && allows(schema, "boolean");
        if !is_off && !each(&value).is_empty() {
            let value = conformed(value, schema).map_err(|error| in_key(&name, error))?;
            keys.insert(name, value);
        }
    }
    let (has, mut is_list) = (|name: &&str| keys.contains_key(*name), false);
    for (name, schema) in known().filter(|(name, _)| keys.contains_key(*name)) {
        if let Some(other) = each(&schema["x-not-with"]).iter().filter_map(Value::as_str).find(has)
        {
            refuse!(Usage, "`{name}` cannot be used with `{other}`");
        }
        if let Some(other) = schema["x-needs"].as_str().filter(|other| !has(other)) {
            refuse!(Usage, "`{name}` needs `{other}`");
        }
        is_list |= schema["x-lists"] == true;
    }
    Ok((keys, is_list))
}

/// Takes a `puzzle` that is a cube as that `size`.
pub(super) fn cube_as_size(keys: &mut Map<String, Value>) {
    let size = |value: &Value| value.as_str().map_or_else(|| value.to_string().parse(), str::parse);
    let [puzzle, given] =
        ["puzzle", "size"].map(|key| keys.get(key).filter(|value| !value.is_null()));
    if let Some(Ok::<crate::cube::Size, _>(own)) = puzzle.map(size)
        && given.is_none_or(|given| size(given) == Ok(own))
    {
        keys.remove("puzzle");
        keys.insert("size".into(), own.get().into());
    }
}

/// A value in the form that its schema has, if it was given in a looser one.
fn conformed(value: Value, schema: &Value) -> Result<Value> {
    Ok(match value {
        Value::Array(items) if schema["x-words"] == true => {
            let word = |item: &Value| item.as_str().map_or_else(|| item.to_string(), String::from);
            items.iter().map(word).collect::<Vec<_>>().join(" ").into()
        }
        value if schema["items"].is_object() => {
            let split = |item: &Value| match (item.as_str(), schema["x-separator"].as_str()) {
                (Some(text), Some(separator)) => text.split(separator).map(Value::from).collect(),
                _ => vec![item.clone()],
            };
            let items = each(&value).iter().flat_map(split);
            items.map(|item| conformed(item, &schema["items"])).collect::<Result<_>>()?
        }
        Value::String(text) if schema["enum"].is_array() => {
            let names = each(&schema["enum"]).iter().filter_map(Value::as_str);
            let choices: Vec<(&str, &str)> = names.map(|name| (name, name)).collect();
            crate::notation::choose("value", &text, &choices)?.into()
        }
        Value::String(text) if allows(schema, "integer") && !allows(schema, "string") => {
            let number = text.parse::<i128>().ok().and_then(serde_json::Number::from_i128);
            number.map_or(text.into(), Value::Number)
        }
        Value::Number(number) if allows(schema, "string") && !allows(schema, "number") => {
            conformed(number.to_string().into(), schema)?
        }
        value => value,
    })
}

pub(super) fn in_key(name: &str, error: Error) -> Error {
    error.within(format_args!("in `{name}`, "))
}

/// An error as serde can carry it, which is as text alone. [`typed`] reads the kind back.
pub(super) fn carried<E: serde::de::Error>(error: Error) -> E {
    E::custom(format_args!("{}: {error}", error.kind().name()))
}

/// The keys as a type, all of whose fields are optional. It passes over the keys of other types.
pub(super) fn typed<T: DeserializeOwned>(keys: &Map<String, Value>) -> Result<T> {
    T::deserialize(keys).map_err(|error| fault(&error, keys, |keys| T::deserialize(keys).is_err()))
}

fn fault(
    error: &serde_json::Error,
    keys: &Map<String, Value>,
    fails: fn(&Map<String, Value>) -> bool,
) -> Error {
    let text = error.to_string();
    let with_kind = |kind: ErrorKind| {
        Some(Error::new(kind, text.strip_prefix(kind.name())?.strip_prefix(": ")?))
    };
    let error = ErrorKind::ALL.into_iter().find_map(with_kind);
    let error =
        error.unwrap_or_else(|| Error::new(ErrorKind::Usage, requoted(format!("{text:.200}"))));
    // serde does not say which key of a flattened type was wrong, so each is tried alone.
    match keys.iter().find(|&(name, value)| fails(&Map::from_iter([(name.clone(), value.clone())])))
    {
        Some((name, _)) => in_key(name, error),
        None => error,
    }
}
