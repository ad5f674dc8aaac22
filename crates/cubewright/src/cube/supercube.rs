use super::{Alg, Face, Size, State, Sticker, Symmetry, grid};
use crate::error::Result;

/// A cube on which every sticker is distinct, and the twist of the true centres shows.
///
/// ```
/// use cubewright::{Alg, Face, Size, Supercube};
///
/// let mut cube = Supercube::solved(Size::THREE);
/// cube.apply(&Alg::parse("(U R L U2 R' L')2", Size::THREE)?)?;
/// assert!(cube.state().is_solved() && !cube.is_solved());
/// assert_eq!(cube.centre_twist(Face::U), Some(2));
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Supercube {
    size: Size,
    stickers: Vec<u32>,
    /// For the true centre of each colour, the rotation that it has been through.
    centres: [Symmetry; 6],
}

impl Supercube {
    /// The cube with every sticker home and upright.
    pub fn solved(size: Size) -> Self {
        let stickers = (0..size.stickers() as u32).collect();
        Self { size, stickers, centres: [Symmetry::IDENTITY; 6] }
    }

    /// The cube's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// For each position in URFDLB order, the position at which its sticker started.
    pub fn stickers(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.stickers.iter().map(|&home| home as usize)
    }

    /// Turns the cube. It fails only if the moves are for another size.
    pub fn apply(&mut self, alg: &Alg) -> Result<()> {
        self.size.expect(alg.size(), "the algorithm")?;
        grid::apply(self.size, &mut self.stickers, alg.moves());
        for (colour, history) in Face::ALL.into_iter().zip(&mut self.centres) {
            for turn in alg.moves() {
                let centre = Sticker::centre(self.size, history.map_face(colour));
                if centre.is_some_and(|centre| centre.is_turned_by(self.size, turn)) {
                    *history = history.then(Symmetry::rotation(turn.axis(), turn.quarters()));
                }
            }
        }
        Ok(())
    }

    /// How many quarter turns clockwise from upright the true centre now on `face` is.
    /// Even sizes have none.
    pub fn centre_twist(&self, face: Face) -> Option<u8> {
        let colour = self.stickers[Sticker::centre(self.size, face)?.index(self.size)] as usize
            / self.size.area();
        let top = self.centres[colour].map_face(Face::ALL[colour].neighbours()[0]);
        face.side(top).map(|side| side as u8)
    }

    /// Whether every sticker is home and upright, however the cube is held.
    pub fn is_solved(&self) -> bool {
        let size = self.size;
        let holding = self.state().holding();
        let is_home = |(index, home)| {
            holding.map_sticker(size, Sticker::from_index(size, home)).index(size) == index
        };
        self.stickers().enumerate().all(is_home)
            && (size.middle().is_none() || self.centres == [holding; 6])
    }

    /// The cube's colours.
    pub fn state(&self) -> State {
        State::from_legal(
            self.size,
            self.stickers().map(|home| Face::ALL[home / self.size.area()]).collect(),
        )
    }
}
