//! Draws cubes as SVG, PNG and GIF: options, then a view's panels, then a scene, then bytes.

mod arrows;
#[cfg(feature = "requests")]
pub(crate) mod cases;
mod film;
pub(crate) mod font;
mod holding;
pub(crate) mod image;
mod labels;
#[cfg(feature = "pdf")]
pub(crate) mod paper;
mod raster;
pub(crate) mod scene;
mod series;
#[cfg(feature = "requests")]
mod steps;
mod stickers;
mod svg;
mod view;

pub use self::image::Image;
pub use self::labels::{Focus, Labelling};
pub use self::scene::Format;
use self::scene::Scene;
pub use self::series::Sheet;
use self::stickers::{Brush, LARGEST_IN_SHAPES, Snapshot};
use self::view::Movement;
pub use self::view::View;
use super::{Net, Palette, Texture, texture::WAYS};
use crate::budget;
use crate::cube::{ANY, Alg, Face, Facelet, Size, Sticker, Supercube, Target, turn_labels};
use crate::error::{Result, refuse};
use crate::notation::{Cube, Notation};
use crate::work::Cancel;

/// In pixels, unless a width is asked for: the least side of a sticker with text, and the most of a face.
const LABELLED_STICKER: f32 = 44.0;
const LARGEST_FACE: f32 = 2048.0;

/// A picture of a cube, with options.
///
/// Its *algorithm* is the cube's scramble, or the moves given to [`Self::then`]. That is what arrows,
/// sheets and animations show.
///
/// ```
/// use cubewright::draw::{Drawing, Format, View};
///
/// let drawing = Drawing::new(&"R U R' U R U2 R'".parse()?).view(View::LastLayer).case(true).arrows(true);
/// assert!(drawing.render(Format::Svg)?.starts_with(b"<svg"));
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drawing {
    size: Size,
    /// The colours after the algorithm, and the moves from solved that came before it.
    colours: Vec<u8>,
    setup: Alg,
    alg: Alg,
    is_case: bool,
    view: Option<View>,
    sheet: Option<Sheet>,
    palette: Palette,
    notation: Notation,
    width: Option<u32>,
    labelling: Option<Labelling>,
    texture: Option<Texture>,
    images: [Option<Image>; 6],
    focus: Option<Focus>,
    mask: Option<Target>,
    has_arrows: bool,
    followed: Option<Facelet>,
    cancel: Cancel,
}

impl Drawing {
    /// A drawing of a cube.
    pub fn new(cube: &Cube) -> Self {
        let drawing = Self::of_colours(cube.state().size(), cube.state().labels());
        Self { alg: cube.scramble().unwrap_or(&drawing.alg).clone(), ..drawing }
    }

    /// A drawing of a target on a cube of this size, with the stickers that it leaves open greyed.
    pub fn of_target(target: &Target, size: Size) -> Result<Self> {
        Ok(Self::of_colours(size, target.colours(size)?))
    }

    pub(crate) fn of_colours(size: Size, colours: Vec<u8>) -> Self {
        let none = Alg::from_moves(size, Vec::new());
        Self {
            size,
            colours,
            setup: none.clone(),
            alg: none,
            is_case: false,
            view: None,
            sheet: None,
            palette: Palette::default(),
            notation: Notation::default(),
            width: None,
            labelling: None,
            texture: None,
            images: Default::default(),
            focus: None,
            mask: None,
            has_arrows: false,
            followed: None,
            cancel: Cancel::new(),
        }
    }

    /// The size of the cube.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Makes more moves, which become the drawing's algorithm: a solution to animate, say.
    pub fn then(mut self, moves: &Alg) -> Result<Self> {
        self.size.expect(moves.size(), "the algorithm")?;
        moves.simulated(&self.cancel, |moves| turn_labels(self.size, &mut self.colours, moves))?;
        Ok(Self { setup: self.setup.then(&self.alg)?, alg: moves.clone(), ..self })
    }

    /// Shows the case that the algorithm solves, instead of what it makes. If the algorithm ends
    /// with the cube held another way, the case is still drawn in the usual holding.
    pub fn case(self, is_case: bool) -> Self {
        Self { is_case, ..self }
    }

    /// How to look at the cube. The default is a net, or for a sheet or an animation, [`View::Front`].
    pub fn view(self, view: View) -> Self {
        Self { view: Some(view), ..self }
    }

    /// Draws a set of cubes with captions.
    pub fn sheet(self, sheet: Sheet) -> Self {
        Self { sheet: Some(sheet), ..self }
    }

    /// The colours of the stickers.
    pub fn palette(self, palette: Palette) -> Self {
        Self { palette, ..self }
    }

    /// The notation of the moves in captions.
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// The picture's width in pixels. The default suits the size and the view.
    pub fn width(self, pixels: u32) -> Self {
        Self { width: Some(pixels), ..self }
    }

    /// Writes a label on each sticker, in place of any texture.
    pub fn labels(self, labelling: Labelling) -> Self {
        Self { labelling: Some(labelling), ..self }
    }

    /// Prints a texture's symbols on the stickers. They travel and turn with the moves.
    pub fn texture(self, texture: Texture) -> Self {
        Self { texture: Some(texture), ..self }
    }

    /// Prints an image, cropped square, on the stickers that start on a face.
    pub fn image(mut self, face: Face, image: Image) -> Self {
        self.images[face as usize] = Some(image);
        self
    }

    /// Greys the stickers that do not matter in a step of solving.
    pub fn focus(self, focus: Focus) -> Self {
        Self { focus: Some(focus), ..self }
    }

    /// Greys the places that a target leaves open.
    pub fn mask(self, mask: Target) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// Draws an arrow for each piece that the algorithm moves or twists, where both ends show.
    pub fn arrows(self, has_arrows: bool) -> Self {
        Self { has_arrows, ..self }
    }

    /// Draws the path of the sticker that is at this place when the algorithm starts.
    pub fn follow(self, sticker: Facelet) -> Self {
        Self { followed: Some(sticker), ..self }
    }

    /// The switch that stops the work, so that [`Self::then`] or [`Self::render`] fails.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// The bytes of a picture file.
    pub fn render(&self, format: Format) -> Result<Vec<u8>> {
        self.check()?;
        self.cancel.check()?;
        self.require_memory(1)?;
        let scene = match self.sheet {
            Some(sheet) => self.sheet_scene(sheet, self.view.unwrap_or(View::Front))?,
            None if format == Format::Gif && !self.alg.is_empty() => {
                return self.animation(self.view.unwrap_or(View::Front));
            }
            None => self.still()?,
        };
        scene.sized(self.width)?.encode(format, &self.cancel)
    }

    /// The net for a terminal, with its labels and masks. It fails if the options need a picture.
    pub fn net(&self) -> Result<Net> {
        self.check()?;
        let is_net = self.sheet.is_none() && self.view.is_none_or(|view| view == View::Net);
        if !is_net || self.has_images() || self.has_lines() {
            let others = "other views, sheets, arrows and images";
            refuse!(Usage, "a terminal shows only a net: {others} need a picture file");
        }
        let (stickers, brush) = (self.shown()?, Brush::new(self));
        let label = |index| match brush.text(&stickers, Sticker::from_index(self.size, index)) {
            Some((text, 0)) if !text.is_empty() => text,
            Some((text, quarters @ 1..)) => format!("{text}/{}", WAYS[usize::from(quarters)][0]),
            _ => "_".into(),
        };
        let labels =
            (0..if self.has_text() { self.size.stickers() } else { 0 }).map(label).collect();
        Ok(Net::of(self.size, stickers.colours, labels).palette(self.palette))
    }

    /// Refuses to draw this many cubes if there is no room. A giant cube has a pixel for each sticker.
    fn require_memory(&self, count: usize) -> Result<()> {
        let bytes = if self.size.get() > LARGEST_IN_SHAPES { 8 } else { 120 };
        let stickers = count as u64 * self.size.stickers() as u64;
        budget::require(stickers * bytes, format_args!("drawing a {}", self.size))
    }

    fn has_text(&self) -> bool {
        self.labelling.is_some() || self.texture.is_some()
    }

    fn has_images(&self) -> bool {
        self.images.iter().any(Option::is_some)
    }

    fn has_lines(&self) -> bool {
        self.has_arrows || self.followed.is_some()
    }

    fn check(&self) -> Result<()> {
        let size = self.size;
        size.expect(self.texture.as_ref().map_or(size, Texture::size), "the texture")?;
        size.expect(self.followed.map_or(size, Facelet::size), "the sticker")?;
        if (self.has_text() || self.has_lines()) && size.get() > LARGEST_IN_SHAPES {
            let limit = format!("up to size {LARGEST_IN_SHAPES}, not on a {size}");
            refuse!(Limit, "labels, textures and arrows are drawn {limit}");
        }
        Ok(())
    }

    /// The cube that a still picture shows.
    fn shown(&self) -> Result<Snapshot> {
        let (size, mut colours) = (self.size, self.colours.clone());
        let mut origins = (self.has_text() || self.has_images()).then(|| Supercube::solved(size));
        if let Some(cube) = &mut origins {
            cube.apply_until(&self.setup.then(&self.alg)?, &self.cancel)?;
        }
        if let Some(focus) = self.focus {
            colours = focus.mask(size, &colours);
        }
        let mut stickers = Snapshot { size, colours, origins };
        if self.is_case {
            // Undone once, the algorithm is back at its start; undone again, it shows its case.
            stickers.apply(&self.alg.inverse(), &self.cancel)?;
            stickers.apply(&holding::restored(&self.alg, &self.cancel)?.inverse(), &self.cancel)?;
        }
        if let Some(mask) = &self.mask {
            for (colour, wanted) in stickers.colours.iter_mut().zip(mask.colours(size)?) {
                if wanted == ANY {
                    *colour = ANY;
                }
            }
        }
        Ok(stickers)
    }

    /// The cube as the algorithm finds it.
    fn start(&self) -> Result<Snapshot> {
        let mut stickers = self.shown()?;
        if !self.is_case {
            stickers.apply(&self.alg.inverse(), &self.cancel)?;
        }
        Ok(stickers)
    }

    /// The one cube of a still picture.
    fn still(&self) -> Result<Scene> {
        let restored =
            self.is_case.then(|| holding::restored(&self.alg, &self.cancel)).transpose()?;
        let (view, alg) = (self.view.unwrap_or(View::Net), restored.as_ref().unwrap_or(&self.alg));
        Ok(self.scene(&Brush::new(self), &self.shown()?, view, Movement::None, Some(alg)))
    }

    /// One cube, with the arrows of an algorithm if they are wanted.
    fn scene(
        &self,
        brush: &Brush,
        stickers: &Snapshot,
        view: View,
        motion: Movement,
        alg: Option<&Alg>,
    ) -> Scene {
        let (n, layout) = (self.size.get() as f32, view.layout(self.size, motion));
        // In pixels: the usual side of a face, the least side of a sticker, and the side of a
        // face that is drawn as a bitmap.
        let (face, sticker, bitmap) =
            if view == View::Net { (210.0, 12.0, 300.0) } else { (280.0, 18.0, 600.0) };
        let scale = match self.size.get() {
            _ if self.has_text() => (face / n).max(LABELLED_STICKER),
            ..=LARGEST_IN_SHAPES => (face / n).max(sticker),
            _ => (bitmap / n).ceil().min(LARGEST_FACE / n),
        };
        let mut scene = Scene::new(layout.width, layout.height, scale);
        let layers = layout.panels.iter().map(|panel| (panel.frame, brush.paint(stickers, panel)));
        scene.layers.extend(layers);
        if let Some(alg) = alg.filter(|_| self.has_arrows) {
            scene.add(arrows::cycles(&layout, alg));
        }
        if let Some((alg, sticker)) = alg.zip(self.followed) {
            scene.add(arrows::path(&layout, alg, sticker.sticker()));
        }
        scene
    }
}
