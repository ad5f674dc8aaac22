//! The Square-1's shapes with their moves, and its pruning tables.
//!
//! One pruning table has the order of the corners and which edges belong on top, and the other the
//! reverse. Renaming the pieces by a turn of either layer, or by their exchange, changes no distance.

use super::wedges::{SOLVED, Wedges, least, pairs, sliced, turned};
use crate::error::{Error, Result};
use crate::platform::Buffer;
use crate::platform::simd::{apart, prefetch};
use crate::search::{UNREACHED, breadth_first};
use crate::work::Meter;

/// The orders of 8 pieces that differ by more than a renaming, and the ways to pick 4 of 8.
const ORDERS: usize = 40_320 / 32;
const PICKS: usize = 70;

/// For each wedge: 0 on an edge, 1 on a corner's first half and 2 on its second.
fn outline(layer: [u8; 12]) -> [u8; 12] {
    std::array::from_fn(|k| u8::from(layer[k] < 8) + u8::from(layer[k] == layer[(k + 11) % 12]))
}

#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    /// The corners and the edges, each from 0 to 7, in the order of the shape's wedges.
    pieces: [[u8; 8]; 2],
    pub(super) shape: u8,
    /// Whether the two orders together are an odd permutation.
    is_odd: bool,
}

impl Position {
    /// The position after a move, which is what that makes of the pieces in order.
    #[inline(always)]
    pub(super) fn after(&self, step: &Self) -> Self {
        let pieces = [0, 1]
            .map(|kind| step.pieces[kind].map(|from| self.pieces[kind][usize::from(from & 7)]));
        Self { pieces, shape: step.shape, is_odd: self.is_odd != step.is_odd }
    }
}

/// The shapes with their moves, and the numbering of the tables.
pub(super) struct Coordinates {
    pub(super) outlines: Vec<Wedges>,
    pub(super) steps: Vec<Vec<Position>>,
    /// The turns and exchanges that leave each shape as it is.
    symmetries: Vec<Vec<Position>>,
    /// The rank of an order is the sum of a number for each half of it.
    halves: [Vec<u16>; 2],
    /// For each rank, twice the number of its class, and 1 more if renaming exchanges the layers.
    classes: Vec<u16>,
    examples: Vec<[u8; 8]>,
    picks: [u8; 256],
}

#[inline(always)]
fn half(pieces: &[u8]) -> usize {
    pieces.iter().fold(0, |number, &piece| number << 3 | usize::from(piece & 7))
}

impl Coordinates {
    pub(super) fn new() -> Self {
        let (halves, classes) = ([vec![0; 4096], vec![0; 4096]], vec![u16::MAX; 40_320]);
        let (outlines, steps, symmetries, examples) = Default::default();
        let mut this =
            Self { outlines, steps, symmetries, halves, classes, examples, picks: [0; 256] };
        this.position(SOLVED);
        while let Some(&outline) = this.outlines.get(this.steps.len()) {
            let in_order =
                Position { pieces: [[0, 1, 2, 3, 4, 5, 6, 7]; 2], ..Position::default() };
            let wedges = filled(outline, &in_order);
            let ends =
                pairs().filter(|pair| pair[0] < 6).filter_map(|pair| sliced(turned(wedges, pair)));
            let steps = ends.map(|end| this.position(end)).collect();
            this.steps.push(steps);
            let all = pairs()
                .flat_map(|pair| [wedges, [wedges[1], wedges[0]]].map(|own| turned(own, pair)));
            this.symmetries.push(
                all.filter(|own| own.map(self::outline) == outline)
                    .map(|own| this.read(own))
                    .collect(),
            );
        }
        let order = |rank: usize| {
            let mut left = vec![0, 1, 2, 3, 4, 5, 6, 7];
            [5040, 720, 120, 24, 6, 2, 1, 1].map(|unit| left.remove(rank / unit % left.len()))
        };
        for rank in 0..40_320 {
            let pieces = order(rank);
            this.halves[0][half(&pieces[..4])] = (rank / 24 * 24) as u16;
            this.halves[1][half(&pieces[4..])] = (rank % 24) as u16;
        }
        for rank in 0..40_320 {
            if this.classes[rank] == u16::MAX {
                for renaming in 0..32u8 {
                    let renamed = |piece: u8| {
                        (piece & 4 ^ renaming >> 2 & 4)
                            + (piece + (renaming >> (piece / 4 * 2))) % 4
                    };
                    let rank = this.rank(&order(rank).map(renamed));
                    this.classes[rank] = 2 * this.examples.len() as u16 + u16::from(renaming / 16);
                }
                this.examples.push(order(rank));
            }
        }
        for (mask, number) in (0..256usize).filter(|mask| mask.count_ones() == 4).zip(0..) {
            this.picks[mask] = number;
        }
        this
    }

    /// The position of some wedges. A shape that is new is added.
    fn position(&mut self, wedges: Wedges) -> Position {
        let own = least(wedges, outline).map(outline);
        self.outlines.extend((!self.outlines.contains(&own)).then_some(own));
        self.locate(wedges)
    }

    pub(super) fn locate(&self, wedges: Wedges) -> Position {
        self.read(least(wedges, outline))
    }

    /// The position of wedges that are turned as their shape is listed.
    fn read(&self, wedges: Wedges) -> Position {
        let shape =
            self.outlines.iter().position(|&own| own == wedges.map(outline)).unwrap_or_default()
                as u8;
        let (mut pieces, mut counts, mut is_odd) = ([[0; 8]; 2], [0; 2], false);
        for run in wedges.as_flattened().chunk_by(|a, b| a == b) {
            let (kind, piece) = (usize::from(run[0] / 8), run[0] % 8);
            is_odd ^= pieces[kind][..counts[kind]].iter().filter(|&&other| other > piece).count()
                % 2
                == 1;
            pieces[kind][counts[kind]] = piece;
            counts[kind] += 1;
        }
        Position { pieces, shape, is_odd }
    }

    #[inline(always)]
    fn rank(&self, pieces: &[u8; 8]) -> usize {
        usize::from(self.halves[0][half(&pieces[..4])] + self.halves[1][half(&pieces[4..])])
    }

    /// The index in the table that has the order of one kind of piece.
    #[inline(always)]
    pub(super) fn index(&self, position: &Position, kind: usize) -> usize {
        /// Multiplying by this gathers the lowest bit of each byte into the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let class = usize::from(self.classes[self.rank(&position.pieces[kind])]);
        let bottoms = u64::from_le_bytes(position.pieces[1 - kind]) >> 2 & (u64::MAX / 255);
        let mask = (bottoms.wrapping_mul(GATHER) >> 56) as usize ^ (class % 2 * 255);
        let row = 2 * usize::from(position.shape) + usize::from(position.is_odd);
        (row * ORDERS + class / 2) * PICKS + usize::from(self.picks[mask])
    }

    pub(super) fn build(&self, kind: usize, meter: &Meter) -> Result<Buffer<u8>> {
        let masks = Vec::from_iter((0..=255u8).filter(|mask| mask.count_ones() == 4));
        let mut table = Buffer::zeroed(2 * self.outlines.len() * ORDERS * PICKS)?;
        let position = |index: usize| {
            let (row, mask) = (index / PICKS / ORDERS, masks[index % PICKS]);
            let mut pieces = [self.examples[index / PICKS % ORDERS]; 2];
            pieces[1 - kind] = std::array::from_fn(|k| (mask >> k & 1) * 4);
            Position { pieces, shape: (row / 2) as u8, is_odd: row % 2 == 1 }
        };
        // A position of a symmetric shape has several indices, of which the search goes on from one.
        let reach = |table: &mut [u8], index: usize, distance: usize| {
            let own = position(index);
            for symmetry in &self.symmetries[usize::from(own.shape)] {
                table[self.index(&own.after(symmetry), kind)] = distance as u8;
            }
            index as u32
        };
        table.fill(UNREACHED);
        let (goal, mut indices) =
            (reach(&mut table, self.index(&self.locate(SOLVED), kind), 0), Vec::new());
        breadth_first(vec![goal], &[1], |parents, _, distance, found| {
            for parents in parents.chunks(4096) {
                for parents in parents.chunks(8) {
                    apart(|| {
                        for own in parents.iter().map(|&index| position(index as usize)) {
                            let children = self.steps[usize::from(own.shape)]
                                .iter()
                                .map(|step| self.index(&own.after(step), kind));
                            indices.extend(children.inspect(|&index| prefetch(&table, index)));
                        }
                        for index in indices.drain(..) {
                            found.extend(
                                (table[index] == UNREACHED)
                                    .then(|| reach(&mut table, index, distance)),
                            );
                        }
                    });
                }
                meter.advance(parents.len() as f64 / table.len() as f64)?;
            }
            Ok::<_, Error>(())
        })?;
        Ok(table)
    }
}

/// The wedges of a shape with the pieces of a position.
pub(super) fn filled(outline: Wedges, position: &Position) -> Wedges {
    let mut counts = [0; 2];
    outline.map(|layer| {
        layer.map(|part| {
            let kind = usize::from(part == 0);
            counts[kind] += usize::from(part != 2);
            position.pieces[kind][counts[kind] - 1] + 8 * kind as u8
        })
    })
}
