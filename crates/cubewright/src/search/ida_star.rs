//! IDA* from one start: all the solutions of one cost, found on all threads.
//!
//! A thread expands a few hundred nodes at a time, and starts the table reads of all before it
//! looks at any, so that it waits for memory once and not once a node.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::abstraction::MOST_TABLES;
use super::heuristic::HeuristicTables;
use super::perimeter::BloomFilter;
use super::{
    Budget, DepthFirst, Expansion, Heuristic, Labels, OrbitValue, PruningTable, SearchTree,
    UNREACHED,
};
use crate::error::Result;
use crate::platform::simd::{Kernel, Lanes, with_kernel};

/// No search goes deeper than this, so that a distance fits a byte.
pub(crate) const DEEPEST: usize = 240;

/// A search of fewer nodes than this is one task. A larger one has about that many nodes in a
/// task, but at least a few tasks for each thread, and at most so many in all.
const LEAST_SHARED: f64 = 2e4;
const TASK_NODES: f64 = 1e5;
const TASKS_A_THREAD: f64 = 8.0;
const MOST_TASKS: f64 = 2e4;
/// Solutions are handed over whenever each thread has done this many tasks.
const WAVE: usize = 32;
/// A task that finds this many is done again on the calling thread, which need not hold them.
const MOST_HELD: usize = 1 << 14;
/// A thread looks at the clock each time it has moved this many vectors.
const CHECK_EVERY: u64 = 1 << 16;

pub(crate) struct IdaStar {
    pub heuristic: Arc<Heuristic>,
    pub start: Vec<Labels>,
    /// The nodes visited at the last cost.
    nodes: f64,
    /// The tier of the pruning tables last seen, and the start's values and distances in them.
    /// Those are `None` if the tables were made for starts that the moves cannot take to this one.
    tier: f64,
    root: Option<(Vec<OrbitValue>, [u8; MOST_TABLES])>,
}

impl IdaStar {
    pub fn new(heuristic: Arc<Heuristic>, start: Vec<Labels>) -> Self {
        Self { heuristic, start, nodes: 1.0, tier: f64::NAN, root: None }
    }

    fn locate(&self, tables: &[Arc<PruningTable>]) -> Option<(Vec<OrbitValue>, [u8; MOST_TABLES])> {
        let (mut all, mut distances) = (Vec::new(), [0; MOST_TABLES]);
        for (table, distance) in tables.iter().zip(&mut distances) {
            let values = table.coordinate.values(&self.start)?;
            all.extend(&values);
            *distance = table.distance(values).map_or(UNREACHED, |far| far as u8);
        }
        Some((all, distances))
    }

    /// Whether a pruning table has shown that no goal can be reached.
    pub fn is_hopeless(&self) -> bool {
        self.root.as_ref().is_some_and(|(_, distances)| distances.contains(&UNREACHED))
    }

    /// As [`Self::at`], without the sequences that have a move to spare or are another's reordered.
    pub fn solutions(
        &mut self,
        cost: usize,
        budget: Budget<'_>,
        visit: &mut dyn FnMut(&[u16]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let heuristic = self.heuristic.clone();
        let start = heuristic.packing.pack(&self.start);
        self.at(cost, budget, &mut |path| match heuristic.problem.generators.is_canonical(path)
            && !has_spare_move(&heuristic, &start, path)
        {
            true => visit(path),
            false => ControlFlow::Continue(()),
        })
    }

    /// Calls `visit` with each sequence of just this cost that meets a goal, in a fixed order.
    /// It breaks if `visit` does, or if the budget runs out.
    pub fn at(
        &mut self,
        cost: usize,
        budget: Budget<'_>,
        visit: &mut dyn FnMut(&[u16]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let heuristic = self.heuristic.clone();
        let (generators, work) = (&*heuristic.problem.generators, &budget.resources.work);
        if cost == 0 {
            let is_met = heuristic.problem.is_met(|orbit, place| self.start[orbit][place]);
            return Ok(if is_met { visit(&[]) } else { ControlFlow::Continue(()) });
        }
        let mut expected = self.nodes * heuristic.growth;
        let tables = heuristic.tables(&self.start, cost, &mut expected, budget)?;
        let HeuristicTables { perimeter, pruning, tier } = &*tables;
        if self.tier != *tier {
            (self.tier, self.root) = (*tier, self.locate(pruning));
        }
        let pruning = if self.root.is_some() { &pruning[..] } else { &[] };
        let (values, distances) = self.root.clone().unwrap_or_default();
        if distances.iter().any(|&distance| usize::from(distance) > cost) {
            return Ok(ControlFlow::Continue(()));
        }
        let root = PackedLevel { labels: heuristic.packing.pack(&self.start), values };

        let tasks =
            (expected / TASK_NODES).max(TASKS_A_THREAD * work.threads as f64).min(MOST_TASKS);
        let prefixes =
            generators.prefixes(cost, if expected < LEAST_SHARED { 1 } else { tasks as usize });
        let filters = perimeter.filters();
        self.nodes = 0.0;
        let search = |prefix: &[u16], visit: &mut dyn FnMut(&[u16]) -> ControlFlow<()>| {
            let mut levels = vec![PackedLevel::default(); cost + 1];
            levels[0] = root.clone();
            let (heuristic, filters) = (&*heuristic, &filters[..]);
            let (mut search, root) = (
                DepthFirst::new(generators).starting_with(prefix),
                NodeEntry { slot: 0, distances, key: 0 },
            );
            with_kernel!(kernel => {
                let (nodes, next_check) = (0, 0);
                let mut tree = ProblemTree {
                    kernel, heuristic, filters, pruning, budget, levels, nodes, next_check, visit,
                };
                (search.run(&mut tree, root, cost), tree.nodes)
            })
        };
        for wave in prefixes.chunks(WAVE * work.threads) {
            let gather = |task: usize| {
                let mut found = Vec::new();
                let (flow, nodes) = search(&wave[task], &mut |path| {
                    found.push(path.to_vec());
                    if found.len() < MOST_HELD {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                });
                found.sort_unstable();
                (found, nodes, flow)
            };
            for (prefix, (found, nodes, flow)) in wave.iter().zip(work.map(wave.len(), gather)) {
                heuristic.spent.fetch_add(nodes, Relaxed);
                self.nodes += nodes as f64;
                let is_ended = match found.len() {
                    MOST_HELD => search(prefix, visit).0.is_break(),
                    _ => {
                        found.iter().try_for_each(|path| visit(path)).is_break() || flow.is_break()
                    }
                };
                if is_ended {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// Whether a solution meets the goal on the way, or would meet it without a move that commutes with
/// all those after it.
fn has_spare_move(heuristic: &Heuristic, start: &[Lanes], path: &[u16]) -> bool {
    let (Heuristic { problem, packing, .. }, generators) =
        (heuristic, &heuristic.problem.generators);
    let is_met =
        |state: &[Lanes]| problem.is_met(|orbit, place| packing.label(state, orbit, place));
    let make = |turn: usize, state: &[Lanes], next: &mut Vec<Lanes>| {
        next.clear();
        with_kernel!(kernel => kernel.enter(
            #[inline(always)]
            || packing.after(kernel, state, turn, |vector| next.push(vector))
        ));
    };
    let (mut state, mut next) = (start.to_vec(), Vec::new());
    for (&turn, done) in path.iter().zip(1..) {
        make(turn.into(), &state, &mut next);
        std::mem::swap(&mut state, &mut next);
        if done < path.len() && is_met(&state) {
            return true;
        }
    }
    path.iter().enumerate().any(|(k, &turn)| {
        path[k + 1..].iter().all(|&later| generators.commute(turn.into(), later.into())) && {
            make(generators.inverse(turn.into()), &state, &mut next);
            is_met(&next)
        }
    })
}

/// The states of the nodes at one depth: for each its packed labels, and its values in each table.
#[derive(Clone, Default)]
struct PackedLevel {
    labels: Vec<Lanes>,
    values: Vec<OrbitValue>,
}

/// What the depth-first search holds for a node.
#[derive(Clone, Copy)]
struct NodeEntry {
    /// Which state of its level it is. Until a child has passed the heuristic, this is its parent's.
    slot: u32,
    /// The distance in each pruning table, until the perimeter takes over.
    distances: [u8; MOST_TABLES],
    /// Its hash within the perimeter, and else its position in the table that is being read.
    key: u64,
}

/// One task of a search.
struct ProblemTree<'a, K> {
    kernel: K,
    heuristic: &'a Heuristic,
    filters: &'a [BloomFilter<'a>],
    pruning: &'a [Arc<PruningTable>],
    budget: Budget<'a>,
    levels: Vec<PackedLevel>,
    nodes: u64,
    /// The count of nodes at which to look at the clock.
    next_check: u64,
    visit: &'a mut dyn FnMut(&[u16]) -> ControlFlow<()>,
}

impl<K: Kernel> SearchTree for ProblemTree<'_, K> {
    type State = NodeEntry;
    const BATCH: usize = 192;

    fn expand(&mut self, nodes: &mut Expansion<'_, NodeEntry>) -> ControlFlow<()> {
        let (kernel, packing) = (self.kernel, &self.heuristic.packing);
        if self.nodes >= self.next_check {
            self.next_check = self.nodes + CHECK_EVERY / (packing.vectors as u64 + 1);
            if self.budget.is_spent() {
                return ControlFlow::Break(());
            }
        }
        kernel.enter(
            #[inline(always)]
            || {
                let (labels, filters) = (&self.levels[nodes.depth].labels[..], self.filters);
                let (mut near, mut waiting, mut far) = (0, 0, 0);
                nodes.branch(
                    #[inline(always)]
                    |&parent, turn, left| {
                        let Some(filter) = filters.get(left) else {
                            far += 1;
                            return Some(parent);
                        };
                        let state = &labels[parent.slot as usize * packing.vectors..];
                        let key = packing.hash_after(kernel, state, turn);
                        (near, waiting) = (near + 1, waiting + u64::from(!filter.is_cached()));
                        (!filter.is_cached() || filter.passes(key))
                            .then_some(NodeEntry { key, ..parent })
                    },
                );
                self.nodes += near + far;
                if far > 0 {
                    self.prune_by_tables(nodes);
                }
                if waiting > 0 {
                    self.prune_by_perimeter(nodes);
                }
                self.make_states(nodes);
            },
        );
        ControlFlow::Continue(())
    }

    fn leaf(&mut self, _: &NodeEntry, path: &[u16]) -> ControlFlow<()> {
        (self.visit)(path)
    }
}

impl<K: Kernel> ProblemTree<'_, K> {
    /// Drops the children beyond the perimeter that a table shows to be too far from every goal.
    #[inline(always)]
    fn prune_by_tables(&self, nodes: &mut Expansion<'_, NodeEntry>) {
        let (values, stride) = (&self.levels[nodes.depth].values, self.levels[0].values.len());
        let (is_far, mut first) = (|left: u16| usize::from(left) >= self.filters.len(), 0);
        for (k, table) in self.pruning.iter().enumerate() {
            for child in nodes.children.iter_mut().filter(|child| is_far(child.left)) {
                let own = &values[child.state.slot as usize * stride + first..];
                child.state.key = table.coordinate.position_after(own, child.turn.into()) as u64;
            }
            for child in nodes.children.iter().filter(|child| is_far(child.left)) {
                table.prefetch(child.state.key as usize);
            }
            nodes.children.retain_mut(|child| {
                let NodeEntry { distances, key, .. } = &mut child.state;
                !is_far(child.left) || {
                    distances[k] = table.beside(*key as usize, distances[k]);
                    u16::from(distances[k]) <= child.left
                }
            });
            first += table.coordinate.orbits.len();
        }
    }

    /// Drops the children within the perimeter that are not in the filter of the cost left.
    #[inline(always)]
    fn prune_by_perimeter(&self, nodes: &mut Expansion<'_, NodeEntry>) {
        let filter = |left: u16| self.filters.get(usize::from(left));
        for child in nodes.children.iter() {
            if let Some(filter) = filter(child.left) {
                filter.prefetch(child.state.key);
            }
        }
        nodes
            .children
            .retain(|child| filter(child.left).is_none_or(|filter| filter.passes(child.state.key)));
    }

    /// Works out the states of the children that are left. It drops those whose move is refused,
    /// and the leaves that miss the goal.
    #[inline(always)]
    fn make_states(&mut self, nodes: &mut Expansion<'_, NodeEntry>) {
        let (Heuristic { problem, packing, .. }, stride) =
            (self.heuristic, self.levels[0].values.len());
        let (above, below) = self.levels.split_at_mut(nodes.depth + 1);
        let (level, next, mut kept) = (&above[nodes.depth], &mut below[0], 0);
        next.labels.clear();
        next.values.clear();
        for k in 0..nodes.children.len() {
            let mut child = nodes.children[k];
            let (parent, turn) = (child.state.slot as usize, usize::from(child.turn));
            let (before, end) = (&level.labels[parent * packing.vectors..], next.labels.len());
            if problem
                .refusals
                .iter()
                .any(|no| no.turn == turn && packing.label(before, no.orbit, no.place) == no.label)
            {
                continue;
            }
            packing.after(
                self.kernel,
                before,
                turn,
                #[inline(always)]
                |vector| next.labels.push(vector),
            );
            if child.left == 0
                && !problem.is_met(|orbit, place| packing.label(&next.labels[end..], orbit, place))
            {
                next.labels.truncate(end);
                continue;
            }
            // Only a node whose children may be beyond the perimeter needs values.
            if usize::from(child.left) > self.filters.len() {
                let orbits = self.pruning.iter().flat_map(|table| &table.coordinate.orbits);
                let values = orbits.zip(&level.values[parent * stride..]);
                next.values.resize(kept * stride, [0; 2]);
                next.values.extend(values.map(|(orbit, &value)| orbit.after(value, turn)));
            }
            child.state.slot = kept as u32;
            nodes.children[kept] = child;
            kept += 1;
        }
        nodes.children.truncate(kept);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::super::problem::Refusal;
    use super::super::{
        Generator, Generators, LabelledOrbit, OrbitAction, PlaceSet, Problem, flood,
    };
    use super::*;
    use crate::platform::Deadline;
    use crate::resources::Resources;

    /// A small Square-1: two layers of four places that turn, and a slice that trades their first
    /// halves. Stickers 0 and 1 are one wide piece, which bars the slice while it lies across it.
    #[test]
    fn a_state_can_refuse_a_move() {
        const SLICE: usize = 6;
        let layer = |base: usize, power: usize| {
            (0..8).map(
                move |place| if place / 4 == base { 4 * base + (place + power) % 4 } else { place },
            )
        };
        let turn = |k: usize| Generator { base: k / 3, power: k % 3 + 1, order: 4, cost: 1 };
        let list = (0..SLICE).map(turn).chain([Generator { base: 2, power: 1, order: 2, cost: 1 }]);
        let generators = Arc::new(Generators::new(list.collect(), |a, b| a != SLICE && b != SLICE));
        let moves =
            (0..SLICE).flat_map(|k| layer(k / 3, k % 3 + 1)).chain([4, 5, 2, 3, 0, 1, 6, 7]);
        let action = OrbitAction::new(moves.map(|to| to as u16).collect(), (0..8).collect(), false);
        let homes = (0..8).map(|place| PlaceSet::of_mask(1 << place)).collect();
        let (orbit, solved) = LabelledOrbit::new(action.clone(), &[homes], |_| 0);
        let refusals = [1, 3, 5, 7].map(|place| Refusal { turn: SLICE, orbit: 0, place, label: 0 });
        let free = Problem {
            family: "test",
            generators,
            orbits: vec![orbit],
            goals: 1,
            refusals: Vec::new(),
        };
        let barred = Problem { refusals: refusals.into(), ..free.clone() };

        let mut distances = HashMap::from([(solved.clone(), 0)]);
        flood(vec![solved.clone()], &[1; 7], |state, turn, distance| {
            let mut next = state.clone();
            action.carry(turn, state, &mut next);
            let is_barred = turn == SLICE && refusals.iter().any(|no| state[no.place] == 0);
            (!is_barred && !distances.contains_key(&next)).then(|| {
                distances.insert(next.clone(), distance);
                next
            })
        });
        let budget = Budget { resources: &Resources::default(), deadline: Deadline::NEVER };
        let [free, barred] = [free, barred].map(|problem| Arc::new(Heuristic::new(problem)));
        let shortest = |heuristic: &Arc<Heuristic>, start: &Labels, most: usize| {
            let mut search = IdaStar::new(heuristic.clone(), vec![start.clone()]);
            (0..=most).find(|&cost| {
                search.at(cost, budget, &mut |_| ControlFlow::Break(())).unwrap().is_break()
            })
        };
        assert!(
            distances
                .iter()
                .all(|(start, &distance)| shortest(&barred, start, distance) == Some(distance))
        );
        // A turn and a slice that would cut the wide piece in two.
        let (mut turned, mut cut) = (solved.clone(), solved.clone());
        action.carry(0, &solved, &mut turned);
        action.carry(SLICE, &turned, &mut cut);
        assert_eq!([&free, &barred].map(|heuristic| shortest(heuristic, &cut, 2)), [Some(2), None]);
    }
}
