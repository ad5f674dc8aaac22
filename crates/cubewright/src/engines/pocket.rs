//! The 2×2×2, always in the fewest moves, from a table of every state's distance.
//!
//! The corner at DBL stays still, which leaves 7!·3⁶ = 3,674,160 states and turns of U, R and F.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Resources;
use super::cubies::{self, CORNER_LANE};
use crate::cube::{
    ANY, Alg, Axis, Metric, Move, PLACES, Pieces, Puzzle, Size, Symmetry, turn_labels,
};
use crate::error::Result;
use crate::platform::simd::{Kernel, Lanes, Portable};
use crate::platform::{Buffer, Table};
use crate::search::{DepthFirst, Expansion, SearchTree};
use crate::work::Work;
use crate::zones::generators;

const ORDERS: usize = 5040;
const TWISTS: usize = 729;
/// The places that move: all but DBL.
const MOVING: [usize; 7] = [0, 1, 2, 3, 4, 5, 7];

pub(crate) struct Pocket {
    moves: Vec<(Move, Lanes)>,
    distances: Table<u8>,
}

impl Pocket {
    pub fn load(resources: &Resources, metric: Metric) -> Result<Arc<Self>> {
        resources.require(4, "the 2x2x2")?;
        // With no inner layers, only the count of a half turn tells the metrics apart.
        let metric = if metric.counts_quarters() { Metric::Qtm } else { Metric::Htm };
        let name = format!("2x2x2-{metric}.v1");
        let Resources { cache, work, .. } = resources;
        cache.shared(name.clone(), work, || {
            let moves: Vec<(Move, Lanes)> = (Axis::ALL.into_iter())
                .flat_map(|axis| (1..4).map(move |quarters| Move::layer(axis, 0, quarters)))
                .filter(|&turn| metric.cost(Size::TWO, turn) == 1)
                .map(|turn| (turn, cubies::effect(&Alg::from_moves(Size::TWO, vec![turn]))))
                .collect();
            let distances = cache.table(&name, work, |_| build(&moves))?;
            Ok(Self { moves, distances })
        })
    }

    /// A shortest solution of the corners in any holding, and the rotation that then takes them home.
    pub fn solve(&self, pieces: &Pieces) -> (Alg, Symmetry) {
        let state = pieces.pocket();
        let home = state.holding().inverse();
        let distance = |cube| self.distances[coordinate(cube)];
        let mut cube = cubies::pack(&Pieces::of(&state.standard()));
        let downhill = std::iter::from_fn(|| {
            let here = distance(cube);
            let mut steps =
                self.moves.iter().map(|&(turn, effect)| (turn, Portable.compose(cube, effect)));
            let (turn, next) = steps.find(|&(_, next)| distance(next) < here)?;
            cube = next;
            Some(turn)
        });
        (Alg::from_moves(Size::TWO, downhill.collect()), home)
    }

    /// A shortest solution of a puzzle that has many goals, such as a mask, if there is one
    /// shorter than `limit`. It tries every state, nearest first.
    pub fn nearest(&self, puzzle: &Puzzle, limit: usize, work: &Work) -> Result<Option<Alg>> {
        let stickers: [usize; PLACES] = std::array::from_fn(|index| index);
        let effects = |&(turn, effect): &(Move, Lanes)| {
            let mut sources = stickers;
            turn_labels(Size::TWO, &mut sources, [turn].into_iter());
            (effect, sources)
        };
        // Of equally short solutions, the one that is last in the order of the moves is given.
        let moves: Vec<Move> = self.moves.iter().rev().map(|&(turn, _)| turn).collect();
        let mut tree = EveryState {
            distances: &self.distances,
            effects: self.moves.iter().rev().map(effects).collect(),
            goals: puzzle.holdings().map(|holding| puzzle.wanted_all(holding)).collect(),
            seen: vec![false; self.distances.len()],
            found: Vec::new(),
        };
        let (generators, root) =
            (generators(&moves, |_| 1), stickers.map(|index| puzzle.have[index]));
        for length in 0..limit {
            tree.seen.fill(false);
            if DepthFirst::new(&generators)
                .run(&mut tree, (Lanes::IDENTITY, root), length)
                .is_break()
            {
                let moves = tree.found.iter().map(|&turn| moves[usize::from(turn)]);
                return Ok(Some(Alg::from_moves(Size::TWO, moves.collect())));
            }
            work.check()?;
        }
        Ok(None)
    }
}

/// Reaches each state once, by a shortest sequence, until one meets a goal.
struct EveryState<'a> {
    distances: &'a [u8],
    /// What each move does to the corners, and the place from which it fills each place.
    effects: Vec<(Lanes, [usize; PLACES])>,
    goals: Vec<Vec<u8>>,
    seen: Vec<bool>,
    found: Vec<u16>,
}

impl SearchTree for EveryState<'_> {
    /// The effect of the moves so far, and the puzzle's labels after them.
    type State = (Lanes, [u8; PLACES]);

    fn expand(&mut self, nodes: &mut Expansion<'_, Self::State>) -> ControlFlow<()> {
        let distance = nodes.depth + 1;
        nodes.branch(|(cube, labels), turn, _| {
            let (effect, sources) = &self.effects[turn];
            let next = Portable.compose(*cube, *effect);
            let index = coordinate(next);
            let is_new = usize::from(self.distances[index]) == distance
                && !std::mem::replace(&mut self.seen[index], true);
            is_new.then(|| (next, sources.map(|source| labels[source])))
        });
        ControlFlow::Continue(())
    }

    fn leaf(&mut self, (_, labels): &Self::State, path: &[u16]) -> ControlFlow<()> {
        let is_met = |goal: &Vec<u8>| {
            goal.iter().zip(labels).all(|(want, have)| want == have || *want == ANY)
        };
        if !self.goals.iter().any(is_met) {
            return ControlFlow::Continue(());
        }
        self.found = path.to_vec();
        ControlFlow::Break(())
    }
}

/// A cube's place in the table.
fn coordinate(cube: Lanes) -> usize {
    order(cube) * TWISTS + twist(cube)
}

/// The order of the seven corners, in `0..ORDERS`.
fn order(cube: Lanes) -> usize {
    let pieces = MOVING.map(|place| cube.0[CORNER_LANE + place] & 15);
    (0..7).fold(0, |rank, k| {
        rank * (7 - k) + pieces[k..].iter().filter(|&&later| later < pieces[k]).count()
    })
}

/// The twists of six corners, in `0..TWISTS`.
fn twist(cube: Lanes) -> usize {
    cube.0[CORNER_LANE..][..6].iter().fold(0, |twist, byte| twist * 3 + usize::from(byte >> 4))
}

fn build(moves: &[(Move, Lanes)]) -> Result<Buffer<u8>> {
    let effects: Vec<Lanes> = moves.iter().map(|&(_, effect)| effect).collect();
    let (orders, twists) = (
        cubies::transitions(&effects, ORDERS, &order),
        cubies::transitions(&effects, TWISTS, &twist),
    );
    Buffer::copied(&cubies::pair_distances(&orders, &twists, &vec![1; moves.len()]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::Cache;

    fn histogram(metric: Metric) -> Vec<usize> {
        let resources = Resources { cache: Cache::in_memory(), ..Resources::default() };
        let distances = &Pocket::load(&resources, metric).unwrap().distances;
        (0..)
            .map(|d| distances.iter().filter(|&&x| x == d).count())
            .take_while(|&n| n > 0)
            .collect()
    }

    #[test]
    fn the_tables_have_the_published_depth_counts() {
        assert_eq!(
            histogram(Metric::Htm),
            [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644]
        );
        assert_eq!(
            histogram(Metric::Qtm),
            [
                1, 6, 27, 120, 534, 2256, 8969, 33058, 114149, 360508, 930588, 1350852, 782536,
                90280, 276
            ]
        );
    }
}
