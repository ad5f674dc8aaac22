//! The edges between the levels of a beam, and the paths that they make.

use super::parting::Parting;
use super::phase::Phase;

pub(super) const NONE: u32 = u32::MAX;

/// A way to a node: a move from a node of the level before, or a view of a cube in the pool.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: u32,
    /// The next edge to the same node, among the level's `others`.
    next: u32,
    pub step: u8,
    pub is_start: bool,
}

impl Edge {
    pub fn new(from: usize, step: usize, is_start: bool) -> Self {
        Self { from: from as u32, next: NONE, step: step as u8, is_start }
    }
}

/// The edges to a level: one for each node, in order, and then the others.
#[derive(Default)]
pub(super) struct Links {
    pub firsts: Vec<Edge>,
    others: Vec<Edge>,
}

impl Links {
    pub fn add_another(&mut self, node: usize, edge: Edge) {
        let next = std::mem::replace(&mut self.firsts[node].next, self.others.len() as u32);
        self.others.push(Edge { next, ..edge });
    }
}

/// Lists the paths to nodes. Of those that differ only in the order of turns about one axis, it
/// gives one.
pub(super) struct Walk<'a, F> {
    pub phase: &'a Phase,
    pub levels: &'a [Links],
    /// The edges that it may still follow. Dead ends can be many more than paths.
    pub strength: usize,
    /// The moves, last first.
    pub path: Vec<u8>,
    /// Takes a path's first edge, the places of wings that it brings to low ones if the phase has
    /// a parting, and its moves. It says whether it wants more.
    pub take: F,
}

impl<F: FnMut(Edge, u32, &[u8]) -> bool> Walk<'_, F> {
    /// Lists the paths to a node of the last level, and says whether more are wanted.
    pub fn to(&mut self, node: usize) -> bool {
        self.back(self.levels.len() - 1, node, 0, Parting::LOW)
    }

    /// `asleep` are the moves that a path already given had later.
    fn back(&mut self, level: usize, node: usize, mut asleep: u64, low: u32) -> bool {
        let (phase, links) = (self.phase, &self.levels[level]);
        let mut next = Some(&links.firsts[node]);
        while let Some(&edge) = next {
            let step = usize::from(edge.step);
            if edge.is_start {
                if !(self.take)(edge, low, &self.path) {
                    return false;
                }
            } else if asleep >> step & 1 == 0 {
                let Some(strength) = self.strength.checked_sub(1) else { return false };
                self.strength = strength;
                let still = asleep & phase.same_axis[step] | phase.same_layers[step];
                let low = phase.parting.as_ref().map_or(low, |parting| parting.before(low, step));
                self.path.push(edge.step);
                if !self.back(level - 1, edge.from as usize, still, low) {
                    return false;
                }
                self.path.pop();
                asleep |= 1 << step;
            }
            next = links.others.get(edge.next as usize);
        }
        true
    }
}
