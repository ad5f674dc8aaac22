//! The search of one cube at one length, and how the processor's threads share it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::prefixes::{SolutionPrefix, prefixes};
use super::pruning::TierTable;
use super::rules::{SixViews, turn, views};
use super::worker::{PartialSolution, Worker};
use super::{Optimal, Share};
use crate::cube::{Alg, Size, Symmetry};
use crate::engines::Race;
use crate::engines::cubies::{self, Viewpoint, in_kernel};
use crate::error::Result;
use crate::platform::simd::{Kernel, Lanes, with_kernel};
use crate::sorting::OrderBy;
use crate::work::locked;

/// How many starts a thread claims at once, so that threads seldom contend for the counter.
const CLAIM: usize = 4;

pub(super) struct OptimalSearch<'a> {
    pub engine: &'a Optimal,
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub cube: Lanes,
    views: SixViews,
    /// The symmetries that leave the cube as it is.
    pub symmetries: Vec<Symmetry>,
    pub share: Share,
    /// How many axial moves the prefixes have.
    depth: Option<usize>,
    /// The prefixes in the order to try them, each with its nodes at the last length, or else 0.
    pub prefixes: Vec<(u32, SolutionPrefix)>,
}

/// That search at one length.
pub(super) struct Iteration<'a> {
    pub search: &'a OptimalSearch<'a>,
    pub length: usize,
    pub race: &'a Race<'a>,
    found: &'a (dyn Fn(Alg) -> bool + Sync),
    /// For each prefix, how many nodes below it were within the bound.
    pub sizes: Mutex<Vec<u32>>,
}

/// A node to search from: the number of a prefix, and moves after it, each an end and a turn.
pub(super) type Start = (usize, Vec<(usize, usize)>);

impl<'a> OptimalSearch<'a> {
    pub fn new(engine: &'a Optimal, cube: Lanes, share: Share) -> Self {
        let ends = [cube, cubies::inverse(cube)].map(views);
        let keeps = |&symmetry: &Symmetry| Viewpoint::new(symmetry).cube(cube) == cube;
        let symmetries = Symmetry::all().filter(keeps).collect();
        let views = std::array::from_fn(|view| ends[view / 3][view % 3]);
        Self { engine, cube, views, symmetries, share, depth: None, prefixes: Vec::new() }
    }

    /// Has `run` hand `found` solutions of this length until it says to stop: each at least once, if
    /// none is shorter. Says whether the search got to its end.
    pub fn at(
        &mut self,
        (length, depth): (usize, usize),
        race: &Race<'_>,
        found: &(dyn Fn(Alg) -> bool + Sync),
        run: impl FnOnce(&Iteration<'_>) -> Result<bool>,
    ) -> Result<bool> {
        if self.depth.replace(depth) != Some(depth) {
            // There is only the empty prefix at depth 0, which every share searches.
            let Share { index, count } = if depth == 0 { Share::default() } else { self.share };
            let all = prefixes(&self.engine.rules, depth, &self.symmetries).into_iter();
            self.prefixes = all.skip(index).step_by(count).map(|prefix| (0, prefix)).collect();
        }
        let sizes = Mutex::new(vec![0; self.prefixes.len()]);
        let iteration = Iteration { search: self, length, race, found, sizes };
        let is_whole = run(&iteration)?;
        let sizes = std::mem::take(&mut *locked(&iteration.sizes));
        for (prefix, size) in self.prefixes.iter_mut().zip(sizes) {
            prefix.0 = size;
        }
        // A prefix with more nodes within the bound is likelier to have a solution.
        self.prefixes.order_by(|&(size, _)| std::cmp::Reverse(size));
        Ok(is_whole)
    }
}

impl Iteration<'_> {
    /// Searches every prefix on the processor, and says whether it got to the end.
    pub fn on_cpu(&self, pruning: &TierTable) -> bool {
        let starts = (0..self.search.prefixes.len()).map(|prefix| (prefix, Vec::new()));
        self.finish(pruning, &Vec::from_iter(starts), self.race.work().threads)
    }

    /// The same from some nodes only, on at most so many threads.
    pub fn finish(&self, pruning: &TierTable, starts: &[Start], threads: usize) -> bool {
        let OptimalSearch { engine, views, symmetries, prefixes, .. } = self.search;
        let (taken, is_stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
        let mut work = self.race.work().clone();
        work.set_threads(work.threads.min(threads).min(starts.len()));
        // It says whether to stop.
        let report = |rest: PartialSolution| {
            let turns = prefixes[rest.prefix as usize].1.turns().chain(rest.turns());
            let solution = Alg::from_moves(Size::THREE, turns.map(turn).collect()).merged();
            symmetries.iter().any(|&symmetry| !(self.found)(solution.transformed(symmetry)))
        };
        work.on_each_idle_thread(|ask_for_help| {
            let (mut worker, rules) = (Worker::new(engine, pruning, prefixes.len()), &engine.rules);
            with_kernel!(kernel => {
                let mut claimed = 0..0;
                let mut next = || {
                    let index = claimed.next().unwrap_or_else(|| {
                        let first = taken.fetch_add(CLAIM, Relaxed);
                        claimed = first + 1..first + CLAIM;
                        first
                    });
                    let (prefix, moves) = starts.get(index)?;
                    Some(in_kernel!(kernel, {
                        let mut node = prefixes[*prefix].1.node(kernel, rules, (views, self.length), *prefix);
                        for &(end, turn) in moves {
                            node.views = rules.after(kernel, &node.views, end, turn);
                            node.partial.push(end, turn, rules);
                        }
                        node
                    }))
                };
                loop {
                    let has_more = worker.work(kernel, &mut next);
                    let is_enough = worker.solutions.drain(..).any(report);
                    if is_enough || (has_more && self.race.is_spent()) {
                        is_stopped.store(true, Relaxed);
                    }
                    if !has_more || is_stopped.load(Relaxed) {
                        break;
                    } else if taken.load(Relaxed) < starts.len() {
                        ask_for_help();
                    }
                }
            });
            for (sum, size) in locked(&self.sizes).iter_mut().zip(worker.sizes) {
                *sum = sum.saturating_add(size);
            }
        });
        !is_stopped.into_inner()
    }
}
