//! Removes an algorithm's rotations when the way that the cube ends up held does matter.
//!
//! A run about one axis can be turned with any of its layers standing still, and each choice leaves
//! the cube held differently. A shortest path through those choices ends in the right holding.

use super::{Alg, Axis, Metric, Move, Symmetry, Turned};

impl Alg {
    /// This algorithm followed by `rotation`, as the cheapest turns with exactly that effect: of
    /// single layers, or from size 4 of blocks if the metric counts those. `random` breaks ties. It
    /// takes O(N) for each run, so it is for small cubes.
    pub(crate) fn exactly(
        &self,
        rotation: Symmetry,
        metric: Metric,
        mut random: impl FnMut() -> usize,
    ) -> Self {
        // A move costs this much, and each run adds noise below 256 to break ties.
        const MOVE_COST: u64 = 1 << 16;
        let size = self.size();
        let moves: Vec<Move> = self.moves().collect();
        // Each block can be turned from either side, so each is a run of its own.
        let has_blocks = size.get() > 3 && metric.turned() != Turned::Layer;
        let runs = moves.chunk_by(|a, b| a.axis() == b.axis() && !has_blocks);
        let runs = runs.map(|run| (run[0].axis(), run));
        // Empty runs at the end can make any rotation that the others do not.
        let spare = [Axis::X, Axis::Y, Axis::Z, Axis::X].map(|axis| (axis, &[][..]));

        // Each way that the cube may be held, relative to the algorithm, and its cheapest moves.
        let mut paths = vec![(Symmetry::IDENTITY, 0, Vec::new())];
        for (axis, run) in runs.chain(spare) {
            let mut next: Vec<(Symmetry, u64, Vec<Move>)> = Vec::with_capacity(24);
            for offset in 0..4 {
                let amounts = Vec::from_iter((0..size.get()).map(|layer| {
                    let turning = run.iter().filter(|turn| turn.layers().contains(&layer));
                    (layer, turning.fold(offset, |sum, turn| (sum + turn.quarters()) % 4))
                }));
                // A block of all the layers would be a rotation.
                let joins = |a: &(usize, u8), b: &(usize, u8)| {
                    has_blocks
                        && a.1 == b.1
                        && (a.0 > 0 || amounts.iter().any(|other| other.1 != a.1))
                };
                let blocks = amounts.chunk_by(joins).filter(|block| block[0].1 != 0);
                let turns =
                    blocks.map(|all| Move::block(axis, all[0].0, all[all.len() - 1].0, all[0].1));
                let length: usize = turns.clone().map(|turn| metric.cost(size, turn)).sum();
                for (frame, cost, moves) in &paths {
                    let held = Symmetry::rotation(axis, offset).then(*frame);
                    let cost = cost + MOVE_COST * length as u64 + (random() % 256) as u64;
                    if next.iter().all(|(other, least, _)| *other != held || cost < *least) {
                        next.retain(|(other, ..)| *other != held);
                        let turns = turns.clone().map(|turn| frame.map_move(size, turn));
                        next.push((held, cost, moves.iter().copied().chain(turns).collect()));
                    }
                }
            }
            paths = next;
        }
        let path = paths.into_iter().find(|(held, ..)| *held == rotation);
        Self::from_moves(size, path.expect("the spare runs reach every holding").2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::{Random, Size, Sticker};

    #[test]
    fn every_sticker_ends_where_the_rotation_would_put_it() {
        for (seed, rotation) in Symmetry::rotations().enumerate() {
            let size = Size::new(2 + seed % 4).unwrap();
            let metric = if seed % 8 < 4 { Metric::Ssqtm } else { Metric::Htm };
            let alg = Random::new(7, seed as u64).any_moves(size, seed);
            let exact = alg.exactly(rotation, metric, || 0);
            let widest = if metric == Metric::Htm { size.get() - 1 } else { 1 };
            assert!(exact.moves().all(|turn| turn.width() <= widest));
            for sticker in (0..size.stickers()).map(|index| Sticker::from_index(size, index)) {
                let end = |alg: &Alg| {
                    alg.moves().fold(sticker, |sticker, turn| sticker.after(size, turn))
                };
                assert_eq!(end(&exact), rotation.map_sticker(size, end(&alg)));
            }
        }
    }
}
