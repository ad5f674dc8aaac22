//! Solves by a human method.

use super::solution::Detail;
use super::solver::PATIENCE;
use super::{Method, Solution, Solver};
use crate::cube::{Metric, Size, Target};
use crate::engines::Effort;
use crate::error::{Error, Result, refuse};
use crate::notation::Cube;

impl Solver {
    /// Refuses what a method cannot do, and builds its tables.
    pub(super) fn prepare_method(&self, method: &Method, size: Size) -> Result<()> {
        if self.moves.is_some() || self.robot.is_some() {
            refuse!(
                Usage,
                "a method has its own moves, so it takes no chosen moves, robot or costs"
            );
        }
        method.prepare(size, &self.resources.work)
    }

    pub(super) fn solve_by_method(
        &self,
        method: &Method,
        cube: &Cube,
        target: &Target,
    ) -> Result<Solution> {
        if *target != Target::solved() {
            refuse!(Usage, "a method only solves the cube, so it takes no other target");
        }
        self.prepare_method(method, cube.state().size())?;
        let (metric, max_length) = (self.metric.unwrap_or(Metric::Htm), self.max_length);
        let (enough, time) = (max_length.unwrap_or(0), self.time.unwrap_or(PATIENCE));
        let is_default = max_length.is_none() && self.time.is_none();
        let effort = Effort { max_length, enough, time, is_default };
        let (alg, stages, time) = method.solve(cube, metric, effort, &self.resources.work)?;
        if max_length.is_some_and(|most| alg.length(metric) > most) {
            return Err(self.failure(metric, effort.time, false));
        }
        let mut ends = [cube.state().clone(), cube.state().clone()];
        ends[0].apply(&alg)?;
        stages.iter().try_for_each(|stage| ends[1].apply(stage.alg()))?;
        if !ends.iter().all(|end| end.is_solved()) {
            return Err(Error::failed_replay());
        }
        let optimal = alg.is_empty();
        Ok(Solution { detail: Detail::Stages(stages), ..Solution::new(alg, metric, optimal, time) })
    }
}
