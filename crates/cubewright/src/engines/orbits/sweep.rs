//! Sweeps: moves in which a 3-cycle of oblique centres costs one turn.
//!
//! Turn a face a quarter, and the slices of one axis become *columns* that cross that face's *rows*,
//! which are the same slices with the face turned back. While a row is turned, turning a column
//! makes a 3-cycle at their crossing, and at no other. The column need not be turned back: it waits
//! as it is for the next row that has a use for it, and all are restored at the end of the sweep.

use crate::cube::{Axis, Move, OrbitKind, PLACES, Random, Size};
use crate::cycles::{Local, LocalMove, model};

/// Each sweep is the best of this many.
const TRIES: usize = 40;

/// The geometry of one sweep.
pub(super) struct Sweep {
    /// Turns of the faces round the ring, which choose the places that it works on.
    setup: Vec<LocalMove>,
    /// The face turn that makes slices into columns.
    view: LocalMove,
    /// Quarter turns of a row and of a column. They are on opposite sides of the cube.
    row: LocalMove,
    column: LocalMove,
    /// The places that a row brings to the crossing by turning 1, 2 and 3 quarters.
    pub brought: [usize; 3],
    /// The places that a column has at the crossing when it has turned 0 to 3 quarters.
    pub offered: [usize; 4],
}

impl Sweep {
    /// Sweeps whose cycles are spread evenly over the pairs of places.
    pub fn varied(count: usize) -> Vec<Self> {
        let (local, mut random) = (Local::new(model(OrbitKind::Oblique)), Random::new(0, 0));
        let mut uses = [[0; PLACES]; PLACES];
        let mut next = || {
            let tries = (0..TRIES).map(|_| Self::random(&local, &mut random));
            let sweep =
                tries.min_by_key(|own| own.pairs().map(|(a, b)| uses[a][b]).sum::<usize>())?;
            sweep.pairs().for_each(|(a, b)| uses[a][b] += 1);
            Some(sweep)
        };
        std::iter::from_fn(&mut next).take(count).collect()
    }

    /// Each two of its places, and each with itself.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let places = self.brought.into_iter().chain(self.offered);
        places.clone().flat_map(move |a| places.clone().map(move |b| (a, b)))
    }

    fn random(local: &Local, random: &mut Random) -> Self {
        loop {
            let (axis, side) = (random.below(3), random.below(2));
            let across = |step: usize| Axis::ALL[(axis + step) % 3];
            // Slots 0 and 5 are the faces, 1 and 4 the rows, and 2 and 3 the columns.
            let (view_axis, face) = (across(1 + random.below(2)), 5 * random.below(2));
            let view = LocalMove::new(view_axis, face, [1, 3][random.below(2)]);
            let [row, column] =
                [[1, 3], [4, 2]][side].map(|slot| LocalMove::new(across(0), slot, 1));
            let ring = [(1, 0), (1, 5), (2, 0), (2, 5)].into_iter().filter_map(|(step, face)| {
                let quarters = random.below(4) as u8;
                (quarters != 0).then(|| LocalMove::new(across(step), face, quarters))
            });
            let setup: Vec<LocalMove> = ring.collect();

            let source =
                |place: usize, turn: LocalMove| usize::from(local.sources[turn.index()].0[place]);
            let by_row = |place| source(place, row);
            let by_column = |place| [view.inverse(), column, view].into_iter().fold(place, source);
            // With the face turned the other way, the crossing is in the mirror-image orbit.
            let Some(crossing) =
                (0..PLACES).find(|&place| by_row(place) != place && by_column(place) != place)
            else {
                continue;
            };
            let at_crossing = |turn: &dyn Fn(usize) -> usize, quarters| {
                let place = (0..quarters).fold(crossing, |place, _| turn(place));
                setup.iter().rev().copied().fold(place, source)
            };
            let brought = [1, 2, 3].map(|quarters| at_crossing(&by_row, quarters));
            let offered = [0, 1, 2, 3].map(|quarters| at_crossing(&by_column, quarters));
            return Self { setup, view, row, column, brought, offered };
        }
    }
}

/// Writes a sweep's moves, leaving out the turns of the face and of rows that nothing needs.
pub(super) struct SweepWriter<'a> {
    size: Size,
    sweep: &'a Sweep,
    moves: Vec<Move>,
    /// How far each column is turned.
    columns: Vec<u8>,
    /// The row that is turned, and how far.
    turned: Option<(usize, u8)>,
    is_viewing: bool,
}

impl<'a> SweepWriter<'a> {
    pub fn new(size: Size, sweep: &'a Sweep) -> Self {
        let (moves, columns) = (Vec::new(), vec![0; size.get() / 2]);
        let mut writer = Self { size, sweep, moves, columns, turned: None, is_viewing: false };
        for &turn in &sweep.setup {
            writer.push(turn, 0, turn.quarters());
        }
        writer
    }

    /// Restores everything, and gives all the moves.
    pub fn finish(mut self) -> Vec<Move> {
        if self.turned.is_none() {
            return Vec::new();
        }
        for column in 0..self.columns.len() {
            self.column(None, column, 0);
        }
        self.view(false);
        for &turn in self.sweep.setup.iter().rev() {
            self.push(turn, 0, 4 - turn.quarters());
        }
        self.moves
    }

    fn push(&mut self, turn: LocalMove, depth: usize, quarters: u8) {
        let layer = if turn.slot() < 3 { depth } else { self.size.mirror(depth) };
        if !quarters.is_multiple_of(4) {
            self.moves.push(Move::layer(turn.axis(), layer, quarters % 4));
        }
    }

    fn view(&mut self, is_viewing: bool) {
        if std::mem::replace(&mut self.is_viewing, is_viewing) != is_viewing {
            let view = if is_viewing { self.sweep.view } else { self.sweep.view.inverse() };
            self.push(view, 0, view.quarters());
        }
    }

    /// Turns a column until it is turned this far, while `row` is turned as given, or no row is.
    pub fn column(&mut self, row: Option<(usize, u8)>, column: usize, quarters: u8) {
        if self.turned != row {
            self.view(false);
            let mut stays = 0;
            match (self.turned, row) {
                (Some((old, quarters)), Some((new, _))) if old == new => stays = quarters,
                (Some((old, quarters)), _) => self.push(self.sweep.row, old, 4 - quarters),
                (None, _) => {}
            }
            if let Some((row, quarters)) = row {
                self.push(self.sweep.row, row, 4 + quarters - stays);
            }
            self.turned = row;
        }
        self.view(true);
        let before = std::mem::replace(&mut self.columns[column], quarters);
        self.push(self.sweep.column, column, 4 + quarters - before);
    }
}
