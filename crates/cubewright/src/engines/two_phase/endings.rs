//! The table of phase 1: every way to finish it in the last few moves, filed by coset.
//!
//! A pruning table would lead the search down those moves one cache miss at a time. This one
//! answers with the moves themselves, its *endings*, so phase 1 meets in the middle.
//!
//! The table is a directory of buckets, followed by the endings in the order of their buckets.
//! A directory word is `start << 32 | filter`: where the bucket's endings start, and a Bloom filter
//! that most absent indices fail.

use crate::platform::threads::parallel::*;

use super::axial::Axial;
use super::cosets::{CosetTables, INDICES, PhaseOneCoset};
use super::rules::{BITS, NO_MOVE, TwoPhaseRules};
use crate::error::Result;
use crate::platform::Buffer;
use crate::platform::simd::{self, Kernel, Lanes, Portable, members};
use crate::work::Meter;

/// The dimensions of a table.
#[derive(Clone, Copy, Debug)]
pub(super) struct EndingLayout {
    /// The longest endings, at most [`Ending::LONGEST`].
    pub depth: usize,
    /// A bucket holds `1 << bucket_bits` indices: 5 to 8.
    pub bucket_bits: u32,
}

impl EndingLayout {
    fn buckets(self) -> usize {
        INDICES >> self.bucket_bits
    }

    #[inline(always)]
    fn bucket(self, index: u32) -> usize {
        (index >> self.bucket_bits) as usize
    }

    /// The two bits that an index sets in its bucket's filter: one, if there is a bit for each.
    #[inline(always)]
    fn filter(self, index: u32) -> u64 {
        1 << (index % 32) | 1 << ((index >> (self.bucket_bits - 5)) % 32)
    }
}

/// One way to finish phase 1.
///
/// | bits | hold |
/// |---|---|
/// | 0..45 | nine generators, the first lowest, padded with [`NO_MOVE`] |
/// | 45..49 | the boundary that it ends with |
/// | 49..55 | its first axial move; or if it is shorter than the table's depth, 48 + its length |
/// | 55 | whether it is the last of its bucket |
/// | 56..64 | the low byte of its index |
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct Ending(u64);

impl Ending {
    const LONGEST: usize = 9;
    const MOVE_BITS: u64 = (1 << Self::BOUNDARY_SHIFT) - 1;
    const BOUNDARY_SHIFT: usize = BITS * Self::LONGEST;
    const FIRST_MOVE_SHIFT: usize = 49;
    const LAST: u64 = 1 << 55;
    const INDEX_SHIFT: usize = 56;

    /// The mask of [`Self::first_move`] that picks the endings of this length, below the table's depth.
    pub fn of_length(length: usize) -> u64 {
        1 << (Axial::COUNT + length)
    }

    #[inline(always)]
    pub fn first_move(self) -> u32 {
        (self.0 >> Self::FIRST_MOVE_SHIFT) as u32 % 64
    }

    #[inline(always)]
    pub fn boundary(self) -> usize {
        (self.0 >> Self::BOUNDARY_SHIFT) as usize % 16
    }

    #[inline(always)]
    pub fn is_last(self) -> bool {
        self.0 & Self::LAST != 0
    }

    pub fn generators(self) -> impl Iterator<Item = usize> {
        let padded = (0..Self::LONGEST).map(move |k| (self.0 >> (BITS * k)) as usize % 32);
        padded.filter(|&generator| generator != NO_MOVE)
    }

    /// The places of a cube's pieces after these moves.
    #[inline(always)]
    pub fn apply(self, kernel: impl Kernel, rules: &TwoPhaseRules, cube: Lanes) -> Lanes {
        let pair = |k: usize| rules.pairs[(self.0 >> (2 * BITS * k)) as usize % 1024];
        let (front, back) = (kernel.shuffle(pair(0), pair(1)), kernel.shuffle(pair(2), pair(3)));
        let last = rules.effects[(self.0 >> (8 * BITS)) as usize % 32];
        kernel.shuffle(kernel.shuffle(cube, front), kernel.shuffle(back, last))
    }
}

/// A table, split into its parts.
#[derive(Clone, Copy)]
pub(super) struct EndingTable<'a> {
    pub layout: EndingLayout,
    directory: &'a [u64],
    endings: &'a [u64],
}

impl<'a> EndingTable<'a> {
    pub fn new(layout: EndingLayout, table: &'a [u64]) -> Self {
        let (directory, endings) = table.split_at(layout.buckets());
        Self { layout, directory, endings }
    }

    #[inline(always)]
    pub fn prefetch_bucket(&self, index: u32) {
        simd::prefetch(self.directory, self.layout.bucket(index));
    }

    /// Where the index's bucket starts, and whether it may hold the index.
    #[inline(always)]
    pub fn locate(&self, index: u32) -> (u32, bool) {
        let (word, filter) = (self.directory[self.layout.bucket(index)], self.layout.filter(index));
        ((word >> 32) as u32, word & filter == filter)
    }

    #[inline(always)]
    pub fn prefetch_endings(&self, start: u32) {
        simd::fetch(self.endings, start as usize);
        // A bucket has only a few endings, but they may run into the next cache line.
        simd::fetch(self.endings, start as usize + 5);
    }

    /// Visits a bucket that is not empty, saying of each ending whether it is for this index.
    #[inline(always)]
    pub fn scan(&self, start: u32, index: u32, mut visit: impl FnMut(Ending, bool)) {
        for &word in &self.endings[start as usize..] {
            visit(Ending(word), (word >> Ending::INDEX_SHIFT) as u8 == index as u8);
            if Ending(word).is_last() {
                break;
            }
        }
    }
}

/// Lists endings by playing them backwards from the solved cube. It follows the spelling of
/// [`super::axial`], whose state the shared depth-first search does not keep.
struct EndingLister<'a> {
    rules: &'a TwoPhaseRules,
    cosets: &'a CosetTables,
    layout: EndingLayout,
    /// The generator that undoes each generator.
    undo: Vec<u64>,
}

/// An ending, as far as it has been played backwards.
#[derive(Clone, Copy)]
struct PartialEnding {
    coset: PhaseOneCoset,
    state: Axial,
    generators: u64,
    length: usize,
    boundary: usize,
}

/// An ending's bucket, and its word in the table.
type FiledEnding = (u32, u64);

impl EndingLister<'_> {
    #[inline(always)]
    fn extend(&self, partial: PartialEnding, generator: usize) -> PartialEnding {
        PartialEnding {
            coset: self.cosets.after(partial.coset, generator),
            state: self.rules.one.next(partial.state, generator),
            generators: (partial.generators << BITS | self.undo[generator]) & Ending::MOVE_BITS,
            length: partial.length + 1,
            boundary: partial.boundary,
        }
    }

    /// The ending that is just a boundary.
    fn start(&self, boundary: usize) -> PartialEnding {
        let coset = self.cosets.of(Portable, Lanes::IDENTITY);
        let generators = Ending::MOVE_BITS;
        let solved = PartialEnding { coset, state: Axial::START, generators, length: 0, boundary };
        let axial = self.rules.boundaries[boundary].axial.inverse();
        let spelling = self.rules.one.spelling(axial);
        let partial = spelling.fold(solved, |partial, generator| self.extend(partial, generator));
        PartialEnding { state: axial.sealed(), ..partial }
    }

    /// Lists an ending if its twist is the least of its class: the others are its symmetric images.
    #[inline(always)]
    fn keep(&self, partial: PartialEnding, list: &mut Vec<FiledEnding>) {
        if let (index, 0) = self.cosets.indices_after(partial.coset)(NO_MOVE) {
            let PartialEnding { length, state, .. } = partial;
            let is_short = length < self.layout.depth;
            let first_move = if is_short { Axial::COUNT + length } else { state.inverse().index() };
            let word = partial.generators
                | (partial.boundary as u64) << Ending::BOUNDARY_SHIFT
                | (first_move as u64) << Ending::FIRST_MOVE_SHIFT
                | u64::from(index) << Ending::INDEX_SHIFT;
            list.push((self.layout.bucket(index) as u32, word));
        }
    }

    /// Lists every longer ending that finishes with this one.
    fn descend(&self, partial: PartialEnding, list: &mut Vec<FiledEnding>) {
        let mut generators = self.rules.one.follow(partial.state);
        if partial.length + 1 == self.layout.depth {
            generators &= self.cosets.moves_to_least_twist(partial.coset);
        }
        for child in members(generators).map(|generator| self.extend(partial, generator)) {
            self.keep(child, list);
            if child.length < self.layout.depth {
                self.descend(child, list);
            }
        }
    }
}

pub(super) fn build(
    rules: &TwoPhaseRules,
    cosets: &CosetTables,
    layout: EndingLayout,
    meter: &Meter,
) -> Result<Buffer<u64>> {
    let undo = |axial: &Axial| rules.one.spelling(axial.inverse()).next().unwrap_or(NO_MOVE) as u64;
    let undo = rules.one.generators.iter().map(undo).collect();
    let lister = &EndingLister { rules, cosets, layout, undo };

    let mut shortest: Vec<FiledEnding> = Vec::new();
    let boundaries = Vec::from_iter((0..rules.boundaries.len()).map(|k| lister.start(k)));
    let children = |&start: &PartialEnding| {
        members(rules.one.follow(start.state)).map(move |generator| lister.extend(start, generator))
    };
    let tasks = Vec::from_iter(boundaries[1..].iter().flat_map(children));
    for &partial in boundaries.iter().chain(&tasks) {
        lister.keep(partial, &mut shortest);
    }
    let list = |&partial: &PartialEnding| {
        let mut list = Vec::new();
        lister.descend(partial, &mut list);
        list.shrink_to_fit();
        meter.advance(0.5 / tasks.len() as f64).map(|()| list)
    };
    let mut lists = tasks.par_iter().map(list).collect::<Result<Vec<_>>>()?;
    lists.push(shortest);
    file(layout, lists, meter)
}

/// A counting sort of the entries into their buckets.
fn file(layout: EndingLayout, lists: Vec<Vec<FiledEnding>>, meter: &Meter) -> Result<Buffer<u64>> {
    /// How many entries ahead the memory is prefetched.
    const AHEAD: usize = 16;
    let count: usize = lists.iter().map(Vec::len).sum();
    let mut table = Buffer::<u64>::zeroed(layout.buckets() + count)?;
    let (directory, endings) = table.split_at_mut(layout.buckets());
    let bucket_at =
        |list: &[FiledEnding], k: usize| list.get(k).map_or(0, |&(bucket, _)| bucket as usize);

    for list in &lists {
        simd::apart(|| {
            for (k, &(bucket, _)) in list.iter().enumerate() {
                simd::prefetch(directory, bucket_at(list, k + AHEAD));
                directory[bucket as usize] += 1 << 32;
            }
        });
    }
    // Each word now gets where its bucket ends, and comes down to its start as the bucket fills.
    let mut end = 0;
    for word in directory.iter_mut() {
        end += *word;
        *word = end;
    }
    for list in lists {
        simd::apart(|| {
            for (k, &(bucket, ending)) in list.iter().enumerate() {
                simd::prefetch(directory, bucket_at(&list, k + 2 * AHEAD));
                let coming = (directory[bucket_at(&list, k + AHEAD)] >> 32) as usize;
                simd::prefetch(endings, coming.wrapping_sub(1));
                let word = &mut directory[bucket as usize];
                let last = if *word as u32 == 0 { Ending::LAST } else { 0 };
                *word = (*word - (1 << 32)) | layout.filter((ending >> Ending::INDEX_SHIFT) as u32);
                endings[(*word >> 32) as usize] = ending | last;
            }
        });
        meter.advance(0.5 * list.len() as f64 / count as f64)?;
    }
    Ok(table)
}
