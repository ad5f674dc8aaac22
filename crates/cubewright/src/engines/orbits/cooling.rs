//! What annealing takes a placed piece to be worth, as its time goes by. The figures are tuned.

use crate::cube::{ANY, Classes};
use crate::cycles::LayerAlg;

/// The weight of a piece that has three like it.
const COLOUR_WEIGHT: f32 = 32.0;

/// The weight of what is left to do in an orbit, by how many of the 32 bytes that hold its labels are
/// as they should be.
pub(super) type Weights = [i16; 33];

/// A piece that has just one home is harder to place later, so it weighs more: above all a wing. So
/// do the last few of one colour, which few cycles can place.
pub(super) fn weights(classes: &Classes) -> Weights {
    /// With this many wrong, one more adds just a piece's weight.
    const TYPICAL: f32 = 8.0;
    let (piece, power) = match classes.have.iter().all(|&class| class < 6) {
        true => (1.0, 0.8),
        false if classes.orbit.kind().is_centre() => (1.25, 1.0),
        false => (1.5 * (classes.orbit.size().get().min(20) as f32).sqrt(), 1.0),
    };
    let most = 32 - classes.want.iter().filter(|&&class| class == ANY).count();
    std::array::from_fn(|right| {
        let wrong = most.saturating_sub(right) as f32;
        (COLOUR_WEIGHT * piece * TYPICAL * (wrong / TYPICAL).powf(power) / power) as i16
    })
}

/// How the value of a piece rises, and the temperature falls.
///
/// Starting with a low value lets only the best bargains in, which leaves more room for later ones.
pub(super) struct Cooling {
    values: [f32; 2],
    temperatures: [f32; 2],
}

impl Cooling {
    pub fn new(alg: &LayerAlg) -> Self {
        let n = alg.size().get() as f32;
        // What an average move costs: more where a slice counts as two blocks.
        let unit = (alg.prices().of(false, 1) as f32).sqrt();
        // Above about this, the number of ways to add a move outweighs its cost, and the algorithm grows
        // without end.
        let melting = unit * 1.55 / (6.0 * n).ln();
        let values =
            [0.85 / n.sqrt(), 1.3 + 0.13 * (n.min(64.0) / 3.0).log2()].map(|value| unit * value);
        Self { values, temperatures: [melting, (0.68 + 0.85 / n) * melting] }
    }

    /// The value of a unit of weight, and the temperature, when this share of the time has gone.
    pub fn at(&self, progress: f32) -> (f32, f32) {
        let between = |[first, last]: [f32; 2]| first + (last - first) * progress;
        (between(self.values) / COLOUR_WEIGHT, between(self.temperatures))
    }
}
