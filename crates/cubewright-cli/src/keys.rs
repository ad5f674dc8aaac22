//! Turns a command line into the keys of a request, and reads the files that it names.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use clap::ArgMatches;
use cubewright::draw::Texture;
use cubewright::{Cancel, Face, Result};
use serde_json::{Map, Value, json};

use crate::flags::{item, properties};
use crate::input::{extension, read_bytes, read_text};
use crate::status::usage;

/// The keys of a schema that the command line gives.
pub fn given(schema: &Value, matches: &ArgMatches, cancel: &Cancel) -> Result<Map<String, Value>> {
    let mut keys = Map::new();
    for (key, schema) in properties(schema) {
        if schema["type"] == "boolean" {
            keys.extend(matches.get_flag(key).then(|| (key.clone(), true.into())));
        } else if let Some(words) = matches.get_many::<String>(key) {
            let words: Vec<String> = words.cloned().collect();
            keys.insert(key.clone(), value(key, schema, words, cancel)?);
        }
    }
    Ok(keys)
}

/// The value of a key, with any file that it names.
pub fn value(key: &str, schema: &Value, words: Vec<String>, cancel: &Cancel) -> Result<Value> {
    let format = item(schema)["format"].as_str().unwrap_or_default();
    let one = |word: String| {
        let path = Path::new(&word);
        let is_file = match format {
            "image" | "binary" => return binary(&word),
            "name-or-file" if key == "texture" => {
                path.is_file() || !Texture::NAMES.contains(&&*word)
            }
            // Santa's names have a slash, and no name has a dot.
            "name-or-file" if key == "puzzle" => word.contains('.') || word.starts_with('/'),
            "name-or-file" => extension(path).is_some_and(|ending| ending == "toml"),
            _ => format == "file",
        };
        Ok(if is_file {
            json!({ "text": read_text(path, cancel)?, "name": word })
        } else {
            word.into()
        })
    };
    match format {
        _ if words.is_empty() => Ok(true.into()),
        "images" => faces(&words),
        _ if schema["items"].is_object() => words.into_iter().map(one).collect(),
        _ => one(words.join(" ")),
    }
}

fn binary(name: &str) -> Result<Value> {
    Ok(json!({ "name": name, "base64": STANDARD.encode(read_bytes(name.as_ref())?) }))
}

/// Reads images named as `U=top.png`. Those without a face go to F, R, U, L, D and B in turn.
fn faces(names: &[String]) -> Result<Value> {
    let named = |name: &str| Face::from_letter(name.split_once('=')?.0.parse().ok()?);
    let order = [Face::F, Face::R, Face::U, Face::L, Face::D, Face::B];
    let mut free = order.into_iter().filter(|&face| names.iter().all(|n| named(n) != Some(face)));
    let mut faces = Map::new();
    for name in names {
        let (face, file) = match named(name) {
            Some(face) => (face, &name[2..]),
            None => (free.next().ok_or_else(|| usage("a cube has only six faces"))?, &name[..]),
        };
        if faces.insert(face.to_string(), binary(file)?).is_some() {
            return Err(usage(format!("there are two images for {face}")));
        }
    }
    Ok(faces.into())
}
