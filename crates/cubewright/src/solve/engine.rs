//! Which engine solves which size, and how each is put to a puzzle.

use std::sync::Arc;

use super::big::Big;
use crate::cube::{ANY, Alg, Frame, Metric, Puzzle, Size, Symmetry};
use crate::engines::pocket::Pocket;
use crate::engines::two_phase::TwoPhase;
use crate::engines::{Race, Resources};
use crate::error::Result;
use crate::work::Work;

/// An engine with its tables loaded.
pub(super) enum Engine {
    /// The 1×1×1 can only be rotated.
    Rotation,
    Pocket(Arc<Pocket>),
    TwoPhase(Arc<TwoPhase>),
    /// Sizes from 4, whose tables depend on the cube.
    Big(Big),
}

impl Engine {
    pub fn load(resources: &Resources, size: Size, metric: Metric) -> Result<Self> {
        Ok(match size.get() {
            1 => Self::Rotation,
            2 => Self::Pocket(Pocket::load(resources, metric)?),
            3 => Self::TwoPhase(TwoPhase::load(resources, metric)?),
            _ => Self::Big(Big { resources: resources.clone(), size, metric }),
        })
    }

    /// Loads whatever else a random cube would need.
    pub fn prepare(&self) -> Result<()> {
        if let Self::Big(big) = self { big.prepare() } else { Ok(()) }
    }

    /// Searches until the effort is spent. `start` starts the race, given the rotation that a fixed
    /// holding must end with.
    pub fn race<'a>(
        &self,
        puzzle: &Puzzle,
        frame: &Frame,
        metric: Metric,
        work: &Work,
        start: &dyn Fn(Symmetry) -> Race<'a>,
    ) -> Result<Race<'a>> {
        // An engine proves only that it found the shortest way to the one goal that it was given.
        let has_one_goal = puzzle.is_free && !puzzle.want.contains(&ANY);
        match self {
            Self::Rotation => {
                let race = start(frame.spin);
                race.offer(Alg::from_moves(puzzle.size, Vec::new()));
                Ok(race)
            }
            Self::Pocket(pocket) => {
                let (mut solution, spin) = pocket.solve(&frame.pieces);
                if puzzle.is_free && !has_one_goal {
                    solution =
                        pocket.nearest(puzzle, solution.length(metric), work)?.unwrap_or(solution);
                }
                let race = start(spin);
                race.prove(if puzzle.is_free { solution.length(metric) } else { 0 });
                race.offer(solution);
                Ok(race)
            }
            Self::TwoPhase(two_phase) => {
                let race = start(frame.spin);
                // It tries one phase 2 for each phase 1. If the race may refuse a solution for its
                // centres' twists, another phase 2 might have done, so nothing is proved.
                two_phase.solve(&frame.pieces, &race, has_one_goal && frame.twists.is_none());
                Ok(race)
            }
            Self::Big(big) => big.race(puzzle, frame, || start(frame.spin)),
        }
    }
}
