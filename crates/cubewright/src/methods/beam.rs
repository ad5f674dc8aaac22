//! Takes one cube through a method's stages, keeping the shortest few solves at each step.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::graph::{StageGraph, StageSolver, Transition};
use super::layers::{from_four, model};
use super::macros::MacroPath;
use super::stickers::Stickers;
use crate::cube::{Metric, Move, Size, push_merged};
use crate::hands::Hands;
use crate::search::beam::{Beam, BeamProblem, Candidate, LevelLimits, Shortlist};
use crate::work::Work;

/// How many of a solution's last moves the next stage may cancel.
const TAIL: usize = 4;
/// How much longer than the shortest a searched stage may be, when the beam has slack.
const SLACK: usize = 3;

/// The effort in hundredths, if that ranks; the length after moves have cancelled; and how awkward they are.
type SolveScore = (u32, u32, u32);

/// How one step was done.
#[derive(Clone, Copy, Default)]
pub(super) struct StepSolution {
    pub subgoal: usize,
    pub side: u8,
    /// It is empty if the step was solved already.
    pub path: MacroPath,
    /// The situation, the view and the last moves of the solve after it.
    situation: u32,
    view: Option<u8>,
    tail: [Option<Move>; TAIL],
}

pub(super) struct StagedSolve {
    pub steps: Vec<StepSolution>,
    pub score: SolveScore,
}

/// A solve so far.
pub(super) struct PartialSolve {
    cube: Stickers,
    score: SolveScore,
    last: StepSolution,
}

pub(super) struct MethodBeam<'a> {
    pub graph: &'a StageGraph,
    pub size: Size,
    pub metric: Metric,
    pub hands: Option<&'a Hands>,
    pub width: usize,
    /// Whether a stage may take more moves than it needs, for the sake of later ones.
    pub has_slack: bool,
    pub is_stopped: &'a (dyn Fn() -> bool + Sync),
    /// How many solutions of a searched stage each node of this level gets.
    pub share: usize,
}

impl MethodBeam<'_> {
    /// The best solve; or else the step that could not be done, or at which it was stopped.
    pub fn run(mut self, cube: Stickers, work: &Work) -> Result<StagedSolve, usize> {
        let start = PartialSolve { cube, score: (0, 0, 0), last: StepSolution::default() };
        let beam = Beam::run(&mut self, [(start.score, start)], work);
        match beam.scores.first() {
            None => Err(beam.depth - 1),
            Some(_) if beam.depth < self.graph.names.len() => Err(beam.depth),
            Some(&score) => Ok(StagedSolve { steps: beam.path(beam.depth, 0).1, score }),
        }
    }

    /// Visits the solutions of a node's next step, each with its transition and its side.
    fn solutions(&self, node: &PartialSolve, mut visit: impl FnMut(Transition, u8, MacroPath)) {
        let (graph, mut seen) = (self.graph, [None; 4]);
        for (seen, &next) in seen.iter_mut().zip(&graph.situations[node.last.situation as usize]) {
            let side = next.side.or(node.last.view).unwrap_or(0);
            let cube = node.cube.rotated(Stickers::y(side));
            *seen = Some((next, side, cube, graph.subgoals[next.subgoal].is_done(&cube)));
        }
        // What is solved already is counted first, so that nothing disturbs it.
        let is_any_done = seen.iter().flatten().any(|&(.., is_done)| is_done);
        for &(next, side, ref cube, is_done) in seen.iter().flatten() {
            let subgoal = &graph.subgoals[next.subgoal];
            match subgoal.solver.get().expect("the graph was prepared") {
                _ if is_done => visit(next, side, MacroPath::default()),
                _ if is_any_done => {}
                StageSolver::Algorithms(table) => {
                    for &path in table.paths(&graph.specs[subgoal.spec], cube, self.has_slack) {
                        visit(next, side, path);
                    }
                }
                StageSolver::Moves(search) => {
                    let slack = if self.has_slack { SLACK } else { 0 };
                    for path in search.paths(cube, self.share, slack, self.is_stopped) {
                        visit(next, side, path);
                    }
                }
            }
        }
    }
}

impl BeamProblem for MethodBeam<'_> {
    type Node = PartialSolve;
    type Step = StepSolution;
    type Score = SolveScore;

    fn plan(&mut self, beam: &Beam<Self>) -> Option<LevelLimits> {
        self.share = self.width.div_ceil(beam.nodes.len().max(1));
        let goes_on = beam.depth < self.graph.names.len() && !beam.nodes.is_empty();
        // Many orders of the same steps lead to one cube, so most candidates may be duplicates.
        let room = 4 * self.width + 256;
        goes_on.then_some(LevelLimits { room, ..LevelLimits::of_width(self.width) })
    }

    fn expand<'n>(
        &self,
        parents: impl Iterator<Item = (usize, &'n PartialSolve)>,
        children: &mut Shortlist<Self>,
    ) {
        let cost = |&turn: &Move| {
            from_four(turn, self.size).map_or(0, |turn| self.metric.cost(self.size, turn) as u32)
        };
        let length = |moves: &[Move]| moves.iter().map(cost).sum::<u32>();
        let mut moves = Vec::with_capacity(64);
        for (parent, node) in parents.take_while(|_| !(self.is_stopped)()) {
            self.solutions(node, |Transition { subgoal, next, .. }, side, path| {
                let macros = self.graph.macros(subgoal);
                moves.clear();
                moves.extend(node.last.tail.iter().flatten());
                let before = node.score.1 - length(&moves);
                for &number in path.iter() {
                    for &turn in &macros[usize::from(number)].moves[usize::from(side)] {
                        push_merged(&mut moves, turn);
                    }
                }
                let (views, awkwardness) = path.views(macros, side, node.last.view);
                let view = views[..path.len()].last().copied().or(node.last.view);
                let last = &moves[moves.len().saturating_sub(TAIL)..];
                let tail = std::array::from_fn(|k| last.get(k).copied());
                let step = StepSolution { subgoal, side, path, situation: next as u32, view, tail };
                let effort = self.hands.map_or(0.0, |hands| {
                    hands.effort(model(4), &path.as_turned(macros, side, node.last.view, &views))
                });
                let effort = node.score.0.saturating_add((100.0 * effort) as u32);
                children.offer(
                    (effort, before + length(&moves), node.score.2 + awkwardness),
                    parent,
                    step,
                );
            });
        }
    }

    fn child(&self, parents: &[PartialSolve], child: &Candidate<Self>) -> PartialSolve {
        let (step, mut cube) = (&child.step, parents[child.parent as usize].cube);
        let macros = self.graph.macros(step.subgoal);
        for &number in step.path.iter() {
            cube = cube.then(&macros[usize::from(number)].effects[usize::from(step.side)]);
        }
        PartialSolve { cube, score: child.score, last: *step }
    }

    fn key(&self, node: &PartialSolve) -> u64 {
        xxh3_64_with_seed(&node.cube.0, node.last.situation.into())
    }
}
