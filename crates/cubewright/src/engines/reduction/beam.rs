//! The search of one phase: a beam that takes in a pool of cubes, and hands on another.
//!
//! All the nodes of a level are the same number of moves from the scramble, so a cube of the pool
//! joins at the level of its own length, and competes there. Nodes with the same words are merged,
//! but every link to them is kept: one node in the goal stands for many different cubes.
//! The children by a move that counts 2 wait a level, so their links lead two levels back.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Mutex;

use super::coordinate::{TermWords, mixed, words_after};
use super::paths::PathLister;
use super::phase::{NEAR, ScoreBuffers, WORST};
use super::pool::{PlacedPhase, Pool};
use super::separation::{Separation, Wings};
use crate::platform::simd::Kernel;
use crate::search::beam::{Beam, BeamProblem, Candidate, KeptPaths, LevelLimits, Shortlist};
use crate::sorting::OrderBy;
use crate::work::{Work, locked};

/// The nodes whose children are scored together, so that their table reads overlap.
const BATCH: usize = 8;
/// The fewest nodes that are worth a thread.
const NODES_PER_THREAD: usize = 1500;
/// How many variants of one view of a cube may join the beam. They take about as long to score as
/// one node's children.
const BEST_VARIANTS: usize = 32;
/// After this many levels with no better score, nodes are not visited twice.
const PATIENCE: usize = 3;
/// A phase that has not ended after this many levels is given up.
const LONGEST: usize = 70;
/// The cubes that a phase hands on are at most this much longer than its shortest.
const OVERTIME: usize = 3;
/// Once the goal is in sight, each level is this many times as narrow as the last.
const NARROWING: usize = 3;

/// A cube as one phase sees it.
#[derive(Clone)]
pub(super) struct PhaseNode {
    words: TermWords,
    last_move: Option<u8>,
    is_goal: bool,
}

/// A cube of the pool, in one of the phase's views and one of its variants.
struct PoolEntry {
    cube: usize,
    view: usize,
    score: u16,
    words: TermWords,
}

/// A level's children by the moves that count 2.
struct LateChildren<P: BeamProblem> {
    children: Mutex<Vec<Candidate<P>>>,
    parents: Vec<PhaseNode>,
}

pub(super) struct PhaseSearch<'a, K: Kernel> {
    kernel: K,
    placed: &'a PlacedPhase,
    pool: &'a Pool,
    work: &'a Work,
    /// Gives the width of each level, or stops the search.
    width: &'a mut (dyn FnMut(usize) -> Option<usize> + Sync),
    /// The wings of each cube of the pool, if the phase must separate them.
    wings: Vec<Wings>,
    /// The entries so far, and those of them that join the next level.
    entries: Vec<PoolEntry>,
    joining: Range<usize>,
    /// The children that wait for the next level, and for the one after.
    later: [LateChildren<Self>; 2],
    /// The most of those that one thread keeps.
    later_room: usize,
    /// The first cube of the pool that has not joined yet.
    waiting: usize,
    found: Pool,
    wanted: usize,
    /// How many candidates were selected for the last level, and the worst score for the next.
    selected: usize,
    worst: u16,
    /// The worst score that the last level kept, if it had to choose. The next level's is seldom worse.
    cutoff: u16,
    /// The depth at which the search ends.
    last_depth: usize,
    /// For how many levels the goal has been in sight, and for how many the search has been stuck.
    overtime: usize,
    stuck: usize,
}

impl<'a, K: Kernel> PhaseSearch<'a, K> {
    /// Up to `wanted` cubes that reach the goal, shortest first. There are none if the search is
    /// stopped or gets lost.
    pub fn run(
        kernel: K,
        placed: &'a PlacedPhase,
        pool: &'a Pool,
        wanted: usize,
        width: &'a mut (dyn FnMut(usize) -> Option<usize> + Sync),
        work: &'a Work,
    ) -> Pool {
        let wings = placed.phase.separation.iter().flat_map(|separation| {
            (0..pool.len()).map(|cube| separation.read(placed.model_cube(pool.cube(cube))))
        });
        let wings = wings.collect();
        let (entries, joining, waiting, found, selected, overtime, stuck) = Default::default();
        let mut search = Self {
            kernel,
            placed,
            pool,
            work,
            width,
            wings,
            entries,
            joining,
            later: [(); 2]
                .map(|()| LateChildren { children: Mutex::default(), parents: Vec::new() }),
            later_room: 0,
            waiting,
            found,
            wanted,
            selected,
            worst: WORST,
            cutoff: WORST,
            last_depth: LONGEST,
            overtime,
            stuck,
        };
        Beam::run(&mut search, [], work);
        search.found
    }

    /// Adds the cubes that the last level's nodes in the goal stand for, and says whether more are
    /// wanted.
    fn collect_goals(&mut self, beam: &Beam<Self>) -> bool {
        // Few paths separate the wings, so far more are tried where they must.
        let links_per_cube = if self.wings.is_empty() { 1 << 6 } else { 1 << 13 };
        let links_left = (self.wanted + LONGEST) as u64 * links_per_cube;
        let phase = &self.placed.phase;
        let take = |entry: usize, low, path: &[u8]| {
            let PoolEntry { cube, view, .. } = self.entries[entry];
            if self.wings.get(cube).is_none_or(|wings| wings.are_separated_by(low)) {
                self.found.push(self.kernel, self.placed, self.pool, cube, view, path);
            }
            self.found.len() < self.wanted
        };
        let mut lister = PathLister { phase, beam, links_left, path: Vec::new(), take };
        let mut goals = (0..beam.scores.len()).filter(|&node| beam.scores[node] == 0);
        goals.all(|node| lister.list(beam.depth, node, 0, Separation::LOW))
    }

    /// Takes what the last level has found, and says whether the search should go on.
    fn review(&mut self, beam: &Beam<Self>) -> bool {
        if !self.collect_goals(beam) && self.found.len() > 0 {
            return false;
        }
        let least = beam.scores.iter().copied().fold(WORST, u16::min);
        if self.found.len() > 0 || (least < NEAR && self.wings.is_empty()) {
            self.last_depth = self.last_depth.min(beam.depth + usize::from(least) + OVERTIME);
            (self.overtime, self.stuck) = (self.overtime + 1, 0);
        } else {
            // If the goal seemed to be in sight, that was a hash collision in the perimeter.
            (self.overtime, self.last_depth) = (0, LONGEST);
            self.stuck += usize::from(self.stuck > 0 || (least > 0 && beam.stalled() >= PATIENCE));
        }
        let has_more = !beam.nodes.is_empty() || !locked(&self.later[1].children).is_empty();
        beam.depth < self.last_depth && (has_more || self.waiting < self.pool.len())
    }

    /// Offers the children of a node by a mask of moves.
    #[inline(always)]
    fn offer(&self, parent: usize, scores: &[u16], turns: u64, children: &mut Shortlist<Self>) {
        // Few are good, so a mask of them saves most of the branches.
        let (worst, mut good) = (children.cutoff.unwrap_or(self.worst), 0);
        for (turn, &score) in scores.iter().enumerate() {
            good |= u64::from(score <= worst) << (turn % 64);
        }
        good &= turns;
        while good != 0 {
            let turn = good.trailing_zeros() as u8;
            children.offer(scores[usize::from(turn)], parent, Some(turn));
            good &= good - 1;
        }
    }

    /// The best variants of these cubes of the pool, in each view.
    #[inline(always)]
    fn enter(&self, cubes: Range<usize>) -> Vec<PoolEntry> {
        let (placed, variants) = (self.placed, self.placed.phase.variants);
        let (mut entries, mut buffers) = (Vec::new(), ScoreBuffers::default());
        let (mut shown, mut scores) = (Vec::new(), vec![0; variants]);
        let mut best = Shortlist::<Self>::new(BEST_VARIANTS);
        for cube in cubes {
            for view in 0..placed.view_count() {
                placed.show(self.kernel, self.pool.cube(cube), view, &mut shown);
                placed.phase.score_variants(placed.model_cube(&shown), &mut buffers, &mut scores);
                best.candidates.clear();
                best.cutoff = Some(self.cutoff);
                for (variant, &score) in scores.iter().enumerate() {
                    best.offer(score, variant, None);
                }
                best.candidates.order_by(|candidate| candidate.score);
                for &Candidate { score, parent, .. } in best.candidates.iter().take(BEST_VARIANTS) {
                    let words = buffers.words_of(parent as usize, variants);
                    entries.push(PoolEntry { cube, view, score, words });
                }
            }
        }
        entries
    }
}

impl<K: Kernel> BeamProblem for PhaseSearch<'_, K> {
    type Node = PhaseNode;
    /// A move. With `None`, the candidate's parent is an index in `entries`.
    type Step = Option<u8>;
    type Score = u16;

    const PATHS: KeptPaths = KeptPaths::All;

    fn plan(&mut self, beam: &Beam<Self>) -> Option<LevelLimits> {
        if beam.depth > 0 && !self.review(beam) {
            return None;
        }
        let (mut width, phase, pool) = ((self.width)(beam.depth)?, &self.placed.phase, self.pool);
        let (first, length) = (self.waiting, pool.length(0) + beam.depth);
        let count = (first..pool.len()).take_while(|&cube| pool.length(cube) == length).count();
        let effort = count * self.placed.view_count() * phase.variants.div_ceil(BEST_VARIANTS);
        let shares = (effort / NODES_PER_THREAD).clamp(1, self.work.threads);
        let entries = self.work.map(shares, |k| {
            let cubes = first + count * k / shares..first + count * (k + 1) / shares;
            self.kernel.enter(
                #[inline(always)]
                || self.enter(cubes),
            )
        });
        self.entries.extend(entries.into_iter().flatten());
        (self.joining, self.waiting) = (self.joining.end..self.entries.len(), first + count);

        // Once the goal is in sight, the nodes that can reach it in time are among the best.
        self.worst = WORST;
        if self.overtime > OVERTIME && phase.has_perimeter() {
            self.worst = (self.last_depth - beam.depth - 1) as u16;
        } else if self.overtime > 0 {
            width = width.div_ceil(NARROWING.saturating_pow(self.overtime as u32 - 1));
        }
        // Every link to a node is wanted, so the width is set by the number of candidates.
        let links_per_node = match beam.depth {
            0 => 1.5,
            _ => (self.selected as f64 / beam.nodes.len().max(1) as f64).clamp(1.2, 8.0),
        };
        let room = (width as f64 * links_per_node) as usize;
        if phase.doubles() != 0 {
            self.later.swap(0, 1);
            self.later[1].parents.clone_from(&beam.nodes);
            self.later_room = room;
        }
        Some(LevelLimits {
            room,
            threads: beam.nodes.len() / NODES_PER_THREAD,
            avoids_earlier: self.stuck > 1,
            ..LevelLimits::of_width(usize::MAX)
        })
    }

    fn expand<'n>(
        &self,
        parents: impl Iterator<Item = (usize, &'n PhaseNode)>,
        children: &mut Shortlist<Self>,
    ) {
        let (phase, has_found) = (&*self.placed.phase, self.found.len() > 0);
        let moves = phase.turns.len();
        // Once a cube has been handed on, moves inside the goal are the next phase's to try.
        let mut parents = parents.filter(|(_, node)| !(node.is_goal && has_found)).peekable();
        let (mut batch, mut buffers, mut scores) = (Vec::new(), Default::default(), Vec::new());
        let mut later = Shortlist::new(self.later_room);
        self.kernel.enter(
            #[inline(always)]
            || {
                while parents.peek().is_some() {
                    batch.clear();
                    batch.extend(parents.by_ref().take(BATCH));
                    scores.resize(batch.len() * moves, 0);
                    let words = batch.iter().map(|(_, node)| &node.words);
                    phase.score_children(words, &mut buffers, &mut scores);
                    for (&(parent, node), scores) in batch.iter().zip(scores.chunks(moves)) {
                        let turns = phase.successors[node.last_move.map_or(moves, usize::from)];
                        self.offer(parent, scores, turns & !phase.doubles(), children);
                        if phase.doubles() != 0 {
                            self.offer(parent, scores, turns & phase.doubles(), &mut later);
                        }
                    }
                }
            },
        );
        locked(&self.later[1].children).append(&mut later.candidates);
    }

    /// Adds the cubes that join, and keeps the best without sorting them. Of those that tie for
    /// the last places it keeps every n-th, so that no part of the level is favoured.
    fn select(&mut self, candidates: &mut Vec<Candidate<Self>>, room: usize) {
        let joining = self.joining.clone().map(|entry| (self.entries[entry].score, entry as u32));
        let joining = joining.map(|(score, parent)| Candidate { score, parent, step: None });
        let due = std::mem::take(&mut *locked(&self.later[0].children));
        candidates.extend(
            due.into_iter().chain(joining).filter(|candidate| candidate.score <= self.worst),
        );
        self.cutoff = WORST;
        if let Some(cutoff) = Candidate::cutoff(candidates, room) {
            self.cutoff = cutoff;
            let count = |order| candidates.iter().filter(|c| c.score.cmp(&cutoff) == order).count();
            let (places, tied) = (room - count(Ordering::Less), count(Ordering::Equal));
            // Each tie earns `places`, and each that is kept costs `tied`. Children and joining
            // cubes are counted apart.
            let mut credits = [tied - 1; 2];
            candidates.retain(|candidate| {
                if candidate.score != cutoff {
                    return candidate.score < cutoff;
                }
                let credit = &mut credits[usize::from(candidate.step.is_none())];
                let is_kept = *credit + places >= tied;
                *credit = *credit + places - if is_kept { tied } else { 0 };
                is_kept
            });
        }
        self.selected = candidates.len();
    }

    fn child(&self, parents: &[PhaseNode], candidate: &Candidate<Self>) -> PhaseNode {
        let tables = self.placed.phase.terms.iter().map(|term| &term.coordinate.move_table);
        let words = match candidate.step {
            Some(turn) => {
                let has_waited = self.placed.phase.cost(turn.into()) == 2;
                let parents = if has_waited { &self.later[0].parents } else { parents };
                words_after(tables, &parents[candidate.parent as usize].words, turn.into())
            }
            None => self.entries[candidate.parent as usize].words,
        };
        PhaseNode { words, last_move: candidate.step, is_goal: candidate.score == 0 }
    }

    fn key(&self, node: &PhaseNode) -> u64 {
        node.words.into_iter().fold(0, mixed)
    }
}
