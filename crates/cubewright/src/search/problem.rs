//! What a search is asked, and the packed form in which it moves states.

use std::sync::Arc;

use super::{Draws, Generators, LabelledOrbit, Labels};
use crate::platform::simd::{Kernel, Lanes};

/// The moves, and the orbits with their goals. It does not depend on where the stickers are now,
/// so starts that have one problem can share its tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    /// The start of the names of its tables in the cache.
    pub family: &'static str,
    pub generators: Arc<Generators>,
    pub orbits: Vec<LabelledOrbit>,
    /// How many alternative goals each orbit lists.
    pub goals: usize,
    /// Only the search heeds these. Tables ignore them, and so still give lower bounds.
    pub refusals: Vec<Refusal>,
}

/// A move that cannot be made while a label is at a place, as a Square-1's slice cannot while a
/// corner lies across it. The generators must not say that it commutes with moves that change that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Refusal {
    pub turn: usize,
    pub orbit: usize,
    pub place: usize,
    pub label: u16,
}

impl Problem {
    /// The same problem with only some of its goals.
    pub fn keeping(mut self, is_kept: &[bool]) -> Self {
        for orbit in &mut self.orbits {
            let mut verdicts = is_kept.iter();
            orbit.goals.retain(|_| verdicts.next() == Some(&true));
        }
        Self { goals: is_kept.iter().filter(|&&is_kept| is_kept).count(), ..self }
    }

    /// Whether a state meets some goal, given its label at each orbit and place.
    #[inline(always)]
    pub fn is_met(&self, label: impl Fn(usize, usize) -> u16) -> bool {
        (0..self.goals).any(|goal| {
            self.orbits.iter().enumerate().all(|(k, orbit)| {
                let allowed = &orbit.goals[goal];
                (0..orbit.action.width())
                    .all(|place| allowed[usize::from(label(k, place))].contains(place))
            })
        })
    }
}

/// The widest orbit whose labels, at a byte each, are moved by one SIMD gather.
const NARROW: usize = 24;
/// In the wide form, each vector has this many labels of 16 bits, which also take 24 bytes.
const WIDE_LABELS: usize = NARROW / 2;

/// A state as a row of vectors, of which only the first 24 bytes count.
///
/// If every orbit is narrow, each has one vector, and a move is a gather in each. Otherwise the
/// labels of all the orbits run on through the vectors, and a move copies them one by one. The last
/// 8 bytes of the first vector then hold a weighted sum of the labels, so that the hash after a move
/// needs only the labels that it moves.
pub(super) struct Packing {
    pub is_wide: bool,
    /// The vectors in one state.
    pub vectors: usize,
    /// Where each orbit starts, counted in places.
    offsets: Vec<usize>,
    /// For each move in turn, a state whose labels say from which lane each lane is filled.
    shuffles: Vec<Lanes>,
    /// In the wide form, for each move: the lanes that it moves, and by how much each one's weight changes.
    changes: Vec<Vec<(u32, u64)>>,
}

fn weight(lane: usize) -> u64 {
    Draws::mixed(lane as u64 + 1)
}

#[inline(always)]
fn words(state: &mut Lanes) -> &mut [u64; 4] {
    bytemuck::cast_mut(state)
}

impl Packing {
    /// The orbits may have 49,152 places in all, if any is wide.
    pub fn new(problem: &Problem) -> Self {
        let widths = || problem.orbits.iter().map(|orbit| orbit.action.width());
        let is_wide = widths().any(|width| width > NARROW);
        let vectors =
            if is_wide { widths().sum::<usize>().div_ceil(WIDE_LABELS) } else { widths().len() };
        let offsets = widths().scan(0, |end, width| Some(std::mem::replace(end, *end + width)));
        let mut packing = Self {
            is_wide,
            vectors,
            offsets: offsets.collect(),
            shuffles: Vec::new(),
            changes: Vec::new(),
        };
        // Spare lanes are filled from the last lane of a vector, which is spare too.
        let spare = if is_wide { bytemuck::cast([15u16; 16]) } else { Lanes([31; 32]) };
        for turn in 0..problem.generators.len() {
            let (mut shuffle, mut changes) = (vec![spare; vectors], Vec::new());
            for (k, orbit) in problem.orbits.iter().enumerate() {
                for (from, &to) in orbit.action.destinations(turn).iter().enumerate() {
                    let source = if is_wide { packing.wide_lane(k, from) } else { from };
                    packing.set(&mut shuffle, k, to.into(), source as u16);
                    if is_wide && usize::from(to) != from {
                        let lane = packing.wide_lane(k, to.into());
                        changes.push((source as u32, weight(lane).wrapping_sub(weight(source))));
                    }
                }
            }
            packing.shuffles.extend(shuffle);
            packing.changes.push(changes);
        }
        packing
    }

    /// Where a place is in the wide form, counted in lanes of 16 bits.
    #[inline(always)]
    fn wide_lane(&self, orbit: usize, place: usize) -> usize {
        let at = self.offsets[orbit] + place;
        at / WIDE_LABELS * 16 + at % WIDE_LABELS
    }

    fn set(&self, state: &mut [Lanes], orbit: usize, place: usize, label: u16) {
        match self.is_wide {
            true => bytemuck::cast_slice_mut(state)[self.wide_lane(orbit, place)] = label,
            false => state[orbit].0[place] = label as u8,
        }
    }

    #[inline(always)]
    pub fn label(&self, state: &[Lanes], orbit: usize, place: usize) -> u16 {
        match self.is_wide {
            true => bytemuck::cast_slice(state)[self.wide_lane(orbit, place)],
            false => state[orbit].0[place].into(),
        }
    }

    pub fn pack(&self, orbits: &[Labels]) -> Vec<Lanes> {
        let mut state = vec![Lanes([0; 32]); self.vectors];
        for (orbit, labels) in orbits.iter().enumerate() {
            for (place, &label) in labels.iter().enumerate() {
                self.set(&mut state, orbit, place, label);
            }
        }
        if self.is_wide {
            let labels = bytemuck::cast_slice::<_, u16>(&state).iter().enumerate();
            let terms = labels.map(|(lane, &label)| weight(lane).wrapping_mul(label.into()));
            words(&mut state[0])[3] = terms.fold(0, u64::wrapping_add);
        }
        state
    }

    /// The wide form's sum after a move.
    #[inline(always)]
    fn sum_after(&self, state: &[Lanes], turn: usize) -> u64 {
        let labels: &[u16] = bytemuck::cast_slice(state);
        let term = |&(lane, change): &(u32, u64)| change.wrapping_mul(labels[lane as usize].into());
        self.changes[turn].iter().map(term).fold(words(&mut { state[0] })[3], u64::wrapping_add)
    }

    pub fn hash(&self, state: &[Lanes]) -> u64 {
        match self.is_wide {
            true => Draws::mixed(words(&mut { state[0] })[3]),
            false => hash_lanes(0, state.iter().copied().fold(Lanes([0; 32]), stirred)),
        }
    }

    /// Hands over each vector of a state after a move.
    #[inline(always)]
    pub fn after(
        &self,
        kernel: impl Kernel,
        state: &[Lanes],
        turn: usize,
        mut take: impl FnMut(Lanes),
    ) {
        let shuffles = &self.shuffles[turn * self.vectors..][..self.vectors];
        if self.is_wide {
            let mut first = gather_wide(state, shuffles[0]);
            words(&mut first)[3] = self.sum_after(state, turn);
            take(first);
            for &by in &shuffles[1..] {
                take(gather_wide(state, by));
            }
        } else {
            for (&own, &by) in state.iter().zip(shuffles) {
                take(kernel.gather(own, by));
            }
        }
    }

    /// The hash of a state after a move.
    #[inline(always)]
    pub fn hash_after(&self, kernel: impl Kernel, state: &[Lanes], turn: usize) -> u64 {
        if self.is_wide {
            return Draws::mixed(self.sum_after(state, turn));
        }
        let mut sum = Lanes([0; 32]);
        self.after(
            kernel,
            state,
            turn,
            #[inline(always)]
            |vector| sum = stirred(sum, vector),
        );
        hash_lanes(0, sum)
    }
}

/// It is marked cold so that the narrow form's loops keep their registers.
#[cold]
fn gather_wide(state: &[Lanes], by: Lanes) -> Lanes {
    let (labels, sources): (&[u16], [u16; 16]) = (bytemuck::cast_slice(state), bytemuck::cast(by));
    bytemuck::cast(sources.map(|source| labels[usize::from(source)]))
}

/// Adds an orbit to those before it, so that one hash does for all. Two states seldom have one sum,
/// and that only makes a perimeter pass one of them wrongly.
#[inline(always)]
fn stirred(mut sum: Lanes, mut orbit: Lanes) -> Lanes {
    for (sum, word) in words(&mut sum).iter_mut().zip(words(&mut orbit)) {
        *sum = sum.rotate_left(13).wrapping_add(*word);
    }
    sum
}

/// A hash of the first 24 bytes of a vector, and of the hash before it. Stored tables depend on it.
#[inline(always)]
pub(crate) fn hash_lanes(before: u64, labels: Lanes) -> u64 {
    // The two halves of a full product, mixed. The constants are arbitrary odd numbers.
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let [a, b, c, _]: [u64; 4] = bytemuck::cast(labels);
    let pair = fold(a ^ 0xa4b1_d9e7_c36f_8ab5, b ^ 0xe7c5_93fd_b1a7_6c8b);
    fold(pair ^ before.rotate_left(29) ^ c, 0x9e37_79b9_7f4a_7c15)
}
