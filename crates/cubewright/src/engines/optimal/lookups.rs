//! A child on its way through its lookups, in one word, and the tables that step it along.
//!
//! Views 0 to 2 are of the cube and 3 to 5 of its inverse. A turn at one end of the solution changes
//! that end's three entries by at most 1. Of the other end's, the one along its axis stays, and the
//! other two are new.

use super::rules::{AXIS, Rules, TURNS, inverse};

/// How many parents are remembered. A child lives for at most 6 rounds, and a round takes in fewer
/// parents than the pool holds.
pub(super) const RING: usize = 1024;
/// The arena holds the six views of each parent, and from here the three of each turn.
pub(super) const EFFECTS: usize = 6 * RING;
pub(super) const ARENA: usize = 8192;
const STEPS: usize = 4096;

/// From the lowest bit:
/// - 6 bits: for each view, whether the other end may no longer turn about its axis;
/// - 12 bits: the entries so far;
/// - from bit 24, 8 bits: 32 times the entry that equals the moves left, from 0 to 4;
/// - from bit 32, 16 bits: the step, which is `8·(32·(8·end + high) + turn)` at first and goes up
///   by one at each lookup; `high` marks the views of its own end that come first;
/// - from bit 48, 16 bits: where its parent's views are in the arena.
#[derive(Clone, Copy, Default)]
pub(super) struct Child(u64);

/// What the children of one parent have in common, for each axis of their turn.
pub(super) struct Brood([u64; 4]);

/// The bits of the axes about which none of these turns is.
#[inline(always)]
fn closed_by(turns: u32) -> u64 {
    let is_closed = |axis: u32| u64::from(turns >> (6 * axis) & AXIS == 0) << axis;
    is_closed(0) | is_closed(1) | is_closed(2)
}

#[inline(always)]
fn common(parent: usize, slack: u8, step: usize) -> u64 {
    (6 * parent as u64) << 48 | (step as u64) << 32 | u64::from(slack.min(4)) << 29
}

impl Child {
    /// The end of an opening, as its own child by no turn. `slack` is the moves left over the base.
    #[inline(always)]
    pub fn of_opening(parent: usize, choices: [u32; 2], slack: u8) -> Self {
        Self(common(parent, slack, 8 * TURNS) | closed_by(choices[1]) | closed_by(choices[0]) << 3)
    }

    /// 1 if each end has an axis left, and else 0.
    #[inline(always)]
    pub fn lives(self) -> usize {
        (0x007f_7f7f_7f7f_7f7fu64 >> (self.0 % 64)) as usize & 1
    }

    /// The turns that its bounds allow at one end.
    #[inline(always)]
    pub fn open_turns(self, end: usize) -> u32 {
        let axes = !self.0 as u32 >> (3 - 3 * end);
        (axes & 1 | (axes & 2) << 5 | (axes & 4) << 10) * AXIS
    }

    /// Its parent's number, and the end and the turn that made it.
    #[inline(always)]
    pub fn birth(self) -> (usize, usize, usize) {
        let step = (self.0 >> 32) as usize % STEPS;
        ((self.0 >> 48) as usize / 6 % RING, step / 2048, step / 8 % 32)
    }

    /// Prepares its own children at one end, given the other end's choices and their slack.
    #[inline(always)]
    pub fn brood(self, parent: usize, end: usize, others: u32, slack: u8) -> Brood {
        let entry = |view: usize| (self.0 >> (6 + 2 * view)) as u8 & 3;
        let is_high = |axis: usize| usize::from(entry(3 * end + axis) > slack) << axis;
        let step = 256 * (8 * end + (is_high(0) | is_high(1) | is_high(2)));
        let shared = common(parent, slack, step) | closed_by(others) << (3 * end);
        let about = |axis: usize| {
            let view = 3 - 3 * end + axis;
            let is_tight = (entry(view) > 0) & (entry(view) == slack);
            shared | u64::from(entry(view)) << (6 + 2 * view) | u64::from(is_tight) << view
        };
        Brood([about(0), about(1), about(2), 0])
    }
}

/// One lookup: the two cubes in the arena whose product is its view. Either is counted from the
/// parent's views, as the mask says.
#[derive(Clone, Copy, Default)]
struct Step {
    factors: [u16; 2],
    mask: u16,
    /// Four times the view.
    view: u8,
    has_more: u8,
}

pub(super) struct Lookups {
    steps: [Step; STEPS],
    /// For each end and turn, its child's own bits, and the turn's axis.
    births: [[(u64, u8); 32]; 2],
    /// For each slack, view and entry, the bits that the entry sets.
    verdicts: [u64; 256],
}

impl Lookups {
    pub fn new(rules: &Rules) -> Box<Self> {
        let mut this = Box::new(Self {
            steps: [Step::default(); STEPS],
            births: [[(0, 0); 32]; 2],
            verdicts: [0; 256],
        });
        for (start, steps) in
            this.steps.chunks_mut(8).enumerate().filter(|(start, _)| start % 32 <= TURNS)
        {
            let (end, high, turn) = (start / 256, start / 32 % 8, start % 32);
            // Views that are likelier to rule the child out come first.
            let mut views: Vec<usize> =
                (0..6).filter(|view| view / 3 == end || view % 3 != turn / 6).collect();
            views.sort_by_key(
                |view| if view / 3 == end { 2 - 2 * (high >> (view % 3) & 1) } else { 1 },
            );
            for (k, (step, &view)) in steps.iter_mut().zip(&views).enumerate() {
                let effect = |turn: usize| (EFFECTS + 3 * turn + view % 3) as u16;
                let (factors, mask) = match view / 3 == end {
                    true => ([view as u16, effect(turn)], u16::MAX),
                    false => ([effect(inverse(turn)), view as u16], 0),
                };
                *step = Step {
                    factors,
                    mask,
                    view: 4 * view as u8,
                    has_more: u8::from(k + 1 < views.len()),
                };
            }
        }
        for (end, births) in this.births.iter_mut().enumerate() {
            for (turn, birth) in births.iter_mut().enumerate().take(TURNS) {
                *birth = (
                    (8 * turn as u64) << 32 | closed_by(rules.follow[turn]) << (3 - 3 * end),
                    turn as u8 / 6,
                );
            }
        }
        for (verdict, k) in this.verdicts.iter_mut().zip(0u64..) {
            let (slack, view, entry) = (k / 32, k / 4 % 8 % 6, k % 4);
            let closed =
                if entry > slack { 63 } else { u64::from(entry > 0 && entry == slack) << view };
            *verdict = entry << (6 + 2 * view) | closed;
        }
        this
    }

    #[inline(always)]
    pub fn child(&self, brood: &Brood, end: usize, turn: usize) -> Child {
        let (own, axis) = self.births[end % 2][turn % 32];
        Child(brood.0[usize::from(axis % 4)] | own)
    }

    /// Where in the arena the two factors of a child's next view are.
    #[inline(always)]
    pub fn factors(&self, child: Child) -> [usize; 2] {
        let Step { factors: [first, second], mask, .. } =
            self.steps[(child.0 >> 32) as usize % STEPS];
        let (parent, mask) = ((child.0 >> 48) as usize, usize::from(mask));
        [
            (usize::from(first) + (parent & mask)) % ARENA,
            (usize::from(second) + (parent & !mask)) % ARENA,
        ]
    }

    /// The child once its next view has given this entry, and 1 if it has more lookups to come.
    #[inline(always)]
    pub fn after(&self, child: Child, entry: u32) -> (Child, usize) {
        let step = &self.steps[(child.0 >> 32) as usize % STEPS];
        let verdict = self.verdicts[usize::from((child.0 >> 24) as u8 | step.view | entry as u8)];
        (Child((child.0 | verdict) + (1 << 32)), step.has_more.into())
    }
}
