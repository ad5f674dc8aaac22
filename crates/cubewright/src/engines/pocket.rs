//! The 2×2×2, always in the fewest moves, from a table of every state's distance.
//!
//! The corner at DBL stays still, which leaves 7!·3⁶ = 3,674,160 states and turns of U, R and F.

use std::sync::Arc;

use super::Resources;
use super::cubies::{self, CORNER_LANE};
use crate::cube::{Alg, Axis, Metric, Move, Pieces, Size};
use crate::error::Result;
use crate::simd::{Kernel, Lanes, Portable};
use crate::tables::{Buffer, Table};
use crate::work::Meter;

const ORDERS: usize = 5040;
const TWISTS: usize = 729;
/// The places that move: all but DBL.
const PLACES: [usize; 7] = [0, 1, 2, 3, 4, 5, 7];
const UNSEEN: u8 = u8::MAX;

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
            let distances = cache.table(&name, work, |meter| build(&moves, meter))?;
            Ok(Self { moves, distances })
        })
    }

    /// A shortest solution of corners whose DBL is solved.
    pub fn solve(&self, pieces: &Pieces) -> Alg {
        let distance = |cube| self.distances[order(cube) * TWISTS + twist(cube)];
        let mut cube = cubies::pack(pieces);
        let downhill = std::iter::from_fn(|| {
            let here = distance(cube);
            let mut steps =
                self.moves.iter().map(|&(turn, effect)| (turn, Portable.compose(cube, effect)));
            let (turn, next) = steps.find(|&(_, next)| distance(next) < here)?;
            cube = next;
            Some(turn)
        });
        Alg::from_moves(Size::TWO, downhill.collect())
    }
}

/// The order of the seven corners, in `0..ORDERS`.
fn order(cube: Lanes) -> usize {
    let pieces = PLACES.map(|place| cube.0[CORNER_LANE + place] & 15);
    (0..7).fold(0, |rank, k| {
        rank * (7 - k) + pieces[k..].iter().filter(|&&later| later < pieces[k]).count()
    })
}

/// The twists of six corners, in `0..TWISTS`.
fn twist(cube: Lanes) -> usize {
    cube.0[CORNER_LANE..][..6].iter().fold(0, |twist, byte| twist * 3 + usize::from(byte >> 4))
}

fn build(moves: &[(Move, Lanes)], meter: &Meter) -> Result<Buffer<u8>> {
    let effects: Vec<Lanes> = moves.iter().map(|&(_, effect)| effect).collect();
    let (order_moves, twist_moves) = (
        cubies::transitions(&effects, ORDERS, order),
        cubies::transitions(&effects, TWISTS, twist),
    );
    let mut distances = Buffer::zeroed(ORDERS * TWISTS)?;
    distances[1..].fill(UNSEEN);
    let (mut depth, mut reached) = (0, 1);
    while reached < distances.len() {
        let before = reached;
        for from in 0..distances.len() {
            if distances[from] != depth {
                continue;
            }
            for (order, twist) in order_moves[from / TWISTS].iter().zip(&twist_moves[from % TWISTS])
            {
                let distance = &mut distances[usize::from(*order) * TWISTS + usize::from(*twist)];
                reached += usize::from(*distance == UNSEEN);
                *distance = (*distance).min(depth + 1);
            }
        }
        depth += 1;
        meter.advance((reached - before) as f64 / distances.len() as f64)?;
    }
    Ok(distances)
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
