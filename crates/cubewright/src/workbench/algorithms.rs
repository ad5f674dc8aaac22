//! The easiest algorithms for every case of a set, from one search in each set of moves.
//!
//! An algorithm is any sequence that keeps what is solved before. So a search from solved back to
//! that lists them for all the cases at once, and each is then filed under the case that it solves.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use super::sets::{CaseSet, Turning, u_turn};
use super::{alg, undone};
use crate::cube::{Alg, Axis, Metric, Move, Size, State, Symmetry};
use crate::error::{ErrorKind, Result, refuse};
use crate::hands::Hands;
use crate::methods::Stickers;
use crate::platform::Deadline;
use crate::search::{Budget, Heuristic, IdaStar};
use crate::work::{Progress, locked};
use crate::zones::{CubeMoves, StickerGoals};

/// Without a time, no search takes a length that would cost more nodes than this. That is 18 moves of
/// R U F, which the usual F-perm has.
const MOST_NODES: f64 = 4e7;
/// A set with more cases than this is worth one more round.
const MANY_CASES: usize = 100;
/// What judging one algorithm costs, in nodes, and how many more there are at each length.
const JUDGING: f64 = 40.0;
const MORE_FOUND: f64 = 3.0;
const LONGEST: usize = 30;

#[derive(Clone)]
pub(crate) struct Algorithm {
    pub moves: Alg,
    pub effort: f32,
    /// The cube that it solves.
    pub cube: Stickers,
}

impl Algorithm {
    /// The turn of U that it needs first, on the cube that another of its case solves.
    pub fn setup(&self, set: &CaseSet, shown: &Self) -> Alg {
        let [own, shown] = [self, shown].map(|one| set.case_of(&one.cube).map_or(0, |case| case.1));
        alg(u_turn(4 + own - shown))
    }

    /// With the last turn of U that leaves most in place: the cube that it solves, and what it does.
    pub fn as_drawn(&self, set: &CaseSet) -> (Stickers, Alg) {
        let moved = |&(_, turn): &(u8, &Stickers)| {
            let cube = turn.inverse().then(&self.cube);
            cube.0.iter().zip(0..).filter(|&(&place, home)| place != home).count()
        };
        let (quarters, turn) =
            (0..).zip(&set.turns).min_by_key(moved).expect("there is the empty turn");
        (turn.inverse().then(&self.cube), alg(self.moves.moves().chain(u_turn(quarters))))
    }
}

pub(crate) struct AlgorithmFinder<'a> {
    pub set: &'a CaseSet,
    pub hands: &'a Hands,
    pub per_case: usize,
    pub max_length: Option<usize>,
}

/// The search in one set of moves.
struct Lister {
    rotation: Vec<Move>,
    /// Each move as it is written after the rotation, and its effect on the cube as it was before.
    moves: Vec<(Move, Stickers)>,
    /// For each, whether it is about U's axis, and whether it is U.
    upright: Vec<(bool, bool)>,
    search: IdaStar,
    /// The last length, and how many algorithms it had.
    length: usize,
    found: usize,
}

impl Lister {
    fn new(set: &CaseSet, (rotation, written): &Turning) -> Result<Self> {
        let forth = rotation.as_rotation().unwrap_or(Symmetry::IDENTITY);
        if set.size == Size::TWO && written.moves().any(|turn| turn.layers().contains(&1)) {
            refuse!(Usage, "a 2x2x2 has only faces to turn, not all of {written}");
        }
        let own = CubeMoves::new(written.transformed(forth.inverse()), Metric::Stm)?;
        let goals = StickerGoals::of_zone(&set.zone, &State::solved(Size::THREE))?;
        let (problem, _, start) =
            goals.problem(&own, true).expect("the solved cube meets any zone");
        let each = |&turn: &Move| (forth.map_move(Size::THREE, turn), Stickers::of_moves([turn]));
        let has_turns = set.turns.len() > 1;
        let upright = |turn: &Move| (turn.axis() == Axis::Y, has_turns && turn.last() == 0);
        Ok(Self {
            rotation: rotation.moves().collect(),
            moves: own.moves.iter().map(each).collect(),
            upright: own.moves.iter().map(upright).collect(),
            search: IdaStar::new(Arc::new(Heuristic::new(problem)), start),
            length: 0,
            found: 0,
        })
    }

    /// About what the next length would cost, in nodes, since the search meets in the middle.
    fn next_cost(&self) -> f64 {
        let sequences = &self.search.heuristic.sequences;
        let halves = [self.length.div_ceil(2), self.length / 2 + 1];
        halves.map(|half| sequences[half]).iter().sum::<f64>()
            + JUDGING * MORE_FOUND * self.found as f64
    }
}

impl AlgorithmFinder<'_> {
    /// For each case, its easiest algorithms in order. After a cancel, those so far.
    pub fn find(&self, turnings: &[Turning], budget: Budget<'_>) -> Result<Vec<Vec<Algorithm>>> {
        let listers = turnings.iter().map(|own| Lister::new(self.set, own).map(Mutex::new));
        let (listers, work) = (listers.collect::<Result<Vec<_>>>()?, &budget.resources.work);
        let best = Vec::from_iter(self.set.cases.iter().map(|_| Mutex::new(Vec::new())));
        let mut resources = budget.resources.clone();
        resources.memory = Some(resources.allowance() / listers.len() as u64);
        resources.work.set_threads(work.threads / listers.len());
        let (budget, longest) = (
            Budget { resources: &resources, ..budget },
            self.max_length.unwrap_or(LONGEST).min(LONGEST),
        );
        let is_limited = budget.deadline == Deadline::NEVER && self.max_length.is_none();
        // The searches take turns, so that each has had its share whenever the time ends.
        let mut nodes = MOST_NODES / 1024.0;
        while !budget.is_spent() && listers.iter().any(|own| locked(own).length < longest) {
            let ends = work.map(listers.len(), |number| {
                let lister = &mut *locked(&listers[number]);
                while lister.length < longest && lister.next_cost() <= nodes && !budget.is_spent() {
                    self.deepen(lister, &best, budget)?;
                }
                Ok(())
            });
            let is_fault = |end: &Result<()>| {
                end.as_ref().is_err_and(|own| own.kind() != ErrorKind::Interrupted)
            };
            ends.into_iter().find(is_fault).transpose()?;
            work.report(Progress::Bound {
                length: listers.iter().map(|own| locked(own).length).min().unwrap_or(0) + 1,
            });
            nodes *= 4.0;
            if is_limited && nodes > MOST_NODES * if best.len() > MANY_CASES { 4.0 } else { 1.0 } {
                break;
            }
        }
        Ok(best.iter().map(|own| std::mem::take(&mut *locked(own))).collect())
    }

    fn deepen(
        &self,
        lister: &mut Lister,
        best: &[Mutex<Vec<Algorithm>>],
        budget: Budget<'_>,
    ) -> Result<()> {
        let Lister { rotation, moves, upright, search, length, found } = lister;
        let mut written = Vec::new();
        (*length, *found) = (*length + 1, 0);
        let visit = &mut |path: &[u16]| {
            *found += 1;
            // A solver turns U before and after as the cube needs.
            let kinds = path.iter().map(|&k| upright[usize::from(k)]);
            let [first, last] = [
                kinds.clone().take_while(|own| own.0).any(|own| own.1),
                kinds.rev().take_while(|own| own.0).any(|own| own.1),
            ];
            if !first && !last {
                let own = path.iter().map(|&k| &moves[usize::from(k)]);
                let cube =
                    own.clone().fold(Stickers::SOLVED, |all, own| all.then(&own.1)).inverse();
                written.clear();
                written.extend(
                    rotation.iter().copied().chain(own.map(|own| own.0)).chain(undone(rotation)),
                );
                if let Some((case, _)) = self.set.case_of(&cube) {
                    self.offer(&best[case], &written, cube);
                }
            }
            if *found % 1024 == 0 && budget.is_spent() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        search.at(*length, budget, visit).map(drop)
    }

    fn offer(&self, best: &Mutex<Vec<Algorithm>>, moves: &[Move], cube: Stickers) {
        let most = locked(best).get(self.per_case - 1).map_or(f32::INFINITY, |last| last.effort);
        let effort = self.hands.effort_within(Size::THREE, moves, most);
        if effort > most {
            return;
        }
        let (own, best) =
            (Algorithm { moves: alg(moves.iter().copied()), effort, cube }, &mut *locked(best));
        let rank = |one: &Algorithm| (one.effort, Vec::from_iter(one.moves.moves()));
        // Spellings such as R' Rw and M' are one algorithm, and the easier stands for it.
        let spelling = own.moves.tidied(Metric::Htm);
        let twin = best.iter().position(|other| {
            other.cube == cube && other.moves.tidied(Metric::Htm).in_order() == spelling.in_order()
        });
        match twin {
            Some(twin) if rank(&best[twin]) <= rank(&own) => return,
            Some(twin) => _ = best.remove(twin),
            None => {}
        }
        let place = best.partition_point(|other| rank(other) < rank(&own));
        best.insert(place, own);
        best.truncate(self.per_case);
    }
}
