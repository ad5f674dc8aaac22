//! The wreaths and globes of the Kaggle Santa 2023 competition.
//!
//! This file has their names, and the checks before and after a solve. `short` undoes a short
//! scramble of either, and `rounds` fits their other searches to the time.
//!
//! A `wreath` is solved by the beam of `unmixing`, and `three_cycles` mends what that leaves.
//! A `globe` is solved by a `population` of algorithms that `anneal` changes, as seen by each `pair`
//! of mirror rows. On short rows they start from the beam of `adjacency`.

mod adjacency;
mod anneal;
mod globe;
mod pair;
mod population;
mod rounds;
mod short;
#[cfg(test)]
mod tests;
mod three_cycles;
mod unmixing;
mod wreath;

use std::ops::RangeInclusive;

use self::globe::Globe;
use self::rounds::Efforts;
use self::wreath::Wreath;
use crate::error::{Error, Result, refusal, refuse};
use crate::search::Budget;
use crate::sorting::OrderBy;

/// The N of `wreath_N/N`. A ring must fit 128 bits.
const RINGS: RangeInclusive<usize> = 6..=128;
/// The A and the B of `globe_A/B`. The beads of two rows must be numbered by a byte.
const LATITUDES: RangeInclusive<usize> = 1..=16;
const LONGITUDES: RangeInclusive<usize> = 2..=64;

/// The number of a move, and whether it is inverted.
type Turn = (usize, bool);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SantaPuzzle {
    Wreath(Wreath),
    Globe(Globe),
}

impl SantaPuzzle {
    /// Reads `wreath_N/N` or `globe_A/B`. It is `None` for the name of another kind of puzzle.
    pub fn named(name: &str) -> Option<Result<Self>> {
        let (kind, numbers) = name.split_once('_')?;
        let numbers = numbers.split_once('/');
        let numbers = numbers.and_then(|(a, b)| Some((a.parse().ok()?, b.parse().ok()?)));
        let span = |range: RangeInclusive<usize>| format!("{} to {}", range.start(), range.end());
        let (puzzle, form) = match &*kind.to_ascii_lowercase() {
            "wreath" => (
                (numbers.filter(|(a, b)| a == b && RINGS.contains(a)))
                    .map(|(ring, _)| Self::Wreath(Wreath { ring })),
                format!("wreath_N/N, with N from {}", span(RINGS)),
            ),
            "globe" => (
                (numbers.filter(|(a, b)| LATITUDES.contains(a) && LONGITUDES.contains(b)))
                    .map(|(a, b)| Self::Globe(Globe { rows: a + 1, width: 2 * b })),
                format!(
                    "globe_A/B, with A from {} and B from {}",
                    span(LATITUDES),
                    span(LONGITUDES)
                ),
            ),
            _ => return None,
        };
        Some(puzzle.ok_or_else(|| refusal!(Usage, "\"{name:.40}\" is not {form}")))
    }

    /// Each move's name, and for each place, the one that its bead comes from.
    pub fn moves(&self) -> Vec<(String, Vec<usize>)> {
        match self {
            Self::Wreath(wreath) => wreath.moves(),
            Self::Globe(globe) => globe.moves(),
        }
    }

    /// The label of each place in a usual colouring.
    pub fn solved(&self) -> Vec<String> {
        match self {
            Self::Wreath(wreath) => wreath.solved(),
            Self::Globe(globe) => globe.solved(),
        }
    }

    /// A number proportional to the moves that twice the time would save. For a cube it is N².
    pub fn weight(&self) -> f64 {
        match *self {
            Self::Wreath(Wreath { ring: ..=8 }) => 0.1,
            Self::Wreath(Wreath { ring: ..=16 }) => 2.0,
            Self::Wreath(Wreath { ring }) => ring as f64 / 2.0,
            Self::Globe(Globe { rows, width }) => {
                1.5 * width.min(32) as f64 * ((rows / 2) as f64).sqrt()
            }
        }
    }

    /// Moves after which `start` differs from `target` in at most `wildcards` places.
    ///
    /// It seeks shorter ones until the deadline, or for a fixed, small effort if there is none. The
    /// first answer may come after the deadline, and only a cancel before that is an error.
    pub fn solve(
        &self,
        start: &[u16],
        target: &[u16],
        wildcards: usize,
        budget: Budget,
    ) -> Result<Vec<(usize, bool)>> {
        let task = Task::new(self, start, target, wildcards)?;
        if task.is_met(start) {
            return Ok(Vec::new());
        }
        let turns = match self {
            Self::Wreath(wreath) => wreath.solve(&task, budget)?,
            Self::Globe(globe) => globe.solve(&task, budget)?,
        };
        task.cut(turns).ok_or_else(Error::failed_replay)
    }
}

/// Labels to bring to a target.
#[derive(Clone)]
struct Task {
    /// For each move and then its inverse, the place that each place's bead comes from.
    sources: Vec<[Vec<usize>; 2]>,
    start: Vec<u16>,
    target: Vec<u16>,
    wildcards: usize,
}

impl Task {
    fn new(puzzle: &SantaPuzzle, start: &[u16], target: &[u16], wildcards: usize) -> Result<Self> {
        let both = |(_, sources): (_, Vec<usize>)| {
            let mut inverse = sources.clone();
            sources.iter().enumerate().for_each(|(place, &source)| inverse[source] = place);
            [sources, inverse]
        };
        let sources: Vec<_> = puzzle.moves().into_iter().map(both).collect();
        let places = sources[0][0].len();
        if let Some(count) = [start.len(), target.len()].into_iter().find(|&count| count != places)
        {
            refuse!(State, "a state has {count} beads, but the puzzle has {places}");
        }
        Ok(Self { sources, start: start.to_vec(), target: target.to_vec(), wildcards })
    }

    fn sources(&self, (number, is_inverse): Turn) -> &[usize] {
        &self.sources[number][usize::from(is_inverse)]
    }

    fn moved<T: Copy>(&self, beads: &[T], turn: Turn) -> Vec<T> {
        self.sources(turn).iter().map(|&source| beads[source]).collect()
    }

    fn after(&self, turns: &[Turn]) -> Vec<u16> {
        turns.iter().fold(self.start.clone(), |beads, &turn| self.moved(&beads, turn))
    }

    fn wrong(&self, beads: &[u16]) -> usize {
        beads.iter().zip(&self.target).filter(|(have, want)| have != want).count()
    }

    fn is_met(&self, beads: &[u16]) -> bool {
        self.wrong(beads) <= self.wildcards
    }

    /// Replays moves, and ends them where they first meet the target, if they do.
    fn cut(&self, mut turns: Vec<Turn>) -> Option<Vec<Turn>> {
        let (mut beads, mut length) = (self.start.clone(), 0);
        while !self.is_met(&beads) {
            beads = self.moved(&beads, *turns.get(length)?);
            length += 1;
        }
        turns.truncate(length);
        Some(turns)
    }

    /// Relabels the beads that these places have too many of as those that they lack, and counts
    /// them. Such beads end wrong whatever is done, if no move takes a bead out of these places.
    fn relabel(&mut self, places: &[usize]) -> usize {
        let mut lacking: Vec<u16> = places.iter().map(|&place| self.target[place]).collect();
        let mut spare = places.to_vec();
        spare.order_by(|&place| self.start[place] != self.target[place]);
        spare.retain(|&place| {
            let index = lacking.iter().position(|&label| label == self.start[place]);
            index.map(|index| lacking.swap_remove(index)).is_none()
        });
        spare.iter().zip(lacking).for_each(|(&place, label)| self.start[place] = label);
        spare.len()
    }

    /// Spends wildcards on beads that must end wrong.
    fn excuse(&mut self, beads: usize, cause: impl std::fmt::Display) -> Result<()> {
        let left = self.wildcards;
        if beads > left {
            refuse!(Impossible, "{cause} (wildcards needed: {beads}; left: {left})");
        }
        self.wildcards -= beads;
        Ok(())
    }
}

/// The fewest turns of a ring of this size that come to this amount.
fn turned(number: usize, amount: i32, size: i32) -> impl Iterator<Item = Turn> {
    let amount = amount.rem_euclid(size);
    std::iter::repeat_n((number, 2 * amount > size), amount.min(size - amount) as usize)
}

/// The move that brings each of these places the bead of the next.
fn ring_move(places: usize, ring: &[usize]) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..places).collect();
    ring.iter().zip(ring.iter().cycle().skip(1)).for_each(|(&place, &next)| sources[place] = next);
    sources
}

fn has_twins(labels: &[u16]) -> bool {
    (0..labels.len()).any(|place| labels[..place].contains(&labels[place]))
}

/// Whether all labels differ, and only an odd permutation takes the one order of them to the other.
fn is_odd(start: &[u16], target: &[u16]) -> bool {
    let inversions = |labels: &[u16]| -> usize {
        let before = |(place, label)| labels[..place].iter().filter(|&other| other > label).count();
        labels.iter().enumerate().map(before).sum()
    };
    !has_twins(start) && (inversions(start) + inversions(target)) % 2 == 1
}
