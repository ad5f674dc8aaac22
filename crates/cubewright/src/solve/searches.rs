//! The solver's general search: any target, with any moves.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::{Solution, Solver};
use crate::cube::{Alg, Metric, MoveSet, Puzzle, Size, Target, Zone};
use crate::engines::subgroup::Subgroup;
use crate::engines::{Effort, Race, Terms};
use crate::error::{Error, ErrorKind, Result};
use crate::notation::Cube;
use crate::work::Progress;
use crate::zones::{Budget, DEEPEST, PocketModel, Quest, Turns, ZoneTable};

/// How long a solve in chosen moves looks for a shortest solution before it settles for a short one.
const GLANCE: Duration = Duration::from_millis(30);
/// How long it then keeps shortening, if no time is given.
const POLISH: Duration = Duration::from_millis(300);
/// How long the shortest way to a mask or a zone is looked for, if no time is given.
const STEP: Duration = Duration::from_secs(2);

const SLOW: &str = "the fast optimal solver is for the 3x3x3 in htm or qtm, with 44 MiB: \
                    this takes the general search, which may be slow";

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

    fn turns(&self, size: Size, zone: Option<&Zone>) -> Result<Turns> {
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

    /// Whether a solve is one for the general search, and not for an engine alone.
    pub(super) fn needs_search(&self, size: Size, target: &Target) -> bool {
        let is_open = target.zone().is_some() || target.is_on_any_side();
        self.moves.is_some() || is_open || (size == Size::THREE && target.has_wildcards())
    }

    /// Looks for a shortest solution, and settles for a short one if that takes too long.
    pub(super) fn solve_by_search(&self, cube: &Cube, target: &Target) -> Result<Solution> {
        let (size, resources) = (cube.state().size(), &self.resources);
        let turns = self.turns(size, target.zone())?;
        let mut quest = Quest::new((cube.state(), cube.scramble()), target, &turns, resources)?;
        let is_chosen =
            self.moves.is_some() || target.zone().is_some_and(|zone| zone.moves.is_some());
        // Where a short solution can come from, if there is no time for a shortest.
        let fallback = match target.zone() {
            Some(zone) => {
                Puzzle::between(&zone.named(cube.state(), &turns.set), None, &Target::solved())
            }
            None => Puzzle::between(cube.state(), cube.scramble(), target),
        };
        let fallback = Puzzle { is_free: target.zone().is_none(), ..fallback? };
        let phases = match is_chosen && size == Size::THREE {
            true => Subgroup::new(&fallback, &turns, Budget { resources, deadline: None })?,
            false => None,
        };

        if self.is_optimal && !self.has_optimal_engine(size) && !is_chosen {
            resources.work.report(Progress::Notice(SLOW));
        }
        let is_exact = target.zone().is_none() && !target.has_wildcards();
        let time = match (self.time, self.max_length) {
            (Some(time), _) => time,
            (None, _) if self.is_optimal => Duration::MAX,
            (None, None) if phases.is_some() && is_exact => POLISH,
            (None, None) if phases.is_some() || !is_chosen => STEP,
            (None, _) => super::solver::PATIENCE,
        };
        let enough = self.max_length.filter(|_| !self.is_optimal).unwrap_or(0);
        let effort = Effort { max_length: self.max_length, enough, time, is_default: false };
        let race = Race::new(turns.metric, effort, Terms::default(), &resources.work);
        let undone =
            cube.scramble().and_then(|moves| target.way_from(moves)).map(|way| way.merged());
        let is_allowed =
            |way: &Alg| !is_chosen || way.moves().all(|turn| turns.moves.contains(&turn));
        undone.into_iter().filter(is_allowed).for_each(|way| race.offer_as_it_is(way));

        // First a shortest solution, for a while; then a short one; then, if asked, the proof.
        let share = match phases {
            None if is_chosen
                && size.get() <= 3
                && self.max_length.is_none()
                && !race.has_solution() =>
            {
                None
            }
            None if is_chosen => Some(time),
            _ if is_exact || self.is_optimal => Some(GLANCE.max(time.min(STEP) / 8).min(time / 2)),
            _ => Some(time * 3 / 4),
        };
        let mut search = |share: Option<Duration>| {
            let deadline = share.and_then(|share| Instant::now().checked_add(share));
            deepen(&mut quest, &race, Budget { resources, deadline })
        };
        let ended = search(share).and_then(|()| {
            if race.is_over() || (is_chosen && phases.is_none()) {
                return Ok(());
            }
            let left =
                if self.is_optimal { POLISH.min(race.time_left() / 2) } else { race.time_left() };
            if let Some(phases) = phases {
                let max_length = Some(race.to_beat() - 1).filter(|_| race.to_beat() < usize::MAX);
                let heat = Race::new(
                    race.metric,
                    Effort { max_length, time: left, ..effort },
                    Terms::default(),
                    race.work(),
                );
                let ended = phases.solve(&heat, resources);
                heat.into_best().into_iter().for_each(|alg| race.offer_as_it_is(alg));
                ended?;
            } else {
                let (time, metric) = (self.time.map(|_| left), Some(turns.metric));
                let max_length = self.max_length.filter(|_| !self.is_optimal);
                let quick = Self { time, metric, max_length, is_optimal: false, ..self.clone() };
                race.excusing(|| quick.prepare(size))?;
                match quick.solve_puzzle(&fallback) {
                    Err(error) if error.kind() == ErrorKind::NotFound => {}
                    solution => race.offer_as_it_is(solution?.alg),
                }
            }
            if self.is_optimal && !race.is_over() {
                search(Some(race.time_left()))?;
            }
            Ok(())
        });
        let (optimal, time, floor) = (race.is_settled(), race.elapsed(), race.floor());
        let alg = match (race.into_best(), ended) {
            (Some(alg), Ok(())) => alg,
            (Some(alg), Err(_)) if resources.work.cancel.is_cancelled() => alg,
            (_, Err(error)) => return Err(error),
            (None, Ok(())) => return Err(self.failure(turns.metric, effort.time, optimal)),
        };
        let solution = Solution::new(quest.shortened(&alg)?, turns.metric, optimal, time);
        Ok(Solution { bound: self.is_optimal.then_some(floor.min(solution.length())), ..solution })
    }
}

/// Tries each length in turn, for as long as that could beat the best solution.
fn deepen(quest: &mut Quest, race: &Race<'_>, budget: Budget<'_>) -> Result<()> {
    for length in (race.floor()..=DEEPEST).take_while(|&length| length < race.to_beat()) {
        race.work().report(Progress::Bound { length });
        let offer = &mut |solution: Alg| {
            race.offer_as_it_is(solution);
            ControlFlow::Break(())
        };
        if quest.at(length, budget, offer)?.is_break() {
            break;
        }
        race.prove(length + 1);
    }
    Ok(())
}
