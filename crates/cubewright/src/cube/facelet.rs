//! Single stickers, and which of them share a piece.

use std::cmp::Ordering;
use std::fmt;

use super::{Face, Orbit, OrbitKind, PLACES, Size, State, Sticker, Symmetry};
use crate::error::{Result, refuse};

/// The place of one sticker on a cube. A [`Namer`](crate::orbits::Namer) reads and writes its names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facelet {
    places: Places,
    place: u8,
}

impl Facelet {
    /// The sticker at this position of a state: faces in URFDLB order, each row by row, from 0.
    pub fn new(size: Size, index: usize) -> Result<Self> {
        if index >= size.stickers() {
            let last = size.stickers() - 1;
            refuse!(Usage, "a {size} has no sticker {index}: they run from 0 to {last}");
        }
        Ok(Self::of(size, Sticker::from_index(size, index)))
    }

    pub(crate) fn of(size: Size, sticker: Sticker) -> Self {
        let in_block = |quarters| {
            let Sticker { row, column, .. } = sticker.turned(size, 4 - quarters);
            (row < size.get() / 2 && column < size.get().div_ceil(2))
                .then(|| (Places::from(Orbit::at(size, row, column)), quarters))
        };
        let (places, quarters) = (0..4).find_map(in_block).unwrap_or((Places::centres(size), 0));
        places.facelet(4 * sticker.face as usize + quarters)
    }

    /// Its position in a state.
    pub fn index(self) -> usize {
        self.sticker().index(self.size())
    }

    /// The face that it is on.
    pub fn face(self) -> Face {
        Face::ALL[self.place() / 4]
    }

    /// Its row on that face, from 0, as a state is written.
    pub fn row(self) -> usize {
        self.sticker().row
    }

    /// Its column on that face, from 0.
    pub fn column(self) -> usize {
        self.sticker().column
    }

    /// Its orbit, or `None` for a true centre.
    pub fn orbit(self) -> Option<Orbit> {
        self.places.orbit
    }

    /// The other stickers of its piece: for a corner, in clockwise order.
    pub fn mates(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.next()), |mate| Some(mate.next()))
            .take_while(move |&mate| mate != self)
    }

    /// Where a rotation or a mirroring of the whole cube takes it.
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        Self::of(self.size(), symmetry.map_sticker(self.size(), self.sticker()))
    }

    /// The next sticker clockwise round its piece, which for a centre is itself.
    fn next(self) -> Self {
        match self.places.partner() {
            Some(partner) => partner.facelet(self.places.across(self.place())),
            None if self.orbit().is_none() => self,
            None => self.places.facelet(self.places.next(self.place())),
        }
    }

    pub(crate) fn size(self) -> Size {
        self.places.size
    }

    pub(crate) fn places(self) -> Places {
        self.places
    }

    pub(crate) fn place(self) -> usize {
        self.place.into()
    }

    pub(crate) fn sticker(self) -> Sticker {
        let (row, column) = self.places.cell();
        Sticker { face: self.face(), row, column }.turned(self.size(), self.place())
    }
}

impl State {
    /// How far clockwise each corner is twisted, or whether each midge is flipped.
    ///
    /// A piece is measured by its U or D colour, or if it has neither, its F or B colour. Each place
    /// is named by the sticker where that colour belongs. Other orbits have only zeros.
    pub fn twists(&self, orbit: Orbit) -> Result<Vec<(Facelet, usize)>> {
        self.size().expect(orbit.size(), "the orbit")?;
        let places = Places::from(orbit);
        let rank_at = |place| rank(self.colours()[places.facelet(place).index()]);
        let twist = |place| places.round(place).map(rank_at).zip(0..).min().map_or(0, |min| min.1);
        Ok(places.references().map(|place| (places.facelet(place), twist(place))).collect())
    }
}

/// The order in which a piece's faces are named: U or D, then F or B, then R or L.
pub(crate) fn rank(face: Face) -> usize {
    [0, 2, 1][face.axis() as usize]
}

/// 24 places that moves mix only with each other: an orbit, or the true centres.
///
/// Place `4·face + k` of the true centres is the one on that face, turned `k` quarters clockwise.
/// They sort by number, the true centres being 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Places {
    pub size: Size,
    pub orbit: Option<Orbit>,
}

impl Places {
    pub fn centres(size: Size) -> Self {
        Self { size, orbit: None }
    }

    /// Those with this row and column in the top left block of a face, if there are any.
    pub fn at(size: Size, row: usize, column: usize) -> Option<Self> {
        match Some(row) == size.middle() {
            true => (row == column).then(|| Self::centres(size)),
            false => Some(Orbit::at(size, row, column).into()),
        }
    }

    /// All of a size, in order.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let centres = size.middle().map(|_| Self::centres(size));
        centres.into_iter().chain(Orbit::all(size).map(Self::from))
    }

    /// The reverse of [`Self::at`].
    pub fn cell(self) -> (usize, usize) {
        let middle = self.size.get() / 2;
        self.orbit.map_or((middle, middle), |orbit| (orbit.row(), orbit.column()))
    }

    pub fn number(self) -> usize {
        self.orbit.map_or(0, Orbit::number)
    }

    pub fn kind(self) -> Option<OrbitKind> {
        self.orbit.map(Orbit::kind)
    }

    pub fn is_centre(self) -> bool {
        self.kind().is_none_or(OrbitKind::is_centre)
    }

    pub fn partner(self) -> Option<Self> {
        self.orbit?.partner().map(Self::from)
    }

    /// Whether these are the second stickers of wings: those down the left side of a face. Their
    /// partner orbit, along the top, already says where those pieces are.
    pub fn is_second(self) -> bool {
        matches!(self.cell(), (1.., 0))
    }

    /// For the second stickers of wings, the orbit of their first ones.
    pub fn first_partner(self) -> Option<Self> {
        self.partner().filter(|_| self.is_second())
    }

    pub fn facelet(self, place: usize) -> Facelet {
        let place = if self.orbit.is_some() { place } else { place / 4 * 4 };
        Facelet { places: self, place: place as u8 }
    }

    /// How many of these places one piece takes.
    pub fn ways(self) -> usize {
        match self.kind() {
            None => 4,
            Some(OrbitKind::Corner) => 3,
            Some(OrbitKind::Midge) => 2,
            Some(_) => 1,
        }
    }

    /// Where a sticker goes when its piece twists clockwise, or flips, where it is.
    pub fn next(self, place: usize) -> usize {
        match self.kind() {
            None => place / 4 * 4 + (place + 1) % 4,
            Some(OrbitKind::Corner) => beyond(place / 4, (place + 3) % 4),
            Some(OrbitKind::Midge) => beyond(place / 4, place % 4),
            Some(_) => place,
        }
    }

    /// The places of one piece, clockwise from this one.
    pub fn round(self, place: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(place), move |&place| Some(self.next(place))).take(self.ways())
    }

    /// One place of each piece: the one on U or D if there is one, and else on F or B.
    pub fn references(self) -> impl Iterator<Item = usize> {
        let rank = |place: usize| (rank(Face::ALL[place / 4]), place);
        (0..PLACES).filter(move |&place| self.round(place).all(|mate| rank(place) <= rank(mate)))
    }

    /// For a wing, the place of its other sticker in the partner orbit.
    pub fn across(self, place: usize) -> usize {
        match self.is_second() {
            true => beyond(place / 4, (place + 3) % 4),
            false => Self::centres(self.size).next(beyond(place / 4, place % 4)),
        }
    }
}

/// Crosses one side of a face, and gives the place `4·face + side` of that same edge on the other face.
fn beyond(face: usize, side: usize) -> usize {
    let face = Face::ALL[face];
    Orbit::place(face.neighbours()[side], face).expect("neighbours touch")
}

impl From<Orbit> for Places {
    fn from(orbit: Orbit) -> Self {
        Self { size: orbit.size(), orbit: Some(orbit) }
    }
}

impl Ord for Places {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.size, self.number()).cmp(&(other.size, other.number()))
    }
}

impl PartialOrd for Places {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.orbit {
            Some(orbit) => orbit.fmt(f),
            None => f.write_str("orbit 0 (true centres)"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_are_the_stickers_of_the_same_cell() {
        for size in (2..=7).map(|n| Size::new(n).unwrap()) {
            let all: Vec<Facelet> =
                (0..size.stickers()).map(|i| Facelet::new(size, i).unwrap()).collect();
            for (index, &one) in all.iter().enumerate() {
                assert_eq!(one.index(), index);
                let mut piece: Vec<usize> =
                    one.mates().map(Facelet::index).chain([index]).collect();
                piece.sort_unstable();
                let cell = |facelet: &Facelet| facelet.sticker().cell(size);
                assert!(
                    all.iter()
                        .filter(|other| cell(other) == cell(&one))
                        .map(|f| f.index())
                        .eq(piece)
                );
            }
        }
    }
}
