use super::{Face, Size, Sticker, display_as};
use crate::error::{Result, refuse};
use crate::sorting::sorted_set;

/// The number of places in an orbit. Place `4·face + k` is on that face, `k` quarter turns
/// clockwise from its top left block.
pub(crate) const PLACES: usize = 24;

/// The kinds of orbit. Orbits of one kind behave alike, whatever their depth and the cube's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum OrbitKind {
    /// The three stickers of each of the eight corners.
    Corner,
    /// The two stickers of each of the twelve middle edges, on odd sizes.
    Midge,
    /// One sticker of each of 24 edge pieces off the middle. The other is in a partner orbit.
    Wing,
    /// Centres on the diagonals of a face.
    XCentre,
    /// Centres on the middle row or column of a face, on odd sizes.
    PlusCentre,
    /// All other centres. Mirror images are separate orbits.
    Oblique,
}

impl OrbitKind {
    /// The kind in words, such as `x-centre`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Corner => "corner",
            Self::Midge => "midge",
            Self::Wing => "wing",
            Self::XCentre => "x-centre",
            Self::PlusCentre => "plus-centre",
            Self::Oblique => "oblique",
        }
    }

    /// Whether the pieces have one sticker, so that four of each colour look alike.
    pub(crate) fn is_centre(self) -> bool {
        matches!(self, Self::XCentre | Self::PlusCentre | Self::Oblique)
    }
}

/// 24 sticker places that moves mix only with each other: four on each face.
///
/// The six true centres of an odd cube belong to none. It prints as `orbit 5 (x-centres)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Orbit {
    size: Size,
    /// Its sticker in the top left block of a face, which has ⌊N/2⌋ rows and ⌈N/2⌉ columns.
    row: u16,
    column: u16,
}

impl Orbit {
    /// The ⌊N²/4⌋ orbits of a size, in the order of their numbers.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let rows = size.get() / 2;
        (0..size.get().div_ceil(2))
            .flat_map(move |column| (0..rows).rev().map(move |row| Self::at(size, row, column)))
    }

    /// The orbit with this [number](Self::number).
    pub fn numbered(size: Size, number: usize) -> Result<Self> {
        let (rows, count) = (size.get() / 2, size.area() / 4);
        if !(1..=count).contains(&number) {
            let hint = if number > count { ": give a larger size" } else { "" };
            let orbits = format!("{count} orbits, numbered from 1");
            refuse!(Usage, "a {size} has {orbits}, so none is {number}{hint}");
        }
        Ok(Self::at(size, rows - 1 - (number - 1) % rows, (number - 1) / rows))
    }

    /// For wings, the orbit of the other sticker of each piece.
    pub fn partner(self) -> Option<Self> {
        (self.kind() == OrbitKind::Wing).then(|| Self::at(self.size, self.column(), self.row()))
    }

    /// The inner layers that move it, counted from 0 at each face: none, one or two.
    pub fn depths(self) -> Vec<usize> {
        sorted_set([self.row(), self.column()].into_iter().filter(|&depth| depth > 0))
    }

    /// The orbits with each piece counted once: of a wing's two, the one along the top row.
    pub(crate) fn of_pieces(size: Size) -> impl Iterator<Item = Self> {
        Self::all(size).filter(|orbit| orbit.row == 0 || orbit.column != 0)
    }

    pub(crate) fn at(size: Size, row: usize, column: usize) -> Self {
        debug_assert!(row < size.get() / 2 && column < size.get().div_ceil(2));
        Self { size, row: row as u16, column: column as u16 }
    }

    /// The corners, on sizes from 2.
    pub(crate) fn corners(size: Size) -> Self {
        Self::at(size, 0, 0)
    }

    /// The middle edges, on odd sizes from 3.
    pub(crate) fn midges(size: Size) -> Option<Self> {
        size.middle().filter(|&middle| middle > 0).map(|middle| Self::at(size, 0, middle))
    }

    /// The orbit's number, from 1: up each column of a face's top left block, left to right.
    pub fn number(self) -> usize {
        let rows = self.size.get() / 2;
        self.column() * rows + rows - self.row()
    }

    /// The kind of piece that the stickers are on.
    pub fn kind(self) -> OrbitKind {
        let in_middle = self.size.middle() == Some(self.column());
        match (self.row, self.column) {
            (0, 0) => OrbitKind::Corner,
            (0, _) if in_middle => OrbitKind::Midge,
            (0, _) | (_, 0) => OrbitKind::Wing,
            _ if in_middle => OrbitKind::PlusCentre,
            (row, column) if row == column => OrbitKind::XCentre,
            _ => OrbitKind::Oblique,
        }
    }

    /// The positions of its 24 stickers in a state, face by face and clockwise on each.
    pub fn stickers(self) -> [usize; PLACES] {
        let (first, area) =
            ([0, 1, 2, 3].map(|place| self.sticker(place).index(self.size)), self.size.area());
        std::array::from_fn(|place| place / 4 * area + first[place % 4])
    }

    pub(crate) fn size(self) -> Size {
        self.size
    }

    pub(crate) fn row(self) -> usize {
        self.row.into()
    }

    pub(crate) fn column(self) -> usize {
        self.column.into()
    }

    pub(crate) fn sticker(self, place: usize) -> Sticker {
        Sticker { face: Face::ALL[place / 4], row: self.row(), column: self.column() }
            .turned(self.size, place)
    }

    /// In an orbit along the top row: the place on `face` whose piece also touches `towards`.
    /// For a corner, `towards` is the face that comes before `face` clockwise round the piece.
    pub(crate) fn place(face: Face, towards: Face) -> Option<usize> {
        Some(4 * face as usize + face.side(towards)?)
    }

    /// The reverse of [`Self::place`].
    pub(crate) fn faces(place: usize) -> [Face; 2] {
        let face = Face::ALL[place / 4];
        [face, face.neighbours()[place % 4]]
    }

    /// The sticker that the piece at `place` has on another of its faces.
    pub(crate) fn mate(self, place: usize, face: Face) -> Sticker {
        Sticker::on(self.size, face, self.sticker(place).cell(self.size))
    }
}

display_as!(Orbit, |orbit| format_args!("orbit {} ({}s)", orbit.number(), orbit.kind().name()));

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orbits_cover_every_sticker_but_the_true_centres_once() {
        for n in 1..=12 {
            let size = Size::new(n).unwrap();
            let mut stickers: Vec<usize> = Orbit::all(size).flat_map(Orbit::stickers).collect();
            stickers.extend(Sticker::centres(size).map(|centre| centre.index(size)));
            stickers.sort_unstable();
            assert!(stickers.into_iter().eq(0..size.stickers()));
            assert!(Orbit::all(size).map(Orbit::number).eq(1..=n * n / 4));
        }
    }

    #[test]
    fn kinds_of_the_seven() {
        let kinds: Vec<_> = Orbit::all(Size::new(7).unwrap()).map(|o| o.kind().name()).collect();
        assert_eq!(
            kinds.join(" "),
            "wing wing corner oblique x-centre wing x-centre oblique wing plus-centre plus-centre midge"
        );
    }
}
