//! Merges the turns that commute, and spells each merged run as cheaply as a metric allows.
//!
//! A run of turns about one axis is, up to a rotation of the cube, just its *shears*: how far each
//! cut between two layers has slipped. Runs merge by adding shears, and vanish when none is left.

use super::{Alg, Axis, Metric, Move, Size, Symmetry, Turned};

/// The layers before `cut` have turned `quarters` further than those from `cut` on.
#[derive(Clone, Copy)]
pub(crate) struct Shear {
    pub axis: Axis,
    pub cut: u16,
    pub quarters: u8,
}

impl Alg {
    /// An algorithm without rotations that does the same, apart from how the cube ends up held,
    /// with commuting turns merged and spelled for `metric`.
    pub(crate) fn tidied(&self, metric: Metric) -> Self {
        let size = self.size();
        let mut moves = Vec::with_capacity(self.moves().len());
        let mut frame = Symmetry::IDENTITY;
        let mut run_moves = Vec::new();
        for run in self.shears().0.chunk_by(|a, b| a.axis == b.axis) {
            let far_turn = spell(size, metric, run, &mut run_moves);
            moves.extend(run_moves.drain(..).map(|turn| frame.map_move(size, turn)));
            frame = Symmetry::rotation(run[0].axis, far_turn).then(frame);
        }
        Self::from_moves(size, moves)
    }

    /// Its shears in the frame of the corner at DBL, each run sorted by cut, and that corner's rotation.
    pub(crate) fn shears(&self) -> (Vec<Shear>, Symmetry) {
        let size = self.size();
        let mut shears: Vec<Shear> = Vec::new();
        // Where each run starts.
        let mut starts: Vec<usize> = Vec::new();
        let mut frame = Symmetry::IDENTITY;
        for turn in self.moves() {
            let turn = frame.map_move(size, turn);
            let (axis, quarters) = (turn.axis(), turn.quarters());
            if turn.last() == size.mirror(0) {
                frame = frame.then(Symmetry::rotation(axis, 4 - quarters));
            }
            for (cut, quarters) in [(turn.first(), 4 - quarters), (turn.last() + 1, quarters)] {
                if cut == 0 || cut == size.get() {
                    continue;
                }
                if shears.last().is_none_or(|last| last.axis != axis) {
                    starts.push(shears.len());
                }
                let (start, cut) = (starts[starts.len() - 1], cut as u16);
                match shears[start..].binary_search_by_key(&cut, |shear| shear.cut) {
                    Err(at) => shears.insert(start + at, Shear { axis, cut, quarters }),
                    Ok(at) => match (shears[start + at].quarters + quarters) % 4 {
                        0 => _ = shears.remove(start + at),
                        sum => shears[start + at].quarters = sum,
                    },
                }
                if shears.len() == start {
                    starts.pop();
                }
            }
        }
        (shears, frame.inverse())
    }
}

/// Writes the moves for one run, and returns how far they turn the last layer.
fn spell(size: Size, metric: Metric, run: &[Shear], moves: &mut Vec<Move>) -> u8 {
    match metric.turned() {
        Turned::OuterBlock => moves.extend(run.iter().map(|&at| outer_block(size, at))),
        Turned::Block => {
            // Blocks that do not overlap are easier to read, so they win a tie.
            any_blocks(size, run, moves);
            let plain = stretches(size, run, |_, _| 1);
            if plain.clone().count() <= moves.len() {
                moves.clear();
                moves.extend(plain);
            }
        }
        Turned::Layer => {
            for block in stretches(size, run, |layers, turn| layers * metric.amount_cost(turn)) {
                let (axis, quarters) = (block.axis(), block.quarters());
                moves.extend(block.layers().map(|layer| Move::layer(axis, layer, quarters)));
            }
        }
    }
    let far = moves.iter().filter(|turn| turn.last() == size.mirror(0));
    far.fold(0, |sum, turn| (sum + turn.quarters()) % 4)
}

/// The turn of the smaller of the two blocks that a cut separates.
fn outer_block(size: Size, Shear { axis, cut, quarters }: Shear) -> Move {
    match usize::from(cut) {
        cut if 2 * cut <= size.get() => Move::block(axis, 0, cut - 1, quarters),
        cut => Move::block(axis, cut, size.mirror(0), 4 - quarters),
    }
}

/// Spells a run in blocks that may overlap. A shear alone takes one move, but a group of k whose
/// quarters sum to a multiple of 4 takes only k − 1, so this forms as many groups as it can.
fn any_blocks(size: Size, run: &[Shear], moves: &mut Vec<Move>) {
    // The shears that are in no group yet, by their quarters.
    let mut waiting: [Vec<Shear>; 4] = Default::default();
    let mut close = |waiting: &mut [Vec<Shear>; 4], group: &[u8]| {
        let needed = |quarters: &u8| group.iter().filter(|&other| other == quarters).count();
        while group.iter().all(|q| waiting[usize::from(*q)].len() >= needed(q)) {
            let mut shears =
                Vec::from_iter(group.iter().filter_map(|&q| waiting[usize::from(q)].pop()));
            shears.sort_by_key(|shear| shear.cut);
            let mut quarters = 0;
            for pair in shears.windows(2) {
                quarters = (quarters + 4 - pair[0].quarters) % 4;
                let [first, end] = [pair[0].cut, pair[1].cut].map(usize::from);
                moves.push(Move::block(pair[0].axis, first, end - 1, quarters));
            }
        }
    };
    // Pairs close as soon as they can, which keeps the blocks narrow.
    for &shear in run {
        waiting[usize::from(shear.quarters)].push(shear);
        close(&mut waiting, &[1, 3]);
        close(&mut waiting, &[2, 2]);
    }
    for group in [&[1, 1, 2][..], &[3, 3, 2], &[1; 4], &[3; 4]] {
        close(&mut waiting, group);
    }
    moves.extend(waiting.iter().flatten().map(|&shear| outer_block(size, shear)));
    moves.sort_unstable();
}

/// Spells a run by turning each block between two cuts once, at the cheapest of the four rotations.
/// `cost` is given a block's width and its turn. Ties go to fewer layers, then a still middle.
fn stretches(
    size: Size,
    run: &[Shear],
    cost: impl Fn(usize, u8) -> usize,
) -> impl Iterator<Item = Move> + Clone {
    let turning = move |offset: u8| {
        let cuts = run.iter().map(|shear| (usize::from(shear.cut), shear.quarters));
        let ends = cuts.chain([(size.get(), 0)]);
        let blocks = ends.scan((0, offset), move |(start, turn), (end, quarters)| {
            let block = (*turn != 0).then(|| Move::block(run[0].axis, *start, end - 1, *turn));
            (*start, *turn) = (end, (*turn + 4 - quarters) % 4);
            Some(block)
        });
        blocks.flatten()
    };
    let rank = |&offset: &u8| {
        let total: usize = turning(offset).map(|block| cost(block.width(), block.quarters())).sum();
        let layers: usize = turning(offset).map(Move::width).sum();
        (total, layers, turning(offset).any(|block| block.layers().contains(&(size.get() / 2))))
    };
    turning((0..4).min_by_key(rank).unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::{Random, Supercube};

    fn tidied(n: usize, text: &str, metric: Metric) -> String {
        Alg::parse(text, Size::new(n).unwrap()).unwrap().tidied(metric).to_string()
    }

    #[test]
    fn runs_merge_through_rotations_and_each_other() {
        assert_eq!(tidied(3, "R L R' U U' L", Metric::Htm), "L2");
        assert_eq!(tidied(3, "R y F'", Metric::Htm), "");
        assert_eq!(tidied(3, "Rw U", Metric::Htm), "L F");
        assert_eq!(tidied(3, "R L' U", Metric::Stm), "M F");
        assert_eq!(tidied(6, "2R 3R", Metric::Stm), "2-3Rw");
        assert_eq!(tidied(6, "5Rw", Metric::Sstm), "L");
    }

    #[test]
    fn the_effect_stays_and_the_length_never_grows() {
        for seed in 0..600 {
            let size = Size::new(1 + seed % 8).unwrap();
            let alg = Random::new(2, seed as u64).any_moves(size, 40);
            for &metric in Metric::ALL {
                let tidy = alg.tidied(metric);
                assert!(tidy.length(metric) <= alg.length(metric), "{metric} {alg}");
                let mut cube = Supercube::solved(size);
                cube.apply(&alg.inverse()).unwrap();
                cube.apply(&tidy).unwrap();
                assert!(cube.is_solved(), "{metric} {alg}");
            }
        }
    }
}
