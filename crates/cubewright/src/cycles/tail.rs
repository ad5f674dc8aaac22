//! Finishes very many orbits, one after another, each inserted only among the last moves so far.

use std::time::Instant;

use super::{Databases, Errand, Pace, Word, insert_all};
use crate::cube::Move;
use crate::work::Work;

/// The fewest and the most moves that are kept open to insertion.
const SHORTEST: f64 = 40.0;
const LONGEST: f64 = 1e6;

/// The moves of `word` with every errand done. The tail and the beam grow and shrink so as to end
/// at the deadline, and shrink at once if the work is cancelled. `done` is called for each errand.
pub(crate) fn insert_in_turn<E: Errand>(
    mut word: Word,
    errands: Vec<E>,
    databases: &Databases,
    deadline: Option<Instant>,
    work: &Work,
    done: &dyn Fn(),
) -> Vec<Move> {
    let (alone, mut moves) = (Work { threads: 1, ..work.clone() }, Vec::new());
    let mut tail = (word.moves().len() as f64).max(SHORTEST);

    for (left, errand) in (0..errands.len()).rev().zip(errands) {
        let started = Instant::now();
        // A longer tail gains more than a wider beam, so the beam gets only what the tail cannot use.
        let pace = Pace {
            width: (tail / (word.moves().len() as f64).max(SHORTEST)) as usize,
            deadline: None,
        };
        word = insert_all(vec![(word, vec![errand])], databases, pace, &alone);
        let needed = started.elapsed().mul_f64(left as f64);
        let is_late =
            deadline.is_some_and(|deadline| deadline.saturating_duration_since(started) < needed);
        let change = if work.cancel.is_cancelled() {
            0.0
        } else if is_late {
            0.97
        } else {
            1.03
        };
        tail = (tail * change).clamp(SHORTEST, LONGEST);
        moves.extend(word.release(tail as usize));
        done();
    }
    moves.extend(word.moves());
    moves
}
