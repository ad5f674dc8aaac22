//! Takes one cube through a plan, keeping the shortest few ways at each step.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::letter::Word;
use super::plan::{Choice, Plan, Way};
use super::stickers::Stickers;
use crate::cube::{Metric, Move, Size, push_merged};

/// How many of a solution's last moves the next stage may cancel.
const TAIL: usize = 4;
/// How much longer than the shortest a searched stage may be, when the beam has slack.
const SLACK: usize = 3;

/// How one step was done.
#[derive(Clone, Copy, Default)]
pub(super) struct Deed {
    pub job: usize,
    pub side: u8,
    /// It is empty if the step was solved already.
    pub word: Word,
}

/// A whole solve.
pub(super) struct Trail {
    pub deeds: Vec<Deed>,
    /// The length after moves have cancelled, then how awkward they are.
    pub score: (u32, u32),
}

#[derive(Clone, Copy)]
struct Node {
    cube: Stickers,
    deed: Deed,
    parent: u32,
    situation: u32,
    score: (u32, u32),
    view: Option<u8>,
    tail: [Option<Move>; TAIL],
}

pub(super) struct Beam<'a> {
    pub plan: &'a Plan,
    pub metric: Metric,
    pub width: usize,
    /// Whether a stage may take more moves than it needs, for the sake of later ones.
    pub has_slack: bool,
    pub is_stopped: &'a dyn Fn() -> bool,
}

impl Beam<'_> {
    /// The best solve; or else the step that could not be done, or at which it was stopped.
    pub fn run(&self, cube: &Stickers) -> Result<Trail, usize> {
        let (deed, tail) = (Deed::default(), [None; TAIL]);
        let mut nodes = vec![Node {
            cube: *cube,
            deed,
            parent: 0,
            situation: 0,
            score: (0, 0),
            view: None,
            tail,
        }];
        let (mut history, mut scratch) = (Vec::<Vec<(u32, Deed)>>::new(), Vec::new());
        for step in 0..self.plan.names.len() {
            let (mut children, share) = (Vec::new(), self.width.div_ceil(nodes.len()));
            for (parent, node) in nodes.iter().enumerate() {
                if parent % 64 == 0 && (self.is_stopped)() {
                    return Err(step);
                }
                let node = Node { parent: parent as u32, ..*node };
                self.expand(&node, share, &mut |choice, deed| {
                    children.push(self.child(&node, choice, deed, &mut scratch));
                });
                if children.len() > 2 * self.width + 256 {
                    self.cull(&mut children);
                }
            }
            self.cull(&mut children);
            if children.is_empty() {
                return Err(step);
            }
            history.push(children.iter().map(|node| (node.parent, node.deed)).collect());
            nodes = children;
        }
        let back = history.iter().rev().scan(0, |at, level| {
            let (parent, deed) = level[*at];
            *at = parent as usize;
            Some(deed)
        });
        let mut deeds: Vec<Deed> = back.collect();
        deeds.reverse();
        Ok(Trail { deeds, score: nodes[0].score })
    }

    /// Keeps the best nodes, in order, and only one of those that have the same cube.
    fn cull(&self, nodes: &mut Vec<Node>) {
        let mut order: Vec<((u32, u32), usize)> = nodes.iter().map(|n| n.score).zip(0..).collect();
        order.sort_unstable();
        let mut seen = FxHashSet::default();
        let is_new =
            |node: &&Node| seen.insert(FxBuildHasher.hash_one((node.cube, node.situation)));
        *nodes = order
            .iter()
            .map(|&(_, k)| &nodes[k])
            .filter(is_new)
            .take(self.width)
            .copied()
            .collect();
    }

    /// Visits the ways to do a node's next step: about `share` of them, if they must be searched for.
    fn expand(&self, node: &Node, share: usize, visit: &mut dyn FnMut(Choice, Deed)) {
        let mut seen = [None; 4];
        for (seen, &choice) in seen.iter_mut().zip(&self.plan.situations[node.situation as usize]) {
            let side = choice.side.or(node.view).unwrap_or(0);
            let cube = node.cube.rotated(Stickers::y(side));
            *seen = Some((choice, side, cube, self.plan.jobs[choice.job].is_done(&cube)));
        }
        // What is solved already is counted first, so that nothing disturbs it.
        let is_lucky = seen.iter().flatten().any(|&(.., is_done)| is_done);
        for &(choice, side, ref cube, is_done) in seen.iter().flatten() {
            let job = &self.plan.jobs[choice.job];
            let task = &self.plan.tasks[job.task];
            let mut offer = |&word: &Word| visit(choice, Deed { job: choice.job, side, word });
            match (job.way(), &task.turns) {
                _ if is_done => offer(&Word::default()),
                _ if is_lucky => {}
                (Way::Routes(routes), _) => routes.from(task, cube, self.has_slack).for_each(offer),
                (Way::Walks(walks), Some(turns)) => {
                    let limits = (share, if self.has_slack { SLACK } else { 0 });
                    let words =
                        walks.from((task, turns), &job.goals, cube, limits, self.is_stopped);
                    words.iter().for_each(offer);
                }
                (Way::Walks(_), None) => unreachable!("walks are made for tasks with moves"),
            }
        }
    }

    fn child(&self, node: &Node, choice: Choice, deed: Deed, moves: &mut Vec<Move>) -> Node {
        let letters = &self.plan.tasks[self.plan.jobs[deed.job].task].letters;
        let length = |moves: &[Move]| {
            moves.iter().map(|&turn| self.metric.cost(Size::THREE, turn) as u32).sum::<u32>()
        };
        let (mut cube, side) = (node.cube, usize::from(deed.side));
        moves.clear();
        moves.extend(node.tail.iter().flatten());
        let before = node.score.0 - length(moves);
        for letter in deed.word.iter().map(|&number| &letters[usize::from(number)]) {
            cube = cube.then(&letter.effects[side]);
            letter.moves[side].iter().for_each(|&turn| push_merged(moves, turn));
        }
        let views = deed.word.views(letters, deed.side, node.view);
        let tail = &moves[moves.len().saturating_sub(TAIL)..];
        Node {
            cube,
            deed,
            parent: node.parent,
            situation: choice.next as u32,
            score: (before + length(moves), node.score.1 + views.effort),
            view: views.each[..deed.word.len()].last().copied().or(node.view),
            tail: std::array::from_fn(|k| tail.get(k).copied()),
        }
    }
}
