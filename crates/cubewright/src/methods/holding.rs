//! The 24 ways to hold the cube at the start of a solve.

use std::sync::LazyLock;

use super::layers::y_move;
use super::stickers::Stickers;
use crate::cube::{Alg, Face, Metric, Size};

pub(crate) struct Holding {
    /// The face that goes to the bottom.
    pub bottom: Face,
    /// The turns of `y` that follow.
    pub front: u8,
    /// The fewest rotations that make it.
    pub moves: Alg,
    pub effect: Stickers,
}

/// Four for each face on the bottom, the cube as it lies first.
pub(crate) static HOLDINGS: LazyLock<Vec<Holding>> = LazyLock::new(|| {
    use Face::{B, D, F, L, R, U};
    let mut holdings = Vec::new();
    for (bottom, tilt) in [(D, ""), (U, "z2"), (F, "x'"), (B, "x"), (R, "z"), (L, "z'")] {
        let tilt = Alg::parse(tilt, Size::THREE).expect("it is a rotation");
        for front in 0..4 {
            let both = Alg::from_moves(
                Size::THREE,
                tilt.moves().chain(y_move(Size::THREE, front)).collect(),
            );
            let short = both.simplified(Metric::Htm);
            let best = if short.moves().len() < both.moves().len() { short } else { both };
            let effect = Stickers::of_moves(best.moves());
            holdings.push(Holding { bottom, front, moves: best, effect });
        }
    }
    holdings
});

impl Holding {
    /// This holding after more turns of `y`.
    pub fn turned(&self, quarters: u8) -> &'static Self {
        let place = (self.bottom, (self.front + quarters) % 4);
        HOLDINGS.iter().find(|other| (other.bottom, other.front) == place).expect("all are listed")
    }
}
