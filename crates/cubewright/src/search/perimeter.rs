//! Perimeter search: the states near the goals are stored, so that IDA* meets them in the middle.
//!
//! For each cost there is a Bloom filter of the states that some sequence of just that cost makes
//! from a goal. It may pass a state wrongly, which costs a few more steps, but never stops one.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::problem::Packing;
use super::{DepthFirst, Expansion, Generators, Problem, SearchTree};
use crate::budget;
use crate::error::Result;
use crate::platform::simd::{Kernel, Lanes, fetch, with_wide_kernel};
use crate::platform::{Buffer, Table};
use crate::work::Work;

/// Two bytes a state pass about one wrong state in 200.
pub(super) const BYTES_A_STATE: f64 = 2.0;
/// About how many words stay in a core's own cache.
const CACHED_WORDS: usize = 1 << 18;
/// A thread's task has at least about this many states, and there are at most about that many tasks.
const TASK_STATES: f64 = 3e4;
const MOST_TASKS: f64 = 1e4;

#[derive(Clone)]
pub(super) struct Perimeter {
    /// The packed state of each goal.
    goals: Vec<Vec<Lanes>>,
    /// The filter of each cost, from 0.
    filters: Vec<Arc<Table<u64>>>,
}

pub(super) struct BloomFilter<'a>(&'a [u64]);

/// A word of a filter, chosen by the high bits of a hash, and four bits in it, by six low bits each.
#[inline(always)]
fn spot(hash: u64, words: usize) -> (usize, u64) {
    let bits = [0, 6, 12, 18].iter().fold(0, |bits, shift| bits | 1 << (hash >> shift & 63));
    (((u128::from(hash) * words as u128) >> 64) as usize, bits)
}

impl BloomFilter<'_> {
    /// Whether it is so small that a read need not be started early.
    #[inline(always)]
    pub fn is_cached(&self) -> bool {
        self.0.len() <= CACHED_WORDS
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        fetch(self.0, spot(hash, self.0.len()).0);
    }

    #[inline(always)]
    pub fn passes(&self, hash: u64) -> bool {
        let (word, bits) = spot(hash, self.0.len());
        self.0[word] & bits == bits
    }
}

impl Perimeter {
    /// A perimeter with no filter yet. It can have some only if each goal is a single state.
    pub fn new(problem: &Problem, packing: &Packing) -> Self {
        let goal = |goal| {
            let labels: Option<Vec<_>> =
                problem.orbits.iter().map(|orbit| orbit.only_way(goal)).collect();
            Some(packing.pack(&labels?))
        };
        let goals: Option<Vec<Vec<Lanes>>> = (0..problem.goals).map(goal).collect();
        Self { goals: goals.unwrap_or_default(), filters: Vec::new() }
    }

    pub fn can_grow(&self) -> bool {
        !self.goals.is_empty()
    }

    /// The least cost that has no filter.
    pub fn depth(&self) -> usize {
        self.filters.len()
    }

    pub fn filters(&self) -> Vec<BloomFilter<'_>> {
        self.filters.iter().map(|words| BloomFilter(words)).collect()
    }

    pub fn bytes(&self) -> u64 {
        self.filters.iter().map(|filter| 8 * filter.len() as u64).sum()
    }

    /// Adds the next filter, which is to hold this many states.
    pub fn grow(
        &mut self,
        generators: &Generators,
        packing: &Packing,
        states: f64,
        work: &Work,
    ) -> Result<()> {
        let cost = self.depth();
        let _room = budget::reserve((states * BYTES_A_STATE) as u64, "a table", &work.cancel)?;
        let mut buffer = Buffer::zeroed((states * BYTES_A_STATE / 8.0) as usize + 64)?;
        let wanted = (states / self.goals.len() as f64 / TASK_STATES).min(MOST_TASKS);
        let (prefixes, words) = (generators.prefixes(cost, wanted as usize), buffer.shared());
        let mut work = work.clone();
        work.set_threads(if states < TASK_STATES { 1 } else { work.threads });
        work.map(self.goals.len() * prefixes.len(), |task| {
            let (goal, prefix) = (&self.goals[task / prefixes.len()], &prefixes[task % prefixes.len()]);
            let mut levels = vec![Vec::new(); cost + 1];
            levels[0].clone_from(goal);
            with_wide_kernel!(kernel => {
                let mut filler = FilterFiller { kernel, packing, work: &work, levels, words, hashes: Vec::new() };
                let _ = DepthFirst::new(generators).starting_with(prefix).run(&mut filler, 0, cost);
            });
        });
        work.check()?;
        self.filters.push(Arc::new(buffer.freeze()?));
        Ok(())
    }
}

/// Puts the ends of all sequences from a goal into a filter.
struct FilterFiller<'a, K> {
    kernel: K,
    packing: &'a Packing,
    work: &'a Work,
    /// The packed states at each depth. A node's state is where its own starts.
    levels: Vec<Vec<Lanes>>,
    words: &'a [AtomicU64],
    /// The ends that wait to have their words fetched together.
    hashes: Vec<u64>,
}

impl<K> FilterFiller<'_, K> {
    #[inline(always)]
    fn flush(&mut self) {
        for &hash in &self.hashes {
            fetch(self.words, spot(hash, self.words.len()).0);
        }
        for hash in self.hashes.drain(..) {
            let (word, bits) = spot(hash, self.words.len());
            // A lone thread spares itself the lock.
            match &self.words[word] {
                word if self.work.threads == 1 => word.store(word.load(Relaxed) | bits, Relaxed),
                word => _ = word.fetch_or(bits, Relaxed),
            }
        }
    }
}

impl<K: Kernel> SearchTree for FilterFiller<'_, K> {
    type State = usize;
    const BATCH: usize = 128;

    fn expand(&mut self, nodes: &mut Expansion<'_, usize>) -> ControlFlow<()> {
        let (kernel, packing) = (self.kernel, self.packing);
        kernel.enter(
            #[inline(always)]
            || {
                let (above, below) = self.levels.split_at_mut(nodes.depth + 1);
                let (level, next, hashes) = (&above[nodes.depth], &mut below[0], &mut self.hashes);
                next.clear();
                nodes.branch(
                    #[inline(always)]
                    |&start, turn, left| {
                        if left == 0 {
                            // The path to an end is not needed, so it is not made a leaf.
                            hashes.push(packing.hash_after(kernel, &level[start..], turn));
                            return None;
                        }
                        packing.after(kernel, &level[start..], turn, |vector| next.push(vector));
                        Some(next.len() - packing.vectors)
                    },
                );
                self.flush();
            },
        );
        if self.work.cancel.is_cancelled() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// The one leaf is the goal itself, at cost 0.
    fn leaf(&mut self, _: &usize, _: &[u16]) -> ControlFlow<()> {
        self.hashes.push(self.packing.hash(&self.levels[0]));
        self.flush();
        ControlFlow::Continue(())
    }
}
