//! Numbers the values of features densely, so that they can index tables.

use std::array::from_fn;
use std::sync::LazyLock;

use super::features::{EDGES_BY_SLICE, FOURS, position};
use super::layout::GEOMETRY;
use crate::cube::{Axis, Symmetry};
use crate::platform::simd::members;

/// The orders of four things, and the ways to choose four of eight.
const ORDERS: usize = 24;
const FOURS_OF_EIGHT: usize = 70;
/// A mask is ranked in two halves of up to this many bits.
const HALF_BITS: u32 = 12;
const HALVES: usize = 1 << HALF_BITS;

/// A way to number the values of a feature.
pub(super) enum Ranking {
    /// The value of this many low bits.
    Bits(u32),
    /// A byte, by a list.
    Byte(Box<[u32; 256]>, usize),
    /// A mask with a fixed number of bits set: the sum of one number for each half of it.
    Mask { width: u32, halves: Box<[[u32; HALVES]; 2]>, count: usize },
    /// A permutation of 8.
    Eight,
    /// One of some such permutations, by a list.
    Listed(Vec<u16>, usize),
    /// An even permutation of 12, up to symmetry.
    Twelve,
    /// Two lists of four places, up to putting both in another order.
    Four,
}

impl Ranking {
    pub fn orders(values: &[u64]) -> Self {
        let mut ranks = vec![0; Self::Eight.count()];
        for (rank, &value) in values.iter().enumerate() {
            ranks[LISTS.of_eight(value)] = rank as u16;
        }
        Self::Listed(ranks, values.len())
    }

    pub fn byte(mut values: Vec<u64>) -> Self {
        values.sort_unstable();
        let rank = |byte| values.binary_search(&(byte as u64)).unwrap_or(0) as u32;
        Self::Byte(Box::new(from_fn(rank)), values.len())
    }

    pub fn mask(width: u32, set: u32) -> Self {
        let (mut halves, mut lows, mut count) = (Box::new([[0; HALVES]; 2]), [0; 32], 0);
        for low in 0..HALVES {
            halves[0][low] = lows[low.count_ones() as usize];
            lows[low.count_ones() as usize] += 1;
        }
        for high in 0..1usize << (width - HALF_BITS) {
            halves[1][high] = count;
            count += set.checked_sub(high.count_ones()).map_or(0, |rest| lows[rest as usize]);
        }
        Self::Mask { width, halves, count: count as usize }
    }

    pub fn count(&self) -> usize {
        match *self {
            Self::Bits(bits) => 1 << bits,
            Self::Byte(_, count) | Self::Listed(_, count) | Self::Mask { count, .. } => count,
            Self::Eight => FOURS_OF_EIGHT * ORDERS * ORDERS,
            Self::Twelve => TWELVE.classes * Self::Eight.count() / 2,
            Self::Four => FOURS * FOURS * ORDERS,
        }
    }

    /// Appends to each index, as its last digit, the rank of the feature at bit `shift` of its word.
    #[inline(always)]
    pub fn extend(&self, words: &[u64], shift: usize, indices: &mut [u32], found: impl Fn(u32)) {
        let count = self.count() as u32;
        macro_rules! each {
            (|$value:ident| $rank:expr) => {
                for (index, word) in indices.iter_mut().zip(words) {
                    let $value = word >> shift;
                    *index = *index * count + $rank as u32;
                    found(*index);
                }
            };
        }
        match self {
            Self::Bits(_) => each!(|value| value as u32 & (count - 1)),
            Self::Byte(ranks, _) => each!(|value| ranks[usize::from(value as u8)]),
            Self::Mask { width, halves, .. } => {
                let top = ((1 << (width - HALF_BITS)) - 1) % HALVES;
                each!(|value| halves[0][value as usize % HALVES]
                    + halves[1][(value >> HALF_BITS) as usize & top])
            }
            Self::Eight => {
                let lists = &*LISTS;
                each!(|value| lists.of_eight(value))
            }
            Self::Listed(ranks, _) => {
                let lists = &*LISTS;
                each!(|value| ranks[lists.of_eight(value)])
            }
            Self::Four => {
                let lists = &*LISTS;
                each!(|value| {
                    let ((a, first), (b, second)) = (lists.of(value), lists.of(value >> 16));
                    (a * FOURS + b) * ORDERS + usize::from(lists.relative[first][second])
                })
            }
            Self::Twelve => {
                let (lists, twelve) = (&*LISTS, &*TWELVE);
                each!(|value| twelve.rank(lists, value))
            }
        }
    }
}

/// Lists of four different numbers below 12, one in each nibble.
struct Lists {
    /// The rank of the list's set, times 32, plus the rank of its order.
    ranks: Box<[u16; 1 << 16]>,
    /// The order of one list once another is sorted with it.
    relative: [[u8; 32]; 32],
    /// The sets, as masks.
    sets: Vec<u32>,
    all: Vec<u64>,
}

static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    let orders = (0..256).map(|k| [k >> 6, k >> 4 & 3, k >> 2 & 3, k & 3]);
    let orders: Vec<[usize; 4]> =
        orders.filter(|order| (0..4).all(|k| order.contains(&k))).collect();
    let sets: Vec<u32> = (0..1u32 << 12).filter(|set| set.count_ones() == 4).collect();
    let (mut ranks, mut all) = (vec![0; 1 << 16], Vec::new());
    for (set_rank, &set) in sets.iter().enumerate() {
        let items: Vec<usize> = members(set).collect();
        for (order_rank, order) in orders.iter().enumerate() {
            let list = order.iter().rev().fold(0, |list, &k| list << 4 | items[k]);
            ranks[list] = (32 * set_rank + order_rank) as u16;
            all.push(list as u64);
        }
    }
    let relative = from_fn(|first| {
        from_fn(|second| {
            let mut sorted = [0; 4];
            for (at, item) in orders[first % ORDERS].into_iter().zip(orders[second % ORDERS]) {
                sorted[at] = item;
            }
            orders.binary_search(&sorted).expect("every order is listed") as u8
        })
    });
    Lists { ranks: ranks.try_into().expect("the length is right"), relative, sets, all }
});

impl Lists {
    /// The ranks of the set and of the order of the list in the low 16 bits.
    #[inline(always)]
    fn of(&self, list: u64) -> (usize, usize) {
        let ranks = usize::from(self.ranks[usize::from(list as u16)]);
        (ranks / 32, ranks % 32)
    }

    /// The rank of the permutation of 8 in the low 32 bits.
    #[inline(always)]
    fn of_eight(&self, list: u64) -> usize {
        let ((set, first), (_, second)) = (self.of(list), self.of(list >> 16));
        (set * ORDERS + first) * ORDERS + second
    }
}

/// Pairings of twelve edges, under the eight symmetries that keep R and L, and low places low.
/// Each keeps the first four places together, so those four alone nearly always pick the symmetry.
struct Twelve {
    classes: usize,
    /// For the first four places, by their ranks in [`Lists`].
    heads: Vec<PairingHead>,
    /// For each symmetry and each byte of the other eight places, what it adds to them.
    tails: [[[u32; 256]; 4]; 8],
    /// For two sets that share nothing, the rank of the second among what the first leaves. The
    /// length is [`FOURS`] rounded up to a power of two, so that a mask does for a bounds check.
    rests: Vec<[u8; 512]>,
}

#[derive(Clone, Copy, Default)]
struct PairingHead {
    class: u16,
    /// The symmetries that take it to the least of its class, and that one's set.
    symmetries: u8,
    set: u16,
}

static TWELVE: LazyLock<Twelve> = LazyLock::new(|| {
    let (lists, halves) = (&*LISTS, GEOMETRY.halves);
    let symmetries =
        Symmetry::all().filter(|symmetry| symmetry.map_face(Axis::X.face()).axis() == Axis::X);
    let maps: Vec<[u64; 12]> = (symmetries.map(Symmetry::destinations))
        .filter(|places| halves[0].contains(&places[usize::from(halves[0][0])]))
        .map(|places| {
            let image =
                |edge: usize| GEOMETRY.edge_at[usize::from(places[usize::from(halves[0][edge])])];
            EDGES_BY_SLICE.map(|edge| position(&EDGES_BY_SLICE, image(edge).into()))
        })
        .collect();
    let image = |map: &[u64; 12], word: u64, places: std::ops::Range<usize>| -> u64 {
        let value = |k: usize| (word >> (4 * (k - places.start)) & 15) as usize % 12;
        places.clone().map(|k| map[value(k)] << (4 * map[k])).sum()
    };
    let images = |list: u64| -> [u64; 8] { from_fn(|k| image(&maps[k], list, 0..4)) };
    let mut least = lists.all.clone();
    least.retain(|&list| images(list).iter().all(|&other| list <= other));
    least.sort_unstable();
    let mut heads = vec![PairingHead::default(); FOURS * 32];
    for &list in &lists.all {
        let images = images(list);
        let first = images.into_iter().fold(list, u64::min);
        heads[usize::from(lists.ranks[list as usize])] = PairingHead {
            class: least.binary_search(&first).expect("it is the least of its class") as u16,
            symmetries: (0..8).map(|k| u8::from(images[k] == first) << k).sum(),
            set: lists.of(first).0 as u16,
        };
    }
    let tails = from_fn(|k| {
        from_fn(|at| {
            from_fn(|byte| (image(&maps[k], byte as u64, 4 + 2 * at..6 + 2 * at) >> 16) as u32)
        })
    });
    let rests = lists.sets.iter().map(|first| {
        let mut ranks = [0; 512];
        let apart = lists.sets.iter().enumerate().filter(|&(_, second)| first & second == 0);
        for ((second, _), rank) in apart.zip(0..) {
            ranks[second] = rank;
        }
        ranks
    });
    Twelve { classes: least.len(), heads, tails, rests: rests.collect() }
});

impl Twelve {
    #[inline(always)]
    fn rank(&self, lists: &Lists, pairing: u64) -> usize {
        let head = self.heads[usize::from(lists.ranks[usize::from(pairing as u16)])];
        let bytes = ((pairing >> 16) as u32).to_le_bytes();
        let mut tail = u32::MAX;
        for symmetry in members(head.symmetries.into()) {
            let images = &self.tails[symmetry % 8];
            tail = tail.min((0..4).fold(0, |sum, at| sum | images[at][usize::from(bytes[at])]));
        }
        let ((set, second), (_, third)) = (lists.of(tail.into()), lists.of((tail >> 16).into()));
        let rest = usize::from(self.rests[usize::from(head.set)][set % 512]);
        // The parity settles the order of the last two.
        ((usize::from(head.class) * FOURS_OF_EIGHT + rest) * ORDERS + second) * (ORDERS / 2)
            + third / 2
    }
}
