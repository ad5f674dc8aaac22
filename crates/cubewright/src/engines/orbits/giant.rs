//! Giant cubes, in O(N²) time and memory: sweeps for the oblique centres, then insertion into a
//! short tail of the solution for whatever is left.

use std::time::Duration;

use super::obliques::Obliques;
use super::{OrbitCounter, Orbits, after, excused, free_orbits, residue};
use crate::cube::{Classes, Move, OrbitKind, PLACES, Puzzle, turn_labels};
use crate::cycles::{LayerAlg, Residue, insert_in_turn};
use crate::error::Result;
use crate::platform::Deadline;
use crate::work::Work;

/// The share of the time that goes to sweeps.
const SWEEPING: f64 = 0.9;
/// A thread takes this many orbits in a row: they share a slice, and so cancel each other's moves.
const NEIGHBOURS: usize = 64;

/// The moves that solve the puzzle, beginning with the skeleton; none if the work is cancelled.
pub(super) fn solve(
    engine: &Orbits,
    puzzle: &Puzzle,
    want: &[u8],
    wings: &[Classes],
    skeleton: &LayerAlg,
    time: Duration,
    work: &Work,
) -> Result<Option<Vec<Move>>> {
    let (size, deadline) = (puzzle.size, Deadline::after(time));
    let mut have = puzzle.have.clone();
    turn_labels(size, &mut have, skeleton.moves().iter().copied());
    // A mask can leave a choice of wings, and the skeleton's parities suit the choice already made.
    let centres = free_orbits(size)
        .filter(|orbit| matches!(orbit.kind(), OrbitKind::XCentre | OrbitKind::PlusCentre));
    let centres = centres.map(|orbit| residue(&Classes::read(orbit, &have, want)?));
    let wings = wings.iter().map(|wings| residue(&after(skeleton, wings)));
    let others: Vec<Residue> = wings.chain(centres).collect::<Result<_>>()?;

    let rows = size.get() / 2 - 1;
    let counter = OrbitCounter::new(work, rows * (rows - 1) + others.len());
    let obliques = Obliques { size, have: &have, want };
    let Some((mut parts, left)) = obliques.solve(time.mul_f64(SWEEPING), &counter) else {
        return Ok(None);
    };
    let as_pieces = |labels: [u8; PLACES]| labels.map(|label| [label; 2]);
    let left = left.into_iter().map(|(orbit, [have, want])| {
        residue(&Classes::of_pieces(orbit, as_pieces(have), as_pieces(want))?)
    });
    let left: Vec<Residue> = others.into_iter().map(Ok).chain(left).collect::<Result<_>>()?;
    drop(have);
    let left = excused(left, puzzle.wildcards);
    let shares = work.threads.min(left.len());
    parts.extend(work.map(shares, |share| {
        let residues =
            left.chunks(NEIGHBOURS).skip(share).step_by(shares).flatten().cloned().collect();
        let alg = LayerAlg::new(size, engine.prices, []);
        insert_in_turn(alg, residues, &engine.databases, deadline, work, &|| counter.add(1))
    }));
    let mut moves =
        Vec::with_capacity(skeleton.moves().len() + parts.iter().map(Vec::len).sum::<usize>());
    moves.extend(skeleton.moves());
    for part in parts {
        moves.extend(part);
    }
    Ok(Some(moves))
}
