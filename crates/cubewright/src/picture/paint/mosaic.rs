//! An image over a wall of cubes, and the plan for building it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use image::RgbImage;
use serde::Serialize;

use super::quantise::{Inks, Pixel};
use super::{Painter, nearest};
use crate::cube::{ANY, Face, Metric, Size};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::notation::Notation;
use crate::picture::face::on_front;
use crate::picture::show::{Picture, letters};
use crate::render::scene::{Figure, Scene};
use crate::render::{Format, Image, Palette, Rgb};
use crate::solve::{Solution, Solver};
use crate::sorting::sorted_set;
use crate::work::{Cancel, Progress};

const LARGEST_CUBE: usize = 20;
const MOST_CUBES: usize = 40_000;
const MOST_STICKERS: usize = 1_000_000;

/// The faces of a wall of cubes.
///
/// ```
/// use cubewright::draw::Image;
/// use cubewright::paint::Painter;
/// use cubewright::Solver;
///
/// let image = Image::from_rgba(2, 1, vec![255, 0, 0, 255, 0, 0, 255, 255])?;
/// let mosaic = Painter::new().mosaic(&image, 2, 1)?;
/// let plan = Solver::new().plan(&mosaic)?;
/// assert_eq!(plan.tiles(Default::default()).nth(1).unwrap().face, "BBBBBBBBB");
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mosaic {
    pub(super) size: Size,
    pub(super) columns: usize,
    pub(super) palette: Palette,
    /// The colours of each cube's face, row by row.
    pub(super) faces: Vec<Vec<u8>>,
    differing: usize,
    cancel: Cancel,
}

impl Painter {
    /// An image over a wall that is so many cubes wide and high.
    pub fn mosaic(&self, image: &Image, columns: usize, rows: usize) -> Result<Mosaic> {
        let (size, count) = (self.size.unwrap_or(Size::THREE), columns.saturating_mul(rows));
        let (n, area) = (size.get(), size.area());
        if n > LARGEST_CUBE || !(1..=MOST_CUBES).contains(&count) || count * area > MOST_STICKERS {
            refuse!(
                Limit,
                "a mosaic has 1 to {MOST_CUBES} cubes, of sizes up to {LARGEST_CUBE}, and shows at most {MOST_STICKERS} stickers"
            );
        }
        let inks = Inks::new(self.palette);
        let wall = self.cells(image, [columns * n, rows * n], &inks)?;
        let (palette, cancel) = (self.palette, self.cancel.clone());
        let mut mosaic = Mosaic { size, columns, palette, faces: Vec::new(), differing: 0, cancel };
        for cube in 0..count {
            let corner = cube / columns * n * columns * n + cube % columns * n;
            let face =
                Vec::from_iter((0..area).map(|k| wall[corner + k / n * columns * n + k % n]));
            let cells = on_front(size, &face, Pixel::FREE);
            let picture = nearest::picture(size, &cells, &inks, &self.cancel)?;
            mosaic.faces.push(picture.colours(Face::F).map_or(vec![ANY; area], Vec::from));
            mosaic.differing += picture.differing;
        }
        Ok(mosaic)
    }
}

impl Mosaic {
    /// How many cubes wide and high the wall is.
    pub fn dimensions(&self) -> (usize, usize) {
        (self.columns, self.faces.len() / self.columns)
    }

    /// How many stickers had to differ from the image's. Below size 4, none do.
    pub fn differing(&self) -> usize {
        self.differing
    }

    /// The wall as one pixel for each sticker.
    pub(super) fn pixels(&self) -> RgbImage {
        let (n, (columns, rows)) = (self.size.get(), self.dimensions());
        RgbImage::from_fn((columns * n) as u32, (rows * n) as u32, |x, y| {
            let (x, y) = (x as usize, y as usize);
            image::Rgb(self.palette.rgb(self.faces[y / n * columns + x / n][y % n * n + x % n]).0)
        })
    }

    /// A picture of the finished wall, at a width in pixels or at one that suits it.
    pub fn preview(&self, format: Format, width: Option<u32>) -> Result<Vec<u8>> {
        let pixels = self.pixels();
        let [right, bottom] = [pixels.width(), pixels.height()].map(|side| side as f32);
        let scale = (1200.0 / right.max(bottom)).clamp(2.0, 48.0).round();
        let mut scene = Scene::new(right, bottom, scale);
        let area = [0.0, 0.0, right, bottom];
        scene.add([Figure::Bitmap { area, pixels, is_smooth: false, opacity: 1.0 }]);
        // The lines between stickers are fainter than those between cubes.
        let line = |k: usize, is_upright: bool| {
            let (thickness, opacity) =
                if k.is_multiple_of(self.size.get()) { (0.16, 0.8) } else { (0.08, 0.45) };
            let start = k as f32 - thickness / 2.0;
            let upright = [start, 0.0, thickness, bottom];
            let area = if is_upright { upright } else { [0.0, start, right, thickness] };
            Figure::Tile { area, radius: 0.0, colour: Rgb::INK, opacity }
        };
        if scale >= 5.0 {
            let upright = (0..=right as usize).map(|k| line(k, true));
            scene.add(upright.chain((0..=bottom as usize).map(|k| line(k, false))));
        }
        scene.sized(width)?.encode(format, &self.cancel)
    }
}

/// A mosaic with the moves for each of its cubes.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) mosaic: Mosaic,
    pub(super) solutions: Vec<Solution>,
}

/// One cube of a plan.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "requests", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Tile {
    /// Its row, from 1 at the top.
    pub row: usize,
    /// Its column, from 1 at the left.
    pub column: usize,
    /// The letters of its colours, row by row, with `?` for any.
    pub face: String,
    /// The moves from solved, with the rotation that they start with.
    pub solution: String,
    /// Their length.
    pub length: usize,
    /// The metric of that length.
    pub metric: Metric,
    /// Whether it is proved that none are fewer.
    pub optimal: bool,
}

impl Solver {
    /// Finds the moves for every cube of a mosaic: the fewest, up to the 3×3×3. On larger cubes
    /// [`Self::time`] is for each different face, and 30 ms by default. There, every face
    /// first gets a quick answer, which stands if the search is cancelled before its turn.
    pub fn plan(&self, mosaic: &Mosaic) -> Result<Plan> {
        let (size, work) = (mosaic.size, &self.resources.work);
        let different = sorted_set(&mosaic.faces);
        let solver = self.clone().threads(1).time(self.time.unwrap_or(Duration::from_millis(30)));
        let (done, total) = (AtomicU64::new(0), different.len() as u64);
        let picture = |k: usize| work.check().map(|()| Picture::on_front(size, different[k]));
        let draft = |k| solver.draft(&picture(k)?);
        let drafts = work.map(if size.get() > 3 { different.len() } else { 0 }, draft);
        let solutions = work.map(different.len(), |k| {
            let solution = match (picture(k).and_then(|own| solver.show(&own)), drafts.get(k)) {
                (Err(error), Some(Ok(draft)))
                    if error.kind() == ErrorKind::Interrupted
                        && self.max_length.is_none_or(|most| draft.length() <= most) =>
                {
                    return Ok(draft.clone());
                }
                (solution, _) => solution?,
            };
            work.report(Progress::Orbits { done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
            Ok(solution)
        });
        let solutions: Vec<Solution> = solutions.into_iter().collect::<Result<_>>()?;
        let solution = |face| solutions[different.partition_point(|&other| other < face)].clone();
        Ok(Plan { mosaic: mosaic.clone(), solutions: mosaic.faces.iter().map(solution).collect() })
    }
}

impl Plan {
    /// The cubes, row by row, with their moves in a notation.
    pub fn tiles(&self, notation: Notation) -> impl ExactSizeIterator<Item = Tile> + '_ {
        let Mosaic { columns, palette, faces, .. } = &self.mosaic;
        self.solutions.iter().zip(faces).enumerate().map(move |(k, (solution, face))| Tile {
            row: k / columns + 1,
            column: k % columns + 1,
            face: letters(face, |face| palette.letter(face)),
            solution: solution.written(notation).to_string(),
            length: solution.length(),
            metric: solution.metric(),
            optimal: solution.is_optimal(),
        })
    }

    /// The cubes as CSV, with a header that names the fields of a [`Tile`].
    pub fn to_csv(&self, notation: Notation) -> Result<Vec<u8>> {
        let failed = |error: &dyn std::fmt::Display| {
            Error::new(ErrorKind::Internal, format!("cannot write CSV: {error}"))
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        let written = self.tiles(notation).try_for_each(|tile| writer.serialize(tile));
        written.map_err(|error| failed(&error))?;
        writer.into_inner().map_err(|error| failed(&error))
    }
}
