//! Builds a pruning table by breadth-first search on whole matrices of bits.
//!
//! A class of corners has a matrix: a row for each placing of the edges, and a column for each of
//! their flips. A move permutes the rows, and apart from that the columns. So a step gathers 64
//! rows from a neighbouring class, transposes them, and gathers 2,048 words: 64 entries at a time,
//! all within the cache.
//!
//! That fills about 16 times as many entries a second as the shared builder. To measure it again on
//! one thread, time `tables build --optimal --memory 330MiB`, which adds 1,022 million entries to a
//! cache that has the smaller tables, and `zone table corners`, which has 88 million.

use crate::budget;
use crate::platform::threads::parallel::*;

use super::coordinates::TierCoordinates;
use crate::engines::cubies::{FLIPS, SYMMETRIES, in_kernel};
use crate::error::{Result, refuse};
use crate::platform::Buffer;
use crate::platform::simd::{Kernel, Lanes, Portable, prefetch, with_kernel};
use crate::work::Meter;

const WORDS: usize = FLIPS / 64;
/// The places of the E slice, as a mask of edges.
const E_SLICE: usize = 0xf00;
/// The distances up to this take no time to fill, so the meter leaves them out.
const QUICK: usize = 4;

type BitRow = [u64; WORDS];
type BitBlock = [BitRow; 64];

/// The bits of a word whose numbers lack bit `k`.
const LOW: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// Transposes each of the block's 32 squares of 64 by 64 bits.
#[inline(always)]
fn transpose(block: &mut BitBlock) {
    for (k, mask) in LOW.into_iter().enumerate() {
        for rows in block.chunks_exact_mut(2 << k) {
            let (upper, lower) = rows.split_at_mut(1 << k);
            for (a, b) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
                let swapped = (*a >> (1 << k) ^ *b) & mask;
                (*a, *b) = (*a ^ swapped << (1 << k), *b ^ swapped);
            }
        }
    }
}

/// The row whose bit `k` is bit `k ^ by` of this one.
#[inline(always)]
fn exchanged(row: &BitRow, by: usize) -> BitRow {
    let mut row: BitRow = std::array::from_fn(|word| row[(word ^ (by / 64)) % WORDS]);
    for (k, mask) in LOW.into_iter().enumerate().filter(|(k, _)| by >> k & 1 == 1) {
        for word in &mut row {
            *word = (*word & mask) << (1 << k) | *word >> (1 << k) & mask;
        }
    }
    row
}

/// What one move, followed by one symmetry, does to a matrix.
struct MatrixMove {
    /// For each row, the row that it comes from.
    rows: Vec<u16>,
    /// For each word of a transposed block, the word that it comes from.
    columns: Vec<u16>,
    /// Whether the symmetry exchanges the R–L and F–B axes.
    is_skew: bool,
}

struct MatrixMoves {
    /// For each class, its neighbours: each a class and the step to it.
    neighbours: Vec<Vec<(usize, usize)>>,
    steps: Vec<MatrixMove>,
    /// For each row, the flips that a skew symmetry gives its edges. Apart from those, which are
    /// the same after any move, the columns are permuted alike in every row.
    skews: Vec<usize>,
}

impl MatrixMoves {
    fn new(coordinates: &TierCoordinates, moves: &[Lanes]) -> Self {
        let word = |flip: usize| flip % 64 * WORDS + flip / 64;
        let step = |(step, [rows, flips]): (usize, [Vec<u32>; 2])| {
            let mut columns = vec![0; FLIPS];
            for (flip, image) in flips.into_iter().enumerate() {
                columns[word(flip)] = word(image as usize) as u16;
            }
            let rows = rows.iter().map(|&edges| (edges as usize / FLIPS) as u16).collect();
            MatrixMove { rows, columns, is_skew: coordinates.is_skew[step % SYMMETRIES] }
        };
        let skew = |&cube: &Lanes| (Portable.masks(cube)[0] as usize ^ E_SLICE) % FLIPS;
        Self {
            neighbours: coordinates.neighbours(moves),
            steps: coordinates.steps(moves).into_iter().enumerate().map(step).collect(),
            skews: coordinates.row_cubes.iter().map(skew).collect(),
        }
    }

    /// Hands `store` each row of a class with the entries that are at most one move from `known`.
    #[inline(always)]
    fn advance(
        &self,
        class: usize,
        known: &[Option<&[BitRow]>],
        [block, straight, skew]: &mut [BitBlock; 3],
        mut store: impl FnMut(usize, BitRow),
    ) {
        let source = |&(other, step): &(usize, usize)| Some((known[other]?, &self.steps[step]));
        let sources: Vec<_> = self.neighbours[class].iter().filter_map(source).collect();
        for first in (0..self.skews.len()).step_by(64) {
            (*straight, *skew) = ([[0; WORDS]; 64], [[0; WORDS]; 64]);
            for (k, &(matrix, step)) in sources.iter().enumerate() {
                // While one source is gathered, the rows of the next are prefetched.
                let (coming, next) = sources[(k + 1) % sources.len()];
                let mut ahead =
                    next.rows.iter().skip(first + if k + 1 == sources.len() { 64 } else { 0 });
                let mut any = 0;
                for (row, &source) in block.iter_mut().zip(&step.rows[first..]) {
                    *row = matrix[usize::from(source)];
                    any = row.iter().fold(any, |any, word| any | word);
                }
                if any != 0 {
                    transpose(block);
                }
                let (words, sum) =
                    (block.as_flattened(), if step.is_skew { &mut *skew } else { &mut *straight });
                for (row, columns) in sum.iter_mut().zip(step.columns.as_chunks::<WORDS>().0) {
                    if let Some(&source) = ahead.next() {
                        for line in (0..WORDS).step_by(8) {
                            prefetch(coming.as_flattened(), usize::from(source) * WORDS + line);
                        }
                    }
                    if any != 0 {
                        for (word, &from) in row.iter_mut().zip(columns) {
                            *word |= words[usize::from(from) % FLIPS];
                        }
                    }
                }
            }
            transpose(straight);
            transpose(skew);
            for ((row, straight), skew) in (first..self.skews.len()).zip(&*straight).zip(&*skew) {
                let skew = exchanged(skew, self.skews[row]);
                let own = known[class].map_or([0; WORDS], |own| own[row]);
                store(row, std::array::from_fn(|word| straight[word] | skew[word] | own[word]));
            }
        }
    }
}

/// The table: for each 64 entries, a word of their low bits and then one of their high bits.
/// It fails unless it finds `counts` cosets at each distance.
pub(super) fn build(
    coordinates: &TierCoordinates,
    moves: &[Lanes],
    counts: &[u64],
    meter: &Meter,
) -> Result<Buffer<[u64; 2]>> {
    let (plan, classes, rows) =
        (MatrixMoves::new(coordinates, moves), coordinates.class_cubes.len(), coordinates.rows);
    let _room = budget::reserve(16 * (classes * rows * WORDS) as u64, "a table", meter.cancel())?;
    let mut table = Buffer::<[u64; 2]>::zeroed(classes * rows * WORDS)?;
    // Each class has two matrices meanwhile. One holds what is within the last distance, and the
    // other gets what is within the next.
    let matrices = bytemuck::cast_slice_mut::<_, BitRow>(&mut table).chunks_mut(2 * rows);
    let (mut known, mut next): (Vec<_>, Vec<_>) = matrices.map(|m| m.split_at_mut(rows)).unzip();
    // They trade places at each distance, and the last must be written to the second.
    if counts.len() % 2 == 1 {
        std::mem::swap(&mut known, &mut next);
    }
    let goal = coordinates.goal();
    known[goal / rows][goal % rows][0] = 1;
    let (mut sizes, mut total) = (vec![0; classes], 1);
    sizes[goal / rows] = 1;

    for (distance, &expected) in counts.iter().enumerate().skip(1) {
        let is_last = distance + 1 == counts.len();
        let sources: Vec<Option<&[BitRow]>> =
            (0..classes).map(|class| (sizes[class] > 0).then_some(&*known[class])).collect();
        let fill = |blocks: &mut Box<[BitBlock; 3]>,
                    (class, matrix): (usize, &mut &mut [BitRow])| {
            let mut size = 0;
            let is_near = plan.neighbours[class].iter().any(|&(other, _)| sources[other].is_some());
            if is_near || sources[class].is_some() {
                with_kernel!(kernel => in_kernel!(kernel, {
                    plan.advance(class, &sources, blocks, #[inline(always)] |row, words| {
                        for (old, new) in matrix[row].iter_mut().zip(words) {
                            size += u64::from(new.count_ones());
                            // `old` is what is within two moves less. The table needs that too.
                            *old = if is_last { *old ^ new } else { new };
                        }
                    })
                }));
            }
            let share = f64::from(distance > QUICK) / (classes * (counts.len() - 1 - QUICK)) as f64;
            meter.advance(share).map(|()| size)
        };
        let scratch = || Box::new([[[0; WORDS]; 64]; 3]);
        sizes = next.par_iter_mut().enumerate().map_init(scratch, fill).collect::<Result<_>>()?;
        let within = coordinates.cosets(sizes.iter().copied());
        let found = within - std::mem::replace(&mut total, within);
        if found != expected {
            let fault = format!("{found} cosets at distance {distance}, not {expected}");
            refuse!(Internal, "a new table has {fault}: this is a bug, or faulty memory");
        }
        std::mem::swap(&mut known, &mut next);
    }

    // With `last` the greatest distance, one matrix has the cosets within `last - 1`, and the other
    // those at `last - 1` or `last`. Entries 0 to 3 are: nearer, `last - 1`, `last`, and beyond.
    table.par_chunks_mut(rows * WORDS).for_each_init(Vec::new, |copy: &mut Vec<u64>, class| {
        copy.clear();
        copy.extend_from_slice(class.as_flattened());
        let (middle, difference) = copy.split_at(rows * WORDS);
        for ((entries, middle), difference) in class.iter_mut().zip(middle).zip(difference) {
            *entries = [!(middle ^ difference), !middle];
        }
    });
    Ok(table)
}
