//! The commands that are requests, and what each adds to its route for a terminal's sake.

use cubewright::request::Route;

/// What a command takes from `--input`, or from a pipe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    None,
    /// A file of cubes, each an entry.
    Cubes,
    /// The text of its argument; or with `--lines`, an entry on each line.
    Moves,
    /// The text of its argument.
    Text,
    /// An entry on each line but blank ones and comments, and only if asked.
    Faces,
    /// An entry on each line of standard input.
    Steps,
}

pub struct JobCommand {
    /// Its route, or the first word of several.
    name: &'static str,
    /// The key that is given by position.
    pub argument: &'static str,
    /// A key that is given by position before that one.
    pub first: Option<&'static str>,
    pub input: Input,
    /// The keys with which it leaves a pipe unread.
    pub unless: &'static [&'static str],
    /// An option that is the command's alone, with its value's name and its help.
    pub extra: Option<[&'static str; 3]>,
}

const fn job(name: &'static str, argument: &'static str) -> JobCommand {
    JobCommand { name, argument, first: None, input: Input::None, unless: &[], extra: None }
}

/// A new command needs its line here, examples in `examples.txt`, and a place in `overview.rs`.
static COMMANDS: [JobCommand; 30] = [
    job("solve", "cube").reads(Input::Cubes, &["scramble", "state", "random"]),
    job("scan", "photos"),
    job("scramble", ""),
    job("apply", "alg").reads(Input::Moves, &["state", "cube"]).adds(STATE_FILE),
    job("alg", "alg").reads(Input::Moves, &[]),
    job("algs", "set"),
    job("analyse", "solution").after("scramble").reads(Input::Text, &[]),
    job("fmc", "scramble").reads(Input::Text, &[]),
    job("insert", "skeleton").after("scramble").reads(Input::Text, &[]),
    job("memo", "scramble").reads(Input::Text, &[]),
    job("orbits", "sticker"),
    job("cycle", "cycles"),
    job("database", ""),
    job("find", ""),
    job("search", "cube"),
    job("zone table", "zone").adds(SUMMARY),
    job("zone distance", "words"),
    job("zone explore", "words").reads(Input::Steps, &[]),
    job("zone export", "zone"),
    job("zone attitudes", "cube"),
    job("zone model", "cube"),
    job("zone list", ""),
    job("render", "cube").reads(Input::Text, DRAWN).adds(COLOUR),
    job("picture", "image").reads(Input::Faces, &["face", "text"]),
    job("pattern", "name"),
    job("mosaic", "image").adds(PREVIEW),
    job("stats", ""),
    job("santa", "file"),
    job("learn", "").adds(CURVE),
    job("devices", ""),
];

const DRAWN: &[&str] = &["scramble", "state", "random", "pattern", "sheet"];
const STATE_FILE: [&str; 3] =
    ["state-file", "FILE", "Start from the state in this file; - is standard input"];
const SUMMARY: [&str; 3] =
    ["summary", "FILE", "Write the totals and the time taken to this file, as JSON"];
const CURVE: [&str; 3] = ["curve", "FILE", "Also draw the learning curve: .svg"];
const COLOUR: [&str; 3] = ["colour", "WHEN", "Whether the net in the terminal has colours"];
const PREVIEW: [&str; 3] =
    ["preview", "FILE", "Also write a picture of the wall: .svg, .png or .gif"];

/// What the commands of two words are about.
pub const GROUPS: [(&str, &str); 2] = [
    ("alg", "Convert, transform or describe an algorithm"),
    ("zone", "Exact distances for any set of pieces"),
];

/// Other names of options.
pub const ALIASES: [(&str, &str); 6] = [
    ("by-colour", "by-color"),
    ("colours", "colors"),
    ("colour", "color"),
    ("plane", "axis"),
    ("by", "axis"),
    ("ignore", "mask"),
];

impl JobCommand {
    const fn reads(self, input: Input, unless: &'static [&'static str]) -> Self {
        Self { input, unless, ..self }
    }

    const fn after(self, key: &'static str) -> Self {
        Self { first: Some(key), ..self }
    }

    const fn adds(self, extra: [&'static str; 3]) -> Self {
        Self { extra: Some(extra), ..self }
    }

    /// The command for a route, if it has one.
    pub fn of(route: &Route) -> Option<&'static Self> {
        COMMANDS.iter().find(|own| own.name == route.name() || own.name == first_word(route))
    }
}

pub fn first_word(route: &Route) -> &'static str {
    route.name().split(' ').next().unwrap_or_default()
}

/// The examples of the commands that start with this word, for the end of their help.
pub fn examples(word: &str) -> Option<String> {
    let all = include_str!("examples.txt").lines();
    let own: String =
        all.filter(|line| line.split(' ').nth(1) == Some(word)).flat_map(|l| ["\n  ", l]).collect();
    (!own.is_empty()).then(|| format!("Examples:{own}"))
}
