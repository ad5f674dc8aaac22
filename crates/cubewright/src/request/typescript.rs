//! The requests and their answers as TypeScript declarations, made from their schemas.

use serde_json::Value;

use super::Route;
use super::keys::properties;

/// The declarations of `Requests`, `Answers` and `Lists`, each with a member for every route.
pub fn typescript() -> String {
    let each = |describe: fn(&Route) -> String| {
        let line = |route: &Route| {
            let name = route.name().replace(' ', "/");
            format!("{}\"{name}\": {};\n", comment(route.schema()), describe(route))
        };
        indented(&Route::all().iter().map(line).collect::<String>())
    };
    format!(
        "/** The keys that every request takes. */\nexport type Common = {};\n\n\
         /** The body of a request to each route. */\nexport interface Requests {}\n\n\
         /** One answer of each route. A reply is one of them, a list of them, or a file. */\n\
         export interface Answers {}\n\n\
         /** The keys that make each route's reply a list, or `true` if it always is one. */\n\
         export interface Lists {}\n",
        kind(Route::common_schema()),
        each(|route| format!("Common & {}", kind(route.schema()))),
        each(|route| kind(&route.answer_schema())),
        each(lists),
    )
}

fn lists(route: &Route) -> String {
    let keys = route.keys().filter(|(_, schema)| schema["x-lists"] == true);
    match Vec::from_iter(keys.map(|(key, _)| format!("\"{key}\""))).join(" | ") {
        _ if route.schema()["x-lists"] == true => "true".into(),
        keys if keys.is_empty() => "never".into(),
        keys => keys,
    }
}

fn indented(lines: &str) -> String {
    format!("{{\n{}}}", lines.lines().flat_map(|line| ["  ", line, "\n"]).collect::<String>())
}

fn comment(schema: &Value) -> String {
    let line = |text: &str| format!("/** {} */\n", text.replace('\n', " ").replace("*/", "* /"));
    schema["description"].as_str().map(line).unwrap_or_default()
}

/// The type of the values that a schema allows.
fn kind(schema: &Value) -> String {
    let list = |key: &str| schema[key].as_array();
    let one = |name: &Value| match name.as_str() {
        Some("integer") => "number".into(),
        Some("array") => match list("prefixItems") {
            Some(parts) => format!("[{}]", Vec::from_iter(parts.iter().map(kind)).join(", ")),
            None => format!("Array<{}>", kind(&schema["items"])),
        },
        Some("object") if schema["properties"].is_object() => {
            let field = |(key, own): (&String, &Value)| {
                let is_required =
                    list("required").is_some_and(|keys| keys.contains(&key[..].into()));
                format!(
                    "{}{key}{}: {};\n",
                    comment(own),
                    if is_required { "" } else { "?" },
                    kind(own)
                )
            };
            indented(&properties(schema).map(field).collect::<String>())
        }
        Some("object") => format!("Record<string, {}>", kind(&schema["additionalProperties"])),
        name => name.unwrap_or("unknown").into(),
    };
    let kinds: Vec<String> = match (list("enum"), list("anyOf"), list("type")) {
        (Some(values), ..) => values.iter().map(Value::to_string).collect(),
        (_, Some(schemas), _) => schemas.iter().map(kind).collect(),
        (.., Some(names)) => names.iter().map(one).collect(),
        _ => vec![one(&schema["type"])],
    };
    kinds.join(" | ")
}
