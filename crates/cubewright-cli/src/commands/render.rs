use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::{Args, ColorChoice};
use cubewright::draw::{Drawing, Focus, Format, Labelling, Sheet, View};
use cubewright::orbits::Namer;
use cubewright::paint::Pattern;
use cubewright::{Alg, Cube, Result, Size, State, Target};

use super::Context;
use super::painting::{self, Look};
use crate::input::{Given, Notices, read_text};
use crate::output;
use crate::status::{Outcome, Status, usage};

/// Draw a cube: as SVG, PNG or an animated GIF with -o, and else as a net in the terminal
///
/// Arrows, sheets and animations show the scramble, or the moves given with --then.
#[derive(Args)]
#[command(mut_arg("cube", |cube| cube.help("A scramble, or a state in which ? is a grey sticker; - or a pipe reads it from standard input")))]
#[command(mut_arg("input", |input| input.help("A file that holds one cube; - is standard input")))]
#[command(after_help = "Examples:
  cubewright render \"R U R' U'\"
  cubewright render \"R U R' U R U2 R'\" --case --view last-layer --mask oll -o sune.svg
  cubewright render \"M2 E2 S2\" -o checkerboard.gif
  cubewright render --size 7 --labels orbit -o orbits.png
  cubewright render --sheet attitudes -o attitudes.png")]
pub struct Render {
    #[command(flatten)]
    given: Given,

    /// A pattern from the catalogue
    #[arg(long, value_name = "NAME", group = "source")]
    pattern: Option<Pattern>,

    /// More moves, such as a solution, for the arrows, sheet or animation to show
    #[arg(long, value_name = "MOVES")]
    then: Option<String>,

    /// Show the case that the moves solve, instead of what they make
    #[arg(long)]
    case: bool,

    /// net, 3d, back, both, see-through, last-layer or face [default: net; 3d for sheets and GIFs]
    #[arg(long)]
    view: Option<View>,

    /// Many cubes with captions: steps, moves or attitudes
    #[arg(long, value_name = "KIND")]
    sheet: Option<Sheet>,

    /// orbit, sticker, orientation, address, letter, number, speffz, piece, cubie, place, index or fruldb
    #[arg(long, value_name = "KIND", conflicts_with = "texture")]
    labels: Option<Labelling>,

    /// Print symbols on the stickers: a texture file, or numbered, alphabet or calendar
    #[arg(long, value_name = "FILE")]
    texture: Option<PathBuf>,

    /// Print an image on a face, as in F=cat.png; it may be repeated
    #[arg(long, value_name = "FACE=FILE")]
    image: Vec<String>,

    /// Grey what does not matter: cross, f2l, oll, pll, or the places with ? in a state
    #[arg(long, allow_hyphen_values = true)]
    mask: Option<String>,

    /// Draw an arrow for each piece that the moves carry or twist
    #[arg(long)]
    arrows: bool,

    /// Draw the path of the sticker that starts here, such as UFR, zxy or 5:A
    #[arg(long, value_name = "STICKER")]
    follow: Option<String>,

    /// svg, png or gif [default: told by the name of --output]
    #[arg(long)]
    format: Option<Format>,

    /// Whether the net in the terminal has colours
    #[arg(long, alias = "color", value_name = "WHEN", default_value = "auto")]
    colour: ColorChoice,

    #[command(flatten)]
    look: Look,
}

impl Render {
    pub fn run(self, context: &Context) -> Outcome {
        let (path, format) =
            (context.options.output.as_deref(), self.format.or(painting::picture_format(context)));
        if format.is_none() && painting::extension(path).is_some_and(|kind| kind != "txt") {
            return Err(usage("name the output .svg, .png, .gif or .txt, or give --format").into());
        }
        let drawing = self.look.dress(self.drawing(context)?, context)?;
        let mut output = context.output()?;
        match format {
            Some(Format::Png | Format::Gif) if output.is_terminal() => {
                return Err(usage("a terminal cannot show that format: give a file with -o").into());
            }
            Some(format) => output::save(path, &drawing.render(format)?)?,
            None => {
                let is_coloured = self.colour == ColorChoice::Always
                    || (self.colour == ColorChoice::Auto && output.wants_colour());
                let columns =
                    terminal_size::terminal_size().map_or(160, |(width, _)| width.0.into());
                let net = drawing.net()?.coloured(is_coloured).columns(columns).to_string();
                output.line(if context.options.json {
                    output::json(&serde_json::json!({ "net": net }))
                } else {
                    net
                })?;
                output.finish()?;
            }
        }
        Ok(Status::Done)
    }

    fn drawing(&self, context: &Context) -> Result<Drawing> {
        let options = &context.options;
        let texture = |size| {
            self.texture
                .as_ref()
                .map(|name| painting::read_texture(name, context, size))
                .transpose()
        };
        let early = texture(options.size_or_default())?;
        let mut drawing =
            self.subject(context, options.size.or(early.as_ref().map(|own| own.size())))?;
        let size = drawing.size();
        if let Some(texture) = if early.as_ref().is_some_and(|own| own.size() == size) {
            early
        } else {
            texture(size)?
        } {
            drawing = drawing.texture(texture);
        }
        if let Some(text) = &self.then {
            drawing = drawing.then(&options.read_moves(text, size)?)?;
        }
        if let Some(text) = &self.mask {
            drawing = match text.parse::<Focus>() {
                Err(_) if text.contains('?') => drawing.mask(read_mask(context, text, size)?),
                focus => drawing.focus(focus?),
            };
        }
        if let Some(name) = &self.follow {
            drawing = drawing.follow(Namer::new(size).sticker(name)?);
        }
        for (face, image) in painting::read_faces(&self.image)? {
            drawing = drawing.image(face, image);
        }
        drawing = self.view.into_iter().fold(drawing, Drawing::view);
        drawing = self.sheet.into_iter().fold(drawing, Drawing::sheet);
        drawing = self.labels.into_iter().fold(drawing, Drawing::labels);
        Ok(drawing.case(self.case).arrows(self.arrows))
    }

    /// A plain drawing of the cube that was given.
    fn subject(&self, context: &Context, size: Option<Size>) -> Result<Drawing> {
        let reader =
            size.into_iter().fold(context.options.reader(), |reader, size| reader.size(size));
        let given = &self.given;
        if let Some(pattern) = self.pattern {
            let size = size.unwrap_or(pattern.smallest().max(Size::THREE));
            return Drawing::of_target(&pattern.target(size)?, size);
        }
        if given.random {
            return Ok(Drawing::new(&context.options.scrambler()?.state(0).into()));
        }

        let is_piped = given.cube.is_empty() && self.sheet.is_none() && !io::stdin().is_terminal();
        let file =
            given.input.clone().or_else(|| (given.cube == ["-"] || is_piped).then(|| "-".into()));
        let text = match (given.scramble.as_ref().or(given.state.as_ref()), file) {
            (Some(text), _) => text.clone(),
            (_, Some(path)) => read_text(&path, &context.cancel)?,
            _ => given.cube.join(" "),
        };
        let stickers = || text.chars().filter(|letter| !letter.is_whitespace());
        if given.scramble.is_none()
            && text.contains('?')
            && stickers().all(|c| "URFDLB?".contains(c))
        {
            let size =
                size.map_or_else(|| Size::new((stickers().count() / 6).isqrt().max(1)), Ok)?;
            return Drawing::of_target(&read_mask(context, &text, size)?, size);
        }
        let cube: Cube = match (&given.scramble, &given.state) {
            (_, Some(_)) => reader.state(&text)?,
            _ if text.trim().is_empty() => Alg::new(size.unwrap_or(Size::THREE), [])?.into(),
            (Some(_), _) => reader.scramble(&text)?,
            _ => reader.cube(&text)?,
        };
        Notices::new(&context.console).tell(None, cube.notices());
        Ok(Drawing::new(&cube))
    }
}

/// Reads URFDLB letters with `?` among them.
fn read_mask(context: &Context, text: &str, size: Size) -> Result<Target> {
    context.options.reader().target(text, &State::solved(size).into())
}
