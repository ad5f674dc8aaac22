//! The breadth-first search, and the pruning table that it makes for any coordinate.

use std::convert::Infallible;
use std::ops::Range;

use crate::platform::simd;

/// In a pruning table, the entry of a value from which no goal can be reached.
pub(crate) const UNREACHED: u8 = u8::MAX;

/// Meets states in the order of their distance from `starts`, by moves with these costs.
///
/// `expand(parents, moves, distance, found)` makes those moves from those states, which leads to
/// `distance`, and adds to `found` each result that it has not met before. So the caller chooses
/// what remembers the states, and may work in batches or on threads. The search ends when nothing
/// new is found, or when `expand` fails.
#[inline(always)]
pub(crate) fn breadth_first<S, E>(
    starts: Vec<S>,
    costs: &[u16],
    mut expand: impl FnMut(&[S], Range<usize>, usize, &mut Vec<S>) -> Result<(), E>,
) -> Result<(), E> {
    let (groups, dearest) = groups(costs);
    // The levels that a move can still lead on from, the latest first.
    let (mut levels, mut distance, mut last_found) = (vec![starts], 0, 0);
    while distance < last_found + dearest {
        let mut found = Vec::new();
        distance += 1;
        for (cost, moves) in &groups {
            if let Some(parents) = levels.get(cost - 1).filter(|level| !level.is_empty()) {
                expand(parents, moves.clone(), distance, &mut found)?;
            }
        }
        last_found = if found.is_empty() { last_found } else { distance };
        levels.insert(0, found);
        levels.truncate(dearest);
    }
    Ok(())
}

/// The runs of moves of one cost, which are made together, each with that cost; and the greatest.
fn groups(costs: &[u16]) -> (Vec<(usize, Range<usize>)>, usize) {
    let mut groups: Vec<(usize, Range<usize>)> = Vec::new();
    for alike in costs.chunk_by(|a, b| a == b) {
        let first = groups.last().map_or(0, |group| group.1.end);
        groups.push((alike[0].into(), first..first + alike.len()));
    }
    (groups, costs.iter().copied().max().unwrap_or(0).into())
}

/// [`breadth_first`], a state and a move at a time. `child(state, move, distance)` gives the result
/// if it is new.
#[inline(always)]
pub(crate) fn flood<S>(
    starts: Vec<S>,
    costs: &[u16],
    mut child: impl FnMut(&S, usize, usize) -> Option<S>,
) {
    let Ok(()) = breadth_first(starts, costs, |parents, moves, distance, found| {
        for parents in parents.chunks(256) {
            simd::apart(
                #[inline(always)]
                || {
                    for parent in parents {
                        for turn in moves.clone() {
                            if let Some(state) = child(parent, turn, distance) {
                                found.push(state);
                            }
                        }
                    }
                },
            );
        }
        Ok::<(), Infallible>(())
    });
}

/// For each of the `count` values of a coordinate, its distance from the nearest of `goals`, a byte
/// each. A distance over 254 is given as 254.
///
/// A state is whatever `after` can move: the coordinate's value, its digits, or a whole puzzle.
pub(crate) fn pruning_table<S>(
    count: usize,
    mut goals: Vec<S>,
    costs: &[u16],
    coordinate: impl Fn(&S) -> usize,
    after: impl Fn(&S, usize) -> S,
) -> Vec<u8> {
    let mut table = vec![UNREACHED; count];
    goals.retain(|goal| std::mem::replace(&mut table[coordinate(goal)], 0) == UNREACHED);
    flood(goals, costs, |state, turn, distance| {
        let next = after(state, turn);
        let entry = &mut table[coordinate(&next)];
        (*entry == UNREACHED).then(|| {
            *entry = distance.min(usize::from(UNREACHED - 1)) as u8;
            next
        })
    });
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_follow_the_costs() {
        // On a ring of 14, a step of 2 costs 3 and a step of 6 costs 4.
        let table = pruning_table(14, vec![0], &[3, 4], |&k| k, |k, turn| (k + [2, 6][turn]) % 14);
        let (even, odd): (Vec<u8>, Vec<u8>) =
            table.chunks(2).map(|pair| (pair[0], pair[1])).unzip();
        assert_eq!((even, odd), (vec![0, 3, 6, 4, 7, 10, 8], vec![UNREACHED; 7]));
    }
}
