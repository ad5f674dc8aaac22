//! What the jobs that draw and paint share: palettes, textures and previews.

use super::prelude::*;
use crate::picture::{Dither, Fit, Ink, Painter};
use crate::render::{Drawing, Image, Palette, Texture};
use crate::request::keys::in_key;
use crate::request::values::no_file;

#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct LookOptions {
    /// The sticker colours: classic, colour-blind, pure, or six such as #ff8000 in URFDLB order
    palette: Option<Palette>,
    /// The width of a picture file, in pixels
    pub width: Option<u32>,
}

impl LookOptions {
    pub fn palette(&self, call: &Call) -> Result<Palette> {
        self.palette.unwrap_or_default().scheme(call.scheme())
    }

    pub fn dress(&self, call: &Call, drawing: Drawing) -> Result<Drawing> {
        let drawing = drawing.palette(self.palette(call)?).notation(call.notation());
        Ok(drawing.cancel(call.cancel().clone()).with(self.width, Drawing::width))
    }
}

/// The budget of a search for something to show, and the preview of what it finds.
#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct ShowOptions {
    #[serde(flatten)]
    pub look: LookOptions,
    /// Stop at the first answer of at most this many moves, and fail without one
    max_length: Option<usize>,
    /// Keep shortening each answer for this long, such as 100ms or 1m
    time: Option<Time>,
}

impl ShowOptions {
    pub fn solver(&self, call: &Call) -> Result<Solver> {
        Ok(call.solver(self.time)?.with(self.max_length, Solver::max_length))
    }

    /// Sends a preview, if there is a format for one.
    pub fn preview(
        &self,
        call: &Call,
        format: &Option<String>,
        drawing: impl FnOnce() -> Result<Drawing>,
    ) -> Result<()> {
        let Some(format) = format else { return Ok(()) };
        match self.look.dress(call, drawing()?)?.render(format.parse()?) {
            // After a cancel, the moves are still wanted.
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                call.remark("the preview was interrupted, so it is not saved")?;
                call.send(Response::Shortfall(ErrorKind::Interrupted))
            }
            bytes => call.file(format, bytes?),
        }
    }
}

/// How an image becomes stickers.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(!default)]
pub(super) struct ImageOptions {
    /// How the image is fitted: cover crops it, contain shows it all, stretch distorts it
    /// [default: cover]
    fit: Option<Fit>,
    /// Mix the colours that a cube lacks; `dither=ordered` uses a regular screen
    #[schemars(extend("type" = ["boolean", "string"]))]
    dither: Value,
    /// Go by lightness alone, from the darkest sticker to the lightest [default: for a photograph]
    tones: bool,
    /// Give each sticker the nearest colour [default: for flat art, such as a logo or a flag]
    #[schemars(extend("x-not-with" = ["tones"]))]
    colours: bool,
    /// Use only this part of the image: LEFT,TOP,WIDTH,HEIGHT, each in pixels or such as 25%
    crop: Option<Words>,
    /// Lower or raise the image's contrast, from -100 to 100 [default: 0]
    #[schemars(range(min = -100, max = 100))]
    contrast: i32,
    /// Darken or lighten the image, from -100 to 100 [default: 0]
    #[schemars(range(min = -100, max = 100))]
    brightness: i32,
    /// What lies behind transparency and text: a colour, or any to leave those stickers free
    /// [default: white]
    background: Option<Ink>,
}

impl ImageOptions {
    pub fn painter(&self, call: &Call, look: &LookOptions) -> Result<Painter> {
        let dither = match &self.dither {
            Value::Null => Dither::default(),
            Value::Bool(_) => Dither::Diffusion,
            name => name.as_str().unwrap_or_default().parse()?,
        };
        for (name, amount) in [("contrast", self.contrast), ("brightness", self.brightness)] {
            if !(-100..=100).contains(&amount) {
                refuse!(Usage, "`{name}` is from -100 to 100, not {amount}");
            }
        }
        let painter = Painter::new().palette(look.palette(call)?).dither(dither);
        let painter = painter.cancel(call.cancel().clone());
        let painter = painter.contrast(self.contrast).brightness(self.brightness);
        let painter =
            painter.with(self.is_by_tone(), Painter::by_tone).with(self.fit, Painter::fit);
        Ok(painter.with(self.background, Painter::background).with(call.size, Painter::size))
    }

    fn is_by_tone(&self) -> Option<bool> {
        (self.tones || self.colours).then_some(self.tones)
    }

    /// The image as it is to be painted, after a remark if it will lose its colours unasked.
    pub fn prepared(&self, call: &Call, image: Image) -> Result<Image> {
        let part = self.crop.as_ref().map(|Words(text)| cropped(&image, text)).transpose();
        let image = part.map_err(|error| in_key("crop", error))?.unwrap_or(image);
        if self.is_by_tone().is_none() && Painter::new().goes_by_tone(&image) {
            call.remark(
                "taken for a photograph, and shown by lightness: `colours` keeps its hues",
            )?;
        }
        Ok(image)
    }
}

fn cropped(image: &Image, text: &str) -> Result<Image> {
    let sides = <[u32; 2]>::from(image.dimensions()).map(f64::from);
    let pixels = |(word, side): (&str, &f64)| {
        let (number, unit) = word.strip_suffix('%').map_or((word, 1.0), |own| (own, side / 100.0));
        Some(unit * number.parse::<f64>().ok().filter(|number| (0.0..1e9).contains(number))?)
    };
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<f64>> = words.zip(sides.iter().cycle()).map(pixels).collect();
    let Some(&[left, top, width, height]) = numbers.as_deref() else {
        refuse!(Usage, "give LEFT,TOP,WIDTH,HEIGHT, such as 40,0,300,400 or 25%,0,50%,100%");
    };
    // Edges are rounded, and not lengths, so shares that sum to 100% end with the image.
    let [left, top, right, bottom] =
        [left, top, left + width, top + height].map(|edge| edge.round() as u32);
    image.cropped(left, top, right - left, bottom - top)
}

/// A built-in texture for a size, or a file's.
pub(super) fn read_texture(call: &Call, source: &Source, size: Size) -> Result<Texture> {
    let texture = match source {
        Source::Name(name) if name.contains(['.', '/']) => no_file(name)?,
        _ => source.read(|name| Texture::named(name, size), str::parse)?,
    };
    call.admit(texture.size()).map(|()| texture)
}
