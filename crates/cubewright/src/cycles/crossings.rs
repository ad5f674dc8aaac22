//! A head start for x-centres and plus-centres. There, two crossing slices make a commutator of
//! four moves that does two 3-cycles and nothing else: half the price of the best insertions.

use std::time::Instant;

use rustc_hash::FxHashSet;

use super::errand::{cycles_needed, support};
use super::{Local, Pace, Word};
use crate::cube::{Mapping, Move, Orbit, OrbitKind, composed, inverted};
use crate::work::Work;

/// About what a 3-cycle costs when it is inserted later, in moves of single layers.
const CYCLE_MOVES: usize = 5;

/// A pure double cycle, perhaps after a turn of a face.
struct Crossing {
    moves: Vec<Move>,
    undone: Mapping,
    /// The places that it moves, one bit for each.
    support: u32,
}

fn crossings(orbit: Orbit) -> Vec<Crossing> {
    let (local, size) = (Local::new(orbit), orbit.size());
    let depth = |turn: &Move| turn.first().min(size.mirror(turn.first()));
    let (faces, slices): (Vec<Move>, Vec<Move>) =
        local.moves().map(|turn| local.physical(turn)).partition(|turn| depth(turn) == 0);
    let mut all = Vec::new();
    for (&a, &b) in slices.iter().flat_map(|a| slices.iter().map(move |b| (a, b))) {
        if a.axis() == b.axis() || (depth(&a) == depth(&b)) != (orbit.kind() == OrbitKind::XCentre)
        {
            continue;
        }
        let bare = [a, b, a.inverse(), b.inverse()];
        let set_up = faces.iter().map(|&face| [&[face], &bare[..], &[face.inverse()]].concat());
        for moves in [bare.to_vec()].into_iter().chain(set_up) {
            let done = local.effect(&moves);
            all.push(Crossing { moves, undone: inverted(&done), support: support(&done) });
        }
    }
    all
}

/// The most promising words that inserted crossings make from `words`, for one orbit's `goal`.
/// They do the same as before to every other orbit.
pub(super) fn head_start(
    words: Vec<Word>,
    orbit: Orbit,
    goal: &Mapping,
    pace: Pace,
    work: &Work,
) -> Vec<Word> {
    let local = Local::new(orbit);
    let need_after =
        |word: &Word| cycles_needed(&composed(&inverted(&local.effect(word.moves())), goal));
    if !matches!(orbit.kind(), OrbitKind::XCentre | OrbitKind::PlusCentre)
        || words.iter().all(|word| need_after(word) < 2)
    {
        return words;
    }
    let (crossings, price) = (crossings(orbit), CYCLE_MOVES * words[0].prices().of(false, 1));
    let mut seen = FxHashSet::default();
    let mut level: Vec<(usize, Word)> =
        words.into_iter().map(|word| (word.cost() + price * need_after(&word), word)).collect();
    let mut kept = Vec::new();
    while !level.is_empty() {
        // Each level may use half of the time that is left.
        let stop = pace
            .deadline
            .map(|end| Instant::now() + end.saturating_duration_since(Instant::now()) / 2);
        let shares = work.threads.min(level.len());
        let mut children = work
            .map(shares, |share| {
                let has_time = |&(index, _): &(usize, _)| {
                    index == 0
                        || (!work.cancel.is_cancelled()
                            && stop.is_none_or(|stop| Instant::now() < stop))
                };
                let mut children = Vec::new();
                for (_, (_, word)) in
                    level.iter().enumerate().skip(share).step_by(shares).take_while(has_time)
                {
                    insertions(&local, &crossings, goal, word, |child, need| {
                        children.push((child.cost() + price * need, child))
                    });
                    if children.len() > 4 * pace.width {
                        children.sort_by_key(|child| child.0);
                        children.truncate(2 * pace.width);
                    }
                }
                children
            })
            .concat();
        children.sort_by_key(|child| child.0);
        children.retain(|child| seen.insert(child.1.fingerprint()));
        children.truncate(pace.width);
        kept.append(&mut level);
        level = children;
    }
    kept.sort_by_key(|node| node.0);
    let width = if work.cancel.is_cancelled() { 1 } else { pace.width };
    kept.into_iter().take(width).map(|node| node.1).collect()
}

/// Passes on each word in which one more crossing pays for itself in 3-cycles, with the number still needed.
fn insertions(
    local: &Local,
    crossings: &[Crossing],
    goal: &Mapping,
    word: &Word,
    mut found: impl FnMut(Word, usize),
) {
    // What would have to be inserted at this gap to finish.
    let mut missing = composed(goal, &inverted(&local.effect(word.moves())));
    let (before, mut gap) = (cycles_needed(&missing), 0);
    for run in word.moves().chunk_by(|a, b| a.axis() == b.axis()).chain([&[][..]]) {
        let wrong = support(&missing);
        for crossing in
            crossings.iter().filter(|crossing| (crossing.support & !wrong).count_ones() < 2)
        {
            let after = cycles_needed(&composed(&crossing.undone, &missing));
            if after + usize::from(crossing.moves.len() > 4) < before {
                found(word.with_inserted(gap, crossing.moves.iter().copied()), after);
            }
        }
        let passed = local.effect(run);
        (missing, gap) =
            (composed(&composed(&inverted(&passed), &missing), &passed), gap + run.len());
    }
}
