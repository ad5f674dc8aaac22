//! A Square-1 as the piece on each wedge of its two layers.

use crate::cube::Random;
use crate::error::{Result, refuse};
use crate::puzzles::named::square1::{WEDGES, is_second};
use crate::puzzles::{Definition, PuzzleState};
use crate::sorting::OrderBy;

/// The piece on each wedge: corners are 0 to 7 and edges 8 to 15, the top's first in each.
pub(super) type Wedges = [[u8; 12]; 2];

pub(super) const SOLVED: Wedges =
    [[0, 0, 8, 1, 1, 9, 2, 2, 10, 3, 3, 11], [15, 4, 4, 12, 5, 5, 13, 6, 6, 14, 7, 7]];
pub(super) fn turned(mut wedges: Wedges, turns: [usize; 2]) -> Wedges {
    for (layer, by) in wedges.iter_mut().zip(turns) {
        layer.rotate_right(by);
    }
    wedges
}

pub(super) fn sliced([mut top, mut bottom]: Wedges) -> Option<Wedges> {
    let is_free = [top, bottom].iter().all(|layer| layer[11] != layer[0] && layer[5] != layer[6]);
    top[6..].swap_with_slice(&mut bottom[..6]);
    is_free.then_some([top, bottom])
}

/// Every pair of turns, the smallest first.
pub(super) fn pairs() -> impl Iterator<Item = [usize; 2]> {
    const AMOUNTS: [usize; 12] = [0, 1, 11, 2, 10, 3, 9, 4, 8, 5, 7, 6];
    AMOUNTS.into_iter().flat_map(|top| AMOUNTS.map(|bottom| [top, bottom]))
}

/// The layers turned and exchanged so that their `key` is least.
pub(super) fn least<K: Ord>(wedges: Wedges, key: impl Fn([u8; 12]) -> K) -> Wedges {
    let turns = |layer| (0..12).map(move |by| turned([layer; 2], [by, 0])[0]);
    let mut layers = wedges.map(|layer| turns(layer).min_by_key(|&own| key(own)).unwrap_or(layer));
    layers.order_by(|&layer| key(layer));
    layers
}

/// A state as pieces, and whether its equator is out of square.
#[derive(Clone, Copy)]
pub(in crate::puzzles) struct Square1State(pub(super) Wedges, pub(super) bool);

impl Square1State {
    /// Refuses colours that are not those of the 16 pieces.
    pub fn of(puzzle: &Definition, PuzzleState(labels): &PuzzleState) -> Result<Self> {
        let (solved, mut wedges) = (&puzzle.solved.0, SOLVED);
        let stickers = |labels: &[u16], wedge: usize, by: usize| {
            let at = wedge / 12 * 12 + (wedge + by) % 12;
            [labels[2 * at], labels[2 * at + 1]]
        };
        for wedge in 0..WEDGES {
            let label = labels[2 * wedge + 1];
            let is_edge = puzzle.labels[usize::from(label)].starts_with(char::is_lowercase);
            let beside = if is_edge {
                0
            } else if is_second(puzzle, label) {
                11
            } else {
                1
            };
            let is_home = |&home: &usize| {
                [0, beside]
                    .iter()
                    .all(|&by| stickers(solved, home, by) == stickers(labels, wedge, by))
            };
            let Some(home) = (0..WEDGES).find(is_home) else {
                let (layer, number) = (["top", "bottom"][wedge / 12], wedge % 12 + 1);
                refuse!(
                    Impossible,
                    "wedge {number} of the {layer} is no edge, and makes no corner with a neighbour"
                );
            };
            wedges[wedge / 12][wedge % 12] = SOLVED[home / 12][home % 12];
        }
        if let Some(home) =
            (0..WEDGES).find(|home| !wedges.as_flattened().contains(&SOLVED[home / 12][home % 12]))
        {
            refuse!(
                Impossible,
                "the piece {} is missing, and another is there twice",
                puzzle.zone_at(2 * home, true).unwrap_or_default()
            );
        }
        Ok(Self(wedges, labels[2 * WEDGES] != solved[2 * WEDGES]))
    }

    /// A uniformly random one of the states that can be sliced at once, as the WCA draws them.
    pub fn random(puzzle: &Definition, random: &mut Random) -> PuzzleState {
        let (solved, homes) = (&puzzle.solved.0, SOLVED.as_flattened());
        loop {
            let mut pieces = Vec::from_iter(0..16);
            random.shuffle(&mut pieces);
            let own = |&piece: &u8| (0..WEDGES).filter(move |&home| homes[home] == piece);
            let wedges = Vec::from_iter(pieces.iter().flat_map(own));
            if [6, 12, 18].iter().all(|&cut| homes[wedges[cut - 1]] != homes[wedges[cut]]) {
                let equator = random.below(2);
                let places = wedges.iter().flat_map(|home| [2 * home, 2 * home + 1]);
                let places = places.chain([2 * WEDGES + equator, 2 * WEDGES + 1 - equator]);
                return PuzzleState(places.map(|place| solved[place]).collect());
            }
        }
    }
}
