//! The fewest moves that show a face, by IDA*.
//!
//! It works backwards: the places of F are carried round the starting cube until each lies on a
//! sticker that it accepts. So copies of a symbol cost nothing to consider. Each pruning table
//! follows a few places of one orbit: pairs at first, and fours once a search proves long.
//! The last few moves are not searched, but [looked up](super::endings).

use std::ops::ControlFlow;

use super::endings::FaceEndings;
use super::pose::{FaceSlot, HeldMove, POSES, PoseMap, Poses, SlotPoses};
use super::problem::FaceProblem;
use crate::cube::{Face, Metric, Move, Size, Sticker, Symmetry};
use crate::platform::simd::members;
use crate::search::{DepthFirst, Expansion, SearchTree, pruning_table};
use crate::sorting::OrderBy;
use crate::work::Work;
use crate::zones::generators;

/// After this many trials of a move, the tables of four places cost less than they save. To tune
/// it, time `picture --face` on faces of nine numbered stickers, and `mosaic` on noise.
pub(super) const PATIENCE: u64 = 3_000_000;

/// A pruning table for up to four slots of one orbit, whose poses are the digits of its index.
struct SlotTable {
    slots: Vec<usize>,
    distances: Vec<u8>,
}

impl SlotTable {
    fn new(group: Vec<usize>, slots: &[FaceSlot], maps: &[PoseMap]) -> Self {
        // A state has the poses in its last bytes.
        let goals = group.iter().fold(vec![[0; 4]], |goals, &slot| {
            let poses = move || members(slots[slot].accepted).map(|pose| pose as u8);
            goals.into_iter().flat_map(|[_, a, b, c]| poses().map(move |d| [a, b, c, d])).collect()
        });
        let index = |poses: &[u8; 4]| {
            let digits = poses[4 - group.len()..].iter();
            digits.fold(0, |index, &pose| index * POSES + usize::from(pose))
        };
        let after = |poses: &[u8; 4], turn: usize| poses.map(|k| maps[turn][usize::from(k % 32)]);
        let (count, costs) = (POSES.pow(group.len() as u32), vec![1; maps.len()]);
        Self { distances: pruning_table(count, goals, &costs, index, after), slots: group }
    }

    #[inline(always)]
    fn distance(&self, pose: impl Fn(usize) -> u8) -> usize {
        let index = self.slots.iter().fold(0, |i, &slot| i * POSES + usize::from(pose(slot)));
        self.distances[index].into()
    }
}

pub(super) struct ShortestFace {
    size: Size,
    slots: Vec<FaceSlot>,
    turns: Vec<HeldMove>,
    /// The ways in which the cube may start held, as rotations of F's places.
    holdings: Vec<Symmetry>,
}

impl ShortestFace {
    /// The search for a whole face, in any holding and with every move.
    pub fn of_face(front: &FaceProblem, metric: Metric) -> Self {
        let (size, holdings) = (front.size, Symmetry::rotations().collect());
        let slots = front.places().map(|place| FaceSlot::new(front, place)).collect();
        Self { size, slots, turns: HeldMove::all(size, metric, [size.get() / 2; 3]), holdings }
    }

    /// The search for the first `count` of the corners and middle edges, in turns of faces that
    /// leave the centres of F alone.
    pub fn of_frame(front: &FaceProblem, count: usize) -> Self {
        use Face::{B, D, L, R, U};
        let size = front.size;
        let is_end = |k: usize| k == 0 || k == size.mirror(0);
        let is_in_frame = |&Sticker { row, column, .. }: &Sticker| {
            let has_middle = [row, column].map(Some).contains(&size.middle());
            (is_end(row) && is_end(column)) || (has_middle && (is_end(row) || is_end(column)))
        };
        let places = front.places().filter(is_in_frame).take(count);
        let slots = places.map(|place| FaceSlot::new(front, place)).collect();
        let turns =
            [U, D, R, L, B].map(|f| [1, 2, 3].map(|q| HeldMove::of_face(size, f, q))).concat();
        Self { size, slots, turns, holdings: vec![Symmetry::IDENTITY] }
    }

    /// The slots of each orbit.
    fn orbits(&self) -> Vec<Vec<usize>> {
        let mut all: Vec<usize> = (0..self.slots.len()).collect();
        let key = |&slot: &usize| self.slots[slot].base.index(self.size);
        all.order_by(key);
        all.chunk_by(|a, b| key(a) == key(b)).map(Vec::from).collect()
    }

    /// The shortest moves, unless they take more trials than this to find. The face must be possible.
    pub fn solve(&self, most_trials: u64, work: &Work) -> Option<Vec<Move>> {
        let Self { size, ref slots, ref turns, .. } = *self;
        let maps: Vec<Vec<PoseMap>> = slots.iter().map(|slot| slot.maps(size, turns)).collect();
        let table = |group: Vec<usize>| SlotTable::new(group.clone(), slots, &maps[group[0]]);
        let pairs = |orbit: Vec<usize>| {
            let all = (0..orbit.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
            let pairs = all.map(|(a, b)| vec![orbit[a], orbit[b]]);
            if orbit.len() == 1 { vec![orbit] } else { pairs.collect() }
        };
        let mut tree = FaceTree {
            turns,
            maps: &maps,
            tables: self.orbits().into_iter().flat_map(pairs).map(table).collect(),
            endings: None,
            work,
            trials: 0,
            most_trials: most_trials.min(PATIENCE),
            holding: Symmetry::IDENTITY,
            best: None,
        };
        let generators = generators(&Vec::from_iter(turns.iter().map(|turn| turn.block)), |_| 1);
        let (mut search, ending) = (DepthFirst::new(&generators), FaceEndings::length(&generators));
        let mut depth = 0;
        loop {
            if ending > 1 && depth > ending && tree.endings.is_none() {
                tree.endings = Some(FaceEndings::new(slots, &maps, &generators));
            }
            for &holding in &self.holdings {
                let pose = |slot: &FaceSlot| Poses::get().rotated(slot.home, holding);
                let start: SlotPoses = std::array::from_fn(|k| slots.get(k).map_or(0, pose));
                tree.holding = holding;
                let is_near = tree.tables.iter().all(|table| table.distance(|k| start[k]) <= depth);
                if is_near && search.run(&mut tree, start, depth).is_break() {
                    break;
                }
            }
            if let Some((_, holding, path)) = tree.best {
                let moves = path.iter().flat_map(|&k| turns[usize::from(k)].moves(size));
                let backwards = holding.moves(size).into_iter().chain(moves);
                return Some(backwards.rev().map(Move::inverse).collect());
            } else if work.cancel.is_cancelled() || tree.trials >= most_trials {
                return None;
            } else if tree.trials < tree.most_trials {
                depth += 1;
            } else {
                tree.most_trials = most_trials;
                tree.tables = self.orbits().into_iter().map(table).collect();
            }
        }
    }
}

struct FaceTree<'a> {
    turns: &'a [HeldMove],
    /// By slot, then by move.
    maps: &'a [Vec<PoseMap>],
    tables: Vec<SlotTable>,
    endings: Option<FaceEndings<'a>>,
    work: &'a Work,
    trials: u64,
    most_trials: u64,
    holding: Symmetry,
    /// The solution that turns the fewest layers: that number, its holding and its moves.
    best: Option<(usize, Symmetry, Vec<u16>)>,
}

impl SearchTree for FaceTree<'_> {
    type State = SlotPoses;

    fn expand(&mut self, nodes: &mut Expansion<'_, SlotPoses>) -> ControlFlow<()> {
        let node = &nodes.parents[0];
        if self.trials > self.most_trials || self.work.cancel.is_cancelled() {
            return ControlFlow::Break(());
        }
        if let Some(endings) = self.endings.as_ref().filter(|e| e.length == node.left as usize) {
            self.trials += endings.cost();
            if !endings.reach(&node.state) {
                return ControlFlow::Continue(());
            }
        }
        nodes.branch(|poses, turn, left| {
            self.trials += 1;
            let after = |slot: usize| self.maps[slot][turn][usize::from(poses[slot] % 32)];
            self.tables.iter().all(|table| table.distance(after) <= left).then(|| {
                let mut next = *poses;
                for (slot, pose) in next[..self.maps.len()].iter_mut().enumerate() {
                    *pose = after(slot);
                }
                next
            })
        });
        ControlFlow::Continue(())
    }

    /// Ends the search at a solution that turns only single layers, since none is easier to make.
    fn leaf(&mut self, _: &SlotPoses, path: &[u16]) -> ControlFlow<()> {
        let layers = path.iter().map(|&k| self.turns[usize::from(k)].block.width()).sum();
        if self.best.as_ref().is_none_or(|best| layers < best.0) {
            self.best = Some((layers, self.holding, path.into()));
        }
        if layers == path.len() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
