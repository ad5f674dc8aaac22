//! The search of phase 2. It goes depth first, but expands many nodes at a time, so that their
//! lookups wait for memory together.

use super::LoadedTables;
use super::axial::Axial;
use super::rules::BITS;
use crate::engines::cubies::in_kernel;
use crate::platform::simd::{Kernel, Lanes, members};

/// How many nodes are expanded together.
const BREADTH: usize = 12;

#[derive(Clone, Copy)]
struct PhaseTwoNode {
    cube: Lanes,
    /// The generators so far, [`BITS`] each, the latest lowest.
    path: u128,
    length: u8,
    state: Axial,
    /// What the rest may cost.
    budget: u8,
    /// First the rank of its corners, then its key.
    key: u32,
}

/// The memory of a search, kept from one to the next.
#[derive(Default)]
pub(super) struct PhaseTwoSearch {
    stack: Vec<PhaseTwoNode>,
    children: Vec<PhaseTwoNode>,
}

impl PhaseTwoSearch {
    /// The generators of a solution that costs at most `budget`, if there is one.
    pub fn search(
        &mut self,
        kernel: impl Kernel,
        tables: &LoadedTables,
        cube: Lanes,
        budget: usize,
    ) -> Option<Vec<usize>> {
        self.stack.clear();
        let (state, budget) = (Axial::START, budget as u8);
        self.stack.push(PhaseTwoNode { cube, path: 0, length: 0, state, budget, key: 0 });
        let end = in_kernel!(kernel, self.run(kernel, tables))?;
        let generator = |k: u8| (end.path >> (BITS * usize::from(k))) as usize % 32;
        Some((0..end.length).rev().map(generator).collect())
    }

    #[inline(always)]
    fn run(&mut self, kernel: impl Kernel, tables: &LoadedTables) -> Option<PhaseTwoNode> {
        let LoadedTables { rules, distances, .. } = *tables;
        let mut breadth = BREADTH;
        while let Some(&top) = self.stack.last() {
            self.children.resize(BREADTH * rules.two.generators.len() + 1, top);
            // Each stage keeps its survivors without a branch.
            let mut count = 0;
            for node in self.stack.drain(self.stack.len().saturating_sub(breadth)..) {
                if node.cube == Lanes::IDENTITY {
                    return Some(node);
                }
                for generator in members(rules.two.follow(node.state)) {
                    let cube = kernel.shuffle(node.cube, rules.effects_two[generator]);
                    let cost = usize::from(rules.two.costs[generator]);
                    let corners = distances.corners(&cube);
                    self.children[count] = PhaseTwoNode {
                        cube,
                        path: node.path << BITS | generator as u128,
                        length: node.length + 1,
                        state: rules.two.next(node.state, generator),
                        budget: node.budget.wrapping_sub(cost as u8),
                        key: corners as u32,
                    };
                    let least = cost + distances.corner_distance(corners);
                    count += usize::from(least <= node.budget.into());
                }
            }
            let mut near = 0;
            for index in 0..count {
                let child = self.children[index];
                let (corners, budget) = (child.key as usize, child.budget.into());
                let (key, is_near) = distances.key(kernel, rules, child.cube, corners, budget);
                self.children[near] = PhaseTwoNode { key, ..child };
                near += usize::from(is_near);
            }
            for child in &self.children[..near] {
                distances.await_bucket(child.key);
            }
            breadth = BREADTH;
            for &child in &self.children[..near] {
                let distance = distances.distance(child.key);
                if distance <= child.budget.into() {
                    self.stack.push(child);
                    // The table's distances are nearly always exact, so this child needs no company.
                    breadth = if distance <= distances.depth() { 1 } else { breadth };
                }
            }
        }
        None
    }
}
