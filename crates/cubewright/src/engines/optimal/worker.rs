//! One thread's search for the solutions of one length.
//!
//! A solution grows at either end: a move at its front turns the cube, and one at its back turns
//! the cube's inverse. Each of the two is looked up along three axes. The turns about an axis are
//! all in the subgroup whose distance that lookup gives, so if the distance equals the moves left,
//! none of them can be made at the other end. The search goes on at the end with fewer choices.
//!
//! A lookup waits for memory, so children wait in a pool: each round starts one lookup for every
//! child, and only then reads them. Most are dropped after their first.

use super::Optimal;
use super::lookups::{ARENA, EFFECTS, LookupTables, PackedChild, RING};
use super::pruning::{ShallowBounds, TierTable, entry};
use super::rules::{OptimalRules, SixViews, TURNS, inverse};
use crate::engines::cubies::in_kernel;
use crate::platform::simd::{Kernel, Lanes, members, prefetch_far};

/// A round has at least this many children, if there are any to be had.
const POOL: usize = 128;
/// The pool's capacity, which leaves room for all the children of the last parent.
const ROOM: usize = 2 * POOL;
/// The rounds between two looks at the clock: about a millisecond.
const ROUNDS: usize = 256;
/// A digit of [`PartialSolution::moves`] is a turn at one of the two ends.
const RADIX: u128 = 2 * TURNS as u128;

/// A cube on the way.
#[derive(Clone, Copy)]
pub(super) struct OptimalNode {
    pub views: SixViews,
    pub partial: PartialSolution,
}

#[derive(Clone, Copy, Default)]
pub(super) struct PartialSolution {
    /// The moves since the prefix, each `TURNS·end + turn`, as digits after a leading 1.
    moves: u128,
    pub prefix: u32,
    /// The turns that may come next at each end, and the last that did.
    choices: [u32; 2],
    last: [u8; 2],
    /// The child that this node was made from, which has all six entries.
    child: PackedChild,
    left: u8,
}

impl PartialSolution {
    /// Just a prefix, which these turns may follow.
    pub fn after(prefix: usize, choices: u32, left: usize, rules: &OptimalRules) -> Self {
        let (prefix, choices, left) = (prefix as u32, [choices, rules.follow[TURNS]], left as u8);
        Self { moves: 1, prefix, choices, last: [TURNS as u8; 2], left, ..Self::default() }
    }

    /// Adds a turn at one end.
    #[inline(always)]
    pub fn push(&mut self, end: usize, turn: usize, rules: &OptimalRules) {
        // In qtm, two equal quarter turns have the successors of their half turn.
        self.last[end] = turn as u8 + u8::from(usize::from(self.last[end]) == turn);
        self.choices[end] = rules.follow[usize::from(self.last[end])];
        self.moves = self.moves * RADIX + (TURNS * end + turn) as u128;
        self.left -= 1;
    }

    /// The turns since the prefix, in the order of a solution.
    pub fn turns(&self) -> Vec<usize> {
        let digits = std::iter::successors(Some(self.moves), |rest| Some(rest / RADIX));
        let digits = digits.take_while(|&rest| rest > 1).map(|rest| (rest % RADIX) as usize);
        let (front, back): (Vec<usize>, Vec<usize>) = digits.partition(|&digit| digit < TURNS);
        let back = back.into_iter().map(|digit| inverse(digit - TURNS));
        front.into_iter().rev().chain(back).collect()
    }
}

pub(super) struct Worker<'a> {
    rules: &'a OptimalRules,
    lookups: &'a LookupTables,
    pruning: &'a TierTable,
    shallow: &'a ShallowBounds,
    /// The views of recent parents, and the effects of the turns.
    arena: Box<[Lanes; ARENA]>,
    partials: Box<[PartialSolution; RING]>,
    parents: usize,
    /// Nodes that are within the bound and wait to be expanded.
    stack: Vec<OptimalNode>,
    pool: [PackedChild; ROOM],
    count: usize,
    /// For each child, its coordinates, which become its entry's position, and then the entry.
    probes: [[u32; 2]; ROOM],
    /// The children that have passed every lookup.
    passed: [PackedChild; ROOM],
    /// For each prefix, how many nodes below it were within the bound.
    pub sizes: Vec<u32>,
    pub solutions: Vec<PartialSolution>,
}

impl<'a> Worker<'a> {
    pub fn new(engine: &'a Optimal, pruning: &'a TierTable, prefixes: usize) -> Self {
        let Optimal { rules, lookups, shallow, .. } = engine;
        let mut arena = vec![Lanes::IDENTITY; ARENA];
        arena[EFFECTS..][..3 * (TURNS + 1)].copy_from_slice(rules.viewed.as_flattened());
        Self {
            rules,
            lookups,
            pruning,
            shallow,
            arena: arena.try_into().expect("it has that length"),
            partials: Box::new([PartialSolution::default(); RING]),
            parents: 0,
            stack: Vec::new(),
            pool: [PackedChild::default(); ROOM],
            count: 0,
            probes: [[0; 2]; ROOM],
            passed: [PackedChild::default(); ROOM],
            sizes: vec![0; prefixes],
            solutions: Vec::new(),
        }
    }

    /// Works for about a millisecond, taking prefixes from `next` whenever it has nothing else.
    /// Says whether there is more to do.
    pub fn work(
        &mut self,
        kernel: impl Kernel,
        next: &mut impl FnMut() -> Option<OptimalNode>,
    ) -> bool {
        for _ in 0..ROUNDS {
            if !in_kernel!(kernel, self.fill(next)) {
                return false;
            }
            // Each stage is a function of its own, so that its loop keeps everything in registers.
            match self.pruning.coordinates.has_diagonals {
                true => in_kernel!(kernel, self.read_cubes::<true>(kernel)),
                false => in_kernel!(kernel, self.read_cubes::<false>(kernel)),
            }
            in_kernel!(kernel, self.look_up());
            let passed = in_kernel!(kernel, self.sift());
            in_kernel!(kernel, {
                for k in 0..passed {
                    self.make_node(kernel, self.passed[k % ROOM]);
                }
            });
        }
        true
    }

    /// Tops up the pool, and says whether it has any child.
    #[inline(always)]
    fn fill(&mut self, next: &mut impl FnMut() -> Option<OptimalNode>) -> bool {
        while self.count < POOL {
            let is_prefix = self.stack.is_empty();
            if is_prefix {
                let Some(node) = next() else { break };
                self.stack.push(node);
            }
            let (parent, node) = (self.parents % RING, &self.stack[self.stack.len() - 1]);
            self.arena[6 * parent..][..6].copy_from_slice(&node.views);
            (self.partials[parent], self.parents) = (node.partial, parent + 1);
            self.stack.truncate(self.stack.len() - 1);

            let PartialSolution { choices, child, left, .. } = self.partials[parent];
            let slack = |left: u8| left.saturating_sub(self.pruning.base);
            if is_prefix {
                self.pool[self.count] = PackedChild::of_prefix(parent, choices, slack(left));
                self.count += 1;
                continue;
            }
            let allowed = [choices[0] & child.open_turns(0), choices[1] & child.open_turns(1)];
            let end = usize::from(allowed[1].count_ones() < allowed[0].count_ones());
            let (siblings, mut count) =
                (child.siblings(parent, end, choices[1 - end], slack(left - 1)), self.count);
            for turn in members(allowed[end]) {
                self.pool[count % ROOM] = self.lookups.child(&siblings, end, turn);
                count += 1;
            }
            self.count = count;
        }
        self.count > 0
    }

    #[inline(always)]
    fn read_cubes<const HAS_DIAGONALS: bool>(&mut self, kernel: impl Kernel) {
        let (coordinates, arena, lookups) = (&self.pruning.coordinates, &*self.arena, self.lookups);
        for (probe, &child) in self.probes.iter_mut().zip(&self.pool[..self.count]) {
            let [first, second] = lookups.factors(child);
            let view = kernel.compose(arena[first], arena[second]);
            *probe = coordinates.packed(coordinates.read(kernel, view, HAS_DIAGONALS));
        }
    }

    /// Finds each child's next entry. A read that misses the TLB holds up all that comes after it,
    /// so each such read has a short loop of its own, in which many overlap.
    #[inline(always)]
    fn look_up(&mut self) {
        let (coordinates, entries) = (&self.pruning.coordinates, &*self.pruning.entries);
        let probes = &mut self.probes[..self.count];
        for [corners, _] in probes.iter_mut() {
            *corners = coordinates.class(*corners);
        }
        for probe in probes.iter_mut() {
            *probe = coordinates.locate(*probe);
        }
        for &[pair, _] in probes.iter() {
            prefetch_far(entries, pair as usize);
        }
        for probe in probes.iter_mut() {
            probe[0] = entry(entries, *probe).into();
        }
    }

    /// Drops the children that are out of bounds, and says how many have passed their last lookup.
    #[inline(always)]
    fn sift(&mut self) -> usize {
        let (mut kept, mut passed, lookups) = (0, 0, self.lookups);
        for k in 0..self.count.min(ROOM) {
            let (child, has_more) = lookups.after(self.pool[k], self.probes[k][0]);
            (self.pool[kept % ROOM], self.passed[passed % ROOM]) = (child, child);
            kept += child.is_alive() & has_more;
            passed += child.is_alive() & !has_more;
        }
        self.count = kept;
        passed
    }

    /// Makes a node of a child that is within the bound.
    #[inline(always)]
    fn make_node(&mut self, kernel: impl Kernel, child: PackedChild) {
        let (parent, end, turn) = child.origin();
        let views = self.rules.after(kernel, &self.arena[6 * parent..][..6], end, turn);
        let mut partial = PartialSolution { child, ..self.partials[parent] };
        if turn < TURNS {
            partial.push(end, turn, self.rules);
        }
        if partial.left < self.pruning.base && !self.shallow.allows(kernel, &views, partial.left) {
            return;
        }
        let size = &mut self.sizes[partial.prefix as usize];
        *size = size.saturating_add(1);
        if partial.left > 0 {
            self.stack.push(OptimalNode { views, partial });
        } else if views[0] == Lanes::IDENTITY {
            self.solutions.push(partial);
        }
    }
}
