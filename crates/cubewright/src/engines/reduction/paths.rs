//! Lists the many paths that lead to one node of a phase's beam.

use super::phase::Phase;
use crate::search::beam::{BackLink, Beam, BeamProblem};

/// Of the paths that differ only in the order of turns about one axis, it gives one.
pub(super) struct PathLister<'a, P: BeamProblem, F> {
    pub phase: &'a Phase,
    pub beam: &'a Beam<P>,
    /// The links that it may still follow. Dead ends can be many more than paths.
    pub links_left: u64,
    /// The moves, last first.
    pub path: Vec<u8>,
    /// Takes the entry at which a path starts, the places of the wings that it makes low if the
    /// phase separates them, and its moves. It says whether it wants more.
    pub take: F,
}

impl<P: BeamProblem<Step = Option<u8>>, F: FnMut(usize, u32, &[u8]) -> bool> PathLister<'_, P, F> {
    /// Lists the paths to a node, and says whether more are wanted.
    ///
    /// The moves in the mask `skipped` are not followed: each either merges with the move after
    /// it, or commutes with the moves after it into a path that has been given.
    pub fn list(&mut self, depth: usize, node: usize, mut skipped: u64, low: u32) -> bool {
        let phase = self.phase;
        for BackLink { parent, step } in self.beam.links(depth, node) {
            let Some(turn) = step.map(usize::from) else {
                if !(self.take)(parent as usize, low, &self.path) {
                    return false;
                }
                continue;
            };
            if skipped >> turn & 1 == 0 {
                let Some(links_left) = self.links_left.checked_sub(1) else { return false };
                self.links_left = links_left;
                let still = skipped & phase.same_axis[turn] | !phase.successors[turn];
                let low = phase.separation.as_ref().map_or(low, |wings| wings.before(low, turn));
                self.path.push(turn as u8);
                if !self.list(depth - phase.cost(turn), parent as usize, still, low) {
                    return false;
                }
                self.path.pop();
                skipped |= 1 << turn;
            }
        }
        true
    }
}
