//! Which commands the API offers, and which of their options.

use std::any::TypeId;
use std::path::PathBuf;
use std::sync::LazyLock;

use clap::{Arg, ArgAction, Command, CommandFactory};
use cubewright::Size;

use crate::Arguments;

/// Options that belong to whoever runs the server, or to a terminal. Those that name files are left out too.
const WITHHELD: [&str; 9] =
    ["threads", "memory", "json", "quiet", "help", "version", "lines", "colour", "format"];

/// Each command with the name of its result in `openapi.json`. A result that ends in `[]` is a list.
const COMMANDS: [(&str, &str); 23] = [
    ("solve", "Solution"),
    ("scramble", "Scramble"),
    ("apply", "State"),
    ("alg expand", "Algorithm"),
    ("alg simplify", "Algorithm"),
    ("alg invert", "Algorithm"),
    ("alg mirror", "Algorithm"),
    ("alg rotate", "Algorithm"),
    ("alg power", "Algorithm"),
    ("alg move", "Algorithm"),
    ("alg commutator", "Algorithm"),
    ("alg info", "Info"),
    ("alg stickers", "Stickers"),
    ("orbits", "Row[]"),
    ("cycle", "Cycle"),
    ("picture", "Picture"),
    ("pattern", "Pattern"),
    ("mosaic", "Tile[]"),
    ("render", ""),
    ("zone list", "Row[]"),
    ("zone table", "Row[]"),
    ("zone distance", "Row[]"),
    ("zone explore", "Walk"),
];

/// The files that a command can answer with, and their media types.
pub const FORMATS: [(&str, &str); 5] = [
    ("svg", "image/svg+xml"),
    ("png", "image/png"),
    ("gif", "image/gif"),
    ("pdf", "application/pdf"),
    ("csv", "text/csv; charset=utf-8"),
];

pub static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| {
    let mut root = Arguments::command();
    root.build();
    COMMANDS.iter().map(|&(name, result)| Route::new(&root, name, result)).collect()
});

pub struct Route {
    /// The command's words, such as `alg info`.
    pub name: &'static str,
    pub about: String,
    /// The name of its result's schema, or nothing if it only draws.
    pub result: &'static str,
    /// Whether the result is a list, whatever its length.
    pub is_list: bool,
    pub fields: Vec<Field>,
}

/// One key of a request.
pub struct Field {
    pub name: String,
    pub about: String,
    pub kind: Kind,
    /// The option that it stands for, such as `--max-length`, unless it is given by position.
    pub flag: Option<String>,
    pub default: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Switch,
    Integer,
    Text,
    /// A text, or a list of them.
    Texts,
    /// A text, or `true` for the usual one.
    Choice,
    /// An image in base64.
    Image,
    /// The same, or an object of them by face.
    Images,
    /// The kind of file to answer with.
    Format,
}

impl Route {
    fn new(root: &Command, name: &'static str, result: &'static str) -> Self {
        let command = name.split(' ').fold(root, |command, word| {
            command.find_subcommand(word).expect("every route is a command")
        });
        let fields = command.get_arguments().filter_map(Field::new).collect();
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        let (result, is_list) = (result.trim_end_matches("[]"), result.ends_with("[]"));
        let mut route = Self { name, about, result, is_list, fields };
        if !route.formats().is_empty() {
            let names: Vec<&str> = route.formats().iter().map(|format| format.0).collect();
            route.fields.push(Field {
                name: "format".into(),
                about: format!("Answer with a file: {}", names.join(", ")),
                kind: Kind::Format,
                flag: None,
                default: result.is_empty().then(|| "svg".into()),
            });
        }
        route
    }

    pub fn path(&self) -> String {
        format!("/api/v1/{}", self.name.replace(' ', "/"))
    }

    pub fn formats(&self) -> &'static [(&'static str, &'static str)] {
        match self.name {
            "mosaic" => &FORMATS,
            "render" | "picture" | "pattern" => &FORMATS[..3],
            "zone table" => &FORMATS[..1],
            _ => &[],
        }
    }

    /// The keys of which a request needs one, where the command would turn to standard input.
    pub fn sources(&self) -> &'static [&'static str] {
        match self.name {
            "solve" => &["cube", "scramble", "state", "random"],
            "picture" => &["image", "face", "text"],
            name if name.starts_with("alg") => &["alg"],
            _ => &[],
        }
    }
}

impl Field {
    fn new(arg: &Arg) -> Option<Self> {
        let (id, parsed) = (arg.get_id().as_str(), arg.get_value_parser().type_id());
        let is_image = matches!(id, "image" | "images");
        let is_file = parsed == TypeId::of::<PathBuf>();
        // A texture may also be one that is built in.
        if WITHHELD.contains(&id) || (is_file && !is_image && id != "texture") {
            return None;
        }
        let integers = [
            TypeId::of::<Size>(),
            TypeId::of::<usize>(),
            TypeId::of::<u64>(),
            TypeId::of::<u32>(),
            TypeId::of::<i64>(),
        ];
        let kind = match arg.get_action() {
            _ if is_image && is_file => Kind::Image,
            _ if is_image => Kind::Images,
            ArgAction::SetTrue => Kind::Switch,
            ArgAction::Append => Kind::Texts,
            _ if integers.iter().any(|integer| parsed == *integer) => Kind::Integer,
            _ if arg.is_require_equals_set() => Kind::Choice,
            _ => Kind::Text,
        };
        let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
        let about = match kind {
            Kind::Image => "A PNG, JPEG or GIF, in base64 or as a data URL",
            Kind::Images => {
                "A PNG, JPEG or GIF for F, in base64 or as a data URL; or an object of them by face"
            }
            _ => help.split("; - ").next().unwrap_or_default(),
        };
        let default = arg.get_default_values().first().filter(|_| kind != Kind::Switch);
        Some(Self {
            name: if is_image { "image" } else { arg.get_long().unwrap_or(id) }.replace('-', "_"),
            about: about.into(),
            kind,
            flag: arg.get_long().map(|long| format!("--{long}")),
            default: default.map(|value| value.to_string_lossy().into()),
        })
    }
}
