//! The likely slip in a solve that fails: the smallest change to its moves that would make it solve.

use rustc_hash::FxHashMap;

use super::alg;
use crate::cube::{Alg, Axis, Move};
use crate::methods::{HOLDINGS, Stickers};

/// The most moves that a slip takes out, and puts in.
const MOST: usize = 2;

pub(crate) struct Slip {
    /// How many moves come before it.
    pub position: usize,
    pub made: Alg,
    pub meant: Alg,
}

/// A slip anywhere in some moves, which are a scramble and its solve.
pub(crate) fn find(moves: &[Move]) -> Option<Slip> {
    let blocks = [(0, 0), (2, 2), (0, 1), (1, 2), (1, 1), (0, 2)];
    let turns = |(first, last)| {
        (1..4).flat_map(move |k| Axis::ALL.map(|axis| Move::block(axis, first, last, k)))
    };
    let singles = Vec::from_iter(
        blocks.into_iter().flat_map(turns).map(|turn| (turn, Stickers::of_moves([turn]))),
    );
    let mut words = FxHashMap::from_iter([(Stickers::SOLVED, Vec::new())]);
    words.extend(singles.iter().map(|&(turn, effect)| (effect, vec![turn])));
    for ((a, first), (b, second)) in
        singles.iter().flat_map(|a| singles.iter().map(move |b| (a, b)))
    {
        words.entry(first.then(second)).or_insert_with(|| vec![*a, *b]);
    }
    let mut so_far = vec![Stickers::SOLVED];
    for (&turn, k) in moves.iter().zip(0..) {
        so_far.push(so_far[k].then(&Stickers::of_moves([turn])));
    }
    let undoing = so_far[moves.len()].inverse();
    let windows = (0..=moves.len())
        .flat_map(|first| (first..=moves.len()).take(MOST + 1).map(move |end| (first, end)));
    let slips = windows.flat_map(|(position, end)| {
        // What must stand between the moves before and those after, for each way to end up held.
        let (before, after, words) =
            (so_far[position].inverse(), undoing.then(&so_far[end]), &words);
        HOLDINGS.iter().filter_map(move |holding| {
            let meant = alg(words.get(&before.then(&holding.effect).then(&after))?.iter().copied());
            Some(Slip { position, made: alg(moves[position..end].iter().copied()), meant })
        })
    });
    // Of slips that are as small, the likeliest is a wrong amount of the right layer, and then the latest.
    slips.min_by_key(|Slip { position, made, meant }| {
        let is_amount = made.moves().map(|own| own.by(1)).eq(meant.moves().map(|own| own.by(1)));
        let (made, meant, width) = (
            made.moves().len(),
            meant.moves().len(),
            meant.moves().map(|own| own.width() - 1).sum::<usize>(),
        );
        (made.max(meant), !is_amount, made + meant, width, usize::MAX - position - made, meant)
    })
}
