//! What the commands that draw and paint share: palettes, image files, textures and previews.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use clap::Args;
use cubewright::draw::{Drawing, Format, Image, Palette, Texture};
use cubewright::paint::{Dither, Fit, Ink, Painter};
use cubewright::{Error, ErrorKind, Face, Result, Size, Solver};

use super::Context;
use crate::batch::Sink;
use crate::input::read_text;
use crate::output::{self, Output};
use crate::report::{Answer, Report, Row};
use crate::sandbox;
use crate::status::{Outcome, io_error, usage};

const LARGEST_FILE: u64 = 256 << 20;

#[derive(Args)]
pub struct Look {
    /// The sticker colours: classic, colour-blind, pure, or six such as #ff8000 in URFDLB order
    #[arg(long, value_name = "COLOURS")]
    palette: Option<Palette>,

    /// The width of a picture file, in pixels
    #[arg(long, value_name = "PIXELS")]
    pub width: Option<u32>,
}

impl Look {
    pub fn palette(&self, context: &Context) -> Result<Palette> {
        self.palette.unwrap_or_default().scheme(context.options.scheme.unwrap_or_default())
    }

    pub fn dress(&self, drawing: Drawing, context: &Context) -> Result<Drawing> {
        let drawing =
            drawing.palette(self.palette(context)?).notation(context.options.notation_out());
        Ok(self.width.into_iter().fold(drawing.cancel(context.cancel.clone()), Drawing::width))
    }

    /// Prints one answer. If `--output` names a picture, it gets the preview and not the moves.
    pub fn answer(
        &self,
        context: &Context,
        answer: Answer,
        preview: impl FnOnce() -> Result<Drawing>,
    ) -> Outcome {
        let (path, format) = (context.options.output.as_deref(), picture_format(context));
        let output = Output::open(path.filter(|_| format.is_none()))?;
        let mut report = Report::new(output, &context.console, context.options.json, Some(1));
        if let Some(format) = format {
            match self.dress(preview()?, context)?.render(format) {
                // After Ctrl-C the moves are still wanted. A request wants only the file.
                Err(error) if error.kind() == ErrorKind::Interrupted && !sandbox::is_active() => {
                    context.console.notice("the animation was interrupted, so it is not saved");
                }
                bytes => output::save(path, &bytes?)?,
            }
        }
        report.accept(Row { line: None, result: Ok(answer) })?;
        report.finish()
    }
}

/// How an image becomes stickers.
#[derive(Args)]
pub struct Mapping {
    /// How the image is fitted: cover crops it, contain shows it all, stretch distorts it
    #[arg(long, default_value = "cover")]
    fit: Fit,

    /// Mix the colours that a cube lacks; --dither=ordered uses a regular screen
    #[arg(long, value_name = "HOW", num_args = 0..=1, require_equals = true, default_missing_value = "diffusion")]
    dither: Option<Dither>,

    /// Go by lightness alone, from the darkest sticker to the lightest, as suits a portrait
    #[arg(long)]
    tones: bool,

    /// What lies behind transparency and text: a colour, or any to leave those stickers free
    #[arg(long, value_name = "COLOUR", default_value = "white")]
    background: Ink,
}

impl Mapping {
    pub fn painter(&self, palette: Palette, size: Option<Size>) -> Painter {
        let painter = Painter::new().palette(palette).fit(self.fit).background(self.background);
        let painter = painter.dither(self.dither.unwrap_or_default()).by_tone(self.tones);
        size.into_iter().fold(painter, Painter::size)
    }
}

pub fn solver(context: &Context, time: Option<Duration>) -> Solver {
    time.into_iter().fold(context.solver(), Solver::time)
}

/// The end of the name of a file, in lower case.
pub fn extension(path: Option<&Path>) -> Option<String> {
    Some(path?.extension()?.to_str()?.to_ascii_lowercase())
}

/// The format of `--output`, if its name is a picture's.
pub fn picture_format(context: &Context) -> Option<Format> {
    extension(context.options.output.as_deref())?.parse().ok()
}

/// Refuses an `--output` whose name promises what it would not get.
pub fn check_output(context: &Context) -> Result<()> {
    match extension(context.options.output.as_deref()).as_deref() {
        Some(kind @ ("jpg" | "jpeg" | "webp" | "bmp" | "tif" | "tiff" | "pdf")) => {
            Err(usage(format!("cannot write a .{kind} file: a picture is .svg, .png or .gif")))
        }
        _ => Ok(()),
    }
}

fn in_file(name: impl Display) -> impl FnOnce(Error) -> Error {
    move |error| Error::new(error.kind(), format!("{name}: {error}"))
}

/// Reads an image from a file, or for `-`, from standard input.
pub fn read_image(path: &Path) -> Result<Image> {
    if let Some(upload) = sandbox::upload(path) {
        return Image::decode(&upload?).map_err(in_file(path.display()));
    }
    let mut bytes = Vec::new();
    let read = match path == "-" {
        true => io::stdin().take(LARGEST_FILE + 1).read_to_end(&mut bytes),
        false => {
            File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        }
    };
    match read.map_err(|error| io_error("read", path.display(), &error))? as u64 {
        ..=LARGEST_FILE => Image::decode(&bytes),
        _ => Err(Error::new(ErrorKind::Limit, "the image is too large: the limit is 256 MiB")),
    }
    .map_err(in_file(path.display()))
}

/// Reads images named as `U=top.png`. Those without a face go to F, R, U, L, D and B in turn.
pub fn read_faces(names: &[String]) -> Result<Vec<(Face, Image)>> {
    let named = |name: &str| {
        name.split_once('=').and_then(|(face, _)| Face::from_letter(face.parse().ok()?))
    };
    let order = [Face::F, Face::R, Face::U, Face::L, Face::D, Face::B];
    let mut free =
        order.into_iter().filter(|&face| names.iter().all(|name| named(name) != Some(face)));
    let read = |name: &String| match named(name) {
        Some(face) => Ok((face, read_image(name[2..].as_ref())?)),
        None => Ok((
            free.next().ok_or_else(|| usage("a cube has only six faces"))?,
            read_image(name.as_ref())?,
        )),
    };
    names.iter().map(read).collect()
}

/// Reads a texture from a file, or takes a built-in one by its name.
pub fn read_texture(name: &Path, context: &Context, size: Size) -> Result<Texture> {
    match name.to_str().filter(|text| Texture::NAMES.contains(text) && !name.is_file()) {
        Some(name) => Texture::named(name, size),
        None => read_text(name, &context.cancel)?.parse().map_err(in_file(name.display())),
    }
}
