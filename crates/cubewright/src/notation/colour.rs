//! Moves named by colour: each is seen from the true centres, wherever those have gone.
//!
//! An even cube has no true centres, so its colours stay with its faces through all but rotations.

use std::str::FromStr;

use crate::cube::{Alg, Face, Move, Size, Symmetry, display_as};
use crate::error::{Error, Result, refusal};

/// A letter for the colour of each face. It reads and prints as six letters in URFDLB order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ColourScheme([u8; 6]);

impl ColourScheme {
    /// `WRGYOB`: white on U, red on R and green on F.
    pub const STANDARD: Self = Self(*b"WRGYOB");

    /// The capital letter of a face's colour.
    pub fn letter(self, face: Face) -> char {
        self.0[face as usize].into()
    }
}

impl Default for ColourScheme {
    fn default() -> Self {
        Self::STANDARD
    }
}

display_as!(ColourScheme, |scheme| String::from_utf8_lossy(&scheme.0));

impl FromStr for ColourScheme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_valid = |letters: &[u8; 6]| {
            (0..6).all(|k| letters[k].is_ascii_uppercase() && !letters[..k].contains(&letters[k]))
        };
        let letters = text.to_ascii_uppercase().as_bytes().try_into().ok().filter(is_valid);
        let advice = "give six different letters in URFDLB order, such as WRGYOB";
        letters.map(Self).ok_or_else(|| refusal!(Usage, "{text:?} is not a scheme: {advice}"))
    }
}

pub(crate) fn moves_centres(size: Size, turn: Move) -> bool {
    turn.width() == size.get()
        || size.middle().is_some_and(|middle| turn.layers().contains(&middle))
}

/// Moves that name faces by their centres, as moves of the cube in the hand.
pub(super) fn to_held(alg: &Alg) -> Alg {
    let size = alg.size();
    let held = alg.moves().scan(Symmetry::IDENTITY, |centres, turn| {
        let turn = centres.map_move(size, turn);
        if moves_centres(size, turn) {
            *centres = centres.then(Symmetry::of_move(turn));
        }
        Some(turn)
    });
    Alg::from_moves(size, held.collect())
}

/// The same turns as seen from the centres: where those would move, the other layers turn back.
pub(super) fn from_held(alg: &Alg) -> impl Iterator<Item = Move> + '_ {
    let size = alg.size();
    let seen = alg.moves().scan(Symmetry::IDENTITY, move |view, turn| {
        let turn = view.map_move(size, turn);
        if !moves_centres(size, turn) {
            return Some([Some(turn), None]);
        }
        *view = view.then(Symmetry::of_move(turn.inverse()));
        let back = |first, last| Move::block(turn.axis(), first, last, 4 - turn.quarters());
        Some([
            (turn.first() > 0).then(|| back(0, turn.first() - 1)),
            (turn.last() < size.mirror(0)).then(|| back(turn.last() + 1, size.mirror(0))),
        ])
    });
    seen.flatten().flatten()
}
