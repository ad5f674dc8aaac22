//! The solver's general search: any target, with any moves.

use std::ops::ControlFlow;

use super::{Solution, Solver};
use crate::cube::{Metric, MoveSet, Size, Target, Zone};
use crate::error::{Error, ErrorKind, Result};
use crate::notation::Cube;
use crate::platform::{Deadline, Stopwatch};
use crate::search::{Budget, DEEPEST};
use crate::work::Progress;
use crate::zones::{CubeMoves, CubeSearch, PocketModel, ZoneTable};

impl Solver {
    /// Builds the table of a zone's distances, or loads it from the cache.
    ///
    /// The moves and the metric are this solver's if it has any, and else the zone's. A table that
    /// would not fit the memory allowed is refused at once.
    pub fn zone_table(&self, zone: &Zone) -> Result<ZoneTable> {
        ZoneTable::new(zone, self.turns(zone.size(), Some(zone))?, &self.resources)
    }

    /// Whether [`Self::zone_table`] has the memory. It builds nothing.
    #[cfg(feature = "requests")]
    pub(crate) fn zone_table_fits(&self, zone: &Zone) -> Result<bool> {
        ZoneTable::fits(zone, &self.turns(zone.size(), Some(zone))?, &self.resources)
    }

    /// Builds the compact model of the 2×2×2's distances, or loads it from the cache.
    pub fn pocket_model(&self) -> Result<PocketModel> {
        PocketModel::load(&self.resources)
    }

    /// Compares that model with the full table on every state, and says how many there were.
    pub fn check_pocket_model(&self) -> Result<u64> {
        let zone = Zone::parse("corners", Size::TWO)?;
        let turns = CubeMoves::new(MoveSet::all(Size::TWO, Metric::Qtm)?, Metric::Qtm)?;
        self.pocket_model()?.check(&ZoneTable::new(&zone, turns, &self.resources)?, &self.resources)
    }

    /// Calls `visit` with every shortest algorithm from a cube to a target, until it breaks.
    ///
    /// An algorithm comes once, however its commuting turns are ordered or spelled. The search
    /// fails with [`ErrorKind::NotFound`] if there is none within the maximum length, or if the
    /// time ends before the list does.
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
            None => self.require_cpu().and_then(|()| self.list(cube, target, None, &mut visit)),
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
        self.list(cube, target, Some(length), &mut visit)
    }

    pub(super) fn turns(&self, size: Size, zone: Option<&Zone>) -> Result<CubeMoves> {
        let metric =
            self.metric.or(zone.and_then(|zone| zone.metric)).unwrap_or(Metric::default_for(size));
        let chosen = self.moves.as_ref().or(zone.and_then(|zone| zone.moves.as_ref()));
        let set = chosen.map_or_else(|| MoveSet::all(size, metric), |set| Ok(set.clone()))?;
        size.expect(set.size(), "the set of moves")?;
        CubeMoves::new(set, metric)
    }

    fn list(
        &self,
        cube: &Cube,
        target: &Target,
        within: Option<usize>,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        let (clock, turns) = (Stopwatch::start(), self.turns(cube.state().size(), target.zone())?);
        let mut search =
            CubeSearch::new((cube.state(), cube.scramble()), target, &turns, &self.resources)?;
        self.each_length(
            (clock, turns.metric, within),
            |length, budget, found| {
                search.at(
                    length,
                    budget,
                    &mut |alg| match turns.set.spells_best(&alg, turns.metric) {
                        true => found(alg),
                        false => ControlFlow::Continue(()),
                    },
                )
            },
            |alg, _, is_optimal| {
                visit(Solution::new(alg, turns.metric, is_optimal, clock.elapsed()))
            },
        )
    }

    /// Has `search` list the solutions of each length in turn: up to `within`, or else up to the
    /// first that has any. `visit` gets each with its length, and whether that is the least.
    pub(super) fn each_length<T>(
        &self,
        (clock, metric, within): (Stopwatch, Metric, Option<usize>),
        mut search: impl FnMut(
            usize,
            Budget<'_>,
            &mut dyn FnMut(T) -> ControlFlow<()>,
        ) -> Result<ControlFlow<()>>,
        mut visit: impl FnMut(T, usize, bool) -> ControlFlow<()>,
    ) -> Result<()> {
        let deadline = self.time.map_or(Deadline::NEVER, |time| clock.deadline(time));
        let budget = Budget { resources: &self.resources, deadline };
        let (longest, mut shortest) =
            (within.or(self.max_length).unwrap_or(DEEPEST).min(DEEPEST), None);
        for length in 0..=longest {
            self.resources.work.report(Progress::Bound { length });
            let mut asked = ControlFlow::Continue(());
            let flow = search(length, budget, &mut |solution| {
                asked = visit(solution, length, *shortest.get_or_insert(length) == length);
                asked
            })?;
            if flow.is_break() && asked.is_continue() {
                return Err(self.unfinished(length, metric));
            }
            if asked.is_break() || (shortest.is_some() && within.is_none()) {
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
