//! A photograph's edges, and the plain patches between them that are shaped like stickers.

use image::{RgbaImage, imageops};

/// The most pixels that are looked at. A larger photograph is scaled down.
const MOST_PIXELS: f32 = 310_000.0;
/// The contrasts at which the picture is cut into patches: low for the faint seams of a stickerless
/// cube, and high for noise and glare.
const CONTRASTS: [u8; 7] = [4, 6, 9, 14, 21, 32, 50];
/// The fewest pixels in a patch.
const LEAST_AREA: usize = 40;
/// The most patches that are kept, the largest first.
const MOST_PATCHES: usize = 500;

pub(super) type Point = [f32; 2];

/// A plain patch, as the parallelogram with the same moments.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub centre: Point,
    pub sides: [Point; 2],
    pub area: f32,
    /// Whether it is there at two contrasts, as a chance shape in a texture seldom is.
    pub is_stable: bool,
}

/// A photograph at the size at which it is searched.
pub(super) struct Photo {
    pub pixels: RgbaImage,
    /// For each pixel, how much it differs from its neighbours, in 255ths of its brightness.
    contrast: Vec<u8>,
}

/// A rule applied to each value and those a step before and after it. Near the ends, where one is
/// missing, it takes the nearest that it could work out.
fn stencil(values: &[i16], step: usize, rule: impl Fn(i16, i16, i16) -> i16) -> Vec<i16> {
    let mut out = vec![0; values.len()];
    if let Some(later) = values.get(2 * step..).filter(|later| later.len() >= step) {
        for (((out, &a), &b), &c) in
            out[step..].iter_mut().zip(values).zip(&values[step..]).zip(later)
        {
            *out = rule(a, b, c);
        }
        out.copy_within(step..2 * step, 0);
        out.copy_within(later.len()..later.len() + step, later.len() + step);
    }
    out
}

fn raise(values: &mut [i16], floors: &[i16]) {
    values.iter_mut().zip(floors).for_each(|(own, &floor)| *own = floor.max(*own));
}

impl Photo {
    pub fn new(image: &RgbaImage) -> Self {
        let (width, height) = image.dimensions();
        let scale = (MOST_PIXELS / (width as f32 * height as f32)).sqrt().min(1.0);
        let [width, height] = [width, height].map(|side| (side as f32 * scale).ceil() as u32);
        let pixels =
            if scale < 1.0 { imageops::thumbnail(image, width, height) } else { image.clone() };
        let (width, height) = (width as usize, height as usize);
        // The sum of each pixel and its eight neighbours has a third of the noise. Channels lie apart,
        // so that the loops run on vectors.
        let channels = [0, 1, 2].map(|c| {
            let own =
                Vec::from_iter(pixels.as_raw().chunks_exact(4).map(|pixel| i16::from(pixel[c])));
            let sum = |before, own, after| before + own + after;
            stencil(&stencil(&own, 1, sum), width, sum)
        });
        let (mut brightness, mut change) = (vec![0; width * height], vec![0; width * height]);
        for own in &channels {
            raise(&mut brightness, own);
            for step in [1, width] {
                // A thin line has no slope along its middle, but it has a bend.
                raise(
                    &mut change,
                    &stencil(own, step, |a, b, c| (c - a).abs().max((c + a - 2 * b).abs())),
                );
            }
        }
        // A change is measured against the pixel's brightness, plus half of the picture's.
        let total = brightness.iter().map(|&own| i32::from(own)).sum::<i32>();
        let dusk = 50.0 + total as f32 / (2 * width * height) as f32;
        let share = |(own, brightness): (i16, i16)| {
            (255.0 * f32::from(own) / (f32::from(brightness) + dusk)) as u8
        };
        let mut contrast = Vec::from_iter(change.into_iter().zip(brightness).map(share));
        for (y, row) in contrast.chunks_mut(width).enumerate() {
            [row[0], row[width - 1]] = [u8::MAX; 2];
            if y == 0 || y == height - 1 {
                row.fill(u8::MAX);
            }
        }
        Self { pixels, contrast }
    }

    fn index(&self, [x, y]: Point) -> Option<usize> {
        let (width, height) = self.pixels.dimensions();
        let is_inside = (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y);
        is_inside.then(|| y as usize * width as usize + x as usize)
    }

    /// The contrast at a point. The picture's border and all beyond it count as an edge.
    pub fn contrast(&self, point: Point) -> u8 {
        self.index(point).map_or(u8::MAX, |k| self.contrast[k])
    }

    pub fn colour(&self, point: Point) -> Option<[u8; 3]> {
        self.index(point).map(|k| [0, 1, 2].map(|c| self.pixels.as_raw()[4 * k + c]))
    }

    /// The patches that might be stickers, the largest first.
    pub fn patches(&self) -> Vec<Patch> {
        let (width, mut patches) = (self.pixels.width() as usize, Vec::<Patch>::new());
        let mut region = Vec::new();
        for level in CONTRASTS {
            let mut is_open = Vec::from_iter(self.contrast.iter().map(|&own| own < level));
            for start in 0..is_open.len() {
                if !std::mem::take(&mut is_open[start]) {
                    continue;
                }
                region.clear();
                region.push(start);
                let mut done = 0;
                while let Some(&k) = region.get(done) {
                    for next in [k - 1, k + 1, k - width, k + width] {
                        if std::mem::take(&mut is_open[next]) {
                            region.push(next);
                        }
                    }
                    done += 1;
                }
                if let Some(mut patch) = Patch::of(&region, width) {
                    // The same sticker at a lower contrast was smaller, and more ragged.
                    let count = patches.len();
                    patches.retain(|old| !patch.repeats(old));
                    patch.is_stable = patches.len() < count;
                    patches.insert(patches.partition_point(|old| old.area > patch.area), patch);
                    patches.truncate(MOST_PATCHES);
                }
            }
        }
        patches
    }
}

impl Patch {
    /// The patch that these pixels make, if they are solid and about as wide as they are long.
    fn of(region: &[usize], width: usize) -> Option<Self> {
        if region.len() < LEAST_AREA {
            return None;
        }
        let area = region.len() as f32;
        // A few hundred pixels give the moments well enough.
        let some = region.iter().step_by(region.len() / 600 + 1);
        let points =
            Vec::from_iter(some.map(|k| [(k % width) as f32 + 0.5, (k / width) as f32 + 0.5]));
        let mean = |of: &dyn Fn(Point) -> f32| {
            points.iter().map(|&own| of(own)).sum::<f32>() / points.len() as f32
        };
        let centre = [mean(&|[x, _]| x), mean(&|[_, y]| y)];
        let moment = |a: usize, b: usize| mean(&|own| (own[a] - centre[a]) * (own[b] - centre[b]));
        let (xx, xy, yy) = (moment(0, 0), moment(0, 1), moment(1, 1));
        // A parallelogram has an area of 12 times this. Any hole or dent leaves less.
        let spread = (xx * yy - xy * xy).max(0.0).sqrt();
        if area < 0.8 * 12.0 * spread || xx + yy > 2.7 * spread {
            return None;
        }
        // The Cholesky factor of the moments takes a square to the patch. Seen through its inverse,
        // the fourth powers of the points, as complex numbers, tell how that square is turned.
        let (a, b, c) = (xx.sqrt(), xy / xx.sqrt(), spread / xx.sqrt());
        let fourth = |[x, y]: Point| {
            let x = (x - centre[0]) / a;
            let y = (y - centre[1] - b * x) / c;
            let [re, im] = [x * x - y * y, 2.0 * x * y];
            [re * re - im * im, 2.0 * re * im]
        };
        let angle = (-mean(&|own| fourth(own)[1])).atan2(-mean(&|own| fourth(own)[0])) / 4.0;
        let (sin, cos) = angle.sin_cos();
        // The edge takes a pixel or two from each end of a side.
        let side = 12f32.sqrt() * (1.0 + 3.0 / area.sqrt());
        let sides = [[cos, sin], [-sin, cos]].map(|[x, y]| [side * a * x, side * (b * x + c * y)]);
        Some(Self { centre, sides, area, is_stable: false })
    }

    fn repeats(&self, old: &Self) -> bool {
        let [x, y] = [0, 1].map(|k| self.centre[k] - old.centre[k]);
        x * x + y * y < 0.06 * self.area && old.area > 0.45 * self.area
    }
}
