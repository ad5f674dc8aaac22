//! The 3×3×3 in one vector register, and what the two-phase and optimal engines both read from it.
//!
//! Bytes 0..12 are the edges and 16..24 the corners, in Kociemba's order. Each is `turn << 4 | piece`:
//! the piece at that place, with its flip or twist. `compose(a, b)` is `a` followed by `b`.
//!
//! A *coordinate* is a number that describes one aspect of a cube, such as the twists of its
//! corners, and whose value after a move depends only on its value before.

use std::sync::LazyLock;

use crate::cube::{Alg, Axis, CORNERS, EDGES, Face, Metric, Pieces, State, Symmetry, is_odd};
use crate::platform::simd::{Kernel, Lanes, with_kernel};
use crate::search::{flood, pruning_table};

/// The first byte of the corners.
pub(super) const CORNER_LANE: usize = 16;
/// The twists of seven corners, which fix that of the eighth: 3⁷.
pub(super) const TWISTS: usize = 2187;
/// The flips of eleven edges, which fix that of the twelfth: 2¹¹.
pub(super) const FLIPS: usize = 2048;
/// The sets of places that the four edges of the E slice can have: 12 choose 4.
pub(super) const SLICES: usize = 495;
/// The masks with a bit for each edge.
pub(super) const EDGE_MASKS: usize = 1 << 12;
/// The symmetries that keep the U–D axis.
pub(super) const SYMMETRIES: usize = 16;

/// Evaluates an expression in a function of its own that is compiled for a kernel.
macro_rules! in_kernel {
    ($kernel:expr, $job:expr) => {
        $kernel.enter(
            #[inline(always)]
            || $job,
        )
    };
}
pub(super) use in_kernel;

pub(super) fn pack(pieces: &Pieces) -> Lanes {
    let mut lanes = Lanes::IDENTITY;
    let places = (0..).zip(pieces.edges).chain((CORNER_LANE..).zip(pieces.corners));
    for (lane, (piece, turn)) in places {
        lanes.0[lane] = piece | turn << 4;
    }
    lanes
}

/// The effect of face turns.
pub(super) fn effect(alg: &Alg) -> Lanes {
    pack(&Pieces::of(&State::from_scramble(alg)))
}

/// [`Kernel::compose`], for a caller that has no kernel.
pub(super) fn composed(a: Lanes, b: Lanes) -> Lanes {
    with_kernel!(kernel => in_kernel!(kernel, kernel.compose(a, b)))
}

pub(super) fn inverse(cube: Lanes) -> Lanes {
    let mut inverse = cube;
    for (lane, byte) in cube.0.into_iter().enumerate() {
        let modulus = if lane < CORNER_LANE { 2 } else { 3 };
        inverse.0[lane & 16 | usize::from(byte & 15)] =
            (lane as u8 & 15) | ((modulus - (byte >> 4)) % modulus) << 4;
    }
    inverse
}

/// The cube with this flip coordinate, and every piece home.
pub(super) fn flipped(flip: usize) -> Lanes {
    let flips = flip | (flip.count_ones() as usize % 2) << 11;
    Lanes(std::array::from_fn(|k| Lanes::IDENTITY.0[k] | ((flips >> k & 1) as u8) << 4))
}

/// Whether solutions can have a length. Each quarter turn changes the parity of the corners.
pub(super) fn possible_lengths(pieces: &Pieces, metric: Metric) -> impl Fn(usize) -> bool + use<> {
    let is_odd = is_odd(pieces.corners.map(|(home, _)| home));
    move |length| metric != Metric::Qtm || (length % 2 == 1) == is_odd
}

/// A mask of seven corners, with its bits read as digits in base 3.
pub(super) fn ternary(mask: usize) -> u16 {
    (0..7).rev().fold(0, |sum, bit| 3 * sum + (mask >> bit & 1) as u16)
}

/// For each mask of `count` edges, how many such masks are smaller. Other masks get 0.
pub(super) fn mask_ranks(count: u32) -> [u16; EDGE_MASKS] {
    let mut ranks = [0; EDGE_MASKS];
    for (mask, rank) in (0..EDGE_MASKS).filter(|mask| mask.count_ones() == count).zip(0..) {
        ranks[mask] = rank;
    }
    ranks
}

/// Reduces a coordinate by symmetry, given the images of each of its values in turn.
///
/// Each value gets `class << 4 | symmetry`. The symmetry takes it to the least value of its class,
/// and is 0 for that value itself. Classes are numbered in the order of their least values.
pub(super) fn symmetry_classes(images: impl Iterator<Item = [usize; SYMMETRIES]>) -> Vec<u32> {
    let (mut classes, mut count) = (Vec::new(), 0);
    for images in images {
        let symmetry = (0..SYMMETRIES).min_by_key(|&symmetry| images[symmetry]).unwrap_or(0);
        let class = if symmetry == 0 { count << 4 } else { classes[images[symmetry]] };
        classes.push(class | symmetry as u32);
        count += u32::from(symmetry == 0);
    }
    classes
}

/// For each of the `count` values of a coordinate, a cube that has it and that `moves` can reach.
pub(super) fn examples(
    moves: &[Lanes],
    count: usize,
    coordinate: &dyn Fn(Lanes) -> usize,
) -> Vec<Lanes> {
    let all = reachable(moves, count, coordinate).into_iter();
    all.map(|cube| cube.expect("the moves reach every value")).collect()
}

/// As [`examples`], for a coordinate that has gaps.
pub(super) fn reachable(
    moves: &[Lanes],
    count: usize,
    coordinate: &dyn Fn(Lanes) -> usize,
) -> Vec<Option<Lanes>> {
    let mut examples = vec![None; count];
    examples[coordinate(Lanes::IDENTITY)] = Some(Lanes::IDENTITY);
    flood(vec![Lanes::IDENTITY], &vec![1; moves.len()], |&cube, turn, _| {
        let next = composed(cube, moves[turn]);
        let example = &mut examples[coordinate(next)];
        example.is_none().then(|| *example.insert(next))
    });
    examples
}

/// For each value of a coordinate, its value after each move.
pub(super) fn transitions(
    moves: &[Lanes],
    count: usize,
    coordinate: &dyn Fn(Lanes) -> usize,
) -> Vec<Vec<u16>> {
    let after = |cube, effect| coordinate(composed(cube, effect)) as u16;
    let row = |cube| moves.iter().map(|&effect| after(cube, effect)).collect();
    examples(moves, count, coordinate).into_iter().map(row).collect()
}

/// The distance from `(0, 0)` of each pair of two coordinates' values, at `first·count + second`,
/// given their [`transitions`] and what each move costs.
pub(super) fn pair_distances(first: &[Vec<u16>], second: &[Vec<u16>], costs: &[u16]) -> Vec<u8> {
    // Flat tables spare each move two dependent reads.
    let (count, width, moves) =
        (first.len() * second.len(), second.len(), [first, second].map(<[_]>::concat));
    let index = |&[a, b]: &[u16; 2]| usize::from(a) * width + usize::from(b);
    let moved =
        |k: usize, value: u16, turn: usize| moves[k][usize::from(value) * costs.len() + turn];
    let after = |&[a, b]: &[u16; 2], turn: usize| [moved(0, a, turn), moved(1, b, turn)];
    pruning_table(count, vec![[0, 0]], costs, index, after)
}

/// A symmetry, prepared to transform cubes: the cube that the transformed scramble would give.
#[derive(Clone, Copy)]
pub(super) struct Viewpoint {
    pub symmetry: Symmetry,
    /// For each place, where it goes.
    pub forward: Lanes,
    /// For each place, the place that goes to it.
    pub backward: Lanes,
    /// For each place, which sticker of its image its first sticker becomes.
    turns: [u8; 32],
}

/// For each of [`Axis::ALL`], a rotation that makes it the U–D axis.
pub(super) static AXES: LazyLock<[Viewpoint; 3]> = LazyLock::new(|| {
    let third = Symmetry::taking([Face::U, Face::R], [Face::R, Face::F]);
    [Symmetry::IDENTITY, third.inverse(), third].map(Viewpoint::new)
});

impl Viewpoint {
    /// The symmetries that keep the U–D axis, the identity first.
    pub fn upright() -> [Self; SYMMETRIES] {
        let mut all = Symmetry::all().filter(|s| s.map_face(Face::U).axis() == Axis::Y);
        std::array::from_fn(|_| Self::new(all.next().expect("16 symmetries keep an axis")))
    }

    pub fn new(symmetry: Symmetry) -> Self {
        fn images<const K: usize>(
            all: &[[Face; K]],
            symmetry: Symmetry,
        ) -> impl Iterator<Item = (usize, usize)> {
            all.iter().filter_map(move |piece| {
                let image = piece.map(|face| symmetry.map_face(face));
                let place =
                    all.iter().position(|other| image.iter().all(|face| other.contains(face)))?;
                Some((place, all[place].iter().position(|&face| face == image[0])?))
            })
        }
        let (mut forward, mut turns) = (Lanes::IDENTITY, [0; 32]);
        let corners = (CORNER_LANE..).zip(images(&CORNERS, symmetry));
        for (lane, (place, turn)) in (0..).zip(images(&EDGES, symmetry)).chain(corners) {
            (forward.0[lane], turns[lane]) = (place as u8, turn as u8);
        }
        Self { symmetry, forward, backward: inverse(forward), turns }
    }

    /// The transformed cube, with its flips and twists.
    pub fn cube(&self, cube: Lanes) -> Lanes {
        let is_mirror = self.symmetry.is_mirror();
        let mut image = cube;
        for (lane, byte) in cube.0.into_iter().enumerate() {
            let home = lane & 16 | usize::from(byte & 15);
            // Adding 6, a multiple of both moduli, keeps the sum from going below zero.
            let turn = if is_mirror { 6 - (byte >> 4) } else { 6 + (byte >> 4) } + self.turns[lane]
                - self.turns[home];
            let turn = if lane < CORNER_LANE { turn % 2 } else { turn % 3 };
            image.0[lane & 16 | usize::from(self.forward.0[lane])] =
                self.forward.0[home] | turn << 4;
        }
        image
    }

    /// For a rotation, the cube `T` for which the transformed cube is `T`, the cube, and `T` undone.
    #[cfg(feature = "gpu")]
    pub fn as_cube(&self) -> Lanes {
        Lanes(std::array::from_fn(|lane| {
            let modulus = if lane < CORNER_LANE { 2 } else { 3 };
            self.forward.0[lane] | ((modulus - self.turns[lane]) % modulus) << 4
        }))
    }

    /// The transformed cube, where only the places of pieces matter.
    #[inline(always)]
    pub fn places(&self, kernel: impl Kernel, cube: Lanes) -> Lanes {
        kernel.shuffle(kernel.shuffle(self.forward, cube), self.backward)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::{Random, Size};
    use crate::platform::simd::Portable;

    #[test]
    fn the_packed_cube_agrees_with_the_stickers() {
        let mut random = Random::new(4, 0);
        let (a, b) = (random.block_turns(Size::THREE, 30), random.block_turns(Size::THREE, 30));
        let both = Alg::from_moves(Size::THREE, a.moves().chain(b.moves()).collect());
        assert_eq!(Portable.compose(effect(&a), effect(&b)), effect(&both));
        assert_eq!(inverse(effect(&a)), effect(&a.inverse()));
        for viewpoint in Symmetry::all().map(Viewpoint::new) {
            let image = effect(&a.transformed(viewpoint.symmetry));
            assert_eq!(viewpoint.cube(effect(&a)), image);
            assert_eq!(viewpoint.places(Portable, effect(&a).unturned()), image.unturned());
        }
    }
}
