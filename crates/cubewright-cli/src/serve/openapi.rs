//! The OpenAPI document. Requests are described from the commands' own options and help.

use serde_json::{Map, Value, json};

use super::routes::{Field, Kind, ROUTES, Route};

pub fn document() -> Value {
    let mut document: Value =
        serde_json::from_str(include_str!("openapi.json")).expect("it is JSON");
    document["info"]["version"] = env!("CARGO_PKG_VERSION").into();
    for route in ROUTES.iter() {
        document["paths"][route.path()] = json!({ "post": operation(route) });
    }
    document
}

fn operation(route: &Route) -> Value {
    let properties: Map<_, _> =
        route.fields.iter().map(|field| (field.name.clone(), property(route, field))).collect();
    let mut request =
        json!({ "type": "object", "properties": properties, "additionalProperties": false });
    if !route.sources().is_empty() {
        request["anyOf"] =
            route.sources().iter().map(|name| json!({ "required": [name] })).collect();
    }

    let mut content =
        json!({ "text/event-stream": { "schema": { "$ref": "#/components/schemas/Events" } } });
    if !route.result.is_empty() {
        let one = json!({ "$ref": format!("#/components/schemas/{}", route.result) });
        let list = json!({ "type": "array", "items": one });
        let schema = if route.is_list { list } else { json!({ "oneOf": [one, list] }) };
        content["application/json"] = json!({ "schema": schema });
    }
    route.formats().iter().for_each(|&(_, media)| content[media] = json!({}));
    json!({
        "operationId": route.name.replace(' ', "_"),
        "summary": route.about,
        "requestBody": { "content": { "application/json": { "schema": request } } },
        "responses": {
            "200": { "description": "What the command prints with --json, or the file that it writes", "content": content },
            "4XX": { "$ref": "#/components/responses/Failure" },
        },
    })
}

fn property(route: &Route, field: &Field) -> Value {
    let text = json!({ "type": "string" });
    let mut schema = match field.kind {
        Kind::Switch => json!({ "type": "boolean" }),
        Kind::Integer => json!({ "type": "integer" }),
        Kind::Text | Kind::Image => text,
        Kind::Texts => json!({ "type": ["string", "array"], "items": text }),
        Kind::Choice => json!({ "type": ["string", "boolean"] }),
        Kind::Images => json!({ "type": ["string", "object"], "additionalProperties": text }),
        Kind::Format => {
            json!({ "enum": Vec::from_iter(route.formats().iter().map(|format| format.0)) })
        }
    };
    schema["description"] = field.about.as_str().into();
    // A default is only told, since some cannot be given beside other options.
    if let Some(default) = &field.default {
        schema["description"] = format!("{} [default: {default}]", field.about).into();
    }
    schema
}
