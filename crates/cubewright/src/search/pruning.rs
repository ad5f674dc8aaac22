//! A pruning table at 2 or 4 bits a state, and the breadth-first search that fills it in.
//!
//! An entry is the distance modulo 3 or 15, or all ones for a state that cannot reach a goal. A move
//! changes the distance by at most its cost, so the entry and a neighbour's distance give the rest.
//!
//! It keeps its own loop, which needs no list of states. For the 3,674,160 states of the 2×2×2 on
//! one thread it took 0.20 s, and the shared [`pruning_table`](super::pruning_table) took 0.41 s. To
//! measure that again, time `zone table corners` and `tables build` from an empty cache, each with
//! size 2, qtm and one thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Coordinate, Generators, OrbitValue, Problem};
use crate::budget;
use crate::error::{Result, refuse};
use crate::platform::simd::{fetch, prefetch};
use crate::platform::threads::parallel::*;
use crate::platform::{Buffer, Table};
use crate::resources::Resources;
use crate::tables::Cache;
use crate::work::Meter;

/// The dearest move whose effect 4 bits can tell.
pub(super) const MOST_COST: usize = 7;
/// A table starts with this many counts: how many states are at each distance.
pub(super) const COUNTS: usize = 256;
/// Starting threads takes longer than building a table of fewer states than this.
const LEAST_SHARED: f64 = 1e5;
/// A thread's task is rows with about this many states, but at most that many rows.
const TASK_STATES: usize = 32_768;
const TASK_ROWS: usize = 2048;

pub(crate) struct PruningTable {
    pub coordinate: Coordinate,
    generators: Arc<Generators>,
    bits: usize,
    table: Table<u64>,
}

impl PruningTable {
    /// The bytes that a table would take.
    pub(super) fn size(states: f64, bits: usize) -> f64 {
        states * bits as f64 / 8.0 + (8 * COUNTS) as f64
    }

    /// Builds the table, or loads it if it `is_stored`. 2 bits need moves that all cost 1.
    pub(super) fn new(
        problem: &Problem,
        coordinate: Coordinate,
        bits: usize,
        is_stored: bool,
        resources: &Resources,
    ) -> Result<Self> {
        if coordinate.len() * bits as f64 >= usize::MAX as f64 {
            refuse!(Limit, "this machine cannot address a table of {} states", coordinate.len());
        }
        let (name, cache) = (
            format!("{}-{:016x}-{bits}.v1", problem.family, coordinate.fingerprint(problem)),
            if is_stored { resources.cache.clone() } else { Cache::in_memory() },
        );
        let mut work = resources.work.clone();
        work.set_threads(if coordinate.len() < LEAST_SHARED { 1 } else { work.builders });
        let goals = |mut visit: &mut dyn FnMut(usize)| coordinate.each_goal(problem, &mut visit);
        let table = cache.table(&name, &work, |meter| match bits {
            2 => build::<2>(&problem.generators, &coordinate, goals, meter),
            _ => build::<4>(&problem.generators, &coordinate, goals, meter),
        })?;
        Ok(Self { coordinate, generators: problem.generators.clone(), bits, table })
    }

    /// How many states are at each distance, from 0.
    pub fn counts(&self) -> &[u64] {
        let counts = &self.table[..COUNTS];
        &counts[..counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1)]
    }

    pub fn bytes(&self) -> u64 {
        8 * self.table.len() as u64
    }

    #[inline(always)]
    fn entry(&self, position: usize) -> u8 {
        let bit = position * self.bits;
        (self.table[COUNTS + bit / 64] >> (bit % 64)) as u8 & self.modulus()
    }

    #[inline(always)]
    fn modulus(&self) -> u8 {
        (1 << self.bits) - 1
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, position: usize) {
        fetch(&self.table, COUNTS + position * self.bits / 64);
    }

    /// The distance at a position that is one move from a state at distance `known`.
    #[inline(always)]
    pub fn beside(&self, position: usize, known: u8) -> u8 {
        /// A multiple of both moduli, which keeps a difference of bytes from going below 0.
        const CIRCLES: u32 = 3 * 5 * 17;
        // The distance is the one within `reach` of `known` that is congruent to the entry.
        let (known, reach) = (u32::from(known), u32::from(self.modulus() / 2));
        let above_least = u32::from(self.entry(position)) + CIRCLES + reach - known;
        (known + if self.bits == 2 { above_least % 3 } else { above_least % 15 } - reach) as u8
    }

    /// The moves of a shortest way to a goal, if there is any way.
    pub fn descend(&self, mut values: Vec<OrbitValue>) -> Option<Vec<u16>> {
        let (modulus, Self { coordinate, generators, .. }) = (self.modulus(), self);
        let mut entry = Some(self.entry(coordinate.position(&values))).filter(|&e| e != modulus)?;
        let mut path = Vec::new();
        loop {
            let lower = |turn: usize| (entry + modulus - generators.cost(turn) as u8) % modulus;
            let is_down = |&&turn: &&usize| {
                self.entry(coordinate.position_after(&values, turn)) == lower(turn)
            };
            let Some(&turn) = generators.essential().iter().find(is_down) else {
                return Some(path);
            };
            entry = lower(turn);
            coordinate.turn(&mut values, turn);
            path.push(turn as u16);
        }
    }

    pub fn distance(&self, values: Vec<OrbitValue>) -> Option<usize> {
        if self.table[usize::from(self.modulus())..][..MOST_COST].iter().all(|&count| count == 0) {
            // No distance is large enough to have wrapped round.
            let entry = self.entry(self.coordinate.position(&values));
            return (entry != self.modulus()).then_some(entry.into());
        }
        Some(self.descend(values)?.iter().map(|&turn| self.generators.cost(turn.into())).sum())
    }
}

/// Each row has a byte of *history*. This bit says that all its states have been reached. Bit `k`
/// of the rest says that it has states at `k + 1` less than the distance being filled in.
const FULL: u8 = 128;

/// One round of the breadth-first search. Each thread fills in rows of its own, from the rows that
/// are a move away, so the table is read and written a row at a time.
struct TableRound<'a, const BITS: usize> {
    generators: &'a Generators,
    coordinate: &'a Coordinate,
    words: &'a [AtomicU64],
    histories: &'a [u8],
    columns: usize,
    distance: usize,
    /// Whether each state not yet reached looks for a neighbour that was. Otherwise the states that
    /// were last reached mark their neighbours, which is quicker while they are few.
    is_backward: bool,
}

#[derive(Default)]
struct RowBuffers {
    values: Vec<OrbitValue>,
    sources: Vec<(usize, usize, usize)>,
    open: Vec<u16>,
    reached: Vec<u64>,
}

impl<const BITS: usize> TableRound<'_, BITS> {
    /// The entry of a state not yet reached.
    const OPEN: u64 = (1 << BITS) - 1;
    /// The lowest bit of each entry in a word.
    const ONES: u64 = u64::MAX / Self::OPEN;
    const PER_WORD: usize = 64 / BITS;

    /// Each word of a row: the column of its first entry, which may wrap below 0, and the lowest
    /// bit of each of the row's entries that equals `entry`.
    #[inline(always)]
    fn matches(&self, row: usize, entry: u64) -> impl Iterator<Item = (usize, u64)> {
        let (start, end) = (row * self.columns, (row + 1) * self.columns);
        let (first, last) = (start / Self::PER_WORD, (end - 1) / Self::PER_WORD);
        self.words[first..=last].iter().zip(first..).map(move |(word, at)| {
            let mut differs = word.load(Relaxed) ^ (entry * Self::ONES);
            differs |= differs >> 1;
            differs |= if BITS >= 4 { differs >> 2 } else { 0 };
            differs |= if BITS == 8 { differs >> 4 } else { 0 };
            let mut equal = !differs & Self::ONES;
            equal &= if at == first { u64::MAX << (start * BITS % 64) } else { u64::MAX };
            equal &= if at == last { u64::MAX >> (63 - (end * BITS - 1) % 64) } else { u64::MAX };
            ((at * Self::PER_WORD).wrapping_sub(start), equal)
        })
    }

    #[inline(always)]
    fn each_column(&self, row: usize, entry: u64, mut visit: impl FnMut(usize)) {
        for (column, mut equal) in self.matches(row, entry) {
            while equal != 0 {
                visit(column.wrapping_add(equal.trailing_zeros() as usize / BITS));
                equal &= equal - 1;
            }
        }
    }

    /// Lists the moves that lead to rows with states at the right distance, with those rows and
    /// their outer parts, and returns this row's outer part.
    fn find_sources(&self, row: usize, scratch: &mut RowBuffers) -> usize {
        let (last, others) =
            self.coordinate.orbits.split_last().expect("there is an orbit, or no state is open");
        let (outer, mut rest) = (row % last.outers(), row / last.outers());
        scratch.values.resize(others.len(), [0; 2]);
        for (orbit, value) in others.iter().zip(&mut scratch.values).rev() {
            let number = rest % orbit.len();
            *value = [number / orbit.inners(), number % orbit.inners()].map(|part| part as u32);
            rest /= orbit.len();
        }
        scratch.sources.clear();
        for &turn in self.generators.essential() {
            let next = last.row_after(outer, turn).0;
            let source =
                self.coordinate.position_after(&scratch.values, turn) * last.outers() + next;
            if self.histories[source] >> (self.generators.cost(turn) - 1) & 1 == 1 {
                prefetch(self.words, source * self.columns / Self::PER_WORD);
                scratch.sources.push((turn, source, next));
            }
        }
        outer
    }

    /// Fills in a row's states at this distance. Gives their number, and the row's next history.
    fn fill(&self, row: usize, scratch: &mut RowBuffers) -> (u64, u8) {
        let history = self.histories[row];
        let aged = (history << 1 & !FULL) | (history & FULL);
        if history & FULL != 0 {
            return (0, aged);
        }
        let outer = self.find_sources(row, scratch);
        let RowBuffers { sources, open, reached, .. } = scratch;
        if sources.is_empty() {
            return (0, aged);
        }
        let last = self.coordinate.orbits.last().expect("there is an orbit, or no state is open");
        let before = |turn: usize| (self.distance - self.generators.cost(turn)) as u64 % Self::OPEN;
        let offset = row * self.columns % Self::PER_WORD;
        reached.clear();
        reached.resize((offset + self.columns).div_ceil(Self::PER_WORD), 0);
        let bit =
            |column: usize| ((offset + column) / Self::PER_WORD, (offset + column) * BITS % 64);
        if self.is_backward {
            open.clear();
            self.each_column(row, Self::OPEN, |column| open.push(column as u16));
            for &(turn, source, _) in sources.iter() {
                let (way, wanted, mut kept) = (last.row_after(outer, turn).1, before(turn), 0);
                for k in 0..open.len() {
                    let column = usize::from(open[k]);
                    let at = (source * self.columns + usize::from(way[column])) * BITS;
                    let is_hit =
                        self.words[at / 64].load(Relaxed) >> (at % 64) & Self::OPEN == wanted;
                    reached[bit(column).0] |= u64::from(is_hit) << bit(column).1;
                    open[kept] = column as u16;
                    kept += usize::from(!is_hit);
                }
                open.truncate(kept);
            }
        } else {
            for &(turn, source, their_outer) in sources.iter() {
                let way = last.row_after(their_outer, self.generators.inverse(turn)).1;
                self.each_column(source, before(turn), |column| {
                    let (word, shift) = bit(way[column].into());
                    reached[word] |= 1 << shift;
                });
            }
        }
        let (mut count, mut left) = (0, 0);
        let words = &self.words[row * self.columns / Self::PER_WORD..];
        for (((_, open), &reached), word) in
            self.matches(row, Self::OPEN).zip(reached.iter()).zip(words)
        {
            let new = open & reached;
            if new != 0 {
                // A word at the end of a row is shared with the next, so this must be atomic.
                word.fetch_and(!(new * (Self::OPEN - self.distance as u64 % Self::OPEN)), Relaxed);
            }
            (count, left) = (count + u64::from(new.count_ones()), left | open & !new);
        }
        (count, aged | u8::from(count > 0) | if left == 0 { FULL } else { 0 })
    }
}

/// The counts, and then the entries. At 8 bits an entry is the distance itself.
pub(super) fn build<const BITS: usize>(
    generators: &Generators,
    coordinate: &Coordinate,
    each_goal: impl FnOnce(&mut dyn FnMut(usize)),
    meter: &Meter,
) -> Result<Buffer<u64>> {
    let (states, columns) =
        (coordinate.len() as usize, coordinate.orbits.last().map_or(1, |last| last.inners()));
    let bytes = PruningTable::size(coordinate.len(), BITS) as u64 + 2 * (states / columns) as u64;
    let _room = budget::reserve(bytes, "a table", meter.cancel())?;
    let mut table = Buffer::zeroed(COUNTS + (states * BITS).div_ceil(64))?;
    table[COUNTS..].fill(u64::MAX);
    let (mut histories, mut counts) = (vec![0; states / columns], vec![0]);
    each_goal(&mut |position| {
        let (word, shift) = (&mut table[COUNTS + position * BITS / 64], position * BITS % 64);
        counts[0] += *word >> shift & 1;
        *word &= !(TableRound::<BITS>::OPEN << shift);
        histories[position / columns] = 1;
    });
    let dearest = generators.dearest();
    let (mut next, rows_a_task) = (histories.clone(), (TASK_STATES / columns).clamp(1, TASK_ROWS));
    loop {
        let recent: u64 = counts.iter().rev().take(dearest).sum();
        let open = states as u64 - counts.iter().sum::<u64>();
        if recent == 0 || open == 0 {
            break;
        }
        if counts.len() + MOST_COST >= COUNTS {
            refuse!(Limit, "some states are more than {} moves away", counts.len());
        }
        let round = TableRound::<BITS> {
            generators,
            coordinate,
            words: &table.shared()[COUNTS..],
            histories: &histories,
            columns,
            distance: counts.len(),
            is_backward: open < 2 * recent,
        };
        let task = |scratch: &mut RowBuffers, (task, rows): (usize, &mut [u8])| {
            let mut found = 0;
            for (history, row) in rows.iter_mut().zip(task * rows_a_task..) {
                let count;
                (count, *history) = round.fill(row, scratch);
                found += count;
            }
            meter.advance(found as f64 / states as f64).map(|()| found)
        };
        let tasks = next.par_chunks_mut(rows_a_task).enumerate();
        counts.push(tasks.map_init(RowBuffers::default, task).sum::<Result<u64>>()?);
        std::mem::swap(&mut histories, &mut next);
    }
    table[..counts.len()].copy_from_slice(&counts);
    Ok(table)
}
