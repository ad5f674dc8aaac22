//! The cube in the hand, which remembers where each of its stickers was when it was given.

use super::stickers::{COUNT, shrunk};
use crate::cube::{Face, Facelet, Move, Size, State, Sticker, turn_labels};

pub(super) struct HeldCube<'a> {
    given: &'a State,
    /// For each place, the *origin* of its sticker: the place that it had in the given cube.
    pub origins: Vec<u32>,
}

impl<'a> HeldCube<'a> {
    pub fn new(given: &'a State) -> Self {
        Self { given, origins: (0..given.size().stickers() as u32).collect() }
    }

    pub fn size(&self) -> Size {
        self.given.size()
    }

    pub fn turn(&mut self, moves: &[Move]) {
        turn_labels(self.size(), &mut self.origins, moves.iter().copied());
    }

    pub fn origin(&self, place: usize) -> usize {
        self.origins[place] as usize
    }

    /// The colour of the sticker with this origin.
    pub fn colour_of(&self, origin: usize) -> Face {
        self.given.colours()[origin]
    }

    /// The colour at a place.
    pub fn colour(&self, place: usize) -> Face {
        self.colour_of(self.origin(place))
    }

    /// The origins of the stickers of one piece, this one first.
    pub fn piece(&self, origin: usize) -> impl Iterator<Item = usize> + use<> {
        let own = Facelet::of(self.size(), Sticker::from_index(self.size(), origin));
        [origin].into_iter().chain(own.mates().map(Facelet::index))
    }

    /// The colours of the 3×3×3 that the cube has been reduced to. Of a 2×2×2, only the corners'
    /// mean anything.
    pub fn reduced(&self) -> [Face; COUNT] {
        let (size, lines) = (self.size(), [0, 1, self.size().mirror(0)]);
        std::array::from_fn(|k| {
            let Sticker { face, row, column } = Sticker::from_index(Size::THREE, k);
            self.colour(Sticker { face, row: lines[row], column: lines[column] }.index(size))
        })
    }

    /// The origins of the stickers that make up one sticker of that 3×3×3.
    pub fn block(&self, sticker: usize) -> impl Iterator<Item = usize> {
        let (size, face) = (self.size(), sticker / Size::THREE.area());
        let places = face * size.area()..(face + 1) * size.area();
        places.filter(move |&place| shrunk(size, place) == sticker).map(|place| self.origin(place))
    }
}
