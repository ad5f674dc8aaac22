//! Tables of *soft* distances: the moves from a word to the goal, less a credit for having many
//! ways there.
//!
//! A way of `k` moves weighs `base⁻ᵏ`, and a soft distance is the `k` whose weight is that of all
//! the shortest ways together. Whole distances tie nearly everywhere. These rank a beam's
//! candidates by how likely one of their ways is to suit the other tables too.

use std::array::from_fn;

use super::coordinate::{TermWords, WordCoordinate, WordMoves};
use crate::budget;
use crate::error::Result;
use crate::platform::Buffer;
use crate::platform::simd::{Kernel, apart, fetch};
use crate::platform::threads::parallel::*;
use crate::search::{UNREACHED, breadth_first};
use crate::work::Meter;

/// A table's units in one move, and in one quarter turn, so that both kinds are on about one scale.
pub(super) const UNIT: f32 = 16.0;
const QUARTER_UNIT: f32 = 11.0;

/// The highest distance in a table, and the mark of a word whose distance is not worked out yet.
const FARTHEST: u8 = 253;
const WAITING: u8 = 254;
/// About how much the mean soft distance grows with each move, in moves.
const GROWTH: f32 = 0.8;

/// The words that one task visits, and that all threads visit between two writes.
const TASK: usize = 128;
const ROUND: usize = 1 << 15;

/// Beyond `depth` moves, distances are only told apart as one more, or further.
pub(super) fn build(
    kernel: impl Kernel,
    coordinate: &WordCoordinate,
    goals: &[TermWords],
    depth: usize,
    meter: &Meter,
) -> Result<Buffer<u8>> {
    // With a base over the number of moves, the ways from a word weigh less than the goal.
    let WordMoves { moves, doubles, .. } = coordinate.move_table;
    let (costs, masks) = coordinate.move_table.by_cost();
    let base = 1.5 * (moves - doubles.count_ones() as usize) as f32;
    let unit = if doubles == 0 { UNIT } else { QUARTER_UNIT };
    let weight = |units: usize| base.powf(-(units as f32) / unit);
    let shares: [f32; 64] = from_fn(|turn| if doubles >> turn & 1 == 1 { 1.0 / base } else { 1.0 });
    let weights: [f32; 256] = from_fn(|k| if k <= FARTHEST.into() { weight(k) } else { 0.0 });
    // Each word's distance by way of its neighbours, and those by some moves that are not reached yet.
    let visit = |table: &[u8], task: &[(u64, u32)], turns: u64| {
        kernel.enter(
            #[inline(always)]
            || {
                let (words, indices) = coordinate.children(task.iter().map(|&(word, _)| word));
                prefetch_all(table, &indices);
                let (mut distances, mut unreached) = (Vec::with_capacity(task.len()), Vec::new());
                for (words, indices) in words.chunks(moves).zip(indices.chunks(moves)) {
                    let mut sum = 0.0;
                    for (turn, (&word, &index)) in words.iter().zip(indices).enumerate() {
                        let units = table[index as usize];
                        sum += weights[usize::from(units)] * shares[turn % 64];
                        if units == UNREACHED && turns >> turn & 1 == 1 {
                            unreached.push((word, index));
                        }
                    }
                    let units = unit * (1.0 - sum.log(base));
                    distances.push(((units + 0.5) as u8).clamp(1, FARTHEST));
                }
                (distances, unreached)
            },
        )
    };

    // The levels of the search take up to a few times as much as the table.
    let _room = budget::reserve(4 * coordinate.count() as u64, "a table", meter.cancel())?;
    let (mut table, mut mean) = (Buffer::zeroed(coordinate.count())?, 0.0);
    table.fill(UNREACHED);
    let mut goals: Vec<_> =
        goals.iter().map(|goal| (goal[0], coordinate.index_of(goal[0]))).collect();
    goals.retain(|&(_, index)| std::mem::replace(&mut table[index as usize], 0) == UNREACHED);
    breadth_first(goals, costs, |level, cost, next_depth, next| -> Result<()> {
        if next_depth > depth.saturating_add(1) {
            return Ok(());
        }
        let mut distances = Vec::with_capacity(level.len());
        for round in level.chunks(ROUND) {
            let tasks = round.par_chunks(TASK).map(|task| visit(&table, task, masks[cost.start]));
            let tasks: Vec<_> = tasks.collect();
            for (found, unreached) in tasks {
                distances.extend(found);
                apart(|| {
                    for &(_, index) in &unreached {
                        fetch(&table, index as usize);
                    }
                    for (word, index) in unreached {
                        if table[index as usize] == UNREACHED {
                            table[index as usize] = WAITING;
                            next.extend((next_depth <= depth).then_some((word, index)));
                        }
                    }
                });
            }
            meter.advance(round.len() as f64 / (costs.len() * coordinate.count()) as f64)?;
        }
        // The goals stay at 0.
        if next_depth > 1 && cost.start == 0 {
            for (&(_, index), &units) in level.iter().zip(&distances) {
                table[index as usize] = units;
            }
            mean = distances.into_iter().map(f64::from).sum::<f64>() / level.len() as f64;
        }
        Ok(())
    })?;
    if table.contains(&WAITING) {
        let beyond = |moves: f32| (mean as f32 + moves * GROWTH * unit).min(FARTHEST.into()) as u8;
        let (next, further) = (beyond(1.0), beyond(2.0));
        for units in table.iter_mut() {
            *units = match *units {
                WAITING => next,
                UNREACHED => further,
                known => known,
            };
        }
    }
    Ok(table)
}

/// Starts to load these entries.
#[inline(always)]
pub(super) fn prefetch_all(table: &[u8], indices: &[u32]) {
    for &index in indices {
        fetch(table, index as usize);
    }
}
