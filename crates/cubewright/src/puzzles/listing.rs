//! A puzzle's solutions of each length, and its states at each distance.

use std::ops::ControlFlow;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::engines::square1::{Square1Engine, Square1State};
use super::posed::{Posed, word_of};
use super::task::Task;
use super::{Definition, Goal, Word};
use crate::cube::Metric;
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::resources::Resources;
use crate::search::Power;
use crate::search::{Budget, Heuristic, IdaStar, Labels, Problem, PruningTable, breadth_first};

/// How many states a puzzle has at each distance from solved, and the size of their table.
#[derive(Clone, Debug)]
pub(crate) struct Census {
    pub counts: Vec<u64>,
    pub entries: u64,
    pub bytes: u64,
    pub metric: Metric,
}

impl Census {
    pub fn take(
        puzzle: &Definition,
        zone: &Goal,
        metric: Option<Metric>,
        resources: &Resources,
    ) -> Result<Self> {
        let (solved, metric) = (puzzle.solved(), metric.unwrap_or(puzzle.general_metric()));
        puzzle.check_general(metric)?;
        let task = Task::new(puzzle, &solved, zone, metric, Budget::untimed(resources))?;
        let Posed { problem, start, .. } =
            puzzle.pose(&task.group, &solved.0, &task.goals, metric)?;
        if !problem.refusals.is_empty() {
            return Self::by_listing(&problem, start, metric, resources);
        }
        let table = PruningTable::exact(&problem, &start, "the puzzle", resources)?;
        let (counts, entries) = (table.counts().to_vec(), table.coordinate.len() as u64);
        Ok(Self { counts, entries, bytes: table.bytes(), metric })
    }

    /// A table knows nothing of moves that a state refuses, so such a puzzle's states are listed:
    /// first to find those that meet the goal, and then outward from them.
    fn by_listing(
        problem: &Problem,
        start: Vec<Labels>,
        metric: Metric,
        resources: &Resources,
    ) -> Result<Self> {
        let bytes = 6 * start.concat().len() as u64 + 80;
        let most = (resources.allowance() / bytes).min(1 << 23) as usize;
        let ends = Vec::from_iter(
            start.iter().scan(0, |end, own| Some(std::mem::replace(end, *end + own.len()))),
        );
        let explore = |starts: Vec<Labels>| {
            let (mut counts, mut seen) =
                (vec![starts.len() as u64], FxHashSet::from_iter(starts.clone()));
            breadth_first(starts, problem.generators.costs(), |states, turns, distance, found| {
                for state in states {
                    let is_free = |&turn: &usize| {
                        !problem.refusals.iter().any(|no| {
                            no.turn == turn && state[ends[no.orbit] + no.place] == no.label
                        })
                    };
                    for turn in turns.clone().filter(is_free) {
                        let mut next = state.clone();
                        for (orbit, &first) in problem.orbits.iter().zip(&ends) {
                            orbit.action.carry(turn, &state[first..], &mut next[first..]);
                        }
                        found.extend(
                            (!seen.contains(&next) && seen.insert(next.clone())).then_some(next),
                        );
                    }
                    if seen.len() > most {
                        refuse!(
                            Limit,
                            "where moves can be blocked, a zone may have {most} states, and this has more"
                        );
                    }
                    resources.work.check()?;
                }
                counts.resize(distance + 1, 0);
                counts[distance] = found.len() as u64;
                Ok(())
            })?;
            counts.truncate(counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1));
            Ok((counts, seen))
        };
        let all = explore(vec![start.concat()])?.1.into_iter();
        let goals = all.filter(|state| problem.is_met(|orbit, place| state[ends[orbit] + place]));
        let (counts, seen) = explore(goals.collect())?;
        Ok(Self { counts, entries: seen.len() as u64, bytes: seen.len() as u64 * bytes, metric })
    }
}

/// The search for all the solutions of a task, one length at a time.
pub(crate) struct PuzzleSearch<'a> {
    pub(super) task: &'a Task<'a>,
    engine: Lister,
}

enum Lister {
    /// With the move that each generator is.
    General(IdaStar, Vec<Power>),
    Square1(Arc<Square1Engine>, Square1State),
}

impl<'a> PuzzleSearch<'a> {
    /// If it `is_shared`, searches of one problem have the same tables, which grow with their work.
    pub fn new(task: &'a Task<'a>, is_shared: bool, resources: &Resources) -> Result<Self> {
        let Task { puzzle, start, group, goals, metric, .. } = task;
        if task.is_square1() && puzzle.counts_slices(*metric) {
            let state = Square1State::of(puzzle, start)?;
            return Ok(Self {
                task,
                engine: Lister::Square1(Square1Engine::load(resources)?, state),
            });
        }
        puzzle.check_general(*metric)?;
        let Posed { problem, start, powers, .. } = puzzle.pose(group, &start.0, goals, *metric)?;
        // Tables cover only what the start can reach, so one that may be hopeless shares none.
        let heuristic = match is_shared && task.way.is_some() {
            true => Heuristic::shared(problem, resources)?,
            false => Arc::new(Heuristic::new(problem)),
        };
        Ok(Self { task, engine: Lister::General(IdaStar::new(heuristic, start), powers) })
    }

    /// The longest length at which there are at most so many sequences, counted once for each goal.
    pub(super) fn depth(&self, sequences: f64) -> usize {
        let Lister::General(search, _) = &self.engine else { return usize::MAX };
        let counts = &search.heuristic.sequences;
        counts
            .iter()
            .take_while(|&&count| count * self.task.goals.len() as f64 <= sequences)
            .count()
            .max(1)
            - 1
    }

    /// Calls `visit` with each solution of just this length that has no move to spare, once it has
    /// been replayed. It breaks if `visit` does, or if the budget runs out.
    pub fn at(
        &mut self,
        length: usize,
        budget: Budget<'_>,
        visit: &mut dyn FnMut(Word) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let (task, mut fault) = (self.task, Ok(()));
        let mut found = |word: Word| match task.finished(word) {
            Ok(word) => visit(word),
            Err(error) => {
                fault = Err(error);
                ControlFlow::Break(())
            }
        };
        let flow = match &mut self.engine {
            Lister::General(search, powers) => {
                let flow = search.solutions(length, budget, &mut |path| {
                    found(word_of(task.puzzle, powers, path))
                })?;
                if search.is_hopeless() {
                    return Err(Error::new(
                        ErrorKind::Impossible,
                        "the moves can never take this state to its target",
                    ));
                }
                flow
            }
            Lister::Square1(engine, state) if task.metric == Metric::Slices => {
                engine.at(*state, length, budget, &mut found)
            }
            // There is a pair of turns between any two slices, and perhaps one at each end.
            Lister::Square1(engine, state) => {
                (length / 2..=length.div_ceil(2)).try_for_each(|slices| {
                    engine.at(*state, slices, budget, &mut |word| match task
                        .puzzle
                        .length(&word, task.metric)
                        == length
                    {
                        true => found(word),
                        false => ControlFlow::Continue(()),
                    })
                })
            }
        };
        fault.map(|()| flow)
    }
}
