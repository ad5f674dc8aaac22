//! Shortens a solution: wherever two of its states are joined by fewer moves, it takes those.
//!
//! The states near each state of the solution are hashed, and equal hashes show the short cuts. A
//! hash is linear in the labels, so a nearby state's is a dot product, and it is never made.

use rustc_hash::FxHashSet;

use crate::cube::Metric;
use crate::puzzles::group::Group;
use crate::puzzles::{Definition, PuzzleState, Word};
use crate::search::{Budget, Draws, flood};
use crate::sorting::sorted_set;

/// The most hashes, at 16 bytes each.
const MOST_HASHES: usize = 1 << 23;

/// A solution that is no longer, found with about this many products of two numbers.
pub(in crate::puzzles) fn shortened(
    (puzzle, group): (&Definition, &Group),
    start: &PuzzleState,
    word: &Word,
    (metric, effort): (Metric, f64),
    budget: Budget<'_>,
) -> Word {
    let (stickers, states) = (puzzle.stickers(), word.len() + 1);
    let most = MOST_HASHES.min(budget.resources.allowance() as usize / 64);
    let count = ((effort / (stickers + 200) as f64) as usize).min(most) / states.max(stickers / 8);
    let random = |number: u64| (Draws::mixed(number + 1) >> 32) as u32;
    let dot = |a: &[u32], b: &[u32]| {
        a.iter().zip(b).map(|(&a, &b)| u64::from(a) * u64::from(b)).fold(0, u64::wrapping_add)
    };

    // The shortest sequences, each with the weights that hash a state as it would be after undoing it.
    let own = |&(base, step): &(usize, usize)| {
        let order = puzzle.moves[base].order;
        let powers = (step..order).step_by(step).take(if metric.counts_quarters() { 1 } else { 8 });
        powers.flat_map(move |power| [(base, power), (base, order - power)])
    };
    let moves = sorted_set(group.steps.iter().flat_map(own));
    let [weights, probe] =
        [0, 1].map(|k| Vec::from_iter((0..stickers as u64).map(|place| random(2 * place + k))));
    let (mut seen, mut near) =
        (FxHashSet::from_iter([dot(&weights, &probe)]), vec![(Word::new(), weights)]);
    flood(vec![0], &vec![1; moves.len()], |&from, turn, _| {
        let (way, weights) = near.get(from).filter(|_| near.len() < count && !budget.is_spent())?;
        let (way, mut weights) = ([&way[..], &[moves[turn]]].concat(), weights.clone());
        puzzle.moves[moves[turn].0].apply(moves[turn].1, &mut weights);
        seen.insert(dot(&weights, &probe))
            .then(|| near.push((way, weights)))
            .map(|()| near.len() - 1)
    });

    let mut labels = Vec::from_iter(start.0.iter().map(|&label| random(!u64::from(label) - 1)));
    let mut hashes: Vec<(u64, u32, u32)> = Vec::with_capacity(states * near.len());
    for at in (0..states).take_while(|_| !budget.is_spent()) {
        hashes.extend(near.iter().zip(0..).map(|(own, k)| (dot(&own.1, &labels), at as u32, k)));
        word.get(at)
            .into_iter()
            .for_each(|&(base, power)| puzzle.moves[base].apply(power, &mut labels));
    }
    hashes.sort_unstable();
    let costs = Vec::from_iter(near.iter().map(|own| puzzle.length(&own.0, metric)));
    let mut so_far = vec![0];
    word.iter()
        .for_each(|own| so_far.push(so_far[so_far.len() - 1] + puzzle.length(&[*own], metric)));
    // For each state, the short cuts that end there: where from, and their two halves.
    let mut cuts = vec![Vec::new(); states];
    for alike in hashes.chunk_by(|a, b| a.0 == b.0) {
        let mut first = alike[0];
        for &next in &alike[1..] {
            let [[from, out], [to, back]] =
                [first, next].map(|own| [own.1 as usize, own.2 as usize]);
            if costs[out] + costs[back] + so_far[from] < so_far[to] {
                cuts[to].push((from, out, back));
            } else if costs[back] + so_far[to] < costs[out] + so_far[from] + 1 {
                first = next;
            }
        }
    }
    let mut best = vec![(0, None); states];
    for to in 1..states {
        let cut = |&(from, out, back): &(usize, usize, usize)| {
            (best[from].0 + costs[out] + costs[back], Some((from, out, back)))
        };
        let step = (best[to - 1].0 + so_far[to] - so_far[to - 1], None);
        best[to] = cuts[to].iter().map(cut).fold(step, std::cmp::min);
    }
    let (mut reversed, mut at) = (Word::new(), states - 1);
    while at > 0 {
        let (from, moves) = match best[at].1 {
            Some((from, out, back)) => {
                (from, [puzzle.inverse(&near[out].0), near[back].0.clone()].concat())
            }
            None => (at - 1, vec![word[at - 1]]),
        };
        reversed.extend(moves.into_iter().rev());
        at = from;
    }
    reversed.reverse();
    let shorter = puzzle.simplified(&reversed);
    // Two states may share a hash by chance.
    if puzzle.after(start, &shorter) == puzzle.after(start, word) { shorter } else { word.clone() }
}
