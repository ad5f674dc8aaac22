//! Images and text as pictures and mosaics.

mod lettering;
mod mosaic;
mod nearest;
#[cfg(feature = "pdf")]
mod pdf;
mod photograph;
mod quantise;

use std::str::FromStr;

pub use self::mosaic::{Mosaic, Plan, Tile};
pub use self::quantise::Dither;
use self::quantise::{Inks, Pixel};
use super::face::on_front;
use super::show::{Design, Picture, checked};
use crate::cube::{ANY, Face, Size, State};
use crate::error::{Error, Result, refuse};
use crate::notation::parse_by_name;
use crate::render::image::over;
use crate::render::{Drawing, Image, Palette, Rgb, View};
use crate::solve::Solution;
use crate::work::Cancel;

/// How an image is fitted to another shape. It reads `cover`, `contain` or `stretch`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fit {
    /// Fill the shape, and crop what is left over.
    #[default]
    Cover,
    /// Show all of the image, on the background.
    Contain,
    /// Fill the shape, out of proportion.
    Stretch,
}

parse_by_name!(Fit, "fit", "cover" => Cover, "contain" => Contain, "stretch" => Stretch);

/// A colour for text or a background. It reads a name such as `red`, a letter of `WRGYOB`,
/// `#rrggbb`, or `any`, which leaves the stickers free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ink(Option<Rgb>);

impl Ink {
    fn pixel(self, inks: &Inks) -> Pixel {
        self.0.map_or(Pixel::FREE, |colour| inks.flat(colour))
    }
}

impl FromStr for Ink {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Rgb::parse(text) {
            None if !text.eq_ignore_ascii_case("any") => {
                refuse!(Usage, "{text:?} is not a colour: give one such as red or #ff8000, or any")
            }
            colour => Ok(Self(colour)),
        }
    }
}

/// Turns images and text into pictures that a cube can show, with options.
///
/// ```
/// use cubewright::paint::Painter;
/// use cubewright::{Face, Size};
///
/// let picture = Painter::new().size(Size::THREE).ink("red".parse()?).text("T")?;
/// assert_eq!(picture.face(Face::F).unwrap(), "RRRURUURU");
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Painter {
    size: Option<Size>,
    palette: Palette,
    fit: Fit,
    dither: Dither,
    /// `None` goes by tone for a photograph.
    is_by_tone: Option<bool>,
    /// Each from -1 to 1.
    contrast: f32,
    brightness: f32,
    ink: Ink,
    background: Ink,
    cancel: Cancel,
}

impl Default for Painter {
    fn default() -> Self {
        let (size, palette, fit, dither, is_by_tone, contrast, brightness, cancel) =
            Default::default();
        let (ink, background) = (Ink(Rgb::parse("blue")), Ink(Some(Rgb::WHITE)));
        Self {
            size,
            palette,
            fit,
            dither,
            is_by_tone,
            contrast,
            brightness,
            ink,
            background,
            cancel,
        }
    }
}

impl Painter {
    /// A painter with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The size of the cube. The default is 3, or for text, the smallest that holds it.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// The colours of the cube's stickers.
    pub fn palette(self, palette: Palette) -> Self {
        Self { palette, ..self }
    }

    /// How an image is fitted.
    pub fn fit(self, fit: Fit) -> Self {
        Self { fit, ..self }
    }

    /// How colours that the cube lacks are mixed.
    pub fn dither(self, dither: Dither) -> Self {
        Self { dither, ..self }
    }

    /// Whether to go by lightness alone, from the darkest sticker to the lightest, or else by the
    /// nearest colour. By default a photograph goes by lightness, and flat art by colour.
    pub fn by_tone(self, is_by_tone: bool) -> Self {
        Self { is_by_tone: Some(is_by_tone), ..self }
    }

    /// Lowers or raises an image's contrast, from -100 to 100.
    pub fn contrast(self, amount: i32) -> Self {
        Self { contrast: amount.clamp(-100, 100) as f32 / 100.0, ..self }
    }

    /// Darkens or lightens an image, from -100 to 100.
    pub fn brightness(self, amount: i32) -> Self {
        Self { brightness: amount.clamp(-100, 100) as f32 / 100.0, ..self }
    }

    /// The colour of text, blue by default.
    pub fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// What lies behind text and transparency, white by default.
    pub fn background(self, background: Ink) -> Self {
        Self { background, ..self }
    }

    /// The switch that stops the work, so that painting, or a mosaic's preview, fails.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// The picture of an image on F.
    pub fn image(&self, image: &Image) -> Result<Picture> {
        self.images(&[(Face::F, image.clone())])
    }

    /// The possible picture that is nearest to these images, each upright as its face lies in a net.
    pub fn images(&self, images: &[(Face, Image)]) -> Result<Picture> {
        let (size, inks) = (checked(self.size.unwrap_or(Size::THREE))?, Inks::new(self.palette));
        let mut cells = vec![Pixel::FREE; size.stickers()];
        for (k, (face, image)) in images.iter().enumerate() {
            if images[..k].iter().any(|other| other.0 == *face) {
                refuse!(Usage, "face {face} is given two images");
            }
            let own = self.cells(image, [size.get(); 2], &inks)?;
            cells[*face as usize * size.area()..][..size.area()].copy_from_slice(&own);
        }
        nearest::picture(size, &cells, &inks, &self.cancel)
    }

    /// The picture of some text on F, as large as it fits. Lines break at `\n`, and at spaces.
    pub fn text(&self, text: &str) -> Result<Picture> {
        let (size, marks) = lettering::set(text, self.size.map(checked).transpose()?)?;
        let inks = Inks::new(self.palette);
        let [paper, ink] = [self.background, self.ink].map(|ink| ink.pixel(&inks));
        if paper.colour == ink.colour || ink.colour == ANY {
            refuse!(Usage, "the text needs a sticker colour that differs from its background");
        }
        let face = Vec::from_iter(marks.iter().map(|&is_inked| if is_inked { ink } else { paper }));
        nearest::picture(size, &on_front(size, &face, Pixel::FREE), &inks, &self.cancel)
    }

    /// An image as a grid of stickers, row by row.
    fn cells(&self, image: &Image, shape: [usize; 2], inks: &Inks) -> Result<Vec<Pixel>> {
        self.cancel.check()?;
        let frame = match self.fit {
            Fit::Stretch => image.whole(),
            fit => image.frame(shape, fit == Fit::Cover),
        };
        // Where the image has nothing, the background keeps its colour and takes no tone.
        let blend = |cell: [f32; 4]| match self.background.0 {
            Some(ground) => (cell[3] > 0.0).then(|| over(cell, ground.0)),
            None => (cell[3] >= 0.5).then(|| over(cell.map(|part| part / cell[3]), [0; 3])),
        };
        let colours: Vec<_> = image.sampled(frame, shape).into_iter().map(blend).collect();
        self.cancel.check()?;
        let pixels = inks.quantise(&colours, shape[0], self.goes_by_tone(image), self);
        let paper = self.background.pixel(inks);
        Ok(pixels.map(|pixel| pixel.unwrap_or(paper)).collect())
    }

    pub(crate) fn goes_by_tone(&self, image: &Image) -> bool {
        self.is_by_tone.unwrap_or_else(|| photograph::is_photograph(image))
    }
}

impl Picture {
    /// A drawing of what a solution shows: F alone if the picture is there, and else the net.
    ///
    /// Above size 128, where a replay would be slow, the faces that are left free are grey.
    pub fn preview(&self, solution: &Solution) -> Result<Drawing> {
        self.size.expect(solution.alg().size(), "the solution")?;
        let mut drawing = match &self.goal {
            Design::Colours(colours) if self.size.get() > 128 => {
                Drawing::of_colours(self.size, colours.clone())
            }
            _ => Drawing::new(&State::solved(self.size).into()).then(solution.alg())?,
        };
        if let Some(texture) = self.texture() {
            drawing = drawing.texture(texture.clone());
        }
        let is_front_only = matches!(self.faces()[..], [] | [Face::F]);
        Ok(drawing.view(if is_front_only { View::Face } else { View::Net }))
    }
}
