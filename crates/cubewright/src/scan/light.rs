//! How six colours look under each face's light, fitted to the readings.
//!
//! A reading is its colour times its face's gain, clipped, with perhaps some glare on top. Values are
//! gamma-encoded, from 0 to 1. Costs are minus the logarithm of a likelihood.

use super::Reading;
use super::fit::assigned;

/// Amounts of glare, as linear light beside that of white, and the cost of each.
const GLARES: [(f32, f32); 6] =
    [(0.0, 0.0), (0.03, 0.7), (0.1, 1.8), (0.25, 3.2), (0.6, 4.5), (1.5, 6.0)];
/// The degrees of freedom of the errors, which follow Student's t, so that no reading rules out a colour.
const FREEDOM: f32 = 5.0;
/// How much an error in the logarithm of lightness counts, and one in saturation, beside one in hue.
const LIGHTNESS: f32 = 0.25;
const SATURATION: f32 = 0.7;
/// The errors' scale at the start of a fit, and the least that is believed.
const SPREADS: [f32; 2] = [0.03, 0.002];
/// An error that no sticker of the right colour should have: about half the way from red to orange.
const STRAY: f32 = 0.07;
/// The usual logarithm of one face's gain over another's: in all channels, and in one beside the rest.
const EXPOSURE: f32 = 0.35;
const TINT: f32 = 0.1;
/// What it costs to give each face a gain of its own: about 1 for each number that is then free.
const UNEVEN: f32 = 18.0;

/// The colours that stickers come in, as cameras see them, and how unusual it is for a cube to lack each.
const KNOWN: [(char, Reading, f32); 8] = [
    ('W', [0.85, 0.87, 0.87], 0.02),
    ('R', [0.72, 0.12, 0.13], 0.07),
    ('G', [0.1, 0.65, 0.3], 0.07),
    ('Y', [0.86, 0.82, 0.15], 0.07),
    ('O', [0.92, 0.42, 0.12], 0.07),
    ('B', [0.08, 0.3, 0.72], 0.07),
    ('K', [0.15, 0.15, 0.16], 0.0),
    ('P', [0.48, 0.2, 0.68], 0.0),
];

/// The logarithm of a colour's lightness, and its chroma over its lightness, in Oklab. Shade
/// changes only the first.
type Tone = [f32; 3];

fn tone(colour: Reading, glare: f32) -> Tone {
    let lab =
        oklab::linear_srgb_to_oklab(colour.map(|own| (own.powf(2.2) + glare).min(1.0)).into());
    let lightness = lab.l + 0.05;
    [LIGHTNESS * lightness.ln(), lab.a / lightness, lab.b / lightness]
}

fn dot(a: Tone, b: Tone) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn minus(a: Tone, b: Tone) -> Tone {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

/// The square of the distance between two colours.
fn distance(a: Reading, b: Reading) -> f32 {
    let gap = minus(tone(a, 0.0), tone(b, 0.0));
    dot(gap, gap)
}

/// How much two faces differ but for their light. Below 1, they could be the same face.
pub(super) fn unlikeness(a: &[Reading], b: &[Reading]) -> f32 {
    let total =
        |face: &[Reading]| [0, 1, 2].map(|k| face.iter().map(|own| own[k] + 0.01).sum::<f32>());
    let (from, to) = (total(a), total(b));
    let exposure = to.iter().sum::<f32>() / from.iter().sum::<f32>();
    let gain = [0, 1, 2]
        .map(|k| (to[k] / from[k]).clamp(exposure * (1.0 - TINT), exposure * (1.0 + TINT)));
    // A sticker under glare counts for no more than one of another colour.
    let gap =
        |(a, &b): (&Reading, &Reading)| distance([0, 1, 2].map(|k| gain[k] * a[k]), b).min(0.02);
    a.iter().zip(b).map(gap).sum::<f32>() / (0.006 * a.len() as f32)
        + (exposure.ln() / (2.0 * EXPOSURE)).powi(2)
}

/// A reading as one colour.
#[derive(Clone, Copy)]
struct Match {
    cost: f32,
    /// The square of its error, and the cost of its glare.
    error: f32,
    glare: f32,
}

#[derive(Clone)]
pub(super) struct Light<'a> {
    readings: &'a [Reading],
    tones: Vec<Tone>,
    palette: [Reading; 6],
    gains: [Reading; 6],
    /// Whether all faces are lit alike, as under a robot's sensor, so that the gains stay as they are.
    is_even: bool,
    /// The scale of the errors in each colour.
    spreads: [f32; 6],
}

impl<'a> Light<'a> {
    /// Several first guesses: the usual colours, or those that differ most; and faces lit alike, or
    /// each by its brightest sticker.
    pub fn guesses(readings: &'a [Reading]) -> Vec<Self> {
        let area = readings.len() / 6;
        let brightest = |face: usize| {
            readings[face * area..][..area].as_flattened().iter().fold(0.05, |a, &b| b.max(a))
        };
        let tones = Vec::from_iter(readings.iter().map(|&own| tone(own, 0.0)));
        let mut guesses = Vec::new();
        let (alike, own) = ([[1.0; 3]; 6], std::array::from_fn(|face| [brightest(face); 3]));
        for (gains, is_even) in [(alike, true), (alike, false), (own, false)] {
            let plain = |k: usize| readings[k].map(|own| own / gains[k / area][0]);
            let mut far = [plain(0); 6];
            for count in 1..6 {
                let nearest = |k| {
                    far[..count]
                        .iter()
                        .map(|&own| -distance(own, plain(k)))
                        .fold(f32::MIN, f32::max)
                };
                far[count] = plain(super::least((0..readings.len()).map(nearest)).unwrap_or(0));
            }
            for palette in [std::array::from_fn(|k| KNOWN[k].1), far] {
                guesses.push(Self {
                    readings,
                    tones: tones.clone(),
                    palette,
                    gains,
                    is_even,
                    spreads: [SPREADS[0]; 6],
                });
            }
        }
        guesses
    }

    /// For each reading, its match with each colour.
    fn matches(&self) -> Vec<[Match; 6]> {
        let mut matches = Vec::with_capacity(self.tones.len());
        for (gain, tones) in self.gains.iter().zip(self.tones.chunks(self.tones.len() / 6)) {
            let white = (0.85 * (gain[0] + gain[1] + gain[2]) / 3.0).powf(2.2);
            let paths = self.palette.map(|colour| {
                GLARES.map(|(glare, _)| tone([0, 1, 2].map(|k| gain[k] * colour[k]), glare * white))
            });
            matches.extend(tones.iter().map(|&seen| {
                std::array::from_fn(|k| Self::nearest(&paths[k], self.spreads[k], seen))
            }));
        }
        matches
    }

    /// The best match along the path that a colour takes as its glare grows.
    fn nearest(path: &[Tone; 6], spread: f32, seen: Tone) -> Match {
        let chroma = [0.0, path[0][1], path[0][2]];
        let eased = (1.0 - SATURATION * SATURATION) / (dot(chroma, chroma) + 0.003);
        let mut best = Match { cost: f32::MAX, error: 0.0, glare: 0.0 };
        for k in 0..path.len() - 1 {
            let (step, gap) = (minus(path[k + 1], path[k]), minus(seen, path[k]));
            let share = (dot(gap, step) / (dot(step, step) + 1e-9)).clamp(0.0, 1.0);
            let gap = minus(gap, step.map(|own| share * own));
            let error = dot(gap, gap) - eased * dot(gap, chroma).powi(2);
            let glare = GLARES[k].1 + share * (GLARES[k + 1].1 - GLARES[k].1);
            let cost =
                glare + (FREEDOM + 3.0) / 2.0 * (error / (FREEDOM * spread * spread)).ln_1p();
            if cost < best.cost {
                best = Match { cost, error, glare };
            }
        }
        Match { cost: best.cost + 3.0 * spread.ln(), ..best }
    }

    /// What each colour costs for each reading, beyond the cheapest.
    pub fn costs(&self) -> Vec<[f32; 6]> {
        let excess = |own: [Match; 6]| {
            let least = own.iter().fold(f32::MAX, |least, own| least.min(own.cost));
            own.map(|own| own.cost - least)
        };
        self.matches().into_iter().map(excess).collect()
    }

    /// The whole cost of the readings under this light, if they have these colours.
    pub fn cost(&self, colours: &[u8]) -> f32 {
        let own =
            self.matches().into_iter().zip(colours).map(|(all, &own)| all[usize::from(own)].cost);
        let (logs, mut prior) =
            (self.gains.map(|gain| gain.map(f32::ln)), if self.is_even { 0.0 } else { UNEVEN });
        let usual = [0, 1, 2].map(|k| logs.iter().map(|own| own[k]).sum::<f32>() / 6.0);
        for own in logs.map(|own| minus(own, usual)) {
            let exposure = (own[0] + own[1] + own[2]) / 3.0;
            let tint = own.map(|own| (own - exposure) / TINT);
            prior += ((exposure / EXPOSURE).powi(2) + dot(tint, tint)) / 2.0;
        }
        own.sum::<f32>() + prior
    }

    /// Which readings are far from these colours, whatever the spreads have grown to.
    pub fn strays(&self, colours: &[u8]) -> Vec<bool> {
        let matches = self.matches().into_iter().zip(colours);
        matches.map(|(all, &own)| all[usize::from(own)].error > STRAY * STRAY).collect()
    }

    /// Moves the colours, the gains and the spread towards what suits readings of these colours.
    pub fn refit(&mut self, colours: &[u8]) {
        let (area, mut weights, mut errors) = (colours.len() / 6, Vec::new(), [0.0; 6]);
        for (all, colour) in
            self.matches().into_iter().zip(colours.iter().map(|&own| usize::from(own)))
        {
            let (own, scale) = (all[colour], FREEDOM * self.spreads[colour].powi(2));
            let weight = scale / (scale + own.error);
            errors[colour] += weight * own.error * (FREEDOM + 3.0) / FREEDOM;
            let precision = 6.0
                / self.spreads.iter().map(|own| (self.spreads[colour] / own).powi(2)).sum::<f32>();
            weights.push(precision * weight / (1.0 + own.glare * own.glare));
        }
        // A colour and a gain use up four of each colour's errors, and three come from the others.
        let (count, usual) = ((3 * area - 4) as f32, errors.iter().sum::<f32>() / 6.0);
        for (spread, own) in self.spreads.iter_mut().zip(errors) {
            let fitted = ((own + 3.0 * usual / count) / (count + 3.0)).sqrt();
            *spread = fitted.max(0.6 * *spread).max(SPREADS[1]);
        }
        for round in 0..if self.is_even { 1 } else { 6 } {
            // Least squares for the colours in even rounds, and for the gains in odd ones.
            let mut sums = [[[1e-6; 2]; 3]; 6];
            for (k, (reading, &colour)) in self.readings.iter().zip(colours).enumerate() {
                let (gain, own) = (self.gains[k / area], self.palette[usize::from(colour)]);
                let (unknown, known) =
                    if round % 2 == 0 { (colour.into(), gain) } else { (k / area, own) };
                for (c, sum) in sums[unknown].iter_mut().enumerate() {
                    // A clipped channel says only that the light was at least this much.
                    let seen = if reading[c] > 0.98 {
                        reading[c].max(gain[c] * own[c])
                    } else {
                        reading[c]
                    };
                    *sum = [
                        sum[0] + weights[k] * seen * known[c],
                        sum[1] + weights[k] * known[c].powi(2),
                    ];
                }
            }
            if round % 2 == 0 {
                self.palette = sums.map(|own| own.map(|[over, under]| over / under));
                continue;
            }
            self.gains = sums.map(|own| {
                let total = |k: usize| own.iter().map(|sum| sum[k]).sum::<f32>();
                let exposure = (total(0) + 0.02) / (total(1) + 0.02);
                own.map(|[over, under]| ((over + 0.15 * exposure) / (under + 0.15)).max(0.01))
            });
        }
    }

    /// A letter for each colour: W, R, G, Y, O or B, or K for black or P for purple.
    pub fn letters(&self) -> [char; 6] {
        let gain = [0, 1, 2].map(|k| self.gains.iter().map(|own| own[k]).sum::<f32>() / 6.0);
        let seen = self.palette.map(|own| [0, 1, 2].map(|k| own[k] * gain[k]));
        // The brightest of the six colours in each channel tells the colour of the light.
        let white = [0, 1, 2].map(|k| seen.iter().fold(0.01, |most, own| own[k].max(most)));
        let seen = seen.map(|own| [0, 1, 2].map(|k| 0.9 * own[k] / white[k]));
        let cost = |colour: usize, known: usize| {
            seen.get(colour).map_or(KNOWN[known].2, |&own| distance(own, KNOWN[known].1))
        };
        let known = assigned(KNOWN.len(), &cost);
        std::array::from_fn(|colour| KNOWN[known[colour]].0)
    }
}
