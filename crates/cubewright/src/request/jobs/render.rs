//! `render`.

use super::options::CubeOptions;
use super::painting::{LookOptions, read_texture};
use super::prelude::*;
use super::puzzle::PuzzleOptions;
use crate::cube::{Face, Target};
use crate::notation::{Cube, Namer, several};
use crate::picture::Pattern;
use crate::puzzles::{Definition, Goal};
use crate::render::{Drawing, Focus, Image, Labelling, Sheet, View};
use crate::request::values::Images;

/// Draw a cube: as SVG, PNG or an animated GIF, or as a net in text
///
/// A ? in a state is a grey sticker. Arrows, sheets and animations show the scramble, or the moves
/// of `then`. A list of cubes gets a picture of each, over its name.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(crate) struct Render {
    #[serde(flatten)]
    given: CubeOptions,
    /// A pattern from the catalogue
    #[schemars(extend("x-not-with" = ["cube", "scramble", "state", "random"]))]
    pattern: Option<Pattern>,
    /// More moves, such as a solution, for the arrows, sheet or animation to show
    then: Option<String>,
    /// Show the case that the moves solve, instead of what they make
    case: bool,
    /// net, 3d, back, both, see-through, last-layer or face [default: net; 3d for sheets and GIFs]
    view: Option<View>,
    /// Many cubes with captions: steps, moves or attitudes
    sheet: Option<Sheet>,
    /// orbit, sticker, orientation, address, letter, number, speffz, piece, cubie, place, index or fruldb
    #[schemars(extend("x-not-with" = ["texture"]))]
    labels: Option<Labelling>,
    /// Print symbols on the stickers: a texture file, or numbered, alphabet or calendar
    texture: Option<Source>,
    /// Images to print on faces
    image: Option<Images>,
    /// Grey what does not matter: cross, f2l, oll, pll, or the places with ? in a state
    mask: Option<String>,
    /// Draw an arrow for each piece that the moves carry or twist
    arrows: bool,
    /// Draw the path of the sticker that starts here, such as UFR, zxy or 5:A
    follow: Option<String>,
    /// The form of the drawing
    #[schemars(extend("enum" = ["svg", "png", "gif", "text"]))]
    format: Option<String>,
    #[serde(flatten)]
    look: LookOptions,
    #[serde(flatten)]
    puzzle: PuzzleOptions,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct TextNet {
    net: String,
}

prints_as!(TextNet, |own| own.net);

impl Job for Render {
    type Answer = TextNet;

    fn run(&self, call: &Call, out: Out<TextNet>) -> Result<()> {
        let format = self.format.as_deref().unwrap_or("svg");
        if let Some(puzzle) = self.puzzle.read(call, None)? {
            let labels = self.of_puzzle(call, &puzzle)?;
            if format == "text" {
                return out.answer(TextNet {
                    net: puzzle.text_net(&labels, call.context.is_coloured, call.context.columns),
                });
            }
            let scene = super::net::scene(&puzzle, &labels).sized(self.look.width)?;
            return call.file(format, scene.encode(format.parse()?, call.cancel())?);
        }
        let images = self.image.as_ref().map(|images| images.decoded(call.cancel()));
        let images = images.transpose()?.unwrap_or_default();
        let drawing = |text: &str| self.look.dress(call, self.drawing(call, text, &images)?);
        let CubeOptions { cube, scramble, state, .. } = &self.given;
        let text = cube.as_ref().map(|words| &words.0).or(scramble.as_ref()).or(state.as_ref());
        let text = text.map_or("", String::as_str);
        let is_still = format != "gif" && self.sheet.is_none();
        let (listed, notices) =
            is_still.then(|| several(text, self.case)).flatten().unwrap_or_default();
        call.note(None, &notices)?;
        let (count, mut all) = (listed.len(), Vec::new());
        for (k, entry) in listed.into_iter().enumerate() {
            let name = entry.name().map_or_else(|| (k + 1).to_string(), String::from);
            let drawing = entry.text.and_then(|text| drawing(&text));
            let drawing =
                drawing.map_err(|error| error.within(format!("line {}: ", entry.line)))?;
            drawing.check_sheet(count)?;
            all.push((name, drawing));
        }
        let net = |drawing: &Drawing| {
            let net = drawing.net()?.coloured(call.context.is_coloured);
            Ok(net.columns(call.context.columns).to_string())
        };
        match format {
            "text" if all.is_empty() => out.answer(TextNet { net: net(&drawing(text)?)? }),
            "text" => {
                let nets = all.iter().map(|(name, own)| Ok(format!("// {name}\n{}", net(own)?)));
                out.answer(TextNet { net: nets.collect::<Result<Vec<_>>>()?.join("\n\n") })
            }
            _ if all.is_empty() => call.file(format, drawing(text)?.render(format.parse()?)?),
            _ => call.file(format, Drawing::gallery(&all, format.parse()?)?),
        }
    }
}

impl Render {
    /// The stickers of another puzzle, which need obey no law unless moves are made on them.
    fn of_puzzle(&self, call: &Call, puzzle: &Definition) -> Result<Goal> {
        let CubeOptions { cube, scramble, state, .. } = &self.given;
        let text = call.object("cube").map(Given::text).transpose()?;
        let text = text
            .or(cube.as_ref().map(|words| &*words.0))
            .or(scramble.as_deref())
            .or(state.as_deref());
        let then = call.object("then").map(Given::text).transpose()?.or(self.then.as_deref());
        let start = match text {
            Some(text) if self.case => {
                puzzle.after(&puzzle.solved(), &puzzle.inverse(&puzzle.read(text)?))?
            }
            Some(text) if text.contains('?') && then.is_none() => return puzzle.goal(text),
            _ => self.given.of_puzzle(call, puzzle)?.unwrap_or(puzzle.solved()),
        };
        let end = puzzle.after(&start, &puzzle.read(then.unwrap_or_default())?)?;
        Ok(match &self.mask {
            Some(zone) => puzzle.zone(zone)?.masking(&end),
            None => Goal::from(&end),
        })
    }

    fn drawing(&self, call: &Call, text: &str, images: &[(Face, Image)]) -> Result<Drawing> {
        let texture = |size| self.texture.as_ref().map(|own| read_texture(call, own, size));
        // A texture's file gives the size, but a built-in one takes the cube's.
        let early = texture(call.size_or_default()).transpose()?;
        let size = call.size.or(early.as_ref().map(|own| own.size()));
        let mut drawing = self.subject(call, text, size)?;
        let size = drawing.size();
        let fitting = early.filter(|own| own.size() == size).map(Ok).or_else(|| texture(size));
        drawing = drawing.with(fitting.transpose()?, Drawing::texture);
        if let Some(then) = call.object("then").or(self.then.clone().map(Given::Text).as_ref()) {
            let (moves, notices) = then.moves(&call.reader().size(size))?;
            call.note(None, &notices)?;
            call.reader().check_simulation(&moves)?;
            drawing = drawing.cancel(call.cancel().clone()).then(&moves)?;
        }
        if let Some(text) = &self.mask {
            drawing = match text.parse::<Focus>() {
                Err(_) if text.contains('?') => drawing.mask(read_mask(call, text, size)?),
                focus => drawing.focus(focus?),
            };
        }
        if let Some(name) = &self.follow {
            drawing = drawing.follow(Namer::new(size).sticker(name)?);
        }
        for (face, image) in images {
            drawing = drawing.image(*face, image.clone());
        }
        drawing = drawing.with(self.view, Drawing::view).with(self.sheet, Drawing::sheet);
        Ok(drawing.with(self.labels, Drawing::labels).case(self.case).arrows(self.arrows))
    }

    /// A plain drawing of the cube that was given.
    fn subject(&self, call: &Call, text: &str, size: Option<Size>) -> Result<Drawing> {
        let CubeOptions { scramble, state, random, .. } = &self.given;
        if let Some(given) = call.object("cube") {
            return Ok(Drawing::new(&*call.read_cube(None, given)?));
        } else if let Some(pattern) = self.pattern {
            let size = size.unwrap_or(pattern.smallest().max(Size::THREE));
            return Drawing::of_target(&pattern.target(size)?, size);
        } else if *random {
            return Ok(Drawing::new(&call.scrambler(call.size_or_default())?.state(0).into()));
        }
        let stickers = || text.chars().filter(|letter| !letter.is_whitespace());
        if scramble.is_none() && text.contains('?') && stickers().all(|c| "URFDLB?".contains(c)) {
            let size =
                size.map_or_else(|| Size::new((stickers().count() / 6).isqrt().max(1)), Ok)?;
            call.admit(size)?;
            return Drawing::of_target(&read_mask(call, text, size)?, size);
        }
        let reader = call.reader().with(size, |reader, size| reader.size(size));
        let cube: Cube = match (scramble, state) {
            (_, Some(_)) => reader.state(text)?,
            _ if text.trim().is_empty() => Alg::new(size.unwrap_or(Size::THREE), [])?.into(),
            (Some(_), _) => reader.scramble(text)?,
            _ => reader.cube(text)?,
        };
        call.note(None, cube.notices()).map(|()| Drawing::new(&cube))
    }
}

/// Reads URFDLB letters with `?` among them.
fn read_mask(call: &Call, text: &str, size: Size) -> Result<Target> {
    call.reader().target(text, &State::solved(size).into())
}
