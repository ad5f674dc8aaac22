//! Carries algorithms to other layers: to another size, to another orbit, or to the smallest cube
//! that shows what they do.

use std::ops::Range;

use super::puzzle::place_numbers;
use super::{Alg, Mapping, Move, Orbit, OrbitKind, Size, grid, inverted};
use crate::error::{Result, refuse};
use crate::sorting::OrderBy;

impl Alg {
    /// The same algorithm on a cube of another size: each layer keeps its depth from the nearer
    /// face, and the middle stays the middle.
    pub fn resized(&self, to: Size) -> Result<Self> {
        let from = self.size();
        let map = |layer: usize| match layer.min(from.mirror(layer)) {
            _ if Some(layer) == from.middle() => to.middle(),
            depth if depth >= to.get() / 2 => None,
            depth => Some(if depth == layer { depth } else { to.mirror(depth) }),
        };
        let mut moves = Vec::with_capacity(self.moves().len());
        for (index, turn) in self.moves().enumerate() {
            let whole = (turn.width() == from.get()).then(|| (0, to.mirror(0)));
            let Some((first, last)) = whole.or(map(turn.first()).zip(map(turn.last()))) else {
                let which = format!("move {} turns a layer of the {from}", index + 1);
                refuse!(Usage, "{which} that has no match on a {to}");
            };
            moves.push(Move::block(turn.axis(), first, last, turn.quarters()));
        }
        Ok(Self::from_moves(to, moves))
    }

    /// The algorithm with the slices of one orbit replaced by those of another, on any size.
    ///
    /// Between orbits of one kind it moves the same places. An algorithm for obliques also goes to
    /// other centres, and one for wings to midges, with an effect that may differ.
    ///
    /// ```
    /// use cubewright::orbits::Orbit;
    /// use cubewright::{Alg, Size};
    ///
    /// let size = Size::new(7)?;
    /// let alg = Alg::parse("[2R, 3F R' 3F']", size)?;
    /// let moved = alg.moved(Orbit::numbered(size, 4)?, Orbit::numbered(size, 8)?)?;
    /// assert_eq!(moved, Alg::parse("[3R, 2F R' 2F']", size)?);
    /// # Ok::<(), cubewright::Error>(())
    /// ```
    pub fn moved(&self, from: Orbit, to: Orbit) -> Result<Self> {
        use OrbitKind::{Midge, Oblique, PlusCentre, Wing, XCentre};
        from.size().expect(self.size(), "the algorithm")?;
        let kinds = (from.kind(), to.kind());
        if kinds.0 != kinds.1 && !matches!(kinds, (Wing, Midge) | (Oblique, XCentre | PlusCentre)) {
            refuse!(Usage, "the slices of {from} have no match in {to}");
        }
        let depths = |orbit: Orbit| match (orbit.row(), orbit.column()) {
            (depth, 0) => [0, 0, depth],
            (row, column) => [0, row, column],
        };
        let mut layers: Vec<(usize, usize)> = (depths(from).into_iter().zip(depths(to)))
            .flat_map(|(old, new)| [(old, new), (from.size().mirror(old), to.size().mirror(new))])
            .collect();
        layers.order_by(|&(old, new)| (new, old));
        layers.dedup();
        let mut moves: Vec<Move> = Vec::with_capacity(self.moves().len());
        for (index, turn) in self.moves().enumerate() {
            let block = |first, last| Move::block(turn.axis(), first, last, turn.quarters());
            if turn.width() == from.size().get() {
                moves.push(block(0, to.size().mirror(0)));
                continue;
            }
            let start = moves.len();
            for &(_, new) in layers.iter().filter(|(old, _)| turn.layers().contains(old)) {
                match moves[start..].last_mut() {
                    Some(last) if last.last() + 1 >= new => *last = block(last.first(), new),
                    _ => moves.push(block(new, new)),
                }
            }
            if moves.len() == start {
                refuse!(Usage, "move {} turns no layer of {from}", index + 1);
            }
        }
        Ok(Self::from_moves(to.size(), moves))
    }
}

/// The depths of a cube, grouped into bands that some set of moves always turns as one.
///
/// Each band is one layer of a small even cube. The middle layer becomes two, so that its
/// centres show their twist.
pub(crate) struct Bands {
    size: Size,
    /// The first depth of each band, and last, the depth at which they end.
    starts: Vec<usize>,
}

impl Bands {
    pub fn new(size: Size, moves: impl Iterator<Item = Move>) -> Self {
        let (n, end) = (size.get(), size.get().div_ceil(2));
        let mut is_cut = vec![false; n + 1];
        for cut in moves.flat_map(|turn| [turn.first(), turn.last() + 1]).chain([0, 1, n / 2]) {
            is_cut[cut.min(n - cut)] = true;
        }
        Self { size, starts: (0..end).filter(|&depth| is_cut[depth]).chain([end]).collect() }
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn depths(&self, band: usize) -> Range<usize> {
        self.starts[band]..self.starts[band + 1]
    }

    /// The band that holds a depth.
    pub fn of(&self, depth: usize) -> usize {
        self.starts.partition_point(|&start| start <= depth) - 1
    }

    /// What the moves do to the orbits whose row is in one band and whose column is in another.
    pub fn replay(
        &self,
        moves: &mut dyn Iterator<Item = Move>,
    ) -> impl Fn(usize, usize) -> Mapping + use<> {
        let (size, half) = (self.size, self.size.get() / 2);
        let small = Size::new(2 * self.count()).expect("it is no bigger than the next even size");
        let far = |layer| small.mirror(self.of(size.mirror(layer)));
        let shrunk = moves.map(|turn| {
            let is_near = turn.first() <= size.mirror(half);
            let first = if is_near { self.of(turn.first()) } else { far(turn.first()) };
            let last = if turn.last() < half { self.of(turn.last()) } else { far(turn.last()) };
            Move::block(turn.axis(), first, last, turn.quarters())
        });
        // Stickers never leave their orbit, so each need only carry its place in it.
        let mut cells = place_numbers(small);
        grid::apply(small, &mut cells, shrunk);
        move |row, column| inverted(&Orbit::at(small, row, column).stickers().map(|at| cells[at]))
    }
}
