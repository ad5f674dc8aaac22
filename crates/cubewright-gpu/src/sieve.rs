//! The optimal search on the device: see `sieve.wgsl`.
//!
//! It goes from a list of roots down to where the table's entries stop telling distances apart.
//! Few nodes get so far, and the caller finishes those.

use std::iter::successors;
use std::slice::from_ref;
use std::time::Instant;

use wgpu::Buffer;

use crate::cube::Cube;
use crate::device::{Failure, Group, Kernel, Result, broken, constants};
use crate::table::Table;

/// The threads of a workgroup.
const THREADS: usize = 128;
const NODE_WORDS: usize = 8;
/// The mark of a root, whose own entries have not been read.
const UNCHECKED: u32 = 1 << 28;
/// The words of `State` in the shader before its tallies, and where some of them are.
const HEADER: usize = 10;
const STEPS: usize = 3;
const HEIGHTS: usize = 4;
const POPPED: usize = 6;
const HANDED: usize = 7;
/// The most survivors of one run.
const SURVIVORS: usize = 1 << 18;
/// The seconds that may pass before the caller is asked whether to stop, and the most steps.
const PATIENCE: f64 = 0.1;
const MOST_STEPS: usize = 24;

/// The moves of the search. Turn `6 · axis + k` is one of the six about an axis, and 18 is no turn.
pub struct Rules {
    /// For each turn and each axis, its effect seen along that axis, and the inverse of that.
    pub effects: Vec<[Cube; 2]>,
    /// A rotation and its inverse. `a · cube · b` is the view along axis 2, and `b · cube · a` along 1.
    pub third: [Cube; 2],
    /// The turns that may follow each turn, and then any other sets that a root may start with.
    pub follow: Vec<u32>,
}

/// Where a cube's entry is. Its corners choose a class, and one of 16 symmetries to view its edges by.
pub trait Index {
    /// `first row << 4 | symmetry`, given the twists of the first seven corners as digits in base 3,
    /// and a bit for each of them that is a corner of D.
    fn corners(&self, twist: usize, marks: usize) -> u32;
    /// `row << 11 | flip` in each view, if the slice's edges are at these places and none is flipped.
    fn edges(&self, places: [usize; 4]) -> [u32; 16];
    /// The bits of that which these flips change.
    fn flips(&self, flip: usize, symmetry: usize) -> u32;
}

/// Where a search starts.
#[derive(Clone, Copy)]
pub struct Root {
    /// The cube to solve.
    pub cube: Cube,
    /// In how many moves, below 32.
    pub left: u8,
    /// Which of [`Rules::follow`] its first turn is from.
    pub first: u8,
}

/// How much search a root took, modulo 2³².
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    /// The nodes that were within the bound, the root among them.
    pub nodes: u32,
    /// The entries that were read.
    pub lookups: u32,
}

/// A node that the table could not rule out.
#[derive(Clone, Copy, Debug)]
pub struct Survivor {
    /// The number of its root.
    pub root: usize,
    path: u128,
}

impl Survivor {
    /// Its moves from the root, each an end and a turn. End 0 turns the cube, and 1 its inverse.
    pub fn moves(&self) -> Vec<(usize, usize)> {
        let rests =
            successors(Some(self.path), |rest| Some(rest >> 6)).take_while(|&rest| rest > 0);
        let digits = Vec::from_iter(rests.map(|rest| (rest % 64) as usize - 1));
        digits.into_iter().rev().map(|digit| (digit / 18, digit % 18)).collect()
    }
}

/// A whole search: every solution from a root passes through one of the survivors.
pub struct Sifted {
    /// One for each root.
    pub tallies: Vec<Tally>,
    /// In no order.
    pub survivors: Vec<Survivor>,
}

impl Sifted {
    /// Takes away what belongs to the last `count` roots.
    pub fn split_off(&mut self, count: usize) -> Self {
        let first = self.tallies.len() - count;
        let survivors = self.survivors.extract_if(.., |own| own.root >= first);
        let survivors = survivors.map(|own| Survivor { root: own.root - first, ..own }).collect();
        Self { tallies: self.tallies.split_off(first), survivors }
    }
}

/// The search, with the memory that it needs besides a table.
pub struct Sieve {
    table: Table,
    base: u8,
    /// How many nodes each of the two stacks holds.
    capacity: usize,
    state: Buffer,
    stacks: Buffer,
    survivors: Buffer,
    groups: [Group; 2],
    plan: Kernel,
    expand: Kernel,
    rate: f64,
}

impl Sieve {
    /// The most roots of one run.
    pub const MOST_ROOTS: usize = 1 << 17;

    /// A search of a table whose entry 0 is any distance up to `base`, with stacks of so many bytes.
    pub fn new(
        table: Table,
        base: u8,
        rules: &Rules,
        index: &impl Index,
        bytes: u64,
    ) -> Result<Self> {
        let gpu = &table.gpu;
        let capacity = bytes.min(gpu.largest_buffer) as usize / (8 * NODE_WORDS);
        let stacks = gpu.zeros((8 * NODE_WORDS * capacity) as u64)?;
        let state = gpu.zeros(4 * (HEADER + 2 * Self::MOST_ROOTS) as u64)?;
        let survivors = gpu.zeros(16 * SURVIVORS as u64)?;
        let index = gpu.holding(&index_words(rules, index))?;
        let own = [&index, &state, &stacks, &survivors].map(|own| (from_ref(own), own != &index));
        let (pages, mut source) = table.bind(false);
        source += &constants(&[("THREADS", THREADS), ("UNCHECKED", UNCHECKED as usize)]);
        for (name, Cube([x, y, z, w])) in ["THIRD", "THIRD_BACK"].into_iter().zip(rules.third) {
            source += &format!("const {name} = vec4u({x}, {y}, {z}, {w});\n");
        }
        source += concat!(include_str!("cube.wgsl"), include_str!("sieve.wgsl"));
        let groups = [gpu.group(&own), pages];
        let [plan, expand] = ["plan", "expand"].map(|entry| gpu.kernel(&source, entry, &groups));
        Ok(Self {
            table,
            base,
            capacity,
            state,
            stacks,
            survivors,
            groups,
            plan,
            expand,
            rate: 0.0,
        })
    }

    /// The table that it searches.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The most nodes a second that it has been seen to expand.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Searches from some roots. It asks `goes_on` about ten times a second.
    pub fn run(&mut self, roots: &[Root], goes_on: impl Fn() -> bool) -> Result<Sifted> {
        if roots.len() > Self::MOST_ROOTS.min(self.capacity) {
            return Err(Failure::Overflow);
        }
        let (gpu, most) = (&self.table.gpu, (self.capacity / 36).max(1));
        let mut state = vec![0; HEADER + 2 * roots.len()];
        state[..STEPS].copy_from_slice(&[self.base.into(), self.capacity as u32, most as u32]);
        state[HEIGHTS] = roots.len() as u32;
        gpu.write(&self.state, 0, &state);
        gpu.write(&self.stacks, 0, &Vec::from_iter(roots.iter().zip(0..).flat_map(node)));

        let step = [(&self.plan, [1, 1]), (&self.expand, [most.div_ceil(THREADS) as u32, 1])];
        while state[HEIGHTS..][..2] != [0, 0] {
            if !goes_on() {
                return Err(Failure::Stopped);
            }
            let steps = ((PATIENCE * self.rate) as usize / most).clamp(2, MOST_STEPS);
            let (started, kernels) = (Instant::now(), step.into_iter().cycle().take(2 * steps));
            let after = gpu.run(&self.groups, kernels, (&self.state, 0..state.len()))?;
            let popped = after[POPPED].wrapping_sub(state[POPPED]);
            if after[STEPS] != state[STEPS].wrapping_add(steps as u32) {
                return Err(broken("it skipped some of its work"));
            } else if popped == 0 || after[HANDED] as usize > SURVIVORS {
                return Err(Failure::Overflow);
            }
            self.rate = self.rate.max(f64::from(popped) / started.elapsed().as_secs_f64());
            state = after;
        }

        let tally = |&[nodes, lookups]: &[u32; 2]| Tally { nodes, lookups };
        let tallies = Vec::from_iter(state[HEADER..].as_chunks().0.iter().map(tally));
        let pushed =
            tallies.iter().fold(roots.len() as u32, |sum, own| sum.wrapping_add(own.nodes));
        if pushed != state[POPPED] {
            return Err(broken("it lost some of its nodes"));
        }
        let words = match state[HANDED] as usize {
            0 => Vec::new(),
            count => gpu.read(&self.survivors, 0..4 * count)?,
        };
        let survivor = |&[low, middle, high, marks]: &[u32; 4]| Survivor {
            root: marks as usize % Self::MOST_ROOTS,
            path: u128::from(high) << 64 | u128::from(middle) << 32 | u128::from(low),
        };
        Ok(Sifted { tallies, survivors: words.as_chunks().0.iter().map(survivor).collect() })
    }
}

/// A root as the shader's `Node`.
fn node((root, number): (&Root, u32)) -> [u32; NODE_WORDS] {
    let Cube([corners, twists, edges, rest]) = root.cube;
    let marks = number | u32::from(root.left) << 17 | u32::from(root.first) << 22 | 18 << 27;
    [corners, (twists | twists >> 14) & 0xffff | UNCHECKED, edges, rest, 0, 0, 0, marks]
}

/// The shader's `Index`.
fn index_words(rules: &Rules, index: &impl Index) -> Vec<u32> {
    let mut words = Vec::from_iter(rules.effects.iter().flatten().flat_map(|cube| cube.0));
    words.extend((0..32).map(|last| rules.follow.get(last).unwrap_or(&0)));
    for symmetry in 0..16 {
        let flips = (0..32).chain((0..2048).step_by(32));
        words.extend(flips.map(|flip| index.flips(flip, symmetry)));
    }
    words.extend((0..2187 * 128).map(|key| index.corners(key / 128, key % 128)));
    for key in 0..12usize.pow(4) {
        let places = [1, 12, 144, 1728].map(|unit| key / unit % 12);
        let is_possible = places.iter().fold(0u32, |all, place| all | 1 << place).count_ones() == 4;
        words.extend(if is_possible { index.edges(places) } else { [0; 16] });
    }
    words
}
