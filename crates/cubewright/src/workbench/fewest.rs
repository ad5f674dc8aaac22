//! Fewest moves as people do it: orient the edges, reach the domino group, then the half-turn group, and
//! finish. Each step may be made on the inverse scramble. A beam keeps the shortest starts at each.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::{alg, undone};
use crate::cube::{
    Alg, Axis, Face, Homes, Metric, Move, MoveSet, Size, State, Symmetry, Zone, push_merged,
};
use crate::error::{Error, Result, refuse};
use crate::platform::{Deadline, Stopwatch};
use crate::resources::Resources;
use crate::search::beam::{Beam, BeamProblem, Candidate, LevelLimits, Shortlist};
use crate::search::{Budget, Heuristic, IdaStar};
use crate::work::Progress;
use crate::zones::{CubeMoves, Labeller, StickerGoals};

struct StepKind {
    name: &'static str,
    /// Its goal and its moves, with the edges oriented for F and B, and the domino on U and D.
    zone: &'static str,
    moves: &'static str,
    /// The quarter rotations that give its other axes, and the face that then names the axis.
    others: &'static [Axis],
    face: Option<Face>,
    /// The most moves that it may take, which every cube's needs.
    longest: usize,
    /// The most moves over the shortest way. Beyond that, most paths only wander within its goal.
    over: usize,
    /// Its share of the beam's width.
    share: f64,
}

#[rustfmt::skip]
const STEPS: [StepKind; 4] = [
    StepKind { name: "EO", zone: "eo", moves: "U D R L F B", others: &[Axis::Y, Axis::X], face: Some(Face::F), longest: 7, over: 4, share: 0.25 },
    StepKind { name: "DR", zone: "dr", moves: "U D R L F2 B2", others: &[Axis::Z], face: Some(Face::U), longest: 10, over: 3, share: 0.5 },
    StepKind { name: "HTR", zone: "htr", moves: "U D R2 L2 F2 B2", others: &[], face: None, longest: 13, over: 2, share: 1.0 },
    StepKind { name: "finish", zone: "all", moves: "U2 D2 R2 L2 F2 B2", others: &[], face: None, longest: 15, over: 1, share: 0.0 },
];
const LONGEST: usize = 15;
/// The first width of the beam, and the last, which takes about 200 MB.
const WIDTHS: [f64; 2] = [32.0, 2e5];
/// About the most moves that the finish cancels.
const CANCELLED: usize = 1;

/// One step of a solution.
#[derive(Clone)]
pub(crate) struct FewestStep {
    pub name: &'static str,
    pub axis: Option<Axis>,
    pub moves: Alg,
    pub is_inverse: bool,
}

/// The start of a solution.
#[derive(Clone)]
pub(crate) struct Start {
    /// The moves on the scramble, and on its inverse.
    sides: [Vec<Move>; 2],
    pub steps: Vec<FewestStep>,
    /// The rotation to the holding for which the steps are written.
    frame: Symmetry,
}

impl Start {
    /// Some moves on the scramble, and some on its inverse.
    pub fn new(sides: [Alg; 2]) -> Self {
        let sides = sides.map(|own| own.tidied(Metric::Htm).moves().collect());
        Self { sides, steps: Vec::new(), frame: Symmetry::IDENTITY }
    }

    /// Its moves as they are written down: a solution, once it is finished.
    pub fn alg(&self) -> Alg {
        alg(self.sides[0].iter().copied().chain(undone(&self.sides[1]))).merged()
    }

    /// The cube that is left, on one side, as a frame sees it.
    fn cube(&self, scramble: &[Move], is_inverse: bool, frame: Symmetry) -> State {
        let all = alg(undone(&self.sides[1])
            .chain(scramble.iter().copied())
            .chain(self.sides[0].iter().copied()));
        State::from_scramble(&if is_inverse { all.inverse() } else { all }.transformed(frame))
    }
}

/// A step's search, whose tables serve every start.
struct StepSearch {
    moves: CubeMoves,
    /// For each move, whether the step may end in it, or the next one could as well begin with it.
    may_end: Vec<bool>,
    homes: Vec<Homes>,
    labeller: Labeller,
    heuristic: Arc<Heuristic>,
}

#[derive(Clone, Copy)]
struct Choice {
    frame: Symmetry,
    is_inverse: bool,
    path: [u8; LONGEST],
    length: u8,
}

pub(crate) struct FewestMoves<'a> {
    scramble: Vec<Move>,
    searches: Vec<StepSearch>,
    resources: &'a Resources,
    /// The same with one thread, as each start has.
    alone: Resources,
}

/// One run of the beam.
struct Round<'a> {
    of: &'a FewestMoves<'a>,
    width: f64,
    /// The last step, and how many ways through it are wanted.
    goal: (usize, usize),
    /// Whether a step that is done already is left as it is.
    is_begun: bool,
    to_beat: usize,
    deadline: Deadline,
    step: usize,
}

impl Round<'_> {
    fn extend(&self, sides: &mut [Vec<Move>; 2], choice: &Choice) -> Alg {
        let (moves, back) = (&self.of.searches[self.step].moves.moves, choice.frame.inverse());
        let path = choice.path[..choice.length.into()].iter();
        let own = alg(path.map(|&k| back.map_move(Size::THREE, moves[usize::from(k)])));
        own.moves().for_each(|turn| push_merged(&mut sides[usize::from(choice.is_inverse)], turn));
        own
    }

    fn offer_all(
        &self,
        (parent, start): (usize, &Start),
        mut choice: Choice,
        children: &mut Shortlist<Self>,
    ) {
        let (StepSearch { moves, may_end, homes, labeller, heuristic }, kind) =
            (&self.of.searches[self.step], &STEPS[self.step]);
        let cube = start.cube(&self.of.scramble, choice.is_inverse, choice.frame);
        let Some(labels) =
            labeller.labels(&Vec::from_iter(homes.iter().map(|own| own.read(&cube))))
        else {
            return;
        };
        let (mut search, so_far) =
            (IdaStar::new(heuristic.clone(), labels), start.sides[0].len() + start.sides[1].len());
        let (budget, mut sides) =
            (Budget { resources: &self.of.alone, deadline: self.deadline }, start.sides.clone());
        let spare = if self.step + 1 == STEPS.len() { CANCELLED } else { 0 };
        let (mut shortest, axis) = (None, |k: &u16| moves.moves[usize::from(*k)].axis());
        for length in 0..=kind.longest {
            // Ties go to those that were offered first.
            let to_beat = children.cutoff.unwrap_or(usize::MAX).min(self.to_beat);
            if so_far + length >= to_beat.saturating_add(spare) {
                return;
            }
            let flow = search.at(length, budget, &mut |path| {
                shortest.get_or_insert(length);
                let last = path.chunk_by(|a, b| axis(a) == axis(b)).next_back().unwrap_or(&[]);
                if !last.iter().all(|&k| may_end[usize::from(k)]) {
                    return ControlFlow::Continue(());
                }
                choice.path.iter_mut().zip(path).for_each(|(own, &turn)| *own = turn as u8);
                choice.length = length as u8;
                sides.clone_from(&start.sides);
                self.extend(&mut sides, &choice);
                let [normal, inverse] = &mut sides;
                let mut total = normal.len() + inverse.len();
                // Moves that cancel with the step before only turn it into another way through it.
                let mut is_repeat = !start.steps.is_empty() && total < so_far + length;
                if self.step + 1 == STEPS.len() {
                    undone(inverse).for_each(|turn| push_merged(normal, turn));
                    (total, is_repeat) = (normal.len(), false);
                }
                if !is_repeat {
                    children.offer(total, parent, choice);
                }
                ControlFlow::Continue(())
            });
            let is_done = shortest.is_some_and(|own| own == 0 || length == own + kind.over);
            if is_done || !flow.is_ok_and(|flow| flow.is_continue()) {
                return;
            }
        }
    }
}

impl BeamProblem for Round<'_> {
    type Node = Start;
    type Step = Choice;
    type Score = usize;

    fn plan(&mut self, beam: &Beam<Self>) -> Option<LevelLimits> {
        let ((last, wanted), step) = (self.goal, beam.depth);
        let width =
            if step == last { wanted } else { (self.width * STEPS.get(step)?.share) as usize };
        self.step = step;
        (step <= last).then(|| LevelLimits { threads: usize::MAX, ..LevelLimits::of_width(width) })
    }

    fn expand<'n>(
        &self,
        parents: impl Iterator<Item = (usize, &'n Start)>,
        children: &mut Shortlist<Self>,
    ) {
        for parent in parents.take_while(|_| !self.deadline.has_passed()) {
            let others = STEPS[self.step].others.iter().map(|&axis| Symmetry::rotation(axis, 1));
            for frame in
                [Symmetry::IDENTITY].into_iter().chain(others).map(|own| parent.1.frame.then(own))
            {
                // The finish is as short on either side.
                for is_inverse in [false, true].into_iter().take(STEPS.len() - self.step) {
                    self.offer_all(
                        parent,
                        Choice { frame, is_inverse, path: [0; LONGEST], length: 0 },
                        children,
                    );
                }
            }
        }
    }

    fn select(&mut self, candidates: &mut Vec<Candidate<Self>>, room: usize) {
        if self.is_begun && candidates.iter().any(|own| own.step.length == 0) {
            candidates.retain(|own| own.step.length == 0);
        } else {
            self.is_begun = false;
        }
        crate::sorting::OrderBy::order_by(&mut candidates[..], |own| (own.score, own.parent));
        candidates.truncate(room);
    }

    fn child(&self, parents: &[Start], &Candidate { parent, step, .. }: &Candidate<Self>) -> Start {
        let (mut start, kind) =
            (Start { frame: step.frame, ..parents[parent as usize].clone() }, &STEPS[self.step]);
        let (moves, axis) = (
            self.extend(&mut start.sides, &step),
            kind.face.map(|face| step.frame.inverse().map_face(face).axis()),
        );
        let own = FewestStep { name: kind.name, axis, moves, is_inverse: step.is_inverse };
        start.steps.extend((step.length > 0).then_some(own));
        start
    }

    fn key(&self, start: &Start) -> u64 {
        let cube = start.cube(&self.of.scramble, false, start.frame).labels();
        // Every finish leaves the same cube.
        let moves =
            if self.step + 1 == STEPS.len() { start.alg().to_string() } else { String::new() };
        xxhash_rust::xxh3::xxh3_64(&[&cube, moves.as_bytes()].concat())
    }
}

impl<'a> FewestMoves<'a> {
    /// The number of a step, by its name.
    pub fn step(name: &str) -> Result<usize> {
        crate::notation::choose(
            "stage",
            name,
            &Vec::from_iter(STEPS.iter().map(|own| own.name).zip(0..)),
        )
    }

    /// The scramble is in face turns.
    pub fn new(scramble: &Alg, resources: &'a Resources) -> Result<Self> {
        let search = |(step, kind): (usize, &StepKind)| {
            let moves = CubeMoves::new(MoveSet::parse(kind.moves, Size::THREE)?, Metric::Htm)?;
            let next = STEPS.get(step + 1).map(|own| MoveSet::parse(own.moves, Size::THREE));
            let next = Vec::from_iter(next.transpose()?.iter().flat_map(MoveSet::moves));
            // The finish may cancel with the step before, so there one direction stands for both.
            let may_end = |turn: &Move| {
                !next.contains(turn) && (step + 2 != STEPS.len() || turn.quarters() == 1)
            };
            let may_end = moves.moves.iter().map(may_end).collect();
            let goals = StickerGoals::of_zone(
                &Zone::parse(kind.zone, Size::THREE)?,
                &State::solved(Size::THREE),
            )?;
            let (problem, labeller, _) =
                goals.problem(&moves, false).expect("the solved cube meets any zone");
            let (homes, heuristic) = (
                goals.orbits.iter().copied().map(Homes::new).collect(),
                Heuristic::shared(problem, resources)?,
            );
            Ok(StepSearch { moves, may_end, homes, labeller, heuristic })
        };
        let (searches, mut alone) =
            (STEPS.iter().enumerate().map(search).collect::<Result<_>>()?, resources.clone());
        alone.work.threads = 1;
        Ok(Self { scramble: scramble.moves().collect(), searches, resources, alone })
    }

    fn round(
        &self,
        start: &Start,
        width: f64,
        goal: (usize, usize),
        to_beat: usize,
        deadline: Deadline,
    ) -> Vec<Start> {
        let is_begun = start.sides.iter().any(|own| !own.is_empty());
        let mut round = Round { of: self, width, goal, is_begun, to_beat, deadline, step: 0 };
        let beam = Beam::run(&mut round, [(0, start.clone())], &self.resources.work);
        if beam.depth > goal.0 { beam.nodes } else { Vec::new() }
    }

    /// The shortest ways from a start to the end of a step.
    pub fn options(&self, start: &Start, step: usize, count: usize) -> Result<Vec<Start>> {
        let width = (8.0 * count as f64).clamp(1000.0, WIDTHS[1]);
        let options = self.round(start, width, (step, count), usize::MAX, Deadline::NEVER);
        self.resources.work.check().map(|()| options)
    }

    /// The shortest solution from a start that ever wider beams find in some time.
    pub fn solve(&self, start: &Start, time: Duration) -> Result<Start> {
        let (deadline, work, mut width) = (Deadline::after(time), &self.resources.work, WIDTHS[0]);
        let mut best: Option<Start> = None;
        while width <= WIDTHS[1] && !work.cancel.is_cancelled() {
            let (started, to_beat) = (
                Stopwatch::start(),
                best.as_ref().map_or(usize::MAX, |own| own.alg().moves().len()),
            );
            let end = if best.is_some() { deadline } else { Deadline::NEVER };
            let found =
                self.round(start, width, (STEPS.len() - 1, 1), to_beat, end).into_iter().next();
            if let Some(found) = found.filter(|own| own.alg().moves().len() < to_beat) {
                work.report(Progress::Best { length: found.alg().moves().len() });
                best = Some(found);
            }
            // The next round is as wide as the time left allows, if that is worth it.
            let room =
                0.9 * deadline.left().as_secs_f64() / started.elapsed().as_secs_f64().max(1e-6);
            if room < 1.2 && best.is_some() {
                break;
            }
            width *= if room < 12.0 { room.max(1.2) } else { 3.0 };
        }
        let Some(best) = best else {
            work.check()?;
            refuse!(NotFound, "found no way through the steps");
        };
        let is_solved =
            State::from_scramble(&alg(self.scramble.iter().copied().chain(best.alg().moves())))
                .is_solved();
        if is_solved { Ok(best) } else { Err(Error::failed_replay()) }
    }
}
