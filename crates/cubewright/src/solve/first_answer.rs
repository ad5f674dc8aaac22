//! A solve gets a quick answer before it builds large tables: to give on an interrupt, or in their place.

use std::time::Duration;

use super::{Solution, Solver};
use crate::cube::{Alg, Puzzle};
use crate::error::{ErrorKind, Result};
use crate::work::Progress;

/// This holds the small tables of every engine, and neither reduction's nor the 3×3×3's large ones.
const SMALL_TABLES: u64 = 64 << 20;
/// Only these sizes have large tables. Building the small ones takes a second or two.
const SIZES_WITH_LARGE_TABLES: std::ops::RangeInclusive<usize> = 3..=10;

impl Solver {
    /// The same solver, with only the small tables.
    pub(super) fn small(&self) -> Self {
        self.clone().memory(self.resources.memory.unwrap_or(u64::MAX).min(SMALL_TABLES))
    }

    /// The same solver, giving the first answer that the small tables lead to.
    pub(super) fn hasty(&self) -> Self {
        Self { time: Some(Duration::ZERO), is_optimal: false, ..self.small() }
    }

    /// The answer of the small tables, if the large ones are to be left for later and `prepare`
    /// finds them missing. `size` is the cube's, if it is one.
    pub(super) fn deferring<T>(
        &self,
        size: Option<usize>,
        solve: impl FnOnce(&Self) -> Result<T>,
        prepare: impl Fn(&Self) -> Result<()>,
    ) -> Option<Result<T>> {
        let are_missing = || {
            let prepared = prepare(&self.without_building());
            prepared.is_err_and(|error| error.kind() == ErrorKind::Interrupted)
        };
        // A length that is asked for may be beyond the small tables.
        if !self.defers_tables || self.max_length.is_some() || !are_missing() {
            return None;
        }
        let answer = solve(&self.small());
        if answer.is_ok() && are_missing() {
            self.resources.work.report(Progress::Deferred { size });
        }
        // Not every puzzle has small tables.
        Some(answer)
            .filter(|own| !own.as_ref().is_err_and(|error| error.kind() == ErrorKind::Limit))
    }

    /// The same solver, failing where it would wait for a table to be built.
    pub(super) fn without_building(&self) -> Self {
        let mut solver = self.clone();
        solver.resources.work.may_build = false;
        solver
    }

    /// Solves a puzzle, perhaps knowing one solution already. If its tables cannot be finished,
    /// for a cancel or a lack of memory, it gives what it had before it began them.
    pub(super) fn run(&self, puzzle: &Puzzle, known: Option<&Alg>) -> Result<Solution> {
        let is_stop = |kind| matches!(kind, ErrorKind::Interrupted | ErrorKind::Limit);
        let (mut first, mut ended) = (None, self.without_building().race(puzzle, known));
        let is_cancelled = self.resources.work.cancel.is_cancelled();
        if !is_cancelled && ended.as_ref().is_err_and(|error| is_stop(error.kind())) {
            let size = puzzle.size;
            if SIZES_WITH_LARGE_TABLES.contains(&size.get()) {
                let solve = |small: &Self| small.clone().defer_tables(false).run(puzzle, known);
                if let Some(answer) =
                    self.deferring(Some(size.get()), solve, |own| own.prepare(size))
                {
                    return answer;
                }
                first = self.hasty().race(puzzle, known).ok();
            }
            ended = self.race(puzzle, known);
        }
        let error = match ended {
            Err(error) if is_stop(error.kind()) => error,
            ended => return ended,
        };
        match (first, error.kind()) {
            (Some(first), ErrorKind::Limit) => {
                let notice = format!("the answer is a longer one, from small tables: {error}");
                self.resources.work.report(Progress::Notice(&notice));
                Ok(first)
            }
            (Some(first), _) => Ok(first),
            (None, ErrorKind::Interrupted) if known.is_some() => self.undone(puzzle, known),
            (None, _) => Err(error),
        }
    }
}
