//! The layout of a whole cube, as the phases hand it on: for each orbit, the home of the piece at each place.

use std::array::from_fn;
use std::sync::LazyLock;

use super::specs::PhaseTurn;
use crate::cube::{
    CORNERS, EDGES, Face, Mapping, Move, Orbit, Pieces, Places, Size, Symmetry, UNMOVED, composed,
    inverted,
};
use crate::platform::simd::{Kernel, Lanes};

/// Where the pieces of the 3×3×3 have their stickers, among the places of an orbit.
pub(super) struct Geometry {
    /// The places of each corner, in the order of [`CORNERS`].
    pub corners: [[u8; 3]; 8],
    /// The places of each edge, in the order of [`EDGES`].
    pub edges: [[u8; 2]; 12],
    /// The *low* and the *high* place of each edge. Only a quarter turn of R, of L or of a slice
    /// takes a piece from one kind to the other.
    pub halves: [[u8; 12]; 2],
    /// The corner and the edge that each place is on.
    pub corner_at: [u8; 32],
    pub edge_at: [u8; 32],
}

pub(super) static GEOMETRY: LazyLock<Geometry> = LazyLock::new(|| {
    fn places<const K: usize>(faces: [Face; K]) -> [u8; K] {
        from_fn(|k| Orbit::place(faces[k], faces[(k + K - 1) % K]).expect("the faces touch") as u8)
    }
    fn owners<const K: usize>(pieces: &[[u8; K]]) -> [u8; 32] {
        let owner = |place| pieces.iter().position(|piece| piece.contains(&(place as u8)));
        from_fn(|place| owner(place).unwrap_or(0) as u8)
    }
    let (corners, edges) = (CORNERS.map(places), EDGES.map(places));
    let halves = [0, 1].map(|half| from_fn(|edge| edges[edge][half ^ usize::from(edge >= 8)]));
    Geometry { corners, edges, halves, corner_at: owners(&corners), edge_at: owners(&edges) }
});

/// Another way to see a cube: picked up and rotated, and with its colours renamed.
#[derive(Clone, Copy)]
pub(super) struct Reorientation {
    pub rotation: Symmetry,
    pub renaming: Symmetry,
    sources: Lanes,
    names: Lanes,
}

impl Reorientation {
    pub fn new(rotation: Symmetry, renaming: Symmetry) -> Self {
        let (sources, names) = (
            Lanes::of_orbit(rotation.inverse().destinations()),
            Lanes::of_orbit(renaming.destinations()),
        );
        Self { rotation, renaming, sources, names }
    }

    #[inline(always)]
    pub fn show(&self, kernel: impl Kernel, orbit: Lanes) -> Lanes {
        kernel.gather(self.names, kernel.gather(orbit, self.sources))
    }
}

/// The order of the orbits in a cube of one size.
pub(super) struct OrbitLayout {
    pub size: Size,
    pub orbits: Vec<Orbit>,
}

impl OrbitLayout {
    pub fn new(size: Size) -> Self {
        Self { size, orbits: Orbit::of_pieces(size).collect() }
    }

    /// The depth of the innermost layer.
    pub fn core(&self) -> usize {
        (self.size.get() - 1) / 2
    }

    pub fn orbit_index(&self, row: usize, column: usize) -> Option<usize> {
        self.orbits.iter().position(|orbit| (orbit.row(), orbit.column()) == (row, column))
    }

    /// The solved cube with its colours renamed, and each face's centres turned by these quarters.
    pub fn solved(&self, renaming: Symmetry, twists: [usize; 6]) -> Vec<Lanes> {
        let homes = renaming.destinations();
        let mut cube = vec![Lanes::of_orbit(homes); self.orbits.len()];
        let home = |place: usize| homes[place & !3 | (place + twists[place / 4]) & 3];
        for (lanes, _) in cube.iter_mut().zip(&self.orbits).filter(|own| own.1.kind().is_centre()) {
            *lanes = Lanes::of_orbit(from_fn(home));
        }
        cube
    }

    /// The quarter turns that each face of a reduced 4×4×4 must make, to bring its centres home.
    pub fn twists(&self, cube: &[Lanes]) -> [u8; 6] {
        let centres = cube[self.orbit_index(1, 1).expect("it has centres")];
        from_fn(|face| centres.0[4 * face] % 4)
    }

    /// For each place of an orbit, the place from which some moves bring its piece.
    pub fn sources(&self, orbit: usize, moves: impl Iterator<Item = Move>) -> Mapping {
        let places = Places::from(self.orbits[orbit]);
        inverted(&moves.fold(UNMOVED, |all, turn| composed(&all, &places.destinations(turn))))
    }

    /// The solved cube after a move. Gathering any cube by it makes that move.
    pub fn effect(&self, turn: PhaseTurn) -> impl Iterator<Item = Lanes> {
        let sources = move |orbit| self.sources(orbit, turn.moves(self.size));
        (0..self.orbits.len()).map(sources).map(Lanes::of_orbit)
    }

    /// The 3×3×3 that a reduced cube has become.
    pub fn pieces(&self, cube: &[Lanes]) -> Pieces {
        fn read<const K: usize, const N: usize>(all: &[[u8; K]; N], orbit: Lanes) -> [(u8, u8); N] {
            all.map(|places| {
                // The sticker by which a piece's turn is measured names both the piece and its turn.
                let home =
                    |place: u8| all.iter().position(|own| own[0] == orbit.0[usize::from(place)]);
                let piece = (0..K).find_map(|turn| Some((home(places[turn])? as u8, turn as u8)));
                piece.expect("a piece's stickers stay together")
            })
        }
        let orbit =
            |column| cube[self.orbit_index(0, column).expect("every cube has these orbits")];
        let edges = read(&GEOMETRY.edges, orbit(self.core()));
        Pieces { corners: read(&GEOMETRY.corners, orbit(0)), edges }
    }
}
