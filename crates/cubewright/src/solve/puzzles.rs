//! The solver's jobs on puzzles other than the cube.

use std::ops::ControlFlow;

use super::Solver;
use crate::error::Result;
use crate::platform::Stopwatch;
use crate::puzzles::{Definition, Effort, Goal, PuzzleSearch, PuzzleSolution, PuzzleState, Task};
use crate::search::Budget;

impl Solver {
    /// Its options, for [`Definition::solve`].
    pub(crate) fn puzzle_effort(&self) -> Effort<'_> {
        let Self { metric, time, max_length, is_optimal, ref resources, .. } = *self;
        Effort { metric, time, max_length, is_optimal, resources }
    }

    /// As [`Self::solve_to`], on another puzzle.
    pub(crate) fn solve_other(
        &self,
        puzzle: &Definition,
        start: &PuzzleState,
        goal: &Goal,
    ) -> Result<PuzzleSolution> {
        #[cfg(feature = "learn")]
        if let Some(learned) = &self.learned {
            return puzzle.solve_learned(start, learned, self.puzzle_effort());
        }
        self.require_cpu()?;
        let solve = |own: &Self| puzzle.solve(start, goal, own.puzzle_effort());
        let prepare = |own: &Self| puzzle.prepare(own.puzzle_effort());
        let is_usual = puzzle.name.is_some() && !puzzle.is_restricted && !self.is_optimal;
        is_usual
            .then(|| self.deferring(None, solve, prepare))
            .flatten()
            .unwrap_or_else(|| solve(self))
    }

    /// As [`Self::search`] on another puzzle, or with `within`, as [`Self::search_within`].
    pub(crate) fn search_puzzle(
        &self,
        puzzle: &Definition,
        (start, goal): (&PuzzleState, &Goal),
        within: Option<usize>,
        visit: &mut dyn FnMut(PuzzleSolution) -> ControlFlow<()>,
    ) -> Result<()> {
        self.require_cpu()?;
        let (metric, resources) = (puzzle.metric_for(goal, self.metric), &self.resources);
        let task = Task::new(puzzle, start, goal, metric, Budget::untimed(resources))?;
        let (mut search, clock) = (PuzzleSearch::new(&task, true, resources)?, Stopwatch::start());
        let mut shortest = None;
        self.each_length(
            (clock, metric, within),
            |length, budget, found| search.at(length, budget, found),
            |word, length, _| {
                let bound = *shortest.get_or_insert(length);
                visit(PuzzleSolution {
                    word,
                    length,
                    metric,
                    bound,
                    time: clock.elapsed(),
                    learned_on: None,
                })
            },
        )
    }
}
