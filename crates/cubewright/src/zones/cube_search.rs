//! The search from a cube to a target, on each side of the cube where the target may be.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::sticker_goals::Masks;
use super::{CubeMoves, StickerGoals};
use crate::cube::{Alg, Homes, Mapping, MoveSet, Puzzle, State, Symmetry, Target};
use crate::error::{Error, ErrorKind, Result};
use crate::resources::Resources;
use crate::search::{Budget, Heuristic, IdaStar, Labels, Problem, Reach};

/// The patience of a search for a permutation, for each orbit: 100,000 choices that each move
/// 24 places. Only goals with like pieces need many.
pub(crate) const REACH_STEPS: u64 = 100_000 * 24;

pub(crate) struct CubeSearch {
    moves: CubeMoves,
    sides: Vec<CubeSide>,
}

/// The cube, rotated and renamed so that one side of it is where the target has it. Its moves are
/// rotated too, so if they are the same from every side, the sides share their tables.
struct CubeSide {
    rotation: Symmetry,
    moves: CubeMoves,
    search: IdaStar,
    judge: Judge,
}

/// What checks a solution, by replay on the stickers.
enum Judge {
    Puzzle(Puzzle),
    Zone(State, Vec<Homes>, StickerGoals),
}

impl Judge {
    fn accepts(&self, solution: &Alg) -> bool {
        match self {
            Self::Puzzle(puzzle) => puzzle.is_solved_by(solution),
            Self::Zone(start, homes, goals) => {
                let mut end = start.clone();
                let is_applied = end.apply(solution).is_ok();
                let kinds: Vec<_> = homes.iter().map(|homes| homes.read(&end)).collect();
                let meets = |(own, masks): (&Mapping, &Masks)| {
                    own.iter()
                        .zip(0..)
                        .all(|(&kind, place)| masks[usize::from(kind)] >> place & 1 == 1)
                };
                let is_met = |goal: &Vec<_>| kinds.iter().zip(goal).all(meets);
                is_applied && goals.goals.iter().any(is_met)
            }
        }
    }
}

impl CubeSearch {
    /// Prepares the search, or says why the moves can never reach the target.
    pub fn new(
        (cube, scramble): (&State, Option<&Alg>),
        target: &Target,
        moves: &CubeMoves,
        resources: &Resources,
    ) -> Result<Self> {
        let size = cube.size();
        size.expect(moves.set.size(), "the set of moves")?;
        let zone = target.zone();
        zone.map(|zone| size.expect(zone.size(), "the zone")).transpose()?;
        let cube = &zone.map_or_else(|| cube.clone(), |zone| zone.named(cube, &moves.set));
        let rotations: Vec<Symmetry> = match zone {
            _ if target.is_on_any_side() => Symmetry::rotations().collect(),
            Some(zone) => zone.sides.clone(),
            None => vec![Symmetry::IDENTITY],
        };
        let is_full = MoveSet::all(size, moves.metric).is_ok_and(|all| all == moves.set);
        let (mut sides, mut seen, mut refusal) = (Vec::new(), Vec::new(), None);
        for rotation in rotations {
            let cube = cube.transformed(rotation);
            let (goals, judge) = if let Some(zone) = zone {
                let goals = StickerGoals::of_zone(zone, &cube)?;
                let goals = if target.is_on_any_side() { goals.in_any_holding() } else { goals };
                let homes = goals.orbits.iter().map(|&places| Homes::new(places)).collect();
                (goals.clone(), Judge::Zone(cube, homes, goals))
            } else {
                let scramble = scramble.map(|alg| alg.transformed(rotation));
                let puzzle = Puzzle::between_until(
                    &cube,
                    scramble.as_ref(),
                    target,
                    &resources.work.cancel,
                )?;
                if let Err(error) = puzzle.frame() {
                    refusal.get_or_insert(error);
                    continue;
                }
                (StickerGoals::of_puzzle(&puzzle)?, Judge::Puzzle(puzzle))
            };
            let wishes = goals.before_rotation(rotation);
            if seen.contains(&wishes) {
                continue;
            }
            seen.push(wishes);
            let moves = moves.transformed(rotation)?;
            let Some((mut problem, _, start)) = goals.problem(&moves, true) else { continue };
            if !is_full {
                let reachable = reachable(&problem, &start, resources);
                problem = problem.keeping(&reachable);
            }
            if problem.goals > 0 {
                let search = IdaStar::new(Heuristic::shared(problem, resources)?, start);
                sides.push(CubeSide { rotation, moves, search, judge });
            }
        }
        match refusal {
            _ if !sides.is_empty() => Ok(Self { moves: moves.clone(), sides }),
            Some(error) if seen.is_empty() => Err(error),
            _ => Err(never(moves)),
        }
    }

    /// Checks a solution, and cuts it off where it first reaches a zone.
    pub fn shortened(&self, solution: &Alg) -> Result<Alg> {
        let (size, count) = (solution.size(), solution.moves().len());
        let is_zone = matches!(self.sides[0].judge, Judge::Zone(..));
        let first = if is_zone && size.get() <= 3 { 0 } else { count };
        let mut starts =
            (first..=count).map(|k| Alg::from_moves(size, solution.moves().take(k).collect()));
        let works = |alg: &Alg| {
            self.sides.iter().any(|side| side.judge.accepts(&alg.transformed(side.rotation)))
        };
        starts.find(works).ok_or_else(Error::failed_replay)
    }

    /// Calls `visit` with each solution of just this length that has no move to spare. It breaks if
    /// `visit` does, or if the budget runs out.
    pub fn at(
        &mut self,
        length: usize,
        budget: Budget<'_>,
        visit: &mut dyn FnMut(Alg) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let (is_alone, mut listed) = (self.sides.len() == 1, HashSet::new());
        for CubeSide { rotation, moves, search, judge } in &mut self.sides {
            let mut is_wrong = false;
            let flow = search.solutions(length, budget, &mut |path| {
                let solution = moves.alg(path);
                is_wrong = !judge.accepts(&solution);
                let solution = solution.transformed(rotation.inverse()).in_order();
                match () {
                    () if is_wrong => ControlFlow::Break(()),
                    () if is_alone || listed.insert(solution.clone()) => visit(solution),
                    () => ControlFlow::Continue(()),
                }
            })?;
            if is_wrong {
                return Err(Error::failed_replay());
            }
            if flow.is_break() {
                return Ok(flow);
            }
        }
        match self.sides.iter().all(|side| side.search.is_hopeless()) {
            true => Err(never(&self.moves)),
            false => Ok(ControlFlow::Continue(())),
        }
    }
}

/// For each goal, whether the moves might take a cube to it. A `false` is proved.
fn reachable(problem: &Problem, start: &[Labels], resources: &Resources) -> Vec<bool> {
    /// More orbits than this are tested in pairs, which proves less, and only so many pairs.
    const MOST_TOGETHER: usize = 6;
    const MOST_PAIRS: usize = 64;
    let groups: Vec<Vec<usize>> = match problem.orbits.len() {
        count @ ..=MOST_TOGETHER => vec![(0..count).collect()],
        count => (1..count).take(MOST_PAIRS).map(|other| vec![0, other]).collect(),
    };
    let (mut verdicts, budget) = (vec![true; problem.goals], Budget::untimed(resources));
    for group in groups {
        let steps = REACH_STEPS * group.len().max(1) as u64;
        let reach = problem.reach(&group, start, steps, budget);
        for (goal, verdict) in verdicts.iter_mut().enumerate() {
            *verdict = *verdict && reach(goal) != Reach::Never;
        }
    }
    verdicts
}

fn never(moves: &CubeMoves) -> Error {
    let message = format!("the moves {} can never take this cube to its target", moves.set);
    Error::new(ErrorKind::Impossible, message)
}
