//! Big cubes that are only a few moves from their goal. It needs no tables.
//!
//! A *seam* is two neighbours on a face that differ. A turn changes only those along its cuts, so
//! their number bounds the moves, and undoing a scramble's last turn mends a row of them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cube::{ANY, Alg, Axis, Face, Metric, Move, Puzzle, Size, Sticker, turn_labels};

/// Up to this size, a solution of up to twice [`HALF`] moves is never missed.
const LARGEST_EXACT: usize = 7;
const HALF: usize = 2;
/// A bigger cube is left alone if it has seams at more depths than this.
const MOST_DEPTHS: usize = 16;
/// So is any cube with more than this share of seams. A random one has five sixths.
const MOST_SEAMS: f64 = 0.72;
/// The stickers in all the cubes of one level of the beam.
const BEAM_STICKERS: usize = 1 << 18;
/// The beam gives up after this many levels without fewer seams.
const PATIENCE: usize = 4;

/// What the search learnt.
#[derive(Default)]
pub(crate) struct Glimpse {
    pub solution: Option<Alg>,
    /// No solution is shorter than this.
    pub floor: usize,
}

pub(crate) fn search(puzzle: &Puzzle, metric: Metric) -> Glimpse {
    let size = puzzle.size;
    if !puzzle.is_free || puzzle.centres.is_some() {
        return Glimpse::default();
    }
    let is_exact = size.get() <= LARGEST_EXACT;
    let Some(layers) = (if is_exact { Some((0..size.get()).collect()) } else { bands(puzzle) })
    else {
        return Glimpse::default();
    };
    let small = narrowed(puzzle, &layers);
    if small.want.contains(&ANY) {
        return Glimpse::default();
    }
    let (mut moves, mut floor) = (None, 0);
    if small.size.get() <= LARGEST_EXACT {
        moves = meet(&small, if is_exact { metric } else { Metric::Stm });
        floor = if is_exact { moves.as_ref().map_or(2 * HALF + 1, Vec::len) } else { 0 };
    }
    let widened = |turn: Move| {
        Move::block(turn.axis(), layers[turn.first()], layers[turn.last() + 1] - 1, turn.quarters())
    };
    let moves = moves.or_else(|| mend(&small));
    Glimpse {
        solution: moves
            .map(|moves| Alg::from_moves(size, moves.into_iter().map(widened).collect())),
        floor,
    }
}

/// The first layer of each band of layers that are alike, if there are few bands.
fn bands(puzzle: &Puzzle) -> Option<Vec<usize>> {
    let n = puzzle.size.get();
    let mut firsts = vec![0];
    for depth in 1..=n / 2 {
        let faces = puzzle.have.chunks(n * n).chain(puzzle.want.chunks(n * n));
        let is_cut = faces.flat_map(|face| [(face, depth), (face, n - depth)]).any(|(face, at)| {
            face[(at - 1) * n..at * n] != face[at * n..(at + 1) * n]
                || face.chunks(n).any(|row| row[at - 1] != row[at])
        });
        firsts.extend([depth, n - depth].into_iter().filter(|_| is_cut));
        if firsts.len() > 1 + 2 * MOST_DEPTHS {
            return None;
        }
    }
    firsts.sort_unstable();
    firsts.dedup();
    (firsts.len() > 1).then_some(firsts)
}

/// The puzzle of these layers alone.
fn narrowed(puzzle: &Puzzle, layers: &[usize]) -> Puzzle {
    let n = puzzle.size.get();
    let kept = |labels: &[u8]| {
        let rows = (0..6).flat_map(|face| layers.iter().map(move |row| (face * n + row) * n));
        rows.flat_map(|row| layers.iter().map(move |column| labels[row + column])).collect()
    };
    let size = Size::new(layers.len()).expect("there are no more layers than the cube has");
    Puzzle { size, have: kept(&puzzle.have), want: kept(&puzzle.want), ..*puzzle }
}

fn seams(size: Size, labels: &[u8]) -> usize {
    let n = size.get();
    let along = labels.chunks(n).flat_map(|row| row.iter().zip(&row[1..]));
    let across = labels.chunks(n * n).flat_map(|face| face.iter().zip(&face[n..]));
    along.chain(across).filter(|(a, b)| a != b).count()
}

fn turned(size: Size, labels: &[u8], turn: Move) -> Vec<u8> {
    let mut labels = labels.to_vec();
    turn_labels(size, &mut labels, [turn].into_iter());
    labels
}

/// The moves that count 1, each as the turn that leaves the corner at DBL still.
fn single_moves(size: Size, metric: Metric) -> Vec<Move> {
    let end = size.mirror(0);
    let blocks = Axis::ALL.into_iter().flat_map(|axis| {
        (0..end).flat_map(move |last| (0..=last).map(move |first| (axis, first, last)))
    });
    let moves = blocks.flat_map(|(axis, first, last)| {
        (1..4).map(move |quarters| Move::block(axis, first, last, quarters))
    });
    let counts_one = |turn: &Move| {
        let rest = (turn.first() == 0)
            .then(|| Move::block(turn.axis(), turn.last() + 1, end, turn.quarters()));
        rest.into_iter().chain([*turn]).any(|turn| metric.cost(size, turn) == 1)
    };
    moves.filter(counts_one).collect()
}

/// A shortest solution, if there is one of at most twice [`HALF`] moves.
fn meet(puzzle: &Puzzle, metric: Metric) -> Option<Vec<Move>> {
    let size = puzzle.size;
    let cuts = if matches!(metric, Metric::Htm | Metric::Qtm) { 1 } else { 2 };
    if seams(size, &puzzle.have).abs_diff(seams(size, &puzzle.want))
        > 2 * HALF * cuts * 4 * size.get()
    {
        return None;
    }
    let moves = single_moves(size, metric);
    let around = |start: Vec<u8>| {
        let mut level = vec![(start, Vec::new())];
        let mut ways: FxHashMap<Vec<u8>, Vec<Move>> = level.iter().cloned().collect();
        for _ in 0..HALF {
            for (labels, way) in std::mem::take(&mut level) {
                for &turn in &moves {
                    ways.entry(turned(size, &labels, turn)).or_insert_with_key(|labels| {
                        let way = [&way[..], &[turn]].concat();
                        level.extend((way.len() < HALF).then(|| (labels.clone(), way.clone())));
                        way
                    });
                }
            }
        }
        ways
    };
    let corner = [Face::D, Face::B, Face::L]
        .map(|face| Sticker::on(size, face, [size.mirror(0); 3]).index(size));
    let goals = puzzle.holdings().map(|holding| puzzle.wanted_all(holding));
    let goals = goals.filter(|goal| corner.iter().all(|&index| goal[index] == puzzle.have[index]));
    let forward = around(puzzle.have.clone());
    let joined = goals.flat_map(around).filter_map(|(labels, back)| {
        let back = back.into_iter().rev().map(Move::inverse);
        Some(forward.get(&labels)?.iter().copied().chain(back).collect::<Vec<_>>())
    });
    joined.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// The pairs of places across a block's cut whose stickers are neighbours once it has turned.
fn neighbours_after(size: Size, turn: Move, quarters: u8) -> Vec<(usize, usize)> {
    let (axis, stickers) =
        (turn.axis(), (0..size.stickers()).map(|index| Sticker::from_index(size, index)));
    let edge = stickers.filter(|sticker| {
        sticker.face.axis() != axis && sticker.cell(size)[axis as usize] == turn.last()
    });
    let pair = |sticker: Sticker| {
        let quarter = Move::layer(axis, turn.last(), 1);
        let end = (0..quarters).fold(sticker, |sticker, _| sticker.after(size, quarter));
        let mut cell = end.cell(size);
        cell[axis as usize] += 1;
        (sticker.index(size), Sticker::on(size, end.face, cell).index(size))
    };
    edge.map(pair).collect()
}

/// Moves that mend every seam, from a beam of the cubes that have fewest.
fn mend(puzzle: &Puzzle) -> Option<Vec<Move>> {
    let (size, n) = (puzzle.size, puzzle.size.get());
    let mut fewest = seams(size, &puzzle.have);
    if seams(size, &puzzle.want) > 0 || fewest as f64 > MOST_SEAMS * (12 * n * (n - 1)) as f64 {
        return None;
    }
    let moves = single_moves(size, Metric::Htm);
    let cuts: Vec<[_; 4]> = moves
        .chunks(3)
        .map(|turns| [0, 1, 2, 3].map(|quarters| neighbours_after(size, turns[0], quarters)))
        .collect();
    let mut beam = vec![(fewest, puzzle.have.clone(), Vec::new())];
    let (mut seen, mut stalled) = (FxHashSet::default(), 0);
    while fewest > 0 && stalled < PATIENCE {
        let mut children = Vec::with_capacity(beam.len() * moves.len());
        for (parent, (count, labels, _)) in beam.iter().enumerate() {
            for (cut, pairs) in cuts.iter().enumerate() {
                let counts = pairs
                    .each_ref()
                    .map(|pairs| pairs.iter().filter(|&&(a, b)| labels[a] != labels[b]).count());
                children.extend(
                    (0..3).map(|k| (count + counts[k + 1] - counts[0], parent, 3 * cut + k)),
                );
            }
        }
        children.sort_by_key(|&(count, ..)| count);
        let children = children.into_iter().filter_map(|(count, parent, turn)| {
            let labels = turned(size, &beam[parent].1, moves[turn]);
            let is_new = seen.insert(xxhash_rust::xxh3::xxh3_64(&labels));
            is_new.then(|| (count, labels, [&beam[parent].2[..], &[moves[turn]]].concat()))
        });
        beam = children.take(BEAM_STICKERS / size.stickers()).collect();
        let best = beam.first()?.0;
        (fewest, stalled) = if best < fewest { (best, 0) } else { (fewest, stalled + 1) };
    }
    // Plain faces could still have other colours than the goal's.
    let (_, have, moves) = beam.swap_remove(0);
    Puzzle { have, ..puzzle.clone() }.is_done().then_some(moves)
}
