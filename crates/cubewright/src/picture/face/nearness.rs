//! How near a few pieces are to lying together as they should on a face, however the cube is held.

use std::sync::Arc;

use super::pose::{POSES, Poses, Slot, Step, Turn};
use crate::cube::{Metric, Size};
use crate::error::Result;
use crate::resources::Resources;

/// How much of the weight of all the states one move away a state has. Tuned by experiment.
const DAMPING: f32 = 0.85;
/// Scores grow faster than distances, so that no part of the face is left to the last.
const POWER: f32 = 1.5;

/// Some slots, and a score for each way in which the others can lie as seen from the first.
pub(super) struct Tuple {
    pub slots: Vec<usize>,
    scores: Arc<Vec<u8>>,
}

impl Tuple {
    /// Tuples that a quarter turn of F makes alike share one table.
    pub fn new(
        members: Vec<usize>,
        slots: &[Slot],
        size: Size,
        metric: Metric,
        resources: &Resources,
    ) -> Result<Self> {
        let own: Vec<Slot> = members.iter().map(|&slot| slots[slot]).collect();
        let shape: Vec<_> = (own.iter())
            .map(|slot| {
                (
                    slot.base.index(size),
                    Poses::get().relative[usize::from(own[0].home)][usize::from(slot.home)],
                )
            })
            .collect();
        let key = format!("nearness {size} {metric} {shape:?}");
        let build = || Ok(scores(&own, shape.iter().map(|part| part.1), size, metric));
        Ok(Self { slots: members, scores: resources.cache.shared(key, &resources.work, build)? })
    }

    /// 0 if the pieces lie together, and more the further they are from it.
    #[inline(always)]
    pub fn score(&self, relative: &[Step; 32], poses: &[u8; 64]) -> u32 {
        let pose = |slot: usize| usize::from(poses[slot % 64] % 32);
        let seen = &relative[pose(self.slots[0])];
        let digits = self.slots[1..].iter().map(|&slot| usize::from(seen[pose(slot)]));
        self.scores[digits.fold(0, |index, digit| index * POSES + digit)].into()
    }
}

/// A soft distance: minus the logarithm of the weight of all the ways to the goal, where each move
/// costs a constant factor. Unlike the length of the shortest way, it tells many ways from one,
/// and the more ways a tuple has, the likelier it is that one of them suits the other tuples too.
fn scores(slots: &[Slot], goal: impl Iterator<Item = u8>, size: Size, metric: Metric) -> Vec<u8> {
    let turns = Turn::all(size, metric, slots[0].base.cell(size));
    let steps: Vec<Vec<Step>> = slots[1..].iter().map(|slot| slot.steps(size, &turns)).collect();
    let goal = goal.skip(1).fold(0, |index, pose| index * POSES + usize::from(pose));
    let mut weights = vec![0f32; POSES.pow(steps.len() as u32)];
    weights[goal] = 1.0;
    let factor = DAMPING / turns.len() as f32;
    for _ in 0..if metric.counts_quarters() { 14 } else { 10 } {
        let mut sums = vec![0f32; weights.len()];
        (0..turns.len()).for_each(|turn| gather(&mut sums, &weights, &steps, turn));
        weights = sums.into_iter().map(|sum| sum * factor).collect();
        weights[goal] = 1.0;
    }
    let score = |weight: f32| (3.0 * (-weight.ln()).max(0.0).powf(POWER)).ceil() as u8;
    weights.into_iter().map(score).collect()
}

/// Adds to each sum the weight of the state that one turn makes from it.
fn gather(sums: &mut [f32], weights: &[f32], steps: &[Vec<Step>], turn: usize) {
    let Some((first, rest)) = steps.split_first() else { return };
    let stride = sums.len() / POSES;
    if rest.is_empty() {
        sums.iter_mut().zip(first[turn]).for_each(|(sum, to)| *sum += weights[usize::from(to)]);
    } else {
        for (sums, to) in sums.chunks_mut(stride).zip(first[turn]) {
            gather(sums, &weights[usize::from(to) * stride..][..stride], rest, turn);
        }
    }
}
