use super::{Size, display_as};

/// A face of the cube. It also names a colour: the one that this face has when solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// Up.
    U,
    /// Right.
    R,
    /// Front.
    F,
    /// Down.
    D,
    /// Left.
    L,
    /// Back.
    B,
}

/// An axis of the cube. Layers are counted along it from U, R or F.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Axis {
    /// Through U and D.
    Y,
    /// Through R and L.
    X,
    /// Through F and B.
    Z,
}

use Face::{B, D, F, L, R, U};

impl Face {
    /// The faces in the order that states are written: U R F D L B.
    pub const ALL: [Self; 6] = [U, R, F, D, L, B];

    /// The face across the cube.
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 3) % 6]
    }

    /// The axis through this face.
    pub const fn axis(self) -> Axis {
        Axis::ALL[self as usize % 3]
    }

    /// The face's upper-case letter.
    pub const fn letter(self) -> char {
        b"URFDLB"[self as usize] as char
    }

    /// What a person calls the face.
    pub(crate) const fn word(self) -> &'static str {
        ["top", "right", "front", "bottom", "left", "back"][self as usize]
    }

    /// The face with this upper-case letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|face| face.letter() == letter)
    }

    /// The faces with these letters, in either case.
    pub(crate) fn from_letters(letters: &str) -> Option<Vec<Self>> {
        letters.chars().map(|letter| Self::from_letter(letter.to_ascii_uppercase())).collect()
    }

    /// The layer at a depth from this face. It also gives the depth of a layer.
    pub(crate) const fn layer(self, size: Size, depth: usize) -> usize {
        if self.is_far() { size.mirror(depth) } else { depth }
    }

    /// Whether layers are counted from the opposite face: true of D, L and B.
    pub(crate) const fn is_far(self) -> bool {
        self as usize >= 3
    }

    /// The faces beyond this one's top, right, bottom and left sides, as a state is written.
    pub(crate) const fn neighbours(self) -> [Self; 4] {
        match self {
            U => [B, R, F, L],
            R => [U, B, D, F],
            F => [U, R, D, L],
            D => [F, R, B, L],
            L => [U, F, D, B],
            B => [U, L, D, R],
        }
    }

    /// Which side of this face touches `other`: an index into [`Self::neighbours`].
    pub(crate) fn side(self, other: Self) -> Option<usize> {
        self.neighbours().iter().position(|&face| face == other)
    }
}

impl Axis {
    /// The axes in the order of their faces: U, R, F.
    pub const ALL: [Self; 3] = [Self::Y, Self::X, Self::Z];

    /// The face from which layers are counted, and turns are seen as clockwise: U, R or F.
    pub const fn face(self) -> Face {
        Face::ALL[self as usize]
    }
}

display_as!(Face, |face| face.letter());
