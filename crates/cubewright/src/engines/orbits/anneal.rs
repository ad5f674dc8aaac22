//! Anneals inner slices into a skeleton, so that it places as many pieces as it can for its length.
//!
//! The algorithm is cut at a gap that moves to and fro. Each orbit is known on both sides of the
//! gap: forwards from the start, and backwards from the goal. So a change there is judged by a few
//! byte shuffles in each orbit that it touches, however long the algorithm is.
//!
//! *Free* slices move no corner or middle edge, and they are changed in pairs of one depth, which
//! keeps the parity of the wings. Other turns come only in pairs that undo each other around free
//! slices. So every change leaves a skeleton.

use std::time::Duration;

use super::cooling::{Cooling, Weights, weights};
use crate::cube::{Axis, Classes, Move, PLACES, Random, Size, UNMOVED};
use crate::cycles::{LayerAlg, Local, LocalMove};
use crate::platform::Stopwatch;
use crate::platform::simd::{Kernel, Lanes, with_wide_kernel};
use crate::sorting::OrderBy;
use crate::work::Work;

/// How many changes of each sort are tried at a gap, for each layer of the cube.
const CROSSINGS: usize = 2;
const PAIRS: usize = 3;
/// A change is dropped as soon as the orbits judged so far have lost this much weight.
const HOPELESS: i32 = -176;
/// The most runs that a pair of turns is put around.
const WIDEST: usize = 6;
/// One move in this many ends the part of a run that the gap takes.
const SPLIT: usize = 3;
/// The orbits of the algorithms that are kept, in all.
const KEPT_ORBITS: usize = 300;
/// The gaps between two looks at the clock.
const GAPS_A_LOOK: usize = 16;

/// One side of the gap: moves that lead to it, and every orbit's labels after them.
struct HalfAlg {
    alg: LayerAlg,
    labels: Vec<Lanes>,
}

impl HalfAlg {
    #[inline(always)]
    fn push(&mut self, mover: &OrbitMover<impl Kernel>, turn: Move) {
        self.alg.push(turn);
        mover.turn(&mut self.labels, turn);
    }
}

/// Turns all the orbits that a layer moves.
struct OrbitMover<K> {
    kernel: K,
    size: Size,
    /// For each depth, the orbits that it moves.
    touches: Vec<Vec<Touch>>,
    /// For two depths, which of the first one's orbits the second moves too.
    shared: Vec<Vec<Vec<u16>>>,
}

impl<K: Kernel> OrbitMover<K> {
    #[inline(always)]
    fn turn(&self, labels: &mut [Lanes], turn: Move) {
        let (depth, turn) = DepthTurn::of(self.size, turn);
        for touch in &self.touches[depth] {
            labels[touch.orbit] = self.kernel.gather(labels[touch.orbit], touch.sources(turn));
        }
    }
}

/// An orbit that a depth moves.
#[derive(Clone, Copy)]
struct Touch {
    orbit: usize,
    /// The slots of the depth's two layers.
    slots: [usize; 2],
    local: Local,
}

impl Touch {
    #[inline(always)]
    fn sources(&self, turn: DepthTurn) -> Lanes {
        let slot = if turn.is_far { self.slots[1] } else { self.slots[0] };
        self.local.sources[LocalMove::new(turn.axis, slot, turn.quarters).index()]
    }
}

/// A turn of one of the two layers at some depth.
#[derive(Clone, Copy)]
struct DepthTurn {
    axis: Axis,
    is_far: bool,
    quarters: u8,
}

impl DepthTurn {
    fn of(size: Size, turn: Move) -> (usize, Self) {
        let depth = turn.first().min(size.mirror(turn.first()));
        let is_far = depth != turn.first();
        (depth, Self { axis: turn.axis(), is_far, quarters: turn.quarters() })
    }

    #[inline(always)]
    fn at(self, size: Size, depth: usize) -> Move {
        Move::layer(self.axis, if self.is_far { size.mirror(depth) } else { depth }, self.quarters)
    }
}

/// Whether the slices at a depth move no corner or middle edge.
#[inline(always)]
fn is_free(size: Size, depth: usize) -> bool {
    (1..size.get() / 2).contains(&depth)
}

/// The weight of what is left to do in an orbit, given its labels on both sides.
#[inline(always)]
fn weigh(kernel: impl Kernel, weights: &Weights, a: Lanes, b: Lanes) -> i32 {
    weights[kernel.equal(a, b).count_ones() as usize].into()
}

/// Takes small uniform numbers from random bits.
struct Dice(u64);

impl Dice {
    #[inline(always)]
    fn roll(&mut self, sides: usize) -> usize {
        let product = u128::from(self.0) * sides as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }

    #[inline(always)]
    fn turn(&mut self) -> DepthTurn {
        let (axis, is_far) = (Axis::ALL[self.roll(3)], self.roll(2) == 1);
        DepthTurn { axis, is_far, quarters: [1, 3, 1, 3, 2][self.roll(5)] }
    }
}

struct Annealer<'a, K> {
    mover: OrbitMover<K>,
    random: &'a mut Random,
    /// The gap moves into `ahead`, whose algorithm is the inverse of the moves that it stands for.
    behind: HalfAlg,
    ahead: HalfAlg,
    /// The moves in the gap, as `ahead` held them, last first; and what they do to each orbit.
    window: Vec<Move>,
    through: Vec<Lanes>,
    /// The weight of what is left to do in each orbit, and its [`weights`].
    left: Vec<i32>,
    weights: Vec<Weights>,
    /// What a change under trial would make of `left`, by orbit.
    trial: Vec<(usize, i32)>,
    /// What a unit of weight is worth in moves, and the temperature.
    value: f32,
    temperature: f32,
    /// What the window does to the corners and middle edges.
    core: LayerAlg,
}

/// The best algorithms that annealing passes through: many on a small cube, where chance counts most.
pub(super) fn anneal(
    alg: LayerAlg,
    orbits: &[Classes],
    time: Duration,
    random: &mut Random,
    work: &Work,
) -> Vec<LayerAlg> {
    with_wide_kernel!(kernel => kernel.enter(
        #[inline(always)]
        || Annealer::new(kernel, &alg, orbits, random).run(time, work)
    ))
}

impl<'a, K: Kernel> Annealer<'a, K> {
    #[inline(always)]
    fn new(kernel: K, alg: &LayerAlg, orbits: &[Classes], random: &'a mut Random) -> Self {
        let size = alg.size();
        let touches = |depth: usize| {
            let touch = |(orbit, classes): (usize, &Classes)| {
                let local = Local::new(classes.orbit);
                let slot = |layer| Some(local.see(Move::layer(Axis::Y, layer, 1))?.slot());
                Some(Touch { orbit, slots: [slot(depth)?, slot(size.mirror(depth))?], local })
            };
            let mut touches = Vec::from_iter(orbits.iter().enumerate().filter_map(touch));
            // A change is likeliest to be found hopeless in the wings.
            touches.order_by(|touch| usize::from(orbits[touch.orbit].orbit.kind().is_centre()));
            touches
        };
        let touches = Vec::from_iter((0..size.get().div_ceil(2)).map(touches));
        let shared = |own: &Vec<Touch>| {
            let sees =
                |k: u16, depth| own[usize::from(k)].local.see(Move::layer(Axis::Y, depth, 1));
            let with =
                |depth| (0..own.len() as u16).filter(|&k| sees(k, depth).is_some()).collect();
            (0..touches.len()).map(with).collect()
        };
        let mover =
            OrbitMover { kernel, size, shared: touches.iter().map(shared).collect(), touches };
        let empty = LayerAlg::new(size, alg.prices(), []);
        let side = |labels: fn(&Classes) -> [u8; PLACES]| HalfAlg {
            alg: empty.clone(),
            labels: orbits.iter().map(|classes| Lanes::of_orbit(labels(classes))).collect(),
        };
        let (behind, mut ahead) = (side(|classes| classes.have), side(|classes| classes.want));
        for turn in alg.moves().iter().rev() {
            ahead.push(&mover, turn.inverse());
        }
        let weights = Vec::from_iter(orbits.iter().map(weights));
        let pairs = behind.labels.iter().zip(&ahead.labels).zip(&weights);
        Self {
            left: pairs.map(|((&a, &b), weights)| weigh(kernel, weights, a, b)).collect(),
            mover,
            random,
            behind,
            ahead,
            window: Vec::new(),
            through: vec![Lanes::IDENTITY; orbits.len()],
            trial: Vec::new(),
            weights,
            value: 0.0,
            temperature: 0.0,
            core: empty,
        }
    }

    #[inline(always)]
    fn run(mut self, time: Duration, work: &Work) -> Vec<LayerAlg> {
        let (started, mut is_reversed) = (Stopwatch::start(), false);
        let n = self.mover.size.get();
        let schedule = Cooling::new(&self.behind.alg);
        // Each of the best has what it should cost in the end, and its fingerprint.
        let (mut best, room) =
            (Vec::<(f32, u64, LayerAlg)>::new(), KEPT_ORBITS.div_ceil(self.left.len()));
        for gap in 0usize.. {
            if gap.is_multiple_of(GAPS_A_LOOK) {
                if started.elapsed() >= time || work.cancel.is_cancelled() {
                    break;
                }
                (self.value, self.temperature) =
                    schedule.at(started.elapsed().div_duration_f32(time));
            }
            for _ in 0..CROSSINGS * n {
                self.try_crossing();
            }
            let runs = self.random.below(WIDEST + 1);
            self.open(runs);
            for _ in 0..PAIRS * n {
                self.try_pair();
            }
            self.close();
            if self.ahead.alg.moves().is_empty() {
                std::mem::swap(&mut self.behind, &mut self.ahead);
                is_reversed = !is_reversed;
                let left = schedule.at(1.0).0 * self.left.iter().sum::<i32>() as f32;
                let rank = self.ahead.alg.cost() as f32 + left;
                if best.get(room - 1).is_none_or(|last| rank < last.0) {
                    let alg = self.joined(is_reversed);
                    let key = alg.fingerprint();
                    if best.iter().all(|other| other.1 != key) {
                        best.insert(
                            best.partition_point(|other| other.0 <= rank),
                            (rank, key, alg),
                        );
                        best.truncate(room);
                    }
                }
            }
            self.advance();
        }
        best.into_iter().map(|(.., alg)| alg).chain([self.joined(is_reversed)]).collect()
    }

    /// The whole algorithm, while the gap is closed.
    fn joined(&self, is_reversed: bool) -> LayerAlg {
        let (first, second) =
            if is_reversed { (&self.ahead, &self.behind) } else { (&self.behind, &self.ahead) };
        let mut alg = first.alg.clone();
        alg.extend(second.alg.moves().iter().rev().map(|turn| turn.inverse()));
        alg
    }

    /// Takes the next run, or by chance just part of it, off the algorithm ahead, undoing it there.
    #[inline(always)]
    fn take_run(&mut self) {
        let Some(axis) = self.ahead.alg.moves().last().map(|turn| turn.axis()) else { return };
        while self.ahead.alg.moves().last().is_some_and(|turn| turn.axis() == axis)
            && let Some(turn) = self.ahead.alg.pop()
        {
            self.mover.turn(&mut self.ahead.labels, turn.inverse());
            self.window.push(turn);
            if self.random.below(SPLIT) == 0 {
                break;
            }
        }
    }

    /// Moves the gap on by one run.
    #[inline(always)]
    fn advance(&mut self) {
        self.take_run();
        for turn in self.window.drain(..).map(Move::inverse) {
            self.behind.push(&self.mover, turn);
        }
    }

    /// Widens the gap over some runs.
    #[inline(always)]
    fn open(&mut self, runs: usize) {
        for _ in 0..runs {
            self.take_run();
        }
        self.through.fill(Lanes::of_orbit(UNMOVED));
        for turn in &self.window {
            self.mover.turn(&mut self.through, turn.inverse());
        }
        while self.core.pop().is_some() {}
        let size = self.mover.size;
        let moves_core = |turn: &Move| !is_free(size, DepthTurn::of(size, *turn).0);
        self.core.extend(self.window.iter().copied().filter(moves_core));
    }

    #[inline(always)]
    fn close(&mut self) {
        while let Some(turn) = self.window.pop() {
            self.ahead.push(&self.mover, turn);
        }
    }

    /// The Metropolis rule. A chance below e⁻¹⁶ is not worth a draw of 24 bits.
    #[inline(always)]
    fn accepts(&mut self, cost: isize, gain: i32) -> bool {
        let loss = (cost as f32 - self.value * gain as f32) / self.temperature;
        loss <= 0.0
            || (loss < 16.0
                && (self.random.bits() >> 40) as f32 <= (-loss).exp() * (1 << 24) as f32)
    }

    /// Tries a turn on each side of the window, both at one depth: a wrap of it, the removal of a
    /// wrap, or one slice exchanged for another.
    #[inline(always)]
    fn try_pair(&mut self) {
        let (kernel, size, mut dice) =
            (self.mover.kernel, self.mover.size, Dice(self.random.bits()));
        let (mut depth, mut first) = (dice.roll(size.get().div_ceil(2)), dice.turn());
        let neighbours = if dice.roll(2) == 0 { &self.behind.alg } else { &self.ahead.alg }.moves();
        // Often it tries to cancel one of the last moves, if that is in the run beside the window.
        if let Some(neighbour) = neighbours.iter().nth_back(dice.roll(8))
            && neighbours.last().is_some_and(|last| last.axis() == neighbour.axis())
        {
            (depth, first) = DepthTurn::of(size, neighbour.inverse());
        }
        let mut pair = [Some(first); 2];
        if !is_free(size, depth) {
            // A turn and its inverse leave the skeleton alone only if the window's core commutes with them.
            if self.window.is_empty()
                || self.core.moves().iter().any(|turn| turn.axis() != first.axis)
            {
                return;
            }
        } else if self.window.is_empty() || dice.roll(3) == 0 {
            let other = dice.turn();
            let other = match first.quarters {
                2 => (other.quarters == 2).then_some(other),
                _ => Some(DepthTurn { quarters: other.quarters | 1, ..other }),
            };
            pair[dice.roll(2)] = other;
        }
        let [behind, ahead] = pair;
        let turned = |labels: Lanes, touch: &Touch, turn: Option<DepthTurn>| match turn {
            Some(turn) => kernel.gather(labels, touch.sources(turn)),
            None => labels,
        };
        let mut gain = 0;
        for touch @ &Touch { orbit, .. } in &self.mover.touches[depth] {
            let have = turned(self.behind.labels[orbit], touch, behind);
            let want = turned(self.ahead.labels[orbit], touch, ahead);
            let have = kernel.gather(have, self.through[orbit]);
            gain += self.left[orbit] - weigh(kernel, &self.weights[orbit], have, want);
            if gain < HOPELESS {
                return;
            }
        }
        let price = |alg: &LayerAlg, turn: Option<DepthTurn>| {
            turn.map_or(0, |turn| alg.cost_of_pushing(turn.at(size, depth)))
        };
        if self.accepts(price(&self.behind.alg, behind) + price(&self.ahead.alg, ahead), gain) {
            for (side, turn) in [(&mut self.behind, behind), (&mut self.ahead, ahead)] {
                if let Some(turn) = turn.map(|turn| turn.at(size, depth)) {
                    side.push(&self.mover, turn);
                }
            }
            for &Touch { orbit, .. } in &self.mover.touches[depth] {
                let have = kernel.gather(self.behind.labels[orbit], self.through[orbit]);
                self.left[orbit] =
                    weigh(kernel, &self.weights[orbit], have, self.ahead.labels[orbit]);
            }
        }
    }

    /// With the gap closed, tries the commutator of a free slice and any layer that crosses it.
    /// Wraps then grow it into whole sets of rows and columns, which act at every crossing.
    #[inline(always)]
    fn try_crossing(&mut self) {
        let (kernel, size, mut dice) =
            (self.mover.kernel, self.mover.size, Dice(self.random.bits()));
        let (depth, other) = (1 + dice.roll(size.get() / 2 - 1), dice.roll(size.get().div_ceil(2)));
        let (slice, mut across) = (dice.turn(), dice.turn());
        across.axis = Axis::ALL[(slice.axis as usize + 1 + dice.roll(2)) % 3];
        let mut turns = [slice.at(size, depth), across.at(size, other)];
        turns.swap(0, dice.roll(2));
        let [a, b] = turns;

        let mut gain = 0;
        self.trial.clear();
        for &k in &self.mover.shared[depth][other] {
            let Touch { orbit, local, .. } = self.mover.touches[depth][usize::from(k)];
            if let (Some(a), Some(b)) = (local.see(a), local.see(b)) {
                let [a, b] = [local.sources[a.index()], local.sources[b.index()]];
                let have = kernel.gather(kernel.gather(self.behind.labels[orbit], a), b);
                let want = kernel.gather(kernel.gather(self.ahead.labels[orbit], b), a);
                let left = weigh(kernel, &self.weights[orbit], have, want);
                gain += self.left[orbit] - left;
                if gain < HOPELESS {
                    return;
                }
                self.trial.push((orbit, left));
            }
        }
        let (behind, ahead) = (&self.behind.alg, &self.ahead.alg);
        let inner = (behind.price(a.first(), a.quarters()) + behind.price(b.first(), b.quarters()))
            as isize;
        if self.accepts(inner + behind.cost_of_pushing(a) + ahead.cost_of_pushing(b), gain) {
            for (side, turns) in [(&mut self.behind, [a, b]), (&mut self.ahead, [b, a])] {
                for turn in turns {
                    side.push(&self.mover, turn);
                }
            }
            for &(orbit, left) in &self.trial {
                self.left[orbit] = left;
            }
        }
    }
}
