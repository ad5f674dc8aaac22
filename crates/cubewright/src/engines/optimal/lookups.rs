//! A child on its way through its lookups, packed in one word, and the tables that step it along.
//!
//! Views 0 to 2 are of the cube and 3 to 5 of its inverse. A turn at one end of the solution changes
//! that end's three entries by at most 1. Of the other end's, the one along its axis stays, and the
//! other two are new. So a child takes five lookups at most.
//!
//! The *slack* is the number of moves left, less the table's base. A view whose entry is more than
//! the slack rules the child out. One whose entry equals it is *tight*, and closes its axis at the
//! other end.

use super::rules::{AXIS, OptimalRules, TURNS, inverse};
use crate::sorting::OrderBy;

/// How many parents are remembered. A child lives for at most 6 rounds, and a round takes in fewer
/// parents than the pool holds.
pub(super) const RING: usize = 1024;
/// The arena holds the six views of each parent, and from here the three of each turn.
pub(super) const EFFECTS: usize = 6 * RING;
pub(super) const ARENA: usize = 8192;
/// A step is `end << 11 | high << 8 | turn << 3 | done`. `done` counts the lookups so far, and
/// `high` marks the views of that end which are looked up first, since the parent was tight there.
const STEPS: usize = 1 << 12;

/// The low bits of a child with every axis closed.
const ALL_CLOSED: u64 = 0b111_111;
const ENTRIES_SHIFT: usize = 6;
const SLACK_SHIFT: usize = 29;
const STEP_SHIFT: usize = 32;
const PARENT_SHIFT: usize = 48;

/// | bits | hold |
/// |---|---|
/// | 0..6 | for each view, whether its axis is closed at the other end |
/// | 6..18 | for each view, its entry if that has been read |
/// | 29..32 | the slack, at most 4, since no entry is over 3 |
/// | 32..44 | its next step: see [`STEPS`] |
/// | 48..64 | where its parent's views are in the arena |
#[derive(Clone, Copy, Default)]
pub(super) struct PackedChild(u64);

/// What the children of one parent have in common, for each axis of their turn.
pub(super) struct Siblings([u64; 4]);

/// The bits of the axes about which none of these turns is.
#[inline(always)]
fn closed_by(turns: u32) -> u64 {
    let is_closed = |axis: u32| u64::from(turns >> (6 * axis) & AXIS == 0) << axis;
    is_closed(0) | is_closed(1) | is_closed(2)
}

#[inline(always)]
fn common(parent: usize, slack: u8, step: usize) -> u64 {
    (6 * parent as u64) << PARENT_SHIFT
        | (step as u64) << STEP_SHIFT
        | u64::from(slack.min(4)) << SLACK_SHIFT
}

impl PackedChild {
    /// The end of a prefix, as its own child by no turn.
    #[inline(always)]
    pub fn of_prefix(parent: usize, choices: [u32; 2], slack: u8) -> Self {
        Self(common(parent, slack, TURNS << 3) | closed_by(choices[1]) | closed_by(choices[0]) << 3)
    }

    /// 1 if each end has an axis left, and else 0.
    #[inline(always)]
    pub fn is_alive(self) -> usize {
        /// Bit `a << 3 | b` is set unless `a` or `b` is `0b111`: seven bits of each of seven bytes.
        const HAS_OPEN_AXES: u64 = 0x007f_7f7f_7f7f_7f7f;
        (HAS_OPEN_AXES >> (self.0 & ALL_CLOSED)) as usize & 1
    }

    /// The turns that its bounds allow at one end.
    #[inline(always)]
    pub fn open_turns(self, end: usize) -> u32 {
        let axes = !self.0 as u32 >> (3 - 3 * end);
        // Bits 0, 1 and 2 go to 0, 6 and 12, where the turns of their axes start.
        (axes & 1 | (axes & 2) << 5 | (axes & 4) << 10) * AXIS
    }

    /// Its parent's number, and the end and the turn that made it.
    #[inline(always)]
    pub fn origin(self) -> (usize, usize, usize) {
        ((self.0 >> PARENT_SHIFT) as usize / 6 % RING, self.step() >> 11, (self.step() >> 3) % 32)
    }

    #[inline(always)]
    fn step(self) -> usize {
        (self.0 >> STEP_SHIFT) as usize % STEPS
    }

    /// Prepares its own children at one end, given the other end's choices and their slack.
    #[inline(always)]
    pub fn siblings(self, parent: usize, end: usize, others: u32, slack: u8) -> Siblings {
        let entry = |view: usize| (self.0 >> (ENTRIES_SHIFT + 2 * view)) as u8 & 3;
        let is_high = |axis: usize| usize::from(entry(3 * end + axis) > slack) << axis;
        let step = end << 11 | (is_high(0) | is_high(1) | is_high(2)) << 8;
        let shared = common(parent, slack, step) | closed_by(others) << (3 * end);
        let about = |axis: usize| {
            let view = 3 - 3 * end + axis;
            let is_tight = (entry(view) > 0) & (entry(view) == slack);
            shared
                | u64::from(entry(view)) << (ENTRIES_SHIFT + 2 * view)
                | u64::from(is_tight) << view
        };
        Siblings([about(0), about(1), about(2), 0])
    }
}

/// One lookup: where in the arena the two cubes are whose product is its view. One is a turn, and
/// the other is counted from the parent's views: the first if `mask` is all ones, else the second.
#[derive(Clone, Copy, Default)]
struct Lookup {
    factors: [u16; 2],
    mask: u16,
    /// `view << 2`, as the index of a verdict has it.
    view: u8,
    has_more: u8,
}

pub(super) struct LookupTables {
    steps: [Lookup; STEPS],
    /// For each end and turn, its child's own bits, and the turn's axis.
    origins: [[(u64, u8); 32]; 2],
    /// At `slack << 5 | view << 2 | entry`, the bits of a child that the entry sets.
    verdicts: [u64; 256],
}

impl LookupTables {
    pub fn new(rules: &OptimalRules) -> Box<Self> {
        let steps = [Lookup::default(); STEPS];
        let mut this = Box::new(Self { steps, origins: [[(0, 0); 32]; 2], verdicts: [0; 256] });
        let groups = this.steps.chunks_mut(8).enumerate();
        for (start, steps) in groups.filter(|(start, _)| start % 32 <= TURNS) {
            let (end, high, turn) = (start / 256, start / 32 % 8, start % 32);
            // Views that are likelier to rule the child out come first.
            let mut views: Vec<usize> =
                (0..6).filter(|view| view / 3 == end || view % 3 != turn / 6).collect();
            let is_high = |view: usize| view / 3 == end && high >> (view % 3) & 1 == 1;
            views.order_by(|&view| (!is_high(view), view / 3 == end));
            for (k, (step, &view)) in steps.iter_mut().zip(&views).enumerate() {
                let effect = |turn: usize| (EFFECTS + 3 * turn + view % 3) as u16;
                let (factors, mask) = match view / 3 == end {
                    true => ([view as u16, effect(turn)], u16::MAX),
                    false => ([effect(inverse(turn)), view as u16], 0),
                };
                let has_more = u8::from(k + 1 < views.len());
                *step = Lookup { factors, mask, view: (view as u8) << 2, has_more };
            }
        }
        for (end, origins) in this.origins.iter_mut().enumerate() {
            for (turn, origin) in origins.iter_mut().enumerate().take(TURNS) {
                let closed = closed_by(rules.follow[turn]) << (3 - 3 * end);
                *origin = ((turn as u64) << 3 << STEP_SHIFT | closed, turn as u8 / 6);
            }
        }
        for (verdict, k) in this.verdicts.iter_mut().zip(0u64..) {
            let (slack, view, entry) = (k / 32, k / 4 % 8 % 6, k % 4);
            let is_tight = entry > 0 && entry == slack;
            let closed = if entry > slack { ALL_CLOSED } else { u64::from(is_tight) << view };
            *verdict = entry << (ENTRIES_SHIFT as u64 + 2 * view) | closed;
        }
        this
    }

    #[inline(always)]
    pub fn child(&self, siblings: &Siblings, end: usize, turn: usize) -> PackedChild {
        let (own, axis) = self.origins[end % 2][turn % 32];
        PackedChild(siblings.0[usize::from(axis % 4)] | own)
    }

    /// Where in the arena the two factors of a child's next view are.
    #[inline(always)]
    pub fn factors(&self, child: PackedChild) -> [usize; 2] {
        let Lookup { factors: [first, second], mask, .. } = self.steps[child.step()];
        let (parent, mask) = ((child.0 >> PARENT_SHIFT) as usize, usize::from(mask));
        let place = |factor: u16, mask: usize| (usize::from(factor) + (parent & mask)) % ARENA;
        [place(first, mask), place(second, !mask)]
    }

    /// The child once its next view has given this entry, and 1 if it has more lookups to come.
    #[inline(always)]
    pub fn after(&self, child: PackedChild, entry: u32) -> (PackedChild, usize) {
        let step = &self.steps[child.step()];
        let slack = (child.0 >> (SLACK_SHIFT - 5)) as u8;
        let verdict = self.verdicts[usize::from(slack | step.view | entry as u8)];
        (PackedChild((child.0 | verdict) + (1 << STEP_SHIFT)), step.has_more.into())
    }
}
