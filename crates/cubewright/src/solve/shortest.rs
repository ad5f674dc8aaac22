//! The solver's use of the optimal 3×3×3 engine.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Duration;

use super::{Solution, Solver};
use crate::cube::{Alg, Puzzle, Size, Target, Turned};
use crate::engines::optimal::{self, Cost, Query};
use crate::engines::{Effort, Race, Terms};
use crate::error::{Error, Result};
use crate::notation::Cube;
use crate::platform::threads;
use crate::work::locked;

/// How many listed solutions may wait for the caller before the search pauses.
const BACKLOG: usize = 1024;

impl Solver {
    /// The puzzle of a cube and a target, if the optimal engine can take it.
    pub(super) fn plain_puzzle(&self, cube: &Cube, target: &Target) -> Result<Option<Puzzle>> {
        let size = cube.state().size();
        if !self.has_optimal_engine(size) || self.needs_search(size, target) {
            return Ok(None);
        }
        let puzzle = self.puzzle(cube, target)?;
        Ok(puzzle.centres.is_none().then_some(puzzle))
    }

    pub(super) fn has_optimal_engine(&self, size: Size) -> bool {
        size == Size::THREE
            && self.moves.is_none()
            && self.resources.memory.is_none_or(|bytes| bytes >= optimal::LEAST_MEMORY)
            && self.metric_for(size).turned() == Turned::OuterBlock
    }

    fn proof(&self) -> Race<'_> {
        let time = self.time.unwrap_or(Duration::MAX);
        let effort = Effort { max_length: self.max_length, enough: 0, time, is_default: false };
        Race::new(self.metric_for(Size::THREE), effort, Terms::default(), &self.resources.work)
    }

    /// A shortest solution, or if the search is stopped, the best so far with its lower bound.
    pub(super) fn solve_shortest(&self, puzzle: &Puzzle, known: Option<Alg>) -> Result<Solution> {
        let (pieces, race) = (&puzzle.frame()?.pieces, self.proof());
        if let Some(known) = known {
            race.offer(known);
        }
        let cost = &Mutex::new(Cost::new(&self.resources));
        let query = Query { pieces, share: self.share, cost, each: None };
        let ended = optimal::solve(&query, &race, &self.resources);
        let (metric, time, floor, is_settled) =
            (race.metric, race.elapsed(), race.floor(), race.is_settled());
        let best = race.into_best();
        if best.is_none() || !self.resources.work.cancel.is_cancelled() {
            ended?;
        }
        let limit = self.time.unwrap_or_default();
        let alg = best.ok_or_else(|| self.failure(metric, limit, is_settled))?;
        if !puzzle.is_solved_by(&alg) {
            return Err(Error::failed_replay());
        }
        let solution = Solution::new(alg, metric, is_settled && self.share.count == 1, time);
        let (bound, Cost { device, lookups, .. }) = (floor.min(solution.length()), *locked(cost));
        Ok(Solution { bound: Some(bound), device: Some(device), lookups, ..solution })
    }

    /// Calls `visit` with each shortest solution until it breaks.
    pub(super) fn list_shortest(
        &self,
        puzzle: &Puzzle,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        let (pieces, race) = (&puzzle.frame()?.pieces, &self.proof());
        let cost = &Mutex::new(Cost::new(&self.resources));
        let search = |send: &(dyn Fn(Alg) -> bool + Sync)| {
            let query = Query { pieces, share: self.share, cost, each: Some(send) };
            optimal::solve(&query, race, &self.resources)
        };
        let mut listed = HashSet::new();
        // It breaks with the result of the whole call.
        let list = |alg: Alg| {
            let alg = alg.in_order();
            if !puzzle.is_solved_by(&alg) {
                race.abandon();
                return ControlFlow::Break(Err(Error::failed_replay()));
            }
            let solution =
                Solution::new(alg.clone(), race.metric, self.share.count == 1, race.elapsed());
            let solution = Solution { device: Some(locked(cost).device), ..solution };
            if listed.insert(alg) && visit(solution).is_break() {
                race.abandon();
                return ControlFlow::Break(Ok(true));
            }
            ControlFlow::Continue(())
        };
        let (searched, ended_early) = threads::pipe(BACKLOG, search, list);
        match ended_early.break_value().unwrap_or(searched)? {
            true if listed.is_empty() => Err(self.failure(race.metric, Duration::ZERO, true)),
            true => Ok(()),
            false => Err(self.unfinished(race.floor(), race.metric)),
        }
    }
}
