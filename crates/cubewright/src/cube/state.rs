use super::pieces::stickers_of;
use super::scheme::ANCHOR;
use super::{Alg, Face, Orbit, Size, Sticker, Symmetry, grid};
use crate::error::Result;
use crate::work::Cancel;

/// The colours of a cube that can be solved. It prints as 6·N² letters in URFDLB order.
///
/// Every way to make one checks the laws of solvability, so a `State` is always legal.
///
/// ```
/// use cubewright::{Alg, Size, State};
///
/// let mut cube = State::solved(Size::TWO);
/// cube.apply(&Alg::parse("R", Size::TWO)?)?;
/// assert_eq!(cube.to_string(), "UFUFRRRRFDFDDBDBLLLLUBUB");
/// assert!("UUUFURRRFRFFDDDDLLLLBBBB".parse::<State>().is_err()); // a twisted corner
/// # Ok::<(), cubewright::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    size: Size,
    colours: Vec<Face>,
}

impl State {
    /// The solved cube, with each colour on its own face.
    pub fn solved(size: Size) -> Self {
        let mut colours = Vec::with_capacity(size.stickers());
        for face in Face::ALL {
            colours.resize(colours.len() + size.area(), face);
        }
        Self { size, colours }
    }

    /// The cube that a scramble makes from solved.
    pub fn from_scramble(scramble: &Alg) -> Self {
        let mut state = Self::solved(scramble.size());
        grid::apply(state.size, &mut state.colours, scramble.moves());
        state
    }

    /// The state of colours that are known to obey the laws.
    pub(super) fn from_legal(size: Size, colours: Vec<Face>) -> Self {
        Self { size, colours }
    }

    /// The cube's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The colour of each sticker: faces U R F D L B, each row by row.
    pub fn stickers(&self) -> impl ExactSizeIterator<Item = Face> + '_ {
        self.colours.iter().copied()
    }

    pub(crate) fn colours(&self) -> &[Face] {
        &self.colours
    }

    /// The colours as numbers, in the order of [`Face::ALL`].
    pub(crate) fn labels(&self) -> Vec<u8> {
        self.stickers().map(|colour| colour as u8).collect()
    }

    /// Turns the cube. It fails only if the moves are for another size.
    pub fn apply(&mut self, alg: &Alg) -> Result<()> {
        self.apply_until(alg, &Cancel::new())
    }

    /// The same, but a cancel may leave it part of the way, with an error.
    pub(crate) fn apply_until(&mut self, alg: &Alg, cancel: &Cancel) -> Result<()> {
        self.size.expect(alg.size(), "the algorithm")?;
        alg.simulated(cancel, |moves| grid::apply(self.size, &mut self.colours, moves))
    }

    /// Whether each face has one colour, however the cube is held.
    pub fn is_solved(&self) -> bool {
        let mut faces = self.colours.chunks(self.size.area());
        faces.all(|face| face.iter().all(|&colour| colour == face[0]))
    }

    /// The same cube, not turned, with its colours renamed the standard way: on odd sizes each
    /// centre names its face, and on even sizes the corner at DBL names D, B and L.
    pub fn standard(self) -> Self {
        let holding = self.holding();
        self.recoloured(holding)
    }

    /// The rotation that takes each colour to the face that the standard naming gives it.
    pub(crate) fn holding(&self) -> Symmetry {
        let [down, back, _] = ANCHOR;
        Symmetry::taking(Self::anchors(self.size).map(|index| self.colours[index]), [down, back])
    }

    /// The stickers whose colours the standard naming calls D and B.
    pub(crate) fn anchors(size: Size) -> [usize; 2] {
        match [0, 1].map(|k| Sticker::centre(size, ANCHOR[k])) {
            [Some(down), Some(back)] => [down, back].map(|centre| centre.index(size)),
            _ => [0, 1].map(|k| stickers_of(Orbit::corners(size), ANCHOR)[k]),
        }
    }

    /// The cube with its colours renamed by a rotation.
    pub(crate) fn recoloured(mut self, rotation: Symmetry) -> Self {
        debug_assert!(!rotation.is_mirror());
        if rotation != Symmetry::IDENTITY {
            let names = Face::ALL.map(|face| rotation.map_face(face));
            for colour in &mut self.colours {
                *colour = names[*colour as usize];
            }
        }
        self
    }
}
