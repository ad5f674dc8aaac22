//! The search from a cube to a target, on each side of the cube where the target may be.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::track::meets;
use super::{Aim, Budget, Demand, Hunt, Run, Turns};
use crate::cube::{Alg, Homes, MoveSet, Puzzle, State, Symmetry, Target};
use crate::error::{Error, ErrorKind, Result};
use crate::resources::Resources;

pub(crate) struct Quest {
    sides: Vec<Side>,
}

/// The cube, rotated and renamed so that one side of it is where the target has it. Its moves are
/// rotated too, so if they are the same from every side, the sides share their tables.
struct Side {
    rotation: Symmetry,
    run: Run,
    judge: Judge,
}

/// What checks a solution, by replay on the stickers.
enum Judge {
    Puzzle(Puzzle),
    Zone(State, Vec<Homes>, Demand),
}

impl Judge {
    fn accepts(&self, solution: &Alg) -> bool {
        match self {
            Self::Puzzle(puzzle) => puzzle.is_solved_by(solution),
            Self::Zone(start, homes, demand) => {
                let mut end = start.clone();
                let is_applied = end.apply(solution).is_ok();
                let kinds: Vec<_> = homes.iter().map(|homes| homes.read(&end)).collect();
                let is_met =
                    |goal: &Vec<_>| kinds.iter().zip(goal).all(|(own, masks)| meets(own, masks));
                is_applied && demand.goals.iter().any(is_met)
            }
        }
    }
}

impl Quest {
    /// Prepares the search, or says why the moves can never reach the target.
    pub fn new(
        (cube, scramble): (&State, Option<&Alg>),
        target: &Target,
        turns: &Turns,
        resources: &Resources,
    ) -> Result<Self> {
        let size = cube.size();
        size.expect(turns.set.size(), "the set of moves")?;
        let zone = target.zone();
        zone.map(|zone| size.expect(zone.size(), "the zone")).transpose()?;
        let cube = &zone.map_or_else(|| cube.clone(), |zone| zone.named(cube, &turns.set));
        let rotations: Vec<Symmetry> = match zone {
            _ if target.is_on_any_side() => Symmetry::rotations().collect(),
            Some(zone) => zone.sides.clone(),
            None => vec![Symmetry::IDENTITY],
        };
        let is_full = MoveSet::all(size, turns.metric).is_ok_and(|all| all == turns.set);
        let (mut sides, mut seen, mut refusal) = (Vec::new(), Vec::new(), None);
        for rotation in rotations {
            let cube = cube.transformed(rotation);
            let (demand, judge) = if let Some(zone) = zone {
                let demand = Demand::of_zone(zone, &cube)?;
                let demand = if target.is_on_any_side() { demand.in_any_holding() } else { demand };
                let homes = demand.orbits.iter().map(|&places| Homes::new(places)).collect();
                (demand.clone(), Judge::Zone(cube, homes, demand))
            } else {
                let scramble = scramble.map(|moves| moves.transformed(rotation));
                let puzzle = Puzzle::between(&cube, scramble.as_ref(), target)?;
                if let Err(error) = puzzle.frame() {
                    refusal.get_or_insert(error);
                    continue;
                }
                (Demand::of_puzzle(&puzzle)?, Judge::Puzzle(puzzle))
            };
            let wishes = demand.seen_before(rotation);
            if seen.contains(&wishes) {
                continue;
            }
            seen.push(wishes);
            let turns = Turns::new(turns.set.transformed(rotation), turns.metric)?;
            let Some((mut aim, labeller)) = Aim::new(&demand, &turns, true) else { continue };
            let start = labeller.labels(&demand.kinds).expect("the aim was made for this cube");
            if !is_full {
                let reachable = aim.reachable(&start);
                aim = aim.keeping(&reachable);
            }
            if aim.goals > 0 {
                sides.push(Side {
                    rotation,
                    run: Run::new(Hunt::shared(aim, resources)?, start),
                    judge,
                });
            }
        }
        match refusal {
            _ if !sides.is_empty() => Ok(Self { sides }),
            Some(error) if seen.is_empty() => Err(error),
            _ => Err(never(turns)),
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
        for Side { rotation, run, judge } in &mut self.sides {
            let (hunt, start, mut is_wrong) = (run.hunt.clone(), run.start.clone(), false);
            let flow = run.at(length, budget, &mut |path| {
                if hunt.aim.has_spare_moves(&start, path) {
                    return ControlFlow::Continue(());
                }
                let solution = hunt.aim.turns.alg(path);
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
        match self.sides.iter().all(|side| side.run.is_hopeless()) {
            true => {
                let Side { rotation, run, .. } = &self.sides[0];
                let turns = &run.hunt.aim.turns;
                Err(never(&Turns::new(turns.set.transformed(rotation.inverse()), turns.metric)?))
            }
            false => Ok(ControlFlow::Continue(())),
        }
    }
}

fn never(turns: &Turns) -> Error {
    let message = format!("the moves {} can never take this cube to its target", turns.set);
    Error::new(ErrorKind::Impossible, message)
}
