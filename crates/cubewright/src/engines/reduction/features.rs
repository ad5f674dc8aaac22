//! The few bits of a cube that a phase looks at: how they are read, and how moves change them.

use std::array::from_fn;

use super::layout::{GEOMETRY, OrbitLayout};
use crate::cube::{Axis, Face, PLACES, is_odd};
use crate::platform::simd::{Lanes, members};

/// An orbit of a phase's model cube, by its row and column.
pub(super) type Site = (usize, usize);

/// Twelve edge pieces: the column of their orbit, and 0 for its low places or 1 for its high.
pub(super) type Half = (usize, usize);

/// The edges in the order that [`Feature::Pairs`] lists all twelve: first the four between R and L.
pub(super) const EDGES_BY_SLICE: [usize; 12] = [1, 3, 5, 7, 0, 2, 4, 6, 8, 9, 10, 11];
const EDGES_BY_LAYER: [usize; 12] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];

/// The ways to choose four of twelve.
pub(super) const FOURS: usize = 495;

/// Something about a cube that moves change in a way that depends on nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    /// Which places hold centres of an axis's two colours. For Y, those of X are home already.
    Colours(Site, Axis),
    /// Which of an axis's eight centres have the colour of U, R or F.
    Sides(Site, Axis),
    /// Which of those eight centres is at each of their places.
    Order(Site, Axis),
    /// Which places of the wings in this column hold low pieces. Its variants choose which of each
    /// edge's two pieces is called low.
    WingFlips(usize),
    /// The same for the stickers of middle edges.
    MidgeFlips(usize),
    /// Whether the wings in this column are an odd permutation.
    WingParity(usize),
    /// Whether the corners and the low wings in this column differ in parity.
    CornerParity(usize),
    /// For each place in one half, where its piece's mate is in the other: for all 12 edges, or
    /// for the 8 of U and D.
    Pairs(Half, Half, usize),
    /// Where four edges have their pieces in each of two halves. Its variants choose the four.
    Four(Half, Half),
}

/// A cube, and where it keeps each orbit of a model.
#[derive(Clone, Copy)]
pub(super) struct ModelCube<'a> {
    pub cube: &'a [Lanes],
    pub orbit_indices: &'a OrbitIndices,
}

/// By row and column.
pub(super) type OrbitIndices = [[usize; 4]; 4];

/// The orbit indices of a model whose layers stand for these depths of a cube.
pub(super) fn orbit_indices(layout: &OrbitLayout, depths: &[usize]) -> OrbitIndices {
    let orbit_index =
        |row: usize, column: usize| layout.orbit_index(*depths.get(row)?, *depths.get(column)?);
    from_fn(|row| from_fn(|column| orbit_index(row, column).unwrap_or(usize::MAX)))
}

impl ModelCube<'_> {
    fn orbit(&self, (row, column): Site) -> &[u8; 32] {
        &self.cube[self.orbit_indices[row][column]].0
    }

    /// The edge whose piece is at each place of a half.
    fn edges(&self, (column, half): Half) -> [u8; 12] {
        let (orbit, geometry) = (self.orbit((0, column)), &*GEOMETRY);
        geometry.halves[half]
            .map(|place| geometry.edge_at[usize::from(orbit[usize::from(place) % 32]) % 32])
    }

    /// The reverse of [`Self::edges`].
    fn places(&self, half: Half) -> [u8; 16] {
        let mut places = [0; 16];
        for (edge, at) in self.edges(half).into_iter().zip(0..) {
            places[usize::from(edge) % 16] = at;
        }
        places
    }
}

/// A feature, ready to be read.
pub(super) struct FeatureReader {
    pub feature: Feature,
    /// For a feature that is a mask: its orbit, the place of each bit, and the pieces that set it.
    site: Site,
    pub places: Vec<u8>,
    pieces: u32,
}

impl Feature {
    /// The number of its variants.
    pub fn variants(self) -> usize {
        match self {
            // An odd number of flips is the wrong parity.
            Self::WingFlips(_) | Self::MidgeFlips(_) => 1 << 11,
            Self::Four(..) => FOURS,
            _ => 1,
        }
    }
}

impl FeatureReader {
    pub fn new(feature: Feature) -> Self {
        let on = |site: Site, is_kept: &dyn Fn(Face) -> bool| -> Vec<u8> {
            // Obliques below the diagonal are taken a quarter on, which lines up the bars.
            let shift = u8::from(site.0 > site.1);
            let places =
                (0..PLACES as u8).filter(|place| is_kept(Face::ALL[usize::from(place / 4)]));
            places.map(|place| place & !3 | (place + shift) & 3).collect()
        };
        let (site, places, pieces) = match feature {
            Feature::Colours(site, axis) => (
                site,
                on(site, &|face| axis == Axis::X || face.axis() != Axis::X),
                on(site, &|face| face.axis() == axis),
            ),
            Feature::Sides(site, axis) | Feature::Order(site, axis) => {
                (site, on(site, &|face| face.axis() == axis), on(site, &|face| face == axis.face()))
            }
            Feature::WingFlips(column) | Feature::MidgeFlips(column) => {
                ((0, column), GEOMETRY.halves.concat(), GEOMETRY.halves[0].to_vec())
            }
            _ => ((0, 0), Vec::new(), Vec::new()),
        };
        let pieces = pieces.iter().fold(0, |mask, piece| mask | 1 << piece);
        Self { feature, site, places, pieces }
    }

    /// Its width, in units of four bits.
    pub fn nibbles(&self) -> usize {
        match self.feature {
            Feature::WingParity(_) | Feature::CornerParity(_) => 1,
            Feature::Pairs(_, _, edges) => edges,
            Feature::Four(..) | Feature::Order(..) => 8,
            _ => self.places.len() / 4,
        }
    }

    /// Its value, in the variant that a solved cube has at home.
    pub fn read(&self, cube: ModelCube) -> u64 {
        let mut value = [0];
        self.add_variants(cube, 0, &mut value);
        value[0]
    }

    /// Sets its bits, from bit `shift`, in the word of each variant.
    pub fn add_variants(&self, cube: ModelCube, shift: usize, words: &mut [u64]) {
        let value = match self.feature {
            Feature::WingParity(column) => {
                is_odd(cube.orbit((0, column))[..PLACES].iter().copied()).into()
            }
            Feature::CornerParity(column) => {
                let corners = GEOMETRY.corners.map(|places| {
                    GEOMETRY.corner_at[usize::from(cube.orbit((0, 0))[usize::from(places[0])])]
                });
                (is_odd(corners) != is_odd(cube.edges((column, 0)))).into()
            }
            Feature::Pairs(from, to, count) => {
                let (edges, places, order) = (cube.edges(from), cube.places(to), order(count));
                order[..count].iter().rev().fold(0, |word, &edge| {
                    word << 4 | position(order, places[usize::from(edges[edge])].into())
                })
            }
            Feature::Order(..) => {
                let number = |&place: &u8| self.number(cube.orbit(self.site)[usize::from(place)]);
                self.places.iter().rev().map(number).fold(0, |word, own| word << 4 | own)
            }
            Feature::Four(from, to) => {
                let (from, to) = (cube.places(from), cube.places(to));
                // The word is four nibbles of places in `from`, then four of places in `to`.
                let both: [u64; 16] =
                    from_fn(|edge| (u64::from(from[edge]) | u64::from(to[edge]) << 16) << shift);
                let mut words = words.iter_mut();
                for a in (3..12).rev() {
                    for b in (2..a).rev() {
                        for c in (1..b).rev() {
                            let three = both[a] << 12 | both[b] << 8 | both[c] << 4;
                            for (d, word) in both[..c].iter().rev().zip(&mut words) {
                                *word |= three | d;
                            }
                        }
                    }
                }
                return;
            }
            _ => {
                let orbit = cube.orbit(self.site);
                self.places.iter().rev().fold(0, |mask, &place| {
                    mask << 1 | u64::from(self.pieces >> (orbit[usize::from(place) % 32] % 32) & 1)
                })
            }
        };
        if self.feature.variants() == 1 || words.len() == 1 {
            for word in words {
                *word |= value << shift;
            }
            return;
        }
        let bits = self.mates(cube).map(|bits| u64::from(bits) << shift);
        // Bit k of a variant flips edge k, and edge 11 with it to keep the parity. The changes for
        // the low five bits and for the high six are worked out apart, and then combined.
        let [columns, rows]: [[u64; 64]; 2] = [0, 5].map(|first| {
            from_fn(|set| members(set as u32).fold(0, |sum, k| sum ^ bits[first + k] ^ bits[11]))
        });
        for (words, row) in words.chunks_mut(32).zip(rows) {
            for (word, column) in words.iter_mut().zip(columns) {
                *word |= value << shift ^ row ^ column;
            }
        }
    }

    /// Where a place comes among its own.
    fn number(&self, place: u8) -> u64 {
        self.places.iter().position(|&own| own == place).unwrap_or(0) as u64
    }

    /// For a mask of flips: the two bits of each edge.
    pub fn mates(&self, cube: ModelCube) -> [u32; 12] {
        let mut bits = [0; 12];
        for (bit, &place) in self.places.iter().enumerate() {
            let piece = cube.orbit(self.site)[usize::from(place)];
            bits[usize::from(GEOMETRY.edge_at[usize::from(piece)])] |= 1 << bit;
        }
        bits
    }

    /// For each nibble and each value of it, what it adds to the feature after a move, by exclusive
    /// or. `cube` is the solved cube after that move.
    pub fn images(&self, cube: ModelCube) -> Vec<[u64; 16]> {
        let each = |image: &dyn Fn(usize, usize) -> u64| {
            (0..self.nibbles()).map(|nibble| from_fn(|value| image(nibble, value))).collect()
        };
        match self.feature {
            Feature::WingParity(_) | Feature::CornerParity(_) => {
                let change = self.read(cube);
                each(&|_, value| value as u64 ^ change)
            }
            Feature::Pairs(from, to, count) => {
                let (from, to, order) = (cube.places(from), cube.places(to), order(count));
                let after =
                    |places: [u8; 16], k: usize| position(order, places[order[k % 12]].into());
                each(&|nibble, value| after(to, value) << (4 * after(from, nibble)))
            }
            Feature::Order(..) => {
                let sources = self.read(cube);
                let end = |nibble| (0..8).find(|k| sources >> (4 * k) & 15 == nibble as u64);
                each(&|nibble, value| (value as u64) << (4 * end(nibble).unwrap_or(0)))
            }
            Feature::Four(from, to) => {
                let places = [cube.places(from), cube.places(to)];
                each(&|nibble, value| u64::from(places[nibble / 4][value]) << (4 * nibble))
            }
            _ => {
                let sources =
                    self.places.iter().map(|&place| cube.orbit(self.site)[usize::from(place)]);
                let mut bit_from = [0; PLACES];
                for (bit, source) in sources.enumerate() {
                    bit_from[usize::from(source)] = 1 << bit;
                }
                each(&|nibble, value| {
                    members(value as u32)
                        .map(|k| bit_from[usize::from(self.places[4 * nibble + k])])
                        .sum()
                })
            }
        }
    }
}

fn order(edges: usize) -> &'static [usize; 12] {
    if edges == 12 { &EDGES_BY_SLICE } else { &EDGES_BY_LAYER }
}

/// Where an edge comes in an order.
pub(super) fn position(order: &[usize; 12], edge: usize) -> u64 {
    order.iter().position(|&other| other == edge).unwrap_or(0) as u64
}
