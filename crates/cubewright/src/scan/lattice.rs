//! Finds a cube's face in a photograph: grows a lattice from a patch, and picks the square of its
//! cells that looks most like stickers.

use super::homography::Homography;
use super::patches::{Patch, Photo, Point};
use super::{Reading, SIZES};

/// How far a lattice reaches from its first patch, in cells.
const REACH: i32 = 7;
/// The pitch of a lattice over the side of its first patch, until a second patch tells.
const USUAL_PITCH: f32 = 1.2;
/// What a face loses for each patch of its lattice that it leaves out, and for each side of a cell
/// on its outline that shows no edge. A cell with a patch scores 1.
const LEFT_OUT: f32 = 0.5;
const OPEN_SIDE: f32 = 0.8;
/// A lattice whose edges have less contrast than this is likelier a texture.
const BOLD: u32 = 40;

/// The ways out of a cell: left, right, up and down; and how far aside each of five probes runs.
const OUTWARDS: [Point; 4] = [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0]];
const ASIDES: [f32; 5] = [-0.2, -0.1, 0.0, 0.1, 0.2];

type Cell = [i32; 2];

/// A face that a photograph may show.
#[derive(Clone)]
pub(crate) struct Sighting {
    pub size: usize,
    /// How well it fits, times the side of a cell, so that the nearest and fullest face wins.
    pub weight: f32,
    /// Whether it is too good a fit to be chance.
    pub is_clear: bool,
    /// Clockwise from the top left, as shares of the photograph's width and height.
    pub corners: [Point; 4],
    /// Its stickers, row by row.
    pub readings: Vec<Reading>,
}

/// The best face of each size that a photograph shows.
pub(super) fn sightings(photo: &Photo) -> Vec<Sighting> {
    let (patches, mut found) = (photo.patches(), Vec::<Sighting>::new());
    let mut times_used = vec![0; patches.len()];
    for seed in 0..patches.len() {
        // A lattice may go astray from one patch, but seldom from three.
        if times_used[seed] >= 3 || !patches[seed].is_stable {
            continue;
        }
        let lattice = Lattice::grown(photo, &patches, seed);
        lattice.members.iter().for_each(|member| times_used[member.1] += 1);
        for sighting in lattice.faces() {
            if found.iter().all(|old| old.size != sighting.size || old.weight < sighting.weight) {
                found.retain(|old| old.size != sighting.size);
                found.push(sighting);
            }
        }
    }
    found
}

struct Lattice<'a> {
    photo: &'a Photo,
    patches: &'a [Patch],
    /// From cells, whose middles are at whole numbers, to the photograph.
    map: Homography,
    /// Each cell that has a patch, and that patch's number.
    members: Vec<(Cell, usize)>,
}

/// How a cell looks.
#[derive(Clone, Copy)]
struct Look {
    /// From 1 for a sure sticker to below 0 for something else.
    score: f32,
    /// Whether an edge runs along its left, right, top and bottom.
    has_edge: [bool; 4],
    /// The mean contrast of those sides.
    contrast: f32,
}

fn length([x, y]: Point) -> f32 {
    (x * x + y * y).sqrt()
}

/// The least and the most of a colour's channels.
fn range([r, g, b]: Reading) -> [f32; 2] {
    [r.min(g).min(b), r.max(g).max(b)]
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

impl<'a> Lattice<'a> {
    /// Starts from one patch, and adds the nearest that fits until none does.
    fn grown(photo: &'a Photo, patches: &'a [Patch], seed: usize) -> Self {
        let Patch { centre, sides, area, .. } = patches[seed];
        let guess = Homography::affine(centre, sides.map(|side| side.map(|own| USUAL_PITCH * own)));
        let mut lattice = Self { photo, patches, map: guess, members: vec![([0, 0], seed)] };
        let is_alike = |&k: &usize| (0.3..3.3).contains(&(patches[k].area / area));
        let alike = Vec::from_iter((0..patches.len()).filter(is_alike));
        let mut pairs = vec![[[0.0; 2], centre]];
        loop {
            let (back, mut best) = (lattice.map.inverse(), None);
            let usual = lattice.fill(back);
            for &k in &alike {
                let Some((cell, error)) = lattice.place(back, &patches[k], usual) else { continue };
                if best.is_none_or(|(_, _, least)| error < least) {
                    best = Some((cell, k, error));
                }
            }
            let Some((cell, k, _)) = best else { return lattice };
            lattice.members.push((cell, k));
            pairs.push([cell.map(|own| own as f32), patches[k].centre]);
            lattice.map = Homography::fitted(&pairs, guess);
        }
    }

    /// The width and the height of a patch in cells, however it is turned.
    fn extent(back: Homography, patch: &Patch) -> Point {
        let from = back.map(patch.centre);
        let [a, b] = patch
            .sides
            .map(|side| minus(from, back.map(minus(patch.centre, side.map(|own| own / 8.0)))));
        [0, 1].map(|k| 8.0 * length([a[k], b[k]]))
    }

    /// The share of a cell's side that the patches fill, on average.
    fn fill(&self, back: Homography) -> f32 {
        let extents =
            self.members.iter().flat_map(|member| Self::extent(back, &self.patches[member.1]));
        extents.sum::<f32>() / (2 * self.members.len()) as f32
    }

    /// The free cell that a patch fits, and a measure of how far it is from the members and from
    /// that cell's middle.
    fn place(&self, back: Homography, patch: &Patch, usual: f32) -> Option<(Cell, f32)> {
        let at = back.map(patch.centre);
        let cell = at.map(|own| own.round().clamp(-99.0, 99.0) as i32);
        let error = length(minus(at, cell.map(|own| own as f32)));
        if !(..0.33).contains(&error) || cell.iter().any(|own| own.abs() > REACH) {
            return None;
        }
        let steps = |&([x, y], _): &(Cell, usize)| (x - cell[0]).abs() + (y - cell[1]).abs();
        let gap = self.members.iter().map(steps).min().filter(|gap| (1..=3).contains(gap))?;
        // The outer stickers of a big cube are longer, and those of a face that is seen aslant, shorter.
        let ratios = Self::extent(back, patch).map(|own| own / usual);
        let misfit = ratios.iter().map(|ratio| (ratio - 1.0).abs()).sum::<f32>();
        ratios
            .iter()
            .all(|ratio| (0.68..1.5).contains(ratio))
            .then_some((cell, error + misfit + 0.3 * gap as f32))
    }

    fn patch(&self, cell: Cell) -> Option<&Patch> {
        self.members.iter().find(|member| member.0 == cell).map(|member| &self.patches[member.1])
    }

    /// The point of the photograph at an offset from a cell's middle, or from its patch's.
    fn points(&self, cell: Cell) -> impl Fn(Point) -> Point {
        let (middle, map) = (cell.map(|own| own as f32), self.map);
        let middle = self.patch(cell).map_or(middle, |patch| map.inverse().map(patch.centre));
        move |[x, y]| map.map([middle[0] + x, middle[1] + y])
    }

    /// Points all over the middle of a cell.
    fn middle(&self, cell: Cell, fill: f32) -> impl Iterator<Item = Point> {
        let point = self.points(cell);
        (0..81).map(move |k| point([k % 9, k / 9].map(|k| (k - 4) as f32 * 0.08 * fill)))
    }

    /// The colour of a cell's middle. Glare makes pixels whiter, so it takes those a little below
    /// the median.
    fn colour(&self, cell: Cell, fill: f32) -> Option<Reading> {
        let colours = self.middle(cell, fill).filter_map(|point| self.photo.colour(point));
        let packed = |[r, g, b]: [u8; 3]| u32::from_be_bytes([r.min(g).min(b), r, g, b]);
        let mut colours = Vec::from_iter(colours.map(packed));
        colours.sort_unstable();
        let some =
            colours.get(colours.len() / 5..colours.len() / 2).filter(|_| colours.len() > 40)?;
        let sum = |k: usize| some.iter().map(|own| f32::from(own.to_be_bytes()[k])).sum::<f32>();
        Some([1, 2, 3].map(|k| sum(k) / some.len() as f32))
    }

    /// A sticker's colour. One that is burnt out to white gets back some of its hue from its rim,
    /// where it fades into dark plastic.
    fn reading(&self, cell: Cell, fill: f32) -> Option<Reading> {
        const BURNT: f32 = 230.0;
        let (middle, point) = (self.colour(cell, fill)?, self.points(cell));
        let [least, most] = range(middle);
        if least <= BURNT {
            return Some(middle);
        }
        let (mut rim, mut count) = ([0.0; 3], 0);
        for ([x, y], aside) in OUTWARDS.into_iter().flat_map(|way| ASIDES.map(|aside| (way, aside)))
        {
            let at = |step: u8| {
                let out = f32::from(step) / 40.0;
                self.photo.colour(point([out * x + aside * y, out * y + aside * x]))
            };
            let ray = (10..26).map_while(at).map(|own| own.map(f32::from));
            let fading = ray.clone().find(|&own| range(own)[1] < BURNT);
            if let Some(own) = fading.filter(|_| ray.clone().any(|own| range(own)[1] < 0.4 * BURNT))
            {
                (rim, count) = ([0, 1, 2].map(|k| rim[k] + own[k]), count + 1);
            }
        }
        let share = if count >= 10 { (least - BURNT) / 40.0 } else { 0.0 };
        Some(
            [0, 1, 2]
                .map(|k| middle[k] + share * (most * rim[k] / range(rim)[1].max(1.0) - middle[k])),
        )
    }

    /// The contrast that three quarters of a cell's middle stay within.
    fn roughness(&self, cell: Cell, fill: f32) -> u32 {
        let mut all =
            Vec::from_iter(self.middle(cell, fill).map(|own| u32::from(self.photo.contrast(own))));
        all.sort_unstable();
        all[all.len() * 3 / 4]
    }

    /// `seen` has the colours of the patches.
    fn look(&self, cell: Cell, fill: f32, noise: u32, seen: &[Reading]) -> Look {
        let is_sticker_colour = |own: Reading| {
            let [least, most] = range(own);
            let is_near = |other: &Reading| (0..3).all(|k| (own[k] - other[k]).abs() < 0.12 * most);
            let is_white =
                least > 0.7 * most && seen.iter().all(|&other| most > 0.8 * range(other)[1]);
            is_white || least < 0.3 * most && fill > 0.88 || seen.iter().any(is_near)
        };
        let point = self.points(cell);
        let peaks = OUTWARDS.map(|[x, y]| {
            let mut peaks = ASIDES.map(|aside| {
                let steps = (8..26).map(|step| step as f32 / 32.0 * fill.max(0.85));
                let at = |out: f32| point([out * x + aside * y, out * y + aside * x]);
                steps.map(|out| u32::from(self.photo.contrast(at(out)))).fold(0, u32::max)
            });
            // One probe of the five may miss the edge.
            peaks.sort_unstable();
            peaks[1]
        });
        let has_edge = peaks.map(|peak| peak > 2 * noise + 2);
        let edges = has_edge.iter().filter(|&&own| own).count();
        let is_plain = self.roughness(cell, fill) <= 2 * noise + 4;
        let score = match self.patch(cell) {
            Some(patch) if patch.is_stable => {
                let back = self.map.inverse();
                let error = length(minus(back.map(patch.centre), cell.map(|own| own as f32)));
                let misfit = Self::extent(back, patch).map(|own| (own / fill - 1.0).abs());
                (1.4 - 2.0 * (error + misfit[0] + misfit[1])).clamp(0.2, 1.0)
            }
            // Glare or a logo can spoil a sticker, and like colours run together on a stickerless cube.
            _ if self.colour(cell, fill).is_some_and(is_sticker_colour) => {
                0.13 * edges as f32 + if is_plain { 0.1 } else { -0.5 }
            }
            _ if !is_plain => -0.7,
            _ => 0.2 * edges as f32 - 0.9,
        };
        Look {
            score,
            has_edge,
            contrast: peaks.iter().map(|&own| own.min(3 * BOLD) as f32 / 4.0).sum(),
        }
    }

    /// For each size, the square of cells that scores most, if it is good enough for a face.
    fn faces(&self) -> Vec<Sighting> {
        let fill = self.fill(self.map.inverse());
        let cells = || self.members.iter().map(|member| member.0);
        if self.members.len() < 2 || !(0.5..1.15).contains(&fill) {
            return Vec::new();
        }
        let noise =
            cells().map(|cell| self.roughness(cell, fill)).sum::<u32>() / self.members.len() as u32;
        let sure = self.members.iter().filter(|member| self.patches[member.1].is_stable);
        let seen = Vec::from_iter(sure.filter_map(|member| self.colour(member.0, fill)));
        let low = [0, 1].map(|k| cells().map(|cell| cell[k]).fold(0, i32::min) - 2);
        let [wide, high] =
            [0, 1].map(|k| cells().map(|cell| cell[k]).fold(0, i32::max) + 3 - low[k]);
        let looks = (0..wide * high)
            .map(|k| self.look([low[0] + k % wide, low[1] + k / wide], fill, noise, &seen));
        let looks = Vec::from_iter(looks);
        let sureness = |look: &Look| if look.score > 0.7 { look.score } else { 0.0 };
        let all = looks.iter().map(sureness).sum::<f32>();
        let score = |n: i32, [left, top]: Cell| {
            let (mut score, mut contrast) = (-LEFT_OUT * all, 0.0);
            for (x, y) in (0..n * n).map(|k| (k % n, k / n)) {
                let look = looks[((top + y) * wide + left + x) as usize];
                let is_outer = [x == 0, x == n - 1, y == 0, y == n - 1];
                let open = (0..4).filter(|&side| is_outer[side] && !look.has_edge[side]).count();
                score += look.score - OPEN_SIDE * open as f32;
                score += LEFT_OUT * sureness(&look);
                contrast += look.contrast / (n * n) as f32;
            }
            score * (contrast / BOLD as f32).min(1.0)
        };
        let best = |size: usize| {
            let n = size as i32;
            let starts = (0..=high - n).flat_map(|top| (0..=wide - n).map(move |left| [left, top]));
            let scored = starts.map(|start| (score(n, start), start));
            let (score, start) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
            let first = [low[0] + start[0], low[1] + start[1]];
            let mean = score / (n * n) as f32;
            (score > 0.6 + 0.3 * (n * n) as f32).then(|| self.sighting(size, first, mean, fill))?
        };
        SIZES.filter_map(best).collect()
    }

    /// The face whose first cell is this, turned so that it is as nearly upright as can be.
    fn sighting(&self, size: usize, first: Cell, mean: f32, fill: f32) -> Option<Sighting> {
        let (n, ring) = (size as i32, [[0, 0], [1, 0], [1, 1], [0, 1]]);
        let mut corners =
            ring.map(|at| self.map.map([0, 1].map(|k| (first[k] + n * at[k]) as f32 - 0.5)));
        let side = |k: usize| minus(corners[(k + 1) % 4], corners[k % 4]);
        let top = super::least(
            (0..4).map(|k| side(k + 2)[0] - side(k)[0] + side(k + 3)[1] - side(k + 1)[1]),
        )?;
        let cell = |k: i32| {
            let [x, y] = (0..top).fold([k % n, k / n], |[x, y], _| [n - 1 - y, x]);
            [first[0] + x, first[1] + y]
        };
        let readings: Vec<_> =
            (0..n * n).map(|k| self.reading(cell(k), fill)).collect::<Option<_>>()?;
        let [a, b] = [minus(corners[2], corners[0]), minus(corners[3], corners[1])];
        let pitch = ((a[0] * b[1] - a[1] * b[0]).max(0.0) / 2.0).sqrt() / n as f32;
        corners.rotate_left(top);
        let (width, height) = self.photo.pixels.dimensions();
        let corners = corners.map(|[x, y]| [x / width as f32, y / height as f32]);
        // A small face that is all stickers beats a larger one that takes in some of the background.
        let weight = (n * n) as f32 * mean.powi(3) * pitch;
        Some(Sighting {
            size,
            weight,
            is_clear: mean > 0.4 + 1.2 / (n * n) as f32,
            corners,
            readings,
        })
    }
}
