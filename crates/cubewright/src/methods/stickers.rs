//! The 3×3×3 as a permutation of its stickers, which slices and rotations move too.

use std::sync::LazyLock;

use serde::Deserialize;

use super::layers::{model, y_move};
use crate::cube::{
    CORNERS, EDGES, Face, Move, Orbit, Size, Sticker, is_odd, stickers_of, turn_labels,
};

/// How many stickers there are.
pub(crate) const COUNT: usize = 54;

/// The stickers of the true centres.
pub(crate) const CENTRES: [usize; 6] = [4, 13, 22, 31, 40, 49];

/// The stickers of each edge and of each corner, from the one by which orientation is measured.
pub(crate) struct PieceStickers {
    pub edges: [[usize; 2]; 12],
    pub corners: [[usize; 3]; 8],
}

pub(crate) static PIECES: LazyLock<PieceStickers> = LazyLock::new(|| {
    let midges = Orbit::midges(Size::THREE).expect("the size is odd");
    PieceStickers {
        edges: EDGES.map(|faces| stickers_of(midges, faces)),
        corners: CORNERS.map(|faces| stickers_of(Orbit::corners(Size::THREE), faces)),
    }
});

impl PieceStickers {
    /// The stickers of the edges, of the corners, and of the centres.
    pub fn orbits(&self) -> [&[usize]; 3] {
        [self.edges.as_flattened(), self.corners.as_flattened(), &CENTRES]
    }

    /// The corners, then the edges.
    pub fn pieces(&self) -> impl Iterator<Item = &[usize]> + Clone {
        let corners = self.corners.iter().map(|corner| &corner[..]);
        corners.chain(self.edges.iter().map(|edge| &edge[..]))
    }
}

/// The stickers in a mask.
pub(crate) fn each(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let sticker = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        sticker
    })
}

pub(crate) fn mask_of(stickers: impl IntoIterator<Item = usize>) -> u64 {
    stickers.into_iter().fold(0, |mask, sticker| mask | 1 << sticker)
}

/// The sticker of the 3×3×3 that a place of another cube is part of, once that is reduced.
pub(crate) fn shrunk(size: Size, place: usize) -> usize {
    let Sticker { face, row, column } = Sticker::from_index(size, place);
    let line = |k: usize| if k == size.mirror(0) { 2 } else { k.min(1) };
    Sticker { face, row: line(row), column: line(column) }.index(Size::THREE)
}

/// A law of the 3×3×3 that a reduced even cube may break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Parity {
    /// An odd number of edges are flipped.
    Flip,
    /// The pieces need an odd number of swaps.
    Swap,
}

/// Where each sticker is. As the effect of moves, it is where they take each sticker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stickers(pub [u8; COUNT]);

impl Stickers {
    pub const SOLVED: Self = {
        let (mut places, mut k) = ([0; COUNT], 0);
        while k < COUNT {
            places[k] = k as u8;
            k += 1;
        }
        Self(places)
    };

    pub fn of_moves(moves: impl IntoIterator<Item = Move>) -> Self {
        let mut homes = Self::SOLVED;
        turn_labels(Size::THREE, &mut homes.0, moves.into_iter());
        homes.inverse()
    }

    /// The effect of moves of the 4×4×4, unless they take apart its centres or its edges.
    pub fn of_reduced(moves: &[Move]) -> Option<Self> {
        static PARTS: LazyLock<[u8; 96]> =
            LazyLock::new(|| std::array::from_fn(|place| shrunk(model(4), place) as u8));
        let (mut cells, mut homes) = (*PARTS, Self::SOLVED);
        turn_labels(model(4), &mut cells, moves.iter().copied());
        for (&part, &home) in PARTS.iter().zip(&cells) {
            homes.0[usize::from(part)] = home;
        }
        let is_whole = |(&part, &home): (&u8, &u8)| homes.0[usize::from(part)] == home;
        PARTS.iter().zip(&cells).all(is_whole).then(|| homes.inverse())
    }

    /// The cube whose stickers belong on these faces. A 2×2×2's edges count as solved.
    pub fn of_faces(shown: &[Face; COUNT], is_pocket: bool) -> Self {
        let face = |sticker: usize| sticker / Size::THREE.area();
        let mut cube = Self::SOLVED;
        for place in PIECES.pieces().filter(|place| !is_pocket || place.len() == 3) {
            let faces = mask_of(place.iter().map(|&k| shown[k] as usize));
            let piece = PIECES.pieces().find(|own| mask_of(own.iter().map(|&k| face(k))) == faces);
            for &home in piece.into_iter().flatten() {
                let at = place.iter().find(|&&k| shown[k] as usize == face(home));
                cube.0[home] = *at.expect("the piece has that colour") as u8;
            }
        }
        cube
    }

    /// Whether the cube has a parity. As an effect, it is whether the moves change that.
    pub fn has(&self, parity: Parity) -> bool {
        let is_swapped = |stickers: &[usize], each: usize| {
            let at = |&home: &usize| stickers.iter().position(|&own| own == self.place(home));
            is_odd(stickers.iter().step_by(each).filter_map(at).map(|k| (k / each) as u8))
        };
        let ([edges, corners, centres], upright) =
            (PIECES.orbits(), PIECES.edges.map(|own| own[0]));
        match parity {
            Parity::Flip => {
                (self.places(mask_of(upright)) & !mask_of(upright)).count_ones() % 2 == 1
            }
            Parity::Swap => is_swapped(edges, 2) ^ is_swapped(corners, 3) ^ is_swapped(centres, 1),
        }
    }

    /// The effect of `y`, done this often.
    pub fn y(quarters: u8) -> &'static Self {
        static TURNS: LazyLock<[Stickers; 4]> =
            LazyLock::new(|| [0, 1, 2, 3].map(|k| Stickers::of_moves(y_move(Size::THREE, k))));
        &TURNS[usize::from(quarters % 4)]
    }

    #[inline]
    pub fn place(&self, sticker: usize) -> usize {
        self.0[sticker].into()
    }

    /// Where the stickers of a mask are.
    pub fn places(&self, stickers: u64) -> u64 {
        mask_of(each(stickers).map(|sticker| self.place(sticker)))
    }

    #[inline]
    pub fn then(&self, next: &Self) -> Self {
        Self(self.0.map(|place| next.0[usize::from(place)]))
    }

    pub fn inverse(&self) -> Self {
        let mut homes = [0; COUNT];
        for (home, place) in (0..).zip(self.0) {
            homes[usize::from(place)] = home;
        }
        Self(homes)
    }

    /// The cube after a rotation, with its colours named anew by its centres.
    pub fn rotated(&self, rotation: &Self) -> Self {
        let mut places = [0; COUNT];
        for (home, place) in rotation.0.into_iter().zip(self.0) {
            places[usize::from(home)] = rotation.0[usize::from(place)];
        }
        Self(places)
    }

    /// Whether all the stickers of a mask are home.
    pub fn keeps(&self, stickers: u64) -> bool {
        each(stickers).all(|sticker| self.place(sticker) == sticker)
    }
}
