//! One thing to solve: a start, and the goals that it can reach in some holding.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::algs::PIN_SETS;
use super::definition::Form;
use super::engines::square1::Square1State;
use super::group::Group;
use super::{Definition, Goal, PuzzleState, Word};
use crate::cube::Metric;
use crate::error::{Error, Result, refuse};
use crate::resources::Resources;
use crate::search::{Budget, Reach, inverse, then};

pub(crate) struct Task<'a> {
    pub(super) puzzle: &'a Definition,
    pub(super) start: &'a PuzzleState,
    pub metric: Metric,
    pub(super) group: Arc<Group>,
    /// The goal as it was given, and in each holding that may be reached.
    pub(super) given: &'a Goal,
    pub(super) goals: Vec<Goal>,
    /// The numbers of those holdings.
    pub(super) holdings: Vec<usize>,
    /// Where each piece could go to meet one of the goals, if that is known.
    pub(super) way: Option<Vec<Vec<u16>>>,
}

impl Definition {
    /// Refuses a state of a named puzzle that cannot be solved. A file's moves may be only some.
    pub fn check(&self, state: &PuzzleState, resources: &Resources) -> Result<()> {
        if self.name.is_none() || *state == self.solved {
            return Ok(());
        }
        let budget = Budget::untimed(resources);
        Task::new(self, state, &Goal::from(&self.solved), Metric::Htm, budget).map(drop)
    }

    /// Whether a goal is to solve the whole puzzle, with all its moves.
    pub(super) fn is_usual(&self, goal: &Goal) -> bool {
        !self.is_restricted && *goal == Goal::from(&self.solved)
    }

    /// Refuses a metric that the general search cannot count.
    pub(super) fn check_general(&self, metric: Metric) -> Result<()> {
        if self.counts_slices(metric) {
            refuse!(
                Usage,
                "{metric} is counted only from a whole Square-1 to solved, in all its moves: give `metric=htm`, in which each turn and each slice is 1"
            );
        } else if metric.counts_quarters() && self.bans.iter().any(|ban| ban.before.is_none()) {
            refuse!(
                Usage,
                "where some states are illegal, a power of a move is made at once, so its steps cannot be counted: give `metric=htm`"
            );
        }
        Ok(())
    }
}

impl<'a> Task<'a> {
    /// Refuses at once a start that can never meet the goal.
    pub fn new(
        puzzle: &'a Definition,
        start: &'a PuzzleState,
        given: &'a Goal,
        metric: Metric,
        budget: Budget<'_>,
    ) -> Result<Self> {
        let group = puzzle.group(budget.resources)?;
        if let Form::Square1 = puzzle.form {
            Square1State::of(puzzle, start)?;
        }
        let held = |goal: &Goal, k: usize| Goal(puzzle.holdings[k].turned(&goal.0));
        let mut holdings = Vec::from_iter(0..puzzle.holdings.len());
        // A part of the puzzle is solved in a holding in which the rest could be.
        if given.state().is_none() && holdings.len() > 1 {
            let solved = Goal::from(&puzzle.solved);
            holdings.retain(|&k| group.reach(&start.0, &held(&solved, k), budget) != Reach::Never);
            if holdings.is_empty() {
                let wrong = |&k: &usize| {
                    held(&solved, k)
                        .0
                        .iter()
                        .zip(&start.0)
                        .filter(|own| *own.0 != Some(*own.1))
                        .count()
                };
                holdings.extend((0..puzzle.holdings.len()).min_by_key(wrong));
            }
        }
        let all = Vec::from_iter(holdings.iter().map(|&k| held(given, k)));
        let mut task = Self {
            puzzle,
            start,
            metric,
            group,
            given,
            goals: Vec::new(),
            holdings: Vec::new(),
            way: None,
        };
        for (goal, holding) in all.iter().zip(holdings) {
            match task.group.reach(&start.0, goal, budget) {
                _ if task.goals.contains(goal) => continue,
                Reach::Never => continue,
                Reach::By(way) => _ = task.way.get_or_insert(way),
                Reach::Unknown => {}
            }
            task.goals.push(goal.clone());
            task.holdings.push(holding);
        }
        if task.goals.is_empty() {
            return Err(puzzle.unreachable(&task.group, start, &all, budget));
        }
        Ok(task)
    }

    pub(super) fn is_usual(&self) -> bool {
        self.puzzle.is_usual(self.given)
    }

    pub(super) fn is_square1(&self) -> bool {
        self.is_usual() && matches!(self.puzzle.form, Form::Square1)
    }

    /// A solution as it is best made, once it has been replayed.
    pub(super) fn finished(&self, mut word: Word) -> Result<Word> {
        let puzzle = self.puzzle;
        if self.is_usual() && matches!(puzzle.form, Form::Clock) {
            // It need not be turned back to its front.
            word.sort_unstable();
            word.extend(
                word.last().is_some_and(|last| last.0 >= PIN_SETS).then_some((2 * PIN_SETS, 1)),
            );
        } else if !puzzle.is_restricted
            && puzzle.name.as_ref().is_some_and(|name| name.starts_with(char::is_numeric))
        {
            word = self.with_thin_blocks(&word);
        }
        let end = puzzle
            .after(self.start, &puzzle.read(&puzzle.write(&word))?)
            .map_err(|_| Error::failed_replay())?;
        let is_met = puzzle
            .holdings
            .iter()
            .any(|holding| Goal(holding.turned(&self.given.0)).is_met(&end.0));
        if is_met { Ok(word) } else { Err(Error::failed_replay()) }
    }

    /// A cuboid's moves, each as the thinner of the two blocks that its cut parts: `L2` for `Rw2`.
    fn with_thin_blocks(&self, word: &[(usize, usize)]) -> Word {
        let Definition { moves, holdings, .. } = self.puzzle;
        let (stickers, mut named) = (self.start.0.len(), FxHashMap::default());
        for (base, own) in moves.iter().enumerate().filter(|(_, own)| !own.is_rotation) {
            for power in 1..own.order {
                named.entry(own.destinations(power, stickers)).or_insert((base, power));
            }
        }
        // The puzzle is now held as it would have been, and then turned by this.
        let mut held = holdings[0].sources.clone();
        let thinnest = |&(base, power): &(usize, usize)| {
            let undone = then(&inverse(&held), &moves[base].destinations(power, stickers));
            let ways = [&held].into_iter().chain(holdings.iter().map(|own| &own.sources));
            let ways =
                ways.filter_map(|next| Some((*named.get(&then(&undone, next))?, next.clone())));
            let moved = |way: &((usize, usize), _)| moves[way.0.0].cycles.concat().len();
            let (own, next) = ways.min_by_key(moved).unwrap_or(((base, power), held.clone()));
            held = next;
            own
        };
        word.iter().map(thinnest).collect()
    }
}
