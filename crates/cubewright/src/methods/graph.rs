//! Every order in which a method's stages can be done, with the tables that each needs.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::algorithm_table::AlgorithmTable;
use super::goal::StageGoal;
use super::macros::Macro;
use super::move_search::MoveSearch;
use super::recipe::{Shape, StageSpec};
use super::stickers::{PIECES, Parity, Stickers};
use crate::error::{Result, refuse};
use crate::work::Work;

const MOST_SITUATIONS: usize = 2000;

pub(super) struct StageGraph {
    pub specs: Vec<StageSpec>,
    /// The name of each step of a solve. A stage for slots takes one step for each.
    pub names: Vec<String>,
    /// A *situation* is a set of stages and slots that are done, and the first is the start. Each has
    /// the steps that can come next.
    pub situations: Vec<Vec<Transition>>,
    pub subgoals: Vec<Subgoal>,
}

/// A step from one situation to the next.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    /// The side on which it is done, or `None` if it is the same on all.
    pub side: Option<u8>,
    pub subgoal: usize,
    /// The situation after it.
    pub next: usize,
}

/// A stage, with all that must be solved at its end, as seen from its side.
pub(super) struct Subgoal {
    pub spec: usize,
    /// It is done when any of these is met.
    pub goals: Vec<StageGoal>,
    /// The parity that must be gone too.
    parity: Option<Parity>,
    /// The stickers that it solves.
    pub focus: u64,
    /// Its table, which [`StageGraph::prepare`] builds.
    pub solver: OnceLock<StageSolver>,
}

pub(super) enum StageSolver {
    Moves(MoveSearch),
    Algorithms(AlgorithmTable),
}

impl Subgoal {
    pub fn is_done(&self, cube: &Stickers) -> bool {
        self.goals.iter().any(|goal| goal.is_met(cube))
            && !self.parity.is_some_and(|parity| cube.has(parity))
    }
}

impl StageGraph {
    pub fn new(mut specs: Vec<StageSpec>, shape: Shape) -> Result<Self> {
        let pieces = PIECES.pieces().filter(|piece| shape != Shape::Corners || piece.len() == 3);
        let is_solved =
            |goal: &StageGoal| pieces.clone().flatten().all(|&k| goal.allowed[k] == 1 << k);
        let ends_loose = specs.last().is_some_and(|last| last.modulo.len() > 1);
        if let (Shape::Corners, Some(last)) = (shape, specs.last_mut())
            && is_solved(&last.goal)
        {
            // With no centres to match, a stage for both layers only has to match them to each other.
            last.modulo = (0..4).map(|quarters| *Stickers::y(quarters)).collect();
        }
        let steps_of = |k: usize| std::iter::repeat_n(k, specs[k].slots.unwrap_or(1).into());
        let steps: Vec<usize> = (0..specs.len()).flat_map(steps_of).collect();
        let name = |step: usize| {
            let name = &specs[steps[step]].name;
            let count = |steps: &[usize]| steps.iter().filter(|&&k| specs[k].name == *name).count();
            let number = count(&steps[..=step]);
            if count(&steps) == 1 { name.clone() } else { format!("{name} {number}") }
        };
        let names = (0..steps.len()).map(name).collect();
        let mut graph = Self { specs, names, situations: Vec::new(), subgoals: Vec::new() };
        let (mut level, mut subgoals) = (vec![StageGoal::none()], HashMap::new());
        for spec in steps {
            level = graph.add_step(spec, &level, &mut subgoals)?;
        }
        if !level.iter().all(is_solved) || ends_loose {
            refuse!(Usage, "the method's stages leave some of the cube unsolved");
        }
        graph.situations.extend(level.iter().map(|_| Vec::new()));
        Ok(graph)
    }

    /// Adds a situation for each of the goals that may have been met, and gives those after it.
    fn add_step(
        &mut self,
        number: usize,
        level: &[StageGoal],
        subgoals: &mut HashMap<(usize, StageGoal), usize>,
    ) -> Result<Vec<StageGoal>> {
        let (spec, first) = (&self.specs[number], self.situations.len() + level.len());
        let is_symmetric = |goal: &StageGoal| goal.rotated(Stickers::y(1)) == *goal;
        let mut after: Vec<StageGoal> = Vec::new();
        for kept in level {
            let mut transitions = Vec::new();
            for side in 0..if spec.slots.is_some() { 4 } else { 1 } {
                let seen = kept.rotated(Stickers::y(side));
                let (goal, focus) = (seen.and(&spec.goal), spec.goal.beyond(&seen));
                if spec.needs.beyond(&seen) != 0 || (focus == 0 && spec.slots.is_some()) {
                    continue;
                }
                let next = goal.rotated(Stickers::y(4 - side));
                let known = after.iter().position(|other| *other == next).unwrap_or(after.len());
                after.extend((known == after.len()).then_some(next));
                let side = (!is_symmetric(&seen) || !is_symmetric(&goal)).then_some(side);
                let subgoal = *subgoals.entry((number, seen)).or_insert_with(|| {
                    let goals = spec.modulo.iter().map(|effect| goal.moved(effect)).collect();
                    let (parity, solver) = (spec.parity, OnceLock::new());
                    self.subgoals.push(Subgoal { spec: number, goals, parity, focus, solver });
                    self.subgoals.len() - 1
                });
                transitions.push(Transition { side, subgoal, next: first + known });
            }
            self.situations.push(transitions);
        }
        if after.is_empty() {
            let name = &spec.name;
            refuse!(Usage, "stage {name:?} has no slot left, or none that has what it needs");
        }
        if first + after.len() > MOST_SITUATIONS {
            refuse!(Limit, "the method's slots can be filled in too many orders");
        }
        Ok(after)
    }

    /// Builds the tables, unless that has been done.
    pub fn prepare(&self, work: &Work) -> Result<()> {
        for subgoal in self.subgoals.iter().filter(|subgoal| subgoal.solver.get().is_none()) {
            work.check()?;
            let spec = &self.specs[subgoal.spec];
            let Subgoal { ref goals, focus, .. } = *subgoal;
            let solver = match &spec.generators {
                Some(moves) => StageSolver::Moves(MoveSearch::new(spec, moves, goals, focus)),
                None => StageSolver::Algorithms(AlgorithmTable::new(spec, &goals[0], focus, work)?),
            };
            subgoal.solver.get_or_init(|| solver);
        }
        Ok(())
    }

    pub fn macros(&self, subgoal: usize) -> &[Macro] {
        &self.specs[self.subgoals[subgoal].spec].macros
    }

    /// How many steps a cube has behind it already. Some slots of the first stage may be luck, so
    /// only all of them count.
    pub fn progress(&self, cube: &Stickers) -> usize {
        let seen = |next: &Transition| cube.rotated(Stickers::y(next.side.unwrap_or(0)));
        let is_done = |next: &&Transition| self.subgoals[next.subgoal].is_done(&seen(next));
        let (mut situation, mut steps) = (0, 0);
        while let Some(transition) = self.situations[situation].iter().find(is_done) {
            (situation, steps) = (transition.next, steps + 1);
        }
        if steps < self.specs[0].slots.unwrap_or(1).into() { 0 } else { steps }
    }

    /// Whether the method starts alike whichever face is in front.
    pub fn ignores_front(&self) -> bool {
        self.situations[0].iter().all(|transition| transition.side.is_none())
    }
}
