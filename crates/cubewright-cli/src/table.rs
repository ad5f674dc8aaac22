//! Results that are rows of named values.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::commands::Context;
use crate::output::{self, Output};
use crate::status::{Outcome, Status, interrupted};

/// Prints rows as TSV with a header, or as JSON objects.
pub fn table<'a, R: IntoIterator<Item = Value>>(
    context: &Context,
    header: impl AsRef<[&'a str]>,
    rows: impl IntoIterator<Item = R>,
) -> Outcome {
    let (mut output, header) = (Output::open(context.options.output.as_deref())?, header.as_ref());
    if !context.options.json {
        output.line(header.join("\t"))?;
    }
    for row in rows {
        if context.cancel.is_cancelled() {
            return Err(interrupted().into());
        }
        output.line(&match context.options.json {
            true => output::json(&header.iter().zip(row).collect::<BTreeMap<_, _>>()),
            false => row.into_iter().map(|value| cell(&value)).collect::<Vec<_>>().join("\t"),
        })?;
    }
    output.finish()?;
    Ok(Status::Done)
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        Value::Object(fields) => fields
            .iter()
            .map(|(key, value)| format!("{key}={}", cell(value)))
            .collect::<Vec<_>>()
            .join(" "),
        other => other.to_string(),
    }
}
