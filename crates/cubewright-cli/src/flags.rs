//! Makes the flags of the commands from the schemas of their requests.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, Command, value_parser};
use cubewright::request::{Route, respelled};
use serde_json::Value;

use crate::commands::{ALIASES, GROUPS, Input, JobCommand, examples, first_word};

/// A message or some help, with its options as flags.
pub fn spelled(text: &str) -> String {
    respelled(text, |name, value| match (name.replace('_', "-"), value) {
        (name, Some(value)) if name == "dither" => format!("--{name}={value}"),
        (name, Some(value)) => format!("--{name} {value}"),
        (name, None) => format!("--{name}"),
    })
}

/// Each key of a schema, with its own schema.
pub fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

/// The schema of one value of a key, which may take a list of them.
pub fn item(schema: &Value) -> &Value {
    schema.get("items").unwrap_or(schema)
}

/// The values that a key allows, if they are listed.
pub fn choices(schema: &Value) -> Vec<&str> {
    item(schema)["enum"].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn about(schema: &Value) -> Vec<String> {
    let text = schema["description"].as_str().unwrap_or_default();
    text.split("\n\n").map(|paragraph| spelled(&paragraph.replace('\n', " "))).collect()
}

/// Adds the common options and the commands. If `word` starts a command, the others are left out,
/// since making them all would take longer than solving a cube.
pub fn add_to(mut root: Command, word: Option<&str>) -> Command {
    for (key, schema) in properties(Route::common_schema()) {
        let option = option(key, schema).short((key == "size").then_some('n'));
        root = root.arg(option.global(true).help_heading("Common options"));
    }
    let word = word.filter(|&word| Route::all().iter().any(|route| first_word(route) == word));
    for route in Route::all().iter().filter(|route| word.is_none_or(|w| first_word(route) == w)) {
        let Some(job) = JobCommand::of(route) else { continue };
        let (first, command) = (first_word(route), command(route, job));
        root = match GROUPS.iter().find(|group| group.0 == first) {
            None => root.subcommand(command.after_help(examples(first).unwrap_or_default())),
            Some(&(_, about)) if root.find_subcommand(first).is_none() => {
                let group = Command::new(first).about(about).subcommand(command);
                let group = group.after_help(examples(first).unwrap_or_default());
                root.subcommand(group.subcommand_required(true).arg_required_else_help(true))
            }
            Some(_) => root.mut_subcommand(first, |group| group.subcommand(command)),
        };
    }
    root
}

fn command(route: &Route, job: &JobCommand) -> Command {
    let (name, about) =
        (route.name().rsplit(' ').next().unwrap_or_default(), about(route.schema()));
    let mut command = Command::new(name).about(about[0].clone()).long_about(about.join("\n\n"));
    for (key, schema) in properties(route.schema()) {
        let is_argument = key == job.argument || Some(&**key) == job.first;
        command =
            command.arg(if is_argument { argument(key, schema) } else { option(key, schema) });
    }
    let file = Arg::new("input").short('i').long("input").value_name("FILE");
    let holds = |what| {
        let help = format!("A file that holds {what}; - or a pipe is standard input");
        file.help(help).value_parser(value_parser!(std::path::PathBuf)).conflicts_with(job.argument)
    };
    let rivals = job.unless.iter().copied().filter(|&key| key != "sheet");
    command = match job.input {
        Input::None | Input::Steps => command,
        Input::Cubes => command.arg(holds("cubes").conflicts_with_all(rivals)),
        Input::Text if job.first.is_some() => command.arg(holds("the moves")),
        Input::Text => command.arg(holds("one cube").conflicts_with_all(rivals)),
        Input::Faces => command.arg(holds("one wanted face a line").conflicts_with_all(rivals)),
        Input::Moves => command.arg(holds("the moves")).arg(
            (Arg::new("lines").long("lines").action(ArgAction::SetTrue))
                .help("Take each line of the input as an algorithm of its own")
                .conflicts_with(job.argument),
        ),
    };
    let Some([name, value, help]) = job.extra else { return command };
    let extra = aliased(Arg::new(name), name.into()).value_name(value).help(help);
    command.arg(match name {
        "colour" => extra.value_parser(value_parser!(clap::ColorChoice)),
        "state-file" => {
            extra.value_parser(value_parser!(std::path::PathBuf)).conflicts_with("state")
        }
        _ => extra.value_parser(value_parser!(std::path::PathBuf)),
    })
}

fn aliased(option: Arg, name: String) -> Arg {
    let aliases = ALIASES.iter().filter(|alias| alias.0 == name).map(|alias| alias.1);
    option.visible_aliases(aliases).long(name)
}

/// What a flag and an argument have in common.
fn described(key: &str, schema: &Value) -> Arg {
    let (mut help, choices) = (about(schema).join(" "), choices(schema));
    let arg = Arg::new(key.to_owned());
    let arg = match item(schema)["format"].as_str() {
        Some("time") => arg.value_name("T"),
        Some("file" | "image" | "binary") => arg.value_name("FILE"),
        Some("images") => {
            help += ", named as U=FILE or else going to F R U L D B";
            arg.value_name("FILE").action(ArgAction::Append)
        }
        Some(format) if format.contains("int") => arg.value_name("K"),
        _ => arg.value_name(key.to_uppercase()),
    };
    if key == "format" {
        help += " [default: as the name of --output ends]";
    }
    let arg = if schema["items"].is_object() { arg.action(ArgAction::Append) } else { arg };
    if choices.is_empty() {
        return arg.help(help);
    }
    let values = PossibleValuesParser::new(choices.into_iter().map(String::from));
    arg.help(help).value_parser(values).ignore_case(true)
}

fn argument(key: &str, schema: &Value) -> Arg {
    let arg = described(key, schema);
    if schema["x-words"] == true { arg.action(ArgAction::Append) } else { arg }
}

fn option(key: &str, schema: &Value) -> Arg {
    let arg = aliased(described(key, schema), key.replace('_', "-"));
    let arg = arg.short((key == "puzzle").then_some('p'));
    let arg =
        arg.value_delimiter(schema["x-separator"].as_str().and_then(|mark| mark.parse().ok()));
    match (&schema["type"], &schema["type"][0]) {
        (only, _) if only == "boolean" => arg.value_name(None).action(ArgAction::SetTrue),
        // A switch that may be given a value.
        (_, first) if first == "boolean" => arg.num_args(0..=1).require_equals(true),
        _ => arg.allow_hyphen_values(true),
    }
}
