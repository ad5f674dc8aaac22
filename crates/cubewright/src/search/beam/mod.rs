//! Beam search: breadth first, but keeping only the best nodes of each level.
//!
//! Each level is made from the last in five steps, of which a [`BeamProblem`] fills in the details:
//!
//! 1. `plan` looks at the last level, and sets the [`LevelLimits`] of the next or ends the search.
//! 2. `expand` lists the children of the last level as [`Candidate`]s, on several threads.
//! 3. `score` sees all the candidates in one call.
//! 4. `select` picks the best.
//! 5. `child` makes their nodes, until the level is full. Those with a known `key` are dropped.

mod links;
mod pacer;
mod shortlist;

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use self::links::LevelLinks;
pub(crate) use self::links::{BackLink, KeptPaths};
pub(crate) use self::pacer::{Pace, Pacer};
pub(crate) use self::shortlist::{Candidate, Shortlist};
use crate::platform::{Deadline, Stopwatch};
use crate::work::Work;

/// The fewest nodes whose making is worth starting a thread.
const NODES_PER_THREAD: usize = 1024;

/// What a beam searches.
pub(crate) trait BeamProblem: Sized + Sync {
    type Node: Send + Sync;
    /// What leads from a node to a child, such as a move.
    type Step: Copy + Send + Sync;
    /// Lower is better.
    type Score: Copy + Ord + Send + Sync;

    const PATHS: KeptPaths = KeptPaths::First;
    /// Whether a cancelled search must go on to its end, which it does with one node in a level.
    const MUST_FINISH: bool = false;
    /// Whether `select` may leave duplicates, which are then found by `key`.
    const HAS_DUPLICATES: bool = true;

    /// The limits of the next level, or `None` to end the search. The last level may be empty.
    fn plan(&mut self, beam: &Beam<Self>) -> Option<LevelLimits>;

    /// Offers the children of one thread's share of a level. Each parent comes with its index.
    ///
    /// Where scoring is cheap, as with tables, it is done here, so that poor children are never
    /// stored.
    fn expand<'n>(
        &self,
        parents: impl Iterator<Item = (usize, &'n Self::Node)>,
        children: &mut Shortlist<Self>,
    ) where
        Self::Node: 'n;

    /// Sets the scores of a level's candidates together, for a heuristic that is best run on a
    /// large batch. The scores from `expand` have then only chosen which candidates it sees.
    fn score(&self, _parents: &[Self::Node], _candidates: &mut [Candidate<Self>]) {}

    /// Leaves about `room` candidates, in the order in which they are to join the level. By default
    /// they are the best, and ties go to the earlier parent and then to the earlier offer.
    fn select(&mut self, candidates: &mut Vec<Candidate<Self>>, room: usize) {
        let rank = |(own, offer): (&Candidate<Self>, u32)| (own.score, own.parent, offer);
        let mut ranks = Vec::from_iter(candidates.iter().zip(0..).map(rank));
        ranks.sort_unstable();
        *candidates = ranks.iter().take(room).map(|rank| candidates[rank.2 as usize]).collect();
    }

    fn child(&self, parents: &[Self::Node], candidate: &Candidate<Self>) -> Self::Node;

    /// A hash of a node. Nodes with the same key count as one.
    fn key(&self, node: &Self::Node) -> u64;
}

/// How one level is made.
#[derive(Clone, Copy)]
pub(crate) struct LevelLimits {
    /// The most nodes.
    pub width: usize,
    /// The most candidates, which must allow for duplicates.
    pub room: usize,
    /// The most threads that are worth starting.
    pub threads: usize,
    /// Whether to drop the nodes that the levels before had, back to the last that did not do so.
    pub avoids_earlier: bool,
    /// What expanding one node takes, in the unit of [`Beam::affordable`].
    pub effort: f64,
}

impl LevelLimits {
    /// This many nodes from twice as many candidates, on one thread.
    pub fn of_width(width: usize) -> Self {
        let room = width.saturating_mul(2);
        Self { width, room, threads: 1, avoids_earlier: false, effort: 1.0 }
    }
}

/// The last level of a search, and the links that lead back from it.
pub(crate) struct Beam<P: BeamProblem> {
    pub nodes: Vec<P::Node>,
    pub scores: Vec<P::Score>,
    /// The number of levels after the starts.
    pub depth: usize,
    /// The least score so far, and the first depth that had it.
    pub best: Option<(P::Score, usize)>,
    /// For each level after the starts, unless no paths are kept.
    links: Vec<LevelLinks<P::Step>>,
    /// The depth and the index of the node with each key.
    seen: FxHashMap<u64, (u32, u32)>,
    pacer: Pacer,
}

impl<P: BeamProblem> Beam<P> {
    /// Searches from these nodes, until the problem ends the search or the work is cancelled.
    pub fn run(
        problem: &mut P,
        starts: impl IntoIterator<Item = (P::Score, P::Node)>,
        work: &Work,
    ) -> Self {
        let (scores, nodes) = starts.into_iter().unzip();
        let (best, links, seen, pacer) = Default::default();
        let mut beam = Self { nodes, scores, depth: 0, best, links, seen, pacer };
        loop {
            let least = beam.scores.iter().min().map(|&score| (score, beam.depth));
            beam.best = beam.best.into_iter().chain(least).min();
            let Some(mut limits) = problem.plan(&beam) else { return beam };
            if work.cancel.is_cancelled() {
                if !P::MUST_FINISH {
                    return beam;
                }
                limits = LevelLimits::of_width(1);
            }
            let (stopwatch, effort) = (Stopwatch::start(), limits.effort * beam.nodes.len() as f64);
            let mut candidates = beam.expand(problem, limits, work);
            problem.score(&beam.nodes, &mut candidates);
            problem.select(&mut candidates, limits.room);
            beam.advance(problem, &candidates, limits, work);
            beam.pacer.record(stopwatch.elapsed(), effort);
        }
    }

    /// The number of levels since the least score fell.
    pub fn stalled(&self) -> usize {
        self.best.map_or(0, |(_, depth)| self.depth - depth)
    }

    /// The width at which the search would end at the deadline, if each place in the beam has this
    /// much effort left. It is unknown until a level has been timed.
    pub fn affordable(&self, deadline: Deadline, effort: f64) -> Option<usize> {
        Some(Pacer::width(deadline, self.pacer.seconds(effort)?) as usize)
    }

    /// The ways to a node from the level before: the first, and then the others, newest first.
    pub fn links(&self, depth: usize, node: usize) -> impl Iterator<Item = BackLink<P::Step>> {
        self.links[depth - 1].to(node)
    }

    /// The first path that was found to a node: the index of its start, and its steps.
    pub fn path(&self, depth: usize, mut node: usize) -> (usize, Vec<P::Step>) {
        let mut steps = Vec::with_capacity(depth);
        for links in self.links[..depth].iter().rev() {
            let link = links.first(node);
            steps.push(link.step);
            node = link.parent as usize;
        }
        steps.reverse();
        (node, steps)
    }

    fn expand(&self, problem: &P, limits: LevelLimits, work: &Work) -> Vec<Candidate<P>> {
        let shares = limits.threads.min(work.threads).min(self.nodes.len()).max(1);
        // Shares are interleaved, so none is likely to hold twice its part of the best children.
        let room = limits.room.div_ceil(shares).saturating_mul(2).min(limits.room);
        let share = |first: usize| {
            let mut children = Shortlist::new(room);
            let parents = self.nodes.iter().enumerate().skip(first).step_by(shares);
            let goes_on = |&(index, _): &(usize, _)| index == 0 || !work.cancel.is_cancelled();
            problem.expand(parents.take_while(goes_on), &mut children);
            children.finish()
        };
        if shares == 1 { share(0) } else { work.map(shares, share).concat() }
    }

    /// Replaces the last level by the nodes of these candidates.
    fn advance(
        &mut self,
        problem: &P,
        candidates: &[Candidate<P>],
        limits: LevelLimits,
        work: &Work,
    ) {
        let parents = std::mem::take(&mut self.nodes);
        let make = |candidate: &Candidate<P>| problem.child(&parents, candidate);
        // The first `count` are needed in any case, so threads can share them. The rest are made
        // one by one, in place of duplicates.
        let count = limits.width.min(candidates.len());
        let shares = limits.threads.min(work.threads).min(count / NODES_PER_THREAD);
        let (mut shared, mut rest) = (Vec::<Vec<P::Node>>::new(), candidates);
        if shares > 1 {
            let chunks: Vec<_> = candidates[..count].chunks(count.div_ceil(shares)).collect();
            shared = work.map(chunks.len(), |share| chunks[share].iter().map(make).collect());
            rest = &candidates[count..];
        }
        let children = shared.into_iter().flatten().chain(rest.iter().map(make));

        if !limits.avoids_earlier {
            self.seen.clear();
        }
        let needs_keys =
            P::HAS_DUPLICATES && (count > 1 || limits.avoids_earlier || P::PATHS == KeptPaths::All);
        self.seen.reserve(if needs_keys { count } else { 0 });
        self.nodes.reserve(count);
        self.scores.clear();
        self.depth += 1;
        let mut links = LevelLinks::new(P::PATHS, count);
        for (&Candidate { score, parent, step }, node) in candidates.iter().zip(children) {
            let (link, depth) = (BackLink { parent, step }, self.depth as u32);
            match needs_keys.then(|| self.seen.entry(problem.key(&node))) {
                Some(Entry::Occupied(known)) => {
                    if known.get().0 == depth {
                        links.add_another(known.get().1 as usize, link);
                    }
                    continue;
                }
                Some(Entry::Vacant(free)) => _ = free.insert((depth, self.nodes.len() as u32)),
                None => {}
            }
            links.add_first(link);
            self.nodes.push(node);
            self.scores.push(score);
            if self.nodes.len() >= limits.width {
                break;
            }
        }
        self.links.extend((P::PATHS != KeptPaths::None).then_some(links));
    }
}

#[cfg(test)]
mod tests;
