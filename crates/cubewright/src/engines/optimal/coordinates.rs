//! From a cube to its entry in a pruning table.
//!
//! The cube is viewed by the symmetry that makes its corners the least of their class. The entry
//! is then at that class, the row of its edges' places, and the column of their flips.

use super::tiers::{Halves, Tier};
use crate::cube::{Axis, Face};
use crate::engines::cubies::{
    self, CORNER_LANE, EDGE_MASKS, FLIPS, SYMMETRIES, TWISTS, Viewpoint, composed, flipped,
};
use crate::platform::simd::{Kernel, Lanes, Portable};

/// The places of the two edges of a diagonal of the E slice: 12 choose 2.
const PAIRS: usize = 66;
/// The ways to split the corners' places between the corners of U and of D: 8 choose 4.
const SPLITS: usize = 70;
/// A key is the mask of the slice's edges, or `PAIRS · rank + rank` for its two diagonals. This size
/// and the next are powers of two, so that no index needs a check.
const KEYS: usize = (PAIRS * PAIRS).next_power_of_two();
const CORNERS: usize = (TWISTS * SPLITS).next_power_of_two();
/// The masks of the first seven corners of a [`spread`] cube, which are in bits 0..4 and 8..11.
const CORNER_MASKS: usize = 1 << 11;

/// A cube with D's corners moved up to lanes 8 to 11, so that one bit marks them and the slice's
/// edges alike. Such cubes compose as any others do.
pub(super) fn spread(cube: Lanes) -> Lanes {
    let lane = |corner: u8| corner + (corner & 4);
    let mut spread = Lanes::IDENTITY;
    spread.0[..CORNER_LANE].copy_from_slice(&cube.0[..CORNER_LANE]);
    for (&byte, place) in cube.0[CORNER_LANE..][..8].iter().zip(0..) {
        spread.0[CORNER_LANE + usize::from(lane(place))] = byte & 0x30 | lane(byte & 7);
    }
    spread
}

/// For each edge, bit 4 if it is FL or BR.
const DIAGONAL: Lanes = {
    let mut lanes = [0; 32];
    (lanes[9], lanes[11]) = (16, 16);
    Lanes(lanes)
};

/// What a table sees of a cube, before any symmetry.
#[derive(Clone, Copy)]
pub(super) struct RawCoordinates {
    pub twist: usize,
    /// Which places hold corners of D, as far as the tier tells them apart.
    pub split: usize,
    pub flip: usize,
    /// Where the edges of the E slice are: see [`KEYS`].
    pub key: usize,
}

pub(super) struct TierCoordinates {
    pub has_diagonals: bool,
    pub splits: usize,
    pub rows: usize,
    /// The masks of seven corners, read in base 3, and as the number of a split.
    ternary: Box<[u16; CORNER_MASKS]>,
    split_numbers: Box<[u8; CORNER_MASKS]>,
    pair_ranks: Box<[u8; EDGE_MASKS]>,
    /// For each twist and split, `first << 4 | symmetry`, where `first` is its class's first row.
    classes: Box<[u32; CORNERS]>,
    /// The flips in each view, if the slice were in place.
    flip_views: Box<[[u16; SYMMETRIES]; FLIPS]>,
    /// For each key, `row << 11` in each view, with the flips that edges gain by being out of place.
    edge_views: Box<[[u32; SYMMETRIES]; KEYS]>,
    /// Whether each symmetry gives such flips, because it exchanges the other two axes.
    pub is_skew: [bool; SYMMETRIES],
    /// For each class and for each row, a cube that has it, not spread; and the size of each class.
    pub class_cubes: Vec<(Lanes, u64)>,
    pub row_cubes: Vec<Lanes>,
}

fn boxed<T: std::fmt::Debug, const N: usize>(item: impl FnMut(usize) -> T) -> Box<[T; N]> {
    (0..N).map(item).collect::<Box<[T]>>().try_into().expect("there are N items")
}

/// Zeros that cost nothing until they are touched.
fn zeroed<T: Clone + Default + std::fmt::Debug, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().expect("there are N items")
}

impl TierCoordinates {
    /// `moves` are the face turns, not spread.
    pub fn new(tier: &Tier, moves: &[Lanes]) -> Self {
        let seven = |mask: usize| mask & 15 | mask >> 4 & 0x70;
        // Splits that the tier does not tell apart become one: all of them, or complements.
        let merged = |mask: usize| match tier.corners {
            Halves::Mixed => 0b111,
            Halves::Apart => mask.min(mask ^ 0x7f),
            Halves::Home => mask,
        };
        let is_split = |&mask: &usize| matches!(mask.count_ones(), 3 | 4) && merged(mask) == mask;
        let splits: Vec<usize> = (0..128).filter(is_split).collect();
        let mut this = Self {
            has_diagonals: tier.edges != Halves::Mixed,
            splits: splits.len(),
            rows: tier.rows(),
            ternary: boxed(|mask| cubies::ternary(seven(mask))),
            split_numbers: boxed(|k| splits.binary_search(&merged(seven(k))).unwrap_or(0) as u8),
            pair_ranks: Box::new(cubies::mask_ranks(2).map(|rank| rank as u8)),
            classes: zeroed(),
            flip_views: zeroed(),
            edge_views: zeroed(),
            is_skew: [false; SYMMETRIES],
            class_cubes: Vec::new(),
            row_cubes: Vec::new(),
        };
        let viewpoints = Viewpoint::upright();
        this.is_skew = viewpoints.map(|view| view.symmetry.map_face(Face::R).axis() != Axis::X);
        let views = |this: &Self, cube| viewpoints.each_ref().map(|view| this.of(view.cube(cube)));
        this.flip_views = boxed(|flip| views(&this, flipped(flip)).map(|raw| raw.flip as u16));

        let edges = cubies::reachable(moves, KEYS, &|cube| this.of(cube).key);
        let edges = || (0..KEYS).filter_map(|key| Some((key, edges[key]?.unturned())));
        let mut rows = vec![0; KEYS];
        for (key, cube) in edges() {
            // With the diagonals either way round, a key shares its row with the exchanged key.
            let exchanged = key % PAIRS * PAIRS + key / PAIRS;
            if tier.edges == Halves::Apart && exchanged < key {
                rows[key] = rows[exchanged];
            } else {
                rows[key] = this.row_cubes.len();
                this.row_cubes.push(cube);
            }
        }
        for (key, cube) in edges() {
            this.edge_views[key] =
                views(&this, cube).map(|raw| (rows[raw.key] << 11 | raw.flip) as u32);
        }

        // Twists and splits change each by itself, under moves and under these symmetries.
        let twists = cubies::examples(moves, TWISTS, &|cube| this.of(cube).twist);
        let splits = cubies::examples(moves, this.splits, &|cube| this.of(cube).split);
        let split_views: Vec<_> =
            splits.iter().map(|&cube| views(&this, cube).map(|raw| raw.split)).collect();
        let images = twists.iter().flat_map(|&twisted| {
            let firsts = views(&this, twisted).map(|raw| raw.twist * this.splits);
            split_views.iter().map(move |splits| std::array::from_fn(|k| firsts[k] + splits[k]))
        });
        for (corners, packed) in cubies::symmetry_classes(images).into_iter().enumerate() {
            let (class, symmetry) = (packed as usize / SYMMETRIES, packed as usize % SYMMETRIES);
            if symmetry == 0 {
                let (twisted, placed) =
                    (twists[corners / this.splits], splits[corners % this.splits]);
                let cube = std::array::from_fn(|k| placed.0[k] & 15 | twisted.0[k] & 0x30);
                this.class_cubes.push((Lanes(cube), 0));
            }
            this.class_cubes[class].1 += 1;
            this.classes[corners] = (class * this.rows * SYMMETRIES + symmetry) as u32;
        }
        assert_eq!((this.class_cubes.len(), this.row_cubes.len()), (tier.classes(), tier.rows()));
        this
    }

    /// The coordinates of a cube that is not spread.
    pub fn of(&self, cube: Lanes) -> RawCoordinates {
        self.read(Portable, spread(cube), self.has_diagonals)
    }

    /// Those of a spread cube. `has_diagonals` is this table's, and best a constant.
    #[inline(always)]
    pub fn read(&self, kernel: impl Kernel, cube: Lanes, has_diagonals: bool) -> RawCoordinates {
        let [marked, ones, twos] = kernel.masks(cube);
        let (marked, ones, twos) = (marked as usize, ones as usize, twos as usize);
        let mut key = marked % EDGE_MASKS;
        if has_diagonals {
            let diagonal = kernel.masks(kernel.shuffle(DIAGONAL, cube))[1] as usize % EDGE_MASKS;
            key = usize::from(self.pair_ranks[key ^ diagonal]) * PAIRS
                + usize::from(self.pair_ranks[diagonal]);
        }
        let digits = |mask: usize| usize::from(self.ternary[(mask >> CORNER_LANE) % CORNER_MASKS]);
        let split = self.split_numbers[(marked >> CORNER_LANE) % CORNER_MASKS].into();
        RawCoordinates { twist: digits(ones) + 2 * digits(twos), split, flip: ones % FLIPS, key }
    }

    /// The number of the corners, and `key << 11 | flip`.
    #[inline(always)]
    pub fn packed(&self, raw: RawCoordinates) -> [u32; 2] {
        [(raw.twist * self.splits + raw.split) as u32, (raw.key * FLIPS + raw.flip) as u32]
    }

    /// `first << 4 | symmetry`: the first row of the corners' class, and what makes them its least.
    #[inline(always)]
    pub fn class(&self, corners: u32) -> u32 {
        self.classes[corners as usize % CORNERS]
    }

    /// `row << 11 | flip` for packed edges, in the view of a symmetry.
    #[inline(always)]
    pub fn edges(&self, edges: u32, symmetry: usize) -> usize {
        let (key, flip) = (edges as usize / FLIPS % KEYS, edges as usize % FLIPS);
        (self.edge_views[key][symmetry] ^ u32::from(self.flip_views[flip][symmetry])) as usize
    }

    /// Where the entry of a class and packed edges is: a pair of words, and a bit modulo 64.
    /// The larger tables have more than 2³² entries, but fewer pairs.
    #[inline(always)]
    pub fn locate(&self, [class, edges]: [u32; 2]) -> [u32; 2] {
        let edges = self.edges(edges, class as usize % SYMMETRIES) as u32;
        [class / SYMMETRIES as u32 * (FLIPS / 64) as u32 + edges / 64, edges]
    }

    /// Where a cube's entry is, as [`Self::locate`] gives it.
    #[inline(always)]
    pub fn position(&self, raw: RawCoordinates) -> [u32; 2] {
        let [corners, edges] = self.packed(raw);
        self.locate([self.class(corners), edges])
    }

    /// The row of the goal, counting through all classes. Its entry is the first.
    pub fn goal(&self) -> usize {
        self.position(self.of(Lanes::IDENTITY))[0] as usize / (FLIPS / 64)
    }

    /// How many cosets there are, given how many entries there are in each class.
    pub fn cosets(&self, sizes: impl Iterator<Item = u64>) -> u64 {
        sizes.zip(&self.class_cubes).map(|(size, class)| size * class.1).sum()
    }

    /// For each class and each of some moves, the class that it leads to and the step that goes there.
    pub fn neighbours(&self, moves: &[Lanes]) -> Vec<Vec<(usize, usize)>> {
        let neighbours = |&(cube, _): &(Lanes, u64)| {
            let neighbour = |(turn, &effect)| {
                let class = self.class(self.packed(self.of(composed(cube, effect)))[0]) as usize;
                (class / SYMMETRIES / self.rows, turn * SYMMETRIES + class % SYMMETRIES)
            };
            moves.iter().enumerate().map(neighbour).collect()
        };
        self.class_cubes.iter().map(neighbours).collect()
    }

    /// A *step* is one of some moves followed by a symmetry. For each, the `row << 11 | flip` that it
    /// makes of each row with no flips, and the flip that it makes of each flip of the goal's row.
    pub fn steps(&self, moves: &[Lanes]) -> Vec<[Vec<u32>; 2]> {
        let steps_of = |&effect: &Lanes| {
            let after = |cube| self.packed(self.of(composed(cube, effect)))[1];
            let rows = Vec::from_iter(self.row_cubes.iter().copied().map(after));
            let flips = Vec::from_iter((0..FLIPS).map(flipped).map(after));
            (0..SYMMETRIES).map(move |symmetry| {
                let viewed = |&edges: &u32| self.edges(edges, symmetry) as u32;
                let flips = flips.iter().map(|edges| viewed(edges) % FLIPS as u32);
                [rows.iter().map(viewed).collect(), flips.collect()]
            })
        };
        moves.iter().flat_map(steps_of).collect()
    }
}
