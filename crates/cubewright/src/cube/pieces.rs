//! The corners and middle edges as pieces: the 3×3×3 inside every cube.

use super::Face::{B, D, F, L, R, U};
use super::{Face, Orbit, State};

/// The corners in Kociemba's order, each clockwise from its U or D sticker.
pub(crate) const CORNERS: [[Face; 3]; 8] =
    [[U, R, F], [U, F, L], [U, L, B], [U, B, R], [D, F, R], [D, L, F], [D, B, L], [D, R, B]];

/// The edges in Kociemba's order, each from the sticker by which its flip is measured.
#[rustfmt::skip]
pub(crate) const EDGES: [[Face; 2]; 12] = [
    [U, R], [U, F], [U, L], [U, B], [D, R], [D, F], [D, L], [D, B], [F, R], [F, L], [B, L], [B, R],
];

/// For each place, the piece that is there and how it is turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pieces {
    /// The corner's home, and how many steps clockwise its U or D sticker is from the place's.
    pub corners: [(u8, u8); 8],
    /// The edge's home, and 1 if it is flipped.
    pub edges: [(u8, u8); 12],
}

impl Pieces {
    pub fn solved() -> Self {
        Self {
            corners: std::array::from_fn(|k| (k as u8, 0)),
            edges: std::array::from_fn(|k| (k as u8, 0)),
        }
    }

    /// The pieces of a cube of size 2 or more. An even cube's edges count as solved.
    pub fn of(state: &State) -> Self {
        let legal = "a state holds only real pieces";
        let mut pieces = Self::solved();
        let corners = Orbit::corners(state.size());
        pieces.corners = CORNERS.map(|place| {
            identify(&CORNERS, stickers_of(corners, place).map(|i| state.colours()[i]))
                .expect(legal)
        });
        if let Some(midges) = Orbit::midges(state.size()) {
            pieces.edges = EDGES.map(|place| {
                identify(&EDGES, stickers_of(midges, place).map(|i| state.colours()[i]))
                    .expect(legal)
            });
        }
        pieces
    }

    /// The cube that the moves which take `self` to `goal` would solve.
    pub fn relative_to(self, goal: Self) -> Self {
        fn rename<const N: usize>(
            start: [(u8, u8); N],
            goal: [(u8, u8); N],
            ways: u8,
        ) -> [(u8, u8); N] {
            let mut wanted = goal;
            for (place, (piece, turn)) in goal.into_iter().enumerate() {
                wanted[usize::from(piece)] = (place as u8, turn);
            }
            start.map(|(piece, turn)| {
                let (place, wanted_turn) = wanted[usize::from(piece)];
                (place, (turn + ways - wanted_turn) % ways)
            })
        }
        Self {
            corners: rename(self.corners, goal.corners, 3),
            edges: rename(self.edges, goal.edges, 2),
        }
    }
}

/// The positions in a state of the stickers of the piece that touches `faces`.
pub(super) fn stickers_of<const K: usize>(orbit: Orbit, faces: [Face; K]) -> [usize; K] {
    std::array::from_fn(|k| {
        let place = Orbit::place(faces[k], faces[(k + K - 1) % K]).expect("the faces are adjacent");
        orbit.sticker(place).index(orbit.size())
    })
}

/// Which of `pieces` shows these colours, and how it is turned.
pub(super) fn identify<const K: usize>(
    pieces: &[[Face; K]],
    colours: [Face; K],
) -> Option<(u8, u8)> {
    (0..K).find_map(|turn| {
        let upright: [Face; K] = std::array::from_fn(|k| colours[(k + turn) % K]);
        Some((pieces.iter().position(|&piece| piece == upright)? as u8, turn as u8))
    })
}

/// Whether a permutation of `0..n`, with `n` at most 64, is odd.
pub(crate) fn is_odd(permutation: impl IntoIterator<Item = u8>) -> bool {
    let (mut seen, mut inversions) = (0u64, 0);
    for item in permutation {
        inversions += (seen >> item).count_ones();
        seen |= 1 << item;
    }
    inversions % 2 == 1
}
