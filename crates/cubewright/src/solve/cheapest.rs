//! Solves a cube at the least cost to a robot.
//!
//! A 2×2×2, or a shallow 3×3×3, is searched in the robot's own actions, which proves the cost. Tables of
//! those for a whole 3×3×3 would be too large, so its two phases list solutions in the nearest metric,
//! with room for a few moves more. Each is planned in the robot's actions, and the best so far bounds
//! the rest. A bigger cube's solution ends as a 3×3×3's does, and that end is chosen in the same way.

use std::sync::Mutex;
use std::time::Duration;

use super::solution::Detail;
use super::{Solution, Solver};
use crate::cube::{Alg, Metric, Move, Pieces, Puzzle, Size, State, Target};
use crate::engines::two_phase::{Selector, TwoPhase};
use crate::engines::{Effort, Race, Terms};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::notation::Cube;
use crate::platform::Stopwatch;
use crate::robots::{ActionPlan, Machine, Robot, Step, cheapest_of_all};
use crate::work::{Progress, Work, locked};

/// How long the search goes on, if no time is given and the costs are not times.
const TIME: Duration = Duration::from_millis(100);
/// The share of its cost that a solution loses when the search is e times as long. So a second more saves
/// a second, once the search has taken this share of the time for moving. docs/robots.md measures it.
const GAIN: f64 = 0.015;
/// However slow a robot is, nobody waits longer without having asked to.
const LONGEST: f64 = 10.0;
/// A 3×3×3 with a solution this short is worth trying to prove.
const SHALLOW: usize = 8;
/// The most nodes of a proof, at about 100 bytes each: on the 2×2×2, and on the 3×3×3.
const PROOF_NODES: [usize; 2] = [1 << 21, 1 << 17];
const FACE_TURNS: usize = 18;
/// A robot with fewer of them than this can make hardly any solution that the two phases find.
const ENOUGH_TURNS: usize = 14;
/// How many moves before a big cube's end are planned with it, to know how it will be held.
const LEAD: usize = 3;
/// Phase 2 is unlikely to be cheaper, move for move, than the best solution is by more than this.
const SLACK: f64 = 1.2;

/// Chooses the cheapest way to end a solution in face turns.
struct Ending<'a> {
    machine: &'a Machine,
    /// The moves just before, and their price.
    lead: (Alg, u64),
    /// The price of the best, and its turns on the 3×3×3.
    best: Mutex<Option<(u64, Alg)>>,
}

impl Ending<'_> {
    fn price(&self, turns: &Alg) -> Option<u64> {
        let alg = self.lead.0.then(&turns.resized(self.machine.size()).ok()?).ok()?;
        Some(self.machine.plan(&alg)?.price.saturating_sub(self.lead.1))
    }
}

impl Selector for Ending<'_> {
    fn budget(&self, outer: &Alg) -> Option<usize> {
        let price = self.price(outer)? as f64;
        let room = |(best, alg): &(u64, Alg)| {
            SLACK * (1.0 - price / *best as f64) * alg.length(self.machine.metric) as f64
        };
        let room = locked(&self.best).as_ref().map_or(f64::MAX, room);
        (room > 1e-9).then_some((room - 1e-9) as usize)
    }

    fn offer(&self, solution: Alg) {
        let (Some(price), mut best) = (self.price(&solution), locked(&self.best)) else { return };
        if best.as_ref().is_none_or(|best| price < best.0) {
            *best = Some((price, solution.merged()));
        }
    }
}

/// One cube's search.
struct RobotSearch<'a> {
    machine: &'a Machine,
    cube: &'a Cube,
    target: &'a Target,
    puzzle: Puzzle,
    work: &'a Work,
    metric: Metric,
    best: Option<ActionPlan>,
    is_proved: bool,
    /// The time so far, without that for tables.
    spent: Duration,
}

impl RobotSearch<'_> {
    /// Keeps moves if they are the cheapest yet. Another end may twist a big cube's centres, which
    /// matters on a few targets, so they are replayed.
    fn offer(&mut self, alg: &Alg) {
        let is_cheaper =
            |plan: &ActionPlan| self.best.as_ref().is_none_or(|own| plan.price < own.price);
        if let Some(plan) = self.machine.plan(alg).filter(is_cheaper)
            && self.puzzle.is_solved_by(alg)
        {
            self.best = Some(plan);
            self.work.report(Progress::Best { length: alg.length(self.metric) });
        }
    }

    /// Offers a solver's solution, which knows no robot.
    fn solve(&mut self, solver: &Solver) -> Result<Solution> {
        let solution = solver.solve_to(self.cube, self.target)?;
        self.offer(&solution.alg);
        self.spent += solution.time;
        Ok(solution)
    }

    /// Searches until it has spent `time` in all. `is_asked` says that a user gave that.
    fn improve(&mut self, plain: &Solver, time: Duration, is_asked: bool) -> Result<()> {
        let (machine, size) = (self.machine, self.machine.size());
        let (left, count) = (time.saturating_sub(self.spent), machine.turns.moves().len());
        if left.is_zero() && self.best.is_some() {
            return Ok(());
        }
        let share = match size {
            _ if machine.follows_metric => 1.0,
            Size::THREE => 0.02,
            _ => 0.75,
        };
        let short = self.solve(&plain.clone().time(left.mul_f64(share)))?;
        if machine.follows_metric {
            self.is_proved = short.is_optimal();
        } else if count >= ENOUGH_TURNS {
            // More room lets more solutions through, but fewer first phases are tried in the time.
            let room = if count < FACE_TURNS { 5 } else { 1 };
            self.choose_ending(plain, &short.alg, room, time)?;
        }
        if self.best.is_none() || count < ENOUGH_TURNS {
            let (moves, time) = (Some(machine.turns.clone()), is_asked.then_some(left));
            self.solve(&Solver { moves, time, ..plain.clone() })?;
        }
        Ok(())
    }

    /// Offers a solution with the cheapest face turns in place of those that it ends with.
    fn choose_ending(
        &mut self,
        plain: &Solver,
        alg: &Alg,
        room: usize,
        time: Duration,
    ) -> Result<()> {
        let (machine, size, moves) = (self.machine, alg.size(), Vec::from_iter(alg.moves()));
        let is_face = |m: &Move| m.width() == 1 && [0, size.mirror(0)].contains(&m.first());
        let (head, tail) =
            moves.split_at(moves.iter().rposition(|m| !is_face(m)).map_or(0, |k| k + 1));
        let part = |moves: &[Move]| Alg::from_moves(size, moves.into());
        let (lead, tail) =
            (part(&head[head.len().saturating_sub(LEAD)..]), part(tail).resized(Size::THREE)?);
        let price = machine.plan(&lead).map_or(0, |plan| plan.price);
        let ending = Ending { machine, lead: (lead, price), best: Mutex::new(None) };
        ending.offer(tail.clone());

        let engine = TwoPhase::load(&plain.resources, machine.metric)?;
        let (max_length, time) =
            (Some(tail.length(machine.metric) + room), time.saturating_sub(self.spent));
        let effort = Effort { max_length, enough: 0, time, is_default: false };
        let race = Race::new(machine.metric, effort, Terms::default(), &plain.resources.work);
        engine.list(&Pieces::of(&State::from_scramble(&tail.inverse())), &race, &ending);
        self.spent += race.elapsed();
        if let Some((_, best)) = locked(&ending.best).take() {
            self.offer(&part(head).then(&best.resized(size)?)?);
        }
        Ok(())
    }

    /// How long it pays to search, if each unit of cost takes this many seconds.
    fn paying_time(&self, seconds: f64) -> Duration {
        let moving = self.best.as_ref().map_or(0.0, |plan| plan.price as f64 / 1e6 * seconds);
        Duration::from_secs_f64((GAIN * moving).min(LONGEST))
    }
}

impl Solver {
    pub(super) fn solve_for_robot(
        &self,
        robot: &Robot,
        cube: &Cube,
        target: &Target,
    ) -> Result<Solution> {
        let (size, cancel) = (cube.state().size(), &self.resources.work.cancel);
        let machine = &*robot.machine(size, cancel)?;
        if self.max_length.is_some() || self.needs_search(size, target) || target.has_wildcards() {
            refuse!(
                Usage,
                "a robot, or costs, go with no maximum length, chosen moves, mask or zone"
            );
        }
        let puzzle = self.puzzle(cube, target)?;
        if puzzle.centres.is_some() && size == Size::THREE {
            refuse!(Usage, "a robot, or costs, are not for a supercube of size 3");
        }
        let metric = self.metric.unwrap_or(Metric::Htm);
        let mut search = RobotSearch {
            machine,
            cube,
            target,
            puzzle,
            work: &self.resources.work,
            metric,
            best: None,
            is_proved: false,
            spent: Duration::ZERO,
        };
        let plain =
            Self { robot: None, metric: Some(machine.metric), is_optimal: false, ..self.clone() };
        let mut plain = Self { time: Some(Duration::ZERO), ..plain };
        // Only the lengths of what the robot can make are reported.
        plain.resources.work.listener = self.resources.work.without_lengths();

        // First an answer to give on an interrupt, which also tells how long the robot will take.
        let first =
            search.solve(&if size > Size::THREE { plain.clone() } else { plain.hasty() })?;
        let is_shallow =
            size == Size::THREE && first.length() <= SHALLOW && !machine.follows_metric;
        search.is_proved = first.alg.is_empty();
        if size == Size::TWO || is_shallow {
            let (started, most) = (Stopwatch::start(), PROOF_NODES[size.get() - 2]);
            search.is_proved = cheapest_of_all(machine, &first.alg, &mut search.best, most, cancel);
            search.spent += started.elapsed();
        }
        if size > Size::TWO && !search.is_proved {
            if search.best.is_none() {
                search.improve(&plain.small(), self.time.unwrap_or(TIME).min(TIME), false)?;
            }
            let paying = robot.seconds().map(|seconds| search.paying_time(seconds));
            match search.improve(&plain, self.time.or(paying).unwrap_or(TIME), self.time.is_some())
            {
                Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
                _ => {}
            }
        }

        let Some(plan) = &search.best else {
            cancel.check()?;
            refuse!(Limit, "the search in the actions of {} grew too large", robot.name());
        };
        let alg = machine.replay(plan).filter(|alg| search.puzzle.is_solved_by(alg));
        let (alg, actions) = (alg.ok_or_else(Error::failed_replay)?, machine.actions(plan));
        let (detail, is_optimal) = match robot.is_costs() {
            true => {
                // With costs, "optimal" speaks of the length.
                let is_shortest = machine.follows_metric && metric == machine.metric;
                let steps = Detail::Steps(actions.iter().map(Step::new).collect());
                (steps, search.is_proved && (is_shortest || alg.is_empty()))
            }
            false => (Detail::Actions(actions), search.is_proved),
        };
        Ok(Solution { detail, ..Solution::new(alg, metric, is_optimal, search.spent) })
    }
}
