//! The first moves of solutions, by which a search is divided among threads and shares.
//!
//! A prefix is a few *axial moves*, each a turn of one or both faces of an axis, and what follows it
//! starts on another axis. So a symmetry takes the solutions with one prefix to those with another.

use super::rules::{AXIS, OptimalRules, SixViews, TURNS, number, turn};
use super::worker::{OptimalNode, PartialSolution};
use crate::cube::{Size, Symmetry};
use crate::platform::simd::{Kernel, members};

/// Up to three axial moves, of one or two turns each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SolutionPrefix {
    turns: [u8; 6],
    count: u8,
    pub length: u8,
}

impl SolutionPrefix {
    pub fn turns(&self) -> impl Iterator<Item = usize> + '_ {
        self.turns[..self.count.into()].iter().map(|&turn| turn.into())
    }

    fn with(mut self, next: usize, rules: &OptimalRules) -> Self {
        self.turns[usize::from(self.count)] = next as u8;
        let length = self.length + rules.generators.cost(next) as u8;
        Self { count: self.count + 1, length, ..self }
    }

    /// The turns that start another axial move.
    fn next_turns(&self) -> u32 {
        let all = (1 << TURNS) - 1;
        self.turns().last().map_or(all, |last| all & !(AXIS << (last / 6 * 6)))
    }

    /// The node at its end, for a search of this length from a cube with these views.
    #[inline(always)]
    pub fn node(
        &self,
        kernel: impl Kernel,
        rules: &OptimalRules,
        start: (&SixViews, usize),
        index: usize,
    ) -> OptimalNode {
        let (mut views, left) = (*start.0, start.1 - usize::from(self.length));
        for turn in self.turns() {
            views = rules.after(kernel, &views, 0, turn);
        }
        let choices = self.next_turns() & rules.follow[TURNS];
        OptimalNode { views, partial: PartialSolution::after(index, choices, left, rules) }
    }
}

/// How many axial moves the prefixes of a search have. One counts at most 4, in qtm, so every
/// solution of that length has more. Shares depend on this, so it must not change.
pub(super) fn prefix_depth(length: usize) -> usize {
    match length {
        ..=12 => 0,
        13..=14 => 2,
        _ => 3,
    }
}

/// The prefixes of a depth, in a fixed order, with only one of those that a symmetry relates.
pub(super) fn prefixes(
    rules: &OptimalRules,
    depth: usize,
    symmetries: &[Symmetry],
) -> Vec<SolutionPrefix> {
    let mut prefixes = vec![SolutionPrefix::default()];
    for _ in 0..depth {
        for prefix in std::mem::take(&mut prefixes) {
            for first in members(prefix.next_turns()) {
                let one = prefix.with(first, rules);
                let seconds = rules.generators.mask_after(first) as u32 & !one.next_turns();
                prefixes.push(one);
                prefixes.extend(members(seconds).map(|second| one.with(second, rules)));
            }
        }
    }
    for symmetry in symmetries.iter().filter(|&&symmetry| symmetry != Symmetry::IDENTITY) {
        let images: [u8; TURNS] =
            std::array::from_fn(|k| number(symmetry.map_move(Size::THREE, turn(k))) as u8);
        prefixes.retain(|prefix| {
            let mut image = *prefix;
            let turns = &mut image.turns[..prefix.count.into()];
            for turn in turns.iter_mut() {
                *turn = images[usize::from(*turn)];
            }
            for axial in turns.chunk_by_mut(|a, b| a / 6 == b / 6) {
                axial.sort_unstable();
            }
            *prefix <= image
        });
    }
    prefixes
}
