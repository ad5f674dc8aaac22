//! Carries moves from a small model cube to a bigger one, on which a block of layers turns as one.
//!
//! The moves of the 3×3×3's stages are kept on a 4×4×4, which can also spell the parities.

use crate::cube::{Alg, Axis, Move, Size, Symmetry};

/// The size of a model cube.
pub(super) fn model(layers: usize) -> Size {
    Size::new(layers).expect("a model is small")
}

/// The move on a cube where layer `k` of the model runs from `cuts[k]` up to `cuts[k + 1]`, unless
/// it has no layers there.
pub(super) fn stretched(turn: Move, cuts: &[usize]) -> Option<Move> {
    let (first, end) = (cuts[turn.first()], cuts[turn.last() + 1]);
    (first < end).then(|| Move::block(turn.axis(), first, end - 1, turn.quarters()))
}

/// Moves of the 3×3×3 or of the 4×4×4, on the 4×4×4.
pub(super) fn on_four(alg: &Alg) -> Vec<Move> {
    let cuts: &[usize] = if alg.size() == Size::THREE { &[0, 1, 3, 4] } else { &[0, 1, 2, 3, 4] };
    alg.moves().filter_map(|turn| stretched(turn, cuts)).collect()
}

/// A move of the 4×4×4 on a cube of any size from 2.
pub(super) fn from_four(turn: Move, size: Size) -> Option<Move> {
    let n = size.get();
    stretched(turn, &[0, 1, n / 2, n - 1, n])
}

/// The move that is `y` this many times, unless that is no move.
pub(super) fn y_move(size: Size, quarters: u8) -> Option<Move> {
    (!quarters.is_multiple_of(4)).then(|| Move::block(Axis::Y, 0, size.mirror(0), quarters % 4))
}

/// The move that does, after the cube has been turned by `y` this often, what `turn` did before.
pub(super) fn after_y(size: Size, turn: Move, quarters: u8) -> Move {
    Symmetry::rotation(Axis::Y, quarters % 4).map_move(size, turn)
}
