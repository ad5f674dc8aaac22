//! Each subject of these records is a call. Its facts are its status, and the keys of its JSON.
//!
//! The calls also hold what neither the help nor OpenAPI lists, such as the names of the metrics.

use std::io::{self, BufRead, Read};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::here;
use crate::record::{self, Facts, Record};
use crate::serving::{Client, Server};

/// `stored/image.png` in base64.
const IMAGE: &str = "iVBORw0KGgoAAAANSUhEUgAAAAQAAAAECAIAAAAmkwkpAAAAKElEQVR4nA2IQREAABBENL\
    gGGuhf79bDGADHidFy4NUOeqbkwdZ6igdbJAQ5LjuyvwAAAABJRU5ErkJggg==";

/// Adds the path and the type of every value, as `.stages[].name:text`.
fn add_shape(path: &str, value: &Value, facts: &mut Facts) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        // Callers branch on the kind of an error or a fault.
        Value::String(kind) if path.ends_with(".kind") => &kind.replace(' ', "_"),
        Value::String(_) => "text",
        Value::Array(items) => {
            for item in items {
                add_shape(&format!("{path}[]"), item, facts);
            }
            "list"
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                add_shape(&format!("{path}.{}", key.replace(' ', "_")), field, facts);
            }
            return;
        }
    };
    facts.insert(format!("{path}:{kind}"));
}

/// Runs a line of bash, in which `each FLAG "A B" ARGUMENTS` runs the command once for each value.
fn run(line: &str) -> Facts {
    const EACH: &str = r#"each() { for value in $2; do cubewright "${@:3}" $1 $value; done; }"#;
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new("bash")
        .args(["-ec", &format!("cubewright() {{ \"$BINARY\" \"$@\"; }}; {EACH}; {line}")])
        .env("BINARY", env!("CARGO_BIN_EXE_cubewright"))
        .env("CUBEWRIGHT_CACHE", env!("CARGO_TARGET_TMPDIR"))
        .env("STORED", here("stored"))
        .current_dir(&folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let mut facts = Facts::from([format!("status={}", output.status.code().unwrap())]);
    for value in output.stdout.lines().filter_map(|line| serde_json::from_str(&line.ok()?).ok()) {
        add_shape("", &value, &mut facts);
    }
    facts
}

/// Sends `METHOD ROUTE BODY`. The method `STREAM` is a POST that accepts server-sent events.
fn ask(mut client: Client, line: &str) -> Facts {
    let line = line.replace("$IMAGE", IMAGE);
    let (method, rest) = line.split_once(' ').unwrap();
    let (route, body) = rest.split_once(' ').unwrap_or((rest, ""));
    if method == "STREAM" {
        client.headers += "\r\nAccept: text/event-stream\r\nConnection: close";
    }
    let reply = client.ask(&format!("{} /api/v1/{route}", method.replace("STREAM", "POST")), body);
    let media = reply.head.split_once("content-type: ").unwrap().1.split([';', '\r']).next();
    let mut facts = Facts::from([format!("status={}", reply.status), media.unwrap().into()]);
    match media {
        Some("application/json") => add_shape("", &reply.json(), &mut facts),
        Some("text/event-stream") => add_events(client.stream, &mut facts),
        _ => {}
    }
    facts
}

fn add_events(stream: impl Read, facts: &mut Facts) {
    let (text, mut event) = (io::read_to_string(stream).unwrap(), "");
    for (field, value) in text.lines().filter_map(|line| line.split_once(':')) {
        match field {
            "event" => event = value.trim(),
            // Whether a table is built depends on the cache.
            "data" if event != "table" => {
                add_shape(event, &serde_json::from_str(value).unwrap(), facts);
            }
            _ => {}
        }
    }
}

fn check(name: &str, call: impl Fn(&str) -> Facts) {
    let answer = |line: String| (line.clone(), call(&line));
    record::check(name, &record::read(name).into_keys().map(answer).collect::<Record>());
}

#[test]
fn the_command_still_gives_every_key() {
    check("command-answers.tsv", run);
}

#[test]
fn a_build_that_learns_still_gives_every_key() {
    if crate::can_learn() {
        check("learning-answers.tsv", run);
    }
}

#[test]
fn the_server_still_gives_every_key() {
    let server = Server::start(&["--memory", "200MiB"]);
    check("route-answers.tsv", |line| ask(server.connect(), line));
}
