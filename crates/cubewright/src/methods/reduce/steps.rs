//! Finds the steps of one stage of a reduction. Every step gains something, as a person's would, so
//! the beam only chooses their order.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::super::layers::y_move;
use crate::cube::{Face, Move, Size, turn_labels};
use crate::error::Result;
use crate::search::beam::{Beam, BeamProblem, Candidate, LevelLimits, Shortlist};
use crate::work::Work;

/// What a move adds to a score. A rotation adds 1, which only breaks ties.
const MOVE: i32 = 8;

/// A turn of the whole cube, some turns of faces, and one algorithm.
pub(super) struct Step {
    pub technique: usize,
    /// The turns of `y`.
    pub view: u8,
    /// For a centre, the face from which its pieces come.
    pub source: Option<Face>,
    pub setup: Vec<Move>,
    pub algorithm: Vec<Move>,
}

impl Step {
    pub fn moves(&self, size: Size) -> Vec<Move> {
        [y_move(size, self.view).as_slice(), &self.setup, &self.algorithm].concat()
    }
}

/// A step that could be taken.
pub(super) struct Offer {
    /// The number by which its task knows it.
    pub number: usize,
    pub length: usize,
    pub rotates: bool,
    /// How much it solves: at least 1.
    pub gain: usize,
}

/// A stage, on a cube of labels.
pub(super) trait Task: Sync {
    fn size(&self) -> Size;

    /// About how many moves it takes to gain 1.
    fn worth(&self) -> i32;

    /// Visits the steps that gain. The stage ends when there are none.
    fn offers(&self, cube: &[u8], visit: &mut dyn FnMut(Offer));

    fn step(&self, number: usize) -> Step;
}

/// The steps of a task from a cube, by a beam of this width.
pub(super) fn steps(
    task: &dyn Task,
    cube: Vec<u8>,
    width: usize,
    work: &Work,
) -> Result<Vec<Step>> {
    let start = Node { cube, score: 0, has_ended: false };
    let beam = Beam::run(&mut StepBeam { task, width }, [(0, start)], work);
    work.check()?;
    Ok(beam.path(beam.depth, 0).1.into_iter().flatten().map(|number| task.step(number)).collect())
}

struct Node {
    cube: Vec<u8>,
    /// The moves so far, less the worth of their gains.
    score: i32,
    has_ended: bool,
}

struct StepBeam<'a> {
    task: &'a dyn Task,
    width: usize,
}

impl BeamProblem for StepBeam<'_> {
    type Node = Node;
    /// A node that has no step left waits for the others.
    type Step = Option<usize>;
    type Score = i32;

    fn plan(&mut self, beam: &Beam<Self>) -> Option<LevelLimits> {
        (!beam.nodes[0].has_ended).then_some(LevelLimits::of_width(self.width))
    }

    fn expand<'n>(
        &self,
        parents: impl Iterator<Item = (usize, &'n Node)>,
        children: &mut Shortlist<Self>,
    ) {
        let worth = self.task.worth() * MOVE;
        for (parent, node) in parents {
            let mut has_ended = true;
            self.task.offers(&node.cube, &mut |Offer { number, length, rotates, gain }| {
                let cost = MOVE * length as i32 + i32::from(rotates) - worth * gain as i32;
                children.offer(node.score + cost, parent, Some(number));
                has_ended = false;
            });
            if has_ended {
                children.offer(node.score, parent, None);
            }
        }
    }

    fn child(&self, parents: &[Node], child: &Candidate<Self>) -> Node {
        let (size, mut cube) = (self.task.size(), parents[child.parent as usize].cube.clone());
        if let Some(number) = child.step {
            turn_labels(size, &mut cube, self.task.step(number).moves(size).into_iter());
        }
        Node { cube, score: child.score, has_ended: child.step.is_none() }
    }

    fn key(&self, node: &Node) -> u64 {
        xxh3_64_with_seed(&node.cube, node.has_ended.into())
    }
}
