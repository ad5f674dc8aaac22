//! A picture as a list of shapes, which can be written in any format.

use image::RgbImage;
use tiny_skia::Transform;

use super::{font, raster, svg};
use crate::budget::{self, Reservation};
use crate::error::{Result, refuse};
use crate::notation::parse_by_name;
use crate::render::Rgb;
use crate::work::Cancel;

/// The most pixels along a side of a picture.
pub(crate) const LONGEST_SIDE: u32 = 8400;

/// A file format for pictures. It reads `svg`, `png` or `gif`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Shapes and text, on a transparent ground.
    Svg,
    /// Pixels, on a transparent ground.
    Png,
    /// Pixels on white, animated if there are moves to show.
    Gif,
}

parse_by_name!(Format, "picture format", "svg" => Svg, "png" => Png, "gif" => Gif);

/// Left, top, width and height.
pub(crate) type Area = [f32; 4];

pub(crate) enum Figure {
    /// A rectangle with round corners.
    Tile { area: Area, radius: f32, colour: Rgb, opacity: f32 },
    /// One line, centred on a point, and turned clockwise about it.
    Text { centre: [f32; 2], em: f32, quarters: u8, text: String, colour: Rgb },
    /// An image, stretched over an area.
    Bitmap { area: Area, pixels: RgbImage, is_smooth: bool, opacity: f32 },
    /// A closed polygon, stroked `line` wide with round joins.
    Outline { points: Vec<[f32; 2]>, line: f32, colour: Rgb, is_filled: bool },
}

impl Figure {
    pub fn tile(area: Area, radius: f32, colour: Rgb) -> Self {
        Self::Tile { area, radius, colour, opacity: 1.0 }
    }

    /// Upright text of this size, or smaller if it would be wider than `room`.
    pub fn text(centre: [f32; 2], em: f32, room: f32, text: String, colour: Rgb) -> Self {
        Self::Text { centre, em: em.min(room / font::width(&text)), quarters: 0, text, colour }
    }
}

pub(crate) struct Scene {
    pub width: f32,
    pub height: f32,
    /// Pixels to a unit, unless a width is asked for.
    pub scale: f32,
    /// Shapes in their own frames, from the back to the front.
    pub layers: Vec<(Transform, Vec<Figure>)>,
}

impl Scene {
    pub fn new(width: f32, height: f32, scale: f32) -> Self {
        Self { width, height, scale, layers: Vec::new() }
    }

    pub fn add(&mut self, shapes: impl IntoIterator<Item = Figure>) {
        self.layers.push((Transform::identity(), shapes.into_iter().collect()));
    }

    /// Draws another scene with its top left corner at a point.
    pub fn place(&mut self, other: Self, x: f32, y: f32) {
        let moved = other.layers.into_iter().map(|(frame, all)| (frame.post_translate(x, y), all));
        self.layers.extend(moved);
    }

    /// The scene with this width in pixels, if one is given.
    pub fn sized(mut self, width: Option<u32>) -> Result<Self> {
        let most = LONGEST_SIDE as f32 / self.width.max(self.height);
        self.scale = width.map_or(self.scale.min(most), |width| width as f32 / self.width);
        // The factor allows for rounding.
        if width.is_some_and(|width| width < 16 || self.scale > most * 1.0001) {
            let limits = format!("at least 16 pixels wide, and at most {LONGEST_SIDE}");
            refuse!(Limit, "a picture is {limits} either way");
        }
        Ok(self)
    }

    pub fn pixels(&self) -> [u32; 2] {
        [self.width, self.height].map(|side| ((side * self.scale).round() as u32).max(1))
    }

    /// Reserves this much memory for each of its pixels.
    pub(super) fn reserve(&self, bytes: u64, cancel: &Cancel) -> Result<Reservation> {
        let [width, height] = self.pixels();
        let what = format_args!("a picture of {width}x{height} pixels");
        budget::reserve(bytes * u64::from(width) * u64::from(height), what, cancel)
    }

    /// The bytes of a file with this still picture.
    pub fn encode(self, format: Format, cancel: &Cancel) -> Result<Vec<u8>> {
        match format {
            Format::Svg => svg::write(&self, cancel).map(String::into_bytes),
            Format::Png => raster::png(&self, cancel),
            Format::Gif => super::film::encode(&mut [Ok((self, 0))].into_iter(), None, cancel),
        }
    }
}
