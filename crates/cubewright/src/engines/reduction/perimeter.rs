//! The perimeter of a phase: a hash table of the states that are nearest to its goal.
//!
//! Each of a phase's distance tables sees only some of the cube, so a beam that they steer is drawn to
//! states in which every term is nearly done, but by different moves. This table sees all the terms
//! at once, and picks out the states that truly are.

use super::coordinate::{TermWords, WordCoordinate, mixed};
use crate::budget;
use crate::error::Result;
use crate::platform::Buffer;
use crate::platform::simd::{Kernel, apart, fetch};
use crate::platform::threads::parallel::*;
use crate::search::breadth_first;
use crate::work::Meter;

/// An entry is 28 bits of tag from its key, and in these 4 its distance plus one. 0 is a free slot.
const DISTANCES: u32 = 15;
/// The slots that a key may be in, which share a cache line.
const WAYS: usize = 4;
pub(super) type PerimeterBucket = [u32; WAYS];

/// The states that one task expands, and that all threads expand between two writes.
const TASK: usize = 128;
const ROUND: usize = 1 << 13;
/// About how many times as many states each distance has as the one before, in turns and in
/// quarter turns.
const GROWTH: [usize; 2] = [12, 6];

/// The bucket of a key, and its tag.
#[inline(always)]
pub(super) fn place(buckets: &[PerimeterBucket], key: u64) -> (usize, u32) {
    let key = mixed(key, 0);
    ((((key >> 32) * buckets.len() as u64) >> 32) as usize, key as u32 & !DISTANCES)
}

/// The distance of the state with this place. About one lookup in 10⁸ is a hash collision.
#[inline(always)]
pub(super) fn distance(buckets: &[PerimeterBucket], (bucket, tag): (usize, u32)) -> Option<u32> {
    let [a, b, c, d] = buckets[bucket].map(|entry| (entry ^ tag).wrapping_sub(1));
    Some(a.min(b).min(c.min(d))).filter(|&distance| distance < DISTANCES)
}

/// Fills `buckets` buckets, nearest states first. A state whose bucket is full is left out, and
/// that is rare except at the last distance.
pub(super) fn build(
    kernel: impl Kernel,
    coordinates: &[&WordCoordinate],
    goals: &[TermWords],
    buckets: usize,
    meter: &Meter,
) -> Result<Buffer<PerimeterBucket>> {
    // The levels of the search take about as much again as the table.
    let bytes = 2 * (buckets * size_of::<PerimeterBucket>()) as u64;
    let _room = budget::reserve(bytes, "a table", meter.cancel())?;
    let mut table = Buffer::<PerimeterBucket>::zeroed(buckets)?;
    // A level is large, so it holds just `terms` words for each state, one after another.
    let (terms, moves) = (coordinates.len(), coordinates[0].move_table.moves);
    let child_keys = |states: &[u64]| {
        kernel.enter(
            #[inline(always)]
            || {
                let mut keys = vec![0; states.len() / terms * moves];
                for (k, coordinate) in coordinates.iter().enumerate() {
                    let (words, indices) = coordinate.children(states.chunks(terms).map(|s| s[k]));
                    for ((key, word), index) in keys.iter_mut().zip(words).zip(indices) {
                        *key = mixed(*key, coordinate.key(word, index));
                    }
                }
                keys
            },
        )
    };
    let insert = |table: &mut [PerimeterBucket], key, moves: usize| {
        let (bucket, tag) = place(table, key);
        let is_new = distance(table, (bucket, tag)).is_none();
        let free = table[bucket].iter_mut().find(|slot| is_new && **slot == 0);
        free.map(|slot| *slot = tag | (moves as u32 + 1)).is_some()
    };

    for goal in goals {
        let keys = coordinates.iter().zip(goal).map(|(c, &word)| c.key(word, c.index_of(word)));
        insert(&mut table, keys.fold(0, mixed), 0);
    }
    let capacity = buckets * WAYS * 3 / 4;
    let mut room = capacity;
    let goals = goals.iter().flat_map(|goal| &goal[..terms]).copied().collect();
    let ((costs, masks), mut is_last) = (coordinates[0].move_table.by_cost(), false);
    breadth_first(goals, costs, |level, cost, distance, next| {
        if room == 0 || distance >= DISTANCES as usize {
            return Ok(());
        }
        // Children that will take most of the room are stored, but not expanded.
        is_last |= level.len() / terms * GROWTH[costs.len() - 1] > room;
        for round in level.chunks(ROUND * terms) {
            let tasks: Vec<Vec<u64>> = round.par_chunks(TASK * terms).map(child_keys).collect();
            let mut added = 0;
            for (states, keys) in round.chunks(TASK * terms).zip(&tasks) {
                apart(|| {
                    for &key in keys {
                        fetch(&table, place(&table, key).0);
                    }
                    for (k, &key) in keys.iter().enumerate() {
                        if masks[cost.start] >> (k % moves) & 1 == 1
                            && insert(&mut table, key, distance)
                        {
                            added += 1;
                            let words = coordinates.iter().zip(&states[k / moves * terms..]);
                            let child = words.map(|(c, &word)| c.move_table.child(word, k % moves));
                            next.extend(child.take(if is_last { 0 } else { terms }));
                        }
                    }
                });
            }
            meter.advance(added as f64 / capacity as f64)?;
            room = room.saturating_sub(added);
            if room == 0 {
                next.clear();
                break;
            }
        }
        Ok(())
    })
    .map(|()| table)
}
