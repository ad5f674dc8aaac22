//! The solver's use of the optimal 3×3×3 engine.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::mpsc;
use std::time::Duration;

use super::{Solution, Solver};
use crate::cube::{Alg, Metric, Puzzle, Size, Target};
use crate::engines::optimal::{self, Request};
use crate::engines::{Effort, Race, Terms};
use crate::error::{Error, Result};
use crate::notation::Cube;

impl Solver {
    /// The puzzle of a cube and a target, if the optimal engine can take it.
    pub(super) fn plain_puzzle(&self, cube: &Cube, target: &Target) -> Result<Option<Puzzle>> {
        let size = cube.state().size();
        if !self.has_optimal_engine(size) || self.needs_search(size, target) {
            return Ok(None);
        }
        let puzzle = Puzzle::between(cube.state(), cube.scramble(), target)?;
        Ok(puzzle.centres.is_none().then_some(puzzle))
    }

    pub(super) fn has_optimal_engine(&self, size: Size) -> bool {
        size == Size::THREE
            && self.moves.is_none()
            && self.resources.memory.is_none_or(|bytes| bytes >= optimal::LEAST_MEMORY)
            && matches!(self.metric_for(size), Metric::Htm | Metric::Qtm)
    }

    fn proof(&self, max_length: Option<usize>) -> Race<'_> {
        let effort = Effort {
            max_length,
            enough: 0,
            time: self.time.unwrap_or(Duration::MAX),
            is_default: false,
        };
        Race::new(self.metric_for(Size::THREE), effort, Terms::default(), &self.resources.work)
    }

    /// A shortest solution, or if the search is stopped, the best so far with its lower bound.
    pub(super) fn solve_shortest(&self, puzzle: &Puzzle, known: Option<Alg>) -> Result<Solution> {
        let (pieces, race) = (&puzzle.frame()?.pieces, self.proof(self.max_length));
        known.into_iter().for_each(|known| race.offer(known));
        let ended = optimal::solve(
            &Request { pieces, share: self.share, each: None },
            &race,
            &self.resources,
        );
        let (metric, time, floor, is_settled) =
            (race.metric, race.elapsed(), race.floor(), race.is_settled());
        let alg = match (race.into_best(), ended) {
            (Some(alg), Ok(_)) => alg,
            (Some(alg), Err(_)) if self.resources.work.cancel.is_cancelled() => alg,
            (_, Err(error)) => return Err(error),
            (None, Ok(_)) => {
                return Err(self.failure(metric, self.time.unwrap_or_default(), is_settled));
            }
        };
        if !puzzle.is_solved_by(&alg) {
            return Err(Error::failed_replay());
        }
        let solution = Solution::new(alg, metric, is_settled && self.share.count == 1, time);
        Ok(Solution { bound: Some(floor.min(solution.length())), ..solution })
    }

    /// Calls `visit` with each shortest solution until it breaks.
    pub(super) fn list_shortest(
        &self,
        puzzle: &Puzzle,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        let (pieces, race) = (&puzzle.frame()?.pieces, &self.proof(self.max_length));
        let (sender, receiver) = mpsc::sync_channel(1024);
        let mut listed = HashSet::new();
        let is_whole = std::thread::scope(|scope| {
            let search = scope.spawn(move || {
                let each = |solution| sender.send(solution).is_ok();
                optimal::solve(
                    &Request { pieces, share: self.share, each: Some(&each) },
                    race,
                    &self.resources,
                )
            });
            for alg in receiver.into_iter().map(|alg: Alg| alg.in_order()) {
                if !puzzle.is_solved_by(&alg) {
                    race.abandon();
                    return Err(Error::failed_replay());
                }
                let solution =
                    Solution::new(alg.clone(), race.metric, self.share.count == 1, race.elapsed());
                if listed.insert(alg) && visit(solution).is_break() {
                    race.abandon();
                    return Ok(true);
                }
            }
            search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        match is_whole {
            true if listed.is_empty() => Err(self.failure(race.metric, Duration::ZERO, true)),
            true => Ok(()),
            false => Err(self.unfinished(race.floor(), race.metric)),
        }
    }
}
