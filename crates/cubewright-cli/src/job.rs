//! Runs a command that is a request: its keys come from flags and files, and its responses are printed.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{ArgMatches, ColorChoice};
use cubewright::request::{Context, Entries, Given, Route};
use cubewright::text::{Listed, Listing};
use cubewright::{Error, Result};
use serde_json::{Map, Value};

use crate::commands::{Input, JobCommand};
use crate::input::{self, extension, read_text};
use crate::options::Session;
use crate::output::Output;
use crate::printer::Printer;
use crate::status::{Outcome, usage};
use crate::{flags, keys};

type Keys = Map<String, Value>;

pub fn run(route: &Route, matches: &ArgMatches, session: &Session) -> Outcome {
    let job = JobCommand::of(route).expect("only commands are parsed");
    let context = Context::new(session.solver());
    let path = |name| Some(matches.try_get_one::<PathBuf>(name).ok()??.as_path());
    let mut keys = keys::given(route.schema(), matches, &session.cancel)?;
    keys.extend(session.common.clone());
    if let Some(file) = path("state-file") {
        keys.insert("state".into(), read_text(file, &session.cancel)?.into());
    }
    let picture = if path("curve").is_some() { "curve" } else { "preview" };
    let format = format(route, &mut keys, path(picture), session)?;
    let is_by_line = matches!(matches.try_get_one("lines"), Ok(Some(true)));
    let total = keys.get("count").and_then(|count| count.as_str()?.parse().ok());
    // A path that cannot be written is found before any input is waited for.
    let mut printer = Printer::new(session, format.as_deref(), total)?;
    let open = |name| path(name).map(|path| Output::open(Some(path))).transpose();
    (printer.preview, printer.summary_file) = (open(picture)?, open("summary")?);
    let entries = read_input(job, &mut keys, path("input"), is_by_line, session)?;
    let request = route.request(keys).map_err(|error| {
        // The argument has no flag.
        let (key, name) = (format!("`{}`", job.argument), job.argument.to_uppercase());
        Error::new(error.kind(), error.to_string().replace(&key, &name))
    })?;

    printer.is_list = route.schema()["x-lists"] == true;
    printer.saves_each_row = route.name() == "santa";
    printer.is_forgiving = job.input == Input::Steps && io::stdin().is_terminal();
    let is_coloured = match matches.try_get_one("colour") {
        Ok(Some(ColorChoice::Always)) => true,
        Ok(Some(ColorChoice::Never)) => false,
        _ => printer.wants_colour(),
    };
    let columns = terminal_size::terminal_size().map_or(160, |(width, _)| width.0.into());
    let context = context.terminal(columns, is_coloured);
    printer.print(|sink| request.run(&context, entries, sink))
}

/// Settles the request's `format`, which the name of the output may tell, and gives it.
fn format(
    route: &Route,
    keys: &mut Keys,
    preview: Option<&Path>,
    Session { options, .. }: &Session,
) -> Result<Option<String>> {
    let schema = &route.schema()["properties"]["format"];
    let (choices, is_list) = (flags::choices(schema), schema["items"].is_object());
    let ending = options.output.as_deref().and_then(extension).map(|e| e.replace("jsonl", "json"));
    let given = keys.remove("format");
    let given = given.as_ref().and_then(|given| given.as_str().or(given[0].as_str()));
    let (given, json) = (given.map(str::to_ascii_lowercase), options.json.then_some("json"));
    if given.is_some() && json.is_some() && choices.contains(&"json") {
        return Err(usage("--format cannot be used with --json"));
    }
    let offered = |name: &&str| choices.contains(name);
    let wishes = [given.as_deref(), json.filter(|_| !is_list), ending.as_deref(), json];
    let usual = ["text", "csv", "safetensors"].into_iter().find(offered);

    // A file that is named as a picture must be one, and a job that only draws has no other files.
    if let Some(ending) = ending.as_deref().filter(|_| given.is_none() && offered(&"png")) {
        let is_picture = ["jpg", "jpeg", "webp", "bmp", "tif", "tiff", "pdf"].contains(&ending);
        if !offered(&ending) && ending != "txt" && (is_picture || usual.is_some()) {
            let endings = choices.join(", .").replace("text", "txt");
            return Err(usage(format!(
                "cannot write a .{ending} file: name the output .{endings}"
            )));
        }
    }
    let Some(format) = wishes.into_iter().flatten().find(offered).or(usual) else {
        return Ok(None);
    };
    let value = match preview.map(|path| extension(path).unwrap_or_default()) {
        Some(ending) => {
            ending.parse::<cubewright::draw::Format>().map(|_| [&*ending, format].into())?
        }
        None => format.into(),
    };
    keys.insert("format".into(), value);
    Ok(Some(format.into()))
}

/// Reads `--input` or a pipe: into the request's argument, or as its entries.
fn read_input<'a>(
    job: &JobCommand,
    keys: &mut Keys,
    file: Option<&Path>,
    is_by_line: bool,
    Session { cancel, console, .. }: &'a Session,
) -> Result<Option<Entries<'a>>> {
    let is_given = |key: &&str| keys.contains_key(*key);
    let is_piped =
        !is_given(&job.argument) && !job.unless.iter().any(is_given) && !io::stdin().is_terminal();
    let reads_pipe = match job.input {
        Input::None | Input::Faces => false,
        Input::Steps => true,
        _ => is_piped || is_by_line || keys.get(job.argument).is_some_and(|text| text == "-"),
    };
    let Some(path) = file.or(reads_pipe.then_some("-".as_ref())) else { return Ok(None) };
    if job.input == Input::Text || (job.input == Input::Moves && !is_by_line) {
        keys.insert(job.argument.into(), read_text(path, cancel)?.into());
        return Ok(None);
    }
    let skips_comments = job.input == Input::Faces;
    let entries = move |group: Result<Vec<Listed>>| {
        let is_comment = |text: &str| text.is_empty() || text.trim_start().starts_with("//");
        let is_kept = |own: &Listed| !(skips_comments && own.text.as_deref().is_ok_and(is_comment));
        let entry = |Listed { line, text, .. }| (Some(line), text.map(Given::Text));
        Ok(group?.into_iter().filter(is_kept).map(entry).collect())
    };
    let lines = || input::lines(path, cancel);
    Ok(Some(match job.input {
        Input::Cubes => {
            let size = |key| serde_json::from_value(keys.get(key)?.clone()).ok();
            let listing = match (size("size").or(size("puzzle")), keys.get("puzzle")) {
                (Some(size), _) => Listing::new().size(size),
                (_, Some(puzzle)) => Listing::new()
                    .other_puzzle(puzzle.as_str().is_some_and(|name| !name.contains('/'))),
                _ => Listing::new(),
            };
            Box::new(input::cubes(path, listing, cancel, console).map(entries))
        }
        Input::Steps if io::stdin().is_terminal() => {
            let help = vec![(None, Ok(Given::Text("help".into())))];
            Box::new([Ok(help)].into_iter().chain(lines().map(entries)))
        }
        _ => Box::new(lines().map(entries)),
    }))
}
