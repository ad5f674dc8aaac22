//! Joins phase 1 to phase 2, a few hundred cubes at a time.
//!
//! Each stage starts the reads that the next one needs, so that many are in flight together, and
//! keeps its survivors without a branch, since survival is unpredictable.

use std::sync::atomic::Ordering;

use bytemuck::Zeroable;

use super::LoadedTables;
use super::axial::Axial;
use super::descent::PhaseTwoSearch;
use super::endings::Ending;
use super::rules::{BITS, NO_MOVE, TwoPhaseRules};
use super::search::Iteration;
use crate::cube::{Alg, Size};
use crate::engines::cubies::in_kernel;
use crate::platform::simd::{Kernel, Lanes, members};

/// The moves that come before an ending: a boundary and more pre-moves, then the start of phase 1.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// The generators after the boundary, [`BITS`] each, the latest lowest.
    pub generators: u64,
    pub length: u8,
    /// How many generators of the complete prefix belong to phase 1.
    pub forward: u8,
    pub boundary: u8,
    pub direction: u8,
    pub state: Axial,
}

impl Prefix {
    #[inline(always)]
    pub fn with(self, rules: &TwoPhaseRules, generator: usize) -> Self {
        let state = rules.one.next(self.state, generator);
        let generators = self.generators << BITS | generator as u64;
        Self { generators, length: self.length + 1, state, ..self }
    }
}

/// A prefix and one more generator, to be looked up.
#[derive(Clone, Copy, Zeroable)]
struct PrefixProbe {
    index: u32,
    parent: u16,
    generator: u8,
    symmetry: u8,
}

/// A cube in the phase-2 group.
#[derive(Clone, Copy, Zeroable)]
struct PhaseTwoStart {
    /// First the rank of its corners, then its key.
    key: u32,
    /// Whether the quick bounds leave it a chance.
    is_near: bool,
    meeting: u16,
    /// Which variant of the ending's boundary, and of the pre-moves' boundary.
    variants: [u8; 2],
}

/// A list whose pushes can be conditional without a branch.
struct Survivors<T, const N: usize> {
    items: Box<[T; N]>,
    count: usize,
}

impl<T: Copy + Zeroable, const N: usize> Default for Survivors<T, N> {
    fn default() -> Self {
        Self { items: vec![T::zeroed(); N].try_into().ok().expect("the length is N"), count: 0 }
    }
}

impl<T: Copy, const N: usize> Survivors<T, N> {
    #[inline(always)]
    fn push_if(&mut self, item: T, keep: bool) {
        self.items[self.count % N] = item;
        self.count += usize::from(keep);
    }

    #[inline(always)]
    fn kept(&self) -> &[T] {
        &self.items[..self.count]
    }
}

const PROBES: usize = 512;
const MEETINGS: usize = 128;
const CANDIDATES: usize = 128;
/// The most variants that two boundaries make together.
const MOST_VARIANTS: usize = 16;

#[derive(Default)]
pub(super) struct Batch {
    /// Each prefix, with where it leaves the pieces.
    parents: Vec<(Lanes, Prefix)>,
    probes: Survivors<PrefixProbe, PROBES>,
    /// Probes that passed the directory's filter, with where their bucket starts.
    hits: Survivors<(PrefixProbe, u32), PROBES>,
    /// Each is a probe with an ending that continues it: a whole phase 1.
    meetings: Survivors<(PrefixProbe, Ending), MEETINGS>,
    candidates: Survivors<PhaseTwoStart, CANDIDATES>,
    /// The cube of each candidate.
    cubes: Survivors<Lanes, CANDIDATES>,
    descent: PhaseTwoSearch,
    /// The most that phase 2 may cost; `None` once the iteration is over.
    budget: Option<usize>,
}

impl Batch {
    /// Queues the lookups of a cube after each of some generators.
    #[inline(always)]
    pub fn probe(
        &mut self,
        kernel: impl Kernel,
        tables: &LoadedTables,
        cube: Lanes,
        prefix: Prefix,
        generators: u32,
    ) {
        let (endings, parent) = (tables.endings, self.parents.len() as u16);
        self.parents.push((kernel.shuffle(Lanes::IDENTITY, cube), prefix));
        let index_after = tables.cosets.indices_after(tables.cosets.of(kernel, cube));
        // A local count stays in a register.
        let mut count = self.probes.count;
        for generator in members(generators) {
            let (index, symmetry) = index_after(generator);
            endings.prefetch_bucket(index);
            self.probes.items[count % PROBES] =
                PrefixProbe { index, parent, generator: generator as u8, symmetry: symmetry as u8 };
            count += 1;
        }
        self.probes.count = count;
    }

    pub fn is_full(&self) -> bool {
        self.probes.count > PROBES - (1 << BITS)
    }

    /// Follows up everything queued. Says whether the iteration should go on.
    pub fn flush(&mut self, kernel: impl Kernel, iteration: &Iteration) -> bool {
        self.budget = iteration.budget();
        if self.budget.is_some() {
            in_kernel!(kernel, self.meet(kernel, iteration));
        }
        self.parents.clear();
        self.probes.count = 0;
        self.budget.is_some()
    }

    /// Finds the endings that continue each probe.
    #[inline(always)]
    fn meet(&mut self, kernel: impl Kernel, iteration: &Iteration) {
        let LoadedTables { rules, endings, .. } = iteration.tables;
        self.hits.count = 0;
        for &probe in self.probes.kept() {
            let (start, may_be_there) = endings.locate(probe.index);
            self.hits.push_if((probe, start), may_be_there);
        }
        for &(_, start) in self.hits.kept() {
            endings.prefetch_endings(start);
        }
        for k in 0..self.hits.count {
            let (probe, start) = self.hits.items[k];
            let prefix = self.parents[usize::from(probe.parent)].1;
            let state = rules.one.next(prefix.state, probe.generator.into());
            let first_moves = match iteration.length {
                length if length < endings.layout.depth => Ending::of_length(length),
                _ => rules.joins[state.index() % 64][usize::from(probe.symmetry % 16)],
            };
            endings.scan(
                start,
                probe.index,
                #[inline(always)]
                |ending, is_for_probe| {
                    let may_follow = first_moves >> ending.first_move() & 1 == 1;
                    self.meetings.push_if((probe, ending), is_for_probe & may_follow);
                    if self.meetings.count == MEETINGS {
                        self.join(kernel, iteration);
                    }
                },
            );
        }
        self.join(kernel, iteration);
    }

    /// Plays out each meeting, with every variant of its boundaries, and keeps the cubes whose
    /// corners can be solved within the budget.
    fn join(&mut self, kernel: impl Kernel, iteration: &Iteration) {
        let LoadedTables { rules, distances, reach, .. } = iteration.tables;
        let count = std::mem::take(&mut self.meetings.count);
        let Some(budget) = self.budget.filter(|_| count > 0) else { return };
        if budget > reach {
            iteration.missed.fetch_min(iteration.length + reach + 1, Ordering::Relaxed);
        }
        in_kernel!(kernel, {
            for meeting in 0..count {
                let (probe, ending) = self.meetings.items[meeting % MEETINGS];
                let (parent, prefix) = self.parents[usize::from(probe.parent)];
                // The ending is in the probe's view, so the cube goes there and back.
                let viewpoint = &rules.viewpoints[usize::from(probe.symmetry % 16)];
                let cube = kernel.shuffle(parent, rules.effects[usize::from(probe.generator % 32)]);
                let cube = ending.apply(kernel, rules, kernel.shuffle(cube, viewpoint.backward));
                let afters = &rules.boundaries[ending.boundary()].variants[..];
                let befores = &rules.boundaries[usize::from(prefix.boundary)].variants[..];
                for (after, &(_, variant)) in afters.iter().enumerate() {
                    let cube = kernel.shuffle(kernel.shuffle(cube, variant), viewpoint.forward);
                    for (before, &(_, variant)) in befores.iter().enumerate() {
                        let cube = kernel.shuffle(variant, cube);
                        let corners = distances.corners(&cube);
                        let is_near = distances.corner_distance(corners) <= budget.min(reach);
                        let (key, meeting) = (corners as u32, meeting as u16);
                        let variants = [after as u8, before as u8];
                        self.candidates
                            .push_if(PhaseTwoStart { key, is_near, meeting, variants }, is_near);
                        self.cubes.push_if(cube, is_near);
                    }
                }
                if self.candidates.count >= CANDIDATES - MOST_VARIANTS || meeting + 1 == count {
                    self.solve_candidates(kernel, iteration);
                }
            }
        });
    }

    /// Looks each candidate up, and searches phase 2 from the few that may be near enough.
    #[inline(always)]
    fn solve_candidates(&mut self, kernel: impl Kernel, iteration: &Iteration) {
        let LoadedTables { rules, distances, reach, .. } = iteration.tables;
        let count = std::mem::take(&mut self.candidates.count);
        self.cubes.count = 0;
        let longest = self.budget.unwrap_or(0).min(reach);
        let cubes = &*self.cubes.items;
        for (candidate, &cube) in self.candidates.items[..count].iter_mut().zip(cubes) {
            (candidate.key, candidate.is_near) =
                distances.key(kernel, rules, cube, candidate.key as usize, longest);
        }
        for candidate in &self.candidates.items[..count] {
            distances.await_bucket(candidate.key * u32::from(candidate.is_near));
        }

        for (candidate, &cube) in self.candidates.items[..count].iter().zip(cubes) {
            if !candidate.is_near {
                continue;
            }
            let distance = distances.distance(candidate.key);
            // Each solution lowers the limit, until this cube has no shorter one.
            let mut limit = Some(reach);
            // Asking costs more than a short search does.
            let is_long = distance <= longest && longest > distances.depth() + 1;
            if let Some(selector) = iteration.selector.filter(|_| is_long) {
                limit = limit.min(selector.budget(&self.solution(iteration, *candidate, &[])));
            }
            while let Some(budget) = self.budget.min(limit).filter(|&budget| distance <= budget) {
                let exact = distance > 0 && distance <= distances.depth();
                let mut search =
                    |budget| self.descent.search(kernel, &iteration.tables, cube, budget);
                let shortest = if exact && distance < budget { search(distance) } else { None };
                let Some(path) = shortest.or_else(|| search(budget)) else { break };
                let solution = self.solution(iteration, *candidate, &path);
                match iteration.selector {
                    Some(selector) => selector.offer(solution),
                    None => iteration.race.offer_face_turns(solution),
                }
                let cost: u16 = path.iter().map(|&generator| rules.two.costs[generator]).sum();
                limit = usize::from(cost).checked_sub(1);
                self.budget = iteration.budget();
            }
        }
    }

    /// Writes out the moves of a candidate, given its phase 2.
    fn solution(&self, iteration: &Iteration, start: PhaseTwoStart, phase_two: &[usize]) -> Alg {
        let rules = iteration.tables.rules;
        let (probe, ending) = self.meetings.items[usize::from(start.meeting)];
        let mut prefix = self.parents[usize::from(probe.parent)].1;
        if usize::from(probe.generator) != NO_MOVE {
            prefix = prefix.with(rules, probe.generator.into());
        }
        let generator_at = |k: u8| (prefix.generators >> (BITS * usize::from(k))) as usize % 32;
        let in_prefix = |k: u8| rules.one.generators[generator_at(k)];
        let back = rules.viewpoints[usize::from(probe.symmetry)].symmetry.inverse();
        let [after, before] =
            [ending.boundary(), prefix.boundary.into()].map(|k| &rules.boundaries[k]);
        let ending = ending.generators().map(|generator| rules.one.generators[generator]);
        let ending = ending.chain([after.variants[usize::from(start.variants[0])].0]);

        let axials = ((0..prefix.forward).rev().map(in_prefix))
            .chain(ending.map(|axial| axial.transformed(back)))
            .chain(phase_two.iter().map(|&generator| rules.two.generators[generator]))
            .chain([before.variants[usize::from(start.variants[1])].0, before.axial])
            .chain((prefix.forward..prefix.length).rev().map(in_prefix));
        let direction = iteration.directions[usize::from(prefix.direction)];
        let alg = Alg::from_moves(Size::THREE, axials.flat_map(Axial::moves).collect());
        if direction.is_inverse { alg.inverse() } else { alg }
            .transformed(direction.symmetry.inverse())
    }
}
