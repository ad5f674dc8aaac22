//! Maps colours to the six of the stickers, by their distances in Oklab.

use oklab::Oklab;

use super::Painter;
use crate::cube::{ANY, Face};
use crate::notation::parse_by_name;
use crate::render::{Palette, Rgb};

/// How colours that the cube lacks are mixed. It reads `none`, `diffusion` or `ordered`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dither {
    /// Each sticker takes the nearest colour.
    #[default]
    None,
    /// Each sticker passes its error on to its neighbours, by Floyd and Steinberg's weights.
    Diffusion,
    /// The two best colours alternate in a regular screen.
    Ordered,
}

parse_by_name!(Dither, "dither", "none" => None, "diffusion" => Diffusion, "ordered" => Ordered);

type Lab = [f32; 3];

/// A colour this near to a sticker's is taken to be meant as that sticker.
const ALIKE: f32 = 0.09;
/// The most error that a sticker passes on. More would smear the shadows, which no sticker can match.
const MOST_ERROR: f32 = 0.3;
/// The highest contrast spreads lightness by this factor, and the lowest shrinks it by as much.
const MOST_GAIN: f32 = 3.0;

fn lab(Oklab { l, a, b }: Oklab) -> Lab {
    [l, a, b]
}

fn minus(a: Lab, b: Lab) -> Lab {
    std::array::from_fn(|k| a[k] - b[k])
}

fn dot(a: Lab, b: Lab) -> f32 {
    (0..3).map(|k| a[k] * b[k]).sum()
}

fn distance(a: Lab, b: Lab) -> f32 {
    dot(minus(a, b), minus(a, b)).sqrt()
}

/// The index of the nearest of some colours.
fn nearest(colours: &[Lab], colour: Lab) -> usize {
    let distances = colours.iter().map(|&other| distance(colour, other));
    distances.zip(0..).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, index)| index)
}

/// A sticker of a picture: its colour or [`ANY`], and the colour that it stands for.
#[derive(Clone, Copy)]
pub(super) struct Pixel {
    pub colour: u8,
    original: Lab,
}

impl Pixel {
    pub const FREE: Self = Self { colour: ANY, original: [0.0; 3] };
}

/// The stickers' colours, and then the pure colours that drawing programs have by the same names.
pub(super) struct Inks([Lab; 12]);

impl Inks {
    pub fn new(palette: Palette) -> Self {
        let both =
            [palette, palette.pure()].map(|palette| Face::ALL.map(|face| palette.colour(face)));
        Self(std::array::from_fn(|k| lab(oklab::srgb_to_oklab(both[k / 6][k % 6].into()))))
    }

    /// The sticker for one colour.
    pub fn flat(&self, colour: Rgb) -> Pixel {
        let original = lab(oklab::srgb_to_oklab(colour.0.into()));
        Pixel { colour: nearest(&self.0, original) as u8 % 6, original }
    }

    /// What it costs to show a colour in a cell: 1 if it is not the cell's own, and a little more
    /// the worse it looks, but never so much that one more sticker should differ instead.
    pub fn cost(&self, cell: Pixel, colour: u8) -> f64 {
        let loss = |colour: u8| f64::from(distance(cell.original, self.0[usize::from(colour)]));
        let is_own = [colour, ANY].contains(&cell.colour);
        if is_own { 0.0 } else { 1.0 + (loss(colour) - loss(cell.colour)) / 200.0 }
    }

    /// The stickers for the colours of a grid, in which some cells may have none.
    pub fn quantise(
        &self,
        colours: &[Option<Oklab>],
        columns: usize,
        is_by_tone: bool,
        how: &Painter,
    ) -> impl Iterator<Item = Option<Pixel>> + use<> {
        let originals: Vec<Option<Lab>> = colours.iter().map(|colour| colour.map(lab)).collect();
        let mut wanted = originals.clone();
        let inks = if is_by_tone { self.ladder(&mut wanted) } else { self.0.to_vec() };
        // After the ladder, which would stretch any change back.
        let gain = MOST_GAIN.powf(how.contrast);
        for [light, ..] in wanted.iter_mut().flatten() {
            *light = (0.5 + (*light - 0.5) * gain + 0.5 * how.brightness).clamp(0.0, 1.0);
        }
        let is_flat =
            wanted.iter().flatten().all(|&own| distance(own, inks[nearest(&inks, own)]) < ALIKE);
        let chosen = match how.dither {
            Dither::Diffusion if is_by_tone || !is_flat => diffused(wanted, &inks[..6], columns),
            Dither::Ordered if is_by_tone || !is_flat => screened(&wanted, &inks[..6], columns),
            _ => wanted.iter().map(|own| own.map_or(0, |own| nearest(&inks, own) % 6)).collect(),
        };
        let pixel = |colour: usize, original| Pixel { colour: colour as u8, original };
        let pairs = originals.into_iter().zip(chosen);
        pairs.map(move |(own, colour)| own.map(|own| pixel(colour, own)))
    }

    /// Turns colours into greys that fill the range, and gives the inks as even steps of it. The
    /// third darkest is left out: on a usual cube that is green, as dark as red and alien to skin.
    fn ladder(&self, colours: &mut [Option<Lab>]) -> Vec<Lab> {
        let mut tones: Vec<f32> = colours.iter().flatten().map(|colour| colour[0]).collect();
        tones.sort_by(f32::total_cmp);
        // A plain backdrop, of over an eighth of the cells, counts once, or it would use up the inks.
        let levels = tones.chunk_by(|a, b| (255.0 * a).round() == (255.0 * b).round());
        let is_backdrop = |level: &[f32]| 8 * level.len() > tones.len();
        let kept = levels.flat_map(|level| if is_backdrop(level) { &level[..1] } else { level });
        let tones: Vec<f32> = kept.copied().collect();
        let [dark, light] =
            [2, 98].map(|share| tones.get(tones.len() * share / 100).copied().unwrap_or(0.0));
        let [dark, light] = if light - dark < 0.05 { [0.0, 1.0] } else { [dark, light] };
        for colour in colours.iter_mut().flatten() {
            let stretched = ((colour[0] - dark) / (light - dark)).clamp(0.0, 1.0);
            // Halfway to an equalised histogram, so that each of the five inks is used.
            let darker = tones.partition_point(|&tone| tone < colour[0]);
            let no_lighter = tones.partition_point(|&tone| tone <= colour[0]);
            let share = (darker + no_lighter) as f32 / (2 * tones.len()) as f32;
            *colour = [(stretched * stretched + share) / 2.0, 0.0, 0.0];
        }
        let tone = |ink: usize| (self.0[ink][0], ink);
        let rank = |ink: usize| (0..6).filter(|&other| tone(other) < tone(ink)).count();
        const UNUSED: f32 = 9.0;
        (0..6).map(|ink| [[0.1, 0.3, UNUSED, 0.5, 0.7, 0.9][rank(ink)], 0.0, 0.0]).collect()
    }
}

/// Error diffusion, along the rows to and fro.
fn diffused(mut wanted: Vec<Option<Lab>>, inks: &[Lab], columns: usize) -> Vec<usize> {
    let mut chosen = vec![0; wanted.len()];
    let darkest = inks.iter().map(|ink| ink[0]).fold(1.0, f32::min);
    // No mixture is darker than the darkest ink, so deeper shadows would only pile up error.
    for own in wanted.iter_mut().flatten() {
        own[0] = own[0].max(0.7 * darkest);
    }
    for step in 0..wanted.len() {
        let (row, onward) =
            (step / columns, if (step / columns).is_multiple_of(2) { 1 } else { -1 });
        let column = if onward == 1 { step % columns } else { columns - 1 - step % columns };
        let Some(own) = wanted[row * columns + column] else { continue };
        let ink = nearest(inks, own);
        chosen[row * columns + column] = ink;
        let error = minus(own, inks[ink])
            .map(|part| part * (MOST_ERROR / distance(own, inks[ink])).min(1.0));
        for (down, along, share) in [(0, 1, 7.0), (1, -1, 3.0), (1, 0, 5.0), (1, 1, 1.0)] {
            let column = column.wrapping_add_signed(along * onward);
            let place = (column < columns).then(|| (row + down) * columns + column);
            if let Some(Some(other)) = place.and_then(|place| wanted.get_mut(place)) {
                *other = std::array::from_fn(|k| other[k] + error[k] * share / 16.0);
            }
        }
    }
    chosen
}

/// Each colour as the best mixture of two inks, through a 4×4 Bayer screen.
fn screened(wanted: &[Option<Lab>], inks: &[Lab], columns: usize) -> Vec<usize> {
    const SCREEN: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let choose = |(index, own): (usize, &Option<Lab>)| {
        let own = own.unwrap_or_default();
        let mixtures = (0..6).flat_map(|b| (0..b).map(move |a| (a, b))).map(|(a, b)| {
            let line = minus(inks[b], inks[a]);
            let share =
                (dot(minus(own, inks[a]), line) / dot(line, line).max(1e-9)).clamp(0.0, 1.0);
            let miss = distance(own, std::array::from_fn(|k| inks[a][k] + share * line[k]));
            // Inks that are far apart make a harsher screen.
            (miss + 0.3 * share * (1.0 - share) * distance(inks[a], inks[b]), share, [a, b])
        });
        let (_, share, pair) = mixtures.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let threshold = f32::from(SCREEN[index / columns % 4][index % columns % 4]) + 0.5;
        pair[usize::from(16.0 * share > threshold)]
    };
    wanted.iter().enumerate().map(choose).collect()
}
