//! The solver's general search: any target, with any moves.

use std::ops::ControlFlow;
use std::time::Instant;

use super::{Solution, Solver};
use crate::cube::{Metric, MoveSet, Size, Target, Zone};
use crate::error::{Error, ErrorKind, Result};
use crate::notation::Cube;
use crate::work::Progress;
use crate::zones::{Budget, DEEPEST, PocketModel, Quest, Turns, ZoneTable};

impl Solver {
    /// Builds the table of a zone's distances, or loads it from the cache.
    ///
    /// The moves and the metric are this solver's if it has any, and else the zone's. A table that
    /// would not fit the memory allowed is refused at once.
    pub fn zone_table(&self, zone: &Zone) -> Result<ZoneTable> {
        ZoneTable::new(zone, &self.turns(zone.size(), Some(zone))?, &self.resources)
    }

    /// Builds the compact model of the 2×2×2's distances, or loads it from the cache.
    pub fn pocket_model(&self) -> Result<PocketModel> {
        PocketModel::load(&self.resources)
    }

    /// Compares that model with the full table on every state, and says how many there were.
    pub fn check_pocket_model(&self) -> Result<u64> {
        let zone = Zone::parse("corners", Size::TWO)?;
        let turns = Turns::new(MoveSet::all(Size::TWO, Metric::Qtm)?, Metric::Qtm)?;
        self.pocket_model()?
            .check(&ZoneTable::new(&zone, &turns, &self.resources)?, &self.resources)
    }

    /// Calls `visit` with every shortest algorithm from a cube to a target, until it breaks.
    ///
    /// An algorithm comes once, whatever the order of its commuting turns. The search fails with
    /// [`ErrorKind::NotFound`] if there is none within the maximum length, or if the time ends
    /// before the list does.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use cubewright::{MoveSet, Size, Solver, Target};
    ///
    /// let (solver, mut found) = (Solver::new().moves(MoveSet::parse("R U", Size::THREE)?), Vec::new());
    /// solver.search(&"R U R' U R U2 R'".parse()?, &Target::solved(), |solution| {
    ///     found.push(solution.to_string());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(found, ["R U2 R' U' R U' R'"]);
    /// # Ok::<(), cubewright::Error>(())
    /// ```
    pub fn search(
        &self,
        cube: &Cube,
        target: &Target,
        mut visit: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        match self.plain_puzzle(cube, target)? {
            Some(puzzle) => self.list_shortest(&puzzle, &mut visit),
            None => self.list(cube, target, (self.max_length, false), &mut visit),
        }
    }

    /// As [`Self::search`], with every algorithm of at most `length`, the shortest first. One that
    /// reaches the target before its last move is left out.
    pub fn search_within(
        &self,
        cube: &Cube,
        target: &Target,
        length: usize,
        mut visit: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        self.list(cube, target, (Some(length), true), &mut visit)
    }

    pub(super) fn turns(&self, size: Size, zone: Option<&Zone>) -> Result<Turns> {
        let metric =
            self.metric.or(zone.and_then(|zone| zone.metric)).unwrap_or(Metric::default_for(size));
        let chosen = self.moves.as_ref().or(zone.and_then(|zone| zone.moves.as_ref()));
        let set = chosen.map_or_else(|| MoveSet::all(size, metric), |set| Ok(set.clone()))?;
        size.expect(set.size(), "the set of moves")?;
        Turns::new(set, metric)
    }

    fn list(
        &self,
        cube: &Cube,
        target: &Target,
        (longest, goes_on): (Option<usize>, bool),
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        let (started, turns) = (Instant::now(), self.turns(cube.state().size(), target.zone())?);
        let (metric, resources) = (turns.metric, &self.resources);
        let mut quest = Quest::new((cube.state(), cube.scramble()), target, &turns, resources)?;
        let budget =
            Budget { resources, deadline: self.time.and_then(|time| started.checked_add(time)) };
        let (longest, mut shortest) = (longest.unwrap_or(DEEPEST).min(DEEPEST), None);
        for length in 0..=longest {
            resources.work.report(Progress::Bound { length });
            let mut is_enough = false;
            let flow = quest.at(length, budget, &mut |alg| {
                let optimal = *shortest.get_or_insert(length) == length;
                is_enough =
                    visit(Solution::new(alg, metric, optimal, started.elapsed())).is_break();
                if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            if flow.is_break() && !is_enough {
                return Err(self.unfinished(length, metric));
            }
            if is_enough || (shortest.is_some() && !goes_on) {
                break;
            }
        }
        let none = || {
            Error::new(
                ErrorKind::NotFound,
                format!("there is no solution of at most {longest} {metric}"),
            )
        };
        shortest.map(drop).ok_or_else(none)
    }

    /// Why a list of solutions stopped while at this length.
    pub(super) fn unfinished(&self, length: usize, metric: Metric) -> Error {
        let (kind, cause) = match self.resources.work.cancel.is_cancelled() {
            true => (ErrorKind::Interrupted, "interrupted"),
            false => (ErrorKind::NotFound, "the time ran out"),
        };
        Error::new(kind, format!("{cause}: the list is complete only below {length} {metric}"))
    }
}
