use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args};
use cubewright::draw::Texture;
use cubewright::paint::Ink;
use cubewright::{Face, Result, Size, Solution};
use serde::Serialize;

use super::Context;
use super::painting::{self, Look, Mapping};
use crate::input::{Line, Lines};
use crate::output;
use crate::report::{Answer, Row, Score};
use crate::status::{Outcome, usage};

/// Find the moves, from solved, that show an image, some text or chosen stickers on F
///
/// The moves start with any rotation that helps, and the other faces may end in any state.
/// From size 4 they are counted in stm unless --metric says otherwise.
/// With -o and a name that ends in .svg, .png or .gif, that file gets a preview.
#[derive(Args)]
#[command(group(ArgGroup::new("source").required(true).args(["images", "face", "text", "input"])))]
#[command(after_help = "Examples:
  cubewright picture cat.jpg --size 100 --dither -o preview.png
  cubewright picture F=cat.png U=dog.png --size 30
  cubewright picture --text HI --size 9
  cubewright picture --face \"G W G  W W W  G W G\"
  cubewright picture --size 4 --face \". . . .  . 22 43/270 .  . . . .  . . . .\"
  cubewright picture --texture calendar --face \"2 0 2 7  _ Mon Mar _  _ _ _ _  _ 1 5 _\"")]
pub struct Picture {
    /// A PNG, JPEG or GIF for F; or several, named as U=FILE or else going to F R U L D B
    #[arg(value_name = "IMAGE")]
    images: Vec<String>,

    /// F's stickers, row by row: colours, numbers such as 43/270, or symbols; . is any sticker
    #[arg(long, value_name = "STICKERS", allow_hyphen_values = true)]
    face: Option<String>,

    /// A file with one wanted face a line; - is standard input
    #[arg(short, long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// The symbols on the cube: a texture file, or numbered, alphabet or calendar
    #[arg(long, value_name = "FILE", conflicts_with_all = ["images", "text"])]
    texture: Option<PathBuf>,

    /// Text, as large as it fits; without --size, on the smallest cube that holds it
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,

    /// The colour of the text
    #[arg(long, value_name = "COLOUR", default_value = "blue")]
    ink: Ink,

    #[command(flatten)]
    mapping: Mapping,

    #[command(flatten)]
    look: Look,

    /// Stop at the first answer of at most L moves, and fail without one
    #[arg(long, value_name = "L")]
    max_length: Option<usize>,

    /// Keep shortening each answer for this long, such as 100ms or 1m
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
}

/// A solution in JSON, with the colours that it shows.
#[derive(Serialize)]
struct Record<S> {
    #[serde(flatten)]
    solution: S,
    differing: usize,
    faces: BTreeMap<char, String>,
}

impl Picture {
    pub fn run(self, context: &Context) -> Outcome {
        painting::check_output(context)?;
        let (options, solver) = (&context.options, painting::solver(context, self.time));
        let solver =
            self.max_length.into_iter().fold(solver, |solver, length| solver.max_length(length));
        let texture = self.texture(context)?;
        let read = |text: &str| match &texture {
            Some(texture) => cubewright::paint::Picture::from_symbols(text, texture),
            None => cubewright::paint::Picture::from_face(
                text,
                options.size,
                options.scheme.unwrap_or_default(),
            ),
        };
        if let Some(path) = &self.input {
            if painting::picture_format(context).is_some() {
                return Err(usage("a preview shows one face: give it with --face").into());
            }
            let holds_face = |line: &Line| {
                !line
                    .text
                    .as_deref()
                    .map(str::trim)
                    .is_ok_and(|text| text.is_empty() || text.starts_with("//"))
            };
            let groups = Lines::open(path, &context.cancel)
                .map(|group| Ok(group?.into_iter().filter(holds_face).collect()));
            return context.stream(None, groups, |Line { number, text }, threads| {
                let result = text.and_then(|text| read(&text)).and_then(|picture| {
                    Ok(answer(context, &picture, solver.clone().threads(threads).show(&picture)?))
                });
                Row { line: Some(number), result }
            });
        }

        let painter = || {
            Ok::<_, cubewright::Error>(
                self.mapping.painter(self.look.palette(context)?, options.size).ink(self.ink),
            )
        };
        let picture = match (&self.face, &self.text) {
            (Some(text), _) => read(text)?,
            (_, Some(text)) => painter()?.text(&text.replace("\\n", "\n"))?,
            _ => painter()?.images(&painting::read_faces(&self.images)?)?,
        };
        options.admit(picture.size())?;
        if options.size.is_none() && picture.size() != Size::THREE && self.text.is_some() {
            context.console.notice(format_args!(
                "on a {}, the smallest cube that holds the text",
                picture.size()
            ));
        }
        match picture.differing() {
            0 => {}
            1 => context.console.notice("1 sticker had to differ, since no cube can show it all"),
            count => context.console.notice(format_args!(
                "{count} stickers had to differ, since no cube can show them all"
            )),
        }
        let solution = solver.show(&picture)?;
        self.look.answer(context, answer(context, &picture, solution.clone()), || {
            picture.preview(&solution)
        })
    }

    fn texture(&self, context: &Context) -> Result<Option<Texture>> {
        let Some(name) = &self.texture else { return Ok(None) };
        let texture =
            painting::read_texture(name, context, context.options.size.unwrap_or(Size::new(4)?))?;
        match context.options.size.filter(|&size| size != texture.size()) {
            Some(size) => Err(usage(format!(
                "the texture is for a {}, but the cube is a {size}",
                texture.size()
            ))),
            None => Ok(Some(texture)),
        }
    }
}

fn answer(context: &Context, picture: &cubewright::paint::Picture, solution: Solution) -> Answer {
    let (notation, score) = (context.options.notation_out(), Some(Score::of(&solution)));
    let text: Box<dyn Display + Send> = if context.options.json {
        let faces = Face::ALL
            .into_iter()
            .filter_map(|face| Some((face.letter(), picture.face(face)?)))
            .collect();
        Box::new(output::json(&Record {
            solution: solution.written(notation),
            differing: picture.differing(),
            faces,
        }))
    } else {
        Box::new(fmt::from_fn(move |f| solution.written(notation).fmt(f)))
    };
    Answer { text, score }
}
