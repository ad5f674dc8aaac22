//! Turns the JSON of a request into the command's own arguments.

use std::cell::RefCell;
use std::error::Error as _;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use clap::{Command, CommandFactory, FromArgMatches};
use cubewright::{Error, ErrorKind, Face, Reader, Result, Size};
use serde_json::{Map, Value};

use super::Limits;
use super::routes::{Field, Kind, ROUTES, Route};
use crate::Arguments;
use crate::sandbox::Uploads;
use crate::status::usage;

pub struct Request {
    pub arguments: Arguments,
    pub uploads: Uploads,
    pub shape: Shape,
}

/// What an answer is.
#[derive(Clone, Copy)]
pub enum Shape {
    /// One object, unless the command prints several.
    Record,
    List,
    /// A file of this media type.
    File(&'static str),
}

/// Options that make a list of what is otherwise one result.
const LISTING: [&str; 4] = ["count", "all", "list", "split"];

/// The keys of a body. An empty body has none.
pub fn object(body: &[u8]) -> Result<Map<String, Value>> {
    match serde_json::from_slice(if body.is_empty() { b"{}" } else { body }) {
        Ok(Value::Object(keys)) => Ok(keys),
        Ok(_) => Err(usage("the body must be a JSON object")),
        Err(error) => Err(usage(format!("the body is not JSON: {error}"))),
    }
}

impl Request {
    /// Reads a request to a command, or to a group such as `alg` with an `action` among its keys.
    pub fn read(command: &str, body: &[u8], limits: Limits) -> Result<Self> {
        let mut keys = object(body)?;
        keys.retain(|_, value| !value.is_null());
        let route = find(command, &mut keys)?;
        let mut line = Line {
            route,
            options: Vec::new(),
            words: Vec::new(),
            uploads: Vec::new(),
            shape: Shape::Record,
        };
        if route.is_list {
            line.shape = Shape::List;
        }
        if route.result.is_empty() {
            keys.entry("format").or_insert("svg".into());
        }
        let mut has_source = route.sources().is_empty();
        for (key, value) in keys {
            let name = key.replace('-', "_");
            let Some(field) = route.fields.iter().find(|field| field.name == name) else {
                let names: Vec<&str> =
                    route.fields.iter().map(|field| field.name.as_str()).collect();
                return Err(usage(format!(
                    "{} has no option \"{key:.40}\": it has {}",
                    route.name,
                    names.join(", ")
                )));
            };
            if value != false || !matches!(field.kind, Kind::Switch | Kind::Choice) {
                check(&name, &value, limits)?;
                has_source |= route.sources().contains(&name.as_str());
                line.add(field, value)?;
            }
        }
        if !has_source {
            return Err(usage(format!("{} needs {}", route.name, route.sources().join(" or "))));
        }
        line.parse(limits)
    }
}

fn find(command: &str, keys: &mut Map<String, Value>) -> Result<&'static Route> {
    if let Some(route) = ROUTES.iter().find(|route| route.name == command) {
        return Ok(route);
    }
    let actions = || {
        ROUTES.iter().filter_map(|route| Some((route.name.strip_prefix(command)?.trim(), route)))
    };
    let action = keys.remove("action").unwrap_or_default();
    actions().find(|(name, _)| action == *name).map(|(_, route)| route).ok_or_else(|| {
        let names: Vec<&str> = actions().map(|(name, _)| name).collect();
        usage(format!("{command} needs an action: {}", names.join(", ")))
    })
}

/// Refuses what is over a limit that the command's reader would not see. The command finds other faults.
fn check(name: &str, value: &Value, limits: Limits) -> Result<()> {
    match (name, value.as_str()) {
        ("time", Some(text))
            if humantime::parse_duration(text).is_ok_and(|time| time > limits.time) =>
        {
            let most = humantime::format_duration(limits.time);
            Err(Error::new(
                ErrorKind::Limit,
                format!("the time is over the server's limit of {most}"),
            ))
        }
        ("moves" | "by", Some(text)) => {
            match Reader::new().size(Size::MAX).limits(Size::MAX, 1 << 12).algs(text) {
                Err(error) if error.kind() == ErrorKind::Limit => Err(error),
                _ => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

/// A command line in the making.
struct Line {
    route: &'static Route,
    options: Vec<String>,
    /// The arguments that are given by position.
    words: Vec<String>,
    uploads: Uploads,
    shape: Shape,
}

impl Line {
    fn add(&mut self, field: &Field, value: Value) -> Result<()> {
        let name = &field.name;
        if LISTING.contains(&name.as_str()) && matches!(self.shape, Shape::Record) {
            self.shape = Shape::List;
        }
        match (field.kind, value) {
            (Kind::Switch | Kind::Choice, Value::Bool(_)) => {
                self.options.extend(field.flag.clone())
            }
            (Kind::Switch, _) => return Err(usage(format!("{name} must be true or false"))),
            (Kind::Format, value) => {
                let format = self.route.formats().iter().find(|format| value == format.0);
                let &(ending, media) =
                    format.ok_or_else(|| usage(format!("unknown format. {}", field.about)))?;
                self.options.push(format!("--output=answer.{ending}"));
                self.shape = Shape::File(media);
            }
            (Kind::Images, Value::Object(faces)) if !faces.is_empty() => {
                for (letter, image) in faces {
                    let face = letter.parse().ok().and_then(Face::from_letter);
                    let face = face.ok_or_else(|| usage("an image goes on U, R, F, D, L or B"))?;
                    let file = self.upload(format!("image {face}"), &image)?;
                    self.give(field, format!("{face}={file}"));
                }
            }
            (Kind::Image | Kind::Images, image) => {
                let file = self.upload("image".into(), &image)?;
                self.give(field, file);
            }
            (Kind::Texts, Value::Array(items)) if !items.is_empty() => {
                items.into_iter().try_for_each(|item| self.add(field, item))?;
            }
            // To the command, this means standard input.
            (_, Value::String(text)) if text == "-" && field.flag.is_none() => {
                return Err(Error::new(ErrorKind::Notation, format!("{name} is only a dash")));
            }
            (_, Value::String(text)) => self.give(field, text),
            (_, Value::Number(number)) => self.give(field, number.to_string()),
            (Kind::Integer, _) => return Err(usage(format!("{name} must be a whole number"))),
            _ => return Err(usage(format!("{name} must be text"))),
        }
        Ok(())
    }

    /// Gives a value in such a way that it cannot be taken for an option.
    fn give(&mut self, field: &Field, value: String) {
        match &field.flag {
            Some(flag) => self.options.push(format!("{flag}={value}")),
            None => self.words.push(value),
        }
    }

    fn upload(&mut self, file: String, image: &Value) -> Result<String> {
        let text = image.as_str().map(|text| text.split_once(";base64,").map_or(text, |url| url.1));
        let bytes = text.and_then(|text| STANDARD.decode(text.replace(['\r', '\n'], "")).ok());
        let bytes = bytes.ok_or_else(|| usage(format!("{file} must be base64, or a data URL")))?;
        self.uploads.push((file.clone().into(), bytes));
        Ok(file)
    }

    fn parse(self, limits: Limits) -> Result<Request> {
        thread_local! {
            /// Building it takes longer than solving a cube.
            static PARSER: RefCell<Command> = RefCell::new(Arguments::command());
        }
        let command =
            ["cubewright"].into_iter().chain(self.route.name.split(' ')).map(String::from);
        let line = command.chain(self.options).chain(["--".into()]).chain(self.words);
        let matches = PARSER.with_borrow_mut(|parser| parser.try_get_matches_from_mut(line));
        let arguments =
            matches.and_then(|mut matches| Arguments::from_arg_matches_mut(&mut matches));
        let mut arguments = arguments.map_err(complaint)?;
        let options = &mut arguments.options;
        (options.json, options.memory) = (true, Some(limits.memory));
        options.limits = Some((limits.size, Limits::MOVES));
        options.size.map(|size| options.admit(size)).transpose()?;
        Ok(Request { arguments, uploads: self.uploads, shape: self.shape })
    }
}

/// The parser's complaint in one line, without its advice on the terminal.
fn complaint(error: clap::Error) -> Error {
    let cause = error.source().and_then(|source| source.downcast_ref::<Error>());
    let text = error.to_string();
    let first = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let message = first.split_whitespace().collect::<Vec<_>>().join(" ");
    Error::new(cause.map_or(ErrorKind::Usage, Error::kind), message)
}
